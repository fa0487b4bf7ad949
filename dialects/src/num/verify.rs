//! What the declarations of the `num` ops cannot check.

use kopt_ir::{Body, Result, Type, Verify};

use super::{Approx, ByteSwap, Call, Estimate, Function, ToIntSaturating};

impl Verify for ByteSwap {
    fn verify(self, ir: &Body) -> Result<()> {
        match ir.ty(self.operand(ir)).scalar(ir).int_width() {
            Some(width) if width.is_multiple_of(8) => Ok(()),
            _ => Err(ir.error(self, "needs a whole number of bytes")),
        }
    }
}

impl Verify for ToIntSaturating {
    fn verify(self, ir: &Body) -> Result<()> {
        let is_same_shape = ir.ty(self.input(ir)).shape(ir) == ir.ty(self.result(ir)).shape(ir);
        if is_same_shape {
            Ok(())
        } else {
            Err(ir.error(self, "requires the same shape for operand and result"))
        }
    }
}

impl Verify for Approx {
    fn verify(self, ir: &Body) -> Result<()> {
        match (ir.ty(self.operand(ir)).scalar(ir), self.kind(ir)) {
            (Type::F32, _) | (Type::F64, Estimate::Rcp | Estimate::Rsqrt) => Ok(()),
            (ty, kind) => {
                Err(ir.error(self, format!("has no '{}' for '{}'", kind.keyword(), ty.display(ir))))
            }
        }
    }
}

impl Verify for Call {
    fn verify(self, ir: &Body) -> Result<()> {
        let args = ir.types(self.args(ir));
        let Some(&float) = args.first().filter(|ty| ty.scalar(ir).is_float()) else {
            return Err(ir.error(self, "takes a float first"));
        };
        let int = float.with_scalar(ir, Type::I32);
        let (inputs, results): (&[Type], &[Type]) = match self.function(ir) {
            Function::Hypot | Function::NextAfter | Function::Remainder => (&[float, float], &[float]),
            Function::Ldexp | Function::Jn | Function::Yn => (&[float, int], &[float]),
            Function::Frexp => (&[float], &[float, int]),
            Function::Ilogb => (&[float], &[int]),
            _ => (&[float], &[float]),
        };
        if *args == *inputs && *ir.result_types(*self) == *results {
            return Ok(());
        }
        let name = self.function(ir).keyword();
        let ty = Type::function(ir, inputs, results);
        Err(ir.error(self, format!("expects '{name}' to have the type '{}'", ty.display(ir))))
    }
}
