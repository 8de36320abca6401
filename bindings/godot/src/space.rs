//! One mirror for each `World2D` that has a character in it.

use std::cell::{RefCell, RefMut};
use std::rc::{Rc, Weak};

use godot::classes::World2D;
use godot::prelude::*;
use rustc_hash::FxHashMap;

use crate::clock::Clock;
use crate::mirror::Mirror;
use crate::overlay::Overlay;
use crate::report::{self, Fault};
use crate::watch::Watch;

thread_local! {
    static SPACES: RefCell<FxHashMap<InstanceId, Weak<RefCell<Space>>>> = RefCell::default();
}

pub struct Space {
    pub mirror: Mirror,
    pub overlay: Overlay,
    /// The `World2D`.
    pub world: InstanceId,
    root: Gd<Node>,
    pub clock: Clock,
    watch: Watch,
    /// Whether the tree may have nodes that the watch has not listed.
    pub needs_search: bool,
    /// Nodes that were signalled while the mirror had them, each with the frame. One that is leaving the tree
    /// still seems to be in it for a moment, and gives no second signal.
    leaving: Vec<(InstanceId, u64)>,
    /// The physics frame in which the mirror last advanced.
    frame: Option<u64>,
}

/// A space lasts as long as a character or a script holds it.
#[derive(Clone)]
pub struct Shared(Rc<RefCell<Space>>);

impl Shared {
    pub fn of(node: &Gd<Node2D>) -> Result<Self, Fault> {
        check_thread()?;
        let world = node.is_inside_tree().then(|| node.get_world_2d()).flatten();
        let world: Gd<World2D> = world.ok_or("it is not in the scene tree")?;
        let root = node.get_tree().get_root().ok_or("the tree has no root")?;
        SPACES.with_borrow_mut(|spaces| {
            spaces.retain(|_, space| space.strong_count() > 0);
            let known = spaces.get(&world.instance_id()).and_then(Weak::upgrade);
            let space =
                known.unwrap_or_else(|| Rc::new(RefCell::new(Space::new(&world, root.upcast()))));
            spaces.insert(world.instance_id(), Rc::downgrade(&space));
            Ok(Self(space))
        })
    }

    /// The space, with the nodes that have come and gone.
    pub fn open(&self) -> Result<RefMut<'_, Space>, Fault> {
        let mut space = self.peek()?;
        space.update_nodes();
        Ok(space)
    }

    /// The space as it was left. Its nodes may have been freed since, and must not be touched.
    pub fn peek(&self) -> Result<RefMut<'_, Space>, Fault> {
        check_thread()?;
        Ok(self
            .0
            .try_borrow_mut()
            .map_err(|_| "it was called in the middle of a move")?)
    }

    /// Tells the characters that were crushed. Their scripts are free to use the space.
    pub fn signal_crushes(mut space: RefMut<'_, Space>) {
        let pixels = &mut space.mirror.pixels;
        if pixels.crushes.is_empty() {
            return;
        }
        let mut crushes: Vec<_> = (pixels.crushes.drain(..))
            .filter_map(|(body, by)| Some((pixels.sources.get(&body)?.node, by)))
            .collect();
        crushes.dedup();
        drop(space);
        for (body, by) in crushes {
            if let Ok(mut body) = Gd::<Node>::try_from_instance_id(body) {
                body.emit_signal("crushed", vslice![crate::nodes::public_node(by)]);
            }
        }
    }
}

fn check_thread() -> Result<(), Fault> {
    thread_local! { static IS_MAIN: bool = godot::init::is_main_thread(); }
    match IS_MAIN.with(|it| *it) {
        true => Ok(()),
        false => Err("it works only on the main thread".into()),
    }
}

impl Space {
    fn new(world: &Gd<World2D>, root: Gd<Node>) -> Self {
        let watch = Watch::new();
        watch.tree(&root.get_tree());
        Self {
            mirror: Mirror::new(),
            overlay: Overlay::new(world.get_canvas()),
            world: world.instance_id(),
            clock: Clock::new(root.clone()),
            root,
            watch,
            needs_search: true,
            leaving: Vec::new(),
            frame: None,
        }
    }

    /// Whether no node has come or gone, and no tick has begun, since it last kept up.
    pub fn is_current(&self) -> bool {
        self.is_on_time()
            && !self.needs_search
            && !self.watch.has_nodes()
            && self.leaving.is_empty()
    }

    fn is_on_time(&self) -> bool {
        self.frame == Some(self.clock.frame())
    }

    /// Takes in the nodes that have come and gone, and begins a tick if Godot has.
    pub fn keep_up(&mut self) {
        self.update_nodes();
        if !self.is_on_time() {
            self.advance();
        }
    }

    pub fn advance(&mut self) {
        self.frame = Some(self.clock.frame());
        self.mirror.advance();
    }

    /// The node, if it is in this space now.
    pub fn member(&self, id: InstanceId) -> Option<Gd<Node2D>> {
        let node = Gd::<Node2D>::try_from_instance_id(id)
            .ok()
            .filter(|it| it.is_inside_tree())?;
        (node.get_world_2d()?.instance_id() == self.world).then_some(node)
    }

    /// It runs before anything else does, so the mirror never touches a freed node.
    fn update_nodes(&mut self) {
        let mut listed = self.watch.take_nodes();
        if let Some(listed) = &mut listed
            && !(listed.is_empty() && self.leaving.is_empty())
        {
            let (frame, signalled) = (self.clock.frame(), listed.len());
            listed.extend(self.leaving.iter().map(|&(node, _)| node));
            self.leaving
                .retain(|&(node, since)| since == frame && self.mirror.has(node));
            let known = listed[..signalled]
                .iter()
                .filter(|&&it| self.mirror.has(it));
            self.leaving.extend(known.map(|&it| (it, frame)));
        }
        if std::mem::take(&mut self.needs_search) || listed.is_none() {
            let mut all: Vec<_> = self.mirror.nodes().collect();
            all.extend(descendants(self.root.clone()));
            listed = Some(all);
        }
        if let Some(listed) = listed.filter(|it| !it.is_empty()) {
            self.reconcile(listed);
        }
    }

    /// Adds those of the nodes that are in this space, and removes the rest.
    pub fn reconcile(&mut self, listed: Vec<InstanceId>) {
        let mut members = Vec::new();
        for id in listed {
            match self.member(id) {
                Some(node) => members.push(node),
                None => {
                    self.mirror.remove(id);
                    report::forget(id);
                }
            }
        }
        members.into_iter().for_each(|node| self.mirror.add(node));
    }
}

/// A node and all under it, in the tree's order. A `TileMap`'s layers are internal children.
pub fn descendants(root: Gd<Node>) -> Vec<InstanceId> {
    let (mut found, mut waiting) = (Vec::new(), vec![root]);
    while let Some(node) = waiting.pop() {
        found.push(node.instance_id());
        let (first, children) = (
            waiting.len(),
            node.get_children_ex().include_internal(true).done(),
        );
        waiting.extend(children.iter_shared());
        waiting[first..].reverse();
    }
    found
}
