//! What a controller did, as a flat list.

use pixelstep::{Controller, Id};

/// One thing that an update did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Event {
    /// `landed`, `jumped`, `dashed`, `dropped`, `grabbed` or `bumped`, which is also their order.
    pub name: &'static str,
    /// What was grabbed or bumped.
    pub other: Option<Id>,
}

/// What a controller's last update did.
pub fn events(controller: &Controller) -> impl Iterator<Item = Event> + use<> {
    let did = controller.events();
    let all = [
        ("landed", did.landed.is_some(), None),
        ("jumped", did.jumped.is_some(), None),
        ("dashed", did.dashed, None),
        ("dropped", did.dropped, None),
        ("grabbed", did.grabbed.is_some(), did.grabbed),
        ("bumped", did.bumped.is_some(), did.bumped),
    ];
    (all.into_iter())
        .filter_map(|(name, happened, other)| happened.then_some(Event { name, other }))
}
