//! Which collider a body is touching, when it touches several.

use core::cmp::Reverse;

use super::Barrier;
use crate::geometry::Bounds;
use crate::shape::{Placed, rows};
use crate::sort::sort_by_key;
use crate::world::{Entry, Few, Kinds};
use crate::{Id, Point, Side, World};

const STRIDE: usize = 16;

struct Candidate<'w> {
    entry: &'w Entry,
    /// Where the body's pixels could be in it.
    area: Bounds,
    votes: u32,
}

impl World {
    /// What keeps `body` at `at` from going a pixel towards `side`.
    ///
    /// Each of its pixels that is stopped votes for the last-added collider that stops it. The
    /// most votes win, and then the one added last.
    pub(crate) fn obstacle(&self, body: &Entry, at: Point, side: Side) -> Option<Id> {
        self.vote(body, at, side, false)
    }

    /// As [`obstacle`](Self::obstacle). It has less to do for a body that is known to be free at
    /// `at`, and to be stopped by something.
    pub(crate) fn vote(&self, body: &Entry, at: Point, side: Side, is_known: bool) -> Option<Id> {
        let there = body.shape.at(at.towards(side, 1));
        // A rectangle that is free can only be stopped at its leading edge.
        let front = if is_known && there.is_rect() {
            there.frame.edge(side)
        } else {
            there.frame
        };
        let mut candidates = Few::new();
        let suspects = self.suspects(body, at, at.towards(side, 1));
        let kinds = (body.kind.blockers() | Kinds::ONE_WAYS) & suspects;
        self.visit_near(body, kinds, front, |entry| {
            if let Some(part) = entry.part_it_stops(body, at, side)
                && let Some(area) = part
                    .intersection(front)
                    .and_then(|it| it.intersection(Barrier::of(entry).frame()))
            {
                candidates.push(Candidate {
                    entry,
                    area,
                    votes: 0,
                });
            }
        });
        if candidates.len() > 1 || !is_known {
            candidates.retain(|it| Barrier::of(it.entry).touches(there, it.area));
        }
        if candidates.len() > 1 {
            count_votes(there, &mut candidates);
        }
        let rank = |candidate: &&Candidate| (candidate.votes, candidate.entry.order);
        Some(candidates.iter().max_by_key(rank)?.entry.id)
    }
}

fn count_votes(body: Placed, candidates: &mut [Candidate]) {
    // A box on a few whole tiles needs no pixels read.
    let is_apart = |(index, it): (usize, &Candidate)| {
        it.entry.placed().is_rect()
            && !candidates[..index]
                .iter()
                .any(|other| other.area.overlaps(it.area))
    };
    if body.is_rect() && candidates.len() <= 4 && candidates.iter().enumerate().all(is_apart) {
        for Candidate { area, votes, .. } in candidates {
            *votes = (area.width() * area.height()) as u32;
        }
        return;
    }
    sort_by_key(candidates, |candidate| Reverse(candidate.entry.order));
    let areas = candidates.iter().map(|candidate| candidate.area);
    let contested = areas.reduce(Bounds::union).unwrap_or_default();
    for tile in contested.tiles(STRIDE as i32, 63) {
        let mut undecided = [!0; STRIDE];
        if !body.is_rect() {
            undecided.fill(0);
            body.paint(tile.left, tile.top, &mut undecided[..tile.width() as usize]);
        }
        for Candidate { entry, area, votes } in &mut *candidates {
            let Some(area) = area.intersection(tile) else {
                continue;
            };
            let mut pixels = [0; STRIDE];
            let pixels = &mut pixels[..area.width() as usize];
            Barrier::of(entry).paint(area.left, tile.top, pixels);
            let inside = rows(area.top - tile.top, area.bottom - tile.top);
            let undecided = &mut undecided[(area.left - tile.left) as usize..];
            for (undecided, pixels) in undecided.iter_mut().zip(pixels) {
                let won = *undecided & *pixels & inside;
                *undecided ^= won;
                *votes += won.count_ones();
            }
        }
    }
}
