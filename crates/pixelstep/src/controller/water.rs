//! Swimming.

use super::run::approach;
use super::sensors::sensor_in;
use super::tick::Tick;
use super::vector::add;
use super::{Controller, Jump, PIXEL, Stance};
use crate::{Ghost, Id};

impl Tick<'_> {
    pub(super) fn swim(&mut self, ghost: &mut Ghost) {
        if self.controller.water_tag.is_none() || self.stance != Stance::Airborne {
            return;
        }
        let shape = ghost.collider().shape();
        let is_box = shape.pixel_count() == u64::from(shape.width() * shape.height());
        // Most ticks are far from any water.
        if is_box && self.controller.standing_shape.is_none() && !ghost.is_in_sensor() {
            return;
        }
        let [_, height] = self.size(ghost);
        let Some(water) = self.water_above(ghost, 0) else {
            return;
        };
        let (depth, state) = (self.depth(ghost, height), &self.controller.state);
        let is_leaping = state.jumping && self.vy < 0 && depth < height;
        // Once it swims it goes on, so that a body that floats high does not flicker.
        let is_wading = 2 * depth <= height && (state.stance != Stance::Swimming || self.grounded);
        if is_leaping || is_wading {
            return;
        }
        let own = self
            .axes
            .speeds(ghost.velocity_of(water).unwrap_or_default());
        let speed = i64::from(self.controller.feel.swim_speed);
        let [x, y] = add(
            add(own, self.flow(ghost, water)),
            [self.steered(speed), self.steered_y(speed)],
        );
        let Controller {
            feel, rates, state, ..
        } = self.controller;
        if !self.carried {
            self.vx += core::mem::take(&mut self.drift);
        }
        let borne = i64::from(feel.buoyancy) * i64::from(depth) / i64::from(height);
        self.vy += i64::from(rates.rising_gravity) * (PIXEL - borne) / PIXEL;
        let drag = |speed: i64, target: i64| {
            approach(
                speed,
                target,
                ((target - speed).abs() * i64::from(feel.water_drag) + PIXEL - 1) / PIXEL,
            )
        };
        (self.vx, self.vy, self.stance) = (drag(self.vx, x), drag(self.vy, y), Stance::Swimming);
        (state.jumping, state.dropping, state.kick, state.buffer) = (false, false, 0, 0);
        state.refill();
    }

    /// The water that is in the body, leaving out so many rows at its feet.
    fn water_above(&self, ghost: &Ghost, rows: i32) -> Option<Id> {
        let [body, raised] = [0, -rows].map(|dy| self.standing_box(ghost, [0, dy]));
        sensor_in(ghost, body.intersection(raised)?, self.controller.water_tag)
    }

    /// How far up the body the water comes, if it is in any.
    fn depth(&self, ghost: &Ghost, height: i32) -> i32 {
        let (mut wet, mut dry) = (0, height);
        while wet + 1 < dry {
            let middle = (wet + dry) / 2;
            *(if self.water_above(ghost, middle).is_some() {
                &mut wet
            } else {
                &mut dry
            }) = middle;
        }
        dry
    }

    /// A press of jump is a leap if its head is out of the water, and else a stroke. Returns
    /// whether it leapt.
    pub(super) fn stroke(&mut self, ghost: &Ghost) -> bool {
        let leaps = self.water_above(ghost, self.size(ghost)[1] - 1).is_none();
        if leaps {
            self.take_off(ghost, Jump::Leap, 0);
        } else {
            self.vy = self.vy.min(-i64::from(self.controller.feel.stroke_speed));
            (self.grounded, self.controller.state.buffer) = (false, 0);
            self.controller.events.jumped = Some(Jump::Stroke);
        }
        leaps
    }
}
