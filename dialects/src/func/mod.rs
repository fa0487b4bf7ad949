//! Functions and calls.

use kopt_ir::accept::{Any, Function};
use kopt_ir::props::{Array, Symbol, SymbolName};
use kopt_ir::text::{DefaultDialect, Hints, NameHints, ParsedOp, Parser, Printer, Syntax};
use kopt_ir::{
    Body, Builder, Canonicalize, Dialect, FunctionType, Ident, Op, Result, Scope, Traits, Type, Value,
    Values, Verify, VerifySymbols, op, ops,
};

/// The `func` dialect.
pub static DIALECT: Dialect = Dialect {
    has_all_ops: true,
    constant: Some(|b, value, ty| match value.as_symbol(b) {
        Some(&[name]) if ty.as_function(b).is_some() => Some(Constant::build(b, name, ty)),
        _ => None,
    }),
    ..Dialect::new(
        "func",
        "Functions and calls, as in upstream MLIR.",
        &[ops![Func, Return, Call, CallIndirect, Constant]],
    )
};

/// A function; without blocks, a declaration. With the attribute `gpu.kernel` it is a kernel.
#[op("func.func")]
#[traits(ISOLATED, SYMBOL, FUNCTION, STACK_SCOPE)]
#[family(DefaultDialect("func"))]
#[implements(Syntax, Verify)]
pub struct Func {
    sym_name: Property<SymbolName>,
    function_type: Property<Type>,
    #[default]
    sym_visibility: Property<Option<Ident>>,
    #[default]
    arg_attrs: Property<Option<Array>>,
    #[default]
    res_attrs: Property<Option<Array>>,
    #[default]
    no_inline: Property<bool>,
    body: Region,
}

impl Syntax for Func {
    fn parse(p: &mut Parser, op: &mut ParsedOp) -> Result<()> {
        let args = p.function_header(op)?;
        p.function_attrs(op)?;
        p.function_body(op, &args)
    }

    fn print(self, ir: &Body, p: &mut Printer) {
        p.function_header(ir, self);
        p.attr_dict_with_keyword(ir, self, &[]);
        p.function_body(ir, self);
    }
}

impl Verify for Func {
    fn verify(self, ir: &Body) -> Result<()> {
        let is_public = || self.sym_visibility(ir).is_none_or(|visibility| visibility.as_str(ir) == "public");
        if ir.is_declaration(*self) && is_public() {
            let error = ir.error(self, "symbol declaration cannot have public visibility");
            return Err(error.with_help("write 'func.func private'"));
        }
        let is_marked = |&mark: &&str| ir.attr(*self, mark).is_some();
        if ir.is_declaration(*self)
            && let Some(mark) = ["nvvm.kernel", "rocdl.kernel"].into_iter().find(is_marked)
        {
            return Err(ir.error(self, format!("has no body, so '{mark}' cannot make it a kernel")));
        }
        let inside = ir.body(*self).or((*self == ir.root()).then_some(ir));
        let args = inside.and_then(|body| Some(body.args(body.entry()?).len()));
        if args.zip(self.function_type(ir).as_function(ir)).is_some_and(|(args, ty)| args != ty.inputs.len())
        {
            return Err(ir.error(self, "entry block arguments must match the function signature"));
        }
        crate::spirv::verify_bindings(ir, *self, self.function_type(ir))?;
        crate::gpu::verify_known_sizes(ir, *self)
    }
}

/// Leaves a function with its results.
#[op("func.return")]
#[format("attr-dict ($values^ `:` type($values))?")]
#[traits(RETURN, PURE, FORWARDS)]
#[parent("func.func")]
#[implements(Verify)]
pub struct Return {
    values: Operands<Any>,
}

impl Verify for Return {
    fn verify(self, ir: &Body) -> Result<()> {
        let ty = ir.parent_op(*self).and_then(|function| ir.named_attr(function, "function_type"));
        let Some(signature) = ty.and_then(|ty| ty.as_type(ir)?.as_function(ir)) else { return Ok(()) };
        let values = self.values(ir);
        let wanted = &signature.results;
        if values.len() != wanted.len() {
            let has = values.len();
            let wants = wanted.len();
            return Err(
                ir.error(self, format_args!("has {has} operands, but enclosing function returns {wants}"))
            );
        }
        expect_types(ir, *self, "operand", values.iter().copied(), wanted)
    }
}

/// Checks the types of as many `values` as there are types `wanted`.
fn expect_types(
    ir: &Body,
    op: Op,
    what: &str,
    values: impl Iterator<Item = Value>,
    wanted: &[Type],
) -> Result<()> {
    let mut pairs = values.map(|value| ir.ty(value)).zip(wanted).enumerate();
    let Some((position, (has, wants))) = pairs.find(|(_, (has, wants))| has != *wants) else { return Ok(()) };
    let has = has.display(ir);
    let wants = wants.display(ir);
    let message = format!("{what} type mismatch: expected {what} type '{wants}', but provided '{has}'");
    Err(ir.error(op, format_args!("{message} for {what} number {position}")))
}

