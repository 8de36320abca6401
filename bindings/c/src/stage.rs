//! A level that runs: its ticks, events, things and saves.

use std::collections::BTreeMap;
use std::ffi::c_char;
use std::mem::MaybeUninit;

use pixelstep::Input;
use pixelstep_levels::Route;
use pixelstep_stage::{Event, EventKind, Role, Stage};

use crate::call::{act, answer, array, call, characters, list, number_in, sized};
use crate::colliders::{added, collider};
use crate::controller::{CONTROLLERS, pxs_controller};
use crate::settings::Strings;
use crate::shape::pxs_shape;
use crate::status::Result;
use crate::status::pxs_status::{self, *};
use crate::values::*;
use crate::world::{Owner, SCENES, check_ids, pxs_world};

/// A level that runs. It moves its lifts, plays its heroes, and knows its hazards, checkpoints,
/// pickups, keys, locks, exits and rooms.
pub struct pxs_stage;

pub(crate) struct Running {
    pub(crate) stage: Stage,
    /// The last tick's, which stay until the next so that a short buffer loses nothing.
    events: Vec<Event>,
    warnings: String,
    pub(crate) strings: Strings,
    /// The handle of each hero's controller that has been asked for.
    pub(crate) controllers: BTreeMap<usize, usize>,
}

/// What a stage does with a collider.
#[repr(i32)]
#[derive(Clone, Copy)]
pub enum pxs_role {
    /// Nothing.
    PXS_ROLE_NONE = 0,
    /// A sensor that a hero climbs.
    PXS_ROLE_LADDER = 1,
    /// A sensor in which a hero swims.
    PXS_ROLE_WATER = 2,
    /// A sensor that kills a hero.
    PXS_ROLE_HAZARD = 3,
    /// Ground on which a hero is slow to start and to stop.
    PXS_ROLE_ICE = 4,
    /// A body that falls, and that heroes push.
    PXS_ROLE_CRATE = 5,
    /// A solid that goes when its key is taken.
    PXS_ROLE_LOCK = 6,
    /// A pickup that opens locks.
    PXS_ROLE_KEY = 7,
    /// A sensor at which a hero comes back after a death.
    PXS_ROLE_CHECKPOINT = 8,
    /// A sensor that ends the level. What happens then is up to the game.
    PXS_ROLE_EXIT = 9,
    /// A sensor that goes when a hero touches it.
    PXS_ROLE_PICKUP = 10,
}

pairs!(pxs_role or PXS_ROLE_NONE, Role {
    PXS_ROLE_LADDER = Ladder,
    PXS_ROLE_WATER = Water,
    PXS_ROLE_HAZARD = Hazard,
    PXS_ROLE_ICE = Ice,
    PXS_ROLE_CRATE = Crate,
    PXS_ROLE_LOCK = Lock,
    PXS_ROLE_KEY = Key,
    PXS_ROLE_CHECKPOINT = Checkpoint,
    PXS_ROLE_EXIT = Exit,
    PXS_ROLE_PICKUP = Pickup,
});

/// What an event is. Later releases may add kinds.
#[repr(i32)]
#[derive(Clone, Copy)]
pub enum pxs_event_kind {
    /// The hero came back at its checkpoint.
    PXS_EVENT_RESPAWNED = 0,
    /// The hero jumped, or made a stroke.
    PXS_EVENT_JUMPED = 1,
    /// The hero began a dash.
    PXS_EVENT_DASHED = 2,
    /// The hero began to drop through a one-way.
    PXS_EVENT_DROPPED = 3,
    /// The hero took hold of the collider: a ladder, a wall or a ledge.
    PXS_EVENT_GRABBED = 4,
    /// The hero bumped its head on the collider.
    PXS_EVENT_BUMPED = 5,
    /// The hero came down on the collider.
    PXS_EVENT_LANDED = 6,
    /// The hero began to touch the collider, which is any sensor.
    PXS_EVENT_ENTERED = 7,
    /// The hero took the collider, a pickup or a key, out of the world.
    PXS_EVENT_COLLECTED = 8,
    /// The key that was just taken opened the collider, a lock.
    PXS_EVENT_OPENED = 9,
    /// The collider became the hero's checkpoint.
    PXS_EVENT_CHECKPOINT = 10,
    /// The hero reached the collider, an exit.
    PXS_EVENT_FINISHED = 11,
    /// The hero no longer touches the collider, a sensor.
    PXS_EVENT_LEFT = 12,
    /// The collider, a lift, crushed the hero. With no hero, the collider is a body that was crushed.
    PXS_EVENT_CRUSHED = 13,
    /// The hero died, of the collider if there is one.
    PXS_EVENT_DIED = 14,
    /// The hero is now in the room.
    PXS_EVENT_CHANGED_ROOM = 15,
    /// The room's colliders were taken out of the world.
    PXS_EVENT_ROOM_UNLOADED = 16,
    /// The room's colliders were put into the world.
    PXS_EVENT_ROOM_LOADED = 17,
}

