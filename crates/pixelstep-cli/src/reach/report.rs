//! The findings as text, and as JSON.

use pixelstep::{Point, Rect};
use pixelstep_reach::Trap;
use pixelstep_sandbox::TICKS_PER_SECOND;
use serde_json::{Value, json};

use super::findings::{Findings, Outcome};
use super::goals::advice;
use super::guesses::Guess;
use super::keys;
use crate::args::Loaded;
use crate::terminal::counted;

/// How many traps and stretches of ground are listed. The rest are counted.
const LISTED_IN_TEXT: usize = 10;
pub(super) const LISTED: usize = 1000;
/// What a player may use, and a search cannot.
const NOT_USED: [&str; 4] = ["crates", "enemies", "ropes", "turning platforms"];

pub(super) fn lines(
    name: &str,
    loaded: &Loaded,
    guesses: &[Guess],
    findings: &Findings,
) -> Vec<String> {
    let (hero, feel) = (loaded.sandbox.hero(), loaded.sandbox.feel());
    let mut lines = vec![format!(
        "{name}: a hero of {}x{} px starts at {}, runs {} px a tick and jumps {} px",
        hero.width(),
        hero.height(),
        place(findings.start),
        feel.run_speed(),
        feel.jump_height()
    )];
    lines.extend(guesses.iter().map(|it| format!("  {}", it.line())));
    if !findings.is_complete {
        lines.push(
            "incomplete: the budget ran out, so more may be in reach; raise --budget or --memory"
                .into(),
        );
    }

    let reached = findings
        .goals
        .iter()
        .filter(|it| it.ticks.is_some())
        .count();
    lines.push(match findings.goals.len() {
        0 => format!(
            "goals: none, since nothing is named like an exit, a door or a pickup; {}",
            advice(&loaded.level)
        ),
        all => format!("goals: {reached} of {all} reached"),
    });
    lines.extend(
        (1..)
            .zip(&findings.goals)
            .map(|(number, it)| format!("  {number}. {}", goal(it))),
    );
    lines.extend(keys::lines(loaded.sandbox.stage(), &findings.keys));

    let all = findings.reached_length + findings.unreached_length();
    if let Some(percent) = (100 * findings.reached_length).checked_div(all) {
        lines.push(format!(
            "ground: {} of {all} px reached ({percent}%)",
            findings.reached_length
        ));
    }
    list(&mut lines, &findings.unreached, |&(area, length)| {
        format!("not reached: {length} px {}", extent(area))
    });
    lines.push(format!("traps: {}", findings.traps.len()));
    list(&mut lines, &findings.traps, |trap| {
        let key = if trap.needs_key {
            " for a hero that lacks a key"
        } else {
            ""
        };
        let death = if trap.has_checkpoint {
            "a checkpoint that keeps it in"
        } else {
            "no way to die"
        };
        format!("no way out found{key}, and {death}, {}", extent(trap.area))
    });
    if findings.count() > 0 {
        let [most @ .., last] = NOT_USED;
        lines.push(format!(
            "The search uses no {} or {last}, and can miss a very exact trick.",
            most.join(", ")
        ));
    }
    lines
}

pub(super) fn json(loaded: &Loaded, guesses: &[Guess], findings: &Findings) -> Value {
    let point = |Point { x, y }| json!({ "x": x, "y": y });
    let rect = |it: Rect| json!({ "x": it.x, "y": it.y, "width": it.width, "height": it.height });
    let goal = |goal: &Outcome| {
        json!({
            "name": goal.name,
            "x": goal.pixel.x,
            "y": goal.pixel.y,
            "reached": goal.ticks.is_some(),
            "ticks": goal.ticks,
            "over_roof": goal.is_over_roof,
            "nearest": goal.nearest.map(point),
        })
    };
    let trap = |trap: &Trap| {
        let mut json = rect(trap.area);
        json["needs_key"] = trap.needs_key.into();
        json["has_checkpoint"] = trap.has_checkpoint.into();
        json
    };
    let unreached = findings.unreached.iter().take(LISTED);
    let traps = findings.traps.iter().take(LISTED);
    json!({
        "complete": findings.is_complete,
        "start": point(findings.start),
        "goals": findings.goals.iter().map(goal).collect::<Value>(),
        "guessed": guesses.iter().map(|it| it.name()).collect::<Value>(),
        "not_used": NOT_USED,
        "possible_goals": loaded.level.unused(),
        "keys": keys::json(loaded.sandbox.stage(), &findings.keys),
        "locks_without_key": keys::keyless_json(loaded.sandbox.stage()),
        "reached_ground": findings.reached_length,
        "unreached_ground": findings.unreached_length(),
        "unreached": unreached.map(|&(area, _)| rect(area)).collect::<Value>(),
        "unreached_count": findings.unreached.len(),
        "traps": traps.map(trap).collect::<Value>(),
        "trap_count": findings.traps.len(),
    })
}

fn goal(goal: &Outcome) -> String {
    let what = match &*goal.name {
        "" => place(goal.pixel),
        name => format!("{name} at {}", place(goal.pixel)),
    };
    match (goal.ticks, goal.nearest) {
        (Some(ticks), _) => {
            let seconds = ticks as f32 / TICKS_PER_SECOND as f32;
            let roof = if goal.is_over_roof {
                ", but only over the top of the level"
            } else {
                ""
            };
            format!(
                "{what}: reached in {} ({seconds:.1} s){roof}",
                counted(ticks as usize, "tick")
            )
        }
        (None, _) if goal.is_over_roof => format!(
            "{what}: no route found but over the top of the level; name it with --goal to allow that"
        ),
        (None, Some(nearest)) => {
            format!(
                "{what}: no route found; the nearest place reached is {}",
                place(nearest)
            )
        }
        (None, None) => format!("{what}: no route found; the hero never lands"),
    }
}

pub(super) fn list<T>(lines: &mut Vec<String>, items: &[T], line: impl Fn(&T) -> String) {
    lines.extend(
        items
            .iter()
            .take(LISTED_IN_TEXT)
            .map(|it| format!("  {}", line(it))),
    );
    if items.len() > LISTED_IN_TEXT {
        lines.push(format!("  and {} more", items.len() - LISTED_IN_TEXT));
    }
}

pub(super) fn place(Point { x, y }: Point) -> String {
    format!("{x},{y}")
}

fn extent(area: Rect) -> String {
    format!(
        "from {},{} to {},{}",
        area.x,
        area.y,
        area.right() - 1,
        area.bottom() - 1
    )
}
