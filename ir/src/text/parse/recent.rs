//! A direct-mapped cache, for what a text says again and again.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

const PLACES: usize = 128;

/// The values of some recent keys. Each key has one place, and pushes out whatever was there.
pub(super) struct Recent<K, V>(Box<[Option<(K, V)>; PLACES]>);

impl<K: Copy, V: Copy> Default for Recent<K, V> {
    fn default() -> Self {
        Self(Box::new([None; PLACES]))
    }
}

impl<K: Copy + Eq + Hash, V: Copy> Recent<K, V> {
    #[inline(always)]
    fn place(key: K) -> usize {
        FxBuildHasher.hash_one(key) as usize % PLACES
    }

    #[inline(always)]
    pub(super) fn get(&self, key: K) -> Option<V> {
        self.0[Self::place(key)].filter(|&(other, _)| other == key).map(|(_, value)| value)
    }

    pub(super) fn insert(&mut self, key: K, value: V) {
        self.0[Self::place(key)] = Some((key, value));
    }
}
