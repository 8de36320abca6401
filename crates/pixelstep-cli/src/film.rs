//! Films a sandbox as a GIF.

use anyhow::Result;
use gif::{DisposalMethod, Encoder, Frame, Repeat};
use pixelstep::Rect;
use pixelstep_sandbox::{Camera, Canvas, Hud, Ink, Sandbox, TICKS_PER_SECOND, View};

use crate::output::Output;

/// Browsers slow down a GIF that asks for 60 frames a second.
const TICKS_PER_FRAME: u64 = 2;
const ZOOM: u16 = 2;

pub(crate) struct Film {
    encoder: Encoder<Output>,
    view: View,
    shown: Canvas,
}

impl Film {
    /// Begins with a frame of the sandbox as it is.
    pub(crate) fn new(output: Output, sandbox: &Sandbox) -> Result<Self> {
        let [width, height] = [View::WIDTH, View::HEIGHT].map(|side| side as u16 * ZOOM);
        let mut encoder = Encoder::new(output, width, height, &Ink::palette_bytes())?;
        encoder.set_repeat(Repeat::Infinite)?;
        let shown = Canvas::new(View::WIDTH, View::HEIGHT, Ink::Clear);
        let mut film = Self {
            encoder,
            view: View::new(sandbox, Camera::Paging),
            shown,
        };
        film.shoot(sandbox)?;
        Ok(film)
    }

    /// Call it after each tick.
    pub(crate) fn shoot(&mut self, sandbox: &Sandbox) -> Result<()> {
        self.view.follow(sandbox);
        if !sandbox.ticks().is_multiple_of(TICKS_PER_FRAME) {
            return Ok(());
        }
        let canvas = self.view.draw(sandbox, &Hud::default())?;
        let (changes, area) = changes(&self.shown, canvas);
        self.shown.clone_from(canvas);
        // Delays are whole hundredths of a second, so they vary to keep time.
        let hundredths = |ticks: u64| ticks * 100 / u64::from(TICKS_PER_SECOND);
        Ok(self.encoder.write_frame(&Frame {
            delay: (hundredths(sandbox.ticks() + TICKS_PER_FRAME) - hundredths(sandbox.ticks()))
                as u16,
            dispose: DisposalMethod::Keep,
            transparent: Some(Ink::Clear as u8),
            left: area.x as u16 * ZOOM,
            top: area.y as u16 * ZOOM,
            width: area.width as u16 * ZOOM,
            height: area.height as u16 * ZOOM,
            buffer: changes.zoomed(area, ZOOM.into()).into(),
            ..Frame::default()
        })?)
    }

    pub(crate) fn finish(self) -> Result<Output> {
        Ok(self.encoder.into_inner()?)
    }
}

/// The pixels of `new` that differ from `old`, the rest being clear, and the rectangle round them.
fn changes(old: &Canvas, new: &Canvas) -> (Canvas, Rect) {
    let mut changes = Canvas::new(new.width(), new.height(), Ink::Clear);
    let mut area: Option<Rect> = None;
    let [old, new] = [old, new].map(|canvas| canvas.pixels().chunks(canvas.width() as usize));
    for (y, (old, new)) in (0..).zip(old.zip(new)) {
        let mut span = None;
        for (x, (&old, &new)) in (0..).zip(old.iter().zip(new)) {
            if old as u8 != new as u8 {
                changes.put(x, y, new);
                span.get_or_insert((x, x)).1 = x;
            }
        }
        if let Some((first, last)) = span {
            let row = Rect::new(first, y, last.abs_diff(first) + 1, 1);
            area = Some(area.map_or(row, |area| area.union(row)));
        }
    }
    (changes, area.unwrap_or(Rect::new(0, 0, 1, 1)))
}
