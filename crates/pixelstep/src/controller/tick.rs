//! One tick of a controller.

use super::{Controller, Input, Stance};
use crate::{Error, Filter, Ghost, MAX_SPEED, Moved, Velocity, World};

const PIXEL: i64 = Velocity::ONE_PIXEL as i64;
/// How near a wall must be to kick off it, in pixels.
const WALL_JUMP_REACH: i32 = 2;
/// For how long a wall jump overrides left and right, in ticks.
const WALL_KICK_TICKS: u8 = 8;
/// Speed above the top speed, from a spring or a lift, wears off this many times more slowly.
const EXCESS_SPEED_LINGER: i64 = 3;

/// A tick in progress. Speeds are in 1/65536 px a tick.
struct Tick<'a> {
    controller: &'a mut Controller,
    input: Input,
    vx: i64,
    vy: i64,
    /// The sideways speed kept from the last floor.
    drift: i64,
    grounded: bool,
    climbing: bool,
    wall_sliding: bool,
    /// The floor's velocity at the start of the tick.
    lift: [i64; 2],
    /// Added to this tick's fall alone.
    correction: i64,
}

impl Controller {
    /// Runs one tick: reads the buttons and moves the body. Call it after moving the platforms.
    pub fn update(&mut self, world: &mut World, input: Input) -> Result<Moved, Error> {
        let mut ghost = world.ghost(self.body)?;
        let before = (self.state, self.standing_shape.clone());
        let mut tick = Tick::new(self, &mut ghost, input);
        let moved = match tick.decide(&mut ghost) {
            Ok(velocity) if ghost.moves_alone(velocity) == Ok(false) => {
                world.commit(&ghost.into_plan())?;
                let moved = world.move_body(tick.controller.body, velocity)?;
                tick.settle(&mut world.ghost(tick.controller.body)?, &moved);
                return Ok(moved);
            }
            velocity => velocity.and_then(|velocity| ghost.move_body(velocity)),
        };
        match &moved {
            Ok(moved) => {
                tick.settle(&mut ghost, moved);
                world.commit(&ghost.into_plan())?;
            }
            Err(_) => (self.state, self.standing_shape) = before,
        }
        moved
    }

    /// As [`update`](Self::update), moving a [`Ghost`] and leaving the world as it is. To look
    /// ahead, play on a clone of the controller.
    pub fn update_ghost(&mut self, ghost: &mut Ghost, input: Input) -> Result<Moved, Error> {
        let mut tick = Tick::new(self, ghost, input);
        let velocity = tick.decide(ghost)?;
        let moved = ghost.move_body(velocity)?;
        tick.settle(ghost, &moved);
        Ok(moved)
    }
}

impl<'a> Tick<'a> {
    #[inline]
    fn new(controller: &'a mut Controller, ghost: &mut Ghost, input: Input) -> Self {
        let [vx, vy] = controller.state.velocity.to_bits().map(i64::from);
        let has_floor = ghost.floor().is_some();
        let lift = if has_floor {
            ghost.floor_velocity()
        } else {
            Velocity::ZERO
        };
        Self {
            lift: lift.to_bits().map(i64::from),
            grounded: has_floor && vy >= 0,
            climbing: controller.state.stance == Stance::Climbing,
            wall_sliding: false,
            drift: controller.state.drift.into(),
            correction: 0,
            controller,
            input,
            vx,
            vy,
        }
    }

    /// Returns the velocity of this tick's move.
    fn decide(&mut self, ghost: &mut Ghost) -> Result<Velocity, Error> {
        let feel = self.controller.feel;
        if feel.unstick_radius > 0
            && ghost.is_stuck()
            && let Some(&position) = ghost.nearest_free_places(feel.unstick_radius).first()
        {
            ghost.teleport(position)?;
        }
        if self.grounded {
            self.drift = if feel.lift_momentum { self.lift[0] } else { 0 };
        }
        self.use_ladders(ghost)?;
        self.crouch(ghost)?;
        if self.climbing {
            self.drift = 0;
            [self.vx, self.vy] =
                [self.input.x(), self.input.y()].map(|axis| axis * i64::from(feel.climb_speed));
        } else {
            self.accelerate();
            self.fall(ghost)?;
        }
        // A floor has already carried it on this tick, even if it now jumps.
        let drift = if self.grounded { 0 } else { self.drift };
        self.jump(ghost)?;
        Ok(velocity(self.vx + drift, self.vy + self.correction))
    }

