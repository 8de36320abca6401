//! Plays any level by itself.

use std::collections::{BTreeMap, VecDeque};

use pixelstep::{Error, Input, Stance};

use crate::{Buttons, Sandbox};

/// A manoeuvre lasts at least this many ticks, and then until the hero lands.
const SHORTEST: u32 = 24;
const LONGEST: u32 = 150;

/// Explores: tries each of a few manoeuvres on a clone of the sandbox, and takes the one that ends
/// where the hero has been least. It is as deterministic as the sandbox.
#[derive(Clone, Debug, Default)]
pub struct Autopilot {
    plan: VecDeque<Buttons>,
    /// Ticks spent in each cell of the level.
    visits: BTreeMap<(i32, i32), u32>,
    plans_made: u32,
}

#[derive(Clone, Copy)]
enum Manoeuvre {
    Walk,
    Jump,
    Hop,
    /// Straight up at first, to get round an overhang.
    Vault,
    RunUp,
    WallJumps,
    Climb,
    Descend,
}

impl Autopilot {
    /// The buttons for the sandbox's next tick.
    pub fn buttons(&mut self, sandbox: &Sandbox) -> Result<Buttons, Error> {
        let visits = self.visits.entry(cell(sandbox)).or_default();
        *visits = visits.saturating_add(1);
        if self.plan.is_empty() {
            self.plan = self.best_plan(sandbox)?;
        }
        Ok(self.plan.pop_front().unwrap_or_default())
    }

    fn best_plan(&mut self, sandbox: &Sandbox) -> Result<VecDeque<Buttons>, Error> {
        use Manoeuvre::{Climb, Descend, Hop, Jump, RunUp, Vault, Walk, WallJumps};
        self.plans_made = self.plans_made.wrapping_add(1);
        // The first of equals wins, so this makes it jump now and then on open ground.
        let [first, second] = if self.plans_made.is_multiple_of(4) {
            [Jump, Walk]
        } else {
            [Walk, Jump]
        };
        let mut best = ((true, u32::MAX), VecDeque::new());
        for direction in [sandbox.state.facing, -sandbox.state.facing] {
            for manoeuvre in [first, second, Hop, RunUp, Vault, Climb, WallJumps, Descend] {
                let (end, plan) = rehearse(sandbox, manoeuvre, direction)?;
                let lost =
                    end.deaths() > sandbox.deaths() || end.moved().position.y <= end.bounds().y;
                let cost = (lost, self.visits.get(&cell(&end)).copied().unwrap_or(0));
                if cost == (false, 0) {
                    return Ok(plan);
                }
                if cost < best.0 {
                    best = (cost, plan);
                }
            }
        }
        Ok(best.1)
    }
}

fn cell(sandbox: &Sandbox) -> (i32, i32) {
    let (feet, side) = (sandbox.moved().position, 16 * sandbox.hero().scale());
    (feet.x.div_euclid(side), feet.y.div_euclid(side))
}

/// Where a manoeuvre leads, and its buttons.
fn rehearse(
    start: &Sandbox,
    manoeuvre: Manoeuvre,
    direction: i32,
) -> Result<(Sandbox, VecDeque<Buttons>), Error> {
    let (mut sandbox, mut plan) = (start.clone(), VecDeque::new());
    let mut input = Input::default();
    for tick in 0..LONGEST {
        input = manoeuvre.input(&sandbox, tick, direction, input);
        sandbox.step(input.into())?;
        plan.push_back(input.into());
        let landed = tick >= SHORTEST && sandbox.moved().floor.is_some();
        if landed || sandbox.deaths() > start.deaths() {
            break;
        }
    }
    Ok((sandbox, plan))
}

impl Manoeuvre {
    /// Jump is never held on tick 0, so that it counts as a press on tick 1.
    fn input(self, sandbox: &Sandbox, tick: u32, direction: i32, last: Input) -> Input {
        let apex = u32::from(sandbox.feel().ticks_to_apex());
        let still = Input::default();
        let run = still.with_left(direction < 0).with_right(direction > 0);
        let stance = sandbox.controller().stance();
        match self {
            Self::Walk => run,
            Self::Jump => run.with_jump(tick > 0),
            Self::Hop => run.with_jump((1..apex / 3).contains(&tick)),
            Self::Vault if tick < apex * 2 / 3 => still.with_jump(tick > 0),
            Self::Vault => run.with_jump(true),
            Self::RunUp => run.with_jump(tick > SHORTEST / 2),
            Self::WallJumps => {
                run.with_jump(tick > 0 && !(last.jump && stance == Stance::WallSliding))
            }
            Self::Climb if stance == Stance::Climbing => still.with_up(true),
            Self::Climb => run.with_up(true),
            Self::Descend => still
                .with_down(true)
                .with_jump(tick == 2 && stance == Stance::Crouching),
        }
    }
}
