//! The account of what was chosen.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::picker::{Pick, Reason};
use super::scene::{Layer, Role, value_name};

use super::subject::Subject;
use crate::error::{listed, quoted};
use crate::level::Surface;

/// How many there are of a thing, and the singular noun for it.
pub(super) type Count = (u64, &'static str);

/// What was chosen in one level.
#[derive(Default)]
pub(super) struct Report<'a> {
    chosen: BTreeMap<(Role<'a>, String, &'static str, Reason<'a>), u64>,
    /// The layers and groups from which something was chosen.
    used_layers: BTreeSet<String>,
}

impl<'a> Report<'a> {
    pub(super) fn add(
        &mut self,
        subject: &Subject,
        (role, reason): Pick<'a>,
        surface: &Surface,
        count: Count,
    ) {
        self.use_layer(subject.layer);
        let mut place = String::new();
        if let Some((number, name)) = subject.value() {
            place += &format!(" of value {}", value_name(number, &name.text));
        }
        // Where classes have ancestors, they and not the layers say what a thing is.
        if let Some(listed) = subject
            .thing
            .filter(|thing| thing.verdict.is_some() || !thing.ancestors.is_empty())
            .and_then(|thing| thing.listed())
        {
            place += &format!(" of class {}", quoted(&listed.object.class));
        }
        if !subject.layer.labels.is_empty() {
            place += &format!(" in layer {}", quoted(subject.layer.name()));
        }
        place += &describe(surface);
        *self
            .chosen
            .entry((role, place, count.1, reason))
            .or_default() += count.0;
    }

    pub(super) fn use_layer(&mut self, layer: &Layer) {
        for labels in &layer.labels {
            if !self.used_layers.contains(&labels.name.text) {
                self.used_layers.insert(labels.name.text.clone());
            }
        }
    }

    pub(super) fn has_ground(&self) -> bool {
        self.chosen.keys().any(|(role, ..)| role.is_ground())
    }

    /// One line for each choice, and one for the layers that went unused.
    pub(super) fn lines(&self, layers: &[Layer]) -> Vec<String> {
        let used = self.chosen.iter().filter(|(_, count)| **count > 0);
        let lines = used.map(|((role, place, noun, reason), count)| {
            let reason = match reason {
                Reason::Rule(rule) => format!("rule: {rule}"),
                Reason::Selector(selector) => format!("selector: {selector}"),
            };
            let plural = if *count == 1 { "" } else { "s" };
            format!(
                "{}: {count} {noun}{plural}{place} ({reason})",
                role_name(*role)
            )
        });
        let mut seen = HashSet::new();
        let names = layers
            .iter()
            .flat_map(|layer| &layer.labels)
            .map(|labels| &labels.name.text);
        let unused = names.filter(|name| {
            !name.is_empty() && !self.used_layers.contains(*name) && seen.insert(*name)
        });
        let unused = listed(unused.map(|name| quoted(name)));
        let unused = (!unused.is_empty()).then(|| format!("no collision: layers {unused}"));
        lines.chain(unused).collect()
    }
}

pub(super) fn role_name(role: Role) -> String {
    match role {
        Role::Solid => "solid".to_owned(),
        Role::OneWay => "one-way".to_owned(),
        Role::Sensor(name) => format!("sensor {}", quoted(name)),
    }
}

/// What follows the name of ground that is not plain.
pub(super) fn describe(surface: &Surface) -> String {
    let mut text = String::new();
    if let Some(material) = &surface.material {
        text += &format!(", of material {}", quoted(material));
    }
    if surface.speed != 0 {
        text += &format!(", carrying at {} px a tick", surface.pixels_a_tick());
    }
    if surface.gate.is_some() {
        text += ", as a gate";
    }
    text
}
