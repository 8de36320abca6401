//! One collider, as a list of pixels.

use std::cell::RefCell;
use std::rc::Rc;

use pixelstep::{Id, Kind, Rect, Rules, Shape, World};

use super::crowd::Turn;
use super::{PIXEL, Xy, towards};
use crate::turned::{Symmetry, xy};

struct Picture {
    frame: Rect,
    rows: Vec<Vec<bool>>,
    /// From the origin, row by row.
    pixels: Vec<Xy>,
}

/// A shape, and its pictures for each way that the model has been turned.
struct Pictures(Shape, RefCell<Vec<(Symmetry, Rc<Picture>)>>);

impl Pictures {
    fn under(&self, turn: Symmetry) -> Rc<Picture> {
        let mut known = self.1.borrow_mut();
        if known.iter().all(|it| it.0 != turn) {
            known.push((turn, Picture::of(&turn.shape(&self.0))));
        }
        known.iter().find(|it| it.0 == turn).unwrap().1.clone()
    }
}

/// How a thing holds on to another.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Hold {
    Loose,
    /// Fastened, at this offset.
    At(Xy),
    /// For one step.
    Clinging,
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
    pub follows_drop: bool,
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
    mask: u32,
    pub(super) down: Xy,
    /// In 1/65536 px a tick.
    pub(super) belt: i32,
    pictures: Rc<Pictures>,
    /// How it has been turned, and the picture for that.
    turned: Symmetry,
    picture: Rc<Picture>,
    pub(super) anchor: Option<(Id, Hold)>,
    pub(super) motion: Motion,
    /// Each one-way that its drop began on, and where it stood from that.
    pub(super) drop_began: Vec<(Id, Xy)>,
    /// The count of all moves at its last one, and at the one before.
    pub(super) moved_at: [u64; 2],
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
            mask: collider.mask(),
            down: xy(collider.down().unit()),
            belt: (collider.surface_speed() * PIXEL as f32) as i32,
            pictures: Rc::new(Pictures(collider.shape().clone(), RefCell::default())),
            turned: Symmetry::NONE,
            picture: Picture::of(collider.shape()),
            anchor: None,
            motion: Motion::default(),
            drop_began: Vec::new(),
            moved_at: [0, 0],
            turn: Turn::Idle,
        }
    }

    pub(super) fn with_shape(&self, shape: &Shape) -> Self {
        let pictures = Rc::new(Pictures(shape.clone(), RefCell::default()));
        Self {
            picture: pictures.under(self.turned),
            pictures,
            ..self.clone()
        }
    }

    pub(super) fn turn_by(&mut self, by: Symmetry) {
        self.turned = self.turned.then(by);
        self.picture = self.pictures.under(self.turned);
        (self.at, self.down) = (by.xy(self.at), by.xy(self.down));
        let Motion {
            fraction: [x, y],
            velocity,
            ..
        } = self.motion;
        self.motion.fraction = by
            .order((x * i64::from(by.signs.0), y * i64::from(by.signs.1)))
            .into();
        self.motion.velocity = by.xy(velocity.into()).into();
        self.drop_began.iter_mut().for_each(|it| it.1 = by.xy(it.1));
        if let Some((_, Hold::At(offset))) = &mut self.anchor {
            *offset = by.xy(*offset);
        }
    }

    pub(crate) fn has(&self, (x, y): Xy) -> bool {
        let Picture { frame, rows, .. } = &*self.picture;
        let row = rows.get((y - self.at.1 - frame.y) as usize);
        row.and_then(|row| row.get((x - self.at.0 - frame.x) as usize)) == Some(&true)
    }

    pub(crate) fn has_surface(&self, pixel: Xy) -> bool {
        self.has(pixel) && !self.has(towards(pixel, self.down, -1))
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
        self.id != other.id && self.mask & other.layers != 0 && other.mask & self.layers != 0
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

    /// The pixels with which it keeps `body` at `at` from going a pixel that `way`.
    pub(super) fn stopping(&self, body: &Self, at: Xy, way: Xy) -> Vec<Xy> {
        let there = towards(at, way, 1);
        let is_dropped_through = body.motion.dropping && way == body.down;
        if !self.is_near(body, there) {
            Vec::new()
        } else if self.blocks(body) {
            body.pixels_at(there)
                .filter(|&pixel| self.has(pixel))
                .collect()
        } else if self.kind == Kind::OneWay && self.down == way && !is_dropped_through {
            let front = body.pixels_at(there).map(|pixel| dot(pixel, way)).max();
            body.pixels_at(there)
                .filter(|&pixel| Some(dot(pixel, way)) == front && self.has_surface(pixel))
                .collect()
        } else {
            Vec::new()
        }
    }

    pub(super) fn stops(&self, body: &Self, at: Xy, way: Xy) -> bool {
        !self.stopping(body, at, way).is_empty()
    }

    pub(super) fn is_rect(&self) -> bool {
        self.picture.rows.iter().flatten().all(|&pixel| pixel)
    }

    pub(super) fn holds(&self, body: &Self) -> bool {
        self.stops(body, body.at, body.down)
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

pub(super) fn dot(a: Xy, b: Xy) -> i32 {
    a.0 * b.0 + a.1 * b.1
}
