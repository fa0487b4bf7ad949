//! Keeping what a driver compiles: a cubin, a Vulkan pipeline cache or an OpenCL binary.

use std::sync::Arc;

use kopt_abi::{DeviceInfo, Program};

/// A store for the binaries of drivers, such as `kopt::Cache`.
///
/// It may forget an entry at any time, but must never give back other bytes than it was given: drivers trust them.
pub trait BinaryCache: Send + Sync {
    /// The entry of `key`.
    fn get(&self, key: &[u8; 32]) -> Option<Arc<[u8]>>;

    /// Stores the entry of `key`.
    fn put(&self, key: &[u8; 32], binary: Vec<u8>);
}

/// The place in a [`BinaryCache`] of one program on one model of device, with one build of its driver.
pub struct CacheEntry {
    cache: Arc<dyn BinaryCache>,
    key: [u8; 32],
}

impl CacheEntry {
    pub(crate) fn new(cache: Arc<dyn BinaryCache>, device: &DeviceInfo, program: &Program) -> Self {
        let DeviceInfo { target, name, chip, driver, .. } = device;
        let place = format!("{:?}", [target, name, chip, &driver.name, &driver.build]);
        let key = blake3::Hasher::new().update(place.as_bytes()).update(&program.code).finalize().into();
        Self { cache, key }
    }

    /// What was stored.
    pub fn get(&self) -> Option<Arc<[u8]>> {
        self.cache.get(&self.key)
    }

    /// Stores `binary`.
    pub fn put(&self, binary: Vec<u8>) {
        self.cache.put(&self.key, binary);
    }
}
