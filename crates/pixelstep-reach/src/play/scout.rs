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

pub(crate) struct Arrival {
    pub place: Place,
    pub script: Script,
    pub is_on_roof: bool,
    /// Left out if the caller has no use for it.
    pub snapshot: Option<Box<Snapshot>>,
}

#[derive(Default)]
pub(crate) struct Findings {
    /// The cheapest way to each place.
    pub arrivals: Vec<Arrival>,
    /// The cheapest way to each target, by its index.
    pub targets: Vec<(usize, Script)>,
    pub can_die: bool,
    pub is_cut_short: bool,
}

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

pub(crate) struct Scout<'a> {
    stage: &'a Stage,
    player: &'a mut Player,
    flown: &'a mut Flown,
    /// Whether the caller wants the state in which a script of this cost comes to a place.
    wants: &'a dyn Fn(&Place, u32) -> bool,
    home: Place,
    start: Pose,
    forks: VecDeque<Fork>,
    findings: Findings,
    arrival_at: FxHashMap<Place, usize>,
    /// The platforms whose paths a line has touched.
    touched: SmallVec<[usize; 4]>,
    /// Whether the present line has.
    has_touched: bool,
    /// The lines that are worth trying again after a wait, each with its run-up.
    timed: Vec<(Script, Choice)>,
    last_tick: u64,
}

impl<'a> Scout<'a> {
    pub(crate) fn new(
        stage: &'a Stage,
        player: &'a mut Player,
        flown: &'a mut Flown,
        wants: &'a dyn Fn(&Place, u32) -> bool,
        home: Place,
        most_ticks: u64,
    ) -> Self {
        Self {
            last_tick: player.played + most_ticks,
            start: Pose::default(),
            stage,
            player,
            flown,
            wants,
            home,
            forks: VecDeque::new(),
            findings: Findings::default(),
            arrival_at: FxHashMap::default(),
            touched: SmallVec::new(),
            has_touched: false,
            timed: Vec::new(),
        }
    }

    pub(crate) fn explore(mut self, start: &Snapshot) -> Findings {
        self.start = start.pose;
        if self.player.restore(self.stage, start).is_ok() {
            let ahead = match self.home.pace {
                Pace::Running(direction) => Some(direction.into()),
                _ => None,
            };
            let walks = choices::walks(self.player).into_iter().map(hold).collect();
            let take_offs = choices::take_offs(self.player, ahead);
            for (choices, care) in [(walks, Care::Walk), (take_offs, Care::TakeOff)] {
                (self.forks).extend(Fork::new(self.player, &Script::default(), choices, care));
            }
            self.play_forks();
            self.wait(start).ok();
        }
        self.findings
    }

    fn play_forks(&mut self) {
        while let Some(fork) = self.forks.pop_front() {
            for &choice in &fork.choices {
                if self.player.played > self.last_tick {
                    self.findings.is_cut_short = true;
                    return self.forks.clear();
                }
                self.play(&fork, choice);
            }
        }
    }

    /// Plays the lines that touched a platform's path again, at other moments of its period.
    fn wait(&mut self, start: &Snapshot) -> Result<(), End> {
        let timed = std::mem::take(&mut self.timed);
        let (mut waited, mut now) = (Script::default(), start.clone());
        while let Some(pause) = self
            .next_pause(waited.ticks())
            .filter(|_| !timed.is_empty())
        {
            self.player.restore(self.stage, &now)?;
            for _ in 0..pause {
                self.step(&mut waited, choices::idle(&start.pose))?;
            }
            if Place::of(self.stage, self.player) != self.home {
                break;
            }
            now = self.player.save()?;
            for (run_up, choice) in &timed {
                self.player.restore(self.stage, &now)?;
                let mut script = waited.clone();
                if (run_up.inputs()).all(|input| self.step(&mut script, input).is_ok()) {
                    let fork = Fork::new(self.player, &script, smallvec![*choice], Care::Whole);
                    self.forks.extend(fork);
                }
            }
            self.play_forks();
        }
        Ok(())
    }

