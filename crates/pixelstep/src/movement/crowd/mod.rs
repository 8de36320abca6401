//! Moving several colliders at once: riders, rows, stacks and attached bodies.
//!
//! Everything here goes a pixel at a time and changes the world as it goes. A journal takes back
//! the part of a step that turns out not to work. Positions and sides are in the world's axes.

mod ahead;
mod attached;
mod leader;
mod level;
mod log;
mod map;
mod platform;
mod reshape;
mod riders;
mod sideways;
mod turn;
mod vertical;

pub(super) use self::leader::Leader;
use self::log::Log;
use self::map::SlotMap;
use super::trail::Leg;
use crate::sort::sort_by_key;
use crate::world::{Entry, Few, Footing, Slot, Slots};
use crate::{Point, Side, World};

/// The most bodies that one sideways step passes through, pushing and carrying. A longer row
/// does not move, and the top of a taller stack is left behind.
pub const MAX_CHAIN: usize = 256;

/// The part that a collider has in the sideways step being worked out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Role {
    Idle,
    /// A rider that has yet to step.
    Waiting,
    /// It will step once those that it pushes and carries have, so they see it as coming along.
    Leading,
    Stepped,
}

impl Role {
    fn is_yet_to_step(self) -> bool {
        matches!(self, Self::Idle | Self::Waiting)
    }
}

/// What sets bodies moving, the weakest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Force {
    /// A body, which moves only its riders, what is attached to it, and pushable bodies.
    Body,
    /// A one-way platform, which lifts any body.
    OneWay,
    /// A solid platform, which moves any body, through one-ways too.
    Solid,
}

/// An entry in the journal.
#[derive(Clone, Copy)]
enum Change {
    Went(Leg),
    /// The footing that it had before.
    Footing(Footing),
    /// The role that it had before.
    Role(Role),
    /// It has crossed, and will sink so far once all have.
    WillSink(i32),
    /// It could not go along with what carries it.
    Stopped(Side),
}

/// The scratch state of one move that involves other bodies.
pub(super) struct Crowd<'w> {
    world: &'w mut World,
    /// The body whose own move this is, if any.
    leader: Option<Slot>,
    /// Whether that move goes along a line.
    is_straight: bool,
    /// Whether that body is plain, and is lifting what is on its head out of its way.
    is_lifting: bool,
    /// The bodies that are attached [for this step](Self::hold_clingers).
    clingers: Slots,
    /// The solid platform whose move this is, if any.
    crusher: Option<Slot>,
    /// What has changed in this one-pixel step.
    journal: Few<(Slot, Change)>,
    roles: SlotMap<Role>,
    /// False only if none has that role.
    has_waiting: bool,
    /// Bodies that could not step, and under what force. Not asking them again keeps tangled
    /// piles from taking exponential time.
    refused: SlotMap<Force>,
    log: Log,
}

impl<'w> Crowd<'w> {
    #[inline]
    pub(super) fn new(world: &'w mut World) -> Self {
        Self {
            world,
            leader: None,
            is_straight: false,
            is_lifting: false,
            clingers: Slots::new(),
            crusher: None,
            journal: Few::new(),
            roles: SlotMap::new(),
            has_waiting: false,
            refused: SlotMap::new(),
            log: Log::default(),
        }
    }

    /// Ends a one-pixel step. The journal stays until the next begins.
    fn finish_step(&mut self) {
        self.settle(0);
        if !self.world.attachments.is_empty() {
            self.tow();
            self.release_clingers();
        }
        let world = &*self.world;
        for &(slot, change) in &self.journal {
            let is_logged = || Some(slot) != self.leader && world.entries[slot].kind.is_body();
            match change {
                Change::Went(leg) if is_logged() => self.log.went(world, &world.entries[slot], leg),
                Change::Stopped(side) if is_logged() => {
                    self.log.stopped(world, &world.entries[slot], side)
                }
                _ => {}
            }
        }
    }

    /// Lets those sink that have crossed since `checkpoint`, and ends everyone's role.
    fn settle(&mut self, checkpoint: usize) {
        for index in checkpoint..self.journal.len() {
            if let (slot, Change::WillSink(depth)) = self.journal[index] {
                (0..depth).all(|_| self.lower(slot));
            }
        }
        self.roles.clear();
        self.refused.clear();
    }

    fn checkpoint(&self) -> usize {
        self.journal.len()
    }

    fn roll_back(&mut self, checkpoint: usize) {
        for (slot, change) in self.journal.drain(checkpoint..).rev() {
            match change {
                Change::Went(leg) => _ = self.world.place(slot, leg.from),
                Change::Footing(footing) => self.world.entries[slot].motion.footing = footing,
                Change::Role(role) => _ = self.roles.insert(slot, role),
                Change::WillSink(_) | Change::Stopped(_) => {}
            }
        }
    }

    #[inline]
    fn entry(&self, slot: Slot) -> &Entry {
        &self.world.entries[slot]
    }

    #[inline]
    fn role(&self, slot: Slot) -> Role {
        self.roles.get(slot).unwrap_or(Role::Idle)
    }

    fn set_role(&mut self, slot: Slot, role: Role) {
        self.has_waiting |= role == Role::Waiting;
        let old = self.roles.insert(slot, role).unwrap_or(Role::Idle);
        self.journal.push((slot, Change::Role(old)));
    }

    fn displace(&mut self, slot: Slot, side: Side, pixels: i32) {
        let from = self.entry(slot).position;
        let to = from.towards(side, pixels);
        self.journal.push((slot, Change::Went(Leg { from, to })));
        self.world.place(slot, to);
    }

    /// What a body would overlap a pixel towards `side`.
    fn blockers(&self, slot: Slot, side: Side) -> Slots {
        let body = self.entry(slot);
        self.blockers_at(body, body.position.towards(side, 1))
    }

    /// Whether a one-way keeps a body from going a pixel towards `side`.
    fn is_at_one_way(&self, slot: Slot, side: Side) -> bool {
        let (body, is_straight) = (
            self.entry(slot),
            self.is_straight && self.leader == Some(slot),
        );
        !self.passes_planks(slot, side)
            && (self.world).is_at_one_way(body, body.position, side, is_straight, |_| true)
    }

    fn blockers_at(&self, body: &Entry, at: Point) -> Slots {
        (self.world).blockers(body, at, self.world.suspects(body, at, at))
    }

    fn is_stuck(&self, slot: Slot) -> bool {
        let body = self.entry(slot);
        // Most bodies that are stuck are in the platform itself, and that takes no search.
        let is_in =
            |crusher: &Entry| body.placed().overlaps(crusher.placed()) && crusher.meets(body);
        self.crusher.is_some_and(|slot| is_in(self.entry(slot)))
            || !self.blockers_at(body, body.position).is_empty()
    }

    /// The broad phase's order depends on its history, which a loaded snapshot does not share.
    #[inline]
    fn sort_by_age(&self, slots: &mut [Slot]) {
        sort_by_key(slots, |&slot| self.entry(slot).order);
    }
}
