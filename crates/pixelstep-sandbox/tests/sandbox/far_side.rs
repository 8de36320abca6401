//! The built-in level past the summit: the belt, the gate, the gravity field and the rides.

use pixelstep::{Point, Side};
use pixelstep_sandbox::{Material, Sandbox, showcase};
use pixelstep_stage::Settings;

use crate::play;

fn at(feet: (i32, i32)) -> Sandbox {
    let mut sandbox = showcase::sandbox(&Settings::default()).unwrap();
    assert!(sandbox.teleport(feet.into()).unwrap());
    sandbox
}

fn footing(sandbox: &Sandbox) -> (Side, Option<Material>) {
    let hero = sandbox.world().collider(sandbox.body()).unwrap();
    let floor = sandbox.moved().floor;
    (hero.down(), floor.map(|id| sandbox.material(id)))
}

#[test]
fn the_belt_takes_an_idle_hero_back() {
    let mut sandbox = at((1260, 112));
    play(&mut sandbox, "40 wait");
    assert_eq!(footing(&sandbox), (Side::Bottom, Some(Material::Belt)));
    assert_eq!(sandbox.moved().position, Point::new(1230, 112));
}

#[test]
fn the_gate_lets_the_hero_through_and_not_back() {
    let mut sandbox = at((1284, 112));
    play(&mut sandbox, "20 right\n60 left");
    let hit = sandbox.moved().blocked_x.unwrap();
    assert_eq!(sandbox.material(hit.id), Material::Gate);
}

#[test]
fn the_hero_crosses_the_lava_on_the_ceiling() {
    let mut sandbox = at((1310, 112));
    play(&mut sandbox, "60 right");
    assert_eq!(footing(&sandbox), (Side::Top, Some(Material::Ground)));

    let mut moved_away = sandbox.clone();
    assert!(moved_away.teleport(Point::new(1132, 64)).unwrap());
    assert_eq!(footing(&moved_away).0, Side::Bottom);

    play(&mut sandbox, "80 right");
    assert_eq!(footing(&sandbox), (Side::Bottom, Some(Material::Ground)));
    assert_eq!((sandbox.moved().position.y, sandbox.deaths()), (112, 0));
}

#[test]
fn the_loop_works_from_both_sides_and_leaves_the_feel_as_it_was() {
    for (from, way, to) in [(1640, "right", 1900..2008), (1960, "left", 1600..1700)] {
        let mut sandbox = at((from, 112));
        let (feel, mut highest) = (sandbox.feel(), 112);
        let is_through = (0..300).any(|_| {
            play(&mut sandbox, &format!("1 {way}"));
            highest = highest.min(sandbox.moved().position.y);
            to.contains(&sandbox.moved().position.x)
        });
        assert!(is_through && highest < 50, "{way}: up to {highest}");
        assert_eq!((footing(&sandbox).0, sandbox.feel()), (Side::Bottom, feel));
    }
}

#[test]
fn no_buttons_get_the_hero_stuck_on_a_ride() {
    let buttons = [
        "right",
        "left",
        "right jump",
        "wait",
        "left jump",
        "down",
        "up",
        "right down",
    ];
    for start in [1560, 1700, 1800, 1900, 2000] {
        let mut sandbox = at((start, 90));
        for turn in 0..60 {
            let held = buttons[(turn * turn / 3 + turn + start as usize / 20) % buttons.len()];
            for _ in 0..25 {
                play(&mut sandbox, &format!("1 {held}"));
                assert!(!sandbox.moved().stuck, "at {:?}", sandbox.moved().position);
            }
        }
    }
}
