//! What a stage's level files say: its rooms, their objects, and the objects' properties.

use std::ffi::c_char;

use pixelstep::Rect;
use pixelstep_levels::{Level, Object, Properties, Value};
use pixelstep_stage::Stage;

use crate::call::{Text, answer, find, list, sized};
use crate::settings::{Strings, pxs_value};
use crate::stage::{pxs_role, pxs_stage, with_running, with_stage};
use crate::status::{Result, pxs_status};
use crate::values::*;

/// One of a stage's levels.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct pxs_room {
    /// Set by `PXS_SIZED`.
    pub size: u32,
    /// The height of a tile in pixels, or 0 if it has no tiles.
    pub tile_size: u32,
    /// Its name in its project, or else its file's.
    pub name: *const c_char,
    /// Its rectangle in the world.
    pub bounds: pxs_rect,
    /// Where its 0, 0 is in the world. Add this to the positions of its objects and art.
    pub offset: pxs_point,
    /// Whether its colliders are in the world.
    pub is_loaded: bool,
}

/// A Tiled object, an LDtk entity, a GameMaker instance, or a tile that is named like a goal.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct pxs_object {
    /// Set by `PXS_SIZED`.
    pub size: u32,
    /// Its room.
    pub room: pxs_index,
    /// Its number in that room.
    pub index: pxs_index,
    /// How far it is turned, in degrees clockwise.
    pub rotation: f32,
    /// Its id in the file, by which properties refer to it.
    pub id: *const c_char,
    /// Its name. It is empty in LDtk.
    pub name: *const c_char,
    /// Its class, or the name of its entity or GameMaker object.
    pub class_name: *const c_char,
    /// The name of its layer.
    pub layer: *const c_char,
    /// The tileset of the tile that it shows. It is empty if it shows none.
    pub tileset: *const c_char,
    /// That tile's id in its tileset, from 0.
    pub tile: u32,
    /// The rectangle round it, in its room's own pixels. A point has no size.
    pub bounds: pxs_rect,
    /// Whether it is mirrored left to right, before it is turned.
    pub flip_x: bool,
    /// Whether it is mirrored top to bottom, before it is turned.
    pub flip_y: bool,
}

/// What a stage knows of a collider.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct pxs_thing {
    /// Set by `PXS_SIZED`.
    pub size: u32,
    /// What the stage does with it.
    pub role: pxs_role,
    /// The name of the level's sensor or lift that it is, or else empty.
    pub name: *const c_char,
    /// Its material, or else empty.
    pub material: *const c_char,
    /// The room of the object that it was made from, if any.
    pub room: pxs_index,
    /// That object.
    pub object: pxs_index,
}

sized!(pxs_room, pxs_object, pxs_thing);

fn level(stage: &Stage, room: pxs_index) -> Result<&Level> {
    (stage.rooms().nth(to_index(room, "room")?)).ok_or_else(|| no_such("room", room))
}

/// In the order by which events number them.
fn objects(level: &Level) -> impl Iterator<Item = &Object> {
    level.objects().iter().chain(level.goal_tiles())
}

fn object_at(stage: &Stage, room: pxs_index, object: pxs_index) -> Result<&Object> {
    (objects(level(stage, room)?).nth(to_index(object, "object")?))
        .ok_or_else(|| no_such("object", object))
}

/// The room and the number of one of a stage's own objects.
fn place_of(stage: &Stage, object: &Object) -> Option<(usize, usize)> {
    stage.rooms().enumerate().find_map(|(room, level)| {
        let tile = || Some(level.objects().len() + level.goal_tiles().element_offset(object)?);
        Some((room, level.objects().element_offset(object).or_else(tile)?))
    })
}

fn describe(strings: &mut Strings, room: pxs_index, index: pxs_index, it: &Object) -> pxs_object {
    pxs_object {
        size: pxs_object::SIZE,
        room,
        index,
        rotation: it.rotation as f32,
        id: strings.keep(&it.id),
        name: strings.keep(&it.name),
        class_name: strings.keep(&it.class),
        layer: strings.keep(&it.layer),
        tileset: strings.keep(it.tile.as_ref().map_or("", |tile| &tile.tileset)),
        tile: it.tile.as_ref().map_or(0, |tile| tile.id),
        bounds: it.bounds.into(),
        flip_x: it.flip_x,
        flip_y: it.flip_y,
    }
}