    fn use_ladders(&mut self, ghost: &mut Ghost) -> Result<(), Error> {
        if self.climbing {
            self.climbing = self.is_at_ladder(ghost, 0)? && !(self.grounded && self.input.y() == 0);
        } else if self.input.y() < 0 {
            // Not on the way up, or holding up would undo every jump off a ladder.
            self.climbing = self.vy >= 0 && self.is_at_ladder(ghost, 0)?;
        }
        if self.input.y() > 0 && self.grounded {
            self.climbing = self.is_at_ladder(ghost, 1)? && ghost.drop_through();
            self.grounded = !self.climbing;
            // A whole pixel at once, to be on the ladder by the next tick.
            self.correction = if self.climbing { PIXEL } else { 0 };
        }
        Ok(())
    }

    fn is_at_ladder(&self, ghost: &mut Ghost, dy: i32) -> Result<bool, Error> {
        let Some(tag) = self.controller.ladder_tag else {
            return Ok(false);
        };
        let sensors = ghost.overlaps_at(ghost.position().offset(0, dy), Filter::SENSORS)?;
        let is_ladder = |&sensor| {
            ghost
                .world()
                .collider(sensor)
                .is_ok_and(|it| it.tag() == tag)
        };
        Ok(sensors.iter().any(is_ladder))
    }

    fn crouch(&mut self, ghost: &mut Ghost) -> Result<(), Error> {
        let Controller {
            crouch_shape,
            standing_shape,
            ..
        } = self.controller;
        let wanted = self.input.y() > 0 && self.grounded;
        // A shape that does not fit is tried again on the next tick.
        match (crouch_shape, &standing_shape) {
            (Some(low), None) if wanted => {
                let tall = ghost.collider().shape().clone();
                *standing_shape = ghost.set_shape(low.clone()).ok().map(|()| tall);
            }
            (_, Some(tall)) if !wanted && ghost.set_shape(tall.clone()).is_ok() => {
                *standing_shape = None
            }
            _ => {}
        }
        Ok(())
    }

    fn accelerate(&mut self) {
        let Controller {
            feel,
            state,
            standing_shape,
            ..
        } = self.controller;
        if state.kick > 0 && !self.grounded {
            state.kick -= 1;
            return;
        }
        state.kick = 0;
        let top = i64::from(if standing_shape.is_some() {
            feel.crouch_speed
        } else {
            feel.run_speed
        });
        let ticks = if self.grounded {
            feel.ticks_to_run
        } else {
            feel.air_ticks_to_run
        };
        // With no run speed to go by, a thrown body must still come to rest.
        let full = if feel.run_speed > 0 {
            feel.run_speed as u32
        } else {
            PIXEL as u32
        };
        let mut change = i64::from(full.div_ceil(ticks.max(1).into()));
        if !self.grounded && self.drift.signum() == -self.input.x() {
            self.drift -= self.drift.clamp(-change, change) / EXCESS_SPEED_LINGER;
        }
        let coasting = !self.grounded && self.input.x() == 0;
        if self.vx.abs() > top && (coasting || self.vx.signum() == self.input.x()) {
            change = (change / EXCESS_SPEED_LINGER).max(1);
        }
        self.vx += (self.input.x() * top - self.vx).clamp(-change, change);
    }

    fn fall(&mut self, ghost: &mut Ghost) -> Result<(), Error> {
        let feel = self.controller.feel;
        let sliding = feel.wall_slide && !self.grounded && self.vy >= 0 && self.input.x() != 0;
        self.wall_sliding = sliding && self.is_wall(ghost, self.input.x() as i32)?;
        let state = &mut self.controller.state;
        state.jumping &= self.vy < 0;
        if state.jumping && feel.variable_jump && !self.input.jump {
            (state.jumping, self.vy) = (false, self.vy / 2);
        }
        let top = i64::from(if self.wall_sliding {
            feel.wall_slide_speed
        } else {
            feel.fall_speed
        });
        self.vy = (self.vy + feel.gravity()).min(if state.dropping {
            top.max(self.vy)
        } else {
            top
        });
        Ok(())
    }

    /// Whether there is a wall `dx` away, as opposed to a slope that the body would walk up.
    fn is_wall(&self, ghost: &mut Ghost, dx: i32) -> Result<bool, Error> {
        let there = ghost.position().offset(dx, 0);
        let above = there.offset(
            0,
            -i32::from(ghost.collider().rules().slope_max()) * dx.abs(),
        );
        Ok(!ghost.fits_at(there)? && !ghost.fits_at(above)?)
    }

