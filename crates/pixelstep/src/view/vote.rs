//! Which collider a body is touching, when it touches several.

use super::{Column, View};
use crate::geometry::Bounds;
use crate::shape::{Placed, rows};
use crate::world::{Entry, Few};
use crate::{Id, Kind, Point};

const STRIDE: usize = 16;

struct Candidate<'w> {
    entry: &'w Entry,
    /// Where the body's pixels could be in it.
    area: Bounds,
    votes: u32,
}

impl View<'_> {
    /// What holds the body at `at`, where it is known to be held.
    #[inline(always)]
    pub(crate) fn holder(&mut self, at: Point) -> Option<Id> {
        self.spot(at);
        match self.sole {
            None => self.vote(at.plus(0, 1), true),
            sole => sole,
        }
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
        let mut touching = self.near.iter().filter_map(|&entry| {
            Some(Candidate {
                entry,
                area: voters(entry)?,
                votes: 0,
            })
        });
        let first = touching.next()?;
        let Some(second) = touching.next() else {
            return Some(first.entry.id);
        };
        let mut candidates: Few<Candidate> = Few::new();
        candidates.push(first);
        candidates.push(second);
        touching.for_each(|candidate| candidates.push(candidate));
        if !(body.is_rect() && walkover(&mut candidates)) {
            count_votes(body, &mut candidates);
        }
        candidates
            .iter()
            .max_by_key(|candidate| (candidate.votes, candidate.entry.order))
            .map(|winner| winner.entry.id)
    }
}

/// Settles the usual contests for a rectangular body without counting pixels, if it can.
#[inline(never)]
fn walkover(candidates: &mut [Candidate]) -> bool {
    // Two blocks side by side, as tiles are.
    let is_block = |candidate: &Candidate| {
        candidate.entry.kind != Kind::OneWay && candidate.entry.placed().is_rect()
    };
    if let [a, b] = candidates
        && is_block(a)
        && is_block(b)
        && !a.area.overlaps(b.area)
    {
        for candidate in candidates {
            candidate.votes = (candidate.area.width() * candidate.area.height()) as u32;
        }
        return true;
    }
    // Rivals whose frames reach the body while their pixels do not, as a level's does.
    let mut touching = candidates
        .iter_mut()
        .filter(|Candidate { entry, area, .. }| {
            entry.kind == Kind::OneWay || entry.placed().has_pixel_in(*area)
        });
    let (Some(winner), None) = (touching.next(), touching.next()) else {
        return false;
    };
    winner.votes = 1;
    true
}

#[inline(never)]
fn count_votes(body: Placed, candidates: &mut [Candidate]) {
    candidates.sort_unstable_by_key(|candidate| core::cmp::Reverse(candidate.entry.order));
    let contested = candidates
        .iter()
        .fold(candidates[0].area, |all, candidate| {
            all.union(candidate.area)
        });
    // 63 rows, because that is what a surface word has.
    for tile in contested.tiles(STRIDE as i32, 63) {
        let mut undecided = [0; STRIDE];
        body.paint(tile.left, tile.top, &mut undecided[..tile.width() as usize]);
        for Candidate {
            entry: other,
            area,
            votes,
        } in &mut *candidates
        {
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
