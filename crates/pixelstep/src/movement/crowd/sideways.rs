//! Pushing rows and carrying riders. Each body takes its own step, the farthest one first.
//!
//! A body's step waits for those of the bodies that it pushes and carries. The waiting steps are
//! kept in a list and not on the call stack, which is small on a microcontroller.

use smallvec::SmallVec;

use super::{Change, Crowd, Force, MAX_CHAIN, Role};
use crate::movement::steps::{Step, Stop, Walk};
use crate::view::{Group, View};
use crate::world::{Entry, Few, Footing, Kinds, Slot, Window};
use crate::{Kind, Point, Side};

/// A step as it is passed from body to body.
#[derive(Clone, Copy)]
pub(super) struct Push {
    pub side: Side,
    pub force: Force,
    /// How many bodies have passed it on.
    pub depth: usize,
}

/// One body's step, while it waits for others.
struct Turn {
    body: Slot,
    /// In the body's own axes.
    walk: Walk,
    push: Push,
    /// The checkpoint to go back to if it fails.
    start: usize,
    riders: Few<Slot>,
    phase: Phase,
    /// Those that it has yet to ask in this phase, the next one last.
    queue: Few<Slot>,
}

#[derive(Clone, Copy)]
enum Phase {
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
    /// A body's own step by its rules. If it fails, nothing has moved.
    pub(super) fn own_step(&mut self, body: Slot, walk: Walk) -> Result<Step, Stop> {
        let side = self
            .entry(body)
            .axes()
            .to_world(Side::towards(walk.forward));
        let mut turn = self.begin_turn(body, walk, Push::by_body(side));
        self.plan_push(&mut turn);
        self.play(turn)
    }

    /// A body's own step straight across, which pushes nothing.
    pub(super) fn level_step(&mut self, body: Slot, side: Side) -> bool {
        let walk = Walk::towards(self.entry(body).axes().to_own(side));
        let mut turn = self.begin_turn(body, walk, Push::by_body(side));
        let is_rider = |other: &&Entry| turn.riders.contains(&other.id.slot);
        if self.blockers(body, side).iter().all(is_rider) && !self.is_at_one_way(body, side) {
            turn.phase = Phase::Decided(Ok(Step::LEVEL));
        }
        self.play(turn).is_ok()
    }

    /// Has a body that a platform pushes or carries take its step, unless it has had its turn.
    pub(super) fn pass_on(&mut self, body: Slot, push: Push) -> bool {
        // What stopped a body in an earlier turn may have moved since.
        self.refused.clear();
        (self.turn_if_free(body, push)).is_some_and(|turn| self.play(turn).is_ok())
    }

    /// Marks a collider as about to step, and its whole stack as waiting, so that a rider high up
    /// is not mistaken for an obstacle. Leaves in `riders` those that it will take along.
    pub(super) fn lead(&mut self, carrier: Slot, riders: &mut Few<Slot>) {
        self.set_role(carrier, Role::Leading);
        if riders.is_empty() {
            return;
        }
        riders.retain(|&mut rider| self.role(rider) != Role::Leading);
        let mut unmarked = Few::from_slice(riders);
        while let Some(rider) = unmarked.pop() {
            if self.role(rider) == Role::Idle {
                self.set_role(rider, Role::Waiting);
                unmarked.extend_from_slice(&self.riders(rider));
            }
        }
    }

    /// Notes a rider that has been asked to come along, if it has not.
    pub(super) fn note_if_left_behind(&mut self, rider: Slot, side: Side) {
        if self.role(rider) == Role::Waiting {
            self.journal.push((rider, Change::Stopped(side)));
        }
    }

