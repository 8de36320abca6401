//! A shape's spans and outline, against its pixels taken one at a time.

use pixelstep::{MAX_SHAPE_SIZE, Point, Rect, Shape};

use crate::support::rect;

/// Noise of several grains, in sizes that cross the borders of words and chunks.
fn shapes() -> impl Iterator<Item = Shape> {
    let sizes = [(1, 1), (5, 7), (3, 64), (40, 65), (257, 9), (530, 130)];
    let grains = [(1, 2), (1, 9), (5, 2), (100, 3)];
    let cases = sizes
        .into_iter()
        .flat_map(move |size| grains.map(|grain| (size, grain)));
    cases.map(|((width, height), (grain, odds))| {
        let noise = |x: u32, y: u32| (x * 7919 + y * 104_729 + 5).wrapping_pow(3) >> 9;
        let shape = Shape::from_fn(width, height, |x, y| {
            noise(x / grain, y / grain) % odds != 0
        });
        shape.unwrap().with_origin((3, -70)).unwrap()
    })
}

fn plain_spans(shape: &Shape, area: Rect) -> Vec<Rect> {
    let mut spans = Vec::new();
    for y in area.y..area.bottom() {
        let columns: Vec<_> = (area.x..area.right())
            .filter(|&x| shape.contains((x, y)))
            .collect();
        let runs = columns.chunk_by(|left, right| left + 1 == *right);
        spans.extend(runs.map(|run| Rect::new(run[0], y, run.len() as u32, 1)));
    }
    spans
}

#[test]
fn spans_are_the_longest_runs_in_reading_order() {
    for shape in shapes().chain([rect(300, 70), Shape::empty(9, 9).unwrap()]) {
        let all = plain_spans(&shape, shape.frame());
        assert_eq!(Vec::from_iter(shape.row_spans()), all);
        for area in [
            Rect::new(-1, 72, 270, 66),
            Rect::new(-9, 0, 11, 75),
            Rect::new(0, 70, 0, 5),
        ] {
            assert_eq!(
                Vec::from_iter(shape.row_spans_in(area)),
                plain_spans(&shape, area)
            );
        }
        let everywhere = Rect::new(i32::MIN, i32::MIN, u32::MAX, u32::MAX);
        assert_eq!(Vec::from_iter(shape.row_spans_in(everywhere)), all);
    }
}

#[test]
fn an_outline_goes_once_along_every_open_side_with_the_pixels_on_its_right() {
    for shape in shapes() {
        let mut sides = Vec::new();
        for corners in shape.outline() {
            assert_eq!(
                corners.iter().min_by_key(|it| (it.y, it.x)),
                corners.first()
            );
            let edges = corners.iter().zip(corners.iter().cycle().skip(1));
            for (index, (&from, &to)) in edges.enumerate() {
                let step = Point::new((to.x - from.x).signum(), (to.y - from.y).signum());
                let is_first_level = corners[0].y == corners[1].y;
                assert_eq!(
                    (step.y == 0, step.x != 0),
                    ((index % 2 == 0) == is_first_level, step.y == 0)
                );
                let len = (to.x - from.x + to.y - from.y).abs();
                sides.extend((0..len).map(|along| (from + step * along, step)));
            }
        }
        let mut expected = Vec::new();
        for span in plain_spans(&shape, shape.frame()) {
            for at in (span.x..span.right()).map(|x| Point::new(x, span.y)) {
                let mut corner = at;
                for step in [(1, 0), (0, 1), (-1, 0), (0, -1)].map(Point::from) {
                    if !shape.contains(at + (step.y, -step.x)) {
                        expected.push((corner, step));
                    }
                    corner += step;
                }
            }
        }
        for list in [&mut sides, &mut expected] {
            list.sort_unstable_by_key(|&(at, step)| (at.x, at.y, step.x, step.y));
        }
        assert_eq!(sides, expected);
    }
}

#[test]
fn pixels_that_touch_at_a_corner_have_a_loop_each() {
    for text in ["#.\n.#", ".#\n#."] {
        let loops = Shape::from_text(text).unwrap().outline();
        assert_eq!(Vec::from_iter(loops.iter().map(Vec::len)), [4, 4]);
    }
}

#[test]
fn a_huge_shape_with_a_hole_has_two_loops() {
    let mut shape = rect(MAX_SHAPE_SIZE, 2048);
    shape.carve(&rect(128, 64), (256, 128));
    let frame = [(0, 0), (65_536, 0), (65_536, 2048), (0, 2048)];
    let hole = [(256, 128), (256, 192), (384, 192), (384, 128)];
    assert_eq!(shape.outline(), [frame, hole].map(|it| it.map(Point::from)));
}
