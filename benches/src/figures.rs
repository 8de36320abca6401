//! A loaded level's pixels as the segments and boxes that a physics engine takes.

use std::collections::BTreeMap;

use pixelstep::Shape;
use pixelstep_levels::Level;

type Xy = (i32, i32);

/// How far a segment may stray from the pixels, so that a slope becomes one segment.
const TOLERANCE: f64 = 1.0;

pub struct Figures {
    /// The ends of the segments round the solids.
    pub outline: Vec<[Xy; 2]>,
    /// The same solids, by their top-left and bottom-right corners. A slope takes many.
    pub boxes: Vec<[Xy; 2]>,
    /// The segments along their tops, from left to right.
    pub one_ways: Vec<[Xy; 2]>,
}

impl Figures {
    pub fn of(level: &Level) -> Self {
        let still = |kind| {
            let parts = level.parts().iter().filter(move |part| part.kind() == kind);
            parts.map(|part| match part.route().map(|route| route.position(0)) {
                Some(at) => part.shape().clone().with_origin((-at.x, -at.y)).unwrap(),
                None => part.shape().clone(),
            })
        };
        let solids: Vec<Shape> = still(pixelstep::Kind::Solid).collect();
        let one_ways = still(pixelstep::Kind::OneWay);
        Self {
            outline: solids.iter().flat_map(outline).collect(),
            boxes: solids.iter().flat_map(boxes).collect(),
            one_ways: one_ways
                .flat_map(|shape| outline(&shape))
                .filter(|[from, to]| from.0 < to.0)
                .collect(),
        }
    }
}

fn pixels(shape: &Shape) -> impl Iterator<Item = Xy> {
    let frame = shape.frame();
    (frame.y..frame.bottom())
        .flat_map(move |y| (frame.x..frame.right()).map(move |x| (x, y)))
        .filter(|&pixel| shape.contains(pixel))
}

/// Clockwise round the pixels.
fn outline(shape: &Shape) -> Vec<[Xy; 2]> {
    let mut sides: BTreeMap<Xy, Vec<Xy>> = BTreeMap::new();
    for (x, y) in pixels(shape) {
        let corners = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1), (x, y)];
        let neighbours = [(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)];
        for (side, neighbour) in corners.windows(2).zip(neighbours) {
            if !shape.contains(neighbour) {
                sides.entry(side[0]).or_default().push(side[1]);
            }
        }
    }
    let mut segments = Vec::new();
    for start in sides.keys().copied().collect::<Vec<_>>() {
        let ring: Vec<Xy> =
            std::iter::successors(Some(start), |at| sides.get_mut(at)?.pop()).collect();
        straighten(&ring, &mut segments);
    }
    segments
}

/// The algorithm of Ramer, Douglas and Peucker.
fn straighten(path: &[Xy], segments: &mut Vec<[Xy; 2]>) {
    let &[from, .., to] = path else { return };
    let offset = |(x, y): Xy| (f64::from(x - from.0), f64::from(y - from.1));
    let (dx, dy) = offset(to);
    let distance = |index: usize| {
        let (x, y) = offset(path[index]);
        let along = ((x * dx + y * dy) / (dx * dx + dy * dy).max(1.0)).clamp(0.0, 1.0);
        (x - along * dx).hypot(y - along * dy)
    };
    let farthest = (0..path.len()).max_by(|&a, &b| distance(a).total_cmp(&distance(b)));
    match farthest.filter(|&index| distance(index) > TOLERANCE) {
        Some(corner) => {
            straighten(&path[..=corner], segments);
            straighten(&path[corner..], segments);
        }
        None => segments.push([from, to]),
    }
}

/// Each is as wide as it can be, and then as deep.
fn boxes(shape: &Shape) -> Vec<[Xy; 2]> {
    let (mut rest, mut boxes) = (shape.clone(), Vec::new());
    for (left, top) in pixels(shape) {
        let right = (left..).find(|&x| !rest.contains((x, top))).unwrap();
        if right > left {
            let is_full = |y| (left..right).all(|x| rest.contains((x, y)));
            let bottom = (top..).find(|&y| !is_full(y)).unwrap();
            let taken = Shape::rect(right.abs_diff(left), bottom.abs_diff(top)).unwrap();
            rest.carve(&taken, (left, top));
            boxes.push([(left, top), (right, bottom)]);
        }
    }
    boxes
}
