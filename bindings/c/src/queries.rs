//! Questions about a world.

use std::mem::MaybeUninit;

use pixelstep::{Contact, Filter, Id, Point, RayHit, Rect, Side};

use crate::call::{Output, answer, find, fixed, list, sized};
use crate::colliders::with_collider;
use crate::shape::{SHAPES, pxs_shape};
use crate::status::{Result, pxs_status};
use crate::values::*;
use crate::world::{pxs_world, with_world};

/// Which colliders a query finds. Those that are switched off are never found.
///
/// Begin one with `PXS_FILTER`. A null filter finds everything.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct pxs_filter {
    /// Set by `PXS_FILTER`.
    pub size: u32,
    /// The `pxs_kind` bits of the kinds to find.
    pub kinds: u32,
    /// Only colliders on one of these layers are found.
    pub layers: pxs_layers,
    /// Colliders to leave out, such as the one that is asking. The rest are 0.
    pub excluded: [pxs_id; 8],
}

/// Where a ray or a shape that was cast met a collider.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct pxs_hit {
    /// Set by `PXS_SIZED`.
    pub size: u32,
    /// The ray's first pixel in the collider, or the shape's last position before it.
    pub x: i32,
    /// The ray's first pixel in the collider, or the shape's last position before it.
    pub y: i32,
    /// The side of the collider that was met. It has none if the cast began inside.
    pub face: pxs_side,
    /// The collider.
    pub id: pxs_id,
}

/// Where something touches a surface, and which way the surface faces there.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct pxs_contact {
    /// Set by `PXS_SIZED`.
    pub size: u32,
    /// The touched pixel of the surface that is nearest the middle of them all.
    pub x: i32,
    /// The touched pixel of the surface that is nearest the middle of them all.
    pub y: i32,
    /// The least rectangle round all the touched pixels.
    pub area: pxs_rect,
    /// Straight out of the surface. On flat ground it is 0, -1.
    pub normal: pxs_vector,
    /// The collider that is touched.
    pub id: pxs_id,
}

/// How steep a floor is, as a fraction in lowest terms.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct pxs_slope {
    /// Pixels up, or down if it is negative.
    pub rise: i32,
    /// Pixels to the right; at least 1.
    pub run: i32,
}

sized!(pxs_filter, pxs_hit, pxs_contact);
fixed!(pxs_slope);

fn to_filter(filter: Option<&pxs_filter>) -> Result<Filter> {
    let Some(filter) = filter else {
        return Ok(Filter::ALL);
    };
    filter.check()?;
    let bits = (0..32).map(|bit| filter.kinds as i32 & 1 << bit);
    let kinds = bits.filter(|&bit| bit != 0).map(pxs_kind::from_number);
    let kinds = kinds.collect::<Result<Vec<_>>>()?;
    let excluded = to_ids(&Vec::from_iter(
        filter.excluded.into_iter().filter(|&id| id != 0),
    ))?;
    Ok((Filter::kinds(&kinds).with_layers(filter.layers)).excluding(excluded)?)
}

fn hit(id: Id, Point { x, y }: Point, face: Option<Side>) -> pxs_hit {
    pxs_hit {
        size: pxs_hit::SIZE,
        x,
        y,
        face: face.into(),
        id: number(id),
    }
}

fn ray_hit(it: RayHit) -> pxs_hit {
    hit(it.id, it.point, it.face)
}

impl From<Contact> for pxs_contact {
    fn from(it: Contact) -> Self {
        Self {
            size: Self::SIZE,
            x: it.point.x,
            y: it.point.y,
            area: it.area.into(),
            normal: pxs_vector {
                x: it.normal.x(),
                y: it.normal.y(),
            },
            id: number(it.id),
        }
    }
}

/// What a body is riding now, if anything.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_world_get_floor(
    world: *const pxs_world,
    id: pxs_id,
    floor: Option<&mut pxs_id>,
) -> pxs_status {
    answer(floor, || {
        with_collider(world, id, |it, id| it.floor(id).map(number))
    })
}

