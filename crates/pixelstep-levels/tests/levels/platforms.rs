use pixelstep::{Collider, Kind, MAX_COORDINATE, Point, Shape, World};
use pixelstep_levels::{Level, Options, Part, Route};
use serde_json::json;

use crate::ldtk;
use crate::support::*;

fn positions<const N: usize>(route: &Route, ticks: [u64; N]) -> [(i32, i32); N] {
    ticks
        .map(|tick| route.position(tick))
        .map(|Point { x, y }| (x, y))
}

#[test]
fn a_route_turns_back_or_loops_at_a_steady_speed() {
    let points = [(0, 0), (0, 0), (30, 0), (30, -40)];
    let route = Route::back_and_forth(points, 2.0).unwrap();
    assert_eq!(
        positions(&route, [0, 15, 35, 40, 69, 70]),
        [(0, 0), (30, 0), (30, -40), (30, -30), (2, 0), (0, 0)]
    );
    let route = Route::looping(points, 2.0).unwrap();
    assert_eq!(
        positions(&route, [35, 40, 60, 61]),
        [(30, -40), (24, -32), (0, 0), (2, 0)]
    );
}

#[test]
fn extreme_routes_work_or_are_refused() {
    assert_eq!(
        positions(&Route::looping([(3, 4)], 1.0).unwrap(), [0, 9]),
        [(3, 4); 2]
    );
    let far = MAX_COORDINATE;
    let route = Route::back_and_forth([(-far, 0), (far, 0)], 4096.0).unwrap();
    assert_eq!(
        positions(&route, [1 << 17, u64::MAX]),
        [(far, 0), (4096 - far, 0)]
    );
    for speed in [f32::NAN, -1.0, 4097.0] {
        assert!(Route::looping([(0, 0)], speed).is_err());
    }
    assert!(Route::looping([(i32::MIN, 0)], 1.0).is_err());
    assert!(Route::looping(Vec::<Point>::new(), 1.0).is_err());
}

fn tiled(attributes: &str, list: &str, outline: &str) -> Level {
    let content = format!(
        r#"<object id="1" x="8" y="8" width="6" height="2" {attributes}>{}</object>
        <object id="2" x="11" y="9"><{outline} points="0,0 10,0 10,10"/></object>
        <object width="4" height="4"/>"#,
        properties(list)
    );
    load(map(8, &objects("Collision", &content)))
}

#[test]
fn in_tiled_a_platform_follows_the_path_that_it_names() {
    let level = tiled(
        r#"type="moving_platform""#,
        "path:object=2 speed:float=1.5",
        "polyline",
    );
    assert_eq!(
        level.solid().pixel_count(),
        16,
        "neither it nor its path is baked in"
    );
    let platform = &level.platforms()[0];
    assert_eq!(
        (lifts(&level)[0].shape(), lifts(&level)[0].kind()),
        (&Shape::rect(6, 2).unwrap(), Kind::Solid)
    );
    assert_eq!(
        platform.route,
        Route::back_and_forth([(8, 8), (18, 8), (18, 18)], 1.5).unwrap()
    );

    let level = tiled("", "Path:object=2 one_way:bool=true", "polygon");
    assert!(lifts(&level)[0].kind() == Kind::OneWay && one_ways(&level).is_empty());
    assert_eq!(
        level.platforms()[0].route,
        Route::looping([(8, 8), (18, 8), (18, 18)], 0.5).unwrap()
    );
}

