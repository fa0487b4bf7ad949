//! The register code that every level of the IR is translated to.
//!
//! A register holds up to 64 bits. A wider integer, a vector or a memref is several registers. The code has
//! few instructions because translation spells most ops with several: work-items take turns only at
//! barriers, exchanges and back edges, so a read-modify-write is a plain sequence, and a reduction is a loop.

use kopt_dialects::atomic::Scope;
use kopt_ir::{ApInt, Loc};
use smallvec::SmallVec;

use crate::float::{Format, Number};
use crate::integer::{IntOp, PoisonFlags, Relation};

/// A register of the current call.
pub(crate) type Reg = u32;
/// An index into [`Code::insts`].
pub(crate) type Pc = u32;

/// The functions that the kernels of a module can reach.
#[derive(Default)]
pub(crate) struct Code<'a> {
    pub insts: Vec<Inst<'a>>,
    /// Where each instruction came from.
    pub locs: Vec<Loc>,
    pub functions: Vec<Function>,
    pub globals: Vec<Global>,
    /// What messages call allocations.
    pub labels: Vec<Label>,
    /// Where the instructions that stand outside their loops belong in the order of the code.
    pub ranks: rustc_hash::FxHashMap<Pc, (Pc, Pc)>,
    /// Whether anything but workgroup barriers orders memory accesses.
    pub has_fine_synchronization: bool,
    /// Why none of it can run: a global needs a copy for each work-item or workgroup, which only a pass gives it.
    pub refusal: Option<String>,
}

impl Code<'_> {
    /// What messages call an allocation. It may be one of another program, whose label means nothing here.
    pub(crate) fn label(&self, label: u32) -> &str {
        self.labels.get(label as usize).map_or("an allocation", |label| &label.text)
    }
}

#[derive(Clone, Default)]
pub(crate) struct Function {
    pub name: String,
    pub entry: Pc,
    /// The first registers hold the arguments.
    pub arguments: u32,
    pub registers: u32,
}

pub(crate) struct Label {
    pub text: String,
    pub loc: Loc,
}

/// Something with an address and a name.
pub(crate) struct Global {
    pub label: u32,
    pub kind: Memory,
    /// `None` for dynamic workgroup memory.
    pub size: Option<u64>,
    /// The first bytes, which zeros follow; `None` leaves all of it uninitialized.
    pub initial: Option<Vec<u8>>,
    /// Offsets at which the address of a global, plus an addend, is stored.
    pub relocations: Vec<(u64, u32, i64)>,
}

/// What an allocation is, which says who may touch it and for how long.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Memory {
    /// A buffer of the launch file.
    #[default]
    Buffer,
    Global,
    /// What the kernel may free.
    Heap,
    Constant,
    Workgroup,
    Stack,
    /// The function with this index.
    Function(u32),
}

/// The consecutive registers that hold one value: [`lanes`](Self::lanes) numbers of [`width`](Self::width) bits.
///
/// A scalar or a pointer has one lane, and a vector its elements in row-major order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Regs {
    pub(crate) first: Reg,
    pub(crate) lanes: u32,
    pub(crate) width: u32,
}

impl Regs {
    /// How many numbers it holds.
    pub fn lanes(self) -> u32 {
        self.lanes
    }

    /// The bits of each number.
    pub fn width(self) -> u32 {
        self.width
    }

    /// Lane `index`; a scalar stands for all its lanes.
    pub fn lane(self, index: u32) -> Self {
        let index = if self.lanes == 1 { 0 } else { index };
        Self::scalar(self.first + index * self.words_per_lane(), self.width)
    }

    /// Part `index`, when it is cut into parts of `lanes`.
    pub(crate) fn part(self, index: u32, lanes: u32) -> Self {
        Self { lanes, ..self.lane(index * lanes) }
    }

    pub(crate) const NOTHING: Self = Self { first: 0, lanes: 0, width: 0 };

    pub(crate) fn scalar(first: Reg, width: u32) -> Self {
        Self { first, lanes: 1, width }
    }

    pub(crate) fn words_per_lane(self) -> u32 {
        self.width.div_ceil(64).max(1)
    }

    pub(crate) fn registers(self) -> std::ops::Range<Reg> {
        self.first..self.first + self.lanes * self.words_per_lane()
    }

