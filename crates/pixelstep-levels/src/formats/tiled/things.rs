//! A map's layers as labelled things.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::layer::{Content, MapLayer};
use super::object::MapObject;
use super::paths::{Paths, named_path};
use super::tileset::{TileRef, Tilesets};
use crate::classify::Context;
use crate::classify::labels::Labels;
use crate::classify::scene::{At, Form, Layer, LayerKind, Listed, Placed, Thing, Tile};
use crate::error::{Result, quoted};
use crate::formats::sheet::Image;
use crate::level::{self, Object, Reference, Value};
use crate::raster::affine::{Affine, Xy};

/// `level` is the name that references give.
pub(super) fn of(
    layers: Vec<MapLayer>,
    tilesets: &Tilesets,
    level: &str,
    cx: &mut Context,
) -> Result<Vec<Layer>> {
    let paths = Paths::new(&layers);
    // Where tiles are only ever marked as not solid, the rest must be.
    let marks_say_solid = tilesets.iter().any(|tileset| tileset.marks == Some(true));
    let convert = |MapLayer {
                       labels,
                       place,
                       has_parallax,
                       content,
                   }| {
        let mut layer = Layer {
            labels,
            has_parallax,
            ..Layer::default()
        };
        let name = layer.name().to_owned();
        let maker = Maker {
            layer: &name,
            level,
            place,
            marks_say_solid,
        };
        match content {
            Content::Tiles(grid, census) => {
                layer.things = maker.tiles(&census, grid.cell_size, tilesets, cx);
                layer.tile_size = Some(grid.cell_size[1] as u32);
                layer.grid = Some(grid);
            }
            Content::Objects(objects) => {
                layer.kind = LayerKind::Objects;
                let things = maker.objects(objects, &paths, cx);
                layer.things =
                    things.map_err(|error| error.at(format!("layer {}", quoted(&name))))?;
            }
            Content::Image(image, repeats) => {
                layer.kind = LayerKind::Image;
                layer
                    .things
                    .extend(image.map(|image| maker.image(image, repeats)));
            }
        }
        Ok(layer)
    };
    layers.into_iter().map(convert).collect()
}

/// Makes the things of one layer.
struct Maker<'m> {
    layer: &'m str,
    level: &'m str,
    /// From the layer's pixels to map pixels.
    place: Affine,
    marks_say_solid: bool,
}

