//! `pixelstep play`

use std::io::Write;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use minifb::Key;
use pixelstep::Feel;
use pixelstep_sandbox::{Action, Camera, Hud, Inputs, Sandbox, TICKS_PER_SECOND, View};

use crate::args::{Loaded, Setup};
use crate::output::Claims;
use crate::watch::Watch;
use crate::window::Window;
use crate::{interrupt, terminal};

const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND as u64);
/// After a stall longer than this the game slows down, rather than leap ahead.
const MAX_LAG: Duration = Duration::from_millis(200);
const NOTICE_TIME: Duration = Duration::from_secs(3);

#[derive(clap::Args, Default)]
pub(crate) struct Args {
    /// Save the inputs on leaving, for `run --inputs`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    setup: Setup,
}

struct Game<'a> {
    args: &'a Args,
    sandbox: Sandbox,
    view: View,
    watch: Watch,
    recording: Inputs,
    overlay: bool,
    notice: Option<(&'static str, Instant)>,
    /// Why the last save did not load.
    error: Option<String>,
}

pub(crate) fn play(args: &Args) -> Result<()> {
    let loaded = args.setup.load()?;
    let watch = Watch::new(&loaded.files);
    let record = Claims::new(&loaded.files).output(args.record.as_ref())?;
    let mut window = Window::open(&terminal::printable(&format!(
        "pixelstep: {}",
        args.setup.name()
    )))?;
    loaded.explain();
    let mut game = Game {
        args,
        view: View::new(&loaded.sandbox, Camera::Following),
        watch,
        sandbox: loaded.sandbox,
        recording: Inputs::default(),
        overlay: false,
        notice: None,
        error: None,
    };
    // A recording that ends in an error is the one most worth having.
    let outcome = game.play_in(&mut window);
    if let Some(mut record) = record {
        write!(record, "{}", game.recording)?;
        record.commit()?;
        crate::run::print_state(&game.sandbox)?;
    }
    outcome
}

/// The keys that do something for this hero.
fn keys(feel: Feel) -> Vec<(&'static str, &'static str)> {
    let mut keys = vec![("Arrows", "move"), ("Z", "jump")];
    keys.extend((feel.dash_ticks() > 0).then_some(("Shift", "dash")));
    keys.extend(feel.wall_climb().then_some(("V", "grab")));
    keys.extend([
        ("X", "blast"),
        ("C", "classic"),
        ("-/+", "slope"),
        ("O", "overlay"),
        ("R", "restart"),
    ]);
    keys
}

impl Game<'_> {
    fn play_in(&mut self, window: &mut Window) -> Result<()> {
        // Half a tick in hand keeps a frame that is a hair early or late from getting none or two.
        let (mut last, mut owed) = (Instant::now(), TICK / 2);
        interrupt::defer();
        while window.is_open() && !interrupt::is_pending() {
            for key in window.presses() {
                if key == Key::Escape {
                    return Ok(());
                }
                self.press(key)?;
            }
            if self.watch.was_saved() {
                self.reload()?;
            }
            let now = Instant::now();
            owed = (owed + (now - last)).min(MAX_LAG);
            last = now;
            while owed >= TICK {
                owed -= TICK;
                self.act(Action::Tick(window.buttons()))?;
                self.view.follow(&self.sandbox);
            }
            let hud = Hud {
                hide_status: false,
                keys: &keys(self.sandbox.feel()),
                overlay: self.overlay,
                notice: self
                    .notice
                    .filter(|(_, since)| since.elapsed() < NOTICE_TIME)
                    .map(|(text, _)| text),
                error: self.error.as_deref(),
            };
            window.show(self.view.draw(&self.sandbox, &hud)?)?;
        }
        Ok(())
    }

    fn press(&mut self, key: Key) -> Result<()> {
        let rules = self.sandbox.rules();
        match key {
            Key::O => self.overlay = !self.overlay,
            Key::R => self.act(Action::Restart)?,
            Key::C => self.act(Action::Classic(!rules.is_classic()))?,
            Key::Minus | Key::NumPadMinus => {
                self.act(Action::SlopeMax(rules.slope_max().saturating_sub(1)))?
            }
            Key::Equal | Key::NumPadPlus => {
                self.act(Action::SlopeMax(rules.slope_max().saturating_add(1)))?
            }
            _ => {}
        }
        Ok(())
    }

    fn act(&mut self, action: Action) -> Result<()> {
        self.recording.push(action);
        self.sandbox.apply(action)?;
        Ok(())
    }

    fn reload(&mut self) -> Result<()> {
        match self.args.setup.load() {
            Ok(loaded) => self.switch_to(loaded)?,
            Err(error) => {
                // A tileset that is missing now may be saved next.
                if let Some(error) = error.downcast_ref::<pixelstep_levels::Error>() {
                    error
                        .unread_files()
                        .iter()
                        .for_each(|file| self.watch.add(file));
                }
                terminal::note(format_args!("error: {error:#}"));
                self.error = Some(format!("{error:#}"));
            }
        }
        Ok(())
    }

    fn switch_to(&mut self, loaded: Loaded) -> Result<()> {
        loaded.files.iter().for_each(|file| self.watch.add(file));
        let old = std::mem::replace(&mut self.sandbox, loaded.sandbox);
        // The old inputs would not replay in the new level.
        self.recording = Inputs::default();
        // What the player changed by key stays. The rest follows the settings, which may be new.
        let (loaded, played) = (old.hero().rules, old.rules());
        if played.slope_max() != loaded.slope_max() {
            self.act(Action::SlopeMax(played.slope_max()))?;
        }
        if played.is_classic() != loaded.is_classic() {
            self.act(Action::Classic(played.is_classic()))?;
        }
        let notice = if self.args.record.is_some() {
            "Reloaded; the recording starts again"
        } else {
            self.sandbox.teleport(old.moved().position)?;
            "Reloaded"
        };
        terminal::note(format_args!(
            "{}: {}",
            self.args.setup.name(),
            notice.to_lowercase()
        ));
        self.view = View::new(&self.sandbox, Camera::Following);
        (self.notice, self.error) = (Some((notice, Instant::now())), None);
        Ok(())
    }
}
