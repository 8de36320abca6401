//! Why a call was refused.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::fmt::Display;

use pixelstep_bindings::id_to_number;

use self::pxs_status::*;

/// Whether a call worked, or the kind of reason why it did not.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum pxs_status {
    /// It worked.
    PXS_OK = 0,
    /// A pointer or a handle was null.
    PXS_NULL_POINTER = 1,
    /// A handle was freed, or is of another type.
    PXS_BAD_HANDLE = 2,
    /// An id names no collider in this world.
    PXS_STALE_ID = 3,
    /// A value is NaN, out of range or malformed.
    PXS_BAD_ARGUMENT = 4,
    /// A buffer is too short.
    PXS_SHORT_BUFFER = 5,
    /// The call does not apply to this kind of collider, world or controller.
    PXS_WRONG_KIND = 6,
    /// A body does not fit, or there is no place for a hero.
    PXS_BLOCKED = 7,
    /// There is no such hero, room, object or goal.
    PXS_NOT_FOUND = 8,
    /// A setting is unknown, or its value does not suit it.
    PXS_BAD_SETTING = 9,
    /// A level could not be loaded.
    PXS_BAD_LEVEL = 10,
    /// A level needs a file that has yet to be added.
    PXS_NEEDS_FILE = 11,
    /// A save is damaged, from a later release, or of another level.
    PXS_BAD_SAVE = 12,
    /// Something is past one of the library's limits.
    PXS_LIMIT = 13,
    /// A bug in pixelstep. The handles that the call was using can now only be freed.
    PXS_PANIC = 14,
}

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// Boxed, so that a result fits a register.
pub(crate) struct Error(Box<(pxs_status, String)>);

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// Why this thread's last refused call was refused, in one line of UTF-8. It is empty before the
/// first, and valid until the next.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_last_error() -> *const c_char {
    (LAST_ERROR.try_with(|last| last.borrow().as_ptr())).unwrap_or(c"".as_ptr())
}

/// A C string would end at a zero, and lose the rest.
pub(crate) fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\u{fffd}")).unwrap_or_default()
}

impl pxs_status {
    #[cold]
    pub(crate) fn because(self, cause: impl Display) -> Error {
        Error(Box::new((self, cause.to_string())))
    }
}

impl Error {
    /// Keeps the message for [`pxs_last_error`].
    #[cold]
    pub(crate) fn report(self) -> pxs_status {
        let (status, message) = *self.0;
        // A thread that is ending has nowhere to keep it.
        _ = LAST_ERROR.try_with(|last| last.replace(c_string(&message)));
        status
    }
}

impl From<pixelstep::Error> for Error {
    #[cold]
    fn from(error: pixelstep::Error) -> Self {
        use pixelstep::Error as E;
        let (status, id) = match error {
            E::StaleId(id) => (PXS_STALE_ID, id),
            E::WrongKind { id, .. } => (PXS_WRONG_KIND, id),
            E::Blocked(id) => (PXS_BLOCKED, id),
            E::AttachedToItself(id) => (PXS_BAD_ARGUMENT, id),
            E::WorldFull => return PXS_LIMIT.because(error),
            _ => return PXS_BAD_ARGUMENT.because(error),
        };
        // The caller knows an id by its number.
        let number = id_to_number(id).map_or("the id".into(), |number| format!("id {number}"));
        status.because(error.to_string().replace(&format!("{id:?}"), &number))
    }
}

impl From<pixelstep_levels::Error> for Error {
    fn from(error: pixelstep_levels::Error) -> Self {
        match error.kind() {
            pixelstep_levels::ErrorKind::Pending => PXS_NEEDS_FILE.because(error),
            _ => PXS_BAD_LEVEL.because(error),
        }
    }
}

impl From<pixelstep_stage::Error> for Error {
    fn from(error: pixelstep_stage::Error) -> Self {
        use pixelstep_stage::ErrorKind as E;
        let status = match error.kind() {
            E::World(error) => return error.into(),
            E::Settings => PXS_BAD_SETTING,
            E::NoPlace => PXS_BLOCKED,
            E::NoSuchHero | E::NoSuchRoom => PXS_NOT_FOUND,
            E::WrongKind => PXS_WRONG_KIND,
            E::Limit => PXS_LIMIT,
            E::BadSave | E::NewerSave | E::OtherLevel => PXS_BAD_SAVE,
            _ => PXS_BAD_ARGUMENT,
        };
        status.because(error)
    }
}
