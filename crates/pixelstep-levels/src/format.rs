//! Tells the formats apart, by content: exporters do not keep to extensions.

use std::path::Path;

use crate::draft::Draft;
use crate::error::{Error, Result};
use crate::files::Document;
use crate::node::Node;
use crate::{image, ldtk, mask, text, tiled};

pub(crate) fn read(path: &Path, draft: &mut Draft) -> Result<()> {
    let bytes = draft.files.read(path, "level", &mut draft.budget)?;
    if image::is_png(&bytes) {
        return refuse_level_name(draft).and_then(|()| mask::read(&bytes, draft));
    }
    let document = Document::new(path, bytes);
    let start = document.text.trim_start();
    if start.is_empty() {
        return Err(Error::new("the file is empty"));
    }
    // `<` is also a ramp, but no row of a text map goes on like these.
    let markup = ["{", "<?", "<!", "<map", "<tileset", "<template"];
    if markup.iter().any(|opening| start.starts_with(opening)) {
        return Node::with_root(&document, |root| {
            if ldtk::recognises(root) {
                return ldtk::read(root, draft);
            }
            refuse_level_name(draft).and_then(|()| tiled::read(root, draft))
        });
    }
    let extension = path
        .extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    let expected = match extension.as_str() {
        "png" => "a PNG image",
        "tmx" | "xml" => "XML, so not a Tiled map",
        "json" | "tmj" | "ldtk" => "a JSON object, so not a Tiled map or an LDtk project",
        _ if start.contains('\0') => "a Tiled map, an LDtk project, a PNG image or a text map",
        _ => return refuse_level_name(draft).and_then(|()| text::read(&document.text, draft)),
    };
    Err(Error::new(format!("the file is not {expected}")))
}

fn refuse_level_name(draft: &Draft) -> Result<()> {
    match &draft.options.level {
        Some(name) => Err(Error::new(format!(
            "there is no level named \"{name}\": only an LDtk project holds several levels"
        ))),
        None => Ok(()),
    }
}
