//! Enemies that find their way.

use std::sync::Arc;

use pixelstep_reach::{Follower, Graph};

use crate::call::{answer, call, find, list};
use crate::controller::{copy_of, pxs_controller};
use crate::handle::Table;
use crate::search::{SEARCHES, pxs_search};
use crate::status::pxs_status;
use crate::values::*;
use crate::world::{pxs_world, with_world};

/// How one kind of body gets about one level. Any number of followers can share it.
pub struct pxs_graph;

/// Steers one body along a graph. It rehearses each move in the world before it makes it.
pub struct pxs_follower;

static GRAPHS: Table<pxs_graph, Arc<Graph>> = Table::new("graph");
static FOLLOWERS: Table<pxs_follower, Follower> = Table::new("follower");

/// Explores from all the ground of the level, and builds the graph for bodies of this search's kind.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_search_build_graph(
    search: *const pxs_search,
    graph: Option<&mut *mut pxs_graph>,
) -> pxs_status {
    answer(graph, || {
        GRAPHS.insert(SEARCHES.with(search, |it| Ok(it.search.graph()?))?.into())
    })
}

/// Frees a graph.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_graph_free(graph: *mut pxs_graph) -> pxs_status {
    call(|| GRAPHS.free(graph))
}

/// Whether the search that built it ended within its budget.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_graph_is_complete(
    graph: *const pxs_graph,
    is_complete: Option<&mut bool>,
) -> pxs_status {
    answer(is_complete, || Ok(GRAPHS.get(graph)?.is_complete()))
}

/// The body's positions on the way between two places. There are none if no way was found.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pxs_graph_path(
    graph: *const pxs_graph,
    x1: i32,
    y1: i32,
    x2: i32,
    y2: i32,
    positions: *mut pxs_point,
    capacity: usize,
    count: Option<&mut usize>,
) -> pxs_status {
    let all = || {
        let path = GRAPHS.get(graph)?.path((x1, y1), (x2, y2));
        Ok(path.map_or_else(Vec::new, |it| points(&it.positions)))
    };
    // SAFETY: the caller has room for `capacity`.
    unsafe { list((positions, capacity, count), all) }
}

/// About how many ticks the way between two places takes, if one was found.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_graph_ticks_between(
    graph: *const pxs_graph,
    x1: i32,
    y1: i32,
    x2: i32,
    y2: i32,
    ticks: Option<&mut u32>,
    found: Option<&mut bool>,
) -> pxs_status {
    find(ticks, found, || {
        Ok(GRAPHS
            .get(graph)?
            .path((x1, y1), (x2, y2))
            .map(|it| it.ticks))
    })
}

/// A follower that has no plan yet.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_follower_new(follower: Option<&mut *mut pxs_follower>) -> pxs_status {
    answer(follower, || FOLLOWERS.insert(Follower::new()))
}

/// A copy that continues identically, to roll back with the world.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_follower_clone(
    follower: *const pxs_follower,
    clone: Option<&mut *mut pxs_follower>,
) -> pxs_status {
    answer(clone, || FOLLOWERS.insert(FOLLOWERS.get(follower)?))
}

/// Frees a follower.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_follower_free(follower: *mut pxs_follower) -> pxs_status {
    call(|| FOLLOWERS.free(follower))
}

/// Sets how many ticks it may rehearse in one of the game's: at first 800.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_follower_set_budget(follower: *mut pxs_follower, ticks: u32) -> pxs_status {
    call(|| {
        FOLLOWERS.with(follower, |it| {
            *it = std::mem::take(it).with_budget(ticks);
            Ok(())
        })
    })
}

/// The input that takes a controller's body towards the position x, y. Ask before the platforms
/// move, with the tick that they are at.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_follower_steer(
    follower: *mut pxs_follower,
    graph: *const pxs_graph,
    world: *const pxs_world,
    controller: *const pxs_controller,
    x: i32,
    y: i32,
    tick: u64,
    input: Option<&mut pxs_input>,
) -> pxs_status {
    answer(input, || {
        let (graph, controller) = (GRAPHS.get(graph)?, copy_of(controller)?);
        FOLLOWERS.with(follower, |it| {
            Ok(with_world(world, |world| {
                it.input(&graph, world, &controller, (x, y), tick)
            })?
            .to_bits())
        })
    })
}

/// Whether the body is at rest, as near to its target as it can get.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_follower_has_arrived(
    follower: *const pxs_follower,
    has_arrived: Option<&mut bool>,
) -> pxs_status {
    answer(has_arrived, || {
        FOLLOWERS.with(follower, |it| Ok(it.has_arrived()))
    })
}
