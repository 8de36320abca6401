//! One scene with every down, gates, top-down rules, masks, belts, attachment, nudges, casts and
//! ghosts, against one stored value.

use pixelstep::{
    Collider, Encounter, Error, Filter, Hit, Id, Kind, Point, Rules, Shape, Side, Velocity, World,
};

use crate::game::combine;
use crate::replay::{report, words};

const TICKS: u64 = 1500;

/// Of every tick's checksum and results. Recorded games depend on it, so only the correction of a
/// wrong result may change it.
const EXPECTED: u64 = 0xd7ec_2a55_afa9_450d;

const DOWNS: [Side; 4] = [Side::Bottom, Side::Left, Side::Top, Side::Right];
const BULLETS: u32 = 0b10;

/// Makes the enum and the list of all its members from one list of names.
macro_rules! features {
    ($($name:ident,)*) => {
        /// What the scene can be played without.
        #[derive(Clone, Copy, Debug, PartialEq)]
        enum Feature { $($name,)* }

        const FEATURES: &[Feature] = &[$(Feature::$name,)*];
    };
}

features! {
    TurnedBodies,
    GravityFlips,
    TurnedPlatforms,
    Gates,
    TopDown,
    Masks,
    Belts,
    HoldingOn,
    CarryingALoad,
    MovingSensors,
    SideNudges,
    FallNudges,
    FittedShapes,
}

struct Cave {
    world: World,
    without: Option<Feature>,
    /// Both solids and one-ways.
    platforms: Vec<Id>,
    rope: Id,
    /// The first four have one down each, and then come those that are seen from above.
    heroes: Vec<Id>,
    crates: Vec<Id>,
    bullets: Vec<Id>,
    tick: u64,
    /// Every result of this tick.
    results: Vec<u64>,
    encounters: Vec<Encounter>,
}

fn slab(kind: Kind, (x, y, width, height): (i32, i32, u32, u32)) -> Result<Collider, Error> {
    Ok(Collider::new(kind, Shape::rect(width, height)?).at((x, y)))
}

impl Cave {
    fn new(without: Option<Feature>) -> Result<Self, Error> {
        let mut world = World::new();
        let has = |feature| without != Some(feature);
        let down = |feature, down| if has(feature) { down } else { Side::Bottom };
        let belt = |speed| if has(Feature::Belts) { speed } else { 0.0 };
        let nudge = |feature| if has(feature) { 4 } else { 0 };

        let mut rock = Shape::rect(280, 220)?;
        rock.carve(&Shape::ellipse(200, 140)?, (40, 40));
        world.add(
            Collider::solid(rock)
                .at((-140, -110))
                .with_surface_speed(belt(0.3)),
        )?;
        for frame in [(-60, 20, 14, 10), (40, -40, 10, 14), (10, 40, 12, 12)] {
            world.add(slab(Kind::Solid, frame)?)?;
        }
        let gates = [
            ((-30, -70, 2, 140), Side::Right),
            ((0, -30, 90, 2), Side::Top),
        ];
        for (frame, down) in gates {
            world.add(
                slab(Kind::OneWay, frame)?
                    .with_down(down)
                    .with_enabled(has(Feature::Gates)),
            )?;
        }
        world.add(slab(Kind::Sensor, (20, -70, 1, 140))?)?;
        let platforms = [
            slab(Kind::Solid, (-12, -8, 24, 16))?
                .with_down(down(Feature::TurnedPlatforms, Side::Left)),
            slab(Kind::OneWay, (30, 20, 40, 3))?.with_surface_speed(belt(-1.25)),
        ];
        let rope = world.add(slab(Kind::Sensor, (-50, -40, 3, 80))?)?;

        let dasher = Rules::default()
            .with_uphill_cost(0.25)
            .with_side_nudge(nudge(Feature::SideNudges))
            .with_fall_nudge(nudge(Feature::FallNudges));
        let from_above = if has(Feature::TopDown) {
            Rules::top_down()
        } else {
            Rules::default()
        };
        let (mut heroes, mut crates) = (Vec::new(), Vec::new());
        for index in 0..6 {
            let (side, rules) = match DOWNS.get(index) {
                Some(&side) => (down(Feature::TurnedBodies, side), dasher),
                None => (Side::Bottom, from_above.with_corner_nudge(3)),
            };
            let x = 20 * index as i32 - 60;
            let shape = if index % 2 == 0 {
                Shape::rect(8, 8)?
            } else {
                Shape::ellipse(8, 8)?
            };
            let [hero, load] = [
                Collider::body(shape).at((x, -28)),
                slab(Kind::PushableBody, (x, -38, 7, 7))?,
            ]
            .map(|body| world.add(body.with_down(side).with_rules(rules)));
            heroes.push(hero?);
            crates.push(load?);
        }
        if has(Feature::CarryingALoad) {
            world.attach(crates[0], heroes[0])?;
        }
        let mask = if has(Feature::Masks) {
            !BULLETS
        } else {
            u32::MAX
        };
        let bullet = slab(Kind::SolidBody, (60, 0, 2, 2))?
            .with_layers(BULLETS)
            .with_mask(mask);
        Ok(Self {
            platforms: platforms
                .into_iter()
                .map(|it| world.add(it))
                .collect::<Result<_, _>>()?,
            bullets: vec![world.add(bullet.clone())?, world.add(bullet)?],
            world,
            without,
            rope,
            heroes,
            crates,
            tick: 0,
            results: Vec::new(),
            encounters: Vec::new(),
        })
    }

