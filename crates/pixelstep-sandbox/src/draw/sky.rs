//! What is behind the level.

use pixelstep::{Point, Rect};

use super::{Canvas, Ink, noise};

/// Draws sky, clouds and three ranges, which scroll more slowly the farther they are.
pub(super) fn draw(canvas: &mut Canvas, scroll: i32) {
    let (width, height) = (canvas.width(), canvas.height() as i32);
    let bands = [
        Ink::Sky0,
        Ink::Sky1,
        Ink::Sky2,
        Ink::Sky3,
        Ink::Sky4,
        Ink::Sky5,
    ];
    for (band, ink) in (0..).zip(bands) {
        let top = band * height / 9;
        canvas.fill(Rect::new(0, top, width, height as u32), ink);
        canvas.fill(Rect::new(0, top - 2, width, 1), ink);
    }
    clouds(canvas, scroll / 10);
    for x in 0..width as i32 {
        let (far, middle, near) = (x + scroll / 8, x + scroll / 4, x + scroll / 2);
        let peak = height * 5 / 8 - ridge(far, 61, 52) - ridge(far, 13, 7);
        let hill = height * 3 / 4 - swell(middle, 70, 36);
        let forest = height * 7 / 8 - swell(near, 90, 24) - pine(near);
        for (top, ink) in [(peak, Ink::Peak), (hill, Ink::Hill), (forest, Ink::Forest)] {
            canvas.fill(Rect::new(x, top, 1, (height - top).max(0) as u32), ink);
        }
        let snow_line = height * 5 / 8 - 42 + ridge(far, 3, 5);
        canvas.fill(
            Rect::new(x, peak, 1, (snow_line - peak).max(0) as u32),
            Ink::Cloud,
        );
    }
}

fn clouds(canvas: &mut Canvas, scroll: i32) {
    const SPACING: i32 = 110;
    let first = scroll.div_euclid(SPACING) - 1;
    for cloud in first..first + canvas.width() as i32 / SPACING + 3 {
        let x = cloud * SPACING + noise(cloud, 1) % 50 - scroll;
        let base = 34 + noise(cloud, 2) % 36;
        let mut puffs = Canvas::new(56, 18, Ink::Clear);
        for (puff, radius) in (0..).zip([5, 9, 7, 4]) {
            let radius = radius + noise(cloud, 3 + puff) as u32 % 3;
            puffs.ring(
                Point::new(9 + puff * 10, 19 - radius as i32 / 2),
                radius,
                radius + 1,
                Ink::Cloud,
            );
        }
        canvas.blit(&puffs, Point::new(x, base - 18));
    }
}

/// Straight lines between random heights, one every `period` columns.
fn ridge(x: i32, period: i32, height: i32) -> i32 {
    between(
        x.div_euclid(period),
        x.rem_euclid(period) * 256 / period,
        height,
    )
}

/// As `ridge`, rounded off.
fn swell(x: i32, period: i32, height: i32) -> i32 {
    let along = x.rem_euclid(period) * 256 / period;
    between(
        x.div_euclid(period),
        along * along * (768 - 2 * along) / 65536,
        height,
    )
}

/// The height `along` 256ths of the way from one post to the next. Posts are high and low in turn.
fn between(post: i32, along: i32, height: i32) -> i32 {
    let at = |post: i32| (post & 1) * height / 2 + noise(post, height) % (height / 2 + 1);
    (at(post) * (256 - along) + at(post + 1) * along) / 256
}

fn pine(x: i32) -> i32 {
    (6 + noise(x.div_euclid(9), 9) % 10 - 3 * (x.rem_euclid(9) - 4).abs()).max(0)
}