impl Maker<'_> {
    fn tiles(
        &self,
        census: &BTreeMap<u32, u64>,
        cell_size: Xy,
        tilesets: &Tilesets,
        cx: &Context,
    ) -> Vec<Thing> {
        let size = cell_size.map(|side| side / f64::from(cx.options.scale));
        let (plain, zoom) = (Rc::new(Labels::default()), cx.zoom());
        let things = census.iter().filter_map(|(&gid, &count)| {
            let tile = tilesets.get(gid)?;
            let labels = tile.tile().map_or(&plain, |tile| &tile.labels).clone();
            let fit = move |tile: &TileRef, natural| tile.in_cell(natural, size).then(zoom);
            Some(Thing {
                count,
                at: At::Cell(gid),
                ..self.tile(tile, labels, Placed::rectangle(size, zoom), fit)
            })
        });
        things.collect()
    }

    /// `fit` takes the size of the tile's image, and gives the way from its pixels to the result's.
    fn tile(
        &self,
        tile: TileRef,
        labels: Rc<Labels>,
        cell: Placed,
        fit: impl Fn(&TileRef, Xy) -> Affine + 'static,
    ) -> Thing {
        let stray = tile.stray_id().map(|id| {
            let layer = quoted(self.layer);
            format!("layer {layer} uses the global tile id {id}, which no tileset has")
        });
        let place = fit(&tile, tile.size());
        // Nothing says how big a tile is that no tileset has.
        let whole = match stray {
            Some(_) => cell.clone(),
            None => Placed::rectangle(tile.size(), place),
        };
        Thing {
            own: vec![labels, tile.tileset.labels.clone()],
            tile: Some(tile.id),
            form: Form::Tile(Box::new(Tile {
                cell,
                whole,
                shapes: Some(
                    tile.tile()
                        .map_or_else(Rc::default, |tile| tile.shapes.clone()),
                ),
                place,
                is_mask: false,
                needs_mark: self.marks_say_solid && tile.tileset.marks.is_some(),
                fault: tile.tileset.missing.clone().map(Err).or(stray.map(Ok)),
                alpha: Box::new(move |cx| tile.alpha(|natural| fit(&tile, natural), cx)),
            })),
            ..Thing::default()
        }
    }

    fn objects(
        &self,
        objects: Vec<MapObject>,
        paths: &Paths,
        cx: &mut Context,
    ) -> Result<Vec<Thing>> {
        let mut things: Vec<Thing> = Vec::with_capacity(objects.len());
        for object in objects {
            // Objects come in runs of a kind, which can share their labels.
            let is_alike = |last: &&Thing| {
                matches!(&last.at, At::Object(listed) if {
                    let Object { name, class, properties, .. } = &listed.object;
                    (name, class, properties) == (&object.name, &object.class, &object.properties)
                })
            };
            let labels = things
                .last()
                .filter(is_alike)
                .map(|last| last.own[0].clone());
            let labels = labels.unwrap_or_else(|| Rc::new(object.labels()));
            let id = object.id.clone();
            things.push(
                (self.object(object, labels, paths, cx))
                    .map_err(|error| error.of("object", &id))?,
            );
        }
        Ok(things)
    }

    fn object(
        &self,
        mut object: MapObject,
        labels: Rc<Labels>,
        paths: &Paths,
        cx: &mut Context,
    ) -> Result<Thing> {
        let (size, place) = (object.size, object.place().then(self.place));
        let mut thing = match object.tile.clone() {
            Some(tile) => {
                let cell = Affine::IDENTITY
                    .shift(tile.shift_in_object(size))
                    .then(place);
                let fit = move |tile: &TileRef, natural| tile.in_object(natural, size).then(place);
                self.tile(tile, labels, Placed::rectangle(size, cell), fit)
            }
            None => Thing {
                own: vec![labels],
                form: Form::Outline(
                    "object",
                    Placed {
                        outline: object.outline.clone(),
                        size,
                        place,
                    },
                ),
                ..Thing::default()
            },
        };
        if !object.is_drawn() || paths.is_followed(&object) {
            thing.form = Form::None;
        }

        let (path, names_path) = (paths.of(&object, self.place), named_path(&object).is_some());
        let mut references = Vec::new();
        object.properties.for_each_leaf(&mut |value| {
            if let Value::Object(id) = value {
                references.push(Reference {
                    object: id.clone(),
                    level: self.level.to_owned(),
                });
            }
        });
        let tile = object.tile.as_ref().map(|tile| level::Tile {
            tileset: tile.tileset.name.clone(),
            id: tile.id,
        });
        let names = self.layer.len()
            + references.len() * self.level.len()
            + tile.as_ref().map_or(0, |tile| tile.tileset.len());
        cx.budget
            .data
            .spend((names + size_of_val(&path.points[..])) as u64)?;
        let [flip_x, flip_y] = object.tile.as_ref().map(TileRef::flips).unwrap_or_default();
        let listed = Listed {
            // A polygon in a layer of moving platforms is likelier a track than a platform.
            can_move: names_path || object.outline.points().is_empty(),
            names_path,
            is_loop: path.is_loop,
            is_text: object.is_text,
            object: Object {
                bounds: object.bounds(self.place)?,
                id: object.id,
                name: object.name,
                class: object.class,
                layer: self.layer.to_owned(),
                path: path.points,
                properties: object.properties,
                rotation: object.rotation,
                flip_x,
                flip_y,
                tile,
                references,
            },
        };
        Ok(Thing {
            count: 1,
            at: At::Object(Box::new(listed)),
            ..thing
        })
    }

    /// Along an axis on which it repeats, it fills the map, whose size on that axis is given.
    fn image(&self, image: Image, repeats: [Option<f64>; 2]) -> Thing {
        let place = self.place;
        let draw = move |cx: &mut Context| {
            let Some(picture) = image.open(cx)? else {
                return Ok(Vec::new());
            };
            let (whole, corner) = (picture.rect(), place.inverse().apply([0.0; 2]));
            let size = [whole.width, whole.height].map(f64::from);
            let [columns, rows] = [0, 1].map(|axis| {
                repeats[axis].map_or(0..1, |length| {
                    let first = (corner[axis] / size[axis]).floor();
                    first as i64..((corner[axis] + length) / size[axis]).ceil() as i64
                })
            });
            let mut figures = Vec::new();
            for (column, row) in
                rows.flat_map(|row| columns.clone().map(move |column| (column, row)))
            {
                cx.budget.keep(0)?;
                let at = [column as f64 * size[0], row as f64 * size[1]];
                // The last copies are cut off at the map's edges.
                let [(x, width), (y, height)] = [0, 1].map(|axis| {
                    let Some(length) = repeats[axis] else {
                        return (0, size[axis] as u32);
                    };
                    let from = (corner[axis] - at[axis]).round().max(0.0);
                    let to = (corner[axis] + length - at[axis]).round().min(size[axis]);
                    (from as i32, (to - from) as u32)
                });
                let shift = Affine::IDENTITY.shift([at[0] + f64::from(x), at[1] + f64::from(y)]);
                figures.push(picture.figure(
                    pixelstep::Rect::new(x, y, width, height),
                    shift.then(place),
                    cx,
                )?);
            }
            Ok(figures)
        };
        Thing {
            count: 1,
            form: Form::Drawn("image", Box::new(draw)),
            ..Thing::default()
        }
    }
}
