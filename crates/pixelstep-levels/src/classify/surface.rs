//! Materials, belts and gates.

use pixelstep::MAX_SPEED;

use super::names::Name;
use super::options::Options;
use super::scene::{Role, Thing};
use super::subject::Subject;
use super::words::direction;
use crate::level::Surface;
use crate::raster::affine::{Affine, Xy};

/// Pixels a tick, for a belt that names no speed.
const DEFAULT_SPEED: f64 = 1.0;
/// Designers use either word.
const BELTS: [&str; 2] = ["belt", "conveyor"];

pub(super) fn of(subject: &Subject, role: Role, options: &Options) -> Surface {
    if !role.is_ground() {
        return Surface::default();
    }
    let mut materials = options.materials.iter();
    let material = materials.find(|(_, selector)| selector.matches(subject));
    let material = material.map(|(name, _)| name.clone());
    // A mirrored tile carries and opens the other way.
    let tile = subject.thing.and_then(Thing::as_tile);
    let place = tile.map_or(Affine::IDENTITY, |tile| tile.place);
    let way = if place.turn([1.0, 0.0])[0] < 0.0 {
        -1.0
    } else {
        1.0
    };
    let speed = way * speed(subject, material.as_deref()) * f64::from(options.scale);
    let limit = f64::from(MAX_SPEED);
    let gate = gate(subject).filter(|_| role == Role::OneWay);
    let gate = gate.map(|direction| match place.turn(direction) {
        [x, y] if x.abs() > y.abs() => (x.signum() as i8, 0),
        [_, y] => (0, y.signum() as i8),
    });
    Surface {
        material,
        speed: (speed.clamp(-limit, limit) * 65536.0).round() as i32,
        gate: gate.filter(|&direction| direction != (0, -1)),
    }
}

fn speed(subject: &Subject, material: Option<&str>) -> f64 {
    let number = |key: &str| subject.property(key)?.number();
    let belt = material.map(Name::new).filter(|name| name.has_word(&BELTS));
    number("surfacespeed").unwrap_or_else(|| {
        belt.map_or(0.0, |belt| {
            let values = BELTS
                .iter()
                .filter_map(|key| Some(&subject.property(key)?.value));
            let mut names = [&belt].into_iter().chain(values).chain(subject.names());
            let way = names.find_map(direction).map_or(1.0, |[x, _]| x.signum());
            // A moving platform's speed is its own.
            let stays = subject
                .thing
                .and_then(Thing::listed)
                .is_none_or(|listed| !listed.names_path);
            let own = || number("speed").filter(|_| stays);
            let speed = BELTS.into_iter().find_map(number).or_else(own);
            speed.map_or(way * DEFAULT_SPEED, |speed| {
                if speed < 0.0 { speed } else { way * speed }
            })
        })
    })
}

/// The direction in which bodies pass it.
fn gate(subject: &Subject) -> Option<Xy> {
    match subject.property("gate") {
        Some(property) => direction(&property.value),
        None => {
            (subject.names()).find_map(|name| direction(name).filter(|_| name.has_word(&["gate"])))
        }
    }
}