    fn has(&self, feature: Feature) -> bool {
        self.without != Some(feature)
    }

    /// A number below `sides` that changes every so many ticks.
    fn roll(&self, die: u64, ticks: u64, sides: u64) -> u64 {
        combine(combine(1, die), self.tick / ticks) % sides
    }

    /// Up to 3 px a tick on each axis.
    fn wander(&self, die: u64) -> [i32; 2] {
        [(0, 23), (1, 17)]
            .map(|(axis, ticks)| (self.roll(2 * die + axis, ticks, 385) as i32 - 192) << 10)
    }

    fn advance(&mut self) -> Result<(), Error> {
        self.tick += 1;
        self.results.clear();
        self.move_scenery()?;
        for index in 0..self.heroes.len() {
            self.move_hero(index)?;
        }
        self.shoot()?;
        let others = self.encounters.iter().flat_map(|it| {
            let hit = it
                .blocked
                .iter()
                .flat_map(|hit: &Hit| [hit.id.to_bits(), hit.side as u64]);
            hit.chain(it.sensors.iter().chain([&it.body]).map(|id| id.to_bits()))
        });
        self.results.extend(others);
        Ok(())
    }

    fn move_scenery(&mut self) -> Result<(), Error> {
        let swing = |period: u64| {
            if (self.tick + period / 4) % period < period / 2 {
                1.0
            } else {
                -1.0
            }
        };
        let velocities = [
            (1.25 * swing(80), swing(52)),
            (0.5 * swing(120), 1.5 * swing(60)),
            (2.0 * swing(44), 0.5 * swing(36)),
        ];
        let rope = self.has(Feature::MovingSensors).then_some(&self.rope);
        self.encounters.clear();
        for (&id, velocity) in self.platforms.iter().chain(rope).zip(velocities) {
            let moved = self.world.move_platform(id, velocity)?;
            self.results
                .extend(moved.crushed.iter().map(|id| id.to_bits()));
            self.encounters.extend(moved.encounters);
        }
        Ok(())
    }

    fn move_hero(&mut self, index: usize) -> Result<(), Error> {
        let (hero, load, die) = (self.heroes[index], self.crates[index], index as u64);
        if index == 2 && self.has(Feature::GravityFlips) {
            self.world
                .set_down(hero, DOWNS[self.roll(20, 90, 4) as usize])?;
        }
        if index == 0 && self.tick.is_multiple_of(25) {
            let shape = Shape::rect(8 + 4 * self.roll(21, 25, 2) as u32, 8)?;
            let reshape = if self.has(Feature::FittedShapes) {
                World::fit_shape
            } else {
                World::set_shape
            };
            self.results
                .push(reshape(&mut self.world, hero, shape).is_ok().into());
        }
        for id in [hero, load] {
            self.world.unstick(id, 12)?;
            let body = self.world.collider(id)?;
            let Point { x: dx, y: dy } = body.down().unit();
            let gravity = if body.rules().is_top_down() {
                0
            } else {
                3 << 15
            };
            let [x, y] = if id == hero { self.wander(die) } else { [0, 0] };
            let velocity = Velocity::from_bits(x + dx * gravity, y + dy * gravity);

            // Half of the heroes are planned where they can be.
            let mut ghost = self.world.ghost(id)?;
            let moved = if index % 2 == 1 && ghost.moves_alone(velocity)? {
                let moved = ghost.move_body(velocity)?;
                self.world.commit(&ghost.into_plan())?;
                moved
            } else {
                self.world.move_body(id, velocity)?
            };
            let holds_on = self.has(Feature::HoldingOn) && self.roll(30 + die, 40, 2) == 0;
            if id == hero && holds_on && moved.sensors.contains(&self.rope) {
                self.world.attach(hero, self.rope)?;
            } else if id == hero && !holds_on {
                self.world.detach(hero)?;
            }
            let floor_velocity = self.world.floor_velocity(id)?.to_bits();
            self.results
                .extend(words(&moved).chain(floor_velocity.map(|bits| bits as u64)));
            self.encounters.extend(moved.encounters);
        }
        Ok(())
    }

