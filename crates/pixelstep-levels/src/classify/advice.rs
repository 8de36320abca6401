//! The flags that a warning ends with. Each set is whole, and has no punctuation beside it, so that
//! it can be pasted into a shell.

use super::names::Name;
use super::scene::{Layer, Role};

/// What a user can do about some things.
pub(crate) struct Advice {
    /// Together they match those things.
    selectors: Vec<String>,
    can_ignore: bool,
}

impl Advice {
    pub(crate) fn new(selectors: impl IntoIterator<Item = String>) -> Self {
        Self {
            selectors: selectors.into_iter().collect(),
            can_ignore: true,
        }
    }

    /// For selectors that also match something that must not be lost, such as the spawn.
    pub(super) fn unless_needed(self, is_needed: bool) -> Self {
        Self {
            can_ignore: !is_needed,
            ..self
        }
    }

    /// For things that are left out, and would likeliest have this role.
    pub(crate) fn add(&self, role: Role) -> String {
        self.choices("Add", Some(role))
    }

    /// For things that a guess gave this role, or none.
    pub(crate) fn confirm<'r>(&self, role: impl Into<Option<Role<'r>>>) -> String {
        self.choices("Confirm", role.into())
    }

    /// For things that are solid, and would likelier have this role, or none.
    pub(crate) fn correct<'r>(&self, role: impl Into<Option<Role<'r>>>) -> String {
        self.choices("Correct", role.into())
    }

    /// The likeliest first.
    fn choices(&self, verb: &str, role: Option<Role>) -> String {
        let mut text = format!("{verb} that with {}", self.flags(role));
        let other = match role {
            Some(Role::Solid) => Role::OneWay,
            _ => Role::Solid,
        };
        text += &format!(" or else use {}", self.flags(Some(other)));
        if role.is_some() && self.can_ignore {
            text += &format!(" or {}", self.flags(None));
        }
        text
    }

    fn flags(&self, role: Option<Role>) -> String {
        let (keep, flag) = match role {
            Some(Role::Solid) => ("--keep-defaults ", "--solid ".to_owned()),
            Some(Role::OneWay) => ("--keep-defaults ", "--one-way ".to_owned()),
            Some(Role::Sensor(name)) => ("", format!("--sensor {name}=")),
            None => ("", "--ignore ".to_owned()),
        };
        let flags: Vec<_> = (self.selectors.iter().map(|it| format!("{flag}{it}"))).collect();
        keep.to_owned() + &flags.join(" ")
    }
}

/// The role that these names, the nearest first, suggest for something that collides.
pub(crate) fn likely_role<'n>(names: impl IntoIterator<Item = &'n Name>) -> Role<'static> {
    let role = |name: &Name| match name.sensor() {
        _ if name.is_one_way() => Some(Role::OneWay),
        Some(sensor) => Some(Role::Sensor(sensor)),
        None => name.sounds_harmful().then_some(Role::Sensor("hazard")),
    };
    names.into_iter().find_map(role).unwrap_or(Role::Solid)
}

impl Layer {
    pub(crate) fn selector(&self) -> String {
        format!("layer:{}", self.labels[0].name.typed())
    }
}
