//! The state of one emission, and what an op may ask of it.

use indexmap::IndexMap;
use kopt_dialects::target::{Feature, Features, Target};
use kopt_dialects::{arith, ub};
use kopt_ir::{Body, Code, Diagnostic, Ident, Loc, Op, Result, SymbolTable, Value};
use rspirv::spirv::{self, BuiltIn, Word};
use rustc_hash::FxHashMap;

use crate::calls::Callee;
use crate::function::Function;
use crate::variables::Variable;
use crate::writer::Writer;
use crate::{Model, Options};

/// Writes a module, one op at a time. It knows the id of each value, and the place of the op that is being written.
pub struct Emitter<'a> {
    pub(crate) module: &'a Body,
    pub(crate) symbols: SymbolTable,
    pub(crate) target: Target,
    pub(crate) model: Model,
    pub(crate) options: Options,
    pub(crate) w: Writer,
    pub(crate) globals: FxHashMap<Ident, Variable>,
    pub(crate) callees: FxHashMap<Ident, Callee>,
    pub(crate) built_ins: IndexMap<BuiltIn, Word>,
    /// The specialization constants, by their ids.
    pub(crate) launch_constants: [Option<Word>; 4],
    /// The features that the code relies on and no capability stands for.
    pub(crate) relied_on: Features,
    /// Whether a workgroup is dispatched as one row. Vulkan has one workgroup size for all kernels of a module.
    pub(crate) is_one_row: bool,
    /// The function that is being written.
    pub(crate) ir: &'a Body,
    pub(crate) function: Function,
    /// The place of the op that is being written.
    pub(crate) loc: Loc,
}

impl<'a> Emitter<'a> {
    pub(crate) fn new(module: &'a Body, target: Target, model: Model, options: Options) -> Self {
        Self {
            module,
            symbols: SymbolTable::of(module),
            target,
            model,
            options,
            w: Writer::default(),
            globals: FxHashMap::default(),
            callees: FxHashMap::default(),
            built_ins: IndexMap::new(),
            launch_constants: [None; 4],
            relied_on: Features::default(),
            is_one_row: false,
            ir: module,
            function: Function::default(),
            loc: module.loc(module.root()),
        }
    }

    /// The function that holds the op.
    pub fn ir(&self) -> &'a Body {
        self.ir
    }

    /// The device that the code is for.
    pub fn target(&self) -> &Target {
        &self.target
    }

    /// Whether the code is OpenCL's or Vulkan's.
    pub fn model(&self) -> Model {
        self.model
    }

    /// The module under construction, for types, constants and instructions that stand for no value of the IR.
    pub fn writer(&mut self) -> &mut Writer {
        &mut self.w
    }

    /// The id of `value`. A constant is written when it is first used.
    pub fn value(&mut self, value: Value) -> Result<Word> {
        if let Some(&id) = self.function.values.get(&value) {
            return Ok(id);
        }
        let ir = self.ir;
        let ty = self.ty(ir.ty(value))?;
        match ir.def::<arith::Constant>(value) {
            Some(constant) => self.constant(constant.value(ir), ir.ty(value)),
            None if ir.def::<ub::Poison>(value).is_some() => Ok(self.w.null(ty)),
            None => Err(self.unsupported("this use of a pointer").with_help("run 'legalize-pointers' first")),
        }
    }

    /// The id of each of `values`.
    pub fn values(&mut self, values: &[Value]) -> Result<Vec<Word>> {
        values.iter().map(|&value| self.value(value)).collect()
    }

    /// Makes `id` stand for `value` from here on.
    pub fn bind(&mut self, value: Value, id: Word) {
        self.function.values.insert(value, id);
    }

    /// Makes `value` the result of a new instruction, all of whose operands are ids.
    pub fn define(&mut self, value: Value, code: spirv::Op, operands: &[Word]) -> Result<()> {
        let ty = self.ty(self.ir.ty(value))?;
        let id = self.w.apply(code, ty, operands);
        self.bind(value, id);
        Ok(())
    }

    /// Writes `op`, which computes one scalar. `build` gets the ids of its type and of its operands, and gives
    /// that of the result, or `None` if SPIR-V has no form of the op.
    pub fn compute(
        &mut self,
        op: Op,
        build: impl FnOnce(&mut Self, Word, &[Word]) -> Option<Word>,
    ) -> Result<()> {
        let ir = self.ir;
        let result = ir.result(op);
        let operands = self.values(ir.operands(op))?;
        let ty = self.ty(ir.ty(result))?;
        if ir.ty(result).lanes(ir).is_some() {
            return Err(self.unsupported_op(op));
        }
        let id = build(self, ty, &operands).ok_or_else(|| self.unsupported_op(op))?;
        self.bind(result, id);
        Ok(())
    }

    /// The error for something at the current op that the target cannot do.
    pub fn unsupported(&self, what: impl std::fmt::Display) -> Diagnostic {
        Diagnostic::error(self.loc, format!("{what} is not supported on {}", self.target))
    }

    pub(crate) fn unsupported_op(&self, op: Op) -> Diagnostic {
        self.unsupported(format_args!("'{}'", self.ir.name(op)))
    }

    /// Refuses the current op if the target lacks `feature`, and else lists that among what a device must have.
    pub fn require(&mut self, feature: Feature) -> Result<()> {
        if !self.target.has(feature) {
            let message =
                format!("this needs the feature '{}', which {} lacks", feature.keyword(), self.target);
            return Err(Diagnostic::error(self.loc, message).with_code(Code::MissingFeature));
        }
        self.relied_on = self.relied_on.with(feature, true);
        Ok(())
    }

    /// Whether the target has `feature`. If so, a device must have it too.
    pub(crate) fn try_require(&mut self, feature: Feature) -> bool {
        self.relied_on = self.relied_on.with(feature, self.target.has(feature));
        self.target.has(feature)
    }
}
