//! What a project says once for all its levels: its layers, entities and tilesets.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::rc::Rc;

use crate::classify::Context;
use crate::classify::labels::Labels;
use crate::classify::names::Name;
use crate::error::Result;
use crate::formats::sheet::{Image, Sheet, Source};
use crate::level::{Properties, Value};
use crate::raster::affine::Xy;
use crate::source::files::Document;
use crate::source::json::Json;
use crate::source::limits::{Budget, properties};
use crate::source::node::Node;

/// Each by its uid.
#[derive(Default)]
pub(super) struct Definitions {
    layers: HashMap<i64, Layer>,
    /// Stands in for a layer that has no definition.
    plain: Layer,
    resizable_entities: HashSet<i64>,
    tilesets: HashMap<i64, Rc<Tileset>>,
}

#[derive(Default)]
pub(super) struct Layer {
    pub(super) values: BTreeMap<u32, GridValue>,
    /// Where a tile of another size sits in its cell, from 0 at the top left to 1.
    pub(super) pivot: Xy,
    pub(super) has_parallax: bool,
}

#[derive(Default)]
pub(super) struct GridValue {
    pub(super) name: Rc<Name>,
    /// Its name and its group's, as classes.
    pub(super) labels: Rc<Labels>,
}

pub(super) struct Tileset {
    pub(super) name: String,
    pub(super) image: Option<Image>,
    pub(super) sheet: Sheet,
    /// The width of its image.
    width: u32,
    /// The enum values that tiles are tagged with, as classes, and their custom data.
    pub(super) tags: HashMap<u32, Rc<Labels>>,
    /// Whether any tile is tagged as solid.
    pub(super) has_marks: bool,
    pub(super) has_slopes: bool,
}

impl Definitions {
    pub(super) fn read(node: &Node, cx: &mut Context) -> Result<Self> {
        let mut all = Self::default();
        for layer in node.list("layers")? {
            let node = layer?;
            let layer = Layer {
                values: read_values(&node, cx)?,
                pivot: node.pair("tilePivotX", "tilePivotY")?,
                has_parallax: node.pair("parallaxFactorX", "parallaxFactorY")? != [0.0; 2],
            };
            all.layers.insert(node.required("uid")?, layer);
        }
        for entity in node.list("entities")? {
            let entity = entity?;
            if entity.flag("resizableX") || entity.flag("resizableY") {
                all.resizable_entities.insert(entity.required("uid")?);
            }
        }
        for tileset in node.list("tilesets")? {
            let tileset = tileset?;
            all.tilesets.insert(
                tileset.required("uid")?,
                Rc::new(Tileset::read(&tileset, cx)?),
            );
        }
        Ok(all)
    }

    pub(super) fn layer(&self, uid: Option<i64>) -> &Layer {
        uid.and_then(|uid| self.layers.get(&uid))
            .unwrap_or(&self.plain)
    }

    pub(super) fn is_resizable(&self, entity: Option<i64>) -> bool {
        entity.is_some_and(|uid| self.resizable_entities.contains(&uid))
    }

    pub(super) fn tileset(&self, uid: Option<i64>) -> Option<&Rc<Tileset>> {
        self.tilesets.get(&uid?)
    }
}

fn read_values(layer: &Node, cx: &mut Context) -> Result<BTreeMap<u32, GridValue>> {
    cx.budget.keep(0)?;
    let mut groups = HashMap::new();
    for group in layer.list("intGridValuesGroups")? {
        let group = group?;
        cx.budget.keep(0)?;
        groups.insert(group.whole::<i64>("uid")?, group.string("identifier"));
    }
    let mut values = BTreeMap::new();
    for (value, position) in layer.list("intGridValues")?.zip(1..) {
        let value = value?;
        let name = value.string("identifier");
        let group = groups
            .get(&value.whole("groupUid")?)
            .map_or("", String::as_str);
        let labels =
            Labels::new("", &[&name, group], &Properties::default()).kept(&mut cx.budget)?;
        // Old projects number their values by position.
        values.insert(
            value.whole("value")?.unwrap_or(position),
            GridValue {
                name: Rc::new(Name::new(&name)),
                labels: Rc::new(labels),
            },
        );
    }
    Ok(values)
}

impl Tileset {
    fn read(node: &Node, cx: &mut Context) -> Result<Self> {
        cx.budget.keep(0)?;
        let mut described = HashMap::<u32, (Vec<String>, Properties)>::new();
        for tag in node.list("enumTags")? {
            let tag = tag?;
            let name = tag.string("enumValueId");
            for id in tag.items("tileIds")? {
                cx.budget.keep(name.len())?;
                if let Ok(id) = id.text().parse() {
                    described.entry(id).or_default().0.push(name.clone());
                }
            }
        }
        for data in node.list("customData")? {
            let data = data?;
            let properties = custom_data(data.string("data"), &mut cx.budget);
            described.entry(data.required("tileId")?).or_default().1 =
                properties.map_err(|error| data.locate(error))?;
        }
        let mut tags = HashMap::new();
        for (id, (names, properties)) in described {
            let classes: Vec<_> = names.iter().map(String::as_str).collect();
            tags.insert(
                id,
                Rc::new(Labels::new("", &classes, &properties).kept(&mut cx.budget)?),
            );
        }
        let path = node
            .text("relPath")
            .map(|path| node.document().resolve(&path));
        Ok(Self {
            name: node.string("identifier"),
            image: path.transpose()?.map(|path| Image {
                source: Source::File(path),
                transparent: None,
            }),
            sheet: Sheet {
                tile_size: [node.whole("tileGridSize")?.unwrap_or(0); 2],
                margin: node.whole("padding")?.unwrap_or(0),
                spacing: node.whole("spacing")?.unwrap_or(0),
            },
            width: node.whole("pxWid")?.unwrap_or(0),
            has_marks: tags.values().any(|labels| labels.marked() == Some(true)),
            has_slopes: tags.values().any(|labels| labels.slope),
            tags,
        })
    }

    /// The tile at a pixel of the image. A last column that is cut short counts as one.
    pub(super) fn id_at(&self, pixel: Xy) -> u32 {
        let Sheet {
            tile_size: [size, _],
            margin,
            spacing,
        } = self.sheet;
        let step = size.saturating_add(spacing).max(1);
        let columns = self
            .width
            .saturating_sub(margin.saturating_mul(2))
            .div_ceil(step);
        let [column, row] = pixel.map(|n| (n as u32).saturating_sub(margin) / step);
        row.saturating_mul(columns).saturating_add(column)
    }
}

/// A tile's custom data is free text: a JSON object, or words and `key=value` pairs.
fn custom_data(text: String, budget: &mut Budget) -> Result<Properties> {
    let document = Document {
        path: Default::default(),
        text,
    };
    if let Ok(Some(Value::Class(members))) =
        Json::parse(&document, |json| json.value(&|_| Ok(None), 0, budget))
    {
        return Ok(members);
    }
    let mut values = Vec::new();
    for entry in document
        .text
        .split([',', ';', '\n'])
        .filter(|entry| !entry.trim().is_empty())
    {
        budget.keep(0)?;
        let (name, value) = entry.split_once(['=', ':']).unwrap_or((entry, ""));
        values.push((
            name.trim().to_owned(),
            Value::Text(value.trim().trim_matches('"').to_owned()),
        ));
    }
    properties(values)
}
