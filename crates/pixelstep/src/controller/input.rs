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
    serde(from = "Bits", into = "Bits")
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
    /// How far a stick is pushed down, in percent from -100 to 100. A top-down body runs at any
    /// angle by it. For any other, half way counts as `up` or `down`. Those win over it.
    pub stick_y: i8,
}

#[cfg(feature = "serde")]
#[derive(serde::Serialize, serde::Deserialize)]
#[serde(transparent)]
struct Bits(u32);

#[cfg(feature = "serde")]
impl From<Bits> for Input {
    fn from(Bits(bits): Bits) -> Self {
        Self::from_bits(bits)
    }
}

#[cfg(feature = "serde")]
impl From<Input> for Bits {
    fn from(input: Input) -> Self {
        Self(input.to_bits())
    }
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
        Self {
            stick: percent(axis),
            ..self
        }
    }

    /// Sets [`stick_y`](Self::stick_y) in the same way. Positive is down, as on the screen.
    #[must_use]
    pub const fn with_stick_y(self, axis: f32) -> Self {
        Self {
            stick_y: percent(axis),
            ..self
        }
    }

    /// All of it, for the wire. From the lowest bit: left, right, up, down, jump, a bit that is left
    /// to the game, dash and grab. Then comes a byte for `stick`, and one for `stick_y`. This is also
    /// how it is serialized.
    pub fn to_bits(self) -> u32 {
        let buttons = [
            self.grab, self.dash, false, self.jump, self.down, self.up, self.right, self.left,
        ];
        let buttons = buttons
            .iter()
            .fold(0, |bits, &held| bits << 1 | u8::from(held));
        u32::from_le_bytes([
            buttons,
            self.stick.cast_unsigned(),
            self.stick_y.cast_unsigned(),
            0,
        ])
    }

    /// The reverse of [`to_bits`](Self::to_bits). Bits that name nothing are ignored.
    pub fn from_bits(bits: u32) -> Self {
        let [buttons, stick, stick_y, _] = bits.to_le_bytes();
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
            stick_y: stick_y.cast_signed(),
        }
    }

    /// Which way it is steered, and whether up or down is held: each -1, 0 or 1.
    #[inline]
    pub(super) fn directions(self) -> (i32, i32) {
        let sign = |less: bool, more: bool| i32::from(more) - i32::from(less);
        match self.stick | self.stick_y {
            0 => (sign(self.left, self.right), sign(self.up, self.down)),
            _ => (
                self.tilt().signum(),
                (2 * self.tilt_y() / Self::FULL_TILT).signum(),
            ),
        }
    }

    /// How hard it is steered down, in percent.
    pub(super) fn tilt_y(self) -> i32 {
        tilt(self.up, self.down, self.stick_y)
    }

    /// How hard it is steered to the right, in percent.
    #[inline]
    pub(super) fn tilt(self) -> i32 {
        tilt(self.left, self.right, self.stick)
    }
}

#[inline]
fn tilt(less: bool, more: bool, stick: i8) -> i32 {
    if less || more {
        (i32::from(more) - i32::from(less)) * Input::FULL_TILT
    } else {
        i32::from(stick).clamp(-Input::FULL_TILT, Input::FULL_TILT)
    }
}

const fn percent(axis: f32) -> i8 {
    let percent = axis.clamp(-1.0, 1.0) * Input::FULL_TILT as f32;
    (percent + 0.5f32.copysign(percent)) as i8
}

/// The low half of its [bits](Input::to_bits). That has no room for `stick_y`, which becomes `up` or
/// `down`.
impl From<Input> for u16 {
    fn from(mut input: Input) -> Self {
        if input.stick_y != 0 {
            let (_, y) = input.directions();
            (input.up, input.down) = (y < 0, y > 0);
        }
        input.to_bits() as Self
    }
}

impl From<u16> for Input {
    fn from(bits: u16) -> Self {
        Self::from_bits(bits.into())
    }
}
