//! The leaves of operands. A constant is built in the prologue when it is first asked for.

use kopt_dialects::{Build, arith, mem};
use kopt_ir::{ApInt, Attr, Type, Value, Values};

use super::Supported;
use super::function::Function;
use super::source::{Opcode, Ty, TyKind, Val, ValKind};

impl<V: Val> Function<'_, '_, V> {
    pub(super) fn leaves(&mut self, source: V) -> Supported<Values> {
        if let Some(leaves) = self.values.get(&source) {
            return Ok(leaves.clone());
        }
        let leaves = self.in_prologue(|function| function.constant(source))?;
        self.values.insert(source, leaves.clone());
        Ok(leaves)
    }

    pub(super) fn all_leaves(&mut self, sources: impl IntoIterator<Item = V>) -> Supported<Values> {
        let mut all = Values::new();
        for source in sources {
            all.extend(self.leaves(source)?);
        }
        Ok(all)
    }

    /// A number, a pointer or a vector of numbers, to compute with.
    pub(super) fn value(&mut self, source: V) -> Supported<Value> {
        self.module.types.leaf(source.ty())?;
        Ok(self.leaves(source)?[0])
    }

    fn constant(&mut self, source: V) -> Supported<Values> {
        let types = &self.module.types;
        let leaves = types.leaves(source.ty())?;
        let b = &mut self.b;
        let each = leaves.iter().map(|leaf| leaf.ty);
        let value = match source.kind() {
            _ if leaves.is_empty() => return Ok(Values::new()),
            ValKind::Zero => return Ok(each.map(|ty| b.zero(ty)).collect()),
            ValKind::Poison => return Ok(each.map(|ty| b.poison(ty)).collect()),
            ValKind::Undef => return Ok(each.map(|ty| mem::Undef::build(b, ty)).collect()),
            ValKind::Alias => return self.leaves(source.aliasee()),
            ValKind::Variable | ValKind::Function => self.address_of(source)?,
            ValKind::Label => {
                mem::Constant::build(b, self.module.label(source.labeled_block()), leaves[0].ty)
            }
            ValKind::Expression => match source.operand(0).as_u64() {
                Some(address) if source.opcode() == Opcode::IntToPtr => {
                    mem::Constant::build(b, address, leaves[0].ty)
                }
                _ => return self.instruction(source),
            },
            ValKind::Number | ValKind::Aggregate | ValKind::Data => {
                match (types.parts(source.ty()), source.ty().kind()) {
                    (Some(parts), _) => {
                        return self.all_leaves((0..parts.len() as u32).filter_map(|at| source.element(at)));
                    }
                    (None, TyKind::Vector(_, lanes)) => {
                        self.constant_vector(source, lanes, types.leaf(source.ty())?)?
                    }
                    (None, _) => b.bits(types.leaf(source.ty())?, source.bits().ok_or("this constant")?),
                }
            }
            _ => return Err(format!("the constant '{}'", source.text()).into()),
        };
        Ok(Values::from_elem(value, 1))
    }

    fn address_of(&mut self, symbol: V) -> Supported<Value> {
        let module = self.module;
        module.check_usable(symbol)?;
        let address = if module.is_dynamic_workgroup(symbol) {
            mem::DynamicWorkgroup::aligned(&mut self.b, module.alignment_of(symbol))
        } else {
            mem::AddressOf::build(&mut self.b, module.name(symbol), module.space_of(symbol).ptr(module.cx))
        };
        Ok(self.cast_to(address, symbol.ty()))
    }

    /// An undefined lane becomes zero.
    fn constant_vector(&mut self, source: V, lanes: u32, ty: Type) -> Supported<Value> {
        let width = ty.scalar(&self.b).scalar_width().expect("a vector of numbers");
        let lanes: Vec<_> = (0..lanes).filter_map(|at| source.element(at)).collect();
        let bits = |lane: &V| match lane.kind() {
            ValKind::Undef | ValKind::Poison => Some(ApInt::zero(width)),
            _ => lane.bits(),
        };
        if let Some(bits) = lanes.iter().map(bits).collect::<Option<Vec<_>>>() {
            return Ok(arith::Constant::build(&mut self.b, Attr::dense(self.module.cx, ty, bits)));
        }
        let lanes = self.all_leaves(lanes)?;
        Ok(self.join_lanes(source.ty(), &lanes)?[0])
    }
}
