//! The core's tests, through its public API.

mod conformance;
mod controller;
mod model;
mod properties;
mod scenes;
mod support;
