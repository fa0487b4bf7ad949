//! The arena that holds one isolated op, such as a module or a function, and everything in it.
//!
//! No value crosses the border of a body, so bodies can be changed on different threads. An isolated
//! op stands twice: as the *root* of its own body, where its regions are, and as an op without
//! regions in the body around it. Both carry its location, properties and attributes, and every
//! way to change one also changes the other.
//!
//! Erasing only unlinks. Ids stay valid as keys of side tables for as long as the body lives.

mod blocks;
mod clone;
mod ids;
mod layout;
mod nested;
mod ops;
mod query;
mod uses;
mod walk;

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

pub use clone::Mapping;
use ids::Table;
pub use ids::{Block, Edge, Id, IdMap, IdRange, Ids, Op, Region, Use, Value, Values};
pub use layout::Point;
pub use ops::OpState;
use smallvec::SmallVec;
pub use uses::Def;
pub use walk::Walk;

use crate::{Context, Loc, OpDef, Type, Word};

/// An isolated op with everything in it. It dereferences to its [`Context`].
#[derive(Clone)]
pub struct Body {
    cx: Context,
    ops: Table<Op, OpData>,
    values: Table<Value, ValueData>,
    blocks: Table<Block, BlockData>,
    regions: Table<Region, RegionData>,
    /// Kept apart from their links, so that an op's operands are a plain slice.
    operands: Table<Use, Value>,
    use_links: Table<Use, Link<Use>>,
    targets: Table<Edge, Block>,
    edges: Table<Edge, EdgeData>,
    /// For each op, its properties and then the size of each group of operands.
    words: Vec<Word>,
    extras: Vec<Extra>,
    /// Whether any op ever had a body; most functions have none, and need not be searched.
    has_adopted: bool,
    version: Version,
    /// The value of `version.control_flow` when every block was last known to be reachable.
    all_reachable_at: u32,
    /// Boxed, so that the compiler may take what a `&Body` points at for constant.
    verdict: Box<Verdict>,
    /// While a rewrite driver listens: the ops that are worth another look.
    journal: Option<Vec<Op>>,
    /// What the text of a module held for other tools.
    pub(crate) external_resources: Option<Box<crate::text::ExternalResources>>,
    /// Whether a parser that recovers has left out something that it could not read.
    pub(crate) is_damaged: bool,
}

/// Counts the changes to a body, so that nobody has to report them.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Version {
    /// Moves with every change, also to a nested body.
    pub any: u32,
    /// Moves with every change to blocks, regions or the edges between them.
    pub control_flow: u32,
}

/// What the verifier found when it last accepted a body.
#[derive(Clone, Default)]
struct Verdict {
    /// The value of `version.any` at the time.
    version: Cached,
    /// Not zero if an op refers to a symbol, or has a body in which one might.
    uses_symbols: Cached,
}

#[derive(Clone)]
struct OpData {
    def: &'static OpDef,
    block: Option<Block>,
    prev: Option<Op>,
    next: Option<Op>,
    /// Rises along the block while the block is `numbered`; [`ERASED`] once the op is gone.
    order: Cached,
    loc: Loc,
    attrs: Word,
    operands: IdRange<Use>,
    results: IdRange<Value>,
    words: u32,
    /// An index into `extras`, or `u32::MAX`.
    extra: u32,
}

const ERASED: u32 = u32::MAX;

/// What few ops have.
#[derive(Clone)]
struct Extra {
    edges: IdRange<Edge>,
    regions: SmallVec<[Region; 2]>,
    body: Option<Box<Body>>,
    /// The version of `body` when it was last taken out.
    taken_at: u32,
}

#[derive(Clone)]
struct ValueData {
    ty: Type,
    owner: Owner,
    first_use: Option<Use>,
}

#[derive(Clone, Copy)]
enum Owner {
    Op(Op),
    Block(Block, u32),
    Nobody,
}

#[derive(Clone, Default)]
struct BlockData {
    region: Option<Region>,
    prev: Option<Block>,
    next: Option<Block>,
    first: Option<Op>,
    last: Option<Op>,
    args: Values,
    arg_locs: SmallVec<[Loc; 4]>,
    first_edge: Option<Edge>,
    /// Not zero while the `order` of its ops can be trusted.
    numbered: Cached,
}

#[derive(Clone, Default)]
struct RegionData {
    op: Option<Op>,
    first: Option<Block>,
    last: Option<Block>,
}

/// A node in the list of a value's uses or of a block's incoming edges.
#[derive(Clone, Copy)]
struct Link<I> {
    owner: Op,
    prev: Option<I>,
    next: Option<I>,
}

#[derive(Clone)]
struct EdgeData {
    link: Link<Edge>,
    /// Where this edge's arguments start among the owner's operands.
    first_arg: u32,
}

