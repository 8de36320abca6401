//! The manual invites games to copy the controller's folder. Here it is in a crate of its own,
//! where only the public API is in reach.

#[allow(
    dead_code,
    unused_imports,
    unreachable_pub,
    reason = "a game uses only some of it"
)]
#[path = "../src/controller/mod.rs"]
mod controller;

// The folder names the library as `crate`.
use pixelstep::*;

#[test]
fn a_copy_of_the_controller_plays_as_the_original_does() -> Result<(), Error> {
    let mut world = World::new();
    world.add(Collider::solid(Shape::rect(4000, 16)?).at((-2000, 12)))?;
    let hero = world.add(Collider::body(Shape::rect(8, 12)?))?;
    let mut other_world = world.clone();
    let mut original = Controller::new(hero).with_feel(Feel::default().with_dash_ticks(8));
    let feel = controller::Feel::default().with_dash_ticks(8);
    let mut copy = controller::Controller::new(hero).with_feel(feel);
    for buttons in (0..256u16).flat_map(|buttons| [buttons; 3]) {
        assert_eq!(
            copy.update(&mut other_world, buttons.into())?,
            original.update(&mut world, buttons.into())?
        );
    }
    assert_ne!(world.position(hero)?, Point::default());
    Ok(())
}
