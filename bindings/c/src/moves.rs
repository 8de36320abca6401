//! Moving bodies and platforms, and what they met.

use pixelstep::{
    Bounce, Encounter, ExactPosition, Hit, Id, Moved, MovedAlong, PlatformMoved, World,
};

use crate::call::{act, find, list, sized};
use crate::colliders::with_collider;
use crate::met::Met;
use crate::shape::{SHAPES, pxs_shape};
use crate::status::{Result, pxs_status};
use crate::values::*;
use crate::world::{SCENES, Scene, pxs_world};

/// The result of moving a body.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct pxs_moved {
    /// Set by `PXS_SIZED`.
    pub size: u32,
    /// Where it is now.
    pub x: i32,
    /// Where it is now.
    pub y: i32,
    /// It stopped at a ledge, by the rule stop_at_ledges.
    pub at_ledge: bool,
    /// It began inside a solid: see `pxs_world_unstick`.
    pub stuck: bool,
    /// What it stands on, if anything.
    pub floor: pxs_id,
    /// What stopped it along x, if anything.
    pub blocked_x: pxs_id,
    /// What stopped it along y, if anything. Landing exactly on a floor is no block.
    pub blocked_y: pxs_id,
    /// The side of the body that was stopped along x.
    pub side_x: pxs_side,
    /// The side of the body that was stopped along y.
    pub side_y: pxs_side,
    /// How many sensors it touched on the way: see `pxs_world_get_sensors`.
    pub sensor_count: u32,
    /// How much the bodies that it pushed or carried met: see `pxs_world_get_encounters`.
    pub encounter_count: u32,
}

/// The result of moving a body along the ground.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct pxs_moved_along {
    /// Set by `PXS_SIZED`.
    pub size: u32,
    /// Where it is now.
    pub x: i32,
    /// Where it is now.
    pub y: i32,
    /// The side of the body that was stopped.
    pub side: pxs_side,
    /// What stopped it, if anything.
    pub blocked: pxs_id,
    /// What it stands on, if anything. With nothing, it has left the ground.
    pub floor: pxs_id,
    /// One pixel along the ground. Times the speed, it is the velocity to fly on with.
    pub tangent: pxs_vector,
    /// How many sensors it touched on the way.
    pub sensor_count: u32,
    /// How much the bodies that it pushed or carried met.
    pub encounter_count: u32,
    /// It stopped at a ledge.
    pub at_ledge: bool,
    /// It began inside a solid.
    pub stuck: bool,
}

/// The result of moving a ball.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct pxs_bounced {
    /// Set by `PXS_SIZED`.
    pub size: u32,
    /// Where it is now.
    pub x: i32,
    /// Where it is now.
    pub y: i32,
    /// The side of the ball that last bounced.
    pub side: pxs_side,
    /// What it last bounced off, if anything. Rolling is no bounce.
    pub hit: pxs_id,
    /// Its velocity now. Add gravity to it for the next move.
    pub velocity: pxs_vector,
    /// How many sensors it touched on the way.
    pub sensor_count: u32,
    /// How much the bodies that it carried met.
    pub encounter_count: u32,
    /// It lies still. Go on moving it, so that it wakes when the ground changes.
    pub at_rest: bool,
    /// It began inside a solid.
    pub stuck: bool,
}

/// The result of moving a platform.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct pxs_platform_moved {
    /// Set by `PXS_SIZED`.
    pub size: u32,
    /// Where it is now.
    pub x: i32,
    /// Where it is now.
    pub y: i32,
    /// How many bodies had nowhere to go: see `pxs_world_get_crushed`.
    pub crushed_count: u32,
    /// How much the bodies that it moved or passed over met: see `pxs_world_get_encounters`.
    pub encounter_count: u32,
}

/// One thing that a body met during the move of another collider.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct pxs_encounter {
    /// Set by `PXS_SIZED`.
    pub size: u32,
    /// The side of the body that was stopped. A sensor has none.
    pub side: pxs_side,
    /// The body.
    pub body: pxs_id,
    /// What kept it from going along, or a sensor that it touched.
    pub other: pxs_id,
}

sized!(
    pxs_moved,
    pxs_moved_along,
    pxs_bounced,
    pxs_platform_moved,
    pxs_encounter
);

type Outcome<T> = std::result::Result<T, pixelstep::Error>;

/// A result of the core's, which parts into a struct for the caller and lists for the world to keep.
pub(crate) trait Report<T> {
    fn hand_over(self, met: &mut Met) -> T;
}

#[inline(always)]
fn parts(hit: Option<Hit>) -> (pxs_id, pxs_side) {
    (number(hit.map(|it| it.id)), hit.map(|it| it.side).into())
}

