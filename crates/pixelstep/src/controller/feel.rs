//! A controller's settings, in a designer's terms.

use crate::fixed::to_fixed;
use crate::hash::pair;
use crate::{MAX_SPEED, Velocity};

const PIXEL: i32 = Velocity::ONE_PIXEL;

/// How a [`Controller`](crate::Controller) feels. The defaults suit an 8x12 body at 60 ticks a second.
///
/// Speeds are clamped to 0..=[`MAX_SPEED`], and NaN is 0.
///
/// ```
/// use pixelstep::Feel;
///
/// const FLOATY: Feel = Feel::default().with_jump_height(40).with_ticks_to_apex(24);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Feel {
    // Speeds are in 1/65536 px a tick.
    pub(crate) run_speed: i32,
    pub(crate) fall_speed: i32,
    pub(crate) wall_slide_speed: i32,
    pub(crate) climb_speed: i32,
    pub(crate) crouch_speed: i32,
    pub(crate) jump_height: u16,
    pub(crate) ticks_to_apex: u8,
    pub(crate) ticks_to_run: u8,
    pub(crate) air_ticks_to_run: u8,
    pub(crate) coyote_ticks: u8,
    pub(crate) buffer_ticks: u8,
    pub(crate) unstick_radius: u8,
    pub(crate) variable_jump: bool,
    pub(crate) drop_through: bool,
    pub(crate) lift_momentum: bool,
    pub(crate) wall_slide: bool,
    pub(crate) wall_jump: bool,
}

/// A `with_` builder and a getter for each setting.
macro_rules! settings {
    ($($(#[$doc:meta])* $with:ident, $field:ident: $type:ty = $store:expr, $load:expr;)*) => {$(
        $(#[$doc])*
        #[must_use]
        pub const fn $with(self, $field: $type) -> Self {
            Self { $field: $store($field), ..self }
        }

        #[doc = concat!("See [`", stringify!($with), "`](Self::", stringify!($with), ").")]
        pub const fn $field(self) -> $type {
            $load(self.$field)
        }
    )*};
}

impl Feel {
    /// Tight and forgiving, with every ability on. Each builder states its default.
    pub const fn default() -> Self {
        Self {
            run_speed: speed(1.5),
            fall_speed: speed(3.0),
            wall_slide_speed: speed(0.75),
            climb_speed: speed(1.0),
            crouch_speed: speed(0.5),
            jump_height: 28,
            ticks_to_apex: 15,
            ticks_to_run: 6,
            air_ticks_to_run: 9,
            coyote_ticks: 6,
            buffer_ticks: 5,
            unstick_radius: 4,
            variable_jump: true,
            drop_through: true,
            lift_momentum: true,
            wall_slide: true,
            wall_jump: true,
        }
    }

    settings! {
        /// The top running speed, in pixels a tick. Default 1.5.
        with_run_speed, run_speed: f32 = speed, pixels;
        /// The top falling speed, in pixels a tick. Default 3.
        with_fall_speed, fall_speed: f32 = speed, pixels;
        /// The top falling speed while sliding down a wall, in pixels a tick. Default 0.75.
        with_wall_slide_speed, wall_slide_speed: f32 = speed, pixels;
        /// The speed on a ladder, in pixels a tick. Default 1.
        with_climb_speed, climb_speed: f32 = speed, pixels;
        /// The top speed while crouching, in pixels a tick. Default 0.5.
        with_crouch_speed, crouch_speed: f32 = speed, pixels;
        /// How high a held jump goes, in pixels; at least 1. Default 28. It is reached exactly,
        /// unless that takes more than [`MAX_SPEED`].
        with_jump_height, jump_height: u16 = same, same;
        /// How long a held jump rises, in ticks; at least 1. Default 15. Gravity follows from this
        /// and the height: twice the height over the ticks squared.
        with_ticks_to_apex, ticks_to_apex: u8 = same, same;
        /// Ticks from standing to top speed, or back, on the ground. Default 6; raise it on ice.
        with_ticks_to_run, ticks_to_run: u8 = same, same;
        /// As [`with_ticks_to_run`](Self::with_ticks_to_run), in the air. Default 9.
        with_air_ticks_to_run, air_ticks_to_run: u8 = same, same;
        /// For how many ticks after running off a ledge a jump still works. Default 6.
        with_coyote_ticks, coyote_ticks: u8 = same, same;
        /// For how many ticks a press that came too early waits for a floor. Default 5.
        with_buffer_ticks, buffer_ticks: u8 = same, same;
        /// How far a body inside a solid moves itself to get out, in pixels. Default 4; 0 is off.
        with_unstick_radius, unstick_radius: u8 = same, same;
        /// Whether letting go of jump cuts it short. Default on.
        with_variable_jump, variable_jump: bool = same, same;
        /// Whether down and jump drops through a one-way. Default on.
        with_drop_through, drop_through: bool = same, same;
        /// Whether leaving a moving floor keeps its sideways speed, and a jump its upward speed.
        /// Default on.
        with_lift_momentum, lift_momentum: bool = same, same;
        /// Whether holding into a wall slows a fall. Default on.
        with_wall_slide, wall_slide: bool = same, same;
        /// Whether a jump in the air beside a wall kicks off it. Default on.
        with_wall_jump, wall_jump: bool = same, same;
    }

    /// Height and ticks, with zeros taken as one.
    fn jump(self) -> (i64, i64) {
        (
            i64::from(self.jump_height.max(1)) * i64::from(PIXEL),
            self.ticks_to_apex.max(1).into(),
        )
    }

    /// In 1/65536 px a tick squared.
    pub(super) fn gravity(self) -> i64 {
        let (height, ticks) = self.jump();
        2 * height / (ticks * ticks)
    }

    /// The first tick's speed, and the bits by which the rising ticks then add up to less than
    /// the height.
    pub(super) fn launch(self) -> (i64, i64) {
        let (height, ticks) = self.jump();
        let without_gravity = height + self.gravity() * ticks * (ticks - 1) / 2;
        (without_gravity / ticks, without_gravity % ticks)
    }

    pub(super) fn to_words(self) -> [u64; 4] {
        let switches = [
            self.variable_jump,
            self.drop_through,
            self.lift_momentum,
            self.wall_slide,
            self.wall_jump,
        ];
        let switches = switches
            .iter()
            .fold(0, |bits, &on| bits << 1 | u8::from(on));
        let bytes = [
            self.ticks_to_apex,
            self.ticks_to_run,
            self.air_ticks_to_run,
            self.coyote_ticks,
            self.buffer_ticks,
            self.unstick_radius,
            switches,
            0,
        ];
        [
            pair(self.run_speed, self.fall_speed),
            pair(self.wall_slide_speed, self.climb_speed),
            pair(self.crouch_speed, self.jump_height),
            u64::from_le_bytes(bytes),
        ]
    }
}

impl Default for Feel {
    fn default() -> Self {
        Self::default()
    }
}

const fn speed(pixels: f32) -> i32 {
    to_fixed(pixels.clamp(0.0, MAX_SPEED as f32) as f64) as i32
}

const fn pixels(bits: i32) -> f32 {
    bits as f32 / PIXEL as f32
}

const fn same<T>(value: T) -> T {
    value
}
