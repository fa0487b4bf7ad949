//! Global variables, whose initializers become bytes and relocations.

use kopt_dialects::mem::{self, Relocation, Space};
use kopt_ir::{Attr, Builder, Ident, Result};

use super::api::{Linkage, Opcode, TyKind, Val, ValKind};
use super::julia;
use super::memory::Step;
use super::module::{Importer, set_linkage};

/// How far into a global a byte other than zero may be.
const MOST_INITIAL_BYTES: u64 = 1 << 30;

#[derive(Default)]
struct Contents {
    bytes: Vec<u8>,
    pointers: Vec<Relocation>,
}

impl Contents {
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

impl Importer<'_> {
    pub(super) fn import_global(&self, b: &mut Builder, global: Val) -> Result<()> {
        let layout = self.types.layout;
        let name = global.name();
        let size = layout.size(global.value_type());
        if name == "llvm.global_ctors" && size > 0 {
            let error = self.error("the module has global constructors, which no device runs".to_owned());
            return Err(error.with_help("give its global variables constant initializers"));
        }
        if global.linkage() == Linkage::Appending || self.is_dynamic_workgroup(global) {
            return Ok(());
        }
        let space = self.space_of(global);
        let align = if global.alignment() > 0 { global.alignment() } else { layout.global_alignment(global) };
        let op = mem::Global::create(b, self.name(global), space, size, align.into());
        op.set_read_only(b, space != Space::Workgroup && (global.is_constant() || space == Space::Constant));
        set_linkage(b, *op, global);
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
            b.set_private(*op, true);
            return Ok(());
        };
        let pointers: Vec<_> = contents.pointers.iter().map(|pointer| pointer.attr(b)).collect();
        op.set_bytes(b, Some(&contents.bytes[..]).filter(|bytes| !bytes.is_empty()));
        op.set_relocations(b, Some(&pointers[..]).filter(|pointers| !pointers.is_empty()));
        Ok(())
    }

    /// Where a global variable or function lives.
    pub(super) fn space_of(&self, symbol: Val) -> Space {
        match symbol.kind() {
            ValKind::Variable => self.types.variable_space(symbol.ty().address_space().unwrap_or(0)),
            _ => Space::Generic,
        }
    }

    /// Whether `global` is an `extern __shared__` array, whose size the launch chooses.
    pub(super) fn is_dynamic_workgroup(&self, global: Val) -> bool {
        self.space_of(global) == Space::Workgroup && self.types.layout.size(global.value_type()) == 0
    }

    fn contents(&self, initializer: Val) -> Option<Contents> {
        let layout = self.types.layout;
        let mut contents = Contents::default();
        let mut pending = vec![(initializer, 0_u64)];
        while let Some((constant, at)) = pending.pop() {
            let ty = constant.ty();
            match (constant.kind(), ty.kind()) {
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
                        contents.pointers.push(Relocation { at, target, addend, space })
                    }
                },
            }
        }
        Some(contents)
    }

    /// A constant pointer or 64-bit integer as a number, added to a symbol's address in some space.
    fn address(&self, mut constant: Val) -> Option<(Option<(Ident, Space)>, i64)> {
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
                    if self.is_dynamic_workgroup(constant) || constant.linkage() == Linkage::Appending =>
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
    fn distance(&self, constant: Val) -> Option<i64> {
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
    fn added_by(&self, expression: Val) -> Option<i64> {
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
