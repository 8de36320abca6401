//! A [`Shape`] in a data file.

use alloc::string::{String, ToString};
use alloc::{format, vec, vec::Vec};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use super::{Binary, optional};
use crate::snapshot::shape::{PixelTable, PixelsV1, ShapeV1};
use crate::{MAX_BODY_SIZE, Point, Shape};

/// The most pixels in a frame that is written as rows of text.
const MAX_TEXT_AREA: u64 = 1 << 26;
/// With `MAX_BODY_SIZE`, this keeps a few bytes from asking for much time and memory.
const MAX_CORNERS: usize = 256;

/// Has one of the first four fields.
#[derive(Default, Serialize, Deserialize)]
#[serde(rename = "Shape", default, deny_unknown_fields)]
struct Text {
    #[serde(with = "optional", skip_serializing_if = "Option::is_none")]
    rect: Option<[u32; 2]>,
    #[serde(with = "optional", skip_serializing_if = "Option::is_none")]
    ellipse: Option<[u32; 2]>,
    #[serde(with = "optional", skip_serializing_if = "Option::is_none")]
    polygon: Option<Vec<[i32; 2]>>,
    #[serde(with = "optional", skip_serializing_if = "Option::is_none")]
    rows: Option<Vec<String>>,
    #[serde(with = "optional", skip_serializing_if = "Option::is_none")]
    origin: Option<[i32; 2]>,
}

impl Text {
    fn save(shape: &Shape) -> Result<Self, String> {
        let (pixels, origin) = shape.split_origin();
        let [width, height] = [shape.width(), shape.height()];
        let mut text = Self {
            origin: origin.map(|Point { x, y }| [x, y]),
            ..Self::default()
        };
        if pixels.at(Point::default()).is_rect() {
            text.rect = Some([width, height]);
        } else if u64::from(width) * u64::from(height) <= MAX_TEXT_AREA {
            let mut rows = vec![".".repeat(width as usize); height as usize];
            let filled = "#".repeat(width as usize);
            for span in pixels.row_spans() {
                let columns = span.x as usize..span.right() as usize;
                rows[span.y as usize].replace_range(columns.clone(), &filled[columns]);
            }
            text.rows = Some(rows);
        } else {
            return Err(format!(
                "a {width}x{height} shape is over {MAX_TEXT_AREA} px, too large for text: use a binary format"
            ));
        }
        Ok(text)
    }

    fn load(self) -> Result<Shape, String> {
        let shape = match (self.rect, self.ellipse, self.polygon, self.rows) {
            (Some([width, height]), None, None, None) => Shape::rect(width, height),
            (None, Some([width, height]), None, None) => {
                check_figure([width, height])?;
                Shape::ellipse(width, height)
            }
            (None, None, Some(corners), None) => {
                check_corners(&corners)?;
                Shape::polygon(&corners)
            }
            (None, None, None, Some(rows)) => {
                check_rows(&rows)?;
                Shape::from_text(&rows.join("\n"))
            }
            _ => {
                return Err(
                    "a shape needs exactly one of `rect`, `ellipse`, `polygon` and `rows`".into(),
                );
            }
        };
        match self.origin {
            Some(origin) => shape.and_then(|shape| shape.with_origin(origin)),
            None => shape,
        }
        .map_err(|error| error.to_string())
    }
}

fn check_figure([width, height]: [u32; 2]) -> Result<(), String> {
    if width.max(height) > MAX_BODY_SIZE {
        return Err(format!(
            "an `ellipse` or a `polygon` can be {MAX_BODY_SIZE} px a side, not {width}x{height}"
        ));
    }
    Ok(())
}

fn check_corners(corners: &[[i32; 2]]) -> Result<(), String> {
    let count = corners.len();
    if !(3..=MAX_CORNERS).contains(&count) {
        return Err(format!(
            "a `polygon` needs 3 to {MAX_CORNERS} corners, not {count}"
        ));
    }
    check_figure([0, 1].map(|axis| {
        let values = || corners.iter().map(|corner| corner[axis]);
        (values().fold(i32::MIN, i32::max)).abs_diff(values().fold(i32::MAX, i32::min))
    }))
}

/// `from_text` would pad and trim them. Here every pixel is spelled out, so that a row with a
/// character missing is noticed, and a shape takes memory in step with its text.
fn check_rows(rows: &[String]) -> Result<(), String> {
    for (number, row) in (1..).zip(rows) {
        if let Some(character) = row.chars().find(|character| !"#.".contains(*character)) {
            return Err(format!(
                "row {number} of a shape has {character:?}, which is neither '#' nor '.'"
            ));
        }
        let (width, first) = (row.len(), rows[0].len());
        if width != first {
            return Err(format!(
                "row {number} of a shape is {width} px wide, and the first is {first}"
            ));
        }
    }
    Ok(())
}

/// In text, a filled rectangle is `rect = [width, height]`, and any other shape is `rows` of `#`
/// and `.`. An `origin` that was set is `[x, y]`.
impl Serialize for Shape {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            return (Text::save(self).map_err(ser::Error::custom)?).serialize(serializer);
        }
        let mut pixels = PixelTable::new(1);
        let shape = pixels.save(self);
        Binary::V1((pixels.saved, shape)).serialize(serializer)
    }
}

/// Text can also have `ellipse = [width, height]`, or `polygon` and a list of `[x, y]`.
impl<'de> Deserialize<'de> for Shape {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            return (Text::deserialize(deserializer)?.load()).map_err(de::Error::custom);
        }
        let Binary::V1((pixels, shape)) = Binary::<(_, ShapeV1)>::deserialize(deserializer)?;
        (PixelsV1::load_all(pixels, 1).and_then(|pixels| shape.load(&pixels)))
            .map_err(de::Error::custom)
    }
}
