//! The colliders that each level gives, worked out once.

use std::sync::Arc;

use pixelstep::{Collider, Kind, Point, Rect, Shape};
use pixelstep_levels::{Level, Object, Part, Route};

use crate::character::{on_feet, scale};
use crate::error::quoted;
use crate::locks::{self, Keys};
use crate::{Error, ErrorKind, Role, Roles};

/// A sensor of coins or the like is cut into at most this many.
const MAX_PATCHES: usize = 4096;
const MAX_RUNS: usize = 1 << 17;
/// A search looks at every key of every lock again after each key.
const MAX_KEYS: usize = 1024;
const MAX_PAIRS: usize = 1 << 16;

/// Names a thing of a level, whether or not its room is loaded. Saves hold these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Source {
    pub room: usize,
    pub origin: Origin,
}

/// Where in its level a thing comes from, by its place in the level's lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Origin {
    Part(usize),
    /// One of the separate patches of a part.
    Patch(usize, usize),
    Object(usize),
}

/// One collider of a room, in world pixels.
pub(crate) struct Piece {
    pub origin: Origin,
    pub collider: Collider,
    pub role: Option<Role>,
    pub route: Option<Arc<Route>>,
    /// For a lock.
    pub keys: Keys,
}

pub(crate) struct Room {
    pub level: Level,
    /// Where the level's (0, 0) is.
    pub offset: Point,
    /// In world pixels.
    pub bounds: Rect,
    /// Rooms with the same number lie side by side. Others may lie over them, as floors do.
    pub floor: usize,
    /// In the order in which they are added.
    pub pieces: Vec<Piece>,
}

/// All that playing never changes.
pub(crate) struct Rooms {
    pub all: Vec<Room>,
    pub keys: Vec<Source>,
    /// The room that the first hero starts in.
    pub first: usize,
}

impl Rooms {
    /// `levels` have the places of their (0, 0).
    pub(crate) fn new(
        levels: Vec<(&Level, Point)>,
        first: usize,
        roles: &Roles,
    ) -> Result<Self, Error> {
        let all = levels
            .into_iter()
            .map(|(level, offset)| Room::new(level, offset, roles));
        let mut rooms = Self {
            all: all.collect::<Result<_, _>>()?,
            keys: Vec::new(),
            first,
        };
        rooms.pair_keys(roles)?;
        rooms.all.iter_mut().for_each(Room::make_way);
        rooms.number_floors();
        Ok(rooms)
    }

    pub(crate) fn object(&self, Source { room, origin }: Source) -> Option<&Object> {
        match origin {
            Origin::Object(index) => object_at(&self.all.get(room)?.level, index),
            _ => None,
        }
    }

    pub(crate) fn part(&self, Source { room, origin }: Source) -> Option<&Part> {
        match origin {
            Origin::Part(index) | Origin::Patch(index, _) => {
                self.all.get(room)?.level.parts().get(index)
            }
            Origin::Object(_) => None,
        }
    }

    /// Every piece with a role, in every room.
    pub(crate) fn with_role(&self, role: Role) -> impl Iterator<Item = (Source, &Piece)> {
        self.all.iter().enumerate().flat_map(move |(room, it)| {
            let pieces = it
                .pieces
                .iter()
                .filter(move |piece| piece.role == Some(role));
            pieces.map(move |piece| {
                (
                    Source {
                        room,
                        origin: piece.origin,
                    },
                    piece,
                )
            })
        })
    }

    fn pair_keys(&mut self, roles: &Roles) -> Result<(), Error> {
        let sources = |role| Vec::from_iter(self.with_role(role).map(|(source, _)| source));
        let thing = |&source: &Source| locks::Thing {
            room: self.all[source.room].level.name(),
            object: self.object(source),
        };
        let keys = sources(Role::Key);
        let [key_things, lock_things] =
            [&keys, &sources(Role::Lock)].map(|it| Vec::from_iter(it.iter().map(thing)));
        let paired = locks::pair(&key_things, &lock_things);
        if paired.iter().map(|it| it.keys.len()).sum::<usize>() > MAX_PAIRS || keys.len() > MAX_KEYS
        {
            let cause = format!(
                "there are over {MAX_KEYS} keys, or over {MAX_PAIRS} pairs of a lock and a key that fits it; set key = false under [roles]"
            );
            return Err(Error::new(ErrorKind::Limit, cause));
        }
        let mut paired = paired.into_iter();
        for Room { level, pieces, .. } in &mut self.all {
            pieces.retain_mut(|piece| {
                if piece.role != Some(Role::Lock) {
                    return true;
                }
                piece.keys = paired.next().unwrap_or_default();
                // A door that is marked as locked and has no key is opened in some way of the game's.
                let is_doubtful = matches!(piece.origin, Origin::Object(index) if object_at(level, index).is_some_and(|it| roles.is_doubtful_lock(it)));
                !(is_doubtful && piece.keys.keys.is_empty())
            });
        }
        self.keys = keys;
        Ok(())
    }

