//! Lists the sets under `cards/`, so that a new set or ability file needs no change to the Rust.

#![allow(
    clippy::disallowed_macros,
    clippy::disallowed_methods,
    clippy::disallowed_types,
    reason = "only the library must do without files"
)]

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// The files of `abilities/` that are not loaded in the order of their names.
const FIRST: &str = "base.toml";
const NOT_CARDS: &str = "firestone.toml";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=cards");
    let mut code = String::from("&[");
    for folder in sorted_entries(Path::new("cards"))?
        .iter()
        .filter(|path| path.is_dir())
    {
        let mut abilities = sorted_entries(&folder.join("abilities"))?;
        abilities.retain(|path| {
            path.extension()
                .is_some_and(|extension| extension == "toml")
        });
        abilities.retain(|path| !path.ends_with(NOT_CARDS));
        abilities.sort_by_key(|path| !path.ends_with(FIRST));

        let name = folder.file_name().unwrap_or_default();
        write!(code, "Files {{ name: {name:?}, cards: &[")?;
        for path in [folder.join("facts.toml")].iter().chain(&abilities) {
            write!(code, "{},", embedded(path, without_comment)?)?;
        }
        code.push_str("],");
        for (field, file, trim) in [
            ("entities", "entities.tsv", without_hash as Trim),
            ("lobby", "lobby.toml", without_comment),
            ("inert", "abilities/inert.txt", without_comment),
            ("firestone", "abilities/firestone.toml", without_comment),
        ] {
            write!(code, "{field}: {},", embedded(&folder.join(file), trim)?)?;
        }
        code.push_str("},");
    }
    code.push(']');
    Ok(fs::write(
        Path::new(&env::var("OUT_DIR")?).join("sets.rs"),
        code,
    )?)
}

fn sorted_entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut paths = entries.collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

/// What the crate keeps of a line. What only a file's editors read would add to every download.
type Trim = fn(&str) -> String;

/// Lines keep their numbers, for errors.
fn embedded(path: &Path, trim: Trim) -> io::Result<String> {
    let whole = fs::read_to_string(path)?;
    let text = String::from_iter(whole.lines().map(|line| trim(line) + "\n"));
    Ok(format!("File {{ path: {path:?}, text: {text:?} }}"))
}

fn without_hash(line: &str) -> String {
    let columns = line.split('\t').enumerate().filter(|&(at, _)| at != 4);
    Vec::from_iter(columns.map(|(_, text)| text)).join("\t")
}

/// After a quote, a `#` may be inside a string.
fn without_comment(line: &str) -> String {
    match line.split_once('#') {
        Some((before, _)) if !before.contains(['"', '\'']) => before.trim().to_owned(),
        _ => line.trim().to_owned(),
    }
}
