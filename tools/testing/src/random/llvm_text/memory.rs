//! Memory in every address space, atomics, barriers and managed objects.
//!
//! Every pointer in scope points at a region of [`REGION_BYTES`] initialized bytes, aligned to 8, that is
//! either read-only or the work-item's own. Any type may be read anywhere in it.

use std::fmt::{self, Write};

use rand::Rng;

use super::Generator;
use super::values::{Type, Value};
use crate::case::{MAX_BLOCK, TABLE_WORDS, WORDS_PER_ITEM};
use crate::writer::{Dice, emit, named, typed};

pub(super) const REGION_BYTES: u32 = 8 * TABLE_WORDS as u32;

/// It displays with its type.
#[derive(Clone)]
pub(super) struct Pointer {
    name: String,
    /// LLVM's number for the address space.
    space: u32,
    is_writable: bool,
}

impl Pointer {
    pub(super) fn writable(name: &str, space: u32) -> Self {
        Self { name: name.to_owned(), space, is_writable: true }
    }

    pub(super) fn read_only(name: &str, space: u32) -> Self {
        Self { is_writable: false, ..Self::writable(name, space) }
    }
}

impl fmt::Display for Pointer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.space {
            0 => write!(f, "ptr {}", self.name),
            space => write!(f, "ptr addrspace({space}) {}", self.name),
        }
    }
}

impl Generator {
    pub(super) fn declare_memory(&mut self) {
        let words = [(); TABLE_WORDS].map(|()| format!("i64 {}", self.rng.random::<i64>())).join(", ");
        _ = writeln!(
            self.module,
            "@constants = internal addrspace(1) constant [{TABLE_WORDS} x i64] [{words}], align 8"
        );
        _ = writeln!(
            self.module,
            "@tile = internal addrspace(3) global [{} x i8] undef, align 8",
            MAX_BLOCK * REGION_BYTES
        );
        for _ in 0..TABLE_WORDS {
            let counter = (self.pick(&["add", "sub", "xor", "or", "max", "min", "umax"]), self.atomic_type());
            self.counters.push(counter);
        }
    }

    fn atomic_type(&mut self) -> Type {
        Type::int(self.pick(&[8, 16, 32, 32, 32, 64, 64]))
    }

    pub(super) fn add_kernel_regions(&mut self) {
        emit!(
            self,
            "%mine = getelementptr inbounds [{WORDS_PER_ITEM} x i64], ptr addrspace(1) %out, i32 %id"
        );
        emit!(
            self,
            "%shared = getelementptr inbounds [{REGION_BYTES} x i8], ptr addrspace(3) @tile, i32 %item"
        );
        self.scope.pointers.extend([Pointer::read_only("%in", 1), Pointer::read_only("%table", 0)]);
        self.scope.pointers.push(Pointer::writable("%mine", 1));
        self.add_region(Pointer::writable("%shared", 3));
        // A value with high bits that differs between work-items.
        let word = self.load(&Pointer::read_only("%in", 1), Type::I64);
        let id = named!(self, "zext i32 %id to i64");
        let odd = self.rng.random::<i64>() | 1;
        let spread = named!(self, "mul i64 {id}, {odd}");
        let mixed = typed!(self, Type::I64, "xor {word}, {spread}");
        self.scope.values.push(mixed);
    }

    pub(super) fn add_stack_region(&mut self) {
        self.scope.pointers.push(Pointer::read_only("@constants", 1));
        let slot = self.stack_slot(&format!("[{REGION_BYTES} x i8]"));
        self.add_region(Pointer::writable(&slot, 0));
    }

    /// Initializes a new region.
    fn add_region(&mut self, region: Pointer) {
        if self.one_in(2) {
            let byte = self.operand(Type::int(8));
            emit!(self, "call void @llvm.memset({region}, {byte}, i64 {REGION_BYTES}, i1 false)");
        } else {
            let source = self.any_pointer(false);
            emit!(self, "call void @llvm.memcpy({region}, {source}, i64 {REGION_BYTES}, i1 false)");
        }
        self.scope.pointers.push(region);
    }

    /// Reads back a little of each region that is about to vanish.
    pub(super) fn observe_regions(&mut self) {
        for pointer in
            self.scope.pointers.clone().iter().filter(|pointer| pointer.is_writable && pointer.space != 1)
        {
            let word = self.load(pointer, Type::I64);
            self.observe(&word);
        }
    }

    pub(super) fn any_pointer(&mut self, must_be_writable: bool) -> Pointer {
        let fitting = self.scope.pointers.iter().filter(|pointer| pointer.is_writable || !must_be_writable);
        self.pick(&fitting.cloned().collect::<Vec<_>>())
    }

    /// The name of a generic pointer to a writable region.
    pub(super) fn generic_pointer(&mut self) -> String {
        match self.any_pointer(true) {
            Pointer { name, space: 0, .. } => name,
            pointer => named!(self, "addrspacecast {pointer} to ptr"),
        }
    }

    pub(super) fn add_generic_pointer(&mut self, name: &str) {
        self.scope.pointers.push(Pointer::writable(name, 0));
    }

    /// A multiple of `align` at which `size` bytes fit in `region`.
    fn address(&mut self, region: &Pointer, size: u32, align: u32) -> Pointer {
        let ty = self.pick(&[Type::I32, Type::I64]);
        let index = self.bounded(ty, (REGION_BYTES - size) / align + 1);
        self.element(region, Type::int(8 * align), &index)
    }

    /// The address of an element of `region`, as an array of `ty`.
    pub(super) fn element(&mut self, region: &Pointer, ty: Type, index: &Value) -> Pointer {
        Pointer { name: named!(self, "getelementptr inbounds {ty}, {region}, {index}"), ..region.clone() }
    }

