//! Draws scenes side by side.

use pixelstep::{Collider, Kind, Rect};

use crate::scene::{HEIGHT, Scene, WATER, WIDTH};

/// Screen pixels for each of a scene's.
const ZOOM: i32 = 5;
const GAP: i32 = 2;
const CAPTION_HEIGHT: i32 = 5;

pub(crate) fn draw(scenes: &[Scene]) -> String {
    let width = scenes.len() as i32 * (WIDTH + GAP) + GAP;
    let height = GAP + HEIGHT + CAPTION_HEIGHT;
    let mut lines = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{}" viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="2.5" text-anchor="middle">"#,
            width * ZOOM,
            height * ZOOM,
        ),
        r#"<pattern id="grid" width="1" height="1" patternUnits="userSpaceOnUse"><path d="M0 1V0H1" fill="none" stroke="black" stroke-opacity=".12" stroke-width=".2"/></pattern>"#.into(),
        format!(r#"<rect width="{width}" height="{height}" fill="white"/>"#),
    ];
    for (index, scene) in (0..).zip(scenes) {
        lines.push(format!(
            r#"<g transform="translate({} {GAP})">"#,
            GAP + index * (WIDTH + GAP)
        ));
        lines.extend(panel(scene));
        lines.push("</g>".into());
    }
    lines.join("\n") + "\n</svg>\n"
}

fn panel(scene: &Scene) -> Vec<String> {
    let backdrop = |fill| format!(r#"<rect width="{WIDTH}" height="{HEIGHT}" fill="{fill}"/>"#);
    let mut lines = vec![backdrop("aliceblue")];
    let mut dots = String::new();
    for (id, collider) in scene.world.colliders() {
        let past: Vec<_> = scene
            .history
            .iter()
            .filter_map(|world| world.collider(id).ok())
            .collect();
        let start = past
            .first()
            .filter(|first| first.frame() != collider.frame());
        let color = match collider.kind() {
            _ if scene.crushed.contains(&id) => "crimson",
            Kind::Solid if start.is_some() || collider.surface_speed() != 0.0 => "darkslategray",
            Kind::Solid => "slategray",
            Kind::OneWay => "mediumseagreen",
            Kind::Sensor => "goldenrod",
            Kind::SolidBody => "mediumorchid",
            Kind::PushableBody => "peru",
            _ => "dodgerblue",
        };
        if let Some(start) = start {
            lines.push(figure(start, color, 0.3));
            if collider.kind() == Kind::Body {
                dots.extend(past.iter().copied().chain([collider]).map(dot_at_feet));
            }
        }
        let is_water = collider.tag() == WATER;
        lines.push(figure(
            collider,
            if is_water { "skyblue" } else { color },
            1.0,
        ));
    }
    lines.extend([
        backdrop("url(#grid)"),
        format!(r#"<path d="{dots}" stroke="navy" stroke-width=".6" stroke-linecap="round"/>"#),
        format!(
            r#"<text x="{}" y="{}">{}</text>"#,
            WIDTH / 2,
            HEIGHT + CAPTION_HEIGHT - 1,
            scene.caption
        ),
    ]);
    lines.extend(scene.arrows.iter().map(arrow));
    if !scene.rope.is_empty() {
        let points: String = (scene.rope.iter().map(|at| format!("{} {} ", at.x, at.y))).collect();
        lines.push(format!(
            r#"<polyline transform="translate(.5 .5)" points="{points}" fill="none" stroke="saddlebrown" stroke-width=".4"/>"#
        ));
    }
    lines
}

/// Bodies, which are all rectangles here, get an outline to tell them apart.
fn figure(collider: &Collider, color: &str, opacity: f32) -> String {
    let paint = format!(r#"fill="{color}" opacity="{opacity}""#);
    if collider.kind().is_body() {
        let Rect {
            x,
            y,
            width,
            height,
        } = collider.frame();
        format!(
            r#"<path d="M{x} {y}h{width}v{height}H{x}z" {paint} stroke="black" stroke-width=".2"/>"#
        )
    } else {
        format!(r#"<path d="{}" {paint}/>"#, rows(collider))
    }
}

/// A path round each run of a collider's pixels in the scene.
fn rows(collider: &Collider) -> String {
    let at = collider.position();
    let in_scene = Rect::new(-at.x, -at.y, WIDTH as u32, HEIGHT as u32);
    (collider.shape().row_spans_in(in_scene))
        .map(|Rect { x, y, width, .. }| format!("M{} {}h{width}v1h-{width}z", x + at.x, y + at.y))
        .collect()
}

/// A top-down body has no feet, and gets it in the middle.
fn dot_at_feet(body: &Collider) -> String {
    let (frame, down) = (body.frame(), body.down().unit());
    let feet = down * i32::from(!body.rules().is_top_down()) + (1, 1);
    let x = frame.x + frame.width as i32 * feet.x / 2;
    let y = frame.y + frame.height as i32 * feet.y / 2;
    format!("M{x} {y}h0")
}

fn arrow(&[(x0, y0), (x, y)]: &[(f32, f32); 2]) -> String {
    let length = ((x - x0) * (x - x0) + (y - y0) * (y - y0)).sqrt();
    let (dx, dy) = ((x - x0) / length, (y - y0) / length);
    let barb = |side: f32| format!("{:.1} {:.1}", x - dx - side * dy, y - dy + side * dx);
    format!(
        r#"<path d="M{x0:.1} {y0:.1}L{x:.1} {y:.1}M{}L{x:.1} {y:.1}L{}" fill="none" stroke="crimson" stroke-width=".3"/>"#,
        barb(0.6),
        barb(-0.6),
    )
}