fn expect_signature(ir: &Body, call: Op, args: &[Value], callee: &FunctionType) -> Result<()> {
    let counts = [
        ("operands", args.len(), callee.inputs.len()),
        ("results", ir.results(call).len(), callee.results.len()),
    ];
    if let Some((what, has, wants)) = counts.into_iter().find(|(_, has, wants)| has != wants) {
        return Err(ir.error(call, format_args!("incorrect number of {what} for callee: {has}, not {wants}")));
    }
    expect_types(ir, call, "operand", args.iter().copied(), &callee.inputs)?;
    expect_types(ir, call, "result", ir.results(call).iter(), &callee.results)
}

/// The type of the function `name` that `op` refers to.
fn function_type(ir: &Body, op: Op, name: Ident, scope: &Scope) -> Result<Type> {
    let function = scope.lookup(&[name]).filter(|&(module, function)| module.has(function, Traits::FUNCTION));
    let ty =
        function.and_then(|(module, function)| module.named_attr(function, "function_type")?.as_type(ir));
    ty.ok_or_else(|| {
        let error = ir.error(op, format_args!("'{}' does not reference a valid function", name.as_str(ir)));
        error.with_nearest(name.as_str(ir), scope.symbols.iter().map(|(name, _)| name.as_str(ir)))
    })
}

/// Calls a function of the same module.
#[op("func.call")]
#[format("$callee `(` $args `)` attr-dict `:` functional-type($args, $results)")]
#[traits(CALL, FORWARDS)]
#[implements(VerifySymbols)]
pub struct Call {
    callee: Property<Symbol>,
    args: Operands<Any>,
    results: Outputs<Any>,
    #[default]
    arg_attrs: Property<Option<Array>>,
    #[default]
    res_attrs: Property<Option<Array>>,
    #[default]
    no_inline: Property<bool>,
}

impl VerifySymbols for Call {
    fn verify_symbols(&self, ir: &Body, scope: &Scope) -> Result<()> {
        let callee = function_type(ir, **self, self.callee(ir), scope)?.as_function(ir);
        callee.map_or(Ok(()), |callee| expect_signature(ir, **self, self.args(ir), callee))
    }
}

/// Calls a value of function type.
#[op("func.call_indirect")]
#[traits(CALL)]
#[implements(Syntax, Verify, Canonicalize)]
pub struct CallIndirect {
    callee: Operand<Function>,
    args: Operands<Any>,
    results: Outputs<Any>,
    #[default]
    arg_attrs: Property<Option<Array>>,
    #[default]
    res_attrs: Property<Option<Array>>,
}

impl Syntax for CallIndirect {
    fn parse(p: &mut Parser, op: &mut ParsedOp) -> Result<()> {
        let callee = p.operand()?;
        let args = p.enclosed("(", ")", Parser::operands)?;
        p.attr_dict(op)?;
        p.expect(":")?;
        let (inputs, results) = p.functional_type()?;
        op.add_operands("callee", &[p.resolve(callee, Type::function(p.cx(), &inputs, &results))?]);
        op.add_operands("args", &p.resolve_all(&args, &inputs)?);
        op.results.extend(results);
        Ok(())
    }

    fn print(self, ir: &Body, p: &mut Printer) {
        p.text(" ");
        p.value(self.callee(ir));
        p.list("(", ")", self.args(ir), |p, &arg| p.value(arg));
        p.attr_dict(ir, self, &[]);
        p.text(" : ");
        p.ty(ir.ty(self.callee(ir)));
    }
}

impl Verify for CallIndirect {
    fn verify(self, ir: &Body) -> Result<()> {
        let callee = ir.ty(self.callee(ir)).as_function(ir);
        callee.map_or(Ok(()), |callee| expect_signature(ir, *self, self.args(ir), callee))
    }
}

impl Canonicalize for CallIndirect {
    fn canonicalize(self, b: &mut Builder) -> bool {
        let Some(callee) = b.def::<Constant>(self.callee(b)) else { return false };
        let callee = callee.value(b);
        let args = Values::from_slice(self.args(b));
        let results = b.result_types(*self);
        let call = Call::create(b, callee, &args, &results);
        b.replace(self, &call.results(b).to_vec());
        true
    }
}

/// A function as a value.
#[op("func.constant")]
#[format("attr-dict $value `:` type($result)")]
#[traits(PURE, CONSTANT)]
#[implements(VerifySymbols, NameHints)]
pub struct Constant {
    value: Property<Symbol>,
    result: Output<Any>,
}

impl VerifySymbols for Constant {
    fn verify_symbols(&self, ir: &Body, scope: &Scope) -> Result<()> {
        if function_type(ir, **self, self.value(ir), scope)? != ir.ty(self.result(ir)) {
            return Err(ir.error(*self, "reference to function with mismatched type"));
        }
        Ok(())
    }
}

impl NameHints for Constant {
    fn name_hints(&self, ir: &Body, hints: &mut Hints) {
        hints.name(self.result(ir), "f");
    }
}
