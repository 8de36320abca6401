//! What levels, stages and searches say, in the form of the types in `src/levels`.

use pixelstep::{Id, Kind, Point, Rect, Side};
use pixelstep_levels::{Level, Neighbour, Object, Part, Properties, Reference, Tile};
use pixelstep_reach::{Ground, Key, Path, Trap};
use pixelstep_stage::{Event, EventKind, Hero, Lock, Role};
use serde_json::Value;

pub(super) trait Json {
    fn json(&self) -> Value;

    fn text(&self) -> String {
        self.json().to_string()
    }
}

/// An object of these fields.
macro_rules! object {
    ($($name:ident: $value:expr),* $(,)?) => {
        $crate::levels::json::fields(&[$((stringify!($name), &$value)),*])
    };
}
pub(super) use object;

pub(super) fn fields(fields: &[(&str, &dyn Json)]) -> Value {
    fields.iter().map(|(name, it)| (*name, it.json())).collect()
}

impl<T: Json + ?Sized> Json for &T {
    fn json(&self) -> Value {
        T::json(self)
    }
}

impl<T: Json> Json for [T] {
    fn json(&self) -> Value {
        self.iter().map(T::json).collect()
    }
}

impl<T: Json> Json for Vec<T> {
    fn json(&self) -> Value {
        self.as_slice().json()
    }
}

impl<T: Json> Json for Option<T> {
    fn json(&self) -> Value {
        self.as_ref().map_or(Value::Null, T::json)
    }
}

macro_rules! plain {
    ($($type:ty),*) => {$(
        impl Json for $type {
            fn json(&self) -> Value {
                self.to_owned().into()
            }
        }
    )*};
}
plain!(bool, i32, u32, u64, usize, f32, f64, str, String, Value);

macro_rules! values {
    ($($type:ty: |$it:ident| $value:expr;)*) => {$(
        impl Json for $type {
            fn json(&self) -> Value {
                let $it = self;
                $value
            }
        }
    )*};
}

/// A variant's name in camel case.
fn variant(it: &dyn std::fmt::Debug) -> Value {
    let mut name = format!("{it:?}");
    name[..1].make_ascii_lowercase();
    name.into()
}

values! {
    Id: |it| pixelstep_bindings::known_id_to_number(Some(*it)).into();
    Kind: |it| variant(it);
    Side: |it| variant(it);
    Role: |it| variant(it);
    EventKind: |it| variant(it);
    Point: |it| object! { x: it.x, y: it.y };
    Rect: |it| object! { x: it.x, y: it.y, width: it.width, height: it.height };
    Properties: |it| it.iter().map(|(name, value)| (name, value.json())).collect();
    pixelstep_levels::Value: |it| (it.as_bool().map(Value::from))
        .or_else(|| it.as_f64().map(Value::from))
        .or_else(|| it.as_object().map(|id| object! { object: id }))
        .or_else(|| it.as_str().map(Value::from))
        .or_else(|| it.as_point().as_ref().map(Json::json))
        .or_else(|| it.as_list().map(Json::json))
        .unwrap_or_else(|| it.as_class().json());
    Tile: |it| object! { tileset: it.tileset, id: it.id };
    Reference: |it| object! { object: it.object, level: it.level };
    Neighbour: |it| object! { name: it.name, side: it.side };
    Object: |it| object! {
        id: it.id, name: it.name, class: it.class, layer: it.layer, bounds: it.bounds,
        path: it.path, properties: it.properties, flipX: it.flip_x, flipY: it.flip_y,
        rotation: it.rotation, tile: it.tile, references: it.references,
    };
    Part: |it| object! { kind: it.kind(), name: it.name(), material: it.material() };
    Level: |it| object! {
        name: it.name(), bounds: it.bounds(), worldPosition: it.world_position(),
        tileSize: it.tile_size(), spawn: it.spawn(), properties: it.properties(),
        objects: it.objects(), neighbours: it.neighbours(), levelNames: it.level_names(),
        choices: it.choices(), unused: it.unused(), warnings: it.warnings(),
    };
    Event: |it| object! {
        kind: it.kind, hero: it.hero, collider: it.collider, role: it.role, room: it.room,
        x: it.position.x, y: it.position.y,
    };
    Hero: |it| object! {
        body: it.body(), x: it.position().x, y: it.position().y, floor: it.moved().floor,
        isAlive: it.is_alive(), sensors: it.sensors(), room: it.room(),
        checkpoint: it.checkpoint(), deaths: it.deaths(), pickups: it.pickups(),
    };
    Lock: |it| object! { id: it.id, keys: it.keys, needs: it.needs };
    Key: |it| object! {
        id: it.id, ticks: it.ticks, isOnRoute: it.is_on_route, behind: it.behind,
        isBehindOwnLock: it.is_behind_own_lock,
    };
    Ground<'_>: |it| object! {
        positions: it.positions, isReached: it.is_reached, isInTrap: it.is_in_trap,
    };
    Trap: |it| object! {
        x: it.position.x, y: it.position.y, area: it.area, needsKey: it.needs_key,
        hasCheckpoint: it.has_checkpoint,
    };
    Path: |it| object! { positions: it.positions, ticks: it.ticks };
}
