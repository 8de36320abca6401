//! Finds all the ground that a body could stand on, and which of it is joined by walking.

use pixelstep::{Error, Filter, Ghost, Id, Kind, Point, Shape, World};
use rustc_hash::FxHashMap;

use super::stage::Stage;

#[derive(Default)]
pub(crate) struct Survey {
    /// Each is the positions along one stretch of ground, a pixel apart, from the body's left.
    pub stretches: Vec<Vec<Point>>,
    /// The first of the stretches that are too low to stand up in.
    pub first_crawlway: usize,
    stretch_at: FxHashMap<Point, u32>,
    pub steps: u64,
    pub is_complete: bool,
}

struct Surveyor<'a> {
    stage: &'a Stage,
    survey: Survey,
    ghost: Ghost<'a>,
    /// The body standing up, while `ghost` crouches.
    upright: Option<Ghost<'a>>,
    most_steps: u64,
}

impl Survey {
    pub(super) fn new(
        stage: &Stage,
        world: &World,
        body: Id,
        crouch: Option<Shape>,
        most_steps: u64,
    ) -> Result<Self, Error> {
        let world = still_scenery(stage, world, body)?;
        let mut low_world = world.clone();
        let mut surveyor = Surveyor {
            stage,
            survey: Self::default(),
            ghost: world.ghost(body)?,
            upright: None,
            most_steps,
        };
        let floors = (world.colliders().map(|(_, it)| it))
            .filter(|it| it.is_enabled() && matches!(it.kind(), Kind::Solid | Kind::OneWay));
        let tops: Vec<_> = floors
            .map(|floor| (floor.position(), top_of(floor.shape(), stage)))
            .collect();
        surveyor.cover(&tops);
        surveyor.survey.first_crawlway = surveyor.survey.stretches.len();
        if let Some(crouch) = crouch {
            let tall = low_world.remove(body)?;
            let low = pixelstep::Collider::body(crouch)
                .with_rules(tall.rules())
                .with_down(tall.down())
                .with_layers(tall.layers())
                .with_mask(tall.mask());
            let low = low_world.add(low)?;
            surveyor.upright = Some(std::mem::replace(
                &mut surveyor.ghost,
                low_world.ghost(low)?,
            ));
            surveyor.cover(&tops);
        }
        surveyor.survey.is_complete = surveyor.survey.steps < most_steps;
        Ok(surveyor.survey)
    }

    #[inline]
    pub(crate) fn stretch_at(&self, position: Point) -> Option<u32> {
        self.stretch_at.get(&position).copied()
    }

    pub(crate) fn len(&self) -> usize {
        self.stretch_at.len()
    }
}

