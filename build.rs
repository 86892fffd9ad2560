//! Lists the manual's pages for `src/lib.rs`, so that a new page cannot miss being tested.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=docs");
    let mut pages = vec![PathBuf::from("README.md")];
    for entry in fs::read_dir("docs")? {
        pages.push(entry?.path());
    }
    pages.retain(|page| page.is_file() && page.extension().is_some_and(|ending| ending == "md"));
    pages.sort();

    let modules = pages.iter().map(|page| {
        let page = page.display().to_string();
        let name = page.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        let path = format!("concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {page:?})");
        format!("#[doc = include_str!({path})]\nmod {name} {{}}\n")
    });
    let list = PathBuf::from(env::var("OUT_DIR")?).join("pages.rs");
    Ok(fs::write(list, modules.collect::<String>())?)
}
