//! Saved worlds and controllers. Whatever loads must work, and must save and load again unchanged.
#![no_main]

use libfuzzer_sys::fuzz_target;
use pixelstep::{Collider, Controller, Error, Filter, Id, Input, Shape, World};

type Saved = (World, [Controller; 2]);

fuzz_target!(|input: &[u8]| {
    let Ok(mut loaded) = postcard::from_bytes::<Saved>(input) else {
        return;
    };
    let mut again = reload(&loaded);
    for tick in 0..3 {
        play(&mut loaded, tick);
        play(&mut again, tick);
        assert_eq!(checksums(&loaded), checksums(&again));
    }
    reload(&loaded);
});

fn checksums((world, [first, second]): &Saved) -> [u64; 3] {
    [world.checksum(), first.checksum(), second.checksum()]
}

fn reload(saved: &Saved) -> Saved {
    let bytes = postcard::to_allocvec(saved).expect("everything saves");
    let loaded = postcard::from_bytes(&bytes).expect("what was saved loads");
    assert_eq!(checksums(saved), checksums(&loaded));
    loaded
}

/// Calls may be refused, for an id that is stale or a move off the edge, but may not panic.
fn play((world, controllers): &mut Saved, tick: usize) {
    for controller in controllers {
        let _ = controller.update(world, Input::from([0b00010, 0b11000, 0b00101][tick]));
    }
    let ids: Vec<_> = world.colliders().map(|(id, _)| id).collect();
    for &id in &ids {
        let _ = exercise(world, id, [(2.5, 1.5), (-3.25, -2.0), (0.0, 0.25)][tick]);
    }
    if let Some(&id) = ids.get(tick) {
        let collider = world.remove(id).expect("it was listed");
        let _ = world.add(Collider::new(collider.kind(), collider.shape().clone()));
    }
}

fn exercise(world: &mut World, id: Id, velocity: (f32, f32)) -> Result<(), Error> {
    let collider = world.collider(id)?;
    let (is_body, at) = (collider.kind().is_body(), collider.position());
    // The broad phase is not saved, and must have been rebuilt.
    if collider.is_enabled() && collider.layers() != 0 && collider.shape().contains((0, 0)) {
        assert!(world.overlaps_point(at, Filter::ALL)?.contains(&id));
    }
    world.carve(id, &Shape::rect(2, 2)?, at)?;
    world.cast_ray(at, at.offset(9, 20), Filter::ALL)?;
    if is_body {
        world.floor_velocity(id)?;
        world.floor_slope(id)?;
        world.move_body(id, velocity)?;
        world.move_straight(id, velocity)?;
        world.unstick(id, 2)?;
    } else {
        world.move_platform(id, velocity)?;
    }
    Ok(())
}