impl Report<pxs_moved> for Moved {
    #[inline(always)]
    fn hand_over(self, met: &mut Met) -> pxs_moved {
        // Taken apart first, or the compiler copies the whole in case it has to be dropped.
        let Self {
            position,
            floor,
            blocked_x,
            blocked_y,
            at_ledge,
            stuck,
            sensors,
            encounters,
            ..
        } = self;
        let (sensor_count, encounter_count) = met.keep(sensors, encounters);
        let ((blocked_x, side_x), (blocked_y, side_y)) = (parts(blocked_x), parts(blocked_y));
        pxs_moved {
            size: pxs_moved::SIZE,
            x: position.x,
            y: position.y,
            at_ledge,
            stuck,
            floor: number(floor),
            blocked_x,
            blocked_y,
            side_x,
            side_y,
            sensor_count,
            encounter_count,
        }
    }
}

impl Report<pxs_moved_along> for MovedAlong {
    fn hand_over(self, met: &mut Met) -> pxs_moved_along {
        let ((blocked, side), moved) = (parts(self.blocked), self.moved.hand_over(met));
        pxs_moved_along {
            size: pxs_moved_along::SIZE,
            x: moved.x,
            y: moved.y,
            side,
            blocked,
            floor: moved.floor,
            tangent: self.tangent.into(),
            sensor_count: moved.sensor_count,
            encounter_count: moved.encounter_count,
            at_ledge: moved.at_ledge,
            stuck: moved.stuck,
        }
    }
}

impl Report<pxs_bounced> for pixelstep::Bounced {
    fn hand_over(self, met: &mut Met) -> pxs_bounced {
        let (hit, side) = parts(self.hit);
        let (sensor_count, encounter_count) = met.keep(self.sensors, self.encounters);
        pxs_bounced {
            size: pxs_bounced::SIZE,
            x: self.position.x,
            y: self.position.y,
            side,
            hit,
            velocity: self.velocity.into(),
            sensor_count,
            encounter_count,
            at_rest: self.at_rest,
            stuck: self.stuck,
        }
    }
}

impl Report<pxs_platform_moved> for PlatformMoved {
    fn hand_over(self, met: &mut Met) -> pxs_platform_moved {
        let (_, encounter_count) = met.keep(Vec::new(), self.encounters);
        met.crushed = self.crushed;
        pxs_platform_moved {
            size: pxs_platform_moved::SIZE,
            x: self.position.x,
            y: self.position.y,
            crushed_count: met.crushed.len() as u32,
            encounter_count,
        }
    }
}

impl Scene {
    /// Makes a move, and keeps its lists.
    #[inline(always)]
    pub(crate) fn run<T, R: Report<T>>(
        &mut self,
        body: impl FnOnce(&mut World) -> Outcome<R>,
    ) -> Result<T> {
        Ok(body(self.owner.world())?.hand_over(&mut self.met))
    }
}

#[inline(always)]
fn make_move<T, R: Report<T>>(
    world: *mut pxs_world,
    id: pxs_id,
    body: impl FnOnce(&mut World, Id) -> Outcome<R>,
) -> Result<T> {
    let id = to_id(id)?;
    SCENES.with(world, |scene| scene.run(|world| body(world, id)))
}

/// Moves a body by one tick of a velocity, over slopes and by its rules. Gravity is part of the
/// velocity, and is the game's to keep.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_world_move_body(
    world: *mut pxs_world,
    id: pxs_id,
    vx: f32,
    vy: f32,
    moved: Option<&mut pxs_moved>,
) -> pxs_status {
    act(moved, || {
        make_move(world, id, |it, id| it.move_body(id, (vx, vy)))
    })
}

/// Moves a body along a straight line and stops at the first hit, as bullets do.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_world_move_straight(
    world: *mut pxs_world,
    id: pxs_id,
    vx: f32,
    vy: f32,
    moved: Option<&mut pxs_moved>,
) -> pxs_status {
    act(moved, || {
        make_move(world, id, |it, id| it.move_straight(id, (vx, vy)))
    })
}

/// What `pxs_world_move_body` would give, with its lists, but nothing moves.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_world_preview_move(
    world: *mut pxs_world,
    id: pxs_id,
    vx: f32,
    vy: f32,
    moved: Option<&mut pxs_moved>,
) -> pxs_status {
    act(moved, || {
        make_move(world, id, |it, id| it.preview_move(id, (vx, vy)))
    })
}

/// Moves a ball, which bounces off the true slope of what it meets, rolls and comes to rest.
/// Bounciness and friction are from 0 to 1.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_world_move_bouncing(
    world: *mut pxs_world,
    id: pxs_id,
    vx: f32,
    vy: f32,
    bounciness: f32,
    friction: f32,
    bounced: Option<&mut pxs_bounced>,
) -> pxs_status {
    let bounce = Bounce::new(bounciness, friction);
    act(bounced, || {
        make_move(world, id, |it, id| it.move_bouncing(id, (vx, vy), bounce))
    })
}

