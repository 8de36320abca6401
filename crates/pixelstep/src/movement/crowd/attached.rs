//! Taking attached bodies along.

use core::iter::successors;

use super::map::{SlotMap, SlotSet};
use super::{Change, Crowd, MAX_CHAIN, Slots};
use crate::short::copy_of;
use crate::world::{Entry, Few, Slot};
use crate::{MAX_SPEED, Point, Side};

impl Crowd<'_> {
    /// Adds to a body's `riders` its *load*: all that is attached to it, directly or not, if any of
    /// that could block it. The load steps first, as riders do, so a crate held up is no ceiling.
    #[inline]
    pub(super) fn add_load(&self, anchor: Slot, side: Side, riders: &mut Slots) {
        if self.world.attachments.is_anchor(anchor) {
            let load = self.load(anchor);
            riders.retain(|rider| !load.contains(rider));
            riders.extend(load);
            // What has already been pushed that way in this step does not go again.
            for &(slot, change) in &self.journal {
                if matches!(change, Change::Went(leg) if leg.to.minus(leg.from).along(side) > 0) {
                    riders.retain_mut(|&mut body| body != slot);
                }
            }
        }
    }

    #[cold]
    fn load(&self, anchor: Slot) -> Slots {
        let (mut chain, mut next) = (SlotSet::new(), 0);
        chain.insert(anchor);
        while let Some(&member) = chain.list.get(next) {
            next += 1;
            for body in self.world.attachments.attached_to(member) {
                if Some(body) != self.leader && chain.list.len() < MAX_CHAIN {
                    chain.insert(body);
                }
            }
        }
        let (anchor, load) = (self.entry(anchor), copy_of(&chain.list[1..]));
        let mut bodies = load.iter().map(|&body| self.entry(body));
        let can_block =
            bodies.any(|body| anchor.meets(body) && anchor.kind.blockers().has(body.kind));
        if can_block { load } else { Slots::new() }
    }

    /// Has the bodies that are attached to what moved in this step make up the distance. One that
    /// was pushed or carried as well has none to make up, and so is moved only once.
    #[inline(never)]
    pub(super) fn tow(&mut self) {
        let (mut starts, mut anchors) = (SlotMap::new(), SlotSet::new());
        let (mut read, mut next) = (0, 0);
        // Each body that was stopped, with its anchor and the side on which it was.
        let (mut stopped, mut any_arrived) = (Few::<(Slot, Slot, Side)>::new(), false);
        loop {
            self.note_moves(&mut read, &mut starts, &mut anchors);
            let mut pairs = Few::new();
            if let Some(&anchor) = anchors.list.get(next) {
                next += 1;
                let bodies = self.in_tow(anchor, self.distance_gone(anchor, &starts));
                pairs.extend(bodies.iter().rev().map(|&body| (body, anchor)));
            } else if core::mem::take(&mut any_arrived) {
                // What stopped a body may have been towed away since.
                pairs.extend(stopped.drain(..).map(|(body, anchor, _)| (body, anchor)));
            } else if self.tow_together(&stopped) {
                any_arrived = true;
            } else {
                break;
            }
            for &(body, anchor) in &pairs {
                self.note_moves(&mut read, &mut starts, &mut anchors);
                match self.catch_up(body, self.way_to_go(body, anchor, &starts)) {
                    Ok(()) => any_arrived = true,
                    Err(side) => stopped.push((body, anchor, side)),
                }
            }
        }
        for &(body, _, side) in &stopped {
            self.journal.push((body, Change::Stopped(side)));
        }
    }

    /// Whether a body is a load that goes down with its bearer, and is borne too high to be set
    /// down on a one-way. One that is fastened always is.
    pub(super) fn passes_planks(&self, slot: Slot, side: Side) -> bool {
        let attachments = &self.world.attachments;
        let feet = |body: &Entry| body.edge(body.position, side).extent(side);
        attachments.anchor_of(slot).is_some_and(|anchor| {
            let bearer = self.entry(anchor.slot);
            (bearer.kind.is_body() && side == bearer.down)
                && (self.leader != Some(slot) && !self.clingers.contains(&slot))
                && (attachments.offset_of(slot).is_some() || feet(self.entry(slot)) < feet(bearer))
        })
    }

    /// What a body has yet to go: as far as its anchor did, or to the place that it is fastened at.
    fn way_to_go(&self, body: Slot, anchor: Slot, starts: &SlotMap<Point>) -> Point {
        match self.world.attachments.offset_of(body) {
            Some(Point { x, y }) => {
                let Point { x, y } =
                    (self.entry(anchor).position.plus(x, y)).minus(self.entry(body).position);
                Point::new(
                    x.clamp(-MAX_SPEED, MAX_SPEED),
                    y.clamp(-MAX_SPEED, MAX_SPEED),
                )
            }
            None => (self.distance_gone(anchor, starts)).minus(self.distance_gone(body, starts)),
        }
    }

    /// Branches can block each other, each waiting for the other to go first. This takes them a
    /// pixel on together, as the load of one. Returns whether any went.
    fn tow_together(&mut self, stopped: &[(Slot, Slot, Side)]) -> bool {
        stopped.iter().any(|&(body, _, side)| {
            let attachments = &self.world.attachments;
            let is_stopped = |slot| stopped.iter().any(|it| (it.0, it.2) == (slot, side));
            let anchor = |&slot: &Slot| Some(attachments.anchor_of(slot)?.slot);
            let chain = |slot| successors(Some(slot), anchor).take(MAX_CHAIN);
            let branch = |member| chain(member).find(|&link| is_stopped(link));
            let row = self.row(body, side).unwrap_or_default();
            let mut others = SlotSet::new();
            for other in row.into_iter().filter_map(branch).filter(|&it| it != body) {
                others.insert(other);
            }
            // It would never catch up with an anchor that it took along.
            let takes_anchor = chain(body)
                .skip(1)
                .any(|it| it == body || others.contains(it));
            if others.list.is_empty() || takes_anchor {
                return false;
            }
            let (before, checkpoint) = (attachments.clone(), self.checkpoint());
            let (id, clingers) = (self.entry(body).id, self.clingers.clone());
            for &other in &others.list {
                self.world.attachments.set(other, Some(id));
            }
            // They are no true load, so one-ways hold them.
            self.clingers.extend_from_slice(&others.list);
            let went = self.shift(body, side);
            self.settle(checkpoint);
            (self.world.attachments, self.clingers) = (before, clingers);
            went
        })
    }

    /// The bodies that follow an anchor that has gone that `way`, the foremost last.
    fn in_tow(&self, anchor: Slot, way: Point) -> Slots {
        let follows = |&body: &Slot| {
            way != Point::default()
                && Some(body) != self.leader
                && self.entry(body).kind.is_body()
                && !self.is_stuck(body)
        };
        let mut bodies: Slots = self
            .world
            .attachments
            .attached_to(anchor)
            .filter(follows)
            .collect();
        self.sort_front_last(&mut bodies, self.order_of_sides(anchor, way)[0]);
        bodies
    }

    /// Reads on in the journal, for where each collider began and for anchors that have moved.
    fn note_moves(&self, read: &mut usize, starts: &mut SlotMap<Point>, anchors: &mut SlotSet) {
        for &(slot, change) in &self.journal[*read..] {
            if let (Change::Went(leg), None) = (change, starts.get(slot)) {
                starts.insert(slot, leg.from);
                if self.world.attachments.is_anchor(slot) {
                    anchors.insert(slot);
                }
            }
        }
        *read = self.journal.len();
    }

    fn distance_gone(&self, slot: Slot, starts: &SlotMap<Point>) -> Point {
        let position = self.entry(slot).position;
        position.minus(starts.get(slot).unwrap_or(position))
    }

    /// The two directions of `way`: across and then along the collider's down, unless only the
    /// second is needed.
    fn order_of_sides(&self, slot: Slot, way: Point) -> [Side; 2] {
        let axes = self.entry(slot).axes();
        let Point { x, y } = axes.to_own(way);
        let [across, along] = [Side::along_x(x), Side::along_y(y)].map(|side| axes.to_world(side));
        if x == 0 {
            [along, across]
        } else {
            [across, along]
        }
    }

    /// Moves a body by `way` as far as it can go, on whichever axis is free. The error is the side
    /// on which it was stopped.
    pub(super) fn catch_up(&mut self, body: Slot, mut way: Point) -> Result<(), Side> {
        while way != Point::default() {
            let sides = self.order_of_sides(body, way);
            let checkpoint = self.checkpoint();
            let gone =
                (sides.into_iter()).find(|&side| way.along(side) > 0 && self.shift(body, side));
            self.settle(checkpoint);
            way = way.towards(gone.ok_or(sides[0])?, -1);
        }
        Ok(())
    }
}
