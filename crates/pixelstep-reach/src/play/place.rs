//! The nodes of a search, which are mostly places at which something holds the body. States that
//! come to the same place are taken to be as good as each other.

use pixelstep::Kind;

use super::player::{Player, Pose, Support};
use super::stage::Stage;

/// In the way of a crusher or a saw, this many parts of its period are told apart.
const PHASES: u64 = 8;
/// A fall has no places in it until it is this many bands deep.
const FREE_BANDS: i32 = 2;
/// With momentum, speeds along the ground are told apart in this many steps up to the running speed.
const SPEED_STEPS: i32 = 6;
/// The side of a region, in cells.
const REGION_CELLS: i32 = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Surface {
    Unknown,
    Stretch(u32),
    Platform(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Pace {
    Resting,
    /// It came onto this ground going this way, at any speed.
    Landing(i8),
    /// It has just entered its cell, going this way at a steady speed.
    Running(i8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Place {
    pub support: Support,
    pub surface: Surface,
    pub cell: [i32; 2],
    pub pace: Pace,
    /// Only with momentum, in steps.
    speed: u8,
    is_crouching: bool,
    air_jumps: u8,
    can_dash: bool,
    /// Only in the way of a crusher or a saw.
    phase: Option<u8>,
}

/// Places that are close together on the same ground, wall or ladder. A flight need not be tried
/// from more than one of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Region(Support, Surface, [i32; 2]);

impl Place {
    /// The place that the player is in, whether or not it has only just come there.
    pub(crate) fn of(stage: &Stage, player: &Player) -> Self {
        let pace = match (player.pose.support, player.pose.speed[0].signum()) {
            (Support::Floor, direction @ (-1 | 1)) => Pace::Landing(direction as i8),
            _ => Pace::Resting,
        };
        Self::new(stage, player, pace)
    }

    /// The place that the last tick has brought the player to, if any, since it left `home`.
    #[inline]
    pub(crate) fn arrived_at(
        stage: &Stage,
        home: &Pose,
        before: &Pose,
        player: &Player,
    ) -> Option<Self> {
        let now = &player.pose;
        match now.support {
            Support::Air => Self::in_long_fall(stage, home, before, player),
            // It cannot stop half way round a loop, or half way up on to a ledge.
            Support::Loop => None,
            Support::Ledge if before.support == Support::Ledge => None,
            Support::Floor if before.support == Support::Floor => {
                let is_steered = now.held.left || now.held.right;
                if now.blocked != 0 || now.speed[0] == 0 && !is_steered {
                    return Some(Self::new(stage, player, Pace::Resting));
                }
                let is_steady = is_steered && now.speed[0] == before.speed[0];
                let is_new_ground = surface(stage, before) != surface(stage, now);
                if is_steady && (is_new_ground || cell(stage, before)[0] != cell(stage, now)[0]) {
                    let direction = now.speed[0].signum() as i8;
                    return Some(Self::new(stage, player, Pace::Running(direction)));
                }
                is_new_ground.then(|| Self::of(stage, player))
            }
            _ => Some(Self::of(stage, player)),
        }
    }

    /// Long falls from all over a level come together at the top of each band. Otherwise, the air
    /// below a cliff would be explored again from every ledge on it.
    #[inline]
    fn in_long_fall(stage: &Stage, home: &Pose, before: &Pose, player: &Player) -> Option<Self> {
        let depth = |pose: &Pose| stage.axes.to_own([pose.position.x, pose.position.y])[1];
        let (now, height) = (&player.pose, stage.scale.band);
        let least = if home.support == Support::Air {
            height / 2
        } else {
            FREE_BANDS * height
        };
        if depth(now) - depth(home) < least || now.is_dashing {
            return None;
        }
        let band = depth(now).div_euclid(height);
        let direction = (now.speed[0] / (stage.scale.speed[0] / 2)).signum() as i8;
        (band > depth(before).div_euclid(height)).then(|| Self {
            cell: [now.at[0].div_euclid(2 * stage.scale.cell), band],
            ..Self::new(stage, player, Pace::Running(direction))
        })
    }

    fn new(stage: &Stage, player: &Player, pace: Pace) -> Self {
        let pose = &player.pose;
        let is_a_threat = |&&index: &&usize| {
            let kills = stage.game.hazards.contains(&stage.game.platforms[index].id);
            (kills || stage.sweeps[index].kind == Kind::Solid)
                && pose.carrier != Some(index as u32)
                && stage.at_platforms[index].contains(pose.position)
        };
        let phase = player.near.iter().find(is_a_threat).map(|&index| {
            let period = u64::from(stage.sweeps[index].period);
            // A body at rest can wait for any phase.
            (player.tick % period * PHASES / period) as u8 * u8::from(pace != Pace::Resting)
        });
        let speed = match pace {
            Pace::Landing(_) | Pace::Running(_) if stage.has_momentum => {
                pose.speed[0].abs() / (stage.scale.speed[0] / SPEED_STEPS)
            }
            _ => 0,
        };
        Self {
            speed: speed.try_into().unwrap_or(u8::MAX),
            support: pose.support,
            surface: surface(stage, pose),
            cell: cell(stage, pose),
            pace,
            is_crouching: pose.is_crouching,
            air_jumps: pose.air_jumps,
            can_dash: pose.can_dash,
            phase,
        }
    }

    /// Whether the body can stay here.
    pub(crate) fn is_restful(&self) -> bool {
        self.pace == Pace::Resting && self.is_held()
    }

    /// Whether the body has a firm hold here.
    pub(crate) fn is_held(&self) -> bool {
        !matches!(
            self.support,
            Support::Air | Support::Wall(_) | Support::Loop
        )
    }

    /// Whether it also has all the time that it wants.
    pub(crate) fn is_safe(&self) -> bool {
        self.is_held() && self.phase.is_none()
    }

    pub(crate) fn region(&self) -> Region {
        let [x, y] = self.cell.map(|cell| cell.div_euclid(REGION_CELLS));
        match self.support {
            Support::Air => Region(self.support, self.surface, [x, self.cell[1]]),
            Support::Wall(_) => Region(self.support, self.surface, [self.cell[0], y]),
            _ if self.surface == Surface::Unknown => Region(self.support, self.surface, [x, y]),
            _ => Region(self.support, self.surface, [x, 0]),
        }
    }
}

#[inline]
pub(super) fn surface(stage: &Stage, pose: &Pose) -> Surface {
    match (pose.carrier, pose.support) {
        (Some(platform), _) => Surface::Platform(platform),
        (None, Support::Floor) => {
            (stage.survey.stretch_at(pose.position)).map_or(Surface::Unknown, Surface::Stretch)
        }
        _ => Surface::Unknown,
    }
}

#[inline]
fn cell(stage: &Stage, pose: &Pose) -> [i32; 2] {
    // What a chain of wall jumps gains each time can be small.
    let height = match pose.support {
        Support::Wall(_) => stage.scale.fine[0],
        _ => stage.scale.cell,
    };
    [
        pose.at[0].div_euclid(stage.scale.cell),
        pose.at[1].div_euclid(height),
    ]
}
