//! What a search found.

use pixelstep::Input;
use pixelstep_reach::{Ground, Key, Reach, Trap};

use crate::call::{answer, call, find, list, sized};
use crate::handle::Table;
use crate::search::{SEARCHES, pxs_search};
use crate::status::{Result, pxs_status};
use crate::values::*;

/// Where a hero can get to. Every route replays exactly, but finding none is no proof.
pub struct pxs_reach;

static REACHES: Table<pxs_reach, Reach> = Table::new("reach");

/// A goal or an exit.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct pxs_goal {
    /// Set by `PXS_SIZED`.
    pub size: u32,
    /// The pixel to cover.
    pub x: i32,
    /// The pixel to cover.
    pub y: i32,
    /// Whether a route was found.
    pub is_reached: bool,
    /// Whether that route stands on the level's top edge, for want of another way.
    pub is_over_roof: bool,
    /// The length of that route.
    pub ticks: u64,
}

/// A key that a search took, or wanted and could not get to.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct pxs_key {
    /// Set by `PXS_SIZED`.
    pub size: u32,
    /// Whether a route was found.
    pub is_reached: bool,
    /// Whether that is the route to the first exit that has one.
    pub is_on_route: bool,
    /// Whether a lock that it opens is in the way.
    pub is_behind_own_lock: bool,
    /// Its sensor.
    pub id: pxs_id,
    /// The tick of that route at which it is taken.
    pub ticks: u64,
}

/// A stretch of still ground that the body could walk along.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct pxs_ground {
    /// Set by `PXS_SIZED`.
    pub size: u32,
    /// The body's position at one end.
    pub first: pxs_point,
    /// The body's position at the other.
    pub last: pxs_point,
    /// Whether the body got there.
    pub is_reached: bool,
    /// Whether it is in a trap.
    pub is_in_trap: bool,
}

/// A place that the body can get into, and from which it can neither finish nor get back by dying.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct pxs_trap {
    /// Set by `PXS_SIZED`.
    pub size: u32,
    /// The first position in it that the body came to.
    pub x: i32,
    /// The first position in it that the body came to.
    pub y: i32,
    /// Holds the positions at which the body stood or climbed in it.
    pub area: pxs_rect,
    /// Whether it is no trap for a body that comes with other keys.
    pub needs_key: bool,
    /// Whether the body only comes back at a checkpoint that is in it too.
    pub has_checkpoint: bool,
}

sized!(pxs_goal, pxs_key, pxs_ground, pxs_trap);

fn ask<T>(reach: *const pxs_reach, question: impl FnOnce(&Reach) -> T) -> Result<T> {
    REACHES.with(reach, |it| Ok(question(it)))
}

/// Explores all that the body can get to, which can take seconds.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_search_run(
    search: *mut pxs_search,
    reach: Option<&mut *mut pxs_reach>,
) -> pxs_status {
    answer(reach, || {
        REACHES.insert(SEARCHES.with(search, |it| it.take_exploration())?.finish())
    })
}

/// Frees a search's result.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_reach_free(reach: *mut pxs_reach) -> pxs_status {
    call(|| REACHES.free(reach))
}

/// Whether the search ended within its budget. If not, what it did not reach means little.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_reach_is_complete(
    reach: *const pxs_reach,
    is_complete: Option<&mut bool>,
) -> pxs_status {
    answer(is_complete, || ask(reach, Reach::is_complete))
}

/// How many of its budget's ticks the search used.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_reach_get_ticks_played(
    reach: *const pxs_reach,
    ticks: Option<&mut u64>,
) -> pxs_status {
    answer(ticks, || ask(reach, Reach::ticks_played))
}

/// The goals and the exits, in the order in which they were added.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pxs_reach_get_goals(
    reach: *const pxs_reach,
    goals: *mut pxs_goal,
    capacity: usize,
    count: Option<&mut usize>,
) -> pxs_status {
    let describe = |it: &pixelstep_reach::Goal| pxs_goal {
        size: pxs_goal::SIZE,
        x: it.pixel.x,
        y: it.pixel.y,
        is_reached: it.ticks.is_some(),
        is_over_roof: it.is_over_roof,
        ticks: it.ticks.unwrap_or(0),
    };
    let all = || ask(reach, |it| it.goals().iter().map(describe).collect());
    // SAFETY: the caller has room for `capacity`.
    unsafe { list((goals, capacity, count), all) }
}

