//! Text over the picture, and the overlay of contacts.

use pixelstep::{Error, Point, Rect, Side};

use super::lens::Lens;
use super::{Canvas, Ink, sprites};
use crate::Sandbox;

pub(super) const BAR_HEIGHT: u32 = 11;
const MARGIN: i32 = 4;

/// What to draw over the level.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hud<'a> {
    /// Whether to leave out the bar of caption, rules and coins.
    pub hide_status: bool,
    /// Keys and what they do, for the bottom edge.
    pub keys: &'a [(&'a str, &'a str)],
    /// Whether to show the hero's box, contacts, slope and speed.
    pub overlay: bool,
    /// Takes the place of the level's caption.
    pub notice: Option<&'a str>,
    /// Shown in full, on red.
    pub error: Option<&'a str>,
}

pub(super) fn draw(
    canvas: &mut Canvas,
    lens: Lens,
    sandbox: &Sandbox,
    hud: &Hud,
) -> Result<(), Error> {
    if hud.overlay && sandbox.player().is_alive() {
        draw_overlay(canvas, lens, sandbox)?;
    }
    if !hud.hide_status {
        draw_status(canvas, sandbox, hud.notice);
    }
    draw_keys(canvas, hud.keys);
    let letters: Vec<char> = hud.error.unwrap_or_default().chars().collect();
    let per_line = (canvas.width() as i32 - 2 * MARGIN) / Canvas::LETTER_WIDTH;
    for (row, line) in (1..=6).zip(letters.chunks(per_line.max(1) as usize)) {
        let y = row * BAR_HEIGHT as i32;
        bar(canvas, y, Ink::Red);
        canvas.text(MARGIN, y + 2, &String::from_iter(line), Ink::White);
    }
    Ok(())
}

fn bar(canvas: &mut Canvas, y: i32, ink: Ink) {
    canvas.fill(Rect::new(0, y, canvas.width(), BAR_HEIGHT), ink);
}

/// Along the bottom edge, in as many rows as they need.
fn draw_keys(canvas: &mut Canvas, keys: &[(&str, &str)]) {
    let (mut x, mut row) = (canvas.width() as i32, 0);
    let mut places = Vec::new();
    for (key, meaning) in keys {
        let width = (key.len() + meaning.len()) as i32 * Canvas::LETTER_WIDTH + 4;
        if x + width > canvas.width() as i32 {
            (x, row) = (MARGIN, row + 1);
        }
        places.push((x, row));
        x += width + 9;
    }
    for ((key, meaning), (x, its_row)) in keys.iter().zip(places) {
        let y = canvas.height() as i32 - (row - its_row + 1) * BAR_HEIGHT as i32;
        if x == MARGIN {
            bar(canvas, y, Ink::Night);
        }
        let x = canvas.text(x, y + 2, key, Ink::Gold) + 4;
        canvas.text(x, y + 2, meaning, Ink::Silver);
    }
}

fn draw_status(canvas: &mut Canvas, sandbox: &Sandbox, notice: Option<&str>) {
    bar(canvas, 0, Ink::Night);
    let feet = sandbox.moved().position;
    let place = format!("{}, {}", feet.x, feet.y);
    canvas.text(
        MARGIN,
        2,
        notice.or(sandbox.caption()).unwrap_or(&place),
        Ink::Cream,
    );

    let rules = sandbox.rules();
    let (name, ink) = if rules.is_classic() {
        ("classic", Ink::Pink)
    } else if rules.is_top_down() {
        ("top-down", Ink::Silver)
    } else {
        ("default", Ink::Silver)
    };
    let rules = format!("{name}, slope_max {}", rules.slope_max());
    let x = canvas.width() as i32 - MARGIN - rules.len() as i32 * Canvas::LETTER_WIDTH;
    canvas.text(x, 2, &rules, ink);

    if let (coins, total @ 1..) = sandbox.coins() {
        let count = format!("{coins:2}/{total}");
        let width = 17 + count.len().max(5) as i32 * Canvas::LETTER_WIDTH;
        let x = canvas.width() as i32 - width;
        canvas.fill(
            Rect::new(x, BAR_HEIGHT as i32, width as u32, 10),
            Ink::Night,
        );
        sprites::draw(
            canvas,
            sprites::COIN[0],
            Point::new(x + 7, 18),
            1,
            sprites::LIFE_SIZE,
        );
        canvas.text(x + 13, 11, &count, Ink::Gold);
    }
}

fn draw_overlay(canvas: &mut Canvas, lens: Lens, sandbox: &Sandbox) -> Result<(), Error> {
    let (world, moved) = (sandbox.world(), sandbox.moved());
    let down = sandbox.down();
    let frame = lens.rect_to_screen(world.collider(sandbox.body())?.frame());
    let (feet, slope) = (
        lens.to_screen(moved.position),
        world.floor_slope(sandbox.body())?,
    );
    if let Some(slope) = slope {
        let longest = slope.run.max(slope.rise.abs());
        let (dx, dy) = (
            14 * slope.run / longest,
            -14 * down.unit().y * slope.rise / longest,
        );
        // On a slope the box stands on its uphill corner.
        let x = feet.x + slope.rise.signum() * frame.width as i32 / 2;
        let contact = Point::new(
            x,
            if down == Side::Top {
                frame.y - 1
            } else {
                feet.y
            },
        );
        canvas.line(contact.offset(-dx, -dy), contact.offset(dx, dy), Ink::White);
    }
    canvas.outline(frame, Ink::White);
    let hits = [moved.blocked_x, moved.blocked_y]
        .into_iter()
        .flatten()
        .map(|hit| (hit.side, Ink::Red));
    for (side, ink) in hits.chain(moved.floor.map(|_| (down, Ink::Gold))) {
        let edge = match side {
            Side::Left => Rect {
                x: frame.x - 1,
                width: 2,
                ..frame
            },
            Side::Right => Rect {
                x: frame.right() - 1,
                width: 2,
                ..frame
            },
            Side::Top => Rect {
                y: frame.y - 1,
                height: 2,
                ..frame
            },
            Side::Bottom => Rect {
                y: frame.bottom() - 1,
                height: 2,
                ..frame
            },
        };
        canvas.fill(edge, ink);
    }

    let velocity = sandbox.controller().velocity();
    let floor = moved.floor.map(|floor| sandbox.material(floor).name());
    let slope = slope.map(|slope| format!("{}:{}", slope.rise, slope.run));
    let lines = [
        (
            "feet",
            format!("{}, {}", moved.position.x, moved.position.y),
        ),
        (
            "speed",
            format!("{:+.2} {:+.2}", velocity.x(), velocity.y()),
        ),
        ("stance", sandbox.stance_name().into()),
        ("floor", floor.unwrap_or("-").into()),
        ("slope", slope.unwrap_or("-".into())),
    ];
    canvas.fill(Rect::new(0, BAR_HEIGHT as i32, 104, 48), Ink::Night);
    for (row, (name, value)) in (0..).zip(lines) {
        let y = BAR_HEIGHT as i32 + 2 + 9 * row;
        canvas.text(MARGIN, y, name, Ink::Silver);
        canvas.text(MARGIN + 36, y, &value, Ink::White);
    }
    Ok(())
}
