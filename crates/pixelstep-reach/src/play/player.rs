//! A body and its controller in a world of their own, which can be saved and put back.

use pixelstep::{
    Controller, Error, Id, Input, Kind, Plan, Point, Rect, Shape, Side, Stance, World,
};
use smallvec::SmallVec;

use super::crates::Crates;
use super::nearby::Nearby;
use super::stage::Stage;

/// What holds the body up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Support {
    #[default]
    Air,
    Floor,
    Ladder,
    /// It falls while pressing against a wall on this side, and so can kick off it.
    Wall(i8),
    /// It holds on to a wall.
    Grip,
    /// It hangs from a ledge, or pulls itself up.
    Ledge,
    /// It swims, clear of the bottom.
    Water,
    /// It runs on a wall or a ceiling.
    Loop,
    /// It is seen from above, and needs nothing.
    TopDown,
}

/// What can be seen of the body after a tick. Directions are its own.
#[derive(Clone, Copy, Default)]
pub(crate) struct Pose {
    pub position: Point,
    /// Its position in its own axes, from the platform that carries it if one does.
    pub at: [i32; 2],
    pub fraction: [i64; 2],
    pub speed: [i32; 2],
    pub support: Support,
    pub floor: Option<Id>,
    /// The index of the platform that carries it.
    pub carrier: Option<u32>,
    /// The side on which something stopped it: -1, 1, or 0 for neither.
    pub blocked: i8,
    pub held: Input,
    pub is_crouching: bool,
    pub is_at_ladder: bool,
    pub air_jumps: u8,
    pub can_dash: bool,
    pub is_dashing: bool,
    /// The first key that it has touched. From then on, the world is not as the game's would be.
    pub key: Option<u32>,
}

/// Why a body cannot go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    Died,
    /// It did something whose result is not known, such as pushing a crate.
    Lost,
}

impl From<Error> for End {
    fn from(_: Error) -> Self {
        Self::Lost
    }
}

#[derive(Clone)]
pub(crate) struct Snapshot {
    pub pose: Pose,
    pub tick: u64,
    controller: Controller,
    plan: Plan,
    shape: Shape,
    down: Side,
    anchor: Option<Id>,
}

#[derive(Clone)]
pub(crate) struct Player {
    world: World,
    pub controller: Controller,
    pub pose: Pose,
    pub tick: u64,
    /// How many ticks it has played in all.
    pub played: u64,
    crates: Crates,
    /// The tick that the world was at, and where each platform was then.
    first: (u64, Vec<Point>),
    /// The tick that each platform is at. Only those near the body are kept up to date.
    clocks: Vec<u64>,
    /// The platforms that the body could have touched in the last tick.
    pub near: SmallVec<[usize; 4]>,
    nearby_platforms: Nearby,
    /// The keys that it touched in the last tick, and whether it touched a checkpoint.
    pub keys: Vec<u32>,
    pub is_at_checkpoint: bool,
}

impl Player {
    /// `held` is the input of the last tick.
    pub(crate) fn new(
        stage: &Stage,
        world: &World,
        controller: &Controller,
        tick: u64,
        held: Input,
    ) -> Result<Self, Error> {
        let (mut world, body) = (world.clone(), controller.body());
        let floor = world.ghost(body)?.floor();
        let places = (stage.game.platforms.iter()).map(|platform| world.position(platform.id));
        let places = places.collect::<Result<Vec<_>, _>>()?;
        let mut player = Self {
            crates: Crates::new(stage, &mut world, body)?,
            world,
            controller: controller.clone(),
            pose: Pose::default(),
            tick,
            played: 0,
            clocks: vec![tick; places.len()],
            first: (tick, places),
            near: SmallVec::new(),
            nearby_platforms: Nearby::default(),
            keys: Vec::new(),
            is_at_checkpoint: false,
        };
        player.pose.position = player.world.position(body)?;
        // It is cheaper to try than to find out.
        player.pose.is_at_ladder = controller.ladders().is_some();
        player.wind_platforms(stage)?;
        player.look(stage, held, floor, 0)?;
        Ok(player)
    }

