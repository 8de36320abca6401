//! Followers.

use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use bevy_pixelstep::Graph;
use bevy_pixelstep::prelude::*;

use crate::bad_values::logged_once;
use crate::game::*;
use crate::project::*;

/// Too weak a jump to get onto the mill's ledge without the lift.
pub(crate) fn slime() -> impl Bundle {
    let feel = Feel::default().with_jump_height(14).with_wall_jump(false);
    (hero(), Controller::default().with_feel(feel))
}

fn graph(game: &mut Game, body: Entity, hazards: Vec<Entity>) -> Graph {
    let search = move |navigation: Navigation| navigation.search(body, hazards.clone());
    let search = game.world_mut().run_system_once(search).unwrap().unwrap();
    search.with_air_control(false).graph().unwrap().into()
}

#[test]
fn a_follower_takes_the_lift_of_a_level_that_came_late_and_is_off_the_origin() {
    let mut project = Project::new(&[("mill.tmx", MILL)]);
    project.tick(77);
    let root = project.open("mill.tmx");
    project
        .entity(root)
        .insert((at(1000.0, 500.0), LevelAnchor::BottomLeft));
    project.spawned();
    let (start, ledge) = (Vec2::new(1032.0, 532.0), Vec2::new(1290.0, 612.0));
    let body = project.spawn((slime(), at(start.x, start.y)));
    project.tick(31);
    let graph = graph(&mut project, body, vec![]);
    let path = graph.path(start, ledge).unwrap();
    assert_eq!(path.positions.last().unwrap().y, ledge.y);

    project.entity(body).insert(Follower::new(graph, ledge));
    // It may just miss the lift, which comes back every 192 ticks.
    project.tick(path.ticks + 250);
    assert!(project.get::<Follower>(body).has_arrived());
    assert_eq!(project.xy(body), ledge.into());

    project.get::<Follower>(body).target = start;
    project.tick(5);
    assert!(project.get::<ControllerInput>(body).left);
    project.entity(body).remove::<Follower>();
    assert_eq!(*project.get::<ControllerInput>(body), default());
}

#[test]
fn a_follower_jumps_over_a_hazard() {
    let mut game = Game::new();
    game.ground();
    let spikes = game.spawn((Collider::sensor(rect(6, 2)), at(40.0, 2.0)));
    let body = game.spawn(slime());
    game.tick(1);
    let graph = graph(&mut game, body, vec![spikes]);
    game.entity(body)
        .insert(Follower::new(graph.clone(), Vec2::X * 90.0));
    game.tick(150);
    assert_eq!(game.xy(body), (90.0, 0.0));
    assert_eq!(game.take::<SensorEntered>(), []);

    let nowhere = (slime(), Follower::new(graph, Vec2::NAN));
    logged_once(&mut game, "nan target", nowhere, "bad Follower");
}