pairs!(pxs_event_kind, EventKind {
    PXS_EVENT_RESPAWNED = Respawned,
    PXS_EVENT_JUMPED = Jumped,
    PXS_EVENT_DASHED = Dashed,
    PXS_EVENT_DROPPED = Dropped,
    PXS_EVENT_GRABBED = Grabbed,
    PXS_EVENT_BUMPED = Bumped,
    PXS_EVENT_LANDED = Landed,
    PXS_EVENT_ENTERED = Entered,
    PXS_EVENT_COLLECTED = Collected,
    PXS_EVENT_OPENED = Opened,
    PXS_EVENT_CHECKPOINT = Checkpoint,
    PXS_EVENT_FINISHED = Finished,
    PXS_EVENT_LEFT = Left,
    PXS_EVENT_CRUSHED = Crushed,
    PXS_EVENT_DIED = Died,
    PXS_EVENT_CHANGED_ROOM = ChangedRoom,
    PXS_EVENT_ROOM_UNLOADED = RoomUnloaded,
    PXS_EVENT_ROOM_LOADED = RoomLoaded,
});

/// Something that happened in a tick.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct pxs_event {
    /// Set by `PXS_SIZED`.
    pub size: u32,
    /// What happened.
    pub kind: pxs_event_kind,
    /// What else was involved, if anything. It may no longer be in the world.
    pub collider: pxs_id,
    /// That collider's role.
    pub role: pxs_role,
    /// The hero that it happened to, if any.
    pub hero: pxs_index,
    /// The room that the collider comes from, or else the one where it happened.
    pub room: pxs_index,
    /// Which of that room's objects the collider was made from, if any.
    pub object: pxs_index,
    /// Where the pickup, lock, checkpoint or room is, or else the hero or the body.
    pub x: i32,
    /// Where the pickup, lock, checkpoint or room is, or else the hero or the body.
    pub y: i32,
}

sized!(pxs_event);

impl Running {
    pub(crate) fn new(stage: Stage, warnings: String) -> Self {
        Self {
            stage,
            events: Vec::new(),
            warnings,
            strings: Strings::default(),
            controllers: BTreeMap::new(),
        }
    }

    pub(crate) fn into_handle(self) -> Result<*mut pxs_stage> {
        Ok(Owner::Stage(self.into()).into_handle()?.cast())
    }

    fn copy(&mut self) -> Result<Self> {
        let mut copy = Self::new(self.stage.clone(), self.warnings.clone());
        copy.events.clone_from(&self.events);
        Ok(copy)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        for &handle in self.controllers.values() {
            _ = CONTROLLERS.free(std::ptr::without_provenance::<pxs_controller>(handle));
        }
    }
}

fn not_a_stage() -> crate::status::Error {
    PXS_BAD_HANDLE.because("this is a world, and not a stage")
}

pub(crate) fn with_running<T>(
    stage: *const pxs_stage,
    body: impl FnOnce(&mut Running) -> Result<T>,
) -> Result<T> {
    SCENES.with(stage.cast(), |scene| match &mut scene.owner {
        Owner::Stage(running) => body(running),
        Owner::Game(_) => Err(not_a_stage()),
    })
}

pub(crate) fn with_stage<T>(
    stage: *const pxs_stage,
    body: impl FnOnce(&mut Stage) -> Result<T>,
) -> Result<T> {
    with_running(stage, |running| body(&mut running.stage))
}

