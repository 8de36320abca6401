//! Drawing the pixels, under Visible Collision Shapes.

use godot::classes::{Engine, RenderingServer};
use godot::prelude::*;
use pixelstep::{Kind, Rect, World};

use crate::raster::rect2;

/// How far from the characters the pixels are drawn.
const REACH: i32 = 512;

pub struct Overlay {
    canvas: Rid,
    item: Option<Rid>,
    frame: Option<u64>,
}

impl Overlay {
    pub fn new(canvas: Rid) -> Self {
        Self {
            canvas,
            item: None,
            frame: None,
        }
    }

    /// It draws once a frame, however many characters ask.
    pub fn draw(&mut self, world: &World) {
        let frame = Engine::singleton().get_process_frames();
        if self.frame.replace(frame) == Some(frame) {
            return;
        }
        let mut server = RenderingServer::singleton();
        let item = *self.item.get_or_insert_with(|| server.canvas_item_create());
        server.canvas_item_set_parent(item, self.canvas);
        server.canvas_item_set_z_index(item, RenderingServer::CANVAS_ITEM_Z_MAX);
        server.canvas_item_clear(item);

        let shown = || {
            world
                .colliders()
                .map(|(_, it)| it)
                .filter(|it| it.is_enabled())
        };
        let bodies = shown()
            .filter(|it| it.kind().is_body())
            .map(|it| it.frame());
        let Some(near) = bodies.reduce(Rect::union) else {
            return;
        };
        for collider in shown() {
            let color = match collider.kind() {
                Kind::Solid => Color::MAGENTA,
                Kind::OneWay => Color::YELLOW,
                Kind::Sensor => Color::CYAN,
                _ => Color::LIME,
            };
            let (at, more) = (collider.position(), 2 * REACH as u32);
            let (x, y) = (near.x - at.x - REACH, near.y - at.y - REACH);
            for span in collider.shape().row_spans_in(Rect::new(
                x,
                y,
                near.width + more,
                near.height + more,
            )) {
                let span = Rect::new(span.x + at.x, span.y + at.y, span.width, span.height);
                server.canvas_item_add_rect(item, rect2(span), color.with_alpha(0.4));
            }
        }
    }
}

impl Drop for Overlay {
    fn drop(&mut self) {
        if let Some(item) = self.item {
            RenderingServer::singleton().free_rid(item);
        }
    }
}
