//! Controllers: the game's own, and those of a stage's heroes.

use std::mem::MaybeUninit;

use pixelstep::{Controller, Input, Jump, Moved, Stance, World};

use crate::call::{act, answer, call, list, sized};
use crate::handle::Table;
use crate::moves::pxs_moved;
use crate::shape::{optional_shape, pxs_shape};
use crate::stage::with_stage;
use crate::status::Result;
use crate::status::pxs_status::{self, *};
use crate::values::*;
use crate::world::{SCENES, in_world, pxs_world};

/// Turns buttons into a body's moves: running, jumping, dashing, crouching, climbing, swimming and
/// swinging. It keeps no world, so the same one works in a clone.
pub struct pxs_controller;

pub(crate) static CONTROLLERS: Table<pxs_controller, Pilot> = Table::new("controller");

pub(crate) enum Pilot {
    Game(Box<Controller>),
    /// Stands for the controller of whichever hero has this number.
    Hero {
        stage: usize,
        hero: usize,
    },
}

/// What a controlled body is doing, for choosing an animation.
#[repr(i32)]
#[derive(Clone, Copy)]
pub enum pxs_stance {
    /// Jumping or falling.
    PXS_STANCE_AIRBORNE = 0,
    /// Standing or running on a floor, or anywhere for a top-down body.
    PXS_STANCE_GROUNDED = 1,
    /// In its crouching shape.
    PXS_STANCE_CROUCHING = 2,
    /// Falling slowly against a wall.
    PXS_STANCE_WALL_SLIDING = 3,
    /// On a ladder.
    PXS_STANCE_CLIMBING = 4,
    /// Holding on to a wall.
    PXS_STANCE_WALL_CLIMBING = 5,
    /// In a dash.
    PXS_STANCE_DASHING = 6,
    /// Hanging from a ledge, or pulling itself up.
    PXS_STANCE_HANGING = 7,
    /// In water.
    PXS_STANCE_SWIMMING = 8,
    /// In the air on a rope.
    PXS_STANCE_SWINGING = 9,
}

pairs!(pxs_stance, Stance {
    PXS_STANCE_AIRBORNE = Airborne,
    PXS_STANCE_GROUNDED = Grounded,
    PXS_STANCE_CROUCHING = Crouching,
    PXS_STANCE_WALL_SLIDING = WallSliding,
    PXS_STANCE_CLIMBING = Climbing,
    PXS_STANCE_WALL_CLIMBING = WallClimbing,
    PXS_STANCE_DASHING = Dashing,
    PXS_STANCE_HANGING = Hanging,
    PXS_STANCE_SWIMMING = Swimming,
    PXS_STANCE_SWINGING = Swinging,
});

/// A kind of jump.
#[repr(i32)]
#[derive(Clone, Copy)]
pub enum pxs_jump {
    /// It did not jump.
    PXS_JUMP_NONE = 0,
    /// From a floor.
    PXS_JUMP_FLOOR = 1,
    /// Just after leaving a floor, a ladder or a wall.
    PXS_JUMP_COYOTE = 2,
    /// From a ladder, or straight up from a wall or a ledge.
    PXS_JUMP_CLIMBING = 3,
    /// Away from a wall.
    PXS_JUMP_WALL = 4,
    /// One of its air jumps.
    PXS_JUMP_AIR = 5,
    /// The game called `pxs_controller_jump`.
    PXS_JUMP_FORCED = 6,
    /// A stroke under water.
    PXS_JUMP_STROKE = 7,
    /// Out of the water.
    PXS_JUMP_LEAP = 8,
}

pairs!(pxs_jump or PXS_JUMP_NONE, Jump {
    PXS_JUMP_FLOOR = Floor,
    PXS_JUMP_COYOTE = Coyote,
    PXS_JUMP_CLIMBING = Climbing,
    PXS_JUMP_WALL = Wall,
    PXS_JUMP_AIR = Air,
    PXS_JUMP_FORCED = Forced,
    PXS_JUMP_STROKE = Stroke,
    PXS_JUMP_LEAP = Leap,
});

/// What a controller is doing, and what happened in its last update.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct pxs_controller_state {
    /// Set by `PXS_SIZED`.
    pub size: u32,
    /// What it is doing.
    pub stance: pxs_stance,
    /// The body that it moves.
    pub body: pxs_id,
    /// Its velocity over its floor, or in the air.
    pub velocity: pxs_vector,
    /// Its body's down, leaving out the turns of a loop.
    pub down: pxs_side,
    /// The length of its rope in pixels, or 0 with none.
    pub rope_length: f32,
    /// How many air jumps it has left.
    pub air_jumps_left: u8,
    /// Whether it has a dash to use.
    pub can_dash: bool,
    /// Whether it is in its crouching shape, which can be so in any stance.
    pub is_crouching: bool,
    /// It began a dash.
    pub dashed: bool,
    /// It began to drop through a one-way.
    pub dropped: bool,
    /// It came down on a floor.
    pub landed: bool,
    /// How fast it came down, if it did.
    pub landing_velocity: pxs_vector,
    /// How it jumped, if it did.
    pub jumped: pxs_jump,
    /// The ladder, wall or ledge that it took hold of, if any.
    pub grabbed: pxs_id,
    /// What it bumped its head on, if anything.
    pub bumped: pxs_id,
}

