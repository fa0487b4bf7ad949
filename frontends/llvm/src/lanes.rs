//! Vectors taken apart and put together. A vector of pointers is already its lanes.

use kopt_dialects::arith::IntPredicate;
use kopt_dialects::idioms::{join, split};
use kopt_dialects::{Build, vector};
use kopt_ir::{Type, Value, Values};

use super::Supported;
use super::function::Function;
use super::source::{Opcode, Ty, TyKind, Val};

impl<V: Val> Function<'_, '_, V> {
    /// The lanes of a vector, or the one value of a scalar.
    pub(super) fn lanes(&mut self, source: V) -> Supported<Values> {
        if source.ty().address_space().is_some() {
            return self.leaves(source);
        }
        let value = self.value(source)?;
        Ok(split(&mut self.b, value))
    }

    /// The leaves of the vector or scalar of type `ty` that has these lanes.
    pub(super) fn join_lanes(&mut self, ty: V::Ty, lanes: &[Value]) -> Supported<Values> {
        if ty.address_space().is_some() {
            return Ok(lanes.into());
        }
        Ok(Values::from_elem(join(&mut self.b, self.module.types.leaf(ty)?, lanes), 1))
    }

    /// `extractelement`, `insertelement` or `shufflevector`.
    pub(super) fn rearrange(&mut self, source: V) -> Supported<Values> {
        let index = source.operand(source.operand_count() - 1);
        if let TyKind::Vector(lane, count) = source.operand(0).ty().kind()
            && let Some(position) = index.as_u64().filter(|&position| position < count.into())
            && lane.address_space().is_none()
        {
            let vector = self.value(source.operand(0))?;
            let position = position as usize;
            let result = match source.opcode() {
                Opcode::ExtractElement => Some(vector::Extract::lane(&mut self.b, vector, position)),
                Opcode::InsertElement => {
                    let value = self.value(source.operand(1))?;
                    Some(vector::Insert::lane(&mut self.b, value, vector, position))
                }
                _ => None,
            };
            if let Some(result) = result {
                return Ok(Values::from_elem(result, 1));
            }
        }
        let mut lanes = self.lanes(source.operand(0))?;
        if source.opcode() == Opcode::ShuffleVector {
            let mask = source.mask();
            if mask.iter().any(|&picked| picked >= lanes.len() as i64) {
                lanes.extend(self.lanes(source.operand(1))?);
            }
            // Any value will do for a lane that is poison.
            let picked: Values = mask.iter().map(|&picked| lanes[picked.max(0) as usize]).collect();
            return self.join_lanes(source.ty(), &picked);
        }
        let index = self.value(index)?;
        let index = self.b.zext(index, Type::I64);
        let inserted = if source.opcode() == Opcode::InsertElement {
            Some(self.value(source.operand(1))?)
        } else {
            None
        };
        let mut extracted = lanes[0];
        for (position, lane) in (0..).zip(&mut lanes) {
            let is_chosen = self.b.cmpi(IntPredicate::Eq, index, position as i64);
            match inserted {
                Some(value) => *lane = self.b.select(is_chosen, value, *lane),
                None => extracted = self.b.select(is_chosen, *lane, extracted),
            }
        }
        self.join_lanes(
            source.ty(),
            if inserted.is_some() { &lanes } else { std::slice::from_ref(&extracted) },
        )
    }
}
