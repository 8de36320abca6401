//! Ground that a level marks as special.

use pixelstep_levels::{Level, Options};
use pixelstep_sandbox::Sandbox;
use pixelstep_stage::Settings;

use crate::play;

/// A floor of 400 px with the hero at x = 200. `floor` and `post` are the properties of the floor
/// and of a post at x = 240, if there is one.
fn yard(floor: &str, post: Option<&str>, options: &Options) -> Sandbox {
    let object = |place: &str, properties: &str| {
        format!("<object {place}><properties>{properties}</properties></object>")
    };
    let post = post.map(|post| object(r#"x="240" width="8" height="64""#, post));
    let map = format!(
        r#"<map orientation="orthogonal" width="50" height="9" tilewidth="8" tileheight="8">
<objectgroup name="Ground">{}{}<object name="player" x="200" y="64"/></objectgroup></map>"#,
        object(r#"y="64" width="400" height="8""#, floor),
        post.unwrap_or_default()
    );
    let level = Level::read("yard.tmx", options, |_| Ok(map.clone().into_bytes())).unwrap();
    Sandbox::new(&level, &Settings::default()).unwrap()
}

fn x_after(sandbox: &mut Sandbox, inputs: &str) -> i32 {
    play(sandbox, inputs);
    sandbox.moved().position.x
}

#[test]
fn the_hero_slides_on_ice() {
    let slide = |options: &Options| {
        let mut sandbox = yard(r#"<property name="ice"/>"#, None, options);
        let let_go = x_after(&mut sandbox, "60 right");
        x_after(&mut sandbox, "60 wait") - let_go
    };
    let icy = Options::default().with_material("ice", "prop:ice".parse().unwrap());
    assert!(slide(&Options::default()) < 6 && slide(&icy) > 20);
}

#[test]
fn a_conveyor_carries_the_hero() {
    let mut sandbox = yard(
        r#"<property name="surface_speed" value="-0.5"/>"#,
        None,
        &Options::default(),
    );
    let start = x_after(&mut sandbox, "4 wait");
    assert_eq!(x_after(&mut sandbox, "40 wait"), start - 20);
}

#[test]
fn a_gate_lets_the_hero_through_one_way() {
    let mut sandbox = yard(
        "",
        Some(r#"<property name="gate" value="right"/>"#),
        &Options::default(),
    );
    assert!(x_after(&mut sandbox, "60 right") > 260);
    assert_eq!(x_after(&mut sandbox, "90 left"), 252);
}