    /// Each register, with the bits of it that are in use.
    #[inline(always)]
    pub(crate) fn words(self) -> impl Iterator<Item = (usize, u8)> {
        let mut left = 0;
        self.registers().map(move |register| {
            left = if left <= 64 { self.width } else { left - 64 };
            (register as usize, left.min(64) as u8)
        })
    }

    /// The bytes that it takes in memory, where each lane starts a new byte.
    pub(crate) fn bytes(self) -> u64 {
        u64::from(self.lanes) * u64::from(self.width.div_ceil(8))
    }
}

/// How a memory access takes part in synchronization.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    Plain,
    Volatile,
    /// An atomic access; `orders` makes a read acquire and a write release.
    Atomic {
        scope: Scope,
        orders: bool,
        role: Role,
    },
}

/// What an atomic access is half of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Alone,
    Update,
    CompareExchange,
    /// The compare-exchange that takes the guard of an initializer.
    Claim,
}

/// How much of a value may be undefined when it is stored to a launch buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Padding {
    /// Only what was loaded as [padding](crate::cell::Cell::may_be_padding).
    AsLoaded,
    /// It is a vector.
    SomeLanes,
    /// It is a piece of an aggregate.
    All,
}

/// What a work-item can ask about its launch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Builtin {
    WorkItemId(u8),
    WorkgroupId(u8),
    WorkgroupSize(u8),
    GridSize(u8),
    /// The position of the work-item in its workgroup, with x varying fastest.
    LinearId,
    WorkgroupItems,
    SubgroupSize,
    DynamicWorkgroupBytes,
}

/// Who waits for whom at an [`Inst::Meet`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Party {
    /// The flags are those of `gpu.barrier`.
    Workgroup { allows_exits: bool, unaligned: bool },
    /// The lanes of the subgroup that reach this instruction together.
    ActiveLanes,
    /// The lanes whose bits are set in this register.
    Lanes(Reg),
}

impl Party {
    pub(crate) fn is_workgroup(self) -> bool {
        matches!(self, Self::Workgroup { .. })
    }
}

