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
        ray(Filter::ALL.excluding([body]).unwrap()),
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

#[test]
fn casts_find_all_that_is_not_excluded() {
    let mut game = Game::new();
    let walls = [30.0, 10.0, 20.0].map(|x| game.spawn((Collider::solid(rect(2, 20)), at(x, 10.0))));
    game.tick(1);
    let (pixels, far) = (game.pixels(), Vec2::X * 100.0);
    let pierced = |filter| -> Vec<_> {
        let hits = pixels.cast_ray_all(Vec2::ZERO, far, filter);
        hits.iter().map(|hit| hit.entity).collect()
    };
    assert_eq!(pierced(Filter::ALL), [walls[1], walls[2], walls[0]]);
    let filter = Filter::ALL
        .excluding([walls[1], walls[2]].repeat(9))
        .unwrap();
    assert_eq!(pierced(filter), [walls[0]]);
    let many = (0..9).filter_map(Entity::from_raw_u32);
    assert!(Filter::ALL.excluding(many).is_err());

    let hit = pixels
        .cast_shape(&figure(12), Vec2::ZERO, far, filter)
        .unwrap();
    assert_eq!(
        (hit.entity, hit.position, hit.face.map(Side::opposite)),
        (walls[0], Vec2::X * 26.0, Some(Side::Right))
    );
    let contact = pixels.shape_contact(&figure(12), hit, filter).unwrap();
    assert_eq!(contact.area, Rect::new(30.0, 0.0, 31.0, 10.0));
    assert_eq!(contact.normal, Vec2::NEG_X);
}

#[test]
fn a_normal_points_out_of_a_slope_with_y_up() {
    let mut game = Game::new();
    let ramp = Shape::polygon(&[(0, 99), (99, 0), (99, 99)]).unwrap();
    let ramp = game.spawn(Collider::solid(ramp));
    let ball = Collider::body(Shape::ellipse(6, 6).unwrap());
    let ball = game.spawn((ball, at(50.0, 0.0), going(0.0, -80.0), MoveStraight));
    game.tick(1);
    let (pixels, down) = (game.pixels(), Vec2::NEG_Y * 80.0);
    let touch = pixels.contact(ball, game.contacts(ball).blocked_y.unwrap().side);
    let from = Vec2::new(50.5, 0.0);
    let hit = pixels.cast_ray(from, from + down, Filter::SOLIDS).unwrap();
    let seen = pixels.ray_contact(hit, Filter::SOLIDS).unwrap();
    assert_eq!(seen.point, hit.point);
    for contact in [touch.unwrap(), seen] {
        assert_eq!(contact.entity, ramp);
        assert_eq!((contact.normal * 100.0).round(), Vec2::new(-71.0, 71.0));
        assert_eq!(contact.bounce(down, 1.0, 0.0).round(), Vec2::NEG_X * 80.0);
    }
}

#[test]
fn a_preview_changes_nothing() {
    let mut game = Game::new();
    let ground = game.ground();
    let coin = game.spawn((Collider::sensor(rect(2, 2)), at(10.0, 4.0)));
    let body = game.spawn((hero(), at(0.0, 5.0)));
    game.tick(1);
    let pixels = game.pixels();
    let moved = pixels.preview_move(body, Vec2::new(30.0, -9.0)).unwrap();
    assert_eq!(
        (moved.position, moved.sensors),
        (Vec2::X * 30.0, vec![coin])
    );
    assert_eq!(
        (moved.contacts.floor, pixels.floor(body)),
        (Some(ground), None)
    );
    assert_eq!(pixels.preview_move(body, Vec2::NAN), None);
}
