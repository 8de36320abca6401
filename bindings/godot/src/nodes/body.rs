//! `PixelBody2D`: its properties, and its methods as scripts see them.

use godot::classes::notify::CanvasItemNotification;
use godot::classes::{
    AnimatableBody2D, CollisionShape2D, Engine, IAnimatableBody2D, PhysicsBody2D,
};
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};
use pixelstep::{Input, Kind, Rules, Stance};

use super::collision::PixelCollision2D;
use super::feel::PixelFeel;
use super::reach;
use crate::mirror::{Build, Outfit};
use crate::raster::{self, with_origin};
use crate::report::{Fault, or_error};
use crate::space::Shared;
use crate::touch::{Met, Touch, Touches};
use crate::watch::Watch;

/// A character that moves by whole pixels. It takes the place of a [CharacterBody2D].
///
/// It finds the tile maps and collision bodies of its [World2D] by itself. Setting its position teleports it.
// It does not extend CharacterBody2D: a call through a variable of that type would reach Godot's own
// methods, and give wrong answers with no error.
#[derive(GodotClass)]
#[class(init, tool, base = AnimatableBody2D)]
pub struct PixelBody2D {
    /// In pixels a second. [method move_and_slide] moves by it, and takes out what was blocked.
    #[var]
    pub(super) velocity: Vector2,
    /// Grounded for a side view. Floating for a view from above, in which everything is a wall.
    #[export(enum = (Grounded, Floating))]
    pub(super) motion_mode: i32,
    /// Which way is up. The nearest of the four axes is used.
    #[export]
    #[init(val = Vector2::UP)]
    up_direction: Vector2,
    /// Whether other characters push it along, as a crate. Its own script still gives it gravity.
    #[export]
    pushable: bool,
    /// The settings of [method move_by_input]. Without any, it uses the defaults.
    #[export]
    pub(super) feel: Option<Gd<PixelFeel>>,
    /// A child that takes the place of its other shapes while [method move_by_input] crouches. It counts only then, whether it is disabled or not. Without one, it cannot crouch.
    #[export]
    #[var(get, set)]
    crouch_shape: PhantomVar<Option<Gd<CollisionShape2D>>>,

    #[export_group(name = "Floor", prefix = "floor_")]
    /// The steepest floor. It is rounded up to a whole number of pixels up for each pixel across: 45°, 63°, 72° and so on.
    #[export(range = (0.0, 89.0, 0.1, radians_as_degrees))]
    #[var(set)]
    #[init(val = std::f32::consts::FRAC_PI_4)]
    floor_max_angle: f32,
    /// Whether it keeps its speed along a slope. Otherwise it slows going up.
    #[export]
    #[var(get = is_floor_constant_speed_enabled, set = set_floor_constant_speed_enabled)]
    pub(super) floor_constant_speed: bool,
    /// How far [method apply_floor_snap] reaches. A walking body follows its floor down whatever this is.
    #[export]
    #[init(val = 1.0)]
    pub(super) floor_snap_length: f32,
    /// The tallest stair that it walks up or down, in pixels.
    #[export]
    floor_step_height: u8,
    /// Whether it stops at the edge of its floor.
    #[export]
    floor_stop_at_ledges: bool,

    #[export_group(name = "Ceiling", prefix = "ceiling_")]
    /// How far a jump is shifted sideways to miss a corner, in pixels.
    #[export]
    ceiling_corner_nudge: u8,

    #[export_group(name = "Moving Platform", prefix = "platform_")]
    /// What it keeps of a platform's velocity when it leaves.
    #[export(enum = (AddVelocity, AddUpwardVelocity, DoNothing))]
    pub(super) platform_on_leave: i32,

    /// Has no effect: it rides every platform.
    #[export(storage)]
    #[init(val = u32::MAX)]
    platform_floor_layers: u32,
    /// Has no effect: no wall drags it along.
    #[export(storage)]
    platform_wall_layers: u32,
    /// Has no effect: it never slides down a floor.
    #[export(storage)]
    #[init(val = true)]
    #[var(get = is_floor_stop_on_slope_enabled, set = set_floor_stop_on_slope_enabled)]
    floor_stop_on_slope: bool,
    /// Has no effect: it never walks up a wall.
    #[export(storage)]
    #[init(val = true)]
    #[var(get = is_floor_block_on_wall_enabled, set = set_floor_block_on_wall_enabled)]
    floor_block_on_wall: bool,
    /// Has no effect: it always slides along a ceiling.
    #[export(storage)]
    #[init(val = true)]
    #[var(get = is_slide_on_ceiling_enabled, set = set_slide_on_ceiling_enabled)]
    slide_on_ceiling: bool,
    /// Has no effect.
    #[export(storage)]
    #[init(val = 15f32.to_radians())]
    wall_min_slide_angle: f32,
    /// Has no effect: a move is always made in full.
    #[export(storage)]
    #[init(val = 4)]
    max_slides: i32,
    /// Has no effect: it touches its floor exactly.
    #[export(storage)]
    #[init(val = 0.08)]
    safe_margin: f32,

