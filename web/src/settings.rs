//! The page's sliders and switches, and the Rust that gives their values.

use pixelstep::{Feel, Rules};
use serde::Serialize;

/// One builder of [`Rules`] or [`Feel`].
pub(crate) struct Setting<T> {
    /// The getter's name, which is the builder's without `with_`.
    name: &'static str,
    hint: &'static str,
    /// The least value, the greatest and the step.
    range: [f32; 3],
    get: fn(T) -> f32,
    set: fn(T, f32) -> T,
    literal: fn(T) -> String,
}

/// A setting as the page shows it.
#[derive(Serialize)]
pub(crate) struct Control {
    name: &'static str,
    hint: &'static str,
    min: f32,
    max: f32,
    step: f32,
    value: f32,
    enabled: bool,
}

/// What a builder takes, to and from a slider's number.
trait Value: Sized {
    fn from_slider(value: f32) -> Self;
    fn to_slider(self) -> f32;
    fn literal(self) -> String {
        self.to_slider().to_string()
    }
}

impl Value for u8 {
    fn from_slider(value: f32) -> Self {
        value as Self
    }
    fn to_slider(self) -> f32 {
        self.into()
    }
}

impl Value for u16 {
    fn from_slider(value: f32) -> Self {
        value as Self
    }
    fn to_slider(self) -> f32 {
        self.into()
    }
}

impl Value for bool {
    fn from_slider(value: f32) -> Self {
        value != 0.0
    }
    fn to_slider(self) -> f32 {
        self.into()
    }
    fn literal(self) -> String {
        self.to_string()
    }
}

impl Value for f32 {
    fn from_slider(value: f32) -> Self {
        value
    }
    /// The shortest decimal that is stored as the same number of 1/65536 px: 0.4, not 0.3999939.
    fn to_slider(self) -> f32 {
        let stored = |pixels: f32| (pixels * 65536.0).round();
        let mut decimals = [1e1, 1e2, 1e3, 1e4, 1e5]
            .into_iter()
            .map(|unit| (self * unit).round() / unit);
        decimals
            .find(|&short| stored(short) == stored(self))
            .unwrap_or(self)
    }
    fn literal(self) -> String {
        format!("{:?}", self.to_slider())
    }
}

macro_rules! settings {
    ($($get:ident, $with:ident, $range:expr, $hint:literal;)*) => {
        &[$(Setting {
            name: stringify!($get),
            hint: $hint,
            range: $range,
            get: |from| from.$get().to_slider(),
            set: |from, value| from.$with(Value::from_slider(value)),
            literal: |from| from.$get().literal(),
        }),*]
    };
}

const SWITCH: [f32; 3] = [0.0, 1.0, 1.0];

pub(crate) const RULES: &[Setting<Rules>] = settings! {
    slope_max, with_slope_max, [0.0, 8.0, 1.0], "The steepest walkable slope, in pixels up for each pixel across";
    step_max, with_step_max, [0.0, 16.0, 1.0], "The tallest stair, in pixels";
    corner_nudge, with_corner_nudge, [0.0, 8.0, 1.0], "How far a jump is shifted to clear a corner, in pixels";
    uphill_cost, with_uphill_cost, [0.0, 2.0, 0.05], "How much a slope slows the way up";
    downhill_cost, with_downhill_cost, [0.0, 2.0, 0.05], "How much a slope slows the way down";
    slide_steep, with_slide_steep, SWITCH, "Slide down ground that is too steep to walk on";
    stop_at_ledges, with_stop_at_ledges, SWITCH, "Stop rather than walk off a ledge";
};

pub(crate) const FEEL: &[Setting<Feel>] = settings! {
    jump_height, with_jump_height, [4.0, 96.0, 1.0], "How high a held jump goes, in pixels";
    ticks_to_apex, with_ticks_to_apex, [4.0, 60.0, 1.0], "How long a held jump rises, in ticks";
    run_speed, with_run_speed, [0.25, 6.0, 0.05], "The top running speed, in pixels a tick";
    ticks_to_run, with_ticks_to_run, [1.0, 40.0, 1.0], "Ticks from standing to top speed";
    fall_speed, with_fall_speed, [0.5, 10.0, 0.05], "The top falling speed, in pixels a tick";
    coyote_ticks, with_coyote_ticks, [0.0, 20.0, 1.0], "For how long after a ledge a jump still works";
    buffer_ticks, with_buffer_ticks, [0.0, 20.0, 1.0], "For how long an early press waits for the floor";
    variable_jump, with_variable_jump, SWITCH, "Letting go cuts a jump short";
    wall_jump, with_wall_jump, SWITCH, "Jump off walls";
};

