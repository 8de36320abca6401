//! Opening a level as a stage, from the disk or from files in memory.

use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use pixelstep_levels::{Downloads, Level, Options, Project};
use pixelstep_stage::{Settings, Stage};

use self::pxs_open::*;
use crate::call::{Text, answer, array, call, characters, list, number_in};
use crate::handle::Table;
use crate::stage::{Running, pxs_stage};
use crate::status::{Result, c_string, pxs_status};
use crate::values::unknown_value;

/// A level's files in memory, for a game that keeps them in an archive or has to fetch them.
pub struct pxs_files;

static FILES: Table<pxs_files, Files> = Table::new("set of files");

#[derive(Default)]
struct Files {
    downloads: Downloads,
    wanted: Vec<PathBuf>,
}

/// What to make of a level's file.
#[repr(i32)]
#[derive(Clone, Copy)]
pub enum pxs_open {
    /// One level, with the first hero at its spawn.
    PXS_OPEN_LEVEL = 0,
    /// One level, for a game that adds its own heroes or bodies.
    PXS_OPEN_WITHOUT_HEROES = 1,
    /// Every level of a project or a world, as rooms that load near a hero.
    PXS_OPEN_ROOMS = 2,
}

type Loaded<T> = std::result::Result<T, pixelstep_levels::Error>;

/// Where the files are.
enum Source<'a> {
    Disk,
    Memory(&'a mut Files),
}

impl Source<'_> {
    fn level(self, path: &str, options: &Options) -> Loaded<Level> {
        match self {
            Self::Disk => Level::open(path, options),
            Self::Memory(files) => files.note(files.downloads.level(path, options)),
        }
    }

    fn project(self, path: &str, options: &Options) -> Loaded<Project> {
        match self {
            Self::Disk => Project::open(path, options),
            Self::Memory(files) => files.note(files.downloads.project(path, options)),
        }
    }

    fn open(self, path: &str, settings: Text, how: MaybeUninit<pxs_open>) -> Result<Running> {
        let settings = settings.optional("settings")?.map(str::parse::<Settings>);
        let settings = settings.transpose()?.unwrap_or_default();
        let (options, mut left_out) = (settings.options(), Vec::new());
        let stage = match number_in(how) {
            how if how == PXS_OPEN_LEVEL as i32 => {
                Stage::new(&self.level(path, &options)?, &settings)
            }
            how if how == PXS_OPEN_WITHOUT_HEROES as i32 => {
                Stage::without_heroes(&self.level(path, &options)?, &settings)
            }
            how if how == PXS_OPEN_ROOMS as i32 => {
                let project = self.project(path, &options)?;
                left_out.extend(
                    project
                        .left_out()
                        .map(|(_, cause)| format!("a room was left out: {cause}")),
                );
                Stage::with_rooms(project.levels(), &settings)
            }
            how => return Err(unknown_value("pxs_open", how)),
        }?;
        let warnings = stage.rooms().flat_map(Level::warnings).chain(&left_out);
        let warnings = warnings.map(|line| format!("{line}\n")).collect();
        Ok(Running::new(stage, warnings))
    }
}

impl Files {
    fn note<T>(&mut self, loaded: Loaded<T>) -> Loaded<T> {
        self.wanted = match &loaded {
            Err(error) if error.kind() == pixelstep_levels::ErrorKind::Pending => {
                error.unread_files().to_vec()
            }
            _ => Vec::new(),
        };
        loaded
    }

    fn insert(&mut self, path: &str, file: std::result::Result<Vec<u8>, String>) {
        let wanted = self.wanted.iter().position(|it| shown(it) == path);
        let path = wanted.map_or(path.into(), |at| self.wanted.remove(at));
        self.downloads.insert(path, file);
    }
}

/// A path as the caller is given it. Archives and engines know only one separator.
fn shown(path: &Path) -> String {
    let path = path.to_string_lossy().replace(MAIN_SEPARATOR, "/");
    c_string(&path).to_string_lossy().into()
}

/// Opens a Tiled map or world, an LDtk or GameMaker project, a PNG or a text map from the disk.
/// The settings, if any, are the text of a settings file.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_stage_open(
    path: Text,
    settings: Text,
    how: MaybeUninit<pxs_open>,
    stage: Option<&mut *mut pxs_stage>,
) -> pxs_status {
    answer(stage, || {
        Source::Disk
            .open(path.read("path")?, settings, how)?
            .into_handle()
    })
}

/// As `pxs_stage_open`, from a text map: # is a block, @ the spawn, - a plank, H a ladder, and the
/// slashes are slopes.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_stage_from_text(
    map: Text,
    settings: Text,
    how: MaybeUninit<pxs_open>,
    stage: Option<&mut *mut pxs_stage>,
) -> pxs_status {
    answer(stage, || {
        let (path, mut files) = ("map.txt", Files::default());
        files.insert(path, Ok(map.read("map")?.into()));
        Source::Memory(&mut files)
            .open(path, settings, how)?
            .into_handle()
    })
}

/// As `pxs_stage_open`, from files in memory.
///
/// It gives `PXS_NEEDS_FILE` if it lacks some. Add those that `pxs_files_get_wanted` names, and call
/// it again.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_stage_read(
    files: *mut pxs_files,
    path: Text,
    settings: Text,
    how: MaybeUninit<pxs_open>,
    stage: Option<&mut *mut pxs_stage>,
) -> pxs_status {
    answer(stage, || {
        let path = path.read("path")?;
        FILES
            .with(files, |files| {
                Source::Memory(files).open(path, settings, how)
            })?
            .into_handle()
    })
}

/// An empty set of files. A stage that was read from it does not need it any more.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_files_new(files: Option<&mut *mut pxs_files>) -> pxs_status {
    answer(files, || FILES.insert(Files::default()))
}

/// Frees a set of files.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_files_free(files: *mut pxs_files) -> pxs_status {
    call(|| FILES.free(files))
}

/// Stores a copy of a file's bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pxs_files_add(
    files: *mut pxs_files,
    path: Text,
    bytes: *const u8,
    count: usize,
) -> pxs_status {
    call(|| {
        // SAFETY: the caller has so many.
        let bytes = unsafe { array(bytes, count) }?;
        FILES.with(files, |it| {
            path.read("path")
                .map(|path| it.insert(path, Ok(bytes.into())))
        })
    })
}

/// Says that a file cannot be had, and why. A level can do without some, such as art.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_files_add_missing(
    files: *mut pxs_files,
    path: Text,
    reason: Text,
) -> pxs_status {
    call(|| {
        let reason = Err(reason.read("reason")?.into());
        FILES.with(files, |it| {
            path.read("path").map(|path| it.insert(path, reason))
        })
    })
}

/// The path of a file that the last read lacked and that has not been added since, or else empty.
/// A level can name any path, so keep to one folder if the level is not yours.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pxs_files_get_wanted(
    files: *const pxs_files,
    path: *mut c_char,
    capacity: usize,
    count: Option<&mut usize>,
) -> pxs_status {
    let first = |it: &mut Files| {
        Ok(characters(
            &it.wanted.first().map_or(String::new(), |it| shown(it)),
        ))
    };
    // SAFETY: the caller has room for `capacity`.
    unsafe { list((path, capacity, count), || FILES.with(files, first)) }
}
