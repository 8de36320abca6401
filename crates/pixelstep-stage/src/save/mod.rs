//! Saving and loading.
//!
//! A save is [`MAGIC`], a byte for its version, and a gzip stream of that version's type in the
//! `postcard` format. Gzip checks the bytes, and the stage's checksum checks what is made of them.

mod pixels;
mod v1;

use std::io::{Read, Write};

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;

use self::v1::StageV1;
use crate::error::quoted;
use crate::{Error, ErrorKind, Stage};

const MAGIC: &[u8] = b"pixelstep stage\n";
const VERSION: u8 = 1;
/// Of a save when it is unpacked.
const MAX_MIB: usize = 64;

impl Stage {
    /// All that playing has changed, as bytes that every later release opens. That includes the
    /// game's own colliders, and the settings but for the level options. The level is only named.
    ///
    /// ```
    /// use pixelstep_levels::Level;
    /// use pixelstep_stage::{Settings, Stage};
    ///
    /// let level = Level::from_text("@...\n....\n####")?;
    /// let mut stage = Stage::new(&level, &Settings::default())?;
    /// stage.tick(&[])?;
    /// let bytes = stage.save()?;
    ///
    /// let mut later = Stage::new(&level, &Settings::default())?;
    /// later.load(&bytes)?;
    /// assert_eq!(later.checksum(), stage.checksum());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If it would be over 64 MiB before it is packed.
    pub fn save(&self) -> Result<Vec<u8>, Error> {
        let failed = |cause: String| Error::new(ErrorKind::Limit, format!("cannot save: {cause}"));
        let plain =
            postcard::to_allocvec(&StageV1::of(self)?).map_err(|it| failed(it.to_string()))?;
        if plain.len() > MAX_MIB << 20 {
            return Err(failed(format!("it is over the limit of {MAX_MIB} MiB")));
        }
        let mut packer = GzEncoder::new([MAGIC, &[VERSION]].concat(), Compression::default());
        (packer.write_all(&plain).and_then(|()| packer.finish()))
            .map_err(|it| failed(it.to_string()))
    }

    /// Continues from a [save](Self::save). This stage must have been made from the same level, and
    /// may have been played since. Every [`Id`](pixelstep::Id) is then as it was when the save was made.
    ///
    /// # Errors
    /// If the bytes are damaged, from a later release, or of another level. Nothing changes then.
    pub fn load(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let saved = unpack(bytes)?;
        if saved.fingerprint != self.rooms.fingerprint()? {
            let (name, own) = (quoted(&saved.level), quoted(self.level_name()));
            let cause = if self.rooms().any(|level| level.name() == saved.level) {
                format!(
                    "the level {name} has changed since the save was made, or was loaded with other options"
                )
            } else {
                format!("the save is of the level {name}, and this is {own}")
            };
            return Err(Error::new(ErrorKind::OtherLevel, cause));
        }
        let checksum = saved.checksum;
        let loaded = saved
            .onto(self)
            .map_err(|error| damaged(&error.to_string()))?;
        if loaded.checksum() != checksum {
            return Err(damaged("its checksum does not match its contents"));
        }
        *self = loaded;
        Ok(())
    }

    /// The [name](pixelstep_levels::Level::name) of the level that a save is of, so that a game
    /// knows which to open. With rooms, it is that of the one that the game began in.
    ///
    /// # Errors
    /// If the bytes are damaged, or from a later release.
    pub fn level_of_save(bytes: &[u8]) -> Result<String, Error> {
        Ok(unpack(bytes)?.level)
    }

    fn level_name(&self) -> &str {
        self.rooms.all[self.rooms.first].level.name()
    }
}

fn unpack(bytes: &[u8]) -> Result<StageV1, Error> {
    let packed = match bytes.strip_prefix(MAGIC) {
        Some([VERSION, packed @ ..]) => packed,
        Some([version, ..]) if *version > VERSION => {
            let cause = format!(
                "the save is of version {version}, and this release reads up to version {VERSION}"
            );
            return Err(Error::new(ErrorKind::NewerSave, cause));
        }
        Some(_) => return Err(damaged("it has no version")),
        None => {
            return Err(Error::new(
                ErrorKind::BadSave,
                "this is not a pixelstep stage's save",
            ));
        }
    };
    let mut plain = Vec::new();
    let mut unpacker = GzDecoder::new(packed).take((MAX_MIB << 20) as u64 + 1);
    unpacker
        .read_to_end(&mut plain)
        .map_err(|error| damaged(&error.to_string()))?;
    if plain.len() > MAX_MIB << 20 {
        return Err(damaged(&format!("it is over the limit of {MAX_MIB} MiB")));
    }
    postcard::from_bytes(&plain).map_err(|_| damaged("its contents are malformed"))
}

fn damaged(cause: &str) -> Error {
    Error::new(ErrorKind::BadSave, format!("the save is damaged: {cause}"))
}
