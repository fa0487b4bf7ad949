//! Global variables, whose initializers become bytes and relocations.

use std::collections::BTreeMap;

use kopt_dialects::mem::{self, Relocation, Space};
use kopt_dialects::target::Arch;
use kopt_ir::{Attr, Builder, Ident, Result};

use super::memory::Step;
use super::module::{Importer, set_linkage};
use super::source::{Layout, Linkage, Module, Opcode, Ty, TyKind, Val, ValKind};
use super::{Supported, julia};

/// How far into a global a byte other than zero may be.
const MOST_INITIAL_BYTES: u64 = 1 << 30;

#[derive(Default)]
struct Contents {
    bytes: Vec<u8>,
    /// By their offsets.
    pointers: BTreeMap<u64, Relocation>,
}

impl Contents {
    /// Makes the `size` bytes from `at` on zeros again.
    fn clear(&mut self, at: u64, size: u64) {
        let end = at.saturating_add(size);
        let [first, last] = [at, end].map(|offset| offset.min(self.bytes.len() as u64) as usize);
        self.bytes[first..last].fill(0);
        self.pointers.extract_if(at..end, |_, _| true).for_each(drop);
    }

    fn write(&mut self, at: u64, bytes: &[u8]) -> Option<()> {
        let used = bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
        if used > 0 {
            let end = at.checked_add(used as u64).filter(|&end| end <= MOST_INITIAL_BYTES)? as usize;
            self.bytes.resize(self.bytes.len().max(end), 0);
            self.bytes[at as usize..end].copy_from_slice(&bytes[..used]);
        }
        Some(())
    }
}

