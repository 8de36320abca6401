//! Makes a doctest of each page and example, so that a new one is tested without being listed.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// The plugin compiles the pages whose names start so, as Bevy is built only when asked for.
const BEVY_PAGES: &str = "bevy";

fn main() -> io::Result<()> {
    let folder = |name| PathBuf::from(env::var_os(name).expect("Cargo sets it"));
    let root = folder("CARGO_MANIFEST_DIR").join("../..");
    let mut modules = String::new();
    // A packaged copy of this crate has no manual beside it.
    if root.join("README.md").exists() {
        let mut sources = vec![root.join("README.md")];
        sources.extend(files(&root.join("docs"), "md")?);
        sources.extend(files(&root.join("crates/pixelstep/examples"), "rs")?);
        modules.extend(sources.iter().map(|file| module(file)));
    }
    fs::write(folder("OUT_DIR").join("doctests.rs"), modules)
}

fn files(folder: &Path, extension: &str) -> io::Result<Vec<PathBuf>> {
    println!("cargo::rerun-if-changed={}", folder.display());
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let (path, name) = (entry.path(), entry.file_name());
        let is_for_bevy = name.to_string_lossy().starts_with(BEVY_PAGES);
        if path.extension() == Some(extension.as_ref()) && !is_for_bevy {
            files.push(path);
        }
    }
    files.sort();
    Ok(files)
}

/// A module whose documentation is the file: a page as it is, and a program as one code block.
fn module(file: &Path) -> String {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let name = name.to_lowercase().replace(['-', '.'], "_");
    let mut text = format!("include_str!({file:?})");
    if name.ends_with("_rs") {
        text = format!(r#"concat!("```\n", {text}, "```")"#);
    }
    format!("#[doc = {text}]\nmod {name} {{}}\n")
}
