//! Random worlds and random calls on them.

use pixelstep::{Kind, Rules, Shape};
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

/// One of the colliders that there are when the call is made.
#[derive(Clone, Copy, Debug)]
pub(super) enum Who {
    Body(Index),
    Platform(Index),
    Any(Index),
}

/// Where a collider is teleported to.
#[derive(Clone, Copy, Debug)]
pub(super) enum Place {
    At((i32, i32)),
    /// Where it is already.
    Here,
    /// On top of another's frame, this far to the right of its middle.
    Above(Who, i32),
    /// Against the right (1) or left (-1) of another's frame, this much higher.
    Beside(Who, i32, i32),
}

/// One call on the world. `Stage::play` makes it.
#[derive(Clone, Debug)]
pub(super) enum Call {
    Move(Index, (f32, f32)),
    Straight(Index, (f32, f32)),
    Drive(Index, (f32, f32)),
    Drop(Index),
    Teleport(Who, Place),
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

fn scenery() -> impl Strategy<Value = Piece> {
    const KINDS: &[Kind] = &[
        Kind::Solid,
        Kind::Solid,
        Kind::OneWay,
        Kind::OneWay,
        Kind::Sensor,
    ];
    piece(KINDS, blob(1..45u32, 1..18u32), 0.0)
}

fn which() -> impl Strategy<Value = Index> {
    any::<Index>()
}

fn platform_velocity() -> impl Strategy<Value = (f32, f32)> {
    (-6.0..6f32, prop_oneof![Just(0.0), -4.0..4f32])
}

fn call() -> impl Strategy<Value = Call> {
    prop_oneof![
        24 => (which(), velocity()).prop_map(|(which, velocity)| Call::Move(which, velocity)),
        3 => (which(), velocity()).prop_map(|(which, velocity)| Call::Straight(which, velocity)),
        12 => (which(), platform_velocity()).prop_map(|(which, velocity)| Call::Drive(which, velocity)),
        3 => which().prop_map(Call::Drop),
        1 => (which(), spot()).prop_map(|(which, at)| Call::Teleport(Who::Any(which), Place::At(at))),
        1 => (which(), blob(1..20u32, 1..20u32), spot(), any::<bool>()).prop_map(|(which, blob, at, fill)| Call::Edit(which, blob, at, fill)),
        1 => (which(), body_blob()).prop_map(|(which, blob)| Call::Reshape(which, blob)),
        1 => which().prop_map(Call::Toggle),
        1 => (which(), scenery()).prop_map(|(which, piece)| Call::Replace(which, piece)),
    ]
}

fn land(body: Index, place: Place) -> Vec<Call> {
    vec![
        Call::Teleport(Who::Body(body), place),
        Call::Move(body, (0.0, 120.0)),
    ]
}

/// Lands a body on anything and has it forget its floor, or on a platform and has it drop through.
fn meeting() -> impl Strategy<Value = Vec<Call>> {
    let drop = proptest::option::of(velocity());
    (which(), which(), -12..12, drop).prop_map(|(body, other, dx, drop)| {
        let (other, then) = match drop {
            Some(v) => (
                Who::Platform(other),
                vec![Call::Drop(body), Call::Move(body, v)],
            ),
            None => (
                Who::Any(other),
                vec![Call::Teleport(Who::Body(body), Place::Here)],
            ),
        };
        [land(body, Place::Above(other, dx)), then].concat()
    })
}

/// Builds a row, a stack or a mix of the two against a body or a platform, which then moves into
/// it. Chance alone would seldom do that.
fn pile() -> impl Strategy<Value = Vec<Call>> {
    let base = prop_oneof![3 => which().prop_map(Who::Body), 2 => which().prop_map(Who::Platform)];
    let members = vec((which(), any::<bool>(), -3..4), 1..5);
    let moves = vec(
        (
            0.0..6f32,
            prop_oneof![2 => 0.0..1f32, 1 => -5.0..5f32],
            0..6,
        ),
        1..4,
    );
    (base, -90..90, select(&[-1, 1][..]), members, moves).prop_map(
        |(base, x, way, members, moves)| {
            let mut calls = match base {
                Who::Body(body) => land(body, Place::At((x, -50))),
                _ => Vec::new(),
            };
            let mut last = base;
            for (body, stacked, offset) in members {
                let beside = Place::Beside(last, way, offset + 3);
                calls.extend(land(
                    body,
                    if stacked {
                        Place::Above(last, offset)
                    } else {
                        beside
                    },
                ));
                last = Who::Body(body);
            }
            calls.extend(moves.into_iter().map(|(speed, vy, die)| {
                let velocity = (speed * way as f32, vy);
                match base {
                    Who::Body(body) if die == 0 => Call::Straight(body, velocity),
                    Who::Body(body) => Call::Move(body, velocity),
                    Who::Platform(which) | Who::Any(which) => Call::Drive(which, velocity),
                }
            }));
            calls
        },
    )
}

/// `classic` is the share of bodies with classic rules.
pub(super) fn script(bodies: &'static [Kind], classic: f64) -> impl Strategy<Value = Script> {
    let calls = |piles| {
        let one = call().prop_map(|call| vec![call]);
        vec(
            prop_oneof![16 => one, 4 => meeting(), piles => pile()],
            1..70,
        )
    };
    let mixed = (
        vec(scenery(), 1..7),
        vec(piece(bodies, body_blob(), classic), 1..3 + 2 * bodies.len()),
        calls(2),
    );
    let small = (
        3..10u32,
        3..10u32,
        prop_oneof![2 => Just(Outline::Rect), 1 => outline()],
    );
    let small = small.prop_map(|(width, height, outline)| Blob(width, height, outline));
    let crowded = (
        vec(scenery(), 1..4),
        vec(piece(bodies, small, classic), 5..12),
        calls(12),
    );
    (terrain(), prop_oneof![mixed, crowded]).prop_map(|(terrain, (scenery, bodies, calls))| {
        Script {
            pieces: [vec![terrain], scenery, bodies].concat(),
            calls: calls.concat(),
        }
    })
}
