//! The custom classes and enums of a `.tiled-project`, which a map leaves out of its own file.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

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
    /// Several can share a name, if they are for different uses.
    classes: HashMap<String, Vec<Class>>,
    enums: HashMap<String, Enum>,
}

struct Class {
    uses: Vec<&'static str>,
    defaults: Properties,
    /// The custom type of each member that has one.
    member_types: HashMap<String, String>,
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
        let (mut defaults, mut member_types) = (Vec::new(), HashMap::new());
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
        let said: Vec<_> = node.items("useAs")?.map(|usage| usage.text()).collect();
        let is_said =
            |usage: &&str| node.json("useAs").is_none() || said.iter().any(|it| it == usage);
        let known = self.classes.entry(name).or_default();
        let is_free = |usage: &&str| known.iter().all(|other| !other.uses.contains(usage));
        let uses: Vec<_> = USES.into_iter().filter(is_said).filter(is_free).collect();
        if !uses.is_empty() {
            known.push(Class {
                uses,
                defaults,
                member_types,
                references,
            });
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
        (self.classes.get(name)?.iter()).find(|class| class.uses.contains(&usage))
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
