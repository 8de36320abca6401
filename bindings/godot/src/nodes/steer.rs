//! A `PixelBody2D`'s controller: its moves, its signals and its rope.

use godot::classes::Engine;
use godot::prelude::*;
use pixelstep::{Controller, Feel, Id, Input};

use super::{PixelBody2D, public_node};
use crate::mirror::{Mirror, Motions};
use crate::raster::{motion, velocity};
use crate::report::Fault;
use crate::touch::Touches;

/// Its speed after a tick's jump, dash or wind, and the farthest that it feels about.
fn burst(feel: Feel) -> f32 {
    let jump = 2.0 * f32::from(feel.jump_height()) / f32::from(feel.ticks_to_apex().max(1));
    let speed = jump.max(feel.dash_speed()).max(feel.run_speed() * 2.0) + feel.wind().abs();
    let feelers = feel
        .unstick_radius()
        .max(feel.dash_nudge())
        .max(feel.wall_jump_reach());
    speed + f32::from(feelers)
}

/// The signals for a controller's last update, each with its argument. `floor` is what it stood on before.
fn signals(
    mirror: &Mirror,
    controller: &Controller,
    floor: Option<Id>,
    delta: f32,
) -> Vec<(&'static str, Option<Variant>)> {
    let did = controller.events();
    let node = |id: Option<Id>| {
        let source = id.and_then(|it| mirror.pixels.sources.get(&it));
        source.and_then(|it| public_node(it.node)).to_variant()
    };
    let argument = |name, other| match name {
        "landed" => did.landed.map(|it| (motion(it) / delta).to_variant()),
        "jumped" => (did.jumped).map(|it| StringName::from(&format!("{it:?}")).to_variant()),
        "dashed" => Some((motion(controller.velocity()).normalized_or_zero()).to_variant()),
        "dropped" => Some(node(floor)),
        _ => Some(node(other)),
    };
    pixelstep_bindings::events(controller)
        .map(|it| (it.name, argument(it.name, it.other)))
        .collect()
}

impl PixelBody2D {
    pub(super) fn feel_or_default(&self) -> Feel {
        self.feel
            .as_ref()
            .map_or_else(Feel::default, |it| it.bind().feel)
    }

    pub(super) fn steer(&mut self, input: Input) -> Result<(), Fault> {
        // The controller counts in ticks, which a time scale does not shorten.
        let delta = 1.0 / Engine::singleton().get_physics_ticks_per_second() as f32;
        let (feel, wish) = (self.feel_or_default(), self.velocity * delta);
        let is_set = self.velocity != self.steered;
        let reach = wish.abs() + Vector2::splat(burst(feel));
        let motions = Motions::either_way(reach);
        let (touches, stance, signals) = self.with(motions, |mirror, index| {
            let (id, from) = (mirror.characters[index].id, mirror.position(index)?);
            mirror.follow_hook(index, reach)?;
            mirror.read_tiles_to_crouch(index, reach);
            let mut controller = mirror.characters[index].controller().clone();
            if controller.feel() != feel {
                controller.set_feel(feel);
            }
            if is_set {
                controller.set_velocity(velocity(wish))?;
            }
            let floor = match input.down {
                true => mirror.pixels.world.floor(id)?,
                false => None,
            };
            let moved = mirror.step(index, motions, |world| controller.update(world, input))?;
            let touches = Touches::of(mirror, index, &moved, motion(controller.velocity()), from)?;
            let result = (
                touches,
                controller.stance(),
                signals(mirror, &controller, floor, delta),
            );

            let (character, has_rope) = (
                &mut mirror.characters[index],
                controller.rope_length().is_some(),
            );
            let has_ducked_or_stood = character.is_crouching() != controller.is_crouching();
            *character.controller() = controller;
            if has_ducked_or_stood {
                character.show_crouch(&mirror.pixels.world);
            }
            if !has_rope {
                mirror.unhook(index);
            }
            Ok(result)
        })?;
        (self.touches, self.delta, self.stance) = (touches, delta, stance);
        (self.velocity, self.steered) = (touches.motion / delta, touches.motion / delta);
        self.signal(&signals)
    }

    pub(super) fn tie(&mut self, anchor: &Gd<Node2D>, point: Vector2) -> Result<(), Fault> {
        if !anchor.is_inside_tree() || anchor.get_global_transform().determinant() == 0.0 {
            return Err(
                "a rope's anchor must be in the scene tree, with a scale other than 0".into(),
            );
        }
        if anchor.instance_id() == self.base().instance_id() || self.base().is_ancestor_of(anchor) {
            return Err("a rope cannot be tied to itself".into());
        }
        self.with(Motions::default(), |mirror, index| {
            mirror.hook(index, anchor, point)
        })
    }

    pub(super) fn untie(&mut self, jumps: bool) -> Result<(), Fault> {
        let stance = self.with(Motions::default(), |mirror, index| {
            let had_rope = mirror.characters[index].hook.is_some();
            mirror.unhook(index);
            let controller = mirror.characters[index].controller();
            if had_rope && jumps {
                controller.jump();
            }
            Ok(had_rope.then(|| controller.stance()))
        })?;
        self.stance = stance.unwrap_or(self.stance);
        Ok(())
    }

    /// Asks about its character as the last call left it. Outside a running scene there is none.
    pub(super) fn ask<T: Default>(&self, ask: impl FnOnce(&Mirror, usize) -> Option<T>) -> T {
        let space = self.space.as_ref().and_then(|it| it.peek().ok());
        let answer = space.and_then(|space| {
            let index = (space.mirror).index_of(self.base().instance_id(), self.index)?;
            ask(&space.mirror, index)
        });
        answer.unwrap_or_default()
    }
}