pub(crate) fn route(points: &[pxs_point], speed: f32, is_loop: bool) -> Result<Route> {
    let route = if is_loop {
        Route::looping
    } else {
        Route::back_and_forth
    };
    route(points.to_vec(), speed).map_err(|cause| PXS_BAD_ARGUMENT.because(cause))
}

/// A copy that continues identically, with the same ids. It shares all pixels, so it is cheap.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_stage_clone(
    stage: *const pxs_stage,
    clone: Option<&mut *mut pxs_stage>,
) -> pxs_status {
    answer(clone, || with_running(stage, Running::copy)?.into_handle())
}

/// Makes it a copy of another, as a rollback does. Its world and its controllers stay valid.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_stage_copy_from(
    stage: *mut pxs_stage,
    source: *const pxs_stage,
) -> pxs_status {
    call(|| {
        let mut copy = with_running(source, Running::copy)?;
        with_running(stage, |it| {
            std::mem::swap(&mut it.stage, &mut copy.stage);
            std::mem::swap(&mut it.events, &mut copy.events);
            std::mem::swap(&mut it.warnings, &mut copy.warnings);
            Ok(())
        })
    })
}

/// Frees a stage, with its world, its heroes' controllers and the strings that it gave out.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_stage_free(stage: *mut pxs_stage) -> pxs_status {
    call(|| {
        SCENES.free_if(stage.cast(), |scene| match scene.owner {
            Owner::Stage(_) => Ok(()),
            Owner::Game(_) => Err(not_a_stage()),
        })
    })
}

/// Its world, to query, draw and dig, and to move the game's own bodies in between ticks. It belongs
/// to the stage.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_stage_get_world(
    stage: *mut pxs_stage,
    world: Option<&mut *mut pxs_world>,
) -> pxs_status {
    answer(world, || with_running(stage, |_| Ok(stage.cast())))
}

/// What loaded but is probably a mistake, a line for each.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pxs_stage_get_warnings(
    stage: *const pxs_stage,
    text: *mut c_char,
    capacity: usize,
    count: Option<&mut usize>,
) -> pxs_status {
    let all = || with_running(stage, |it| Ok(characters(&it.warnings)));
    // SAFETY: the caller has room for `capacity`.
    unsafe { list((text, capacity, count), all) }
}

/// Runs one tick, of which there are 60 in a second, with an input for each hero from the first on.
/// A hero with none presses nothing. Gives how many events there were.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pxs_stage_tick(
    stage: *mut pxs_stage,
    inputs: *const pxs_input,
    count: usize,
    event_count: Option<&mut u32>,
) -> pxs_status {
    act(event_count, || {
        // SAFETY: the caller has so many.
        let inputs = unsafe { array(inputs, count) }?;
        let inputs = Vec::from_iter(inputs.iter().copied().map(Input::from_bits));
        with_running(stage, |it| {
            it.events = it.stage.tick(&inputs)?;
            Ok(it.events.len() as u32)
        })
    })
}

/// The events of the last tick, in a fixed order. They stay until the next tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pxs_stage_get_events(
    stage: *const pxs_stage,
    events: *mut pxs_event,
    capacity: usize,
    count: Option<&mut usize>,
) -> pxs_status {
    let describe = |it: &Event| pxs_event {
        size: pxs_event::SIZE,
        kind: it.kind.into(),
        collider: number(it.collider),
        role: it.role.into(),
        hero: index(it.hero),
        room: index(it.room),
        object: index(it.object),
        x: it.position.x,
        y: it.position.y,
    };
    let all = || with_running(stage, |it| Ok(it.events.iter().map(describe).collect()));
    // SAFETY: the caller has room for `capacity`.
    unsafe { list((events, capacity, count), all) }
}

/// How many ticks have run, which is what lifts go by.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_stage_get_ticks(
    stage: *const pxs_stage,
    ticks: Option<&mut u64>,
) -> pxs_status {
    answer(ticks, || with_stage(stage, |it| Ok(it.ticks())))
}

/// The extent of all the rooms.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_stage_get_bounds(
    stage: *const pxs_stage,
    bounds: Option<&mut pxs_rect>,
) -> pxs_status {
    answer(bounds, || with_stage(stage, |it| Ok(it.bounds().into())))
}

/// A hash of the world, the heroes, the clock and all that has been taken or opened.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_stage_get_checksum(
    stage: *const pxs_stage,
    checksum: Option<&mut pxs_checksum>,
) -> pxs_status {
    answer(checksum, || with_stage(stage, |it| Ok(it.checksum())))
}

