//! The Rust that gives a hero's rules and feel.

use pixelstep::{Feel, Rules};
use pixelstep_stage::Settings;
use serde_json::{Value, json};

use crate::Result;

pub(crate) fn of(rules: Rules, feel: Feel) -> Result<String> {
    let (start, usual) = if rules.is_classic() {
        (format!("classic({})", rules.slope_max()), rules)
    } else if rules.is_top_down() {
        ("top_down()".into(), Rules::top_down())
    } else {
        ("default()".into(), Rules::default())
    };
    let rules = builders(&json!(rules), &json!(usual))?;
    let feel = builders(&json!(feel), &json!(Feel::default()))?;
    Ok(format!(
        "let rules = Rules::{start}{rules};\nlet feel = Feel::default(){feel};"
    ))
}

/// A call for each field that is not the usual one. Each is saved under its builder's name.
fn builders(exact: &Value, usual: &Value) -> Result<String> {
    let (mut calls, mut written) = (String::new(), Settings::default());
    for (name, exact) in exact.as_object().into_iter().flatten() {
        if *exact != usual[name] {
            // Settings have the shortest decimals: 0.4, not 0.3999939.
            written.set(name, exact.clone())?;
            let value = written.get(name)?;
            let point = if exact.is_f64() && !value.is_f64() {
                ".0"
            } else {
                ""
            };
            calls += &format!("\n    .with_{name}({value}{point})");
        }
    }
    Ok(calls)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Checks that the code shown for what this code gives is this code.
    macro_rules! assert_code {
        (let rules = $rules:expr; let feel = $feel:expr;) => {
            let squeezed = |code: &str| code.split_whitespace().collect::<String>();
            let written = stringify!(let rules = $rules; let feel = $feel;);
            assert_eq!(squeezed(&of($rules, $feel).unwrap()), squeezed(written));
        };
    }

    #[test]
    fn the_code_compiles_and_gives_the_same_settings() {
        assert_code! {
            let rules = Rules::default().with_downhill_cost(1.0).with_slide_steep(false).with_slope_max(3).with_uphill_cost(0.4);
            let feel = Feel::default().with_run_speed(2.35).with_ticks_to_stop(6).with_wall_jump_speed(3.0).with_wind(-1.0);
        }
        assert_code! {
            let rules = Rules::classic(4);
            let feel = Feel::default();
        }
        assert_code! {
            let rules = Rules::top_down().with_corner_nudge(4);
            let feel = Feel::default().with_air_jumps(1).with_dash_ticks(8).with_wall_climb(true);
        }
    }
}
