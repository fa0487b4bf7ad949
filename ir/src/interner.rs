//! Hash-consing tables: reads take no lock, inserts lock one shard.
//!
//! Ids depend on thread timing, so nothing may be sorted, printed or cached by id.

use std::borrow::Borrow;
use std::hash::{BuildHasher, Hash};
use std::sync::{Mutex, PoisonError};

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

const SHARDS: usize = 16;

pub(crate) struct Interner<T> {
    values: boxcar::Vec<T>,
    /// Each entry keeps its hash, so that growing a table never rehashes a large constant.
    shards: [Mutex<HashTable<(u32, u32)>>; SHARDS],
}

impl<T> Default for Interner<T> {
    fn default() -> Self {
        Self { values: boxcar::Vec::new(), shards: Default::default() }
    }
}

impl<T> Interner<T> {
    #[inline]
    pub(crate) fn get(&self, id: u32) -> &T {
        &self.values[id as usize]
    }

    /// The id of the value equal to `key`; `own` runs only if there is none yet.
    pub(crate) fn intern<K, Q>(&self, key: K, own: impl FnOnce(K) -> T) -> u32
    where
        K: Borrow<Q>,
        T: Borrow<Q>,
        Q: Hash + Eq + ?Sized,
    {
        let full = FxBuildHasher.hash_one(key.borrow());
        let hash = full as u32;
        let spread = |hash: u32| u64::from(hash) << 32 | u64::from(hash);
        let shard = &self.shards[(full >> 32) as usize % SHARDS];
        let mut table = shard.lock().unwrap_or_else(PoisonError::into_inner);
        let is_key = |&(other, id): &(u32, u32)| other == hash && self.get(id).borrow() == key.borrow();
        if let Some(&(_, id)) = table.find(spread(hash), is_key) {
            return id;
        }
        let id = self.values.push(own(key)) as u32;
        table.insert_unique(spread(hash), (hash, id), |&(hash, _)| spread(hash));
        id
    }
}

impl<T: Hash + Eq> Interner<T> {
    pub(crate) fn intern_value(&self, value: T) -> u32 {
        self.intern::<T, T>(value, |value| value)
    }
}
