//! All that stays the same during a search.

use std::sync::Arc;

use pixelstep::{
    Controller, Error, Feel, Id, MAX_COORDINATE, Moved, Point, Rect, Shape, Stance, Velocity, World,
};
use rustc_hash::FxHashSet;

use super::axes::{Axes, grown, overlapping};
use super::platform::{Platform, Sweep};
use super::survey::Survey;
use super::targets::{Target, Targets};

/// A cell is at most this many ticks of running wide.
const CELL_TICKS: f32 = 7.0;
/// Momentum has no top speed. In a level with platforms, it is followed up to this many pixels a tick.
const FASTEST_ROLL: i32 = 32;

pub(crate) type Effects = Arc<dyn Fn(&mut Controller, &Moved) + Send + Sync>;

/// What a game does besides updating the controller.
#[derive(Clone, Default)]
pub(crate) struct Game {
    pub hazards: FxHashSet<Id>,
    pub checkpoints: Vec<Id>,
    /// The keys that are being looked for.
    pub keys: Vec<Id>,
    /// Whether the world is the same after a key as before.
    pub keys_change_nothing: bool,
    pub platforms: Vec<Platform>,
    pub bounds: Option<Rect>,
    pub effects: Option<Effects>,
    pub has_no_air_control: bool,
    pub keeps_off_roof: bool,
}

/// The steps in which positions and speeds are told apart. They follow the body's size and feel.
pub(crate) struct Scale {
    /// The side of a cell, in pixels. No wall fits between two positions in one cell.
    pub cell: i32,
    /// Two ticks of running and two of falling, in pixels.
    pub fine: [i32; 2],
    /// A long fall is cut into bands of this height, in pixels.
    pub band: i32,
    /// The top speeds of running and of rising, in 1/65536 px a tick.
    pub speed: [i32; 2],
}

pub(crate) struct Stage {
    pub game: Game,
    pub axes: Axes,
    pub scale: Scale,
    pub survey: Survey,
    pub sweeps: Vec<Sweep>,
    /// For each platform, the positions from which the body could touch its path in one tick.
    pub(super) near_platforms: Vec<Rect>,
    /// For each platform, the positions at which the body touches its path.
    pub(super) at_platforms: Vec<Rect>,
    pub targets: Targets,
    /// The least and the greatest position at which the body is in the level, in its own axes.
    pub(super) limits: [[i32; 2]; 2],
    pub is_top_down: bool,
    /// Whether the body keeps its speed along the ground, so that a run-up counts.
    pub(super) has_momentum: bool,
}

impl Stage {
    /// Surveys the ground in at most `most_steps` steps.
    pub(crate) fn new(
        world: &World,
        controller: &Controller,
        game: Game,
        targets: Vec<Target>,
        tick: u64,
        most_steps: u64,
    ) -> Result<Self, Error> {
        world.ghost(controller.body())?;
        for &hazard in &game.hazards {
            world.collider(hazard)?;
        }
        let body = world.collider(controller.body())?;
        // In a loop, the body's down is not the one that it will fall to.
        let is_looping = controller.feel().loops() && controller.stance() == Stance::Grounded;
        let axes = Axes::new(if is_looping {
            controller.down()
        } else {
            body.down()
        });
        let sweeps = (game.platforms.iter()).map(|platform| platform.sweep(world, tick));
        let sweeps = sweeps.collect::<Result<Vec<_>, _>>()?;
        let crouch = (controller.crouch()).and_then(|low| on_same_feet(axes, low, body.shape()));
        let frame = (crouch.iter().map(Shape::frame)).fold(body.shape().frame(), Rect::union);

        let targets = Targets::new(targets, frame)?;
        let stride = longest_stride(world, controller, &sweeps);
        let touching = |sweep: &Sweep| overlapping(sweep.area, frame);
        let bounds = game.bounds.unwrap_or_else(|| {
            let everything = (world.colliders().map(|(_, collider)| collider.frame()))
                .chain(sweeps.iter().map(|sweep| sweep.area));
            grown(everything.fold(body.frame(), Rect::union), 1)
        });
        let everywhere = grown(Rect::new(0, 0, 1, 1), MAX_COORDINATE as u32);
        let bounds = bounds.intersection(everywhere).ok_or(Error::OutOfRange)?;
        let [mut least, most] = axes.corners(overlapping(bounds, frame));
        // Whoever puts a goal above the level means the ground there to count.
        for Point { x, y } in targets.all.iter().map(|target| target.pixel) {
            let [[_, top], _] = axes.corners(overlapping(Rect::new(x, y, 1, 1), frame));
            least[1] = least[1].min(top);
        }
        let mut stage = Self {
            axes,
            scale: Scale::new(controller, axes.corners(body.shape().frame())),
            survey: Survey::default(),
            near_platforms: sweeps
                .iter()
                .map(|it| grown(touching(it), stride))
                .collect(),
            at_platforms: sweeps.iter().map(|it| grown(touching(it), 1)).collect(),
            sweeps,
            targets,
            limits: [least, most],
            has_momentum: has_momentum(controller.feel()),
            is_top_down: body.rules().is_top_down(),
            game,
        };
        if !stage.is_top_down {
            stage.survey = Survey::new(&stage, world, controller.body(), crouch, most_steps)?;
        }
        Ok(stage)
    }

