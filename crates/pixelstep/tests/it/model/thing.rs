//! One collider, as a list of pixels.

use std::rc::Rc;

use pixelstep::{Id, Kind, Rect, Rules, Shape, World};

use super::crowd::Turn;
use super::{PIXEL, Xy};

struct Picture {
    frame: Rect,
    rows: Vec<Vec<bool>>,
    /// From the origin, row by row.
    pixels: Vec<Xy>,
}

impl Picture {
    fn of(shape: &Shape) -> Rc<Self> {
        let frame = shape.frame();
        let row = |y| (frame.x..frame.right()).map(move |x| (x, y));
        let rows = || (frame.y..frame.bottom()).map(row);
        Rc::new(Self {
            frame,
            rows: rows()
                .map(|row| row.map(|pixel| shape.contains(pixel)).collect())
                .collect(),
            pixels: rows()
                .flatten()
                .filter(|&pixel| shape.contains(pixel))
                .collect(),
        })
    }
}

/// What one move leaves for the next. A teleport forgets it.
#[derive(Clone, Copy, Default)]
pub(super) struct Motion {
    pub fraction: [i64; 2],
    pub velocity: [i32; 2],
    /// `None` until its first move, and then that move's floor.
    pub floor: Option<Option<Id>>,
    pub dropping: bool,
}

impl Motion {
    /// The whole pixels that are due on an axis. The rest is kept.
    pub(super) fn take_pixels(&mut self, axis: usize, speed: i32) -> i32 {
        let total = self.fraction[axis] + i64::from(speed);
        self.fraction[axis] = total % PIXEL;
        (total / PIXEL) as i32
    }
}

#[derive(Clone)]
pub(crate) struct Thing {
    pub id: Id,
    pub kind: Kind,
    pub at: Xy,
    pub(super) rules: Rules,
    /// Zero while it is switched off.
    pub(super) layers: u32,
    picture: Rc<Picture>,
    pub(super) motion: Motion,
    pub(super) turn: Turn,
}

impl Thing {
    pub(super) fn new(world: &World, id: Id) -> Self {
        let collider = world.collider(id).unwrap();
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
            picture: Picture::of(collider.shape()),
            motion: Motion::default(),
            turn: Turn::Idle,
        }
    }

    pub(super) fn with_shape(&self, shape: &Shape) -> Self {
        Self {
            picture: Picture::of(shape),
            ..self.clone()
        }
    }

    pub(crate) fn has(&self, (x, y): Xy) -> bool {
        let Picture { frame, rows, .. } = &*self.picture;
        let row = rows.get((y - self.at.1 - frame.y) as usize);
        row.and_then(|row| row.get((x - self.at.0 - frame.x) as usize)) == Some(&true)
    }

    pub(crate) fn has_surface(&self, (x, y): Xy) -> bool {
        self.has((x, y)) && !self.has((x, y - 1))
    }

    pub(super) fn pixels_at(&self, at: Xy) -> impl DoubleEndedIterator<Item = Xy> {
        self.picture
            .pixels
            .iter()
            .map(move |(x, y)| (at.0 + x, at.1 + y))
    }

    pub(super) fn feet_at(&self, at: Xy) -> impl Iterator<Item = Xy> {
        let lowest = self.picture.pixels.last().map(|(_, y)| at.1 + y);
        self.pixels_at(at)
            .rev()
            .take_while(move |&(_, y)| Some(y) == lowest)
    }

    pub(super) fn meets(&self, other: &Self) -> bool {
        self.id != other.id && self.layers & other.layers != 0
    }

    pub(super) fn blocks(&self, body: &Self) -> bool {
        let is_solid = |thing: &Self| {
            matches!(
                thing.kind,
                Kind::Solid | Kind::SolidBody | Kind::PushableBody
            )
        };
        self.meets(body) && (is_solid(self) || self.kind == Kind::Body && is_solid(body))
    }

    pub(super) fn overlaps(&self, body: &Self, at: Xy) -> bool {
        self.is_near(body, at) && body.pixels_at(at).rev().any(|pixel| self.has(pixel))
    }

    /// The pixels with which it holds `body` at `at`.
    pub(super) fn holding(&self, body: &Self, at: Xy) -> Vec<Xy> {
        let below = (at.0, at.1 + 1);
        if !self.is_near(body, below) {
            Vec::new()
        } else if self.blocks(body) {
            body.pixels_at(below)
                .filter(|&pixel| self.has(pixel))
                .collect()
        } else if self.kind == Kind::OneWay && !body.motion.dropping {
            body.feet_at(below)
                .filter(|&pixel| self.has_surface(pixel))
                .collect()
        } else {
            Vec::new()
        }
    }

    /// Whether a sideways step would take `body` from above this one-way's surface to under it.
    pub(super) fn is_crossed(&self, body: &Self, (x, y): Xy, way: i32) -> bool {
        const STEEPEST: i32 = 7;
        let rests = |x, y| !self.holding(body, (x, y)).is_empty();
        let rise = |x| (1..=STEEPEST).find(|rise| rests(x, y - rise));
        self.kind == Kind::OneWay
            && rise(x).is_none()
            && rise(x + way).is_some_and(|rise| (0..=STEEPEST - rise).any(|n| rests(x, y + n)))
    }

    pub(super) fn holds(&self, body: &Self) -> bool {
        !self.holding(body, body.at).is_empty()
    }

    pub(super) fn frame_at(&self, (x, y): Xy) -> Rect {
        let frame = self.picture.frame;
        Rect::new(x + frame.x, y + frame.y, frame.width, frame.height)
    }

    /// The model's one shortcut: pixels cannot meet unless frames do.
    fn is_near(&self, body: &Self, at: Xy) -> bool {
        let shared = self.frame_at(self.at).intersection(body.frame_at(at));
        self.meets(body) && shared.is_some()
    }
}
