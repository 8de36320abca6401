//! Draws a sandbox on the CPU.

mod actors;
mod canvas;
mod hud;
mod ink;
mod lens;
mod machines;
mod markers;
mod scenery;
mod sky;
mod sprites;
mod texture;

use pixelstep::{Error, Point, Rect};

pub use self::canvas::Canvas;
pub use self::hud::Hud;
pub use self::ink::Ink;
pub use self::lens::Camera;
use self::lens::{Axis, Lens, Scene};
use self::scenery::Scenery;
use crate::Sandbox;

/// A screen that shows one sandbox. Make a new one for another level.
///
/// A big hero's level is shrunk by a whole number, so that about as many tiles are in sight.
pub struct View {
    canvas: Canvas,
    camera: Camera,
    axes: [Axis; 2],
    shrink: i32,
    scenery: Scenery,
}

impl View {
    /// In screen pixels.
    pub const WIDTH: u32 = 384;
    /// In screen pixels.
    pub const HEIGHT: u32 = 216;

    /// A view with the hero in the middle.
    pub fn new(sandbox: &Sandbox, camera: Camera) -> Self {
        let canvas = Canvas::new(Self::WIDTH, Self::HEIGHT, Ink::Night);
        Self {
            axes: Scene::both(sandbox, camera, canvas.area()).map(Axis::centred),
            canvas,
            camera,
            shrink: sandbox.scale(),
            scenery: Scenery::default(),
        }
    }

    /// Changes the screen's size from [`WIDTH`](Self::WIDTH) by [`HEIGHT`](Self::HEIGHT).
    pub fn resize(&mut self, sandbox: &Sandbox, width: u16, height: u16) {
        self.canvas = Canvas::new(width.into(), height.into(), Ink::Night);
        self.axes = Scene::both(sandbox, self.camera, self.canvas.area()).map(Axis::centred);
    }

    /// Moves the camera. Call it after each tick.
    pub fn follow(&mut self, sandbox: &Sandbox) {
        for (axis, scene) in
            self.axes
                .iter_mut()
                .zip(Scene::both(sandbox, self.camera, self.canvas.area()))
        {
            axis.follow(self.camera, scene);
        }
    }

    /// The level pixel that a screen pixel shows.
    pub fn to_level(&self, screen: Point) -> Point {
        self.lens().to_level(screen)
    }

    /// How many level pixels a screen pixel is across.
    pub fn shrink(&self) -> u32 {
        self.shrink as u32
    }

    /// Draws a frame.
    pub fn draw(&mut self, sandbox: &Sandbox, hud: &Hud) -> Result<&Canvas, Error> {
        let (lens, canvas) = (self.lens(), &mut self.canvas);
        sky::draw(canvas, self.axes[0].at);
        actors::draw_fields(canvas, lens, sandbox);
        self.scenery.draw(canvas, lens, sandbox.world());
        let markers = (sandbox.markers().iter())
            .filter(|it| it.id.is_none_or(|id| sandbox.world().contains(id)));
        canvas.markers(markers.map(|marker| (lens.rect_to_screen(marker.bounds), &*marker.label)));
        black_out_around(canvas, lens.rect_to_screen(sandbox.bounds()));
        actors::draw(canvas, lens, sandbox);
        hud::draw(canvas, lens, sandbox, hud)?;
        Ok(canvas)
    }

    fn lens(&self) -> Lens {
        Lens {
            corner: Point::new(self.axes[0].at, self.axes[1].at),
            shrink: self.shrink,
        }
    }
}

/// Covers what is beside and below a level that is smaller than the screen.
fn black_out_around(canvas: &mut Canvas, level: Rect) {
    let all = canvas.area();
    let left = Rect {
        width: level.x.max(0) as u32,
        ..all
    };
    for area in [
        left,
        Rect {
            x: level.right(),
            ..all
        },
        Rect {
            y: level.bottom(),
            ..all
        },
    ] {
        canvas.fill(area, Ink::Night);
    }
}

/// A number from 0 to 65,535 that looks random and is always the same for a place.
fn noise(x: i32, y: i32) -> i32 {
    let mixed = (x as u32).wrapping_mul(0x9e37_79b1) ^ (y as u32).wrapping_mul(0x85eb_ca6b);
    ((mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d) >> 16) as i32
}
