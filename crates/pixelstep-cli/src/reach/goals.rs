//! What to look for.

use std::str::FromStr;

use anyhow::{Result, ensure};
use pixelstep::{MAX_COORDINATE, Point, Rect};
use pixelstep_levels::{Level, Object, Selector};

use crate::args::{Loaded, Setup, point};
use crate::terminal;

const MAX_GOALS: usize = 2000;
/// A thing is tried at up to this many pixels along each side.
const MAX_SAMPLES: u32 = 6;

/// One `--goal`.
#[derive(Clone)]
pub(super) enum Wanted {
    Pixel(Point),
    Things(Selector),
}

pub(super) struct Goal {
    pub name: String,
    /// Covering any of these will do. The first is its middle.
    pub pixels: Vec<Point>,
    pub is_exit: bool,
}

impl FromStr for Wanted {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.contains(':') {
            return Ok(Self::Things(text.parse()?));
        }
        let pixel = point(text)?;
        let farthest = pixel.x.unsigned_abs().max(pixel.y.unsigned_abs());
        ensure!(
            farthest <= MAX_COORDINATE as u32,
            "coordinates are at most {MAX_COORDINATE} px"
        );
        Ok(Self::Pixel(pixel))
    }
}

pub(super) fn find(wanted: &[Wanted], setup: &Setup, loaded: &Loaded) -> Result<Vec<Goal>> {
    let objects = loaded.level.objects();
    let mut goals = Vec::new();
    if wanted.is_empty() {
        let all = || objects.iter().chain(loaded.level.goal_tiles());
        let exits = all().filter(|it| it.is_exit());
        let doors = all().filter(|it| it.is_door() && !it.is_exit());
        let pickups = all().filter(|it| it.is_pickup() && !it.is_door() && !it.is_exit());
        let named = exits.chain(doors).chain(pickups).take(MAX_GOALS + 1);
        goals.extend(named.map(|it| Goal::of_object(it, it.is_exit(), loaded)));
        if goals.len() > MAX_GOALS {
            goals.truncate(MAX_GOALS);
            terminal::note(format_args!(
                "warning: only the first {MAX_GOALS} exits, doors and pickups are goals"
            ));
        }
    }
    for wanted in wanted {
        match wanted {
            Wanted::Pixel(pixel) => goals.push(Goal {
                name: String::new(),
                pixels: vec![*pixel],
                is_exit: true,
            }),
            Wanted::Things(selector) => goals.extend(select(selector, setup, loaded)?),
        }
        ensure!(goals.len() <= MAX_GOALS, "there are over {MAX_GOALS} goals");
    }
    Ok(goals)
}

/// What to pass for a level in which nothing is named like a goal.
pub(super) fn advice(level: &Level) -> String {
    match level.unused() {
        [] => "give one with --goal X,Y".into(),
        all => format!("give one with --goal: X,Y or one of {}", all.join(" ")),
    }
}

/// The objects that a selector picks or, if there are none, each patch of the tiles that it does.
fn select(selector: &Selector, setup: &Setup, loaded: &Loaded) -> Result<Vec<Goal>> {
    const SENSOR: &str = "reach goal";
    let objects = loaded
        .level
        .objects()
        .iter()
        .filter(|it| it.matches(selector));
    let mut goals: Vec<_> = (objects
        .take(MAX_GOALS + 1)
        .map(|it| Goal::of_object(it, it.is_exit() || !it.is_pickup(), loaded)))
    .collect();
    if goals.is_empty() {
        let level = setup.level_with_sensor(SENSOR, selector)?;
        for sensor in level.parts().iter().filter(|it| it.name() == SENSOR) {
            let has_few_runs = sensor.shape().row_spans().nth(1 << 20).is_none();
            ensure!(has_few_runs, "--goal {selector} picks too much");
            for corners in sensor.shape().outline().iter().take(MAX_GOALS + 1) {
                let corners = corners.iter().map(|it| Rect::new(it.x, it.y, 1, 1));
                let areas = corners
                    .reduce(Rect::union)
                    .map(|it| Rect::new(it.x, it.y, it.width - 1, it.height - 1));
                goals.extend(
                    areas.map(|area| Goal::of_area(selector.to_string(), area, true, loaded)),
                );
            }
        }
    }
    ensure!(
        !goals.is_empty(),
        "--goal {selector} matches nothing in the level"
    );
    Ok(goals)
}

impl Goal {
    fn of_object(object: &Object, is_exit: bool, loaded: &Loaded) -> Self {
        let names = [&object.class, &object.name, &object.layer];
        let name = names.into_iter().find(|it| !it.is_empty());
        let name = name.cloned().unwrap_or_default();
        Self::of_area(name, object.bounds, is_exit, loaded)
    }

    /// A mere point often lies on the floor or in a wall, so it is taken to be the hero's size.
    fn of_area(name: String, mut area: Rect, is_exit: bool, loaded: &Loaded) -> Self {
        let hero = loaded.sandbox.hero();
        let middle =
            Point::new(area.x, area.y).offset(area.width as i32 / 2, area.height as i32 / 2);
        // What is solid cannot be entered, so being against it will do.
        if area.width.min(area.height) > 0 && loaded.level.solid().contains(middle) {
            area = Rect::new(area.x - 1, area.y - 1, area.width + 2, area.height + 2);
        }
        let samples = |start: i32, length: u32, hero: u32| {
            let (start, length) = if length == 0 {
                (start - hero as i32 / 2, hero)
            } else {
                (start, length)
            };
            let gaps = (length.div_ceil(hero)).clamp(1, MAX_SAMPLES - 1);
            let spread =
                (0..=gaps).map(move |it| u64::from(length - 1) * u64::from(it) / u64::from(gaps));
            std::iter::once(u64::from(length / 2))
                .chain(spread)
                .map(move |it| start + it as i32)
        };
        let rows = samples(area.y, area.height, hero.height());
        let pixels = rows
            .flat_map(|y| samples(area.x, area.width, hero.width()).map(move |x| Point::new(x, y)));
        Self {
            name,
            pixels: pixels.collect(),
            is_exit,
        }
    }
}
