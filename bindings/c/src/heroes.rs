//! A stage's heroes.

use std::collections::btree_map::Entry;

use pixelstep_stage::Stage;

use crate::call::{act, answer, call, list, sized};
use crate::controller::{CONTROLLERS, Pilot, pxs_controller};
use crate::met::Met;
use crate::moves::{Report, pxs_moved};
use crate::stage::{pxs_stage, with_running, with_stage};
use crate::status::{Result, pxs_status};
use crate::values::*;

/// A body with a controller, which dies and comes back.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct pxs_hero {
    /// Set by `PXS_SIZED`.
    pub size: u32,
    /// Where its feet were when the last tick ended.
    pub x: i32,
    /// Where its feet were when the last tick ended.
    pub y: i32,
    /// The room that it is in, or was last in.
    pub room: pxs_index,
    /// Its body, which is switched off while it is dead.
    pub body: pxs_id,
    /// Where its feet come back after a death.
    pub checkpoint: pxs_point,
    /// How often it has died.
    pub deaths: u32,
    /// How many pickups it has collected, not counting keys.
    pub pickups: u32,
    /// Whether it is in the world, and not waiting to respawn.
    pub is_alive: bool,
}

sized!(pxs_hero);

pub(crate) fn with_hero<T>(
    stage: *const pxs_stage,
    hero: pxs_index,
    body: impl FnOnce(&mut Stage, usize) -> std::result::Result<T, pixelstep_stage::Error>,
) -> Result<T> {
    with_stage(stage, |stage| Ok(body(stage, to_index(hero, "hero")?)?))
}

/// Adds a hero with its feet at x, y, or at the nearest place where it fits. Gives its number, which
/// is the lowest that is free.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_stage_add_hero(
    stage: *mut pxs_stage,
    x: i32,
    y: i32,
    hero: Option<&mut pxs_index>,
) -> pxs_status {
    act(hero, || {
        with_stage(stage, |it| Ok(index(it.add_hero((x, y))?)))
    })
}

/// Takes a hero and its body off the stage. The others keep their numbers.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_stage_remove_hero(stage: *mut pxs_stage, hero: pxs_index) -> pxs_status {
    call(|| with_hero(stage, hero, Stage::remove_hero))
}

/// The number of every hero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pxs_stage_get_heroes(
    stage: *const pxs_stage,
    heroes: *mut pxs_index,
    capacity: usize,
    count: Option<&mut usize>,
) -> pxs_status {
    let all = || {
        with_stage(stage, |it| {
            Ok(it.heroes().map(|(hero, _)| index(hero)).collect())
        })
    };
    // SAFETY: the caller has room for `capacity`.
    unsafe { list((heroes, capacity, count), all) }
}

/// A hero's place, body and score.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_stage_get_hero(
    stage: *const pxs_stage,
    hero: pxs_index,
    info: Option<&mut pxs_hero>,
) -> pxs_status {
    let describe = |stage: &mut Stage, hero| {
        let it = stage.hero(hero)?;
        Ok(pxs_hero {
            size: pxs_hero::SIZE,
            x: it.position().x,
            y: it.position().y,
            room: index(it.room()),
            body: number(it.body()),
            checkpoint: it.checkpoint().into(),
            deaths: it.deaths(),
            pickups: it.pickups(),
            is_alive: it.is_alive(),
        })
    };
    answer(info, || with_hero(stage, hero, describe))
}

/// A hero's last move. The world does not keep its lists: see `pxs_stage_get_hero_sensors`.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_stage_get_hero_move(
    stage: *const pxs_stage,
    hero: pxs_index,
    moved: Option<&mut pxs_moved>,
) -> pxs_status {
    answer(moved, || {
        with_hero(stage, hero, |it, hero| {
            Ok(it
                .hero(hero)?
                .moved()
                .clone()
                .hand_over(&mut Met::default()))
        })
    })
}

/// The sensors that a hero touches, in the order in which it entered them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pxs_stage_get_hero_sensors(
    stage: *const pxs_stage,
    hero: pxs_index,
    ids: *mut pxs_id,
    capacity: usize,
    count: Option<&mut usize>,
) -> pxs_status {
    let all = || {
        with_hero(stage, hero, |it, hero| {
            Ok(numbers(it.hero(hero)?.sensors().iter().copied()))
        })
    };
    // SAFETY: the caller has room for `capacity`.
    unsafe { list((ids, capacity, count), all) }
}

/// The controller of whichever hero has this number: to animate it, throw it, hook it or change its
/// feel. It belongs to the stage.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_stage_get_controller(
    stage: *mut pxs_stage,
    hero: pxs_index,
    controller: Option<&mut *mut pxs_controller>,
) -> pxs_status {
    answer(controller, || {
        let hero = to_index(hero, "hero")?;
        with_running(stage, |it| {
            it.stage.hero(hero)?;
            let handle = match it.controllers.entry(hero) {
                Entry::Occupied(entry) => *entry.get(),
                Entry::Vacant(entry) => {
                    let stage = stage.addr();
                    // This locks only a vacant slot, whose holder never waits for a stage.
                    *entry.insert(CONTROLLERS.insert(Pilot::Hero { stage, hero })?.addr())
                }
            };
            Ok(std::ptr::without_provenance_mut(handle))
        })
    })
}

/// Has a hero die in the next tick, as when an enemy catches it.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_stage_kill(stage: *mut pxs_stage, hero: pxs_index) -> pxs_status {
    call(|| with_hero(stage, hero, Stage::kill))
}

/// Puts a hero's feet at x, y, alive and at rest, whether or not it fits there.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_stage_teleport(
    stage: *mut pxs_stage,
    hero: pxs_index,
    x: i32,
    y: i32,
) -> pxs_status {
    call(|| with_hero(stage, hero, |it, hero| it.teleport(hero, (x, y))))
}

/// As `pxs_stage_teleport`, into any room, as a door does. x and y are in that room's own pixels.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_stage_enter_room(
    stage: *mut pxs_stage,
    hero: pxs_index,
    room: pxs_index,
    x: i32,
    y: i32,
) -> pxs_status {
    call(|| {
        let room = to_index(room, "room")?;
        with_hero(stage, hero, |it, hero| it.enter_room(hero, room, (x, y)))
    })
}

/// Makes a hero come back with its feet at x, y, which is in the room that it is in.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_stage_set_checkpoint(
    stage: *mut pxs_stage,
    hero: pxs_index,
    x: i32,
    y: i32,
) -> pxs_status {
    call(|| {
        with_hero(stage, hero, |it, hero| {
            it.hero_mut(hero).map(|it| it.set_checkpoint((x, y)))
        })
    })
}
