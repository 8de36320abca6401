use std::io;
use std::sync::{LazyLock, Mutex};

use bevy::log::{tracing::subscriber::set_global_default, tracing_subscriber};
use bevy::prelude::*;
use bevy_pixelstep::prelude::*;

use crate::game::*;

/// Systems log from any thread, so all tests share one log and tell their lines by name.
static LOG: LazyLock<Mutex<Vec<u8>>> = LazyLock::new(|| {
    let subscriber = tracing_subscriber::fmt()
        .with_ansi(false)
        .with_writer(|| LogWriter);
    set_global_default(subscriber.finish()).unwrap();
    Mutex::default()
});

struct LogWriter;

impl io::Write for LogWriter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        LOG.lock().unwrap().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn lines_about(name: &str) -> Vec<String> {
    lines_with(&format!("{name:?}"))
}

pub(crate) fn lines_with(text: &str) -> Vec<String> {
    let log = String::from_utf8(LOG.lock().unwrap().clone()).unwrap();
    log.lines()
        .filter(|line| line.contains(text))
        .map(Into::into)
        .collect()
}

/// Checks that `bundle` is logged once, with its entity and `cause`, and that the game goes on.
pub(crate) fn logged_once(
    game: &mut Game,
    name: &'static str,
    bundle: impl Bundle,
    cause: &str,
) -> Entity {
    assert!(lines_about(name).is_empty());
    let bystander = game.spawn((hero().with_layers(0), going(1.0, 0.0)));
    let entity = game.spawn((Name::new(name), bundle));
    game.tick(10);
    let lines = lines_about(name);
    assert_eq!(lines.len(), 1, "{lines:?}");
    assert!(
        lines[0].contains(&format!("entity {entity} ")) && lines[0].contains(cause),
        "{lines:?}"
    );
    assert_eq!(game.xy(bystander), (10.0, 0.0));
    entity
}

#[test]
fn each_bad_value_is_logged_once() {
    let game = &mut Game::new();
    let (block, nan) = (|| Collider::solid(rect(4, 4)), going(f32::NAN, 0.0));
    let belt = block().with_surface_speed(f32::NAN);
    logged_once(game, "nan belt", belt, "velocity is NaN");
    logged_once(game, "nan body", (hero(), nan), "velocity is NaN");
    logged_once(
        game,
        "nan hero",
        (hero(), Controller::default(), nan),
        "velocity is NaN",
    );
    logged_once(
        game,
        "nan coin",
        (Collider::sensor(rect(4, 4)), nan),
        "velocity is NaN",
    );
    logged_once(
        game,
        "fast lift",
        (block(), going(1e9, 0.0)),
        "bad Velocity",
    );
    logged_once(
        game,
        "lost lift",
        (block(), MoveTo(Vec2::INFINITY)),
        "bad MoveTo",
    );
    logged_once(game, "far wall", (block(), at(1e30, 0.0)), "bad Transform");
    logged_once(game, "giant", Collider::body(rect(5000, 1)), "bad Collider");
    logged_once(
        game,
        "led body",
        (hero(), MoveTo(Vec2::ONE)),
        "it is a body",
    );
    logged_once(
        game,
        "played wall",
        (block(), Controller::default()),
        "it is a solid",
    );
}

#[test]
fn an_entity_works_again_once_its_value_is_mended() {
    let mut game = Game::new();
    let body = logged_once(
        &mut game,
        "mended",
        (hero(), at(f32::NAN, 0.0), going(1.0, 0.0)),
        "bad Transform",
    );
    game.entity(body).insert(at(5.0, 5.0));
    game.tick(1);
    assert_eq!(game.xy(body), (6.0, 5.0));
    game.entity(body)
        .insert((at(f32::NAN, 0.0), going(0.0, 0.0)));
    game.tick(1);
    assert_eq!(game.xy(body), (6.0, 5.0));
    assert_eq!(lines_about("mended").len(), 1);
}