    /// `floor_max_angle`, in pixels up for each pixel across.
    #[init(val = 1)]
    slope_max: u8,
    /// `crouch_shape`, which may have been freed.
    crouch: Option<InstanceId>,
    pub(super) touches: Touches,
    /// The duration of the last move, in seconds.
    pub(super) delta: f32,
    /// The velocity that the controller last gave. If it differs now, the game has set it.
    pub(super) steered: Vector2,
    pub(super) stance: Stance,
    pub(super) ignored: Vec<InstanceId>,
    pub(super) space: Option<Shared>,
    /// Where it last was among the space's characters.
    pub(super) index: usize,
    base: Base<AnimatableBody2D>,
}

#[godot_api]
impl IAnimatableBody2D for PixelBody2D {
    // A script's `_enter_tree` would replace ours, so this goes by notifications.
    fn on_notification(&mut self, what: CanvasItemNotification) {
        match what {
            CanvasItemNotification::ENTER_TREE => self.enter(),
            CanvasItemNotification::WORLD_2D_CHANGED => {
                let left = self.space.clone();
                self.enter();
                for mut space in left
                    .iter()
                    .chain(&self.space)
                    .filter_map(|it| it.peek().ok())
                {
                    space.needs_search = true;
                }
            }
            CanvasItemNotification::EXIT_TREE => self.space = None,
            CanvasItemNotification::INTERNAL_PROCESS => {
                if let Some(Ok(mut space)) = self.space.as_ref().map(Shared::peek) {
                    let space = &mut *space;
                    space.overlay.draw(&space.mirror.pixels.world);
                }
            }
            _ => {}
        }
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        let unused = [
            "sync_to_physics",
            "constant_linear_velocity",
            "constant_angular_velocity",
        ];
        if unused.iter().any(|&name| property.property_name == name) {
            property.usage = PropertyUsageFlags::NONE;
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let mut problems = Vec::from_iter(self.problems().map(String::from));
        let transform = with_origin(self.base().get_global_transform(), Vector2::ZERO);
        match Outfit::read(
            &self.to_gd().upcast(),
            transform,
            self.crouch,
            &Watch::new(),
        ) {
            Ok(outfit) => problems.extend(outfit.problems),
            Err(fault) => problems.push(fault.to_string()),
        }
        problems.iter().map(GString::from).collect()
    }
}

impl PixelBody2D {
    fn enter(&mut self) {
        let mut base = self.base_mut();
        // With it on, Godot would undo each move until the next tick.
        base.set_sync_to_physics(false);
        if Engine::singleton().is_editor_hint() || !base.is_inside_tree() {
            return;
        }
        let is_debugging = base.get_tree().is_debugging_collisions_hint();
        base.set_process_internal(is_debugging);
        let node = base.clone().upcast::<Node2D>();
        drop(base);
        self.touches = Touches::default();
        self.space = or_error(node.instance_id(), Shared::of(&node));
    }

    /// The settings that it cannot honour.
    pub(super) fn problems(&self) -> impl Iterator<Item = &'static str> + use<> {
        let up = self.up_direction;
        let is_along_axis = (up.x.abs() < 1e-3) != (up.y.abs() < 1e-3) && up.is_finite();
        let checks = [
            (
                is_along_axis,
                "up_direction is not along an axis, so the nearest axis is used",
            ),
            (
                self.platform_floor_layers == u32::MAX,
                "platform_floor_layers has no effect",
            ),
            (
                self.platform_wall_layers == 0,
                "platform_wall_layers has no effect",
            ),
            (
                self.floor_block_on_wall,
                "floor_block_on_wall cannot be turned off",
            ),
            (
                self.slide_on_ceiling,
                "slide_on_ceiling cannot be turned off",
            ),
            (
                self.floor_stop_on_slope,
                "floor_stop_on_slope cannot be turned off",
            ),
        ];
        (checks.into_iter()).filter_map(|(is_fine, problem)| (!is_fine).then_some(problem))
    }

