//! GameMaker's objects, which are the classes of a level's objects.

use std::rc::Rc;

use super::asset::{Link, Values, lacks};
use super::index::{Index, Kind};
use super::library::{Found, Library};
use super::rules::{self, Guess};
use super::sprite::Sprite;
use super::variables::{self, Override, Variable, Variables};
use crate::classify::Context;
use crate::classify::labels::Labels;
use crate::classify::names::Name;
use crate::error::{Error, Result, quoted};
use crate::level::{Properties, Value};
use crate::source::limits::check_depth;
use crate::source::node::Node;

/// An object as its file has it.
pub(super) struct Definition {
    parent: Option<Link>,
    look: Look,
    is_solid: bool,
    is_visible: bool,
    variables: Vec<Variable>,
    overrides: Vec<Override>,
}

/// The sprites that can give an instance its mask.
#[derive(Clone, Default)]
pub(super) struct Look {
    mask: Option<Link>,
    sprite: Option<Link>,
}

impl Look {
    /// After the variables `mask_index` and `sprite_index`, which set the built-in ones.
    pub(super) fn with(&self, variables: &Properties, index: &Index) -> Self {
        let set = |name, own: &Option<Link>| match variables.get(name) {
            Some(Value::Number(..0.0)) => None,
            Some(Value::Object(name)) if name == "noone" => None,
            Some(Value::Object(name) | Value::Text(name)) => {
                index.sprite(name).or(own.as_ref()).cloned()
            }
            _ => own.clone(),
        };
        Self {
            mask: set("mask_index", &self.mask),
            sprite: set("sprite_index", &self.sprite),
        }
    }

    pub(super) fn mask(
        &self,
        library: &mut Library,
        cx: &mut Context,
    ) -> Result<Option<Found<Sprite>>> {
        let link = self.mask.as_ref().or(self.sprite.as_ref());
        link.map(|link| library.sprite(link, cx)).transpose()
    }
}

impl Definition {
    pub(super) fn read(root: &Node, index: &Index, cx: &mut Context) -> Result<Self> {
        if root.word(&["solid"]).is_none() {
            return Err(lacks(root, "solid"));
        }
        let mask = index.link(
            root,
            &["spriteMaskId", "maskSpriteId", "maskName"],
            Kind::Sprite,
        )?;
        let sprite = index.link(root, &["spriteId", "spriteName"], Kind::Sprite)?;
        Ok(Self {
            parent: index.link(root, &["parentObjectId", "parentName"], Kind::Object)?,
            look: Look { mask, sprite },
            is_solid: root.is_set("solid"),
            is_visible: root.is_set("visible"),
            variables: variables::declared(root, cx)?,
            overrides: variables::overrides(root, "overriddenProperties", cx)?,
        })
    }
}

/// An object with what it inherits: names and variables, but neither a mask nor a flag.
pub(super) struct Class {
    pub(super) name: String,
    /// Its own name, then those of its ancestors.
    pub(super) lineage: Vec<Name>,
    pub(super) labels: Rc<Labels>,
    pub(super) ancestors: Vec<Rc<Labels>>,
    pub(super) variables: Variables,
    /// The values of those.
    pub(super) declared: Properties,
    /// What an instance has unless it says otherwise.
    pub(super) properties: Properties,
    pub(super) look: Look,
    pub(super) mask: Option<Found<Sprite>>,
    pub(super) guess: Guess,
    /// What is unknown about it, and why.
    pub(super) warnings: Vec<String>,
}

impl Class {
    pub(super) fn read(link: &Link, library: &mut Library, cx: &mut Context) -> Result<Self> {
        let Lineage {
            names,
            definitions,
            fault,
        } = Lineage::read(link, library, cx)?;
        let own = definitions.first();
        let mut variables = Variables::default();
        for definition in definitions.iter().rev() {
            variables.declare(&definition.variables, cx)?;
            variables.set(&definition.overrides, cx)?;
        }
        let declared = variables.properties()?;
        let look = own.map(|own| own.look.with(&declared, &library.index));
        let mask = match &look {
            Some(look) => look.mask(library, cx)?,
            None => fault.clone().map(Err),
        };
        let name = quoted(&link.name);
        let mut warnings = Vec::new();
        if let Some(error) = fault {
            warnings.push(format!(
                "the parents of {name} are unknown, so it may be left out: {error}"
            ));
        }
        if let (Some(_), Some(Err(error))) = (own, &mask) {
            warnings.push(format!("the size of {name} is unknown: {error}"));
        }

        let is_solid = own.is_some_and(|own| own.is_solid);
        let is_solid = declared.get("solid").map_or(is_solid, Value::is_true);
        let is_visible = own.is_none_or(|own| own.is_visible);
        let built_in = [
            ("solid", Value::Bool(is_solid)),
            ("visible", Value::Bool(is_visible)),
            ("image_index", Value::Number(0.0)),
        ];
        let properties = declared.clone().inheriting(&variables::named(built_in));
        let labels = Labels::new("", &[&link.name], &properties).kept(&mut cx.budget)?;
        let ancestors = names[1..].iter();
        let ancestors =
            ancestors.map(|name| Labels::of_class(name).kept(&mut cx.budget).map(Rc::new));
        let lineage: Vec<_> = names.iter().map(|name| Name::new(name)).collect();
        Ok(Self {
            name: link.name.clone(),
            guess: rules::for_class(&lineage, is_solid),
            lineage,
            labels: Rc::new(labels),
            ancestors: ancestors.collect::<Result<_>>()?,
            variables,
            declared,
            properties,
            look: look.unwrap_or_default(),
            mask,
            warnings,
        })
    }

    pub(super) fn selector(&self) -> String {
        format!("class:{}", self.lineage[0].typed())
    }

    pub(super) fn sprite(&self) -> Option<&Rc<Sprite>> {
        self.mask.as_ref()?.as_ref().ok()
    }
}

/// An object and its ancestors, the nearest first, as far as they can be read.
#[derive(Default)]
struct Lineage {
    names: Vec<String>,
    definitions: Vec<Rc<Definition>>,
    /// Why the last name has no definition.
    fault: Option<Rc<Error>>,
}

impl Lineage {
    fn read(link: &Link, library: &mut Library, cx: &mut Context) -> Result<Self> {
        let (mut lineage, mut next) = (Self::default(), Some(link.clone()));
        while let Some(link) = next.take() {
            let is_cycle = lineage.names.contains(&link.name);
            cx.budget.keep(link.name.len())?;
            lineage.names.push(link.name.clone());
            if is_cycle {
                let names: Vec<_> = lineage.names.iter().map(|name| quoted(name)).collect();
                let cause = format!("the objects' parents form a cycle: {}", names.join(", "));
                return Err(Error::new(cause));
            }
            check_depth(lineage.definitions.len(), "an object's parents")?;
            match library.definition(&link, cx)? {
                Ok(definition) => {
                    next.clone_from(&definition.parent);
                    lineage.definitions.push(definition);
                }
                Err(error) => lineage.fault = Some(error),
            }
        }
        Ok(lineage)
    }
}