sized!(pxs_controller_state);

impl Pilot {
    fn with<T>(&mut self, body: impl FnOnce(&mut Controller) -> Result<T>) -> Result<T> {
        match *self {
            Self::Game(ref mut controller) => body(controller),
            Self::Hero { stage, hero } => {
                with_stage(std::ptr::without_provenance(stage), |stage| {
                    body(stage.hero_mut(hero)?.controller_mut())
                })
            }
        }
    }

    fn of_game(&mut self) -> Result<&mut Controller> {
        match self {
            Self::Game(controller) => Ok(controller),
            Self::Hero { .. } => Err(belongs_to_stage()),
        }
    }
}

fn belongs_to_stage() -> crate::status::Error {
    PXS_WRONG_KIND.because("this controller belongs to a stage's hero")
}

fn with_controller<T>(
    controller: *const pxs_controller,
    body: impl FnOnce(&mut Controller) -> Result<T>,
) -> Result<T> {
    CONTROLLERS.with(controller, |pilot| pilot.with(body))
}

pub(crate) fn copy_of(controller: *const pxs_controller) -> Result<Controller> {
    with_controller(controller, |it| Ok(it.clone()))
}

fn set(controller: *mut pxs_controller, body: impl FnOnce(&mut Controller)) -> Result<()> {
    with_controller(controller, |it| {
        body(it);
        Ok(())
    })
}

fn change(controller: *mut pxs_controller, body: impl FnOnce(&mut Controller)) -> pxs_status {
    call(|| set(controller, body))
}

#[inline(always)]
fn play(
    controller: *mut pxs_controller,
    world: *mut pxs_world,
    tick: impl FnOnce(&mut Controller, &mut World) -> std::result::Result<Moved, pixelstep::Error>,
) -> Result<pxs_moved> {
    CONTROLLERS.with(controller, |pilot| {
        let controller = pilot.of_game()?;
        SCENES.with(world, |scene| scene.run(|world| tick(controller, world)))
    })
}

/// Controls a body with the default feel. Crouching, ladders and water are off until they are set.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_controller_new(
    body: pxs_id,
    controller: Option<&mut *mut pxs_controller>,
) -> pxs_status {
    answer(controller, || {
        CONTROLLERS.insert(Pilot::Game(Controller::new(to_id(body)?).into()))
    })
}

/// A copy that continues identically.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_controller_clone(
    controller: *const pxs_controller,
    clone: Option<&mut *mut pxs_controller>,
) -> pxs_status {
    answer(clone, || {
        CONTROLLERS.insert(Pilot::Game(copy_of(controller)?.into()))
    })
}

/// Makes it a copy of another, as a rollback does. A hero's controller refuses: copy the stage.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_controller_copy_from(
    controller: *mut pxs_controller,
    source: *const pxs_controller,
) -> pxs_status {
    call(|| {
        let copy = copy_of(source)?;
        CONTROLLERS.with(controller, |pilot| pilot.of_game().map(|it| *it = copy))
    })
}

/// Frees a controller. A hero's refuses, and goes with the stage.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_controller_free(controller: *mut pxs_controller) -> pxs_status {
    call(|| {
        CONTROLLERS.free_if(controller, |pilot| match pilot {
            Pilot::Game(_) => Ok(()),
            Pilot::Hero { .. } => Err(belongs_to_stage()),
        })
    })
}

/// Runs one tick: reads the input and moves the body. Call it after moving the platforms. A hero's
/// controller refuses, since its stage does this.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_controller_update(
    controller: *mut pxs_controller,
    world: *mut pxs_world,
    input: pxs_input,
    moved: Option<&mut pxs_moved>,
) -> pxs_status {
    act(moved, || {
        play(controller, world, |it, world| {
            it.update(world, Input::from_bits(input))
        })
    })
}

/// Runs one tick in which the game moves the body, as in a cutscene. The next update goes on from it.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_controller_drive(
    controller: *mut pxs_controller,
    world: *mut pxs_world,
    vx: f32,
    vy: f32,
    moved: Option<&mut pxs_moved>,
) -> pxs_status {
    act(moved, || {
        play(controller, world, |it, world| it.drive(world, (vx, vy)))
    })
}

