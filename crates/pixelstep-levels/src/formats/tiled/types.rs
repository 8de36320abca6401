//! The custom classes and enums of a `.tiled-project`, which a map leaves out of its own file.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::properties;
use crate::classify::Context;
use crate::error::{ErrorKind, Result};
use crate::level::{Properties, Value};
use crate::source::files::unless_pending;
use crate::source::limits::{Budget, check_depth};
use crate::source::node::Node;

/// How many folders above a map's own are searched.
const FOLDERS_UP: usize = 8;
/// What a class that does not say can be used as.
const USES: [&str; 6] = ["property", "map", "layer", "object", "tile", "tileset"];

#[derive(Default)]
pub(super) struct Types {
    /// By name, and by what they can be used as. Two classes can share a name if not a use.
    classes: BTreeMap<String, BTreeMap<String, Rc<Class>>>,
    enums: BTreeMap<String, Enum>,
}

struct Class {
    defaults: Properties,
    /// The custom type of each member that has one.
    member_types: BTreeMap<String, String>,
    /// The members that refer to an object, which JSON writes as plain numbers.
    references: BTreeSet<String>,
}

struct Enum {
    names: Vec<String>,
    are_flags: bool,
}

fn find_project(map: &Path, cx: &Context) -> Option<PathBuf> {
    let (list, mut folder) = (cx.files.list?, map.parent()?.to_owned());
    for _ in 0..=FOLDERS_UP {
        let files = list(&folder).paths;
        let projects = files
            .iter()
            .filter(|path| path.extension().is_some_and(|end| end == "tiled-project"));
        if let Some(project) = projects.min() {
            return Some(project.clone());
        }
        // What is above a repository is not part of the game.
        if files.iter().any(|path| path.ends_with(".git"))
            || folder.has_root() && folder.parent().is_none()
        {
            break;
        }
        folder = match folder.file_name() {
            Some(_) => folder.parent()?.to_owned(),
            None => folder.join(".."),
        };
    }
    None
}

impl Types {
    /// Those of the project that the options name, or else of the one beside or above `map`.
    pub(super) fn for_map(map: &Path, cx: &mut Context) -> Result<Self> {
        if let Some(path) = &cx.options.tiled_project {
            return unless_pending(Self::open(path, cx)).map(Option::unwrap_or_default);
        }
        match find_project(map, cx).map(|path| Self::open(&path, cx)) {
            // Tiled opens a map without its project too.
            Some(Err(error)) if error.kind() != ErrorKind::Limit => {
                cx.warn(format!(
                    "the project's classes and enums are not used: {error}"
                ));
                Ok(Self::default())
            }
            found => found.transpose().map(Option::unwrap_or_default),
        }
    }

    fn open(path: &Path, cx: &mut Context) -> Result<Self> {
        let document = cx.document(path, "Tiled project")?;
        Node::with_root(&document, |project| {
            let mut types = Self::default();
            for node in project.list("propertyTypes")? {
                types.add(&node?, cx)?;
            }
            Ok(types)
        })
    }

    fn add(&mut self, node: &Node, cx: &mut Context) -> Result<()> {
        let name = node.string("name");
        cx.budget.keep(name.len())?;
        if node.kind() != "class" {
            let mut names = Vec::new();
            for value in node.items("values")? {
                cx.budget.keep(0)?;
                names.push(value.text().into_owned());
            }
            let are_flags = node.flag("valuesAsFlags");
            self.enums.insert(name, Enum { names, are_flags });
            return Ok(());
        }
        let (mut defaults, mut member_types) = (Vec::new(), BTreeMap::new());
        let mut references = BTreeSet::new();
        for member in node.list("members")? {
            let member = member?;
            cx.budget.keep(0)?;
            let own = member.string("name");
            member_types.extend(
                member
                    .text("propertyType")
                    .map(|kind| (own.clone(), kind.into())),
            );
            references.extend((member.kind() == "object").then(|| own.clone()));
            // Empty text would count as true, where it only means that nobody has filled it in.
            let value =
                properties::value(&member, self, 0, cx)?.filter(|value| value.as_str() != Some(""));
            defaults.extend(value.map(|value| (own, value)));
        }
        let defaults = crate::source::limits::properties(defaults)?;
        let class = Rc::new(Class {
            defaults,
            member_types,
            references,
        });
        let uses: Vec<_> = node.items("useAs")?.map(|usage| usage.text()).collect();
        let is_use =
            |usage: &&str| node.json("useAs").is_none() || uses.iter().any(|it| it == usage);
        let known = self.classes.entry(name).or_default();
        for usage in USES.into_iter().filter(is_use) {
            known.entry(usage.into()).or_insert_with(|| class.clone());
        }
        Ok(())
    }

    pub(super) fn has_enum(&self, name: &str) -> bool {
        self.enums.contains_key(name)
    }

    /// `own`, with the defaults of its class for the rest, if that can be used as `usage`.
    pub(super) fn complete(
        &self,
        own: Properties,
        class: &str,
        usage: &str,
        budget: &mut Budget,
    ) -> Result<Properties> {
        self.members(own, self.class(class, usage), 0, budget)
    }

    fn class(&self, name: &str, usage: &str) -> Option<&Class> {
        Some(self.classes.get(name)?.get(usage)?)
    }

    fn members(
        &self,
        own: Properties,
        class: Option<&Class>,
        depth: usize,
        budget: &mut Budget,
    ) -> Result<Properties> {
        let Some(class) = class else {
            return Ok(own);
        };
        check_depth(depth, "properties")?;
        budget.data.spend(class.defaults.bytes() as u64)?;
        let mut all = own.inheriting(&class.defaults);
        all.retain(|name, value| {
            !(class.references.contains(name) && *value == Value::Number(0.0))
        });
        for (name, value) in all.iter_mut() {
            if let Some(kind) = class.member_types.get(name) {
                self.resolve(value, kind, depth + 1, budget)?;
            } else if let (true, Value::Number(id)) = (class.references.contains(name), &*value) {
                *value = Value::Object(id.to_string());
            }
        }
        Ok(all)
    }

    /// Gives a value of the custom type `kind` its enum's name, or its class's defaults.
    pub(super) fn resolve(
        &self,
        value: &mut Value,
        kind: &str,
        depth: usize,
        budget: &mut Budget,
    ) -> Result<()> {
        match (&mut *value, self.enums.get(kind)) {
            (Value::Class(own), _) => {
                *own = self.members(
                    std::mem::take(own),
                    self.class(kind, "property"),
                    depth,
                    budget,
                )?
            }
            (&mut Value::Number(number), Some(known)) => {
                if let Some(name) = known.name(number as i64) {
                    budget.data.spend(name.len() as u64)?;
                    *value = Value::Text(name);
                }
            }
            _ => {}
        }
        Ok(())
    }
}

impl Enum {
    /// As Tiled writes it for an enum that is stored as text. No flag at all stays 0, so false.
    fn name(&self, number: i64) -> Option<String> {
        if !self.are_flags {
            return self.names.get(usize::try_from(number).ok()?).cloned();
        }
        let set = self
            .names
            .iter()
            .zip(0..63)
            .filter(|(_, bit)| number >> bit & 1 == 1);
        let names: Vec<_> = set.map(|(name, _)| name.as_str()).collect();
        (!names.is_empty()).then(|| names.join(","))
    }
}
