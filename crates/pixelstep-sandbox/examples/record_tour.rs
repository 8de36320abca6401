//! Plays the built-in level as a person would, by watching the hero, and prints the inputs.
//!
//! After a change to the level or to the controller's tuning, record the tour again:
//!
//! ```sh
//! cargo run -p pixelstep-sandbox --example record_tour > tour.txt &&
//!     mv tour.txt crates/pixelstep-sandbox/src/showcase/
//! ```

use pixelstep::{Point, Stance};
use pixelstep_sandbox::{Action, Inputs, Material, Sandbox, showcase};
use pixelstep_stage::{Error, Settings};

struct Player {
    sandbox: Sandbox,
    inputs: Inputs,
}

impl Player {
    /// Holds `buttons`, named as in an inputs file, for so many ticks.
    fn hold(&mut self, buttons: &str, ticks: u32) {
        let inputs: Inputs = format!("pixelstep inputs 1\n{ticks} {buttons}")
            .parse()
            .expect("the buttons exist");
        for action in inputs.into_actions() {
            self.act(action);
        }
    }

    fn act(&mut self, action: Action) {
        self.sandbox.apply(action).expect("the hero stays in range");
        self.inputs.push(action);
    }

    /// Holds `buttons` for at least a tick, and until `is_done`.
    #[track_caller]
    fn until(&mut self, buttons: &str, is_done: impl Fn(&Self) -> bool) {
        for _ in 0..600 {
            self.hold(buttons, 1);
            if is_done(self) {
                return;
            }
        }
        panic!("still holding {buttons:?} at {:?}", self.feet());
    }

    #[track_caller]
    fn run_to(&mut self, x: i32) {
        self.until("right", |player| player.feet().x >= x);
    }

    #[track_caller]
    fn land(&mut self, buttons: &str) {
        self.until(buttons, |player| player.sandbox.moved().floor.is_some());
    }

    fn feet(&self) -> Point {
        self.sandbox.moved().position
    }

    fn is_blocked(&self) -> bool {
        self.sandbox.moved().blocked_x.is_some()
    }

    fn is(&self, stance: Stance) -> bool {
        self.sandbox.controller().stance() == stance
    }

    /// Where the first thing of this material that is right of `x` is.
    fn find(&self, material: Material, x: i32) -> Point {
        let mut colliders = self
            .sandbox
            .world()
            .colliders()
            .map(|(_, collider)| collider);
        let found = colliders
            .find(|collider| Material::of(collider) == material && collider.position().x > x);
        found.expect("the level has one").position()
    }
}

fn meadow(player: &mut Player) {
    player.hold("wait", 20);
    player.land("jump");
    player.run_to(306);
    player.hold("wait", 12);
    player.hold("down", 6);
    player.land("down jump");
    player.run_to(342);
    player.until("right jump", Player::is_blocked);
    player.land("right jump");
    player.until("left", |player| player.feet().x <= 338);
    player.land("left jump");
    player.run_to(314);
    player.land("right jump");
}

fn lava(player: &mut Player) {
    player.run_to(412);
    player.until("wait", |player| player.find(Material::Lift, 0).x <= 430);
    player.run_to(436);
    player.until("wait", |player| player.find(Material::Lift, 0).x >= 490);
    player.run_to(540);
    player.until("right", |player| {
        player.find(Material::Slime, 0).x - player.feet().x < 54
    });
    player.land("right jump");
    player.run_to(617);
    player.hold("wait", 6);
    player.hold("down", 4);
    player.land("down");
}

fn cave(player: &mut Player) {
    player.run_to(632);
    player.land("right jump");
    player.run_to(700);
    player.hold("wait", 30);
    player.run_to(780);
    player.until("right", Player::is_blocked);
    player.land("right jump");
    player.hold("right", 2);
    player.land("right jump");
    player.run_to(886);
    player.until("wait", |player| player.sandbox.deaths() > 0);
    player.until("wait", |player| player.feet().x < 870);
    player.until("wait", |player| player.find(Material::Crusher, 0).y == 152);
    player.hold("wait", 6);
    player.run_to(922);
    player.until("right down", |player| player.feet().x >= 948);
    while player.feet().x < 996 {
        player.until("right", Player::is_blocked);
        player.hold("blast", 8);
        player.hold("right", 2);
    }
}

fn summit(player: &mut Player) {
    player.run_to(1032);
    player.until("wait", |player| player.feet().y <= 128);
    player.run_to(1096);
    player.until("right jump", |player| player.is(Stance::WallSliding));
    for (wall, away) in [("right", "left jump"), ("left", "right jump")]
        .into_iter()
        .cycle()
        .take(8)
    {
        player.hold(wall, 5);
        player.until(away, |player| {
            player.is(Stance::WallSliding) || player.is(Stance::Grounded)
        });
        if player.is(Stance::Grounded) {
            break;
        }
    }
    player.hold("wait", 10);
    player.land("jump");
    player.hold("wait", 40);
}

fn far_side(player: &mut Player) {
    player.run_to(1240);
    player.hold("wait", 30);
    player.run_to(1316);
    player.until("left", Player::is_blocked);
    player.hold("left", 12);
    player.run_to(1380);
    player.hold("wait", 12);
    player.land("jump");
    player.hold("wait", 12);
    player.run_to(1488);
}

fn rides(player: &mut Player) {
    player.run_to(1588);
    player.hold("wait", 30);
    player.run_to(1900);
    player.hold("wait", 30);
    player.run_to(2010);
    player.until("right jump", |player| player.is(Stance::Swinging));
    let speed = |player: &Player| player.sandbox.controller().velocity().x();
    player.until("right", |player| speed(player) <= 0.0);
    player.until("wait", |player| speed(player) >= 0.0);
    player.until("wait", |player| player.feet().x >= 2060);
    player.land("jump");
    player.hold("wait", 12);
    player.until("right", |player| player.is(Stance::Swimming));
    player.until("right down", |player| player.feet().y >= 160);
    player.run_to(2214);
    for _stroke in 0..3 {
        player.hold("right up jump", 4);
        player.hold("right up", 6);
    }
    player.until("up", |player| player.feet().y <= 126);
    player.land("right jump");
    player.run_to(2296);
    player.hold("wait", 40);
}

fn main() -> Result<(), Error> {
    let mut player = Player {
        sandbox: showcase::sandbox(&Settings::default())?,
        inputs: Inputs::default(),
    };
    for part in [meadow, lava, cave, summit, far_side, rides] {
        part(&mut player);
    }
    print!("{}", player.inputs);
    Ok(())
}
