//! Stack slots, addresses and accesses.

use kopt_ir::accept::Int;
use kopt_ir::props::{Array, I32Array};
use kopt_ir::text::{ParsedOp, Parser, Printer, Syntax, ValueNames};
use kopt_ir::{Attr, AttrKind, Body, Context, Ident, Op, Point, Result, Traits, Type, Value, Verify, op};

use super::{
    ACCESS_GROUP, AtomicOp, DEREFERENCEABLE, Ints, LlvmType, Ordering, PTR, Pointer, Pointers, Stored,
    address_space, is_sized, lane, literal_struct, part,
};

/// Checks the property `alignment` of `op`.
pub(super) fn verify_alignment(ir: &Body, op: Op) -> Result<()> {
    match ir.named_attr(op, "alignment").and_then(|bytes| bytes.as_i64(ir)) {
        Some(bytes) if bytes != 0 && !u32::try_from(bytes).is_ok_and(u32::is_power_of_two) => {
            Err(ir.error(op, "alignment attribute is not a power of 2 below 2^32"))
        }
        _ => Ok(()),
    }
}

/// A stack slot for `count` values.
#[op("llvm.alloca")]
#[format("(`inalloca` $inalloca^)? $count `x` $elem_type attr-dict `:` functional-type($count, $result)")]
#[implements(Verify)]
pub struct Alloca {
    count: Operand<Int>,
    alignment: Property<Option<i64>>,
    elem_type: Property<Type>,
    inalloca: Property<bool>,
    #[effects(allocate)]
    result: Output<Pointer>,
}

impl Verify for Alloca {
    fn verify(self, ir: &Body) -> Result<()> {
        if !is_sized(ir, self.elem_type(ir)) && self.elem_type(ir).as_vector(ir).is_none() {
            return Err(ir.error(self, "needs an element type that LLVM can hold in memory"));
        }
        verify_alignment(ir, *self)
    }
}

/// Where the stack slots for `op` go.
pub(crate) fn frame_start(ir: &Body, op: Op) -> Point {
    let scope = ir.ancestors(op).find(|&outer| ir.has(outer, Traits::STACK_SCOPE)).unwrap_or(ir.root());
    ir.start_of(ir.first_block(ir.regions(scope)[0]).expect("the block around the op"))
}

/// The address of a part of one of the values of `elem_type` that follow each other at `base`.
#[op("llvm.getelementptr")]
#[traits(PURE)]
#[implements(Syntax, Verify)]
pub struct GetElementPtr {
    base: Operand<Pointers>,
    dynamic_indices: Operands<Ints>,
    /// The least `i32` stands for the next of the operands.
    #[name("rawConstantIndices")]
    constant_indices: Property<I32Array>,
    elem_type: Property<Type>,
    #[name("noWrapFlags")]
    no_wrap: Property<Option<u32>>,
    result: Output<Pointers>,
}

const DYNAMIC_INDEX: i64 = i32::MIN as i64;
const INBOUNDS: u32 = 3;
const NO_WRAP_FLAGS: [(&str, u32); 3] = [("inbounds", INBOUNDS), ("nusw", 2), ("nuw", 4)];

/// One index of a [`GetElementPtr`].
#[derive(Clone, Copy)]
pub enum GepIndex {
    /// A number.
    Constant(i64),
    /// An operand.
    Dynamic(Value),
}

impl GetElementPtr {
    /// All indices, in order.
    pub fn indices(self, ir: &Body) -> impl Iterator<Item = GepIndex> {
        let mut dynamic = self.dynamic_indices(ir).iter().copied();
        self.constant_indices(ir).iter().filter_map(move |&index| match index {
            DYNAMIC_INDEX => dynamic.next().map(GepIndex::Dynamic),
            _ => Some(GepIndex::Constant(index)),
        })
    }

    /// Whether the result is poison outside the object of `base`.
    pub fn is_inbounds(self, ir: &Body) -> bool {
        self.no_wrap(ir).is_some_and(|flags| flags & INBOUNDS == INBOUNDS)
    }
}

impl Syntax for GetElementPtr {
    fn parse(p: &mut Parser, op: &mut ParsedOp) -> Result<()> {
        let mut flags = 0;
        while !p.at("%") && (flags == 0 || p.eat("|")) && !p.eat("none") {
            flags |= NO_WRAP_FLAGS[p.keyword_of(&NO_WRAP_FLAGS.map(|(keyword, _)| keyword))?].1;
        }
        op.set::<u32>("noWrapFlags", flags);
        let mut names = ValueNames::from_elem(p.operand()?, 1);
        let mut indices = Vec::new();
        p.list("[", "]", |p| {
            if p.at("%") {
                names.push(p.operand()?);
                indices.push(DYNAMIC_INDEX);
                return Ok(());
            }
            let index = p.integer()?;
            if index <= DYNAMIC_INDEX || index > i32::MAX.into() {
                return Err(p.error("a constant index must fit 32 bits"));
            }
            indices.push(index);
            Ok(())
        })?;
        op.set::<I32Array>("rawConstantIndices", &indices);
        p.attr_dict(op)?;
        let (inputs, results) = p.enclosed(":", ",", Parser::functional_type)?;
        op.set::<Type>("elem_type", p.ty()?);
        let operands = p.resolve_all(&names, &inputs)?;
        op.add_operands("base", &operands[..1]);
        op.add_operands("dynamic_indices", &operands[1..]);
        op.results.extend(results);
        Ok(())
    }

