//! Reads only those functions of bitcode that are needed. A module of templates is mostly unused.

use indexmap::IndexSet;
use kopt_libllvm::{LlvmError, Session};

use super::functions::Api;
use super::{Module, Val, call, probe};

impl Module {
    /// The bitcode `bytes` with just the functions that `roots` chooses, and those that they or a global refer to.
    /// `None` says to [read](Self::read) it whole, which also explains what may be wrong with it.
    pub(crate) fn read_reached(
        session: &Session,
        name: &str,
        bytes: &[u8],
        roots: impl FnOnce(Self) -> Option<Vec<Val>>,
    ) -> Result<Option<Self>, LlvmError> {
        Api::get()?;
        probe::check_library(session)?;
        let Ok(module) = session.parse_lazily(name, bytes).map(Self) else { return Ok(None) };
        // LLVM moves most of these onto their functions, but only once it has read everything.
        if !module.named_metadata(c"nvvm.annotations").is_empty() {
            return Ok(None);
        }
        let Some(roots) = roots(module) else { return Ok(None) };
        module.keep_reached(roots);
        // SAFETY: the session has just made the module.
        Ok(unsafe { session.verify(module.0) }.is_ok().then_some(module))
    }

    fn keep_reached(self, mut pending: Vec<Val>) {
        // The C API has no call to read a body, but a pass manager does that first, even one without passes.
        let reader = call!(LLVMCreateFunctionPassManagerForModule(self.0));
        let mut unread: IndexSet<Val> = self.functions().collect();
        while !pending.is_empty() {
            while let Some(function) = pending.pop() {
                if unread.swap_remove(&function) && !function.is_declaration() {
                    call!(LLVMRunFunctionPassManager(reader, function.0));
                    let instructions = function.blocks().flat_map(|block| block.instructions());
                    let operands =
                        instructions.flat_map(|it| (0..it.operand_count()).map(move |at| it.operand(at)));
                    pending.extend(operands.filter(|operand| unread.contains(operand)));
                }
            }
            // Those that a global or a constant expression holds.
            pending.extend(unread.iter().filter(|function| function.users().next().is_some()));
        }
        call!(LLVMDisposePassManager(reader));
        unread.into_iter().for_each(|function| call!(LLVMDeleteFunction(function.0)));
    }
}
