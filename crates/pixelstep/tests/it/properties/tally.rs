//! Counts what a property really tried, so that it cannot pass by trying nothing.

use std::cell::RefCell;
use std::collections::BTreeMap;

use pixelstep::{Id, Moved};
use proptest::prelude::*;
use proptest::test_runner::TestRunner;

use super::script::Call;
use super::stage::{Done, Stage};
use crate::model::State;

/// The number of cases that the least counts are for. Each is at most half of what is usual.
const CASES: u64 = 256;

/// The least that scripts of any bodies must lead to.
pub(super) const MOVES: &[(&str, u64)] = &[
    ("move goes", 4000),
    ("move is blocked sideways", 170),
    ("move is blocked vertically", 3500),
    ("move is stuck", 900),
    ("move stops at a ledge", 3),
    ("move touches a sensor", 150),
    ("shot goes", 170),
    ("shot is blocked sideways", 40),
    ("shot is blocked vertically", 40),
    ("shot touches a sensor", 5),
    ("platform goes", 1300),
    ("platform carries", 500),
    ("platform pushes", 70),
    ("platform crushes", 300),
    ("drop", 60),
    ("shape fits", 30),
    ("shape is blocked", 15),
];

/// The least that scripts with solid bodies and crates must lead to as well.
pub(super) const CROWDS: &[(&str, u64)] = &[
    ("move pushes", 80),
    ("move pushes several", 15),
    ("move carries", 220),
    ("move carries a stack", 40),
    ("shot carries", 25),
    ("platform pushes several", 15),
    ("platform carries a stack", 120),
];

#[derive(Debug, Default)]
pub(super) struct Tally(BTreeMap<String, u64>);

/// Runs `test` on random cases, and then requires that it counted each thing in `least` that often.
pub(super) fn check<S: Strategy>(
    cases: S,
    least: &[(&str, u64)],
    test: impl Fn(S::Value, &mut Tally) -> Result<(), TestCaseError>,
) {
    let (config, tally) = (super::config(), RefCell::default());
    let scale = u64::from(config.cases);
    if let Err(failure) =
        TestRunner::new(config).run(&cases, |case| test(case, &mut tally.borrow_mut()))
    {
        panic!("{failure}");
    }
    let Tally(counts) = tally.into_inner();
    println!("{counts:#?}");
    for &(what, least) in least {
        let (count, least) = (
            counts.get(what).copied().unwrap_or(0),
            least * scale / CASES,
        );
        assert!(
            count >= least,
            "{what:?} was tried {count} times, and needs {least}"
        );
    }
}

impl Tally {
    pub(super) fn count_if(&mut self, happened: bool, what: &str) {
        if happened {
            *self.0.entry(what.into()).or_default() += 1;
        }
    }

    /// Plays a call, and counts what came of it.
    pub(super) fn play(&mut self, stage: &mut Stage, call: &Call) -> Done {
        let before = State::all_in(&stage.world);
        let done = stage.play(call);
        let after = State::all_in(&stage.world);
        match done {
            Done::Moved(id, _, ref moved) => {
                self.count_travel("move", id, &before, &after);
                self.count_report("move", moved);
            }
            Done::Shot(id, _, ref moved) => {
                self.count_travel("shot", id, &before, &after);
                self.count_report("shot", moved);
            }
            Done::Drove(id, _, ref moved) => {
                self.count_travel("platform", id, &before, &after);
                self.count_if(!moved.crushed.is_empty(), "platform crushes");
            }
            Done::Dropped(_, dropped) => self.count_if(dropped, "drop"),
            Done::Reshaped(_, _, blocker) => {
                self.count_if(blocker.is_none(), "shape fits");
                self.count_if(blocker.is_some(), "shape is blocked");
            }
            _ => {}
        }
        done
    }

    fn count_travel(&mut self, call: &str, mover: Id, before: &[State], after: &[State]) {
        let floor = |id: &Id| before.iter().find(|state| state.id == *id)?.floor;
        // Two bodies can ride each other, so the way down may have no end.
        let rides = |id| {
            std::iter::successors(floor(&id), floor)
                .take(before.len())
                .any(|under| under == mover)
        };
        let went = before
            .iter()
            .zip(after)
            .filter(|(old, new)| old.at != new.at);
        let (mover, others): (Vec<Id>, Vec<Id>) =
            went.map(|(old, _)| old.id).partition(|&id| id == mover);
        let (carried, pushed): (Vec<Id>, Vec<Id>) = others.into_iter().partition(|&id| rides(id));
        for (happened, what) in [
            (!mover.is_empty(), "goes"),
            (!pushed.is_empty(), "pushes"),
            (pushed.len() > 1, "pushes several"),
            (!carried.is_empty(), "carries"),
            (
                carried
                    .iter()
                    .any(|id| floor(id).is_some_and(|under| carried.contains(&under))),
                "carries a stack",
            ),
        ] {
            self.count_if(happened, &format!("{call} {what}"));
        }
    }

    fn count_report(&mut self, call: &str, moved: &Moved) {
        for (happened, what) in [
            (moved.blocked_x.is_some(), "is blocked sideways"),
            (moved.blocked_y.is_some(), "is blocked vertically"),
            (moved.at_ledge, "stops at a ledge"),
            (moved.stuck, "is stuck"),
            (!moved.sensors.is_empty(), "touches a sensor"),
        ] {
            self.count_if(happened, &format!("{call} {what}"));
        }
    }
}
