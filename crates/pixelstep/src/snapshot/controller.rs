//! Saved controllers. Speeds and scales are in 1/65536.

use alloc::vec::Vec;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::shape::{PixelTable, PixelsV1, ShapeV1};
use super::{Corrupt, IdV1, apart, require, saved_enum, verify};
use crate::controller::State;
use crate::controller::rope::{MOST_PIVOTS, Pivot, Rope};
use crate::{Controller, Feel, MAX_COORDINATE, MAX_ROPE_LENGTH, Side, Stance, Velocity};

/// Declares a saved struct with some of a live one's fields, and copies them each way.
macro_rules! saved_struct {
    ($(#[$attribute:meta])* $saved:ident for $live:ident { $($field:ident: $type:ty,)* }) => {
        #[derive(Serialize, Deserialize)]
        $(#[$attribute])*
        struct $saved { $($field: $type),* }

        impl $saved {
            fn save(live: &$live) -> Self {
                Self { $($field: live.$field.into()),* }
            }

            fn load_into(self, live: &mut $live) {
                $(live.$field = self.$field.into();)*
            }
        }
    };
}

#[derive(Serialize, Deserialize)]
enum SavedController {
    #[serde(rename = "pixelstep_controller_v1")]
    V1(#[serde(deserialize_with = "apart")] ControllerV1),
    #[serde(rename = "pixelstep_controller_v2")]
    V2(ControllerV2),
    #[serde(rename = "pixelstep_controller_v3")]
    V3(#[serde(deserialize_with = "apart")] ControllerV3),
}

#[derive(Serialize, Deserialize)]
struct ControllerV1 {
    body: IdV1,
    feel: FeelV1,
    pixels: Vec<PixelsV1>,
    crouch_shape: Option<ShapeV1>,
    standing_shape: Option<ShapeV1>,
    ladder_tag: Option<u64>,
    state: StateV1,
    checksum: u64,
}

#[derive(Serialize, Deserialize)]
struct ControllerV2 {
    body: IdV1,
    feel: FeelV1,
    more_feel: FeelV2,
    pixels: Vec<PixelsV1>,
    crouch_shape: Option<ShapeV1>,
    standing_shape: Option<ShapeV1>,
    ladder_tag: Option<u64>,
    state: StateV2,
    checksum: u64,
}

#[derive(Serialize, Deserialize)]
struct ControllerV3 {
    base: ControllerV2,
    more_feel: FeelV3,
    more_state: StateV3,
    loop_down: Option<SideV2>,
    water_tag: Option<u64>,
    rope: Option<RopeV3>,
}

/// In the world's axes.
#[derive(Serialize, Deserialize)]
struct RopeV3 {
    length: i64,
    /// The hook and then each corner: its collider, its pin, and the way that the rope bends.
    pivots: Vec<(IdV1, [i64; 2], i8)>,
    eye: [i64; 2],
    end: [i64; 2],
}

saved_struct! {
    /// The settings that version 2 lacks.
    FeelV3 for Feel {
        slope_gravity: i32,
        loop_speed: i32,
        swim_speed: i32,
        stroke_speed: i32,
        water_drag: i32,
        buoyancy: i32,
        swing_push: i32,
        loops: bool,
        ledge_grab: bool,
    }
}

saved_struct! {
    /// The state that version 2 lacks.
    StateV3 for State {
        overrun: i32,
        pull: u16,
        rolling: bool,
    }
}

saved_struct! {
    #[serde(rename = "Feel")]
    FeelV1 for Feel {
        run_speed: i32,
        fall_speed: i32,
        wall_slide_speed: i32,
        climb_speed: i32,
        crouch_speed: i32,
        jump_height: u16,
        ticks_to_apex: u8,
        ticks_to_run: u8,
        air_ticks_to_run: u8,
        coyote_ticks: u8,
        buffer_ticks: u8,
        unstick_radius: u8,
        variable_jump: bool,
        drop_through: bool,
        lift_momentum: bool,
        wall_slide: bool,
        wall_jump: bool,
    }
}

saved_struct! {
    /// The settings that version 1 lacks.
    FeelV2 for Feel {
        wall_climb_speed: i32,
        dash_speed: i32,
        gravity_scale: i32,
        fall_gravity: i32,
        apex_gravity: i32,
        apex_speed: i32,
        wind: i32,
        wall_jump_speed: Option<i32>,
        ticks_to_stop: Option<u8>,
        ticks_to_turn: Option<u8>,
        air_ticks_to_stop: Option<u8>,
        air_ticks_to_turn: Option<u8>,
        air_jumps: u8,
        dash_ticks: u8,
        dash_nudge: u8,
        wall_jump_reach: u8,
        wall_jump_lock_ticks: u8,
        wall_coyote_ticks: u8,
        wall_climb: bool,
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "State")]
struct StateV1 {
    velocity: VelocityV1,
    drift: i32,
    stance: StanceV1,
    coyote: u8,
    buffer: u8,
    kick: u8,
    jump_held: bool,
    jumping: bool,
    dropping: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Velocity")]
struct VelocityV1 {
    x: i32,
    y: i32,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Stance")]
enum StanceV1 {
    Airborne,
    Grounded,
    Crouching,
    WallSliding,
    Climbing,
}

saved_struct! {
    /// Speeds and directions are in the axes of a body with this `down`.
    StateV2 for State {
        velocity: [i32; 2],
        stance: StanceV2,
        down: SideV2,
        drift: i32,
        coyote: u8,
        buffer: u8,
        kick: u8,
        jump_held: bool,
        jumping: bool,
        dropping: bool,
        boost: i32,
        wall: i8,
        wall_coyote: u8,
        thrown: u8,
        ignored: u16,
        dash: u8,
        air_jumps_used: u8,
        facing: [i8; 2],
        dash_held: bool,
        dash_used: bool,
        must_jump: bool,
        attached: bool,
    }
}

// The last three came with version 3.
saved_enum!(
    StanceV2 for Stance: Airborne, Grounded, Crouching, WallSliding, Climbing, WallClimbing, Dashing,
    Hanging, Swimming, Swinging
);
saved_enum!(SideV2 for Side: Left, Right, Top, Bottom);

/// Saves its settings and state, in a versioned format that later releases open.
impl Serialize for Controller {
    #[inline(never)]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut pixels = PixelTable::new(2);
        let [crouch_shape, standing_shape] = [&self.crouch_shape, &self.standing_shape]
            .map(|shape| Some(pixels.save(shape.as_ref()?)));
        let base = ControllerV2 {
            body: self.body().into(),
            feel: FeelV1::save(&self.feel()),
            more_feel: FeelV2::save(&self.feel()),
            pixels: pixels.saved,
            crouch_shape,
            standing_shape,
            ladder_tag: self.ladder_tag,
            state: StateV2::save(&self.state),
            checksum: self.checksum(),
        };
        let saved = ControllerV3 {
            base,
            more_feel: FeelV3::save(&self.feel()),
            more_state: StateV3::save(&self.state),
            loop_down: self.state.loop_down.map(Into::into),
            water_tag: self.water_tag,
            rope: self.rope.as_ref().map(RopeV3::save),
        };
        SavedController::V3(saved).serialize(serializer)
    }
}

/// A truncated, corrupt or newer snapshot is an error.
impl<'de> Deserialize<'de> for Controller {
    #[inline(never)]
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let saved = match SavedController::deserialize(deserializer)? {
            SavedController::V1(saved) => ControllerV2::from(saved).into(),
            SavedController::V2(saved) => saved.into(),
            SavedController::V3(saved) => saved,
        };
        saved.load().map_err(de::Error::custom)
    }
}

impl From<ControllerV1> for ControllerV2 {
    fn from(old: ControllerV1) -> Self {
        let state = StateV2 {
            velocity: [old.state.velocity.x, old.state.velocity.y],
            stance: match old.state.stance {
                StanceV1::Airborne => StanceV2::Airborne,
                StanceV1::Grounded => StanceV2::Grounded,
                StanceV1::Crouching => StanceV2::Crouching,
                StanceV1::WallSliding => StanceV2::WallSliding,
                StanceV1::Climbing => StanceV2::Climbing,
            },
            drift: old.state.drift,
            coyote: old.state.coyote,
            buffer: old.state.buffer,
            kick: old.state.kick,
            jump_held: old.state.jump_held,
            jumping: old.state.jumping,
            dropping: old.state.dropping,
            ..StateV2::save(&State::START)
        };
        Self {
            body: old.body,
            feel: old.feel,
            more_feel: FeelV2::save(&Feel::default()),
            pixels: old.pixels,
            crouch_shape: old.crouch_shape,
            standing_shape: old.standing_shape,
            ladder_tag: old.ladder_tag,
            state,
            checksum: old.checksum,
        }
    }
}

impl From<ControllerV2> for ControllerV3 {
    fn from(base: ControllerV2) -> Self {
        Self {
            base,
            more_feel: FeelV3::save(&Feel::default()),
            more_state: StateV3::save(&State::START),
            loop_down: None,
            water_tag: None,
            rope: None,
        }
    }
}

impl RopeV3 {
    fn save(rope: &Rope) -> Self {
        let pivots = rope.pivots.iter().map(|it| (it.id.into(), it.pin, it.bend));
        Self {
            length: rope.length,
            pivots: pivots.collect(),
            eye: rope.eye,
            end: rope.end,
        }
    }

    fn load(self) -> Result<Rope, Corrupt> {
        let pixel = i64::from(Velocity::ONE_PIXEL);
        let farthest = 4 * i64::from(MAX_COORDINATE) * pixel;
        let places = self
            .pivots
            .iter()
            .map(|it| it.1)
            .chain([self.eye, self.end]);
        require(
            (1..=MOST_PIVOTS).contains(&self.pivots.len())
                && self.length.unsigned_abs() <= 4 * u64::from(MAX_ROPE_LENGTH) * pixel as u64
                && places
                    .flatten()
                    .all(|it| (-farthest..=farthest).contains(&it))
                && self.pivots.iter().all(|it| (-1..=1).contains(&it.2)),
            "a rope is past its limit",
        )?;
        let pivots = self.pivots.into_iter().map(|(id, pin, bend)| Pivot {
            id: id.into(),
            pin,
            bend,
        });
        Ok(Rope {
            length: self.length,
            pivots: pivots.collect(),
            eye: self.eye,
            end: self.end,
        })
    }
}

impl ControllerV3 {
    #[inline(never)]
    fn load(self) -> Result<Controller, Corrupt> {
        let (mut feel, mut state, base) = (Feel::default(), State::START, self.base);
        base.feel.load_into(&mut feel);
        base.more_feel.load_into(&mut feel);
        base.state.load_into(&mut state);
        self.more_feel.load_into(&mut feel);
        self.more_state.load_into(&mut state);
        state.loop_down = self.loop_down.map(Into::into);
        check(&feel, &state)?;
        let pixels = PixelsV1::load_all(base.pixels, 2)?;
        let [crouch_shape, standing_shape] = [base.crouch_shape, base.standing_shape]
            .map(|shape| shape.map(|shape| shape.load(&pixels)).transpose());
        let mut controller = Controller::new(base.body.into()).with_feel(feel);
        (controller.crouch_shape, controller.standing_shape) = (crouch_shape?, standing_shape?);
        (controller.ladder_tag, controller.state) = (base.ladder_tag, state);
        controller.water_tag = self.water_tag;
        controller.rope = self.rope.map(RopeV3::load).transpose()?;
        verify(base.checksum, controller.checksum())?;
        Ok(controller)
    }
}

fn check(feel: &Feel, state: &State) -> Result<(), Corrupt> {
    let is_speed = |bits: i32| Velocity::from_bits(bits, 0).is_valid();
    let unsigned = [
        feel.run_speed,
        feel.fall_speed,
        feel.wall_slide_speed,
        feel.climb_speed,
        feel.crouch_speed,
        feel.wall_climb_speed,
        feel.dash_speed,
        feel.gravity_scale,
        feel.fall_gravity,
        feel.apex_gravity,
        feel.apex_speed,
        feel.wall_jump_speed.unwrap_or(0),
        feel.slope_gravity,
        feel.loop_speed,
        feel.swim_speed,
        feel.stroke_speed,
        feel.water_drag,
        feel.buoyancy,
        feel.swing_push,
        state.overrun,
    ];
    let [x, y] = state.velocity;
    require(
        unsigned.into_iter().all(|bits| bits >= 0 && is_speed(bits))
            && feel.water_drag <= Velocity::ONE_PIXEL
            && [x, y, state.drift, state.boost, feel.wind]
                .into_iter()
                .all(is_speed),
        "a speed is past its limit",
    )?;
    let signs = [state.wall, state.facing[0], state.facing[1]];
    require(
        signs.iter().all(|sign| (-1..=1).contains(sign)),
        "a direction is past its limit",
    )
}
