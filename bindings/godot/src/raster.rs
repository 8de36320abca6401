//! Godot's outlines as pixels. A shape has the pixels whose centres are inside its outline.

use godot::prelude::*;
use pixelstep::{Error, MAX_COORDINATE, MAX_SHAPE_SIZE, Point, Rect, Shape, Side, Velocity};

use crate::report::Fault;

/// An outline, in some node's own coordinates.
pub enum Figure {
    /// Closed loops. One inside another is a hole.
    Area(Vec<Vec<Vector2>>),
    /// Pairs of ends.
    Lines(Vec<Vector2>),
}

impl Figure {
    pub fn polygon(corners: &[Vector2]) -> Self {
        Self::Area(vec![corners.to_vec()])
    }

    pub fn transformed(mut self, transform: Transform2D) -> Self {
        let lists = match &mut self {
            Self::Area(loops) => loops.as_mut_slice(),
            Self::Lines(ends) => std::slice::from_mut(ends),
        };
        lists
            .iter_mut()
            .flatten()
            .for_each(|it| *it = transform * *it);
        self
    }

    /// An upright capsule, or a circle. It uses no sine, which differs between machines.
    pub fn capsule(radius: f32, height: f32) -> Self {
        let steps = (radius as i32).clamp(16, 256);
        let straight = (height / 2.0 - radius).max(0.0);
        let cap = (-steps..=steps).map(|step| {
            let t = step as f32 / steps as f32;
            let on_circle = Vector2::new(2.0 * t, 1.0 - t * t) / (1.0 + t * t);
            on_circle * radius + Vector2::new(0.0, straight)
        });
        Self::Area(vec![cap.clone().chain(cap.map(|it| -it)).collect()])
    }
}

/// The pixels of some figures together. `None` if they have no corners.
pub fn draw(figures: &[Figure], transform: Transform2D) -> Result<Option<Shape>, Fault> {
    let mut rects = Vec::new();
    for figure in figures {
        match figure {
            Figure::Area(loops) => {
                let (before, mut edges) = (rects.len(), Vec::new());
                for corners in loops {
                    let corners = placed(corners, transform)?;
                    let next = corners.iter().cycle().skip(1);
                    edges.extend(corners.iter().zip(next).map(|(&a, &b)| [a, b]));
                }
                fill(&edges, &mut rects)?;
                // A sliver between the centres must still block.
                if rects.len() == before {
                    edges.iter().for_each(|&edge| line(edge, &mut rects));
                }
            }
            Figure::Lines(ends) => {
                for ends in placed(ends, transform)?.chunks_exact(2) {
                    line([ends[0], ends[1]], &mut rects);
                }
            }
        }
    }
    let Some(frame) = rects.iter().copied().reduce(Rect::union) else {
        return Ok(None);
    };
    let origin = (-frame.x, -frame.y);
    if rects.len() == 1 {
        return Ok(Some(
            Shape::rect(frame.width, frame.height)?.with_origin(origin)?,
        ));
    }
    let mut shape = Shape::empty(frame.width, frame.height)?.with_origin(origin)?;
    for rect in rects {
        shape.fill(&Shape::rect(rect.width, rect.height)?, (rect.x, rect.y));
    }
    Ok(Some(shape))
}

type Corner = [f64; 2];

/// Corners are rounded to 1/256 px, so that a quarter turn in floats leaves an edge straight.
fn placed(corners: &[Vector2], transform: Transform2D) -> Result<Vec<Corner>, Fault> {
    let place = |&corner: &Vector2| {
        let corner = (transform * corner).to_array();
        let corner = corner.map(|it| (f64::from(it) * 256.0).round() / 256.0);
        let is_near = corner.iter().all(|it| it.abs() <= MAX_SHAPE_SIZE.into());
        is_near.then_some(corner).ok_or_else(|| {
            format!("a corner is NaN, or over {MAX_SHAPE_SIZE} px from the node").into()
        })
    };
    corners.iter().map(place).collect()
}

