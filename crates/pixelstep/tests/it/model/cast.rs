//! Rays, and shapes along a line.

use pixelstep::{Collider, Id, Kind, Shape, World};

use super::{Model, Thing, Xy, line, towards};

/// A collider, where a step into it ends, and the direction of that step. It is zero at the start.
type Meeting = (Id, Xy, Xy);

impl Model {
    /// A ray has the pixels of the line and of the line back.
    pub(crate) fn cast_ray(&self, from: Xy, to: Xy) -> Vec<Meeting> {
        let back = line(to, from).into_iter().rev().collect();
        self.cast(&Shape::rect(1, 1).unwrap(), &[line(from, to), back])
    }

    pub(crate) fn cast_shape(&self, shape: &Shape, from: Xy, to: Xy) -> Vec<Meeting> {
        self.cast(shape, &[line(from, to)])
    }

    /// The first meeting with each thing, the nearest first.
    fn cast(&self, shape: &Shape, paths: &[Vec<Xy>]) -> Vec<Meeting> {
        // Far more are added than any script has, so that the last has an id of its own.
        let mut world = World::new();
        let ids = [(); 99].map(|()| world.add(Collider::body(shape.clone())).unwrap());
        let (body, steps) = (Thing::new(&world, ids[98]), paths[0].len());
        let heading = towards(paths[0][steps - 1], paths[0][0], -1);
        let mut met: Vec<Meeting> = Vec::new();
        for step in 0..steps {
            for thing in self.things.iter().rev() {
                for path in paths {
                    let (from, to) = (path[step.max(1) - 1], path[step]);
                    let way = towards(to, from, -1);
                    let meets = match thing.kind {
                        Kind::OneWay => {
                            step > 0
                                && (thing.stops(&body, from, way)
                                    || thing.stops_line(&body, from, way, heading, &self.things))
                        }
                        _ => thing.overlaps(&body, to),
                    };
                    if meets && met.iter().all(|&(id, ..)| id != thing.id) {
                        met.push((thing.id, to, way));
                    }
                }
            }
        }
        met
    }
}
