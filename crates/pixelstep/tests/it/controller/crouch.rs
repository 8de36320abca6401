//! Crouching on slopes, ramps and ledges.

use pixelstep::{Collider, Feel, Kind, Shape, Stance};

use super::player::{Player, SIDES, figures, footed, on_flat};
use crate::support::{GROUND, Scene, rect};

/// Crouches in a wider shape, crawls uphill and stands, again and again.
fn crawl_up(kind: Kind, figure: &Shape, (rise, run): (u32, u32)) {
    for (side, uphill) in SIDES {
        let mut scene = Scene::default();
        let slope = Shape::from_fn(200, 400, |x, y| 399 - y <= x * rise / run).unwrap();
        let slope = if side > 0 { slope } else { slope.flipped_x() };
        let slope = scene.put(Collider::new(kind, slope).at((-100, 0)));
        let mut player = Player::shaped(scene, figure.clone(), (0, -20), Feel::default());
        player.controller.set_crouch(Some(footed(rect(10, 6))));
        player.until("", |player| player.stance() == Stance::Grounded);
        let (crawl, case) = (
            format!("d{uphill}"),
            format!("{kind} {rise}:{run} {figure:?}"),
        );
        for ticks in 1..8 {
            for (buttons, stance) in [(&*crawl, Stance::Crouching), ("", Stance::Grounded)] {
                for _ in 0..ticks {
                    let floor = player.hold(buttons, 1).floor;
                    assert_eq!((floor, player.stance()), (Some(slope), stance), "{case}");
                }
            }
        }
        assert!(player.at().0 * side > 5);
    }
}

#[test]
fn it_crouches_crawls_and_stands_in_a_wider_shape_on_slopes_and_ramps() {
    for figure in figures() {
        for slope in [(1, 4), (1, 2), (1, 1), (2, 1)] {
            crawl_up(Kind::Solid, &figure, slope);
            crawl_up(Kind::OneWay, &figure, slope);
        }
    }
}

#[test]
fn a_crouch_that_would_lose_the_ledge_is_refused() {
    let mut scene = Scene::default();
    scene.block(3, GROUND, 20, 20);
    let mut player = Player::new(scene, 0, GROUND, Feel::default());
    player.controller.set_crouch(Some(footed(rect(4, 6))));
    player.hold("", 1);
    assert_eq!(player.rests("d"), ((0, GROUND), Stance::Grounded));
}

#[test]
fn its_feet_stay_where_they_are_whatever_the_origins() {
    let mut player = Player::shaped(
        Scene::flat(),
        rect(8, 12),
        (0, GROUND - 12),
        Feel::default(),
    );
    player.controller.set_crouch(Some(rect(8, 6)));
    player.hold("d", 1);
    assert_eq!(player.rests("d"), ((0, GROUND - 12), Stance::Crouching));
    player.hold("", 1);
    assert_eq!(player.rests(""), ((0, GROUND - 12), Stance::Grounded));
}

#[test]
fn crouching_can_be_switched_off() {
    let mut player = on_flat(Feel::default());
    player.hold("d", 3);
    player.controller.set_crouch(None);
    player.hold("d", 1);
    assert_eq!(player.rests("d").1, Stance::Grounded);
}