/// Settings with no slider, which are scaled for a level with big tiles and so belong in the code.
const SCALED_FEEL: &[Setting<Feel>] = settings! {
    wall_slide_speed, with_wall_slide_speed, [0.0; 3], "";
    climb_speed, with_climb_speed, [0.0; 3], "";
    crouch_speed, with_crouch_speed, [0.0; 3], "";
    unstick_radius, with_unstick_radius, [0.0; 3], "";
};

/// `values` with the setting called `name` changed, if the table has it.
pub(crate) fn set<T>(table: &[Setting<T>], values: T, name: &str, value: f32) -> Option<T> {
    table
        .iter()
        .find(|setting| setting.name == name)
        .map(|setting| (setting.set)(values, value))
}

/// Each slider reaches at least twice the level's own value, `start`.
fn controls<T: Copy>(table: &[Setting<T>], now: T, start: T) -> Vec<Control> {
    let control = |&Setting {
                       name,
                       hint,
                       range,
                       get,
                       ..
                   }: &Setting<T>| {
        let [min, max, step] = range;
        let max = if range == SWITCH {
            max
        } else {
            max.max(2.0 * get(start))
        };
        Control {
            name,
            hint,
            min,
            max,
            step,
            value: get(now),
            enabled: true,
        }
    };
    table.iter().map(control).collect()
}

pub(crate) fn rule_controls(now: Rules, start: Rules) -> Vec<Control> {
    let mut controls = controls(RULES, now, start);
    // The classic loop has no setting but the first.
    controls[1..]
        .iter_mut()
        .for_each(|control| control.enabled = !now.is_classic());
    controls
}

pub(crate) fn feel_controls(now: Feel, start: Feel) -> Vec<Control> {
    controls(FEEL, now, start)
}

/// The Rust that makes these rules and this feel.
pub(crate) fn code(rules: Rules, feel: Feel) -> String {
    let rules = if rules.is_classic() {
        format!("Rules::classic({})", rules.slope_max())
    } else {
        format!("Rules::default(){}", builders(RULES, rules))
    };
    let feel = builders(FEEL, feel) + &builders(SCALED_FEEL, feel);
    format!("let rules = {rules};\nlet feel = Feel::default(){feel};")
}

fn builders<T: Copy + Default>(table: &[Setting<T>], values: T) -> String {
    let changed = table
        .iter()
        .filter(|setting| (setting.get)(values) != (setting.get)(T::default()));
    changed
        .map(|setting| {
            format!(
                "\n    .with_{}({})",
                setting.name,
                (setting.literal)(values)
            )
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use pixelstep_levels::Level;
    use pixelstep_sandbox::Hero;

    use super::*;

    /// Checks that the code shown for some settings is this code, and that this gives them.
    macro_rules! assert_code {
        ($shown:expr, let rules = $rules:expr; let feel = $feel:expr;) => {
            let (rules, feel) = $shown;
            let squeezed = |code: &str| code.split_whitespace().collect::<String>();
            let written = stringify!(let rules = $rules; let feel = $feel;);
            assert_eq!(squeezed(&code(rules, feel)), squeezed(written));
            assert_eq!((rules, feel), ($rules, $feel));
        };
    }

    #[test]
    fn the_code_compiles_and_gives_what_the_sliders_set() {
        let rules = [
            ("slope_max", 3.0),
            ("uphill_cost", 0.4),
            ("downhill_cost", 1.0),
            ("slide_steep", 0.0),
        ];
        let rules = rules
            .iter()
            .fold(Rules::default(), |rules, &(name, value)| {
                set(RULES, rules, name, value).unwrap()
            });
        assert_code! {
            (rules, set(FEEL, Feel::default(), "run_speed", 2.35).unwrap()),
            let rules = Rules::default().with_slope_max(3).with_uphill_cost(0.4).with_downhill_cost(1.0).with_slide_steep(false);
            let feel = Feel::default().with_run_speed(2.35);
        }
        assert_code! {
            (Rules::classic(4), Feel::default()),
            let rules = Rules::classic(4);
            let feel = Feel::default();
        }
    }

    #[test]
    fn the_code_has_all_that_a_level_scales() {
        for tile in [8, 16, 20, 64] {
            let hero = Hero::for_level(&Level::from_text(&format!("!tile {tile}\n@\n#")).unwrap());
            let copy =
                |feel, setting: &Setting<Feel>| (setting.set)(feel, (setting.get)(hero.feel));
            assert_eq!(
                FEEL.iter().chain(SCALED_FEEL).fold(Feel::default(), copy),
                hero.feel
            );
        }
    }

    #[test]
    fn each_name_is_its_own_setting() {
        for setting in RULES {
            assert_eq!(
                (setting.get)((setting.set)(Rules::default(), 1.0)),
                1.0,
                "{}",
                setting.name
            );
        }
        for setting in FEEL.iter().chain(SCALED_FEEL) {
            assert_eq!(
                (setting.get)((setting.set)(Feel::default(), 0.0)),
                0.0,
                "{}",
                setting.name
            );
        }
    }
}
