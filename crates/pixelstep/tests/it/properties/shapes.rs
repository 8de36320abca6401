//! Shapes hold the pixels that they were given, across words and chunks.

use pixelstep::{Collider, MAX_SHAPE_SIZE, Rect, Shape, World};
use proptest::collection::vec;
use proptest::prelude::*;

use super::blob::blob;
use crate::support::rect;

fn picture(text: &str) -> Shape {
    Shape::from_text(&text.replace(' ', "\n")).unwrap()
}

fn checksum(shape: &Shape) -> u64 {
    let mut world = World::new();
    world.add(Collider::solid(shape.clone())).unwrap();
    world.checksum()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, ..super::config() })]

    #[test]
    fn edits_match_a_grid_of_booleans(base in blob(1..600u32, 1..200u32), edits in vec((blob(1..400u32, 1..140u32), -100..500, -100..200, any::<bool>()), 0..4)) {
        let (width, height) = (base.0, base.1);
        let (original, mut shape) = (base.shape(), base.shape());
        let kept = shape.clone();
        let points = || (0..height as i32).flat_map(|y| (0..width as i32).map(move |x| (x, y)));
        let mut grid: Vec<bool> = points().map(|point| shape.contains(point)).collect();
        for (brush, left, top, fill) in edits {
            let brush = brush.shape();
            let covered = points().zip(&mut grid).filter(|&((x, y), _)| brush.contains((x - left, y - top)));
            let changed = covered.map(|(_, pixel)| u64::from(std::mem::replace(pixel, fill) != fill)).sum::<u64>();
            prop_assert_eq!(if fill { shape.fill(&brush, (left, top)) } else { shape.carve(&brush, (left, top)) }, changed);
        }
        let drawn = |at: &dyn Fn(u32, u32) -> (u32, u32)| Shape::from_fn(width, height, |x, y| grid[(at(x, y).1 * width + at(x, y).0) as usize]).unwrap();
        prop_assert!(points().zip(&grid).all(|(point, &set)| shape.contains(point) == set));
        prop_assert_eq!(checksum(&shape), checksum(&drawn(&|x, y| (x, y))));
        prop_assert_eq!(shape.flipped_x(), drawn(&|x, y| (width - 1 - x, y)));
        prop_assert_eq!(shape.flipped_y(), drawn(&|x, y| (x, height - 1 - y)));
        let pixels = points().zip(&grid).filter(|(_, set)| **set).map(|((x, y), _)| Rect::new(x, y, 1, 1));
        prop_assert_eq!(shape.bounds(), pixels.reduce(Rect::union));
        prop_assert_eq!(kept, original);
    }

    #[test]
    fn polygons_and_ellipses_are_symmetric(corners in vec((0..40, 0..90), 1..7), width in 1..90u32, height in 1..90u32) {
        let corners = [&[(0, 0), (40, 90)], &corners[..]].concat();
        let mirrored: Vec<_> = corners.iter().map(|&(x, y)| (40 - x, y)).collect();
        prop_assert_eq!(Shape::polygon(&corners)?.flipped_x(), Shape::polygon(&mirrored)?);
        let ellipse = Shape::ellipse(width, height)?;
        prop_assert_eq!(&ellipse.flipped_x().flipped_y(), &ellipse);
        prop_assert_eq!(ellipse.bounds(), Some(ellipse.frame()));
    }
}