type Flat = Vec<(String, pixelstep_bindings::Value)>;

/// An object's properties or, with no object, its room's. None is nested.
fn properties(stage: &Stage, room: pxs_index, object: pxs_index) -> Result<Flat> {
    fn add_all(flat: &mut Flat, prefix: &str, properties: &Properties) {
        for (name, value) in properties.iter() {
            add(flat, format!("{prefix}{name}"), value);
        }
    }
    fn add(flat: &mut Flat, name: String, value: &Value) {
        match value {
            Value::Bool(switch) => flat.push((name, (*switch).into())),
            Value::Number(number) => flat.push((name, (*number).into())),
            Value::Text(text) | Value::Object(text) => flat.push((name, text.as_str().into())),
            Value::Point(at) => flat.extend([
                (format!("{name}.x"), at.x.into()),
                (name + ".y", at.y.into()),
            ]),
            Value::List(items) => (1..)
                .zip(items)
                .for_each(|(n, item)| add(flat, format!("{name}.{n}"), item)),
            Value::Class(members) => add_all(flat, &(name + "."), members),
            _ => flat.push((name, Default::default())),
        }
    }
    let mut flat = Flat::new();
    match object {
        -1 => add_all(&mut flat, "", level(stage, room)?.properties()),
        _ => add_all(&mut flat, "", &object_at(stage, room, object)?.properties),
    }
    Ok(flat)
}

fn property(
    strings: &mut Strings,
    (name, value): &(String, pixelstep_bindings::Value),
) -> pxs_value {
    pxs_value {
        name: strings.keep(name),
        ..strings.value(value)
    }
}

/// Every room, in the order of their numbers. A stage of one level has one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pxs_stage_get_rooms(
    stage: *const pxs_stage,
    rooms: *mut pxs_room,
    capacity: usize,
    count: Option<&mut usize>,
) -> pxs_status {
    let all = || {
        with_running(stage, |it| {
            let loaded = Vec::from_iter(it.stage.loaded_rooms());
            let rooms = it.stage.rooms().enumerate().map(|(room, level)| {
                let (offset, bounds) = (it.stage.room_offset(room)?, level.bounds());
                let corner = offset.offset(bounds.x, bounds.y);
                Ok(pxs_room {
                    size: pxs_room::SIZE,
                    tile_size: level.tile_size().unwrap_or(0),
                    name: it.strings.keep(level.name()),
                    bounds: Rect::new(corner.x, corner.y, bounds.width, bounds.height).into(),
                    offset: offset.into(),
                    is_loaded: loaded.contains(&room),
                })
            });
            rooms.collect()
        })
    };
    // SAFETY: the caller has room for `capacity`.
    unsafe { list((rooms, capacity, count), all) }
}

/// The number of the room that has exactly this name. It is an error if none has.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_stage_room_named(
    stage: *const pxs_stage,
    name: Text,
    room: Option<&mut pxs_index>,
) -> pxs_status {
    answer(room, || {
        with_stage(stage, |it| Ok(index(it.room_named(name.read("name")?)?)))
    })
}

/// The number of the room that has the pixel at x, y, if any.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_stage_room_at(
    stage: *const pxs_stage,
    x: i32,
    y: i32,
    room: Option<&mut pxs_index>,
) -> pxs_status {
    answer(room, || {
        with_stage(stage, |it| Ok(index(it.room_at((x, y)))))
    })
}

/// Every object of a room, whether or not it collides. Spawn your enemies and art from these.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pxs_stage_get_objects(
    stage: *const pxs_stage,
    room: pxs_index,
    objects: *mut pxs_object,
    capacity: usize,
    count: Option<&mut usize>,
) -> pxs_status {
    let all = || {
        with_running(stage, |it| {
            let objects = (0..).zip(self::objects(level(&it.stage, room)?));
            Ok(Vec::from_iter(objects.map(|(index, object)| {
                describe(&mut it.strings, room, index, object)
            })))
        })
    };
    // SAFETY: the caller has room for `capacity`.
    unsafe { list((objects, capacity, count), all) }
}