impl<V: Val> Importer<'_, V> {
    pub(super) fn import_global(&self, b: &mut Builder, global: V) -> Result<()> {
        let layout = self.types.layout;
        let name = global.name();
        let size = layout.size(global.value_type());
        let lists_constructors = name == "llvm.global_ctors" && size > 0;
        if global.linkage() == Linkage::Appending && !lists_constructors || self.is_dynamic_workgroup(global)
        {
            return Ok(());
        }
        let space = self.space_of(global);
        let op = mem::Global::create(b, self.name(global), space, size, self.alignment_of(global));
        let is_exported = self.is_exported(global);
        let is_constant = global.is_constant() || space == Space::Constant;
        op.set_exported(b, is_exported);
        op.set_read_only(b, is_constant && !is_exported && space != Space::Workgroup);
        set_linkage(b, *op, global);
        if lists_constructors {
            let mark = Attr::unit(b);
            b.set_attr(*op, mem::linkage::CONSTRUCTORS, mark);
            b.set_private(*op, true);
        }
        if global.global_attachment(self.module.attachment_kind(julia::CONSTANT)).is_some() {
            let mark = Attr::unit(b);
            b.set_attr(*op, julia::CONSTANT, mark);
        }
        if space == Space::Workgroup && !global.is_declaration() {
            return Ok(());
        }
        // One whose contents cannot be worked out is as good as undefined, if a kernel reads it.
        let Some(contents) = global.initializer().and_then(|initializer| self.contents(initializer)) else {
            op.set_external(b, true);
            op.set_exported(b, false);
            mem::linkage::set_weak(b, *op, global.linkage() == Linkage::ExternalWeak);
            b.set_private(*op, true);
            return Ok(());
        };
        let pointers: Vec<_> = contents.pointers.values().map(|pointer| pointer.attr(b)).collect();
        op.set_bytes(b, Some(&contents.bytes[..]).filter(|bytes| !bytes.is_empty()));
        op.set_relocations(b, Some(&pointers[..]).filter(|pointers| !pointers.is_empty()));
        Ok(())
    }

    /// Where a global variable or function lives.
    pub(super) fn space_of(&self, symbol: V) -> Space {
        match symbol.kind() {
            ValKind::Variable => {
                let number = symbol.ty().address_space().unwrap_or(0);
                let is_per_item =
                    symbol.is_thread_local() || self.types.pointer_space(number) == Space::Private;
                if is_per_item && !symbol.is_constant() {
                    Space::Private
                } else {
                    self.types.variable_space(number)
                }
            }
            _ => Space::Generic,
        }
    }

    pub(super) fn alignment_of(&self, global: V) -> u64 {
        let stated = global.alignment();
        if stated > 0 { stated } else { self.types.layout.global_alignment(global) }.into()
    }

    /// Whether the host reaches `global` by name. Clang says so of CUDA's and HIP's variables. Other front ends for
    /// NVPTX only leave them writable, and keep the optimizer from seeing all their uses.
    fn is_exported(&self, global: V) -> bool {
        let is_in_device_memory =
            self.types.arch == Arch::Cuda && matches!(global.ty().address_space(), Some(1 | 4));
        let is_visible = global.linkage() == Linkage::External || self.used.contains(&global);
        matches!(self.space_of(global), Space::Global | Space::Constant)
            && !global.is_declaration()
            && (global.is_externally_initialized()
                || self.annotations.is_set(global, "managed")
                || is_in_device_memory && is_visible && !global.is_constant())
    }

    /// Refuses a global variable or function whose address no code may have.
    pub(super) fn check_usable(&self, symbol: V) -> Supported<()> {
        if symbol.kind() != ValKind::Variable {
            return Ok(());
        }
        self.screen.symbol(symbol, &self.annotations)?;
        let seen_as = self.types.pointer_space(symbol.ty().address_space().unwrap_or(0));
        // LLVM's back ends pass over zeros there, and so front ends write them for memory without contents.
        let has_contents = |it: V| self.contents(it).is_none_or(|it| it.bytes.len() + it.pointers.len() > 0);
        let what = match self.space_of(symbol) {
            _ if symbol.linkage() == Linkage::Appending => "the linker's list",
            Space::Private if !matches!(seen_as, Space::Generic | Space::Private) => {
                "a thread-local variable in an address space that work-items share, such as"
            }
            Space::Workgroup if symbol.initializer().is_some_and(has_contents) => {
                "a variable in workgroup memory that has an initial value, such as"
            }
            _ => return Ok(()),
        };
        Err(format!("{what} '{}'", symbol.name()).into())
    }

    /// Whether `global` is an `extern __shared__` array, whose size the launch chooses.
    pub(super) fn is_dynamic_workgroup(&self, global: V) -> bool {
        self.space_of(global) == Space::Workgroup && self.types.layout.size(global.value_type()) == 0
    }

    fn contents(&self, initializer: V) -> Option<Contents> {
        let layout = self.types.layout;
        let mut contents = Contents::default();
        let mut pending = vec![(initializer, 0_u64)];
        while let Some((constant, at)) = pending.pop() {
            let ty = constant.ty();
            // Only an `insertvalue` writes over what is there.
            contents.clear(at, layout.size(ty));
            match (constant.kind(), ty.kind()) {
                (ValKind::Expression, _) if constant.opcode() == Opcode::InsertValue => {
                    let (offset, _) =
                        constant.indices().into_iter().try_fold((at, ty), |(at, ty), index| {
                            Some(match ty.kind() {
                                TyKind::Array(element, _) => (
                                    at.checked_add(layout.size(element).checked_mul(index.into())?)?,
                                    element,
                                ),
                                _ => (at.checked_add(layout.offset(ty, index))?, ty.field(index)),
                            })
                        })?;
                    pending.extend([(constant.operand(1), offset), (constant.operand(0), at)]);
                }
                (ValKind::Zero | ValKind::Undef | ValKind::Poison, _) => {}
                (ValKind::Data, _) => contents.write(at, constant.data())?,
                (ValKind::Aggregate, TyKind::Struct(fields)) => {
                    pending.extend(
                        (0..fields)
                            .rev()
                            .map(|field| (constant.operand(field), at + layout.offset(ty, field))),
                    );
                }
                (ValKind::Aggregate, TyKind::Array(element, _)) => {
                    let stride = layout.size(element);
                    let indices = 0..constant.operand_count();
                    pending.extend(
                        indices.rev().map(|index| (constant.operand(index), at + u64::from(index) * stride)),
                    );
                }
                (ValKind::Aggregate | ValKind::Number, TyKind::Vector(lane, lanes)) => {
                    let stride = layout.size(lane);
                    if matches!(lane.kind(), TyKind::Int(width) if u64::from(width) != 8 * stride) {
                        return None;
                    }
                    for index in (0..lanes).rev() {
                        pending.push((constant.element(index)?, at + u64::from(index) * stride));
                    }
                }
                (ValKind::Number, _) => contents.write(at, &constant.bits()?.to_le_bytes())?,
                (ValKind::Expression, TyKind::Int(..=64))
                    if matches!(constant.opcode(), Opcode::Sub | Opcode::Trunc) =>
                {
                    contents.write(at, &self.distance(constant)?.to_le_bytes()[..layout.size(ty) as usize])?
                }
                _ if layout.size(ty) != 8 => return None,
                _ => match self.address(constant)? {
                    (None, number) => contents.write(at, &number.to_le_bytes())?,
                    (Some((target, space)), addend) => {
                        contents.pointers.insert(at, Relocation { at, target, addend, space });
                    }
                },
            }
        }
        Some(contents)
    }

    /// A constant pointer or 64-bit integer as a number, added to a symbol's address in some space.
    fn address(&self, mut constant: V) -> Option<(Option<(Ident, Space)>, i64)> {
        let mut addend = 0_i64;
        let mut space = None;
        loop {
            space = space.or(constant.ty().address_space().map(|number| self.types.pointer_space(number)));
            match constant.kind() {
                ValKind::Zero => return Some((None, addend)),
                ValKind::Number => return Some((None, addend.wrapping_add(constant.as_u64()? as i64))),
                ValKind::Label => {
                    return Some((None, addend.wrapping_add_unsigned(self.label(constant.labeled_block()))));
                }
                ValKind::Variable
                    if self.is_dynamic_workgroup(constant)
                        || self.space_of(constant) == Space::Private
                        || constant.linkage() == Linkage::Appending
                        || self.screen.symbol(constant, &self.annotations).is_err() =>
                {
                    return None;
                }
                ValKind::Variable | ValKind::Function => {
                    return Some((Some((self.name(constant), space?)), addend));
                }
                ValKind::Alias => constant = constant.aliasee(),
                ValKind::Expression => {
                    addend = addend.wrapping_add(self.added_by(constant)?);
                    constant = constant.operand(0);
                }
                _ => return None,
            }
        }
    }

    /// The difference of two addresses with one base, as in a table of `&&label - &&first`.
    fn distance(&self, constant: V) -> Option<i64> {
        match (constant.kind() == ValKind::Expression).then(|| constant.opcode())? {
            Opcode::Trunc => self.distance(constant.operand(0)),
            Opcode::Sub => {
                let (to, from) = (self.address(constant.operand(0))?, self.address(constant.operand(1))?);
                (to.0 == from.0).then(|| to.1.wrapping_sub(from.1))
            }
            _ => None,
        }
    }

    /// What a constant expression adds to its first operand, if that is all it does.
    fn added_by(&self, expression: V) -> Option<i64> {
        match expression.opcode() {
            Opcode::AddrSpaceCast | Opcode::IntToPtr => Some(0),
            Opcode::PtrToInt | Opcode::PtrToAddr if expression.ty().kind() == TyKind::Int(64) => Some(0),
            Opcode::Add if expression.ty().kind() == TyKind::Int(64) => {
                Some(expression.operand(1).as_u64()? as i64)
            }
            Opcode::GetElementPtr => match self.steps(expression).ok()?[..] {
                [] => Some(0),
                [Step::Bytes(bytes)] => Some(bytes),
                _ => None,
            },
            _ => None,
        }
    }
}