    fn jump(&mut self, ghost: &mut Ghost) -> Result<(), Error> {
        let Controller {
            feel,
            ref mut state,
            ..
        } = *self.controller;
        let pressed = self.input.jump && !state.jump_held;
        state.jump_held = self.input.jump;
        let supported = self.grounded || self.climbing;
        let (wanted, able) = (pressed || state.buffer > 0, supported || state.coyote > 0);
        state.buffer = if pressed {
            feel.buffer_ticks
        } else {
            state.buffer.saturating_sub(1)
        };
        state.coyote = if supported {
            feel.coyote_ticks
        } else {
            state.coyote.saturating_sub(1)
        };
        if !wanted {
            return Ok(());
        }
        if feel.drop_through && self.input.y() > 0 && self.start_drop(ghost)? {
            self.controller.state.dropping = true;
        } else if able {
            self.take_off(
                ghost,
                if feel.lift_momentum {
                    self.lift[1].min(0)
                } else {
                    0
                },
            )?;
        } else if let Some(away) = self.wall_to_kick(ghost)? {
            self.vx = away * i64::from(feel.run_speed) * 4 / 3;
            self.controller.state.kick = WALL_KICK_TICKS;
            self.drift = 0;
            self.take_off(ghost, 0)?;
        } else {
            return Ok(());
        }
        (self.grounded, self.climbing, self.wall_sliding) = (false, false, false);
        (self.controller.state.buffer, self.controller.state.coyote) = (0, 0);
        Ok(())
    }

    fn take_off(&mut self, ghost: &mut Ghost, boost: i64) -> Result<(), Error> {
        let (speed, shortfall) = self.controller.feel.launch();
        self.vy = boost - speed;
        // What is left over from falling would otherwise come off the jump's height.
        self.correction = -shortfall - ghost.fraction()[1];
        self.controller.state.jumping = true;
        Ok(())
    }

    /// Starts a drop fast enough that neither a sinking lift nor a ramp stays underfoot.
    fn start_drop(&mut self, ghost: &mut Ghost) -> Result<bool, Error> {
        let slope = ghost.floor_slope();
        let dropped = ghost.drop_through();
        if dropped {
            // With its fraction, a tick can go a pixel farther than the speed says.
            let across = self.vx + self.vx.signum() * PIXEL;
            let descent = slope.map_or(0, |slope| {
                -across * i64::from(slope.rise) / i64::from(slope.run)
            });
            self.vy = PIXEL + self.lift[1].max(0) + descent.max(0);
        }
        Ok(dropped)
    }

    /// The direction away from the nearest wall within reach, if wall jumps are on.
    fn wall_to_kick(&self, ghost: &mut Ghost) -> Result<Option<i64>, Error> {
        if self.controller.feel.wall_jump {
            for distance in 1..=WALL_JUMP_REACH {
                match (
                    self.is_wall(ghost, -distance)?,
                    self.is_wall(ghost, distance)?,
                ) {
                    (false, false) => {}
                    (left, right) => return Ok(Some(i64::from(left) - i64::from(right))),
                }
            }
        }
        Ok(None)
    }

    fn settle(&mut self, ghost: &mut Ghost, moved: &Moved) {
        let Controller {
            state,
            standing_shape,
            ..
        } = self.controller;
        if moved.blocked_x.is_some() || moved.stuck {
            (self.vx, self.drift) = (0, 0);
        }
        if moved.blocked_y.is_some() || moved.floor.is_some() || moved.stuck {
            (self.vy, state.dropping) = (0, false);
        }
        if moved.floor.is_some() && self.drift != 0 {
            // It skids by whatever part of its drift the new floor does not have.
            let carried = i64::from(ghost.floor_velocity().to_bits()[0]);
            let skid = (self.drift - carried).clamp(self.drift.min(0), self.drift.max(0));
            (self.vx, self.drift) = (self.vx + skid, 0);
        }
        state.drift = self.drift as i32;
        state.velocity = velocity(self.vx, self.vy);
        state.stance = match () {
            () if self.climbing => Stance::Climbing,
            () if standing_shape.is_some() => Stance::Crouching,
            () if moved.floor.is_some() => Stance::Grounded,
            () if self.wall_sliding => Stance::WallSliding,
            () => Stance::Airborne,
        };
    }
}

pub(super) fn velocity(x: i64, y: i64) -> Velocity {
    let limit = i64::from(MAX_SPEED) * PIXEL;
    Velocity::from_bits(x.clamp(-limit, limit) as i32, y.clamp(-limit, limit) as i32)
}
