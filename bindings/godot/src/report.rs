//! Errors and warnings, which always name their node.

use std::cell::RefCell;
use std::fmt::Display;

use godot::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

/// Any reason to refuse a call.
pub type Fault = Box<dyn std::error::Error>;

thread_local! {
    static SAID: RefCell<FxHashMap<InstanceId, FxHashSet<String>>> = RefCell::default();
}

fn name(node: InstanceId) -> String {
    match Gd::<Node>::try_from_instance_id(node) {
        Ok(node) if node.is_inside_tree() => node.get_path().to_string(),
        Ok(node) => node.get_name().to_string(),
        Err(_) => "a freed node".into(),
    }
}

/// The value, or else `None` and an error in Godot's log.
pub fn or_error<T>(node: InstanceId, result: Result<T, impl Display>) -> Option<T> {
    (result.inspect_err(|fault| godot_error!("pixelstep: {}: {fault}", name(node)))).ok()
}

/// Warns once, however many ticks find the same thing.
#[cold]
pub fn warn(node: InstanceId, message: impl Display) {
    if SAID.with_borrow_mut(|said| said.entry(node).or_default().insert(message.to_string())) {
        godot_warn!("pixelstep: {}: {message}", name(node));
    }
}

/// Forgets the warnings about a node that has left the scene.
pub fn forget(node: InstanceId) {
    SAID.with_borrow_mut(|said| said.remove(&node));
}