/// Its stance and velocity, and what happened in its last update.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_controller_get_state(
    controller: *const pxs_controller,
    state: Option<&mut pxs_controller_state>,
) -> pxs_status {
    let describe = |it: &mut Controller| {
        let did = it.events();
        Ok(pxs_controller_state {
            size: pxs_controller_state::SIZE,
            stance: it.stance().into(),
            body: checked_number(it.body())?,
            velocity: it.velocity().into(),
            down: it.down().into(),
            rope_length: it.rope_length().unwrap_or(0.0),
            air_jumps_left: it.air_jumps_left(),
            can_dash: it.can_dash(),
            is_crouching: it.is_crouching(),
            dashed: did.dashed,
            dropped: did.dropped,
            landed: did.landed.is_some(),
            landing_velocity: did.landed.unwrap_or_default().into(),
            jumped: did.jumped.into(),
            grabbed: number(did.grabbed),
            bumped: number(did.bumped),
        })
    };
    answer(state, || with_controller(controller, describe))
}

/// A hash of its settings and state. Compare it along with the world's.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_controller_get_checksum(
    controller: *const pxs_controller,
    checksum: Option<&mut pxs_checksum>,
) -> pxs_status {
    answer(checksum, || {
        with_controller(controller, |it| Ok(it.checksum()))
    })
}

/// Lets it crouch in a shape, with its feet where they were. With no shape, it cannot.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_controller_set_crouch(
    controller: *mut pxs_controller,
    crouch: *const pxs_shape,
) -> pxs_status {
    call(|| {
        let shape = optional_shape(crouch)?;
        set(controller, |it| it.set_crouch(shape))
    })
}

/// Lets it climb the sensors that have a tag. With 0, it cannot climb.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_controller_set_ladders(
    controller: *mut pxs_controller,
    tag: u64,
) -> pxs_status {
    change(controller, |it| it.set_ladders((tag != 0).then_some(tag)))
}

/// Lets it swim in the sensors that have a tag. With 0, it cannot swim.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_controller_set_water(
    controller: *mut pxs_controller,
    tag: u64,
) -> pxs_status {
    change(controller, |it| it.set_water((tag != 0).then_some(tag)))
}

/// Throws it, as a spring or a hit does. That ends any jump or dash.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_controller_set_velocity(
    controller: *mut pxs_controller,
    vx: f32,
    vy: f32,
) -> pxs_status {
    call(|| with_controller(controller, |it| Ok(it.set_velocity((vx, vy))?)))
}

/// Adds to its velocity, as an updraft or a recoil does, and changes nothing else.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_controller_add_velocity(
    controller: *mut pxs_controller,
    vx: f32,
    vy: f32,
) -> pxs_status {
    call(|| with_controller(controller, |it| Ok(it.add_velocity((vx, vy))?)))
}

/// Makes it jump in the next update, wherever it is, as after a stomp on an enemy.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_controller_jump(controller: *mut pxs_controller) -> pxs_status {
    change(controller, Controller::jump)
}

/// Gives back its air jumps and its dash, as a floor does.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_controller_refill(controller: *mut pxs_controller) -> pxs_status {
    change(controller, Controller::refill)
}

/// Makes it act as if no button were held for so many updates, as during a knock-back.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_controller_ignore_buttons(
    controller: *mut pxs_controller,
    ticks: u16,
) -> pxs_status {
    change(controller, |it| it.ignore_buttons(ticks))
}

/// Sets which way a dash goes with no direction held.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_controller_set_facing(
    controller: *mut pxs_controller,
    side: MaybeUninit<pxs_side>,
) -> pxs_status {
    call(|| pxs_side::read(side).and_then(|side| set(controller, |it| it.set_facing(side))))
}

/// Ties a rope from the body to the pixel x, y of a collider. It follows that collider, and wraps
/// round solids. Left and right pump the swing, and up and down reel in and out.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_controller_hook(
    controller: *mut pxs_controller,
    world: *const pxs_world,
    anchor: pxs_id,
    x: i32,
    y: i32,
) -> pxs_status {
    call(|| {
        let anchor = to_id(anchor)?;
        CONTROLLERS.with(controller, |pilot| match *pilot {
            Pilot::Game(ref mut it) => {
                Ok(in_world(world, |world| it.hook(world, anchor, (x, y)))??)
            }
            Pilot::Hero { stage, hero } if stage == world.addr() => {
                with_stage(world.cast(), |stage| {
                    Ok(stage.hook(hero, anchor, (x, y))?)
                })
            }
            Pilot::Hero { .. } => {
                Err(PXS_WRONG_KIND.because("a hero can hook only in its stage's world"))
            }
        })
    })
}

/// Lets go of any rope, and keeps its speed until it lands.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_controller_unhook(controller: *mut pxs_controller) -> pxs_status {
    change(controller, Controller::unhook)
}

/// The pixels to draw its rope through, from the hook on. From the last, it goes to the body's middle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pxs_controller_get_rope(
    controller: *const pxs_controller,
    world: *const pxs_world,
    points: *mut pxs_point,
    capacity: usize,
    count: Option<&mut usize>,
) -> pxs_status {
    let all = || {
        let controller = copy_of(controller)?;
        in_world(world, |world| self::points(&controller.rope(world)))
    };
    // SAFETY: the caller has room for `capacity`.
    unsafe { list((points, capacity, count), all) }
}
