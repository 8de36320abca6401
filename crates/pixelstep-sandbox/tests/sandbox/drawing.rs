use pixelstep::Point;
use pixelstep_sandbox::{Camera, Hud, Ink, Sandbox, View, showcase};

use crate::{play, sandbox};

fn frame(view: &mut View, sandbox: &Sandbox) -> Vec<Ink> {
    view.draw(sandbox, &Hud::default())
        .unwrap()
        .pixels()
        .to_vec()
}

#[test]
fn edits_show_at_once_and_where_the_mouse_was() {
    for tile in [8, 64] {
        let mut sandbox = sandbox(&format!(
            "!tile {tile}\n{}.@\n{}",
            ".\n".repeat(30),
            "#".repeat(60)
        ));
        let mut view = View::new(&sandbox, Camera::Following);
        let before = frame(&mut view, &sandbox);
        let (centre, radius) = (view.to_level(Point::new(200, 100)), 20 * view.shrink());
        sandbox.paint(centre, radius).unwrap();
        let painted = frame(&mut view, &sandbox);
        let at = |y: usize| painted[y * View::WIDTH as usize + 200];
        assert_eq!(at(118), Ink::Clay);
        assert!([Ink::Loam, Ink::Soil].contains(&at(100)));
        sandbox.erase(centre, radius).unwrap();
        assert!(frame(&mut view, &sandbox) == before);
    }
}

#[test]
fn both_cameras_keep_the_hero_in_sight_throughout_the_tour() {
    for camera in [Camera::Following, Camera::Paging] {
        let mut sandbox = showcase::sandbox(showcase::hero()).unwrap();
        let mut view = View::new(&sandbox, camera);
        for action in showcase::tour().into_actions() {
            sandbox.apply(action).unwrap();
            view.follow(&sandbox);
            let (corner, feet) = (view.to_level(Point::default()), sandbox.moved().position);
            assert!(
                (4..View::WIDTH as i32 - 4).contains(&(feet.x - corner.x)),
                "{camera:?} at {feet:?}"
            );
            assert!(
                (24..View::HEIGHT as i32).contains(&(feet.y - corner.y)),
                "{camera:?} at {feet:?}"
            );
        }
    }
}

#[test]
fn every_pixel_is_drawn_at_any_size() {
    let mut sandbox = showcase::sandbox(showcase::hero()).unwrap();
    play(&mut sandbox, "70 right");
    let hud = Hud {
        keys: &[("Z", "jump")],
        overlay: true,
        error: Some("l\u{e9}vel \u{1f98a}\n"),
        ..Hud::default()
    };
    for (width, height) in [(0, 0), (1, 1), (30, 500), (500, 30)] {
        let mut view = View::new(&sandbox, Camera::Following);
        view.resize(&sandbox, width, height);
        let pixels = view.draw(&sandbox, &hud).unwrap().pixels();
        assert_eq!(pixels.len(), usize::from(width) * usize::from(height));
        assert!(!pixels.contains(&Ink::Clear));
    }
}
