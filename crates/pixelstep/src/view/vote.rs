//! Which collider a body is touching, when it touches several.

use super::{Column, View};
use crate::geometry::Bounds;
use crate::shape::{Placed, rows};
use crate::world::{Entry, Few};
use crate::{Id, Kind, Point};

const STRIDE: usize = 16;

impl View<'_> {
    /// What holds the body at `at`, where it is known to be held.
    #[inline(always)]
    pub(crate) fn holder(&mut self, at: Point) -> Option<Id> {
        self.spot(at);
        self.sole.or_else(|| self.vote(at.plus(0, 1), true))
    }

    /// The solid that the body would overlap at `at`, if any.
    #[inline(never)]
    pub(crate) fn obstacle(&mut self, at: Point) -> Option<Id> {
        self.spot(at)
            .is(Column::blocked)
            .then(|| self.sole.or_else(|| self.vote(at, false)))?
    }

    /// Each pixel of the body at `at` votes for the last-added collider that it is in. The most
    /// votes win, and then the one added last.
    #[inline(never)]
    fn vote(&self, at: Point, with_one_ways: bool) -> Option<Id> {
        let body = self.body.shape.at(at);
        let feet = at.y + self.body.feet;
        let voters = |other: &Entry| {
            let voters = match other.kind {
                Kind::OneWay if with_one_ways => Bounds {
                    top: feet,
                    bottom: feet + 1,
                    ..body.frame
                },
                Kind::OneWay => return None,
                _ => body.frame,
            };
            voters.intersection(other.placed().frame)
        };
        let mut touching = self
            .near
            .iter()
            .filter_map(|&other| Some((other, voters(other)?, 0)));
        let first = touching.next()?;
        let Some(second) = touching.next() else {
            return Some(first.0.id);
        };
        let mut candidates: Few<(&Entry, Bounds, u32)> = Few::new();
        candidates.push(first);
        candidates.push(second);
        touching.for_each(|candidate| candidates.push(candidate));
        count_votes(body, &mut candidates);
        candidates
            .iter()
            .max_by_key(|(other, _, votes)| (*votes, other.order))
            .map(|(other, ..)| other.id)
    }
}

/// Adds up the votes of each collider, from the area in which it could have any.
#[inline(never)]
fn count_votes(body: Placed, candidates: &mut [(&Entry, Bounds, u32)]) {
    // Those that only come near are the usual rivals. With one left, there is nothing to count.
    if body.is_rect() {
        let mut touching = 0;
        for (other, area, votes) in &mut *candidates {
            *votes = (other.kind == Kind::OneWay || other.placed().has_pixel_in(*area)).into();
            touching += *votes;
        }
        if touching == 1 {
            return;
        }
        candidates.iter_mut().for_each(|(.., votes)| *votes = 0);
    }
    // Nor do two blocks side by side, as tiles are, need any pixels read.
    let is_block = |other: &Entry| other.kind != Kind::OneWay && other.placed().is_rect();
    if let [a, b] = candidates
        && body.is_rect()
        && is_block(a.0)
        && is_block(b.0)
        && !a.1.overlaps(b.1)
    {
        return [a, b]
            .into_iter()
            .for_each(|(_, area, votes)| *votes = (area.width() * area.height()) as u32);
    }
    candidates.sort_unstable_by_key(|(other, ..)| core::cmp::Reverse(other.order));
    let contested = candidates
        .iter()
        .fold(candidates[0].1, |all, &(_, area, _)| all.union(area));
    // 63 rows, because that is what a surface word has.
    for tile in contested.tiles(STRIDE as i32, 63) {
        let mut undecided = [0; STRIDE];
        body.paint(tile.left, tile.top, &mut undecided[..tile.width() as usize]);
        for (other, area, votes) in &mut *candidates {
            let Some(area) = area.intersection(tile) else {
                continue;
            };
            let mut pixels = [0; STRIDE];
            let pixels = &mut pixels[..area.width() as usize];
            match other.kind {
                Kind::OneWay => other.placed().paint_surface(area.left, tile.top, pixels),
                _ => other.placed().paint(area.left, tile.top, pixels),
            }
            let inside = rows(area.top - tile.top, area.bottom - tile.top);
            for (undecided, pixels) in undecided[(area.left - tile.left) as usize..]
                .iter_mut()
                .zip(pixels)
            {
                let won = *undecided & *pixels & inside;
                if won != 0 {
                    *undecided ^= won;
                    *votes += won.count_ones();
                }
            }
        }
    }
}
