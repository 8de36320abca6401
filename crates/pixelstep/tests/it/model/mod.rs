//! The rules as a plain loop over single pixels: slow, obvious, and the oracle for the fast code.
//!
//! Other bodies are scenery here. Pushing and carrying by bodies is checked by its guarantees.

mod body;
mod platform;

use pixelstep::{Collider, Id, Kind, Rules, World};

pub(crate) type Xy = (i32, i32);

#[derive(Clone)]
pub(crate) struct Thing {
    pub id: Id,
    pub kind: Kind,
    pub at: Xy,
    rules: Rules,
    layers: u32,
    /// From the origin.
    pixels: Vec<Xy>,
    corner: Xy,
    rows: Vec<Vec<bool>>,
    fraction: [i64; 2],
    /// `None` until its first move, and then that move's floor.
    floor: Option<Option<Id>>,
    dropping: bool,
}

impl Thing {
    fn new(id: Id, collider: &Collider, fraction: [i64; 2]) -> Self {
        let (shape, frame) = (collider.shape(), collider.shape().frame());
        let rows: Vec<Vec<bool>> = (frame.y..frame.bottom())
            .map(|y| {
                (frame.x..frame.right())
                    .map(|x| shape.contains((x, y)))
                    .collect()
            })
            .collect();
        let all = (frame.y..).zip(&rows).flat_map(|(y, row)| {
            (frame.x..)
                .zip(row)
                .filter(|(_, set)| **set)
                .map(move |(x, _)| (x, y))
        });
        Self {
            id,
            kind: collider.kind(),
            at: (collider.position().x, collider.position().y),
            rules: collider.rules(),
            layers: if collider.is_enabled() {
                collider.layers()
            } else {
                0
            },
            pixels: all.collect(),
            corner: (frame.x, frame.y),
            rows,
            fraction,
            floor: None,
            dropping: false,
        }
    }

    pub(crate) fn has(&self, (x, y): Xy) -> bool {
        let row = self.rows.get((y - self.at.1 - self.corner.1) as usize);
        row.and_then(|row| row.get((x - self.at.0 - self.corner.0) as usize)) == Some(&true)
    }

    pub(crate) fn has_surface(&self, (x, y): Xy) -> bool {
        self.has((x, y)) && !self.has((x, y - 1))
    }

    fn pixels_at(&self, at: Xy) -> impl DoubleEndedIterator<Item = Xy> {
        self.pixels.iter().map(move |(x, y)| (at.0 + x, at.1 + y))
    }

    fn feet_at(&self, at: Xy) -> impl Iterator<Item = Xy> {
        let lowest = self.pixels.last().map(|(_, y)| at.1 + y);
        self.pixels_at(at)
            .rev()
            .take_while(move |&(_, y)| Some(y) == lowest)
    }

    fn meets(&self, other: &Self) -> bool {
        self.id != other.id && self.layers & other.layers != 0
    }

    fn blocks(&self, body: &Self) -> bool {
        let is_solid = |thing: &Self| {
            matches!(
                thing.kind,
                Kind::Solid | Kind::SolidBody | Kind::PushableBody
            )
        };
        self.meets(body) && (is_solid(self) || self.kind == Kind::Body && is_solid(body))
    }

    fn overlaps(&self, body: &Self, at: Xy) -> bool {
        self.meets(body) && body.pixels_at(at).rev().any(|pixel| self.has(pixel))
    }

    /// The pixels with which it holds `body` at `at`.
    fn holding(&self, body: &Self, at: Xy) -> Vec<Xy> {
        let below = (at.0, at.1 + 1);
        if self.blocks(body) {
            body.pixels_at(below)
                .filter(|&pixel| self.has(pixel))
                .collect()
        } else if self.kind == Kind::OneWay && self.meets(body) && !body.dropping {
            body.feet_at(below)
                .filter(|&pixel| self.has_surface(pixel))
                .collect()
        } else {
            Vec::new()
        }
    }
}

