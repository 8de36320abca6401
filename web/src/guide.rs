//! Searches where the hero can get to, and plans its errands. Only the page's worker asks it to.

use pixelstep::{Filter, Point};
use pixelstep_reach::{Exploration, Follower, Graph, Reach};
use pixelstep_sandbox::{Action, Autopilot, Buttons, Inputs, Material, Sandbox};
use serde_json::{Value, json};

use crate::Result;
use crate::driver::Errand;

/// How far ahead a walk is planned at once, in ticks. The game waits while it is.
const EXPLORING_TICKS: u64 = 600;
/// A route that is longer than this is given up.
const ROUTE_TICKS: u64 = 36_000;
/// So is one on which the hero has stood still for this long.
const IDLE_TICKS: u64 = 1800;
/// A route is drawn as a dot for every so many ticks.
const DOT_TICKS: usize = 4;

/// Make a new one when the level or the hero has changed.
#[derive(Default)]
pub(crate) struct Guide {
    /// Where the search begins. `None` is the hero's start.
    origin: Option<Point>,
    exploration: Option<Exploration>,
    found: Option<(Reach, Graph)>,
    autopilot: Autopilot,
}

impl Guide {
    pub(crate) fn from(origin: Option<Point>) -> Self {
        Self {
            origin,
            ..Self::default()
        }
    }

    pub(crate) fn origin(&self) -> Option<Point> {
        self.origin
    }

    /// Does a little of the work that the overlay or an errand needs. Replies with the `progress`,
    /// with the `ground` when a search ends, and with nothing when there is no work.
    pub(crate) fn think(
        &mut self,
        sandbox: &Sandbox,
        errand: Option<Errand>,
        overlay: bool,
    ) -> Result<Value> {
        let is_going = matches!(errand, Some(Errand::GoTo(_)));
        if is_going && self.is_off_the_map(sandbox) {
            *self = Self::from(Some(sandbox.moved().position));
        }
        if self.found.is_none() && (overlay || is_going) {
            return self.search(sandbox);
        }
        if errand == Some(Errand::Explore) && self.autopilot.study(sandbox)? {
            return Ok(json!({ "progress": null }));
        }
        Ok(Value::Null)
    }

    /// Whether the player has got somewhere that the search did not, as by pushing a crate.
    fn is_off_the_map(&self, sandbox: &Sandbox) -> bool {
        let feet = sandbox.moved().position;
        let mut ground = self.found.iter().flat_map(|(reach, _)| reach.ground());
        self.origin != Some(feet) && ground.any(|it| !it.is_reached && it.positions.contains(&feet))
    }

    fn search(&mut self, sandbox: &Sandbox) -> Result<Value> {
        let mut exploration = match self.exploration.take() {
            Some(exploration) => exploration,
            None => sandbox
                .search_from(self.origin.unwrap_or(sandbox.start()))?
                .start()?,
        };
        if exploration.step() {
            let progress = exploration.progress();
            self.exploration = Some(exploration);
            return Ok(json!({ "progress": progress }));
        }
        let reach = exploration.finish();
        let reply = json!({
            "ground": runs(&reach),
            "is_complete": reach.is_complete(),
            "origin": self.origin.map(|Point { x, y }| [x, y]),
        });
        let graph = reach.graph();
        self.found = Some((reach, graph));
        Ok(reply)
    }

    /// Plays an errand in a copy of the game, and replies with the inputs. It replies with nothing
    /// until it has thought enough.
    pub(crate) fn plan(&mut self, sandbox: &Sandbox, errand: Errand) -> Result<Value> {
        let mut rehearsal = Rehearsal {
            sandbox: sandbox.clone(),
            buttons: Vec::new(),
            trail: Vec::new(),
        };
        match (errand, &self.found) {
            (Errand::GoTo(click), Some((reach, graph))) if !self.is_off_the_map(sandbox) => {
                rehearsal.go_to(aim(sandbox, reach, click)?, graph)
            }
            (Errand::Explore, _) if !self.autopilot.study(sandbox)? => {
                for _ in 0..EXPLORING_TICKS {
                    rehearsal.step(self.autopilot.buttons(&rehearsal.sandbox)?)?;
                }
                Ok(json!({ "inputs": rehearsal.inputs(), "is_last": false }))
            }
            _ => Ok(Value::Null),
        }
    }
}

struct Rehearsal {
    sandbox: Sandbox,
    buttons: Vec<Buttons>,
    /// Where the hero's feet were after each tick.
    trail: Vec<Point>,
}

impl Rehearsal {
    fn step(&mut self, buttons: Buttons) -> Result<()> {
        self.sandbox.step(buttons)?;
        self.buttons.push(buttons);
        self.trail.push(self.sandbox.moved().position);
        Ok(())
    }

    fn go_to(mut self, target: Point, graph: &Graph) -> Result<Value> {
        let (mut follower, mut idle) = (Follower::new(), 0);
        for _ in 0..ROUTE_TICKS {
            let before = self.sandbox.moved().position;
            self.step(self.sandbox.buttons_to(target, graph, &mut follower)?)?;
            idle = if self.sandbox.moved().position == before {
                idle + 1
            } else {
                0
            };
            if idle == IDLE_TICKS {
                self.buttons
                    .truncate(self.buttons.len() + 1 - idle as usize);
            }
            if follower.has_arrived() || idle == IDLE_TICKS {
                break;
            }
        }
        let (feet, hero) = (self.sandbox.moved().position, self.sandbox.hero());
        let dots = self.trail.iter().step_by(DOT_TICKS);
        Ok(json!({
            "inputs": self.inputs(),
            "is_last": true,
            "trail": dots.map(|dot| json!([dot.x, dot.y])).collect::<Value>(),
            "falls_short": feet.x.abs_diff(target.x) > hero.width() || feet.y.abs_diff(target.y) > hero.height(),
        }))
    }

    fn inputs(&self) -> String {
        let mut inputs = Inputs::default();
        for &buttons in &self.buttons {
            inputs.push(Action::Tick(buttons));
        }
        inputs.to_string()
    }
}

/// Where a click means the feet to go: onto a ladder, or else the ground, rather below than above.
fn aim(sandbox: &Sandbox, reach: &Reach, click: Point) -> Result<Point> {
    let sensors = sandbox.world().overlaps_point(click, Filter::SENSORS)?;
    if sensors
        .iter()
        .any(|&id| sandbox.material(id) == Material::Ladder)
    {
        return Ok(click);
    }
    let cost = |feet: &Point| {
        let down = u64::from(feet.y.abs_diff(click.y));
        4 * u64::from(feet.x.abs_diff(click.x)) + if feet.y < click.y { 4 * down } else { down }
    };
    let ground = reach.ground().flat_map(|it| it.positions.iter().copied());
    Ok(ground.min_by_key(cost).unwrap_or(click))
}

/// The ground as level runs. Each is its kind, `x`, `y` and length, one after the other. The kind
/// is 0 for unreached, 1 for reached and 2 for a trap.
fn runs(reach: &Reach) -> Vec<i32> {
    let mut runs = Vec::new();
    for ground in reach.ground() {
        let kind = if ground.is_in_trap {
            2
        } else {
            ground.is_reached.into()
        };
        for run in ground.positions.chunk_by(|a, b| a.y == b.y) {
            let (first, last) = (run[0], run[run.len() - 1]);
            runs.extend([kind, first.x.min(last.x), first.y, run.len() as i32]);
        }
    }
    runs
}
