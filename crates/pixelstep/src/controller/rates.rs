//! What follows from a [`Feel`], worked out once so that a tick need not divide.

use super::{Feel, PIXEL, TOP_SPEED};

/// In 1/65536 px a tick squared.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rates {
    pub ground: Grip,
    pub air: Grip,
    pub rising_gravity: i32,
    pub falling_gravity: i32,
    pub apex_gravity: i32,
    /// Whether it keeps its speed along the ground.
    pub rolls: bool,
}

/// How quickly the sideways speed changes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Grip {
    pub run: i32,
    pub stop: i32,
    pub turn: i32,
}

impl Rates {
    pub(super) fn of(feel: &Feel) -> Self {
        // With no run speed to go by, a thrown body must still come to rest.
        let full = match feel.run_speed {
            0 => PIXEL as u32,
            speed => speed as u32,
        };
        let rate = |ticks: u8| full.div_ceil(ticks.max(1).into()) as i32;
        let grip = |run, stop: Option<u8>, turn: Option<u8>| Grip {
            run: rate(run),
            stop: rate(stop.unwrap_or(run)),
            turn: rate(turn.unwrap_or(run)),
        };
        // More than this takes any speed to the limit in one tick.
        let most = 2 * TOP_SPEED;
        let scaled = |rate: i64, scale: i32| (rate.min(most) * i64::from(scale) / PIXEL).min(most);
        let gravity = scaled(gravity(feel), feel.gravity_scale);
        let falling = scaled(gravity, feel.fall_gravity);
        Self {
            ground: grip(feel.ticks_to_run, feel.ticks_to_stop, feel.ticks_to_turn),
            air: grip(
                feel.air_ticks_to_run,
                feel.air_ticks_to_stop,
                feel.air_ticks_to_turn,
            ),
            rising_gravity: gravity as i32,
            falling_gravity: falling as i32,
            apex_gravity: scaled(falling, feel.apex_gravity) as i32,
            rolls: feel.slope_gravity > 0 || feel.loops,
        }
    }
}

/// A jump's height and ticks, with zeros taken as one.
fn jump(feel: &Feel) -> (i64, i64) {
    (
        i64::from(feel.jump_height.max(1)) * PIXEL,
        feel.ticks_to_apex.max(1).into(),
    )
}

fn gravity(feel: &Feel) -> i64 {
    let (height, ticks) = jump(feel);
    2 * height / (ticks * ticks)
}

/// A jump's first speed, and the bits by which its rising ticks then add up to less than its height.
pub(super) fn launch(feel: &Feel) -> (i64, i64) {
    let (height, ticks) = jump(feel);
    let without_gravity = height + gravity(feel) * ticks * (ticks - 1) / 2;
    (without_gravity / ticks, without_gravity % ticks)
}
