//! G6: no result depends on what a world has cached. Every feature is in play at once.

use pixelstep::{Controller, Events, Feel, Input, Moved, Shape, Side, World};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::blob::{Blob, Outline};
use super::game::{feels, inputs};
use super::script::{Call, EVERYTHING, Place, Who, script_within};
use super::stage::{Done, Stage};
use super::tally::{Tally, check};
use crate::turned::SIDES;

#[derive(Clone, Debug)]
enum Step {
    Call(Call),
    /// One tick of a body's controller.
    Update(Index, Input),
}

#[derive(Debug, PartialEq)]
enum Outcome {
    Called(Done),
    /// With the controller's checksum.
    Updated(Moved, Events, u64),
}

#[derive(Clone)]
struct Game {
    stage: Stage,
    feel: Feel,
    controllers: Vec<Controller>,
}

impl Game {
    /// Returns the outcome, and the world's checksum after it.
    fn play(&mut self, step: &Step, tally: &mut Tally) -> (Outcome, u64) {
        let outcome = match *step {
            Step::Call(ref call) => Outcome::Called(tally.play(&mut self.stage, call)),
            Step::Update(which, input) => self.update(which, input, tally),
        };
        (outcome, self.stage.world().checksum())
    }

    fn update(&mut self, which: Index, input: Input, tally: &mut Tally) -> Outcome {
        let Some(body) = self.stage.pick(Who::Body(which)) else {
            return Outcome::Called(Done::Skipped);
        };
        if self.controllers.iter().all(|it| it.body() != body) {
            // Every collider has the tag 0, so every sensor is a ladder.
            let controller = Controller::new(body).with_feel(self.feel).with_ladders(0);
            (self.controllers).push(controller.with_crouch(Shape::rect(4, 3).unwrap()));
        }
        let mut controllers = self.controllers.iter_mut();
        let controller = controllers.find(|it| it.body() == body).unwrap();
        let moved = controller.update(&mut self.stage.scene.world, input);
        tally.count_if(true, &format!("{:?}", controller.stance()));
        Outcome::Updated(moved.unwrap(), controller.events(), controller.checksum())
    }

    /// What each body is told when it only asks.
    fn previews(&self) -> Vec<(Moved, bool, [Option<pixelstep::Id>; 4])> {
        let world = self.stage.world();
        let bodies = world.colliders().filter(|(_, it)| it.kind().is_body());
        let preview = |(id, _)| {
            let mut ghost = world.ghost(id).unwrap();
            (
                world.preview_move(id, (2, 1)).unwrap(),
                ghost.moves_alone((-2, 1)).unwrap(),
                SIDES.map(|side| ghost.obstacle(side)),
            )
        };
        bodies.map(preview).collect()
    }

    /// A clone has cached nothing, and a loaded world has not the original's history either.
    fn copies(&self) -> Vec<Self> {
        let mut copies = vec![self.clone()];
        copies.extend(reloaded(self.stage.world()).map(|world| {
            let mut copy = self.clone();
            copy.stage.scene.world = world;
            copy
        }));
        copies
    }
}

#[cfg(feature = "serde")]
fn reloaded(world: &World) -> Option<World> {
    Some(postcard::from_bytes(&postcard::to_allocvec(world).unwrap()).unwrap())
}

#[cfg(not(feature = "serde"))]
fn reloaded(_: &World) -> Option<World> {
    None
}

/// Hangs a round load from the edge of a round body, and swings it into a wall, with a gate
/// somewhere near. Chance would seldom do that.
fn load() -> impl Strategy<Value = Vec<Call>> {
    let round = |body| Call::Reshape(body, Blob(8, 8, Outline::Oval), false);
    let gate = (select(&SIDES[..]), -20..20, -45..45);
    (any::<[Index; 4]>(), select(&[-1, 1][..]), gate).prop_map(
        move |([body, load, wall, gate], way, (down, x, y))| {
            let (anchor, gate) = (Who::Body(body), Who::OneWay(gate));
            let mut calls = vec![
                Call::Teleport(anchor, Place::At((0, -300))),
                Call::Teleport(Who::Body(load), Place::At((6 * way, -295))),
                round(body),
                round(load),
                Call::SetDown(anchor, Side::Bottom),
                Call::Attach(load, anchor),
                Call::Teleport(Who::Platform(wall), Place::Beside(Who::Body(load), way, 0)),
                Call::SetDown(gate, down),
                Call::Teleport(gate, Place::At((x, y - 300))),
            ];
            calls.extend([-2.0, 0.0, 2.0, 0.0].map(|vy| Call::Move(anchor, (way as f32, vy))));
            calls
        },
    )
}

/// A script, with runs of buttons and loads between its calls.
fn games() -> impl Strategy<Value = (Game, Vec<Step>)> {
    let hold = (any::<Index>(), inputs(), 1..12usize)
        .prop_map(|(which, input, ticks)| vec![Step::Update(which, input); ticks]);
    let load = load().prop_map(|calls| calls.into_iter().map(Step::Call).collect());
    let runs = vec((any::<Index>(), prop_oneof![3 => hold, 1 => load]), 4..16);
    (script_within(EVERYTHING, 25), feels(), runs).prop_map(|(script, feel, runs)| {
        let mut steps: Vec<Step> = script.calls.into_iter().map(Step::Call).collect();
        for (place, run) in runs {
            let place = place.index(steps.len() + 1);
            steps.splice(place..place, run);
        }
        let game = Game {
            stage: Stage::new(&script.pieces),
            feel,
            controllers: Vec::new(),
        };
        (game, steps)
    })
}

impl std::fmt::Debug for Game {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.stage.describe())
    }
}

#[test]
fn every_call_gives_the_same_in_a_clone_and_in_a_loaded_world() {
    let least = [
        ("a belt takes a body", 30),
        ("a body tows", 300),
        ("a gate stops", 15),
        ("a turned body is moved", 100),
        ("move pushes", 30),
        ("platform carries", 100),
        ("Climbing", 20),
        ("Dashing", 100),
        ("WallClimbing", 20),
    ];
    check(games(), &least, |(mut game, steps), tally| {
        for (index, step) in steps.iter().enumerate() {
            if index % 8 == 0 {
                prop_assert_eq!(game.previews(), game.clone().previews());
            }
            let copies = game.copies();
            let expected = game.play(step, tally);
            for mut copy in copies {
                let found = copy.play(step, &mut Tally::default());
                prop_assert_eq!(&found, &expected, "in step {}, {:?}", index, step);
            }
        }
        Ok(())
    });
}
