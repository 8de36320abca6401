//! Turns layers into stamps, objects and moving platforms.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use pixelstep::Point;

use super::layer::{Content, Layer};
use super::object::MapObject;
use super::rules::{Rules, Use};
use super::tileset::{TileRef, Tilesets};
use crate::affine::{Affine, Xy, rect_around, to_point};
use crate::draft::Draft;
use crate::error::{Result, quoted};
use crate::figure::{Figure, Outline};
use crate::labels::{Labels, Thing};
use crate::object::{Object, Value};
use crate::options::TileShape;
use crate::picker::{Role, Verdict};
use crate::plan::{Grid, Palette, Stamp};
use crate::tile::Image;

pub(super) fn paint(layers: Vec<Layer>, tilesets: &Tilesets, draft: &mut Draft) -> Result<()> {
    let rules = Rules::new(&layers, tilesets);
    let paths = Paths::new(&layers, draft);
    for (
        Layer {
            labels,
            offset,
            content,
        },
        &used,
    ) in layers.into_iter().zip(&rules.uses)
    {
        draft.picker.see(&Thing {
            layers: &labels,
            ..Thing::default()
        });
        let place = Affine::IDENTITY.shift(offset).then(draft.zoom());
        let mut painter = Painter {
            rules: &rules,
            used,
            layers: &labels,
            place,
            draft,
        };
        let result = match content {
            Content::Tiles(grid, census) => painter.tiles(grid, &census, tilesets),
            Content::Objects(objects) => objects.into_iter().try_for_each(|object| {
                let id = object.id.clone();
                painter
                    .object(object, &paths)
                    .map_err(|error| error.of("object", &id))
            }),
            Content::Image(image) => image.map_or(Ok(()), |image| painter.image(&image)),
        };
        result.map_err(|error| error.at(format!("layer {}", quoted(&labels[0].name.text))))?;
    }
    Ok(())
}

/// The polylines and polygons of a map.
struct Paths {
    /// By object id: the points in map pixels, and whether they loop.
    by_id: BTreeMap<String, (Vec<Point>, bool)>,
    /// The ids that a `path` property names: routes to follow, not ground.
    followed: BTreeSet<String>,
}

impl Paths {
    fn new(layers: &[Layer], draft: &Draft) -> Self {
        let mut paths = Self {
            by_id: BTreeMap::new(),
            followed: BTreeSet::new(),
        };
        for layer in layers {
            let Content::Objects(objects) = &layer.content else {
                continue;
            };
            for object in objects {
                if let Some(Value::Object(id)) = object.properties.find("path") {
                    paths.followed.insert(id.clone());
                }
                let place = object.place().shift(layer.offset).then(draft.zoom());
                // A point past the limits is reported with its object, later.
                if let Ok(points) = own_path(object, place)
                    && !points.is_empty()
                {
                    let is_loop = matches!(object.outline, Outline::Polygon(_));
                    paths.by_id.insert(object.id.clone(), (points, is_loop));
                }
            }
        }
        paths
    }

    fn named_by(&self, value: &Value) -> Option<&(Vec<Point>, bool)> {
        let Value::Object(id) = value else {
            return None;
        };
        self.by_id.get(id)
    }
}

fn own_path(object: &MapObject, place: Affine) -> Result<Vec<Point>> {
    object
        .outline
        .points()
        .iter()
        .map(|&point| to_point(place.apply(point)))
        .collect()
}

/// A tile where it is used: in a cell, or as an object.
struct PlacedTile<'t> {
    tile: &'t TileRef,
    /// The tile's labels, or those of the object that has inherited them.
    labels: &'t Labels,
    count: u64,
    /// The size of the cell or object.
    size: Xy,
    /// From the tile's own pixels to those of the cell or object.
    fit: Affine,
    /// From those of the cell or object to the result's.
    place: Affine,
}

struct Painter<'p, 'a> {
    rules: &'p Rules,
    used: Use,
    layers: &'p [Rc<Labels>],
    /// From the layer's pixels to map pixels.
    place: Affine,
    draft: &'p mut Draft<'a>,
}

