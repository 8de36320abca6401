//! A collision object or a `PixelGround2D`, as colliders.

use std::rc::Rc;

use godot::classes::{CollisionObject2D, StaticBody2D};
use godot::prelude::*;
use pixelstep::{Collider, Filter, Id, Kind, Rect};

use super::pixels::{Pixels, Source, belt_speed, is_in_space, layers_of};
use super::pose::{LONGEST_STRIDE, Pose};
use crate::nodes::PixelGround2D;
use crate::report::{Fault, warn};
use crate::watch::Watch;
use crate::{outline, raster};

pub enum Subject {
    /// A body, and the same again if it can be a belt.
    Body(Gd<CollisionObject2D>, Option<Gd<StaticBody2D>>),
    /// An area, and the tag of its role.
    Area(Gd<CollisionObject2D>, u64),
    Ground(Gd<PixelGround2D>),
}

/// All that its colliders depend on, but for its transform.
#[derive(Clone, Copy, Default, PartialEq)]
struct Look {
    layers: u32,
    shapes: u64,
    edits: u64,
    belt: (Vector2, f32),
}

#[derive(Clone)]
pub struct Scenery {
    // Shared, because a snapshot is cloned after its nodes may have been freed.
    pub node: Rc<Gd<Node2D>>,
    pub subject: Rc<Subject>,
    pub pose: Pose,
    look: Look,
    watch: Watch,
    /// Each collider, with the way down that it was drawn with. The others are parts of the first.
    parts: Vec<(Id, Vector2)>,
    is_turned: bool,
    pub is_rigid: bool,
}

impl Scenery {
    pub fn new(node: Gd<Node2D>, subject: Subject) -> Self {
        Self {
            pose: Pose::new(node.get_global_transform()),
            is_rigid: node.is_class("RigidBody2D"),
            node: Rc::new(node),
            subject: Rc::new(subject),
            look: Look::default(),
            watch: Watch::new(),
            parts: Vec::new(),
            is_turned: false,
        }
    }

    pub fn is_undrawn(&self) -> bool {
        self.look.layers == 0
    }

    pub fn colliders(&self) -> impl Iterator<Item = Id> {
        self.parts.iter().map(|&(id, _)| id)
    }

    pub fn clear(&mut self, pixels: &mut Pixels) {
        pixels.remove(self.parts.drain(..).map(|(id, _)| id));
        self.is_turned = false;
    }

    /// Catches up with the node. `seen` has the layers that are in any character's mask.
    pub fn update(&mut self, pixels: &mut Pixels, seen: u32) {
        let look = self.look(seen);
        if look.layers == 0 {
            self.look = look;
            return self.clear(pixels);
        }
        let has_moved = self.pose.advance(self.node.get_global_transform());
        // A rigid body sinks a little into a character that it rests on, and must not shove it.
        let is_gentle = has_moved && self.is_rigid && !self.is_ridden(pixels);
        self.switch_if(is_gentle, pixels, false);
        let is_lost = has_moved && self.follow(pixels).is_err();
        self.switch_if(is_gentle, pixels, true);
        if (look != self.look || is_lost)
            && let Err(fault) = self.redraw(pixels, look)
        {
            self.clear(pixels);
            warn(self.node.instance_id(), format!("it is left out: {fault}"));
        }
    }

    fn switch_if(&self, should: bool, pixels: &mut Pixels, is_on: bool) {
        for id in self.colliders().filter(|_| should) {
            pixels.world.set_enabled(id, is_on).ok();
        }
    }

    fn is_ridden(&self, pixels: &Pixels) -> bool {
        let mut floors = self
            .near(pixels)
            .filter_map(|body| pixels.world.floor(body).ok()?);
        floors.any(|floor| self.colliders().any(|it| it == floor))
    }

    /// The bodies that it could reach in one tick.
    fn near(&self, pixels: &Pixels) -> impl Iterator<Item = Id> {
        let frames = self
            .colliders()
            .filter_map(|id| Some(pixels.world.collider(id).ok()?.frame()));
        frames.reduce(Rect::union).into_iter().flat_map(|frame| {
            let margin = LONGEST_STRIDE as u32;
            let (x, y) = (frame.x - margin as i32, frame.y - margin as i32);
            let near = Rect::new(x, y, frame.width + 2 * margin, frame.height + 2 * margin);
            pixels
                .world
                .overlaps_rect(near, Filter::BODIES)
                .unwrap_or_default()
        })
    }

    /// The bodies that its next update could move, each with how far.
    pub fn stirred(&self, pixels: &Pixels) -> Vec<(Id, f32)> {
        let mut pose = self.pose;
        if self.parts.is_empty() || !pose.advance(self.node.get_global_transform()) {
            return Vec::new();
        }
        let stride = |body| {
            let at = pixels
                .world
                .position(body)
                .map_or(Vector2::ZERO, raster::vector);
            (body, pose.stride_at(at).length().min(LONGEST_STRIDE) + 1.0)
        };
        self.near(pixels).map(stride).collect()
    }

