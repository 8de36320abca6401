//! Plays every way to leave one place, and reports where each ends.

use std::collections::VecDeque;

use pixelstep::Input;
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::choices::{self, Choice, Choices, direction, hold, steer};
use super::line::{Care, Flown, Line};
use super::place::{Pace, Place, Surface, surface};
use super::player::{End, Player, Pose, Snapshot, Support};
use super::script::Script;
use super::stage::Stage;

/// A line that lasts longer than this many ticks is given up.
const LONGEST_LINE: u32 = 4096;
/// How many different waits are tried in one period of a platform.
const WAITS_PER_PERIOD: u32 = 24;
/// A rider stays on for this many more laps, to meet a platform with another period.
const EXTRA_LAPS: u32 = 3;

#[derive(Clone)]
pub(crate) struct Arrival {
    pub place: Place,
    pub script: Script,
    pub is_on_roof: bool,
    /// Left out if the caller has no use for it.
    pub snapshot: Option<Box<Snapshot>>,
}

#[derive(Clone, Default)]
pub(crate) struct Findings {
    /// The cheapest way to each place.
    pub arrivals: Vec<Arrival>,
    /// The cheapest way to each target, and to each key after those, by its index.
    pub targets: Vec<(usize, Script)>,
    pub outlook: Outlook,
    pub is_cut_short: bool,
}

/// What can happen to the body on leaving a place, besides coming to another.
#[derive(Clone, Copy, Default)]
pub(crate) struct Outlook {
    pub can_die: bool,
    pub can_finish: bool,
    pub has_checkpoint: bool,
    /// A key that it can touch.
    pub key: Option<u32>,
    /// Not every way has been tried.
    pub is_unknown: bool,
}

impl Outlook {
    pub(crate) fn or(self, other: Self) -> Self {
        Self {
            can_die: self.can_die || other.can_die,
            can_finish: self.can_finish || other.can_finish,
            has_checkpoint: self.has_checkpoint || other.has_checkpoint,
            key: self.key.or(other.key),
            is_unknown: self.is_unknown || other.is_unknown,
        }
    }
}

#[derive(Clone)]
struct Fork {
    snapshot: Snapshot,
    script: Script,
    choices: Choices,
    care: Care,
}

impl Fork {
    fn new(player: &Player, script: &Script, choices: Choices, care: Care) -> Option<Self> {
        choices.first()?;
        Some(Self {
            snapshot: player.save().ok()?,
            script: script.clone(),
            choices,
            care,
        })
    }
}

/// How far the search of one place has got. A [`Scout`] takes it farther.
#[derive(Clone)]
pub(crate) struct Trip {
    pub findings: Findings,
    home: Place,
    start: Pose,
    /// The choices of each are played in order, and this many of the first have been.
    forks: VecDeque<Fork>,
    choices_played: usize,
    arrival_at: FxHashMap<Place, usize>,
    /// The platforms whose paths a line has touched.
    touched: SmallVec<[usize; 4]>,
    /// Whether the present line has.
    has_touched: bool,
    /// The lines that are worth trying again after a wait, each with its run-up.
    timed: Vec<(Script, Choice)>,
    /// The wait so far, the state after it, and how many of the timed lines are still to run up.
    waited: Script,
    after_wait: Snapshot,
    run_ups_left: usize,
    last_tick: u64,
}

impl Trip {
    pub(crate) fn new(
        stage: &Stage,
        player: &mut Player,
        start: &Snapshot,
        home: Place,
        most_ticks: u64,
    ) -> Self {
        let mut forks = VecDeque::new();
        if player.restore(stage, start).is_ok() {
            let ahead = match home.pace {
                Pace::Running(direction) => Some(direction.into()),
                _ => None,
            };
            let walks = choices::walks(player).into_iter().map(hold).collect();
            let take_offs = choices::take_offs(player, ahead);
            for (choices, care) in [(walks, Care::Walk), (take_offs, Care::TakeOff)] {
                forks.extend(Fork::new(player, &Script::default(), choices, care));
            }
        }
        Self {
            findings: Findings::default(),
            home,
            start: start.pose,
            forks,
            choices_played: 0,
            arrival_at: FxHashMap::default(),
            touched: SmallVec::new(),
            has_touched: false,
            timed: Vec::new(),
            waited: Script::default(),
            after_wait: start.clone(),
            run_ups_left: 0,
            last_tick: player.played + most_ticks,
        }
    }
}

