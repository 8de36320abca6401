//! The page's sliders and switches. Each is a key of the settings file.

use pixelstep_stage::Settings;
use serde::Serialize;
use serde_json::{Value, json};

use crate::Result;
use crate::game::Game;

/// A key, its least value, greatest value and step, and what it does.
type Row = (&'static str, [f64; 3], &'static str);

const SWITCH: [f64; 3] = [0.0; 3];

/// By the id of the page's element that holds them.
#[rustfmt::skip]
const GROUPS: &[(&str, &[Row])] = &[
    ("feel", &[
        ("jump_height", [4.0, 96.0, 1.0], "How high a held jump goes, in pixels"),
        ("ticks_to_apex", [4.0, 60.0, 1.0], "How long a held jump rises, in ticks"),
        ("run_speed", [0.25, 6.0, 0.05], "The top running speed, in pixels a tick"),
        ("ticks_to_run", [1.0, 40.0, 1.0], "Ticks from standing to top speed"),
        ("fall_speed", [0.5, 10.0, 0.05], "The top falling speed, in pixels a tick"),
        ("coyote_ticks", [0.0, 20.0, 1.0], "For how long after a ledge a jump still works"),
    ]),
    ("abilities", &[
        ("air_jumps", [0.0, 4.0, 1.0], "How many jumps it can make in the air"),
        ("dash_ticks", [0.0, 30.0, 1.0], "How long a dash lasts, in ticks; 0 is no dash"),
        ("dash_speed", [1.0, 12.0, 0.25], "A dash's speed, in pixels a tick"),
        ("wall_climb", SWITCH, "Hold grab to climb walls"),
        ("ledge_grab", SWITCH, "Catch a ledge while falling past it"),
        ("loops", SWITCH, "Run up walls and round loops, if fast enough"),
        ("slope_gravity", [0.0, 1.0, 0.025], "How much a slope speeds it up or slows it, in pixels a tick squared"),
        ("wall_jump", SWITCH, "Jump off walls"),
        ("wall_slide", SWITCH, "Holding into a wall slows a fall"),
        ("variable_jump", SWITCH, "Letting go cuts a jump short"),
        ("drop_through", SWITCH, "Down and jump drops through a one-way"),
        ("lift_momentum", SWITCH, "Keep the speed of a lift or a belt on leaving it"),
        ("crouch", SWITCH, "Down crouches"),
        ("ladders", SWITCH, "Up and down climb ladders"),
    ]),
    ("rules", &[
        ("slope_max", [0.0, 8.0, 1.0], "The steepest walkable slope, in pixels up for each pixel across"),
        ("step_max", [0.0, 16.0, 1.0], "The tallest stair, in pixels"),
        ("corner_nudge", [0.0, 8.0, 1.0], "How far a jump is shifted to clear a corner, in pixels"),
        ("uphill_cost", [0.0, 2.0, 0.05], "How much a slope slows the way up"),
        ("downhill_cost", [0.0, 2.0, 0.05], "How much a slope slows the way down"),
        ("slide_steep", SWITCH, "Slide down ground that is too steep to walk on"),
        ("stop_at_ledges", SWITCH, "Stop rather than walk off a ledge"),
    ]),
    ("fine", &[
        ("width", [2.0, 48.0, 1.0], "The hero's width, in pixels"),
        ("height", [2.0, 48.0, 1.0], "The hero's height, in pixels"),
        ("buffer_ticks", [0.0, 20.0, 1.0], "For how long an early press waits for the floor"),
        ("ticks_to_stop", [1.0, 40.0, 1.0], "Ticks from top speed to standing, with nothing held"),
        ("ticks_to_turn", [1.0, 40.0, 1.0], "Ticks from top speed to standing, holding the other way"),
        ("air_ticks_to_run", [1.0, 40.0, 1.0], "Ticks from rest to top speed in the air"),
        ("gravity_scale", [0.1, 3.0, 0.05], "Multiplies gravity, and so changes the jump's height"),
        ("fall_gravity", [0.1, 3.0, 0.05], "Multiplies gravity on the way down"),
        ("apex_gravity", [0.1, 3.0, 0.05], "Multiplies gravity at the top of a held jump"),
        ("climb_speed", [0.25, 4.0, 0.05], "The speed on a ladder, in pixels a tick"),
        ("wall_climb_speed", [0.25, 4.0, 0.05], "The speed up a wall, in pixels a tick"),
        ("wall_slide_speed", [0.0, 4.0, 0.05], "The top speed down a wall, in pixels a tick"),
        ("wall_coyote_ticks", [0.0, 20.0, 1.0], "For how long after a wall a wall jump still works"),
        ("loop_speed", [0.5, 8.0, 0.25], "The least speed that keeps it on a wall or a ceiling"),
        ("swim_speed", [0.25, 4.0, 0.05], "The top swimming speed, in pixels a tick"),
        ("stroke_speed", [0.0, 6.0, 0.25], "The upward speed of a stroke, in pixels a tick"),
        ("water_drag", [0.0, 1.0, 0.025], "The share of its speed that water takes on each tick"),
        ("buoyancy", [0.0, 2.0, 0.05], "The share of its weight that water bears; above 1 it floats"),
        ("swing_push", [0.0, 0.25, 0.00625], "How hard left and right pump a swing"),
        ("wind", [-2.0, 2.0, 0.05], "How far it is blown to the right on each tick, in pixels"),
    ]),
];