/// One input for each tick, from the start until the body covers a goal. It is an error if that goal
/// was not reached.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pxs_reach_get_route(
    reach: *const pxs_reach,
    goal: pxs_index,
    inputs: *mut pxs_input,
    capacity: usize,
    count: Option<&mut usize>,
) -> pxs_status {
    let all = || {
        let index = to_index(goal, "goal")?;
        let route =
            ask(reach, |it| it.route(index))?.ok_or_else(|| no_such("route to goal", goal))?;
        Ok(route.into_iter().map(Input::to_bits).collect())
    };
    // SAFETY: the caller has room for `capacity`.
    unsafe { list((inputs, capacity, count), all) }
}

/// The keys: those on the route to the exit in the order of taking, and then the others.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pxs_reach_get_keys(
    reach: *const pxs_reach,
    keys: *mut pxs_key,
    capacity: usize,
    count: Option<&mut usize>,
) -> pxs_status {
    let describe = |it: &Key| pxs_key {
        size: pxs_key::SIZE,
        is_reached: it.ticks.is_some(),
        is_on_route: it.is_on_route,
        is_behind_own_lock: it.is_behind_own_lock,
        id: number(it.id),
        ticks: it.ticks.unwrap_or(0),
    };
    let all = || ask(reach, |it| it.keys().iter().map(describe).collect());
    // SAFETY: the caller has room for `capacity`.
    unsafe { list((keys, capacity, count), all) }
}

/// For one of `pxs_reach_get_keys` that was not reached, the locks that are in the way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pxs_reach_get_locks_before(
    reach: *const pxs_reach,
    key: pxs_index,
    locks: *mut pxs_id,
    capacity: usize,
    count: Option<&mut usize>,
) -> pxs_status {
    let all = || {
        let index = to_index(key, "key")?;
        ask(reach, |it| {
            it.keys().get(index).map(|it| numbers(it.behind.clone()))
        })?
        .ok_or_else(|| no_such("key", key))
    };
    // SAFETY: the caller has room for `capacity`.
    unsafe { list((locks, capacity, count), all) }
}

/// All the still ground, reached or not.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pxs_reach_get_ground(
    reach: *const pxs_reach,
    ground: *mut pxs_ground,
    capacity: usize,
    count: Option<&mut usize>,
) -> pxs_status {
    let describe = |it: Ground| {
        Some(pxs_ground {
            size: pxs_ground::SIZE,
            first: (*it.positions.first()?).into(),
            last: (*it.positions.last()?).into(),
            is_reached: it.is_reached,
            is_in_trap: it.is_in_trap,
        })
    };
    let all = || ask(reach, |it| it.ground().filter_map(describe).collect());
    // SAFETY: the caller has room for `capacity`.
    unsafe { list((ground, capacity, count), all) }
}

/// The traps, nearest the start first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pxs_reach_get_traps(
    reach: *const pxs_reach,
    traps: *mut pxs_trap,
    capacity: usize,
    count: Option<&mut usize>,
) -> pxs_status {
    let describe = |it: &Trap| pxs_trap {
        size: pxs_trap::SIZE,
        x: it.position.x,
        y: it.position.y,
        area: it.area.into(),
        needs_key: it.needs_key,
        has_checkpoint: it.has_checkpoint,
    };
    let all = || ask(reach, |it| it.traps().iter().map(describe).collect());
    // SAFETY: the caller has room for `capacity`.
    unsafe { list((traps, capacity, count), all) }
}

/// The position nearest to x, y at which the body stood or climbed, if it ever did.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_reach_nearest(
    reach: *const pxs_reach,
    x: i32,
    y: i32,
    position: Option<&mut pxs_point>,
    found: Option<&mut bool>,
) -> pxs_status {
    find(position, found, || {
        ask(reach, |it| it.nearest((x, y)).map(Into::into))
    })
}
