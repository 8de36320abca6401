//! The PNG files that `check` writes.

use std::io::Write;

use anyhow::{Context, Result};
use pixelstep::{Point, Rect, Shape};
use pixelstep_levels::Level;
use pixelstep_sandbox::{Canvas, Ink, Sandbox};

use super::findings::Finding;
use super::surface::{is_steep, pixels, surface};

/// A bigger level is shrunk to fit, and a smaller picture is enlarged towards half of this.
const MAX_SIDE: u32 = 4096;
const MARGIN: i32 = 12;
const LEGEND_HEIGHT: u32 = 14;
const LEGEND_WIDTH: u32 = 420;

const WALKABLE: Ink = Ink::Lime;
const STEEP: Ink = Ink::Orange;
const ONE_WAY: Ink = Ink::Ice;
const MOVING: Ink = Ink::Gold;
const SENSOR: Ink = Ink::Plum;
const HERO: Ink = Ink::White;
const FINDING: Ink = Ink::Red;

/// Writes `solid`'s bounds, with its pixels opaque black and the rest clear.
pub(super) fn write_mask(file: impl Write, solid: &Shape) -> Result<()> {
    let area = solid
        .bounds()
        .context("there are no solid pixels to make a mask of")?;
    let mut encoder = png::Encoder::new(file, area.width, area.height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_filter(png::Filter::Up);
    let mut writer = encoder.write_header()?;
    let mut rows = writer.stream_writer()?;
    let mut row = vec![[0; 4]; area.width as usize];
    let mut spans = solid.row_spans().peekable();
    for y in area.y..area.bottom() {
        row.fill([0; 4]);
        while let Some(span) = spans.next_if(|span| span.y == y) {
            row[(span.x - area.x) as usize..][..span.width as usize].fill([0, 0, 0, 255]);
        }
        rows.write_all(row.as_flattened())?;
    }
    rows.finish()?;
    Ok(writer.finish()?)
}

/// Writes a map of the level's surfaces, with the findings ringed and numbered.
pub(super) fn write_map(
    file: impl Write,
    level: &Level,
    sandbox: &Sandbox,
    findings: &[Finding],
) -> Result<()> {
    let mut map = Map::new(sandbox.bounds(), sandbox.hero().scale() as u32);
    map.draw_level(level, sandbox.rules().slope_max().into());
    map.draw_platforms(level);
    let hero = sandbox.world().collider(sandbox.body())?.frame();
    map.canvas.outline(map.rect(hero), HERO);
    for (number, finding) in (1..).zip(findings) {
        let at = map.point(finding.at);
        map.canvas.ring(at, 7, 2, FINDING);
        map.canvas
            .text(at.x + 7, at.y - 13, &format!("{number}"), Ink::Pink);
    }
    map.draw_legend();

    let canvas = map.canvas;
    let zoom = (MAX_SIDE / 2 / canvas.width().max(canvas.height())).clamp(1, 3);
    let mut encoder = png::Encoder::new(file, canvas.width() * zoom, canvas.height() * zoom);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(Ink::palette_bytes());
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&canvas.zoomed(canvas.area(), zoom as usize))?;
    Ok(writer.finish()?)
}

struct Map {
    canvas: Canvas,
    bounds: Rect,
    /// Level pixels to a canvas pixel.
    shrink: i32,
}

impl Map {
    /// Big tiles are shrunk as they are in play, so that marks stay bold beside them.
    fn new(bounds: Rect, least_shrink: u32) -> Self {
        let shrink = bounds
            .width
            .max(bounds.height)
            .div_ceil(MAX_SIDE)
            .max(least_shrink);
        let [width, height] =
            [bounds.width, bounds.height].map(|side| side.div_ceil(shrink) + 2 * MARGIN as u32);
        let canvas = Canvas::new(width.max(LEGEND_WIDTH), height + LEGEND_HEIGHT, Ink::Night);
        let mut map = Self {
            canvas,
            bounds,
            shrink: shrink as i32,
        };
        map.canvas.fill(map.rect(bounds), Ink::Cave);
        map
    }

