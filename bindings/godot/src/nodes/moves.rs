//! A `PixelBody2D`'s moves, and what they all go through.

use godot::prelude::*;
use pixelstep::Error;

use super::PixelBody2D;
use super::collision::PixelCollision2D;
use crate::mirror::{Mirror, Motions};
use crate::raster::{unit, vector, velocity};
use crate::report::{Fault, warn};
use crate::slide::slide;
use crate::space::{Shared, Space};
use crate::touch::{Touch, Touches};

impl PixelBody2D {
    pub(super) fn space(&self) -> Result<&Shared, Fault> {
        Ok(self.space.as_ref().ok_or("it is not in a running scene")?)
    }

    fn delta_now(&self) -> Result<f32, Fault> {
        Ok(self.space()?.peek()?.clock.delta())
    }

    /// Brings the space up to date, and runs `act` with the character's index in it.
    pub(super) fn with<T>(
        &mut self,
        motions: Motions,
        act: impl FnOnce(&mut Mirror, usize) -> Result<T, Error>,
    ) -> Result<T, Fault> {
        let shared = self.space()?.clone();
        self.with_in(&mut *shared.peek()?, motions, act)
    }

    fn with_in<T>(
        &mut self,
        space: &mut Space,
        motions: Motions,
        act: impl FnOnce(&mut Mirror, usize) -> Result<T, Error>,
    ) -> Result<T, Fault> {
        let base = self.base();
        let (node, is_notified) = (
            base.instance_id_unchecked(),
            base.is_local_transform_notification_enabled(),
        );
        drop(base);
        self.problems().for_each(|it| warn(node, it));
        let (build, ignored) = (self.build(), self.ignored.clone());
        // Letting go of the node costs as much as the core's move. So it is done only if the space
        // will read the node, or if a script could run when a position is set.
        let is_alone = space.is_current() && !space.mirror.has_loads() && !is_notified;
        if !is_alone {
            let _let_go = self.base_mut();
            space.keep_up();
        }
        let index = space.mirror.index_of(node, self.index);
        self.index = index.ok_or("it is not in its World2D")?;
        let index = self.index;
        let _let_go = (!is_alone).then(|| self.base_mut());
        (space.mirror).with_character(index, build, motions, &ignored, act)
    }

    /// Signals come last in a move, since a script may answer one by freeing the character.
    pub(super) fn signal(&mut self, events: &[(&str, Option<Variant>)]) -> Result<(), Fault> {
        if events.is_empty() && self.space()?.peek()?.mirror.pixels.crushes.is_empty() {
            return Ok(());
        }
        let (shared, mut this) = (self.space()?.clone(), self.to_gd());
        let _let_go = self.base_mut();
        for (name, argument) in events {
            if this.is_instance_valid() {
                this.emit_signal(*name, argument.as_slice());
            }
        }
        Shared::signal_crushes(shared.peek()?);
        Ok(())
    }

    pub(super) fn slide(&mut self) -> Result<bool, Fault> {
        let shared = self.space()?.clone();
        let mut space = shared.peek()?;
        let delta = space.clock.delta();
        let (motion, keeps_speed) = (self.velocity * delta, self.floor_constant_speed);
        let (incline, motions) = (self.touches.incline, Motions::up_to(motion));
        let (touches, down) = self.with_in(&mut space, motions, |mirror, index| {
            let down = unit(mirror.characters[index].build.down);
            let motion = incline.shorten(motion, down, keeps_speed);
            Ok((slide(mirror, index, motion, incline)?, down))
        })?;
        self.finish_slide(touches, down, delta);
        if !space.mirror.pixels.crushes.is_empty() {
            drop(space);
            self.signal(&[])?;
        }
        Ok(touches.floor.or(touches.wall).or(touches.ceiling).is_some())
    }

    fn finish_slide(&mut self, touches: Touches, down: Vector2, delta: f32) {
        let before = std::mem::replace(&mut self.touches, touches);
        let before_delta = std::mem::replace(&mut self.delta, delta);
        // As in Godot, a floating body keeps its velocity.
        if self.motion_mode == Self::MOTION_MODE_FLOATING {
            return;
        }
        for (_, side) in touches.all() {
            let side = unit(side);
            // It slides down steep ground with its velocity unchanged.
            if side != down || touches.floor.is_some() {
                self.velocity -= side * self.velocity.dot(side).max(0.0);
            }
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

    pub(super) fn collide(
        &mut self,
        motion: Vector2,
        is_test: bool,
    ) -> Result<Option<Gd<PixelCollision2D>>, Fault> {
        let (node, delta) = (self.base().instance_id(), self.delta_now()?);
        let motions = Motions::straight(motion);
        let hit = self.with(motions, |mirror, index| {
            let (id, from) = (mirror.characters[index].id, mirror.position(index)?);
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
                moved = mirror.step(index, motions, |world| {
                    world.move_straight(id, velocity(motion))
                })?;
                let hit = moved.blocked_y.or(moved.blocked_x);
                touch = hit.and_then(|it| Touch::of(mirror, node, (it.id, it.side)));
            }
            let travel = vector(moved.position) - from;
            Ok(touch.map(|touch| PixelCollision2D::new(touch, motion, travel, delta)))
        })?;
        self.signal(&[])?;
        Ok(hit)
    }

    pub(super) fn cast(&mut self, to: Vector2) -> Result<Option<Gd<PixelCollision2D>>, Fault> {
        let delta = self.delta_now()?;
        self.with(Motions::default(), |mirror, index| {
            let (from, touch) = (mirror.middle(index)?, mirror.cast_ray(index, to)?);
            Ok(touch.map(|it| PixelCollision2D::new(it, to - from, it.point - from, delta)))
        })
    }

    pub(super) fn begin_drop(&mut self) -> Result<bool, Fault> {
        self.with(Motions::default(), |mirror, index| {
            let id = mirror.characters[index].id;
            mirror.pixels.world.drop_through(id)
        })
    }

    pub(super) fn snap(&mut self) -> Result<(), Fault> {
        let length = self.floor_snap_length.ceil();
        let motions = Motions::either_way(Vector2::splat(length));
        let floor = self.with(motions, |mirror, index| {
            let (id, down) = (
                mirror.characters[index].id,
                mirror.characters[index].build.down,
            );
            let (world, fall) = (&mut mirror.pixels.world, velocity(unit(down) * length));
            if world.preview_move(id, fall)?.floor.is_none() {
                return Ok(None);
            }
            Ok(world.move_body(id, fall)?.floor.map(|floor| (floor, down)))
        })?;
        self.touches.floor = floor.or(self.touches.floor);
        Ok(())
    }
}
