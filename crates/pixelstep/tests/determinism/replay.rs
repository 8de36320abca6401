//! One scene that uses every rule, against one stored value.

use std::collections::HashSet;

use pixelstep::{Feel, Id, Moved, Point, Rules, Side, Stance};

use crate::game::{Events, Game, buttons, combine, level};

const TICKS: u32 = 2400;

/// Of every tick's checksum and results. Recorded games depend on it, so only the correction of a
/// wrong result may change it.
const EXPECTED: u64 = 0xbb5e_ad73_2f8e_d4f1;

pub(crate) fn step(game: &mut Game) -> Events {
    let inputs = [0, 1].map(|player| buttons(player, game.tick));
    game.advance(inputs).unwrap()
}

pub(crate) fn words(moved: &Moved) -> impl Iterator<Item = u64> {
    let hits = [moved.blocked_x, moved.blocked_y].into_iter();
    [
        moved.position.x as u64,
        moved.position.y as u64,
        moved.floor.map_or(0, Id::to_bits),
        moved.at_ledge.into(),
        moved.stuck.into(),
    ]
    .into_iter()
    .chain(hits.flat_map(|hit| hit.map_or([0; 2], |hit| [hit.id.to_bits(), hit.side as u64])))
    .chain(moved.sensors.iter().map(|sensor| sensor.to_bits()))
}

#[test]
fn every_tick_gives_the_stored_checksum_and_results() {
    let (mut game, mut digest) = (Game::new().unwrap(), 0);
    for _ in 0..TICKS {
        let events = step(&mut game);
        digest = (events.moves.iter().flat_map(words))
            .chain(events.crushed.iter().map(|body| body.to_bits()))
            .chain([events.carved_pixels, game.checksum()])
            .fold(digest, combine);
    }
    report(digest);
    assert_eq!(digest, EXPECTED, "{digest:#018x}");
}

#[cfg(not(target_family = "wasm"))]
pub(crate) fn report(digest: u64) {
    println!("replayed: {digest:016x}");
}

// WebAssembly has no output, so this call is how its runner sees that the test ran.
#[cfg(target_family = "wasm")]
#[link(wasm_import_module = "runner")]
unsafe extern "C" {
    pub(crate) safe fn report(digest: u64);
}

#[test]
fn the_scene_has_every_stance_and_outcome() {
    let mut game = Game::new().unwrap();
    let (mut stances, mut all) = (HashSet::new(), Events::default());
    for _ in 0..TICKS {
        let events = step(&mut game);
        stances.extend(game.players.iter().map(|player| player.stance()));
        all.moves.extend(events.moves);
        all.crushed.extend(events.crushed);
        all.carved_pixels += events.carved_pixels;
    }
    use Stance::{Airborne, Climbing, Crouching, Grounded, WallSliding};
    assert_eq!(
        stances,
        [Airborne, Grounded, Crouching, WallSliding, Climbing].into()
    );
    let hits = all
        .moves
        .iter()
        .flat_map(|moved| [moved.blocked_x, moved.blocked_y]);
    let sides: HashSet<_> = hits.flatten().map(|hit| hit.side).collect();
    assert_eq!(
        sides,
        [Side::Left, Side::Right, Side::Top, Side::Bottom].into()
    );
    assert!(all.moves.iter().any(|moved| moved.stuck));
    assert!(all.moves.iter().any(|moved| moved.at_ledge));
    assert!(all.moves.iter().any(|moved| !moved.sensors.is_empty()));
    assert!(!all.crushed.is_empty() && all.carved_pixels > 0);
}

#[test]
fn the_scene_moves_crates_that_cannot_move_by_themselves() {
    let mut game = Game::new().unwrap();
    let start = game.world.clone();
    let crates = start.colliders().filter(|(_, it)| it.tag() == level::CRATE);
    let mut unmoved: Vec<_> = crates.collect();
    assert!(!unmoved.is_empty());
    for _ in 0..TICKS {
        step(&mut game);
        unmoved.retain(|&(id, it)| game.world.position(id) == Ok(it.position()));
    }
    // Some stand on the ground, so they were pushed; others are stacked or on platforms.
    assert_eq!(unmoved, []);
}

/// Whether some body takes another path in the scene once `change` is made.
fn matters(change: impl Fn(&mut Game)) -> bool {
    let (mut usual, mut changed) = (Game::new().unwrap(), Game::new().unwrap());
    change(&mut changed);
    let positions = |game: &mut Game| -> Vec<Point> {
        step(game)
            .moves
            .iter()
            .map(|moved| moved.position)
            .collect()
    };
    (0..TICKS).any(|_| positions(&mut usual) != positions(&mut changed))
}

#[test]
fn the_scene_depends_on_every_rule() {
    let switch_offs: [fn(Rules) -> Rules; 8] = [
        |rules| {
            if rules.is_classic() {
                Rules::default()
            } else {
                rules
            }
        },
        |rules| rules.with_slope_max(2),
        |rules| rules.with_step_max(0),
        |rules| rules.with_corner_nudge(0),
        |rules| rules.with_slide_steep(false),
        |rules| rules.with_stop_at_ledges(false),
        |rules| rules.with_uphill_cost(0.0),
        |rules| rules.with_downhill_cost(0.0),
    ];
    for (index, switch_off) in switch_offs.into_iter().enumerate() {
        let change = |game: &mut Game| {
            let before = game.world.clone();
            for (id, body) in before.colliders().filter(|(_, it)| it.kind().is_body()) {
                game.world.set_rules(id, switch_off(body.rules())).unwrap();
            }
        };
        assert!(matters(change), "rule {index} is never used");
    }
}

#[test]
fn the_scene_depends_on_every_ability() {
    let feel = Feel::default();
    let feels = [
        feel.with_coyote_ticks(0),
        feel.with_buffer_ticks(0),
        feel.with_unstick_radius(0),
        feel.with_variable_jump(false),
        feel.with_drop_through(false),
        feel.with_lift_momentum(false),
        feel.with_wall_slide(false),
        feel.with_wall_jump(false),
    ];
    let set =
        |feel| move |game: &mut Game| game.players.iter_mut().for_each(|it| it.set_feel(feel));
    assert!(!matters(set(feel)));
    for feel in feels {
        assert!(matters(set(feel)), "{feel:?}");
    }
}
