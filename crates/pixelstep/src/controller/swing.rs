//! Swinging on a rope.

use super::rope::{LONGEST, Rope, Solids};
use super::tick::Tick;
use super::vector::{Vector, add, cross, dot, length, minus, scaled};
use super::{Controller, PIXEL, Stance, Vec, limited};
use crate::{Collider, Error, Ghost, Id, Point, World};

/// It reels in no closer than this to its pivot.
const SHORTEST: i64 = 12 * PIXEL;
/// A rope that scenery holds back stretches by this much, and then pays out.
const STRETCH: i64 = 2 * PIXEL;

impl Controller {
    /// Ties a rope from the middle of the body to `anchor`, at a pixel of the world. It is just long
    /// enough to reach, and replaces any other. It follows the anchor's moves and turns, and wraps
    /// round solids.
    ///
    /// Left and right pump the swing, and up and down reel in and out.
    pub fn hook(&mut self, world: &World, anchor: Id, at: impl Into<Point>) -> Result<(), Error> {
        world.floor(self.body)?;
        if anchor == self.body {
            return Err(Error::AttachedToItself(anchor));
        }
        let body = world.collider(self.body)?;
        let end = middle(body, world.fraction(self.body)?);
        self.rope = Some(Rope::new(
            &Solids::new(world, body.mask()),
            anchor,
            at.into(),
            end,
        )?);
        self.is_acrobatic = true;
        Ok(())
    }

    /// Lets go of any rope. It keeps its speed until it lands, as it does off a lift.
    pub fn unhook(&mut self) {
        let state = &mut self.state;
        if self.rope.take().is_some() && state.stance == Stance::Swinging {
            let [x, y] = state.velocity;
            (state.velocity, state.drift, state.stance) = ([0, y], x, Stance::Airborne);
            state.dropping = y > self.feel.fall_speed;
        }
    }

    /// The length of its rope in pixels, if it has one.
    pub fn rope_length(&self) -> Option<f32> {
        Some(self.rope.as_ref()?.length as f32 / PIXEL as f32)
    }

    /// The pixels to draw its rope through: the hook, and then each corner that it is wrapped round.
    /// From the last it goes to the middle of the body. Without a rope there are none.
    pub fn rope(&self, world: &World) -> Vec<Point> {
        self.rope.iter().flat_map(|it| it.corners(world)).collect()
    }
}

impl Tick<'_> {
    pub(super) fn swing(&mut self, ghost: &mut Ghost) {
        let push = self.steered(self.controller.feel.swing_push.into());
        let reel = self.steered_y(self.controller.feel.climb_speed.into());
        let Controller {
            rope: Some(rope),
            rates,
            state,
            ..
        } = self.controller
        else {
            return;
        };
        let (world, end) = (ghost.world(), middle(ghost.collider(), ghost.fraction()));
        let anchor = rope.pivots[0].id;
        rope.pivots.retain(|it| world.contains(it.id));
        // The anchor has gone, or a teleport has taken the body far from it.
        if !world.contains(anchor) || rope.length - rope.slack(world, end) > 2 * LONGEST {
            self.controller.unhook();
            let state = &self.controller.state;
            (self.vx, self.drift) = (state.velocity[0].into(), state.drift.into());
            return;
        }
        rope.sweep(&Solids::new(world, ghost.collider().mask()), end);
        let tug = self
            .axes
            .speeds(ghost.velocity_of(rope.pivot().id).unwrap_or_default());
        let slack = rope.slack(world, end);
        rope.length -= (slack + STRETCH + length(tug)).min(0);
        if self.stance != Stance::Airborne {
            return;
        }
        let free = length(minus(end, rope.pivot().exact_place(world))) + slack;
        if reel > 0 {
            rope.length += reel.min(LONGEST - rope.length).max(0);
        } else if slack > -PIXEL / 2 {
            rope.length += reel.max(SHORTEST - free).min(0);
        }
        // Until the rope first takes its weight, it jumps and falls as ever.
        if !self.grounded
            && !self.is_top_down
            && (slack < PIXEL || state.stance == Stance::Swinging)
        {
            self.vx += push + core::mem::take(&mut self.drift);
            self.vy += i64::from(rates.rising_gravity);
            (self.stance, state.jumping, state.kick) = (Stance::Swinging, false, 0);
        }
    }

    /// Keeps this tick's move within the rope's reach. The pull is along the rope as it is before
    /// the move. Pulling along it as it would be after would lose height on every swing.
    pub(super) fn pull_taut(&mut self, ghost: &Ghost) {
        let Some(rope) = &self.controller.rope else {
            return;
        };
        let (world, end) = (ghost.world(), middle(ghost.collider(), ghost.fraction()));
        let arm = self
            .axes
            .to_own(minus(end, rope.pivot().exact_place(world)));
        let reach = (length(arm) + rope.slack(world, end)).max(0);
        let to = add(
            arm,
            add([self.vx, self.vy], self.extra).map(|it| limited(it).into()),
        );
        if length(to) > reach {
            let along = |product: i64| scaled([product, 0], PIXEL, length(arm))[0];
            let (out, across) = (along(dot(arm, to)), along(cross(arm, to)));
            let allowed = (reach.pow(2) - across.pow(2)).max(0).isqrt();
            let pull = scaled(arm, (allowed - out).min(0), length(arm));
            [self.vx, self.vy] = add([self.vx, self.vy], pull);
        }
    }
}

/// Where the rope is tied to a body, in 1/65536 px.
fn middle(body: &Collider, fraction: Vector) -> Vector {
    let frame = body.frame();
    let halves = [frame.x + frame.right(), frame.y + frame.bottom()];
    add(
        halves.map(|it| i64::from(it) * PIXEL / 2),
        fraction.map(|it| it % PIXEL),
    )
}
