//! Draws whatever moves.

use pixelstep::{Point, Rect, Side, Stance, Velocity};

use super::lens::Lens;
use super::sprites::{self, LIFE_SIZE};
use super::{Canvas, Ink, machines, noise, texture};
use crate::extras::{Burst, BurstKind};
use crate::{Material, Sandbox};

/// These go behind the scenery.
pub(super) fn draw_fields(canvas: &mut Canvas, lens: Lens, sandbox: &Sandbox) {
    for (_, collider) in sandbox.world().colliders() {
        if Material::of(collider) == Material::Field {
            machines::draw_field(canvas, lens, collider, sandbox.stage.ticks());
        }
    }
}

pub(super) fn draw(canvas: &mut Canvas, lens: Lens, sandbox: &Sandbox) {
    let (world, clock) = (sandbox.world(), sandbox.stage.ticks());
    for (_, flag) in (world.colliders()).filter(|(_, it)| Material::of(it) == Material::Flag) {
        let is_reached = flag
            .frame()
            .contains(sandbox.player().checkpoint().offset(0, -1));
        draw_flag(canvas, lens.to_screen(flag.position()), is_reached, clock);
    }
    if let Some(rides) = &sandbox.extras.rides {
        machines::draw_rides(canvas, lens, rides, sandbox);
    }
    for (id, collider) in world.colliders() {
        let at = lens.to_screen(collider.position());
        // Where the foot of a sprite goes that is twice this tall.
        let middle =
            |half: i32| at.offset(0, half - collider.frame().height as i32 / lens.shrink / 2);
        match Material::of(collider) {
            Material::Lift | Material::Crate | Material::Lock | Material::SeeSaw => {
                texture::draw(canvas, lens, collider, &[])
            }
            Material::Crusher => {
                texture::draw(canvas, lens, collider, &[]);
                let frame = lens.rect_to_screen(collider.frame());
                let chin = at.offset(frame.width as i32 / 2, frame.height as i32 * 5 / 8);
                sprites::draw(canvas, sprites::SCOWL, chin, 1, [16 / lens.shrink; 2]);
            }
            Material::Belt => machines::draw_belt(canvas, lens, collider, clock),
            Material::Gate => machines::draw_gate(canvas, lens, collider, clock),
            Material::Coin => {
                let turn = [0, 0, 0, 1, 2, 1][((clock / 6 + id.to_bits() % 6) % 6) as usize];
                sprites::draw(canvas, sprites::COIN[turn], middle(3), 1, LIFE_SIZE);
            }
            Material::Key => sprites::draw_outlined(canvas, sprites::KEY, middle(2), 1, LIFE_SIZE),
            _ => {}
        }
    }
    for slime in &sandbox.extras.slimes {
        let walking = sprites::SLIME[(clock / 12 % 2) as usize];
        let art = if slime.squashed > 0 {
            sprites::FLAT_SLIME
        } else {
            walking
        };
        if let Ok(feet) = world.position(slime.body) {
            sprites::draw_outlined(canvas, art, lens.to_screen(feet), slime.facing, LIFE_SIZE);
        }
    }
    if sandbox.player().is_alive() {
        draw_hero(canvas, lens, sandbox);
    }
    for burst in &sandbox.extras.bursts {
        draw_burst(canvas, lens.to_screen(burst.at), burst);
    }
}

fn draw_hero(canvas: &mut Canvas, lens: Lens, sandbox: &Sandbox) {
    let (hero, clock) = (sandbox.hero(), sandbox.stage.ticks());
    let (feet, velocity) = (
        lens.to_screen(sandbox.moved().position),
        sandbox.controller().velocity(),
    );
    let mut facing = sandbox.facing();
    let mut head = if clock % 200 >= 192 {
        sprites::BLINKING_HEAD
    } else {
        sprites::HEAD
    };
    let body = match sandbox.controller().stance() {
        Stance::Crouching => sprites::CROUCHING,
        Stance::Climbing => {
            (head, facing) = (
                sprites::BACK_OF_HEAD,
                ((feet.y + lens.corner.y) / 6).rem_euclid(2) * 2 - 1,
            );
            sprites::CLIMBING
        }
        Stance::WallSliding => {
            facing = -facing;
            sprites::FALLING
        }
        Stance::WallClimbing => {
            facing = wall_side(sandbox);
            sprites::WALL_CLIMBING[((feet.y + lens.corner.y) / 4).rem_euclid(2) as usize]
        }
        Stance::Hanging => {
            facing = wall_side(sandbox);
            sprites::WALL_CLIMBING[0]
        }
        Stance::Swimming => sprites::SWIMMING[(clock / 12 % 2) as usize],
        Stance::Swinging => sprites::CLIMBING,
        Stance::Dashing => {
            draw_streaks(canvas, feet, velocity);
            sprites::DASHING
        }
        Stance::Grounded if velocity.x() == 0.0 => sprites::STANDING,
        Stance::Grounded => [sprites::STRIDING, sprites::PASSING][(clock / 6 % 2) as usize],
        _ if velocity.y() * (sandbox.down().unit().y as f32) < 0.0 => sprites::RISING,
        _ => sprites::FALLING,
    };
    let zoom = [hero.width() as i32 * 16 / 8, hero.height() as i32 * 16 / 12]
        .map(|zoom| zoom / lens.shrink);
    let art = [head, body].concat();
    match sandbox.world().collider(sandbox.body()) {
        Ok(hero) if hero.down() != sandbox.down() => {
            let spin = [1, -1][(clock / 4 % 2) as usize];
            sprites::draw_outlined(canvas, sprites::BALL, feet.offset(0, -1), spin, zoom);
        }
        Ok(hero) if hero.down() == Side::Top => {
            let top = lens.rect_to_screen(hero.frame()).y;
            let zoom = [zoom[0], -zoom[1]];
            sprites::draw_outlined(canvas, &art, Point::new(feet.x, top), facing, zoom);
        }
        _ => sprites::draw_outlined(canvas, &art, feet, facing, zoom),
    }
}

