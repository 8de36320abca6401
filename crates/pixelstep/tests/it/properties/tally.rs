//! Counts what a property really tried, so that it cannot pass by trying nothing.

use std::cell::RefCell;
use std::collections::BTreeMap;

use pixelstep::{Id, Kind, Moved, Side};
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

/// The least that gates, belts, top-down rules and sensors must do in any script.
pub(super) const FEATURES: &[(&str, u64)] = &[
    ("a gate stops", 15),
    ("a belt takes a body", 100),
    ("a top-down body goes", 1000),
    ("a top-down body is moved", 50),
    ("a passenger is stopped", 50),
    ("a passenger touches a sensor", 20),
    ("a sensor sweeps a body", 20),
];

/// The least for scripts with everything in them.
pub(super) fn all_counts() -> Vec<(&'static str, u64)> {
    let mixed = [
        ("a turned body is moved", 200),
        ("a body is towed", 300),
        ("a body tows", 200),
    ];
    [MOVES, CROWDS, FEATURES, &mixed].concat()
}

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
            self.add(what, 1);
        }
    }

    pub(super) fn add(&mut self, what: &str, times: usize) {
        *self.0.entry(what.into()).or_default() += times as u64;
    }

    /// Plays a call, and counts what came of it.
    pub(super) fn play(&mut self, stage: &mut Stage, call: &Call) -> Done {
        let before = stage.states();
        let done = stage.play(call);
        let after = stage.states();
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
            Done::Reshaped { blocker, .. } => {
                self.count_if(blocker.is_none(), "shape fits");
                self.count_if(blocker.is_some(), "shape is blocked");
            }
            _ => {}
        }
        if let Done::Moved(id, ..) | Done::Shot(id, ..) | Done::Drove(id, ..) = done {
            self.count_features(stage, id, &done, &before, &after);
        }
        done
    }

    fn count_features(
        &mut self,
        stage: &Stage,
        mover: Id,
        done: &Done,
        before: &[State],
        after: &[State],
    ) {
        let (world, down) = (stage.world(), |id| stage.scene.down(id));
        let collider = |id| world.collider(id).unwrap();
        let (hits, encounters) = match done {
            Done::Moved(.., moved) | Done::Shot(.., moved) => {
                ([moved.blocked_x, moved.blocked_y], &moved.encounters)
            }
            Done::Drove(.., moved) => ([None; 2], &moved.encounters),
            _ => return,
        };
        for hit in hits.iter().flatten() {
            self.count_if(
                collider(hit.id).kind() == Kind::OneWay && down(hit.id) != down(mover),
                "a gate stops",
            );
        }
        for encounter in encounters {
            let is_sweep =
                collider(mover).kind() == Kind::Sensor && encounter.sensors.contains(&mover);
            self.count_if(encounter.blocked.is_some(), "a passenger is stopped");
            self.count_if(is_sweep, "a sensor sweeps a body");
            self.count_if(
                !is_sweep && !encounter.sensors.is_empty(),
                "a passenger touches a sensor",
            );
        }
        for (old, new) in before.iter().zip(after) {
            let (id, body) = (old.id, collider(old.id));
            if old.at == new.at || !body.kind().is_body() {
                continue;
            }
            let (is_top_down, is_turned) = (body.rules().is_top_down(), down(id) != Side::Bottom);
            let is_on_belt = old
                .floor
                .is_some_and(|floor| collider(floor).surface_speed() != 0.0);
            let is_towed = world.attached_to(id) == Ok(Some(mover));
            for (happened, what) in [
                (id == mover && is_on_belt, "a belt takes a body"),
                (id == mover && is_top_down, "a top-down body goes"),
                (id != mover && is_top_down, "a top-down body is moved"),
                (id != mover && is_turned, "a turned body is moved"),
                (is_towed, "a body is towed"),
                (is_towed && collider(mover).kind().is_body(), "a body tows"),
            ] {
                self.count_if(happened, what);
            }
        }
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