/// One object of a room, such as the one that an event names.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_stage_get_object(
    stage: *const pxs_stage,
    room: pxs_index,
    object: pxs_index,
    info: Option<&mut pxs_object>,
) -> pxs_status {
    answer(info, || {
        with_running(stage, |it| {
            Ok(describe(
                &mut it.strings,
                room,
                object,
                object_at(&it.stage, room, object)?,
            ))
        })
    })
}

/// The objects of the keys that have been taken, in that order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pxs_stage_get_keys(
    stage: *const pxs_stage,
    objects: *mut pxs_object,
    capacity: usize,
    count: Option<&mut usize>,
) -> pxs_status {
    let all = || {
        with_running(stage, |it| {
            let keys = it.stage.keys().filter_map(|key| {
                let (room, object) = place_of(&it.stage, key)?;
                Some(describe(&mut it.strings, index(room), index(object), key))
            });
            Ok(keys.collect())
        })
    };
    // SAFETY: the caller has room for `capacity`.
    unsafe { list((objects, capacity, count), all) }
}

/// The points of an object's polyline, polygon or path, in its room's own pixels.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pxs_stage_get_path(
    stage: *const pxs_stage,
    room: pxs_index,
    object: pxs_index,
    points: *mut pxs_point,
    capacity: usize,
    count: Option<&mut usize>,
) -> pxs_status {
    let all = || {
        with_stage(stage, |it| {
            Ok(self::points(&object_at(it, room, object)?.path))
        })
    };
    // SAFETY: the caller has room for `capacity`.
    unsafe { list((points, capacity, count), all) }
}

/// An object's properties or, with no object, its room's. What is nested has a name with full stops,
/// such as stats.health, target.x, or loot.1 for the first of a list.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pxs_stage_get_properties(
    stage: *const pxs_stage,
    room: pxs_index,
    object: pxs_index,
    values: *mut pxs_value,
    capacity: usize,
    count: Option<&mut usize>,
) -> pxs_status {
    let all = || {
        with_running(stage, |it| {
            let all = properties(&it.stage, room, object)?;
            Ok(all
                .iter()
                .map(|one| property(&mut it.strings, one))
                .collect())
        })
    };
    // SAFETY: the caller has room for `capacity`.
    unsafe { list((values, capacity, count), all) }
}

/// The one of `pxs_stage_get_properties` that has a name, if any.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_stage_get_property(
    stage: *const pxs_stage,
    room: pxs_index,
    object: pxs_index,
    name: Text,
    value: Option<&mut pxs_value>,
    found: Option<&mut bool>,
) -> pxs_status {
    find(value, found, || {
        let name = name.read("name")?;
        with_running(stage, |it| {
            let all = properties(&it.stage, room, object)?;
            Ok((all.iter().find(|one| one.0 == name)).map(|one| property(&mut it.strings, one)))
        })
    })
}

/// A collider's role and material, and the object that it was made from.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_stage_get_thing(
    stage: *const pxs_stage,
    id: pxs_id,
    thing: Option<&mut pxs_thing>,
) -> pxs_status {
    answer(thing, || {
        with_running(stage, |it| {
            let (stage, id) = (&it.stage, to_id(id)?);
            stage.world().collider(id)?;
            let (part, place) = (
                stage.part_of(id),
                stage.object_of(id).and_then(|it| place_of(stage, it)),
            );
            Ok(pxs_thing {
                size: pxs_thing::SIZE,
                role: stage.role(id).into(),
                name: it.strings.keep(part.map_or("", |part| part.name())),
                material: it
                    .strings
                    .keep(part.and_then(|part| part.material()).unwrap_or("")),
                room: index(place.map(|(room, _)| room)),
                object: index(place.map(|(_, object)| object)),
            })
        })
    })
}
