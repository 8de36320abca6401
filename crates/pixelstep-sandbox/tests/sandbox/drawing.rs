use std::collections::BTreeSet;

use pixelstep::Point;
use pixelstep_levels::{Level, Options};
use pixelstep_sandbox::{Camera, Canvas, Hud, Ink, Sandbox, View, showcase};
use pixelstep_stage::Settings;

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
        let mut sandbox = showcase::sandbox(&Settings::default()).unwrap();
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
    let mut sandbox = showcase::sandbox(&Settings::default()).unwrap();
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

#[test]
fn a_dash_and_a_hold_on_a_wall_each_have_their_own_sprite() {
    let level = Level::from_text("..#\n..#\n..#\n..#\n.@#\n###").unwrap();
    let settings = "version = 1\n[feel]\ndash_ticks = 8\nwall_climb = true";
    let settings: Settings = settings.parse().unwrap();
    // The scarf is the only teal, and tells the sprites apart wherever they are.
    let look = |inputs| {
        let mut sandbox = Sandbox::new(&level, &settings).unwrap();
        play(&mut sandbox, inputs);
        let pixels = frame(&mut View::new(&sandbox, Camera::Following), &sandbox);
        let scarf: Vec<_> = (0..pixels.len())
            .filter(|&at| pixels[at] == Ink::Teal)
            .collect();
        let scarf: Vec<_> = scarf.iter().map(|at| at - scarf[0]).collect();
        (sandbox.stance_name(), scarf)
    };
    let looks = ["3 jump", "20 jump", "2 up dash", "20 up grab"].map(look);
    let stances = looks.each_ref().map(|(stance, _)| *stance);
    assert_eq!(
        stances,
        ["airborne", "airborne", "dashing", "wall-climbing"]
    );
    let scarves = BTreeSet::from(looks.map(|(_, scarf)| scarf));
    assert_eq!(scarves.len(), 4);
}

#[test]
fn objects_are_marked_unless_their_kind_is_part_of_the_level() {
    let map = r#"<map orientation="orthogonal" width="10" height="5" tilewidth="16" tileheight="16">
<objectgroup name="collision"><object id="1" class="wall" x="0" y="64" width="160" height="16"/></objectgroup>
<objectgroup name="things">
 <object id="2" class="water" x="96" y="32" width="32" height="32"/>
 <object id="3" name="fish" x="100" y="40" width="8" height="8"/>
 <object id="4" class="coin" x="40" y="40" width="8" height="8"/>
 <object id="5" class="coin" x="40" y="68" width="8" height="8"/>
 <object id="6" x="20" y="20" width="8" height="8"/>
 <object id="7" name="player" x="70" y="48" width="9" height="16"/>
 <object id="8" name="Ferry" class="moving_platform" x="0" y="0" width="16" height="4"/>
</objectgroup></map>"#;
    let level = Level::read("a.tmx", &Options::default(), |_| Ok(map.into())).unwrap();
    let sandbox = Sandbox::new(&level, &Settings::default()).unwrap();
    let labels: Vec<_> = sandbox
        .markers()
        .iter()
        .map(|marker| &marker.label)
        .collect();
    assert_eq!(labels, ["fish", "coin", "coin"]);

    let mut view = View::new(&sandbox, Camera::Following);
    let (pixels, corner) = (frame(&mut view, &sandbox), view.to_level(Point::default()));
    let at = (40 - corner.y) * View::WIDTH as i32 + 40 - corner.x;
    assert_eq!(pixels[at as usize], Canvas::MARKER);
}