/// Moves a body so many pixels along the ground, up walls and round loops. Its down turns with it.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_world_move_along(
    world: *mut pxs_world,
    id: pxs_id,
    speed: f32,
    moved: Option<&mut pxs_moved_along>,
) -> pxs_status {
    act(moved, || {
        make_move(world, id, |it, id| it.move_along(id, speed))
    })
}

/// As `pxs_world_move_along`, keeping its down. Ground that is too steep to walk stops it.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_world_move_along_floor(
    world: *mut pxs_world,
    id: pxs_id,
    speed: f32,
    moved: Option<&mut pxs_moved_along>,
) -> pxs_status {
    act(moved, || {
        make_move(world, id, |it, id| it.move_along_floor(id, speed))
    })
}

/// Moves a solid, a one-way or a sensor by one tick of a velocity. It carries, pushes and crushes.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_world_move_platform(
    world: *mut pxs_world,
    id: pxs_id,
    vx: f32,
    vy: f32,
    moved: Option<&mut pxs_platform_moved>,
) -> pxs_status {
    act(moved, || {
        make_move(world, id, |it, id| it.move_platform(id, (vx, vy)))
    })
}

/// As `pxs_world_move_platform`, ending exactly at x, y. Following a path this way cannot drift.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_world_move_platform_to(
    world: *mut pxs_world,
    id: pxs_id,
    x: f64,
    y: f64,
    moved: Option<&mut pxs_platform_moved>,
) -> pxs_status {
    let target = ExactPosition { x, y };
    act(moved, || {
        make_move(world, id, |it, id| it.move_platform_to(id, target))
    })
}

/// Turns a platform about its origin, to so many degrees clockwise from its original shape.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_world_turn_platform_to(
    world: *mut pxs_world,
    id: pxs_id,
    degrees: f32,
    moved: Option<&mut pxs_platform_moved>,
) -> pxs_status {
    act(moved, || {
        make_move(world, id, |it, id| it.turn_platform_to(id, degrees))
    })
}

/// Changes a platform's shape. Its riders rise and sink with it, and a solid pushes and crushes.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_world_reshape_platform(
    world: *mut pxs_world,
    id: pxs_id,
    shape: *const pxs_shape,
    moved: Option<&mut pxs_platform_moved>,
) -> pxs_status {
    act(moved, || {
        let shape = SHAPES.get(shape)?;
        make_move(world, id, |it, id| it.reshape_platform(id, shape))
    })
}

/// Lets a body fall through the one-ways under it. Gives false unless one-ways alone hold it.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_world_drop_through(
    world: *mut pxs_world,
    id: pxs_id,
    dropped: Option<&mut bool>,
) -> pxs_status {
    act(dropped, || with_collider(world, id, World::drop_through))
}

/// Moves a body that is inside a solid to the nearest free place within a radius, if there is one.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_world_unstick(
    world: *mut pxs_world,
    id: pxs_id,
    radius: u8,
    position: Option<&mut pxs_point>,
    found: Option<&mut bool>,
) -> pxs_status {
    find(position, found, || {
        Ok(with_collider(world, id, |it, id| it.unstick(id, radius))?.map(Into::into))
    })
}

/// The sensors that the body of this world's last move touched, in the order in which it reached them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pxs_world_get_sensors(
    world: *const pxs_world,
    ids: *mut pxs_id,
    capacity: usize,
    count: Option<&mut usize>,
) -> pxs_status {
    let all = || SCENES.with(world, |it| Ok(numbers(it.met.sensors.iter().copied())));
    // SAFETY: the caller has room for `capacity`.
    unsafe { list((ids, capacity, count), all) }
}

/// The bodies that this world's last move crushed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pxs_world_get_crushed(
    world: *const pxs_world,
    ids: *mut pxs_id,
    capacity: usize,
    count: Option<&mut usize>,
) -> pxs_status {
    let all = || SCENES.with(world, |it| Ok(numbers(it.met.crushed.iter().copied())));
    // SAFETY: the caller has room for `capacity`.
    unsafe { list((ids, capacity, count), all) }
}

/// What the bodies that this world's last move pushed, carried or passed over met.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pxs_world_get_encounters(
    world: *const pxs_world,
    encounters: *mut pxs_encounter,
    capacity: usize,
    count: Option<&mut usize>,
) -> pxs_status {
    fn flatten(it: &Encounter) -> impl Iterator<Item = pxs_encounter> {
        let sensors = (it.sensors.iter()).map(|&id| (number(id), pxs_side::PXS_SIDE_NONE));
        let blocked = it.blocked.map(|hit| parts(Some(hit)));
        (blocked.into_iter().chain(sensors)).map(|(other, side)| pxs_encounter {
            size: pxs_encounter::SIZE,
            side,
            body: number(it.body),
            other,
        })
    }
    let all = || {
        SCENES.with(world, |it| {
            Ok(it.met.encounters.iter().flat_map(flatten).collect())
        })
    };
    // SAFETY: the caller has room for `capacity`.
    unsafe { list((encounters, capacity, count), all) }
}
