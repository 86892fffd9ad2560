//! Where `--html` writes a page.

use std::fs;
use std::io::Write;
use std::path::Path;

use sim_cli::{Failure, write_atomically};

pub(crate) fn is_standard_output(path: &Path) -> bool {
    path == Path::new("-")
}

/// Refuses a page that would replace one of the `inputs`, or share standard output with the
/// format that `flag` asks for.
pub(crate) fn check<'a>(
    html: &Path,
    flag: Option<&str>,
    mut inputs: impl Iterator<Item = &'a Path>,
) -> Result<(), Failure> {
    if let Some(flag) = flag.filter(|_| is_standard_output(html)) {
        return Err(Failure::usage(format_args!(
            "{flag} and `--html -` cannot share standard output"
        )));
    }
    let is_page = |input: &&Path| {
        fs::canonicalize(html).is_ok_and(|page| fs::canonicalize(input).ok() == Some(page))
    };
    match inputs.find(is_page) {
        Some(input) => Err(Failure::usage(format_args!(
            "the page would replace the input {}",
            input.display()
        ))),
        None => Ok(()),
    }
}

pub(crate) fn write(html: &Path, page: &str, out: &mut dyn Write) -> Result<(), Failure> {
    if is_standard_output(html) {
        Ok(out.write_all(page.as_bytes())?)
    } else {
        write_atomically(html, page.as_bytes())
    }
}
