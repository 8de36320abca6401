//! Who presses the hero's buttons.

use std::collections::VecDeque;

use pixelstep::Point;
use pixelstep_sandbox::{Action, Inputs};

/// Something that the hero does by itself, with inputs from the guide.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Errand {
    Explore,
    GoTo(Point),
}

/// By default, the player.
#[derive(Default)]
pub(crate) struct Driver {
    errand: Option<Errand>,
    script: VecDeque<Action>,
    /// Whether the player takes over when the script ends.
    is_last: bool,
}

impl Driver {
    pub(crate) fn replaying(inputs: Inputs) -> Self {
        let mut driver = Self::default();
        driver.follow(inputs, true);
        driver
    }

    pub(crate) fn on(errand: Errand) -> Self {
        Self {
            errand: Some(errand),
            ..Self::default()
        }
    }

    pub(crate) fn follow(&mut self, inputs: Inputs, is_last: bool) {
        (self.script, self.is_last) = (inputs.into_actions().collect(), is_last);
    }

    /// For a change that would throw the script off its path. An errand is planned again.
    pub(crate) fn drop_script(&mut self) {
        (self.script, self.is_last) = Default::default();
    }

    pub(crate) fn next(&mut self) -> Option<Action> {
        let action = self.script.pop_front();
        if self.is_last && self.script.is_empty() {
            *self = Self::default();
        }
        action
    }

    /// The errand, while it has no script.
    pub(crate) fn unplanned(&self) -> Option<Errand> {
        self.errand.filter(|_| self.script.is_empty())
    }

    pub(crate) fn target(&self) -> Option<Point> {
        match self.errand? {
            Errand::GoTo(target) => Some(target),
            Errand::Explore => None,
        }
    }

    pub(crate) fn is_demo(&self) -> bool {
        self.errand
            .map_or(!self.script.is_empty(), |errand| errand == Errand::Explore)
    }
}
