//! The result of a search.

use std::fmt;

use pixelstep::{Id, Input, Point, Rect};

use crate::Graph;
use crate::explore::{Chapter, Story};
use crate::play::distance;

/// Where a hero can get to. Every position in it is one of the hero's body.
pub struct Reach {
    story: Story,
    goals: Vec<Goal>,
    /// For each goal, the chapter that has its route.
    chapter_of: Vec<usize>,
    keys: Vec<Key>,
    traps: Vec<Trap>,
    /// The chapter with the most keys, whose ground is the one that is listed.
    fullest: usize,
    is_reached: Vec<bool>,
    is_trapped: Vec<bool>,
}

/// A goal or an exit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Goal {
    /// The pixel to cover.
    pub pixel: Point,
    /// The length of its [route](Reach::route), if one was found.
    pub ticks: Option<u64>,
    /// Whether that route stands on the level's top edge, since no other way was found.
    pub is_over_roof: bool,
}

/// A key that the search took, or wanted and could not get to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Key {
    /// Its sensor.
    pub id: Id,
    /// The tick of a route at which it is taken, if one was found.
    pub ticks: Option<u64>,
    /// Whether that is the route to the first exit that has one.
    pub is_on_route: bool,
    /// With no route: the locks that never opened, on a way that there would be without them.
    pub behind: Vec<Id>,
    /// Whether one of those is a lock that this key opens.
    pub is_behind_own_lock: bool,
}

/// A stretch of still ground that the body could walk or crawl along.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ground<'a> {
    /// The body's positions on it, one for each pixel of its length.
    pub positions: &'a [Point],
    /// Whether the body got there.
    pub is_reached: bool,
    /// Whether it is in a [`Trap`].
    pub is_in_trap: bool,
}

/// A place that the body can get into, and from which it can neither finish nor get back by dying.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Trap {
    /// The first position in it that the body came to.
    pub position: Point,
    /// Holds the positions at which the body stood or climbed in it.
    pub area: Rect,
    /// Whether it is no trap for a body that comes with other keys.
    pub needs_key: bool,
    /// Whether the body can die in it, and only comes back at a checkpoint that is in it too.
    pub has_checkpoint: bool,
}

impl Reach {
    pub(crate) fn new(story: Story) -> Self {
        let chapters = &story.chapters;
        let fullest = (0..chapters.len())
            .rev()
            .max_by_key(|&it| chapters[it].past.keys.len());
        let fullest = fullest.unwrap_or_default();
        let (mut goals, mut chapter_of) = (Vec::new(), Vec::new());
        for (index, target) in chapters[0].stage.targets.all.iter().enumerate() {
            let route = |(number, chapter): (usize, &Chapter)| {
                let ticks = chapter.past.route.len() as u64 + chapter.map.route_length(index)?;
                Some((chapter.is_over_roof(index), ticks, number))
            };
            let best = chapters.iter().enumerate().filter_map(route).min();
            chapter_of.push(best.map_or(0, |(.., number)| number));
            goals.push(Goal {
                pixel: target.pixel,
                ticks: best.map(|(_, ticks, _)| ticks),
                is_over_roof: best.is_some_and(|(is_over_roof, ..)| is_over_roof),
            });
        }
        let mut reach = Self {
            is_reached: chapters[fullest].map.is_reached.clone(),
            is_trapped: vec![false; chapters[fullest].map.is_reached.len()],
            keys: Vec::new(),
            traps: Vec::new(),
            story,
            goals,
            chapter_of,
            fullest,
        };
        reach.add_ground_of_other_chapters();
        reach.list_keys();
        reach.find_traps();
        reach
    }

    /// The goals and the exits, in the order in which they were added.
    pub fn goals(&self) -> &[Goal] {
        &self.goals
    }

    /// The route to the goal with this index: one input for each tick, from the start until the body
    /// covers the pixel. It is short, but not always the shortest. `None` means that no route was
    /// found, not that there is none.
    pub fn route(&self, goal: usize) -> Option<Vec<Input>> {
        let chapter = &self.story.chapters[*self.chapter_of.get(goal)?];
        Some([chapter.past.route.clone(), chapter.map.route(goal)?].concat())
    }

