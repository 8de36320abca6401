//! `move_and_slide`: the core's move, made to land and leave on the same ticks as Godot's.

use godot::prelude::*;
use pixelstep::{Error, Hit, Id, Moved, Side, World};

use crate::incline::Incline;
use crate::mirror::{Character, Mirror, Motions};
use crate::raster::{across, pixel, unit, vector, velocity};
use crate::touch::Touches;

/// How far above its floor a `CharacterBody2D` begins a move, with the default `safe_margin`.
const HOVER: f32 = 0.07;
/// A motion that only presses against what is there.
const PRESS: f32 = 1.0 / 1024.0;

#[inline(always)]
pub fn slide(
    mirror: &mut Mirror,
    index: usize,
    motion: Vector2,
    incline: Incline,
) -> Result<Touches, Error> {
    let Character { id, build, .. } = mirror.characters[index];
    let from = mirror.position(index)?;
    let mut moved = go(mirror, index, motion)?;
    if moved.floor.is_none() && hit(&moved, build.down).is_some() && !build.rules.is_top_down() {
        leave_floor(mirror, index, (from, motion), incline, &mut moved)?;
    }

    let mut touches = Touches::of(mirror, index, &moved, motion, from)?;
    // A move that ends just at a floor or a ceiling keeps a fraction, which would delay the way back.
    if let Some((_, side)) = touches.floor.or(touches.ceiling)
        && hit(&moved, side).is_none()
        && mirror.characters[index].belt == 0.0
    {
        let (world, side) = (&mut mirror.pixels.world, unit(side));
        if fraction(world, id)?.dot(side) != 0.0 {
            world.move_body(id, velocity(side * PRESS))?;
        }
    }
    if moved.floor.is_some() {
        touches.incline = incline.after(touches.travel, mirror, index)?;
    }
    Ok(touches)
}

/// The core goes down and then across, so it meets even a floor that it then leaves. Godot goes
/// straight: it either meets that floor and is on it for this tick, or misses it and falls.
#[cold]
fn leave_floor(
    mirror: &mut Mirror,
    index: usize,
    (from, motion): (Vector2, Vector2),
    incline: Incline,
    moved: &mut Moved,
) -> Result<(), Error> {
    let Character { id, build, .. } = mirror.characters[index];
    moved.floor = hit(moved, build.down).map(|it| it.id);
    if is_missed(&mirror.pixels.world, id, from, motion, incline)? {
        let down = unit(build.down);
        let fell = go(mirror, index, down * motion.dot(down))?;
        moved.position = fell.position;
        moved.floor = fell.floor.or(hit(&fell, build.down).map(|it| it.id));
    }
    Ok(())
}

#[inline(always)]
fn go(mirror: &mut Mirror, index: usize, motion: Vector2) -> Result<Moved, Error> {
    let id = mirror.characters[index].id;
    mirror.step(index, Motions::up_to(motion), |world| {
        world.move_body(id, velocity(motion))
    })
}

fn hit(moved: &Moved, side: Side) -> Option<Hit> {
    let on_side = |hit: Option<Hit>| hit.filter(|it| it.side == side);
    on_side(moved.blocked_y).or(on_side(moved.blocked_x))
}

fn fraction(world: &World, body: Id) -> Result<Vector2, Error> {
    let fraction = world.fraction(body)?.map(|it| it as f32 / 65536.0);
    Ok(Vector2::from_array(fraction))
}

/// For a body that has just left a floor: whether Godot's would have gone before it came down on it.
fn is_missed(
    world: &World,
    body: Id,
    from: Vector2,
    motion: Vector2,
    incline: Incline,
) -> Result<bool, Error> {
    let (collider, start) = (world.collider(body)?, pixel(from)?);
    if world.floor_at(body, start)?.is_none() {
        // It fell on to that floor in this very move.
        return Ok(false);
    }
    let down = unit(collider.down());
    if incline.is_left_by(motion, down) {
        return Ok(true);
    }
    let way = vector(world.position(body)?) - from + fraction(world, body)?;
    let rest = (1.0 - HOVER / motion.dot(down)).max(0.0);
    let by_then = across(down) * (way - motion * rest).dot(across(down)).trunc();
    if world.floor_at(body, pixel(from + by_then)?)?.is_none() {
        return Ok(true);
    }
    // A round body that is held above its lowest point is rolling off.
    let shape = collider.shape();
    if shape.pixel_count() == u64::from(shape.width() * shape.height()) {
        return Ok(false);
    }
    let mut before = world.ghost(body)?;
    before.teleport(start)?;
    let contact = before.contact(collider.down());
    Ok(contact.is_some_and(|it| before.collider().frame().contains(it.point)))
}
