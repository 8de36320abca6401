//! Setting up a search for where a hero can get to.

use pixelstep::Rect;
use pixelstep_reach::{Budget, Exploration, Search};

use crate::call::{answer, array, call};
use crate::controller::{copy_of, pxs_controller};
use crate::handle::Table;
use crate::heroes::with_hero;
use crate::stage::{pxs_stage, route};
use crate::status::{Result, pxs_status};
use crate::values::*;
use crate::world::{in_world, pxs_world};

/// A level, a hero and what to look for. It has its own copy of them, and plays the real controller.
pub struct pxs_search;

pub(crate) static SEARCHES: Table<pxs_search, Searching> = Table::new("search");

pub(crate) struct Searching {
    pub(crate) search: Search,
    /// What the steps so far have done.
    exploration: Option<Exploration>,
}

impl Searching {
    fn insert(search: Search) -> Result<*mut pxs_search> {
        SEARCHES.insert(Self {
            search,
            exploration: None,
        })
    }

    pub(crate) fn take_exploration(&mut self) -> Result<Exploration> {
        Ok(self
            .exploration
            .take()
            .map_or_else(|| self.search.start(), Ok)?)
    }
}

fn change(search: *mut pxs_search, new: impl FnOnce(Search) -> Result<Search>) -> pxs_status {
    call(|| {
        SEARCHES.with(search, |it| {
            (it.search, it.exploration) = (new(it.search.clone())?, None);
            Ok(())
        })
    })
}

/// Starts from where a controller's body is, with its shape, rules and feel.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_search_new(
    world: *const pxs_world,
    controller: *const pxs_controller,
    search: Option<&mut *mut pxs_search>,
) -> pxs_status {
    answer(search, || {
        let controller = copy_of(controller)?;
        Searching::insert(in_world(world, |world| Search::new(world, &controller))?)
    })
}

/// Starts from where a stage's hero is, and knows its lifts, hazards, ice, checkpoints, keys and
/// locks. Only the goals are left to add.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_search_on_stage(
    stage: *const pxs_stage,
    hero: pxs_index,
    search: Option<&mut *mut pxs_search>,
) -> pxs_status {
    answer(search, || {
        Searching::insert(with_hero(stage, hero, |it, hero| {
            Search::on_stage(it, hero)
        })?)
    })
}

/// Frees a search.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_search_free(search: *mut pxs_search) -> pxs_status {
    call(|| SEARCHES.free(search))
}

/// Adds a goal, such as a coin: a pixel for the body to cover. Goals and exits are numbered together.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_search_add_goal(search: *mut pxs_search, x: i32, y: i32) -> pxs_status {
    change(search, |it| Ok(it.with_goal((x, y))))
}

/// Adds a goal that ends the level. A place from which it can be reached is no trap.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_search_add_exit(search: *mut pxs_search, x: i32, y: i32) -> pxs_status {
    change(search, |it| Ok(it.with_exit((x, y))))
}

/// Adds a sensor that kills.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_search_add_hazard(search: *mut pxs_search, sensor: pxs_id) -> pxs_status {
    change(search, |it| Ok(it.with_hazards([to_id(sensor)?])))
}

/// Adds a sensor at which the body comes back after a death.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_search_add_checkpoint(search: *mut pxs_search, sensor: pxs_id) -> pxs_status {
    change(search, |it| Ok(it.with_checkpoints([to_id(sensor)?])))
}

/// Adds a solid that goes once the body has touched all of its keys, which are sensors.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pxs_search_add_lock(
    search: *mut pxs_search,
    solid: pxs_id,
    keys: *const pxs_id,
    count: usize,
) -> pxs_status {
    change(search, |it| {
        // SAFETY: the caller has so many.
        let keys = unsafe { array(keys, count) }?;
        Ok(it.with_lock(to_id(solid)?, to_ids(keys)?))
    })
}

/// Adds a platform that goes through points at so many pixels a tick, and then back or round in a
/// loop. It is at the first on tick 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pxs_search_add_platform(
    search: *mut pxs_search,
    id: pxs_id,
    points: *const pxs_point,
    count: usize,
    speed: f32,
    is_loop: bool,
) -> pxs_status {
    change(search, |it| {
        // SAFETY: the caller has so many.
        let points = unsafe { array(points, count) }?;
        let route = route(points, speed, is_loop)?;
        Ok(it.with_platform(to_id(id)?, route.period(), move |tick| {
            route.exact_position(tick)
        }))
    })
}

/// Adds to the extent of the level, below which the body dies. With none, it holds every collider.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_search_add_bounds(
    search: *mut pxs_search,
    x: i32,
    y: i32,
    width: u32,
    height: u32,
) -> pxs_status {
    change(search, |it| {
        Ok(it.with_bounds(Rect::new(x, y, width, height)))
    })
}

/// Sets the tick that the platforms are at.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_search_set_tick(search: *mut pxs_search, tick: u64) -> pxs_status {
    change(search, |it| Ok(it.with_tick(tick)))
}

/// Sets how many ticks it may play and how much memory it may take: at first 60 million and 200 MB.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_search_set_budget(
    search: *mut pxs_search,
    ticks: u64,
    megabytes: u32,
) -> pxs_status {
    let budget = Budget::default()
        .with_ticks(ticks)
        .with_megabytes(megabytes);
    change(search, |it| Ok(it.with_budget(budget)))
}

/// Sets whether it tries changing the buttons in mid-air. Without that it is several times quicker.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_search_set_air_control(search: *mut pxs_search, enabled: bool) -> pxs_status {
    change(search, |it| Ok(it.with_air_control(enabled)))
}

/// Explores for a few milliseconds, for a game that has frames to draw. Gives its progress from 0 to
/// 1, which is 1 only when it is done. `pxs_search_run` goes on from there, and any change starts over.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_search_step(
    search: *mut pxs_search,
    progress: Option<&mut f32>,
) -> pxs_status {
    answer(progress, || {
        SEARCHES.with(search, |it| {
            let exploration = it.take_exploration()?;
            let exploration = it.exploration.insert(exploration);
            Ok(if exploration.step() {
                exploration.progress().min(1f32.next_down())
            } else {
                1.0
            })
        })
    })
}