/// The floor that a body would have at rest at x, y, if any. Use it to look ahead for a ledge.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_world_floor_at(
    world: *const pxs_world,
    id: pxs_id,
    x: i32,
    y: i32,
    floor: Option<&mut pxs_id>,
) -> pxs_status {
    answer(floor, || {
        with_collider(world, id, |it, id| it.floor_at(id, (x, y)).map(number))
    })
}

/// The slope that a body is on, if it has a floor.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_world_get_floor_slope(
    world: *const pxs_world,
    id: pxs_id,
    slope: Option<&mut pxs_slope>,
    found: Option<&mut bool>,
) -> pxs_status {
    find(slope, found, || {
        let slope = with_collider(world, id, |it, id| it.floor_slope(id))?;
        Ok(slope.map(|it| pxs_slope {
            rise: it.rise,
            run: it.run,
        }))
    })
}

/// How fast a body's floor is going, for momentum off a lift or a belt.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_world_get_floor_velocity(
    world: *const pxs_world,
    id: pxs_id,
    velocity: Option<&mut pxs_vector>,
) -> pxs_status {
    answer(velocity, || {
        with_collider(world, id, |it, id| Ok(it.floor_velocity(id)?.into()))
    })
}

/// What a body touches on one side, if anything.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_world_get_contact(
    world: *const pxs_world,
    id: pxs_id,
    side: MaybeUninit<pxs_side>,
    contact: Option<&mut pxs_contact>,
    found: Option<&mut bool>,
) -> pxs_status {
    find(contact, found, || {
        let side = pxs_side::read(side)?;
        Ok(with_collider(world, id, |it, id| it.contact(id, side))?.map(Into::into))
    })
}

/// A solid that a collider would overlap at x, y, if any.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_world_place_meeting(
    world: *const pxs_world,
    id: pxs_id,
    x: i32,
    y: i32,
    solid: Option<&mut pxs_id>,
) -> pxs_status {
    answer(solid, || {
        with_collider(world, id, |it, id| it.place_meeting(id, (x, y)).map(number))
    })
}

/// The colliders that this one overlaps and meets, in the order in which they were added.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pxs_world_overlaps(
    world: *const pxs_world,
    id: pxs_id,
    filter: Option<&pxs_filter>,
    ids: *mut pxs_id,
    capacity: usize,
    count: Option<&mut usize>,
) -> pxs_status {
    let all = || {
        let filter = to_filter(filter)?;
        with_collider(world, id, |it, id| it.overlaps(id, filter).map(numbers))
    };
    // SAFETY: the caller has room for `capacity`.
    unsafe { list((ids, capacity, count), all) }
}

/// The colliders that have the pixel at x, y.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pxs_world_overlaps_point(
    world: *const pxs_world,
    x: i32,
    y: i32,
    filter: Option<&pxs_filter>,
    ids: *mut pxs_id,
    capacity: usize,
    count: Option<&mut usize>,
) -> pxs_status {
    let all = || {
        let filter = to_filter(filter)?;
        with_world(world, |it| it.overlaps_point((x, y), filter).map(numbers))
    };
    // SAFETY: the caller has room for `capacity`.
    unsafe { list((ids, capacity, count), all) }
}

/// The colliders that have a pixel in a rectangle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pxs_world_overlaps_rect(
    world: *const pxs_world,
    x: i32,
    y: i32,
    width: u32,
    height: u32,
    filter: Option<&pxs_filter>,
    ids: *mut pxs_id,
    capacity: usize,
    count: Option<&mut usize>,
) -> pxs_status {
    let all = || {
        let (rect, filter) = (Rect::new(x, y, width, height), to_filter(filter)?);
        with_world(world, |it| it.overlaps_rect(rect, filter).map(numbers))
    };
    // SAFETY: the caller has room for `capacity`.
    unsafe { list((ids, capacity, count), all) }
}

