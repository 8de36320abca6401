//! An XML element or a JSON object. Tiled's two formats use the same names, so one reader serves.

use std::borrow::Cow;
use std::fmt;

use crate::error::{Error, Result, quoted};
use crate::source::files::Document;
use crate::source::json::Json;
use crate::source::limits::{ATTRIBUTES, ITEMS};

pub(crate) enum Node<'a> {
    Xml(roxmltree::Node<'a, 'a>, &'a Document),
    Json(Json<'a>, Vec<(Cow<'a, str>, Json<'a>)>),
}

pub(crate) type Nodes<'a> = Box<dyn Iterator<Item = Result<Node<'a>>> + 'a>;

impl<'a> Node<'a> {
    /// Parses `document`, by its content, and gives its root to `read`.
    pub(crate) fn with_root<T>(
        document: &Document,
        read: impl FnOnce(&Node) -> Result<T>,
    ) -> Result<T> {
        let result = match document.text.trim_start().chars().next() {
            Some('{') => Json::parse(document, |json| read(&Node::from_json(json)?)),
            Some('<') => parse_xml(&document.text)
                .and_then(|xml| read(&Node::Xml(xml.root_element(), document))),
            _ => Err(Error::new("the file is neither XML nor a JSON object")),
        };
        result.map_err(|error| error.in_file(&document.path))
    }

    pub(crate) fn from_json(json: Json<'a>) -> Result<Self> {
        Ok(Self::Json(json, json.fields()?))
    }

    pub(crate) fn document(&self) -> &'a Document {
        match self {
            Self::Xml(_, document) => document,
            Self::Json(json, _) => json.document,
        }
    }

    pub(crate) fn locate(&self, error: Error) -> Error {
        match self {
            Self::Xml(element, document) => document.locate(element.range().start, error),
            Self::Json(json, _) => json.locate(error),
        }
    }

    pub(crate) fn error(&self, cause: impl fmt::Display) -> Error {
        self.locate(Error::new(cause))
    }

    /// The element's tag, or the object's `type`.
    pub(crate) fn kind(&self) -> Cow<'a, str> {
        match self {
            Self::Xml(element, _) => element.tag_name().name().into(),
            Self::Json(..) => self.text("type").unwrap_or_default(),
        }
    }

    /// A JSON field that is not null.
    pub(crate) fn json(&self, key: &str) -> Option<Json<'a>> {
        let Self::Json(_, fields) = self else {
            return None;
        };
        fields
            .iter()
            .find(|(name, json)| name == key && !json.is_null())
            .map(|&(_, json)| json)
    }

    /// An attribute or field.
    pub(crate) fn text(&self, key: &str) -> Option<Cow<'a, str>> {
        match self {
            Self::Xml(element, _) => element.attribute(key).map(Cow::from),
            Self::Json(..) => self.json(key).map(|json| json.text()),
        }
    }

    /// An attribute or field, empty if there is none.
    pub(crate) fn string(&self, key: &str) -> String {
        self.text(key).unwrap_or_default().into_owned()
    }

    pub(crate) fn number(&self, key: &str) -> Result<Option<f64>> {
        let parse = |text: Cow<str>| {
            let number = text
                .trim()
                .parse()
                .ok()
                .filter(|number: &f64| number.is_finite());
            number.ok_or_else(|| self.error(format!("{key} is {}, not a number", quoted(&text))))
        };
        self.text(key).map(parse).transpose()
    }

    /// Two numbers, each 0 if there is none.
    pub(crate) fn pair(&self, x: &str, y: &str) -> Result<[f64; 2]> {
        Ok([
            self.number(x)?.unwrap_or(0.0),
            self.number(y)?.unwrap_or(0.0),
        ])
    }

    /// A JSON list of two numbers.
    pub(crate) fn tuple(&self, key: &str) -> Result<Option<[f64; 2]>> {
        let parse = |text: Cow<str>| {
            serde_json::from_str(&text).map_err(|_| self.error(format!("{key} is not two numbers")))
        };
        self.text(key).map(parse).transpose()
    }

    pub(crate) fn whole<T: TryFrom<i64>>(&self, key: &str) -> Result<Option<T>> {
        let convert = |number: f64| {
            let whole = T::try_from(number as i64)
                .ok()
                .filter(|_| number.fract() == 0.0);
            whole.ok_or_else(|| {
                self.error(format!(
                    "{key} is {}, which is out of range or not whole",
                    quoted(&self.string(key))
                ))
            })
        };
        self.number(key)?.map(convert).transpose()
    }

    pub(crate) fn required<T: TryFrom<i64>>(&self, key: &str) -> Result<T> {
        self.whole(key)?
            .ok_or_else(|| self.error(format!("{key} is missing")))
    }

    /// A size that must be there and above 0.
    pub(crate) fn size(&self, key: &str) -> Result<f64> {
        match self.required::<u32>(key)? {
            0 => Err(self.error(format!("{key} is 0"))),
            size => Ok(size.into()),
        }
    }

    /// The first child element with this tag, or the object in this field.
    pub(crate) fn child(&self, name: &str) -> Result<Option<Self>> {
        match self {
            Self::Xml(element, document) => Ok(element
                .children()
                .find(|child| child.has_tag_name(name))
                .map(|child| Self::Xml(child, document))),
            Self::Json(..) => self.json(name).map(Self::from_json).transpose(),
        }
    }

    /// The child elements with one of `tags`, or the objects in the list `key`.
    pub(crate) fn children(&self, tags: &'static [&str], key: &str) -> Result<Nodes<'a>> {
        Ok(match (self, self.json(key)) {
            (&Self::Xml(element, document), _) => {
                let children = element
                    .children()
                    .filter(|child| tags.contains(&child.tag_name().name()));
                Box::new(children.map(move |child| Ok(Self::Xml(child, document))))
            }
            (_, Some(list)) => Box::new(list.items()?.map(Self::from_json)),
            (_, None) => Box::new(std::iter::empty()),
        })
    }

    /// The objects in a JSON list.
    pub(crate) fn list(&self, key: &str) -> Result<Nodes<'a>> {
        self.children(&[], key)
    }

    /// The values in a JSON list, if there is one.
    pub(crate) fn items(&self, key: &str) -> Result<impl Iterator<Item = Json<'a>> + use<'a>> {
        Ok(self
            .json(key)
            .map(Json::items)
            .transpose()?
            .into_iter()
            .flatten())
    }

    /// Whether an attribute or field is there and true.
    pub(crate) fn flag(&self, key: &str) -> bool {
        self.text(key)
            .is_some_and(|flag| flag == "1" || flag == "true")
    }

    /// Roughly the memory that it owns.
    pub(crate) fn bytes(&self) -> usize {
        match self {
            Self::Xml(..) => 0,
            Self::Json(_, fields) => size_of_val(&fields[..]),
        }
    }

    /// The text inside an element.
    pub(crate) fn content(&self) -> &'a str {
        match self {
            Self::Xml(element, _) => element.text().unwrap_or_default(),
            Self::Json(..) => "",
        }
    }
}

