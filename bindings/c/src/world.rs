//! Worlds: making, copying and saving them.

use pixelstep::World;

use crate::call::{answer, array, call, check_room, list, list_with_count, place};
use crate::controller::{CONTROLLERS, Pilot, copy_of, pxs_controller};
use crate::handle::Table;
use crate::met::Met;
use crate::stage::Running;
use crate::status::Result;
use crate::status::pxs_status::{self, *};
use crate::values::{checked_number, pxs_checksum};

/// Holds colliders, moves them and answers questions about them. There is no global step: the game
/// moves its platforms, and then its bodies.
pub struct pxs_world;

/// A stage and its world are one handle with two types.
pub(crate) static SCENES: Table<pxs_world, Scene> = Table::new("world or stage");

pub(crate) struct Scene {
    pub(crate) owner: Owner,
    pub(crate) met: Met,
}

pub(crate) enum Owner {
    Game(Box<World>),
    Stage(Box<Running>),
}

impl Owner {
    #[inline(always)]
    pub(crate) fn world(&mut self) -> &mut World {
        match self {
            Self::Game(world) => world,
            Self::Stage(running) => running.stage.world_mut(),
        }
    }

    pub(crate) fn into_handle(self) -> Result<*mut pxs_world> {
        SCENES.insert(Scene {
            owner: self,
            met: Met::default(),
        })
    }

    fn check_is_game(&self) -> Result<()> {
        match self {
            Self::Game(_) => Ok(()),
            Self::Stage(_) => Err(PXS_WRONG_KIND.because("this world belongs to a stage")),
        }
    }
}

pub(crate) fn with_world<T, E>(
    world: *const pxs_world,
    body: impl FnOnce(&mut World) -> std::result::Result<T, E>,
) -> Result<T>
where
    crate::status::Error: From<E>,
{
    SCENES.with(world, |scene| Ok(body(scene.owner.world())?))
}

/// As [`with_world`], for a call that cannot fail.
pub(crate) fn in_world<T>(
    world: *const pxs_world,
    body: impl FnOnce(&mut World) -> T,
) -> Result<T> {
    SCENES.with(world, |scene| Ok(body(scene.owner.world())))
}

pub(crate) fn check_ids(world: &World) -> Result<()> {
    (world.colliders()).try_for_each(|(id, _)| checked_number(id).map(drop))
}

/// An empty world.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_world_new(world: Option<&mut *mut pxs_world>) -> pxs_status {
    answer(world, || Owner::Game(Box::default()).into_handle())
}

/// A copy that continues identically, with the same ids. It shares all pixels, so it is cheap.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_world_clone(
    world: *const pxs_world,
    clone: Option<&mut *mut pxs_world>,
) -> pxs_status {
    answer(clone, || {
        Owner::Game(in_world(world, |it| it.clone())?.into()).into_handle()
    })
}

/// Makes it a copy of another, as a rollback does. A stage's world refuses: copy the stage.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_world_copy_from(
    world: *mut pxs_world,
    source: *const pxs_world,
) -> pxs_status {
    call(|| {
        let copy = in_world(source, |it| it.clone())?;
        SCENES.with(world, |scene| {
            scene.owner.check_is_game()?;
            (*scene.owner.world(), scene.met) = (copy, Met::default());
            Ok(())
        })
    })
}

/// Frees a world. A stage's world refuses, and goes with the stage.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_world_free(world: *mut pxs_world) -> pxs_status {
    call(|| SCENES.free_if(world, |scene| scene.owner.check_is_game()))
}

/// A hash of all that affects later calls. It is the same on every machine, and quick.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_world_get_checksum(
    world: *const pxs_world,
    checksum: Option<&mut pxs_checksum>,
) -> pxs_status {
    answer(checksum, || in_world(world, |it| it.checksum()))
}

/// Saves it with any number of its controllers, as bytes that every later release opens.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pxs_world_save(
    world: *const pxs_world,
    controllers: *const *mut pxs_controller,
    controller_count: usize,
    bytes: *mut u8,
    capacity: usize,
    count: Option<&mut usize>,
) -> pxs_status {
    let all = || {
        // SAFETY: the caller has so many.
        let controllers = unsafe { array(controllers, controller_count) }?;
        let controllers = controllers.iter().map(|&it| copy_of(it));
        let controllers = controllers.collect::<Result<Vec<_>>>()?;
        in_world(world, |it| pixelstep_bindings::save(it, &controllers))?
            .map_err(|cause| PXS_LIMIT.because(cause))
    };
    // SAFETY: the caller has room for `capacity`.
    unsafe { list((bytes, capacity, count), all) }
}

/// Opens a save as a new world and new controllers, in the order in which they were saved. Every id
/// is as it was.
///
/// With too little room for the controllers, it makes nothing, sets `count` and gives
/// `PXS_SHORT_BUFFER`. That is so for a null array too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pxs_world_load(
    bytes: *const u8,
    byte_count: usize,
    world: Option<&mut *mut pxs_world>,
    controllers: *mut *mut pxs_controller,
    capacity: usize,
    count: Option<&mut usize>,
) -> pxs_status {
    let all = |count: &mut usize| {
        let world = place(world)?;
        // SAFETY: the caller has so many.
        let bytes = unsafe { array(bytes, byte_count) }?;
        let saved = pixelstep_bindings::load(bytes).map_err(|cause| PXS_BAD_SAVE.because(cause))?;
        check_ids(&saved.world)?;
        *count = saved.controllers.len();
        check_room(*count, capacity)?;
        let new = Owner::Game(saved.world.into()).into_handle()?;
        let handles =
            (saved.controllers.into_iter()).map(|it| CONTROLLERS.insert(Pilot::Game(it.into())));
        let handles = handles.collect::<Result<Vec<_>>>()?;
        *world = new;
        Ok(handles)
    };
    // SAFETY: the caller has room for `capacity`.
    unsafe { list_with_count((controllers, capacity, count), all) }
}
