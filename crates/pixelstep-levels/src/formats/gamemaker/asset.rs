//! An asset's file, in any of the three generations' dialects.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use crate::classify::Context;
use crate::error::{Error, ErrorKind, Result, quoted};
use crate::source::files::{Document, ListFn};
use crate::source::node::{Node, Nodes};

/// An asset that another names.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Link {
    pub(super) name: String,
    /// There is none if the project does not list it.
    pub(super) path: Option<PathBuf>,
}

impl Link {
    /// Gives the root of its file to `read`; `what` is how an error speaks of it.
    pub(super) fn open<T>(
        &self,
        what: &str,
        cx: &mut Context,
        read: impl FnOnce(&Node, &mut Context) -> Result<T>,
    ) -> Result<T> {
        let path = self.path.as_ref().ok_or_else(|| {
            let cause = format!("the project has no {what} {}", quoted(&self.name));
            Error::of_kind(ErrorKind::Unreadable, cause)
        })?;
        let (path, bytes) = read_in_any_case(path, what, cx)?;
        let document = Document::new(&path, &bytes);
        drop(bytes);
        parse(document, |root| read(root, cx))
    }
}

/// Windows ignores case, so an asset that was renamed there keeps its old spelling in git.
pub(super) fn read_in_any_case(
    path: &Path,
    what: &str,
    cx: &mut Context,
) -> Result<(PathBuf, Vec<u8>)> {
    let list = cx.files.list.filter(|_| !cx.files.is_listed(path));
    let spelt = list.and_then(|list| respelt(path, list));
    let path = spelt.as_deref().unwrap_or(path);
    let bytes = cx.files.read(path, what, &mut cx.budget)?;
    Ok((path.to_owned(), bytes))
}

/// The file that has this path in any case, and best in this one.
fn respelt(path: &Path, list: ListFn) -> Option<PathBuf> {
    // An asset's file is at most this far below the project: `sprites/sWall/sWall.yy`.
    let tail: Vec<_> = path
        .ancestors()
        .take(3)
        .filter_map(Path::file_name)
        .collect();
    let folder = path.ancestors().nth(tail.len()).unwrap_or(path);
    tail.iter()
        .rev()
        .try_fold(folder.to_owned(), |folder, name| {
            let same = list(&folder).paths.into_iter();
            same.filter(|other| {
                other
                    .file_name()
                    .is_some_and(|other| other.eq_ignore_ascii_case(name))
            })
            .min_by_key(|other| (!other.ends_with(name), other.clone()))
        })
}

/// Gives the root of `document` to `read`. Lines stay as they are in the file.
pub(crate) fn parse<T>(mut document: Document, read: impl FnOnce(&Node) -> Result<T>) -> Result<T> {
    let text = &mut document.text;
    if text.trim_start().starts_with('{') {
        // GameMaker ends every list and object with a comma.
        json_strip_comments::strip(text)
            .map_err(|_| Error::new("bad JSON: a / outside a string").in_file(&document.path))?;
    } else {
        // Code is much of an old object or room, and need not be valid XML.
        for [open, close] in [["<events>", "</events>"], ["<code>", "</code>"]] {
            if let Some((start, end)) = text
                .find(open)
                .zip(text.rfind(close))
                .filter(|(start, end)| start < end)
            {
                let lines = "\n".repeat(text[start..end].matches('\n').count());
                text.replace_range(start..end + close.len(), &lines);
            }
        }
    }
    Node::with_root(&document, read)
}

/// A value by the first of its `keys` that is there, as the generations spell them differently. It
/// may be a field, an attribute or the text of an element.
pub(super) trait Values<'a> {
    fn word(&self, keys: &[&str]) -> Option<Cow<'a, str>>;

    fn real(&self, keys: &[&str]) -> Result<Option<f64>>;

    /// A number that must be there.
    fn needed(&self, keys: &[&str]) -> Result<f64>;

    /// Studio 1.4 writes true as -1.
    fn is_set(&self, key: &str) -> bool {
        self.word(&[key])
            .is_some_and(|flag| matches!(&*flag, "true" | "1" | "-1"))
    }
}

impl<'a> Values<'a> for Node<'a> {
    fn word(&self, keys: &[&str]) -> Option<Cow<'a, str>> {
        keys.iter().find_map(|key| {
            let element = || Some(self.child(key).ok()??.content().trim().into());
            self.text(key).or_else(element)
        })
    }

    fn real(&self, keys: &[&str]) -> Result<Option<f64>> {
        let parse = |text: Cow<str>| {
            // Studio 1.4 writes a fraction as the computer's language does.
            let number = text.trim().replace(',', ".").parse().ok();
            number
                .filter(|number: &f64| number.is_finite())
                .ok_or_else(|| {
                    self.error(format!("{} is {}, not a number", keys[0], quoted(&text)))
                })
        };
        self.word(keys).map(parse).transpose()
    }

    fn needed(&self, keys: &[&str]) -> Result<f64> {
        self.real(keys)?.ok_or_else(|| lacks(self, keys[0]))
    }
}

/// The items of the list `key`, which in XML are the `tags` in an element of that name.
pub(super) fn list<'a>(node: &Node<'a>, key: &str, tags: &'static [&str]) -> Result<Nodes<'a>> {
    match node {
        Node::Json(..) => node.list(key),
        Node::Xml(..) => node
            .child(key)?
            .as_ref()
            .unwrap_or(node)
            .children(tags, key),
    }
}

/// The error for an asset without something that every known generation writes.
pub(super) fn lacks(node: &Node, key: &str) -> Error {
    node.error(format!(
        "{key} is missing, so the file is damaged or in a newer format"
    ))
}
