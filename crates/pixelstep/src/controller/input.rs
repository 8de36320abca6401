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
    /// Climb up a ladder.
    pub up: bool,
    /// Crouch, or climb down a ladder; with `jump`, drop through a one-way.
    pub down: bool,
    /// Jump; hold it to go higher.
    pub jump: bool,
}

impl Input {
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

    pub(super) fn x(self) -> i64 {
        i64::from(self.right) - i64::from(self.left)
    }

    pub(super) fn y(self) -> i64 {
        i64::from(self.down) - i64::from(self.up)
    }
}

/// From the lowest bit: left, right, up, down, jump. This is also how it is serialized.
impl From<Input> for u16 {
    fn from(
        Input {
            left,
            right,
            up,
            down,
            jump,
        }: Input,
    ) -> Self {
        [jump, down, up, right, left]
            .iter()
            .fold(0, |bits, &held| bits << 1 | Self::from(held))
    }
}

/// Bits that name no button are ignored.
impl From<u16> for Input {
    fn from(bits: u16) -> Self {
        let [left, right, up, down, jump] = core::array::from_fn(|bit| bits >> bit & 1 != 0);
        Self {
            left,
            right,
            up,
            down,
            jump,
        }
    }
}
