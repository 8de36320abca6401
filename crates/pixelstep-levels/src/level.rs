use std::io;
use std::path::{Path, PathBuf};

use pixelstep::{Collider, Id, Point, Rect, Shape, World};

use crate::draft::Draft;
use crate::error::Error;
use crate::object::Object;
use crate::options::Options;
use crate::route::Route;
use crate::{files, format, text};

/// The collision and objects of a level, whatever its format.
///
/// All coordinates are map pixels: those that the editor shows, times the scale. The solid, one-way
/// and sensor shapes are in map pixels too, so their colliders go at (0, 0). They share one frame,
/// which holds the whole map and anything that sticks out of it, so a game can fill anywhere.
#[derive(Clone, Debug)]
pub struct Level {
    pub(crate) bounds: Rect,
    pub(crate) tile_size: Option<u32>,
    pub(crate) solid: Shape,
    pub(crate) one_ways: Vec<Shape>,
    pub(crate) sensors: Vec<Sensor>,
    pub(crate) platforms: Vec<Platform>,
    pub(crate) spawn: Option<Point>,
    pub(crate) objects: Vec<Object>,
    pub(crate) choices: Vec<String>,
    pub(crate) warnings: Vec<String>,
    pub(crate) files: Vec<PathBuf>,
    pub(crate) level_names: Vec<String>,
}

/// All the pixels of one kind of sensor.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sensor {
    /// `ladder`, `water`, `lava`, `spike`, `hazard`, `kill` or `acid` by the default rules, or the
    /// name given to [`Options::with_sensor`].
    pub name: String,
    /// Its pixels, in map pixels.
    pub shape: Shape,
}

/// A moving platform. Its pixels are never part of the level's other shapes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Platform {
    /// Its object's name, or else its class, or else its layer's name.
    pub name: String,
    /// Its pixels, with the origin at the top-left corner.
    pub shape: Shape,
    /// Whether it is a one-way rather than a solid.
    pub one_way: bool,
    /// Where its top-left corner goes, in map pixels.
    pub route: Route,
}

/// The colliders that [`Level::add_to`] added. Each list is in the order of the level's own.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LevelIds {
    /// For [`Level::solid`].
    pub solid: Id,
    /// For [`Level::one_ways`].
    pub one_ways: Vec<Id>,
    /// For [`Level::sensors`].
    pub sensors: Vec<Id>,
    /// For [`Level::platforms`].
    pub platforms: Vec<Id>,
    sensor_names: Vec<String>,
}

impl LevelIds {
    /// The collider of the [sensor](Sensor::name) with this name, if the level has one.
    ///
    /// ```
    /// use pixelstep::World;
    /// use pixelstep_levels::Level;
    ///
    /// let mut world = World::new();
    /// let ids = Level::from_text("@H\n##")?.add_to(&mut world)?;
    /// assert_eq!(ids.sensor("ladder"), Some(ids.sensors[0]));
    /// assert_eq!(ids.sensor("lava"), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn sensor(&self, name: &str) -> Option<Id> {
        let index = self.sensor_names.iter().position(|known| known == name)?;
        self.sensors.get(index).copied()
    }
}

impl Level {
    /// Loads a Tiled map, an LDtk project, a PNG or a text map from disk.
    ///
    /// # Errors
    /// If a file is missing, damaged or over a limit, a selector matches nothing, or the default
    /// rules find no collision.
    pub fn open(path: impl AsRef<Path>, options: &Options) -> Result<Self, Error> {
        Self::read(path, options, files::read_from_disk)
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
    /// As for [`open`](Self::open). If `read` failed, [`Error::unread_file`] says on which path.
    pub fn read(
        path: impl AsRef<Path>,
        options: &Options,
        mut read: impl FnMut(&Path) -> io::Result<Vec<u8>>,
    ) -> Result<Self, Error> {
        let path = path.as_ref();
        let mut draft = Draft::new(options, &mut read)?;
        (format::read(path, &mut draft).and_then(|()| draft.finish()))
            .map_err(|error| error.in_file(path))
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
        let mut draft = Draft::new(&options, &mut read)?;
        text::read(text, &mut draft)?;
        draft.finish()
    }

    /// Adds the solid, one-ways, sensors and moving platforms to `world`. No pixel is copied.
    ///
    /// Platforms are at the start of their routes. To move them, call
    /// [`World::move_platform_to`] with [`Route::exact_position`] on every tick.
    ///
    /// # Errors
    /// If the world refuses a collider; those added before it are then removed.
    pub fn add_to(&self, world: &mut World) -> Result<LevelIds, pixelstep::Error> {
        let platforms = self.platforms.iter().map(|platform| {
            let kind = if platform.one_way {
                Collider::one_way
            } else {
                Collider::solid
            };
            kind(platform.shape.clone()).at(platform.route.position(0))
        });
        let colliders = [Collider::solid(self.solid.clone())]
            .into_iter()
            .chain(self.one_ways.iter().cloned().map(Collider::one_way))
            .chain(
                self.sensors
                    .iter()
                    .map(|sensor| Collider::sensor(sensor.shape.clone())),
            )
            .chain(platforms);
        let mut ids = Vec::new();
        for collider in colliders {
            match world.add(collider) {
                Ok(id) => ids.push(id),
                Err(error) => {
                    for id in ids {
                        world.remove(id)?;
                    }
                    return Err(error);
                }
            }
        }
        let platforms = ids.split_off(ids.len() - self.platforms.len());
        let sensors = ids.split_off(ids.len() - self.sensors.len());
        let one_ways = ids.split_off(1);
        Ok(LevelIds {
            solid: ids[0],
            one_ways,
            sensors,
            platforms,
            sensor_names: self
                .sensors
                .iter()
                .map(|sensor| sensor.name.clone())
                .collect(),
        })
    }

    /// The map's rectangle. For an infinite Tiled map, the one around its tiles and objects.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// The height of a tile in pixels. A PNG has none, unless it is scaled: then a pixel is a tile.
    pub fn tile_size(&self) -> Option<u32> {
        self.tile_size
    }

    /// Every solid pixel that does not move.
    pub fn solid(&self) -> &Shape {
        &self.solid
    }

    /// The one-ways that do not move. Ramps are in a shape of their own, as they would hide the
    /// surface of a floor that they were merged with. The shapes can overlap.
    pub fn one_ways(&self) -> &[Shape] {
        &self.one_ways
    }

    /// The sensors, one for each name, sorted by name.
    pub fn sensors(&self) -> &[Sensor] {
        &self.sensors
    }

    /// The moving platforms, in the file's order.
    pub fn platforms(&self) -> &[Platform] {
        &self.platforms
    }

    /// Where the hero's feet go: the middle of the bottom edge of the spawn's tile or object.
    ///
    /// `y` is the first row below the feet, so on the ground it is the ground's top row. A body
    /// of `w` by `h` pixels with its origin at `(w / 2, h)` goes exactly here.
    pub fn spawn(&self) -> Option<Point> {
        self.spawn
    }

    /// Every Tiled object or LDtk entity, in the file's order, whether or not it collides.
    pub fn objects(&self) -> &[Object] {
        &self.objects
    }

    /// Which rule or selector chose what, one printable line each. The wording may change.
    pub fn choices(&self) -> &[String] {
        &self.choices
    }

    /// What loaded but is probably a mistake, one printable line each. The wording may change.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Every level of the LDtk project that this one is from, in the file's order and as
    /// [`Options::with_level`] takes them. Empty for the other formats.
    pub fn level_names(&self) -> &[String] {
        &self.level_names
    }

    /// The files that were read, the level's own first: those to watch for changes.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }
}
