//! `PixelSpace2D` and `PixelSnapshot`.

use godot::prelude::*;
use pixelstep::Stance;

use super::ground::Soil;
use super::{PixelBody2D, PixelGround2D};
use crate::mirror::{Mirror, Subject};
use crate::report::{Fault, or_error};
use crate::space::Shared;
use crate::touch::Touches;

/// All the [PixelBody2D]s of one [World2D] and what they collide with, for rollback.
#[derive(GodotClass)]
#[class(no_init, tool)]
pub struct PixelSpace2D {
    space: Shared,
    /// The node that it was asked for with, for errors to name.
    node: InstanceId,
}

/// A [PixelSpace2D] at one moment. It shares its pixels with the space, so it is cheap to keep one for each tick.
#[derive(GodotClass)]
#[class(no_init, tool)]
pub struct PixelSnapshot {
    world: InstanceId,
    mirror: Mirror,
    bodies: Vec<(InstanceId, BodyState)>,
    grounds: Vec<(InstanceId, Option<Soil>)>,
    transforms: Vec<(InstanceId, Transform2D)>,
}

/// The velocity, the controller's velocity, the duration, the touches and the stance of a last move.
type BodyState = (Vector2, Vector2, f32, Touches, Stance);

fn bodies(mirror: &Mirror) -> impl Iterator<Item = Gd<PixelBody2D>> {
    mirror.characters.values().map(|it| it.node.clone().cast())
}

#[godot_api]
impl PixelSpace2D {
    /// The space that a node is in.
    #[func]
    fn of(node: Gd<Node2D>) -> Option<Gd<Self>> {
        let space = or_error(node.instance_id(), Shared::of(&node))?;
        Some(Gd::from_object(Self {
            space,
            node: node.instance_id(),
        }))
    }

    /// Begins a tick: platforms go to where their nodes are, and all other changes are read. The first move of each physics frame does this unless you have. To play several ticks in one frame, call it before each.
    #[func]
    fn advance(&self) {
        if let Some(mut space) = or_error(self.node, self.space.open()) {
            space.advance();
            Shared::signal_crushes(space);
        }
    }

    /// The state of the characters, the platforms and the ground.
    #[func]
    fn snapshot(&self) -> Option<Gd<PixelSnapshot>> {
        let mut space = or_error(self.node, self.space.open())?;
        space.mirror.look_at_characters();
        let mirror = &space.mirror;
        let state = |body: Gd<PixelBody2D>| {
            let it = body.bind();
            (
                body.instance_id(),
                (it.velocity, it.steered, it.delta, it.touches, it.stance),
            )
        };
        let grounds = mirror
            .scenery
            .iter()
            .filter_map(|(&id, it)| match &*it.subject {
                Subject::Ground(ground) => Some((id, ground.bind().soil().ok())),
                _ => None,
            });
        let scenery = mirror
            .scenery
            .iter()
            .map(|(&id, it)| (id, it.node.get_global_transform()));
        let tiles = mirror
            .tiles
            .iter()
            .map(|(&id, it)| (id, it.node.get_global_transform()));
        Some(Gd::from_object(PixelSnapshot {
            world: space.world,
            bodies: bodies(mirror).map(state).collect(),
            grounds: grounds.collect(),
            transforms: scenery.chain(tiles).collect(),
            mirror: mirror.clone(),
        }))
    }

    /// Goes back to a snapshot. It does not add or free nodes, repaint cells, or set your own variables.
    #[func]
    fn restore(&self, snapshot: Gd<PixelSnapshot>) {
        or_error(self.node, self.try_restore(&snapshot.bind()));
    }

    /// A number that is the same for two games that have made the same calls, and almost surely differs once they move differently.
    #[func]
    fn checksum(&self) -> i64 {
        let Some(space) = or_error(self.node, self.space.open()) else {
            return 0;
        };
        let mirror = &space.mirror;
        let controllers = mirror
            .characters
            .values()
            .filter_map(|it| Some(it.controller.as_ref()?.checksum()));
        let velocities = bodies(mirror)
            .flat_map(|it| it.bind().velocity.to_array())
            .map(|it| it.to_bits().into());
        let mix =
            |sum: u64, word: u64| (sum.rotate_left(23) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        controllers
            .chain(velocities)
            .fold(mirror.pixels.world.checksum(), mix) as i64
    }
}

impl PixelSpace2D {
    fn try_restore(&self, snapshot: &PixelSnapshot) -> Result<(), Fault> {
        let mut space = self.space.open()?;
        if space.world != snapshot.world {
            return Err("that snapshot is of another World2D".into());
        }
        for (id, transform) in &snapshot.transforms {
            if let Some(mut node) = space
                .member(*id)
                .filter(|it| it.get_global_transform() != *transform)
            {
                node.set_global_transform(*transform);
            }
        }
        for (id, soil) in &snapshot.grounds {
            if let Ok(mut ground) = Gd::<PixelGround2D>::try_from_instance_id(*id) {
                ground.bind_mut().set_soil(soil.clone());
            }
        }
        let present: Vec<_> = space.mirror.nodes().collect();
        space.mirror = snapshot.mirror.clone();
        space.reconcile(snapshot.mirror.nodes().chain(present).collect());
        for (id, state) in &snapshot.bodies {
            let Mirror {
                characters, pixels, ..
            } = &mut space.mirror;
            if let Some(character) = characters.get_mut(id) {
                character.place(pixels.world.position(character.id)?);
                if character.build.crouch.is_some() {
                    character.show_crouch(&pixels.world);
                }
                let mut node = character.node.clone().cast::<PixelBody2D>();
                let it = &mut *node.bind_mut();
                (it.velocity, it.steered, it.delta, it.touches, it.stance) = *state;
            }
        }
        Ok(())
    }
}