    fn shoot(&mut self) -> Result<(), Error> {
        for (die, id) in (10..).zip(self.bullets.clone()) {
            if self.tick.is_multiple_of(20) {
                self.world.teleport(id, (60, 0))?;
            }
            let [x, y] = self.wander(die);
            let moved = self
                .world
                .move_straight(id, Velocity::from_bits(3 * x, 3 * y))?;
            self.results.extend(words(&moved));
        }
        let [from, to] = [self.heroes[1], self.heroes[4]].map(|id| self.world.position(id));
        let (from, to, scenery) = (from?, to?, Filter::kinds(&[Kind::Solid, Kind::OneWay]));
        let rays = self.world.cast_ray_all(from, to, scenery)?;
        let shape = self
            .world
            .cast_shape(&Shape::ellipse(6, 6)?, to, from, scenery)?;
        let hits = (rays.iter().map(|hit| (hit.id, hit.point)))
            .chain(shape.map(|hit| (hit.id, hit.position)));
        self.results
            .extend(hits.flat_map(|(id, at)| [id.to_bits(), at.x as u64, at.y as u64]));
        Ok(())
    }

    fn places(&self) -> Vec<Point> {
        let bodies = self.world.colliders().filter(|(_, it)| it.kind().is_body());
        bodies.map(|(_, it)| it.position()).collect()
    }
}

#[test]
fn every_tick_gives_the_stored_checksum_and_results() {
    let (mut cave, mut digest) = (Cave::new(None).unwrap(), 0);
    for _ in 0..TICKS {
        cave.advance().unwrap();
        digest =
            (cave.results.iter().copied().chain([cave.world.checksum()])).fold(digest, combine);
    }
    report(digest);
    assert_eq!(digest, EXPECTED, "{digest:#018x}");
}

#[test]
fn passengers_are_stopped_on_every_side_and_touch_sensors() {
    let (mut cave, mut all) = (Cave::new(None).unwrap(), Vec::new());
    for _ in 0..TICKS {
        cave.advance().unwrap();
        all.append(&mut cave.encounters);
    }
    for side in DOWNS {
        assert!(
            all.iter()
                .any(|it| it.blocked.is_some_and(|hit| hit.side == side)),
            "{side:?}"
        );
    }
    let sensors = || all.iter().flat_map(|it| &it.sensors);
    assert!(sensors().any(|&id| id == cave.rope) && sensors().any(|&id| id != cave.rope));
}

/// Whether some body takes another path in the scene.
fn matters(without: Option<Feature>) -> bool {
    let mut caves = [None, without].map(|without| Cave::new(without).unwrap());
    (0..TICKS).any(|_| {
        caves.iter_mut().for_each(|cave| cave.advance().unwrap());
        caves[0].places() != caves[1].places()
    })
}

#[test]
fn the_scene_depends_on_every_feature() {
    assert!(!matters(None));
    let mut unused = FEATURES.to_vec();
    unused.retain(|&feature| !matters(Some(feature)));
    assert_eq!(unused, []);
}

#[cfg(feature = "serde")]
#[test]
fn the_scene_can_be_saved_and_loaded_at_any_time() {
    let mut caves = [(); 2].map(|()| Cave::new(None).unwrap());
    for tick in 0..TICKS {
        if tick % 7 == 0 {
            let saved = postcard::to_allocvec(&caves[1].world).unwrap();
            caves[1].world = postcard::from_bytes(&saved).unwrap();
        }
        caves.iter_mut().for_each(|cave| cave.advance().unwrap());
        assert_eq!(caves[0].results, caves[1].results);
        assert_eq!(caves[0].world.checksum(), caves[1].world.checksum());
    }
}
