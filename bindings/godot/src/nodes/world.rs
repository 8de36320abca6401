//! `PixelWorld`: the core without nodes.

use godot::prelude::*;
use pixelstep::{Collider, Controller, Id, Input, Kind, Shape, World};
use pixelstep_bindings::{id_from_number, id_to_number, load, save, shape_from_alpha};

use super::feel::PixelFeel;
use crate::report::Fault;

/// A world of pixels with no nodes, for a server or a replay. It gives the same results as pixelstep does in any other language.
///
/// Velocities are in pixels a tick. A call that is refused logs an error, returns zero and changes nothing.
#[derive(GodotClass)]
#[class(init, tool)]
pub struct PixelWorld {
    world: World,
    controllers: Vec<Controller>,
}

fn answer<T: Default>(call: impl FnOnce() -> Result<T, Fault>) -> T {
    call()
        .inspect_err(|fault| godot_error!("pixelstep: PixelWorld: {fault}"))
        .unwrap_or_default()
}

fn id(number: i64) -> Result<Id, Fault> {
    Ok(id_from_number(number as u64)?)
}

fn shape(size: Vector2i, alpha: &PackedByteArray) -> Result<Shape, Fault> {
    Ok(shape_from_alpha(
        size.x.try_into()?,
        size.y.try_into()?,
        alpha.as_slice(),
    )?)
}

#[godot_api]
impl PixelWorld {
    /// Adds a collider, and returns its id. The kind is "solid", "one_way", "sensor", "body", "solid_body" or "pushable_body". [code]alpha[/code] has a byte for each pixel, in reading order.
    #[func]
    fn add(
        &mut self,
        kind: GString,
        size: Vector2i,
        alpha: PackedByteArray,
        position: Vector2i,
    ) -> i64 {
        answer(|| {
            let kind: Kind = pixelstep_bindings::named(&kind.to_string())?;
            let collider = Collider::new(kind, shape(size, &alpha)?).at(position.to_tuple());
            Ok(id_to_number(self.world.add(collider)?)? as i64)
        })
    }

    /// Removes a collider, and its controller.
    #[func]
    fn remove(&mut self, collider: i64) {
        answer(|| Ok(self.world.remove(id(collider)?).map(drop)?));
        self.controllers.retain(|it| self.world.contains(it.body()));
    }

    /// Where a collider's top-left corner is.
    #[func]
    fn get_position(&self, collider: i64) -> Vector2i {
        answer(|| {
            Ok(self
                .world
                .position(id(collider)?)
                .map(|it| Vector2i::new(it.x, it.y))?)
        })
    }

    /// Moves a body, and returns the id of its floor, or 0.
    #[func]
    fn move_body(&mut self, body: i64, velocity: Vector2) -> i64 {
        answer(|| {
            let floor = self.world.move_body(id(body)?, velocity.to_tuple())?.floor;
            Ok(floor.map_or(Ok(0), id_to_number)? as i64)
        })
    }

    /// Moves a solid, a one-way or a sensor, which carries and pushes bodies.
    #[func]
    fn move_platform(&mut self, platform: i64, velocity: Vector2) {
        answer(|| {
            Ok(self
                .world
                .move_platform(id(platform)?, velocity.to_tuple())
                .map(drop)?)
        });
    }

    /// Takes a brush's pixels out of a collider, and returns how many went.
    #[func]
    fn carve(
        &mut self,
        collider: i64,
        size: Vector2i,
        alpha: PackedByteArray,
        position: Vector2i,
    ) -> i64 {
        answer(|| {
            Ok(self
                .world
                .carve(id(collider)?, &shape(size, &alpha)?, position.to_tuple())?
                as i64)
        })
    }

    /// Gives a body a controller, in place of any that it had.
    #[func]
    fn add_controller(&mut self, body: i64, feel: Gd<PixelFeel>) {
        answer(|| {
            let body = id(body)?;
            self.world.floor(body)?;
            self.controllers.retain(|it| it.body() != body);
            self.controllers
                .push(Controller::new(body).with_feel(feel.bind().feel));
            Ok(())
        });
    }

    /// Runs a body's controller for one tick. The bits of [code]buttons[/code] are left, right, up, down and jump, from the lowest.
    #[func]
    fn update_controller(&mut self, body: i64, buttons: u32) {
        answer(|| {
            let body = id(body)?;
            let controller = self.controllers.iter_mut().find(|it| it.body() == body);
            controller
                .ok_or("that body has no controller")?
                .update(&mut self.world, Input::from_bits(buttons))?;
            Ok(())
        });
    }

    /// The world's checksum, as 16 hexadecimal digits.
    #[func]
    fn checksum(&self) -> GString {
        GString::from(&format!("{:016x}", self.world.checksum()))
    }

    /// The world and its controllers, in a format that later releases open.
    #[func]
    fn save(&self) -> PackedByteArray {
        answer(|| Ok(save(&self.world, &self.controllers)?.into()))
    }

    /// Becomes what [method save] saved, with the same ids. Returns whether it could.
    #[func]
    fn load(&mut self, bytes: PackedByteArray) -> bool {
        answer(|| {
            let saved = load(bytes.as_slice())?;
            (self.world, self.controllers) = (saved.world, saved.controllers);
            Ok(true)
        })
    }
}
