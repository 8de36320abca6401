//! Shapes.

use pixelstep::{Rect, Shape};
use pixelstep_bindings::shape_from_alpha;

use crate::call::{Text, act, answer, array, call, fixed, list, sized};
use crate::handle::Table;
use crate::status::Result;
use crate::status::pxs_status::{self, *};
use crate::values::{pxs_point, pxs_rect};

/// A set of pixels in a frame. Whatever is given one keeps a copy, which shares its pixels, so it
/// can be changed or freed afterwards.
pub struct pxs_shape;

pub(crate) static SHAPES: Table<pxs_shape, Shape> = Table::new("shape");

/// A shape's measurements, from its origin.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct pxs_shape_info {
    /// Set by `PXS_SIZED`.
    pub size: u32,
    /// The rectangle that can hold pixels.
    pub frame: pxs_rect,
    /// The least rectangle round the pixels. It has no size if there are none.
    pub bounds: pxs_rect,
    /// How many pixels it has.
    pub pixel_count: u64,
}

/// A straight piece of an outline. Its ends are between pixels.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct pxs_edge {
    /// Where it begins.
    pub from: pxs_point,
    /// Where it ends.
    pub to: pxs_point,
}

sized!(pxs_shape_info);
fixed!(pxs_edge);

pub(crate) fn make_shape(
    out: Option<&mut *mut pxs_shape>,
    make: impl FnOnce() -> Result<Shape>,
) -> pxs_status {
    answer(out, || SHAPES.insert(make()?))
}

pub(crate) fn optional_shape(shape: *const pxs_shape) -> Result<Option<Shape>> {
    (!shape.is_null()).then(|| SHAPES.get(shape)).transpose()
}

fn change(shape: *mut pxs_shape, new: impl FnOnce(&Shape) -> Result<Shape>) -> pxs_status {
    call(|| SHAPES.with(shape, |shape| new(shape).map(|new| *shape = new)))
}

fn from_alpha(width: u32, height: u32, alpha: &[u8]) -> Result<Shape> {
    shape_from_alpha(width, height, alpha).map_err(|cause| PXS_BAD_ARGUMENT.because(cause))
}

/// A filled rectangle. Each side of a shape is from 1 to 65,536 px, and of a body at most 4,096.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_shape_rect(
    width: u32,
    height: u32,
    shape: Option<&mut *mut pxs_shape>,
) -> pxs_status {
    make_shape(shape, || Ok(Shape::rect(width, height)?))
}

/// The ellipse that touches all four sides of its frame.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_shape_ellipse(
    width: u32,
    height: u32,
    shape: Option<&mut *mut pxs_shape>,
) -> pxs_status {
    make_shape(shape, || Ok(Shape::ellipse(width, height)?))
}

/// A frame with no pixels, to fill.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_shape_empty(
    width: u32,
    height: u32,
    shape: Option<&mut *mut pxs_shape>,
) -> pxs_status {
    make_shape(shape, || Ok(Shape::empty(width, height)?))
}

/// The pixels whose centres are in a polygon, which may be concave. Its corners are between pixels.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pxs_shape_polygon(
    corners: *const pxs_point,
    count: usize,
    shape: Option<&mut *mut pxs_shape>,
) -> pxs_status {
    make_shape(shape, || {
        // SAFETY: the caller has so many.
        let corners = unsafe { array(corners, count) }?;
        Ok(Shape::polygon(corners)?)
    })
}

/// A picture in text, with a line for each row. # is a pixel, and a full stop is none.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_shape_from_text(
    text: Text,
    shape: Option<&mut *mut pxs_shape>,
) -> pxs_status {
    make_shape(shape, || Ok(Shape::from_text(text.read("text")?)?))
}

/// The pixels that are at least half opaque, from one byte for each, in reading order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pxs_shape_from_alpha(
    width: u32,
    height: u32,
    bytes: *const u8,
    count: usize,
    shape: Option<&mut *mut pxs_shape>,
) -> pxs_status {
    make_shape(shape, || {
        // SAFETY: the caller has so many.
        let bytes = unsafe { array(bytes, count) }?;
        from_alpha(width, height, bytes)
    })
}

/// As `pxs_shape_from_alpha`, from four bytes for each pixel, of which the last is its alpha.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pxs_shape_from_rgba(
    width: u32,
    height: u32,
    bytes: *const u8,
    count: usize,
    shape: Option<&mut *mut pxs_shape>,
) -> pxs_status {
    make_shape(shape, || {
        // SAFETY: the caller has so many.
        let bytes = unsafe { array(bytes, count) }?;
        if count as u128 != 4 * u128::from(width) * u128::from(height) {
            let cause = format!("{count} bytes are not {width}x{height} pixels of four each");
            return Err(PXS_BAD_ARGUMENT.because(cause));
        }
        from_alpha(
            width,
            height,
            &Vec::from_iter(bytes.chunks(4).map(|pixel| pixel[3])),
        )
    })
}

