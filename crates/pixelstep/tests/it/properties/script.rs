//! Random worlds and random calls on them.

use pixelstep::{Kind, Rules, Side};
use proptest::bool::weighted;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::blob::{Blob, Outline, blob, body_blob, outline};
use super::pieces::{Piece, any_rules, belt, bits, down, piece, scenery, spot, terrain};
use crate::turned::{SIDES, Symmetry};

pub(super) fn velocity() -> impl Strategy<Value = (f32, f32)> {
    let across = prop_oneof![1 => Just(0.0), 6 => -4.0..4f32, 2 => -25.0..25f32];
    let along = prop_oneof![1 => Just(0.0), 3 => 0.0..1f32, 3 => -5.0..8f32, 1 => -20.0..45f32];
    (across, along)
}

/// What a script may have in it.
#[derive(Clone, Copy)]
pub(super) struct Mix {
    pub bodies: &'static [Kind],
    /// The share of bodies with classic rules.
    pub classic: f64,
    /// The share of bodies, and of piles, whose down is chosen at random. Scenery has any down.
    pub turned: f64,
    /// Also whether it has vehicles, bounces, loops, and platforms that turn or change shape.
    pub attaches: bool,
}

pub(super) const EVERYTHING: Mix = Mix {
    bodies: ALL_BODIES,
    classic: 0.2,
    turned: 0.3,
    attaches: true,
};
/// What G1 to G5 are promised for.
pub(super) const GUARANTEED: Mix = Mix {
    classic: 0.0,
    ..EVERYTHING
};

/// One of the colliders that there are when the call is made.
#[derive(Clone, Copy, Debug)]
pub(super) enum Who {
    Body(Index),
    Platform(Index),
    OneWay(Index),
    Sensor(Index),
    Any(Index),
}

/// Where a collider is teleported to. Directions are by its own down.
#[derive(Clone, Copy, Debug)]
pub(super) enum Place {
    At((i32, i32)),
    /// Where it is already.
    Here,
    /// On top of another's frame, this far to the right of its middle.
    Above(Who, i32),
    Below(Who, i32),
    /// Against the right (1) or left (-1) of another's frame, this much higher.
    Beside(Who, i32, i32),
}

