//! A scoped hash table for the names of values.
//!
//! It probes linearly. Entries leave in the reverse order of their coming, so none that stays has ever probed past
//! one that leaves, and leaving is a store without a search or a tombstone.

use crate::Value;

/// A name of up to eight bytes as those bytes, so that a look-up does not go back to the text.
/// A longer one has the top bit set, and its number among the long ones.
pub(super) type Key = u64;

/// The first of the values that share a name, and how many they are.
pub(super) type Group = (Value, u32);

const FIRST_SIZE: usize = 512;

#[derive(Default)]
pub(super) struct ScopedTable {
    /// None, or a power of two of which at most half are in use.
    buckets: Vec<Option<(Key, Group)>>,
    /// The buckets in use, in the order they were filled.
    log: Vec<u32>,
}

impl ScopedTable {
    /// The bucket that holds `key`, or else the free one where it belongs.
    #[inline(always)]
    fn find(&self, key: Key) -> (usize, Option<Group>) {
        // Names differ in their low bytes, and the two halves of a wide product mix all.
        let product = u128::from(key) * 0x9E37_79B9_7F4A_7C15;
        let mut index = (product >> 64) as usize ^ (product as u64 >> 32) as usize;
        loop {
            index &= self.buckets.len().wrapping_sub(1);
            match self.buckets.get(index) {
                Some(&Some((other, group))) if other == key => return (index, Some(group)),
                Some(Some(_)) => index += 1,
                _ => return (index, None),
            }
        }
    }

    #[inline(always)]
    pub(super) fn get(&self, key: Key) -> Option<Group> {
        self.find(key).1
    }

    /// Adds `key`, or else gives what it stands for already.
    #[inline(always)]
    pub(super) fn insert(&mut self, key: Key, group: Group) -> Option<Group> {
        if 2 * self.log.len() >= self.buckets.len() {
            self.grow();
        }
        let (index, earlier) = self.find(key);
        if earlier.is_none() {
            self.buckets[index] = Some((key, group));
            self.log.push(index as u32);
        }
        earlier
    }

    #[cold]
    fn grow(&mut self) {
        let size = FIRST_SIZE.max(2 * self.buckets.len());
        let old = std::mem::replace(&mut self.buckets, vec![None; size]);
        for position in 0..self.log.len() {
            let entry = old[self.log[position] as usize].expect("a bucket in use");
            let (index, _) = self.find(entry.0);
            self.buckets[index] = Some(entry);
            self.log[position] = index as u32;
        }
    }

    /// What [`leave`](Self::leave) needs to forget the names that are defined from now on.
    pub(super) fn enter(&self) -> usize {
        self.log.len()
    }

    pub(super) fn leave(&mut self, mark: usize) {
        self.log.drain(mark..).for_each(|index| self.buckets[index as usize] = None);
    }

    /// Whether it fits the processor's cache, and so is worth using again.
    pub(super) fn is_small(&self) -> bool {
        self.buckets.len() <= 1 << 13
    }
}
