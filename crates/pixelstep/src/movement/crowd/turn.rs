//! Taking turns. In a row or a stack each body takes its own step, the farthest one first.
//!
//! A body's step waits for those of the bodies that it pushes and carries. The waiting steps are
//! kept in a list and not on the call stack, which is small on a microcontroller.

use super::{Crowd, Force, MAX_CHAIN, Role, Slots};
use crate::Side;
use crate::movement::steps::{Step, Stop, Walk};
use crate::short::Short;
use crate::world::{Footing, Slot};

/// A step as it is passed from body to body.
#[derive(Clone, Copy)]
pub(super) struct Push {
    pub side: Side,
    pub force: Force,
    /// How many bodies have passed it on.
    pub depth: usize,
}

/// One body's step, while it waits for others.
pub(super) struct Turn {
    pub body: Slot,
    /// In the body's own axes.
    pub walk: Walk,
    pub push: Push,
    /// The checkpoint to go back to if it fails.
    start: usize,
    pub riders: Slots,
    pub phase: Phase,
    /// Those that it has yet to ask in this phase, the next one last.
    pub queue: Slots,
}

#[derive(Clone, Copy)]
pub(super) enum Phase {
    /// Asking the bodies in its way to move on. All do, or all go back to this checkpoint.
    Pushing(usize),
    /// Its step is decided, and has yet to be started.
    Decided(Result<Step, Stop>),
    /// Taking its riders along.
    Carrying(Step),
}

enum Progress {
    Ask(Slot, Push),
    Done(Result<Step, Stop>),
}

impl Crowd<'_> {
    /// Plays a turn to its end, with all the turns that it waits for.
    pub(super) fn play(&mut self, mut turn: Turn) -> Result<Step, Stop> {
        let mut waiting = Short::<Turn, 2>::new();
        let mut answer = None;
        loop {
            match self.resume(&mut turn, answer.take()) {
                Progress::Ask(other, push) => match self.turn_if_free(other, push) {
                    Some(next) => waiting.push(core::mem::replace(&mut turn, next)),
                    None => answer = Some((other, false)),
                },
                Progress::Done(step) => {
                    if step.is_err() {
                        self.roll_back(turn.start);
                        self.refused.insert(turn.body, turn.push.force);
                    }
                    answer = Some((turn.body, step.is_ok()));
                    match waiting.pop() {
                        Some(asker) => turn = asker,
                        None => return step,
                    }
                }
            }
        }
    }

    /// The turn of a body that is pushed or carried, unless it has had one or cannot move.
    pub(super) fn turn_if_free(&mut self, body: Slot, push: Push) -> Option<Turn> {
        if !self.role(body).is_yet_to_step() || self.refused.get(body) >= Some(push.force) {
            return None;
        }
        let entry = self.entry(body);
        let walk = Walk {
            may_walk: entry.motion.footing != Footing::Airborne,
            ..Walk::towards(entry.axes().to_own(push.side))
        };
        self.world.keep_window_ahead(body, walk.forward);
        if push.depth >= MAX_CHAIN || self.is_stuck(body) {
            self.refused.insert(body, push.force);
            return None;
        }
        let depth = push.depth + 1;
        let mut turn = self.begin_turn(body, walk, Push { depth, ..push });
        self.plan_push(&mut turn);
        Some(turn)
    }

    #[inline]
    pub(super) fn begin_turn(&mut self, body: Slot, walk: Walk, push: Push) -> Turn {
        let mut turn = Turn {
            body,
            walk,
            push,
            start: self.checkpoint(),
            riders: Slots::new(),
            phase: Phase::Decided(Err(Stop::Wall)),
            queue: Slots::new(),
        };
        // A body that is pushed along its own down carries only what holds on to it.
        if walk.forward.y == 0 {
            turn.riders = self.riders(body);
        } else {
            self.hold_clingers(body);
        }
        self.add_load(body, push.side, &mut turn.riders);
        self.lead(body, &mut turn.riders);
        turn
    }

    /// Queues the bodies in the way, or decides the step if there are none.
    pub(super) fn plan_push(&mut self, turn: &mut Turn) {
        turn.queue = self.in_the_way(turn);
        self.sort_front_last(&mut turn.queue, turn.push.side);
        turn.phase = if turn.queue.is_empty() {
            Phase::Decided(self.decide(turn))
        } else {
            Phase::Pushing(self.checkpoint())
        };
    }

    /// Goes on with a turn. `answer` is the body that it last asked, and whether that has stepped.
    fn resume(&mut self, turn: &mut Turn, answer: Option<(Slot, bool)>) -> Progress {
        let step = match turn.phase {
            Phase::Pushing(checkpoint) => {
                let gave_way = answer.is_none_or(|(_, stepped)| stepped);
                while gave_way && let Some(other) = turn.queue.pop() {
                    if self.role(other) != Role::Stepped {
                        return Progress::Ask(other, turn.push);
                    }
                }
                // If one cannot go, or this one could not follow, none does, and they are scenery.
                let step = gave_way.then(|| self.decide(turn));
                let step = step.filter(|step| matches!(step, Ok(_) | Err(Stop::Ledge)));
                let step = step.unwrap_or_else(|| {
                    self.roll_back(checkpoint);
                    self.decide(turn)
                });
                step.and_then(|step| self.make_way(turn, step))
            }
            Phase::Decided(step) => step.and_then(|step| self.make_way(turn, step)),
            Phase::Carrying(step) => {
                if let Some((rider, _)) = answer {
                    self.note_if_left_behind(rider, turn.push.side);
                }
                Ok(step)
            }
        };
        match (step, turn.queue.pop()) {
            (Ok(_), Some(rider)) => Progress::Ask(
                rider,
                Push {
                    force: Force::Body,
                    ..turn.push
                },
            ),
            _ => Progress::Done(step.and_then(|step| self.cross(turn, step))),
        }
    }
}

impl Push {
    pub(super) fn by_body(side: Side) -> Self {
        Self {
            side,
            force: Force::Body,
            depth: 0,
        }
    }
}