#[test]
fn a_platform_that_cannot_move_stands_still_with_a_warning() {
    for (list, cause) in [
        ("path:object=9", "no path"),
        ("a=b", "no path"),
        ("path:object=2 speed=fast", "speed"),
    ] {
        let level = tiled(r#"name="MovingPlatform 1""#, list, "polyline");
        assert_eq!(level.platforms()[0].route.points(), [Point::new(8, 8)]);
        assert!(level.warnings()[0].contains("(8, 8)") && level.warnings()[0].contains(cause));
    }
}

#[test]
fn an_enemy_with_a_path_is_no_platform() {
    let cast = format!(
        r#"<object type="bat" width="4" height="4">{}</object><object id="2"><polyline points="0,0 9,0"/></object>"#,
        properties("path:object=2")
    );
    let level = load(map(1, &(layer("Ground", "1") + &objects("Cast", &cast))));
    assert_eq!(
        (level.platforms().len(), level.objects()[0].path.len()),
        (0, 2)
    );
}

#[test]
fn in_ldtk_a_platform_visits_the_cells_of_its_path() {
    let fields = [
        ("path", json!([{"cx": 3, "cy": 0}])),
        ("speed", json!(2)),
        ("loop", json!(true)),
        ("one_way", json!(true)),
    ];
    let fields = fields.map(|(name, value)| json!({"__identifier": name, "__value": value}));
    let lift = json!([{"__identifier": "Moving_platform", "px": [4, 8], "__grid": [1, 2], "width": 8, "height": 2, "fieldInstances": fields}]);
    let content = ldtk::project(&[""], &[ldtk::entities(lift), ldtk::grid("Any", &[1])]);
    let level = load_with(content, &Options::default().with_scale(2)).unwrap();
    let platform = &level.platforms()[0];
    assert_eq!(
        (lifts(&level)[0].shape(), lifts(&level)[0].kind()),
        (&Shape::rect(16, 4).unwrap(), Kind::OneWay)
    );
    assert_eq!(
        platform.route,
        Route::looping([(208, 16), (224, 0)], 4.0).unwrap()
    );
}

#[test]
fn each_platform_of_the_sample_level_carries_a_rider() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../levels/lifts.tmx");
    let level = Level::open(path, &Options::default()).unwrap();
    assert!(level.warnings().is_empty() && level.solid().contains(level.spawn().unwrap()));
    assert_eq!(
        lifts(&level)
            .iter()
            .map(|lift| lift.kind() == Kind::OneWay)
            .collect::<Vec<_>>(),
        [false, true, true]
    );
    for (index, platform) in level.platforms().iter().enumerate() {
        let mut world = World::new();
        let ids = level.add_to(&mut world).unwrap();
        assert_eq!((one_ways(&level).len(), sensors(&level).len()), (1, 1));
        let seat = |tick| platform.route.position(tick).offset(8, -12);
        let rider = world
            .add(Collider::body(Shape::rect(8, 12).unwrap()).at(seat(0)))
            .unwrap();
        for tick in 1..700 {
            world
                .move_platform_to(ids.platforms[index], platform.route.position(tick))
                .unwrap();
            let moved = world.move_body(rider, (0, 1)).unwrap();
            assert_eq!(
                (moved.position, moved.floor),
                (seat(tick), Some(ids.platforms[index]))
            );
        }
    }
}

#[test]
fn a_rider_gets_the_routes_speed_on_every_tick() {
    let route = Route::back_and_forth([(0, 0), (-30, -40)], 0.625).unwrap();
    let mut world = World::new();
    let lift = Collider::solid(Shape::rect(32, 4).unwrap());
    let lift = world.add(lift).unwrap();
    let rider = Collider::body(Shape::rect(8, 12).unwrap()).at((8, -12));
    let rider = world.add(rider).unwrap();
    for tick in 1..=160 {
        let target = route.exact_position(tick);
        world.move_platform_to(lift, target).unwrap();
        let way = if tick <= 80 { -1.0 } else { 1.0 };
        let expected = (0.375 * way, 0.5 * way).into();
        assert_eq!(world.floor_velocity(rider), Ok(expected), "tick {tick}");
    }
    assert_eq!(world.position(rider), Ok(Point::new(8, -12)));
}

fn lifts(level: &Level) -> Vec<&Part> {
    let parts = level.parts().iter();
    parts.filter(|part| part.route().is_some()).collect()
}
