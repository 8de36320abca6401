//! Reading a collision object's shapes.

use std::hash::{Hash, Hasher};
use std::sync::LazyLock;

use godot::classes::{
    CapsuleShape2D, CircleShape2D, CollisionObject2D, ConcavePolygonShape2D, ConvexPolygonShape2D,
    PhysicsServer2D, ProjectSettings, RectangleShape2D, SegmentShape2D, Shape2D,
    WorldBoundaryShape2D,
};
use godot::prelude::*;
use rustc_hash::FxHasher;
use smallvec::SmallVec;

use crate::raster::Figure;
use crate::watch::Watch;

/// What one `CollisionShape2D` or `CollisionPolygon2D` gives its parent.
pub struct Outline {
    pub figures: Vec<Figure>,
    pub transform: Transform2D,
    pub is_one_way: bool,
    pub owner: Option<InstanceId>,
}

/// Some outlines, and what had to be left out of them.
#[derive(Default)]
pub struct Outlines {
    pub outlines: Vec<Outline>,
    pub problems: Vec<String>,
}

/// The ids of a node's shape owners, switched on or not.
pub fn owners(node: &Gd<CollisionObject2D>) -> impl Iterator<Item = u32> + use<> {
    (node.get_shape_owners().to_vec().into_iter()).map(|it| it as u32)
}

pub fn owner_node(node: &Gd<CollisionObject2D>, owner: u32) -> Option<InstanceId> {
    node.shape_owner_get_owner(owner).map(|it| it.instance_id())
}

fn shapes(node: &Gd<CollisionObject2D>, owner: u32) -> impl Iterator<Item = Gd<Shape2D>> {
    (0..node.shape_owner_get_shape_count(owner))
        .filter_map(move |index| node.shape_owner_get_shape(owner, index))
}

/// Hashes all of an owner but its shapes.
fn hash_owner(node: &Gd<CollisionObject2D>, owner: u32, with_one_way: bool, hasher: &mut FxHasher) {
    let Transform2D { a, b, origin } = node.shape_owner_get_transform(owner);
    for it in [a, b, origin] {
        hasher.write_u64(u64::from(it.x.to_bits()) << 32 | u64::from(it.y.to_bits()));
    }
    node.is_shape_owner_disabled(owner).hash(hasher);
    if with_one_way {
        node.is_shape_owner_one_way_collision_enabled(owner)
            .hash(hasher);
    }
}

/// Changes whenever [`read`] would, except for edits inside a shape, which a [`Watch`] hears.
pub fn fingerprint(node: &Gd<CollisionObject2D>) -> u64 {
    let mut hasher = FxHasher::default();
    for &owner in node.get_shape_owners().as_slice() {
        hash_owner(node, owner as u32, true, &mut hasher);
        shapes(node, owner as u32).for_each(|it| it.instance_id_unchecked().hash(&mut hasher));
    }
    hasher.finish()
}

/// A body's shapes at one moment. It is quicker to check than a [`fingerprint`], as it makes no
/// array and counts no references. It must not be checked once the node's children have changed.
#[derive(Clone)]
pub struct Glance {
    /// `None` if the server has a thread of its own, for which each question would wait.
    server: Option<Gd<PhysicsServer2D>>,
    body: Rid,
    /// Whether others can run into it. Only to them does it matter that a shape is one-way.
    is_met: bool,
    owners: SmallVec<[u32; 4]>,
    shapes_hash: u64,
    owners_hash: u64,
}

impl Glance {
    pub fn new(node: &Gd<CollisionObject2D>, is_met: bool) -> Self {
        static IS_THREADED: LazyLock<bool> = LazyLock::new(|| {
            let setting = "physics/2d/run_on_separate_thread";
            (ProjectSettings::singleton().get_setting_with_override(setting)).booleanize()
        });
        let has_shapes = |&it: &u32| node.shape_owner_get_shape_count(it) > 0;
        let mut glance = Self {
            server: (!*IS_THREADED).then(PhysicsServer2D::singleton),
            body: node.get_rid(),
            is_met,
            owners: owners(node).filter(has_shapes).collect(),
            shapes_hash: 0,
            owners_hash: 0,
        };
        (glance.shapes_hash, glance.owners_hash) = (glance.shapes(node), glance.owners(node));
        glance
    }

    /// The shapes come first: if they are the same, the owners are still there.
    pub fn holds(&self, node: &Gd<CollisionObject2D>) -> bool {
        self.shapes(node) == self.shapes_hash && self.owners(node) == self.owners_hash
    }

    fn shapes(&self, node: &Gd<CollisionObject2D>) -> u64 {
        let Some(server) = &self.server else {
            return fingerprint(node);
        };
        let mut hasher = FxHasher::default();
        for index in 0..server.body_get_shape_count(self.body) {
            hasher.write_u64(server.body_get_shape(self.body, index).to_u64());
        }
        hasher.finish()
    }

    #[inline(always)]
    fn owners(&self, node: &Gd<CollisionObject2D>) -> u64 {
        let mut hasher = FxHasher::default();
        (self.owners.iter()).for_each(|&it| hash_owner(node, it, self.is_met, &mut hasher));
        hasher.finish()
    }
}

/// The outlines that are switched on, and that of the child `also` even if it is not.
pub fn read(node: &Gd<CollisionObject2D>, also: Option<InstanceId>, watch: &Watch) -> Outlines {
    let mut found = Outlines::default();
    for owner in owners(node) {
        let child = owner_node(node, owner);
        if node.is_shape_owner_disabled(owner) && (also.is_none() || child != also) {
            continue;
        }
        let figures = shapes(node, owner).filter_map(|shape| {
            watch.resource(shape.clone().upcast());
            figure(shape, &mut found.problems)
        });
        found.outlines.push(Outline {
            figures: figures.collect(),
            transform: node.shape_owner_get_transform(owner),
            is_one_way: node.is_shape_owner_one_way_collision_enabled(owner),
            owner: child,
        });
    }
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
