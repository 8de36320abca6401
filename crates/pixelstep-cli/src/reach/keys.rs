//! What the report says of keys and locks.

use pixelstep::{Id, Point};
use pixelstep_reach::Key;
use pixelstep_stage::Stage;
use serde_json::{Value, json};

use super::report::{list, place};

pub(super) fn lines(stage: &Stage, keys: &[Key]) -> Vec<String> {
    let mut lines = Vec::new();
    if !keys.is_empty() {
        let reached = keys.iter().filter(|key| key.ticks.is_some()).count();
        lines.push(format!("keys: {reached} of {} reached", keys.len()));
    }
    for (number, key) in (1..).zip(keys) {
        let locks: Vec<_> = key
            .behind
            .iter()
            .map(|&lock| describe(stage, lock))
            .collect();
        let fate = match key.ticks {
            Some(tick) if key.is_on_route => {
                format!("taken at tick {tick} of the route to the exit")
            }
            Some(tick) => format!("reached at tick {tick}"),
            None if key.is_behind_own_lock => {
                format!("it lies behind its own lock: {}", locks.join(", "))
            }
            None if locks.is_empty() => "no route found, even with every lock open".into(),
            None => format!("it lies behind what never opens: {}", locks.join(", ")),
        };
        lines.push(format!("  {number}. {}: {fate}", describe(stage, key.id)));
    }
    let keyless = keyless(stage);
    if !keyless.is_empty() {
        lines.push(format!(
            "locks with no key in the level: {}; to leave locks out, pass --set roles.lock=false",
            keyless.len()
        ));
        list(&mut lines, &keyless, |&lock| describe(stage, lock));
    }
    lines
}

pub(super) fn json(stage: &Stage, keys: &[Key]) -> Value {
    let key = |key: &Key| {
        let mut json = thing(stage, key.id);
        json["reached"] = key.ticks.is_some().into();
        json["ticks"] = key.ticks.into();
        json["on_route"] = key.is_on_route.into();
        json["behind"] = key.behind.iter().map(|&lock| thing(stage, lock)).collect();
        json["behind_own_lock"] = key.is_behind_own_lock.into();
        json
    };
    keys.iter().map(key).collect()
}

pub(super) fn keyless_json(stage: &Stage) -> Value {
    keyless(stage)
        .into_iter()
        .map(|lock| thing(stage, lock))
        .collect()
}

fn keyless(stage: &Stage) -> Vec<Id> {
    let locks = stage.locks().into_iter();
    locks
        .filter_map(|lock| lock.keys.is_empty().then_some(lock.id))
        .collect()
}

fn thing(stage: &Stage, id: Id) -> Value {
    let (name, Point { x, y }) = name_and_middle(stage, id);
    json!({ "name": name, "x": x, "y": y })
}

fn describe(stage: &Stage, id: Id) -> String {
    let (name, middle) = name_and_middle(stage, id);
    format!("{name} at {}", place(middle))
}

fn name_and_middle(stage: &Stage, id: Id) -> (&str, Point) {
    let names = stage
        .object_of(id)
        .map(|it| [&*it.class, &it.name, &it.layer]);
    let name = names.into_iter().flatten().find(|it| !it.is_empty());
    let area = stage
        .world()
        .collider(id)
        .map(|it| it.frame())
        .unwrap_or_default();
    (
        name.or(stage.part_of(id).map(|part| part.name()))
            .unwrap_or_default(),
        Point::new(
            area.x + area.width as i32 / 2,
            area.y + area.height as i32 / 2,
        ),
    )
}
