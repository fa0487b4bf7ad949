//! Handles that can be checked.
//!
//! To C a handle is a pointer, so that its compiler tells the kinds apart. But it is a number, which is looked up in
//! a table and never given out again. So a handle that was freed, is of another kind or is none at all gives an
//! error, and freeing one while another thread uses it is safe.

use std::any::Any;
use std::sync::{Arc, PoisonError, RwLock};

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::error::Failure;

/// The low bits of a handle.
#[derive(Clone, Copy)]
pub(super) enum Kind {
    Device = 1,
    Module,
    Kernel,
    Buffer,
    Queue,
    Event,
    Image,
}

/// By the number of the kind.
const NAMES: [&str; 8] = ["", "device", "module", "kernel", "buffer", "queue", "event", "image"];
const KINDS: usize = NAMES.len().next_power_of_two();

/// What a handle can stand for.
pub(super) trait Object: Any + Send + Sync {
    const KIND: Kind;
}

struct Table {
    objects: FxHashMap<usize, Arc<dyn Any + Send + Sync>>,
    /// The number of handles that have been given out.
    issued: usize,
}

static TABLE: RwLock<Table> =
    RwLock::new(Table { objects: FxHashMap::with_hasher(FxBuildHasher), issued: 0 });

impl Table {
    #[cold]
    fn refusal<T: Object>(&self, handle: usize) -> Failure {
        let wanted = NAMES[T::KIND as usize];
        let is_issued = (1..=self.issued).contains(&(handle / KINDS));
        Failure::refused(match NAMES.get(handle % KINDS) {
            _ if handle == 0 => format!("the {wanted} is null"),
            Some(&name) if is_issued && name == wanted => format!("the {wanted} has been freed"),
            Some(name) if is_issued && !name.is_empty() => format!("the {wanted} is the handle of a {name}"),
            _ => format!("the {wanted} {handle:#x} is not a handle of this library"),
        })
    }
}

pub(super) fn new<T: Object>(object: T) -> *mut T {
    let mut table = TABLE.write().unwrap_or_else(PoisonError::into_inner);
    table.issued += 1;
    let handle = table.issued * KINDS + T::KIND as usize;
    table.objects.insert(handle, Arc::new(object));
    std::ptr::without_provenance_mut(handle)
}

pub(super) fn get<T: Object>(handle: *mut T) -> Result<Arc<T>, Failure> {
    let table = TABLE.read().unwrap_or_else(PoisonError::into_inner);
    let object = table.objects.get(&handle.addr()).and_then(|object| object.clone().downcast().ok());
    object.ok_or_else(|| table.refusal::<T>(handle.addr()))
}

/// Null is allowed.
pub(super) fn free<T: Object>(handle: *mut T) -> Result<(), Failure> {
    if handle.is_null() {
        return Ok(());
    }
    // This reference outlives the lock, since dropping an object may wait for its device.
    let _object = get(handle)?;
    let mut table = TABLE.write().unwrap_or_else(PoisonError::into_inner);
    table.objects.remove(&handle.addr()).map(drop).ok_or_else(|| table.refusal::<T>(handle.addr()))
}
