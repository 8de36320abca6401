//! A scripted player tries ever wider gaps. The search must cross the widest one for which that
//! player has a window of three ticks.

use fastrand::Rng;
use pixelstep::{Collider, Input, Point, Rect, Shape};

use crate::scene::{PLAIN, Scene, rect, seeds};

/// What the player does so many ticks after the press.
#[derive(Clone, Copy, Debug)]
enum Trick {
    None,
    LetGo(u32),
    Steer(u32, Input),
    JumpAgain(u32),
    Dash(u32, Input),
}

#[derive(Debug)]
struct Gap {
    seed: u64,
    runway: i32,
    drop: i32,
    landing: u32,
    trick: Trick,
}

impl Gap {
    fn scene(&self, width: i32) -> Scene {
        let mut rng = Rng::with_seed(self.seed);
        let bounds = Rect::new(-80, -120, 400, 180);
        let feel = PLAIN.with_run_speed(rng.u8(100..250) as f32 / 100.0);
        let feel = feel
            .with_coyote_ticks(rng.u8(..8))
            .with_jump_height(rng.u16(20..40));
        let mut scene = Scene::empty(bounds, Point::new(4 - self.runway, -8)).with_feel(feel);
        match self.trick {
            Trick::JumpAgain(_) => scene.hero.set_feel(feel.with_air_jumps(1)),
            Trick::Dash(..) => scene.hero.set_feel(feel.with_dash_ticks(8)),
            _ => {}
        }
        if rng.bool() {
            scene = scene.oval();
        }
        let rise = rng.u32(..2);
        let runway = Shape::from_fn(self.runway as u32, 12, |x, y| y + rise * x / 8 >= 8).unwrap();
        let kind = if rng.bool() {
            Collider::solid
        } else {
            Collider::one_way
        };
        scene.add(kind(runway).at((-self.runway, -8)));
        scene.add(kind(rect(self.landing, 4)).at((width, self.drop)));
        if let Trick::LetGo(_) = self.trick {
            scene.add_hazard(Rect::new(-20, -90, 200, rng.u32(50..62)));
        }
        if let Trick::Steer(..) = self.trick {
            // Only a high jump clears this, and a high jump that is not checked goes too far.
            scene.add_hazard(Rect::new(rng.i32(8..14), -rng.i32(8..16), 2, 100));
            scene.add_hazard(Rect::new(width + self.landing as i32 + 6, -90, 2, 200));
        }
        scene
    }

    fn is_crossed(&self, scene: &Scene, width: i32, press: u32, lateness: u32) -> bool {
        let (mut game, run) = (scene.clone(), Input::default().with_right(true));
        for tick in 0..200 {
            let input = match self.trick {
                _ if tick < press => run,
                Trick::LetGo(after) if tick >= press + after + lateness => run,
                Trick::Steer(after, way) if tick >= press + after + lateness => way.with_jump(true),
                Trick::JumpAgain(after) => run.with_jump(tick != press + after + lateness),
                Trick::Dash(after, way) if tick == press + after + lateness => way.with_dash(true),
                _ => run.with_jump(true),
            };
            if !game.step(input) {
                return false;
            }
            if game.world.floor(game.hero.body()).unwrap().is_some() && tick > press {
                return game.position().x > width - 4 && game.position().x > 4;
            }
        }
        false
    }

    fn has_window(&self, width: i32) -> bool {
        let scene = self.scene(width);
        let works = |press| (0..3).all(|lateness| self.is_crossed(&scene, width, press, lateness));
        let worked: Vec<_> = (8..60).map(works).collect();
        worked.windows(3).any(|window| window == [true; 3])
    }
}

fn compare(usual: u64, trick: fn(&mut Rng) -> Trick) {
    let (mut compared, mut missed) = (0, Vec::new());
    for seed in seeds(usual) {
        let rng = &mut Rng::with_seed(!seed);
        let gap = Gap {
            seed,
            runway: rng.i32(20..48),
            drop: rng.i32(-16..32),
            landing: rng.u32(2..16),
            trick: trick(rng),
        };
        let Some(mut width) = (2..16).map(|it| it * 8).find(|&it| gap.has_window(it)) else {
            continue;
        };
        for step in [16, 4, 1] {
            while gap.has_window(width + step) {
                width += step;
            }
        }
        compared += 1;
        let scene = gap.scene(width);
        let reach = scene.search().run().unwrap();
        let landing = reach.ground().find(|it| it.positions[0].x > 4).unwrap();
        if !landing.is_reached {
            missed.push((gap, width));
        }
    }
    assert!(
        missed.is_empty(),
        "{} of {compared}: {missed:?}",
        missed.len()
    );
    assert!(
        compared * 3 >= seeds(usual).end,
        "only {compared} had a window"
    );
}

#[test]
fn it_finds_every_long_jump() {
    compare(12, |_| Trick::None);
}

#[test]
fn it_finds_every_hop_under_spikes() {
    compare(12, |rng| Trick::LetGo(rng.u32(1..5)));
}

#[test]
fn it_finds_every_jump_that_has_to_be_checked() {
    compare(12, |rng| {
        Trick::Steer(rng.u32(10..24), Input::default().with_left(rng.bool()))
    });
}

#[test]
fn it_finds_every_double_jump_and_dash() {
    compare(3, |rng| Trick::JumpAgain(rng.u32(20..40)));
    compare(3, |rng| {
        Trick::Dash(
            rng.u32(12..36),
            Input::default().with_right(true).with_up(rng.bool()),
        )
    });
}

#[test]
fn the_default_hero_clears_56_pixels_in_coyote_time_and_not_64() {
    let crosses = |tiles: usize, coyote_ticks: u8| {
        let (air, gap) = (".\n".repeat(5), ".".repeat(tiles));
        let scene = Scene::new(&format!("{air}.@..{gap}.......X\n----{gap}--------"));
        scene
            .with_feel(PLAIN.with_coyote_ticks(coyote_ticks))
            .is_finishable()
    };
    assert_eq!(
        [crosses(7, 6), crosses(7, 0), crosses(8, 6)],
        [true, false, false]
    );
}
