//! Adding, reading and changing a world's colliders.

use std::mem::MaybeUninit;

use pixelstep::{Collider, Id, World};

use crate::call::{act, answer, call, list, sized};
use crate::shape::{SHAPES, make_shape, pxs_shape};
use crate::status::{Result, pxs_status};
use crate::values::*;
use crate::world::{in_world, pxs_world, with_world};

/// A collider as it is now.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct pxs_collider_info {
    /// Set by `PXS_SIZED`.
    pub size: u32,
    /// What it does.
    pub kind: pxs_kind,
    /// Where its shape's origin is.
    pub x: i32,
    /// Where its shape's origin is.
    pub y: i32,
    /// Its shape's frame, in world pixels.
    pub frame: pxs_rect,
    /// The game's own number.
    pub tag: u64,
    /// What it is attached to, if anything.
    pub attached_to: pxs_id,
    /// The layers that it is on.
    pub layers: pxs_layers,
    /// The layers that it meets.
    pub mask: pxs_layers,
    /// Which way is down for it.
    pub down: pxs_side,
    /// Its speed as a belt, in pixels a tick.
    pub surface_speed: f32,
    /// The degrees that it was last turned to. Draw its sprite at this angle.
    pub angle: f32,
    /// The velocity of its last move, less any axis on which it was blocked.
    pub velocity: pxs_vector,
    /// Whether it is switched on.
    pub enabled: bool,
}

sized!(pxs_collider_info);

pub(crate) fn with_collider<T>(
    world: *const pxs_world,
    id: pxs_id,
    body: impl FnOnce(&mut World, Id) -> std::result::Result<T, pixelstep::Error>,
) -> Result<T> {
    let id = to_id(id)?;
    with_world(world, |world| body(world, id))
}

pub(crate) fn collider(kind: MaybeUninit<pxs_kind>, shape: *const pxs_shape) -> Result<Collider> {
    Ok(Collider::new(pxs_kind::read(kind)?, SHAPES.get(shape)?))
}

/// The number of a collider that was just added. If it can have none, it is taken out again.
pub(crate) fn added(world: &mut World, id: Id) -> Result<pxs_id> {
    checked_number(id).inspect_err(|_| _ = world.remove(id))
}

/// Adds a collider with its shape's origin at x, y. It may overlap others.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_world_add(
    world: *mut pxs_world,
    kind: MaybeUninit<pxs_kind>,
    shape: *const pxs_shape,
    x: i32,
    y: i32,
    id: Option<&mut pxs_id>,
) -> pxs_status {
    act(id, || {
        let collider = collider(kind, shape)?.at((x, y));
        with_world(world, |world| {
            let id = world.add(collider)?;
            added(world, id)
        })
    })
}

/// Takes a collider out. Its id is never given out again.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_world_remove(world: *mut pxs_world, id: pxs_id) -> pxs_status {
    call(|| with_collider(world, id, World::remove).map(drop))
}

/// Whether an id names a collider here.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_world_contains(
    world: *const pxs_world,
    id: pxs_id,
    contains: Option<&mut bool>,
) -> pxs_status {
    answer(contains, || {
        in_world(world, |it| to_id(id).is_ok_and(|id| it.contains(id)))
    })
}

/// All the colliders, in the order in which they were added.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pxs_world_get_colliders(
    world: *const pxs_world,
    ids: *mut pxs_id,
    capacity: usize,
    count: Option<&mut usize>,
) -> pxs_status {
    let all = || in_world(world, |it| numbers(it.colliders().map(|(id, _)| id)));
    // SAFETY: the caller has room for `capacity`.
    unsafe { list((ids, capacity, count), all) }
}

