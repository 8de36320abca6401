//! `Rules::top_down`. Each scene is written heading right, and played in all four directions.

use pixelstep::{Collider, Kind, Rules, Side};

use super::props::*;
use crate::turned::{SIDES, Turned, every_way, xy};

/// Whichever way a body's own down lies, it makes no difference.
fn in_all_directions(scene: impl Fn(&mut Turned, &dyn Fn(Collider) -> Collider)) {
    for down in SIDES {
        let from_above = |body: Collider| {
            let rules = Rules::top_down().with_corner_nudge(body.rules().corner_nudge());
            body.with_rules(rules).with_down(down)
        };
        every_way(|turned| scene(turned, &from_above));
    }
}

#[test]
fn it_has_no_floor_and_passers_by_do_not_carry_it() {
    in_all_directions(|scene, from_above| {
        let id = scene.put(from_above(hero()));
        for kind in [Kind::Solid, Kind::OneWay, Kind::SolidBody] {
            let mut scene = scene.clone();
            let other = scene.put(slab(kind, -20, 0, 40, 4).with_surface_speed(2.0));
            let moved = scene.go(id, (0, 1));
            assert_eq!(
                (moved.floor, hit(moved.blocked_y)),
                (None, Some((other, Side::Bottom)))
            );
            assert_eq!(scene.world.drop_through(id), Ok(false));
            for velocity in [(5, 0), (0, 5)] {
                if kind.is_body() {
                    scene.go(other, velocity);
                } else {
                    scene.drive(other, velocity);
                }
            }
            assert_eq!(
                (scene.at(id), scene.floor_velocity(id)),
                ((0, 0), (0.0, 0.0))
            );
        }
    });
}

#[test]
fn it_slides_along_a_diagonal_wall_and_is_not_drawn_back_down_it() {
    in_all_directions(|scene, from_above| {
        for slope in SLOPES {
            let mut scene = scene.clone();
            scene.put(ramp(Kind::Solid, slope));
            for hero in heroes() {
                let (walker, id) = (
                    scene.land(hero.clone(), 60),
                    scene.put(from_above(hero).at((-10, -1))),
                );
                for _ in 0..28 {
                    assert_eq!(scene.go(id, (2.5, 0.0)).blocked_x, None);
                }
                let (x, y) = scene.at(id);
                assert_eq!((x, y), scene.at(walker));
                assert_eq!(xy(scene.go(id, (-30, 0)).position), (x - 30, y));
            }
        }
    });
}

#[test]
fn it_rests_when_pressed_squarely_into_a_diagonal_wall() {
    in_all_directions(|scene, from_above| {
        let wall = scene.put(ramp(Kind::Solid, (1, 1)));
        for (hero, speed) in heroes()
            .into_iter()
            .flat_map(|hero| [0.3, 1.0, 2.7].map(|speed| (hero.clone(), speed)))
        {
            let id = scene.put(
                from_above(hero.with_rules(Rules::default().with_corner_nudge(4))).at((45, -55)),
            );
            (0..30).for_each(|_| drop(scene.go(id, (speed, speed))));
            let rest = scene.at(id);
            for _ in 0..10 {
                let moved = scene.go(id, (speed, speed));
                assert_eq!(xy(moved.position), rest);
                assert_eq!(
                    (hit(moved.blocked_x), hit(moved.blocked_y)),
                    (Some((wall, Side::Right)), Some((wall, Side::Bottom)))
                );
            }
        }
    });
}

#[test]
fn a_wall_steeper_than_the_limit_stops_it() {
    in_all_directions(|scene, from_above| {
        let wall = scene.put(ramp(Kind::Solid, (3, 1)));
        let id = scene.put(from_above(hero()).at((-10, 0)));
        let moved = scene.go(id, (20, 0));
        assert_eq!(
            (xy(moved.position), hit(moved.blocked_x)),
            ((-4, 0), Some((wall, Side::Right)))
        );
    });
}

#[test]
fn it_rounds_a_corner_unless_that_is_against_its_velocity() {
    in_all_directions(|scene, from_above| {
        scene.put(block(10, 0, 30, 30));
        let nimble = from_above(hero().with_rules(Rules::default().with_corner_nudge(5)));
        for (clip, vy, end) in [
            (5, 0.0, (20, 0)),
            (6, 0.0, (6, 6)),
            (4, -0.1, (20, 0)),
            (1, 0.1, (6, 1)),
        ] {
            let id = scene.put(nimble.clone().at((0, clip)));
            assert_eq!(xy(scene.go(id, (20.0, vy)).position), end);
        }
    });
}

#[test]
fn it_pushes_a_row_of_crates_up_to_a_wall() {
    in_all_directions(|scene, from_above| {
        scene.put(block(50, -50, 4, 100));
        let id = scene.put(from_above(hero()).at((0, 2)));
        let row = [10, 20].map(|x| scene.put(from_above(crate_()).at((x, -2))));
        // It touches their sides, and stays where it is.
        let bystander = scene.put(from_above(crate_()).at((20, -10)));
        let moved = scene.go(id, (60, 0));
        assert_eq!(
            (xy(moved.position), hit(moved.blocked_x)),
            ((30, 2), Some((row[0], Side::Right)))
        );
        assert_eq!(
            [row[0], row[1], bystander].map(|id| scene.at(id)),
            [(38, -2), (46, -2), (20, -10)]
        );
    });
}

#[test]
fn a_pushed_crate_slides_along_a_diagonal_wall() {
    in_all_directions(|scene, from_above| {
        scene.put(ramp(Kind::Solid, (1, 4)));
        let (id, load) = (
            scene.put(from_above(hero()).at((-20, 0))),
            scene.put(from_above(crate_()).at((-12, 0))),
        );
        assert_eq!(scene.go(id, (60, 0)).blocked_x, None);
        assert_eq!([scene.at(id), scene.at(load)], [(40, -11), (48, -13)]);
    });
}

#[test]
fn a_platform_pushes_a_row_and_then_crushes() {
    in_all_directions(|scene, from_above| {
        scene.put(block(50, -50, 4, 100));
        let press = scene.put(block(-10, -20, 4, 40));
        for shape in [boxy(8, 8), oval(8, 8), boxy(8, 2)] {
            let mut scene = scene.clone();
            let (id, load) = (
                scene.put(from_above(Collider::body(shape)).at((0, -1))),
                scene.put(from_above(Collider::pushable_body(boxy(8, 30))).at((20, 10))),
            );
            assert_eq!(scene.drive(press, (40, 0)).crushed, []);
            assert_eq!([scene.at(id), scene.at(load)], [(38, -1), (46, 10)]);
            assert_eq!(scene.drive(press, (1, 0)).crushed, [id]);
        }
    });
}
