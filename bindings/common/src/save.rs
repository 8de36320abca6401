//! A world and its controllers as bytes, which every binding can load.

use pixelstep::{Controller, World};

use crate::Error;

/// The first bytes. After them come the version, and the core's own snapshots in postcard.
const MARK: &[u8] = b"pixelstep world\n";
const VERSION: u8 = 1;

/// What [`load`] found.
#[derive(Clone)]
#[non_exhaustive]
pub struct Saved {
    /// The world, in which the saved one's ids are valid.
    pub world: World,
    /// The controllers, in the order in which they were saved.
    pub controllers: Vec<Controller>,
}

/// Saves a world with any number of its controllers.
pub fn save(world: &World, controllers: &[Controller]) -> Result<Vec<u8>, Error> {
    postcard::to_extend(&(world, controllers), [MARK, &[VERSION]].concat()).map_err(Error::new)
}

/// Opens what [`save`] wrote, in this release or an earlier one.
pub fn load(bytes: &[u8]) -> Result<Saved, Error> {
    match bytes.strip_prefix(MARK) {
        Some([VERSION, rest @ ..]) => match postcard::take_from_bytes(rest) {
            Ok(((world, controllers), [])) => Ok(Saved { world, controllers }),
            _ => Err(Error::new("this save is damaged, or from a later release")),
        },
        Some([_, ..]) => Err(Error::new("this save is from a later release")),
        _ => Err(Error::new("these bytes are not a saved world")),
    }
}
