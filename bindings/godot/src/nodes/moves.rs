//! A `PixelBody2D`'s moves. None holds the node while it calls Godot, which may run scripts.

use godot::prelude::*;
use pixelstep::{Error, Feel, Input, Moved, Velocity};

use super::PixelBody2D;
use super::collision::PixelCollision2D;
use crate::mirror::{Mirror, controller};
use crate::raster::vector;
use crate::report::{Fault, warn};
use crate::space::Shared;
use crate::touch::{Touch, Touches};

/// The seconds that a move stands for: the tick's in `_physics_process`, and else the frame's.
fn delta(this: &Gd<PixelBody2D>) -> Result<f32, Fault> {
    let is_tick = space(this)?.peek()?.is_in_physics_frame();
    Ok(if is_tick {
        this.get_physics_process_delta_time()
    } else {
        this.get_process_delta_time()
    } as f32)
}

fn space(this: &Gd<PixelBody2D>) -> Result<Shared, Fault> {
    Ok(this
        .bind()
        .space
        .clone()
        .ok_or("it is not in a running scene")?)
}

/// Brings the space up to date, and runs `act` with the character's index in it.
fn with<T>(
    this: &Gd<PixelBody2D>,
    reach: Vector2,
    act: impl FnOnce(&mut Mirror, usize) -> Result<T, Error>,
) -> Result<T, Fault> {
    let (shared, node) = (space(this)?, this.instance_id_unchecked());
    let mut space = shared.open()?;
    space.keep_up();
    let body = this.bind();
    body.problems().iter().for_each(|it| warn(node, it));
    let (build, ignored) = (body.build(), body.ignored.clone());
    drop(body);
    space
        .mirror
        .with_character(node, build, reach, &ignored, act)
}

/// Signals come last, since a script may answer one by freeing the character.
fn signal(this: &Gd<PixelBody2D>, events: impl Iterator<Item = &'static str>) -> Result<(), Fault> {
    let shared = space(this)?;
    for event in events {
        if this.is_instance_valid() {
            this.clone().emit_signal(event, &[]);
        }
    }
    Shared::signal_crushes(shared.peek()?);
    Ok(())
}

fn velocity(motion: Vector2) -> Velocity {
    (motion.x, motion.y).into()
}

fn position(mirror: &Mirror, index: usize) -> Result<Vector2, Error> {
    mirror
        .pixels
        .world
        .position(mirror.characters[index].id)
        .map(vector)
}

pub fn slide(this: &Gd<PixelBody2D>) -> Result<bool, Fault> {
    let delta = delta(this)?;
    let body = this.bind();
    let (motion, keeps_speed) = (body.velocity * delta, body.floor_constant_speed);
    let incline = body.touches.incline;
    drop(body);
    let (moved, touches, down) = with(this, motion, |mirror, index| {
        let (id, down) = (
            mirror.characters[index].id,
            vector(mirror.characters[index].build.down.unit()),
        );
        let motion = incline.shorten(motion, down, keeps_speed);
        let from = position(mirror, index)?;
        let moved = mirror.step(index, motion, |world| world.move_body(id, velocity(motion)))?;
        let mut touches = Touches::of(mirror, index, &moved, motion, from)?;
        if moved.floor.is_some() {
            touches.incline = incline.after(touches.travel, mirror, index)?;
        }
        Ok((moved, touches, down))
    })?;
    this.clone()
        .bind_mut()
        .finish_slide(&moved, touches, down, delta);
    signal(this, std::iter::empty())?;
    Ok(touches.all().next().is_some())
}

impl PixelBody2D {
    fn finish_slide(&mut self, moved: &Moved, touches: Touches, down: Vector2, delta: f32) {
        let before = std::mem::replace(&mut self.touches, touches);
        let before_delta = std::mem::replace(&mut self.delta, delta);
        // As in Godot, a floating body keeps its velocity.
        if self.motion_mode == Self::MOTION_MODE_FLOATING {
            return;
        }
        let sides =
            [moved.blocked_x, moved.blocked_y].map(|hit| hit.map(|it| vector(it.side.unit())));
        for side in sides
            .into_iter()
            .flatten()
            .chain(touches.floor.map(|_| down))
            .chain(touches.ceiling.map(|_| -down))
        {
            self.velocity -= side * self.velocity.dot(side).max(0.0);
        }
        if touches.floor.is_none() && before.floor_stride != Vector2::ZERO && before_delta > 0.0 {
            let platform = before.floor_stride / before_delta;
            self.velocity += match self.platform_on_leave {
                Self::PLATFORM_ON_LEAVE_ADD_VELOCITY => platform,
                Self::PLATFORM_ON_LEAVE_ADD_UPWARD_VELOCITY => {
                    platform - down * platform.dot(down).max(0.0)
                }
                _ => Vector2::ZERO,
            };
        }
    }
}