    /// The keys: those on the route to the exit in the order in which it takes them, then the others
    /// that were reached, and then those that were not. A key is left out if it was not taken and
    /// its locks were opened by another.
    pub fn keys(&self) -> &[Key] {
        &self.keys
    }

    /// The position nearest to `pixel` at which the body stood or climbed.
    pub fn nearest(&self, pixel: impl Into<Point>) -> Option<Point> {
        let pixel = pixel.into();
        let nearest = |Chapter { stage, map, .. }: &Chapter| {
            let held = map.nodes.iter().filter(|node| node.place.is_held());
            let node = held.min_by_key(|node| distance(node.position, pixel))?;
            let stretch = node.stretch().map(|it| &stage.survey.stretches[it]);
            let positions = stretch.into_iter().flatten().chain([&node.position]);
            positions.copied().min_by_key(|&it| distance(it, pixel))
        };
        (self.story.chapters.iter().filter_map(nearest)).min_by_key(|&it| distance(it, pixel))
    }

    /// All the still ground within the bounds, reached or not. A top-down body has none.
    pub fn ground(&self) -> impl Iterator<Item = Ground<'_>> {
        (self.story.chapters[self.fullest]
            .stage
            .survey
            .stretches
            .iter()
            .enumerate())
        .map(|(index, positions)| Ground {
            positions,
            is_reached: self.is_reached[index],
            is_in_trap: self.is_trapped[index],
        })
    }

    /// The traps, nearest the start first. The place where the body starts is never one. Unless an
    /// exit was reached, nor is the largest part of the level.
    pub fn traps(&self) -> &[Trap] {
        &self.traps
    }

    /// Whether the search ended within its [`Budget`](crate::Budget).
    pub fn is_complete(&self) -> bool {
        !self.story.is_cut_short
    }

    /// How many of its budget's ticks the search used.
    pub fn ticks_played(&self) -> u64 {
        self.story.ticks
    }

    /// Builds the graph of the part of the level that was reached with every lock closed.
    pub fn graph(&self) -> Graph {
        let Chapter { stage, map, .. } = &self.story.chapters[0];
        Graph::new(stage.clone(), map, self.is_complete())
    }

    /// The chapter in which the first exit that has a route is reached.
    fn last_chapter(&self) -> Option<&Chapter> {
        let targets = &self.story.chapters[0].stage.targets.all;
        let exit =
            (0..targets.len()).find(|&it| targets[it].is_exit && self.goals[it].ticks.is_some())?;
        Some(&self.story.chapters[self.chapter_of[exit]])
    }

    fn add_ground_of_other_chapters(&mut self) {
        let listed = &self.story.chapters[self.fullest].stage.survey;
        for (number, Chapter { stage, map, .. }) in self.story.chapters.iter().enumerate() {
            let stretches = stage.survey.stretches.iter().zip(&map.is_reached);
            for (positions, _) in
                stretches.filter(|&(_, &is_reached)| is_reached && number != self.fullest)
            {
                for stretch in positions.iter().filter_map(|&it| listed.stretch_at(it)) {
                    self.is_reached[stretch as usize] = true;
                }
            }
        }
    }

    fn list_keys(&mut self) {
        let (
            Story {
                chapters,
                missed,
                locks,
                ..
            },
            last,
        ) = (&self.story, self.last_chapter());
        let mut keys: Vec<Key> = Vec::new();
        for (number, Chapter { past, .. }) in last.into_iter().chain(chapters).enumerate() {
            for (&id, &ticks) in past.keys.iter().zip(&past.key_ticks) {
                if keys.iter().all(|key| key.id != id) {
                    keys.push(Key {
                        id,
                        ticks: Some(ticks),
                        is_on_route: number == 0,
                        behind: Vec::new(),
                        is_behind_own_lock: false,
                    });
                }
            }
        }
        keys.extend(missed.iter().map(|(id, behind)| Key {
            id: *id,
            ticks: None,
            is_on_route: false,
            behind: behind.clone(),
            is_behind_own_lock: behind.iter().any(|&lock| locks.fits(*id, lock)),
        }));
        self.keys = keys;
    }

    fn find_traps(&mut self) {
        let can_finish = self.last_chapter().is_some();
        let chapters = &self.story.chapters;
        let mut found = Vec::new();
        for (number, chapter) in chapters.iter().enumerate() {
            found.extend(
                traps_in(chapters, chapter, can_finish)
                    .map(|(cost, trap, nodes)| (number, cost, trap, nodes)),
            );
        }
        // A body that comes with the right keys stands there too, and is not trapped.
        let is_free_at = |number: usize, position: Point| {
            let Chapter { stage, map, .. } = &chapters[number];
            let is_in = |trap: &Trap| trap.area.contains(position);
            stage
                .survey
                .stretch_at(position)
                .is_some_and(|it| map.is_reached[it as usize])
                && !found
                    .iter()
                    .any(|(it, _, trap, _)| *it == number && is_in(trap))
        };
        let mut traps: Vec<(u64, Trap)> = Vec::new();
        for &(number, cost, mut trap, nodes) in &found {
            let is_known = |(_, known): &(u64, Trap)| known.area.contains(trap.position);
            if number > 0 && traps.iter().any(is_known) {
                continue;
            }
            trap.needs_key = (0..chapters.len())
                .any(|other| other != number && is_free_at(other, trap.position));
            let listed = &chapters[self.fullest].stage.survey;
            for node in nodes.iter().map(|&it| &chapters[number].map.nodes[it]) {
                if let Some(stretch) = node.stretch().and(listed.stretch_at(node.position)) {
                    self.is_trapped[stretch as usize] |= !trap.needs_key;
                }
            }
            traps.insert(traps.partition_point(|&(it, _)| it <= cost), (cost, trap));
        }
        self.traps = traps.into_iter().map(|(_, trap)| trap).collect();
    }
}