    /// A place for a `ty`, and its alignment, which may be less than natural.
    fn place(&mut self, region: &Pointer, ty: Type) -> (Pointer, u32) {
        let size = (ty.bits * ty.lanes).div_ceil(8);
        let natural = size.next_power_of_two().min(8);
        let align = if self.one_in(5) { self.pick(&[1, 2, 4]).min(natural) } else { natural };
        (self.address(region, size, align), align)
    }

    /// A type whose every bit pattern is a value, so that it may be read from anywhere.
    fn memory_type(&mut self) -> Type {
        let ty = self.any_type();
        Type { bits: ty.bits.next_multiple_of(8), ..ty }
    }

    fn load(&mut self, region: &Pointer, ty: Type) -> Value {
        let (address, align) = self.place(region, ty);
        let value = typed!(self, ty, "load {ty}, {address}, align {align}");
        if ty.is_float { self.tame(value) } else { value }
    }

    pub(super) fn memory_statement(&mut self) {
        match self.below(20) {
            0..7 => {
                let region = self.any_pointer(false);
                let ty = self.memory_type();
                let value = self.load(&region, ty);
                self.keep(value);
            }
            7..13 => {
                let region = self.any_pointer(true);
                let ty = self.memory_type();
                let value = self.operand(ty);
                let (address, align) = self.place(&region, ty);
                emit!(self, "store {value}, {address}, align {align}");
            }
            13 | 14 => self.bulk(),
            15 => {
                let condition = self.condition();
                let yes = self.generic_pointer();
                let no = self.generic_pointer();
                let either = named!(self, "select {condition}, ptr {yes}, ptr {no}");
                self.add_generic_pointer(&either);
            }
            16 => self.allocate(),
            _ if self.in_kernel => self.atomic(),
            _ => {}
        }
    }

    fn bulk(&mut self) {
        let target = self.any_pointer(true);
        let source = self.any_pointer(false);
        let length = self.bounded(Type::I64, 33);
        let align = self.pick(&[1, 4, 8]);
        let target = self.address(&target, 32, align);
        if self.one_in(3) {
            let byte = self.operand(Type::int(8));
            return emit!(self, "call void @llvm.memset({target}, {byte}, {length}, i1 false)");
        }
        let op = if source.is_writable { "memmove" } else { "memcpy" };
        let source = self.address(&source, 32, align);
        emit!(self, "call void @llvm.{op}({target}, {source}, {length}, i1 false)");
    }

    /// A garbage-collected object, as Julia makes one.
    fn allocate(&mut self) {
        let task = named!(self, "call ptr @julia.get_pgcstack()");
        let tag = "ptr addrspace(10) addrspacecast (ptr inttoptr (i64 256 to ptr) to ptr addrspace(10))";
        let object =
            named!(self, "call ptr addrspace(10) @julia.gc_alloc_obj(ptr {task}, i64 {REGION_BYTES}, {tag})");
        let fields = named!(self, "addrspacecast ptr addrspace(10) {object} to ptr addrspace(11)");
        self.add_region(Pointer::writable(&fields, 11));
    }

    fn atomic(&mut self) {
        let ordering = self.pick(&["monotonic", "monotonic", "acquire", "release", "acq_rel", "seq_cst"]);
        if self.one_in(2) {
            let index = self.below(TABLE_WORDS as u32);
            let (op, ty) = self.counters[index as usize];
            let value = self.operand(ty);
            let address = named!(self, "getelementptr i64, ptr addrspace(1) %counters, i32 {index}");
            return emit!(self, "atomicrmw {op} ptr addrspace(1) {address}, {value} {ordering}");
        }
        // On the work-item's own memory any operation has one result.
        let region = self.pick(&[Pointer::writable("%mine", 1), Pointer::writable("%shared", 3)]);
        let ty = self.atomic_type();
        let address = self.address(&region, ty.bits / 8, ty.bits / 8);
        let value = self.operand(ty);
        let old = if self.one_in(4) {
            let current = typed!(self, ty, "load {ty}, {address}");
            let other = self.operand(ty);
            let expected = self.pick(&[current, other]);
            let pair = named!(self, "cmpxchg {address}, {expected}, {value} {ordering} monotonic");
            let success = typed!(self, Type::I1, "extractvalue {{ {ty}, i1 }} {pair}, 1");
            self.keep(success);
            typed!(self, ty, "extractvalue {{ {ty}, i1 }} {pair}, 0")
        } else {
            let ops = [
                "xchg",
                "add",
                "sub",
                "and",
                "nand",
                "or",
                "xor",
                "max",
                "min",
                "umax",
                "umin",
                "uinc_wrap",
                "udec_wrap",
            ];
            let op = self.pick(&ops);
            typed!(self, ty, "atomicrmw {op} {address}, {value} {ordering}")
        };
        self.keep(old);
    }

    /// Reads the region of another work-item of the workgroup, while nobody writes.
    pub(super) fn exchange(&mut self) {
        let barrier = "call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)";
        emit!(self, "{barrier}");
        let distance = self.below(self.block);
        let further = named!(self, "add i32 %item, {distance}");
        let other = named!(self, "urem i32 {further}, %size");
        let region = if self.one_in(3) {
            let step = named!(self, "sub i32 {other}, %item");
            Pointer::read_only(
                &named!(self, "getelementptr [{WORDS_PER_ITEM} x i64], ptr addrspace(1) %mine, i32 {step}"),
                1,
            )
        } else {
            Pointer::read_only(
                &named!(self, "getelementptr [{REGION_BYTES} x i8], ptr addrspace(3) @tile, i32 {other}"),
                3,
            )
        };
        let ty = self.memory_type();
        let value = self.load(&region, ty);
        emit!(self, "{barrier}");
        self.keep(value);
    }
}
