//! Random shapes.

use pixelstep::Shape;
use proptest::prelude::*;

#[derive(Clone, Copy, Debug)]
pub(super) enum Outline {
    Rect,
    Oval,
    /// Filled under a line that rises by this many quarter pixels a column.
    Ramp(i32),
    Diagonal(i32),
    /// This many pixels in 16, at random.
    Noise(u64, u64),
    /// Ground that wanders by up to this much a column.
    Hills(u64, i32),
    /// All but an oval, which has ground for every down.
    Cave,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Blob(pub u32, pub u32, pub Outline);

fn random(seed: u64, x: u32, y: u32) -> u64 {
    let mixed = (seed ^ u64::from(x) << 32 ^ u64::from(y)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 32
}

impl Blob {
    pub(super) fn shape(self) -> Shape {
        let Self(width, height, outline) = self;
        let (w, h) = (width as i32, height as i32);
        let line = |rise: i32, x: u32| h / 2 - (x as i32 - w / 2) * rise / 4;
        match outline {
            Outline::Rect => Shape::rect(width, height),
            Outline::Oval => Shape::ellipse(width, height),
            Outline::Ramp(rise) => Shape::from_fn(width, height, |x, y| y as i32 >= line(rise, x)),
            Outline::Diagonal(rise) => {
                Shape::from_fn(width, height, |x, y| y as i32 == line(rise, x))
            }
            Outline::Noise(seed, density) => {
                Shape::from_fn(width, height, |x, y| random(seed, x, y) % 16 < density)
            }
            Outline::Cave => {
                let mut rock = Shape::rect(width, height).unwrap();
                rock.carve(&Shape::ellipse(width - 8, height - 8).unwrap(), (4, 4));
                Ok(rock)
            }
            Outline::Hills(seed, most) => {
                let tops: Vec<i32> = (0..width)
                    .scan(h / 2, |top, x| {
                        *top = (*top + random(seed, x / 5, 0) as i32 % (most + 1)).clamp(0, h - 1);
                        Some(*top)
                    })
                    .collect();
                Shape::from_fn(width, height, |x, y| y as i32 >= tops[x as usize])
            }
        }
        .unwrap()
    }
}

pub(super) fn outline() -> impl Strategy<Value = Outline> {
    prop_oneof![
        4 => Just(Outline::Rect),
        1 => Just(Outline::Oval),
        2 => (-14..=14).prop_map(Outline::Ramp),
        1 => (-9..=9).prop_map(Outline::Diagonal),
        1 => (any::<u64>(), 1..16u64).prop_map(|(seed, density)| Outline::Noise(seed, density)),
    ]
}

pub(super) fn blob(
    width: impl Strategy<Value = u32>,
    height: impl Strategy<Value = u32>,
) -> impl Strategy<Value = Blob> {
    (width, height, outline()).prop_map(|(width, height, outline)| Blob(width, height, outline))
}

/// Mostly small, sometimes one pixel, and sometimes wider or taller than a word.
pub(super) fn body_blob() -> impl Strategy<Value = Blob> {
    prop_oneof![12 => blob(2..14u32, 2..14u32), 2 => blob(1..2u32, 1..3u32), 1 => blob(24..70u32, 1..5u32), 1 => blob(1..5u32, 30..70u32)]
}
