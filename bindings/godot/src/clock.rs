//! Which physics frame it is, and how long a move lasts.

use std::cell::Cell;
use std::rc::Rc;

use godot::classes::Engine;
use godot::classes::object::ConnectFlags;
use godot::prelude::*;

/// The frame and its seconds, from `physics_frame` until Godot makes its deferred calls. That is
/// when nearly all moves are made, and they then need not ask.
type Known = Rc<Cell<Option<(u64, f32)>>>;

/// Tells Rust of each physics frame. Games have no use for it.
#[derive(GodotClass)]
#[class(no_init, internal, tool)]
struct PixelTicker {
    root: Gd<Node>,
    known: Known,
}

#[godot_api]
impl PixelTicker {
    #[func]
    fn begin(&self) {
        self.known.set(Some((frame(), delta(&self.root))));
    }

    #[func]
    fn end(&self) {
        self.known.set(None);
    }
}

pub struct Clock {
    ticker: Gd<PixelTicker>,
    known: Known,
}

impl Clock {
    pub fn new(root: Gd<Node>) -> Self {
        let (mut tree, known) = (root.get_tree(), Known::default());
        let ticker = Gd::from_object(PixelTicker {
            root,
            known: known.clone(),
        });
        tree.connect("physics_frame", &ticker.callable("begin"));
        tree.connect_flags(
            "physics_frame",
            &ticker.callable("end"),
            ConnectFlags::DEFERRED,
        );
        Self { ticker, known }
    }

    pub fn frame(&self) -> u64 {
        self.known.get().map_or_else(frame, |(frame, _)| frame)
    }

    /// The seconds that a move stands for: the tick's in `_physics_process`, and else the frame's.
    /// It must be asked by a node in the tree.
    pub fn delta(&self) -> f32 {
        (self.known.get()).map_or_else(|| delta(&self.ticker.bind().root), |(_, delta)| delta)
    }
}

#[inline(never)]
fn frame() -> u64 {
    Engine::singleton().get_physics_frames()
}

#[inline(never)]
fn delta(root: &Gd<Node>) -> f32 {
    (if Engine::singleton().is_in_physics_frame() {
        root.get_physics_process_delta_time()
    } else {
        root.get_process_delta_time()
    }) as f32
}