/// A setting as the page shows it.
#[derive(Serialize)]
pub(crate) struct Control {
    group: &'static str,
    name: &'static str,
    hint: &'static str,
    range: [f64; 3],
    /// A number for a slider, and a boolean for a switch.
    value: Value,
    /// Whether the designer has set it. The others follow the level.
    is_set: bool,
    enabled: bool,
}

/// Every control, as it stands in this game.
pub(crate) fn all(game: &Game) -> Result<Vec<Control>> {
    let (set, hero) = (&game.settings, game.hero(&game.settings)?);
    let (now, usual) = (game.filled_in(set)?, game.filled_in(&Settings::default())?);
    let mut controls = Vec::new();
    for (group, rows) in GROUPS {
        for &(name, [min, max, step], hint) in *rows {
            let (value, usual, is_set) = match name {
                "width" | "height" => {
                    let axis = usize::from(name == "height");
                    let is_set = !(set.get("size")?.is_null() && set.get("shape")?.is_null());
                    (
                        [hero.width(), hero.height()][axis].into(),
                        &usual.get("size")?[axis],
                        is_set,
                    )
                }
                _ => {
                    let value = match now.get(name)? {
                        // What has no value of its own follows this one.
                        Value::Null => now.get("ticks_to_run")?.clone(),
                        Value::Object(_crouching_shape) => true.into(),
                        value => value.clone(),
                    };
                    (value, usual.get(name)?, !set.get(name)?.is_null())
                }
            };
            let (number, usual) = (value.as_f64().unwrap_or(min), usual.as_f64().unwrap_or(0.0));
            controls.push(Control {
                group,
                name,
                hint,
                // Big tiles, and a settings file, can ask for more than the table has.
                range: [min.min(number), max.max(2.0 * usual).max(number), step],
                value,
                is_set,
                enabled: match name {
                    "slope_max" => true,
                    "corner_nudge" => !hero.rules.is_classic(),
                    _ if *group == "rules" => !hero.rules.is_classic() && !hero.rules.is_top_down(),
                    "width" | "height" => set.get("shape")?.is_null(),
                    "dash_speed" => hero.feel.dash_ticks() > 0,
                    "wall_climb_speed" => hero.feel.wall_climb(),
                    _ => true,
                },
            });
        }
    }
    Ok(controls)
}

/// The game's settings with one control changed. Null lets it follow the level again.
pub(crate) fn set(game: &Game, name: &str, value: Value) -> Result<Settings> {
    let (mut settings, hero) = (game.settings.clone(), game.hero(&game.settings)?);
    match (name, value) {
        ("width" | "height", Value::Null) => settings.unset("size")?,
        ("width", width) => settings.set("size", json!([width, hero.height()]))?,
        ("height", height) => settings.set("size", json!([hero.width(), height]))?,
        (_, Value::Null) => settings.unset(name)?,
        (_, value) => settings.set(name, value)?,
    }
    Ok(settings)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_control_sets_its_own_value_and_can_be_unset() {
        let plain = Game::new(None, Settings::default()).unwrap();
        for (index, before) in all(&plain).unwrap().into_iter().enumerate() {
            let wanted = match before.value {
                Value::Bool(on) => json!(!on),
                _ => json!(before.range[1] as u32),
            };
            assert!(!before.is_set && before.value != wanted, "{}", before.name);
            let game = Game::new(None, set(&plain, before.name, wanted.clone()).unwrap()).unwrap();
            let after = &all(&game).unwrap()[index];
            assert!(after.is_set && after.value == wanted, "{}", before.name);
            assert_eq!(
                set(&game, before.name, Value::Null).unwrap(),
                plain.settings
            );
        }
    }
}