/// A number that readers may fill in. All of them compute the same one, so races are harmless.
#[derive(Default)]
struct Cached(AtomicU32);

impl Cached {
    #[inline]
    fn get(&self) -> u32 {
        self.0.load(Relaxed)
    }

    #[inline]
    fn set(&self, value: u32) {
        self.0.store(value, Relaxed);
    }
}

impl Clone for Cached {
    fn clone(&self) -> Self {
        Self(self.get().into())
    }
}

impl Body {
    /// A body whose root is the op `root`, which has no operands or results. Its regions are empty.
    pub fn new(cx: &Context, root: OpState) -> Self {
        let mut body = Self {
            cx: cx.clone(),
            ops: Table::default(),
            values: Table::default(),
            blocks: Table::default(),
            regions: Table::default(),
            operands: Table::default(),
            use_links: Table::default(),
            targets: Table::default(),
            edges: Table::default(),
            words: Vec::new(),
            extras: Vec::new(),
            has_adopted: false,
            version: Version { any: 1, control_flow: 1 },
            all_reachable_at: 0,
            verdict: Box::default(),
            journal: None,
            external_resources: None,
            is_damaged: false,
        };
        let regions: SmallVec<[_; 2]> = root.def.regions.iter().map(|_| body.new_region()).collect();
        body.create(OpState { regions: &regions, ..root });
        body
    }

    /// The context that holds this body's types and attributes.
    #[inline]
    pub fn cx(&self) -> &Context {
        &self.cx
    }

    /// The isolated op that this body is the inside of.
    #[inline]
    pub fn root(&self) -> Op {
        Op::from_index(0)
    }

    /// The root's first region: a function's blocks, or a module's one.
    pub fn root_region(&self) -> Region {
        self.regions(self.root())[0]
    }

    /// The first block of the root's first region. A function that is only declared has none.
    pub fn entry(&self) -> Option<Block> {
        self.first_block(*self.regions(self.root()).first()?)
    }

    /// Becomes `other`, and counts that as a change. Plain assignment would reset the count.
    pub fn replace_with(&mut self, other: Body) {
        let version = self.version;
        *self = Self { version, all_reachable_at: 0, verdict: Box::default(), ..other };
        self.control_flow_changed();
    }

    /// How many changes there have been.
    pub fn version(&self) -> Version {
        self.version
    }

    /// How many ops were ever made here: a bound on [`Id::index`].
    pub fn op_bound(&self) -> usize {
        self.ops.len()
    }

    /// How many values were ever made here.
    pub fn value_bound(&self) -> usize {
        self.values.len()
    }

    /// How many blocks were ever made here.
    pub fn block_bound(&self) -> usize {
        self.blocks.len()
    }

    /// Gives back the room that the tables grew into, except for a little that passes may want.
    pub(crate) fn trim(&mut self) {
        fn trim<T>(table: &mut Vec<T>) {
            table.shrink_to(table.len() + table.len() / 4);
        }
        trim(&mut self.ops.0);
        trim(&mut self.values.0);
        trim(&mut self.blocks.0);
        trim(&mut self.use_links.0);
        trim(&mut self.extras);
    }

    pub(crate) fn is_verified(&self) -> bool {
        self.verdict.version.0.load(Acquire) == self.version.any
    }

    pub(crate) fn mark_verified(&self, uses_symbols: bool) {
        self.verdict.uses_symbols.set(uses_symbols.into());
        self.verdict.version.0.store(self.version.any, Release);
    }

    pub(crate) fn may_use_symbols(&self) -> bool {
        !self.is_verified() || self.verdict.uses_symbols.get() != 0
    }

    /// Starts or ends the record of touched ops, and returns the one that was kept until now.
    pub(crate) fn swap_journal(&mut self, journal: Option<Vec<Op>>) -> Option<Vec<Op>> {
        std::mem::replace(&mut self.journal, journal)
    }

    #[inline]
    fn changed(&mut self) {
        self.version.any = self.version.any.wrapping_add(1);
    }

    #[inline]
    fn touch(&mut self, op: Op) {
        self.changed();
        if let Some(journal) = &mut self.journal {
            journal.push(op);
        }
    }

    fn control_flow_changed(&mut self) {
        self.changed();
        self.version.control_flow = self.version.control_flow.wrapping_add(1);
    }
}

impl std::ops::Deref for Body {
    type Target = Context;

    #[inline]
    fn deref(&self) -> &Context {
        &self.cx
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn entities_stay_small() {
        assert_eq!(size_of::<OpData>(), 56);
        assert_eq!(size_of::<ValueData>(), 20);
        assert_eq!(size_of::<Link<Use>>(), 12);
    }
}
