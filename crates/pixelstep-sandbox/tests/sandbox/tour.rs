use pixelstep::{Filter, Jump, Point, Side, Stance};
use pixelstep_sandbox::{Action, Material, Sandbox, showcase};
use pixelstep_stage::Settings;

/// The sandbox on both sides of a tick.
struct Tick<'a> {
    before: &'a Sandbox,
    after: &'a Sandbox,
}

impl Tick<'_> {
    fn step(&self) -> (i32, i32) {
        let [from, to] = [self.before, self.after].map(|sandbox| sandbox.moved().position);
        (to.x - from.x, to.y - from.y)
    }

    fn floors(&self) -> [Option<Material>; 2] {
        [self.before, self.after]
            .map(|sandbox| sandbox.moved().floor.map(|id| sandbox.material(id)))
    }

    fn stays_on(&self, material: Material) -> bool {
        self.floors() == [Some(material); 2]
    }

    fn walks_slope(&self, rise: i32, run: i32) -> bool {
        let slope = self.after.world().floor_slope(self.after.body()).unwrap();
        self.stays_on(Material::Ground)
            && slope.is_some_and(|slope| (slope.rise, slope.run) == (rise, run))
    }

    fn is(&self, stance: Stance) -> bool {
        self.after.controller().stance() == stance
    }

    fn is_upside_down(&self) -> bool {
        let hero = self.after.world().collider(self.after.body());
        hero.unwrap().down() == Side::Top
    }

    fn speeds(&self) -> [(f32, f32); 2] {
        let velocities = [self.before, self.after].map(|sandbox| sandbox.controller().velocity());
        velocities.map(|velocity| (velocity.x(), velocity.y()))
    }

    /// Before and after, for each collider of a material.
    fn each<T>(&self, material: Material, read: fn(&pixelstep::Collider) -> T) -> [Vec<T>; 2] {
        [self.before, self.after].map(|sandbox| {
            let colliders = sandbox.world().colliders().map(|(_, collider)| collider);
            colliders
                .filter(|collider| Material::of(collider) == material)
                .map(read)
                .collect()
        })
    }

    fn positions(&self, material: Material) -> [Vec<Point>; 2] {
        self.each(material, |collider| collider.position())
    }
}

