use pixelstep::{Collider, Id, Shape};

use crate::support::{GROUND, Scene};

/// A 1 px thick 1:1 ramp whose foot is on the ground at x = 100.
fn thin_ramp() -> (Scene, Id) {
    let mut scene = Scene::flat();
    let ramp = Shape::from_fn(100, 100, |x, y| x + y == 99).unwrap();
    let ramp = scene.put(Collider::one_way(ramp).at((100, GROUND - 100)));
    (scene, ramp)
}

#[test]
fn a_jump_one_pixel_short_falls_back() {
    let mut scene = Scene::flat();
    // A jump at 4 rises 34 px.
    scene.one_way(-200, GROUND - 35, 400, 4);
    let hero = scene.hero(0, GROUND);
    let moves = scene.leap(hero, 1.5, -4.0);
    assert_eq!(
        moves.iter().map(|moved| moved.position.y + 12).min(),
        Some(GROUND - 34)
    );
    assert_eq!(scene.at(hero).1, GROUND - 12);
}

#[test]
fn rising_level_with_a_surface_is_no_floor() {
    let mut scene = Scene::flat();
    let ledge = scene.one_way(-50, GROUND - 20, 100, 4);
    let hero = scene.hero(0, GROUND);
    assert_eq!(scene.go(hero, (1, -20)).floor, None);
    assert_eq!(scene.go(hero, (1, 0)).floor, Some(ledge));
}

#[test]
fn a_ramp_is_climbed_from_its_foot_and_passed_from_behind() {
    let (mut scene, ramp) = thin_ramp();
    let climber = scene.hero(80, GROUND);
    let moved = scene.walk(climber, 1.5, 40);
    assert_eq!(
        (moved.position, moved.floor),
        ((140, GROUND - 60).into(), Some(ramp))
    );
    assert_eq!(
        scene.walk(climber, -1.5, 40).position,
        (80, GROUND - 12).into()
    );

    let passer = scene.hero(220, GROUND);
    for _ in 0..100 {
        assert_eq!(scene.walk(passer, -1.5, 1).position.y, GROUND - 12);
    }
    assert_eq!(scene.at(passer).0, 70);
}

#[test]
fn a_running_jump_lands_on_a_ramp() {
    for start in 60..92 {
        for vx in [1.5, 2.5, 4.0] {
            let (mut scene, _) = thin_ramp();
            let hero = scene.hero(start, GROUND);
            scene.leap(hero, vx, -3.0);
            let (x, y) = scene.at(hero);
            assert_eq!(
                y + 12,
                GROUND - (x - 92).clamp(0, 100),
                "from {start} at {vx}"
            );
        }
    }
}

#[test]
fn walking_into_the_next_thick_tile_keeps_the_floor() {
    let mut scene = Scene::default();
    let stairs = Shape::from_fn(48, 48, |x, y| x / 16 + y / 16 == 2).unwrap();
    scene.put(Collider::one_way(stairs).at((0, GROUND - 32)));
    let hero = scene.hero(0, GROUND);
    assert_eq!(scene.walk(hero, 1.0, 15).position, (15, GROUND - 12).into());
    assert_eq!(scene.go(hero, (1.0, 0.25)).floor, None);
}

#[test]
fn a_drop_passes_one_one_way_for_one_body() {
    let mut scene = Scene::flat();
    let [upper, lower] = [100, 108].map(|y| scene.one_way(0, y, 100, 2));
    let [dropper, other] = [10, 12].map(|x| scene.hero(x, 100));
    assert!(scene.drop_through(dropper).unwrap());
    assert_eq!(
        [dropper, other].map(|id| scene.go(id, (0, 30)).floor),
        [Some(lower), Some(upper)]
    );
}

#[test]
fn a_drop_needs_one_ways_alone_underfoot() {
    let mut scene = Scene::flat();
    scene.one_way(0, 100, 100, 2);
    scene.block(17, 100, 10, 2);
    for hero in [
        scene.hero(10, 100),
        scene.hero(50, GROUND),
        scene.hero(50, 99),
    ] {
        let before = scene.checksum();
        assert!(!scene.drop_through(hero).unwrap());
        assert_eq!(scene.checksum(), before);
    }
}
