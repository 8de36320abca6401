use bevy::prelude::*;
use bevy_pixelstep::prelude::*;

use crate::game::*;
use crate::project::*;

#[test]
fn a_level_spawns_its_parts_at_its_root_and_takes_them_along() {
    let mut project = Project::new(&[("cave.txt", "@H-\n###")]);
    let root = project.open("cave.txt");
    project.entity(root).insert(at(100.0, 50.0));
    let level = project.spawned();
    assert_eq!(
        (level.root, level.spawn, level.reloaded),
        (root, Some(Vec2::new(4.0, -8.0)), false)
    );
    assert_eq!(project.parts_at(100.5, 41.5), [LevelPart::Solid]);
    assert_eq!(project.parts_at(116.5, 49.5), [LevelPart::OneWay]);
    assert_eq!(
        project.parts_at(108.5, 49.5),
        [LevelPart::Sensor("ladder".into())]
    );
    let ladder = project.found_at(108.5, 49.5)[0];
    assert!(project.get::<Collider>(ladder).ladder);
    project.entity(root).remove::<LevelRoot>();
    assert_eq!(project.pixels().core().colliders().count(), 0);
}

#[test]
fn saving_reloads_and_a_broken_save_keeps_the_old_level() {
    let mut project = Project::new(&[("cave.txt", "@.\n#.")]);
    let root = project.open("cave.txt");
    project.spawned();
    let body = project.spawn((hero(), at(4.0, -8.0), Controller::default(), ChildOf(root)));

    project.save("cave.txt", "@?\n##");
    assert!(project.error().contains("line 1, column 2"));
    assert_eq!(
        [project.parts_at(0.5, -8.5), project.parts_at(8.5, -8.5)],
        [vec![LevelPart::Solid], vec![]]
    );

    project.save("cave.txt", "@.\n##");
    assert!(project.spawned().reloaded);
    assert_eq!(
        [project.parts_at(0.5, -8.5), project.parts_at(8.5, -8.5)],
        [[LevelPart::Solid], [LevelPart::Solid]]
    );
    assert_eq!(project.xy(body), (4.0, -8.0));
    assert!(project.contacts(body).floor.is_some());
}

#[test]
fn saving_a_tileset_reloads_the_map_that_uses_it() {
    let mut project = Project::new(&[
        ("maps/a.tmx", &map("../tiles.tsx", "")),
        ("tiles.tsx", &tileset(0)),
    ]);
    project.open("maps/a.tmx");
    project.spawned();
    assert_eq!([0.5, 8.5].map(|x| project.found_at(x, -0.5).len()), [1, 0]);
    project.save("tiles.tsx", &tileset(1));
    project.spawned();
    assert_eq!([0.5, 8.5].map(|x| project.found_at(x, -0.5).len()), [0, 1]);
}

#[test]
fn a_file_that_is_missing_or_outside_the_assets_is_an_error_that_names_it() {
    let mut project = Project::new(&[
        ("lost.tmx", &map("nowhere.tsx", "")),
        ("nosy.tmx", &map("../tiles.tsx", "")),
        ("../tiles.tsx", &tileset(0)),
    ]);
    project.open("lost.tmx");
    assert!(project.error().contains("nowhere.tsx"));
    project.open("nosy.tmx");
    assert!(
        project
            .error()
            .contains("tiles.tsx: it is outside the assets folder")
    );
}

#[test]
fn settings_choose_the_collision() {
    let mut project = Project::new(&[("a.tmx", &map("tiles.tsx", "")), ("tiles.tsx", &tileset(0))]);
    let settings = |settings: &mut LevelSettings| {
        settings.solid = vec!["tile:1".into()];
        settings.sensors = vec![("spikes".into(), "tile:0".into())];
        settings.scale = Some(2);
    };
    let handle = project
        .world()
        .resource::<AssetServer>()
        .load_builder()
        .with_settings(settings)
        .load("a.tmx");
    project.spawn(LevelRoot(handle));
    project.spawned();
    assert_eq!(
        project.parts_at(15.5, -15.5),
        [LevelPart::Sensor("spikes".into())]
    );
    assert_eq!(project.parts_at(16.5, -15.5), [LevelPart::Solid]);
}

#[test]
fn a_moving_platform_follows_its_route_and_carries() {
    let objects = r#"
    <object id="1" name="lift" class="moving_platform" x="40" y="20" width="16" height="4">
      <properties>
        <property name="path" type="object" value="2"/>
        <property name="speed" type="float" value="1"/>
      </properties>
    </object>
    <object id="2" x="40" y="20"><polyline points="0,0 500,0"/></object>"#;
    let mut project = Project::new(&[
        ("a.tmx", &map("tiles.tsx", objects)),
        ("tiles.tsx", &tileset(0)),
    ]);
    project.open("a.tmx");
    project.spawned();
    let lift = project.found_at(48.5, -20.5)[0];
    assert_eq!(
        *project.get::<LevelPart>(lift),
        LevelPart::Platform("lift".into())
    );
    assert_eq!(project.xy(lift), (41.0, -20.0));
    let rider = project.spawn((hero(), at(48.0, -20.0)));
    project.tick(10);
    assert_eq!(
        [project.xy(lift), project.xy(rider)],
        [(51.0, -20.0), (58.0, -20.0)]
    );
}

