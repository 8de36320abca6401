//! The frame of every call: it checks what the caller passed, runs, and writes the result.
//!
//! The places for a result are checked before anything runs, so a refused call changes nothing.

use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::status::pxs_status::{self, *};
use crate::status::{Error, Result, c_string};

/// Runs a call that has no result.
#[inline(always)]
pub(crate) fn call(body: impl FnOnce() -> Result<()>) -> pxs_status {
    // A panic spoils the handles in use, so no later call sees a change that was half made.
    let result = catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| {
        let cause = (panic.downcast_ref::<String>().map(String::as_str))
            .or(panic.downcast_ref::<&str>().copied());
        Err(PXS_PANIC.because(format!("a bug in pixelstep: {}", cause.unwrap_or("?"))))
    });
    result.map_or_else(Error::report, |()| PXS_OK)
}

/// Runs a call that is made for its result.
pub(crate) fn answer<T: Output>(
    out: Option<&mut T>,
    body: impl FnOnce() -> Result<T>,
) -> pxs_status {
    call(|| {
        let out = place(out)?;
        *out = body()?;
        Ok(())
    })
}

/// Runs a call whose result the caller may do without.
#[inline(always)]
pub(crate) fn act<T: Output>(out: Option<&mut T>, body: impl FnOnce() -> Result<T>) -> pxs_status {
    call(|| {
        out.as_deref().map(T::check).transpose()?;
        let result = body()?;
        if let Some(out) = out {
            *out = result;
        }
        Ok(())
    })
}

/// Runs a call that may find nothing.
pub(crate) fn find<T: Output>(
    out: Option<&mut T>,
    found: Option<&mut bool>,
    body: impl FnOnce() -> Result<Option<T>>,
) -> pxs_status {
    answer(found, || {
        let out = place(out)?;
        Ok(body()?.map(|result| *out = result).is_some())
    })
}

/// Runs a call whose result is a list. `items` must be null, or have room for `capacity`.
pub(crate) unsafe fn list<T: Output>(
    buffer: (*mut T, usize, Option<&mut usize>),
    body: impl FnOnce() -> Result<Vec<T>>,
) -> pxs_status {
    // SAFETY: the contract is the same.
    unsafe { list_with_count(buffer, |_| body()) }
}

/// As [`list`], for a call that must refuse a short buffer before it makes the items.
pub(crate) unsafe fn list_with_count<T: Output>(
    (items, capacity, count): (*mut T, usize, Option<&mut usize>),
    body: impl FnOnce(&mut usize) -> Result<Vec<T>>,
) -> pxs_status {
    call(|| {
        let (count, wants_only_count) = (place(count)?, items.is_null() && capacity == 0);
        if capacity > 0 {
            // SAFETY: there is room for one item, and only a `size` field is read of it.
            place(unsafe { items.as_mut() })?;
        }
        let all = body(count)?;
        *count = all.len();
        if wants_only_count {
            return Ok(());
        }
        check_room(all.len(), capacity)?;
        // SAFETY: there is room for them all, and `all` is our own.
        unsafe { items.copy_from_nonoverlapping(all.as_ptr(), all.len()) };
        Ok(())
    })
}

pub(crate) fn check_room(needed: usize, capacity: usize) -> Result<()> {
    (needed <= capacity).then_some(()).ok_or_else(|| {
        PXS_SHORT_BUFFER.because(format!(
            "the buffer has room for {capacity}, and {needed} are needed"
        ))
    })
}

/// Text for [`list`], with its closing zero.
pub(crate) fn characters(text: &str) -> Vec<c_char> {
    Vec::from_iter((c_string(text).as_bytes_with_nul().iter()).map(|&byte| byte as c_char))
}

/// The caller's array. `items` must be null, or point to `count` items that outlast the call.
pub(crate) unsafe fn array<'a, T>(items: *const T, count: usize) -> Result<&'a [T]> {
    if count == 0 {
        Ok(&[])
    } else if items.is_null() {
        Err(PXS_NULL_POINTER.because(format!("an array of {count} is null")))
    } else if count > isize::MAX as usize / size_of::<T>() {
        Err(PXS_BAD_ARGUMENT.because(format!("no array has {count} items")))
    } else {
        // SAFETY: it is not null, and the caller vouches for the rest.
        Ok(unsafe { std::slice::from_raw_parts(items, count) })
    }
}

/// A string that the caller passed. The header calls it `const char *`.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct Text(*const c_char);

impl Text {
    pub(crate) fn optional(&self, what: &str) -> Result<Option<&str>> {
        // SAFETY: only C makes a `Text`, and one that is not null ends in a zero.
        let text = (!self.0.is_null()).then(|| unsafe { CStr::from_ptr(self.0) });
        (text.map(CStr::to_str).transpose())
            .map_err(|_| PXS_BAD_ARGUMENT.because(format!("the {what} is not UTF-8")))
    }

    pub(crate) fn read(&self, what: &str) -> Result<&str> {
        (self.optional(what)?)
            .ok_or_else(|| PXS_NULL_POINTER.because(format!("the {what} is null")))
    }
}

/// The number in an enum that the caller passed, which may be none of its values.
pub(crate) fn number_in<T>(given: MaybeUninit<T>) -> i32 {
    const { assert!(size_of::<T>() == 4 && align_of::<T>() == 4) };
    // SAFETY: C passed an `int32_t`.
    unsafe { given.as_ptr().cast::<i32>().read() }
}

/// What a call can write to the caller's memory.
pub(crate) trait Output: Copy {
    /// Whether the caller's one is fit to be written over.
    #[inline(always)]
    fn check(&self) -> Result<()> {
        Ok(())
    }
}

pub(crate) fn place<T: Output>(out: Option<&mut T>) -> Result<&mut T> {
    let out = out.ok_or_else(|| PXS_NULL_POINTER.because("the place for a result is null"))?;
    out.check()?;
    Ok(out)
}

/// Makes outputs of types that never grow.
macro_rules! fixed {
    ($($name:ty),*) => { $(impl $crate::call::Output for $name {})* };
}

/// Makes outputs of structs that begin with their size.
///
/// Each has had one size so far. When one grows, its earlier sizes must be accepted here, and only
/// that much of it written.
macro_rules! sized {
    ($($name:ident),*) => { $(
        impl $name {
            const SIZE: u32 = size_of::<Self>() as u32;
        }

        impl $crate::call::Output for $name {
            #[inline(always)]
            fn check(&self) -> $crate::status::Result<()> {
                (self.size == Self::SIZE).then_some(()).ok_or_else(|| {
                    $crate::call::wrong_size(stringify!($name), self.size, Self::SIZE)
                })
            }
        }
    )* };
}

#[cold]
pub(crate) fn wrong_size(name: &str, given: u32, wanted: u32) -> Error {
    PXS_BAD_ARGUMENT.because(format!(
        "a {name}'s size is {given}, not {wanted}: it was not begun with PXS_SIZED({name}), \
         or the header is newer than the library"
    ))
}

pub(crate) use {fixed, sized};

fixed!(bool, i8, u8, i32, u32, u64, usize, f32);
impl<T> Output for *mut T {}
