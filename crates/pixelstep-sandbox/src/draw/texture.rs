//! Colours a collider's exact pixels by its material.

use pixelstep::{Collider, Point, Rect};

use super::lens::Lens;
use super::{Canvas, Ink, noise};
use crate::Material;

/// How far shading looks for an edge, in screen pixels.
const REACH: i32 = 12;
/// How far plants grow above the ground.
const PLANT_HEIGHT: i32 = 3;

/// What a texture knows of one pixel.
#[derive(Clone, Copy)]
struct Texel {
    /// From the collider's origin, so that the pattern moves with it.
    x: i32,
    y: i32,
    /// Pixels of the collider directly above, up to `REACH`.
    depth: i32,
    /// 1 on the outline, and more inwards, up to `REACH`.
    inset: i32,
}

/// Draws what `canvas` shows of `collider`. No grass grows under any of `covers`.
pub(super) fn draw(canvas: &mut Canvas, lens: Lens, collider: &Collider, covers: &[&Collider]) {
    let frame = lens.rect_to_screen(collider.frame());
    let Some(area) = grown(frame, PLANT_HEIGHT).intersection(canvas.area()) else {
        return;
    };
    let (material, speed) = (Material::of(collider), collider.surface_speed());
    let patch = Patch::sample(grown(area, REACH), lens, collider);
    if patch.insets.iter().all(|&inset| inset == 0) {
        return;
    }
    let origin = lens.to_screen(collider.position());
    for x in area.x..area.right() {
        let mut depth = 0;
        for y in area.y - REACH..area.bottom() + PLANT_HEIGHT {
            let texel = Texel {
                x: x - origin.x,
                y: y - origin.y,
                depth,
                inset: patch.inset(x, y),
            };
            if texel.inset == 0 {
                let is_above = patch.inset(x, y + 1) > 0;
                depth = if is_above && is_covered(lens.to_level(Point::new(x, y)), covers) {
                    REACH
                } else {
                    0
                };
                continue;
            }
            if let Some(ink) = belt(speed, texel).or_else(|| ink(material, texel)) {
                canvas.put(x, y, ink);
            }
            let is_level = || [-1, 1].iter().all(|dx| patch.inset(x + dx, y) > 0);
            if material == Material::Ground
                && speed == 0.0
                && depth == 0
                && y >= area.y
                && is_level()
            {
                plant(canvas, x, y, noise(texel.x, texel.y));
            }
            // A plank is too thin to read against the sky without a dark line under it.
            if material == Material::Plank && patch.inset(x, y + 1) == 0 && depth < 3 {
                canvas.put(x, y + 1, Ink::Bark);
            }
            depth = (depth + 1).min(REACH);
        }
    }
}

fn is_covered(at: Point, covers: &[&Collider]) -> bool {
    covers.iter().any(|cover| {
        cover
            .shape()
            .contains(at.offset(-cover.position().x, -cover.position().y))
    })
}

fn grown(rect: Rect, by: i32) -> Rect {
    Rect::new(
        rect.x - by,
        rect.y - by,
        rect.width + 2 * by as u32,
        rect.height + 2 * by as u32,
    )
}

/// For each screen pixel of an area, how far inside a collider it is.
struct Patch {
    area: Rect,
    insets: Vec<i32>,
}

impl Patch {
    fn sample(area: Rect, lens: Lens, collider: &Collider) -> Self {
        let (shape, origin) = (collider.shape(), collider.position());
        let frame = shape.frame();
        // The level's ground goes on past the level's sides and bottom, so has no rim there.
        let is_ground = Material::of(collider) == Material::Ground;
        let mut insets = Vec::with_capacity((area.width * area.height) as usize);
        for y in area.y..area.bottom() {
            insets.extend((area.x..area.right()).map(|x| {
                let mut at = lens.to_level(Point::new(x, y)).offset(-origin.x, -origin.y);
                if is_ground {
                    at = Point::new(
                        at.x.clamp(frame.x, frame.right() - 1),
                        at.y.min(frame.bottom() - 1),
                    );
                }
                // Every row is tried, or a shrunken view would lose thin floors.
                let is_inside = (0..lens.shrink).any(|up| shape.contains(at.offset(0, -up)));
                if is_inside { REACH } else { 0 }
            }));
        }
        let width = area.width as usize;
        for _direction in 0..2 {
            for i in width..insets.len() {
                let left = if i % width == 0 { REACH } else { insets[i - 1] };
                insets[i] = insets[i].min(left.min(insets[i - width]) + 1);
            }
            insets.reverse();
        }
        Self { area, insets }
    }

    fn inset(&self, x: i32, y: i32) -> i32 {
        self.insets[((y - self.area.y) * self.area.width as i32 + x - self.area.x) as usize]
    }
}

fn plant(canvas: &mut Canvas, x: i32, ground: i32, chance: i32) {
    let stalk: &[Ink] = match chance % 64 {
        0 => &[Ink::Grass, Ink::Moss, Ink::Pink],
        1 => &[Ink::Moss, Ink::White],
        2..=4 => &[Ink::Grass, Ink::Lime],
        5..=9 => &[Ink::Lime],
        _ => &[],
    };
    for (up, &ink) in (1..).zip(stalk) {
        canvas.put(x, ground - up, ink);
    }
}

