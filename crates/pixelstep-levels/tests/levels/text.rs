use pixelstep::{Collider, Point, Rect, Shape, World};
use pixelstep_levels::{Level, Options};

use crate::support::*;

fn small(rows: &str) -> Level {
    Level::from_text(&format!("!tile 4\n{rows}")).unwrap()
}

/// Saved maps depend on these very pixels, so they can never change.
#[test]
fn the_legend_is_fixed() {
    for (rows, pixels) in [
        ("#. ", "####.... ####.... ####.... ####...."),
        ("/\\", "...##... ..####.. .######. ########"),
        ("uU", ".......# .....### ...##### .#######"),
        ("Dd", "#....... ###..... #####... #######."),
        (
            "jl\nJL",
            "........ ...##... ...##... ..####.. ..####.. .######. .######. ########",
        ),
        ("F7", "######## ###..### ##....## #......#"),
    ] {
        assert_eq!(picture(small(rows).solid()), pixels, "{rows}");
    }
    let level = small("-T<>H");
    let pictures: Vec<_> = one_ways(&level).iter().map(picture).collect();
    let blank = ".".repeat(20);
    assert_eq!(
        pictures[0],
        format!("########............ {blank} {blank} {blank}")
    );
    assert_eq!(
        picture_of(&one_ways(&level)[1], Rect::new(8, 0, 8, 4)),
        picture(small("/\\").solid())
    );
    assert_eq!(sensors(&level)[0].name(), "ladder");
    assert_eq!(
        picture(sensors(&level)[0].shape()),
        ["....####........####"; 4].join(" ")
    );
}

#[test]
fn the_spawn_is_the_feet() {
    let level = load("; a comment is no row\n.@\n##");
    assert_eq!(
        (level.spawn(), level.tile_size()),
        (Some(Point::new(12, 8)), Some(8))
    );
    assert_eq!(level.bounds(), Rect::new(0, 0, 16, 16));
    assert_eq!(load("#").spawn(), None);
}

#[test]
fn however_it_is_saved_it_loads_the_same() {
    let plain = load("<..\n...\n#@/");
    let utf16: Vec<_> = "\u{feff}<\r\n\r\n#@/"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let saved = [
        "\u{feff}<..\r\n...\r\n#@/\r\n",
        "<\n\n#@/\n\n \n",
        "<  \t\r\r#@/\r",
    ];
    for bytes in saved.map(str::as_bytes).into_iter().chain([&utf16[..]]) {
        let level = load(bytes);
        assert_eq!(
            (level.solid(), one_ways(&level), level.spawn()),
            (plain.solid(), one_ways(&plain), plain.spawn())
        );
    }
}

#[test]
fn a_mistake_has_its_line_and_column() {
    refused(
        "; é\n##\r\n#.?#",
        &["level: line 3, column 3: unknown character '?'", "# / \\"],
    );
    refused("#\u{1b}[2J", &["line 1, column 2", "\\u{1b}"]);
    refused("#\t#", &["column 2", "'\\t'"]);
    refused("@#\n#@", &["line 2, column 2", "second spawn"]);
    refused("#\n!tile 0", &["line 2", "!tile N"]);
    refused("!gravity 3\n#", &["unknown setting \"!gravity 3\""]);
    refused("; nothing", &["no rows"]);
    refused(" \n", &["empty"]);
    refused("#".repeat(8193), &["65544 x 8 px", "65536"]);
}

#[test]
fn scale_and_selectors_apply() {
    let level = load_with("@\n#", &Options::default().with_scale(3)).unwrap();
    assert_eq!(level.solid().bounds(), Some(Rect::new(0, 24, 24, 24)));
    assert_eq!(
        (level.spawn(), level.tile_size()),
        (Some(Point::new(12, 24)), Some(24))
    );
    let options = Options::default().with_one_way("class:ceiling".parse().unwrap());
    assert_eq!(roles(&load_with("!tile 4\n#F", &options).unwrap()), "#-");
    assert_refused(
        load_with("#", &Options::default().with_scale(0)),
        &["scale"],
    );
}

#[test]
fn a_ramp_does_not_hide_the_floor_that_it_stands_on() {
    let level = Level::from_text("......\n..<...\n------").unwrap();
    for (start, speed, end) in [(44, -1, Point::new(4, 16)), (4, 1, Point::new(24, 8))] {
        let mut world = World::new();
        level.add_to(&mut world).unwrap();
        let body = Shape::rect(2, 6).unwrap().with_origin((1, 6)).unwrap();
        let body = world.add(Collider::body(body).at((start, 16))).unwrap();
        for _ in 0..(end.x - start).abs() {
            assert!(world.move_body(body, (speed, 1)).unwrap().floor.is_some());
        }
        assert_eq!(world.position(body), Ok(end));
    }
}