type Stop = (&'static str, fn(&Tick) -> bool);

/// In the order of the tour.
const STOPS: [Stop; 38] = [
    ("the corner nudge", |t| {
        t.speeds()[1].0 == 0.0 && t.step().0 != 0 && t.step().1 < 0
    }),
    ("up the 1:2 slope", |t| t.walks_slope(1, 2)),
    ("up the 1:1 slope", |t| t.walks_slope(1, 1)),
    ("up the 2:1 slope", |t| {
        t.stays_on(Material::Ground) && t.step() == (1, -2)
    }),
    ("down the 2:1 slope", |t| {
        t.stays_on(Material::Ground) && t.step() == (2, 4)
    }),
    ("the stairs", |t| {
        t.stays_on(Material::Ground) && t.step() == (1, -4)
    }),
    ("the one-way ramp", |t| {
        t.stays_on(Material::Plank) && t.step().1 < 0
    }),
    ("the drop through a plank", |t| {
        t.floors() == [Some(Material::Plank), None] && t.step().1 > 0
    }),
    ("the slide down the cliff", |t| {
        t.floors()[1].is_none() && t.speeds()[0].0 >= 0.0 && t.step().0 < 0
    }),
    ("the jump up through a plank", |t| {
        t.floors() == [None, Some(Material::Plank)]
    }),
    ("the ride over the lava", |t| {
        t.stays_on(Material::Lift) && t.speeds()[1].0 == 0.0 && t.step().0 > 0
    }),
    ("the bounce off the slime", |t| {
        t.speeds()[1].1 < 0.0
            && !t
                .after
                .world()
                .overlaps(t.after.body(), Filter::BODIES)
                .unwrap()
                .is_empty()
            && t.step().1 > 0
    }),
    ("the ladder", |t| t.is(Stance::Climbing) && t.step().1 > 0),
    ("the sloped ceiling", |t| {
        t.after
            .moved()
            .blocked_y
            .is_some_and(|hit| hit.side == Side::Top)
            && t.step().0 > 0
    }),
    ("the skid on the ice", |t| {
        t.stays_on(Material::Ice) && (0.01..0.05).contains(&(t.speeds()[0].0 - t.speeds()[1].0))
    }),
    ("the row of crates", |t| {
        let [before, after] = t.positions(Material::Crate);
        before
            .iter()
            .zip(after)
            .all(|(before, after)| after.x > before.x)
    }),
    ("standing on a crate", |t| {
        t.floors()[1] == Some(Material::Crate)
    }),
    ("the crusher", |t| {
        t.after.deaths() > t.before.deaths() && t.after.moved().stuck
    }),
    ("the return to the flag", |t| t.step().0 < -8),
    ("the crawl", |t| t.is(Stance::Crouching) && t.step().0 > 0),
    ("the blast", |t| {
        let [before, after] = t.each(Material::Sandstone, |plug| plug.shape().pixel_count());
        after < before
    }),
    ("the rising lift", |t| {
        t.stays_on(Material::Lift) && t.step().1 < 0
    }),
    ("the wall slide", |t| t.is(Stance::WallSliding)),
    ("the wall jump", |t| {
        t.before.controller().stance() == Stance::WallSliding && t.speeds()[1].1 < 0.0
    }),
    ("the last coin", |t| t.after.coins().0 == t.after.coins().1),
    ("the summit", |t| {
        t.is(Stance::Grounded) && t.after.moved().position.y == 64
    }),
    ("the ride on the belt", |t| {
        t.stays_on(Material::Belt) && t.speeds()[1].0 == 0.0 && t.step().0 < 0
    }),
    ("the back of the gate", |t| {
        (t.after.moved().blocked_x).is_some_and(|hit| t.after.material(hit.id) == Material::Gate)
    }),
    ("the walk on the ceiling", |t| {
        t.is_upside_down() && t.stays_on(Material::Ground) && t.step().0 > 0
    }),
    ("the jump off the ceiling", |t| {
        t.is_upside_down() && t.after.controller().events().jumped.is_some()
    }),
    ("the see-saw", |t| {
        t.stays_on(Material::SeeSaw) && t.speeds()[1].0 == 0.0 && t.step().1 > 0
    }),
    ("the top of the loop", |t| {
        t.is_upside_down() && t.stays_on(Material::Track) && t.step().0 < 0
    }),
    ("the swing back", |t| {
        t.is(Stance::Swinging) && t.step().0 < 0
    }),
    ("the jump off the rope", |t| {
        t.after.controller().events().jumped == Some(Jump::Forced)
    }),
    ("the island", |t| {
        t.floors() == [None, Some(Material::Ground)] && t.after.moved().position.x < 2144
    }),
    ("the dive", |t| {
        t.is(Stance::Swimming) && t.after.moved().position.y >= 156
    }),
    ("the leap out of the pool", |t| {
        t.after.controller().events().jumped == Some(Jump::Leap)
    }),
    ("the last flag, with no more deaths", |t| {
        t.after.moved().position.x >= 2296 && t.after.deaths() == 1
    }),
];

/// The first stop that these actions miss.
fn first_missed(actions: impl Iterator<Item = Action>) -> Option<&'static str> {
    let mut sandbox = showcase::sandbox(&Settings::default()).unwrap();
    let mut stops = STOPS.iter().peekable();
    for action in actions {
        let before = sandbox.clone();
        sandbox.apply(action).unwrap();
        let tick = Tick {
            before: &before,
            after: &sandbox,
        };
        while stops.next_if(|(_, is_visited)| is_visited(&tick)).is_some() {}
    }
    stops.next().map(|(name, _)| *name)
}

#[test]
fn the_tour_visits_every_stop() {
    if let Some(stop) = first_missed(showcase::tour().into_actions()) {
        panic!("the tour missed {stop}; examples/record_tour.rs records it again");
    }
}

#[test]
fn a_tour_gone_wrong_names_the_stop_that_it_missed() {
    let unarmed = showcase::tour().into_actions().map(|action| match action {
        Action::Tick(buttons) => Action::Tick(buttons.input.into()),
        other => other,
    });
    assert_eq!(first_missed(unarmed), Some("the blast"));
}

#[test]
fn the_slime_patrols_its_plateau_from_edge_to_edge() {
    let mut sandbox = showcase::sandbox(&Settings::default()).unwrap();
    let (slime, _) = sandbox
        .world()
        .colliders()
        .find(|(_, body)| Material::of(body) == Material::Slime)
        .unwrap();
    let (mut left, mut right) = (i32::MAX, i32::MIN);
    for _ in 0..900 {
        crate::play(&mut sandbox, "1 wait");
        let feet = sandbox.world().position(slime).unwrap();
        assert_eq!(feet.y, 104);
        (left, right) = (left.min(feet.x), right.max(feet.x));
    }
    assert!(left <= 541 && right >= 615, "from {left} to {right}");
}