    /// Rooms that are neighbours share a floor. So do groups of them, unless they would overlap.
    fn number_floors(&mut self) {
        let rooms = &mut self.all;
        let mut is_placed = vec![false; rooms.len()];
        for start in std::iter::once(self.first).chain(0..rooms.len()) {
            let (mut group, mut next) = (Vec::new(), vec![start]);
            while let Some(room) = next.pop() {
                if !std::mem::replace(&mut is_placed[room], true) {
                    group.push(room);
                    let names = rooms[room].level.neighbours().iter().map(|it| &it.name);
                    next.extend(
                        names
                            .filter_map(|name| rooms.iter().position(|it| it.level.name() == name)),
                    );
                }
            }
            let mut is_taken = vec![false; rooms.len() + 1];
            for other in rooms.iter().filter(|other| other.floor != usize::MAX) {
                is_taken[other.floor] |= group
                    .iter()
                    .any(|&room| rooms[room].bounds.intersection(other.bounds).is_some());
            }
            let floor = is_taken
                .iter()
                .position(|&is_taken| !is_taken)
                .unwrap_or_default();
            group.into_iter().for_each(|room| rooms[room].floor = floor);
        }
    }
}

impl Room {
    fn new(level: &Level, offset: Point, roles: &Roles) -> Result<Self, Error> {
        let mut room = Self {
            level: level.clone(),
            offset,
            bounds: shifted(level.bounds(), offset),
            floor: usize::MAX,
            pieces: Vec::new(),
        };
        // From back to front, which is also the order that recorded checksums have.
        for depth in 0..4 {
            for (index, part) in level
                .parts()
                .iter()
                .enumerate()
                .filter(|(_, it)| depth_of(it) == depth)
            {
                room.add_part(index, part, roles.of_part(part))?;
            }
        }
        for (index, object) in objects(level).enumerate() {
            if let Some(role) = roles.of_object(object) {
                let area = area_of(object, scale(level));
                let shape = Shape::rect(area.width, area.height)
                    .and_then(on_feet)
                    .map_err(|error| {
                        Error::new(
                            ErrorKind::Limit,
                            format!("the {} at {},{}: {error}", role.name(), area.x, area.y),
                        )
                    })?;
                let feet = (area.x + area.width as i32 / 2, area.bottom());
                room.push(
                    Origin::Object(index),
                    Collider::new(role.kind(), shape).at(feet),
                    Some(role),
                );
            }
        }
        Ok(room)
    }

    fn add_part(&mut self, index: usize, part: &Part, role: Option<Role>) -> Result<(), Error> {
        if let Some(role) = role.filter(|role| role.is_individual() && part.route().is_none()) {
            for (number, (shape, feet)) in patches(part)?.into_iter().enumerate() {
                self.push(
                    Origin::Patch(index, number),
                    Collider::new(role.kind(), shape).at(feet),
                    Some(role),
                );
            }
            return Ok(());
        }
        let route = part
            .route()
            .map(|route| route.shifted(self.offset))
            .transpose();
        let route = route.map_err(|error| Error::new(ErrorKind::Limit, error.to_string()))?;
        self.push(Origin::Part(index), part.collider(), role).route = route.map(Arc::new);
        Ok(())
    }

    fn push(&mut self, origin: Origin, collider: Collider, role: Option<Role>) -> &mut Piece {
        let position = collider.position().offset(self.offset.x, self.offset.y);
        self.pieces.push(Piece {
            origin,
            collider: collider
                .at(position)
                .with_tag(role.and_then(Role::tag).unwrap_or(0)),
            role,
            route: None,
            keys: Keys::default(),
        });
        self.pieces.last_mut().expect("it was just pushed")
    }