impl Surveyor<'_> {
    /// Stands the body on every edge of `tops` that has room, and walks from there both ways.
    fn cover(&mut self, tops: &[(Point, Shape)]) {
        let axes = self.stage.axes;
        let shape = self.ghost.collider().shape();
        let [[left, _], [right, feet]] = axes.corners(shape.bounds().unwrap_or(shape.frame()));
        let width = right - left;
        for (position, top) in tops {
            for mut span in top.row_spans() {
                (span.x, span.y) = (span.x + position.x, span.y + position.y);
                let [[from, first], [to, last]] = axes.corners(span);
                for y in first..last {
                    // Flush with either end, for ground between walls, and then in the middle, for
                    // a body with narrow feet.
                    let starts = (from..to).step_by(width as usize).map(|x| x - left);
                    for x in starts.chain([to - right, (from + to - left - right) / 2]) {
                        if self.survey.steps >= self.most_steps {
                            return;
                        }
                        self.stand_near([x, y - feet], width);
                    }
                }
            }
        }
    }

    /// On a slope or a ramp, the body has to be lifted.
    fn stand_near(&mut self, [x, y]: [i32; 2], width: i32) {
        let most = width * self.steepest();
        self.survey.steps += 1;
        let axes = self.stage.axes;
        let place = |lift: i32| Point::from(axes.to_world([x, y - lift]));
        if self.survey.stretch_at(place(0)).is_some() {
            return;
        }
        let is_clear = |&it: &Point| self.ghost.fits_at(it) == Ok(true) && !self.is_sunk(it);
        let Some(free) = (0..=most).map(place).find(is_clear) else {
            return;
        };
        if self.survey.stretch_at(free).is_none()
            && self.ghost.teleport(free).is_ok()
            && let Some(start) = self.step(0)
        {
            self.claim(start);
            let mut stretch = self.walk(start, -1);
            stretch.reverse();
            stretch.push(start);
            stretch.extend(self.walk(start, 1));
            self.survey.stretches.push(stretch);
        }
    }

    /// A one-way ramp holds a body by any of its feet. Only the highest such place is ground.
    fn is_sunk(&mut self, at: Point) -> bool {
        let (axes, most) = (self.stage.axes, self.steepest());
        (1..=most).any(|lift| {
            let (dx, dy) = axes.to_world([0, -lift]);
            let floor = self.ghost.obstacle_at(at.offset(dx, dy), axes.down);
            self.is_one_way(floor.ok().flatten())
        })
    }

    fn is_one_way(&self, id: Option<Id>) -> bool {
        let collider = id.and_then(|id| self.ghost.world().collider(id).ok());
        collider.is_some_and(|it| it.kind() == Kind::OneWay)
    }

    fn steepest(&self) -> i32 {
        self.ghost.collider().rules().slope_max().clamp(1, 4).into()
    }

    fn walk(&mut self, start: Point, direction: i32) -> Vec<Point> {
        let mut walked = Vec::new();
        if self.ghost.teleport(start).is_ok() {
            while let Some(next) = self.step(direction) {
                self.claim(next);
                walked.push(next);
            }
        }
        walked
    }

    fn claim(&mut self, position: Point) {
        let stretch = self.survey.stretches.len() as u32;
        self.survey.stretch_at.insert(position, stretch);
    }

    /// Where a step of one pixel ends, if that is new, safe ground with a way back.
    fn step(&mut self, direction: i32) -> Option<Point> {
        let (stage, ghost) = (self.stage, &mut self.ghost);
        self.survey.steps += 1;
        let moved = ghost.move_body(stage.axes.to_world([direction, 1])).ok()?;
        let at = moved.position;
        moved.floor?;
        let is_hazard = |sensor: &Id| stage.game.hazards.contains(sensor);
        let is_deadly = moved.sensors.iter().any(is_hazard)
            && (ghost.overlaps_at(at, Filter::SENSORS).ok()?.iter()).any(is_hazard);
        let behind = (direction != 0).then(|| ghost.obstacle(stage.axes.side(-direction)));
        let is_past_gate = self.is_one_way(behind.flatten());
        let is_sunk = self.is_one_way(moved.floor) && self.is_sunk(at);
        let has_headroom = (self.upright.as_mut()).is_some_and(|it| it.fits_at(at) == Ok(true));
        let is_new = self.survey.steps < self.most_steps && self.survey.stretch_at(at).is_none();
        let is_inside = stage.contains(stage.axes.to_own([at.x, at.y]));
        (is_new && is_inside && !(is_deadly || is_past_gate || is_sunk || has_headroom))
            .then_some(at)
    }
}

/// The world without its platforms, and with nothing that would make a step other than one pixel.
fn still_scenery(stage: &Stage, world: &World, body: Id) -> Result<World, Error> {
    let mut world = world.clone();
    for platform in &stage.game.platforms {
        world.set_enabled(platform.id, false)?;
    }
    let belts = world
        .colliders()
        .filter(|(_, it)| it.surface_speed() != 0.0);
    for belt in belts.map(|(id, _)| id).collect::<Vec<_>>() {
        world.set_surface_speed(belt, 0.0)?;
    }
    let rules = world.collider(body)?.rules();
    let rules = rules.with_uphill_cost(0.0).with_downhill_cost(0.0);
    world.set_rules(body, rules)?;
    Ok(world)
}

/// The pixels of a shape that have none above them.
fn top_of(shape: &Shape, stage: &Stage) -> Shape {
    let mut top = shape.clone();
    top.carve(shape, stage.axes.down.unit());
    top
}
