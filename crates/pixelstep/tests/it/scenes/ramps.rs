//! Nothing gets through a one-way ramp from above, and a change of shape keeps a body on its slope.

use pixelstep::{Collider, Error, Kind, Rules, Shape, Side};

use super::props::*;
use crate::support::rect;
use crate::turned::every_way;

#[test]
fn a_crate_is_pushed_up_a_one_way_ramp() {
    every_way(|scene| {
        scene.put(ground());
        for slope in SLOPES {
            let mut scene = scene.clone();
            let ramp = scene.put(ramp(Kind::OneWay, slope));
            for (body, load, speed) in [
                (boxy(8, 12), boxy(16, 16), 1.0),
                (boxy(8, 12), boxy(8, 8), 4.0),
                (boxy(4, 4), boxy(16, 16), 0.5),
                (oval(8, 12), boxy(16, 16), 2.5),
                (boxy(8, 12), oval(16, 16), 2.0),
            ] {
                // The crate rests on its front corner, so a short body gets under its back edge.
                let shoulder =
                    (1..=12).rfind(|height| body.contains((body.frame().right() - 1, -height)));
                let gets_under = Some(load.width() as i32 * slope.0 / slope.1 + 2) >= shoulder;
                let mut scene = scene.clone();
                let (hero, load) = (
                    scene.land(Collider::body(body), -30),
                    scene.land(Collider::pushable_body(load), -14),
                );
                let ticks = (80.0 / speed) as usize;
                let mut moved = Default::default();
                for _ in 0..ticks {
                    moved = scene.walk(hero, speed, 1);
                    scene.walk(load, 0.0, 1);
                    for (x, y) in [hero, load].map(|id| scene.at(id)) {
                        assert!(y <= surface(slope, x), "{slope:?} at {speed}: {x}, {y}");
                    }
                }
                let is_through = moved.position.x == 50 && moved.floor == Some(ramp);
                assert!(
                    is_through || gets_under && moved.blocked_x.is_some(),
                    "{slope:?}: {moved:?}"
                );
                let back = scene.walk(hero, -speed, ticks).position;
                assert!(back.x <= -30 && back.y == 0);
            }
        }
    });
}

#[test]
fn a_roof_over_a_one_way_ramp_blocks_the_way_up() {
    every_way(|scene| {
        scene.put(ground());
        let roof = scene.put(block(-50, -30, 200, 4));
        for (slope, hero) in SLOPES
            .into_iter()
            .flat_map(|slope| heroes().map(|hero| (slope, hero)))
        {
            let mut scene = scene.clone();
            let (ramp, hero) = (
                scene.put(ramp(Kind::OneWay, slope)),
                scene.put(hero.at((-10, 0))),
            );
            let moved = scene.walk(hero, 3.0, 40);
            assert_eq!(
                (moved.floor, hit(moved.blocked_x)),
                (Some(ramp), Some((roof, Side::Right)))
            );
            assert_eq!(scene.walk(hero, -3.0, 30).position.y, 0);
        }
    });
}

#[test]
fn a_ray_hits_a_one_way_ramp_from_above_and_passes_from_below() {
    every_way(|scene| {
        for slope in SLOPES {
            let mut scene = scene.clone();
            let ramp = scene.put(ramp(Kind::OneWay, slope));
            for x in 60..72 {
                let from = (x, surface(slope, x) - 4);
                for (dx, dy) in [(30, 60), (30, 1), (35, 7), (0, 9), (-5, 40), (33, 33)] {
                    let to = (from.0 + dx, from.1 + dy);
                    assert_eq!(
                        scene.ray(from, to),
                        Some(ramp),
                        "{slope:?}: {from:?} to {to:?}"
                    );
                    assert_eq!(scene.ray(to, from), None);
                }
            }
        }
    });
}

#[test]
fn a_shot_stops_on_a_one_way_ramp() {
    every_way(|scene| {
        for slope in SLOPES {
            let mut scene = scene.clone();
            let ramp = scene.put(ramp(Kind::OneWay, slope));
            for shape in [boxy(1, 1), boxy(4, 2), oval(6, 6)] {
                for velocity in [(6.0, 2.0), (0.7, 0.1), (40.0, 3.0), (3.0, 3.0), (-1.0, 9.0)] {
                    let shot =
                        scene.put(Collider::body(shape.clone()).at((70, surface(slope, 70) - 7)));
                    let hits = (0..90).filter_map(|_| {
                        let moved = scene.shoot(shot, velocity);
                        moved.blocked_x.or(moved.blocked_y)
                    });
                    assert_eq!(hits.last().map(|hit| hit.id), Some(ramp));
                    let (x, y) = scene.at(shot);
                    assert!(y <= surface(slope, x), "{slope:?} at {velocity:?}");
                    scene.world.remove(shot).unwrap();
                }
            }
        }
    });
}

