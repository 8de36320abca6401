//! Traps, ground that is not reached, and the nearest place to a goal.

use pixelstep::{Feel, Point, Rect};

use crate::scene::Scene;

const PIT: &str = "
#..............#
#..............#
#.@...........X#
######..########
######..########
######..########
######..########
######..########
######PP########
################";

#[test]
fn a_deep_pit_is_a_trap() {
    let scene = Scene::new(&PIT.replace('P', "."));
    for search in [
        scene.search(),
        scene.search().with_exit(scene.goal).with_goal((56, 68)),
    ] {
        let reach = search.run().unwrap();
        let [trap] = reach.traps() else {
            panic!("{reach:?}")
        };
        assert_eq!(
            trap.area.union(Rect::new(52, 72, 9, 1)),
            Rect::new(52, 72, 9, 1)
        );
        let trapped: Vec<_> = reach.ground().filter(|it| it.is_in_trap).collect();
        assert_eq!(trapped.len(), 1);
        assert!(trapped[0].positions.contains(&trap.position));
    }
}

#[test]
fn a_pit_with_spikes_an_exit_or_a_way_out_is_no_trap() {
    let open = Scene::new(&PIT.replace('P', "."));
    let mut spiked = open.clone();
    spiked.add_hazard(Rect::new(48, 64, 1, 8));
    let kicking = open.clone().with_feel(Feel::default());
    for search in [
        spiked.search(),
        kicking.search(),
        open.search().with_exit((56, 68)),
    ] {
        assert_eq!(search.run().unwrap().traps(), []);
    }
}

#[test]
fn the_level_below_a_high_start_is_no_trap() {
    let scene = Scene::new(&format!(
        "#.@......#\n###......#\n{}##########",
        "#........#\n".repeat(6)
    ));
    assert_eq!(scene.search().run().unwrap().traps(), []);
}

#[test]
fn a_sealed_room_is_not_reached_and_its_goal_gets_the_nearest_place() {
    let scene = Scene::new("############\n#.....#....#\n#.@...#..X.#\n############");
    let reach = scene.search().with_exit(scene.goal).run().unwrap();
    assert_eq!(reach.route(0), None);
    assert_eq!(reach.nearest(scene.goal), Some(Point::new(44, 24)));
    let ground: Vec<_> = (reach.ground())
        .map(|it| (it.positions[0].x, it.positions.len(), it.is_reached))
        .collect();
    assert_eq!(ground, [(12, 33, true), (60, 25, false)]);
}

#[test]
fn a_goal_that_it_starts_on_has_an_empty_route() {
    let scene = Scene::new(".\n.@.\n###");
    let reach = scene.search().with_goal((12, 10)).run().unwrap();
    assert_eq!(reach.route(0), Some(Vec::new()));
}

#[test]
fn the_roof_counts_only_with_a_goal_on_it() {
    let scene = Scene::new("...##\n...##\n.@.##\n#####");
    assert_eq!(scene.search().run().unwrap().ground().count(), 1);
    let reach = scene.search().with_goal((39, -1)).run().unwrap();
    assert_eq!((reach.ground().count(), scene.replay(&reach)), (2, 1));
}

#[test]
fn a_one_way_ramp_is_one_stretch_of_ground() {
    let scene = Scene::new(".\n.\n.....<--\n....<\n.\n.@\n########");
    for scene in [scene.clone(), scene.oval()] {
        let reach = scene.search().run().unwrap();
        assert_eq!(
            reach.ground().map(|it| it.is_reached).collect::<Vec<_>>(),
            [true; 2]
        );
    }
}

#[test]
fn a_route_goes_over_the_roof_only_if_it_must() {
    let map = "
...########...
...########...
.@.########.X.
-..########..-
...########...
...########...
-..DDDDDDDD..-
...DDDDDDDD...
##############";
    for (tunnel, must) in [("#", true), (".", false)] {
        let mut scene = Scene::new(&map.replace('D', tunnel));
        let reach = scene.search().with_exit(scene.goal).run().unwrap();
        assert_eq!(scene.replay(&reach), 1);
        let is_over = reach.route(0).unwrap().into_iter().any(|input| {
            scene.step(input);
            scene.position().y == 0 && scene.hero.stance() == pixelstep::Stance::Grounded
        });
        assert_eq!(is_over, must);
    }
}
