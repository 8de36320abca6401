//! A room's instances by class: which is the player, and which guesses deserve a warning.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::rc::Rc;

use super::class::Class;
use super::rules::{self, Doubt, Player};
use crate::classify::Context;
use crate::error::quoted;
use crate::source::gather;

/// The sizes of a block that say how big a level's tiles are. Others are made to be stretched.
const TILE_SIZES: RangeInclusive<f64> = 8.0..=128.0;

/// The index of a layer, and of a thing in it.
pub(super) type Seat = [usize; 2];

#[derive(Default)]
pub(super) struct Cast(BTreeMap<String, Instances>);

struct Instances {
    class: Rc<Class>,
    first: Seat,
    count: usize,
}

impl Instances {
    fn is_ground(&self) -> bool {
        self.class.mask.is_some() && self.class.guess.is_ground()
    }
}

impl Cast {
    pub(super) fn add(&mut self, class: Rc<Class>, first: Seat) {
        let entry = self.0.entry(class.name.clone());
        entry
            .or_insert(Instances {
                class,
                first,
                count: 0,
            })
            .count += 1;
    }

    pub(super) fn has_ground(&self) -> bool {
        self.0.values().any(Instances::is_ground)
    }

    /// `followed` names the objects that the room's views follow.
    pub(super) fn players(&self, followed: &[String]) -> BTreeSet<(Player, Seat)> {
        let named = self
            .0
            .values()
            .filter_map(|all| Some((rules::player(&all.class.lineage)?, all.first)));
        let followed = followed
            .iter()
            .filter_map(|name| self.0.get(name))
            .filter(|all| {
                all.count == 1
                    && all.class.mask.is_some()
                    && rules::can_be_player(&all.class.lineage[0])
            });
        gather(named.chain(followed.map(|all| (Player::Followed, all.first))))
    }

    /// That of the commonest block, ground first, in the file's pixels.
    pub(super) fn tile_size(&self) -> Option<u32> {
        let blocks = self.0.values().filter_map(|all| {
            let [width, height] = all.class.sprite()?.size;
            let side = Some(width.min(height)).filter(|side| TILE_SIZES.contains(side))?;
            Some((all.is_ground(), width == height, all.count, side as u32))
        });
        blocks.max().map(|(.., side)| side)
    }

    /// Warns of assets that are missing, whatever is selected.
    pub(super) fn warn(&self, cx: &mut Context) {
        let warnings = self.0.values().flat_map(|all| &all.class.warnings);
        warnings.for_each(|warning| cx.warn(warning.clone()));
    }

    pub(super) fn doubts(&self, has_solid_tiles: bool) -> impl Iterator<Item = (Seat, String)> {
        let ground = self.0.values().filter(|all| all.is_ground());
        let commonest = ground
            .map(|all| all.count)
            .max()
            .filter(|_| !has_solid_tiles);
        self.0.values().filter_map(move |all| {
            let (name, guess) = (&all.class.lineage[0], all.class.guess);
            let subject = format!("object {}", quoted(&name.text));
            let doubt = match guess.doubt {
                _ if all.class.mask.is_none() => guess.is_ground().then(|| {
                    format!(
                        "{subject} is named as ground, but has no sprite or mask, so it is left out"
                    )
                }),
                // Most of the ground is ground, whatever else its name says.
                Some(Doubt::LooseName) if all.count > 1 && Some(all.count) == commonest => None,
                _ => guess.warning(&subject, name, all.class.selector()),
            };
            Some((all.first, doubt?))
        })
    }
}
