//! Listening to Godot's signals. A listener disconnects when it is dropped.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use godot::prelude::*;

/// Passes a signal on to Rust. Games have no use for it.
#[derive(GodotClass)]
#[class(no_init, internal, tool)]
pub struct PixelListener {
    heard: Rc<Heard>,
}

#[derive(Default)]
struct Heard {
    count: Cell<u64>,
    nodes: RefCell<Vec<InstanceId>>,
}

/// All the changes that any listener has counted.
static CHANGES: AtomicU64 = AtomicU64::new(0);

/// Past this many, it is as quick to look through the whole tree again.
const MOST_NODES: usize = 1 << 16;

#[godot_api]
impl PixelListener {
    #[func]
    fn on_change(&self) {
        self.heard.count.update(|count| count + 1);
        CHANGES.fetch_add(1, Relaxed);
    }

    #[func]
    fn on_node(&self, node: Gd<Node>) {
        let mut nodes = self.heard.nodes.borrow_mut();
        if nodes.len() < MOST_NODES {
            nodes.push(node.instance_id());
        }
    }
}

/// What some objects have signalled.
#[derive(Clone)]
pub struct Watch {
    listener: Gd<PixelListener>,
    heard: Rc<Heard>,
    /// `CHANGES` and its own count, as they last were. A crowd's own counts are seldom in the cache.
    counted: Cell<(u64, u64)>,
}

impl Watch {
    pub fn new() -> Self {
        let heard = Rc::<Heard>::default();
        let listener = Gd::from_object(PixelListener {
            heard: heard.clone(),
        });
        let counted = Cell::new((CHANGES.load(Relaxed), 0));
        Self {
            listener,
            heard,
            counted,
        }
    }

    /// Counts a resource's `changed` signals.
    pub fn resource(&self, resource: Gd<Resource>) {
        self.connect(resource.upcast(), "changed", "on_change");
    }

    /// Counts the changes to a node's list of children, and the times that they enter the tree.
    pub fn children(&self, node: &Gd<Node>) {
        let callable = self.listener.callable("on_change");
        for signal in ["child_order_changed", "tree_entered"] {
            node.clone().connect(signal, &callable);
        }
    }

    /// Lists the nodes that enter or leave a tree.
    pub fn tree(&self, tree: &Gd<SceneTree>) {
        for signal in ["node_added", "node_removed"] {
            self.connect(tree.clone().upcast(), signal, "on_node");
        }
    }

    fn connect(&self, mut source: Gd<Object>, signal: &str, method: &str) {
        let callable = self.listener.callable(method);
        if !source.is_connected(signal, &callable) {
            source.connect(signal, &callable);
        }
    }

    pub fn changes(&self) -> u64 {
        let all = CHANGES.load(Relaxed);
        if self.counted.get().0 != all {
            self.counted.set((all, self.heard.count.get()));
        }
        self.counted.get().1
    }

    pub fn has_nodes(&self) -> bool {
        !self.heard.nodes.borrow().is_empty()
    }

    /// The nodes since the last call, or `None` if there were too many to list.
    pub fn take_nodes(&self) -> Option<Vec<InstanceId>> {
        Some(self.heard.nodes.take()).filter(|nodes| nodes.len() < MOST_NODES)
    }
}
