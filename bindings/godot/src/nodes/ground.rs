//! `PixelGround2D`.

use std::cell::RefCell;
use std::hash::BuildHasher;

use godot::classes::image::Format;
use godot::classes::notify::CanvasItemNotification;
use godot::classes::{INode2D, Image, ImageTexture, Texture2D};
use godot::prelude::*;
use pixelstep::{Point, Rect, Shape};
use rustc_hash::FxBuildHasher;

use crate::raster::{self, Figure};
use crate::report::{Fault, or_error};

/// The ground as it is now. A copy is cheap, as an edit makes a new picture.
#[derive(Clone)]
pub struct Soil {
    shape: Shape,
    picture: Gd<Image>,
    is_edited: bool,
}

/// Ground that is solid wherever its texture is at least half opaque, and that can be dug and built on.
///
/// The texture's top-left corner is at the node's position. Only a [PixelBody2D] collides with it.
#[derive(GodotClass)]
#[class(init, tool, base = Node2D)]
pub struct PixelGround2D {
    /// The picture of the ground. It is never changed itself, and setting it undoes all edits.
    #[export]
    #[var(set)]
    texture: Option<Gd<Texture2D>>,
    /// The layers that it is on.
    #[export(flags_2d_physics)]
    #[init(val = 1)]
    pub collision_layer: u32,

    /// Read from the texture when it is first needed.
    soil: RefCell<Option<Soil>>,
    /// The picture on the screen, once it differs from the texture.
    edited: Option<Gd<ImageTexture>>,
    base: Base<Node2D>,
}

#[godot_api]
impl INode2D for PixelGround2D {
    fn on_notification(&mut self, what: CanvasItemNotification) {
        if what != CanvasItemNotification::DRAW {
            return;
        }
        let soil = self.soil.borrow().clone().filter(|it| it.is_edited);
        self.edited = soil.and_then(|it| ImageTexture::create_from_image(&it.picture));
        if let Some(texture) = self.edited.clone().map(Gd::upcast).or(self.texture.clone()) {
            self.base_mut().draw_texture(&texture, Vector2::ZERO);
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.soil()
            .err()
            .iter()
            .map(|it| GString::from(&it.to_string()))
            .collect()
    }
}

impl PixelGround2D {
    pub fn soil(&self) -> Result<Soil, Fault> {
        if let Some(soil) = &*self.soil.borrow() {
            return Ok(soil.clone());
        }
        let texture = self.texture.as_ref().ok_or("it has no texture")?;
        let mut picture = texture
            .get_image()
            .ok_or("its texture cannot be read")?
            .duplicate_resource();
        picture.decompress();
        picture.clear_mipmaps();
        picture.convert(Format::RGBA8);
        let alpha: Vec<_> = picture
            .get_data()
            .as_slice()
            .iter()
            .skip(3)
            .step_by(4)
            .copied()
            .collect();
        let size = picture.get_size();
        let shape = pixelstep_bindings::shape_from_alpha(size.x as u32, size.y as u32, &alpha)?;
        Ok(self
            .soil
            .borrow_mut()
            .insert(Soil {
                shape,
                picture,
                is_edited: false,
            })
            .clone())
    }

    pub fn set_soil(&mut self, soil: Option<Soil>) {
        *self.soil.get_mut() = soil;
        self.base_mut().queue_redraw();
    }

    /// Changes with its pixels.
    pub fn fingerprint(&self) -> u64 {
        let soil = self.soil.borrow();
        let edits = soil
            .as_ref()
            .filter(|it| it.is_edited)
            .map(|it| it.picture.instance_id());
        FxBuildHasher.hash_one((self.texture.as_ref().map(Gd::instance_id), edits))
    }

    /// Its pixels, turned and scaled.
    pub fn shape_in(&self, transform: Transform2D) -> Result<Option<Shape>, Fault> {
        let shape = self.soil()?.shape;
        if (transform.a, transform.b) == (Vector2::RIGHT, Vector2::DOWN) {
            return Ok(Some(shape));
        }
        let corners = |corners: Vec<Point>| corners.into_iter().map(raster::vector).collect();
        let figure = Figure::Area(shape.outline().into_iter().map(corners).collect());
        raster::draw(&[figure], transform)
    }