/// A collider's kind, place, tag and the like.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_world_get_collider(
    world: *const pxs_world,
    id: pxs_id,
    info: Option<&mut pxs_collider_info>,
) -> pxs_status {
    let describe = |world: &mut World, id| {
        let it = world.collider(id)?;
        Ok(pxs_collider_info {
            size: pxs_collider_info::SIZE,
            kind: it.kind().into(),
            x: it.position().x,
            y: it.position().y,
            frame: it.frame().into(),
            tag: it.tag(),
            attached_to: number(world.attached_to(id)?),
            layers: it.layers(),
            mask: it.mask(),
            down: it.down().into(),
            surface_speed: it.surface_speed(),
            angle: world.angle(id)?,
            velocity: world.velocity(id)?.into(),
            enabled: it.is_enabled(),
        })
    };
    answer(info, || with_collider(world, id, describe))
}

/// Where a collider's origin is.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_world_get_position(
    world: *const pxs_world,
    id: pxs_id,
    position: Option<&mut pxs_point>,
) -> pxs_status {
    answer(position, || {
        with_collider(world, id, |it, id| Ok(it.position(id)?.into()))
    })
}

/// The position with its fraction, for smooth cameras and sprites.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_world_get_exact_position(
    world: *const pxs_world,
    id: pxs_id,
    position: Option<&mut pxs_exact_point>,
) -> pxs_status {
    answer(position, || {
        with_collider(world, id, |it, id| Ok(it.exact_position(id)?.into()))
    })
}

/// A copy of a collider's shape as it is now, with all that was carved or turned.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_world_get_shape(
    world: *const pxs_world,
    id: pxs_id,
    shape: Option<&mut *mut pxs_shape>,
) -> pxs_status {
    make_shape(shape, || {
        with_collider(world, id, |it, id| Ok(it.collider(id)?.shape().clone()))
    })
}

/// A copy of a collider's shape before any turn.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_world_get_original_shape(
    world: *const pxs_world,
    id: pxs_id,
    shape: Option<&mut *mut pxs_shape>,
) -> pxs_status {
    make_shape(shape, || {
        with_collider(world, id, |it, id| it.original_shape(id).cloned())
    })
}

/// Puts a collider somewhere, without pushing or carrying anything. It forgets its motion.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_world_teleport(
    world: *mut pxs_world,
    id: pxs_id,
    x: i32,
    y: i32,
) -> pxs_status {
    call(|| with_collider(world, id, |it, id| it.teleport(id, (x, y))))
}

/// Sets a number that means what the game wants. It is 0 at first.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_world_set_tag(world: *mut pxs_world, id: pxs_id, tag: u64) -> pxs_status {
    call(|| with_collider(world, id, |it, id| it.set_tag(id, tag)))
}

/// Sets the layers that a collider is on, which at first are all. Without masks, two colliders meet
/// if they share a layer.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_world_set_layers(
    world: *mut pxs_world,
    id: pxs_id,
    layers: pxs_layers,
) -> pxs_status {
    call(|| with_collider(world, id, |it, id| it.set_layers(id, layers)))
}

/// Sets the layers that a collider meets. Two meet if each one's mask has one of the other's layers.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_world_set_mask(
    world: *mut pxs_world,
    id: pxs_id,
    mask: pxs_layers,
) -> pxs_status {
    call(|| with_collider(world, id, |it, id| it.set_mask(id, mask)))
}

/// Switches a collider on or off. One that is off meets nothing, and queries do not find it.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_world_set_enabled(
    world: *mut pxs_world,
    id: pxs_id,
    enabled: bool,
) -> pxs_status {
    call(|| with_collider(world, id, |it, id| it.set_enabled(id, enabled)))
}

/// Sets which way is down for a collider. A body stands by it, and a one-way stops motion towards it.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_world_set_down(
    world: *mut pxs_world,
    id: pxs_id,
    down: MaybeUninit<pxs_side>,
) -> pxs_status {
    call(|| {
        let down = pxs_side::read(down)?;
        with_collider(world, id, |it, id| it.set_down(id, down))
    })
}

/// Makes a collider a belt, which takes what stands on it along by so many pixels a tick.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_world_set_surface_speed(
    world: *mut pxs_world,
    id: pxs_id,
    speed: f32,
) -> pxs_status {
    call(|| with_collider(world, id, |it, id| it.set_surface_speed(id, speed)))
}

