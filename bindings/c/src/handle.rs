//! Handles that are checked on every use.
//!
//! A handle looks like a pointer, which gives it a type in C and suits every garbage collector. It is
//! really a slot of a table and a serial number, so one that was freed, or is of another type, is an
//! error and not a crash.
//!
//! Each slot has a lock. A call holds at most two: a controller's or a follower's, and then a
//! world's. Whatever else it needs is cloned out of its slot first.

use std::marker::PhantomData;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use spin::{Yield, mutex::SpinMutex};

use crate::status::pxs_status::*;
use crate::status::{Error, Result};

const SLOT_BITS: u32 = 22;
/// The low bits of a handle are its slot plus one, so that none is null.
const SLOT_MASK: usize = (1 << SLOT_BITS) - 1;

/// Shared by all the tables, so that no two have the same handle.
static SERIAL: AtomicUsize = AtomicUsize::new(1);
static LIVE: AtomicUsize = AtomicUsize::new(0);

/// How many handles have been made and not freed, for finding leaks.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_live_handles() -> usize {
    LIVE.load(Relaxed)
}

/// The values of type `T` that handles to `H` stand for.
pub(crate) struct Table<H, T> {
    name: &'static str,
    slots: boxcar::Vec<Slot<T>>,
    vacant: SpinMutex<Vec<usize>, Yield>,
    handle: PhantomData<fn(H)>,
}

/// On a cache line of its own, so that threads do not slow each other.
///
/// Two threads seldom want one handle, and this lock costs half of what the standard one does.
#[repr(align(64))]
struct Slot<T>(SpinMutex<Option<Entry<T>>, Yield>);

struct Entry<T> {
    handle: usize,
    /// A call has begun and not ended, which after a panic stays so.
    is_spoilt: bool,
    value: Box<T>,
}

impl<H, T> Table<H, T> {
    pub(crate) const fn new(name: &'static str) -> Self {
        Self {
            name,
            slots: boxcar::Vec::new(),
            vacant: SpinMutex::new(Vec::new()),
            handle: PhantomData,
        }
    }

    pub(crate) fn insert(&self, value: T) -> Result<*mut H> {
        let vacant = self.vacant.lock().pop();
        let index = vacant.unwrap_or_else(|| self.slots.push(Slot(SpinMutex::new(None))));
        if index >= SLOT_MASK {
            self.vacant.lock().push(index);
            let name = self.name;
            return Err(PXS_LIMIT.because(format!("{SLOT_MASK} {name} handles are in use")));
        }
        let handle = SERIAL.fetch_add(1, Relaxed) << SLOT_BITS | (index + 1);
        *self.slots[index].0.lock() = Some(Entry {
            handle,
            is_spoilt: false,
            value: Box::new(value),
        });
        LIVE.fetch_add(1, Relaxed);
        Ok(std::ptr::without_provenance_mut(handle))
    }

    #[inline(always)]
    pub(crate) fn with<R>(
        &self,
        handle: *const H,
        body: impl FnOnce(&mut T) -> Result<R>,
    ) -> Result<R> {
        let slot = (self.slots.get(index(handle))).ok_or_else(|| self.unknown(handle))?;
        match &mut *slot.0.lock() {
            Some(entry) if entry.handle == handle.addr() => {
                if entry.is_spoilt {
                    return Err(self.spoilt());
                }
                entry.is_spoilt = true;
                let result = body(&mut entry.value);
                entry.is_spoilt = false;
                result
            }
            _ => Err(self.unknown(handle)),
        }
    }

    pub(crate) fn get(&self, handle: *const H) -> Result<T>
    where
        T: Clone,
    {
        self.with(handle, |value| Ok(value.clone()))
    }

    /// Null is no error, as for C's own `free`.
    pub(crate) fn free(&self, handle: *const H) -> Result<()> {
        self.free_if(handle, |_| Ok(()))
    }

    pub(crate) fn free_if(&self, handle: *const H, may: impl Fn(&T) -> Result<()>) -> Result<()> {
        if handle.is_null() {
            return Ok(());
        }
        let Slot(lock) = (self.slots.get(index(handle))).ok_or_else(|| self.unknown(handle))?;
        let mut slot = lock.lock();
        let entry = slot.as_ref().filter(|it| it.handle == handle.addr());
        may(&entry.ok_or_else(|| self.unknown(handle))?.value)?;
        let value = slot.take();
        // Dropping a stage frees controllers, which come before it in the order of locks.
        drop(slot);
        drop(value);
        self.vacant.lock().push(index(handle));
        LIVE.fetch_sub(1, Relaxed);
        Ok(())
    }

    #[cold]
    pub(crate) fn unknown(&self, handle: *const H) -> Error {
        let name = self.name;
        if handle.is_null() {
            PXS_NULL_POINTER.because(format!("the {name} is null"))
        } else {
            PXS_BAD_HANDLE.because(format!("this is no {name}, or it has been freed"))
        }
    }

    #[cold]
    fn spoilt(&self) -> Error {
        PXS_PANIC.because(format!("an earlier bug has spoilt this {}", self.name))
    }
}

fn index<H>(handle: *const H) -> usize {
    (handle.addr() & SLOT_MASK).wrapping_sub(1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::call::call;

    #[test]
    fn a_panic_is_a_status_and_spoils_only_its_handle() {
        let table = Table::<(), u8>::new("byte");
        let [spoilt, sound] = [1, 2].map(|byte| table.insert(byte).ok().unwrap());
        assert_eq!(call(|| table.with(spoilt, |_| panic!("oh"))), PXS_PANIC);
        assert_eq!(call(|| table.with(spoilt, |_| Ok(()))), PXS_PANIC);
        assert_eq!(table.get(sound).ok(), Some(2));

        assert_eq!(call(|| table.free(spoilt)), PXS_OK);
        let next = table.insert(3).ok().unwrap();
        assert_eq!(
            (index(next), table.get(next).ok()),
            (index(spoilt), Some(3))
        );
        assert_eq!(call(|| table.free(spoilt)), PXS_BAD_HANDLE);
    }
}