/// Why an [`Inst::Evaluate`] has no result.
pub(crate) enum Undefined {
    Poison(&'static str),
    Fault(&'static str),
    /// The interpreter cannot compute it.
    Unknown(String),
}

pub(crate) type Numbers = SmallVec<[ApInt; 2]>;
pub(crate) type Semantics<'a> = std::rc::Rc<dyn Fn(&[ApInt]) -> Result<Numbers, Undefined> + 'a>;

/// Which bits of the results of an [`Evaluation`] an undefined bit of an input makes undefined. Poison spoils all of
/// them, or of several results with [`Spread::Moved`] those that get any of its bits.
#[derive(Clone, Copy)]
pub(crate) enum Spread {
    Everywhere,
    /// The bits of this many leading inputs are only moved about, so undefined ones move the same way.
    Moved(usize),
    /// The bit in its place and all higher ones, as a carry does.
    Upward,
}

/// An operation on numbers of any width: the slow, general way.
pub(crate) struct Evaluation<'a> {
    /// Scalars.
    pub inputs: Vec<Regs>,
    /// Scalars.
    pub outputs: Vec<Regs>,
    pub spread: Spread,
    pub semantics: Semantics<'a>,
}

pub(crate) struct Call {
    pub callee: Callee,
    pub arguments: Vec<Reg>,
    pub results: Vec<Reg>,
}

#[derive(Clone, Copy)]
pub(crate) enum Callee {
    Function(u32),
    Pointer(Reg),
}

pub(crate) struct Print {
    pub format: Vec<u8>,
    /// Each holds a word of a print record, except that a string is still its address.
    pub arguments: Vec<Reg>,
}

/// An exception with values in its message.
pub(crate) struct Formatted {
    pub kind: String,
    pub format: String,
    pub words: Vec<Reg>,
}

/// Why a work-item cannot go on.
#[derive(Clone)]
pub(crate) enum Stop {
    Throw {
        kind: String,
        message: String,
    },
    /// The same for another work-item. `ids` are the registers of its workgroup's id and its own, and in a fault
    /// their values.
    ThrowFor {
        kind: String,
        message: String,
        ids: [u32; 6],
    },
    Fault(String),
    /// The interpreter has no semantics for this op.
    Unsupported(String),
}

pub(crate) enum Inst<'a> {
    Constant {
        to: Reg,
        bits: u64,
    },
    Poison {
        to: Reg,
        width: u8,
        why: &'static str,
    },
    Undef {
        to: Reg,
        width: u8,
    },
    Move {
        to: Reg,
        from: Reg,
    },
    /// Pairs of destination and source, all read before any is written.
    Moves(Box<[(Reg, Reg)]>),
    Freeze {
        to: Reg,
        from: Reg,
    },
    Select {
        width: u8,
        to: Reg,
        condition: Reg,
        yes: Reg,
        no: Reg,
    },
    Int {
        op: IntOp,
        flags: PoisonFlags,
        width: u8,
        to: Reg,
        a: Reg,
        b: Reg,
    },
    Compare {
        relation: Relation,
        width: u8,
        to: Reg,
        a: Reg,
        b: Reg,
    },
    Resize {
        signed: bool,
        from_width: u8,
        width: u8,
        to: Reg,
        from: Reg,
    },
    /// `apply` gives a result that is right once it is rounded to `format`. A unary one ignores `b`.
    Float {
        apply: fn(f64, f64) -> f64,
        format: Format,
        to: Reg,
        a: Reg,
        b: Reg,
    },
    /// `outcomes` has a bit for each of less, equal, greater and unordered, from the lowest up.
    FloatCompare {
        outcomes: u8,
        format: Format,
        to: Reg,
        a: Reg,
        b: Reg,
    },
    Fma {
        format: Format,
        to: Reg,
        a: Reg,
        b: Reg,
        c: Reg,
    },
    Convert {
        source: Number,
        target: Number,
        to: Reg,
        from: Reg,
    },
    Evaluate(Box<Evaluation<'a>>),
    Builtin {
        to: Reg,
        which: Builtin,
    },

    AddressOf {
        to: Reg,
        global: u32,
    },
    /// The workgroup address of which `from` has at least the low 32 bits.
    WorkgroupAddress {
        to: Reg,
        from: Reg,
    },
    /// `kind` is [`Memory::Stack`], [`Memory::Heap`] or [`Memory::Global`].
    Allocate {
        to: Reg,
        size: Reg,
        kind: Memory,
        label: u32,
    },
    /// What `mem.free` does.
    FreeObject {
        address: Reg,
    },
    UsableSize {
        to: Reg,
        address: Reg,
    },
    Free {
        address: Reg,
    },
    SaveStack {
        to: Reg,
    },
    RestoreStack {
        from: Reg,
    },
    /// Faults unless `index` is below `size`, a dimension of the memref at `address`.
    CheckIndex {
        index: Reg,
        size: Reg,
        address: Reg,
    },
    Load {
        to: Regs,
        address: Reg,
        align: u32,
        mode: Mode,
    },
    Store {
        from: Regs,
        address: Reg,
        align: u32,
        mode: Mode,
        padding: Padding,
    },
    Copy {
        to: Reg,
        from: Reg,
        size: Reg,
        align: u32,
        may_overlap: bool,
    },
    Fill {
        to: Reg,
        byte: Reg,
        size: Reg,
        align: u32,
    },
    /// Starts or ends the inside of an atomic update, in whose loops the work-item does not give way.
    Critical(bool),
    Fence {
        scope: Scope,
        acquires: bool,
        releases: bool,
    },

    /// Waits for `party`, and shows them `shown`. With `orders`, it is a barrier for memory too.
    Meet {
        party: Party,
        shown: Regs,
        orders: bool,
    },
    /// What the member with this lane or linear id showed at the last meeting; poison if it was absent.
    Peek {
        to: Regs,
        member: Reg,
    },
    /// The lanes that were at the last meeting; with `voted`, only those that showed true.
    Attendance {
        to: Reg,
        voted: bool,
    },

    Jump(Pc),
    Branch {
        condition: Reg,
        yes: Pc,
        no: Pc,
    },
    /// The cases are sorted.
    Switch {
        value: Reg,
        cases: Box<[(u64, Pc)]>,
        default: Pc,
    },
    Call(Box<Call>),
    Return(Box<[Reg]>),
    Print(Box<Print>),
    ThrowFormatted(Box<Formatted>),
    Stop(Box<Stop>),
}
