use pixelstep::{Point, Rules};
use pixelstep_levels::Level;
use pixelstep_sandbox::{Autopilot, Sandbox, showcase};
use pixelstep_stage::Settings;

use crate::{play, sandbox};

const FIELD: &str = "....................\n.\n.\n.@\n####################";

#[test]
fn the_hero_scales_with_the_tiles_and_jumps_three_and_a_half() {
    for (tile, size) in [
        (8, (8, 12)),
        (16, (8, 12)),
        (32, (16, 24)),
        (70, (32, 48)),
        (128, (64, 96)),
    ] {
        let mut sandbox = sandbox(&format!("!tile {tile}\n{FIELD}"));
        assert_eq!((sandbox.hero().width(), sandbox.hero().height()), size);
        let heights = (0..40).map(|_| {
            play(&mut sandbox, "1 jump");
            4 * tile - sandbox.moved().position.y
        });
        assert_eq!(heights.max(), Some(tile * 7 / 2));
    }
}

#[test]
fn with_no_spawn_it_starts_where_there_is_room() {
    let mut sandbox = sandbox("##########\n#.########\n#.##.....#\n####.....#\n##########");
    assert!(
        sandbox.start().x > 32 && sandbox.start().y == 32,
        "{:?}",
        sandbox.start()
    );
    play(&mut sandbox, "1 wait");
    assert!(sandbox.moved().floor.is_some());
}

#[test]
fn a_spawn_in_a_wall_moves_out_of_it() {
    let level = Level::from_text(FIELD).unwrap();
    let settings = "version = 1\nhero.spawn = [40, 35]".parse().unwrap();
    assert_eq!(
        Sandbox::new(&level, &settings).unwrap().start(),
        Point::new(40, 32)
    );
}

#[test]
fn the_ends_are_walled_and_a_fall_leads_back_to_the_start() {
    let mut sandbox = sandbox("......\n.@\n###");
    play(&mut sandbox, "30 left");
    assert_eq!(sandbox.moved().position, Point::new(4, 16));
    play(&mut sandbox, "30 right\n90 wait");
    assert_eq!(
        (sandbox.deaths(), sandbox.moved().position),
        (1, sandbox.start())
    );
}

#[test]
fn switching_to_classic_and_back_keeps_the_other_settings() {
    let mut sandbox = showcase::sandbox(&Settings::default()).unwrap();
    play(&mut sandbox, "rules classic\nslope-max 5\nrestart");
    assert_eq!(
        sandbox.world().collider(sandbox.body()).unwrap().rules(),
        Rules::classic(5)
    );
    play(&mut sandbox, "rules default");
    assert_eq!(sandbox.rules(), sandbox.hero().rules.with_slope_max(5));
}

#[test]
fn restarting_undoes_everything() {
    let mut sandbox = sandbox(FIELD);
    let fresh = sandbox.checksum();
    play(&mut sandbox, "20 right\n5 down blast");
    assert_ne!(sandbox.checksum(), fresh);
    play(&mut sandbox, "restart");
    assert_eq!(sandbox.checksum(), fresh);
}

#[test]
fn a_painted_wall_stops_the_hero_until_it_is_erased() {
    let mut sandbox = sandbox(FIELD);
    sandbox.paint(Point::new(60, 22), 10).unwrap();
    play(&mut sandbox, "60 right");
    assert_eq!(sandbox.moved().position.x, 46);
    sandbox.erase(Point::new(60, 22), 10).unwrap();
    play(&mut sandbox, "90 right");
    assert_eq!(sandbox.moved().position.x, 156);
}

#[test]
fn a_hero_under_paint_is_dug_out_by_the_shortest_way() {
    let mut sandbox = sandbox(FIELD);
    let start = sandbox.start();
    assert_eq!(sandbox.dig_out(), Ok(false));
    sandbox.paint(start, 3).unwrap();
    assert_eq!(sandbox.dig_out(), Ok(true));
    assert_eq!(sandbox.moved().position, start.offset(0, -3));
}

#[test]
fn the_autopilot_gets_over_walls_and_pits_and_up_ladders() {
    let mut sandbox = sandbox(
        "
.
.
...........................T#####
...........................H#####
...........................H#####
...........................H#####
.........##................H#####
.@.......##................H#####
################...##############",
    );
    let mut autopilot = Autopilot::default();
    let arrived = (0..1200).any(|_| {
        sandbox.step(autopilot.buttons(&sandbox).unwrap()).unwrap();
        sandbox.moved().position.x > 240
    });
    assert!(arrived);
    assert_eq!(sandbox.deaths(), 0);
}

#[test]
fn a_buried_spawn_does_not_move_below_the_level() {
    let sandbox = sandbox(".......\n.......\n.......\n#######\n#######\n###@###");
    assert_eq!(sandbox.start().y, 24);
}