    /// Whether the body is within the level. `at` is in its own axes.
    #[inline]
    pub(super) fn contains(&self, [x, y]: [i32; 2]) -> bool {
        let [[left, top], [right, bottom]] = self.limits;
        (left..=right).contains(&x) && (top..=bottom).contains(&y)
    }

    /// Whether it might meet a platform that has not been brought up to date.
    pub(super) fn could_outrun_platforms(&self, speed: [i32; 2]) -> bool {
        let is_too_fast = |speed: i32| speed.abs() > FASTEST_ROLL * Velocity::ONE_PIXEL;
        !self.sweeps.is_empty() && speed.into_iter().any(is_too_fast)
    }

    /// Whether the body's feet are on the level's top edge. That is a way to other ground, but is not
    /// counted as ground itself, since most levels' walls end there.
    #[inline]
    pub(crate) fn is_on_roof(&self, Point { x, y }: Point) -> bool {
        let [x, y] = self.axes.to_own([x, y]);
        !(self.game.keeps_off_roof || self.is_top_down || self.contains([x, y]))
            && self.contains([x, y + 1])
    }
}

impl Scale {
    fn new(controller: &Controller, [least, most]: [[i32; 2]; 2]) -> Self {
        let feel = controller.feel();
        let size = (most[0] - least[0]).min(most[1] - least[1]);
        let rise = take_off_speed(feel);
        let pixels = |length: f32| (length as i32).clamp(1, size);
        let bits = |speed: f32| (speed.clamp(0.125, 4096.0) * Velocity::ONE_PIXEL as f32) as i32;
        Self {
            cell: pixels(CELL_TICKS * feel.run_speed()),
            band: i32::from(feel.jump_height()).max(3 * size),
            fine: [feel.run_speed(), feel.fall_speed()].map(|speed| pixels(2.0 * speed)),
            speed: [feel.run_speed(), rise].map(bits),
        }
    }
}

fn has_momentum(feel: Feel) -> bool {
    feel.loops() || feel.slope_gravity() > 0.0
}

/// In pixels a tick.
fn take_off_speed(feel: Feel) -> f32 {
    2.0 * f32::from(feel.jump_height()) / f32::from(feel.ticks_to_apex().max(1))
}

/// More than the body can go in one tick under its own power, with all the help that it can get.
fn longest_stride(world: &World, controller: &Controller, sweeps: &[Sweep]) -> u32 {
    let feel = controller.feel();
    let rise = take_off_speed(feel);
    let roll = if has_momentum(feel) { FASTEST_ROLL } else { 0 };
    let swim = controller
        .water()
        .map_or(0.0, |_| feel.swim_speed().max(feel.stroke_speed()));
    let own = [
        feel.run_speed(),
        feel.fall_speed(),
        feel.dash_speed(),
        rise,
        swim,
        roll as f32,
    ];
    let belts = world.colliders().map(|(_, it)| it.surface_speed().abs());
    let lifts = sweeps.iter().map(|sweep| sweep.speed).max().unwrap_or(0);
    let speed = own.into_iter().fold(0.0, f32::max) + belts.fold(0.0, f32::max) + feel.wind().abs();
    16 + 3 * (speed as u32 + lifts)
}

/// `low`, as the controller crouches in it: with its feet where those of `tall` are.
fn on_same_feet(axes: Axes, low: &Shape, tall: &Shape) -> Option<Shape> {
    let feet = |shape: &Shape| Some(axes.corners(shape.bounds()?)[1][1]);
    let (dx, dy) = axes.to_world([0, feet(low)? - feet(tall)?]);
    low.clone().with_origin(low.origin().offset(dx, dy)).ok()
}