/// The colliders that a shape overlaps with its origin at x, y.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pxs_world_overlaps_shape(
    world: *const pxs_world,
    shape: *const pxs_shape,
    x: i32,
    y: i32,
    filter: Option<&pxs_filter>,
    ids: *mut pxs_id,
    capacity: usize,
    count: Option<&mut usize>,
) -> pxs_status {
    let all = || {
        let (shape, filter) = (SHAPES.get(shape)?, to_filter(filter)?);
        with_world(world, |it| {
            it.overlaps_shape(&shape, (x, y), filter).map(numbers)
        })
    };
    // SAFETY: the caller has room for `capacity`.
    unsafe { list((ids, capacity, count), all) }
}

/// The first collider on a line, if any. It cannot slip through a thin slope.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_world_cast_ray(
    world: *const pxs_world,
    x1: i32,
    y1: i32,
    x2: i32,
    y2: i32,
    filter: Option<&pxs_filter>,
    hit: Option<&mut pxs_hit>,
    found: Option<&mut bool>,
) -> pxs_status {
    find(hit, found, || {
        let filter = to_filter(filter)?;
        Ok(with_world(world, |it| it.cast_ray((x1, y1), (x2, y2), filter))?.map(ray_hit))
    })
}

/// The first hit on every collider on a line, the nearest first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pxs_world_cast_ray_all(
    world: *const pxs_world,
    x1: i32,
    y1: i32,
    x2: i32,
    y2: i32,
    filter: Option<&pxs_filter>,
    hits: *mut pxs_hit,
    capacity: usize,
    count: Option<&mut usize>,
) -> pxs_status {
    let all = || {
        let filter = to_filter(filter)?;
        let hits = with_world(world, |it| it.cast_ray_all((x1, y1), (x2, y2), filter))?;
        Ok(hits.into_iter().map(ray_hit).collect())
    };
    // SAFETY: the caller has room for `capacity`.
    unsafe { list((hits, capacity, count), all) }
}

/// The first collider that a shape meets as its origin goes along a line, if any.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_world_cast_shape(
    world: *const pxs_world,
    shape: *const pxs_shape,
    x1: i32,
    y1: i32,
    x2: i32,
    y2: i32,
    filter: Option<&pxs_filter>,
    hit: Option<&mut pxs_hit>,
    found: Option<&mut bool>,
) -> pxs_status {
    find(hit, found, || {
        let (shape, filter) = (SHAPES.get(shape)?, to_filter(filter)?);
        let hit = with_world(world, |it| {
            it.cast_shape(&shape, (x1, y1), (x2, y2), filter)
        })?;
        Ok(hit.map(|it| self::hit(it.id, it.position, it.face)))
    })
}

/// The surface that `pxs_world_cast_ray` meets, with its normal. There is none from inside it.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_world_ray_contact(
    world: *const pxs_world,
    x1: i32,
    y1: i32,
    x2: i32,
    y2: i32,
    filter: Option<&pxs_filter>,
    contact: Option<&mut pxs_contact>,
    found: Option<&mut bool>,
) -> pxs_status {
    find(contact, found, || {
        let filter = to_filter(filter)?;
        let contact = with_world(world, |it| {
            let hit = it.cast_ray((x1, y1), (x2, y2), filter)?;
            hit.map_or(Ok(None), |hit| it.ray_contact(hit, filter))
        });
        Ok(contact?.map(Into::into))
    })
}

/// The surface that `pxs_world_cast_shape` meets, with its normal. There is none from inside it.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_world_shape_contact(
    world: *const pxs_world,
    shape: *const pxs_shape,
    x1: i32,
    y1: i32,
    x2: i32,
    y2: i32,
    filter: Option<&pxs_filter>,
    contact: Option<&mut pxs_contact>,
    found: Option<&mut bool>,
) -> pxs_status {
    find(contact, found, || {
        let (shape, filter) = (SHAPES.get(shape)?, to_filter(filter)?);
        let contact = with_world(world, |it| {
            let hit = it.cast_shape(&shape, (x1, y1), (x2, y2), filter)?;
            hit.map_or(Ok(None), |hit| it.shape_contact(&shape, hit, filter))
        });
        Ok(contact?.map(Into::into))
    })
}