    /// How much longer to wait, unless every moment has been tried.
    fn next_pause(&self, waited: u32) -> Option<u32> {
        let periods = self.touched.iter().map(|&it| self.stage.sweeps[it].period);
        let (shortest, longest) = (periods.clone().min()?, periods.max()?);
        let end = match self.home.surface {
            Surface::Platform(own) if shortest != longest => {
                longest + EXTRA_LAPS * self.stage.sweeps[own as usize].period
            }
            _ => longest,
        };
        let pause = (shortest.max(longest / 4) / WAITS_PER_PERIOD).max(3);
        (waited + pause < end && !self.findings.is_cut_short).then_some(pause)
    }

    /// Plays one line, and asks for another if it ends badly.
    fn play(&mut self, fork: &Fork, choice: Choice) {
        self.has_touched = false;
        let end = self.follow(fork, choice);
        let (now, start) = (self.player.pose, &fork.snapshot.pose);
        let is_timed = self.has_touched
            && self.home.is_restful()
            && match fork.care {
                Care::Walk => choice.input != Input::default(),
                Care::TakeOff => self.flown.claim_timing(self.stage, start, choice.input),
                _ => false,
            };
        if is_timed {
            self.timed.push((fork.script.clone(), choice));
        }
        let again = match fork.care {
            Care::Walk if start.support == Support::Floor && !choice.input.down => {
                let is_barred = end == Err(End::Died) || now.blocked != 0;
                let x = direction(choice.input);
                let can_crawl = x != 0 && self.player.controller.crouch().is_some();
                (is_barred && can_crawl).then(|| (hold(steer([x, 1])), Care::Walk))
            }
            Care::TakeOff
                if self.flown.has_air_control && matches!(self.home.pace, Pace::Running(_)) =>
            {
                let has_fallen = end == Err(End::Died)
                    || now.at[1] > start.at[1] && surface(self.stage, &now) != self.home.surface;
                has_fallen.then_some((choice, Care::Close))
            }
            _ => None,
        };
        self.forks.extend(again.map(|(choice, care)| Fork {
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
        let mut line = Line::new(stage, self.player, self.home, choice, fork.care);
        if choice.is_press
            && let Some(release) = choices::release_for(choice.input, &self.player.pose)
        {
            self.step(&mut script, release)?;
        }
        for _ in 0..LONGEST_LINE {
            let before = self.player.pose;
            self.step(&mut script, choice.input)?;
            let (player, forks) = (&*self.player, &mut self.forks);
            line.advance(stage, &before, player, self.flown, |choices, care| {
                forks.extend(Fork::new(player, &script, choices, care));
            });
            let place = Place::arrived_at(stage, &self.start, &before, player);
            if let Some(place) = place.filter(|&it| it != self.home || line.ticks_in_air > 0) {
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
        let result = self.player.step(self.stage, input);
        script.push(input);
        for &index in &self.player.near {
            if self.stage.at_platforms[index].contains(self.player.pose.position) {
                self.has_touched = true;
                if !self.touched.contains(&index) {
                    self.touched.push(index);
                }
            }
        }
        self.findings.can_die |= result == Err(End::Died);
        result?;
        for target in self.player.covered(self.stage) {
            match self
                .findings
                .targets
                .iter_mut()
                .find(|(it, _)| *it == target)
            {
                Some((_, best)) if best.cost() <= script.cost() => {}
                Some((_, best)) => best.clone_from(script),
                None => self.findings.targets.push((target, script.clone())),
            }
        }
        Ok(())
    }

    fn arrive(&mut self, place: Place, script: Script) -> Result<(), End> {
        let (arrivals, cost) = (&mut self.findings.arrivals, script.cost());
        let known = self.arrival_at.get(&place).copied();
        if place == self.home || known.is_some_and(|it| arrivals[it].script.cost() <= cost) {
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
                self.arrival_at.insert(place, arrivals.len());
                arrivals.push(arrival);
            }
        }
        Ok(())
    }
}
