//! The PNG that `check --mask` writes.

use std::io::Write;

use anyhow::{Context, Result, ensure};
use pixelstep::Shape;

/// The most pixels that the loader reads from an image, so that every mask opens as a level.
const MAX_PIXELS: u64 = 1 << 27;
/// A bigger mask is compressed quickly rather than well.
const MAX_WELL_COMPRESSED: u64 = 1 << 23;

/// Writes `solid`'s bounds, with its pixels opaque black and the rest clear.
pub(super) fn write(file: impl Write, solid: &Shape) -> Result<()> {
    let area = solid
        .bounds()
        .context("there are no solid pixels to make a mask of")?;
    let pixels = u64::from(area.width) * u64::from(area.height);
    ensure!(
        pixels <= MAX_PIXELS,
        "the mask would be {}x{} px, which is over the limit of {MAX_PIXELS} px",
        area.width,
        area.height
    );
    let mut encoder = png::Encoder::new(file, area.width, area.height);
    if pixels > MAX_WELL_COMPRESSED {
        encoder.set_deflate_compression(png::DeflateCompression::Level(1));
    }
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_filter(png::Filter::Up);
    let mut writer = encoder.write_header()?;
    let mut rows = writer.stream_writer()?;
    let mut row = vec![[0; 4]; area.width as usize];
    let mut spans = solid.row_spans().peekable();
    for y in area.y..area.bottom() {
        row.fill([0; 4]);
        while let Some(span) = spans.next_if(|span| span.y == y) {
            row[(span.x - area.x) as usize..][..span.width as usize].fill([0, 0, 0, 255]);
        }
        rows.write_all(row.as_flattened())?;
    }
    rows.finish()?;
    Ok(writer.finish()?)
}