/// One call on the world. `Stage::play` makes it. A body's velocity is in its own axes.
#[derive(Clone, Debug)]
pub(super) enum Call {
    Move(Who, (f32, f32)),
    Straight(Index, (f32, f32)),
    Drop(Index),
    Teleport(Who, Place),
    Edit(Index, Blob, (i32, i32), bool),
    /// With `fit_shape` if true, and else with `set_shape`.
    Reshape(Index, Blob, bool),
    SetDown(Who, Side),
    SetRules(Index, Rules),
    SetLayers(Index, u32),
    SetMask(Index, u32),
    SetBelt(Index, f32),
    /// A body lets go if both are the same.
    Attach(Index, Who),
    /// A body keeps its offset, and scenery becomes a part of other scenery.
    Fasten(Who, Who),
    ReshapePlatform(Index, Blob),
    /// By so many degrees more.
    Turn(Index, f32),
    Bounce(Index, (f32, f32)),
    Along(Index, f32),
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

impl Script {
    pub(super) fn without_belts(mut self) -> Self {
        self.calls.retain(|call| !matches!(call, Call::SetBelt(..)));
        let later = self.calls.iter_mut().filter_map(|call| match call {
            Call::Replace(_, piece) => Some(piece),
            _ => None,
        });
        self.pieces
            .iter_mut()
            .chain(later)
            .for_each(|piece| piece.belt = 0.0);
        self
    }
}

fn which() -> impl Strategy<Value = Index> {
    any::<Index>()
}

fn platform_velocity() -> impl Strategy<Value = (f32, f32)> {
    (-6.0..6f32, prop_oneof![Just(0.0), -4.0..4f32])
}

fn call(mix: Mix) -> impl Strategy<Value = Call> {
    prop_oneof![
        24 => (which(), velocity()).prop_map(|(which, velocity)| Call::Move(Who::Body(which), velocity)),
        3 => (which(), velocity()).prop_map(|(which, velocity)| Call::Straight(which, velocity)),
        12 => (which(), platform_velocity()).prop_map(|(which, velocity)| Call::Move(Who::Platform(which), velocity)),
        2 => (which(), velocity()).prop_map(|(which, velocity)| Call::Move(Who::Sensor(which), velocity)),
        3 => which().prop_map(Call::Drop),
        8 => edit(mix),
    ]
}

/// Any change that is not a move.
pub(super) fn edit(mix: Mix) -> impl Strategy<Value = Call> {
    prop_oneof![
        2 => (which(), spot()).prop_map(|(which, at)| Call::Teleport(Who::Any(which), Place::At(at))),
        2 => (which(), blob(1..20u32, 1..20u32), spot(), any::<bool>()).prop_map(|(which, blob, at, fill)| Call::Edit(which, blob, at, fill)),
        3 => (which(), body_blob(), weighted(0.4)).prop_map(|(which, blob, fits)| Call::Reshape(which, blob, fits)),
        2 => which().prop_map(Call::Toggle),
        2 => (which(), scenery()).prop_map(|(which, piece)| Call::Replace(which, piece)),
        1 => (which(), down(mix.turned)).prop_map(|(which, down)| Call::SetDown(Who::Body(which), down)),
        1 => (which(), down(0.7)).prop_map(|(which, down)| Call::SetDown(Who::Platform(which), down)),
        1 => (which(), any_rules(mix.classic, 0.2)).prop_map(|(which, rules)| Call::SetRules(which, rules)),
        1 => (which(), bits(), any::<bool>()).prop_map(|(which, bits, mask)| if mask { Call::SetMask(which, bits) } else { Call::SetLayers(which, bits) }),
        1 => (which(), belt()).prop_map(|(which, speed)| Call::SetBelt(which, speed)),
    ]
}

fn land(body: Index, place: Place) -> Vec<Call> {
    vec![
        Call::Teleport(Who::Body(body), place),
        Call::Move(Who::Body(body), (0.0, 120.0)),
    ]
}

/// Lands a body on anything and has it forget its floor, or on a one-way and has it drop through.
fn meeting() -> impl Strategy<Value = Vec<Call>> {
    let drop = proptest::option::of(velocity());
    (which(), which(), -12..12, drop).prop_map(|(body, other, dx, drop)| {
        let (other, then) = match drop {
            Some(v) => (
                Who::OneWay(other),
                vec![Call::Drop(body), Call::Move(Who::Body(body), v)],
            ),
            None => (
                Who::Any(other),
                vec![Call::Teleport(Who::Body(body), Place::Here)],
            ),
        };
        [land(body, Place::Above(other, dx)), then].concat()
    })
}

/// Puts a body against a collider, and then moves one of them. The body may hold on.
fn touch(attaches: bool) -> impl Strategy<Value = Vec<Call>> {
    let other = prop_oneof![which().prop_map(Who::Body), which().prop_map(Who::Any)];
    let moves = vec((-5.0..5f32, -5.0..5f32), 1..4);
    (which(), other, 0..4, -3..6, weighted(0.6), moves).prop_map(
        move |(body, other, side, offset, holds, moves)| {
            let place = match side {
                0 => Place::Above(other, offset),
                1 => Place::Below(other, offset),
                _ => Place::Beside(other, 2 * side - 5, offset),
            };
            let mut calls = vec![Call::Teleport(Who::Body(body), place)];
            calls.extend((holds && attaches).then_some(Call::Attach(body, other)));
            let mover = if holds { other } else { Who::Body(body) };
            calls.extend(
                moves
                    .into_iter()
                    .map(|velocity| Call::Move(mover, velocity)),
            );
            calls
        },
    )
}

/// Lands a body on a platform, which then turns, changes its shape or moves as a part of another.
/// The body then bounces or runs.
fn machine() -> impl Strategy<Value = Vec<Call>> {
    let shape = proptest::option::of(blob(4..50u32, 1..24u32));
    let more = (proptest::option::of(-30.0..30f32), velocity());
    (
        [which(), which(), which()],
        shape,
        platform_velocity(),
        more,
    )
        .prop_map(
            move |([body, part, whole], shape, speed, (turn, velocity))| {
                let (mut calls, whole) = (
                    land(body, Place::Above(Who::Platform(part), 0)),
                    Who::Platform(whole),
                );
                let change = match (shape, turn) {
                    (Some(_), Some(degrees)) => Call::Turn(part, degrees),
                    (Some(shape), None) => Call::ReshapePlatform(part, shape),
                    (None, Some(_)) => Call::Fasten(Who::Platform(part), whole),
                    (None, None) => Call::Fasten(Who::Body(body), whole),
                };
                let more = [
                    change,
                    Call::Move(whole, speed),
                    Call::Along(body, velocity.0),
                    Call::Bounce(body, velocity),
                ];
                calls.extend(more);
                calls
            },
        )
}

/// Turns a one-way into a gate or a ceiling, and sends a body at it.
fn gate() -> impl Strategy<Value = Vec<Call>> {
    (
        which(),
        which(),
        select(&SIDES[..3]),
        0..6,
        0.0..30f32,
        -2.0..2f32,
    )
        .prop_map(|(body, gate, down, offset, speed, drift)| {
            let (gate, way) = (Who::OneWay(gate), down.unit().x);
            let (place, velocity) = match down {
                Side::Top => (Place::Below(gate, offset), (drift, -speed)),
                _ => (
                    Place::Beside(gate, -way, offset),
                    (speed * way as f32, drift),
                ),
            };
            vec![
                Call::SetDown(gate, down),
                Call::Teleport(Who::Body(body), place),
                Call::Move(Who::Body(body), velocity),
            ]
        })
}

/// Builds a row, a stack or a mix of the two against a body or a platform, which then moves into
/// it. Chance alone would seldom do that.
fn pile(turned: f64) -> impl Strategy<Value = Vec<Call>> {
    let base = prop_oneof![3 => which().prop_map(Who::Body), 2 => which().prop_map(Who::Platform)];
    let members = vec((which(), any::<bool>(), -3..4, weighted(0.8)), 1..5);
    let moves = vec(
        (
            0.0..6f32,
            prop_oneof![2 => 0.0..1f32, 1 => -5.0..5f32],
            0..6,
        ),
        1..4,
    );
    (
        base,
        -90..90,
        select(&[-1, 1][..]),
        down(turned),
        members,
        moves,
    )
        .prop_map(|(base, x, way, down, members, moves)| {
            let mut calls = match base {
                Who::Body(body) => [
                    vec![Call::SetDown(base, down)],
                    land(body, Place::At((x, -50))),
                ]
                .concat(),
                _ => Vec::new(),
            };
            let mut last = base;
            for (body, stacked, offset, shares_down) in members {
                let beside = Place::Beside(last, way, offset + 3);
                calls.extend(shares_down.then_some(Call::SetDown(Who::Body(body), down)));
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
                    Who::Body(_) => Call::Move(base, velocity),
                    _ => Call::Move(base, Symmetry::to(down).order(velocity)),
                }
            }));
            calls
        })
}

