//! Instances: where their masks are, and what they are as objects.

use std::rc::Rc;

use pixelstep::Rect;

use super::asset::Values;
use super::class::Class;
use super::library::fail;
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

pub(super) fn read(node: &Node, class: &Rc<Class>, layer: &str, cx: &mut Context) -> Result<Thing> {
    let scale = |key| node.real(&[key]).map(|scale| scale.unwrap_or(1.0));
    let pose = Pose {
        position: [node.needed(&["x"])?, node.needed(&["y"])?],
        scale: [scale("scaleX")?, scale("scaleY")?],
        degrees: 0.0 - node.real(&["rotation"])?.unwrap_or(0.0),
        frame: node.real(&["imageIndex"])?.unwrap_or(0.0),
    };
    let mut set = class
        .variables
        .overridden(&variables::overrides(node, "properties", cx)?)?;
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
        bounds: pose.bounds(class.sprite(), cx)?,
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
        form: form(class, pose, object.bounds),
        verdict: class.guess.verdict.filter(|_| class.mask.is_some()),
        at: At::Object(Box::new(Listed {
            object,
            ..Listed::default()
        })),
        ..Thing::default()
    })
}

fn form(class: &Rc<Class>, pose: Pose, bounds: Rect) -> Form {
    let class = class.clone();
    match class.mask.clone() {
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
