//! Diagonals, for a hero that is seen from above.

use pixelstep::{Collider, Feel, Input, Rules, Shape, Side};

use super::player::Player;
use crate::support::Scene;

fn from_above(scene: Scene, feel: Feel) -> Player {
    let mut player = Player::new(scene, 0, 0, feel);
    let hero = player.body();
    player.scene.set_rules(hero, Rules::top_down()).unwrap();
    player
}

#[test]
fn a_diagonal_starts_and_stops_in_the_ticks_that_were_set() {
    for buttons in ["r", "rd", "lu"] {
        let mut player = from_above(Scene::default(), Feel::default().with_ticks_to_run(60));
        let speed = |player: &Player| player.speeds().0.hypot(player.speeds().1);
        assert_eq!(player.until(buttons, |it| speed(it) > 1.499), 60);
        assert_eq!(player.until("", |it| speed(it) == 0.0), 60);
    }
}

#[test]
fn both_axes_of_a_diagonal_step_together() {
    for head_start in 1..4 {
        let mut player = from_above(Scene::default(), Feel::default().with_run_speed(1.0));
        player.hold("r", head_start);
        player.hold("rd", 8);
        for _ in 0..60 {
            let (x, y) = player.at();
            let moved = player.hold("rd", 1).position;
            assert_eq!(moved.x - x, moved.y - y);
        }
    }
}

#[test]
fn sliding_along_a_diagonal_wall_is_no_faster_than_running() {
    for rise in [1, 2] {
        let mut scene = Scene::default();
        let wall = Shape::from_fn(400, 800, |x, y| y + x * rise >= 790).unwrap();
        scene.put(Collider::solid(wall).at((0, -770)));
        let mut player = from_above(scene, Feel::default());
        let from = player.hold("r", 30).position;
        let way = player.hold("r", 100).position - from;
        let distance = (way.x as f32).hypot(way.y as f32);
        assert!((140.0..=153.0).contains(&distance), "{distance}");
    }
}

#[test]
fn a_stick_runs_at_any_angle_and_no_faster_in_a_corner() {
    for (x, y, speed) in [(0.3, -0.4, 0.75), (1.0, 1.0, 1.5), (0.0, 0.2, 0.3)] {
        let mut player = from_above(Scene::default(), Feel::default());
        let input = Input::default().with_stick(x).with_stick_y(y);
        assert_eq!(Input::from_bits(input.to_bits()), input);
        (0..10).for_each(|_| _ = player.play(input));
        let (vx, vy) = player.speeds();
        assert!((vx.hypot(vy) - speed).abs() < 0.001 && (vx * y - vy * x).abs() < 0.001);
    }
}

#[test]
fn a_sensor_with_a_surface_speed_is_a_belt() {
    for (down, end) in [(Side::Bottom, (10, 0)), (Side::Left, (0, 10))] {
        let mut scene = Scene::default();
        let belt = Collider::sensor(Shape::rect(80, 80).unwrap()).at((-40, -40));
        scene.put(belt.with_surface_speed(0.5).with_down(down));
        assert_eq!(
            from_above(scene, Feel::default()).hold("", 20).position,
            end.into()
        );
    }
}