/// A copy, which shares its pixels until either is changed.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_shape_clone(
    shape: *const pxs_shape,
    clone: Option<&mut *mut pxs_shape>,
) -> pxs_status {
    make_shape(clone, || SHAPES.get(shape))
}

/// A copy that is turned clockwise about its origin. Always turn the original, or the edges fray.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_shape_rotated(
    shape: *const pxs_shape,
    degrees: f32,
    rotated: Option<&mut *mut pxs_shape>,
) -> pxs_status {
    make_shape(rotated, || Ok(SHAPES.get(shape)?.rotated(degrees)?))
}

/// Frees a shape.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_shape_free(shape: *mut pxs_shape) -> pxs_status {
    call(|| SHAPES.free(shape))
}

/// Sets the origin, from the frame's top-left corner. A collider's position is where its origin is.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_shape_set_origin(shape: *mut pxs_shape, x: i32, y: i32) -> pxs_status {
    change(shape, |shape| Ok(shape.clone().with_origin((x, y))?))
}

/// Mirrors it left to right, with any origin that was set.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_shape_flip_x(shape: *mut pxs_shape) -> pxs_status {
    change(shape, |shape| Ok(shape.flipped_x()))
}

/// Mirrors it top to bottom, with any origin that was set.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_shape_flip_y(shape: *mut pxs_shape) -> pxs_status {
    change(shape, |shape| Ok(shape.flipped_y()))
}

/// Adds the pixels of a brush at x, y, as far as they are inside the frame. Gives how many were new.
/// To make ground of a tile map, fill an empty shape with each tile.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_shape_fill(
    shape: *mut pxs_shape,
    brush: *const pxs_shape,
    x: i32,
    y: i32,
    changed: Option<&mut u64>,
) -> pxs_status {
    act(changed, || {
        let brush = SHAPES.get(brush)?;
        SHAPES.with(shape, |shape| Ok(shape.fill(&brush, (x, y))))
    })
}

/// Removes the pixels of a brush at x, y. Gives how many went.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_shape_carve(
    shape: *mut pxs_shape,
    brush: *const pxs_shape,
    x: i32,
    y: i32,
    changed: Option<&mut u64>,
) -> pxs_status {
    act(changed, || {
        let brush = SHAPES.get(brush)?;
        SHAPES.with(shape, |shape| Ok(shape.carve(&brush, (x, y))))
    })
}

/// Its frame, its bounds and how many pixels it has.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_shape_get_info(
    shape: *const pxs_shape,
    info: Option<&mut pxs_shape_info>,
) -> pxs_status {
    answer(info, || {
        let shape = SHAPES.get(shape)?;
        Ok(pxs_shape_info {
            size: pxs_shape_info::SIZE,
            frame: shape.frame().into(),
            bounds: shape.bounds().unwrap_or_default().into(),
            pixel_count: shape.pixel_count(),
        })
    })
}

/// Whether it has the pixel at x, y, from its origin.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_shape_contains(
    shape: *const pxs_shape,
    x: i32,
    y: i32,
    contains: Option<&mut bool>,
) -> pxs_status {
    answer(contains, || Ok(SHAPES.get(shape)?.contains((x, y))))
}

/// Its pixels as rectangles one pixel high, from its origin, for drawing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pxs_shape_get_spans(
    shape: *const pxs_shape,
    spans: *mut pxs_rect,
    capacity: usize,
    count: Option<&mut usize>,
) -> pxs_status {
    let all = || Ok(SHAPES.get(shape)?.row_spans().map(Into::into).collect());
    // SAFETY: the caller has room for `capacity`.
    unsafe { list((spans, capacity, count), all) }
}

/// As `pxs_shape_get_spans`, cut to a rectangle such as the screen. Only that part costs time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pxs_shape_get_spans_in(
    shape: *const pxs_shape,
    x: i32,
    y: i32,
    width: u32,
    height: u32,
    spans: *mut pxs_rect,
    capacity: usize,
    count: Option<&mut usize>,
) -> pxs_status {
    let area = Rect::new(x, y, width, height);
    let all = || {
        Ok(SHAPES
            .get(shape)?
            .row_spans_in(area)
            .map(Into::into)
            .collect())
    };
    // SAFETY: the caller has room for `capacity`.
    unsafe { list((spans, capacity, count), all) }
}

/// The lines between its pixels and the space round them, one closed loop after another.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pxs_shape_get_outline(
    shape: *const pxs_shape,
    edges: *mut pxs_edge,
    capacity: usize,
    count: Option<&mut usize>,
) -> pxs_status {
    let all = || {
        let loops = SHAPES.get(shape)?.outline();
        let ends = (loops.iter()).flat_map(|it| it.iter().zip(it.iter().cycle().skip(1)));
        Ok(Vec::from_iter(ends.map(|(&from, &to)| pxs_edge {
            from: from.into(),
            to: to.into(),
        })))
    };
    // SAFETY: the caller has room for `capacity`.
    unsafe { list((edges, capacity, count), all) }
}