    /// Plays one tick as a game does: the platforms move, and then the body.
    #[inline]
    pub(crate) fn step(&mut self, stage: &Stage, input: Input) -> Result<(), End> {
        let is_deadly = |id: &Id| stage.game.hazards.contains(id);
        self.played += 1;
        self.keys.clear();
        self.is_at_checkpoint = false;
        if !self.clocks.is_empty() {
            self.move_platforms(stage)?;
        }
        self.tick = self.tick.saturating_add(1);
        let moved = self.controller.update(&mut self.world, input)?;
        if self.crates.put_back(&mut self.world)? || moved.stuck {
            return Err(End::Lost);
        }
        if moved.sensors.iter().any(is_deadly) {
            return Err(End::Died);
        }
        moved.sensors.iter().for_each(|&it| self.touch(stage, it));
        if let Some(effects) = &stage.game.effects {
            effects(&mut self.controller, &moved);
        }
        let hits = [moved.blocked_x, moved.blocked_y];
        let hit = hits[usize::from(stage.axes.right.unit().x == 0)];
        let blocked = hit.map_or(0, |hit| if hit.side == stage.axes.right { 1 } else { -1 });
        self.pose.position = moved.position;
        self.pose.is_at_ladder = moved.sensors.iter().any(|&sensor| self.is_ladder(sensor));
        self.look(stage, input, moved.floor, blocked)?;

        if stage.has_momentum && stage.could_outrun_platforms(self.pose.speed) {
            return Err(End::Lost);
        }

        let at = stage.axes.to_own([moved.position.x, moved.position.y]);
        match self.pose.support {
            _ if stage.contains(at) => Ok(()),
            _ if at[1] > stage.limits[1][1] && !stage.is_top_down => Err(End::Died),
            Support::Floor if stage.is_on_roof(moved.position) => Ok(()),
            // A jump may pass outside the level, but it may not land there.
            Support::Air => Ok(()),
            Support::Wall(_) => {
                self.pose.support = Support::Air;
                Ok(())
            }
            _ => Err(End::Lost),
        }
    }

    fn touch(&mut self, Stage { game, .. }: &Stage, sensor: Id) {
        self.is_at_checkpoint |= game.checkpoints.contains(&sensor);
        if let Some(key) = game
            .keys
            .iter()
            .position(|&it| it == sensor)
            .map(|it| it as u32)
            && !self.keys.contains(&key)
        {
            self.keys.push(key);
            self.pose.key = self.pose.key.or((!game.keys_change_nothing).then_some(key));
        }
    }

    /// The same body, with these locks and keys gone and no key touched.
    pub(crate) fn without(mut self, gone: &[Id]) -> Result<Self, Error> {
        gone.iter()
            .try_for_each(|&id| self.world.set_enabled(id, false))?;
        self.pose.key = None;
        Ok(self)
    }

    pub(crate) fn frame(&self) -> Result<Rect, Error> {
        Ok(self.world.collider(self.controller.body())?.frame())
    }

