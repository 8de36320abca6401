//! Correcting the default rules, and materials.

use pixelstep::{Kind, Side, World};
use pixelstep_levels::{Level, Options, Part, Selector};

use crate::ldtk::{grid, project};
use crate::rules::{layers, tile};
use crate::support::*;

fn selector(text: &str) -> Selector {
    text.parse().unwrap()
}

fn ground(tiles: &[String], cells: &str) -> String {
    map(
        cells.split(',').count(),
        &(tileset(&tiles.concat()) + &layer("Ground", cells)),
    )
}

#[test]
fn a_one_way_selector_adds_to_the_rules() {
    let content = layers(&["Ground", "Clouds", "Spikes"]);
    let options = Options::default().with_one_way(selector("layer:Clouds"));
    let level = load_with(&content, &options).unwrap();
    assert_eq!(roles(&level), "#-s");
    assert_warns(&level, &[]);
    let level = load_with(layers(&["Anything", "Clouds"]), &options).unwrap();
    assert_eq!(roles(&level), "#-", "the other is then the only tile layer");
}

#[test]
fn beside_the_rules_a_solid_layer_keeps_the_roles_of_what_is_in_it() {
    let tiles = [
        tile(3, "", &properties("one_way:bool=true")),
        tile(4, "ladder", ""),
        tile(5, "", &properties("solid:bool=false")),
        tile(6, "player", ""),
    ];
    let content = ground(&tiles, "3,4,5,6,7").replace("Ground", "Rocks");
    let content = content.replace("</map>", &(layer("Other", "0,0,0,0,3") + "</map>"));
    let with = |options: Options| roles(&load_with(&content, &options).unwrap());
    assert_eq!(with(solid("layer:Rocks").with_keep_defaults(true)), "#-l..");
    assert_eq!(with(solid("layer:Rocks")), "#####");
    let named = solid("layer:Rocks").with_solid(selector("tile:3"));
    assert_eq!(with(named.with_keep_defaults(true)), "##l..");
}

#[test]
fn what_is_ignored_is_not_there_for_any_rule() {
    let ignoring =
        |content: &str, text| load_with(content, &Options::default().with_ignore(selector(text)));
    let content = layers(&["Collision", "Ground", "Lava"]);
    assert_eq!(
        roles(&ignoring(&content, "layer:Collision").unwrap()),
        ".#l"
    );
    assert_eq!(roles(&ignoring(&content, "layer:Lava").unwrap()), "#..");
    assert_refused(
        ignoring(&content, "layer:Sky"),
        &["layer:Sky matches nothing"],
    );
    assert_warns(
        &ignoring(&layers(&["Ground", "Pipes"]), "layer:Pipes").unwrap(),
        &[],
    );

    let cast = r#"<object name="player"/><object type="moving_platform" width="4" height="4"/>"#;
    let level = ignoring(
        &map(1, &(layer("Ground", "1") + &objects("Cast", cast))),
        "layer:Cast",
    )
    .unwrap();
    assert_eq!(
        (
            level.spawn(),
            level.platforms().len(),
            level.objects().len()
        ),
        (None, 0, 2)
    );

    let options = solid("layer:Ground").with_ignore(selector("tile:3"));
    assert_eq!(
        roles(&load_with(ground(&[], "3,4"), &options).unwrap()),
        "#."
    );
}

