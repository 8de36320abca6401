//! Random colliders.

use pixelstep::{Kind, Rules, Side};
use proptest::bool::weighted;
use proptest::prelude::*;
use proptest::sample::select;

use super::blob::{Blob, Outline, blob};
use crate::turned::SIDES;

pub(super) fn rules(classic: f64) -> impl Strategy<Value = Rules> {
    let reach = || prop_oneof![20 => 0..5u8, 2 => 5..40u8, 1 => Just(255)];
    let cost = || prop_oneof![4 => Just(0.0), 1 => 0.0..3f32];
    let dash = || prop_oneof![5 => Just(0), 1 => 1..7u8];
    (
        weighted(classic),
        reach(),
        reach(),
        (0..7u8, dash(), dash()),
        weighted(0.8),
        weighted(0.1),
        cost(),
        cost(),
    )
        .prop_map(
            |(classic, slope_max, step_max, nudges, slide, ledges, up, down)| {
                let rules = if classic {
                    Rules::classic(slope_max)
                } else {
                    Rules::default()
                        .with_slope_max(slope_max)
                        .with_slide_steep(slide)
                };
                rules
                    .with_step_max(step_max)
                    .with_corner_nudge(nudges.0)
                    .with_side_nudge(nudges.1)
                    .with_fall_nudge(nudges.2)
                    .with_stop_at_ledges(ledges)
                    .with_uphill_cost(up)
                    .with_downhill_cost(down)
            },
        )
}

#[derive(Clone, Debug)]
pub(super) struct Piece {
    pub kind: Kind,
    pub blob: Blob,
    /// Of the middle of its bottom edge.
    pub at: (i32, i32),
    pub rules: Rules,
    pub layers: u32,
    pub mask: Option<u32>,
    pub down: Side,
    pub belt: f32,
}

pub(super) fn spot() -> impl Strategy<Value = (i32, i32)> {
    (-30..30, -30..10)
}

pub(super) fn down(turned: f64) -> impl Strategy<Value = Side> {
    (weighted(turned), select(&SIDES[..]))
        .prop_map(|(turned, down)| if turned { down } else { Side::Bottom })
}

pub(super) fn bits() -> impl Strategy<Value = u32> {
    prop_oneof![1 => Just(u32::MAX), 3 => 1..4u32]
}

pub(super) fn belt() -> impl Strategy<Value = f32> {
    prop_oneof![4 => Just(0.0), 1 => -3.0..3f32]
}

pub(super) fn any_rules(classic: f64, top_down: f64) -> impl Strategy<Value = Rules> {
    (rules(classic), weighted(top_down)).prop_map(|(rules, is_top_down)| {
        let top_down = Rules::top_down()
            .with_slope_max(rules.slope_max())
            .with_corner_nudge(rules.corner_nudge())
            // These have no effect on it.
            .with_step_max(rules.step_max())
            .with_stop_at_ledges(rules.stop_at_ledges())
            .with_uphill_cost(rules.uphill_cost());
        if is_top_down { top_down } else { rules }
    })
}

pub(super) fn piece(
    kinds: &'static [Kind],
    blob: impl Strategy<Value = Blob>,
    rules: impl Strategy<Value = Rules>,
    turned: f64,
) -> impl Strategy<Value = Piece> {
    let layers = prop_oneof![7 => Just(u32::MAX), 1 => bits()];
    let mask = proptest::option::weighted(0.1, bits());
    (
        select(kinds),
        blob,
        spot(),
        rules,
        layers,
        mask,
        down(turned),
        belt(),
    )
        .prop_map(|(kind, blob, at, rules, layers, mask, down, belt)| Piece {
            kind,
            blob,
            at,
            rules,
            layers,
            mask,
            down,
            belt,
        })
}

/// Ground with a chunk's corner, 256 columns and 64 rows in, near the middle of the action, or
/// else a cave round the action.
pub(super) fn terrain(caves: f64) -> impl Strategy<Value = Piece> {
    (
        any::<u64>(),
        0..5i32,
        -10..10i32,
        60..90i32,
        weighted(caves),
        belt(),
    )
        .prop_map(|(seed, most, x, y, is_cave, belt)| Piece {
            kind: Kind::Solid,
            blob: if is_cave {
                Blob(230, 170, Outline::Cave)
            } else {
                Blob(512, 130, Outline::Hills(seed, most))
            },
            at: (x, y),
            rules: Rules::default(),
            layers: u32::MAX,
            mask: None,
            down: Side::Bottom,
            belt,
        })
}

pub(super) fn scenery() -> impl Strategy<Value = Piece> {
    const KINDS: &[Kind] = &[
        Kind::Solid,
        Kind::Solid,
        Kind::OneWay,
        Kind::OneWay,
        Kind::Sensor,
    ];
    piece(KINDS, blob(1..45u32, 1..18u32), Just(Rules::default()), 0.5)
}
