//! A runner that goes round a loop whose track crosses itself.
//!
//! The loop's two feet are on layers of their own. The runner's mask has the far foot on the way in,
//! and the near one on the way out.

use pixelstep::{Collider, Controller, Error, Feel, Input, Shape, Side, World};

const RADIUS: u32 = 64;
const TRACK: u32 = 0b001;
const LEFT_FOOT: u32 = 0b010;
const RIGHT_FOOT: u32 = 0b100;

const RUNNER: Feel = Feel::default()
    .with_run_speed(6.0)
    .with_ticks_to_run(60)
    .with_slope_gravity(0.125)
    .with_loops(true);

fn main() -> Result<(), Error> {
    let mut world = World::new();
    world.add(
        Collider::solid(Shape::rect(2000, 16)?)
            .at((-500, 0))
            .with_layers(TRACK),
    )?;
    let hole = Shape::ellipse(2 * RADIUS, 2 * RADIUS)?;
    let (radius, side) = (RADIUS as i32, RADIUS + 8);
    for (x, y, layer) in [
        (-radius - 8, -2 * radius - 8, TRACK),
        (0, -2 * radius - 8, TRACK),
        (-radius - 8, -radius, LEFT_FOOT),
        (0, -radius, RIGHT_FOOT),
    ] {
        let quarter = Collider::solid(Shape::rect(side, side)?).at((x, y));
        let quarter = world.add(quarter.with_layers(layer))?;
        world.carve(quarter, &hole, (-radius, -2 * radius))?;
    }
    let ball = Shape::ellipse(16, 16)?.with_origin((8, 16))?;
    let body = world.add(
        Collider::body(ball)
            .at((-400, 0))
            .with_mask(TRACK | RIGHT_FOOT),
    )?;
    let mut runner = Controller::new(body).with_feel(RUNNER);

    let mut downs = vec![Side::Bottom];
    for tick in 0..220 {
        let moved = runner.update(&mut world, Input::default().with_right(true))?;
        let down = world.collider(body)?.down();
        if down == Side::Top {
            world.set_mask(body, TRACK | LEFT_FOOT)?;
        }
        if downs.last() != Some(&down) {
            println!("tick {tick}: at {:?}, its down is {down:?}", moved.position);
            downs.push(down);
        }
        assert!(moved.floor.is_some(), "it keeps to the track");
    }
    assert_eq!(
        downs[1..],
        [Side::Right, Side::Top, Side::Left, Side::Bottom]
    );
    assert!(world.position(body)?.x > 2 * radius, "it comes out");
    Ok(())
}
