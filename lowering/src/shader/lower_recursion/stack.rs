//! The explicit stack: one stack slot that grows upward, and the offset of its top.

use kopt_dialects::arith::IntPredicate;
use kopt_dialects::{Build, debug, mem};
use kopt_ir::{Body, Builder, Result, Type, Types, Value, Values};

use crate::slots::{Slot, size_in_memory};

/// Offsets have 32 bits, and a sum of two must not wrap.
const MAX_SIZE: u64 = 1 << 30;
/// The greatest alignment of a saved value.
const WORD: u64 = 8;

/// Where the parts of a piece of the stack lie.
#[derive(Default)]
pub(super) struct Layout {
    pub offsets: Vec<u64>,
    size: u64,
    pub align: u64,
}

impl Layout {
    pub(super) fn add(&mut self, size: u64, align: u64) {
        let offset = self.size.next_multiple_of(align.clamp(1, MAX_SIZE));
        self.offsets.push(offset);
        self.size = offset.saturating_add(size.max(1)).min(MAX_SIZE + 1);
        self.align = self.align.max(align);
    }
}

/// What a call has pushed: values, and in the last word the number of its continuation.
pub(super) struct Record {
    layout: Layout,
    types: Types,
}

/// Its top is always a multiple of `align`.
#[derive(Clone, Copy)]
pub(super) struct Stack {
    memory: Value,
    top: Slot,
    size: u64,
    align: u64,
}

impl Stack {
    /// An empty stack at the start of the function `ir`, for frames that need up to `align`.
    pub(super) fn new(ir: &mut Body, size: u32, align: u64) -> Result<Self> {
        let loc = ir.loc(ir.root());
        let start = ir.start_of(ir.entry().expect("a function with a body"));
        let top = Slot::new(ir, Type::I32, loc)?;
        let size = u64::from(size).min(MAX_SIZE);
        let align = align.clamp(WORD, MAX_SIZE);
        let b = &mut Builder::new(ir, start, loc);
        let memory = mem::Alloca::build(b, size, align);
        let zero = b.zero(Type::I32);
        top.store(b, zero);
        Ok(Self { memory, top, size, align })
    }

    fn rounded(self, layout: &Layout) -> i64 {
        layout.size.next_multiple_of(self.align) as i64
    }

    fn pointer(self, b: &mut Builder, offset: Value) -> Value {
        let offset = b.zext(offset, Type::I64);
        b.offset(self.memory, offset)
    }

    /// Takes room for `layout`, or raises an exception. Gives the address of that room.
    pub(super) fn allocate(self, b: &mut Builder, layout: &Layout) -> Value {
        let start = self.top.load(b);
        let end = b.addi(start, self.rounded(layout));
        let fits = b.cmpi(IntPredicate::Ule, end, self.size as i64);
        let kind = b.ident("stack-overflow");
        let message =
            b.ident(&format!("the recursion needs more than {} bytes; raise --stack-size", self.size));
        debug::Assert::build(b, fits, kind, message);
        self.top.store(b, end);
        self.pointer(b, start)
    }

    /// Undoes [`Self::allocate`], and gives the same address.
    pub(super) fn release(self, b: &mut Builder, layout: &Layout) -> Value {
        let end = self.top.load(b);
        let start = b.subi(end, self.rounded(layout));
        self.top.store(b, start);
        self.pointer(b, start)
    }

    pub(super) fn is_empty(self, b: &mut Builder) -> Value {
        let top = self.top.load(b);
        b.cmpi(IntPredicate::Eq, top, 0)
    }

    /// Pushes `values`, and the number of the `continuation` that pops them.
    pub(super) fn push(self, b: &mut Builder, values: &[Value], continuation: usize) -> Result<Record> {
        let mut layout = Layout::default();
        for &value in values {
            let size = size_in_memory(b, b.ty(value), b.loc)?;
            layout.add(size, size.next_power_of_two().min(WORD));
        }
        layout.add(4, 4);
        let start = self.allocate(b, &layout);
        for (&value, &offset) in values.iter().zip(&layout.offsets) {
            let pointer = b.offset(start, offset as i64);
            b.store(value, pointer, alignment(offset));
        }
        let number = b.int(Type::I32, continuation as i64);
        let last = b.offset(start, self.rounded(&layout) - 4);
        b.store(number, last, 4);
        Ok(Record { layout, types: b.types(values) })
    }

    /// The number of the continuation in the top record.
    pub(super) fn continuation(self, b: &mut Builder) -> Value {
        let top = self.top.load(b);
        let last = b.subi(top, 4);
        let pointer = self.pointer(b, last);
        b.load(pointer, Type::I32, 4)
    }

    /// Gives the values of the top record back.
    pub(super) fn pop(self, b: &mut Builder, record: &Record) -> Values {
        let start = self.release(b, &record.layout);
        let load = |(&ty, &offset): (&Type, &u64)| {
            let pointer = b.offset(start, offset as i64);
            b.load(pointer, ty, alignment(offset))
        };
        record.types.iter().zip(&record.layout.offsets).map(load).collect()
    }
}

fn alignment(offset: u64) -> u64 {
    1 << (offset | WORD).trailing_zeros()
}
