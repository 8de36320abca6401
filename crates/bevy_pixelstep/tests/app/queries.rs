use bevy::prelude::*;
use bevy_pixelstep::prelude::*;

use crate::game::*;

#[test]
fn queries_answer_in_entities_with_y_up() {
    let mut game = Game::new();
    let ground = game.ground();
    let body = game.spawn(hero());
    game.tick(1);
    let (pixels, above, below) = (game.pixels(), Vec2::new(0.5, 50.0), Vec2::new(0.5, -50.0));

    let ray = |filter| {
        pixels
            .cast_ray(above, below, filter)
            .map(|hit| (hit.entity, hit.point.y, hit.face))
    };
    assert_eq!(ray(Filter::ALL), Some((body, 11.5, Some(Side::Top))));
    assert_eq!(
        ray(Filter::ALL.with_excluded(body)),
        Some((ground, -0.5, Some(Side::Top)))
    );
    assert_eq!(ray(Filter::SENSORS), None);

    assert_eq!(
        pixels.overlaps_rect(Rect::new(0.0, 0.0, 2.0, 30.0), Filter::ALL),
        [body]
    );
    assert_eq!(
        pixels.overlaps_rect(Rect::new(0.0, -1.0, 2.0, 30.0), Filter::ALL),
        [ground, body]
    );
    assert_eq!(
        pixels.overlaps_shape(&rect(2, 2), Vec2::new(50.0, 1.0), Filter::SOLIDS),
        [ground]
    );
    assert_eq!(
        [0.0, -1.0].map(|y| pixels.place_meeting(body, Vec2::Y * y)),
        [None, Some(ground)]
    );
    assert_eq!(
        [0.0, 300.0].map(|x| pixels.floor_at(body, Vec2::X * x)),
        [Some(ground), None]
    );
    assert_eq!(
        pixels.floor_slope(body).map(|slope| slope.ratio()),
        Some(0.0)
    );
}

#[test]
fn a_bad_question_finds_nothing() {
    let mut game = Game::new();
    let [ground, stranger] = [game.ground(), game.spawn(())];
    game.tick(1);
    let pixels = game.pixels();
    for bad in [Vec2::NAN, Vec2::INFINITY, Vec2::MIN] {
        assert_eq!(pixels.cast_ray(Vec2::ZERO, bad, Filter::ALL), None);
        assert_eq!(pixels.overlaps_point(bad, Filter::ALL), []);
        assert_eq!(
            pixels.overlaps_rect(
                Rect {
                    min: bad,
                    max: Vec2::ONE
                },
                Filter::ALL
            ),
            []
        );
    }
    assert_eq!(pixels.position(stranger), None);
    assert_eq!(pixels.floor_at(ground, Vec2::ZERO), None);
}

#[test]
fn a_body_drops_through_and_unsticks() {
    let mut game = Game::new();
    game.ground();
    game.spawn((Collider::one_way(rect(20, 2)), at(-10.0, 20.0)));
    let [dropper, buried] = [20.0, -3.0].map(|y| game.spawn((hero(), at(0.0, y))));
    game.tick(1);
    let mut pixels = game.world_mut().resource_mut::<PixelWorld>();
    assert!(pixels.drop_through(dropper));
    assert_eq!(pixels.unstick(buried, 4), Some(Vec2::ZERO));
    game.entity(dropper).insert(going(0.0, -30.0));
    game.tick(1);
    assert_eq!([game.xy(dropper), game.xy(buried)], [(0.0, 0.0); 2]);
}
