use pixelstep::{Collider, Filter, Kind, Rect, Shape, Side};

use crate::support::{GROUND, Scene, rect};

#[test]
fn unstick_lifts_a_shallow_spawn_and_leaves_a_buried_one() {
    let mut scene = Scene::flat();
    let [shallow, buried] = [3, 14].map(|depth| scene.hero(0, GROUND + depth));
    assert_eq!(scene.unstick(shallow, 4), Ok(Some((0, GROUND - 12).into())));
    assert_eq!(scene.unstick(buried, 4), Ok(None));
    assert_eq!(scene.at(buried), (0, GROUND + 2));
}

#[test]
fn unstick_prefers_up_and_never_crosses_another_solid() {
    let mut scene = Scene::default();
    scene.block(0, 0, 5, 5);
    let speck = scene.put(Collider::body(rect(1, 1)).at((2, 2)));
    assert_eq!(scene.clone().unstick(speck, 9), Ok(Some((2, -1).into())));
    let cage = Shape::from_fn(7, 7, |x, y| x % 6 == 0 || y % 6 == 0).unwrap();
    scene.put(Collider::solid(cage).at((-1, -1)));
    assert_eq!(scene.unstick(speck, 9), Ok(None));
}

#[test]
fn thin_sensors_crossed_at_speed_are_reported_in_order() {
    let mut scene = Scene::flat();
    let [far, near, _beyond] =
        [40, 20, 58].map(|x| scene.put(Collider::sensor(rect(1, 20)).at((x, 180))));
    let hero = scene.hero(0, GROUND);
    assert_eq!(scene.go(hero, (50, 1)).sensors, [near, far]);
    assert_eq!(scene.overlaps(hero, Filter::SENSORS).unwrap(), []);
}

#[test]
fn a_straight_move_stops_at_what_is_on_its_line() {
    let mut scene = Scene::default();
    let block = scene.block(6, 6, 6, 6);
    let bullet = scene.put(Collider::body(rect(2, 2)));
    assert_eq!(
        scene.preview_move(bullet, (12, 12)).unwrap().position,
        (12, 12).into()
    );
    let moved = scene.move_straight(bullet, (12, 12)).unwrap();
    assert_eq!(
        (moved.position, moved.blocked_x.unwrap().id),
        ((4, 5).into(), block)
    );
}

#[test]
fn a_ray_cannot_slip_through_a_diagonal_and_meets_one_ways_from_above() {
    let mut scene = Scene::default();
    let wall = scene.put(Collider::solid(
        Shape::from_fn(20, 20, |x, y| x + y == 19).unwrap(),
    ));
    assert_eq!(
        scene
            .cast_ray((0, 0), (19, 19), Filter::ALL)
            .unwrap()
            .unwrap()
            .id,
        wall
    );
    let ledge = scene.one_way(100, 50, 20, 8);
    let hit = scene
        .cast_ray((110, -1_000_000), (110, 1_000_000), Filter::ALL)
        .unwrap()
        .unwrap();
    assert_eq!(
        (hit.id, hit.point, hit.face),
        (ledge, (110, 50).into(), Some(Side::Top))
    );
    assert_eq!(scene.cast_ray((110, 100), (110, 0), Filter::ALL), Ok(None));
    assert_eq!(scene.cast_ray((90, 50), (130, 50), Filter::ALL), Ok(None));
}

#[test]
fn overlaps_are_filtered_and_in_the_order_of_adding() {
    let mut scene = Scene::default();
    let gone = scene.block(0, 0, 4, 4);
    let first = scene.put(Collider::sensor(rect(4, 4)).with_layers(1));
    scene.remove(gone).unwrap();
    let second = scene.put(Collider::solid(Shape::from_text("#.\n.#").unwrap()).with_layers(2));
    let at = |x, filter| scene.overlaps_point((x, 0), filter).unwrap();
    assert_eq!(
        (at(0, Filter::ALL), at(1, Filter::ALL)),
        (vec![first, second], vec![first])
    );
    assert_eq!(at(0, Filter::ALL.with_layers(2)), [second]);
    assert_eq!(at(0, Filter::kinds(&[Kind::Sensor])), [first]);
    assert_eq!(at(0, Filter::ALL.excluding([first]).unwrap()), [second]);
    assert_eq!(
        scene
            .overlaps_rect(Rect::new(0, 0, 0, 4), Filter::ALL)
            .unwrap(),
        []
    );
    assert_eq!(
        scene
            .overlaps_rect(
                Rect::new(-1 << 27, -1 << 27, 1 << 28, 1 << 28),
                Filter::SOLIDS
            )
            .unwrap(),
        [second]
    );
}

#[test]
fn the_floor_is_probed_ahead_and_its_slope_measured() {
    for (rise, run) in [(0, 1), (1, 3), (1, 2), (1, 1), (2, 1), (-1, 2)] {
        for x in 40..46 {
            let mut scene = Scene::default();
            let ground = scene.terrain(|x| x * rise / run);
            let hero = scene.hero(x, 20);
            assert_eq!(scene.floor_slope(hero), Ok(None));
            scene.leap(hero, 0.0, 0.0);
            let slope = scene.floor_slope(hero).unwrap().unwrap();
            assert_eq!((slope.rise, slope.run), (rise, run));
            let (x, y) = scene.at(hero);
            assert_eq!(
                [y, y - 1].map(|y| scene.floor_at(hero, (x, y)).unwrap()),
                [Some(ground), None]
            );
        }
    }
}
