//! The two records in which AMD's runtime describes a launch: HSA's dispatch packet and the implicit arguments.
//!
//! A record becomes a stack slot with the fields that every target has, which optimization dissolves. The others,
//! such as the addresses of queues, exist only on AMD's runtime. So each read of the record is checked first:
//!
//! | the record is | on `amdgpu` | elsewhere |
//! |---|---|---|
//! | read only at known fields | a stack slot | a stack slot |
//! | read at another field | left | that read is `debug.unsupported` |
//! | read at an offset that is not constant | left | that read asserts that it hits a known field |
//! | passed on, or stored where it is lost from sight | left | left, to be tried again after inlining |

use std::ops::Range;

use kopt_dialects::arith::{self, IntPredicate};
use kopt_dialects::gpu::{Dim, GridId};
use kopt_dialects::mem::{self, Space, linkage};
use kopt_dialects::target::Arch;
use kopt_dialects::{Build, debug};
use kopt_ir::{Body, Builder, Code, Op, Type, Value};
use rustc_hash::FxHashMap;

use crate::Call;
use crate::opencl::{dimensions, global_size};
use crate::values::grid_value;

struct Record {
    name: &'static str,
    size: u64,
    /// The bytes that have their values. Those that no field covers are zero.
    known: Range<i64>,
    fields: &'static [Field],
}

#[derive(Clone, Copy)]
enum Field {
    /// At an offset, an integer of a type for each dimension.
    Sizes(i64, Type, fn(&mut Builder, Dim) -> Value),
    /// At an offset, the number of dimensions in 16 bits.
    Dimensions(i64),
}

fn workgroup_size(b: &mut Builder, dim: Dim) -> Value {
    grid_value(b, GridId::BlockDim, dim, Type::I64)
}

fn workgroup_count(b: &mut Builder, dim: Dim) -> Value {
    grid_value(b, GridId::GridDim, dim, Type::I64)
}

pub(super) fn dispatch_packet(c: &mut Call) -> Option<Value> {
    const FIELDS: &[Field] = &[
        Field::Dimensions(2),
        Field::Sizes(4, Type::I16, workgroup_size),
        Field::Sizes(12, Type::I32, global_size),
    ];
    Record { name: "dispatch packet", size: 64, known: 2..24, fields: FIELDS }.raise(c)
}

/// The global offsets are zero, and so are the sizes of partial workgroups.
pub(super) fn implicit_arguments(c: &mut Call) -> Option<Value> {
    const FIELDS: &[Field] = &[
        Field::Sizes(0, Type::I32, workgroup_count),
        Field::Sizes(12, Type::I16, workgroup_size),
        Field::Dimensions(64),
    ];
    // Before version 5, the record starts with the global offsets.
    let is_old =
        linkage::flag(c.scope.module, "amdhsa_code_object_version").is_some_and(|version| version < 500);
    let (known, fields) = if is_old { (0..24, &[][..]) } else { (0..72, FIELDS) };
    Record { name: "implicit arguments", size: 256, known, fields }.raise(c)
}

/// An op that reads from a record.
struct Read {
    op: Op,
    ptr: Value,
    /// Where it starts, if that is constant.
    offset: Option<i64>,
    size: i64,
}

impl Record {
    fn raise(&self, c: &mut Call) -> Option<Value> {
        let ptr = *c.results(c.op).to_vec().first()?;
        let is_known = |read: &Read| {
            read.offset
                .is_some_and(|start| self.known.contains(&start) && start + read.size <= self.known.end)
        };
        let mut doubtful = reads(c, ptr)?;
        doubtful.retain(|read| !is_known(read));
        if !doubtful.is_empty() && c.is_for(Arch::Amdgpu) {
            return None;
        }
        let slot = self.build(c);
        for read in doubtful {
            self.check(&mut Builder::before(c, read.op), &read, slot);
        }
        Some(slot)
    }

    fn build(&self, b: &mut Builder) -> Value {
        let slot = mem::Alloca::build(b, self.size, 8);
        let zero = b.int(Type::I8, 0);
        let bytes = b.int(Type::I64, self.size as i64);
        mem::Fill::build(b, slot, zero, bytes, 8);
        let store = |b: &mut Builder, value: Value, ty: Type, start: i64, index: i64| {
            let size = mem::size_of(b, ty).expect("an integer");
            let value = b.zext(value, ty);
            let field = b.offset(slot, start + index * size as i64);
            b.store(value, field, size);
        };
        for &field in self.fields {
            match field {
                Field::Sizes(start, ty, size) => {
                    for (index, &dim) in (0..).zip(Dim::ALL) {
                        let value = size(b, dim);
                        store(b, value, ty, start, index);
                    }
                }
                Field::Dimensions(start) => {
                    let value = dimensions(b);
                    store(b, value, Type::I16, start, 0);
                }
            }
        }
        slot
    }