/// Gives a role to a thing, of which there are so many.
type Pick<'k, 'a> = &'k dyn Fn(&mut Draft<'a>, &Thing, (u64, &'static str)) -> Option<Role<'a>>;

impl<'a> Painter<'_, 'a> {
    fn tiles(
        &mut self,
        grid: Grid,
        census: &BTreeMap<u32, u64>,
        tilesets: &Tilesets,
    ) -> Result<()> {
        let (rules, used, place) = (self.rules, self.used, self.draft.zoom());
        let size = grid
            .cell_size
            .map(|side| side / f64::from(self.draft.options.scale));
        let (mut palette, plain) = (Palette::new(), Labels::default());
        for (&gid, &count) in census {
            let Some(tile) = &tilesets.get(gid) else {
                continue;
            };
            let labels = tile.tile().map_or(&plain, |tile| &tile.labels);
            let placed = PlacedTile {
                tile,
                labels,
                count,
                size,
                fit: tile.in_cell(size),
                place,
            };
            let pick: Pick = &|draft, thing, count| {
                draft
                    .picker
                    .pick(thing, rules.for_tile(used, thing, tile), count)
            };
            for (role, figure) in self.figures_of_tile(&placed, pick)? {
                palette.entry(gid).or_default().push(Stamp::new(
                    role,
                    figure,
                    &mut self.draft.budget,
                )?);
            }
        }
        if !palette.is_empty() {
            self.draft.plan.grids.push((grid, palette));
        }
        Ok(())
    }

    /// Each part of a tile that has a role. Its collision shapes can each have their own.
    fn figures_of_tile(
        &mut self,
        placed: &PlacedTile,
        pick: Pick<'_, 'a>,
    ) -> Result<Vec<(Role<'a>, Figure)>> {
        let &PlacedTile {
            tile,
            labels,
            count,
            size,
            fit,
            place,
        } = placed;
        let whole = Thing {
            layers: self.layers,
            own: &[labels, &tile.tileset.labels],
            tile: Some(tile.id),
            ..Thing::default()
        };
        let option = self.draft.options.shape;
        let mut figures = Vec::new();
        if option == TileShape::Shapes || (option == TileShape::Auto && !tile.shapes().is_empty()) {
            if tile.shapes().is_empty() {
                // It is still chosen, though it adds nothing.
                pick(self.draft, &whole, (0, "tile shape"));
            }
            for (shape, own) in tile.shapes() {
                self.draft
                    .budget
                    .data
                    .spend(size_of_val(shape.outline.points()) as u64 + 64)?;
                let thing = Thing {
                    own: &[own, labels, &tile.tileset.labels],
                    ..whole
                };
                if let Some(role) = pick(self.draft, &thing, (count, "tile shape")) {
                    figures.push((
                        role,
                        Figure::outline(
                            &shape.outline,
                            shape.size,
                            shape.place().then(fit).then(place),
                        )?,
                    ));
                }
            }
            return Ok(figures);
        }

        let is_mask = self.layers.iter().any(|layer| layer.name.says("collision"));
        let by_alpha =
            option == TileShape::Alpha || (option == TileShape::Auto && (is_mask || labels.slope));
        let noun = if by_alpha { "tile image" } else { "whole tile" };
        if let Some(role) = pick(self.draft, &whole, (count, noun)) {
            if let Some(id) = tile.stray_id() {
                let layer = quoted(&self.layers[0].name.text);
                self.draft.warn(format!(
                    "layer {layer} uses the global tile id {id}, which no tileset has"
                ));
            }
            let alpha = if by_alpha {
                tile.alpha(fit.then(place), self.draft)?
            } else {
                None
            };
            figures.push((
                role,
                alpha.map_or_else(|| Figure::rectangle(size, place), Ok)?,
            ));
        }
        Ok(figures)
    }

    fn figures_of_object(
        &mut self,
        object: &MapObject,
        labels: &Labels,
        pick: Pick<'_, 'a>,
    ) -> Result<Vec<(Role<'a>, Figure)>> {
        let (size, place) = (object.size, object.place().then(self.place));
        if let Some(tile) = &object.tile {
            return self.figures_of_tile(
                &PlacedTile {
                    tile,
                    labels,
                    count: 1,
                    size,
                    fit: tile.in_object(size),
                    place,
                },
                pick,
            );
        }
        let role = pick(
            self.draft,
            &Thing {
                layers: self.layers,
                own: &[labels],
                ..Thing::default()
            },
            (1, "object"),
        );
        role.into_iter()
            .map(|role| Ok((role, Figure::outline(&object.outline, size, place)?)))
            .collect()
    }

    fn object(&mut self, mut object: MapObject, paths: &Paths) -> Result<()> {
        let labels = object.labels();
        let thing = Thing {
            layers: self.layers,
            own: &[&labels],
            tile: object.tile.as_ref().map(|tile| tile.id),
            ..Thing::default()
        };
        let (rules, used) = (self.rules, self.used);
        let verdict =
            |thing: &Thing| -> Verdict { rules.for_object(used, thing, object.tile.as_ref()) };
        let named_path = object.properties.find("path");
        let route = named_path
            .and_then(|value| paths.named_by(value))
            .or_else(|| {
                object
                    .properties
                    .iter()
                    .find_map(|(_, value)| paths.named_by(value))
            });

        let can_collide = object.is_drawn() && !paths.followed.contains(&object.id);
        let has_path = matches!(named_path, Some(Value::Object(_)));
        let platform = self
            .draft
            .picker
            .platform_role(&thing, has_path, verdict(&thing));
        // A polygon in a layer of moving platforms is likelier a track than a platform.
        let platform = platform.filter(|_| has_path || object.outline.points().is_empty());
        let pick: Pick = &|draft, thing, count| {
            platform.or_else(|| draft.picker.pick(thing, verdict(thing), count))
        };
        let figures = if can_collide {
            self.figures_of_object(&object, &labels, pick)?
        } else {
            Vec::new()
        };

        let place = object.place().then(self.place);
        let path = match route {
            Some((points, _)) if has_path || object.outline.points().is_empty() => points.clone(),
            _ if has_path => Vec::new(),
            _ => own_path(&object, place)?,
        };
        self.draft
            .budget
            .data
            .spend(size_of_val(&path[..]) as u64)?;
        let is_loop = route.is_some_and(|(_, is_loop)| *is_loop);
        let drawn = object.tile.as_ref().map_or(Affine::IDENTITY, |tile| {
            Affine::IDENTITY.shift(tile.shift_in_object(object.size))
        });
        let listed = Object {
            bounds: rect_around(&object.outline.trace(object.size, drawn.then(place)))?,
            layer: self.layers[0].name.text.clone(),
            properties: std::mem::take(&mut object.properties),
            id: object.id,
            name: object.name,
            class: object.class,
            path,
        };
        if let Some(role) = platform {
            let figures = figures.into_iter().map(|(_, figure)| figure).collect();
            self.draft.add_platform(&listed, role, figures, is_loop)?;
        } else {
            figures
                .into_iter()
                .try_for_each(|(role, figure)| self.draft.add(role, figure))?;
        }
        self.draft.add_object(listed, &labels);
        Ok(())
    }

    fn image(&mut self, image: &Image) -> Result<()> {
        let verdict = match self.used {
            Use::Solid(rule) => Some((Role::Solid, rule)),
            Use::OneWay(rule) => Some((Role::OneWay, rule)),
            _ => None,
        };
        let thing = Thing {
            layers: self.layers,
            ..Thing::default()
        };
        if let Some(role) = self.draft.picker.pick(&thing, verdict, (1, "image"))
            && let Some(figure) = image.figure(|whole| whole, None, self.place, self.draft)?
        {
            self.draft.add(role, figure)?;
        }
        Ok(())
    }
}
