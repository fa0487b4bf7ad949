//! What LLVM's types become: a list of *leaves*, each a number, a vector of numbers or a pointer.

use std::cell::RefCell;
use std::rc::Rc;

use kopt_dialects::mem::Space;
use kopt_dialects::target::Arch;
use kopt_ir::{Context, Type, Types};
use rustc_hash::FxHashMap;

use super::source::{Layout, Ty, TyKind, Val};
use super::{Supported, Unsupported};

/// The most leaves that one value may have. Larger aggregates can only be copied.
const MOST_LEAVES: u64 = 4096;

/// One part of a flattened value.
#[derive(Clone, Copy)]
pub(super) struct Leaf<T> {
    pub ty: Type,
    pub source: T,
    /// Where it is when the value is in memory.
    pub offset: u64,
}

type Leaves<T> = Rc<[Leaf<T>]>;

pub(super) struct TypeMap<'a, V: Val> {
    cx: &'a Context,
    pub layout: V::Layout,
    /// The target that the module was written for, which gives address spaces their numbers.
    pub arch: Arch,
    counts: RefCell<FxHashMap<V::Ty, u64>>,
    leaves: RefCell<FxHashMap<V::Ty, Leaves<V::Ty>>>,
}

impl<'a, V: Val> TypeMap<'a, V> {
    pub(super) fn new(cx: &'a Context, layout: V::Layout, triple: &str) -> Self {
        let arch = match triple {
            _ if triple.is_empty() || triple.starts_with("nvptx") => Arch::Cuda,
            _ if triple.starts_with("amdgcn") || triple.starts_with("amdgpu") => Arch::Amdgpu,
            _ if triple.starts_with("spir") => Arch::Opencl,
            _ => Arch::Host,
        };
        Self { cx, layout, arch, counts: RefCell::default(), leaves: RefCell::default() }
    }

    /// The memory that a global variable in address space `number` lives in.
    pub(super) fn variable_space(&self, number: u32) -> Space {
        match (self.arch, number) {
            (_, 3) => Space::Workgroup,
            (Arch::Opencl, 2) | (Arch::Cuda | Arch::Amdgpu | Arch::Host, 4) => Space::Constant,
            _ => Space::Global,
        }
    }

    /// The space of pointers in address space `number`. Generic is always right, so it serves where a
    /// number has several uses: SPIR's 0 and AMD's 4, which also holds kernel arguments.
    pub(super) fn pointer_space(&self, number: u32) -> Space {
        match (self.arch, number) {
            (_, 1) => Space::Global,
            (_, 3) => Space::Workgroup,
            (Arch::Opencl, 2) | (Arch::Cuda | Arch::Host, 4) => Space::Constant,
            (Arch::Cuda | Arch::Amdgpu, 5) => Space::Private,
            _ => Space::Generic,
        }
    }

    /// Whether `ty` is a pointer that the source keeps in other than the 8 bytes that ours take.
    pub(super) fn is_narrow_pointer(&self, ty: V::Ty) -> bool {
        ty.address_space().is_some_and(|space| self.layout.pointer_size(space) != 8)
    }

    /// The type of a number, a pointer or a vector of numbers.
    pub(super) fn leaf(&self, ty: V::Ty) -> Supported<Type> {
        Ok(match ty.kind() {
            TyKind::Half => Type::F16,
            TyKind::BFloat => Type::BF16,
            TyKind::Float => Type::F32,
            TyKind::Double => Type::F64,
            TyKind::Int(width) => Type::int(width),
            TyKind::Foreign(ty) => ty,
            TyKind::Pointer(space) => self.pointer_space(space).ptr(self.cx),
            TyKind::Vector(lane, lanes)
                if lane.address_space().is_none() && u64::from(lanes) <= MOST_LEAVES =>
            {
                Type::vector(self.cx, lanes as usize, self.leaf(lane)?)
            }
            _ => return Err(format!("the type {ty}").into()),
        })
    }

    /// The number of leaves of `ty`.
    pub(super) fn count(&self, ty: V::Ty) -> u64 {
        if let Some(&count) = self.counts.borrow().get(&ty) {
            return count;
        }
        let count = match ty.kind() {
            TyKind::Nothing => 0,
            TyKind::Struct(fields) => {
                (0..fields).map(|at| self.count(ty.field(at))).fold(0, u64::saturating_add)
            }
            TyKind::Array(element, length) => self.count(element).saturating_mul(length),
            TyKind::Vector(lane, lanes) if lane.address_space().is_some() => lanes.into(),
            _ => 1,
        };
        self.counts.borrow_mut().insert(ty, count);
        count
    }

    /// The leaves of `ty`. One of a type that has no counterpart is an `i64`, which can only be passed on.
    pub(super) fn leaves(&self, ty: V::Ty) -> Supported<Leaves<V::Ty>> {
        if let Some(leaves) = self.leaves.borrow().get(&ty) {
            return Ok(leaves.clone());
        }
        if self.count(ty) > MOST_LEAVES {
            return Err(Unsupported(format!("a value with more than {MOST_LEAVES} parts, outside memory")));
        }
        let mut leaves = Vec::new();
        let mut pending = vec![(ty, 0)];
        while let Some((source, offset)) = pending.pop() {
            match self.parts(source) {
                Some(parts) => {
                    pending.extend(parts.into_iter().rev().map(|(part, at)| (part, at.wrapping_add(offset))))
                }
                None => leaves.push(Leaf { ty: self.leaf(source).unwrap_or(Type::I64), source, offset }),
            }
        }
        let leaves = Leaves::from(leaves);
        self.leaves.borrow_mut().insert(ty, leaves.clone());
        Ok(leaves)
    }

    /// The types of the leaves of all of `types`.
    pub(super) fn flatten(&self, types: impl IntoIterator<Item = V::Ty>) -> Supported<Types> {
        let mut flat = Types::new();
        for ty in types {
            flat.extend(self.leaves(ty)?.iter().map(|leaf| leaf.ty));
        }
        Ok(flat)
    }

    /// The fields or elements of `ty` with their offsets, unless it is a leaf. It has few leaves.
    pub(super) fn parts(&self, ty: V::Ty) -> Option<Vec<(V::Ty, u64)>> {
        let repeated =
            |element, length| (0..length).map(|at| (element, at * self.layout.size(element))).collect();
        match ty.kind() {
            _ if self.count(ty) == 0 => Some(Vec::new()),
            TyKind::Struct(fields) => {
                Some((0..fields).map(|at| (ty.field(at), self.layout.offset(ty, at))).collect())
            }
            TyKind::Array(element, length) => Some(repeated(element, length)),
            TyKind::Vector(lane, lanes) if lane.address_space().is_some() => {
                Some(repeated(lane, lanes.into()))
            }
            _ => None,
        }
    }

    /// The positions, among the leaves of `ty`, of those of the part that `path` leads to.
    pub(super) fn range(&self, mut ty: V::Ty, path: &[u32]) -> std::ops::Range<usize> {
        let mut start = 0;
        for &index in path {
            (start, ty) = match ty.kind() {
                TyKind::Array(element, _) => (start + self.count(element) * u64::from(index), element),
                _ => (start + (0..index).map(|at| self.count(ty.field(at))).sum::<u64>(), ty.field(index)),
            };
        }
        start as usize..(start + self.count(ty)) as usize
    }
}