fn parse_xml(text: &str) -> Result<roxmltree::Document<'_>> {
    // The parser allocates by these counts, and its time grows with the square of the last two.
    let over = |limit: usize, what: &str| {
        Err(Error::limit(format!(
            "the XML is over the limit of {limit} {what}"
        )))
    };
    let count = |text: &str, byte: u8| text.bytes().filter(|&other| other == byte).count();
    if text.len() > ITEMS && count(text, b'<') > ITEMS {
        return over(ITEMS, "tags; save the tile layers as CSV or base64");
    }
    if text.len() > ATTRIBUTES && count(text, b'=') > ATTRIBUTES {
        return over(ATTRIBUTES, "attributes");
    }
    if text.matches("xmlns").count() > 256 {
        return over(256, "namespaces");
    }
    if text.split('<').any(|tag| {
        tag.len() > 768 && count(tag, b'=') > 256 && count(tag, b'"') + count(tag, b'\'') > 512
    }) {
        return over(256, "attributes in one tag");
    }
    if text.contains("<!ENTITY") {
        return Err(Error::new(
            "the XML declares entities, which Tiled never does and can be used to exhaust memory",
        ));
    }
    let options = roxmltree::ParsingOptions {
        allow_dtd: true,
        ..Default::default()
    };
    roxmltree::Document::parse_with_options(text, options).map_err(|error| {
        use roxmltree::Error::{UnclosedRootNode, UnexpectedEndOfStream};
        if matches!(error, UnclosedRootNode | UnexpectedEndOfStream) {
            let line = text.lines().count();
            return Error::new("the file is truncated: the XML ends too soon").at_line(line, None);
        }
        let place = error.pos();
        let cause: String = error
            .to_string()
            .replace(&format!(" at {place}"), "")
            .chars()
            .take(200)
            .collect();
        Error::new(format!("bad XML: {cause}"))
            .at_line(place.row as usize, Some(place.col as usize))
    })
}