/// The first pixel whose centre is not before `edge`.
fn first_after(edge: f64) -> i32 {
    (edge - 0.5).ceil() as i32
}

fn fill(edges: &[[Corner; 2]], rects: &mut Vec<Rect>) -> Result<(), Fault> {
    const MOST_CROSSINGS: usize = 1 << 24;
    let mut crossings = Vec::new();
    for &[a, b] in edges {
        let ([x, top], [end_x, bottom]) = if a[1] < b[1] { (a, b) } else { (b, a) };
        for row in first_after(top)..first_after(bottom) {
            let along = (f64::from(row) + 0.5 - top) / (bottom - top);
            crossings.push((row, first_after(x + (end_x - x) * along)));
        }
        if crossings.len() > MOST_CROSSINGS {
            return Err("an outline is too intricate for its size".into());
        }
    }
    crossings.sort_unstable();
    for pair in crossings.chunks_exact(2).filter(|it| it[0] != it[1]) {
        let ((y, x), width) = (pair[0], pair[1].1.abs_diff(pair[0].1));
        push(Rect::new(x, y, width, 1), rects);
    }
    Ok(())
}

/// A line is a pixel thick, below or to the right of where it runs.
fn line([a, b]: [Corner; 2], rects: &mut Vec<Rect>) {
    let along = usize::from((b[1] - a[1]).abs() > (b[0] - a[0]).abs());
    let (a, b) = if a[along] < b[along] { (a, b) } else { (b, a) };
    for step in first_after(a[along])..first_after(b[along]) {
        let share = (f64::from(step) + 0.5 - a[along]) / (b[along] - a[along]);
        let mut pixel = [first_after(a[1 - along] + (b[1 - along] - a[1 - along]) * share); 2];
        pixel[along] = step;
        push(Rect::new(pixel[0], pixel[1], 1, 1), rects);
    }
}

/// Joins a rectangle to the last if it can, since the core is fastest with plain ones.
fn push(rect: Rect, rects: &mut Vec<Rect>) {
    match rects.last_mut() {
        Some(last)
            if (last.x, last.width, last.bottom()) == (rect.x, rect.width, rect.y)
                || (last.y, last.height, last.right()) == (rect.y, rect.height, rect.x) =>
        {
            *last = last.union(rect);
        }
        _ => rects.push(rect),
    }
}

/// The nearest whole pixel.
pub fn pixel(position: Vector2) -> Result<Point, Error> {
    let nearest = position.to_array().map(f64::from);
    let is_near = nearest.iter().all(|it| it.abs() < MAX_COORDINATE.into());
    is_near
        .then(|| nearest.map(first_after).into())
        .ok_or(Error::OutOfRange)
}

pub fn vector(point: Point) -> Vector2 {
    Vector2::new(point.x as f32, point.y as f32)
}

/// One pixel towards a side.
pub fn unit(side: Side) -> Vector2 {
    vector(side.unit())
}

pub fn velocity(motion: Vector2) -> Velocity {
    (motion.x, motion.y).into()
}

/// The reverse of [`velocity`].
pub fn motion(velocity: Velocity) -> Vector2 {
    Vector2::new(velocity.x(), velocity.y())
}

pub fn rect2(rect: Rect) -> Rect2 {
    Rect2::from_components(
        rect.x as f32,
        rect.y as f32,
        rect.width as f32,
        rect.height as f32,
    )
}

/// The side that a direction points to most.
pub fn side(direction: Vector2) -> Side {
    match (direction.x.abs() > direction.y.abs(), direction) {
        (true, it) if it.x < 0.0 => Side::Left,
        (true, _) => Side::Right,
        (false, it) if it.y < 0.0 => Side::Top,
        (false, _) => Side::Bottom,
    }
}

/// The other axis than that of `down`.
pub fn across(down: Vector2) -> Vector2 {
    Vector2::ONE - down.abs()
}

/// The turn and scale of a transform, at another origin.
pub fn with_origin(transform: Transform2D, origin: Vector2) -> Transform2D {
    Transform2D {
        origin,
        ..transform
    }
}
