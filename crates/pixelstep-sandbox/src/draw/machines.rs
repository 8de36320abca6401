//! Draws rides, and belts, gates and gravity fields, whose moving arrows say what they do.

use pixelstep::{Collider, Point, Rect, Side};

use super::lens::Lens;
use super::{Canvas, Ink, texture};
use crate::Sandbox;
use crate::rides::{Rides, Rope, SeeSaw};

/// The arrows keep pace with what it carries.
pub(super) fn draw_belt(canvas: &mut Canvas, lens: Lens, belt: &Collider, clock: u64) {
    // The texture goes by the origin, so this moves the pattern and leaves the pixels in place.
    let shift = Point::new((belt.surface_speed() * (clock % 1024) as f32) as i32, 0);
    if let Ok(shape) = belt.shape().clone().with_origin(shift) {
        let scrolled = Collider::solid(shape).at(belt.position() + shift);
        let scrolled = scrolled.with_surface_speed(belt.surface_speed());
        texture::draw(canvas, lens, &scrolled, &[]);
    }
}

/// A striped bar, with arrows that pass through it the way that the hero can.
pub(super) fn draw_gate(canvas: &mut Canvas, lens: Lens, gate: &Collider, clock: u64) {
    let (bar, way) = (lens.rect_to_screen(gate.frame()), gate.down().opposite());
    for y in bar.y..bar.bottom() {
        let ink = [Ink::Teal, Ink::White][((y - bar.y) / 4 % 2) as usize];
        canvas.fill(Rect::new(bar.x, y, bar.width, 1), ink);
    }
    canvas.outline(bar, Ink::Night);
    let middle = bar.x + bar.width as i32 / 2;
    for y in (bar.y + 10..bar.bottom()).step_by(18) {
        for ahead in [-8, 4] {
            let tip = Point::new(middle, y) + way.unit() * (ahead + (clock / 4 % 12) as i32);
            draw_arrow(canvas, tip, way, Ink::Night);
            draw_arrow(canvas, tip - way.unit(), way, Ink::Lime);
        }
    }
}

/// Rising arrows between two dotted lines.
pub(super) fn draw_field(canvas: &mut Canvas, lens: Lens, field: &Collider, clock: u64) {
    const SPACING: i32 = 16;
    let area = lens.rect_to_screen(field.frame());
    for y in (area.y..area.bottom()).step_by(2) {
        canvas.put(area.x, y, Ink::Plum);
        canvas.put(area.right() - 1, y, Ink::Plum);
    }
    let risen = (clock / 2 % SPACING as u64) as i32;
    for (column, x) in (0..).zip((area.x + SPACING / 2..area.right()).step_by(SPACING as usize)) {
        let first = area.y + (column * SPACING / 2 - risen).rem_euclid(SPACING);
        for y in (first..area.bottom() - 3).step_by(SPACING as usize) {
            draw_arrow(canvas, Point::new(x, y), Side::Top, Ink::Violet);
        }
    }
}

/// The parts that are no colliders: the see-saw's trestle, and the rope.
pub(super) fn draw_rides(canvas: &mut Canvas, lens: Lens, rides: &Rides, sandbox: &Sandbox) {
    let mut line = |from, to, ink| canvas.line(lens.to_screen(from), lens.to_screen(to), ink);
    for row in 2..SeeSaw::HEIGHT {
        let middle = rides.see_saw.pivot.offset(0, row);
        line(
            middle.offset(-row / 2 - 1, 0),
            middle.offset(row / 2, 0),
            Ink::Slate,
        );
    }
    let (mut path, knot) = (sandbox.controller().rope(sandbox.world()), rides.rope.knot);
    if path.is_empty() {
        path = vec![knot, knot.offset(0, Rope::LENGTH)];
    } else {
        path.push(
            sandbox
                .moved()
                .position
                .offset(0, -(sandbox.hero().height() as i32) / 2),
        );
    }
    for ends in path.windows(2) {
        line(ends[0].offset(-1, 0), ends[1].offset(-1, 0), Ink::Ochre);
        line(ends[0], ends[1], Ink::Bark);
    }
}

fn draw_arrow(canvas: &mut Canvas, tip: Point, way: Side, ink: Ink) {
    let Point { x, y } = way.unit();
    for across in [(y, x), (-y, -x)] {
        canvas.line(tip, tip + (Point::from(across) - (x, y)) * 3, ink);
    }
}
