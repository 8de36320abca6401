//! The hero that plays by itself.

use pixelstep::{Input, Point};
use pixelstep_reach::{Budget, Exploration, Follower, Graph, Reach};
use pixelstep_stage::{Error, Role};

use crate::{Buttons, Sandbox, TICKS_PER_SECOND};

/// Enough for an ordinary level, and for a good part of a very large one.
const BUDGET: Budget = Budget::default().with_ticks(6_000_000);
/// How far apart the sights on one stretch of ground are, in hero widths.
const SPACING: usize = 12;
/// It gives up on a sight after twice the expected time, and this many ticks.
const PATIENCE: u64 = 600;

/// Tours the level: it goes each time to the ground that is farthest from all that it has visited.
/// It is as deterministic as the sandbox. Make a new one when the level or the hero has changed.
#[derive(Debug, Default)]
pub struct Autopilot {
    exploration: Option<Exploration>,
    tour: Option<Tour>,
    /// How many locks there were when it began to study.
    locks: usize,
}

#[derive(Debug)]
struct Tour {
    graph: Graph,
    follower: Follower,
    /// Each place worth a visit, with its distance from the nearest one visited.
    sights: Vec<(Point, u32)>,
    /// Where it is going, and the tick at which it gives up.
    heading: Option<(Point, u64)>,
    /// What is left of the hop with which it marks an arrival.
    hop_ticks: u32,
}

impl Autopilot {
    /// Studies the level for a few milliseconds, and says whether there is more to study. A front
    /// end that must not freeze calls this until there is not.
    pub fn study(&mut self, sandbox: &Sandbox) -> Result<bool, Error> {
        // A lock that has opened leads to new ground.
        let locks = sandbox.stage.with_role(Role::Lock).count();
        if std::mem::replace(&mut self.locks, locks) != locks {
            (self.exploration, self.tour) = (None, None);
        }
        if self.tour.is_none() {
            let mut exploration = match self.exploration.take() {
                Some(exploration) => exploration,
                None => sandbox.search()?.with_budget(BUDGET).start()?,
            };
            if exploration.step() {
                self.exploration = Some(exploration);
            } else {
                self.tour = Some(Tour::new(&exploration.finish(), sandbox));
            }
        }
        Ok(self.tour.is_none())
    }

    /// The buttons for the sandbox's next tick. It first studies whatever is left.
    pub fn buttons(&mut self, sandbox: &Sandbox) -> Result<Buttons, Error> {
        while self.study(sandbox)? {}
        (self.tour.as_mut()).map_or(Ok(Buttons::default()), |tour| tour.buttons(sandbox))
    }
}

impl Tour {
    fn new(reach: &Reach, sandbox: &Sandbox) -> Self {
        let spacing = SPACING * sandbox.hero().width() as usize;
        let ground = reach.ground().filter(|it| it.is_reached && !it.is_in_trap);
        // It keeps a little way from each end, so as not to hang over a ledge.
        let sights = ground.flat_map(|ground| {
            let margin = (sandbox.hero().width() as usize).min((ground.positions.len() - 1) / 2);
            let inner = &ground.positions[margin..ground.positions.len() - margin];
            inner.iter().step_by(spacing).chain(inner.last())
        });
        Self {
            graph: reach.graph(),
            follower: Follower::new(),
            sights: sights.map(|&sight| (sight, u32::MAX)).collect(),
            heading: None,
            hop_ticks: 0,
        }
    }

    fn buttons(&mut self, sandbox: &Sandbox) -> Result<Buttons, Error> {
        let is_over =
            |(_, end): (Point, u64)| self.follower.has_arrived() || sandbox.ticks() >= end;
        if self.heading.is_none_or(is_over) {
            if self.follower.has_arrived() {
                self.hop_ticks = safe_hop(sandbox)?;
            }
            self.follower = Follower::new();
            self.heading = Some(self.next_sight(sandbox));
        }
        if self.hop_ticks > 0 {
            self.hop_ticks -= 1;
            return Ok(hop());
        }
        let (sight, _) = self.heading.unwrap_or_default();
        sandbox.buttons_to(sight, &self.graph, &mut self.follower)
    }

    fn next_sight(&mut self, sandbox: &Sandbox) -> (Point, u64) {
        let here = sandbox.moved().position;
        let has_seen_all = self.sights.iter().all(|&(_, distance)| distance == 0);
        for (sight, distance) in &mut self.sights {
            let from_here = sight
                .x
                .abs_diff(here.x)
                .saturating_add(sight.y.abs_diff(here.y));
            *distance = if has_seen_all {
                from_here
            } else {
                from_here.min(*distance)
            };
        }
        let Some((sight, distance)) = self.sights.iter_mut().max_by_key(|(_, it)| *it) else {
            return (here, sandbox.ticks() + PATIENCE);
        };
        *distance = 0;
        let expected = self.graph.path(here, *sight).map_or(0, |path| path.ticks);
        (*sight, sandbox.ticks() + 2 * u64::from(expected) + PATIENCE)
    }
}

fn hop() -> Buttons {
    Input::default().with_jump(true).into()
}

/// How long a jump on the spot takes, or 0 if it would not come back to the spot.
fn safe_hop(start: &Sandbox) -> Result<u32, Error> {
    let mut sandbox = start.clone();
    for ticks in 1..=2 * TICKS_PER_SECOND {
        sandbox.step(hop())?;
        if sandbox.moved().floor.is_some() {
            let is_back = sandbox.moved().position == start.moved().position;
            return Ok(ticks * u32::from(is_back && sandbox.deaths() == start.deaths()));
        }
    }
    Ok(0)
}

impl Sandbox {
    /// The next tick's buttons that take the hero's feet to `feet`, or as near as they can get.
    /// `graph` comes from [`search`](Self::search).
    pub fn buttons_to(
        &self,
        feet: Point,
        graph: &Graph,
        follower: &mut Follower,
    ) -> Result<Buttons, Error> {
        if !self.player().is_alive() {
            return Ok(Buttons::default());
        }
        let feel = self.stage.feel_on(0, self.moved().floor)?;
        let controller = self.controller().clone().with_feel(feel);
        let input = follower.input(graph, self.world(), &controller, feet, self.stage.ticks())?;
        Ok(input.into())
    }
}
