//! Opens a file, picks its levels, and has each classified and painted.

mod downloads;
mod first;
mod join;
mod named;
mod project;

use std::io;
use std::path::Path;
use std::sync::Arc;

use pixelstep::Point;

pub use self::downloads::Downloads;
pub use self::named::named_files;
pub use self::project::Project;
use crate::classify::names::key;
use crate::classify::options::Options;
use crate::classify::scene::Scene;
use crate::classify::{Context, Matches, build};
use crate::error::{Error, ErrorKind, Result, listed, printable, quoted};
use crate::formats::{self, Entry, Format, text};
use crate::level::{Level, Neighbour};
use crate::source::files::{Files, list_on_disk, read_from_disk};
use crate::source::limits::{LAYERS, LEVELS};

impl Level {
    /// Loads a Tiled map or world, an LDtk or GameMaker project, a PNG or a text map from disk.
    ///
    /// # Errors
    /// If a file is missing, damaged or over a limit, a selector matches nothing, or the default
    /// rules find no collision.
    pub fn open(path: impl AsRef<Path>, options: &Options) -> Result<Self, Error> {
        load_level(
            path.as_ref(),
            options,
            Files::new(&mut read_from_disk, Some(&list_on_disk)),
        )
    }

    /// Loads a level through `read`, which returns the bytes of a file.
    ///
    /// `read` gets `path` first. Then it gets each file that the level needs, joined to the folder
    /// of the file that names it, with `.`, `..` and backslashes resolved. A level can name any
    /// path, so keep `read` to one folder if the level is not yours.
    ///
    /// ```
    /// use pixelstep_levels::{Level, Options};
    ///
    /// let level = Level::read("cave.txt", &Options::default(), |path| match path.to_str() {
    ///     Some("cave.txt") => Ok(b"@.\n##".to_vec()),
    ///     _ => Err(std::io::ErrorKind::NotFound.into()),
    /// })?;
    /// assert_eq!(level.solid().pixel_count(), 128);
    /// # Ok::<(), pixelstep_levels::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`open`](Self::open). If `read` failed, [`Error::unread_files`] says on which path.
    pub fn read(
        path: impl AsRef<Path>,
        options: &Options,
        mut read: impl FnMut(&Path) -> io::Result<Vec<u8>>,
    ) -> Result<Self, Error> {
        load_level(path.as_ref(), options, Files::new(&mut read, None))
    }

    /// Loads a text map, with the default options.
    ///
    /// | Characters | Tile |
    /// |---|---|
    /// | `.` or space | nothing |
    /// | `@` | the spawn |
    /// | `#` | a block |
    /// | `/` and `\` | 1:1 slopes |
    /// | `uU` and `Dd` | 1:2 slopes, up and down, two tiles long |
    /// | `j` over `J`, and `l` over `L` | 2:1 slopes, up and down, two tiles high |
    /// | `F` and `7` | ceiling slopes, filling the top-left and top-right corner |
    /// | `-` | a one-way plank along the top of the tile |
    /// | `<` and `>` | 1:1 one-way ramps, up and down |
    /// | `H` | a ladder: the sensor named `ladder` |
    /// | `T` | a ladder with a plank |
    ///
    /// Tiles are 8 px, unless a line such as `!tile 16` says otherwise. A line that starts with
    /// `;` is a comment.
    ///
    /// # Errors
    /// If there is an unknown character, a second spawn or no ground, or the map is over a limit.
    pub fn from_text(text: &str) -> Result<Self, Error> {
        let (options, mut read) = (Options::default(), |_: &Path| {
            Err(io::ErrorKind::NotFound.into())
        });
        let mut cx = Context::new(&options, Files::new(&mut read, None))?;
        build(text::read(text, &mut cx)?, &mut cx)
    }
}

/// Opens `path`, and gives its levels to `pick`.
fn load<'a, T>(
    path: &Path,
    options: &'a Options,
    files: Files<'a>,
    pick: impl Fn(&mut Levels) -> Result<T>,
    all: impl Fn(&mut T) -> &mut [Level],
) -> Result<T> {
    let mut cx = Context::new(options, files)?;
    let (mut picked, mut matches) = (None, Matches::new(options));
    let opened = formats::open(path, &mut cx, &mut |format, cx| {
        let names = format.entries().iter().map(|entry| entry.name.clone());
        picked = Some(pick(&mut Levels {
            names: names.collect(),
            warnings: std::mem::take(&mut cx.warnings),
            matches: &mut matches,
            path,
            format,
            cx,
        })?);
        Ok(())
    });
    let checked = cx.files.check_complete().and(opened);
    let checked = checked.and_then(|()| matches.check());
    checked.map_err(|error| {
        match error.kind() {
            // What is missing is likely in the file that was done without.
            ErrorKind::NoCollision | ErrorKind::NoMatch => cx.files.skipped.take().unwrap_or(error),
            _ => error,
        }
        .in_file(path)
    })?;
    let mut picked = picked.ok_or_else(|| Error::new("the file has no level").in_file(path))?;
    let files: Arc<[_]> = cx.files.paths.into();
    all(&mut picked)
        .iter_mut()
        .for_each(|level| level.files = files.clone());
    Ok(picked)
}

