//! The contenders.

pub mod macroquad;
pub mod packed;
pub mod pixelstep;
pub mod rapier;
pub mod turned;
