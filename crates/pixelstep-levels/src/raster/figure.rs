//! Rectangles, outlines and pictures, and the pixels that they cover: those whose centres they hold.

use std::rc::Rc;

use pixelstep::{MAX_SHAPE_SIZE, Rect, Shape};

use crate::error::Result;
use crate::raster::affine::{Affine, Xy, corners_of, rect_around, round};
use crate::source::image::Bitmap;
use crate::source::limits::check_size;

/// An outline as an editor stores it.
#[derive(Clone, Default)]
pub(crate) enum Outline {
    Point,
    #[default]
    Rectangle,
    Ellipse,
    Capsule,
    Polygon(Rc<[Xy]>),
    Polyline(Rc<[Xy]>),
}

impl Outline {
    pub(crate) fn points(&self) -> &[Xy] {
        match self {
            Self::Polygon(points) | Self::Polyline(points) => points,
            _ => &[],
        }
    }

    /// Whether it covers anything. `size` is that of the outlines that have no points.
    pub(crate) fn is_drawn(&self, size: Xy) -> bool {
        match self {
            Self::Point => false,
            Self::Polygon(points) | Self::Polyline(points) => points.len() > 1,
            _ => size != [0.0; 2],
        }
    }

    /// The points that it is drawn through.
    pub(crate) fn trace(&self, size: Xy, place: Affine) -> Vec<Xy> {
        let points = match self {
            Self::Point => vec![[0.0; 2]],
            Self::Rectangle => Affine::IDENTITY.corners(size).to_vec(),
            Self::Ellipse => rounded_box(size, size.map(|side| side / 2.0)),
            Self::Capsule => rounded_box(size, [size[0].min(size[1]) / 2.0; 2]),
            Self::Polygon(points) | Self::Polyline(points) => points.to_vec(),
        };
        points.into_iter().map(|point| place.apply(point)).collect()
    }
}

fn rounded_box([width, height]: Xy, radii: Xy) -> Vec<Xy> {
    const STEPS: u32 = 32;
    let quarter = (0..=STEPS).map(|step| {
        let (sin, cos) =
            libm::sincos(std::f64::consts::FRAC_PI_2 * f64::from(step) / f64::from(STEPS));
        [radii[0] * (1.0 - cos), radii[1] * (1.0 - sin)]
    });
    let mut points: Vec<_> = quarter.collect();
    for mirror in [
        &(|[x, y]: Xy| [width - x, y]) as &dyn Fn(Xy) -> Xy,
        &|[x, y]| [x, height - y],
    ] {
        points.extend(points.iter().rev().copied().map(mirror).collect::<Vec<_>>());
    }
    points
}

/// Pixels at a place, not yet worked out.
pub(crate) struct Figure {
    pub(crate) bounds: Rect,
    kind: Kind,
}

enum Kind {
    Full,
    Polygon(Vec<Xy>),
    Line(Vec<Xy>),
    Picture {
        bitmap: Rc<Bitmap>,
        part: Rect,
        to_part: Affine,
    },
}

/// A row, and its first and last column.
type Span = (i32, i32, i32);

impl Figure {
    pub(crate) fn outline(outline: &Outline, size: Xy, place: Affine) -> Result<Self> {
        let points = outline.trace(size, place);
        let around = rect_around(&points)?;
        // What has no thickness is still a floor or a wall, one pixel thick.
        let is_thin = around.width == 0 || around.height == 0;
        let at_least_one = Rect::new(
            around.x,
            around.y,
            around.width.max(1),
            around.height.max(1),
        );
        let is_rectangle = matches!(outline, Outline::Rectangle);
        if is_thin || (is_rectangle && place.keeps_rectangles_upright()) {
            return Self::new(at_least_one, Kind::Full);
        }
        if is_rectangle && size.contains(&0.0) || matches!(outline, Outline::Polyline(_)) {
            let bounds = Rect::new(around.x, around.y, around.width + 1, around.height + 1);
            return Self::new(bounds, Kind::Line(points));
        }
        Self::new(around, Kind::Polygon(points))
    }

    /// `part` of `bitmap`, whose top-left corner `place` takes as its origin.
    pub(crate) fn picture(bitmap: Rc<Bitmap>, part: Rect, place: Affine) -> Result<Self> {
        let around = rect_around(&place.corners([part.width, part.height].map(f64::from)))?;
        let bounds = Rect::new(
            around.x,
            around.y,
            around.width.max(1),
            around.height.max(1),
        );
        // Just short of the centre, so that a centre on an edge goes the way that `round` does.
        let to_part = Affine::IDENTITY
            .shift(corners_of(bounds)[0])
            .shift([0.5 - 1e-6; 2])
            .then(place.inverse());
        Self::new(
            bounds,
            Kind::Picture {
                bitmap,
                part,
                to_part,
            },
        )
    }

    fn new(bounds: Rect, kind: Kind) -> Result<Self> {
        check_size("a shape", bounds)?;
        Ok(Self { bounds, kind })
    }

    pub(crate) fn is_full(&self) -> bool {
        matches!(self.kind, Kind::Full)
    }

    pub(crate) fn points(&self) -> &[Xy] {
        match &self.kind {
            Kind::Polygon(points) | Kind::Line(points) => points,
            _ => &[],
        }
    }

