//! The rules as a plain loop over single pixels: slow, obvious, and the oracle for the fast code.
//!
//! It keeps no journal and no cache. To try something, it works on a clone of itself.
//! Its rules are for upright bodies, and it turns itself to move any other. It knows nothing of the
//! limits on coordinates and chains.

mod attached;
mod axes;
mod body;
mod cast;
mod contact;
mod crowd;
mod diary;
mod drop;
mod platform;
mod slopes;
mod stacks;
mod steps;
mod thing;

use std::cell::RefCell;
use std::rc::Rc;

use pixelstep::{Id, Shape, World};

use self::diary::Diary;
pub(crate) use self::diary::Met;
use self::thing::{Hold, Motion, Thing};
use crate::turned::{Turned, Xy};

const UP: Xy = (0, -1);
const DOWN: Xy = (0, 1);
const PIXEL: i64 = 1 << 16;

#[derive(Clone)]
pub(crate) struct Model {
    /// In the order of adding.
    pub things: Vec<Thing>,
    /// The body whose own move is under way.
    leader: Option<usize>,
    /// Whether that move is along a line.
    is_straight: bool,
    /// Whether that body is plain, and is lifting what is on its head.
    is_lifting: bool,
    /// The way of the sideways step that is being decided.
    step_way: Option<Xy>,
    moves: u64,
    diary: Diary,
    /// The bodies that have crossed to the next column and have yet to sink, and how far.
    sinks: Vec<(usize, i32)>,
    /// The bodies that have failed in this sideways step, and whether they were forced. Clones
    /// share it, because a failure stands even if the try that it was part of is given up.
    refused: Rc<RefCell<Vec<(usize, bool)>>>,
}

/// All that a game can see of one collider's motion.
#[derive(Debug, PartialEq)]
pub(crate) struct State {
    pub id: Id,
    pub at: Xy,
    fraction: [i64; 2],
    velocity: [i32; 2],
    pub floor: Option<Id>,
}

impl State {
    pub(crate) fn all_in(scene: &Turned) -> Vec<Self> {
        let (world, back) = (&scene.world, scene.symmetry.inverse());
        let unturned = |[x, y]: [i64; 2]| {
            back.order((x * i64::from(back.signs.0), y * i64::from(back.signs.1)))
                .into()
        };
        let states = world.colliders().map(|(id, collider)| Self {
            id,
            at: scene.at(id),
            fraction: unturned(world.fraction(id).unwrap()),
            velocity: back.velocity(world.velocity(id).unwrap()).to_bits(),
            floor: collider
                .kind()
                .is_body()
                .then(|| world.floor(id).unwrap())
                .flatten(),
        });
        states.collect()
    }
}

impl Model {
    /// As if everything had just been added.
    pub(crate) fn of(world: &World) -> Self {
        Self {
            things: world
                .colliders()
                .map(|(id, _)| Thing::new(world, id))
                .collect(),
            leader: None,
            is_straight: false,
            is_lifting: false,
            step_way: None,
            moves: 0,
            diary: Diary::default(),
            sinks: Vec::new(),
            refused: Rc::default(),
        }
    }

    pub(crate) fn states(&self) -> Vec<State> {
        let states = self.things.iter().map(|thing| State {
            id: thing.id,
            at: thing.at,
            fraction: thing.motion.fraction,
            velocity: self.velocity(self.index(thing.id), |_| true),
            floor: thing
                .kind
                .is_body()
                .then(|| self.ridden_by(thing))
                .flatten(),
        });
        states.collect()
    }

    /// Its parts and what is fastened to it come too.
    pub(crate) fn teleport(&mut self, id: Id, at: Xy) {
        let index = self.index(id);
        self.things[index].anchor = None;
        self.put(index, at);
    }

    fn put(&mut self, thing: usize, at: Xy) {
        for other in self.attached_to(thing) {
            let offset = match self.things[other].anchor {
                Some((_, Hold::At(offset))) => offset,
                _ if self.things[other].kind.is_body() => continue,
                _ => minus(self.things[other].at, self.things[thing].at),
            };
            self.put(other, towards(at, offset, 1));
        }
        (self.things[thing].at, self.things[thing].motion) = (at, Motion::default());
    }

