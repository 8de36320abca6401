//! The window and its keyboard.

use std::cell::RefCell;
use std::fmt;
use std::rc::Rc;

use anyhow::{Context, Result};
use minifb::{InputCallback, Key, ScaleMode, WindowOptions};
use pixelstep::Input;
use pixelstep_sandbox::{Buttons, Canvas, Ink, TICKS_PER_SECOND, View};

const FIRST_ZOOM: usize = 3;

/// A window could not be opened.
#[derive(Debug)]
pub(crate) struct NoDisplay;

impl fmt::Display for NoDisplay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("there is no display for a window; `pixelstep run --gif FILE` needs none")
    }
}

pub(crate) struct Window {
    window: minifb::Window,
    keyboard: Keyboard,
    /// Keys that have gone down since the last tick, so that the briefest tap still counts.
    tapped: Vec<Key>,
    buffer: Vec<u32>,
    buffer_width: usize,
}

impl Window {
    pub(crate) fn open(title: &str) -> Result<Self> {
        let options = WindowOptions {
            resize: true,
            scale_mode: ScaleMode::UpperLeft,
            ..WindowOptions::default()
        };
        let [width, height] = [View::WIDTH, View::HEIGHT].map(|side| side as usize * FIRST_ZOOM);
        let mut window = minifb::Window::new(title, width, height, options)
            .ok()
            .context(NoDisplay)?;
        window.set_target_fps(TICKS_PER_SECOND as usize);
        let keyboard = Keyboard::default();
        window.set_input_callback(Box::new(keyboard.clone()));
        Ok(Self {
            window,
            keyboard,
            tapped: Vec::new(),
            buffer: Vec::new(),
            buffer_width: 0,
        })
    }

    pub(crate) fn is_open(&self) -> bool {
        self.window.is_open()
    }

    /// The keys that have gone down since the last call.
    pub(crate) fn presses(&mut self) -> Vec<Key> {
        let presses = std::mem::take(&mut self.keyboard.0.borrow_mut().pressed);
        self.tapped.extend(&presses);
        presses
    }

    /// The buttons for the next tick.
    pub(crate) fn buttons(&mut self) -> Buttons {
        let tapped = std::mem::take(&mut self.tapped);
        let held = |keys: &[Key]| {
            keys.iter()
                .any(|key| tapped.contains(key) || self.window.is_key_down(*key))
        };
        let input = Input::default()
            .with_left(held(&[Key::Left, Key::A]))
            .with_right(held(&[Key::Right, Key::D]))
            .with_up(held(&[Key::Up, Key::W]))
            .with_down(held(&[Key::Down, Key::S]))
            .with_jump(held(&[Key::Space, Key::Z]))
            .with_dash(held(&[Key::LeftShift, Key::RightShift]))
            .with_grab(held(&[Key::V]));
        Buttons {
            input,
            blast: held(&[Key::X]),
        }
    }

    /// Shows `canvas` in the middle, as big as a whole number makes it, and waits out the frame.
    pub(crate) fn show(&mut self, canvas: &Canvas) -> Result<()> {
        let (columns, rows) = (canvas.width() as usize, canvas.height() as usize);
        let (width, height) = self.window.get_size();
        let (width, height) = (width.max(columns), height.max(rows));
        let zoom = (width / columns).min(height / rows);
        let corner = (height - rows * zoom) / 2 * width + (width - columns * zoom) / 2;
        if self.buffer.len() != width * height || self.buffer_width != width {
            (self.buffer, self.buffer_width) = (vec![Ink::Night.rgb(); width * height], width);
        }
        for (y, inks) in canvas.pixels().chunks(columns).enumerate() {
            let start = corner + y * zoom * width;
            let row = start..start + columns * zoom;
            let mut rest = &mut self.buffer[row.clone()];
            for run in inks.chunk_by(|a, b| *a as u8 == *b as u8) {
                let (pixels, after) = rest.split_at_mut(run.len() * zoom);
                pixels.fill(run[0].rgb());
                rest = after;
            }
            (1..zoom).for_each(|copy| self.buffer.copy_within(row.clone(), start + copy * width));
        }
        self.window
            .update_with_buffer(&self.buffer, width, height)
            .context("cannot draw in the window")
    }
}

/// Hears every press, even one that is over within a frame.
#[derive(Clone, Default)]
struct Keyboard(Rc<RefCell<Keys>>);

#[derive(Default)]
struct Keys {
    down: Vec<Key>,
    pressed: Vec<Key>,
}

impl InputCallback for Keyboard {
    fn add_char(&mut self, _: u32) {}

    fn set_key_state(&mut self, key: Key, is_down: bool) {
        let keys = &mut *self.0.borrow_mut();
        if !is_down {
            keys.down.retain(|&down| down != key);
        } else if !keys.down.contains(&key) {
            keys.down.push(key);
            keys.pressed.push(key);
        }
    }
}