fn other_shapes() -> [Shape; 6] {
    let off_centre = rect(8, 12).with_origin((1, 12)).unwrap();
    [
        boxy(10, 6),
        boxy(24, 4),
        boxy(2, 20),
        oval(16, 8),
        off_centre.flipped_x(),
        off_centre,
    ]
}

#[test]
fn a_body_that_changes_shape_stays_on_a_one_way_ramp() {
    every_way(|scene| {
        for slope in SLOPES {
            let mut scene = scene.clone();
            let ramp = scene.put(ramp(Kind::OneWay, slope));
            for (hero, x) in heroes()
                .into_iter()
                .flat_map(|hero| [50, 51, 53].map(|x| (hero.clone(), x)))
            {
                for shape in other_shapes() {
                    let id = scene.land(hero.clone(), x);
                    for shape in [&shape, hero.shape()] {
                        scene.set_shape(id, shape).unwrap();
                        assert_eq!(scene.go(id, (0, 40)).floor, Some(ramp));
                        assert!(scene.at(id).1 <= surface(slope, x), "{slope:?}");
                    }
                    scene.walk(id, 1.0, 10);
                    scene.world.remove(id).unwrap();
                }
            }
        }
    });
}

#[test]
fn a_fitted_shape_stands_where_it_would_land() {
    every_way(|scene| {
        for (kind, slope) in GROUNDS
            .into_iter()
            .flat_map(|kind| SLOPES.map(|slope| (kind, slope)))
        {
            let mut scene = scene.clone();
            scene.put(ramp(kind, slope));
            for hero in heroes() {
                for shape in other_shapes() {
                    let mut scene = scene.clone();
                    let (id, dropped) = (
                        scene.land(hero.clone(), 50),
                        scene.land(Collider::body(shape.clone()), 50),
                    );
                    let start = scene.at(id);
                    assert_eq!(
                        scene.fit_shape(id, &shape),
                        Ok(()),
                        "{kind} {slope:?} {shape:?}"
                    );
                    assert_eq!(
                        scene.at(id),
                        scene.at(dropped),
                        "{kind} {slope:?} {shape:?}"
                    );
                    scene.fit_shape(id, hero.shape()).unwrap();
                    assert_eq!(scene.at(id), start);
                }
            }
        }
    });
}

#[test]
fn a_shape_is_not_lifted_into_or_through_a_roof() {
    every_way(|scene| {
        for kind in GROUNDS {
            let mut scene = scene.clone();
            scene.put(ramp(kind, (1, 1)));
            let id = scene.land(Collider::body(boxy(4, 2)), 50);
            let (x, y) = scene.at(id);
            let roof = scene.put(block(x - 20, y - 4, 21, 1));
            assert_eq!(scene.fit_shape(id, &boxy(24, 2)), Err(Error::Blocked(roof)));
            assert_eq!(scene.at(id), (x, y));
        }
    });
}

#[test]
fn a_stair_is_no_part_of_the_slope() {
    every_way(|scene| {
        scene.put(ground());
        for (height, hero) in [3, 4].into_iter().flat_map(|height| {
            [boxy(8, 12), boxy(2, 2)].map(|shape| (height, Collider::body(shape)))
        }) {
            let mut scene = scene.clone();
            scene.put(block(0, -height, 100, height as u32));
            let id = scene.land(hero.with_rules(Rules::default().with_step_max(4)), -12);
            for _ in 0..24 {
                scene.walk(id, 1.0, 1);
                let slope = scene.world.floor_slope(id).unwrap().unwrap();
                assert_eq!((slope.rise, slope.run), (0, 1));
            }
            assert_eq!(scene.at(id), (12, -height));
        }
    });
}

#[test]
fn no_slide_or_nudge_leads_under_a_one_way_ramp() {
    every_way(|scene| {
        let ramp = scene.put(ramp(Kind::OneWay, (1, 1)));
        // Between the ramp and a wall, a thin body has nowhere to slide.
        let mut cleft = scene.clone();
        cleft.put(block(40, -90, 10, 60));
        let id = cleft.land(Collider::body(boxy(1, 4)), 50);
        assert_eq!(
            (cleft.at(id), cleft.world.floor(id)),
            ((50, -51), Ok(Some(ramp)))
        );

        // The only way past this roof is into the ramp.
        let nimble = Collider::body(boxy(4, 4)).with_rules(Rules::default().with_corner_nudge(6));
        let id = scene.land(nimble, 50);
        scene.put(block(20, -57, 32, 1));
        scene.go(id, (0, -1));
        assert_eq!(scene.go(id, (0, 30)).floor, Some(ramp));
    });
}