    /// Takes over a collider's shape and settings.
    pub(crate) fn refresh(&mut self, world: &World, id: Id) {
        let index = self.index(id);
        let old = std::mem::replace(&mut self.things[index], Thing::new(world, id));
        let new = &mut self.things[index];
        (new.at, new.motion, new.anchor) = (old.at, old.motion, old.anchor);
        if new.down != old.down {
            new.motion.fraction = new.motion.fraction.map(|it| it % PIXEL);
            (
                new.motion.floor,
                new.motion.dropping,
                new.motion.follows_drop,
            ) = (None, false, false);
        }
        (new.drop_began, new.moved_at) = (old.drop_began, old.moved_at);
    }

    pub(crate) fn replace(&mut self, world: &World, old: Id, new: Id) {
        for thing in self.attached_to(self.index(old)) {
            self.things[thing].anchor = None;
        }
        self.things.retain(|thing| thing.id != old);
        self.things.push(Thing::new(world, new));
    }

    /// Gives a body a new shape unless it was `refused`, and returns whether the rules allow what
    /// the world did. A one-way may lift it, and if it `fits`, any floor may lift or lower it.
    pub(crate) fn reshape(
        &mut self,
        id: Id,
        shape: &Shape,
        fits: bool,
        at: Xy,
        refused: Option<Id>,
    ) -> bool {
        let index = self.index(id);
        self.upright(index, |model, turn| {
            model.reshape_upright(index, shape, fits, turn.xy(at), refused)
        })
    }

    fn reshape_upright(
        &mut self,
        index: usize,
        shape: &Shape,
        fits: bool,
        at: Xy,
        refused: Option<Id>,
    ) -> bool {
        let old = self.things[index].clone();
        let may_lift = !old.rules.is_top_down() && self.is_on_one_way(&old, old.at);
        let may_fit = fits && self.ridden_by(&old).is_some();
        self.things[index] = old.with_shape(shape);
        self.things[index].at = at;
        let blocker = self
            .blockers(index, (0, 0))
            .pop()
            .map(|it| self.things[it].id);
        if refused.is_some() {
            self.things[index] = old;
            return may_lift || may_fit || blocker == refused;
        }
        let is_lifted =
            at.0 == old.at.0 && at.1 < old.at.1 && self.is_on_one_way(&self.things[index], at);
        blocker.is_none()
            && (at == old.at
                || may_lift && is_lifted
                || may_fit && at.0 == old.at.0 && self.is_held(&self.things[index], at))
    }

    fn note_move(&mut self, index: usize) {
        self.moves += 1;
        self.things[index].moved_at = [self.moves, self.things[index].moved_at[0]];
    }

    fn index(&self, id: Id) -> usize {
        self.things.iter().position(|thing| thing.id == id).unwrap()
    }

    /// The things that pass `test`.
    fn all(&self, test: impl Fn(&Thing) -> bool) -> Vec<usize> {
        (0..self.things.len())
            .filter(|&index| test(&self.things[index]))
            .collect()
    }

    /// A copy in which these things are switched off.
    fn without(&self, things: &[usize]) -> Self {
        let mut rest = self.clone();
        things
            .iter()
            .for_each(|&index| rest.things[index].layers = 0);
        rest
    }

    fn displace(&mut self, index: usize, by: Xy) {
        let from = self.things[index].at;
        self.things[index].at = towards(from, by, 1);
        self.diary.legs.push((index, from, self.things[index].at));
    }
}

fn minus(a: Xy, b: Xy) -> Xy {
    towards(a, b, -1)
}

/// `at`, so many pixels towards `way`.
fn towards(at: Xy, way: Xy, pixels: i32) -> Xy {
    (at.0 + way.0 * pixels, at.1 + way.1 * pixels)
}

/// The direction along the other axis that counts as positive.
fn aside(way: Xy) -> Xy {
    (way.1.abs(), way.0.abs())
}

/// The pixels of a line: whichever axis is next to cross the true line goes first, vertical on a tie.
fn line(from: Xy, to: Xy) -> Vec<Xy> {
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    let next = |&(x, y): &Xy| {
        let across_first =
            (2 * (x - from.0).abs() + 1) * dy.abs() < (2 * (y - from.1).abs() + 1) * dx.abs();
        ((x, y) != to).then_some(if across_first {
            (x + dx.signum(), y)
        } else {
            (x, y + dy.signum())
        })
    };
    std::iter::successors(Some(from), next).collect()
}
