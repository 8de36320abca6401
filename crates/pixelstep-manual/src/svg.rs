//! Draws scenes side by side.

use pixelstep::{Collider, Kind, Rect};

use crate::scene::{HEIGHT, Scene, WIDTH};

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
            .filter(|first| first.position() != collider.position());
        let color = match collider.kind() {
            _ if scene.crushed.contains(&id) => "crimson",
            Kind::Solid if start.is_some() => "darkslategray",
            Kind::Solid => "slategray",
            Kind::OneWay => "mediumseagreen",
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
        lines.push(figure(collider, color, 1.0));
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
    let mut path = String::new();
    for y in 0..HEIGHT {
        let has = |x: &i32| collider.shape().contains((x - at.x, y - at.y));
        let columns: Vec<_> = (0..WIDTH).filter(has).collect();
        for run in columns.chunk_by(|left, right| left + 1 == *right) {
            path += &format!("M{} {y}h{len}v1h-{len}z", run[0], len = run.len());
        }
    }
    path
}

fn dot_at_feet(body: &Collider) -> String {
    let frame = body.frame();
    format!("M{} {}h0", frame.x + frame.width as i32 / 2, frame.bottom())
}
