//! A file that one command keeps rewriting, and no other may touch meanwhile.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::draft::{Draft, remove_abandoned};
use super::{folder_of, follow_links, leads_to, lock, open_to_replace, unwritable};
use crate::{Failure, Source};

/// An ordinary file that this process alone may write, under whichever name.
///
/// The lock is the system's, on the file itself, so it ends with the process however that ends.
/// Each new version is locked before it takes the file's name, which leaves no gap.
#[derive(Debug)]
pub struct LockedFile {
    /// The path as it was given.
    path: PathBuf,
    /// Where its links lead.
    target: PathBuf,
    /// `None` until the file exists.
    file: Option<File>,
}

impl LockedFile {
    /// Locks the file at `path`. If there is none, the first write makes and locks it.
    ///
    /// # Errors
    ///
    /// If another command has it locked, or it may not be written.
    pub fn open(path: &Path) -> Result<Self, Failure> {
        Self::try_open(path).map_err(|error| unwritable(path, &error))
    }

    fn try_open(path: &Path) -> io::Result<Self> {
        let target = follow_links(path)?.pop().unwrap_or_default();
        let file = open_to_replace(&target)?;
        // A version that its writer has just replaced is free to lock, but is no longer the file.
        if (file.as_ref()).is_some_and(|file| !lock(file) || !leads_to(&target, file)) {
            return Err(in_use());
        }
        remove_abandoned(folder_of(&target));
        let path = path.to_owned();
        Ok(Self { path, target, file })
    }

    /// The text of a file that has just been opened, if it is there. Windows lets only the holder
    /// of the lock read it.
    ///
    /// # Errors
    ///
    /// As for [`Source::read`].
    pub fn read(&self, max_bytes: usize) -> Result<Option<Source>, Failure> {
        let read = |file| Source::from_reader(self.path.display().to_string(), file, max_bytes);
        self.file.as_ref().map(read).transpose()
    }

    /// Replaces the contents, as [`write_atomically`](super::write_atomically) would.
    ///
    /// # Errors
    ///
    /// If the file cannot be written, or another program has put a file of its own there.
    pub fn write(&mut self, contents: &[u8]) -> Result<(), Failure> {
        let ours = (self.file.as_ref()).filter(|file| leads_to(&self.target, file));
        let written = Draft::write(&self.target, contents, ours).and_then(|draft| match ours {
            Some(_) => draft.replace(),
            None => draft.create(),
        });
        let explain = |error: io::Error| match error.kind() {
            ErrorKind::AlreadyExists => {
                io::Error::other("another program has written it meanwhile")
            }
            _ => error,
        };
        self.file = Some(written.map_err(|error| unwritable(&self.path, &explain(error)))?);
        Ok(())
    }

    /// Writes a new file beside this one, under the first free name like `game.1.json`, and returns
    /// its path.
    ///
    /// # Errors
    ///
    /// If it cannot be written.
    pub fn write_beside(&self, contents: &[u8]) -> Result<PathBuf, Failure> {
        let mut paths = (1..u64::MAX).map(|number| numbered(&self.path, number));
        let path = paths.find(|path| path.symlink_metadata().is_err());
        let path = path.unwrap_or_default();
        std::path::absolute(&path)
            .and_then(|target| Draft::write(&target, contents, self.file.as_ref())?.create())
            .map_err(|error| unwritable(&path, &error))?;
        Ok(path)
    }
}

fn numbered(path: &Path, number: u64) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!(".{number}"));
    if let Some(extension) = path.extension() {
        name.push(".");
        name.push(extension);
    }
    path.with_file_name(name)
}

pub(super) fn in_use() -> io::Error {
    let cause =
        "it is locked, in use by another `boom host` or other program that is still running";
    io::Error::new(ErrorKind::ResourceBusy, cause)
}