    /// Builds, before `read`, what keeps it from a field that `slot` lacks.
    fn check(&self, b: &mut Builder, read: &Read, slot: Value) {
        let place = read.offset.map_or("a field".to_owned(), |offset| format!("byte {offset}"));
        let message =
            format!("the kernel reads {place} of the {}, which only AMD's runtime provides", self.name);
        if read.offset.is_some() {
            let help = "only the sizes of the grid and of the workgroup are known on other targets";
            debug::unsupported(b, Code::ForeignOp, &message, Some(help), &[]);
            return;
        }
        // The pointer may be a choice between records, so an address outside of this one is none of its business.
        let [address, start] = [read.ptr, slot].map(|ptr| {
            let generic = b.cast_ptr(ptr, Space::Generic);
            mem::ToInt::build(b, generic)
        });
        let offset = b.subi(address, start);
        let is_elsewhere = b.cmpi(IntPredicate::Uge, offset, self.size as i64);
        let inside = b.subi(offset, self.known.start);
        let is_known =
            b.cmpi(IntPredicate::Ult, inside, (self.known.end - self.known.start - read.size + 1).max(0));
        let is_right = b.ori(is_elsewhere, is_known);
        let [kind, message] = ["unsupported", &message].map(|text| b.ident(text));
        debug::Assert::build(b, is_right, kind, message);
    }
}

/// All reads through pointers that are made of `record`, unless one of those pointers is lost from sight.
fn reads(ir: &Body, record: Value) -> Option<Vec<Read>> {
    let mut offsets = FxHashMap::<Value, Option<i64>>::default();
    let mut found = Vec::new();
    let mut pending = vec![(record, Some(0))];
    while let Some((ptr, offset)) = pending.pop() {
        let offset = match offsets.get(&ptr) {
            Some(&known) if known.is_none() || known == offset => continue,
            Some(_) => None,
            None => offset,
        };
        offsets.insert(ptr, offset);
        for operand in ir.uses(ptr) {
            let op = ir.user(operand);
            if let Some(arg) = ir.receiving_arg(operand) {
                pending.push((arg, offset));
            } else if let Some(step) = ir.cast::<mem::Offset>(op) {
                let sum = offset.zip(ir.const_i64(step.bytes(ir))).and_then(|(x, y)| x.checked_add(y));
                pending.push((step.result(ir), sum));
            } else if ir.is::<mem::Cast>(op) || ir.is::<arith::Select>(op) {
                pending.push((ir.result(op), offset));
            } else if let Some(load) = ir.cast::<mem::Load>(op) {
                found.push((op, ptr, mem::size_of(ir, ir.ty(load.result(ir)))?));
            } else if let Some(copy) = ir.cast::<mem::Copy>(op).filter(|copy| copy.to(ir) != ptr) {
                found.push((op, ptr, ir.const_u64(copy.size(ir))?.min(1 << 32)));
            } else {
                let store = ir.cast::<mem::Store>(op).filter(|store| store.ptr(ir) != ptr)?;
                pending
                    .extend(loads_of_variable(ir, store.ptr(ir))?.into_iter().map(|loaded| (loaded, offset)));
            }
        }
    }
    found.sort_unstable();
    found.dedup();
    Some(
        found
            .into_iter()
            .map(|(op, ptr, size)| Read { op, ptr, offset: offsets[&ptr], size: size as i64 })
            .collect(),
    )
}

/// What is loaded from `place`, if it is a stack slot that is only loaded from and stored to: a variable of
/// unoptimized code.
fn loads_of_variable(ir: &Body, place: Value) -> Option<Vec<Value>> {
    ir.def::<mem::Alloca>(place)?;
    let mut loaded = Vec::new();
    for user in ir.users(place) {
        if let Some(load) = ir.cast::<mem::Load>(user) {
            loaded.push(load.result(ir));
        } else if !ir.is_dead(user) && ir.cast::<mem::Store>(user)?.value(ir) == place {
            return None;
        }
    }
    Some(loaded)
}
