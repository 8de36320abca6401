//! The classes that Godot sees.

mod body;
mod collision;
mod feel;
mod ground;
mod moves;
mod reach;
mod space;
mod steer;
mod world;

use godot::prelude::*;

pub use body::PixelBody2D;
pub use ground::PixelGround2D;

/// The node that a game knows: a `TileMap`, where ours is one of its hidden layers.
pub fn public_node(id: InstanceId) -> Option<Gd<Node>> {
    let node = Gd::<Node>::try_from_instance_id(id).ok()?;
    let map = node
        .get_parent()
        .filter(|it| it.is_class("TileMap") && node.is_class("TileMapLayer"));
    map.or(Some(node))
}