#[test]
fn the_levels_of_an_ldtk_project_load_by_label() {
    let world = ldtk(&[level("Hall", 0, "1, 0"), level("Cave", 16, "0, 1")]);
    let mut project = Project::new(&[("world.ldtk", &world)]);
    let root = project.open("world.ldtk#Cave");
    project.spawned();
    assert_eq!([0.5, 8.5].map(|x| project.found_at(x, -0.5).len()), [0, 1]);
    let hall = project.root("world.ldtk#Hall");
    project.entity(root).insert(hall);
    assert!(!project.spawned().reloaded);
    assert_eq!([0.5, 8.5].map(|x| project.found_at(x, -0.5).len()), [1, 0]);
    project.save("world.ldtk", &world.replace("[1, 0]", "[1, 1]"));
    assert!(project.spawned().reloaded);
    assert_eq!([0.5, 8.5].map(|x| project.found_at(x, -0.5).len()), [1, 1]);
}

#[test]
fn a_route_is_exact_far_from_the_origin() {
    let mut project = Project::new(&[("mill.tmx", &MILL.replace("0.75", "0.3"))]);
    let root = project.open("mill.tmx");
    project.entity(root).insert(at(0.0, -4_000_000.0));
    project.spawned();
    let lift = project.found_at(230.5, -4_000_137.5)[0];
    let handle = project.get::<LevelRoot>(root).0.clone();
    let levels = project.world().resource::<Assets<LevelAsset>>();
    let route = levels.get(&handle).unwrap().platforms()[0].route.clone();
    for tick in 1..300 {
        let pixels = project.pixels();
        let exact = pixels.core().exact_position(pixels.id(lift).unwrap());
        assert_eq!(exact.unwrap().y - 4e6, route.exact_position(tick).y);
        project.tick(1);
    }
}

#[test]
fn conveyors_carry_gates_open_one_way_and_materials_are_named() {
    let objects = r#"<object id="1" class="one_way" x="100" y="-20" width="2" height="20">
      <properties><property name="gate" value="right"/></properties></object>
    <object id="2" class="belt" x="40" y="0" width="200" height="8">
      <properties><property name="surface_speed" type="float" value="1"/></properties></object>"#;
    let map = map("tiles.tsx", objects).replace("Things", "Collision");
    let mut project = Project::new(&[("a.tmx", &map), ("tiles.tsx", &tileset(0))]);
    let rubber = |settings: &mut LevelSettings| {
        settings.materials = vec![("rubber".into(), "class:belt".into())];
    };
    let server = project.server();
    let level = server.load_builder().with_settings(rubber);
    project.spawn(LevelRoot(level.load("a.tmx")));
    project.spawned();
    let body = project.spawn((hero(), at(80.0, 0.0), Controller::default()));
    project.tick(40);
    assert_eq!(project.xy(body), (120.0, 0.0));
    let floor = project.contacts(body).floor.unwrap();
    assert_eq!(project.get::<LevelMaterial>(floor).as_str(), "rubber");
    project.get::<ControllerInput>(body).left = true;
    project.tick(100);
    assert_eq!(project.xy(body), (106.0, 0.0));
}

#[test]
fn the_anchor_moves_the_spawn_and_the_routes_too() {
    let mut project = Project::new(&[("mill.tmx", MILL)]);
    let root = project.open("mill.tmx");
    project.spawned();
    project.entity(root).insert(LevelAnchor::Center);
    let level = project.spawned();
    assert_eq!(level.origin, Vec2::new(-160.0, 88.0));
    assert_eq!(level.spawn, Some(Vec2::new(-128.0, -56.0)));
    project.tick(3);
    let lift = project.found_at(64.5, -45.5)[0];
    assert_eq!(project.xy(lift), (64.0, -45.0));
}

#[test]
fn parts_have_the_roles_that_the_table_gives() {
    let objects = r#"<object id="1" class="spikes" x="40" y="20" width="8" height="8"/>"#;
    let role = |tables: &str| {
        let mut project = Project::new(&[
            ("a.tmx", &map("tiles.tsx", objects)),
            ("tiles.tsx", &tileset(0)),
        ]);
        let settings: bevy_pixelstep::pixelstep_stage::Settings =
            format!("version = 1\n{tables}").parse().unwrap();
        project.insert_resource(LevelRoles(settings.roles()));
        project.open("a.tmx");
        project.spawned();
        let spikes = project.found_at(44.0, -24.0)[0];
        project.world().get::<LevelRole>(spikes).map(|role| role.0)
    };
    assert_eq!(
        [role(""), role("roles.hazard = false")],
        [Some(Role::Hazard), None]
    );
}

#[test]
fn a_room_that_is_spawned_late_has_its_lifts_in_step() {
    let objects = r#"<object id="1" class="moving_platform" x="40" y="20" width="16" height="4">
      <properties><property name="path" type="object" value="2"/><property name="speed" value="0.3"/></properties>
    </object><object id="2" x="40" y="20"><polyline points="0,0 900,50"/></object>"#;
    let mut project = Project::new(&[
        ("a.tmx", &map("tiles.tsx", objects)),
        ("tiles.tsx", &tileset(0)),
    ]);
    project.open("a.tmx");
    project.spawned();
    project.tick(190);
    project.open("a.tmx");
    project.spawned();
    let mut lifts = project
        .world_mut()
        .query_filtered::<&Transform, With<MoveTo>>();
    for _ in 0..50 {
        let places: Vec<_> = lifts
            .iter(project.world())
            .map(|it| it.translation)
            .collect();
        assert!(
            places.len() == 2 && places[0] == places[1] && places[0].x > 90.0,
            "{places:?}"
        );
        project.tick(1);
    }
}
