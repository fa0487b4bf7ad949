//! What generic passes ask of functions, of ops with regions and of ops on stack memory, whatever their dialect.
//!
//! Find one with `ir.interface::<dyn Loop>(op)`.

use kopt_ir::smallvec::SmallVec;
use kopt_ir::{Attr, Block, Body, Builder, Op, Region, Type, Value, Values};

/// A function of another dialect's types, which only `inline` looks into.
pub trait Inlinable {
    /// Whether a copy of `callee`, whose root it is, can do in `caller` just what `call` does.
    fn can_be_inlined(&self, callee: &Body, caller: &Body, call: Op) -> bool;

    /// What to copy in place of `callee`, if that needs changes. For each parameter that this adds, `call` gets an
    /// argument.
    fn adapt(&self, callee: &Body, caller: &mut Body, call: Op) -> Option<Body>;

    /// Builds its dialect's branch to `target`.
    fn build_branch(&self, b: &mut Builder, target: Block, args: &[Value]);
}

/// An op that runs its regions any number of times.
pub trait Loop {
    /// How often its body runs, if constants tell.
    fn trip_count(&self, _ir: &Body) -> Option<u64> {
        None
    }
}

/// One way for control to go on within a [`RegionBranch`] op.
pub struct Transfer {
    /// The region that is entered, or `None` if the op ends.
    pub region: Option<Region>,
    /// The values that are handed over.
    pub passed: Values,
    /// The argument of the region, or result of the op, that receives each. Other arguments, such
    /// as an induction variable, get values that nobody knows.
    pub receivers: Values,
}

/// The ways that control can go on from one place.
pub type Transfers = SmallVec<[Transfer; 2]>;

/// An op that does nothing but lead control and values through its regions.
pub trait RegionBranch {
    /// Where control may go from `from`: the op itself as it starts, or a returning terminator of one
    /// of its regions. What `constant` knows about values rules some ways out.
    fn transfers(&self, ir: &Body, from: Op, constant: &dyn Fn(Value) -> Option<Attr>) -> Transfers;
}

/// An op whose result is new stack memory, made of elements of one type.
pub trait Slot {
    /// The type of an element and their number, if that is static.
    fn elements(&self, ir: &Body) -> Option<(Type, u64)>;
    /// Makes a slot that holds just one element.
    fn build_element(&self, b: &mut Builder) -> Value;
}

/// What a [`SlotAccess`] op reads or writes.
pub struct Access {
    /// The memory, which may be the result of a [`Slot`].
    pub slot: Value,
    /// The position of the element, if it is a constant within bounds.
    pub element: Option<u64>,
    /// What is written; with `None`, the element becomes the op's result.
    pub stored: Option<Value>,
}

/// An op that does nothing but read or write one whole element.
pub trait SlotAccess {
    /// Which element, and what happens to it.
    fn access(&self, ir: &Body) -> Access;
    /// Makes the op access `slot` instead, which comes from [`Slot::build_element`].
    fn redirect(&self, ir: &mut Body, slot: Value);
}
