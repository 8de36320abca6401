//! Plays every way to leave one place, and reports where each ends.
//!
//! A *line* holds the same buttons until the body comes to another place or dies. Lines along the
//! ground fork into a jump on every second tick, and each such jump is played to its end. That is
//! what finds any jump with a window of three ticks. Flights fork too, to steer and to let go of
//! the button, but only where no flight from the same region has been in much the same state.

use std::collections::VecDeque;

use pixelstep::Input;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::{SmallVec, smallvec};

use super::choices::{self, Choice, Choices, direction, hold, steer};
use super::place::{Pace, Place, surface};
use super::player::{End, Player, Pose, Snapshot, Support};
use super::script::Script;
use super::stage::Stage;

/// A line that lasts longer than this many ticks is given up.
const LONGEST_LINE: u32 = 4096;
/// How many different waits are tried in one period of a platform.
const WAITS_PER_PERIOD: u32 = 24;
/// Among platforms with different periods, a wait lasts for up to this many of the longest.
const MOST_LAPS: u32 = 4;

/// The states that flights from one region have been in.
#[derive(Default)]
pub(crate) struct Flown(FxHashSet<Mark>);

/// A state in the air, roughly.
type Mark = ([i32; 2], [i8; 2], u8, u8);

impl Flown {
    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }
}

pub(crate) struct Arrival {
    pub place: Place,
    pub script: Script,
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

/// How much trouble is taken over a line.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Care {
    /// It follows the ground, and forks into take-offs.
    Walk,
    /// It is played to its end. If that is a bad one, it is played again as `Close`.
    TakeOff,
    /// It forks on every second tick, into `Whole` lines.
    Close,
    /// It is played to its end.
    Whole,
    /// It ends where another line has been.
    Rough,
}

struct Fork {
    snapshot: Snapshot,
    script: Script,
    choices: Choices,
    care: Care,
}

pub(crate) struct Scout<'a> {
    stage: &'a Stage,
    player: &'a mut Player,
    /// With none, flights do not fork.
    flown: Option<&'a mut Flown>,
    /// Whether the caller wants the state in which a script of this cost comes to a place.
    wants: &'a dyn Fn(&Place, u32) -> bool,
    home: Place,
    forks: VecDeque<Fork>,
    findings: Findings,
    arrival_at: FxHashMap<Place, usize>,
    /// The platforms whose paths a line has touched.
    touched: SmallVec<[usize; 4]>,
    last_tick: u64,
}

impl<'a> Scout<'a> {
    pub(crate) fn new(
        stage: &'a Stage,
        player: &'a mut Player,
        flown: Option<&'a mut Flown>,
        wants: &'a dyn Fn(&Place, u32) -> bool,
        home: Place,
        most_ticks: u64,
    ) -> Self {
        Self {
            last_tick: player.played + most_ticks,
            stage,
            player,
            flown,
            wants,
            home,
            forks: VecDeque::new(),
            findings: Findings::default(),
            arrival_at: FxHashMap::default(),
            touched: SmallVec::new(),
        }
    }

    pub(crate) fn explore(mut self, start: &Snapshot) -> Findings {
        if self.player.restore(self.stage, start).is_ok() {
            self.set_out(&Script::default());
            if self.home.is_restful() && !self.touched.is_empty() {
                self.wait(start).ok();
            }
        }
        self.findings
    }