/// Changes a collider's shape, keeping its position. A body refuses one that does not fit.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_world_set_shape(
    world: *mut pxs_world,
    id: pxs_id,
    shape: *const pxs_shape,
) -> pxs_status {
    call(|| {
        let shape = SHAPES.get(shape)?;
        with_collider(world, id, |it, id| it.set_shape(id, shape))
    })
}

/// As `pxs_world_set_shape`, lifting or lowering a standing body as far as a slope needs.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_world_fit_shape(
    world: *mut pxs_world,
    id: pxs_id,
    shape: *const pxs_shape,
) -> pxs_status {
    call(|| {
        let shape = SHAPES.get(shape)?;
        with_collider(world, id, |it, id| it.fit_shape(id, shape))
    })
}

/// Removes from a collider the pixels of a brush at x, y in the world. Gives how many went.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_world_carve(
    world: *mut pxs_world,
    id: pxs_id,
    brush: *const pxs_shape,
    x: i32,
    y: i32,
    changed: Option<&mut u64>,
) -> pxs_status {
    act(changed, || {
        let brush = SHAPES.get(brush)?;
        with_collider(world, id, |it, id| it.carve(id, &brush, (x, y)))
    })
}

/// Adds to a collider the pixels of a brush, as far as they are in its frame. Gives how many were new.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_world_fill(
    world: *mut pxs_world,
    id: pxs_id,
    brush: *const pxs_shape,
    x: i32,
    y: i32,
    changed: Option<&mut u64>,
) -> pxs_status {
    act(changed, || {
        let brush = SHAPES.get(brush)?;
        with_collider(world, id, |it, id| it.fill(id, &brush, (x, y)))
    })
}

/// Makes a collider go wherever another goes: a body that holds on, or a part of a vehicle.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_world_attach(
    world: *mut pxs_world,
    id: pxs_id,
    holder: pxs_id,
) -> pxs_status {
    call(|| {
        with_world(world, |it| {
            Result::Ok(it.attach(to_id(id)?, to_id(holder)?)?)
        })
    })
}

/// As `pxs_world_attach`, keeping the offset that the two have now, through teleports too.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_world_fasten(
    world: *mut pxs_world,
    id: pxs_id,
    holder: pxs_id,
) -> pxs_status {
    call(|| {
        with_world(world, |it| {
            Result::Ok(it.fasten(to_id(id)?, to_id(holder)?)?)
        })
    })
}

/// Makes a collider let go, if it is attached.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_world_detach(world: *mut pxs_world, id: pxs_id) -> pxs_status {
    call(|| with_collider(world, id, World::detach))
}

/// Sticks a pin in a collider, at the middle of a pixel of the world, to follow its moves and turns.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_world_pin(
    world: *const pxs_world,
    id: pxs_id,
    x: i32,
    y: i32,
    pin: Option<&mut pxs_exact_point>,
) -> pxs_status {
    answer(pin, || {
        with_collider(world, id, |it, id| it.pin(id, (x, y)).map(in_pixels))
    })
}

/// Where in the world the pin that `pxs_world_pin` gave is now.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_world_pin_position(
    world: *const pxs_world,
    id: pxs_id,
    pin_x: f64,
    pin_y: f64,
    position: Option<&mut pxs_exact_point>,
) -> pxs_status {
    answer(position, || {
        let pin = [pin_x, pin_y];
        if !pin.iter().all(|it| it.abs() <= f64::from(i32::MAX)) {
            return Err(pixelstep::Error::OutOfRange.into());
        }
        let pin = pin.map(|it| (it * PIXEL) as i64);
        with_collider(world, id, |it, id| it.pin_position(id, pin).map(in_pixels))
    })
}

const PIXEL: f64 = pixelstep::Velocity::ONE_PIXEL as f64;

fn in_pixels(bits: [i64; 2]) -> pxs_exact_point {
    let [x, y] = bits.map(|it| it as f64 / PIXEL);
    pxs_exact_point { x, y }
}