/// A chapter's traps, each with the cost of getting into it, and its nodes.
fn traps_in<'a>(
    all: &[Chapter],
    chapter: &'a Chapter,
    can_finish: bool,
) -> impl Iterator<Item = (u64, Trap, &'a [usize])> {
    let Chapter {
        past, map, layout, ..
    } = chapter;
    // With no way to finish, the largest part may be all that there is to play.
    let largest = layout
        .largest
        .max(past.parent.map_or(0, |it| all[it].layout.largest));
    let mut has_spared_largest = can_finish;
    layout.dead_ends.iter().rev().filter_map(move |end| {
        let outlook = end.outlook;
        let is_spared = end.ground == largest && !std::mem::replace(&mut has_spared_largest, true);
        let is_kept_in = outlook.has_checkpoint && can_finish;
        if is_spared
            || end.has_start && past.parent.is_none()
            || outlook.can_finish
            || outlook.key.is_some()
            || outlook.is_unknown
            || outlook.can_die && !is_kept_in
        {
            return None;
        }
        let nodes = end.nodes.iter().map(|&node| &map.nodes[node]);
        let nodes = nodes.filter(|node| node.place.is_held());
        let pixels = nodes
            .clone()
            .map(|it| Rect::new(it.position.x, it.position.y, 1, 1));
        let first = nodes.min_by_key(|node| node.cost)?;
        let trap = Trap {
            position: first.position,
            area: pixels.reduce(Rect::union)?,
            needs_key: false,
            has_checkpoint: outlook.can_die,
        };
        Some((
            past.route.len() as u64 + u64::from(first.cost),
            trap,
            &end.nodes[..],
        ))
    })
}

impl fmt::Debug for Reach {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("Reach"))
            .field("goals", &self.goals)
            .field("traps", &self.traps)
            .field("is_complete", &self.is_complete())
            .finish_non_exhaustive()
    }
}
