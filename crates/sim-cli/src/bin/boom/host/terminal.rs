//! The terminal in raw mode, and putting it back however the command ends.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use crossterm::cursor::{Hide, MoveTo, MoveToNextLine, Show};
use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};
use crossterm::style::{Attribute, Print, SetAttribute};
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{execute, queue};

use super::layout::{Line, Size};

/// How often a wait looks for a signal.
const SIGNAL_POLL: Duration = Duration::from_millis(100);

#[derive(Debug)]
pub(super) enum Input {
    Key(KeyCode),
    /// The wait is over, or the window has a new size.
    Redraw,
    /// Ctrl-C, or a signal to stop.
    Quit,
}

/// Holds the terminal in raw mode on its alternate screen, until it is dropped.
#[derive(Debug)]
pub(super) struct Terminal {
    events: Receiver<io::Result<Event>>,
    signalled: Arc<AtomicBool>,
    styled: bool,
}

impl Terminal {
    pub(super) fn open() -> io::Result<Self> {
        let signalled = Arc::new(AtomicBool::new(false));
        for &signal in signal_hook::consts::TERM_SIGNALS {
            signal_hook::flag::register(signal, Arc::clone(&signalled))?;
        }
        #[cfg(unix)]
        signal_hook::flag::register(signal_hook::consts::SIGHUP, Arc::clone(&signalled))?;
        // A panic's message would vanish with the alternate screen, so that goes first.
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
        }));

        let (sender, events) = mpsc::channel();
        let opened = Self {
            events,
            signalled,
            styled: sim_cli::use_colour(&io::stdout()),
        };
        terminal::enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen, Hide)?;
        // Keys are read on a thread of their own, because a read from a terminal that has hung up
        // may never return.
        std::thread::Builder::new().spawn(move || while sender.send(event::read()).is_ok() {})?;
        Ok(opened)
    }

    /// Waits for something to act on, or for `limit`.
    pub(super) fn wait(&self, limit: Option<Duration>) -> io::Result<Input> {
        let start = Instant::now();
        while !self.signalled.load(Ordering::Relaxed) {
            let left = limit.map_or(Duration::MAX, |limit| limit.saturating_sub(start.elapsed()));
            match self.events.recv_timeout(left.min(SIGNAL_POLL)) {
                Ok(event) => {
                    let key = event?.as_key_press_event();
                    return Ok(key.map_or(Input::Redraw, input_of));
                }
                Err(RecvTimeoutError::Timeout) if left <= SIGNAL_POLL => return Ok(Input::Redraw),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        Ok(Input::Quit)
    }

    /// Shows the lines that `compose` gives for the terminal's size.
    pub(super) fn draw(&mut self, compose: impl FnOnce(Size) -> Vec<Line>) -> io::Result<()> {
        let size = terminal::size()
            .ok()
            .filter(|&(columns, rows)| columns > 1 && rows > 0);
        let (columns, rows) = size.unwrap_or((80, 24));
        // The last column stays empty: clearing the rest of a full row would erase it.
        let (columns, rows) = (usize::from(columns) - 1, usize::from(rows));
        // One write for the frame, each line over the old one, so that nothing flickers.
        let mut frame = Vec::new();
        queue!(frame, MoveTo(0, 0))?;
        for (index, line) in compose(Size { columns, rows })
            .iter()
            .take(rows)
            .enumerate()
        {
            if index > 0 {
                queue!(frame, Clear(ClearType::UntilNewLine), MoveToNextLine(1))?;
            }
            if line.bold && self.styled {
                let (on, off) = (Attribute::Bold, Attribute::Reset);
                queue!(
                    frame,
                    SetAttribute(on),
                    Print(&line.text),
                    SetAttribute(off)
                )?;
            } else {
                queue!(frame, Print(&line.text))?;
            }
        }
        queue!(frame, Clear(ClearType::FromCursorDown))?;
        let mut out = io::stdout();
        out.write_all(&frame)?;
        out.flush()
    }

    pub(super) fn ring(&mut self) -> io::Result<()> {
        execute!(io::stdout(), Print('\u{7}'))
    }
}

fn input_of(key: KeyEvent) -> Input {
    // Control with Alt is how Windows reports AltGr, which types letters.
    match (key.modifiers == KeyModifiers::CONTROL, key.code) {
        (true, KeyCode::Char('c' | 'd')) => Input::Quit,
        // What Enter typed before raw mode began, and Backspace on some terminals, arrive as.
        (true, KeyCode::Char('j')) => Input::Key(KeyCode::Enter),
        (true, KeyCode::Char('h')) => Input::Key(KeyCode::Backspace),
        (true, _) => Input::Redraw,
        (false, code) => Input::Key(code),
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore();
    }
}

fn restore() {
    // Leaving the alternate screen twice would move the cursor back over what was printed since.
    if terminal::is_raw_mode_enabled().unwrap_or(true) {
        // These fail only on a terminal that is gone.
        let _ = execute!(io::stdout(), Show, LeaveAlternateScreen);
        let _ = terminal::disable_raw_mode();
    }
}