    /// Plays a turn to its end, with all the turns that it waits for.
    fn play(&mut self, mut turn: Turn) -> Result<Step, Stop> {
        let mut waiting = SmallVec::<[Turn; 2]>::new();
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
    #[inline]
    fn turn_if_free(&mut self, body: Slot, push: Push) -> Option<Turn> {
        if !matches!(self.role(body), Role::Idle | Role::Waiting)
            || self.refused.get(body) >= Some(push.force)
        {
            return None;
        }
        if push.depth >= MAX_CHAIN || self.is_stuck(body) {
            self.refused.insert(body, push.force);
            return None;
        }
        let entry = self.entry(body);
        let walk = Walk {
            may_walk: entry.motion.footing != Footing::Airborne,
            ..Walk::towards(entry.axes().to_own(push.side))
        };
        let depth = push.depth + 1;
        let mut turn = self.begin_turn(body, walk, Push { depth, ..push });
        self.plan_push(&mut turn);
        Some(turn)
    }

    #[inline]
    fn begin_turn(&mut self, body: Slot, walk: Walk, push: Push) -> Turn {
        let start = self.checkpoint();
        // A body that is pushed along its own down carries nothing.
        let mut riders = if walk.forward.y == 0 {
            self.riders(body)
        } else {
            Few::new()
        };
        self.lead(body, &mut riders);
        Turn {
            body,
            walk,
            push,
            start,
            riders,
            phase: Phase::Decided(Err(Stop::Wall)),
            queue: Few::new(),
        }
    }

    /// Queues the bodies in the way, or decides the step if there are none.
    fn plan_push(&mut self, turn: &mut Turn) {
        if self.world.grid.has_any(Kinds::SOLID_BODIES) {
            turn.queue = self.in_the_way(turn);
            self.sort_front_last(&mut turn.queue, turn.push.side);
        }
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

    /// The bodies that block the way, at the least shift to the side at which nothing fixed does.
    #[inline(never)]
    fn in_the_way(&self, turn: &Turn) -> Few<Slot> {
        let (body, walk, push) = (self.entry(turn.body), turn.walk, turn.push);
        let gives_way = |other: &Entry| {
            let is_movable = match push.force {
                Force::Body => {
                    other.kind == Kind::PushableBody
                        || self.world.attachments.anchor_of(other.id.slot) == Some(body.id)
                }
                _ => other.kind.is_body(),
            };
            let is_floor = || !body.rules.is_top_down() && walk.forward.y == 0 && other.holds(body);
            let role = self.role(other.id.slot);
            role == Role::Waiting || role == Role::Idle && is_movable && !is_floor()
        };
        let movable_at = |offset: i32| -> Option<Few<Slot>> {
            let Point { x, y } = body.axes().to_world(walk.aside(walk.forward, offset));
            let mut blockers = self.world.blockers(body, body.position.plus(x, y));
            blockers.retain(|other| {
                self.role(other.id.slot) != Role::Leading && !turn.riders.contains(&other.id.slot)
            });
            (blockers.iter().all(|other| gives_way(other)))
                .then(|| blockers.iter().map(|other| other.id.slot).collect())
        };
        let movable = if body.rules.is_top_down() {
            movable_at(0).or_else(|| {
                (1..=body.rules.slope_max.into()).find_map(|distance: i32| {
                    let [less, more] = [-1, 1]
                        .map(|sign| (sign != -walk.lean).then(|| movable_at(sign * distance))?);
                    less.xor(more)
                })
            })
        } else if walk.forward.y == 0 {
            (self.rise_onto_ramp(body, walk)..=body.rules.walking_reach())
                .find_map(|rise| movable_at(-rise))
        } else {
            movable_at(0)
        };
        movable.unwrap_or_default()
    }

    /// A one-way ramp leads a body into what is on it, just as a solid slope does.
    fn rise_onto_ramp(&self, body: &Entry, walk: Walk) -> i32 {
        let reach = i32::from(body.rules.slope_max) + 1;
        let near = body.placed().frame.grown(reach, reach);
        if !self.world.any_near(body, Kinds::ONE_WAYS, near, |other| {
            other.placed().has_pixel_in(near)
        }) {
            return 0;
        }
        let mut window = Window::NOWHERE;
        let mut view = View::new(self.world, body, &mut window);
        view.rise_onto_ramp(view.start(), walk)
    }

    #[inline(never)]
    fn decide(&self, turn: &Turn) -> Result<Step, Stop> {
        let group = Group {
            riders: &turn.riders,
            comes_along: &|slot| self.role(slot) == Role::Leading,
            direction: turn.push.side,
        };
        let (body, mut window) = (self.entry(turn.body), Window::NOWHERE);
        let mut view = View::new(self.world, body, &mut window);
        view.group = Some(&group);
        view.heading = [turn.walk.forward.x, 0];
        let start = view.start();
        let step = view.step(start, turn.walk)?;
        let end = turn.walk.end(start, step).checked();
        end.map(|_| step).or(Err(Stop::Wall))
    }

    /// Makes the part of a step that comes before crossing, and queues the riders.
    fn make_way(&mut self, turn: &mut Turn, step: Step) -> Result<Step, Stop> {
        let axes = self.entry(turn.body).axes();
        let side = axes.to_world(Side::towards(
            turn.walk.aside(Point::default(), step.before),
        ));
        turn.phase = Phase::Carrying(step);
        turn.queue.clear();
        if turn.riders.is_empty() {
            if step.before != 0 {
                self.displace(turn.body, side, step.before.abs());
            }
            return Ok(step);
        }
        let has_room = (0..step.before.abs()).all(|_| self.shift(turn.body, side));
        turn.queue.extend_from_slice(&turn.riders);
        self.sort_front_last(&mut turn.queue, turn.push.side);
        has_room.then_some(step).ok_or(Stop::Wall)
    }

    fn cross(&mut self, turn: &Turn, step: Step) -> Result<Step, Stop> {
        let (body, side) = (turn.body, turn.push.side);
        // The rules did not see the riders, and one that was left behind may be in the way.
        let stays = |other: &&Entry| self.role(other.id.slot) != Role::Leading;
        if !turn.riders.is_empty() && self.blockers(body, side).iter().any(stays) {
            return Err(Stop::Wall);
        }
        self.displace(body, side, 1);
        self.set_role(body, Role::Stepped);
        if step.after > 0 {
            self.journal.push((body, Change::WillSink(step.after)));
        }
        Ok(step)
    }

    /// Orders bodies by where they are, so that the order of adding does not matter.
    pub(super) fn sort_front_last(&self, bodies: &mut [Slot], side: Side) {
        let [first, _, ..] = *bodies else {
            return;
        };
        let down = self.entry(first).down;
        let agree = bodies.iter().all(|&body| self.entry(body).down == down)
            && down.is_vertical() != side.is_vertical();
        bodies.sort_unstable_by_key(|&body| {
            let body = self.entry(body);
            let extent = |side| body.placed().frame.extent(side);
            // Unless they agree on a down across the way, none is lower than another.
            let [bottom, top] = if agree {
                [down, down.opposite()].map(extent)
            } else {
                [0, 0]
            };
            (
                extent(side),
                bottom,
                -extent(side.opposite()),
                top,
                !body.order,
            )
        });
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