    /// The indices of the targets that the body covers.
    #[inline]
    pub(crate) fn covered<'a>(&'a self, stage: &'a Stage) -> impl Iterator<Item = usize> {
        let at = self.pose.position;
        stage
            .targets
            .near(at)
            .iter()
            .copied()
            .filter(move |&index| {
                let pixel = stage.targets.all[index].pixel.offset(-at.x, -at.y);
                (self.world.collider(self.controller.body()))
                    .is_ok_and(|body| body.shape().contains(pixel))
            })
    }

    pub(crate) fn is_on_one_way(&self) -> bool {
        let floor = self.pose.floor.and_then(|id| self.world.collider(id).ok());
        floor.is_some_and(|floor| floor.kind() == Kind::OneWay)
    }

    pub(crate) fn save(&self) -> Result<Snapshot, Error> {
        let ghost = self.world.ghost(self.controller.body())?;
        Ok(Snapshot {
            pose: self.pose,
            tick: self.tick,
            controller: self.controller.clone(),
            shape: ghost.collider().shape().clone(),
            down: ghost.collider().down(),
            anchor: ghost.attached_to(),
            plan: ghost.into_plan(),
        })
    }

    pub(crate) fn restore(&mut self, stage: &Stage, saved: &Snapshot) -> Result<(), Error> {
        let body = self.controller.body();
        self.controller.clone_from(&saved.controller);
        (self.pose, self.tick) = (saved.pose, saved.tick);
        if self.world.collider(body)?.down() != saved.down {
            self.world.set_down(body, saved.down)?;
        }
        if *self.world.collider(body)?.shape() != saved.shape {
            self.wind_platforms(stage)?;
            self.world.commit(&saved.plan)?;
            self.world.set_shape(body, saved.shape.clone())?;
        }
        self.world.commit(&saved.plan)?;
        match saved.anchor {
            Some(anchor) => self.world.attach(body, anchor),
            None => self.world.detach(body),
        }
    }

    /// Puts the body down at rest.
    pub(crate) fn teleport(&mut self, stage: &Stage, position: Point) -> Result<(), End> {
        self.world.teleport(self.controller.body(), position)?;
        self.controller.set_velocity((0, 0))?;
        self.pose.position = position;
        self.step(stage, Input::default())
    }

    fn is_ladder(&self, sensor: Id) -> bool {
        (self.world.collider(sensor)).is_ok_and(|it| Some(it.tag()) == self.controller.ladders())
    }

    /// Brings the platforms that are near the body to the present tick.
    fn wind_platforms(&mut self, stage: &Stage) -> Result<(), Error> {
        let areas = stage.near_platforms.iter().copied();
        self.near.clear();
        (self.near).extend(self.nearby_platforms.containing(self.pose.position, areas));
        for &index in &self.near {
            if std::mem::replace(&mut self.clocks[index], self.tick) != self.tick {
                let platform = &stage.game.platforms[index];
                let pixel = platform.pixel_at(self.tick, self.first.0, self.first.1[index]);
                self.world.teleport(platform.id, pixel)?;
                // This only sets its fraction.
                (self.world).move_platform_to(platform.id, (platform.position)(self.tick))?;
            }
        }
        Ok(())
    }

    fn move_platforms(&mut self, stage: &Stage) -> Result<(), End> {
        self.wind_platforms(stage)?;
        let (body, tick) = (self.controller.body(), self.tick.saturating_add(1));
        for near in 0..self.near.len() {
            let index = self.near[near];
            let platform = &stage.game.platforms[index];
            let moved = (self.world).move_platform_to(platform.id, (platform.position)(tick))?;
            self.clocks[index] = tick;
            let met = (moved.encounters.iter().filter(|it| it.body == body))
                .flat_map(|encounter| &encounter.sensors);
            if moved.crushed.contains(&body)
                || met.clone().any(|it| stage.game.hazards.contains(it))
            {
                return Err(End::Died);
            }
            met.for_each(|&it| self.touch(stage, it));
        }
        Ok(())
    }

    /// Fills in the rest of the pose.
    #[inline]
    fn look(
        &mut self,
        stage: &Stage,
        held: Input,
        floor: Option<Id>,
        blocked: i8,
    ) -> Result<(), Error> {
        let (controller, pose) = (&self.controller, &mut self.pose);
        let (body, stance) = (controller.body(), controller.stance());
        pose.speed = stage.axes.to_own(controller.velocity().to_bits());
        pose.support = match stance {
            Stance::Dashing => Support::Air,
            Stance::Climbing => Support::Ladder,
            Stance::WallClimbing => Support::Grip,
            Stance::Hanging => Support::Ledge,
            Stance::Swimming if floor.is_none() => Support::Water,
            _ if stage.is_top_down => Support::TopDown,
            _ if stage.has_momentum && self.world.collider(body)?.down() != stage.axes.down => {
                Support::Loop
            }
            _ if floor.is_some() => Support::Floor,
            _ if blocked != 0 && pose.speed[1] >= 0 && controller.feel().wall_jump() => {
                Support::Wall(blocked)
            }
            _ => Support::Air,
        };
        let mut from = Point::new(0, 0);
        pose.carrier = None;
        if !self.near.is_empty()
            && let Some(holder) = self.world.attached_to(body)?.or(floor)
            && let Some(&index) =
                (self.near.iter()).find(|&&it| stage.game.platforms[it].id == holder)
        {
            (pose.carrier, from) = (Some(index as u32), self.world.position(holder)?);
        }
        pose.at = (stage.axes).to_own([pose.position.x - from.x, pose.position.y - from.y]);
        pose.fraction = self.world.fraction(body)?;
        (pose.held, pose.floor, pose.blocked) = (held, floor, blocked);
        pose.is_dashing = stance == Stance::Dashing;
        pose.is_crouching = stance == Stance::Crouching;
        (pose.air_jumps, pose.can_dash) = (controller.air_jumps_left(), controller.can_dash());
        Ok(())
    }
}

impl Pose {
    /// Whether holding the same buttons for longer would change nothing.
    #[inline]
    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        (self.at, self.fraction, self.speed) == (other.at, other.fraction, other.speed)
            && (self.held, self.support) == (other.held, other.support)
    }
}
