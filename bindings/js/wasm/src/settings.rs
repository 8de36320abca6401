//! `Rules` and a `Feel` as rows of numbers, in which NaN is a setting that is not set.
//!
//! The other bindings go through `serde_json` for this, for which the core module has no room. A
//! test compares these lists with the stage's.

use pixelstep::{Feel, Rules, Velocity};
use wasm_bindgen::prelude::*;

use crate::reply::rows;
use crate::values::{Error, Result};

struct Setting<T> {
    name: &'static str,
    get: fn(&T) -> f64,
    set: fn(&mut T, f64),
}

trait Number {
    fn number(self) -> f64;
}

macro_rules! numbers {
    ($($type:ty),*) => {$(
        impl Number for $type {
            fn number(self) -> f64 {
                self.into()
            }
        }
    )*};
}
numbers!(u8, u16, f32, bool);

impl<T: Number> Number for Option<T> {
    fn number(self) -> f64 {
        self.map_or(f64::NAN, T::number)
    }
}

macro_rules! settings {
    (numbers { $($name:ident $with:ident,)* } switches { $($switch:ident $turn:ident,)* }) => {&[
        $(Setting {
            name: stringify!($name),
            get: |it| it.$name().number(),
            set: |it, value| *it = it.$with(value as _),
        },)*
        $(Setting {
            name: stringify!($switch),
            get: |it| it.$switch().number(),
            set: |it, value| *it = it.$turn(value != 0.0),
        },)*
    ]};
}

const RULES: &[Setting<Rules>] = settings! {
    numbers {
        slope_max with_slope_max,
        step_max with_step_max,
        corner_nudge with_corner_nudge,
        side_nudge with_side_nudge,
        fall_nudge with_fall_nudge,
        uphill_cost with_uphill_cost,
        downhill_cost with_downhill_cost,
    }
    switches {
        slide_steep with_slide_steep,
        stop_at_ledges with_stop_at_ledges,
    }
};

const FEEL: &[Setting<Feel>] = settings! {
    numbers {
        run_speed with_run_speed,
        fall_speed with_fall_speed,
        wall_slide_speed with_wall_slide_speed,
        climb_speed with_climb_speed,
        crouch_speed with_crouch_speed,
        wall_climb_speed with_wall_climb_speed,
        dash_speed with_dash_speed,
        gravity_scale with_gravity_scale,
        fall_gravity with_fall_gravity,
        apex_gravity with_apex_gravity,
        apex_speed with_apex_speed,
        wind with_wind,
        slope_gravity with_slope_gravity,
        loop_speed with_loop_speed,
        swim_speed with_swim_speed,
        stroke_speed with_stroke_speed,
        water_drag with_water_drag,
        buoyancy with_buoyancy,
        swing_push with_swing_push,
        jump_height with_jump_height,
        ticks_to_apex with_ticks_to_apex,
        ticks_to_run with_ticks_to_run,
        air_ticks_to_run with_air_ticks_to_run,
        coyote_ticks with_coyote_ticks,
        buffer_ticks with_buffer_ticks,
        unstick_radius with_unstick_radius,
        air_jumps with_air_jumps,
        dash_ticks with_dash_ticks,
        dash_nudge with_dash_nudge,
        wall_jump_reach with_wall_jump_reach,
        wall_jump_lock_ticks with_wall_jump_lock_ticks,
        wall_coyote_ticks with_wall_coyote_ticks,
        ticks_to_stop with_ticks_to_stop,
        ticks_to_turn with_ticks_to_turn,
        air_ticks_to_stop with_air_ticks_to_stop,
        air_ticks_to_turn with_air_ticks_to_turn,
        wall_jump_speed with_wall_jump_speed,
    }
    switches {
        variable_jump with_variable_jump,
        drop_through with_drop_through,
        lift_momentum with_lift_momentum,
        wall_slide with_wall_slide,
        wall_jump with_wall_jump,
        wall_climb with_wall_climb,
        loops with_loops,
        ledge_grab with_ledge_grab,
    }
};

impl<T: Default> Setting<T> {
    fn camel_case(&self) -> String {
        let mut before = ' ';
        let letters = self.name.chars().filter_map(|letter| {
            let is_first = std::mem::replace(&mut before, letter) == '_';
            (letter != '_').then(|| {
                if is_first {
                    letter.to_ascii_uppercase()
                } else {
                    letter
                }
            })
        });
        letters.collect()
    }

    /// Its name and its type, and `?` if it follows another setting until it is set.
    fn describe(&self) -> String {
        let mut probe = T::default();
        let mark = if (self.get)(&probe).is_nan() { "?" } else { "" };
        (self.set)(&mut probe, 0.5);
        let kind = match (self.get)(&probe) {
            0.5 => "number",
            0.0 => "whole",
            _ => "switch",
        };
        format!("{} {kind} {mark}\n", self.camel_case())
    }
}

/// A line for each setting, in the order of the row.
#[wasm_bindgen]
pub fn describe_settings(of_feel: bool) -> String {
    if of_feel {
        FEEL.iter().map(Setting::describe).collect()
    } else {
        RULES.iter().map(Setting::describe).collect()
    }
}

/// The row ends with the style.
pub(crate) fn rules(row: &[f64]) -> Result<Rules> {
    let style = match row.last() {
        Some(1.0) => Rules::classic(Rules::default().slope_max()),
        Some(2.0) => Rules::top_down(),
        _ => Rules::default(),
    };
    apply(style, RULES, row)
}

pub(crate) fn feel(row: &[f64]) -> Result<Feel> {
    apply(Feel::default(), FEEL, row)
}

fn apply<T: Default>(mut settings: T, table: &[Setting<T>], row: &[f64]) -> Result<T> {
    for (setting, &value) in table.iter().zip(row).filter(|(_, it)| !it.is_nan()) {
        (setting.set)(&mut settings, value);
        // A builder clamps and rounds, which would hide a mistake.
        let kept = (setting.get)(&settings) as f32;
        if (kept - value as f32).abs() * Velocity::ONE_PIXEL as f32 >= 1.0 {
            let (name, limit) = (setting.camel_case(), kept as i32);
            return Err(Error::new(&format!(
                "`{name}` is out of range: its limit is {limit}"
            )));
        }
    }
    Ok(settings)
}

fn values<T>(settings: &T, table: &[Setting<T>]) -> Vec<f64> {
    table.iter().map(|it| (it.get)(settings)).collect()
}

rows! {
    Rules: |it| [values(it, RULES), u32::from(it.is_classic()) + 2 * u32::from(it.is_top_down())];
    Feel: |it| [values(it, FEEL)];
}
