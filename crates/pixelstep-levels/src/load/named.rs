//! Every file that belongs to a level, whether or not loading opens it.
//!
//! This knows less of the formats than their readers do, on purpose: it takes any text that could
//! be a path, so a field that no reader looks at, or that an editor adds later, still counts.

use std::collections::BTreeSet;
use std::path::PathBuf;

use crate::error::Result;
use crate::formats::{self, file_name};
use crate::source::files::{Document, list_on_disk, read_from_disk};
use crate::source::json::Json;
use crate::source::node::Node;

/// Text under any other key is a path only if it has an extension.
#[rustfmt::skip]
const PATH_KEYS: &[&str] = &[
    "source", "image", "template", "fileName", "relPath", "externalRelPath", "bgRelPath", "value",
    "__value",
];
/// GameMaker fills these without listing what is in them by path.
const UNLISTED_FOLDERS: [&str; 3] = ["datafiles", "options", "configs"];

/// These files on disk, the files that they name, those that those name, and so on.
///
/// Give it [`Level::files`](crate::Level::files) to learn what a tool must not overwrite: images,
/// templates, files in properties, a world's other maps and all of a GameMaker project's assets.
/// It errs on the side of listing too much, and a path in the result need not exist.
pub fn named_files(files: &[PathBuf]) -> BTreeSet<PathBuf> {
    let (mut named, mut scanned) = (BTreeSet::new(), BTreeSet::new());
    let mut stack: Vec<_> = files
        .iter()
        .rev()
        .map(|path| (path.clone(), None))
        .collect();
    while let Some((path, named_by)) = stack.pop() {
        named.insert(path.clone());
        let Some(real) = (path.canonicalize().ok()).filter(|real| scanned.insert(real.clone()))
        else {
            continue;
        };
        let Ok(bytes) = read_from_disk(&path) else {
            continue;
        };
        let document = Document::new(&path, &bytes);
        if formats::is_gamemaker(&path) {
            // Its assets are known by their folders, so only the project need be read.
            let name = file_name(&path).to_lowercase();
            if name.ends_with(".yyp") || name.ends_with("project.gmx") || files[0] == path {
                add_assets(document, &mut named);
            }
            continue;
        }
        // An LDtk level in a file of its own still has its paths from the project's folder.
        let is_part = path.extension().is_some_and(|end| end == "ldtkl");
        let home = named_by.filter(|_| is_part).unwrap_or(path);
        let texts = Node::with_root(&document, Texts::of).unwrap_or_default();
        for home in BTreeSet::from([home, real]) {
            let found = texts.paths(&Document::new(&home, &[]));
            stack.extend(found.into_iter().map(|path| (path, Some(home.clone()))));
        }
    }
    named
}

/// What a file says that could name another.
#[derive(Default)]
struct Texts {
    paths: BTreeSet<String>,
    /// Those by which a Tiled world names its maps.
    patterns: BTreeSet<String>,
}

impl Texts {
    fn of(root: &Node) -> Result<Self> {
        let mut texts = Self::default();
        match root {
            Node::Json(json, _) => texts.add_json("", *json),
            Node::Xml(root, _) => {
                for node in root.descendants() {
                    node.attributes()
                        .for_each(|it| texts.add(it.name(), it.value()));
                    texts.add("", node.text().unwrap_or_default().trim());
                }
            }
        }
        Ok(texts)
    }

    fn add_json(&mut self, key: &str, json: Json) {
        if json.is_object() {
            for (key, value) in json.fields().into_iter().flatten() {
                self.add_json(&key, value);
            }
        } else if json.list_text().is_some_and(|text| text.contains('"')) {
            for item in json.items().into_iter().flatten() {
                self.add_json(key, item);
            }
        } else if json.is_string() {
            self.add(key, &json.text());
        }
    }

    fn add(&mut self, key: &str, text: &str) {
        let has_extension =
            (text.rsplit_once('.')).is_some_and(|(_, end)| end.contains(char::is_alphabetic));
        if key == "regexp" {
            self.patterns.insert(text.to_owned());
        } else if has_extension || text.contains('\\') || PATH_KEYS.contains(&key) {
            self.paths.insert(text.to_owned());
        }
    }

    fn paths(&self, home: &Document) -> Vec<PathBuf> {
        let mut paths: Vec<_> = (self.paths.iter())
            .filter_map(|text| home.resolve(text).ok())
            .collect();
        for regex in (self.patterns.iter()).filter_map(|text| formats::map_pattern(text).ok()) {
            let beside = list_on_disk(home.folder()).paths.into_iter();
            paths.extend(beside.filter(|path| regex.is_match(&file_name(path))));
        }
        paths
    }
}

/// Frames, sounds and code are found by convention, so all that is in an assets' folder counts.
fn add_assets(project: Document, named: &mut BTreeSet<PathBuf>) {
    let home = Document::new(&project.path, &[]);
    let texts = formats::parse_gamemaker(project, Texts::of).unwrap_or_default();
    named.extend(texts.paths(&home));
    let folders = (texts.paths.iter()).filter_map(|text| Some(text.split_once(['/', '\\'])?.0));
    let folders: BTreeSet<_> = (folders.chain(UNLISTED_FOLDERS))
        .map(str::to_lowercase)
        .collect();
    let mut stack = list_on_disk(home.folder()).paths;
    stack.retain(|path| folders.contains(&file_name(path).to_lowercase()));
    let mut listed = BTreeSet::new();
    while let Some(path) = stack.pop() {
        if !path.is_dir() {
            named.insert(path);
        } else if path.canonicalize().is_ok_and(|real| listed.insert(real)) {
            stack.extend(list_on_disk(&path).paths);
        }
    }
}