    fn look(&self, seen: u32) -> Look {
        let (mut look, edits) = (Look::default(), self.watch.changes());
        match &*self.subject {
            Subject::Body(body, belt) => {
                let layers = body.get_collision_layer();
                if layers & seen != 0 && is_in_space(body) {
                    look = Look {
                        layers,
                        shapes: outline::fingerprint(body),
                        edits,
                        ..look
                    };
                    if let Some(belt) = belt {
                        look.belt.0 = belt.get_constant_linear_velocity();
                        look.belt.1 = belt.get_constant_angular_velocity();
                    }
                }
            }
            Subject::Area(area, _) => {
                look = Look {
                    layers: u32::MAX,
                    shapes: outline::fingerprint(area),
                    edits,
                    ..look
                };
            }
            Subject::Ground(ground) => {
                let ground = ground.bind();
                (look.layers, look.shapes) = (ground.collision_layer, ground.fingerprint());
            }
        }
        look
    }

    /// It fails if no move or turn will do, so that the node has to be drawn again.
    fn follow(&mut self, pixels: &mut Pixels) -> Result<(), Fault> {
        let (node, (first, _)) = (
            self.node.instance_id(),
            *self.parts.first().ok_or("undrawn")?,
        );
        self.pose.follow(pixels, first, node)?;
        if self.is_turned || !self.pose.is_as_drawn() {
            let degrees = self.pose.turn().ok_or("scaled")?;
            self.is_turned = true;
            for &(id, down) in &self.parts {
                let turned = pixels.world.turn_platform_to(id, degrees)?;
                pixels.note_crushes(turned.crushed, node);
                if pixels.world.collider(id)?.kind() == Kind::OneWay {
                    pixels
                        .world
                        .set_down(id, raster::side(down.rotated(degrees.to_radians())))?;
                }
            }
        }
        Ok(())
    }

    fn redraw(&mut self, pixels: &mut Pixels, look: Look) -> Result<(), Fault> {
        let node = self.node.instance_id();
        let is_reshaped = (look.layers, look.belt) == (self.look.layers, self.look.belt);
        (self.look, self.watch) = (Look { edits: 0, ..look }, Watch::new());
        self.pose.drawn = Pose::new(self.pose.now).drawn;
        let (position, drawn) = (self.pose.position()?, self.draw()?);

        // It keeps its colliders if it can: a piston that grows must lift and push, and a rope must
        // stay wrapped round ground that is dug.
        let is_ground = matches!(*self.subject, Subject::Ground(_));
        let is_kept = |(&(id, _), part): (&(Id, Vector2), &Part)| {
            let (old, new) = (pixels.world.collider(id), &part.collider);
            old.is_ok_and(|it| {
                (it.kind(), it.down(), it.position()) == (new.kind(), new.down(), position)
            }) && (part.owner.is_some() || is_ground)
                && pixels.sources[&id].shape == part.owner
        };
        let is_alike =
            drawn.len() == self.parts.len() && self.parts.iter().zip(&drawn).all(is_kept);
        if is_reshaped && is_alike && !self.is_turned {
            for (&(id, _), part) in self.parts.iter().zip(drawn) {
                let shape = part.collider.shape().clone();
                if is_ground {
                    pixels.world.set_shape(id, shape)?;
                } else {
                    let reshaped = pixels.world.reshape_platform(id, shape)?;
                    pixels.note_crushes(reshaped.crushed, node);
                }
            }
            return Ok(());
        }

        self.clear(pixels);
        let (layers, speed) = (
            layers_of(node, look.layers),
            belt_speed(node, look.belt.0, look.belt.1),
        );
        for Part {
            collider,
            down,
            owner,
        } in drawn
        {
            let collider = collider
                .at(position)
                .with_layers(layers)
                .with_mask(u32::MAX);
            let source = Source {
                node,
                shape: owner,
                cell: None,
            };
            let id = pixels.add(collider.with_surface_speed(speed), source)?;
            self.parts.push((id, down));
            if id != self.parts[0].0 {
                pixels.world.attach(id, self.parts[0].0)?;
            }
        }
        Ok(())
    }

    fn draw(&self) -> Result<Vec<Part>, Fault> {
        let (object, role) = match &*self.subject {
            Subject::Body(body, _) => (body, None),
            Subject::Area(area, tag) => (area, Some(*tag)),
            Subject::Ground(ground) => {
                let collider = ground
                    .bind()
                    .shape_in(self.pose.drawn)?
                    .map(Collider::solid);
                let part = |collider| Part {
                    collider,
                    down: Vector2::DOWN,
                    owner: None,
                };
                return Ok(collider.into_iter().map(part).collect());
            }
        };
        let (found, mut parts) = (outline::read(object, None, &self.watch), Vec::new());
        found
            .problems
            .iter()
            .for_each(|it| warn(object.instance_id(), it));
        for outline in found.outlines {
            let transform = self.pose.drawn * outline.transform;
            let Some(shape) = raster::draw(&outline.figures, transform)? else {
                continue;
            };
            let collider = match (role, outline.is_one_way) {
                (Some(tag), _) => Collider::sensor(shape).with_tag(tag),
                (None, true) => Collider::one_way(shape).with_down(raster::side(transform.b)),
                (None, false) => Collider::solid(shape),
            };
            parts.push(Part {
                collider,
                down: transform.b,
                owner: outline.owner,
            });
        }
        Ok(parts)
    }
}

struct Part {
    collider: Collider,
    down: Vector2,
    owner: Option<InstanceId>,
}
