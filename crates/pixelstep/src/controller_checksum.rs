//! A controller's checksum. It needs the crate's hash, so it is outside the folder that games copy.

use crate::controller::State;
use crate::controller::rope::Rope;
use crate::hash::{digest, pair};
use crate::{Controller, Feel, Shape};

impl Controller {
    /// A hash of its settings and state, the same on every processor. Combine it with
    /// [`World::checksum`](crate::World::checksum).
    pub fn checksum(&self) -> u64 {
        let (feel, later_feel) = feel_words(self.feel());
        let ([velocity, drift, flags], later_state) = state_words(self.state);
        let shapes = [&self.crouch_shape, &self.standing_shape]
            .map(|shape| shape.as_ref().map_or(0, Shape::checksum));
        let words = [
            self.body().to_bits(),
            self.ladder_tag.unwrap_or(0),
            velocity,
            drift,
            flags | u64::from(self.ladder_tag.is_some()) << 56,
        ];
        let checksum = digest(words.into_iter().chain(shapes).chain(feel));
        let (usual_feel, usual_state) = (feel_words(Feel::default()), state_words(State::START));
        let checksum = extend(
            checksum,
            later_feel.into_iter().chain(later_state),
            usual_feel.1.into_iter().chain(usual_state.1),
        );
        let usual = latest_words(Feel::default(), State::START);
        let water = self.water_tag.into_iter().flat_map(|tag| [1, tag]);
        let rope = self.rope.iter().flat_map(rope_words);
        let latest = latest_words(self.feel(), self.state).into_iter();
        extend(checksum, latest.chain(water).chain(rope), usual.into_iter())
    }
}

/// Stored checksums rely on what their version lacked adding nothing until it is used.
fn extend(
    checksum: u64,
    words: impl Iterator<Item = u64> + Clone,
    unused: impl Iterator<Item = u64>,
) -> u64 {
    if words.clone().eq(unused) {
        return checksum;
    }
    digest([checksum].into_iter().chain(words))
}

/// What version 2 lacked.
fn latest_words(feel: Feel, state: State) -> [u64; 5] {
    let switches = bits([feel.loops, feel.ledge_grab, state.rolling]);
    let loop_down = state.loop_down.map_or(0, |down| 1 + down as u8);
    [
        pair(feel.slope_gravity, feel.loop_speed),
        pair(feel.swim_speed, feel.stroke_speed),
        pair(feel.water_drag, feel.buoyancy),
        pair(feel.swing_push, state.overrun),
        pair(u16::from_le_bytes([switches, loop_down]), state.pull),
    ]
}

fn rope_words(rope: &Rope) -> impl Iterator<Item = u64> + Clone {
    let [[a, b], [c, d]] = [rope.eye, rope.end];
    let pivots = (rope.pivots.iter())
        .flat_map(|it| [it.id.to_bits() as i64, it.pin[0], it.pin[1], it.bend.into()]);
    ([rope.length, a, b, c, d].into_iter().chain(pivots)).map(i64::cast_unsigned)
}

/// What version 1 had, and what came later.
fn feel_words(feel: Feel) -> ([u64; 4], [u64; 7]) {
    let switches = bits([
        feel.variable_jump,
        feel.drop_through,
        feel.lift_momentum,
        feel.wall_slide,
        feel.wall_jump,
    ]);
    let first = [
        pair(feel.run_speed, feel.fall_speed),
        pair(feel.wall_slide_speed, feel.climb_speed),
        pair(feel.crouch_speed, feel.jump_height),
        u64::from_le_bytes([
            feel.ticks_to_apex,
            feel.ticks_to_run,
            feel.air_ticks_to_run,
            feel.coyote_ticks,
            feel.buffer_ticks,
            feel.unstick_radius,
            switches,
            0,
        ]),
    ];
    let ticks = |ticks: Option<u8>| ticks.map_or(-1, i32::from);
    let later = [
        pair(feel.wall_climb_speed, feel.dash_speed),
        pair(feel.gravity_scale, feel.fall_gravity),
        pair(feel.apex_gravity, feel.apex_speed),
        pair(feel.wind, feel.wall_jump_speed.unwrap_or(-1)),
        pair(ticks(feel.ticks_to_stop), ticks(feel.ticks_to_turn)),
        pair(ticks(feel.air_ticks_to_stop), ticks(feel.air_ticks_to_turn)),
        u64::from_le_bytes([
            feel.air_jumps,
            feel.dash_ticks,
            feel.dash_nudge,
            feel.wall_jump_reach,
            feel.wall_jump_lock_ticks,
            feel.wall_coyote_ticks,
            feel.wall_climb.into(),
            0,
        ]),
    ];
    (first, later)
}

/// What version 1 had, and what came later.
fn state_words(state: State) -> ([u64; 3], [u64; 3]) {
    let first = [
        pair(state.velocity[0], state.velocity[1]),
        pair(0, state.drift),
        u64::from_le_bytes([
            state.stance as u8,
            state.coyote,
            state.buffer,
            state.kick,
            state.jump_held.into(),
            state.jumping.into(),
            state.dropping.into(),
            0,
        ]),
    ];
    let later = [
        pair(state.boost, state.ignored),
        pair(state.facing[0], state.facing[1]),
        u64::from_le_bytes([
            state.down as u8,
            state.wall.cast_unsigned(),
            state.wall_coyote,
            state.thrown,
            state.dash,
            state.air_jumps_used,
            bits([
                state.dash_held,
                state.dash_used,
                state.must_jump,
                state.attached,
            ]),
            0,
        ]),
    ];
    (first, later)
}

fn bits<const N: usize>(switches: [bool; N]) -> u8 {
    (switches.iter()).fold(0, |bits, &on| bits << 1 | u8::from(on))
}
