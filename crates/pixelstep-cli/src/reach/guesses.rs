//! What the answer rests on that neither the level nor the user gave.

use anyhow::Result;

use crate::args::{Loaded, Setup};

#[derive(Clone, Copy)]
pub(super) enum Guess {
    Spawn,
    Size,
    Jump,
}

impl Guess {
    pub(super) fn all(setup: &Setup, loaded: &Loaded) -> Result<Vec<Self>> {
        let hero = loaded.sandbox.hero();
        let is_own_size = loaded.level.hero_size() == Some((hero.width(), hero.height()));
        let known = [
            (Self::Spawn, hero.spawn.is_some()),
            (Self::Size, is_own_size || setup.sets(&["size", "shape"])?),
            (Self::Jump, setup.sets(&["jump_height"])?),
        ];
        let guesses = known.into_iter().filter(|(_, is_known)| !is_known);
        Ok(guesses.map(|(guess, _)| guess).collect())
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Spawn => "spawn",
            Self::Size => "size",
            Self::Jump => "jump",
        }
    }

    pub(super) fn line(self) -> &'static str {
        match self {
            Self::Spawn => {
                "the level has no spawn, so the start is a guess, and all below rests on it; give it with --spawn"
            }
            Self::Size => "the size is assumed; give it with --hero-size",
            Self::Jump => "the jump is assumed; give it with --jump-height",
        }
    }
}
