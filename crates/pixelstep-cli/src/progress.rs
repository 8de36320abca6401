//! A bar that appears once the work has proved long, if standard error is a terminal.

use std::time::{Duration, Instant};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

/// Work that ends sooner shows no bar.
const PATIENCE: Duration = Duration::from_millis(500);

pub(crate) struct Progress {
    bar: ProgressBar,
    hidden_since: Option<Instant>,
}

impl Progress {
    /// `caption` is one of indicatif's templates.
    pub(crate) fn new(length: u64, caption: &str) -> Result<Self> {
        let bar = ProgressBar::with_draw_target(Some(length), ProgressDrawTarget::hidden())
            .with_style(ProgressStyle::with_template(&format!(
                "{{wide_bar}} {caption}"
            ))?)
            .with_finish(ProgressFinish::AndClear);
        Ok(Self {
            bar,
            hidden_since: Some(Instant::now()),
        })
    }

    pub(crate) fn show(&mut self, done: u64) {
        if (self
            .hidden_since
            .take_if(|start| start.elapsed() > PATIENCE))
        .is_some()
        {
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.bar.set_position(done);
    }
}
