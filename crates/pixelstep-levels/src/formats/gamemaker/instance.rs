//! Instances: where their masks are, and what they are as objects.

use std::rc::Rc;

use pixelstep::Rect;

use super::asset::Values;
use super::class::Class;
use super::library::{Found, Library, fail};
use super::sprite::{Mask, Sprite};
use super::variables::{self, named};
use crate::classify::Context;
use crate::classify::labels::Labels;
use crate::classify::scene::{At, Form, Listed, Placed, Thing};
use crate::error::{Result, quoted};
use crate::level::{Object, Properties, Value};
use crate::raster::affine::{Affine, Xy, corners_of, rect_around};
use crate::raster::figure::Figure;
use crate::source::node::Node;

/// In a sprite's pixels. It puts a pixel's centre that falls between two of those in the second.
const NUDGE: f64 = 1e-4;

/// In the file's pixels.
#[derive(Clone, Copy)]
struct Pose {
    position: Xy,
    scale: Xy,
    /// Clockwise, where GameMaker's is anticlockwise.
    degrees: f64,
    frame: f64,
}

pub(super) fn read(
    node: &Node,
    class: &Rc<Class>,
    layer: &str,
    library: &mut Library,
    cx: &mut Context,
) -> Result<Thing> {
    let mut set = class
        .variables
        .overridden(&variables::overrides(node, "properties", cx)?)?;
    // A variable that is named as a built-in one sets that, after the room has.
    let built_in = |name, placed: f64| {
        let variable = set.get(name).or(class.declared.get(name));
        variable.and_then(Value::as_f64).unwrap_or(placed)
    };
    let or = |key, default| node.real(&[key]).map(|number| number.unwrap_or(default));
    let pose = Pose {
        position: [
            built_in("x", node.needed(&["x"])?),
            built_in("y", node.needed(&["y"])?),
        ],
        scale: [
            built_in("image_xscale", or("scaleX", 1.0)?),
            built_in("image_yscale", or("scaleY", 1.0)?),
        ],
        degrees: 0.0 - built_in("image_angle", or("rotation", 0.0)?),
        frame: built_in("image_index", or("imageIndex", 0.0)?),
    };
    let mask = match set.get("sprite_index").or(set.get("mask_index")) {
        Some(_) => class.look.with(&set, &library.index).mask(library, cx)?,
        None => class.mask.clone(),
    };
    if pose.frame != 0.0 {
        set = set.inheriting(&named([("image_index", Value::Number(pose.frame))]));
    }
    let mut own = vec![class.labels.clone()];
    if set != Properties::default() {
        own.insert(0, Rc::new(Labels::new("", &[], &set).kept(&mut cx.budget)?));
    }

    let [x, y] = cx.zoom().apply(pose.position);
    let placed = [
        ("x", x),
        ("y", y),
        ("image_xscale", pose.scale[0]),
        ("image_yscale", pose.scale[1]),
    ];
    let placed = named(placed.map(|(name, number)| (name, Value::Number(number))));
    let object = Object {
        id: node.string("name"),
        name: node.string("name"),
        class: class.name.clone(),
        layer: layer.to_owned(),
        bounds: pose.bounds(mask.as_ref().and_then(|it| it.as_ref().ok()), cx)?,
        properties: set.inheriting(&class.properties).inheriting(&placed),
        flip_x: pose.scale[0] < 0.0,
        flip_y: pose.scale[1] < 0.0,
        rotation: pose.degrees,
        ..Object::default()
    };
    cx.budget
        .keep(object.bytes() + size_of_val(&class.ancestors[..]))?;
    Ok(Thing {
        own,
        ancestors: class.ancestors.clone(),
        count: 1,
        verdict: class.guess.verdict.filter(|_| mask.is_some()),
        form: form(class, mask, pose, object.bounds),
        at: At::Object(Box::new(Listed {
            object,
            ..Listed::default()
        })),
        ..Thing::default()
    })
}

fn form(class: &Rc<Class>, mask: Option<Found<Sprite>>, pose: Pose, bounds: Rect) -> Form {
    let class = class.clone();
    match mask {
        Some(Ok(sprite)) if bounds.width > 0 && bounds.height > 0 => Form::Drawn(
            "instance",
            Box::new(move |cx| pose.figures(&sprite, bounds, cx)),
        ),
        Some(Err(error)) => {
            let draw = move |_: &mut Context| fail(&error, &class.selector());
            Form::Drawn("instance", Box::new(draw))
        }
        _ => Form::None,
    }
}

impl Pose {
    /// From scaled pixels round the origin to the room.
    fn place(self) -> Affine {
        Affine::IDENTITY.rotate(self.degrees).shift(self.position)
    }

    /// The size of the scaled box, and where that box goes.
    fn turned_box(self, sprite: &Sprite) -> (Xy, Affine) {
        let [from, to] = sprite.scaled_box(self.scale);
        let size = [0, 1].map(|axis| to[axis] - from[axis]);
        (size, Affine::IDENTITY.shift(from).then(self.place()))
    }

    /// The upright box round its mask, in map pixels. With no mask, its position.
    fn bounds(self, sprite: Option<&Rc<Sprite>>, cx: &Context) -> Result<Rect> {
        let boxed = sprite.map(|sprite| self.turned_box(sprite));
        let boxed = boxed.filter(|(size, _)| !size.contains(&0.0));
        let corners = boxed.map_or([self.position; 4], |(size, place)| place.corners(size));
        rect_around(&corners_of(rect_around(&corners)?).map(|corner| cx.zoom().apply(corner)))
    }

    fn figures(self, sprite: &Sprite, bounds: Rect, cx: &mut Context) -> Result<Vec<Figure>> {
        let rectangle = match sprite.mask {
            Mask::TurningRectangle if self.degrees % 90.0 != 0.0 => {
                let (size, place) = self.turned_box(sprite);
                Placed::rectangle(size, place.then(cx.zoom()))
            }
            Mask::Rectangle | Mask::TurningRectangle | Mask::Unknown => {
                let size = [bounds.width, bounds.height].map(f64::from);
                Placed::rectangle(size, Affine::IDENTITY.shift(corners_of(bounds)[0]))
            }
            _ => return self.picture(sprite, cx),
        };
        if sprite.mask == Mask::Unknown {
            cx.warn(format!(
                "the mask of {} is of a kind that cannot be read, so its box is used",
                quoted(&sprite.name)
            ));
        }
        Ok(vec![rectangle.figure(Affine::IDENTITY)?])
    }

    fn picture(self, sprite: &Sprite, cx: &mut Context) -> Result<Vec<Figure>> {
        let [corner, _] = corners_of(sprite.bbox);
        let place = Affine::IDENTITY
            .shift([0, 1].map(|axis| corner[axis] - sprite.origin[axis] - NUDGE))
            .scale(self.scale)
            .then(self.place())
            .then(cx.zoom());
        let figure = |pixels: Rc<_>| {
            let whole = Rect::new(0, 0, sprite.bbox.width, sprite.bbox.height);
            Figure::picture(pixels, whole, place)
        };
        sprite
            .pixels(self.frame, cx)?
            .map(figure)
            .into_iter()
            .collect()
    }
}
