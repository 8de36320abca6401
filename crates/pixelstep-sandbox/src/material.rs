//! What colliders are made of.

use pixelstep::{Collider, Kind, Shape};
use pixelstep_levels::Part;
use pixelstep_stage::{Role, Roles};

/// How a collider looks. It is stored as the collider's tag.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Material {
    /// The hero, and the walls at the ends of the level.
    Plain,
    /// A cave's back wall.
    Backdrop,
    /// A sensor that does nothing.
    Zone,
    /// A sensor to swim in.
    Water,
    /// A sensor that sends the hero back.
    Hazard,
    /// A sensor to climb.
    Ladder,
    /// The level's one-ways.
    Plank,
    /// The level's solid.
    Ground,
    /// Slippery ground.
    Ice,
    /// Ground to blast away.
    Sandstone,
    /// A moving platform.
    Lift,
    /// A moving platform that presses down on the floor.
    Crusher,
    /// A pushable body.
    Crate,
    /// A sensor to collect.
    Coin,
    /// A patrolling enemy.
    Slime,
    /// A conveyor whose arrows move.
    Belt,
    /// A one-way on its side.
    Gate,
    /// A sensor in which the hero falls up.
    Field,
    /// A checkpoint.
    Flag,
    /// A sensor to collect, which opens locks.
    Key,
    /// A solid that a key opens.
    Lock,
    /// A sensor that ends the level.
    Exit,
    /// A loop, or the beam that a rope hangs from.
    Track,
    /// A plank that tips under the hero.
    SeeSaw,
}

impl Material {
    /// In the order of their tags, which for scenery is also from back to front.
    const ALL: [Self; 24] = [
        Self::Plain,
        Self::Backdrop,
        Self::Zone,
        Self::Water,
        Self::Hazard,
        Self::Ladder,
        Self::Plank,
        Self::Ground,
        Self::Ice,
        Self::Sandstone,
        Self::Lift,
        Self::Crusher,
        Self::Crate,
        Self::Coin,
        Self::Slime,
        Self::Belt,
        Self::Gate,
        Self::Field,
        Self::Flag,
        Self::Key,
        Self::Lock,
        Self::Exit,
        Self::Track,
        Self::SeeSaw,
    ];

    /// What one of a sandbox's colliders is made of.
    pub fn of(collider: &Collider) -> Self {
        let known = Self::ALL
            .into_iter()
            .find(|material| material.tag() == collider.tag());
        known.unwrap_or(Self::Plain)
    }

    /// What the overlay and traces call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::Backdrop => "backdrop",
            Self::Zone => "zone",
            Self::Water => "water",
            Self::Hazard => "hazard",
            Self::Ladder => "ladder",
            Self::Plank => "one-way",
            Self::Ground => "ground",
            Self::Ice => "ice",
            Self::Sandstone => "sandstone",
            Self::Lift => "lift",
            Self::Crusher => "crusher",
            Self::Crate => "crate",
            Self::Coin => "coin",
            Self::Slime => "slime",
            Self::Belt => "belt",
            Self::Gate => "gate",
            Self::Field => "field",
            Self::Flag => "flag",
            Self::Key => "key",
            Self::Lock => "lock",
            Self::Exit => "exit",
            Self::Track => "track",
            Self::SeeSaw => "see-saw",
        }
    }

    pub(crate) fn of_part(part: &Part, roles: &Roles) -> Self {
        match (roles.of_part(part), part.kind()) {
            _ if part.route().is_some() => Self::Lift,
            (Some(role), _) => Self::of_role(role),
            (None, Kind::Sensor) => Self::Zone,
            (None, Kind::OneWay) => Self::Plank,
            (None, _) => Self::Ground,
        }
    }

    pub(crate) fn of_role(role: Role) -> Self {
        match role {
            Role::Ladder => Self::Ladder,
            Role::Water => Self::Water,
            Role::Hazard => Self::Hazard,
            Role::Ice => Self::Ice,
            Role::Crate => Self::Crate,
            Role::Lock => Self::Lock,
            Role::Key => Self::Key,
            Role::Checkpoint => Self::Flag,
            Role::Exit => Self::Exit,
            Role::Pickup => Self::Coin,
            _ => Self::Zone,
        }
    }

    pub(crate) const fn tag(self) -> u64 {
        self as u64
    }

    pub(crate) fn collider(self, kind: Kind, shape: Shape) -> Collider {
        Collider::new(kind, shape).with_tag(self.tag())
    }

    /// Whether it is drawn from its shape and never moves.
    pub(crate) fn is_scenery(self) -> bool {
        (Self::Backdrop.tag()..=Self::Sandstone.tag()).contains(&self.tag())
            || matches!(self, Self::Belt | Self::Track)
    }
}
