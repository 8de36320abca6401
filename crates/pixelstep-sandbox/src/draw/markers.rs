//! Points out objects, with a box and a name.

use pixelstep::Rect;

use super::{Canvas, Ink};

/// A box is drawn this far from each corner, so that a big zone gets only brackets.
const ARM: u32 = 18;
/// A point gets a box of this size.
const MIN_SIDE: u32 = 5;
const MAX_LETTERS: usize = 16;
const MAX_LABELS: usize = 512;
/// A label is not repeated within this many pixels, so a row of coins is named once.
const REPEAT_DISTANCE: u32 = 96;

impl Canvas {
    /// The colour of [`markers`](Self::markers).
    pub const MARKER: Ink = Ink::Teal;

    /// Boxes each rectangle, and writes its label above it if no other label is in the way.
    pub fn markers<'a>(&mut self, markers: impl Iterator<Item = (Rect, &'a str)>) {
        let mut written: Vec<(Rect, &str)> = Vec::new();
        for (area, label) in markers {
            let area = at_least(area, MIN_SIDE);
            if area.intersection(self.area()).is_none() {
                continue;
            }
            // The dark line inside keeps it in sight against the sky.
            let inside = Rect::new(area.x + 1, area.y + 1, area.width - 2, area.height - 2);
            self.brackets(inside, Ink::Night);
            self.brackets(area, Self::MARKER);
            if written.len() == MAX_LABELS {
                continue;
            }
            let width = label.chars().take(MAX_LETTERS).count() as i32 * Self::LETTER_WIDTH + 1;
            let x = area.x + (area.width.min(32) as i32 - width) / 2;
            let x = x.min(self.width() as i32 - width).max(0);
            let tag = Rect::new(x, (area.y - 10).max(0), width as u32, 9);
            let is_in_the_way = |&(other, text): &(Rect, &str)| {
                let distance = other.x.abs_diff(tag.x).max(other.y.abs_diff(tag.y));
                other.intersection(tag).is_some() || (distance < REPEAT_DISTANCE && text == label)
            };
            if !written.iter().any(is_in_the_way) {
                written.push((tag, label));
            }
        }
        for (tag, label) in written {
            let text = label.chars().take(MAX_LETTERS);
            let text: String = text.map(|c| if c.is_control() { ' ' } else { c }).collect();
            for (dx, dy) in [(0, 1), (2, 1), (1, 0), (1, 2)] {
                self.text(tag.x + dx, tag.y + dy, &text, Ink::Night);
            }
            self.text(tag.x + 1, tag.y + 1, &text, Ink::Mist);
        }
    }

    fn brackets(&mut self, area: Rect, ink: Ink) {
        let [across, down] = [area.width, area.height].map(|side| side.min(ARM));
        for (x, arm_x) in [
            (area.x, area.x),
            (area.right() - 1, area.right() - across as i32),
        ] {
            for (y, arm_y) in [
                (area.y, area.y),
                (area.bottom() - 1, area.bottom() - down as i32),
            ] {
                self.fill(Rect::new(arm_x, y, across, 1), ink);
                self.fill(Rect::new(x, arm_y, 1, down), ink);
            }
        }
    }
}

/// Grows a small rectangle round its middle.
fn at_least(area: Rect, side: u32) -> Rect {
    let [wider, taller] = [area.width, area.height].map(|length| side.saturating_sub(length));
    Rect::new(
        area.x - wider as i32 / 2,
        area.y - taller as i32 / 2,
        area.width + wider,
        area.height + taller,
    )
}