    pub fn build(&self) -> Build {
        let rules = match self.motion_mode {
            Self::MOTION_MODE_FLOATING => Rules::top_down(),
            _ => (Rules::default().with_slope_max(self.slope_max))
                .with_step_max(self.floor_step_height)
                .with_stop_at_ledges(self.floor_stop_at_ledges),
        };
        Build {
            rules: rules.with_corner_nudge(self.ceiling_corner_nudge),
            down: raster::side(-self.up_direction),
            kind: if self.pushable {
                Kind::PushableBody
            } else {
                Kind::Body
            },
            crouch: self.crouch,
        }
    }

    fn touch(&self, met: Option<Met>) -> Option<Touch> {
        let space = self.space.as_ref()?.peek().ok()?;
        Touch::of(&space.mirror, self.base().instance_id(), met?)
    }

    fn normal(&self, met: Option<Met>) -> Vector2 {
        let square = met.map_or(Vector2::ZERO, |(_, side)| -raster::unit(side));
        self.touch(met).map_or(square, |it| it.normal)
    }

    fn per_second(&self, distance: Vector2) -> Vector2 {
        if self.delta > 0.0 {
            distance / self.delta
        } else {
            Vector2::ZERO
        }
    }

    fn collision(&self, met: Option<Met>) -> Option<Gd<PixelCollision2D>> {
        Some(PixelCollision2D::new(
            self.touch(met)?,
            self.touches.motion,
            self.touches.travel,
            self.delta,
        ))
    }

    /// Runs a call from a script. If it fails, the error names the node.
    fn answer<T: Default>(&mut self, call: impl FnOnce(&mut Self) -> Result<T, Fault>) -> T {
        let node = self.base().instance_id_unchecked();
        or_error(node, call(self)).unwrap_or_default()
    }
}

#[godot_api]
impl PixelBody2D {
    /// A side view, with floors, walls and ceilings.
    #[constant]
    const MOTION_MODE_GROUNDED: i32 = 0;
    /// A view from above, with only walls.
    #[constant]
    pub const MOTION_MODE_FLOATING: i32 = 1;
    /// It keeps all of a platform's velocity.
    #[constant]
    pub const PLATFORM_ON_LEAVE_ADD_VELOCITY: i32 = 0;
    /// It keeps all but a downward velocity.
    #[constant]
    pub const PLATFORM_ON_LEAVE_ADD_UPWARD_VELOCITY: i32 = 1;
    /// It keeps none.
    #[constant]
    const PLATFORM_ON_LEAVE_DO_NOTHING: i32 = 2;

    /// A platform has left it no room. Unless the game removes it, its next move pushes it out.
    #[signal]
    fn crushed(by: Gd<Node>);
    /// [method move_by_input] came down on a floor, at this velocity in pixels a second.
    #[signal]
    fn landed(impact: Vector2);
    /// [method move_by_input] began a jump of this kind: Floor, Coyote, Climbing, Wall, Air, Stroke, Leap (out of water) or Forced (by [method unhook]).
    #[signal]
    fn jumped(kind: StringName);
    /// [method move_by_input] began a dash. The direction is a unit vector, or zero if it was stopped at once.
    #[signal]
    fn dashed(direction: Vector2);
    /// [method move_by_input] began to drop through this one-way.
    #[signal]
    fn dropped(through: Gd<Node>);
    /// [method move_by_input] took hold of this ladder, wall or ledge.
    #[signal]
    fn grabbed(hold: Gd<Node>);
    /// [method move_by_input] hit this ceiling.
    #[signal]
    fn bumped(ceiling: Gd<Node>);

    #[func]
    fn get_crouch_shape(&self) -> Option<Gd<CollisionShape2D>> {
        Gd::try_from_instance_id(self.crouch?).ok()
    }

    #[func]
    fn set_crouch_shape(&mut self, shape: Option<Gd<CollisionShape2D>>) {
        self.crouch = shape.map(|it| it.instance_id());
        self.base_mut().update_configuration_warnings();
    }

    #[func]
    fn set_floor_max_angle(&mut self, radians: f32) {
        // 45° is stored a little over or under, and must give 1 either way.
        let rise = radians.clamp(0.0, 1.56).tan() - 0.02;
        (self.floor_max_angle, self.slope_max) = (radians, rise.ceil() as u8);
    }

    #[func]
    fn is_floor_constant_speed_enabled(&self) -> bool {
        self.floor_constant_speed
    }

    #[func]
    fn set_floor_constant_speed_enabled(&mut self, enabled: bool) {
        self.floor_constant_speed = enabled;
    }

