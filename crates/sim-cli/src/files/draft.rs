//! A file's next contents, which take its name only once they are whole and on the disk.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use tempfile::NamedTempFile;

use super::{folder_of, leads_to, lock};

const PREFIX: &str = ".sim-cli-";
const SUFFIX: &str = ".draft";

/// A draft is locked for as long as its writer lives, which tells it from an abandoned one.
#[derive(Debug)]
pub(super) struct Draft<'a> {
    file: NamedTempFile,
    target: &'a Path,
}

impl<'a> Draft<'a> {
    /// Writes a draft for `target`, with the permissions and the owner of `like`.
    pub(super) fn write(
        target: &'a Path,
        contents: &[u8],
        like: Option<&File>,
    ) -> io::Result<Self> {
        // A rename is atomic only within one file system, so the draft goes beside its target.
        let mut file = tempfile::Builder::new()
            .prefix(PREFIX)
            .suffix(SUFFIX)
            .make_in(folder_of(target), create_locked)?;
        if let Some(like) = like {
            copy_access(like, file.as_file())?;
        }
        file.as_file_mut().write_all(contents)?;
        file.as_file().sync_all()?;
        Ok(Self { file, target })
    }

    /// Puts the draft in its target's place, and returns it still locked.
    pub(super) fn replace(self) -> io::Result<File> {
        let file = self.file.persist(self.target)?;
        sync_folder(folder_of(self.target))?;
        Ok(file)
    }

    /// As [`replace`](Self::replace), but fails with `AlreadyExists` if the target is there.
    pub(super) fn create(self) -> io::Result<File> {
        let file = self.file.persist_noclobber(self.target)?;
        sync_folder(folder_of(self.target))?;
        Ok(file)
    }
}

/// Makes a file with the usual permissions, and not the private ones of a temporary file.
fn create_locked(path: &Path) -> io::Result<File> {
    let file = File::create_new(path)?;
    // Before the lock, another command may take it for abandoned. This error asks for a new name.
    if !lock(&file) || !leads_to(path, &file) {
        return Err(ErrorKind::AlreadyExists.into());
    }
    Ok(file)
}

fn copy_access(from: &File, to: &File) -> io::Result<()> {
    let old = from.metadata()?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may give a file away, and only a member of a group may give it to that group.
        let _ = fchown(to, None, Some(old.gid()));
        let _ = fchown(to, Some(old.uid()), None);
    }
    to.set_permissions(old.permissions())
}

/// Puts a rename on the disk. Some systems cannot open a folder or cannot sync one, and there
/// nothing more can be done.
fn sync_folder(folder: &Path) -> io::Result<()> {
    use ErrorKind::{InvalidInput, PermissionDenied, Unsupported};
    match File::open(folder).and_then(|folder| folder.sync_all()) {
        Err(error) if matches!(error.kind(), InvalidInput | PermissionDenied | Unsupported) => {
            Ok(())
        }
        result => result,
    }
}

/// Removes the drafts that killed commands have left in a folder. One that cannot be removed does
/// no harm, so errors are passed over.
pub(super) fn remove_abandoned(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let is_draft = name.to_string_lossy().starts_with(PREFIX)
            && name.to_string_lossy().ends_with(SUFFIX)
            && entry.file_type().is_ok_and(|kind| kind.is_file());
        if is_draft
            && let Ok(draft) = File::options().write(true).open(entry.path())
            && fs4::FileExt::try_lock(&draft).is_ok()
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_draft_that_is_being_written_is_not_taken_for_abandoned() {
        let folder = tempfile::tempdir().unwrap();
        let target = folder.path().join("out");
        let draft = Draft::write(&target, b"text", None).unwrap();
        remove_abandoned(folder.path());
        draft.replace().unwrap();
        assert_eq!(fs::read(target).unwrap(), b"text");
    }
}