    fn print(self, ir: &Body, p: &mut Printer) {
        let mut left = self.no_wrap(ir).unwrap_or(0);
        let mut separator = " ";
        for (keyword, bits) in NO_WRAP_FLAGS {
            if left & bits == bits {
                p.display(format_args!("{separator}{keyword}"));
                left &= !bits;
                separator = "|";
            }
        }
        p.list(" ", "", [self.base(ir)], Printer::value);
        p.list("[", "]", self.indices(ir), |p, index| match index {
            GepIndex::Constant(number) => p.integer(number),
            GepIndex::Dynamic(value) => p.value(value),
        });
        p.attr_dict(ir, self, &["rawConstantIndices", "elem_type", "noWrapFlags"]);
        p.text(" : ");
        p.functional_type(&ir.types(ir.operands(*self)), &ir.result_types(*self));
        p.list(", ", "", [self.elem_type(ir)], Printer::ty);
    }
}

impl Verify for GetElementPtr {
    fn verify(self, ir: &Body) -> Result<()> {
        let dynamic = self.constant_indices(ir).iter().filter(|&&index| index == DYNAMIC_INDEX).count();
        let result = ir.ty(self.result(ir));
        let lanes = || ir.operands(*self).iter().filter_map(|&operand| ir.ty(operand).lanes(ir));
        let step = |ty: Type, index| match (LlvmType::of(ir, ty), index) {
            (Some(LlvmType::Array(element, _)), _) => Some(element),
            (_, _) if ty.lanes(ir).is_some() => Some(lane(ir, ty)),
            (_, GepIndex::Constant(field)) => part(ir, ty, field),
            (_, GepIndex::Dynamic(_)) => None,
        };
        let problem = if dynamic != self.dynamic_indices(ir).len() {
            "expected as many dynamic indices as specified in 'rawConstantIndices'"
        } else if !is_sized(ir, self.elem_type(ir)) {
            "needs an element type that LLVM can hold in memory"
        } else if self.indices(ir).skip(1).try_fold(self.elem_type(ir), step).is_none() {
            "has an index that leads to no part of its element type; that of a struct must be constant"
        } else if address_space(ir, result) != address_space(ir, ir.ty(self.base(ir)))
            || lanes().next() != result.lanes(ir)
            || lanes().any(|count| Some(count) != result.lanes(ir))
        {
            "gives a pointer into the address space of its base, for each lane of its operands"
        } else if self.no_wrap(ir).is_some_and(|flags| flags & INBOUNDS == 1) {
            "cannot have 'inbounds_flag' without 'nusw'"
        } else {
            return Ok(());
        };
        Err(ir.error(self, problem))
    }
}

/// Reads memory.
#[op("llvm.load")]
#[implements(Syntax, Verify)]
pub struct Load {
    address: Operand<Pointer>,
    alignment: Property<Option<i64>>,
    #[name("volatile_")]
    volatile: Property<bool>,
    nontemporal: Property<bool>,
    invariant: Property<bool>,
    #[name("invariantGroup")]
    invariant_group: Property<bool>,
    #[default(Ordering::NotAtomic)]
    ordering: Property<Ordering>,
    syncscope: Property<Option<Ident>>,
    dereferenceable: Property<Option<Attr>>,
    access_groups: Property<Option<Array>>,
    alias_scopes: Property<Option<Array>>,
    noalias_scopes: Property<Option<Array>>,
    tbaa: Property<Option<Array>>,
    result: Output<Stored>,
}

impl Syntax for Load {
    fn parse(p: &mut Parser, op: &mut ParsedOp) -> Result<()> {
        op.set::<bool>("volatile_", p.eat("volatile"));
        let address = p.operand()?;
        if p.eat("atomic") {
            if p.eat("syncscope") {
                p.enclosed("(", ")", |p| p.property(op, "syncscope"))?;
            }
            p.property(op, "ordering")?;
        }
        op.set::<bool>("invariant", p.eat("invariant"));
        op.set::<bool>("invariantGroup", p.eat("invariant_group"));
        if p.eat("dereferenceable") {
            op.set::<Attr>(
                "dereferenceable",
                Attr::dialect(p.cx(), &DEREFERENCEABLE, &p.params(&DEREFERENCEABLE)?),
            );
        }
        p.attr_dict(op)?;
        let pointer = p.enclosed(":", "->", Parser::ty)?;
        op.add_operands("address", &[p.resolve(address, pointer)?]);
        op.results.push(p.ty()?);
        Ok(())
    }

