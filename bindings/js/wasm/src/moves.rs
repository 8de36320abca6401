//! The world's moves.

use std::cell::RefCell;

use pixelstep::{Bounce, ExactPosition, Moved, Normal, Velocity};
use wasm_bindgen::prelude::*;

use crate::reply::{Reply, reply};
use crate::shape::Shape;
use crate::values::{Error, Result, id};
use crate::world::World;

#[wasm_bindgen]
impl World {
    pub fn move_body(&self, it: f64, vx: f32, vy: f32) -> Reply {
        // To make and drop a report would be a twentieth of the call.
        thread_local!(static MOVED: RefCell<Moved> = RefCell::default());
        MOVED.with_borrow_mut(|moved| {
            self.get().move_body_into(id(it)?, (vx, vy), moved)?;
            reply(&*moved)
        })
    }

    pub fn preview_move(&self, it: f64, vx: f32, vy: f32) -> Reply {
        reply(self.get().preview_move(id(it)?, (vx, vy))?)
    }

    pub fn move_straight(&self, it: f64, vx: f32, vy: f32) -> Reply {
        reply(self.get().move_straight(id(it)?, (vx, vy))?)
    }

    pub fn move_bouncing(&self, it: f64, vx: f32, vy: f32, back: f32, friction: f32) -> Reply {
        let bounce = Bounce::new(back, friction);
        reply(self.get().move_bouncing(id(it)?, (vx, vy), bounce)?)
    }

    pub fn move_along(&self, it: f64, speed: f32) -> Reply {
        reply(self.get().move_along(id(it)?, speed)?)
    }

    pub fn move_along_floor(&self, it: f64, speed: f32) -> Reply {
        reply(self.get().move_along_floor(id(it)?, speed)?)
    }

    pub fn move_platform(&self, it: f64, vx: f32, vy: f32) -> Reply {
        reply(self.get().move_platform(id(it)?, (vx, vy))?)
    }

    pub fn move_platform_to(&self, it: f64, x: f64, y: f64) -> Reply {
        let target = ExactPosition { x, y };
        reply(self.get().move_platform_to(id(it)?, target)?)
    }

    pub fn turn_platform_to(&self, it: f64, degrees: f32) -> Reply {
        reply(self.get().turn_platform_to(id(it)?, degrees)?)
    }

    pub fn reshape_platform(&self, it: f64, shape: &Shape) -> Reply {
        reply(self.get().reshape_platform(id(it)?, shape.0.clone())?)
    }

    pub fn drop_through(&self, it: f64) -> Result<bool> {
        Ok(self.get().drop_through(id(it)?)?)
    }

    pub fn unstick(&self, it: f64, radius: u8) -> Reply {
        reply(self.get().unstick(id(it)?, radius)?)
    }
}

#[wasm_bindgen]
pub fn bounce(x: f32, y: f32, vx: f32, vy: f32, back: f32, friction: f32) -> Reply {
    let [x, y] = Velocity::from((x, y)).to_bits();
    let normal = Normal::from_bits(x, y);
    let normal = normal.ok_or_else(|| Error::new("a normal must be one pixel long"))?;
    let velocity = normal.bounce((vx, vy), back, friction);
    if !velocity.is_valid() {
        return Err(pixelstep::Error::InvalidVelocity.into());
    }
    reply(velocity)
}