pub(super) fn script(mix: Mix) -> impl Strategy<Value = Script> {
    script_within(mix, 100)
}

/// With fewer than so many `runs` of calls. Drawing them takes longer than making them.
pub(super) fn script_within(mix: Mix, runs: usize) -> impl Strategy<Value = Script> {
    let calls = |piles| {
        let one = call(mix).prop_map(|call| vec![call]);
        vec(
            prop_oneof![16 => one, 6 => meeting(), 3 => touch(mix.attaches), 1 => gate(), u32::from(mix.attaches) => machine(), piles => pile(mix.turned)],
            1..runs,
        )
    };
    let body = piece(
        mix.bodies,
        body_blob(),
        any_rules(mix.classic, 0.1),
        mix.turned,
    );
    let mixed = (
        vec(scenery(), 1..7),
        vec(body, 1..3 + 2 * mix.bodies.len()),
        calls(2),
    );
    let crowded = |top_down| {
        let small = (
            3..10u32,
            3..10u32,
            prop_oneof![2 => Just(Outline::Rect), 1 => outline()],
        );
        let small = small.prop_map(|(width, height, outline)| Blob(width, height, outline));
        let body = piece(
            mix.bodies,
            small,
            any_rules(mix.classic, top_down),
            mix.turned,
        );
        (vec(scenery(), 1..4), vec(body, 5..12), calls(12))
    };
    let cast = prop_oneof![4 => mixed, 4 => crowded(0.05), 1 => crowded(0.9)];
    (terrain(mix.turned), cast).prop_map(|(terrain, (scenery, bodies, calls))| Script {
        pieces: [vec![terrain], scenery, bodies].concat(),
        calls: calls.concat(),
    })
}

