//! Finds an order in which to take the keys.
//!
//! Each key that is taken begins a chapter, which is mapped from the very state in which the route
//! to that key ends. So the routes of a line of chapters join into one that replays. Keys are kept
//! and locks stay open, so a key that does not cut the body off from the others can be taken at
//! once. Another order is tried only where it might. That makes one chapter for each key, as a rule.

use std::fmt;
use std::sync::Arc;

use pixelstep::{Controller, Error, Filter, Id, Input, World};

use super::chapter::Past;
use super::explorer::Explorer;
use super::traps::Layout;
use super::{Budget, Chapter, Locks};
use crate::Reach;
use crate::play::{Game, Player, Stage, Target};

#[derive(Clone, Copy, Default)]
pub(crate) struct Options {
    pub tick: u64,
    pub budget: Budget,
}

/// A search in progress, from [`Search::start`](crate::Search::start).
pub struct Exploration {
    start: Start,
    story: Story,
    /// The chapter that is being mapped. It has no past if it is the look behind the locks.
    current: Option<(Explorer, Option<Past>)>,
    /// The chapters that may have keys left to try, the next last, each with those that it has tried.
    forks: Vec<(usize, Vec<usize>)>,
    /// The keys in dead ends that have been taken as early as they can be.
    checked: Vec<Id>,
    bytes: u64,
    progress: f32,
}

/// What the search was given.
struct Start {
    world: World,
    controller: Controller,
    game: Game,
    targets: Vec<Target>,
    options: Options,
}

/// All that a search has found.
#[derive(Default)]
pub(crate) struct Story {
    pub locks: Locks,
    pub chapters: Vec<Chapter>,
    /// For each key that was not reached, the locks that never opened on a way to it.
    pub missed: Vec<(Id, Vec<Id>)>,
    pub ticks: u64,
    pub is_cut_short: bool,
}

impl Exploration {
    pub(crate) fn new(
        world: &World,
        controller: &Controller,
        game: Game,
        targets: Vec<Target>,
        locks: Locks,
        options: Options,
    ) -> Result<Self, Error> {
        let keys = locks.wanted(&[], &[]);
        for id in locks.all().chain(keys.iter().copied()) {
            world.collider(id)?;
        }
        let mut exploration = Self {
            start: Start {
                world: world.clone(),
                controller: controller.clone(),
                game,
                targets,
                options,
            },
            story: Story {
                locks,
                ..Story::default()
            },
            current: None,
            forks: Vec::new(),
            checked: Vec::new(),
            bytes: 0,
            progress: 0.0,
        };
        let explorer = exploration.explorer(None, keys, &[])?;
        exploration.current = Some((explorer, Some(Past::default())));
        Ok(exploration)
    }

    /// Goes on from the ground that is left, longest first, once the rest is explored.
    pub(crate) fn everywhere(mut self) -> Self {
        if let Some((explorer, _)) = &mut self.current {
            explorer.sow_everywhere();
        }
        self
    }

    /// Explores a little farther, usually for a few milliseconds. Returns whether there is more to
    /// do within the budget.
    pub fn step(&mut self) -> bool {
        let Some((explorer, _)) = &mut self.current else {
            return false;
        };
        let has_more = explorer.step();
        let expected = 1 + self
            .story
            .chapters
            .first()
            .map_or(&explorer.stage, |it| &it.stage)
            .game
            .keys
            .len();
        let done = (self.story.chapters.len() as f32 + explorer.progress()) / expected as f32;
        self.progress = done.max(self.progress).min(1.0);
        if !has_more && self.turn_page().is_err() {
            self.story.is_cut_short = true;
        }
        self.current.is_some()
    }

    /// From 0 to 1: the share of the level's ground that it has reached, or of its budget that it
    /// has spent if that is more. It ends early in a level with ground that it cannot reach. With
    /// keys, that goes for each equal part, one more than there are keys.
    pub fn progress(&self) -> f32 {
        self.progress
    }

