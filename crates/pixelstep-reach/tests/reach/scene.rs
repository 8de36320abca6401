//! A small game, which plays as the search assumes.

use pixelstep::{Collider, Controller, Feel, Id, Input, Point, Rect, Shape, World};
use pixelstep_levels::{Level, Route};
use pixelstep_reach::{Reach, Search};

pub(crate) const LADDER: u64 = 1;
pub(crate) const WATER: u64 = 2;
/// Without wall jumps, a wall that is too high really is.
pub(crate) const PLAIN: Feel = Feel::default().with_wall_jump(false);

#[derive(Clone)]
pub(crate) struct Scene {
    pub world: World,
    pub hero: Controller,
    pub bounds: Rect,
    pub hazards: Vec<Id>,
    pub platforms: Vec<(Id, Route)>,
    pub tick: u64,
    /// Where the map has an `X`.
    pub goal: Point,
}

pub(crate) fn footed(shape: Shape) -> Shape {
    let origin = (shape.width() as i32 / 2, shape.height() as i32);
    shape.with_origin(origin).unwrap()
}

pub(crate) fn rect(width: u32, height: u32) -> Shape {
    Shape::rect(width, height).unwrap()
}

/// How many seeds a random test tries. Set `PIXELSTEP_SEEDS` for a longer run.
pub(crate) fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("PIXELSTEP_SEEDS").map_or(usual, |count| count.parse().unwrap())
}

impl Scene {
    /// A text level, in which `X` is the goal, `^` a tile of spikes and `~` one of water.
    pub(crate) fn new(map: &str) -> Self {
        let map = map.trim_start_matches('\n');
        let level = Level::from_text(&map.replace(['X', '^', '~'], ".")).unwrap();
        let mut scene = Self::empty(level.bounds(), level.spawn().unwrap());
        if let Some(ladder) = level.add_to(&mut scene.world).unwrap().sensor("ladder") {
            scene.world.set_tag(ladder, LADDER).unwrap();
        }
        for (line, y) in map.lines().zip((0..).step_by(8)) {
            for (tile, x) in line.chars().zip((0..).step_by(8)) {
                match tile {
                    'X' => scene.goal = Point::new(x + 4, y + 4),
                    '^' => _ = scene.add_hazard(Rect::new(x, y, 8, 8)),
                    '~' => _ = scene.add(Collider::sensor(rect(8, 8)).with_tag(WATER).at((x, y))),
                    _ => {}
                }
            }
        }
        scene
    }

    pub(crate) fn empty(bounds: Rect, feet: Point) -> Self {
        let mut world = World::new();
        let body = Collider::body(footed(rect(8, 12))).with_rules(Controller::RULES);
        let hero = Controller::new(world.add(body.at(feet)).unwrap()).with_feel(PLAIN);
        Self {
            world,
            hero,
            bounds,
            hazards: Vec::new(),
            platforms: Vec::new(),
            tick: 0,
            goal: feet,
        }
    }

    pub(crate) fn add(&mut self, collider: Collider) -> Id {
        self.world.add(collider).unwrap()
    }

    pub(crate) fn add_solid(&mut self, area: Rect) -> Id {
        self.add(Collider::solid(rect(area.width, area.height)).at((area.x, area.y)))
    }

    pub(crate) fn add_hazard(&mut self, area: Rect) -> Id {
        let id = self.add(Collider::sensor(rect(area.width, area.height)).at((area.x, area.y)));
        self.hazards.push(id);
        id
    }

    pub(crate) fn add_platform(
        &mut self,
        collider: Collider,
        path: [(i32, i32); 2],
        speed: f32,
    ) -> Id {
        let id = self.add(collider.at(path[0]));
        self.platforms
            .push((id, Route::back_and_forth(path, speed).unwrap()));
        id
    }

    pub(crate) fn with(mut self, change: impl FnOnce(Controller) -> Controller) -> Self {
        self.hero = change(self.hero);
        self
    }

    pub(crate) fn with_feel(self, feel: Feel) -> Self {
        self.with(|hero| hero.with_feel(feel))
    }

    pub(crate) fn oval(mut self) -> Self {
        let oval = footed(Shape::ellipse(8, 12).unwrap());
        self.world.set_shape(self.hero.body(), oval).unwrap();
        self
    }

    pub(crate) fn position(&self) -> Point {
        self.world.position(self.hero.body()).unwrap()
    }

    pub(crate) fn search(&self) -> Search {
        let search = Search::new(&self.world, &self.hero)
            .with_bounds(self.bounds)
            .with_tick(self.tick)
            .with_hazards(self.hazards.clone());
        self.platforms
            .iter()
            .cloned()
            .fold(search, |search, (id, route)| {
                search.with_platform(id, route.period(), move |tick| route.exact_position(tick))
            })
    }

    /// Plays a tick, and says whether the hero lives.
    pub(crate) fn step(&mut self, input: Input) -> bool {
        self.tick += 1;
        let mut is_crushed = false;
        for (id, route) in &self.platforms {
            let moved = self
                .world
                .move_platform_to(*id, route.exact_position(self.tick));
            is_crushed |= moved.unwrap().crushed.contains(&self.hero.body());
        }
        let moved = self.hero.update(&mut self.world, input).unwrap();
        let is_hurt = moved.sensors.iter().any(|it| self.hazards.contains(it));
        !is_crushed && !is_hurt && moved.position.y < self.bounds.bottom() + 12
    }

    /// Replays every route, and returns how many there were.
    #[track_caller]
    pub(crate) fn replay(&self, reach: &Reach) -> usize {
        let routes = (reach.goals().iter().enumerate()).filter_map(|(index, goal)| {
            let route = reach.route(index);
            assert_eq!(goal.ticks, route.as_ref().map(|it| it.len() as u64));
            Some((goal.pixel, route?))
        });
        let replay = |(pixel, route): &(Point, Vec<Input>)| {
            let mut game = self.clone();
            assert!(
                route.iter().all(|&input| game.step(input)),
                "died on the way to {pixel:?}"
            );
            let (body, at) = (
                game.world.collider(game.hero.body()).unwrap(),
                game.position(),
            );
            assert!(
                body.shape().contains(pixel.offset(-at.x, -at.y)),
                "{at:?} misses {pixel:?}"
            );
        };
        routes.inspect(replay).count()
    }

    /// Whether a complete search finds a route to the goal. The route is replayed.
    #[track_caller]
    pub(crate) fn is_finishable(&self) -> bool {
        let reach = self.search().with_exit(self.goal).run().unwrap();
        assert!(reach.is_complete());
        self.replay(&reach) == 1
    }
}