/// Boxes in a line on flat ground, among a few small things. They mostly walk, push and rest, which
/// the core does by ways of its own.
pub(super) fn yard() -> impl Strategy<Value = Script> {
    let rect = |most: u32| {
        (2..most, 2..most).prop_map(|(width, height)| Blob(width, height, Outline::Rect))
    };
    let rules = prop_oneof![3 => Just(Rules::default()), 1 => any_rules(0.2, 0.1)];
    let body = piece(&[Kind::Body, Kind::PushableBody], rect(11), rules, 0.0);
    let props = &[
        Kind::Solid,
        Kind::OneWay,
        Kind::OneWay,
        Kind::Sensor,
        Kind::Sensor,
    ];
    let prop = piece(
        props,
        prop_oneof![rect(9), blob(2..9u32, 2..9u32)],
        Just(Rules::default()),
        0.2,
    );
    let velocity = (
        prop_oneof![1 => Just(0.0), 3 => -5.0..5f32],
        prop_oneof![6 => 0.0..3f32, 1 => -9.0..0f32],
    );
    let call = prop_oneof![
        30 => (which(), velocity, 1..5usize).prop_map(|(which, velocity, ticks)| vec![Call::Move(Who::Body(which), velocity); ticks]),
        2 => (which(), platform_velocity()).prop_map(|(which, velocity)| vec![Call::Move(Who::OneWay(which), velocity)]),
        1 => (which(), platform_velocity()).prop_map(|(which, velocity)| vec![Call::Move(Who::Sensor(which), velocity)]),
    ];
    (
        vec((body, 0..7), 2..7),
        vec((prop, -14..3), 0..5),
        vec(call, 10..50),
    )
        .prop_map(|(bodies, props, calls)| {
            let ground = Piece {
                kind: Kind::Solid,
                blob: Blob(90, 8, Outline::Rect),
                at: (0, 8),
                layers: u32::MAX,
                mask: None,
                belt: 0.0,
                ..bodies[0].0.clone()
            };
            let (mut pieces, mut left) = (vec![ground], -35);
            for (body, gap) in bodies {
                let width = body.blob.0 as i32;
                pieces.push(Piece {
                    at: (left + width / 2, 0),
                    ..body
                });
                left += width + gap * gap / 2;
            }
            pieces.extend(props.into_iter().map(|(prop, y)| Piece {
                at: (prop.at.0, y),
                ..prop
            }));
            Script {
                pieces,
                calls: calls.concat(),
            }
        })
}
