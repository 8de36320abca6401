//! The Rust that gives a hero's shape, rules and feel.

use pixelstep::{Feel, Point, Rules, Shape};
use pixelstep_stage::Settings;
use serde_json::{Value, json};

use crate::Result;

pub(crate) fn of(shape: &Shape, rules: Rules, feel: Feel) -> Result<String> {
    let (start, usual) = if rules.is_classic() {
        (format!("classic({})", rules.slope_max()), rules)
    } else if rules.is_top_down() {
        ("top_down()".into(), Rules::top_down())
    } else {
        ("default()".into(), Rules::default())
    };
    let rules = builders(&json!(rules), &json!(usual))?;
    let feel = builders(&json!(feel), &json!(Feel::default()))?;
    let (Point { x, y }, shape) = (shape.origin(), constructor(shape)?);
    Ok(format!(
        "let shape = Shape::{shape}?\n    .with_origin(({x}, {y}))?;\n\
         let rules = Rules::{start}{rules};\nlet feel = Feel::default(){feel};"
    ))
}

fn constructor(shape: &Shape) -> Result<String> {
    let (width, height) = (shape.width(), shape.height());
    let known = [
        ("rect", Shape::rect(width, height)?),
        ("ellipse", Shape::ellipse(width, height)?),
    ];
    for (name, known) in known {
        if known.with_origin(shape.origin())? == *shape {
            return Ok(format!("{name}({width}, {height})"));
        }
    }
    let corner = shape.frame();
    let mut code = String::from("from_text(\"");
    for y in 0..height as i32 {
        code += "\n    ";
        for x in 0..width as i32 {
            code += if shape.contains((corner.x + x, corner.y + y)) {
                "#"
            } else {
                "."
            };
        }
    }
    Ok(code + "\")")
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
        (let shape = $shape:expr; let rules = $rules:expr; let feel = $feel:expr;) => {
            let squeezed = |code: &str| code.split_whitespace().collect::<String>();
            let written = stringify!(let shape = $shape; let rules = $rules; let feel = $feel;);
            assert_eq!(squeezed(&of(&$shape, $rules, $feel)?), squeezed(written));
        };
    }

    #[test]
    fn the_code_compiles_and_gives_the_same_settings() -> Result<()> {
        assert_code! {
            let shape = Shape::rect(8, 12)?.with_origin((4, 12))?;
            let rules = Rules::default().with_downhill_cost(1.0).with_slide_steep(false).with_slope_max(3).with_uphill_cost(0.4);
            let feel = Feel::default().with_run_speed(2.35).with_ticks_to_stop(6).with_wall_jump_speed(3.0).with_wind(-1.0);
        }
        assert_code! {
            let shape = Shape::ellipse(9, 14)?.with_origin((4, 14))?;
            let rules = Rules::classic(4);
            let feel = Feel::default();
        }
        assert_code! {
            let shape = Shape::from_text("
                #..
                ###")?.with_origin((1, 2))?;
            let rules = Rules::top_down().with_corner_nudge(4);
            let feel = Feel::default().with_air_jumps(1).with_dash_ticks(8).with_wall_climb(true);
        }
        Ok(())
    }
}
