//! The core's tests, through its public API.

mod conformance;
mod contacts;
mod controller;
mod model;
mod properties;
mod scenes;
#[cfg(feature = "serde")]
mod settings;
mod support;
mod tracing;
mod turned;
mod values;
