//! The file that a hosted game is saved in.

use std::path::{Path, PathBuf};

use boom_engine::limits::MAX_SAVE_BYTES;
use boom_engine::{Phase, Undoable};
use sim_cli::{Failure, LockedFile};
use sim_core::text::printable;

/// A save that no other host can use while this one runs.
#[derive(Debug)]
pub(super) struct SaveFile(LockedFile);

impl SaveFile {
    /// Takes the save for this host, and returns any unfinished game in it.
    pub(super) fn open(path: &Path) -> Result<(Self, Option<Undoable>), Failure> {
        if path == Path::new("-") || (path.exists() && !path.is_file()) {
            let path = path.display();
            return Err(Failure::usage(format_args!(
                "expected a file to save in, found {path}"
            )));
        }
        let file = LockedFile::open(path).map_err(advise_another_file)?;
        let saved = file
            .read(MAX_SAVE_BYTES)
            .and_then(|text| text.map(|text| text.parse(Undoable::load)).transpose())
            .map_err(|failure| {
                failure.with_hint(
                    "the file is untouched: mend it, move it, or name another with --save",
                )
            })?;
        let unfinished = saved.filter(|saved| saved.game().phase() != Phase::Over);
        Ok((Self(file), unfinished))
    }

    /// Saves a game in a new file beside this one.
    pub(super) fn keep(&self, table: &Undoable) -> Result<PathBuf, Failure> {
        self.0.write_beside(table.save().as_bytes())
    }

    /// Saves the game before play starts.
    pub(super) fn start(&mut self, table: &Undoable) -> Result<(), Failure> {
        (self.0.write(table.save().as_bytes())).map_err(advise_another_file)
    }

    /// Saves the game in play. If the file cannot take it, it is kept beside the file if possible.
    pub(super) fn update(&mut self, table: &Undoable) -> Result<(), Failure> {
        let written = self.0.write(table.save().as_bytes());
        written.map_err(|failure| match self.keep(table) {
            Ok(kept) => {
                failure.with_hint(format_args!("the game is kept. {}", how_to_resume(&kept)))
            }
            Err(_) => failure,
        })
    }
}

fn advise_another_file(failure: Failure) -> Failure {
    failure.with_hint("to play a separate game, name another file with --save")
}

/// Advice with a command that can be pasted. The user's own command may have `--new` in it.
pub(super) fn how_to_resume(save: &Path) -> String {
    let path = save.to_string_lossy();
    let joint = if path.starts_with('-') { '=' } else { ' ' };
    let path = shell_words::quote(&path);
    format!("To go on, run: boom host --save{joint}{}", printable(&path))
}