    #[func]
    fn is_floor_stop_on_slope_enabled(&self) -> bool {
        self.floor_stop_on_slope
    }

    #[func]
    fn set_floor_stop_on_slope_enabled(&mut self, enabled: bool) {
        self.floor_stop_on_slope = enabled;
    }

    #[func]
    fn is_floor_block_on_wall_enabled(&self) -> bool {
        self.floor_block_on_wall
    }

    #[func]
    fn set_floor_block_on_wall_enabled(&mut self, enabled: bool) {
        self.floor_block_on_wall = enabled;
    }

    #[func]
    fn is_slide_on_ceiling_enabled(&self) -> bool {
        self.slide_on_ceiling
    }

    #[func]
    fn set_slide_on_ceiling_enabled(&mut self, enabled: bool) {
        self.slide_on_ceiling = enabled;
    }

    /// Moves by [member velocity], following slopes. Returns whether it touched anything.
    #[func]
    fn move_and_slide(&mut self) -> bool {
        self.answer(Self::slide)
    }

    /// Moves in a straight line until something stops it, and returns that or null. The last two arguments have no effect.
    #[func]
    fn move_and_collide(
        &mut self,
        motion: Vector2,
        #[opt(default = false)] test_only: bool,
        #[opt(default = 0.08)] _safe_margin: f64,
        #[opt(default = false)] _recovery_as_collision: bool,
    ) -> Option<Gd<PixelCollision2D>> {
        self.answer(|it| it.collide(motion, test_only))
    }

    /// Runs, jumps and climbs for one tick, as [member feel] says. Pass the buttons that are held. Call it instead of [method move_and_slide].
    #[func]
    fn move_by_input(
        &mut self,
        direction: Vector2,
        jump: bool,
        #[opt(default = false)] dash: bool,
        #[opt(default = false)] grab: bool,
    ) {
        let input = Input::default()
            .with_jump(jump)
            .with_dash(dash)
            .with_grab(grab);
        let input = input
            .with_up(direction.y < -0.5)
            .with_down(direction.y > 0.5);
        let input = input.with_stick(direction.x).with_stick_y(direction.y);
        self.answer(|it| match direction.is_finite() {
            true => it.steer(input),
            false => Err("the direction is not finite".into()),
        });
    }

    /// What [method move_by_input] is doing: Grounded, Airborne, Crouching, WallSliding, WallClimbing, Climbing, Dashing, Hanging, Swimming or Swinging.
    #[func]
    fn get_stance(&self) -> StringName {
        StringName::from(&format!("{:?}", self.stance))
    }

    /// Whether it is in its [member crouch_shape]. That can be so in any stance, as in a low dash.
    #[func]
    fn is_crouching(&self) -> bool {
        self.ask(|mirror, index| Some(mirror.characters[index].is_crouching()))
    }

    /// Ties a rope from its middle to any node, at a point in global coordinates, and replaces any other. [method move_by_input] then swings on it: left and right pump, and up and down reel. The rope wraps round solids, and follows the node until that leaves the tree or goes over 64 px in a tick. Returns false, with an error, if the point is over 4096 px away.
    #[func]
    fn hook(&mut self, anchor: Gd<Node2D>, point: Vector2) -> bool {
        self.answer(|it| it.tie(&anchor, point).map(|()| true))
    }

    /// Lets go of any rope, and keeps its speed until it lands. With [code]jump[/code], its next [method move_by_input] jumps off the rope.
    #[func]
    fn unhook(&mut self, #[opt(default = false)] jump: bool) {
        self.answer(|it| it.untie(jump));
    }

    /// The points to draw its rope through, in global coordinates: the hook, each corner that it is wrapped round, and its own middle. Empty if it has no rope.
    #[func]
    fn get_rope(&self) -> PackedVector2Array {
        self.ask(|mirror, index| Some(mirror.rope(index).ok()?.into()))
    }

    /// The length of its rope in pixels, or 0.
    #[func]
    fn get_rope_length(&self) -> f32 {
        self.ask(|mirror, index| mirror.characters[index].controller.as_ref()?.rope_length())
    }

    /// The first solid in its mask on the line from its middle to a point in global coordinates, or null. Unlike a [RayCast2D], it sees a [PixelGround2D], and passes through one-ways and characters. Use it to aim [method hook].
    #[func]
    fn cast_ray_to(&mut self, point: Vector2) -> Option<Gd<PixelCollision2D>> {
        self.answer(|it| it.cast(point))
    }

    /// Lets it fall through the one-ways that it stands on. Returns false if it stands on anything else.
    #[func]
    fn drop_through(&mut self) -> bool {
        self.answer(Self::begin_drop)
    }