#[test]
fn builders_draw_what_they_say() {
    assert_eq!(
        Shape::polygon(&[(0, 3), (3, 0), (3, 3)]).unwrap(),
        picture("..# .## ###")
    );
    assert_eq!(
        Shape::polygon(&[
            (0, 0),
            (1, 0),
            (1, 1),
            (2, 1),
            (2, 0),
            (3, 0),
            (3, 2),
            (0, 2)
        ])
        .unwrap(),
        picture("#.# ###")
    );
    assert_eq!(
        Shape::polygon(&[(-2, -1), (2, -1), (2, 0), (-2, 0)])
            .unwrap()
            .bounds(),
        Some(Rect::new(-2, -1, 4, 1))
    );
    assert_eq!(
        Shape::ellipse(6, 4).unwrap(),
        picture(".####. ###### ###### .####.")
    );
    assert_eq!(
        Shape::from_text("\u{feff}\r\n  #\r\n\r\n  .#  \r\n\r\n").unwrap(),
        picture("#. .. .#")
    );
    assert!(
        Shape::from_text("").is_err()
            && Shape::polygon::<(i32, i32)>(&[]).is_err()
            && Shape::from_tiles(u32::MAX, 1, (2, 2), |_, _| None).is_err()
    );
}

#[test]
fn a_set_origin_is_mirrored_with_the_pixels() {
    let turned = picture("##. ...").with_origin((1, 2)).unwrap().flipped_x();
    assert_eq!(
        (turned.origin(), turned.bounds()),
        ((2, 2).into(), Some(Rect::new(-1, -2, 2, 1)))
    );
}

#[test]
fn the_largest_shape_can_be_edited() {
    let mut shape = Shape::empty(MAX_SHAPE_SIZE, MAX_SHAPE_SIZE).unwrap();
    assert_eq!(shape.fill(&rect(9, 9), (65_530, 65_530)), 36);
    assert_eq!(shape.carve(&rect(9, 9), (i32::MAX, i32::MIN)), 0);
    assert!(shape.contains((65_535, 65_535)) && !shape.contains((i32::MIN, i32::MAX)));
    assert!(Shape::rect(MAX_SHAPE_SIZE + 1, 1).is_err());
}

#[test]
fn a_big_rectangle_keeps_its_other_pixels_when_it_is_carved() {
    let sizes = [
        1,
        63,
        64,
        65,
        255,
        257,
        1000,
        4097,
        16_385,
        MAX_SHAPE_SIZE - 1,
        MAX_SHAPE_SIZE,
    ];
    for (width, height) in sizes
        .into_iter()
        .flat_map(|width| sizes.map(|height| (width, height)))
    {
        let (mut shape, (w, h)) = (rect(width, height), (width as i32, height as i32));
        let mut holes = std::collections::BTreeSet::new();
        // Each brush hangs over an edge or a corner, but for the one in the middle.
        let spots = [0, w / 2, w - 1]
            .map(|x| [0, h / 2, h - 1].map(|y| (x, y)))
            .concat();
        let round = |(x, y): (i32, i32), reach: i32| {
            (x - reach..=x + reach).flat_map(move |x| (y - reach..=y + reach).map(move |y| (x, y)))
        };
        let frame = shape.frame();
        for &(x, y) in &spots {
            let new = round((x, y), 1)
                .filter(|&at| frame.contains(at) && holes.insert(at))
                .count();
            assert_eq!(shape.carve(&rect(3, 3), (x - 1, y - 1)), new as u64);
        }
        assert_eq!(
            shape.pixel_count(),
            u64::from(width) * u64::from(height) - holes.len() as u64
        );
        let mut world = World::new();
        world.add(Collider::solid(shape.clone())).unwrap();
        let diagonal = (0..100).map(|step| (w * step / 100, h - 1 - h * step / 100));
        for at in spots
            .iter()
            .flat_map(|&spot| round(spot, 2))
            .chain(diagonal)
        {
            let expected = frame.contains(at) && !holes.contains(&at);
            assert_eq!(shape.contains(at), expected, "{at:?} of {width}x{height}");
            assert_eq!(
                world
                    .overlaps_point(at, pixelstep::Filter::ALL)
                    .unwrap()
                    .len(),
                usize::from(expected)
            );
        }
        for &(x, y) in &spots {
            shape.fill(&rect(3, 3), (x - 1, y - 1));
        }
        assert_eq!(checksum(&shape), checksum(&rect(width, height)));
    }
}