    fn print(self, ir: &Body, p: &mut Printer) {
        p.text(if self.volatile(ir) { " volatile " } else { " " });
        p.value(self.address(ir));
        if self.ordering(ir) != Ordering::NotAtomic {
            p.text(" atomic");
            if let Some(scope) = self.syncscope(ir) {
                p.list(" syncscope(", ")", [scope.as_str(ir)], |p, scope| p.string(scope));
            }
            p.display(format_args!(" {}", self.ordering(ir).keyword()));
        }
        p.text(if self.invariant(ir) { " invariant" } else { "" });
        p.text(if self.invariant_group(ir) { " invariant_group" } else { "" });
        if let Some(AttrKind::Dialect(bytes)) = self.dereferenceable(ir).map(|bytes| bytes.kind(ir)) {
            p.text(" dereferenceable");
            p.params(bytes);
        }
        p.attr_dict(
            ir,
            self,
            &["volatile_", "syncscope", "ordering", "invariant", "invariantGroup", "dereferenceable"],
        );
        p.list(" : ", " -> ", [ir.ty(self.address(ir))], Printer::ty);
        p.ty(ir.ty(self.result(ir)));
    }
}

/// Writes memory.
#[op("llvm.store")]
#[format(
    "(`volatile` $volatile^)? $value `,` $address (`atomic` (`syncscope` `(` $syncscope^ `)`)? $ordering^)? (`invariant_group` $invariant_group^)? attr-dict `:` type($value) `,` type($address)"
)]
#[implements(Verify)]
pub struct Store {
    value: Operand<Stored>,
    address: Operand<Pointer>,
    alignment: Property<Option<i64>>,
    #[name("volatile_")]
    volatile: Property<bool>,
    nontemporal: Property<bool>,
    #[name("invariantGroup")]
    invariant_group: Property<bool>,
    #[default(Ordering::NotAtomic)]
    ordering: Property<Ordering>,
    syncscope: Property<Option<Ident>>,
    access_groups: Property<Option<Array>>,
    alias_scopes: Property<Option<Array>>,
    noalias_scopes: Property<Option<Array>>,
    tbaa: Property<Option<Array>>,
}

/// Whether `ty` is a pointer, or a number whose width is a power of two of bytes.
fn is_atomic_type(cx: &Context, ty: Type) -> bool {
    ty.lanes(cx).is_none()
        && (address_space(cx, ty).is_some()
            || ty.scalar_width().is_some_and(|width| width >= 8 && width.is_power_of_two()))
}

fn verify_access(ir: &Body, op: Op, value: Value, ordering: Ordering, excluded: Ordering) -> Result<()> {
    let groups = ir.named_attr(op, "access_groups").and_then(|list| list.as_array(ir)).unwrap_or_default();
    let problem = match ordering {
        _ if !groups.iter().all(|&group| group.as_dialect(ir, &ACCESS_GROUP).is_some()) => {
            "expects each of its access groups to be an #llvm.access_group".to_owned()
        }
        Ordering::NotAtomic if ir.named_attr(op, "syncscope").is_some() => {
            "expected syncscope to be null for non-atomic access".to_owned()
        }
        Ordering::NotAtomic => return verify_alignment(ir, op),
        _ if !is_atomic_type(ir, ir.ty(value)) => {
            format!("unsupported type '{}' for atomic access", ir.ty(value).display(ir))
        }
        _ if [Ordering::Consume, Ordering::AcqRel, excluded].contains(&ordering) => {
            format!("unsupported ordering '{}'", ordering.keyword())
        }
        _ if ir.named_attr(op, "alignment").is_none() => "expected alignment for atomic access".to_owned(),
        _ => return verify_alignment(ir, op),
    };
    Err(ir.error(op, problem))
}

impl Verify for Load {
    fn verify(self, ir: &Body) -> Result<()> {
        if self.dereferenceable(ir).is_some_and(|bytes| bytes.as_dialect(ir, &DEREFERENCEABLE).is_none()) {
            return Err(ir.error(self, "attribute 'dereferenceable' must be a '#llvm.dereferenceable'"));
        }
        if self.dereferenceable(ir).is_some() && ir.ty(self.result(ir)).as_dialect(ir, &PTR).is_none() {
            return Err(ir.error(self, "is 'dereferenceable', so it must give a pointer"));
        }
        verify_access(ir, *self, self.result(ir), self.ordering(ir), Ordering::Release)
    }
}