    /// Explores the rest, and returns the result.
    pub fn finish(mut self) -> Reach {
        while self.step() {}
        Reach::new(self.story)
    }

    /// Ends the present chapter, and begins the next if there is one.
    fn turn_page(&mut self) -> Result<(), Error> {
        let Some((explorer, past)) = self.current.take() else {
            return Ok(());
        };
        self.story.ticks += explorer.ticks;
        self.story.is_cut_short |= !explorer.is_complete();
        let is_spent = explorer.is_spent();
        let Explorer {
            stage,
            mut map,
            player,
            ..
        } = explorer;
        let layout = Layout::of(&stage, &map);
        // Only the first is made into a graph.
        if !self.story.chapters.is_empty() {
            map.forget_edges();
        }
        self.bytes += super::budget::bytes(&stage, &map, 0, 0);
        let is_probe = past.is_none();
        let chapter = Chapter {
            past: past.unwrap_or_default(),
            stage,
            map,
            layout,
            player,
        };
        if is_probe {
            return self.look_behind_locks(&chapter);
        }
        self.forks.push((self.story.chapters.len(), Vec::new()));
        self.story.chapters.push(chapter);

        let (taken, open) = self.story.taken_and_opened();
        let missed = self.story.locks.wanted(&taken, &open);
        self.story.missed = missed.iter().map(|&key| (key, Vec::new())).collect();
        if is_spent {
            return Ok(());
        }
        while let Some((chapter, key)) = self.next_turn(&taken) {
            if self.take_key(chapter, key)? {
                return Ok(());
            }
        }
        if !missed.is_empty() {
            let every_lock: Vec<_> = self.story.locks.all().collect();
            self.start.game.keys_change_nothing = true;
            self.current = Some((self.explorer(None, missed, &every_lock)?, None));
        }
        Ok(())
    }

    /// A chapter, and the number of a key in it that is worth taking.
    fn next_turn(&mut self, taken: &[Id]) -> Option<(usize, usize)> {
        let chapters = &self.story.chapters;
        let wants_exit = self.start.targets.iter().any(|it| it.is_exit)
            && !chapters.iter().any(Chapter::reaches_exit);
        while let Some((number, tried)) = self.forks.last_mut() {
            let Some(key) = chapters[*number].next_key(tried) else {
                self.forks.pop();
                continue;
            };
            tried.push(key);
            let id = chapters[*number].stage.game.keys[key];
            // Taking it after another key does all that taking it now would.
            let can_wait =
                |later: &Chapter| later.past.parent == Some(*number) && later.reaches(id);
            if (wants_exit || !taken.contains(&id)) && !chapters.iter().any(can_wait) {
                return Some((*number, key));
            }
        }

        // A player may go for a key in a dead end too early, and be shut in there.
        for (number, chapter) in chapters.iter().enumerate() {
            for key in chapter
                .layout
                .dead_ends
                .iter()
                .filter_map(|it| it.outlook.key)
            {
                let id = chapter.stage.game.keys[key as usize];
                if chapter.reaches(id)
                    && !self.checked.contains(&id)
                    && !self.story.has_left(number, key as usize)
                {
                    self.checked.push(id);
                    return Some((number, key as usize));
                }
            }
        }
        None
    }

    /// Begins the chapter after a key, unless one has begun with the same keys at the same key.
    fn take_key(&mut self, number: usize, key: usize) -> Result<bool, Error> {
        let chapter = &self.story.chapters[number];
        let (target, mut player) = (chapter.target_of_key(key), chapter.player.clone());
        let mut past = Past {
            parent: Some(number),
            is_over_roof: chapter.is_over_roof(target),
            ..chapter.past.clone()
        };
        for input in chapter.map.route(target).unwrap_or_default() {
            // The search has played these very ticks.
            _ = player.step(&chapter.stage, input);
            past.route.push(input);
        }
        for &key in &player.keys {
            past.keys.push(chapter.stage.game.keys[key as usize]);
            past.key_ticks.push(past.route.len() as u64);
        }
        let is_alike = |Chapter { past: old, .. }: &Chapter| {
            old.keys.len() == past.keys.len()
                && old.keys.last() == past.keys.last()
                && old.keys.iter().all(|it| past.keys.contains(it))
        };
        if self.story.chapters.iter().any(is_alike) {
            return Ok(false);
        }
        let open = self.story.locks.opened_by(&past.keys);
        let wanted = self.story.locks.wanted(&past.keys, &open);
        let gone = [open, past.keys.clone()].concat();
        self.current = Some((self.explorer(Some(player), wanted, &gone)?, Some(past)));
        Ok(true)
    }

