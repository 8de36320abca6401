//! A hero to play scenes with.

use pixelstep::{Collider, Controller, Events, Feel, Id, Input, Moved, Shape, Stance};

use crate::support::{GROUND, Scene, rect};

pub(super) const LADDER: u64 = 7;

#[derive(Clone)]
pub(super) struct Player {
    pub scene: Scene,
    pub controller: Controller,
}

/// With its origin between its feet.
pub(super) fn footed(shape: Shape) -> Shape {
    let feet = (shape.width() as i32 / 2, shape.height() as i32);
    shape.with_origin(feet).unwrap()
}

/// The usual hero, and an oval one.
pub(super) fn figures() -> [Shape; 2] {
    [rect(8, 12), Shape::ellipse(8, 12).unwrap()].map(footed)
}

/// The buttons named by their initials, and `x` for the dash.
pub(super) fn input(buttons: &str) -> Input {
    let held = |initial| buttons.contains(initial);
    Input::default()
        .with_left(held('l'))
        .with_right(held('r'))
        .with_up(held('u'))
        .with_down(held('d'))
        .with_jump(held('j'))
        .with_dash(held('x'))
        .with_grab(held('g'))
}

/// Each sign, with the button that goes that way.
pub(super) const SIDES: [(i32, &str); 2] = [(1, "r"), (-1, "l")];

pub(super) fn on_flat(feel: Feel) -> Player {
    Player::new(Scene::flat(), 0, GROUND, feel)
}

pub(super) fn ladder(scene: &mut Scene, x: i32, y: i32, width: u32, height: u32) -> Id {
    scene.put(
        Collider::sensor(rect(width, height))
            .at((x, y))
            .with_tag(LADDER),
    )
}

/// A block from `x` on to the right, or for a negative `side` its mirror image.
pub(super) fn block(scene: &mut Scene, side: i32, x: i32, y: i32, width: u32, height: u32) -> Id {
    let left = if side > 0 { x } else { -x - width as i32 };
    scene.block(left, y, width, height)
}

impl Player {
    /// With its feet at `x`, `y`.
    pub(super) fn new(scene: Scene, x: i32, y: i32, feel: Feel) -> Self {
        Self::shaped(scene, footed(rect(8, 12)), (x, y), feel)
    }

    pub(super) fn shaped(mut scene: Scene, shape: Shape, at: (i32, i32), feel: Feel) -> Self {
        let body = scene.put(Collider::body(shape).at(at).with_rules(Controller::RULES));
        let controller = Controller::new(body)
            .with_feel(feel)
            .with_crouch(footed(rect(8, 6)))
            .with_ladders(LADDER);
        Self { scene, controller }
    }

    pub(super) fn play(&mut self, input: Input) -> Moved {
        self.controller.update(&mut self.scene, input).unwrap()
    }

    pub(super) fn hold(&mut self, buttons: &str, ticks: usize) -> Moved {
        let moves = (0..ticks).map(|_| self.play(input(buttons)));
        moves.reduce(|_, last| last).unwrap()
    }

    /// Holds the buttons until `is_done`, and returns how many ticks that took.
    #[track_caller]
    pub(super) fn until(&mut self, buttons: &str, is_done: impl Fn(&Self) -> bool) -> usize {
        let ticks = (1..1000).find(|_| {
            self.hold(buttons, 1);
            is_done(self)
        });
        ticks.unwrap_or_else(|| panic!("still {:?} at {:?}", self.stance(), self.at()))
    }

    /// Insists that holding the buttons changes neither its place nor its stance.
    #[track_caller]
    pub(super) fn rests(&mut self, buttons: &str) -> ((i32, i32), Stance) {
        let before = (self.at(), self.stance());
        for tick in 0..30 {
            self.hold(buttons, 1);
            assert_eq!((self.at(), self.stance()), before, "tick {tick}");
        }
        before
    }

    pub(super) fn body(&self) -> Id {
        self.controller.body()
    }

    pub(super) fn at(&self) -> (i32, i32) {
        self.scene.at(self.body())
    }

    pub(super) fn stance(&self) -> Stance {
        self.controller.stance()
    }

    pub(super) fn events(&self) -> Events {
        self.controller.events()
    }

    pub(super) fn speeds(&self) -> (f32, f32) {
        let velocity = self.controller.velocity();
        (velocity.x(), velocity.y())
    }

    /// The most height gained, and on which tick it was first reached.
    pub(super) fn peak(&mut self, buttons: &str, ticks: usize) -> (i32, usize) {
        let start = self.at().1;
        let (y, tick) = (1..=ticks)
            .map(|tick| (self.hold(buttons, 1).position.y, tick))
            .min()
            .unwrap();
        (start - y, tick)
    }
}
