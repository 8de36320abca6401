//! [`Rules`] in a data file.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Binary, optional};
use crate::Rules;
use crate::fixed::{PIXEL, divide, to_fixed};
use crate::rules::Style;

#[derive(Serialize, Deserialize)]
#[serde(remote = "Style", rename_all = "snake_case")]
enum StyleName {
    Platformer,
    Classic,
    TopDown,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Rules", default, deny_unknown_fields)]
struct RulesV1 {
    #[serde(with = "StyleName")]
    style: Style,
    slope_max: u8,
    step_max: u8,
    corner_nudge: u8,
    side_nudge: u8,
    fall_nudge: u8,
    /// Its default depends on the style.
    #[serde(with = "optional")]
    slide_steep: Option<bool>,
    stop_at_ledges: bool,
    uphill_cost: f64,
    downhill_cost: f64,
}

impl Default for RulesV1 {
    fn default() -> Self {
        let mut saved = Self::save(Rules::default());
        saved.slide_steep = None;
        saved
    }
}

impl RulesV1 {
    fn save(rules: Rules) -> Self {
        Self {
            style: rules.style,
            slope_max: rules.slope_max,
            step_max: rules.step_max,
            corner_nudge: rules.corner_nudge,
            side_nudge: rules.side_nudge,
            fall_nudge: rules.fall_nudge,
            slide_steep: Some(rules.slide_steep),
            stop_at_ledges: rules.stop_at_ledges,
            uphill_cost: save_cost(rules.uphill_cost),
            downhill_cost: save_cost(rules.downhill_cost),
        }
    }

    fn load<E: de::Error>(self) -> Result<Rules, E> {
        let base = match self.style {
            Style::Platformer => Rules::default(),
            Style::Classic => Rules::classic(self.slope_max),
            Style::TopDown => Rules::top_down(),
        };
        Ok(base
            .with_slope_max(self.slope_max)
            .with_step_max(self.step_max)
            .with_corner_nudge(self.corner_nudge)
            .with_side_nudge(self.side_nudge)
            .with_fall_nudge(self.fall_nudge)
            .with_slide_steep(self.slide_steep.unwrap_or(base.slide_steep))
            .with_stop_at_ledges(self.stop_at_ledges)
            .with_uphill_cost(load_cost("uphill_cost", self.uphill_cost)?)
            .with_downhill_cost(load_cost("downhill_cost", self.downhill_cost)?))
    }
}

/// The shortest decimal that loads as the same cost, so that 0.4 is not written as 0.39999.
fn save_cost(bits: u32) -> f64 {
    let bits = i64::from(bits);
    (1..=5)
        .map(|digits| 10_i64.pow(digits))
        .map(|scale| divide(bits * scale, PIXEL) as f64 / scale as f64)
        .find(|&pixels| to_fixed((pixels as f32).into()) == bits)
        .unwrap_or(bits as f64 / PIXEL as f64)
}

/// The builder would clamp it, and hide a mistake in the file.
fn load_cost<E: de::Error>(name: &str, pixels: f64) -> Result<f32, E> {
    let most = save_cost(Rules::MAX_COST);
    if (0.0..=most).contains(&pixels) {
        Ok(pixels as f32)
    } else {
        Err(E::custom(format_args!(
            "`{name}` must be 0 to {most}, not {pixels}"
        )))
    }
}

/// A field for each builder, and `style`: `platformer`, `classic` or `top_down`.
impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let saved = RulesV1::save(*self);
        if serializer.is_human_readable() {
            saved.serialize(serializer)
        } else {
            Binary::V1(saved).serialize(serializer)
        }
    }
}

/// A missing setting takes its default, and an unknown one is an error.
impl<'de> Deserialize<'de> for Rules {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            return RulesV1::deserialize(deserializer)?.load();
        }
        let Binary::V1(saved) = Binary::<RulesV1>::deserialize(deserializer)?;
        saved.load()
    }
}