/// Adds a collider that is treated as the level's own of a role are: a coin, a hazard, a crate.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_stage_add(
    stage: *mut pxs_stage,
    kind: MaybeUninit<pxs_kind>,
    shape: *const pxs_shape,
    x: i32,
    y: i32,
    role: MaybeUninit<pxs_role>,
    id: Option<&mut pxs_id>,
) -> pxs_status {
    act(id, || {
        let (collider, role) = (collider(kind, shape)?.at((x, y)), pxs_role::read(role)?);
        with_stage(stage, |stage| {
            let id = stage.add(collider, role)?;
            added(stage.world_mut(), id)
        })
    })
}

/// Adds a platform that goes through points at so many pixels a tick, and then back or round in a
/// loop. With a role, it can be a moving hazard, ladder or sheet of ice.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pxs_stage_add_lift(
    stage: *mut pxs_stage,
    kind: MaybeUninit<pxs_kind>,
    shape: *const pxs_shape,
    points: *const pxs_point,
    count: usize,
    speed: f32,
    is_loop: bool,
    role: MaybeUninit<pxs_role>,
    id: Option<&mut pxs_id>,
) -> pxs_status {
    act(id, || {
        // SAFETY: the caller has so many.
        let points = unsafe { array(points, count) }?;
        let (collider, route) = (collider(kind, shape)?, route(points, speed, is_loop)?);
        let role = (number_in(role) != 0)
            .then(|| pxs_role::read(role))
            .transpose()?;
        with_stage(stage, |stage| {
            let id = stage.add_lift(collider, route, role)?;
            added(stage.world_mut(), id)
        })
    })
}

/// The colliders in the world that have a role.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pxs_stage_with_role(
    stage: *const pxs_stage,
    role: MaybeUninit<pxs_role>,
    ids: *mut pxs_id,
    capacity: usize,
    count: Option<&mut usize>,
) -> pxs_status {
    let all = || with_stage(stage, |it| Ok(numbers(it.with_role(pxs_role::read(role)?))));
    // SAFETY: the caller has room for `capacity`.
    unsafe { list((ids, capacity, count), all) }
}

/// The lifts that are in the world, in the order in which they move.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pxs_stage_get_lifts(
    stage: *const pxs_stage,
    ids: *mut pxs_id,
    capacity: usize,
    count: Option<&mut usize>,
) -> pxs_status {
    let all = || with_stage(stage, |it| Ok(numbers(it.lifts().map(|(id, _)| id))));
    // SAFETY: the caller has room for `capacity`.
    unsafe { list((ids, capacity, count), all) }
}

/// All that playing has changed, as bytes that every later release opens. The level is only named.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pxs_stage_save(
    stage: *const pxs_stage,
    bytes: *mut u8,
    capacity: usize,
    count: Option<&mut usize>,
) -> pxs_status {
    let all = || with_stage(stage, |it| Ok(it.save()?));
    // SAFETY: the caller has room for `capacity`.
    unsafe { list((bytes, capacity, count), all) }
}

/// Continues from a save of the same level. Every id is as it was.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pxs_stage_load(
    stage: *mut pxs_stage,
    bytes: *const u8,
    count: usize,
) -> pxs_status {
    call(|| {
        // SAFETY: the caller has so many.
        let bytes = unsafe { array(bytes, count) }?;
        with_running(stage, |it| {
            let mut loaded = it.stage.clone();
            loaded.load(bytes)?;
            check_ids(loaded.world())?;
            (it.stage, it.events) = (loaded, Vec::new());
            Ok(())
        })
    })
}

/// The name of the level that a save is of, so that a game knows which to open.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pxs_stage_level_of_save(
    bytes: *const u8,
    byte_count: usize,
    name: *mut c_char,
    capacity: usize,
    count: Option<&mut usize>,
) -> pxs_status {
    let all = || {
        // SAFETY: the caller has so many.
        let bytes = unsafe { array(bytes, byte_count) }?;
        Ok(characters(&Stage::level_of_save(bytes)?))
    };
    // SAFETY: the caller has room for `capacity`.
    unsafe { list((name, capacity, count), all) }
}
