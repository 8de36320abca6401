//! Reading a collision object's shapes.

use std::hash::{Hash, Hasher};

use godot::classes::{
    CapsuleShape2D, CircleShape2D, CollisionObject2D, ConcavePolygonShape2D, ConvexPolygonShape2D,
    RectangleShape2D, SegmentShape2D, Shape2D, WorldBoundaryShape2D,
};
use godot::prelude::*;
use rustc_hash::FxHasher;

use crate::raster::Figure;
use crate::watch::Watch;

/// What one `CollisionShape2D` or `CollisionPolygon2D` gives its parent.
pub struct Outline {
    pub figures: Vec<Figure>,
    pub transform: Transform2D,
    pub is_one_way: bool,
    pub owner: Option<InstanceId>,
}

/// The outlines that are switched on, and what had to be left out of them.
#[derive(Default)]
pub struct Outlines {
    pub outlines: Vec<Outline>,
    pub problems: Vec<String>,
}

fn for_each_owner(node: &Gd<CollisionObject2D>, mut visit: impl FnMut(u32)) {
    for &owner in node.get_shape_owners().as_slice() {
        if !node.is_shape_owner_disabled(owner as u32) {
            visit(owner as u32);
        }
    }
}

fn shapes(node: &Gd<CollisionObject2D>, owner: u32) -> impl Iterator<Item = Gd<Shape2D>> {
    (0..node.shape_owner_get_shape_count(owner))
        .filter_map(move |index| node.shape_owner_get_shape(owner, index))
}

/// Changes whenever [`read`] would, except for edits inside a shape, which a [`Watch`] hears.
pub fn fingerprint(node: &Gd<CollisionObject2D>) -> u64 {
    let mut hasher = FxHasher::default();
    for_each_owner(node, |owner| {
        let Transform2D { a, b, origin } = node.shape_owner_get_transform(owner);
        [a, b, origin]
            .map(|it| [it.x.to_bits(), it.y.to_bits()])
            .hash(&mut hasher);
        node.is_shape_owner_one_way_collision_enabled(owner)
            .hash(&mut hasher);
        shapes(node, owner).for_each(|shape| shape.instance_id_unchecked().hash(&mut hasher));
    });
    hasher.finish()
}

pub fn read(node: &Gd<CollisionObject2D>, watch: &Watch) -> Outlines {
    let mut found = Outlines::default();
    for_each_owner(node, |owner| {
        let figures = shapes(node, owner).filter_map(|shape| {
            watch.resource(shape.clone().upcast());
            figure(shape, &mut found.problems)
        });
        found.outlines.push(Outline {
            figures: figures.collect(),
            transform: node.shape_owner_get_transform(owner),
            is_one_way: node.is_shape_owner_one_way_collision_enabled(owner),
            owner: node.shape_owner_get_owner(owner).map(|it| it.instance_id()),
        });
    });
    found
}

fn figure(shape: Gd<Shape2D>, problems: &mut Vec<String>) -> Option<Figure> {
    let class = shape.get_class();
    match_class! { shape,
        it @ RectangleShape2D => {
            let Vector2 { x, y } = it.get_size() / 2.0;
            let corners = [(-x, -y), (x, -y), (x, y), (-x, y)];
            Some(Figure::polygon(&corners.map(Vector2::from_tuple)))
        },
        it @ CircleShape2D => Some(Figure::capsule(it.get_radius(), 0.0)),
        it @ CapsuleShape2D => Some(Figure::capsule(it.get_radius(), it.get_height())),
        it @ ConvexPolygonShape2D => Some(Figure::polygon(it.get_points().as_slice())),
        it @ ConcavePolygonShape2D => Some(Figure::Lines(it.get_segments().to_vec())),
        it @ SegmentShape2D => Some(Figure::Lines(vec![it.get_a(), it.get_b()])),
        it @ WorldBoundaryShape2D => Some(boundary(&it, problems)),
        _ => {
            problems.push(format!("a {class} has no pixels, and is left out"));
            None
        },
    }
}

/// A shape cannot be endless, so a boundary is a long slab.
fn boundary(shape: &Gd<WorldBoundaryShape2D>, problems: &mut Vec<String>) -> Figure {
    let normal = shape.get_normal().normalized_or_zero();
    let mut reach = 32_000.0;
    if normal.x != 0.0 && normal.y != 0.0 {
        reach = 4096.0;
        problems.push(format!(
            "a slanted world boundary ends {reach} px to each side"
        ));
    }
    let (middle, along) = (normal * shape.get_distance(), normal.orthogonal() * reach);
    let deep = middle - normal * 256.0;
    Figure::polygon(&[middle - along, middle + along, deep + along, deep - along])
}