    fn point(&self, at: Point) -> Point {
        let shrunk = |from_edge: i32| from_edge.div_euclid(self.shrink) + MARGIN;
        Point::new(shrunk(at.x - self.bounds.x), shrunk(at.y - self.bounds.y))
    }

    fn rect(&self, rect: Rect) -> Rect {
        let Point { x, y } = self.point(Point::new(rect.x, rect.y));
        let [width, height] =
            [rect.width, rect.height].map(|side| side.div_ceil(self.shrink as u32));
        Rect::new(x, y, width, height)
    }

    fn fill(&mut self, shape: &Shape, origin: Point, ink: Ink) {
        let Rect { x, y, .. } = self.bounds;
        let in_bounds = Rect {
            x: x - origin.x,
            y: y - origin.y,
            ..self.bounds
        };
        for span in shape.row_spans_in(in_bounds) {
            let first = origin + (span.x, span.y);
            let [from, to] = [first, first + (span.width as i32 - 1, 0)].map(|at| self.point(at));
            self.canvas
                .fill(Rect::new(from.x, from.y, to.x.abs_diff(from.x) + 1, 1), ink);
        }
    }

    /// Colours a surface pixel and those below it, `depth` in all.
    fn mark(&mut self, at: Point, depth: u32, ink: Ink) {
        let rect = self.rect(Rect::new(at.x, at.y, 1, depth));
        self.canvas.fill(
            Rect {
                height: rect.height.max(2),
                ..rect
            },
            ink,
        );
    }

    fn draw_level(&mut self, level: &Level, slope_max: i32) {
        let (solid, origin) = (level.solid(), Point::default());
        for sensor in level.sensors() {
            self.fill(&sensor.shape, origin, SENSOR);
        }
        for one_way in level.one_ways() {
            self.fill(one_way, origin, Ink::Water);
        }
        self.fill(solid, origin, Ink::Grey);
        for one_way in level.one_ways() {
            pixels(&surface(one_way))
                .filter(|&at| !solid.contains(at))
                .for_each(|at| self.mark(at, 1, ONE_WAY));
        }
        for at in pixels(&surface(solid)) {
            if is_steep(solid, at, slope_max) {
                let is_bare = |below: &Point| {
                    solid.contains(*below)
                        && [-1, 1]
                            .iter()
                            .any(|&dx| !solid.contains(below.offset(dx, 0)))
                };
                let face = (0..32)
                    .map(|dy| at.offset(0, dy))
                    .take_while(is_bare)
                    .count();
                self.mark(at, face as u32 + 2, STEEP);
            } else {
                self.mark(at, 1, WALKABLE);
            }
        }
    }

    fn draw_platforms(&mut self, level: &Level) {
        for platform in level.platforms() {
            let (route, size) = (&platform.route, platform.shape.frame());
            self.fill(&platform.shape, route.position(0), MOVING);
            let corners = route
                .points()
                .iter()
                .chain(route.is_loop().then(|| &route.points()[0]));
            let centres = corners.map(|corner| {
                self.point(corner.offset(size.width as i32 / 2, size.height as i32 / 2))
            });
            // A route may lead far outside the picture, and a line costs its whole length.
            let near = |n: i32| n.clamp(-(MAX_SIDE as i32), 2 * MAX_SIDE as i32);
            for leg in centres
                .map(|at| Point::new(near(at.x), near(at.y)))
                .collect::<Vec<_>>()
                .windows(2)
            {
                self.canvas.line(leg[0], leg[1], MOVING);
            }
        }
    }

    fn draw_legend(&mut self) {
        let entries = [
            (WALKABLE, "walkable"),
            (STEEP, "steep"),
            (ONE_WAY, "one-way"),
            (MOVING, "moving"),
            (SENSOR, "sensor"),
            (HERO, "hero"),
            (FINDING, "finding"),
        ];
        let (mut x, y) = (MARGIN, (self.canvas.height() - LEGEND_HEIGHT) as i32);
        for (ink, name) in entries {
            self.canvas.fill(Rect::new(x, y + 1, 8, 6), ink);
            x = self.canvas.text(x + 12, y, name, Ink::Mist) + 10;
        }
    }
}
