//! What a project says once for all its levels: the names of values, and the tilesets.

use std::collections::BTreeMap;

use crate::draft::Draft;
use crate::error::Result;
use crate::labels::Labels;
use crate::names::Name;
use crate::node::Node;
use crate::object::Properties;
use crate::tile::{Image, Sheet};

pub(super) struct Definitions {
    /// By the layer definition's uid, and then by number.
    values: BTreeMap<i64, BTreeMap<u32, GridValue>>,
    pub(super) tilesets: BTreeMap<i64, Tileset>,
}

#[derive(Default)]
pub(super) struct GridValue {
    pub(super) name: Name,
    /// Its name and its group's, as classes.
    pub(super) labels: Labels,
}

pub(super) struct Tileset {
    pub(super) image: Option<Image>,
    pub(super) sheet: Sheet,
    /// The enum values that tiles are tagged with, as classes.
    pub(super) tags: BTreeMap<u32, Labels>,
    /// Whether any tile is tagged as solid.
    pub(super) has_marks: bool,
}

impl Definitions {
    pub(super) fn read(node: &Node, draft: &mut Draft) -> Result<Self> {
        let (mut values, mut tilesets) = (BTreeMap::new(), BTreeMap::new());
        for layer in node.list("layers")? {
            let layer = layer?;
            values.insert(layer.required("uid")?, read_values(&layer, draft)?);
        }
        for tileset in node.list("tilesets")? {
            let tileset = tileset?;
            tilesets.insert(tileset.required("uid")?, Tileset::read(&tileset, draft)?);
        }
        Ok(Self { values, tilesets })
    }

    /// The values of an IntGrid layer.
    pub(super) fn values(&self, layer: Option<i64>) -> &BTreeMap<u32, GridValue> {
        const NONE: &BTreeMap<u32, GridValue> = &BTreeMap::new();
        layer.and_then(|uid| self.values.get(&uid)).unwrap_or(NONE)
    }
}

fn read_values(layer: &Node, draft: &mut Draft) -> Result<BTreeMap<u32, GridValue>> {
    draft.budget.keep(0)?;
    let mut groups = BTreeMap::new();
    for group in layer.list("intGridValuesGroups")? {
        let group = group?;
        draft.budget.keep(0)?;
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
            Labels::new("", &[&name, group], &Properties::default()).kept(&mut draft.budget)?;
        // Old projects number their values by position.
        values.insert(
            value.whole("value")?.unwrap_or(position),
            GridValue {
                name: Name::new(&name),
                labels,
            },
        );
    }
    Ok(values)
}

impl Tileset {
    fn read(node: &Node, draft: &mut Draft) -> Result<Self> {
        draft.budget.keep(0)?;
        let mut names = BTreeMap::<u32, Vec<String>>::new();
        for tag in node.list("enumTags")? {
            let tag = tag?;
            let name = tag.string("enumValueId");
            for id in tag
                .json("tileIds")
                .map(|ids| ids.items())
                .transpose()?
                .into_iter()
                .flatten()
            {
                draft.budget.keep(name.len())?;
                if let Ok(id) = id.text().parse() {
                    names.entry(id).or_default().push(name.clone());
                }
            }
        }
        let mut tags = BTreeMap::new();
        for (id, names) in names {
            let classes: Vec<_> = names.iter().map(String::as_str).collect();
            tags.insert(
                id,
                Labels::new("", &classes, &Properties::default()).kept(&mut draft.budget)?,
            );
        }
        let path = node
            .text("relPath")
            .map(|path| node.document().resolve(&path))
            .transpose()?;
        Ok(Self {
            image: path.map(|path| Image {
                path,
                transparent: None,
            }),
            sheet: Sheet {
                tile_size: [node.whole("tileGridSize")?.unwrap_or(0); 2],
                margin: node.whole("padding")?.unwrap_or(0),
                spacing: node.whole("spacing")?.unwrap_or(0),
            },
            has_marks: tags.values().any(|labels| labels.class_is_mark),
            tags,
        })
    }
}
