//! The call-site locations of a context. Inlining makes one for each op that it copies.
//!
//! In one hash table, each of them would miss the cache. They come in runs that share a caller, so
//! each caller has a small table of its own.

use std::sync::{Mutex, PoisonError};

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Loc;

const SHARDS: usize = 61;
const TYPICAL_CALLEE_OPS: usize = 28;

/// For each caller, the id of its call site with each callee.
type ByCaller = FxHashMap<Loc, FxHashMap<Loc, u32>>;

pub(crate) struct CallSites {
    pairs: boxcar::Vec<(Loc, Loc)>,
    shards: [Mutex<ByCaller>; SHARDS],
}

impl Default for CallSites {
    fn default() -> Self {
        Self { pairs: boxcar::Vec::new(), shards: std::array::from_fn(|_| Mutex::default()) }
    }
}

impl CallSites {
    /// The callee and the caller.
    pub(super) fn get(&self, id: u32) -> (Loc, Loc) {
        self.pairs[id as usize]
    }

    pub(super) fn intern(&self, callee: Loc, caller: Loc) -> u32 {
        let mut shard =
            self.shards[caller.0 as usize % SHARDS].lock().unwrap_or_else(PoisonError::into_inner);
        let table = || FxHashMap::with_capacity_and_hasher(TYPICAL_CALLEE_OPS, FxBuildHasher);
        *shard
            .entry(caller)
            .or_insert_with(table)
            .entry(callee)
            .or_insert_with(|| self.pairs.push((callee, caller)) as u32)
    }
}
