//! The last few steps to a target.

use std::task::Poll;

use pixelstep::{Input, Point, Velocity};

use super::Work;
use crate::play::{Place, Player, Pose, Script, Snapshot, Stage, distance, idle, walks};

/// The longest walk that is tried, and the longest that it may take to stop, in ticks.
const MOST_TICKS: usize = 24;
const STOPPING_TICKS: usize = 120;

/// Finds the few steps that bring a body at rest nearest to a target.
#[derive(Clone)]
pub(super) struct Shuffle {
    target: Point,
    home: Place,
    /// The ways that are left to try, the next last, and for how long that one is to be held.
    ways: Vec<Input>,
    ticks: usize,
    best: ((u32, u64), Option<Script>),
}

impl Shuffle {
    /// `player` is at the start.
    pub(super) fn new(stage: &Stage, player: &Player, target: Point) -> Self {
        let ways = walks(player).into_iter().rev();
        Self {
            target,
            home: Place::of(stage, player),
            ways: ways.filter(|&it| it != Input::default()).collect(),
            ticks: 1,
            best: (miss(&player.pose, target), None),
        }
    }

    /// `None` if no steps bring it nearer.
    pub(super) fn think(
        &mut self,
        stage: &Stage,
        player: &mut Player,
        start: &Snapshot,
        work: &mut Work,
    ) -> Poll<Option<Script>> {
        while let Some(&input) = self.ways.last() {
            if work.is_spent() {
                return Poll::Pending;
            }
            let script = work.play(player, |it| {
                walk_and_stop(stage, it, start, input, self.ticks)
            });
            let (place, gap) = (Place::of(stage, player), miss(&player.pose, self.target));
            let is_well = script.is_some()
                && (place.support, place.surface) == (self.home.support, self.home.surface)
                && place.is_safe()
                && gap.0 <= self.best.0.0;
            if is_well && gap < self.best.0 {
                self.best = (gap, script);
            }
            self.ticks += 1;
            if !is_well || self.ticks > MOST_TICKS {
                self.ways.pop();
                self.ticks = 1;
            }
        }
        Poll::Ready(self.best.1.take())
    }
}

/// How far a body is from `target`, and then how far with its fraction. A tap that changes only the
/// fraction counts, since the next longer one may go a pixel too far.
fn miss(pose: &Pose, target: Point) -> (u32, u64) {
    let Point { x, y } = pose.position;
    let exact = |(pixels, fraction): (i64, i64)| match pixels {
        0 => 0,
        _ => (pixels * i64::from(Velocity::ONE_PIXEL) + fraction).unsigned_abs(),
    };
    let pixels = [(x, target.x), (y, target.y)].map(|(at, to)| i64::from(at) - i64::from(to));
    let exact = pixels.into_iter().zip(pose.fraction).map(exact).sum();
    (distance(pose.position, target), exact)
}

fn walk_and_stop(
    stage: &Stage,
    player: &mut Player,
    start: &Snapshot,
    input: Input,
    ticks: usize,
) -> Option<Script> {
    let mut script = Script::default();
    player.restore(stage, start).ok()?;
    for tick in 0..ticks + STOPPING_TICKS {
        let input = if tick < ticks {
            input
        } else {
            idle(&start.pose)
        };
        player.step(stage, input).ok()?;
        script.push(input);
        if tick >= ticks && player.pose.speed == [0, 0] {
            return Some(script);
        }
    }
    None
}
