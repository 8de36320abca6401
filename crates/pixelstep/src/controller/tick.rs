//! One tick of a controller: the abilities in order, the move, and what follows from it.

use super::axes::Axes;
use super::{Controller, Events, Input, Stance, limited};
use crate::{Ghost, Id, Moved, Rules, Velocity};

/// A tick in progress. Speeds and directions are in the body's own axes.
pub(super) struct Tick<'a> {
    pub controller: &'a mut Controller,
    pub axes: Axes,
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
    /// The body's rules, if this move has others.
    pub usual_rules: Option<Rules>,
}

impl<'a> Tick<'a> {
    /// Does all that comes before the move, and returns the move's velocity.
    #[inline(always)]
    pub(super) fn begin(
        controller: &'a mut Controller,
        ghost: &mut Ghost,
        input: Input,
    ) -> (Self, Velocity) {
        let mut tick = Self::new(controller, ghost, input);
        tick.decide(ghost);
        let [dx, dy] = tick.extra;
        let velocity = tick.axes.velocity([tick.vx + dx, tick.vy + dy]);
        (tick, velocity)
    }

    #[inline(always)]
    fn decide(&mut self, ghost: &mut Ghost) {
        self.find_support(ghost);
        self.unstick(ghost);
        self.dash(ghost);
        if ghost.collider().rules().is_top_down() {
            self.steer_top_down();
        } else {
            self.climb_ladder(ghost);
            self.climb_wall(ghost);
            self.crouch(ghost);
            if self.stance == Stance::Airborne {
                self.run();
                self.slide_on_wall(ghost);
                self.fall();
                self.drift();
            }
            self.jump(ghost);
        }
        self.hold_on(ghost);
    }

    /// Does all that comes after the move.
    #[inline(always)]
    pub(super) fn settle(&mut self, ghost: &mut Ghost, moved: &Moved) {
        let (across, along) = if self.axes.is_on_wall() {
            (&moved.blocked_y, &moved.blocked_x)
        } else {
            (&moved.blocked_x, &moved.blocked_y)
        };
        let has_floor = moved.floor.is_some();
        if !self.stance.is_climbing() {
            if has_floor && self.floor.is_none() {
                let velocity = self.axes.velocity([self.vx + self.drift, self.vy]);
                self.controller.events.landed = Some(velocity);
            } else if let Some(hit) = along
                && hit.side != self.axes.down
                && !ghost.collider().rules().is_top_down()
            {
                self.controller.events.bumped = Some(hit.id);
            }
        }
        if across.is_some() || moved.stuck {
            self.stop_running(ghost, moved.stuck);
        }
        if has_floor || along.is_some() || moved.stuck {
            (self.vy, self.controller.state.dropping) = (0, false);
        }
        if has_floor {
            self.controller.state.refill();
        }
        self.keep_momentum(ghost, has_floor);
        self.remember_wall(across, has_floor);
        if let Some(rules) = self.usual_rules {
            ghost.set_rules(rules);
        }
        let state = &mut self.controller.state;
        state.velocity = [limited(self.vx), limited(self.vy)];
        state.stance = match self.stance {
            Stance::Airborne | Stance::WallSliding if self.controller.standing_shape.is_some() => {
                Stance::Crouching
            }
            Stance::Airborne | Stance::WallSliding if has_floor => Stance::Grounded,
            stance => stance,
        };
    }

    #[inline(always)]
    fn new(controller: &'a mut Controller, ghost: &Ghost, mut input: Input) -> Self {
        let down = ghost.collider().down();
        if down != controller.state.down {
            controller.turn(down);
        }
        controller.events = Events::default();
        let state = &mut controller.state;
        let mut jump_pressed = input.jump && !state.jump_held;
        state.jump_held = input.jump;
        if state.ignored > 0 {
            (state.ignored, state.buffer, jump_pressed) = (state.ignored - 1, 0, false);
            state.dash_held = input.dash && controller.feel.dash_ticks > 0;
            input = Input::default().with_dash(input.dash);
        }
        Self {
            axes: Axes { down },
            input,
            x: input.tilt().signum(),
            y: i32::from(input.down) - i32::from(input.up),
            jump_pressed,
            vx: state.velocity[0].into(),
            vy: state.velocity[1].into(),
            drift: state.drift.into(),
            extra: [0, 0],
            floor: None,
            grounded: false,
            carried: false,
            lift: [0, 0],
            stance: Stance::Airborne,
            anchor: None,
            usual_rules: None,
            controller,
        }
    }
}
