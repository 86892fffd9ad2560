//! A progress bar for long runs.

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use indicatif::{ProgressFinish, ProgressStyle};
use sim_core::Progress;

/// A run that ends sooner than this shows no bar.
const DELAY: Duration = Duration::from_millis(300);
const STEPS: u64 = 1000;

/// A bar on standard error, if that is a terminal. It appears once the run has gone on for a
/// moment, costs next to nothing until then, and is wiped when dropped.
#[derive(Debug)]
pub struct ProgressBar {
    label: &'static str,
    /// `None` if the bar is never to appear.
    started: Option<Instant>,
    bar: Option<indicatif::ProgressBar>,
}

impl ProgressBar {
    /// Starts the wait for a bar with this label.
    pub fn new(label: &'static str) -> Self {
        Self {
            label,
            started: io::stderr().is_terminal().then(Instant::now),
            bar: None,
        }
    }

    /// Says how much of the run is done, from 0 to 1.
    pub fn set(&mut self, fraction: f64) {
        if self.started.is_some_and(|at| at.elapsed() >= DELAY) {
            let bar = self.bar.get_or_insert_with(|| styled_bar(self.label));
            bar.set_position((fraction.clamp(0.0, 1.0) * STEPS as f64) as u64);
        }
    }

    /// [`set`](Self::set), in the shape that `Sampler::run_with` calls for.
    pub fn watch<T>(&mut self, progress: &Progress<'_, T>) -> ControlFlow<()> {
        self.set(progress.fraction());
        ControlFlow::Continue(())
    }
}

fn styled_bar(label: &'static str) -> indicatif::ProgressBar {
    let style = ProgressStyle::with_template("{msg} [{wide_bar}] {percent:>3}% {eta:>4} left")
        .expect("the template is valid")
        .progress_chars("=> ");
    indicatif::ProgressBar::new(STEPS)
        .with_style(style)
        .with_message(label)
        .with_finish(ProgressFinish::AndClear)
}
