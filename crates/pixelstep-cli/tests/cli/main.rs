//! The program, as its users run it.

mod advice;
mod art;
mod check;
mod corpus;
mod files;
mod limits;
mod reach;
mod run;
mod saved;
mod settings;
#[cfg(target_os = "linux")]
mod window;

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use tempfile::TempDir;

/// A floor 160 px long whose top is at y = 32, with the spawn at x = 12.
const FIELD: &str = ".\n.\n.\n.@\n####################\n";

/// A Tiled map with a floor, and an object of this class above it.
fn map_with(class: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="10" height="5" tilewidth="16" tileheight="16">
<objectgroup name="collision"><object id="1" class="wall" x="0" y="64" width="160" height="16"/></objectgroup>
<objectgroup name="things"><object id="2" class="{class}" x="96" y="32" width="32" height="32"/></objectgroup></map>"#
    )
}

/// An empty folder to run the program in.
struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        for (name, text) in files {
            fs::create_dir_all(folder.path(name).parent().unwrap()).unwrap();
            fs::write(folder.path(name), text).unwrap();
        }
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> = entries
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    fn command(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_pixelstep"));
        command
            .args(args.split_whitespace())
            .current_dir(self.0.path());
        command
    }

    /// The standard output of a run that must succeed.
    #[track_caller]
    fn ok(&self, args: &str) -> String {
        let Output {
            status,
            stdout,
            stderr,
        } = self.command(args).output().unwrap();
        assert!(
            status.success(),
            "{args}: {}",
            String::from_utf8_lossy(&stderr)
        );
        String::from_utf8(stdout).unwrap()
    }

    /// The standard error of a run that must end with status 1.
    #[track_caller]
    fn fails(&self, args: &str) -> String {
        let output = self.command(args).output().unwrap();
        assert_eq!(output.status.code(), Some(1), "{args}");
        String::from_utf8(output.stderr).unwrap()
    }
}

/// One value of an end state.
#[track_caller]
fn field<'a>(state: &'a str, name: &str) -> &'a str {
    state
        .lines()
        .find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
        .unwrap()
}
