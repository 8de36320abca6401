//! Which level to load from a file that starts with menus.

use super::Levels;
use crate::error::{Error, ErrorKind, Result, printable, quoted};
use crate::level::Level;

/// The first level with a spawn and ground, or else the first with ground.
pub(super) fn playable(levels: &mut Levels) -> Result<Level> {
    let (mut best, mut faults, mut bare) = (None, Faults::default(), Vec::new());
    for index in 0..levels.names.len() {
        // Once there is a level with ground, only one with a spawn is worth painting.
        let level = levels.scene(index).and_then(|scene| {
            let is_worth_it = best.is_none() || scene.defaults.may_have_spawn();
            is_worth_it.then(|| levels.paint(index, scene)).transpose()
        });
        match level {
            Ok(Some(level)) if level.has_ground() && level.spawn().is_some() => {
                best = Some((index, level, ", the first with a spawn and ground"));
                break;
            }
            Ok(Some(level)) if level.has_ground() => {
                best.get_or_insert((index, level, ", the first with ground"));
            }
            Ok(_) => {}
            Err(error) => match error.kind() {
                ErrorKind::Pending => return Err(error),
                ErrorKind::NoCollision => bare.push((index, error)),
                _ => faults.add(index, error),
            },
        }
    }
    let Some((index, mut level, why)) = best else {
        return Err(match faults.first {
            Some((_, error)) => error,
            None => levels
                .matches
                .check()
                .err()
                .unwrap_or_else(|| no_ground(bare, levels)),
        });
    };
    level.choices.insert(0, levels.heading(index, why));
    level.warnings.extend(faults.warning(levels));
    Ok(level)
}

/// The error of the level with the most to select, which is the least likely to be a menu.
fn no_ground(bare: Vec<(usize, Error)>, levels: &Levels) -> Error {
    match bare
        .into_iter()
        .max_by_key(|(_, error)| error.to_string().len())
    {
        Some((index, error)) => error.with_hint(&format!(
            "that is level {}, and no other has ground either",
            quoted(&levels.names[index])
        )),
        None => Error::of_kind(ErrorKind::NoCollision, "no level has any ground"),
    }
}

/// The levels that were passed over because they do not load.
#[derive(Default)]
struct Faults {
    first: Option<(usize, Error)>,
    count: usize,
}

impl Faults {
    fn add(&mut self, index: usize, error: Error) {
        self.first.get_or_insert((index, error));
        self.count += 1;
    }

    fn warning(self, levels: &Levels) -> Option<String> {
        let (index, error) = self.first?;
        let name = quoted(&levels.names[index]);
        Some(printable(&match self.count - 1 {
            0 => format!("level {name} was passed over: {error}"),
            more => format!("level {name} and {more} more were passed over: {error}"),
        }))
    }
}
