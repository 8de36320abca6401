//! Two colliders meet if each one's mask shares a bit with the other's layers.

use pixelstep::{Collider, Kind};

use super::props::*;
use crate::support::Scene;
use crate::turned::every_way;

#[test]
fn bullets_from_one_muzzle_both_fly_and_hit() {
    const BULLETS: u32 = 0b10;
    every_way(|scene| {
        let target = scene.put(hero().at((60, 6)).with_layers(1).with_mask(!0));
        let bullet = Collider::solid_body(boxy(2, 2))
            .with_layers(BULLETS)
            .with_mask(!BULLETS);
        for id in [scene.put(bullet.clone()), scene.put(bullet)] {
            let moved = scene.shoot(id, (100, 0));
            assert!(!moved.stuck);
            assert_eq!(
                (moved.position.x, moved.blocked_x.map(|hit| hit.id)),
                (55, Some(target))
            );
        }
    });
}

#[test]
fn both_masks_must_agree_for_every_kind_of_meeting() {
    for bits in 0..256 {
        let [layers, mask, other_layers, other_mask] = [0, 2, 4, 6].map(|shift| bits >> shift & 3);
        let meet = mask & other_layers != 0 && other_mask & layers != 0;
        for kind in [Kind::Solid, Kind::OneWay, Kind::Sensor, Kind::PushableBody] {
            let mut scene = Scene::default();
            let id = scene.put(hero().with_layers(layers).with_mask(mask));
            let other = scene.put(
                slab(kind, -10, 0, 20, 4)
                    .with_mask(other_mask)
                    .with_layers(other_layers),
            );
            let fall = scene.preview_move(id, (0, 30)).unwrap();
            assert_eq!(fall.floor == Some(other) || fall.sensors == [other], meet);
            if kind.is_body() {
                scene.go(other, (0, -2));
                assert_eq!(scene.at(id) == (0, -2), meet);
            } else {
                let swept = scene.move_platform(other, (0, -2)).unwrap().encounters;
                assert_eq!(scene.at(id) == (0, -2) || !swept.is_empty(), meet);
            }
        }
    }
}

#[test]
fn a_mask_follows_the_layers_until_it_is_set() {
    let mut scene = Scene::default();
    let (floor, id) = (
        scene.put(ground().with_layers(1)),
        scene.put(hero().with_layers(2)),
    );
    assert_eq!(scene.go(id, (0, 0)).floor, None);
    scene.set_layers(id, 3).unwrap();
    assert_eq!(
        (
            scene.collider(id).unwrap().mask(),
            scene.go(id, (0, 0)).floor
        ),
        (3, Some(floor))
    );
    scene.set_mask(id, 2).unwrap();
    scene.set_layers(id, 1).unwrap();
    assert_eq!(
        (
            scene.collider(id).unwrap().mask(),
            scene.go(id, (0, 0)).floor
        ),
        (2, None)
    );
}