    /// Takes out of the ground the locks and crates that the loader took for part of it, as it does
    /// those on a collision layer. Otherwise a lock would leave a wall behind.
    fn make_way(&mut self) {
        let (solid, offset) = (self.level.solid(), self.offset);
        let is_painted = |collider: &Collider| {
            let (mut bare, at) = (collider.shape().clone(), collider.position());
            let area = shifted(collider.frame(), Point::new(-offset.x, -offset.y));
            for run in solid.row_spans_in(area) {
                if let Ok(row) = Shape::rect(run.width, 1) {
                    bare.carve(&row, (run.x + offset.x - at.x, run.y + offset.y - at.y));
                }
            }
            bare.pixel_count() == 0
        };
        let holes: Vec<_> = (self.pieces.iter())
            .filter(|it| {
                !matches!(it.origin, Origin::Part(_)) && it.collider.kind() != Kind::Sensor
            })
            .map(|it| it.collider.clone())
            .filter(is_painted)
            .collect();
        for piece in &mut self.pieces {
            let Origin::Part(index) = piece.origin else {
                continue;
            };
            let part = &self.level.parts()[index];
            if part.kind() == Kind::Solid && part.route().is_none() && !holes.is_empty() {
                let mut shape = part.shape().clone();
                for hole in &holes {
                    shape.carve(hole.shape(), hole.position().offset(-offset.x, -offset.y));
                }
                let ground = Collider::solid(shape).with_surface_speed(part.surface_speed());
                piece.collider = ground.at(offset);
            }
        }
    }
}

/// A level's objects, and then the tiles that are named like some.
pub(crate) fn objects(level: &Level) -> impl Iterator<Item = &Object> {
    level.objects().iter().chain(level.goal_tiles())
}

fn object_at(level: &Level, index: usize) -> Option<&Object> {
    objects(level).nth(index)
}

fn depth_of(part: &Part) -> u8 {
    match part.kind() {
        _ if part.route().is_some() => 3,
        Kind::Sensor => 0,
        Kind::OneWay => 1,
        _ => 2,
    }
}

/// A point is taken to be as large as the usual hero, and to stand where it is.
fn area_of(object: &Object, scale: u32) -> Rect {
    match object.bounds {
        Rect {
            x,
            y,
            width: 0,
            height: 0,
        } => Rect::new(
            x - 4 * scale as i32,
            y - 12 * scale as i32,
            8 * scale,
            12 * scale,
        ),
        line => Rect::new(line.x, line.y, line.width.max(1), line.height.max(1)),
    }
}

/// The separate patches of a part in reading order, each on its feet, and where those are.
fn patches(part: &Part) -> Result<Vec<(Shape, Point)>, Error> {
    let mut areas = Vec::<Rect>::new();
    for (count, mut area) in part.shape().row_spans().enumerate() {
        let touches = |other: &Rect, area: Rect| gap(*other, area) <= 0;
        while let Some(index) = areas.iter().rposition(|other| touches(other, area)) {
            area = area.union(areas.remove(index));
        }
        areas.insert(
            areas.partition_point(|it| (it.y, it.x) < (area.y, area.x)),
            area,
        );
        if areas.len() > MAX_PATCHES || count >= MAX_RUNS {
            let name = quoted(part.name());
            let cause = format!(
                "the sensor {name} is in over {MAX_PATCHES} patches or {MAX_RUNS} runs of pixels"
            );
            return Err(Error::new(ErrorKind::Limit, cause));
        }
    }
    let cut_out = |area: Rect| {
        let mut patch = Shape::empty(area.width, area.height)?;
        patch.fill(part.shape(), (-area.x, -area.y));
        Ok((
            on_feet(patch)?,
            Point::new(area.x + area.width as i32 / 2, area.bottom()),
        ))
    };
    areas.into_iter().map(cut_out).collect()
}

/// On the axis on which they are farther apart. It is negative if they overlap.
pub(crate) fn gap(a: Rect, b: Rect) -> i64 {
    let across = i64::from(a.x.max(b.x)) - i64::from(a.right().min(b.right()));
    across.max(i64::from(a.y.max(b.y)) - i64::from(a.bottom().min(b.bottom())))
}

pub(crate) fn shifted(rect: Rect, by: Point) -> Rect {
    let Point { x, y } = by.offset(rect.x, rect.y);
    Rect { x, y, ..rect }
}
