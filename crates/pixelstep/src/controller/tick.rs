//! One tick of a controller: the abilities in order, the move, and what follows from it.

use super::axes::Axes;
use super::roll::Roll;
use super::{Controller, Events, Input, Stance, both_limited};
use crate::{Ghost, Id, Moved, Point, Rules, Velocity, World};

/// A tick in progress. Speeds and directions are in the body's own axes.
pub(super) struct Tick<'a> {
    pub controller: &'a mut Controller,
    pub axes: Axes,
    pub is_top_down: bool,
    pub input: Input,
    /// The direction that is held: -1, 0 or 1.
    pub x: i32,
    pub y: i32,
    pub jump_pressed: bool,
    /// The velocity that the body gives itself.
    pub vx: i64,
    pub vy: i64,
    /// The sideways speed that it keeps from its last floor.
    pub drift: i64,
    /// Added to this tick's move alone.
    pub extra: [i64; 2],
    /// What it stood on when the tick began.
    pub floor: Option<Id>,
    /// Whether it has a floor, and is not being thrown off it.
    pub grounded: bool,
    /// Whether a floor, a ladder or a wall has already taken it along on this tick.
    pub carried: bool,
    /// The velocity of that.
    pub lift: [i64; 2],
    /// `Airborne` unless an ability has taken over, even on a floor.
    pub stance: Stance,
    /// The moving ladder or the wall to be attached to.
    pub anchor: Option<Id>,
    /// For a top-down body, where the move begins, and the whole pixels that it asks for.
    pub stride: Option<(Point, [i64; 2])>,
    /// The body's rules, if this move has others.
    pub usual_rules: Option<Rules>,
    /// With momentum, the tangent of the ground that it is on. After a roll, its velocity.
    pub ground: Option<[i64; 2]>,
    /// The move to make in place of one by the velocity.
    pub roll: Option<Roll>,
}

impl<'a> Tick<'a> {
    /// Does all that comes before the move, and returns the move's velocity. The abilities that
    /// only an `ACROBAT` has cost the rest nothing.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn decide<const ACROBAT: bool>(&mut self, ghost: &mut Ghost) -> Velocity {
        self.resume(ghost);
        self.read_buttons();
        if ACROBAT {
            self.begin_roll(ghost);
        }
        self.find_support(ghost);
        self.unstick(ghost);
        self.dash(ghost);
        if self.is_top_down {
            if ACROBAT {
                self.swing(ghost);
            }
            self.steer_top_down(ghost);
        } else {
            self.climb_ladder(ghost);
            self.climb_wall(ghost);
            if ACROBAT {
                self.hang(ghost);
                self.swim(ghost);
                self.swing(ghost);
            }
            self.crouch(ghost);
            if self.stance == Stance::Airborne {
                self.run();
                self.slide_on_wall(ghost);
                self.fall();
                self.drift();
            }
            self.jump(ghost);
        }
        if ACROBAT && let Some(tangent) = self.ground {
            self.end_roll(ghost, tangent);
        } else if ACROBAT {
            self.pull_taut(ghost);
        }
        self.hold_on(ghost);
        let [dx, dy] = self.extra;
        self.axes.velocity([self.vx + dx, self.vy + dy])
    }

    /// As [`decide`](Self::decide), when the game has chosen the velocity.
    pub(super) fn obey(&mut self, ghost: &mut Ghost, velocity: Velocity) {
        self.resume(ghost);
        let velocity = self.axes.to_own(velocity.to_bits());
        self.controller.state.throw(velocity);
        ([self.vx, self.vy], self.drift) = (velocity.map(i64::from), 0);
        self.begin_roll(ghost);
        self.floor = ghost.floor();
        if self.is_top_down {
            self.stance = Stance::Grounded;
        }
        self.hold_on(ghost);
    }

    /// Does all that comes after the move.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn settle(
        &mut self,
        world: &World,
        moved: &Moved,
        floor_velocity: impl FnOnce() -> Velocity,
    ) {
        let (across, along) = if self.axes.is_on_wall() {
            (&moved.blocked_y, &moved.blocked_x)
        } else {
            (&moved.blocked_x, &moved.blocked_y)
        };
        let has_floor = moved.floor.is_some();
        if let Some(stride) = self.stride {
            self.note_overrun(moved, stride);
        }
        if !self.stance.is_climbing() {
            if has_floor && self.floor.is_none() {
                let velocity = self.axes.velocity([self.vx + self.drift, self.vy]);
                self.controller.events.landed = Some(velocity);
            } else if let Some(hit) = along
                && hit.side != self.axes.down
                && !self.is_top_down
            {
                self.controller.events.bumped = Some(hit.id);
            }
        }
        if across.is_some() || moved.stuck {
            self.stop_running(world, across.filter(|_| !moved.stuck));
        }
        // A dash that only reaches a corner may yet slip round it.
        if has_floor && self.stance != Stance::Dashing || along.is_some() || moved.stuck {
            (self.vy, self.controller.state.dropping) = (0, false);
        }
        if has_floor {
            self.controller.state.refill();
        }
        self.keep_momentum(has_floor, floor_velocity);
        self.remember_wall(across, has_floor);
        let state = &mut self.controller.state;
        state.velocity = both_limited([self.vx, self.vy]);
        state.stance = match self.stance {
            Stance::Airborne | Stance::WallSliding if self.controller.standing_shape.is_some() => {
                Stance::Crouching
            }
            Stance::Airborne | Stance::WallSliding | Stance::Swinging if has_floor => {
                Stance::Grounded
            }
            stance => stance,
        };
    }

    /// A tick that has changed nothing yet.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn new(controller: &'a mut Controller, input: Input) -> Self {
        Self {
            axes: controller.state.axes(),
            controller,
            is_top_down: false,
            input,
            x: 0,
            y: 0,
            jump_pressed: false,
            vx: 0,
            vy: 0,
            drift: 0,
            extra: [0, 0],
            floor: None,
            grounded: false,
            carried: false,
            lift: [0, 0],
            stance: Stance::Airborne,
            anchor: None,
            stride: None,
            usual_rules: None,
            ground: None,
            roll: None,
        }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn resume(&mut self, ghost: &mut Ghost) {
        let down = ghost.collider().down();
        if down != self.axes.down && Some(down) != self.controller.state.loop_down {
            self.controller.turn(ghost);
            self.axes = Axes { down };
        }
        self.is_top_down = ghost.collider().rules().is_top_down();
        self.controller.events = Events::default();
        let state = &self.controller.state;
        (self.vx, self.vy) = (state.velocity[0].into(), state.velocity[1].into());
        self.drift = state.drift.into();
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn read_buttons(&mut self) {
        let Controller { feel, state, .. } = self.controller;
        let was_held = core::mem::replace(&mut state.jump_held, self.input.jump);
        if state.ignored > 0 {
            (state.ignored, state.buffer) = (state.ignored - 1, 0);
            state.dash_held = self.input.dash && feel.dash_ticks > 0;
            self.input = Input::default().with_dash(self.input.dash);
            return;
        }
        self.jump_pressed = self.input.jump && !was_held;
        (self.x, self.y) = self.input.directions();
    }
}
