//! A small platformer on macroquad: the window, the keys and a fixed tick.

mod game;
mod outlines;

use macroquad::prelude::*;
use pixelstep::{Collider, Input, Kind};
use pixelstep_levels::Level;
use pixelstep_stage::Role;

use crate::game::Game;
use crate::outlines::Outlines;

/// In seconds.
const TICK: f32 = 1.0 / 60.0;
/// The bar of text under the level, in screen pixels.
const BAR_HEIGHT: f32 = 36.0;
const KEYS: &str = "Arrows move   Z jump, twice   Shift dash   X dig   R restart";

fn window() -> Conf {
    Conf {
        window_title: "pixelstep on macroquad".into(),
        window_width: 960,
        window_height: 540,
        ..Conf::default()
    }
}

#[macroquad::main(window)]
async fn main() {
    if let Err(error) = play().await {
        eprintln!("error: {error}");
        std::process::exit(1);
    }
}

async fn play() -> Result<(), Box<dyn std::error::Error>> {
    let level = Level::from_text(include_str!("../level.txt"))?;
    let mut game = Game::new(&level)?;
    let mut outlines = Outlines::default();
    // Half a tick in hand keeps a frame that is a hair early or late from getting none or two.
    let (mut unspent, mut tapped) = (TICK / 2.0, Vec::new());

    while !is_key_pressed(KeyCode::Escape) {
        if is_key_pressed(KeyCode::R) {
            game = Game::new(&level)?;
        }
        // A press is kept until a tick has seen it, or a quick tap between two ticks is lost.
        tapped.extend(get_keys_pressed());
        // After a long stall, the game slows down rather than race to catch up.
        unspent = (unspent + get_frame_time()).min(5.0 * TICK);
        while unspent >= TICK {
            let held = |key| is_key_down(key) || tapped.contains(&key);
            let input = Input::default()
                .with_left(held(KeyCode::Left))
                .with_right(held(KeyCode::Right))
                .with_up(held(KeyCode::Up))
                .with_down(held(KeyCode::Down))
                .with_jump(held(KeyCode::Z) || held(KeyCode::Space))
                .with_dash(held(KeyCode::LeftShift) || held(KeyCode::RightShift));
            game.tick(input, tapped.contains(&KeyCode::X))?;
            tapped.clear();
            unspent -= TICK;
        }

        let size = vec2(level.bounds().width as f32, level.bounds().height as f32);
        let room = vec2(screen_width(), screen_height() - BAR_HEIGHT);
        let zoom = (room / size).min_element().floor().max(1.0);
        clear_background(Color::from_hex(0x1b1a2e));
        let stage = &game.stage;
        outlines.draw(stage.world(), zoom, |id, it| color(stage.role(id), it));
        let status = format!(
            "Coins {}/{}     {KEYS}",
            stage.hero(0)?.pickups(),
            game::COINS.len()
        );
        draw_text(&status, 12.0, size.y * zoom + 24.0, 24.0, LIGHTGRAY);
        next_frame().await;
    }
    Ok(())
}

fn color(role: Option<Role>, collider: &Collider) -> Color {
    match (role, collider.tag(), collider.kind()) {
        (Some(Role::Pickup), ..) => GOLD,
        (Some(Role::Ladder), ..) => BEIGE,
        (Some(Role::Crate), ..) => ORANGE,
        (_, game::MACHINE, _) => PINK,
        (_, game::BOULDER, _) => LIGHTGRAY,
        (.., Kind::Body) => WHITE,
        (.., Kind::OneWay) => SKYBLUE,
        _ => GREEN,
    }
}
