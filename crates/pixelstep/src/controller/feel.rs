//! A controller's settings, in a designer's terms.

use crate::{MAX_SPEED, Velocity};

/// Declares the settings, each with its default, a `with_` builder, a getter and a saved name.
///
/// `decimals` are kept in 1/65536, and clamped by the function named. `overrides` follow another
/// setting until they are set.
macro_rules! settings {
    (
        $(#[$feel_doc:meta])*
        decimals { $($(#[$d_doc:meta])* $d_with:ident, $d:ident: $clamp:ident = $d_default:expr;)* }
        plain { $($(#[$p_doc:meta])* $p_with:ident, $p:ident: $p_type:ty = $p_default:expr;)* }
        overrides { $(
            $(#[$o_doc:meta])*
            $o_with:ident, $o:ident: $o_type:ty as $o_stored:ty = $store:expr, $load:expr;
        )* }
    ) => {
        $(#[$feel_doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct Feel {
            $(pub(crate) $d: i32,)*
            $(pub(crate) $p: $p_type,)*
            $(pub(crate) $o: Option<$o_stored>,)*
        }

        impl Feel {
            /// Tight and forgiving, without air jumps, a dash or wall climbing. Each builder states
            /// its default.
            pub const fn default() -> Self {
                Self { $($d: $clamp($d_default),)* $($p: $p_default,)* $($o: None,)* }
            }

            $(settings!(@methods $(#[$d_doc])* $d_with, $d: f32 = $clamp($d), f32 = decimal($d));)*
            $(settings!(@methods $(#[$p_doc])* $p_with, $p: $p_type = $p, $p_type = $p);)*
            $(settings!(
                @methods $(#[$o_doc])* $o_with, $o: $o_type = Some($store($o)),
                Option<$o_type> = match $o { Some(set) => Some($load(set)), None => None }
            );)*
        }

        /// A feel as a file has it, in the builders' units.
        #[cfg(feature = "serde")]
        #[derive(serde::Serialize, serde::Deserialize)]
        #[serde(rename = "Feel", expecting = "a feel's settings", default, deny_unknown_fields)]
        pub(super) struct Written {
            #[serde(skip_serializing_if = "super::feel_file::is_unmarked")]
            pub version: f32,
            $(pub $d: f32,)*
            $($p: $p_type,)*
            $($o: Option<$o_type>,)*
        }

        #[cfg(feature = "serde")]
        impl Written {
            pub(super) const FIELDS: &[&str] =
                &["version", $(stringify!($d),)* $(stringify!($p),)* $(stringify!($o),)*];

            /// Reads, in order, the settings that `is_next`.
            pub(super) fn read<'de, A: serde::de::SeqAccess<'de>>(
                &mut self,
                values: &mut A,
                is_next: impl Fn(&str) -> bool,
            ) -> Result<(), A::Error> {
                use super::feel_file::next;
                $(if is_next(stringify!($d)) { self.$d = next(values, stringify!($d))?; })*
                $(if is_next(stringify!($p)) { self.$p = next(values, stringify!($p))?; })*
                $(if is_next(stringify!($o)) { self.$o = next(values, stringify!($o))?; })*
                Ok(())
            }
        }

        #[cfg(feature = "serde")]
        impl From<Feel> for Written {
            fn from(feel: Feel) -> Self {
                Self { version: 0.0, $($d: feel.$d(),)* $($p: feel.$p,)* $($o: feel.$o(),)* }
            }
        }

        #[cfg(feature = "serde")]
        impl TryFrom<Written> for Feel {
            type Error = &'static str;

            /// A builder would clamp a number that is out of range. In a file, that is a mistake.
            fn try_from(written: Written) -> Result<Self, Self::Error> {
                let feel = Self {
                    $($d: $clamp(written.$d),)*
                    $($p: written.$p,)*
                    $($o: written.$o.map($store),)*
                };
                let check = |given: f32, kept: f32, fault| {
                    ((given - kept).abs() < decimal(1)).then_some(()).ok_or(fault)
                };
                $(check(written.$d, feel.$d(), concat!(stringify!($d), " is out of range"))?;)*
                $(if let (Some(given), Some(kept)) = (written.$o, feel.$o()) {
                    check(given.into(), kept.into(), concat!(stringify!($o), " is out of range"))?;
                })*
                Ok(feel)
            }
        }
    };
    (@methods $(#[$doc:meta])* $with:ident, $name:ident: $in:ty = $store:expr, $out:ty = $load:expr) => {
        $(#[$doc])*
        #[must_use]
        pub const fn $with(self, $name: $in) -> Self {
            Self { $name: $store, ..self }
        }

        #[doc = concat!("See [`", stringify!($with), "`](Self::", stringify!($with), ").")]
        pub const fn $name(self) -> $out {
            let $name = self.$name;
            $load
        }
    };
}

settings! {
    /// How a [`Controller`](crate::Controller) feels. The defaults suit an 8x12 body at 60 ticks a
    /// second.
    ///
    /// Speeds and scales are clamped to 0..=[`MAX_SPEED`], and NaN is 0. With the `serde` feature a
    /// feel is saved under its getters' names and in their units. A missing setting takes its
    /// default, and one that is unknown or out of range is an error. A binary format has a version
    /// too, so that later releases open it.
    ///
    /// ```
    /// use pixelstep::Feel;
    ///
    /// const FLOATY: Feel = Feel::default().with_jump_height(40).with_ticks_to_apex(24);
    /// ```
    decimals {
        /// The top running speed, in pixels a tick. Default 1.5.
        with_run_speed, run_speed: unsigned = 1.5;
        /// The top falling speed, in pixels a tick. Default 3.
        with_fall_speed, fall_speed: unsigned = 3.0;
        /// The top falling speed while sliding down a wall, in pixels a tick. Default 0.75.
        with_wall_slide_speed, wall_slide_speed: unsigned = 0.75;
        /// The speed on a ladder, and of reeling a rope, in pixels a tick. Default 1.
        with_climb_speed, climb_speed: unsigned = 1.0;
        /// The top speed while crouching, in pixels a tick. Default 0.5.
        with_crouch_speed, crouch_speed: unsigned = 0.5;
        /// The speed up or down a wall that it holds, in pixels a tick. Default 0.75.
        with_wall_climb_speed, wall_climb_speed: unsigned = 0.75;
        /// The speed of a dash in any of its eight directions, in pixels a tick. Default 4.
        with_dash_speed, dash_speed: unsigned = 4.0;
        /// Multiplies gravity, for water and gliding. A jump takes off as fast as ever, so at 0.5
        /// it goes about twice as high. Default 1.
        with_gravity_scale, gravity_scale: unsigned = 1.0;
        /// Multiplies gravity on the way down. Above 1, a fall is heavier than the rise. Default 1.
        with_fall_gravity, fall_gravity: unsigned = 1.0;
        /// Multiplies gravity again while jump is held, from the top of a jump until it falls at
        /// `apex_speed`. Below 1 it hangs there longer, at the same height. Default 1.
        with_apex_gravity, apex_gravity: unsigned = 1.0;
        /// The falling speed at which `apex_gravity` ends, in pixels a tick. Default 1.
        with_apex_speed, apex_speed: unsigned = 1.0;
        /// How far it is blown to its right on each tick, in pixels, unless it climbs or dashes.
        /// Negative is to its left. Default 0.
        with_wind, wind: signed = 0.0;
        /// How much a slope speeds it up or slows it, in pixels a tick squared on a vertical one.
        /// With any, it keeps its speed along the ground and flies off lips. Default 0.
        with_slope_gravity, slope_gravity: unsigned = 0.0;
        /// The least speed at which it keeps to a wall or a ceiling, with `loops`. Default 2.5.
        with_loop_speed, loop_speed: unsigned = 2.5;
        /// The top swimming speed, in pixels a tick. Default 1.
        with_swim_speed, swim_speed: unsigned = 1.0;
        /// The upward speed that a stroke gives, in pixels a tick. Default 2.
        with_stroke_speed, stroke_speed: unsigned = 2.0;
        /// The share of its speed through water that it loses on each tick; at most 1. Default 0.125.
        with_water_drag, water_drag: share = 0.125;
        /// The share of its weight that water bears. Above 1 it floats. Default 0.75.
        with_buoyancy, buoyancy: unsigned = 0.75;
        /// How hard left and right pump a swing, in pixels a tick squared. Default 0.03125.
        with_swing_push, swing_push: unsigned = 0.03125;
    }
    plain {
        /// How high a held jump goes, in pixels; at least 1. Default 28. It is reached exactly,
        /// unless that takes more than [`MAX_SPEED`].
        with_jump_height, jump_height: u16 = 28;
        /// How long a held jump rises, in ticks; at least 1. Default 15. Gravity follows from this
        /// and the height: twice the height over the ticks squared.
        with_ticks_to_apex, ticks_to_apex: u8 = 15;
        /// Ticks from standing to top speed on the ground. Default 6; raise it on ice.
        with_ticks_to_run, ticks_to_run: u8 = 6;
        /// As [`with_ticks_to_run`](Self::with_ticks_to_run), in the air. Default 9.
        with_air_ticks_to_run, air_ticks_to_run: u8 = 9;
        /// For how many ticks after running off a ledge a jump still works. Default 6.
        with_coyote_ticks, coyote_ticks: u8 = 6;
        /// For how many ticks a press that came too early waits for a floor. Default 5.
        with_buffer_ticks, buffer_ticks: u8 = 5;
        /// How far a body inside a solid moves itself to get out, in pixels. Default 4; 0 is off.
        with_unstick_radius, unstick_radius: u8 = 4;
        /// How many whole jumps it can make in the air, until a floor or a ladder gives them back.
        /// Default 0; 1 is a double jump.
        with_air_jumps, air_jumps: u8 = 0;
        /// How long a dash lasts, in ticks. It has one dash at first, and one again after a floor.
        /// Default 0, which is off.
        with_dash_ticks, dash_ticks: u8 = 0;
        /// How far a dash is shifted in one tick to slip round a corner, in pixels. Default 4.
        with_dash_nudge, dash_nudge: u8 = 4;
        /// How near a wall must be to kick off it, in pixels; 1 is touching. Default 2.
        with_wall_jump_reach, wall_jump_reach: u8 = 2;
        /// For how many ticks after a wall jump left and right are ignored. Default 8.
        with_wall_jump_lock_ticks, wall_jump_lock_ticks: u8 = 8;
        /// For how many ticks after leaving a wall a wall jump still works. Default 0.
        with_wall_coyote_ticks, wall_coyote_ticks: u8 = 0;
        /// Whether letting go of jump cuts it short. Default on.
        with_variable_jump, variable_jump: bool = true;
        /// Whether down and jump drops through a one-way. Default on.
        with_drop_through, drop_through: bool = true;
        /// Whether leaving a lift, a belt or a moving ladder or wall keeps its sideways speed, and a
        /// jump its upward speed. Default on.
        with_lift_momentum, lift_momentum: bool = true;
        /// Whether holding into a wall slows a fall. Default on.
        with_wall_slide, wall_slide: bool = true;
        /// Whether a jump in the air beside a wall kicks off it. Default on.
        with_wall_jump, wall_jump: bool = true;
        /// Whether holding grab beside a wall holds on to it, so that up and down climb it. Default
        /// off.
        with_wall_climb, wall_climb: bool = false;
        /// Whether it runs up walls and round loops while it is fast enough. Default off.
        with_loops, loops: bool = false;
        /// Whether it catches a ledge that it falls past, while holding towards it or holding grab.
        /// Default off.
        with_ledge_grab, ledge_grab: bool = false;
    }
    overrides {
        /// Ticks from top speed to standing on the ground, with no direction held. Until it is set,
        /// it is `ticks_to_run`.
        with_ticks_to_stop, ticks_to_stop: u8 as u8 = same, same;
        /// Ticks from top speed to standing on the ground, with the other direction held. Until it
        /// is set, it is `ticks_to_run`.
        with_ticks_to_turn, ticks_to_turn: u8 as u8 = same, same;
        /// As [`with_ticks_to_stop`](Self::with_ticks_to_stop), in the air. Until it is set, it is
        /// `air_ticks_to_run`.
        with_air_ticks_to_stop, air_ticks_to_stop: u8 as u8 = same, same;
        /// As [`with_ticks_to_turn`](Self::with_ticks_to_turn), in the air. Until it is set, it is
        /// `air_ticks_to_run`.
        with_air_ticks_to_turn, air_ticks_to_turn: u8 as u8 = same, same;
        /// The sideways speed of a wall jump, in pixels a tick. Until it is set, it is 4/3 of
        /// `run_speed`.
        with_wall_jump_speed, wall_jump_speed: f32 as i32 = unsigned, decimal;
    }
}

impl Default for Feel {
    fn default() -> Self {
        Self::default()
    }
}

#[cfg(feature = "serde")]
impl Default for Written {
    fn default() -> Self {
        Feel::default().into()
    }
}

/// To the nearest 1/65536, halves away from zero.
const fn signed(value: f32) -> i32 {
    let limit = MAX_SPEED as f32;
    let bits = value.clamp(-limit, limit) as f64 * Velocity::ONE_PIXEL as f64;
    (bits + 0.5f64.copysign(bits)) as i32
}

const fn unsigned(value: f32) -> i32 {
    signed(value.max(0.0))
}

const fn share(value: f32) -> i32 {
    signed(value.clamp(0.0, 1.0))
}

const fn decimal(bits: i32) -> f32 {
    bits as f32 / Velocity::ONE_PIXEL as f32
}

const fn same<T>(value: T) -> T {
    value
}
