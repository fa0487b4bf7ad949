//! The ids of a body's entities, and dense tables keyed by them.

use std::marker::PhantomData;
use std::num::NonZeroU32;
use std::ops::{Index, IndexMut};

use smallvec::SmallVec;

/// A small number that names something in one [`Body`](crate::Body). Ids are never reused.
pub trait Id: Copy + Eq {
    /// The id with this position in its table.
    fn from_index(index: usize) -> Self;
    /// The position in its table.
    fn index(self) -> usize;
}

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(NonZeroU32);

        impl Id for $name {
            #[inline]
            fn from_index(index: usize) -> Self {
                Self(NonZeroU32::new(index as u32 + 1).expect("fewer than 2^32 entities"))
            }

            #[inline]
            fn index(self) -> usize {
                self.0.get() as usize - 1
            }
        }

        impl std::fmt::Debug for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                write!(f, "{}({})", stringify!($name), self.index())
            }
        }
    )*};
}

ids! {
    /// An operation.
    Op,
    /// A result of an op, or an argument of a block.
    Value,
    /// A list of ops with arguments.
    Block,
    /// A list of blocks that belongs to an op.
    Region,
    /// One operand of one op. Resizing the op's operands replaces all of them.
    Use,
    /// One successor of one terminator, with the values that it passes.
    Edge,
}

/// A short list of values.
pub type Values = SmallVec<[Value; 4]>;

/// Consecutive ids. It borrows nothing, so the body may change while it is iterated.
#[derive(Clone, Copy, Debug)]
pub struct IdRange<I> {
    start: u32,
    end: u32,
    kind: PhantomData<I>,
}

impl<I: Id> IdRange<I> {
    #[inline]
    pub(crate) fn new(range: std::ops::Range<usize>) -> Self {
        Self { start: range.start as u32, end: range.end as u32, kind: PhantomData }
    }

    #[inline]
    pub(crate) fn indices(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }

    pub(crate) fn slice(self, range: std::ops::Range<usize>) -> Self {
        Self::new(self.start as usize + range.start..self.start as usize + range.end)
    }

    /// The id at `position`.
    #[inline]
    #[track_caller]
    pub fn at(self, position: usize) -> I {
        assert!(position < self.len(), "position {position} of {}", self.len());
        I::from_index(self.start as usize + position)
    }

    /// How many there are.
    #[inline]
    pub fn len(self) -> usize {
        (self.end - self.start) as usize
    }

    /// Whether there are none.
    pub fn is_empty(self) -> bool {
        self.start == self.end
    }

    /// The ids in order.
    #[inline]
    pub fn iter(self) -> Ids<I> {
        self.into_iter()
    }

    /// The ids as a list.
    pub fn to_vec(self) -> SmallVec<[I; 4]> {
        self.iter().collect()
    }
}

impl<I: Id> IntoIterator for IdRange<I> {
    type Item = I;
    type IntoIter = Ids<I>;

    #[inline]
    fn into_iter(self) -> Ids<I> {
        Ids(self.indices(), PhantomData)
    }
}

/// The ids of an [`IdRange`], in order.
#[derive(Clone, Debug)]
pub struct Ids<I>(std::ops::Range<usize>, PhantomData<I>);

impl<I: Id> Iterator for Ids<I> {
    type Item = I;

    #[inline]
    fn next(&mut self) -> Option<I> {
        self.0.next().map(I::from_index)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }

    #[inline]
    fn nth(&mut self, n: usize) -> Option<I> {
        self.0.nth(n).map(I::from_index)
    }
}

impl<I: Id> DoubleEndedIterator for Ids<I> {
    #[inline]
    fn next_back(&mut self) -> Option<I> {
        self.0.next_back().map(I::from_index)
    }
}

impl<I: Id> ExactSizeIterator for Ids<I> {}

/// A value for every id. It reads as `T::default()` until written, and grows as needed.
#[derive(Clone, Debug)]
pub struct IdMap<I, T> {
    values: Vec<T>,
    default: T,
    kind: PhantomData<I>,
}

impl<I, T: Default> Default for IdMap<I, T> {
    fn default() -> Self {
        Self { values: Vec::new(), default: T::default(), kind: PhantomData }
    }
}

impl<I: Id, T> Index<I> for IdMap<I, T> {
    type Output = T;

    #[inline]
    fn index(&self, id: I) -> &T {
        self.values.get(id.index()).unwrap_or(&self.default)
    }
}

impl<I, T: Default> IdMap<I, T> {
    /// A map that need not grow for the ids below `bound`.
    pub fn with_bound(bound: usize) -> Self {
        Self { values: std::iter::repeat_with(T::default).take(bound).collect(), ..Self::default() }
    }

    #[cold]
    fn grow(&mut self, index: usize) {
        self.values.resize_with((index + 1).max(self.values.len() * 3 / 2 + 32), T::default);
    }
}

impl<I: Id, T: Default> IndexMut<I> for IdMap<I, T> {
    #[inline]
    fn index_mut(&mut self, id: I) -> &mut T {
        if id.index() >= self.values.len() {
            self.grow(id.index());
        }
        &mut self.values[id.index()]
    }
}

/// The storage of one kind of entity.
#[derive(Clone)]
pub(super) struct Table<I, T>(pub Vec<T>, PhantomData<I>);

impl<I, T> Default for Table<I, T> {
    fn default() -> Self {
        Self(Vec::new(), PhantomData)
    }
}

impl<I: Id, T> Table<I, T> {
    #[inline]
    pub(super) fn push(&mut self, value: T) -> I {
        self.0.push(value);
        I::from_index(self.0.len() - 1)
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.0.len()
    }
}

impl<I: Id, T> Index<I> for Table<I, T> {
    type Output = T;

    #[inline]
    fn index(&self, id: I) -> &T {
        &self.0[id.index()]
    }
}

impl<I: Id, T> IndexMut<I> for Table<I, T> {
    #[inline]
    fn index_mut(&mut self, id: I) -> &mut T {
        &mut self.0[id.index()]
    }
}
