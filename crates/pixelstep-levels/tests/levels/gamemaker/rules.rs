//! What collides: by selectors, and by the default rules.

use pixelstep_levels::{Level, Options};
use serde_json::json;

use super::game::{GENERATIONS, Game, at, layer};
use crate::support::{assert_refused, assert_warns, roles, solid};

/// A row of objects, each as `name`, `name:parent` or `name!` for the Solid flag. Parents are added.
fn row(objects: &str) -> Game {
    let (mut game, mut instances) = (Game::new(), Vec::new());
    for (lineage, x) in objects.split(' ').zip((0..).step_by(4)) {
        let names: Vec<_> = lineage.trim_end_matches('!').split(':').collect();
        for (index, name) in names.iter().enumerate() {
            let is_solid = index == 0 && lineage.ends_with('!');
            game = game.object(
                name,
                json!({"parentObjectId": names.get(index + 1), "solid": is_solid}),
            );
        }
        instances.push(at(names[0], [x, 0]));
    }
    game.with(&instances)
}

fn by_rules(objects: &str) -> Level {
    row(objects).load(&Options::default())
}

#[test]
fn a_class_has_its_descendants_and_the_nearer_one_decides() {
    let game = row(
        "oA:oParSolid oB:oA:oParSolid oC:oParJumpThru:oParSolid oD:oE:oParJumpThru:oParSolid oWall",
    );
    let options = solid("class:oParSolid").with_one_way("class:oParJumpThru".parse().unwrap());
    for generation in GENERATIONS {
        let load = |options: &Options| roles(&game.save(generation).load(options).unwrap());
        assert_eq!(load(&options), "##--....");
        assert_eq!(
            load(&options.clone().with_solid("class:oE".parse().unwrap())),
            "##-#...."
        );
        assert_eq!(
            load(&options.clone().with_ignore("class:oA".parse().unwrap())),
            "..--...."
        );
    }
}

#[test]
fn a_selector_may_name_an_object_that_the_room_lacks() {
    let game = row("oWall").object("oParJumpThru", json!({}));
    for generation in GENERATIONS {
        let load = |name: &str| {
            game.save(generation)
                .load(&solid("class:oWall").with_one_way(name.parse().unwrap()))
        };
        assert_eq!(roles(&load("class:oParJumpThru").unwrap()), "#.......");
        assert_refused(
            load("class:oJumpThru"),
            &["matches nothing", "oParJumpThru"],
        );
    }
}

#[test]
fn the_solid_flag_can_be_selected() {
    for generation in GENERATIONS {
        let level = row("oWall oThing!")
            .save(generation)
            .load(&solid("prop:solid"))
            .unwrap();
        assert_eq!(roles(&level), ".#......");
    }
}

#[test]
fn clear_names_need_no_warning() {
    for (objects, expected) in [
        (
            "oWall obj_solid oSlopeL2 objBlock oGround oFloorBig oCrate!",
            "#######.",
        ),
        (
            "oSemiSolidWall oTerrainSemiSolid:oTerrain oJumpThru o_onewayupblock oPlank:oParJumpThru",
            "-----...",
        ),
        (
            "oWall oLadder obj_hurtblock oKillPlane oSaw:pHazard oWater",
            "#lhhhw..",
        ),
        (
            "oWall oRock:oWall o_redblock:o_anyblock oDoor:pCollide",
            "####....",
        ),
        (
            "oWall o_blockbackground:oWall oWallTrigger oSkillTree oWallTorch oDeathScreen oNonSolidBush oThruster",
            "#.......",
        ),
        (
            "oWall oPlayer! oEnemy! oSlime:oEnemy! oPlatformerDemo",
            "#.......",
        ),
    ] {
        let level = by_rules(objects);
        assert_eq!(roles(&level), expected, "{objects}");
        assert_warns(&level, &[]);
    }
}

#[test]
fn a_guess_warns_with_the_flags_that_settle_it() {
    for (object, role, flag) in [
        ("oPlatform", '-', "--one-way "),
        ("oMovePlatform:oWall", '#', "--solid "),
        ("oWallTarget", '#', "--solid "),
        ("oExit!", '#', "--solid "),
        ("oSpikeBlock:oWall", 'h', "--sensor hazard="),
        ("oCrate", '.', "--solid "),
        ("oBossWall", '.', "--solid "),
        ("oOneWayLeft", '.', "--solid "),
    ] {
        let game = row(&format!("oWall {object}"));
        let selector = format!("class:{}", object.split([':', '!']).next().unwrap());
        let level = game.load(&Options::default());
        assert_eq!(roles(&level), format!("#{role}......"), "{object}");
        assert_warns(&level, &[&format!("{flag}{selector}")]);
        assert_warns(&game.load(&solid(&selector).with_keep_defaults(true)), &[]);
        assert_warns(
            &game.load(&Options::default().with_ignore(selector.parse().unwrap())),
            &[],
        );
    }
}

#[test]
fn the_commonest_ground_is_no_guess() {
    assert_warns(&by_rules("oWallGrass oWallGrass oWall"), &[]);
}

#[test]
fn ground_without_a_mask_warns() {
    let game = row("oWall oSolid").object("oSolid", json!({"spriteId": null}));
    assert_warns(&game.load(&Options::default()), &["no sprite or mask"]);
}

#[test]
fn the_report_names_each_class_and_its_rule() {
    let level = by_rules("oWall oWall oRock:oWall oPlayer");
    assert_eq!(
        level.choices(),
        [
            r#"level: "rOne", the first with a spawn and ground (of "rOne")"#,
            r#"solid: 1 instance of class "oRock" in layer "Instances" (rule: by the name of an ancestor)"#,
            r#"solid: 2 instances of class "oWall" in layer "Instances" (rule: named as solid)"#,
            r#"spawn: (14, 4) (rule: the instance of "oPlayer")"#,
        ]
    );
}

#[test]
fn the_player_is_a_whole_name() {
    for (objects, x) in [
        ("oWall obj_player_spawner", Some(6)),
        ("oWall oSpawnPoint oKnight:oPlayer objHero", Some(14)),
        ("oWall oSpawnPoint oKnight:oPlayer", Some(10)),
        ("oWall oSpawnPoint", Some(6)),
        (
            "oWall oPlayerBullet oPlayerActivatedJumpThroughPlatform oMultiplayer",
            None,
        ),
    ] {
        assert_eq!(
            by_rules(objects).spawn(),
            x.map(|x| (x, 4).into()),
            "{objects}"
        );
    }
}

#[test]
fn an_ignored_player_gives_way_to_the_next() {
    let options = Options::default().with_ignore("class:oPlayer".parse().unwrap());
    assert_eq!(
        row("oWall oPlayer oSpawnPoint").load(&options).spawn(),
        Some((10, 4).into())
    );
}

#[test]
fn failing_that_the_player_is_what_a_view_follows() {
    for (name, spawn) in [("oFrog", Some((6, 4).into())), ("oCamera", None)] {
        let instances = layer("Instances", &[at("oWall", [0, 0]), at(name, [4, 0])]);
        let room =
            json!({"layers": [instances], "views": [{"objectId": null}, {"objectId": name}]});
        let game = Game::new().object(name, json!({})).room_with("rOne", room);
        for generation in GENERATIONS {
            assert_eq!(
                game.save(generation)
                    .load(&Options::default())
                    .unwrap()
                    .spawn(),
                spawn
            );
        }
    }
}
