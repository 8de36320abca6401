//! Which collider a body is touching, when it touches several.

use super::{Column, View};
use crate::geometry::Bounds;
use crate::shape::rows;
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
        let mut candidates: Few<(&Entry, Bounds, u32)> = Few::new();
        for &other in &self.near {
            let voters = match other.kind {
                Kind::OneWay if with_one_ways => Bounds {
                    top: feet,
                    bottom: feet + 1,
                    ..body.frame
                },
                Kind::OneWay => continue,
                _ => body.frame,
            };
            if let Some(area) = voters.intersection(other.placed().frame) {
                candidates.push((other, area, 0));
            }
        }
        if let [(only, ..)] = *candidates {
            return Some(only.id);
        }
        candidates.sort_unstable_by_key(|(other, ..)| core::cmp::Reverse(other.order));
        let contested = candidates
            .iter()
            .map(|&(_, area, _)| area)
            .reduce(Bounds::union)?;
        // 63 rows, because that is what a surface word has.
        for tile in contested.tiles(STRIDE as i32, 63) {
            let mut undecided = [0; STRIDE];
            body.paint(tile.left, tile.top, &mut undecided[..tile.width() as usize]);
            for (other, area, votes) in &mut candidates {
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
                    *undecided ^= won;
                    *votes += won.count_ones();
                }
            }
        }
        candidates
            .iter()
            .max_by_key(|(other, _, votes)| (*votes, other.order))
            .map(|(other, ..)| other.id)
    }
}