    /// Fills a figure with a colour, or carves it out. Returns how many pixels changed.
    fn edit(&mut self, figure: Figure, color: Option<Color>) -> Result<i64, Fault> {
        let (mut soil, to_world) = (self.soil()?, self.base().get_global_transform());
        if to_world.determinant() == 0.0 {
            return Err("its scale is zero".into());
        }
        let Some(mut brush) = raster::draw(&[figure], to_world.affine_inverse())? else {
            return Ok(0);
        };
        let changed = match color {
            Some(_) => {
                // The ground that is there keeps its own colours.
                brush.carve(&soil.shape, (0, 0));
                soil.shape.fill(&brush, (0, 0))
            }
            None => soil.shape.carve(&brush, (0, 0)),
        };
        if changed > 0 {
            (soil.picture, soil.is_edited) = (soil.picture.duplicate_resource(), true);
            for Rect {
                x,
                y,
                width,
                height,
            } in brush.row_spans_in(soil.shape.frame())
            {
                let span = Rect2i::from_components(x, y, width as i32, height as i32);
                soil.picture
                    .fill_rect(span, color.unwrap_or(Color::TRANSPARENT_BLACK));
            }
            self.set_soil(Some(soil));
        }
        Ok(changed as i64)
    }

    fn answer(&mut self, figure: Result<Figure, Fault>, color: Option<Color>) -> i64 {
        let changed = figure.and_then(|figure| self.edit(figure, color));
        or_error(self.base().instance_id(), changed).unwrap_or(0)
    }
}

fn circle(center: Vector2, radius: f32) -> Result<Figure, Fault> {
    if !(radius > 0.0 && radius <= 4096.0) {
        return Err("a radius must be above 0 and at most 4096".into());
    }
    Ok(Figure::capsule(radius, 0.0).transformed(Transform2D::IDENTITY.translated(center)))
}

#[godot_api]
impl PixelGround2D {
    #[func]
    fn set_texture(&mut self, texture: Option<Gd<Texture2D>>) {
        self.texture = texture;
        self.set_soil(None);
        self.base_mut().update_configuration_warnings();
    }

    /// Digs a round hole, in global coordinates. Returns how many pixels went.
    #[func]
    fn carve_circle(&mut self, center: Vector2, radius: f32) -> i64 {
        self.answer(circle(center, radius), None)
    }

    /// Digs a hole of any outline, in global coordinates. Returns how many pixels went.
    #[func]
    fn carve_polygon(&mut self, polygon: PackedVector2Array) -> i64 {
        self.answer(Ok(Figure::polygon(polygon.as_slice())), None)
    }

    /// Adds ground of one colour, as far as the texture reaches. Returns how many pixels are new.
    #[func]
    fn fill_circle(&mut self, center: Vector2, radius: f32, color: Color) -> i64 {
        self.answer(circle(center, radius), Some(color))
    }

    /// As [method fill_circle], for any outline.
    #[func]
    fn fill_polygon(&mut self, polygon: PackedVector2Array, color: Color) -> i64 {
        self.answer(Ok(Figure::polygon(polygon.as_slice())), Some(color))
    }

    /// Whether there is ground at a point, in global coordinates.
    #[func]
    fn is_solid_at(&self, point: Vector2) -> bool {
        let own = raster::pixel(self.base().to_local(point).floor());
        let is_solid = self.soil().and_then(|soil| Ok(soil.shape.contains(own?)));
        or_error(self.base().instance_id(), is_solid).unwrap_or(false)
    }

    /// A copy of the picture, with all edits. Save it, and make it the texture to load them.
    #[func]
    fn get_image(&self) -> Option<Gd<Image>> {
        or_error(self.base().instance_id(), self.soil()).map(|it| it.picture.duplicate_resource())
    }
}
