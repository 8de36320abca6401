//! Saved colliders. Fractions, speeds and costs are in 1/65536 px.

use alloc::{sync::Arc, vec::Vec};

use serde::{Deserialize, Serialize};

use super::shape::{PixelTable, ShapeV1};
use super::{Corrupt, IdV1, require, saved_enum};
use crate::angle::Angle;
use crate::fixed::PIXEL;
use crate::hash::{digest, pair};
use crate::rules::Style;
use crate::world::{Entry, Footing, Motion, Spot, Turning};
use crate::{Collider, Id, Kind, MAX_COORDINATE, Point, Rules, Shape, Side, Velocity, World};

#[derive(Serialize, Deserialize)]
pub(super) struct ColliderV1 {
    kind: KindV1,
    order: u64,
    shape: ShapeV1,
    position: [i32; 2],
    rules: RulesV1,
    tag: u64,
    layers: u32,
    enabled: bool,
    fraction: [i64; 2],
    velocity: [i32; 2],
    footing: FootingV1,
    dropping: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct ColliderV2 {
    base: ColliderV1,
    down: SideV2,
    /// If it was set.
    mask: Option<u32>,
    surface_speed: i32,
    attached_to: Option<IdV1>,
    top_down: bool,
    side_nudge: u8,
    fall_nudge: u8,
}

#[derive(Serialize, Deserialize)]
pub(super) struct ColliderV3 {
    base: ColliderV2,
    /// Its last move and the one before, each as a count of all the moves in the world.
    moved_at: [u64; 2],
    /// If it is in a drop: each one-way that it began on, and where it stood from that.
    drop_began: Option<Vec<(IdV1, [i32; 2])>>,
    /// If it is fastened: its place, from what it is attached to.
    fastened_at: Option<[i32; 2]>,
    turning: Option<TurningV3>,
}

/// Angles are in 1/65536 of a degree.
#[derive(Serialize, Deserialize)]
struct TurningV3 {
    original: ShapeV1,
    angle: i32,
    spin: i32,
    turned_at: u64,
}

saved_enum!(KindV1 for Kind: Solid, OneWay, Sensor, Body, SolidBody, PushableBody);
saved_enum!(SideV2 for Side: Left, Right, Top, Bottom);

#[derive(Serialize, Deserialize)]
#[serde(rename = "Rules")]
struct RulesV1 {
    classic: bool,
    slope_max: u8,
    step_max: u8,
    corner_nudge: u8,
    slide_steep: bool,
    stop_at_ledges: bool,
    uphill_cost: u32,
    downhill_cost: u32,
}

#[derive(Serialize, Deserialize)]
enum FootingV1 {
    Placed,
    Airborne,
    On(IdV1),
}

impl From<ColliderV1> for ColliderV2 {
    fn from(base: ColliderV1) -> Self {
        Self {
            base,
            down: SideV2::Bottom,
            mask: None,
            surface_speed: 0,
            attached_to: None,
            top_down: false,
            side_nudge: 0,
            fall_nudge: 0,
        }
    }
}

impl From<ColliderV1> for ColliderV3 {
    fn from(base: ColliderV1) -> Self {
        ColliderV2::from(base).into()
    }
}

impl From<ColliderV2> for ColliderV3 {
    fn from(base: ColliderV2) -> Self {
        Self {
            base,
            moved_at: [0, 0],
            drop_began: None,
            fastened_at: None,
            turning: None,
        }
    }
}

impl ColliderV3 {
    pub(super) fn save(world: &World, entry: &Entry, pixels: &mut PixelTable) -> Self {
        let (attachments, slot) = (&world.attachments, entry.id.slot);
        let spot = |spot: &Spot| (spot.one_way.into(), [spot.offset.x, spot.offset.y]);
        let spots = entry
            .drop_began
            .as_ref()
            .filter(|_| entry.motion.follows_drop);
        Self {
            base: ColliderV2::save(entry, attachments.anchor_of(slot), pixels),
            moved_at: entry.moved_at,
            drop_began: spots.map(|spots| spots.iter().map(spot).collect()),
            fastened_at: attachments.offset_of(slot).map(|Point { x, y }| [x, y]),
            turning: entry.turning.as_ref().map(|it| TurningV3 {
                original: pixels.save(&it.original),
                angle: it.angle.0,
                spin: it.spin.0,
                turned_at: it.turned_at,
            }),
        }
    }

    pub(super) fn order(&self) -> u64 {
        self.base.base.order
    }

    pub(super) fn shape_count(&self) -> usize {
        1 + usize::from(self.turning.is_some())
    }

    /// What it is attached to, and where if it is fastened.
    pub(super) fn anchor(&self) -> Result<Option<(Id, Option<Point>)>, Corrupt> {
        let offset = self.fastened_at.map(offset).transpose()?;
        Ok(self.base.attached_to.map(|anchor| (anchor.into(), offset)))
    }

    /// A hash of what the world's checksum leaves out.
    pub(super) fn checksum(&self) -> u64 {
        let spots = self.drop_began.iter().flatten();
        let spots = spots.flat_map(|&(id, [x, y])| [Id::from(id).to_bits(), pair(x, y)]);
        let is_in_drop = self.drop_began.is_some().into();
        let times = (self.moved_at.into_iter()).chain(self.turning.as_ref().map(|it| it.turned_at));
        digest(times.chain([is_in_drop]).chain(spots))
    }

