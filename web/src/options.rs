//! The level options, as the page's form has them.

use pixelstep_stage::{LevelOption, OptionKind, Settings};
use serde_json::{Value, json};

use crate::Result;

/// What the form makes its fields from. Files and levels are chosen in other ways.
pub(crate) fn fields() -> Value {
    let field = |option: &LevelOption| {
        let (kind, choices) = match option.kind() {
            _ if option.is_list() => ("text", &[][..]),
            OptionKind::Switch => ("checkbox", &[][..]),
            OptionKind::Number => ("number", &[][..]),
            OptionKind::Choice(words) => ("select", words),
            _ => return None,
        };
        let texts = [option.key(), kind, option.help(), option.example()];
        Some(json!([Value::from(texts), Value::from(choices)]))
    };
    LevelOption::ALL.iter().filter_map(field).collect()
}

/// Settings of nothing but these options, which are by their keys.
pub(crate) fn read(options: &Value) -> Result<Settings> {
    let mut settings = Settings::default();
    for key in LevelOption::ALL.iter().map(LevelOption::key) {
        if !options[key].is_null() {
            settings.set(&format!("level.{key}"), options[key].clone())?;
        }
    }
    Ok(settings)
}

/// Takes the options out of `settings`.
pub(crate) fn take(settings: &mut Settings) -> Result<Value> {
    let mut options = json!({});
    for key in LevelOption::ALL.iter().map(LevelOption::key) {
        let name = format!("level.{key}");
        if !settings.get(&name)?.is_null() {
            options[key] = settings.get(&name)?.clone();
        }
        settings.unset(&name)?;
    }
    Ok(options)
}