/// Things in the order of adding.
#[derive(Clone)]
pub(crate) struct Model(pub Vec<Thing>);

impl Model {
    /// Riders and drops are not public, so it knows of none.
    pub(crate) fn of(world: &World) -> Self {
        Self(
            world
                .colliders()
                .map(|(id, collider)| Thing::new(id, collider, world.fraction(id).unwrap()))
                .collect(),
        )
    }

    /// Takes over a change to one collider that was not a move.
    pub(crate) fn refresh(&mut self, world: &World, id: Id, keep_motion: bool) {
        let new = world
            .collider(id)
            .ok()
            .map(|collider| Thing::new(id, collider, world.fraction(id).unwrap()));
        match (self.0.iter().position(|thing| thing.id == id), new) {
            (Some(index), Some(new)) if keep_motion => {
                self.0[index] = Thing {
                    floor: self.0[index].floor,
                    dropping: self.0[index].dropping,
                    ..new
                }
            }
            (Some(index), Some(new)) => self.0[index] = new,
            (Some(index), None) => drop(self.0.remove(index)),
            (None, new) => self.0.extend(new),
        }
    }

    /// Takes over all positions and fractions.
    pub(crate) fn catch_up(&mut self, world: &World) {
        for thing in &mut self.0 {
            let at = world.position(thing.id).unwrap();
            (thing.at, thing.fraction) = ((at.x, at.y), world.fraction(thing.id).unwrap());
        }
    }

    fn index(&self, id: Id) -> usize {
        self.0.iter().position(|thing| thing.id == id).unwrap()
    }

    fn is_free(&self, body: &Thing, at: Xy) -> bool {
        !self
            .0
            .iter()
            .any(|other| other.blocks(body) && other.overlaps(body, at))
    }

    /// Whether a pixel `height` above a foot is in a one-way's surface.
    fn in_surface(&self, body: &Thing, at: Xy, height: i32) -> bool {
        let mut one_ways = self
            .0
            .iter()
            .filter(|other| other.kind == Kind::OneWay && other.meets(body));
        one_ways.any(|other| {
            body.feet_at((at.0, at.1 - height))
                .any(|pixel| other.has_surface(pixel))
        })
    }

    fn is_on_one_way(&self, body: &Thing, at: Xy) -> bool {
        !body.dropping && self.in_surface(body, at, -1)
    }

    fn is_held(&self, body: &Thing, at: Xy) -> bool {
        !self.is_free(body, (at.0, at.1 + 1)) || self.is_on_one_way(body, at)
    }

    fn ankles_are_clear(&self, body: &Thing, at: Xy) -> bool {
        (0..i32::from(body.rules.slope_max().max(1)))
            .all(|height| !self.in_surface(body, at, height))
    }

    /// Each pixel votes for the last thing that claims it.
    fn elect(&self, claims: impl Fn(&Thing) -> Vec<Xy>) -> Option<Id> {
        let ballots: std::collections::HashMap<Xy, usize> = self
            .0
            .iter()
            .enumerate()
            .flat_map(|(index, thing)| claims(thing).into_iter().map(move |pixel| (pixel, index)))
            .collect();
        let tally = (0..self.0.len()).map(|index| {
            (
                ballots.values().filter(|&&vote| vote == index).count(),
                index,
            )
        });
        tally
            .filter(|&(votes, _)| votes > 0)
            .max()
            .map(|(_, index)| self.0[index].id)
    }

    fn holder(&self, body: &Thing) -> Option<Id> {
        self.elect(|other| other.holding(body, body.at))
    }

    fn obstacle(&self, body: &Thing, at: Xy) -> Option<Id> {
        self.elect(|other| {
            body.pixels_at(at)
                .filter(|&pixel| other.blocks(body) && other.has(pixel))
                .collect()
        })
    }
}
