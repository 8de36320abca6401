//! Turns layers into stamps, objects and moving platforms.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::layer::{Content, Layer};
use super::object::MapObject;
use super::paths::{Paths, named_path};
use super::rules::{Rules, Use};
use super::tileset::{TileRef, Tilesets};
use crate::affine::{Affine, Xy};
use crate::draft::Draft;
use crate::error::{Result, quoted};
use crate::figure::Figure;
use crate::labels::{Labels, Thing};
use crate::object::Object;
use crate::options::TileShape;
use crate::picker::{Count, Role};
use crate::plan::{Grid, Palette, Stamp};
use crate::tile::Image;

pub(super) fn paint(layers: Vec<Layer>, tilesets: &Tilesets, draft: &mut Draft) -> Result<()> {
    let rules = Rules::new(&layers, tilesets);
    let paths = Paths::new(&layers);
    for (layer, &used) in layers.into_iter().zip(&rules.uses) {
        let Layer {
            labels,
            place,
            content,
        } = layer;
        draft.picker.see(&Thing::in_layer(&labels));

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
type Pick<'k, 'a> = &'k dyn Fn(&mut Draft<'a>, &Thing, Count) -> Option<Role<'a>>;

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
                let stamp = Stamp::new(role, figure, &mut self.draft.budget)?;
                palette.entry(gid).or_default().push(stamp);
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
            own: &[labels, &tile.tileset.labels],
            tile: Some(tile.id),
            ..Thing::in_layer(self.layers)
        };
        let option = self.draft.options.shape;
        let mut figures = Vec::new();
        if option == TileShape::Shapes || (option == TileShape::Auto && !tile.shapes().is_empty()) {
            if tile.shapes().is_empty() {
                // It is still chosen, though it adds nothing.
                pick(self.draft, &whole, (0, "tile shape"));
            }
            for (shape, own) in tile.shapes() {
                let own = &[own, labels, &tile.tileset.labels];
                let role = pick(self.draft, &Thing { own, ..whole }, (count, "tile shape"));
                let place = shape.place().then(fit).then(place);
                let figure = role.map(|_| Figure::outline(&shape.outline, shape.size, place));
                let figure = figure.transpose()?;
                let bytes = figure
                    .as_ref()
                    .map_or(0, |figure| size_of_val(figure.points()));
                self.draft.budget.data.spend(64 + bytes as u64)?;
                figures.extend(role.zip(figure));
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
            let figure = alpha.map_or_else(|| Figure::rectangle(size, place), Ok)?;
            figures.push((role, figure));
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
            let fit = tile.in_object(size);
            let placed = PlacedTile {
                tile,
                labels,
                count: 1,
                size,
                fit,
                place,
            };
            return self.figures_of_tile(&placed, pick);
        }
        let thing = Thing {
            own: &[labels],
            ..Thing::in_layer(self.layers)
        };
        match pick(self.draft, &thing, (1, "object")) {
            Some(role) => Ok(vec![(role, Figure::outline(&object.outline, size, place)?)]),
            None => Ok(Vec::new()),
        }
    }

    fn object(&mut self, object: MapObject, paths: &Paths) -> Result<()> {
        let (labels, tile) = (object.labels(), object.tile.as_ref());
        let thing = Thing {
            own: &[&labels],
            tile: tile.map(|tile| tile.id),
            ..Thing::in_layer(self.layers)
        };
        let (rules, used) = (self.rules, self.used);
        let verdict = |thing: &Thing| rules.for_object(used, thing, tile);

        let has_path = named_path(&object).is_some();
        let platform = self
            .draft
            .picker
            .platform_role(&thing, has_path, verdict(&thing));
        // A polygon in a layer of moving platforms is likelier a track than a platform.
        let platform = platform.filter(|_| has_path || object.outline.points().is_empty());
        let pick: Pick = &|draft, thing, count| {
            platform.or_else(|| draft.picker.pick(thing, verdict(thing), count))
        };
        let mut figures = Vec::new();
        if object.is_drawn() && !paths.is_followed(&object) {
            figures = self.figures_of_object(&object, &labels, pick)?;
        }

        let path = paths.of(&object, self.place);
        let layer = self.layers[0].name.text.clone();
        let bytes = layer.len() + size_of_val(&path.points[..]);
        self.draft.budget.data.spend(bytes as u64)?;
        let listed = Object {
            bounds: object.bounds(self.place)?,
            id: object.id,
            name: object.name,
            class: object.class,
            layer,
            path: path.points,
            properties: object.properties,
        };
        if let Some(role) = platform {
            let figures = figures.into_iter().map(|(_, figure)| figure).collect();
            self.draft
                .add_platform(&listed, role, figures, path.is_loop)?;
        } else {
            for (role, figure) in figures {
                self.draft.add(role, figure)?;
            }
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
        let thing = Thing::in_layer(self.layers);
        if let Some(role) = self.draft.picker.pick(&thing, verdict, (1, "image"))
            && let Some(figure) = image.figure(|whole| whole, None, self.place, self.draft)?
        {
            self.draft.add(role, figure)?;
        }
        Ok(())
    }
}