pub fn collide(
    this: &Gd<PixelBody2D>,
    motion: Vector2,
    is_test: bool,
) -> Result<Option<Gd<PixelCollision2D>>, Fault> {
    let (node, delta) = (this.instance_id(), delta(this)?);
    let hit = with(this, motion, |mirror, index| {
        let (id, from) = (mirror.characters[index].id, position(mirror, index)?);
        let world = &mut mirror.pixels.world;
        let (moved, touch);
        if is_test {
            let mut ghost = world.ghost(id)?;
            moved = ghost.move_straight(velocity(motion))?;
            let hit = moved.blocked_y.or(moved.blocked_x);
            let (contact, frame) = (
                hit.and_then(|it| ghost.contact(it.side)),
                ghost.collider().frame(),
            );
            touch = hit.and_then(|it| Touch::at(mirror, (it.id, it.side), frame, contact));
        } else {
            moved = mirror.step(index, motion, |world| {
                world.move_straight(id, velocity(motion))
            })?;
            let hit = moved.blocked_y.or(moved.blocked_x);
            touch = hit.and_then(|it| Touch::of(mirror, node, (it.id, it.side)));
        }
        let touches = Touches {
            motion,
            travel: vector(moved.position) - from,
            ..Touches::default()
        };
        Ok(touch.map(|touch| PixelCollision2D::new(touch, &touches, delta)))
    })?;
    signal(this, std::iter::empty())?;
    Ok(hit)
}

impl PixelBody2D {
    pub(super) fn feel_or_default(&self) -> Feel {
        self.feel
            .as_ref()
            .map_or_else(Feel::default, |it| it.bind().feel)
    }
}

pub fn steer(this: &Gd<PixelBody2D>, input: Input) -> Result<(), Fault> {
    // The controller counts in ticks, which a time scale does not shorten.
    let delta = 1.0 / godot::classes::Engine::singleton().get_physics_ticks_per_second() as f32;
    let body = this.bind();
    let (feel, motion, is_set) = (
        body.feel_or_default(),
        body.velocity * delta,
        body.velocity != body.steered,
    );
    drop(body);
    // Its speed after this tick's jump, dash or wind, and the farthest that it feels about.
    let jump = 2.0 * f32::from(feel.jump_height()) / f32::from(feel.ticks_to_apex().max(1));
    let burst = jump.max(feel.dash_speed()).max(feel.run_speed() * 2.0) + feel.wind().abs();
    let feelers = feel
        .unstick_radius()
        .max(feel.dash_nudge())
        .max(feel.wall_jump_reach());
    let reach = motion.abs() + Vector2::splat(burst + f32::from(feelers));
    let (touches, controller) = with(this, reach, |mirror, index| {
        let from = position(mirror, index)?;
        let character = &mut mirror.characters[index];
        let mut controller = character
            .controller
            .clone()
            .unwrap_or_else(|| controller(character.id, feel));
        if controller.feel() != feel {
            controller.set_feel(feel);
        }
        if is_set {
            controller.set_velocity(velocity(motion))?;
        }
        let moved = mirror.step(index, reach, |world| controller.update(world, input))?;
        mirror.characters[index].controller = Some(controller.clone());
        let motion = Vector2::new(controller.velocity().x(), controller.velocity().y());
        Ok((
            Touches::of(mirror, index, &moved, motion, from)?,
            controller,
        ))
    })?;
    let mut node = this.clone();
    let mut body = node.bind_mut();
    (body.touches, body.delta, body.stance) = (touches, delta, controller.stance());
    (body.velocity, body.steered) = (touches.motion / delta, touches.motion / delta);
    drop(body);
    signal(
        this,
        pixelstep_bindings::events(&controller).map(|it| it.name),
    )
}

pub fn drop_through(this: &Gd<PixelBody2D>) -> Result<bool, Fault> {
    with(this, Vector2::ZERO, |mirror, index| {
        mirror
            .pixels
            .world
            .drop_through(mirror.characters[index].id)
    })
}

pub fn snap(this: &Gd<PixelBody2D>) -> Result<(), Fault> {
    let length = this.bind().floor_snap_length.ceil();
    let floor = with(this, Vector2::splat(length), |mirror, index| {
        let (id, down) = (
            mirror.characters[index].id,
            mirror.characters[index].build.down,
        );
        let (world, fall) = (
            &mut mirror.pixels.world,
            velocity(vector(down.unit()) * length),
        );
        if world.preview_move(id, fall)?.floor.is_none() {
            return Ok(None);
        }
        Ok(world.move_body(id, fall)?.floor.map(|floor| (floor, down)))
    })?;
    let mut node = this.clone();
    let touches = &mut node.bind_mut().touches;
    touches.floor = floor.or(touches.floor);
    Ok(())
}
