//! Saved controllers.

use alloc::vec::Vec;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::shape::{PixelTable, PixelsV1, ShapeV1};
use super::{Corrupt, require, verify};
use crate::controller::State;
use crate::{Controller, Feel, Id, Stance, Velocity};

#[derive(Serialize, Deserialize)]
enum SavedController {
    #[serde(rename = "pixelstep_controller_v1")]
    V1(ControllerV1),
}

#[derive(Serialize, Deserialize)]
struct ControllerV1 {
    body: Id,
    #[serde(with = "FeelV1")]
    feel: Feel,
    pixels: Vec<PixelsV1>,
    crouch_shape: Option<ShapeV1>,
    standing_shape: Option<ShapeV1>,
    ladder_tag: Option<u64>,
    #[serde(with = "StateV1")]
    state: State,
    checksum: u64,
}

/// Speeds are in 1/65536 px a tick.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Feel")]
struct FeelV1 {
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

#[derive(Serialize, Deserialize)]
#[serde(remote = "State")]
struct StateV1 {
    velocity: Velocity,
    drift: i32,
    #[serde(with = "StanceV1")]
    stance: Stance,
    coyote: u8,
    buffer: u8,
    kick: u8,
    jump_held: bool,
    jumping: bool,
    dropping: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Stance")]
enum StanceV1 {
    Airborne,
    Grounded,
    Crouching,
    WallSliding,
    Climbing,
}

/// Saves its settings and state, in a versioned format that later releases open.
impl Serialize for Controller {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self {
            body,
            feel,
            ref crouch_shape,
            ladder_tag,
            ref standing_shape,
            state,
        } = *self;
        let mut pixels = PixelTable::default();
        let [crouch_shape, standing_shape] =
            [crouch_shape, standing_shape].map(|shape| Some(pixels.save(shape.as_ref()?)));
        let (pixels, checksum) = (pixels.saved, self.checksum());
        SavedController::V1(ControllerV1 {
            body,
            feel,
            pixels,
            crouch_shape,
            standing_shape,
            ladder_tag,
            state,
            checksum,
        })
        .serialize(serializer)
    }
}

/// A truncated, corrupt or newer snapshot is an error.
impl<'de> Deserialize<'de> for Controller {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let SavedController::V1(controller) = SavedController::deserialize(deserializer)?;
        controller.load().map_err(de::Error::custom)
    }
}

impl ControllerV1 {
    fn load(self) -> Result<Controller, Corrupt> {
        let Self {
            body,
            feel,
            pixels,
            crouch_shape,
            standing_shape,
            ladder_tag,
            state,
            checksum,
        } = self;
        let speeds = [
            feel.run_speed,
            feel.fall_speed,
            feel.wall_slide_speed,
            feel.climb_speed,
            feel.crouch_speed,
        ];
        require(
            speeds
                .iter()
                .all(|&speed| speed >= 0 && Velocity::from_bits(speed, 0).is_valid()),
            "a speed is past its limit",
        )?;
        state.velocity.checked()?;
        Velocity::from_bits(state.drift, 0).checked()?;
        let pixels = PixelsV1::load_all(pixels, 2)?;
        let [crouch_shape, standing_shape] = [crouch_shape, standing_shape]
            .map(|shape| shape.map(|shape| shape.load(&pixels)).transpose());
        let controller = Controller {
            body,
            feel,
            crouch_shape: crouch_shape?,
            ladder_tag,
            standing_shape: standing_shape?,
            state,
        };
        verify(checksum, controller.checksum())?;
        Ok(controller)
    }
}