pub(crate) struct Scout<'a> {
    pub stage: &'a Stage,
    pub player: &'a mut Player,
    pub flown: &'a mut Flown,
    /// Whether the caller wants the state in which a script of this cost comes to a place.
    pub wants: &'a dyn Fn(&Place, u32) -> bool,
    pub trip: &'a mut Trip,
}

impl Scout<'_> {
    /// Plays one line, one run-up or one wait. Returns whether there is more to play.
    pub(crate) fn advance(&mut self) -> bool {
        if self.trip.run_ups_left > 0 {
            return self.run_up().is_ok();
        }
        let Some(fork) = self.trip.forks.pop_front() else {
            return self.wait() == Ok(true);
        };
        if self.player.played > self.trip.last_tick {
            self.trip.findings.is_cut_short = true;
            return false;
        }
        self.play(&fork, fork.choices[self.trip.choices_played]);
        self.trip.choices_played = (self.trip.choices_played + 1) % fork.choices.len();
        if self.trip.choices_played > 0 {
            self.trip.forks.push_front(fork);
        }
        true
    }

    /// Waits, to play the lines that touched a platform's path at another moment of its period.
    /// Says whether it did.
    fn wait(&mut self) -> Result<bool, End> {
        let pause = self.next_pause(self.trip.waited.ticks());
        let Some(pause) = pause.filter(|_| !self.trip.timed.is_empty()) else {
            return Ok(false);
        };
        self.player.restore(self.stage, &self.trip.after_wait)?;
        let mut waited = std::mem::take(&mut self.trip.waited);
        for _ in 0..pause {
            self.step(&mut waited, choices::idle(&self.trip.start))?;
        }
        (self.trip.waited, self.trip.after_wait) = (waited, self.player.save()?);
        self.trip.run_ups_left = self.trip.timed.len();
        Ok(Place::of(self.stage, self.player) == self.trip.home)
    }

    fn run_up(&mut self) -> Result<(), End> {
        let trip = &mut *self.trip;
        let (run_up, choice) = trip.timed[trip.timed.len() - trip.run_ups_left].clone();
        trip.run_ups_left -= 1;
        self.player.restore(self.stage, &trip.after_wait)?;
        let mut script = trip.waited.clone();
        if (run_up.inputs()).all(|input| self.step(&mut script, input).is_ok()) {
            let fork = Fork::new(self.player, &script, smallvec![choice], Care::Whole);
            self.trip.forks.extend(fork);
        }
        Ok(())
    }

    /// How much longer to wait, unless every moment has been tried.
    fn next_pause(&self, waited: u32) -> Option<u32> {
        let periods = self
            .trip
            .touched
            .iter()
            .map(|&it| self.stage.sweeps[it].period);
        let (shortest, longest) = (periods.clone().min()?, periods.max()?);
        let end = match self.trip.home.surface {
            Surface::Platform(own) if shortest != longest => {
                longest + EXTRA_LAPS * self.stage.sweeps[own as usize].period
            }
            _ => longest,
        };
        let pause = (shortest.max(longest / 4) / WAITS_PER_PERIOD).max(3);
        (waited + pause < end && !self.trip.findings.is_cut_short).then_some(pause)
    }

    /// Plays one line, and asks for another if it ends badly.
    fn play(&mut self, fork: &Fork, choice: Choice) {
        self.trip.has_touched = false;
        let end = self.follow(fork, choice);
        let (now, start) = (self.player.pose, &fork.snapshot.pose);
        let is_timed = self.trip.has_touched
            && self.trip.home.is_restful()
            && match fork.care {
                Care::Walk => choice.input != Input::default(),
                Care::TakeOff => self.flown.claim_timing(self.stage, start, choice.input),
                _ => false,
            };
        if is_timed {
            self.trip.timed.push((fork.script.clone(), choice));
        }
        let again = match fork.care {
            Care::Walk if start.support == Support::Floor && !choice.input.down => {
                let is_barred = end == Err(End::Died) || now.blocked != 0;
                let x = direction(choice.input);
                let can_crawl = x != 0 && self.player.controller.crouch().is_some();
                (is_barred && can_crawl).then(|| (hold(steer([x, 1])), Care::Walk))
            }
            Care::TakeOff
                if self.flown.has_air_control
                    && matches!(self.trip.home.pace, Pace::Running(_)) =>
            {
                let has_fallen = end == Err(End::Died)
                    || now.at[1] > start.at[1]
                        && surface(self.stage, &now) != self.trip.home.surface;
                has_fallen.then_some((choice, Care::Close))
            }
            _ => None,
        };
        self.trip.forks.extend(again.map(|(choice, care)| Fork {
            snapshot: fork.snapshot.clone(),
            script: fork.script.clone(),
            choices: smallvec![choice],
            care,
        }));
    }

    /// Plays one line.
    fn follow(&mut self, fork: &Fork, choice: Choice) -> Result<(), End> {
        let (stage, mut script) = (self.stage, fork.script.clone());
        self.player.restore(stage, &fork.snapshot)?;
        let mut line = Line::new(stage, self.player, self.trip.home, choice, fork.care);
        if choice.is_press
            && let Some(release) = choices::release_for(choice.input, &self.player.pose)
        {
            self.step(&mut script, release)?;
        }
        for _ in 0..LONGEST_LINE {
            let before = self.player.pose;
            self.step(&mut script, choice.input)?;
            let (player, forks) = (&*self.player, &mut self.trip.forks);
            line.advance(stage, &before, player, self.flown, |choices, care| {
                forks.extend(Fork::new(player, &script, choices, care));
            });
            let place = Place::arrived_at(stage, &self.trip.start, &before, player);
            if let Some(place) = place.filter(|&it| it != self.trip.home || line.ticks_in_air > 0) {
                return self.arrive(place, script);
            }
            if line.is_over {
                return Ok(());
            }
        }
        Err(End::Lost)
    }

    #[inline]
    fn step(&mut self, script: &mut Script, input: Input) -> Result<(), End> {
        let had_key = self.player.pose.key.is_some();
        let result = self.player.step(self.stage, input);
        script.push(input);
        for &index in &self.player.near {
            if self.stage.at_platforms[index].contains(self.player.pose.position) {
                self.trip.has_touched = true;
                if !self.trip.touched.contains(&index) {
                    self.trip.touched.push(index);
                }
            }
        }
        let (findings, player) = (&mut self.trip.findings, &*self.player);
        findings.outlook.can_die |= result == Err(End::Died);
        result?;
        findings.outlook.has_checkpoint |= player.is_at_checkpoint;
        findings.outlook.key = findings.outlook.key.or(player.keys.first().copied());
        let targets = &self.stage.targets.all;
        let keys = player.keys.iter().map(|&key| targets.len() + key as usize);
        for target in player.covered(self.stage).chain(keys) {
            findings.outlook.can_finish |= targets.get(target).is_some_and(|it| it.is_exit);
            match findings.targets.iter_mut().find(|(it, _)| *it == target) {
                // That route might not replay. The chapter after the key will find one that does.
                _ if had_key => {}
                Some((_, best)) if best.cost() <= script.cost() => {}
                Some((_, best)) => best.clone_from(script),
                None => findings.targets.push((target, script.clone())),
            }
        }
        Ok(())
    }

    fn arrive(&mut self, place: Place, script: Script) -> Result<(), End> {
        let (arrivals, cost) = (&mut self.trip.findings.arrivals, script.cost());
        let known = self.trip.arrival_at.get(&place).copied();
        if place == self.trip.home || known.is_some_and(|it| arrivals[it].script.cost() <= cost) {
            return Ok(());
        }
        let snapshot = (self.wants)(&place, cost).then(|| self.player.save());
        let arrival = Arrival {
            place,
            script,
            is_on_roof: self.stage.is_on_roof(self.player.pose.position),
            snapshot: snapshot.transpose()?.map(Box::new),
        };
        match known {
            Some(index) => arrivals[index] = arrival,
            None => {
                self.trip.arrival_at.insert(place, arrivals.len());
                arrivals.push(arrival);
            }
        }
        Ok(())
    }
}