/// The side of the wall that the hero touches, as 1 or -1. With none, the way that it faces.
fn wall_side(sandbox: &Sandbox) -> i32 {
    let is_wall = |dx| {
        let beside = sandbox.moved().position.offset(dx, 0);
        matches!(
            sandbox.world().place_meeting(sandbox.body(), beside),
            Ok(Some(_))
        )
    };
    let facing = sandbox.facing();
    if !is_wall(facing) && is_wall(-facing) {
        -facing
    } else {
        facing
    }
}

/// Lines that trail behind a dash.
fn draw_streaks(canvas: &mut Canvas, feet: Point, velocity: Velocity) {
    let back = Point::from(velocity.to_bits().map(|speed| -speed.signum()));
    for (across, length) in [(-4, 14), (0, 20), (4, 12)] {
        let beside = feet + (0, -6) + Point::new(-back.y, back.x) * across;
        canvas.line(beside + back * 7, beside + back * length, Ink::White);
    }
}

fn draw_flag(canvas: &mut Canvas, foot: Point, reached: bool, clock: u64) {
    canvas.fill(Rect::new(foot.x, foot.y - 19, 1, 19), Ink::Bark);
    canvas.put(foot.x, foot.y - 20, Ink::Gold);
    for along in 0..8 {
        let wave = i32::from(reached && (clock / 5 + 8 - along as u64) % 8 < 4);
        let cloth = Rect::new(
            foot.x + 1 + along,
            foot.y - 19 + along / 3 + wave,
            1,
            (7 - along / 3 * 2) as u32,
        );
        canvas.fill(cloth, if reached { Ink::Red } else { Ink::Silver });
    }
}

fn draw_burst(canvas: &mut Canvas, at: Point, &Burst { kind, age, .. }: &Burst) {
    // Speeds are in sixteenths of a pixel a tick.
    let (count, speed, weight, life, inks) = match kind {
        BurstKind::Dust => (6, 9, 0, 12, [Ink::White, Ink::Mist]),
        BurstKind::Sparkle => (8, 11, 0, 16, [Ink::Gold, Ink::White]),
        BurstKind::Blast => (18, 30, 1, Burst::LIFE, [Ink::Sand, Ink::Orange]),
        BurstKind::Death => (16, 26, 1, Burst::LIFE, [Ink::Orange, Ink::Cream]),
    };
    if matches!(kind, BurstKind::Blast) && age < 8 {
        let ink = [Ink::White, Ink::Gold, Ink::Orange, Ink::Rust][age as usize / 2];
        canvas.ring(at, 9 + age as u32, 9 - age as u32, ink);
    }
    for particle in (0..count).filter(|_| age < life) {
        let [vx, vy] = [1, 2].map(|axis| noise(particle, axis) % (2 * speed + 1) - speed);
        let vy = if matches!(kind, BurstKind::Dust) {
            -vy.abs() / 2 - 2
        } else {
            vy - 10 * weight
        };
        let vx = if particle & 1 == 0 {
            vx.abs()
        } else {
            -vx.abs()
        };
        let size = if age < life / 2 { 2 } else { 1 };
        let Point { x, y } = at.offset(vx * age / 16, (vy + weight * age) * age / 16 - 1);
        canvas.fill(
            Rect::new(x, y, size, size),
            inks[(particle / 2 % 2) as usize],
        );
    }
}
