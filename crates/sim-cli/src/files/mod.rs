//! Writing files, so that nothing is lost that the user did not mean to replace.

mod draft;
mod locked;

use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

use crate::Failure;
use draft::Draft;
pub use locked::LockedFile;

/// Linux gives up on a chain of links at this length too.
const MAX_LINKS: usize = 40;

/// Writes `contents` to `path`, so that a crash or a power cut leaves the old file or the new one,
/// never a part.
///
/// Links are followed, even to a file that is yet to be made. A file that is there keeps its
/// permissions. A device, a pipe or an open stream such as `/dev/stdout` is written to directly.
///
/// # Errors
///
/// If the file cannot be written, is read-only, is a [`LockedFile`] of another command, or is this
/// command's standard input. The old one is then as it was.
pub fn write_atomically(path: &Path, contents: &[u8]) -> Result<(), Failure> {
    let is_input = is_same_file(path, Handle::stdin());
    let is_output = is_same_file(path, Handle::stdout());
    // A terminal or a socket is input and output at once, and writing to it destroys nothing.
    if is_input && (path.is_file() || is_pipe(path)) {
        return Err(Failure::usage(format_args!(
            "writing {} would replace the input, which is read from there",
            path.display()
        )));
    }
    let written = if is_output {
        return Ok(write_through(io::stdout(), contents)?);
    } else if is_same_file(path, Handle::stderr()) {
        write_through(io::stderr(), contents)
    } else {
        write_to_path(path, contents)
    };
    written.map_err(|error| unwritable(path, &error))
}

fn write_to_path(path: &Path, contents: &[u8]) -> io::Result<()> {
    let links = follow_links(path)?;
    let is_special = path.exists() && !path.is_file();
    if is_special || links.iter().any(|link| is_descriptor(link)) {
        return write_through(OpenOptions::new().append(true).open(path)?, contents);
    }
    let target = &links[links.len() - 1];
    let old = open_to_replace(target)?;
    if old.as_ref().is_some_and(|old| !lock(old)) {
        return Err(locked::in_use());
    }
    draft::remove_abandoned(folder_of(target));
    Draft::write(target, contents, old.as_ref())?.replace()?;
    Ok(())
}

fn write_through(mut stream: impl Write, contents: &[u8]) -> io::Result<()> {
    stream.write_all(contents)?;
    stream.flush()
}

fn unwritable(path: &Path, error: &io::Error) -> Failure {
    Failure::input(format_args!("cannot write {}: {error}", path.display()))
}

/// `path`, and each path that its links lead to. The last is no link, and may not exist.
fn follow_links(path: &Path) -> io::Result<Vec<PathBuf>> {
    let mut links = vec![std::path::absolute(path)?];
    while let Some(link) = links.last().filter(|last| last.is_symlink()) {
        if links.len() > MAX_LINKS {
            return Err(io::Error::other("its links go round in a loop"));
        }
        links.push(folder_of(link).join(fs::read_link(link)?));
    }
    Ok(links)
}

fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

/// Opens the file at `target`, if there is one. A rename needs no right to the file that it
/// replaces, so that right is checked here.
fn open_to_replace(target: &Path) -> io::Result<Option<File>> {
    match OpenOptions::new().read(true).write(true).open(target) {
        Ok(file) if file.metadata()?.permissions().readonly() => Err(io::Error::new(
            ErrorKind::PermissionDenied,
            "the file is read-only",
        )),
        Ok(file) => Ok(Some(file)),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error),
    }
}

/// Locks a file until it is closed or the process dies, or returns false if another holds it. A
/// file system that has no locks lets everybody in.
fn lock(file: &File) -> bool {
    let result = fs4::FileExt::try_lock(file);
    !matches!(result, Err(fs4::TryLockError::WouldBlock))
}

/// Whether `path` still leads to `file`.
fn leads_to(path: &Path, file: &File) -> bool {
    is_same_file(path, file.try_clone().and_then(Handle::from_file))
}

/// Whether this is a name like `/dev/fd/3`, for a stream that the caller has opened.
fn is_descriptor(path: &Path) -> bool {
    let descriptors = fs::canonicalize("/dev/fd");
    fs::canonicalize(folder_of(path)).is_ok_and(|folder| descriptors.ok() == Some(folder))
}

#[cfg(unix)]
fn is_same_file(path: &Path, open: io::Result<Handle>) -> bool {
    use std::os::unix::fs::MetadataExt;
    // `Handle::from_path` would open the path, which waits for a writer if it is a named pipe.
    let both = fs::metadata(path).ok().zip(open.ok());
    both.is_some_and(|(named, open)| (named.dev(), named.ino()) == (open.dev(), open.ino()))
}

#[cfg(not(unix))]
fn is_same_file(path: &Path, open: io::Result<Handle>) -> bool {
    open.is_ok_and(|open| Handle::from_path(path).is_ok_and(|named| named == open))
}

#[cfg(unix)]
fn is_pipe(path: &Path) -> bool {
    use std::os::unix::fs::FileTypeExt;
    fs::metadata(path).is_ok_and(|named| named.file_type().is_fifo())
}

#[cfg(not(unix))]
fn is_pipe(_: &Path) -> bool {
    false
}
