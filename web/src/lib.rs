//! The playground's WebAssembly module. `page/engine.js` is the other side of it.
//!
//! The page writes a JSON request into the [`inbox`], runs [`call`] and reads the [`reply`]. Three
//! plain functions need no binding generator, so the build needs no tool but Cargo.

mod code;
mod controls;
mod driver;
mod game;
mod guide;
mod options;
mod paint;
mod playground;
mod upload;

use std::cell::RefCell;

use crate::playground::Playground;

#[derive(Default)]
struct Module {
    playground: Option<Playground>,
    inbox: Vec<u8>,
    reply: Vec<u8>,
}

thread_local! {
    static MODULE: RefCell<Module> = RefCell::default();
}

/// Makes room for `len` bytes, a request and then any file that goes with it, and says where.
#[unsafe(no_mangle)]
pub extern "C" fn inbox(len: usize) -> *mut u8 {
    MODULE.with_borrow_mut(|module| {
        module.inbox = vec![0; len];
        module.inbox.as_mut_ptr()
    })
}

/// Answers the request in the first `request_len` bytes of the inbox. Returns the reply's length,
/// negated if the reply is the text of an error.
#[unsafe(no_mangle)]
pub extern "C" fn call(request_len: usize) -> isize {
    MODULE.with_borrow_mut(|module| {
        let (sign, reply) = match module.answer(request_len) {
            Ok(reply) => (1, reply),
            Err(error) => (-1, error.to_string().into_bytes()),
        };
        module.reply = reply;
        sign * module.reply.len().cast_signed()
    })
}

/// Where the last reply is.
#[unsafe(no_mangle)]
pub extern "C" fn reply() -> *const u8 {
    MODULE.with_borrow(|module| module.reply.as_ptr())
}

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

impl Module {
    fn answer(&mut self, request_len: usize) -> Result<Vec<u8>> {
        let (request, file) = self
            .inbox
            .split_at_checked(request_len)
            .ok_or("the request is cut short")?;
        let playground = match &mut self.playground {
            Some(playground) => playground,
            none => none.insert(Playground::new()?),
        };
        playground.answer(serde_json::from_slice(request)?, file)
    }
}
