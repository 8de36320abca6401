//! What the player is doing.

/// The buttons held during one tick. The controller works out presses by itself.
///
/// ```
/// let input = pixelstep::Input::default().with_right(true).with_jump(true);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(from = "u16", into = "u16")
)]
#[non_exhaustive]
pub struct Input {
    /// Run left.
    pub left: bool,
    /// Run right.
    pub right: bool,
    /// Climb up.
    pub up: bool,
    /// Crouch, or climb down; with `jump`, drop through a one-way.
    pub down: bool,
    /// Jump; hold it to go higher.
    pub jump: bool,
    /// Dash, if the feel [has one](crate::Feel::with_dash_ticks).
    pub dash: bool,
    /// Hold on to a wall, if the feel [allows it](crate::Feel::with_wall_climb).
    pub grab: bool,
    /// How far a stick is pushed to the right, in percent from -100 to 100. It runs at that share
    /// of its top speed. `left` and `right` win over it.
    pub stick: i8,
}

impl Input {
    /// A stick that is pushed all the way.
    pub(super) const FULL_TILT: i32 = 100;

    /// Sets [`left`](Self::left).
    #[must_use]
    pub const fn with_left(self, left: bool) -> Self {
        Self { left, ..self }
    }

    /// Sets [`right`](Self::right).
    #[must_use]
    pub const fn with_right(self, right: bool) -> Self {
        Self { right, ..self }
    }

    /// Sets [`up`](Self::up).
    #[must_use]
    pub const fn with_up(self, up: bool) -> Self {
        Self { up, ..self }
    }

    /// Sets [`down`](Self::down).
    #[must_use]
    pub const fn with_down(self, down: bool) -> Self {
        Self { down, ..self }
    }

    /// Sets [`jump`](Self::jump).
    #[must_use]
    pub const fn with_jump(self, jump: bool) -> Self {
        Self { jump, ..self }
    }

    /// Sets [`dash`](Self::dash).
    #[must_use]
    pub const fn with_dash(self, dash: bool) -> Self {
        Self { dash, ..self }
    }

    /// Sets [`grab`](Self::grab).
    #[must_use]
    pub const fn with_grab(self, grab: bool) -> Self {
        Self { grab, ..self }
    }

    /// Sets [`stick`](Self::stick) from a gamepad's axis, from -1 to 1, to the nearest percent. NaN
    /// is 0. Take out the dead zone first.
    #[must_use]
    pub const fn with_stick(self, axis: f32) -> Self {
        let percent = axis.clamp(-1.0, 1.0) * Self::FULL_TILT as f32;
        let stick = (percent + 0.5f32.copysign(percent)) as i8;
        Self { stick, ..self }
    }

    /// Which way it is steered: -1, 0 or 1.
    #[inline]
    pub(super) fn x(self) -> i32 {
        match self.stick {
            0 => i32::from(self.right) - i32::from(self.left),
            _ => self.tilt().signum(),
        }
    }

    /// How hard it is steered to the right, in percent.
    #[inline]
    pub(super) fn tilt(self) -> i32 {
        if self.left || self.right {
            (i32::from(self.right) - i32::from(self.left)) * Self::FULL_TILT
        } else {
            i32::from(self.stick).clamp(-Self::FULL_TILT, Self::FULL_TILT)
        }
    }
}

/// From the lowest bit: left, right, up, down, jump, a bit that is left to the game, dash and grab.
/// The high byte is the stick. This is also how it is serialized.
impl From<Input> for u16 {
    fn from(input: Input) -> Self {
        let Input {
            left,
            right,
            up,
            down,
            jump,
            dash,
            grab,
            stick,
        } = input;
        let buttons = [grab, dash, false, jump, down, up, right, left]
            .iter()
            .fold(0, |bits, &held| bits << 1 | u8::from(held));
        Self::from_le_bytes([buttons, stick.cast_unsigned()])
    }
}

/// The bit that names no button is ignored.
impl From<u16> for Input {
    fn from(bits: u16) -> Self {
        let [buttons, stick] = bits.to_le_bytes();
        let [left, right, up, down, jump, _, dash, grab] =
            core::array::from_fn(|bit| buttons >> bit & 1 != 0);
        Self {
            left,
            right,
            up,
            down,
            jump,
            dash,
            grab,
            stick: stick.cast_signed(),
        }
    }
}
