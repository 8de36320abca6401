//! Pixel-exact movement for 2D platformers.
#![no_std]
#![forbid(unsafe_code)]