    /// One that looks for `keys` with these locks and other keys `gone`, from a player or else from the start.
    fn explorer(
        &self,
        player: Option<Player>,
        keys: Vec<Id>,
        gone: &[Id],
    ) -> Result<Explorer, Error> {
        let Start {
            controller,
            options,
            ..
        } = &self.start;
        let budget = options.budget.less(self.story.ticks, self.bytes);
        let (mut world, mut game) = (self.start.world.clone(), self.start.game.clone());
        game.keys = keys;
        gone.iter()
            .try_for_each(|&id| world.set_enabled(id, false))?;
        let targets = self.start.targets.clone();
        let stage = Stage::new(
            &world,
            controller,
            game,
            targets,
            options.tick,
            budget.survey_steps(),
        )?;
        // The game may be holding jump, and a needless tick without it does no harm.
        let held = Input::default().with_jump(true).with_dash(true);
        let player = match player {
            Some(player) => player.without(gone)?,
            None => Player::new(&stage, &world, controller, options.tick, held)?,
        };
        Explorer::new(Arc::new(stage), player, budget)
    }

    /// Notes the locks that the way to each missed key goes through, in a map with all of them open.
    fn look_behind_locks(&mut self, probe: &Chapter) -> Result<(), Error> {
        let (_, open) = self.story.taken_and_opened();
        let (world, shut): (_, Vec<_>) = (
            &self.start.world,
            self.story
                .locks
                .all()
                .filter(|it| !open.contains(it))
                .collect(),
        );
        for (key, (_, behind)) in self.story.missed.iter_mut().enumerate() {
            let mut player = probe.player.clone();
            for input in probe
                .map
                .route(probe.target_of_key(key))
                .unwrap_or_default()
            {
                let before = player.frame()?;
                _ = player.step(&probe.stage, input);
                for met in world.overlaps_rect(before.union(player.frame()?), Filter::ALL)? {
                    if shut.contains(&met) && !behind.contains(&met) {
                        behind.push(met);
                    }
                }
            }
        }
        Ok(())
    }
}

impl Story {
    /// The keys that were taken in any chapter, and the locks that were open in any.
    fn taken_and_opened(&self) -> (Vec<Id>, Vec<Id>) {
        let (mut taken, mut open) = (Vec::new(), Vec::new());
        for Chapter { past, .. } in &self.chapters {
            taken.extend(&past.keys);
            open.extend(self.locks.opened_by(&past.keys));
        }
        (taken, open)
    }

    /// Whether a chapter has been left by a key in the same part of its map as this one.
    fn has_left(&self, number: usize, key: usize) -> bool {
        let chapter = &self.chapters[number];
        let part_with = |key: usize| {
            let has_key = |&node: &usize| chapter.map.nodes[node].outlook.key == Some(key as u32);
            (chapter.layout.dead_ends.iter()).position(|it| it.nodes.iter().any(has_key))
        };
        let keys = &chapter.stage.game.keys;
        let next = self
            .chapters
            .iter()
            .filter(|it| it.past.parent == Some(number));
        let mut used = next.filter_map(|it| keys.iter().position(|id| it.past.keys.contains(id)));
        used.any(|used| {
            used == key || part_with(used).is_some_and(|part| Some(part) == part_with(key))
        })
    }
}

impl fmt::Debug for Exploration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("Exploration")
            .field("progress", &self.progress()))
        .finish_non_exhaustive()
    }
}
