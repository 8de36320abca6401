//! Crouching and standing up.

use super::tick::Tick;
use super::{Controller, Stance};
use crate::{Ghost, Point, Shape, Side};

impl Tick<'_> {
    /// A shape that does not fit is tried again on the next tick.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn crouch(&mut self, ghost: &mut Ghost) {
        let Controller {
            crouch_shape,
            standing_shape,
            ..
        } = self.controller;
        let wanted = self.y > 0 && self.grounded && !Stance::is_climbing(self.stance);
        match (crouch_shape.as_ref().filter(|_| wanted), &standing_shape) {
            (Some(low), None) => *standing_shape = duck(ghost, low),
            (None, Some(tall)) if stand(ghost, tall) => *standing_shape = None,
            _ => {}
        }
    }
}

/// Returns the shape that it had. A crouch that would take it off its floor is refused.
#[inline(never)]
fn duck(ghost: &mut Ghost, low: &Shape) -> Option<Shape> {
    let (tall, mut crouched) = (ghost.collider().shape().clone(), ghost.clone());
    crouched.fit_shape(on_same_feet(ghost, low)?).ok()?;
    crouched.floor()?;
    *ghost = crouched;
    Some(tall)
}

#[inline(never)]
fn stand(ghost: &mut Ghost, tall: &Shape) -> bool {
    match on_same_feet(ghost, tall) {
        // Its down has changed since it crouched, so its origin must move.
        Some(shifted) if shifted.origin() != tall.origin() => {
            let (from, to) = (shifted.origin(), tall.origin());
            let mut stood = ghost.clone();
            let fits = stood.fit_shape(shifted).is_ok()
                && (stood.teleport(stood.position().offset(to.x - from.x, to.y - from.y))).is_ok()
                && stood.set_shape(tall.clone()).is_ok();
            if fits {
                *ghost = stood;
            }
            fits || ghost.set_shape(tall.clone()).is_ok()
        }
        _ => ghost.fit_shape(tall.clone()).is_ok(),
    }
}

/// `shape`, with its origin moved so that its feet are where the body's are.
fn on_same_feet(ghost: &Ghost, shape: &Shape) -> Option<Shape> {
    let down = ghost.collider().down();
    let feet = |shape: &Shape| {
        let bounds = shape.bounds()?;
        Some(match down {
            Side::Left => -bounds.x,
            Side::Right => bounds.right(),
            Side::Top => -bounds.y,
            Side::Bottom => bounds.bottom(),
        })
    };
    let (Point { x, y }, origin) = (down.unit(), shape.origin());
    match feet(shape)? - feet(ghost.collider().shape())? {
        0 => Some(shape.clone()),
        lower => (shape
            .clone()
            .with_origin(origin.offset(x * lower, y * lower)))
        .ok(),
    }
}