    #[inline(never)]
    pub(super) fn load(self, id: Id, pixels: &[Shape]) -> Result<Entry, Corrupt> {
        let mut entry = self.base.load(id, pixels)?;
        entry.moved_at = self.moved_at;
        if let Some(saved) = self.turning {
            let [angle, spin] = [saved.angle, saved.spin].map(|it| Angle::wrapping(it.into()));
            require(!entry.kind.is_body(), "a body is turned")?;
            entry.turning = Some(Arc::new(Turning {
                original: saved.original.load(pixels)?,
                angle,
                spin,
                turned_at: saved.turned_at,
            }));
        }
        if let Some(spots) = self.drop_began {
            let spots = spots.into_iter().map(|(one_way, at)| {
                let (one_way, offset) = (one_way.into(), offset(at)?);
                Ok(Spot { one_way, offset })
            });
            entry.drop_began = Some(Arc::new(spots.collect::<Result<_, Corrupt>>()?));
            entry.motion.follows_drop = true;
        }
        Ok(entry)
    }
}

/// The distance between two positions.
fn offset(xy: [i32; 2]) -> Result<Point, Corrupt> {
    let is_near = xy
        .iter()
        .all(|it| it.unsigned_abs() <= 2 * MAX_COORDINATE as u32);
    require(is_near, "an offset is past its limit").map(|()| xy.into())
}

impl ColliderV2 {
    fn save(entry: &Entry, anchor: Option<Id>, pixels: &mut PixelTable) -> Self {
        let (rules, motion) = (entry.rules, entry.motion);
        let base = ColliderV1 {
            kind: entry.kind.into(),
            order: entry.order,
            shape: pixels.save(&entry.shape),
            position: [entry.position.x, entry.position.y],
            rules: RulesV1 {
                classic: rules.is_classic(),
                slope_max: rules.slope_max,
                step_max: rules.step_max,
                corner_nudge: rules.corner_nudge,
                slide_steep: rules.slide_steep,
                stop_at_ledges: rules.stop_at_ledges,
                uphill_cost: rules.uphill_cost,
                downhill_cost: rules.downhill_cost,
            },
            tag: entry.tag,
            layers: entry.layers,
            enabled: entry.enabled,
            fraction: motion.fraction,
            velocity: motion.velocity.to_bits(),
            footing: match motion.footing {
                Footing::Placed => FootingV1::Placed,
                Footing::Airborne => FootingV1::Airborne,
                Footing::On(floor) => FootingV1::On(floor.into()),
            },
            dropping: motion.dropping,
        };
        Self {
            base,
            down: entry.down.into(),
            mask: entry.mask_is_set.then_some(entry.mask),
            surface_speed: entry.surface_speed,
            attached_to: anchor.map(Into::into),
            top_down: rules.is_top_down(),
            side_nudge: rules.side_nudge,
            fall_nudge: rules.fall_nudge,
        }
    }

    fn load(self, id: Id, pixels: &[Shape]) -> Result<Entry, Corrupt> {
        let (rules, motion, base) = (self.rules()?, self.motion()?, self.base);
        let collider = Collider {
            kind: base.kind.into(),
            shape: base.shape.load(pixels)?,
            position: base.position.into(),
            rules,
            tag: base.tag,
            layers: base.layers,
            mask: self.mask.unwrap_or(base.layers),
            mask_is_set: self.mask.is_some(),
            surface_speed: self.surface_speed,
            down: self.down.into(),
            enabled: base.enabled,
        };
        let mut entry = Entry::new(collider, id, base.order)?;
        entry.motion = motion;
        Ok(entry)
    }

    fn rules(&self) -> Result<Rules, Corrupt> {
        let rules = &self.base.rules;
        require(
            rules.uphill_cost.max(rules.downhill_cost) <= Rules::MAX_COST,
            "a slope cost is past its limit",
        )?;
        Ok(Rules {
            style: match (rules.classic, self.top_down) {
                (false, false) => Style::Platformer,
                (true, false) => Style::Classic,
                (false, true) => Style::TopDown,
                (true, true) => return Err(Corrupt("rules are both classic and top-down")),
            },
            slope_max: rules.slope_max,
            step_max: rules.step_max,
            corner_nudge: rules.corner_nudge,
            side_nudge: self.side_nudge,
            fall_nudge: self.fall_nudge,
            slide_steep: rules.slide_steep,
            stop_at_ledges: rules.stop_at_ledges,
            uphill_cost: rules.uphill_cost,
            downhill_cost: rules.downhill_cost,
        })
    }

    fn motion(&self) -> Result<Motion, Corrupt> {
        let base = &self.base;
        let mut dearest_step = PIXEL;
        if Kind::from(base.kind).is_body() {
            dearest_step += i64::from(u8::MAX) * i64::from(Rules::MAX_COST);
        }
        let [x, y] = base.fraction.map(i64::saturating_abs);
        let (across, along) = if Side::from(self.down).is_vertical() {
            (x, y)
        } else {
            (y, x)
        };
        require(
            across < dearest_step && along < PIXEL,
            "a fraction is past its limit",
        )?;
        Ok(Motion {
            fraction: base.fraction,
            velocity: Velocity::from_bits(base.velocity[0], base.velocity[1]).checked()?,
            footing: match base.footing {
                FootingV1::Placed => Footing::Placed,
                FootingV1::Airborne => Footing::Airborne,
                FootingV1::On(floor) => Footing::On(floor.into()),
            },
            dropping: base.dropping,
            follows_drop: false,
        })
    }
}
