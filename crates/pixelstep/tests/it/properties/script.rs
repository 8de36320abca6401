//! Random worlds and random calls on them.

use pixelstep::{Collider, Error, Id, Kind, Moved, PlatformMoved, Rules, Shape, Velocity, World};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

#[derive(Clone, Copy, Debug)]
pub(super) enum Outline {
    Rect,
    Oval,
    /// Filled under a line that rises by this many quarter pixels a column.
    Ramp(i32),
    Diagonal(i32),
    /// This many pixels in 16, at random.
    Noise(u64, u64),
    /// Ground that wanders by up to this much a column.
    Hills(u64, i32),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Blob(pub u32, pub u32, pub Outline);

fn random(seed: u64, x: u32, y: u32) -> u64 {
    let mixed = (seed ^ u64::from(x) << 32 ^ u64::from(y)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 32
}

impl Blob {
    pub(super) fn shape(self) -> Shape {
        let Self(width, height, outline) = self;
        let (w, h) = (width as i32, height as i32);
        let line = |rise: i32, x: u32| h / 2 - (x as i32 - w / 2) * rise / 4;
        match outline {
            Outline::Rect => Shape::rect(width, height),
            Outline::Oval => Shape::ellipse(width, height),
            Outline::Ramp(rise) => Shape::from_fn(width, height, |x, y| y as i32 >= line(rise, x)),
            Outline::Diagonal(rise) => {
                Shape::from_fn(width, height, |x, y| y as i32 == line(rise, x))
            }
            Outline::Noise(seed, density) => {
                Shape::from_fn(width, height, |x, y| random(seed, x, y) % 16 < density)
            }
            Outline::Hills(seed, most) => {
                let tops: Vec<i32> = (0..width)
                    .scan(h / 2, |top, x| {
                        *top = (*top + random(seed, x / 5, 0) as i32 % (most + 1)).clamp(0, h - 1);
                        Some(*top)
                    })
                    .collect();
                Shape::from_fn(width, height, |x, y| y as i32 >= tops[x as usize])
            }
        }
        .unwrap()
    }
}

pub(super) fn outline() -> impl Strategy<Value = Outline> {
    prop_oneof![
        4 => Just(Outline::Rect),
        1 => Just(Outline::Oval),
        2 => (-14..=14).prop_map(Outline::Ramp),
        1 => (-9..=9).prop_map(Outline::Diagonal),
        1 => (any::<u64>(), 1..16u64).prop_map(|(seed, density)| Outline::Noise(seed, density)),
    ]
}

pub(super) fn blob(
    width: impl Strategy<Value = u32>,
    height: impl Strategy<Value = u32>,
) -> impl Strategy<Value = Blob> {
    (width, height, outline()).prop_map(|(width, height, outline)| Blob(width, height, outline))
}

/// Mostly small, sometimes one pixel, and sometimes wider or taller than a word.
pub(super) fn body_blob() -> impl Strategy<Value = Blob> {
    prop_oneof![12 => blob(2..14u32, 2..14u32), 2 => blob(1..2u32, 1..3u32), 1 => blob(24..70u32, 1..5u32), 1 => blob(1..5u32, 30..70u32)]
}

pub(super) fn rules(classic: f64) -> impl Strategy<Value = Rules> {
    let reach = || prop_oneof![20 => 0..5u8, 2 => 5..40u8, 1 => Just(255)];
    let cost = || prop_oneof![4 => Just(0.0), 1 => 0.0..3f32];
    let chance = proptest::bool::weighted;
    (
        chance(classic),
        reach(),
        reach(),
        0..7u8,
        chance(0.8),
        chance(0.1),
        cost(),
        cost(),
    )
        .prop_map(
            |(classic, slope_max, step_max, nudge, slide, ledges, up, down)| {
                let rules = if classic {
                    Rules::classic(slope_max)
                } else {
                    Rules::default()
                        .with_slope_max(slope_max)
                        .with_slide_steep(slide)
                };
                rules
                    .with_step_max(step_max)
                    .with_corner_nudge(nudge)
                    .with_stop_at_ledges(ledges)
                    .with_uphill_cost(up)
                    .with_downhill_cost(down)
            },
        )
}

pub(super) fn velocity() -> impl Strategy<Value = (f32, f32)> {
    let across = prop_oneof![1 => Just(0.0), 6 => -4.0..4f32, 2 => -25.0..25f32];
    let along = prop_oneof![1 => Just(0.0), 3 => 0.0..1f32, 3 => -5.0..8f32, 1 => -20.0..45f32];
    (across, along)
}

#[derive(Clone, Debug)]
pub(super) struct Piece {
    pub kind: Kind,
    pub blob: Blob,
    /// Of the middle of its bottom edge.
    pub at: (i32, i32),
    pub rules: Rules,
    pub layers: u32,
}

fn spot() -> impl Strategy<Value = (i32, i32)> {
    (-30..30, -30..10)
}

fn piece(
    kinds: &'static [Kind],
    blob: impl Strategy<Value = Blob>,
    classic: f64,
) -> impl Strategy<Value = Piece> {
    let layers = prop_oneof![9 => Just(u32::MAX), 1 => 1..4u32];
    (select(kinds), blob, spot(), rules(classic), layers).prop_map(
        |(kind, blob, at, rules, layers)| Piece {
            kind,
            blob,
            at,
            rules,
            layers,
        },
    )
}

/// Ground with a chunk's corner, 256 columns and 64 rows in, near the middle of the action.
fn terrain() -> impl Strategy<Value = Piece> {
    (any::<u64>(), 0..5i32, -10..10i32, 60..90i32).prop_map(|(seed, most, x, y)| Piece {
        kind: Kind::Solid,
        blob: Blob(512, 130, Outline::Hills(seed, most)),
        at: (x, y),
        rules: Rules::default(),
        layers: u32::MAX,
    })
}

#[derive(Clone, Debug)]
pub(super) enum Call {
    Move(Index, (f32, f32)),
    Straight(Index, (f32, f32)),
    Drive(Index, (f32, f32)),
    Drop(Index),
    Teleport(Index, (i32, i32)),
    /// Puts a body on top of something, or beside it, so that contact is common.
    Meet(Index, Index, i32),
    Edit(Index, Blob, (i32, i32), bool),
    Reshape(Index, Blob),
    Toggle(Index),
    Replace(Index, Piece),
}

#[derive(Clone, Debug)]
pub(super) struct Script {
    pub pieces: Vec<Piece>,
    pub calls: Vec<Call>,
}

pub(super) const PLAIN_BODIES: &[Kind] = &[Kind::Body];
pub(super) const ALL_BODIES: &[Kind] = &[
    Kind::Body,
    Kind::SolidBody,
    Kind::PushableBody,
    Kind::PushableBody,
];

/// `classic` is the share of bodies with classic rules.
pub(super) fn script(bodies: &'static [Kind], classic: f64) -> impl Strategy<Value = Script> {
    let scenery = || {
        piece(
            &[
                Kind::Solid,
                Kind::Solid,
                Kind::OneWay,
                Kind::OneWay,
                Kind::Sensor,
            ],
            blob(1..45u32, 1..18u32),
            0.0,
        )
    };
    let which = any::<Index>;
    let call = prop_oneof![
        24 => (which(), velocity()).prop_map(|(which, velocity)| Call::Move(which, velocity)),
        1 => (which(), velocity()).prop_map(|(which, velocity)| Call::Straight(which, velocity)),
        12 => (which(), (-6.0..6f32, prop_oneof![Just(0.0), -4.0..4f32])).prop_map(|(which, velocity)| Call::Drive(which, velocity)),
        3 => which().prop_map(Call::Drop),
        1 => (which(), spot()).prop_map(|(which, at)| Call::Teleport(which, at)),
        6 => (which(), which(), -12..12).prop_map(|(body, other, dx)| Call::Meet(body, other, dx)),
        1 => (which(), blob(1..20u32, 1..20u32), spot(), any::<bool>()).prop_map(|(which, blob, at, fill)| Call::Edit(which, blob, at, fill)),
        1 => (which(), body_blob()).prop_map(|(which, blob)| Call::Reshape(which, blob)),
        1 => which().prop_map(Call::Toggle),
        1 => (which(), scenery()).prop_map(|(which, piece)| Call::Replace(which, piece)),
    ];
    let bodies = vec(piece(bodies, body_blob(), classic), 1..3 + 2 * bodies.len());
    (terrain(), vec(scenery(), 1..7), bodies, vec(call, 1..100)).prop_map(
        |(terrain, scenery, bodies, calls)| Script {
            pieces: [vec![terrain], scenery, bodies].concat(),
            calls,
        },
    )
}

/// What a call did.
#[derive(Debug, PartialEq)]
pub(super) enum Done {
    Moved(Id, Velocity, Moved),
    Shot(Id, Moved),
    Drove(Id, Velocity, PlatformMoved),
    Dropped(Id, bool),
    Placed(Id),
    Changed(Id),
    Replaced(Id, Id),
}

/// Plays a script, possibly mirrored about x = 0 and then shifted.
#[derive(Clone)]
pub(super) struct Stage {
    pub world: World,
    /// In the order of the script's pieces.
    pub ids: Vec<Id>,
    mirror: i32,
    shift: (i32, i32),
}

impl Stage {
    pub(super) fn new(pieces: &[Piece]) -> Self {
        Self::transformed(pieces, false, (0, 0))
    }

    pub(super) fn transformed(pieces: &[Piece], mirrored: bool, shift: (i32, i32)) -> Self {
        let mut stage = Self {
            world: World::new(),
            ids: Vec::new(),
            mirror: if mirrored { -1 } else { 1 },
            shift,
        };
        stage.ids = pieces.iter().map(|piece| stage.add(piece)).collect();
        stage
    }

    /// Where each piece is, in the script's own coordinates.
    pub(super) fn positions(&self) -> Vec<(i32, i32)> {
        self.ids.iter().map(|&id| self.position(id)).collect()
    }

    fn position(&self, id: Id) -> (i32, i32) {
        let at = self.world.position(id).unwrap();
        ((at.x - self.shift.0) * self.mirror, at.y - self.shift.1)
    }

    fn point(&self, (x, y): (i32, i32)) -> (i32, i32) {
        (x * self.mirror + self.shift.0, y + self.shift.1)
    }

    fn shape(&self, blob: Blob) -> Shape {
        let shape = blob
            .shape()
            .with_origin((blob.0 as i32 / 2, blob.1 as i32))
            .unwrap();
        if self.mirror < 0 {
            shape.flipped_x()
        } else {
            shape
        }
    }

    fn add(&mut self, piece: &Piece) -> Id {
        let collider = Collider::new(piece.kind, self.shape(piece.blob)).at(self.point(piece.at));
        self.world
            .add(collider.with_rules(piece.rules).with_layers(piece.layers))
            .unwrap()
    }

    fn pick(&self, which: Index, wanted: impl Fn(Kind) -> bool) -> Id {
        let fitting: Vec<Id> = self
            .ids
            .iter()
            .copied()
            .filter(|&id| wanted(self.world.collider(id).unwrap().kind()))
            .collect();
        *which.get(if fitting.is_empty() {
            &self.ids
        } else {
            &fitting
        })
    }

    pub(super) fn play(&mut self, call: &Call) -> Result<Done, Error> {
        let velocity = |(x, y): (f32, f32)| Velocity::from((x * self.mirror as f32, y));
        let (body, anything) = (
            |which| self.pick(which, Kind::is_body),
            |which| self.pick(which, |_| true),
        );
        Ok(match *call {
            Call::Move(which, v) => {
                let (id, v) = (body(which), velocity(v));
                Done::Moved(id, v, self.world.move_body(id, v)?)
            }
            Call::Straight(which, v) => {
                let (id, v) = (body(which), velocity(v));
                Done::Shot(id, self.world.move_straight(id, v)?)
            }
            Call::Drive(which, v) => {
                let (id, v) = (
                    self.pick(which, |kind| matches!(kind, Kind::Solid | Kind::OneWay)),
                    velocity(v),
                );
                Done::Drove(id, v, self.world.move_platform(id, v)?)
            }
            Call::Drop(which) => {
                let id = body(which);
                Done::Dropped(id, self.world.drop_through(id)?)
            }
            Call::Teleport(which, at) => {
                let id = anything(which);
                self.world
                    .teleport(id, self.point(at))
                    .map(|()| Done::Placed(id))?
            }
            Call::Meet(which, other, dx) => {
                let (id, other) = (body(which), anything(other));
                // Fails early if no body is left.
                self.world.floor(id)?;
                let (x, top) = (
                    self.position(other).0 + dx,
                    self.world.collider(other)?.frame().y - self.shift.1,
                );
                self.world.teleport(id, self.point((x, top)))?;
                self.world.move_body(id, (0, 90))?;
                self.world
                    .teleport(id, self.world.position(id)?)
                    .map(|()| Done::Placed(id))?
            }
            Call::Edit(which, blob, at, fill) => {
                let (id, edit) = (
                    anything(which),
                    if fill { World::fill } else { World::carve },
                );
                let (brush, at) = (self.shape(blob), self.point(at));
                edit(&mut self.world, id, &brush, at).map(|_| Done::Changed(id))?
            }
            Call::Reshape(which, blob) => {
                let id = body(which);
                self.world
                    .set_shape(id, self.shape(blob))
                    .map(|()| Done::Changed(id))?
            }
            Call::Toggle(which) => {
                let id = anything(which);
                self.world
                    .set_enabled(id, !self.world.collider(id)?.is_enabled())
                    .map(|()| Done::Changed(id))?
            }
            Call::Replace(which, ref piece) => {
                let index = which.index(self.ids.len());
                let old = self.ids[index];
                self.world.remove(old)?;
                self.ids[index] = self.add(piece);
                Done::Replaced(old, self.ids[index])
            }
        })
    }
}
