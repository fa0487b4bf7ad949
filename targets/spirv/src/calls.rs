//! Functions that are not kernels, and their calls. Several results travel as one struct.

use indexmap::IndexSet;
use kopt_dialects::func;
use kopt_ir::{Attachments, Result, Type, attach};
use rspirv::spirv::{FunctionControl, Op as Code, Word};

use crate::writer::ids;
use crate::{EmitSpirv, Emitter};

pub(crate) fn attach(to: &mut Attachments<dyn EmitSpirv>) {
    attach!(to, func::Call, func::Return);
}

/// A function that has been written.
pub(crate) struct Callee {
    pub id: Word,
    /// The variables of the module that it names, itself or through calls.
    pub interface: IndexSet<Word>,
}

impl EmitSpirv for func::Call {
    fn emit(&self, e: &mut Emitter) -> Result<()> {
        let ir = e.ir;
        let Some(callee) = e.callees.get(&self.callee(ir)) else {
            return Err(e.unsupported("this call").with_help("run 'flatten-kernels' first"));
        };
        e.function.interface.extend(&callee.interface);
        let operands = [vec![callee.id], e.values(self.args(ir))?].concat();
        let ty = e.return_type(&ir.result_types(**self))?;
        let returned = e.w.apply(Code::FunctionCall, ty, &operands);
        let results = ir.results(**self);
        for (result, index) in results.iter().zip(0..) {
            let ty = e.ty(ir.ty(result))?;
            let id = if results.len() == 1 { returned } else { e.w.extract(ty, returned, index) };
            e.bind(result, id);
        }
        Ok(())
    }
}

impl EmitSpirv for func::Return {
    fn emit(&self, e: &mut Emitter) -> Result<()> {
        let ir = e.ir;
        let returned = match e.values(self.values(ir))?[..] {
            [] => {
                e.w.statement(Code::Return, Vec::new());
                return Ok(());
            }
            _ if kopt_dialects::gpu::is_kernel(ir, ir.root()) => return Err(e.unsupported_form(**self)),
            [only] => only,
            ref several => {
                let ty = e.return_type(&ir.types(self.values(ir)))?;
                e.w.apply(Code::CompositeConstruct, ty, several)
            }
        };
        e.w.statement(Code::ReturnValue, ids(&[returned]));
        Ok(())
    }
}

impl Emitter<'_> {
    /// Starts the function `id`, which is no kernel, and its first block.
    pub(crate) fn begin_callee(&mut self, id: Word, label: Word) -> Result<()> {
        let ir = self.ir;
        let signature = ir.signature(ir.root());
        let result = self.return_type(&signature.results)?;
        let types = signature.inputs.iter().map(|&ty| self.ty(ty)).collect::<Result<Vec<_>>>()?;
        let parameters = self.w.begin_function(id, FunctionControl::DONT_INLINE, result, &types);
        self.begin(label);
        let args = ir.entry().map_or(&[][..], |entry| ir.args(entry));
        self.function.values.extend(args.iter().copied().zip(parameters));
        Ok(())
    }

    fn return_type(&mut self, results: &[Type]) -> Result<Word> {
        Ok(match results.iter().map(|&ty| self.ty(ty)).collect::<Result<Vec<_>>>()?[..] {
            [] => self.w.void(),
            [only] => only,
            ref several => self.w.structure(several),
        })
    }
}