    /// The work of [`shape`](Self::shape), in pixels or what takes as long.
    pub(crate) fn cost(&self) -> u64 {
        // A shape is stored in columns of 64 pixels.
        let area = u64::from(self.bounds.width) * u64::from(self.bounds.height.max(64));
        let length = |[a, b]: [Xy; 2]| ((a[0] - b[0]).abs() + (a[1] - b[1]).abs()) as u64 + 1;
        match &self.kind {
            Kind::Full => 0,
            Kind::Polygon(points) => area + 64 * edges(points).map(length).sum::<u64>(),
            Kind::Line(points) => 128 * edges(points).map(length).sum::<u64>(),
            Kind::Picture { .. } => area,
        }
    }

    /// Its pixels, with the top-left corner of its bounds as the origin.
    pub(crate) fn shape(&self) -> Result<Shape> {
        let Rect { width, height, .. } = self.bounds;
        match &self.kind {
            Kind::Full => Ok(Shape::rect(width, height)?),
            Kind::Polygon(points) => self.scan(polygon_spans(points)),
            Kind::Line(points) => self.draw(&line_spans(points)),
            Kind::Picture {
                bitmap,
                part,
                to_part,
            } => Ok(Shape::from_fn(width, height, |x, y| {
                let [u, v] = to_part.apply([x, y].map(f64::from));
                (0.0..f64::from(part.width)).contains(&u)
                    && (0.0..f64::from(part.height)).contains(&v)
                    && bitmap.get(i64::from(part.x) + u as i64, i64::from(part.y) + v as i64)
            })?),
        }
    }

    /// For spans in reading order that cover much of the bounds.
    fn scan(&self, spans: Vec<Span>) -> Result<Shape> {
        let Rect {
            x: left,
            y: top,
            width,
            height,
        } = self.bounds;
        let mut spans = spans.into_iter().peekable();
        Ok(Shape::from_fn(width, height, |x, y| {
            let (x, y) = (left + x as i32, top + y as i32);
            while spans
                .next_if(|&(row, _, last)| (row, last) < (y, x))
                .is_some()
            {}
            spans
                .peek()
                .is_some_and(|&(row, first, _)| row == y && first <= x)
        })?)
    }

    /// For spans in any order that cover little of the bounds.
    fn draw(&self, spans: &[Span]) -> Result<Shape> {
        let mut shape = Shape::empty(self.bounds.width, self.bounds.height)?;
        for block in spans.chunk_by(|a, b| (a.0 + 1, a.1, a.2) == *b) {
            let (top, first, last) = block[0];
            let brush = Shape::rect(
                (last.abs_diff(first) + 1).min(MAX_SHAPE_SIZE),
                block.len() as u32,
            )?;
            shape.fill(&brush, (first - self.bounds.x, top - self.bounds.y));
        }
        Ok(shape)
    }
}

fn edges(points: &[Xy]) -> impl Iterator<Item = [Xy; 2]> {
    points
        .iter()
        .zip(points.iter().cycle().skip(1))
        .map(|(&a, &b)| [a, b])
}

/// For each pixel whose centre the edge passes along `axis`, the other coordinate there.
fn crossings([a, b]: [Xy; 2], axis: usize) -> impl Iterator<Item = (i32, f64)> {
    let [a, b] = if a[axis] <= b[axis] { [a, b] } else { [b, a] };
    let other = 1 - axis;
    (round(a[axis]) as i32..round(b[axis]) as i32).map(move |pixel| {
        let along = f64::from(pixel) + 0.5 - a[axis];
        (
            pixel,
            a[other] + along * (b[other] - a[other]) / (b[axis] - a[axis]),
        )
    })
}

/// Even-odd, with a centre on an edge inside on both sides, so that mirrored slopes match.
fn polygon_spans(points: &[Xy]) -> Vec<Span> {
    let mut all: Vec<_> = edges(points).flat_map(|edge| crossings(edge, 1)).collect();
    all.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    let pairs = all.as_chunks().0.iter();
    let spans = pairs.map(|&[(y, left), (_, right)]| {
        (y, (left - 0.5).ceil() as i32, (right - 0.5).floor() as i32)
    });
    spans.filter(|(_, first, last)| first <= last).collect()
}

/// One pixel thick, with the top of a floor where that of a polygon would be.
fn line_spans(points: &[Xy]) -> Vec<Span> {
    let mut spans: Vec<Span> = Vec::new();
    for edge @ [a, b] in edges(points).take(points.len() - 1) {
        let is_steep = (a[1] - b[1]).abs() > (a[0] - b[0]).abs();
        // A line along the centres of pixels goes the way that its bounds were rounded.
        let across = usize::from(!is_steep);
        let least = round(a[across].min(b[across]));
        for (pixel, other) in crossings(edge, usize::from(is_steep)) {
            let other = (other - 0.5).ceil().max(least) as i32;
            let (x, y) = if is_steep {
                (other, pixel)
            } else {
                (pixel, other)
            };
            match spans.last_mut() {
                Some(span) if (span.0, span.2 + 1) == (y, x) => span.2 = x,
                _ => spans.push((y, x, x)),
            }
        }
    }
    spans
}
