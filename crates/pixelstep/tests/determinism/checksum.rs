//! Any one difference that affects the future changes a checksum, and nothing else does.
//!
//! These go through the public calls. The snapshot tests do the same for each saved field.

use std::collections::HashMap;

use pixelstep::{
    Collider, Controller, Error, Feel, Id, Input, Kind, Rules, Shape, Velocity, World,
};

fn assert_all_differ(checksums: impl IntoIterator<Item = u64>) {
    let mut seen = HashMap::new();
    for (index, checksum) in checksums.into_iter().enumerate() {
        assert_eq!(
            seen.insert(checksum, index),
            None,
            "case {index} repeats an earlier one"
        );
    }
}

fn block() -> Collider {
    Collider::body(Shape::rect(2, 2).unwrap())
}

fn alone(collider: Collider) -> (World, Id) {
    let mut world = World::new();
    let id = world.add(collider).unwrap();
    (world, id)
}

#[test]
fn each_property_of_a_collider_counts() -> Result<(), Error> {
    let (rules, square) = (Rules::default(), Shape::rect(2, 2)?);
    let kinds = [
        Kind::Solid,
        Kind::OneWay,
        Kind::Sensor,
        Kind::SolidBody,
        Kind::PushableBody,
    ];
    let shapes = [
        Shape::rect(3, 2)?,
        Shape::rect(2, 3)?,
        Shape::empty(2, 2)?,
        Shape::from_text("#.\n##")?,
        Shape::from_text(".#\n##")?,
        Shape::from_text("##\n#.")?,
        // It looks like the default, but flips differently.
        square.clone().with_origin((0, 0))?,
        square.clone().with_origin((1, 0))?,
        square.clone().with_origin((0, 1))?,
    ];
    let rules = [
        Rules::classic(2),
        rules.with_slope_max(3),
        rules.with_step_max(1),
        rules.with_corner_nudge(1),
        rules.with_slide_steep(false),
        rules.with_stop_at_ledges(true),
        rules.with_uphill_cost(0.5),
        rules.with_downhill_cost(0.5),
    ];
    let others = [
        block(),
        block().at((1, 0)),
        block().at((0, 1)),
        block().at((-1, 0)),
        block().at((0, -1)),
        block().with_tag(1),
        block().with_tag(1 << 63),
        block().with_layers(1),
        block().with_enabled(false),
    ];
    let colliders = (others.into_iter())
        .chain(kinds.map(|kind| Collider::new(kind, square.clone())))
        .chain(shapes.map(Collider::body))
        .chain(rules.map(|rules| block().with_rules(rules)));
    assert_all_differ(colliders.map(|collider| alone(collider).0.checksum()));
    Ok(())
}

#[test]
fn what_a_move_leaves_behind_counts() -> Result<(), Error> {
    let (mut start, body) = alone(block());
    start.add(Collider::one_way(Shape::rect(9, 1)?).at((0, 2)))?;
    let mut worlds = vec![start.clone()];
    // None of these moves it a pixel. They differ in the fraction, the last velocity or the floor.
    let moves: [&[[i32; 2]]; 6] = [
        &[[0, 0]],
        &[[1, 0], [0, 0]],
        &[[0, -1], [0, 0]],
        &[[-1, 0], [1, 0]],
        &[[1, 0], [-1, 0]],
        &[[0, -1]],
    ];
    for moves in moves {
        let mut world = start.clone();
        for &[x, y] in moves {
            let moved = world.move_body(body, Velocity::from_bits(x, y))?;
            assert_eq!(moved.position, (0, 0).into());
        }
        worlds.push(world);
    }
    assert!(start.drop_through(body)?);
    worlds.push(start);
    assert_all_differ(worlds.iter().map(World::checksum));
    Ok(())
}

#[test]
fn the_ids_to_come_count() -> Result<(), Error> {
    // Each adds two colliders, removes some, and adds some more.
    let histories: [(&[usize], usize); 7] = [
        (&[], 0),
        (&[0], 0),
        (&[1], 0),
        (&[0, 1], 0),
        (&[1, 0], 0),
        (&[0, 1], 2),
        (&[1, 0], 2),
    ];
    let mut checksums = vec![World::new().checksum()];
    for (removed, added) in histories {
        let mut world = World::new();
        let ids = [world.add(block())?, world.add(block())?];
        for &index in removed {
            world.remove(ids[index])?;
        }
        for _ in 0..added {
            world.add(block())?;
        }
        checksums.push(world.checksum());
    }
    assert_all_differ(checksums);
    Ok(())
}

#[test]
fn each_pixel_counts_and_putting_it_back_restores_the_checksum() -> Result<(), Error> {
    let (width, height, pixel) = (300, 70, Shape::rect(1, 1)?);
    let (mut world, ground) = alone(Collider::solid(Shape::rect(width as u32, height as u32)?));
    let mut checksums = vec![world.checksum()];
    for at in (0..width * height)
        .step_by(7)
        .map(|index| (index % width, index / width))
    {
        world.carve(ground, &pixel, at)?;
        checksums.push(world.checksum());
        world.fill(ground, &pixel, at)?;
        assert_eq!(world.checksum(), checksums[0]);
    }
    assert_all_differ(checksums);
    Ok(())
}

#[test]
fn each_setting_and_memory_of_a_controller_counts() -> Result<(), Error> {
    let (mut world, body) = alone(block());
    let (plain, feel) = (Controller::new(body), Feel::default());
    let feels = [
        feel,
        feel.with_run_speed(9.0),
        feel.with_fall_speed(9.0),
        feel.with_wall_slide_speed(9.0),
        feel.with_climb_speed(9.0),
        feel.with_crouch_speed(9.0),
        feel.with_jump_height(1),
        feel.with_ticks_to_apex(1),
        feel.with_ticks_to_run(1),
        feel.with_air_ticks_to_run(1),
        feel.with_coyote_ticks(1),
        feel.with_buffer_ticks(1),
        feel.with_unstick_radius(1),
        feel.with_variable_jump(false),
        feel.with_drop_through(false),
        feel.with_lift_momentum(false),
        feel.with_wall_slide(false),
        feel.with_wall_jump(false),
        feel.with_ticks_to_stop(6),
        feel.with_ticks_to_turn(6),
        feel.with_air_ticks_to_stop(9),
        feel.with_air_ticks_to_turn(9),
        feel.with_wall_jump_speed(0.0),
    ];
    let mut controllers = feels.map(|feel| plain.clone().with_feel(feel)).to_vec();
    controllers.extend([
        Controller::new(world.add(block())?),
        plain.clone().with_ladders(0),
        plain.clone().with_ladders(1),
        plain.clone().with_crouch(Shape::rect(2, 1)?),
        plain.clone().with_crouch(Shape::rect(1, 1)?),
    ]);
    for velocity in [(1, 0), (0, 1)] {
        controllers.push(plain.clone());
        controllers.last_mut().unwrap().set_velocity(velocity)?;
    }
    // In the air these fall alike, and differ in the held button and the buffered press.
    for presses in [[false, false], [true, false], [false, true], [true, true]] {
        let mut controller = plain.clone();
        for jump in presses {
            controller.update(&mut world, Input::default().with_jump(jump))?;
        }
        controllers.push(controller);
    }
    assert_all_differ(controllers.iter().map(Controller::checksum));
    Ok(())
}
