//! A hero on the stage.

use pixelstep::{Controller, Feel, Id, Moved, Point, Side};

/// A body with a controller, which dies and comes back. Its position is that of its feet.
#[derive(Clone, Debug)]
pub struct Hero {
    pub(crate) controller: Controller,
    pub(crate) moved: Moved,
    pub(crate) room: usize,
    /// The room that the last tick's events left it in.
    pub(crate) reported_room: usize,
    pub(crate) checkpoint: Checkpoint,
    pub(crate) life: Life,
    /// The sensors that it touched when the last tick ended, in the order in which it entered them.
    pub(crate) inside: Vec<Id>,
    /// While it is on ice, its feel from before.
    pub(crate) dry_feel: Option<Feel>,
    pub(crate) deaths: u32,
    pub(crate) pickups: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Checkpoint {
    pub feet: Point,
    pub down: Side,
    pub room: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Life {
    Alive,
    /// The game has killed it, and the next tick will say so.
    Doomed,
    /// It comes back in this many ticks.
    Dead(u16),
}

impl Hero {
    pub(crate) fn new(controller: Controller, start: Checkpoint) -> Self {
        Self {
            controller,
            moved: standing_at(start.feet),
            room: start.room,
            reported_room: start.room,
            checkpoint: start,
            life: Life::Alive,
            inside: Vec::new(),
            dry_feel: None,
            deaths: 0,
            pickups: 0,
        }
    }

    /// Its body in the world, which is switched off while it is dead.
    pub fn body(&self) -> Id {
        self.controller.body()
    }

    /// Its stance, velocity and abilities.
    pub fn controller(&self) -> &Controller {
        &self.controller
    }

    /// To throw it, as a spring does, or to make it jump.
    pub fn controller_mut(&mut self) -> &mut Controller {
        &mut self.controller
    }

    /// Where its feet were when the last tick ended.
    pub fn position(&self) -> Point {
        self.moved.position
    }

    /// Its last move. After a load, only the position and the floor are known.
    pub fn moved(&self) -> &Moved {
        &self.moved
    }

    /// Its feel, leaving aside any ice that it is on.
    pub fn feel(&self) -> Feel {
        let mut feel = self.controller.feel();
        let Some(dry) = self.dry_feel else {
            return feel;
        };
        // The game may have changed the rest through the controller.
        feel = dry
            .ticks_to_stop()
            .map_or(feel, |it| feel.with_ticks_to_stop(it));
        feel = dry
            .ticks_to_turn()
            .map_or(feel, |it| feel.with_ticks_to_turn(it));
        feel.with_ticks_to_run(dry.ticks_to_run())
    }

    /// Changes this hero's feel, as a power-up does.
    pub fn set_feel(&mut self, feel: Feel) {
        self.controller.set_feel(feel);
        self.dry_feel = None;
    }

    /// Whether it is in the world, and not waiting to respawn.
    pub fn is_alive(&self) -> bool {
        !matches!(self.life, Life::Dead(_))
    }

    /// The sensors that it touches, in the order in which it entered them.
    pub fn sensors(&self) -> &[Id] {
        &self.inside
    }

    /// The number of the room that it is in, or was last in.
    pub fn room(&self) -> usize {
        self.room
    }

    /// Where its feet come back after a death. At first, this is where it started.
    pub fn checkpoint(&self) -> Point {
        self.checkpoint.feet
    }

    /// Makes it come back at `feet`, which is in the room that it is in.
    pub fn set_checkpoint(&mut self, feet: impl Into<Point>) {
        (self.checkpoint.feet, self.checkpoint.room) = (feet.into(), self.room);
    }

    /// How often it has died.
    pub fn deaths(&self) -> u32 {
        self.deaths
    }

    /// How many pickups it has collected, not counting keys.
    pub fn pickups(&self) -> u32 {
        self.pickups
    }

    /// Puts it on ice that takes this many ticks to start or stop on, or with `None` takes it off.
    #[inline]
    pub(crate) fn set_ice(&mut self, ice_ticks: Option<u8>) {
        if ice_ticks.is_some() != self.dry_feel.is_some() {
            let dry = self.feel();
            (self.controller).set_feel(ice_ticks.map_or(dry, |ticks| slippery(dry, ticks)));
            self.dry_feel = ice_ticks.map(|_| dry);
        }
    }
}

pub(crate) fn standing_at(feet: Point) -> Moved {
    let mut moved = Moved::default();
    moved.position = feet;
    moved
}

pub(crate) fn slippery(mut feel: Feel, ticks: u8) -> Feel {
    // Stopping and turning follow `ticks_to_run`, unless they are set.
    if feel.ticks_to_stop().is_some() {
        feel = feel.with_ticks_to_stop(ticks);
    }
    if feel.ticks_to_turn().is_some() {
        feel = feel.with_ticks_to_turn(ticks);
    }
    feel.with_ticks_to_run(ticks)
}