#[test]
fn a_tile_can_be_a_ladder_and_a_one_way() {
    let assert_both = |level: Level| {
        assert_eq!(roles(&level), "#-");
        assert_eq!(sensors(&level)[0].name(), "ladder");
        assert_eq!(
            picture(sensors(&level)[0].shape()),
            ["....####"; 4].join(" ")
        );
    };
    assert_both(load(ground(
        &[tile(3, "ladder", &properties("one_way:bool=true"))],
        "3,4",
    )));
    assert_both(load(
        project(&["wall", "LadderTop"], &[grid("Any", &[1, 2])])
            .replace(r#""pxWid":16"#, r#""pxWid":8"#),
    ));
    let options = solid("tile:2")
        .with_one_way(selector("tile:3"))
        .with_sensor("ladder", selector("tile:3"));
    assert_both(load_with(ground(&[], "3,4"), &options).unwrap());
}

#[test]
fn a_material_is_a_collider_of_its_own_and_still_counts() {
    let tiles = [
        tile(3, "", &properties("ice=")),
        tile(4, "oneway", &properties("ice=")),
    ];
    let options = Options::default().with_material("ice", selector("prop:ice"));
    let level = load_with(ground(&tiles, "3,4,5"), &options).unwrap();
    assert_eq!((roles(&level).as_str(), counts(&level)), ("##-", [32, 16]));
    let parts = level.parts().iter();
    assert_eq!(
        Vec::from_iter(parts.map(|part| (
            part.kind(),
            part.material(),
            part.shape().pixel_count()
        ))),
        [
            (Kind::Solid, None, 16),
            (Kind::Solid, Some("ice"), 16),
            (Kind::OneWay, Some("ice"), 16)
        ]
    );
    let ids = level.add_to(&mut World::new()).unwrap();
    assert_eq!(
        Vec::from_iter(ids.parts.iter().map(|&id| ids.material_of(id))),
        [None, Some("ice"), Some("ice")]
    );
    assert_eq!(ids.solid, ids.parts[0]);
}

#[test]
fn conveyors_have_a_speed_that_a_mirrored_tile_reverses() {
    let speeds = |tiles: &[String], cells, options: &Options| {
        let level = load_with(ground(tiles, cells), options).unwrap();
        let speed_at = |x| {
            let mut parts = level.parts().iter();
            parts
                .find(|part| part.shape().contains((x, 0)))
                .unwrap()
                .surface_speed()
        };
        Vec::from_iter(
            (0..level.bounds().right())
                .step_by(level.tile_size().unwrap() as usize)
                .map(speed_at),
        )
    };
    let belt = [tile(3, "", &properties("surface_speed:float=0.5"))];
    assert_eq!(
        speeds(&belt, "3,4,2147483652", &Options::default()),
        [0.0, 0.5, -0.5]
    );
    assert_eq!(speeds(&belt, "4", &Options::default().with_scale(2)), [1.0]);

    let belts = [
        tile(2, "", &properties("conveyor:bool=true")),
        tile(3, "", &properties("conveyor=left")),
        tile(4, "", &properties("conveyor:float=-2")),
    ];
    let options = Options::default().with_material("conveyor", selector("prop:conveyor"));
    assert_eq!(speeds(&belts, "3,4,5,6", &options), [1.0, -1.0, -2.0, 0.0]);
    assert_eq!(speeds(&belts, "3,4,5", &Options::default()), [0.0; 3]);
}

#[test]
fn a_gate_is_a_one_way_that_stops_bodies_going_against_it() {
    let downs = |level: Level| Vec::from_iter(level.parts()[1..].iter().map(Part::down));
    let gate = [tile(3, "", &properties("gate=right"))];
    assert_eq!(downs(load(ground(&gate, "3,4"))), [Side::Left]);
    assert_eq!(downs(load(ground(&gate, "3,2147483652"))), [Side::Right]);
    assert_eq!(
        downs(load(project(
            &["wall", "one_way_gate_down"],
            &[grid("Any", &[1, 2])]
        ))),
        [Side::Top]
    );
    assert_eq!(
        downs(load(ground(&[tile(3, "oneway_left", "")], "3,4"))),
        [Side::Bottom],
        "a plank's left end"
    );
}

#[test]
fn too_many_kinds_of_ground_are_refused() {
    let belts = (1..=257).map(|n| {
        let speed = properties(&format!("surface_speed:int={n}"));
        format!(r#"<object width="1" height="1">{speed}</object>"#)
    });
    refused(
        map(1, &objects("Ground", &belts.collect::<String>())),
        &["limit of 256"],
    );
    refused(
        map(1, &"<imagelayer/>".repeat(4097)),
        &["limit of 4096 layers"],
    );
}