fn ink(material: Material, texel: Texel) -> Option<Ink> {
    let Texel { x, y, depth, inset } = texel;
    let rim = inset == 1;
    Some(match material {
        Material::Ground => ground(texel),
        Material::Backdrop if is_mortar(x, y, 16, 8) || noise(x >> 4, y >> 3) % 3 > 0 => Ink::Cave,
        Material::Backdrop => Ink::CaveRock,
        Material::Zone if rim || (x + y) & 3 == 0 => Ink::Violet,
        Material::Water if depth == 0 => Ink::Frost,
        Material::Water if (x + y) & 1 == 0 || y & 1 == 0 => Ink::Water,
        Material::Hazard if depth == 0 => Ink::Gold,
        Material::Hazard if depth < 3 + noise(x >> 2, 0) % 2 || noise(x >> 2, y) % 19 == 0 => {
            Ink::Orange
        }
        Material::Hazard => Ink::Red,
        Material::Ladder if rim => Ink::Clay,
        Material::Ladder if y & 3 == 2 => Ink::Ochre,
        Material::Plank if depth == 0 => Ink::Ochre,
        Material::Plank if depth < 3 => {
            [Ink::Clay, Ink::Bark][usize::from(x & 7 == 7 || depth == 2)]
        }
        Material::Plank if rim || (x + y) & 3 == 0 => Ink::Bark,
        Material::Ice if depth == 0 => Ink::White,
        Material::Ice if rim => Ink::Water,
        Material::Ice if depth == 1 || (x + y).rem_euclid(13) < 3 => Ink::Frost,
        Material::Ice => Ink::Ice,
        Material::Sandstone if rim => Ink::Clay,
        Material::Sandstone if is_mortar(x, y, 10, 6) => Ink::Ochre,
        Material::Sandstone => Ink::Sand,
        Material::Lift if depth == 0 => Ink::Mist,
        Material::Lift if rim => Ink::Slate,
        Material::Lift if depth < 5 => [Ink::Gold, Ink::Slate][(x + y) as usize >> 2 & 1],
        Material::Lift => Ink::Grey,
        Material::Crusher if rim => Ink::Night,
        Material::Crusher if y > 17 => [Ink::Red, Ink::Cream][(x + y) as usize >> 2 & 1],
        Material::Crusher if inset == 2 => Ink::Silver,
        Material::Crusher => Ink::Grey,
        Material::Track if rim => Ink::Bark,
        Material::Track => [Ink::Ochre, Ink::Rust][((x >> 2) + (y >> 2)) as usize & 1],
        Material::SeeSaw if depth == 0 => Ink::Cream,
        Material::SeeSaw if rim => Ink::Bark,
        Material::SeeSaw => Ink::Red,
        Material::Lock if rim => Ink::Night,
        Material::Lock if inset == 2 || y & 7 == 0 => Ink::Gold,
        Material::Lock => [Ink::Rust, Ink::Bark][x as usize >> 1 & 1],
        Material::Crate if rim => Ink::Bark,
        Material::Crate if inset <= 3 || (x + y + 8).abs() <= 1 => Ink::Ochre,
        Material::Crate if inset == 4 || x.rem_euclid(3) == 0 => Ink::Soil,
        Material::Crate => Ink::Clay,
        _ => return None,
    })
}

/// The top of a conveyor, with arrows that point the way it carries.
fn belt(speed: f32, Texel { x, depth, .. }: Texel) -> Option<Ink> {
    let along = if speed < 0.0 { -x } else { x };
    match depth {
        _ if speed == 0.0 => None,
        0 | 6 => Some(Ink::Mist),
        1..=5 if (along + (depth - 3).abs()).rem_euclid(8) < 2 => Some(Ink::Gold),
        1..=5 => Some(Ink::Slate),
        _ => None,
    }
}

fn ground(Texel { x, y, depth, inset }: Texel) -> Ink {
    let turf = 3 + noise(x >> 1, 0) % 2;
    let pebble = noise(x.div_euclid(3), y >> 1) % 29 == 0;
    // A checkerboard blends each band into the next.
    let shade = inset + ((x + y) & 1);
    match () {
        () if depth == 0 => Ink::Lime,
        () if depth < turf => Ink::Grass,
        () if depth == turf => Ink::Moss,
        () if inset == 1 => Ink::Deep,
        () if depth == turf + 1 => Ink::Soil,
        () if shade < 5 || (pebble && inset < 9) => Ink::Clay,
        () if shade < 11 || pebble => Ink::Soil,
        () => Ink::Loam,
    }
}

fn is_mortar(x: i32, y: i32, width: i32, height: i32) -> bool {
    y.rem_euclid(height) == 0 || (x + y.div_euclid(height) * width / 2).rem_euclid(width) == 0
}