fn load_level<'a>(path: &Path, options: &'a Options, files: Files<'a>) -> Result<Level> {
    let pick = |levels: &mut Levels| match options.whole_world {
        true => join::whole_world(levels),
        false => levels.chosen(),
    };
    load(path, options, files, pick, std::slice::from_mut)
}

/// The levels of an open file.
struct Levels<'l, 'a> {
    path: &'l Path,
    format: &'l mut dyn Format,
    cx: &'l mut Context<'a>,
    matches: &'l mut Matches,
    names: Arc<[String]>,
    /// About the file, and so about each of its levels.
    warnings: Vec<String>,
}

impl Levels<'_, '_> {
    /// The level that the options name, or else the first.
    fn chosen(&mut self) -> Result<Level> {
        if self.cx.options.level.is_none() && self.format.starts_with_menus() {
            return first::playable(self);
        }
        self.build_alone(self.named()?)
    }

    /// The index of the level that the options name; 0 if they name none.
    fn named(&self) -> Result<usize> {
        let Some(wanted) = self.cx.options.level.as_deref() else {
            return Ok(0);
        };
        let find = |is_it: &dyn Fn(&str) -> bool| {
            let is_named =
                |entry: &Entry| is_it(&entry.name) || entry.aliases.iter().any(|name| is_it(name));
            self.format.entries().iter().position(is_named)
        };
        let wanted_key = key(wanted);
        let found = find(&|name| name == wanted).or_else(|| find(&|name| key(name) == wanted_key));
        found.ok_or_else(|| {
            let others = match self.names.is_empty() {
                true => ": only an LDtk project, a Tiled world or a GameMaker project holds several levels"
                    .to_owned(),
                false => format!("; there are {}", self.all_names()),
            };
            let cause = format!("there is no level named {}{others}", quoted(wanted));
            Error::of_kind(ErrorKind::NoSuchLevel, cause)
        })
    }

    fn all_names(&self) -> String {
        listed(self.names.iter().map(|name| quoted(name)))
    }

    fn heading(&self, index: usize, why: &str) -> String {
        let name = quoted(&self.names[index]);
        printable(&format!("level: {name}{why} (of {})", self.all_names()))
    }

    /// A level whose choices begin by saying which it is.
    fn build_alone(&mut self, index: usize) -> Result<Level> {
        let mut level = self.build(index)?;
        if !self.names.is_empty() {
            level.choices.insert(0, self.heading(index, ""));
        }
        Ok(level)
    }

    fn build(&mut self, index: usize) -> Result<Level> {
        let scene = self.scene(index)?;
        self.paint(index, scene)
    }

    fn scene(&mut self, index: usize) -> Result<Scene> {
        self.cx.warnings.clone_from(&self.warnings);
        let scene = self.format.scene(index, self.cx)?;
        if scene.layers.len() > LAYERS {
            return Err(Error::limit(format!(
                "the level is over the limit of {LAYERS} layers"
            )));
        }
        self.cx.files.check_complete().map(|()| scene)
    }

    fn paint(&mut self, index: usize, scene: Scene) -> Result<Level> {
        self.matches.see(&scene.layers);
        let mut level = build(scene, self.cx)?;
        level.level_names = self.names.clone();
        let entries = self.format.entries();
        let entry = entries.get(index);
        level.name =
            entry.map_or_else(|| formats::file_name(self.path), |entry| entry.name.clone());
        if let Some(own) = entry.and_then(|entry| entry.place) {
            level.position = Point::new(own.area.x, own.area.y);
            for (_, other) in entries
                .iter()
                .enumerate()
                .filter(|(other, _)| *other != index)
            {
                let place =
                    (other.place).filter(|it| (it.world, it.depth) == (own.world, own.depth));
                if let Some(next) =
                    place.and_then(|place| Neighbour::of(own.area, place.area, &other.name))
                {
                    self.cx.budget.data.spend(64 + next.name.len() as u64)?;
                    level.neighbours.push(next);
                }
            }
        }
        Ok(level)
    }

    /// Each of these levels, or why it cannot be had. Only a limit ends the whole load.
    fn each(
        &mut self,
        indices: Vec<usize>,
        build: fn(&mut Self, usize) -> Result<Level>,
    ) -> Result<Vec<(String, Result<Level>)>> {
        if indices.len() > LEVELS {
            return Err(Error::limit(format!(
                "the file is over the limit of {LEVELS} levels"
            )));
        }
        let all = indices.into_iter().map(|index| match build(self, index) {
            Err(error) if error.kind() == ErrorKind::Limit => Err(error),
            level => {
                let name = self.names.get(index).cloned().unwrap_or_default();
                Ok((name, level.map_err(|error| error.in_file(self.path))))
            }
        });
        all.collect()
    }
}