    /// Moves it down to a floor that is within [member floor_snap_length].
    #[func]
    fn apply_floor_snap(&mut self) {
        self.answer(Self::snap);
    }

    /// Finds where it can get to with its [member feel], among the nodes under [code]scene[/code] as they stand. Returns arrays of [Rect2] under "reached", "unreached" and "trapped", and "complete", which is false if the search gave up.
    #[func(gd_self)]
    fn check_reach(this: Gd<Self>, scene: Gd<Node>) -> VarDictionary {
        or_error(this.instance_id(), reach::check(&this, scene)).unwrap_or_default()
    }

    /// Makes it pass through another body.
    #[func]
    fn add_collision_exception_with(&mut self, body: Gd<PhysicsBody2D>) {
        self.ignored
            .retain(|&it| it.lookup_validity() && it != body.instance_id());
        self.ignored.push(body.instance_id());
        self.base_mut().add_collision_exception_with(&body);
    }

    /// Undoes [method add_collision_exception_with].
    #[func]
    fn remove_collision_exception_with(&mut self, body: Gd<PhysicsBody2D>) {
        self.ignored.retain(|&it| it != body.instance_id());
        self.base_mut().remove_collision_exception_with(&body);
    }

    /// Whether the last move ended on a floor.
    #[func]
    fn is_on_floor(&self) -> bool {
        self.touches.floor.is_some()
    }

    /// Whether the last move met a wall, or slid down steep ground.
    #[func]
    fn is_on_wall(&self) -> bool {
        self.touches.wall.is_some()
    }

    /// Whether the last move met a ceiling.
    #[func]
    fn is_on_ceiling(&self) -> bool {
        self.touches.ceiling.is_some()
    }

    /// Whether the last move touched a floor and nothing else.
    #[func]
    fn is_on_floor_only(&self) -> bool {
        self.is_on_floor() && self.get_slide_collision_count() == 1
    }

    /// Whether the last move touched a wall and nothing else.
    #[func]
    fn is_on_wall_only(&self) -> bool {
        self.is_on_wall() && self.get_slide_collision_count() == 1
    }

    /// Whether the last move touched a ceiling and nothing else.
    #[func]
    fn is_on_ceiling_only(&self) -> bool {
        self.is_on_ceiling() && self.get_slide_collision_count() == 1
    }

    /// The way that its floor faces, or zero.
    #[func]
    fn get_floor_normal(&self) -> Vector2 {
        self.normal(self.touches.floor)
    }

    /// The way that its wall faces, or zero.
    #[func]
    fn get_wall_normal(&self) -> Vector2 {
        self.normal(self.touches.wall)
    }

    /// The angle between its floor's normal and [code]up_direction[/code], in radians.
    #[func]
    fn get_floor_angle(&self, #[opt(default = Vector2::UP)] up_direction: Vector2) -> f32 {
        self.get_floor_normal()
            .dot(up_direction)
            .clamp(-1.0, 1.0)
            .acos()
    }

    /// The velocity of the lift or belt that it stands on.
    #[func]
    fn get_platform_velocity(&self) -> Vector2 {
        self.per_second(self.touches.floor_stride)
    }

    /// How far the last move went by itself.
    #[func]
    fn get_last_motion(&self) -> Vector2 {
        self.touches.travel
    }

    /// How far the last move went, with its platform's.
    #[func]
    fn get_position_delta(&self) -> Vector2 {
        self.touches.shift
    }

    /// [method get_position_delta] in pixels a second.
    #[func]
    fn get_real_velocity(&self) -> Vector2 {
        self.per_second(self.touches.shift)
    }

    /// How many of a floor, a ceiling and a wall the last move touched.
    #[func]
    fn get_slide_collision_count(&self) -> i32 {
        self.touches.all().count() as i32
    }

    /// One of the last move's collisions, in the order floor, ceiling, wall.
    #[func]
    fn get_slide_collision(&self, slide_idx: i32) -> Option<Gd<PixelCollision2D>> {
        let met = usize::try_from(slide_idx)
            .ok()
            .and_then(|it| self.touches.all().nth(it));
        let met = met.ok_or_else(|| format!("the last move has no collision {slide_idx}"));
        self.collision(or_error(self.base().instance_id(), met))
    }

    /// The last of the last move's collisions, or null.
    #[func]
    fn get_last_slide_collision(&self) -> Option<Gd<PixelCollision2D>> {
        self.collision(self.touches.all().last())
    }
}