    /// Plays every line from where the player is.
    fn set_out(&mut self, script: &Script) {
        let ahead = match self.home.pace {
            Pace::Running(direction) => Some(direction.into()),
            _ => None,
        };
        self.fork(
            script,
            choices::walks(self.player).into_iter().map(hold).collect(),
            Care::Walk,
        );
        self.fork(
            script,
            choices::take_offs(self.player, ahead),
            Care::TakeOff,
        );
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

    /// Sets out again at other moments of the platforms' periods.
    fn wait(&mut self, start: &Snapshot) -> Result<(), End> {
        let idle = choices::idle(&start.pose);
        let (mut script, mut now) = (Script::default(), start.clone());
        loop {
            let periods = self.touched.iter().map(|&it| self.stage.sweeps[it].period);
            let (shortest, longest) = (periods.clone().min(), periods.max());
            let (shortest, longest) = (shortest.unwrap_or(1), longest.unwrap_or(1));
            let is_carried = start.pose.carrier.is_some();
            let laps = if is_carried && shortest != longest {
                MOST_LAPS
            } else {
                1
            };
            let pause = (shortest.max(longest / 4) / WAITS_PER_PERIOD).max(3);
            if script.ticks() + pause >= longest * laps || self.findings.is_cut_short {
                return Ok(());
            }
            self.player.restore(self.stage, &now)?;
            for _ in 0..pause {
                self.step(&mut script, idle)?;
            }
            if Place::of(self.stage, self.player) != self.home {
                return Ok(());
            }
            now = self.player.save()?;
            self.set_out(&script);
        }
    }

    fn fork(&mut self, script: &Script, choices: Choices, care: Care) {
        if !choices.is_empty()
            && let Ok(snapshot) = self.player.save()
        {
            self.forks.push_back(Fork {
                snapshot,
                script: script.clone(),
                choices,
                care,
            });
        }
    }

    fn play(&mut self, fork: &Fork, choice: Choice) {
        let end = self.follow(fork, choice);
        let (now, start) = (self.player.pose, &fork.snapshot.pose);
        let again = match fork.care {
            Care::Walk if start.support == Support::Floor && !choice.input.down => {
                let is_barred = end == Err(End::Died) || now.blocked != 0;
                let x = direction(choice.input);
                let can_crawl = x != 0 && self.player.controller.crouch().is_some();
                (is_barred && can_crawl).then(|| (hold(steer([x, 1])), Care::Walk))
            }
            Care::TakeOff if self.flown.is_some() && self.home.is_safe() => {
                let has_fallen = end == Err(End::Died)
                    || now.at[1] > start.at[1] && surface(self.stage, &now) != self.home.surface;
                has_fallen.then_some((choice, Care::Close))
            }
            _ => None,
        };
        if let Some((choice, care)) = again {
            self.forks.push_back(Fork {
                snapshot: fork.snapshot.clone(),
                script: fork.script.clone(),
                choices: smallvec![choice],
                care,
            });
        }
    }

    /// Plays one line.
    fn follow(&mut self, fork: &Fork, Choice { input, is_press }: Choice) -> Result<(), End> {
        let (mut script, care) = (fork.script.clone(), fork.care);
        self.player.restore(self.stage, &fork.snapshot)?;
        let held = self.player.pose.held;
        if is_press && (held.jump && input.jump || held.dash && input.dash) {
            self.step(&mut script, held.with_jump(false).with_dash(false))?;
        }
        let coyote_ticks = u32::from(self.player.controller.feel().coyote_ticks());
        let mut mark = self.mark(care);
        let (mut ticks_in_air, mut may_jump_late) = (0, self.player.pose.support != Support::Air);
        may_jump_late &= !is_press && self.home.is_safe();
        for age in 1..=LONGEST_LINE {
            let before = self.player.pose;
            self.step(&mut script, input)?;
            let now = self.player.pose;
            let has_stalled = now.is_same_as(&before);
            let place = Place::arrived_at(self.stage, &before, self.player);
            let has_arrived = place.is_some_and(|it| it != self.home || ticks_in_air > 0);
            if now.support != Support::Air {
                let is_due = age % 2 == 0 && now.at != fork.snapshot.pose.at || has_stalled;
                let is_moving_on = input != Input::default() && ticks_in_air == 0;
                if care == Care::Walk && is_due && is_moving_on && self.home.is_safe() {
                    let is_running = now.support == Support::Floor && !has_stalled;
                    let ahead = is_running.then(|| direction(input));
                    self.fork(
                        &script,
                        choices::take_offs(self.player, ahead),
                        Care::TakeOff,
                    );
                }
            } else {
                ticks_in_air += 1;
                if may_jump_late && ticks_in_air <= coyote_ticks {
                    self.fork(
                        &script,
                        smallvec![choices::jump(direction(input))],
                        Care::TakeOff,
                    );
                }
                let new_mark = self.mark(care);
                if new_mark != mark
                    && let Some(flown) = &mut self.flown
                {
                    mark = new_mark;
                    if flown.0.insert(mark) {
                        let next = if care == Care::Close {
                            Care::Whole
                        } else {
                            Care::Rough
                        };
                        self.fork(&script, choices::swerves(self.player), next);
                    } else if care == Care::Rough {
                        return Ok(());
                    }
                }
            }
            if let Some(place) = place.filter(|_| has_arrived) {
                return self.arrive(place, script);
            }
            if has_stalled {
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
            if self.stage.at_platforms[index].contains(self.player.pose.position)
                && !self.touched.contains(&index)
            {
                self.touched.push(index);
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

    #[inline]
    fn mark(&self, care: Care) -> Mark {
        let (pose, scale): (&Pose, _) = (&self.player.pose, &self.stage.scale);
        let is_close = care == Care::Close;
        let at = self.stage.axes.to_own([pose.position.x, pose.position.y]);
        let cell =
            |axis: usize| at[axis].div_euclid(scale.fine[axis] * if is_close { 1 } else { 2 });
        let steps = if is_close { [2, 4] } else { [1, 2] };
        let speed = |axis: usize| {
            let (speed, top) = (i64::from(pose.speed[axis]), i64::from(scale.speed[axis]));
            (2 * speed * steps[axis] + top)
                .div_euclid(2 * top)
                .clamp(-127, 127) as i8
        };
        let is_rising = pose.held.jump && pose.speed[1] < 0;
        let flags = u8::from(is_close) | u8::from(is_rising) << 1 | u8::from(pose.can_dash) << 2;
        (
            [cell(0), cell(1)],
            [speed(0), speed(1)],
            pose.air_jumps,
            flags,
        )
    }
}