impl Verify for Store {
    fn verify(self, ir: &Body) -> Result<()> {
        verify_access(ir, *self, self.value(ir), self.ordering(ir), Ordering::Acquire)
    }
}

fn verify_ordered(ir: &Body, op: Op, ordering: Ordering) -> Result<()> {
    if ordering < Ordering::Monotonic || ordering == Ordering::Consume {
        return Err(ir.error(op, "expected at least 'monotonic' ordering"));
    }
    verify_alignment(ir, op)
}

/// Combines `value` with memory in one step, and gives what was there.
#[op("llvm.atomicrmw")]
#[format(
    "(`volatile` $volatile^)? $bin_op $address `,` $value (`syncscope` `(` $syncscope^ `)`)? $ordering attr-dict `:` type($address) `,` type($value)"
)]
#[implements(Verify)]
pub struct AtomicRmw {
    address: Operand<Pointer>,
    value: Operand<Stored>,
    bin_op: Property<AtomicOp>,
    ordering: Property<Ordering>,
    syncscope: Property<Option<Ident>>,
    alignment: Property<Option<i64>>,
    #[name("volatile_")]
    volatile: Property<bool>,
    access_groups: Property<Option<Array>>,
    alias_scopes: Property<Option<Array>>,
    noalias_scopes: Property<Option<Array>>,
    tbaa: Property<Option<Array>>,
    #[same_type(value)]
    result: Output<Stored>,
}

impl Verify for AtomicRmw {
    fn verify(self, ir: &Body) -> Result<()> {
        let ty = ir.ty(self.value(ir));
        let operation = self.bin_op(ir);
        let fits = match operation {
            AtomicOp::Exchange => is_atomic_type(ir, ty),
            _ if operation.keyword().starts_with('f') => lane(ir, ty).is_float(),
            _ => matches!(ty.int_width(), Some(8 | 16 | 32 | 64)),
        };
        if !fits {
            return Err(
                ir.error(self, format!("cannot apply '{}' to '{}'", operation.keyword(), ty.display(ir)))
            );
        }
        verify_ordered(ir, *self, self.ordering(ir))
    }
}

fn with_flag(cx: &Context, ty: Type) -> Option<Type> {
    Some(literal_struct(cx, &[ty, Type::I1]))
}

/// Writes `desired` if memory holds `expected`, in one step. It gives what was there, and whether it wrote.
#[op("llvm.cmpxchg")]
#[format(
    "(`weak` $weak^)? (`volatile` $volatile^)? $address `,` $expected `,` $desired (`syncscope` `(` $syncscope^ `)`)? $success_ordering $failure_ordering attr-dict `:` type($address) `,` type($desired)"
)]
#[implements(Verify)]
pub struct CmpXchg {
    address: Operand<Pointer>,
    #[same_type(desired)]
    expected: Operand<Stored>,
    desired: Operand<Stored>,
    success_ordering: Property<Ordering>,
    failure_ordering: Property<Ordering>,
    syncscope: Property<Option<Ident>>,
    alignment: Property<Option<i64>>,
    weak: Property<bool>,
    #[name("volatile_")]
    volatile: Property<bool>,
    access_groups: Property<Option<Array>>,
    alias_scopes: Property<Option<Array>>,
    noalias_scopes: Property<Option<Array>>,
    tbaa: Property<Option<Array>>,
    #[type_from(desired, with_flag)]
    result: Output<Stored>,
}

impl Verify for CmpXchg {
    fn verify(self, ir: &Body) -> Result<()> {
        let ty = ir.ty(self.desired(ir));
        if ty.is_float() || !is_atomic_type(ir, ty) {
            return Err(ir.error(self, format!("cannot exchange a '{}'", ty.display(ir))));
        }
        if matches!(self.failure_ordering(ir), Ordering::Release | Ordering::AcqRel) {
            return Err(ir.error(self, "failure ordering cannot be 'release' or 'acq_rel'"));
        }
        verify_ordered(ir, *self, self.success_ordering(ir))?;
        verify_ordered(ir, *self, self.failure_ordering(ir))
    }
}

/// Orders the accesses around it.
#[op("llvm.fence")]
#[format("(`syncscope` `(` $syncscope^ `)`)? $ordering attr-dict")]
#[implements(Verify)]
pub struct Fence {
    ordering: Property<Ordering>,
    syncscope: Property<Option<Ident>>,
}

impl Verify for Fence {
    fn verify(self, ir: &Body) -> Result<()> {
        if self.ordering(ir) < Ordering::Acquire {
            return Err(ir.error(self, "can be given only acquire, release, acq_rel, and seq_cst orderings"));
        }
        Ok(())
    }
}
