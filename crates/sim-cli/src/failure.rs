//! How a command fails, and what it then prints and returns.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Write};
use std::process::ExitCode;

use annotate_snippets::{Group, Level, Renderer};
use sim_core::text::printable;

use crate::snippet::Excerpt;

/// Why a command could not do its job.
///
/// `?` turns an [`io::Error`] into a failure to write the results, so errors on other files need
/// a message of their own.
#[derive(Debug)]
pub struct Failure {
    kind: Kind,
    message: String,
    hint: Option<String>,
    excerpt: Option<Box<Excerpt>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Input,
    Usage,
    ClosedPipe,
    AlreadyPrinted,
}

impl Failure {
    /// Bad input, or a file that cannot be read or written: exit status 1.
    pub fn input(message: impl Display) -> Self {
        Self::new(Kind::Input, message)
    }

    /// Bad arguments: exit status 2.
    pub fn usage(message: impl Display) -> Self {
        Self::new(Kind::Usage, message)
    }

    /// Bad input whose error the command has printed itself: exit status 1, and no more text.
    pub fn already_printed() -> Self {
        Self::new(Kind::AlreadyPrinted, "")
    }

    fn new(kind: Kind, message: impl Display) -> Self {
        Self {
            kind,
            message: printable(&message.to_string()).to_string(),
            hint: None,
            excerpt: None,
        }
    }

    /// Adds advice on what to do about it.
    #[must_use]
    pub fn with_hint(mut self, hint: impl Display) -> Self {
        self.hint = Some(printable(&hint.to_string()).to_string());
        self
    }

    pub(crate) fn with_excerpt(mut self, excerpt: Excerpt) -> Self {
        self.excerpt = Some(Box::new(excerpt));
        self
    }

    /// The text for standard error, without a final line end.
    pub fn render(&self, colour: bool) -> String {
        self.render_as(Level::ERROR, colour)
    }

    /// Prints it on standard error.
    pub fn print(&self) {
        self.print_as(Level::ERROR);
    }

    /// Prints it on standard error as a warning, for a command that goes on.
    pub fn warn(&self) {
        self.print_as(Level::WARNING);
    }

    fn print_as(&self, level: Level<'_>) {
        let mut stderr = io::stderr();
        let text = self.render_as(level, use_colour(&stderr));
        // If standard error is closed, there is nowhere left to say so.
        let _ = writeln!(stderr, "{text}");
    }

    fn render_as(&self, level: Level<'_>, colour: bool) -> String {
        let mut group = Group::with_title(level.primary_title(&self.message));
        if let Some(excerpt) = &self.excerpt {
            group = group.element(excerpt.snippet());
        }
        if let Some(hint) = &self.hint {
            group = group.element(Level::HELP.message(hint));
        }
        let renderer = if colour {
            Renderer::styled()
        } else {
            Renderer::plain()
        };
        // The excerpt is already cut to size.
        let rendered = renderer.term_width(1000).render(&[group]);
        match &self.excerpt {
            Some(excerpt) => excerpt.with_true_column(&rendered),
            None => rendered,
        }
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        let kind = match error.kind() {
            ErrorKind::BrokenPipe => Kind::ClosedPipe,
            _ => Kind::Input,
        };
        Self::new(kind, format_args!("cannot write the results: {error}"))
    }
}

impl From<serde_json::Error> for Failure {
    fn from(error: serde_json::Error) -> Self {
        io::Error::from(error).into()
    }
}

/// Whether to colour what goes to `stream`: only on a terminal, and never under `NO_COLOR`.
pub fn use_colour(stream: &impl IsTerminal) -> bool {
    stream.is_terminal()
        && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}

/// Runs a command on a buffered standard output, reports its failure, and gives the exit status:
/// 0 for success or a closed pipe, 1 for bad input, 2 for bad usage.
pub fn run(command: impl FnOnce(&mut dyn Write) -> Result<(), Failure>) -> ExitCode {
    let mut out = BufWriter::new(io::stdout());
    let result = command(&mut out);
    // Results that came before a failure still go out, and ahead of it.
    let flushed = out.flush().map_err(Failure::from);
    let Err(failure) = result.and(flushed) else {
        return ExitCode::SUCCESS;
    };
    let status = match failure.kind {
        Kind::ClosedPipe => return ExitCode::SUCCESS,
        Kind::AlreadyPrinted => return ExitCode::FAILURE,
        Kind::Input => 1,
        Kind::Usage => 2,
    };
    failure.print();
    ExitCode::from(status)
}
