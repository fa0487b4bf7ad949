//! Branches and calls.

use kopt_dialects::cf;
use kopt_ir::accept::{Any, I1, Int};
use kopt_ir::props::{Array, I32Array, Symbol};
use kopt_ir::text::{ParsedOp, Parser, Printer, Syntax, ValueNames};
use kopt_ir::{ApInt, Attr, Body, Ident, Op, Result, Scope, Type, Value, Verify, VerifySymbols, op};

use super::symbols::{parse_keyword, parse_typed, print_keyword, print_typed};
use super::{AnyValue, AsmDialect, Convention, FastMath, Func, LlvmType, PTR, TailCall, function, void};

/// Goes to a block.
#[op("llvm.br")]
#[format("$dest attr-dict")]
#[traits(TERMINATOR, PURE)]
pub struct Br {
    dest: Successor,
    loop_annotation: Property<Option<Attr>>,
}

/// Goes to one of two blocks.
#[op("llvm.cond_br")]
#[format("$condition (`weights` `(` $branch_weights^ `)`)? `,` $on_true `,` $on_false attr-dict")]
#[traits(TERMINATOR, PURE)]
#[implements(Verify)]
pub struct CondBr {
    condition: Operand<I1>,
    on_true: Successor,
    on_false: Successor,
    branch_weights: Property<Option<I32Array>>,
    loop_annotation: Property<Option<Attr>>,
}

fn verify_weights(ir: &Body, op: Op, weights: Option<&[i64]>) -> Result<()> {
    match weights.map_or(0, <[_]>::len) {
        count if count == 0 || count == ir.edges(op).len() => Ok(()),
        _ => Err(ir.error(op, "expects number of branch weights to match number of successors")),
    }
}

impl Verify for CondBr {
    fn verify(self, ir: &Body) -> Result<()> {
        verify_weights(ir, *self, self.branch_weights(ir))
    }
}

/// Goes to the block of the case that equals `flag`, or else to the default.
#[op("llvm.switch")]
#[traits(TERMINATOR, PURE)]
#[implements(Syntax, Verify)]
pub struct Switch {
    flag: Operand<Int>,
    case_values: Property<Option<Attr>>,
    branch_weights: Property<Option<I32Array>>,
    default: Successor,
    cases: Successors,
}

impl Switch {
    /// The value of each case.
    pub fn values(self, ir: &Body) -> Vec<ApInt> {
        let dense = self.case_values(ir).and_then(|values| values.as_dense(ir));
        (0..ir.edges(*self).len() - 1).filter_map(|case| dense?.element(ir, case)).collect()
    }
}

impl Syntax for Switch {
    fn parse(p: &mut Parser, op: &mut ParsedOp) -> Result<()> {
        let flag = p.operand()?;
        let ty = p.enclosed(":", ",", Parser::ty)?;
        op.add_operands("flag", &[p.resolve(flag, ty)?]);
        p.successor(op)?;
        let width = ty.int_width().ok_or_else(|| op.error("switches on an integer"))?;
        let mut values = Vec::new();
        p.list("[", "]", |p| {
            let value = p.enclosed("", ":", |p| p.attr_of_type(Type::int(width.max(64))))?;
            let value = value.as_int(p.cx()).ok_or_else(|| op.error("expects integers as case values"))?;
            values.push(value.zext(width));
            p.successor(op)
        })?;
        cf::Switch::pack_values(p.cx(), &values)
            .map_or(Ok(()), |values| op.set_attr("case_values", values))?;
        p.attr_dict(op)
    }

    fn print(self, ir: &Body, p: &mut Printer) {
        p.text(" ");
        p.typed_values(ir, &[self.flag(ir)]);
        p.text(", ");
        p.successor(ir, self.default(ir));
        p.text(" [");
        for (position, (value, edge)) in self.values(ir).iter().zip(self.cases(ir)).enumerate() {
            p.text(if position == 0 { "" } else { "," });
            p.newline();
            p.display(format_args!("  {}: ", value.to_signed()));
            p.successor(ir, edge);
        }
        p.newline();
        p.text("]");
        p.attr_dict(ir, self, &["case_values"]);
    }
}

impl Verify for Switch {
    fn verify(self, ir: &Body) -> Result<()> {
        let cases = ir.edges(*self).len() - 1;
        let ty = self.case_values(ir).and_then(|values| Some(values.as_dense(ir)?.ty));
        let has = ty.map(|ty| (ty.element_count(ir), ty.scalar(ir)));
        if has != (cases > 0).then(|| (Some(cases as u64), ir.ty(self.flag(ir)))) {
            return Err(
                ir.error(self, format!("expects a value of the flag's type for each of {cases} cases"))
            );
        }
        verify_weights(ir, *self, self.branch_weights(ir))
    }
}

/// Leaves a function with its result, or gives a global its initial value.
#[op("llvm.return")]
#[format("attr-dict ($value^ `:` type($value))?")]
#[traits(RETURN, PURE)]
#[implements(Verify)]
pub struct Return {
    value: OptionalOperand<AnyValue>,
}

impl Verify for Return {
    fn verify(self, ir: &Body) -> Result<()> {
        let function = ir.parent_op(*self).and_then(|parent| ir.cast::<Func>(parent));
        let Some(LlvmType::Function(result, ..)) =
            function.and_then(|it| LlvmType::of(ir, it.function_type(ir)))
        else {
            return Ok(());
        };
        if result != self.value(ir).map_or_else(|| void(ir), |value| ir.ty(value)) {
            return Err(
                ir.error(self, format!("must give the function's result type, '{}'", result.display(ir)))
            );
        }
        Ok(())
    }
}

/// Ends a block that control does not leave.
#[op("llvm.unreachable")]
#[format("attr-dict")]
#[traits(TERMINATOR)]
pub struct Unreachable {}

/// Calls an `llvm.func`, or without a `callee` its first operand.
#[op("llvm.call")]
#[traits(CALL, CONVERGENT)]
#[implements(Syntax, Verify, VerifySymbols)]
pub struct Call {
    args: Operands<AnyValue>,
    bundles: Operands<AnyValue>,
    callee: Property<Option<Symbol>>,
    var_callee_type: Property<Option<Type>>,
    #[name("CConv")]
    #[default(Convention::C)]
    convention: Property<Convention>,
    #[name("TailCallKind")]
    #[default(TailCall::Plain)]
    tail_call: Property<TailCall>,
    #[name("fastmathFlags")]
    fast_math: Property<FastMath>,
    arg_attrs: Property<Option<Array>>,
    res_attrs: Property<Option<Array>>,
    op_bundle_sizes: Property<Option<I32Array>>,
    op_bundle_tags: Property<Option<Array>>,
    memory_effects: Property<Option<Attr>>,
    convergent: Property<bool>,
    no_unwind: Property<bool>,
    will_return: Property<bool>,
    no_inline: Property<bool>,
    always_inline: Property<bool>,
    inline_hint: Property<bool>,
    access_groups: Property<Option<Array>>,
    alias_scopes: Property<Option<Array>>,
    noalias_scopes: Property<Option<Array>>,
    tbaa: Property<Option<Array>>,
    result: OptionalOutput<AnyValue>,
}

impl Call {
    /// The arguments, without the address of an indirect call.
    pub fn arguments(self, ir: &Body) -> &[Value] {
        self.args(ir).get(usize::from(self.callee(ir).is_none())..).unwrap_or_default()
    }

    /// The type of function that it calls.
    pub fn called_type(self, ir: &Body) -> Type {
        let result = self.result(ir).map(|result| ir.ty(result));
        self.var_callee_type(ir).unwrap_or_else(|| function(ir, result, &ir.types(self.arguments(ir)), false))
    }
}

/// The properties that the text of a call spells out.
const CALL_TEXT: [&str; 4] = ["arg_attrs", "res_attrs", "op_bundle_sizes", "op_bundle_tags"];

/// `["tag"(%a : i32), ...]`, if it is next.
pub(super) fn parse_bundles(p: &mut Parser, op: &mut ParsedOp) -> Result<()> {
    let mut sizes = Vec::new();
    let mut tags = Vec::new();
    if p.at("[") {
        p.list("[", "]", |p| {
            tags.push(p.attr_of_type(Type::NONE)?);
            let operands = p.enclosed("(", ")", Parser::typed_operands)?;
            sizes.push(operands.len() as i64);
            op.add_operands("bundles", &operands);
            Ok(())
        })?;
    }
    op.set::<I32Array>("op_bundle_sizes", &sizes);
    op.set::<Option<Array>>("op_bundle_tags", (!tags.is_empty()).then_some(&tags[..]));
    Ok(())
}

/// The tag of each bundle of `op`.
pub fn bundle_tags(ir: &Body, op: Op) -> &[Attr] {
    ir.named_attr(op, "op_bundle_tags").and_then(|tags| tags.as_array(ir)).unwrap_or_default()
}

fn bundle_sizes(ir: &Body, op: Op) -> &[i64] {
    ir.named_attr(op, "op_bundle_sizes").and_then(|sizes| sizes.as_dense_array(ir)).unwrap_or_default()
}

pub(super) fn print_bundles(ir: &Body, p: &mut Printer, op: Op) {
    let mut operands = ir.operand_group(op, 1);
    if !bundle_tags(ir, op).is_empty() {
        p.list(" [", "]", bundle_tags(ir, op).iter().zip(bundle_sizes(ir, op)), |p, (&tag, &size)| {
            p.attr(tag);
            p.list("(", ")", operands.split_off(..size as usize), |p, values| p.typed_values(ir, values));
        });
    }
}

pub(super) fn verify_bundles(ir: &Body, op: Op) -> Result<()> {
    let sizes = bundle_sizes(ir, op);
    let tags = bundle_tags(ir, op);
    let is_whole = sizes.iter().all(|&size| size >= 0)
        && sizes.iter().sum::<i64>() == ir.operand_group(op, 1).len() as i64;
    if !is_whole || sizes.len() != tags.len() || tags.iter().any(|tag| tag.as_str(ir).is_none()) {
        return Err(ir.error(op, "needs a string and a size for each operand bundle"));
    }
    Ok(())
}

/// `(i32 {attributes}, ...) -> result`, the types of the arguments `names`.
fn parse_call_type(p: &mut Parser, op: &mut ParsedOp, names: &ValueNames) -> Result<()> {
    let inputs = parse_typed(p, op, "arg_attrs")?;
    p.expect("->")?;
    let results = if p.at("(") { parse_typed(p, op, "res_attrs")? } else { vec![p.ty()?] };
    op.add_operands("args", &p.resolve_all(names, &inputs)?);
    op.results.extend(results);
    Ok(())
}

fn print_call_type(ir: &Body, p: &mut Printer, op: Op, args: &[Value]) {
    print_typed(ir, p, &ir.types(args), ir.named_attr(op, "arg_attrs"));
    p.text(" -> ");
    match ir.named_attr(op, "res_attrs") {
        None => p.result_types(&ir.result_types(op)),
        dicts => print_typed(ir, p, &ir.result_types(op), dicts),
    }
}

impl Syntax for Call {
    fn parse(p: &mut Parser, op: &mut ParsedOp) -> Result<()> {
        parse_keyword::<Convention>(p, op, "CConv", Convention::ALL, Convention::keyword);
        parse_keyword::<TailCall>(p, op, "TailCallKind", TailCall::ALL, TailCall::keyword);
        let address = if p.at("%") { Some(p.operand()?) } else { p.property(op, "callee").map(|()| None)? };
        let names = p.enclosed("(", ")", Parser::operands)?;
        if p.eat("vararg") {
            op.set::<Type>("var_callee_type", p.enclosed("(", ")", Parser::ty)?);
        }
        parse_bundles(p, op)?;
        p.attr_dict(op)?;
        p.expect(":")?;
        if let Some(address) = address {
            let ty = p.enclosed("", ",", Parser::ty)?;
            op.add_operands("args", &[p.resolve(address, ty)?]);
        }
        parse_call_type(p, op, &names)
    }

    fn print(self, ir: &Body, p: &mut Printer) {
        print_keyword(ir, p, *self, "CConv");
        print_keyword(ir, p, *self, "TailCallKind");
        p.text(" ");
        let address = self.callee(ir).is_none().then(|| self.args(ir)[0]);
        match address {
            Some(address) => p.value(address),
            None => p.property(ir, self, "callee"),
        }
        p.list("(", ")", self.arguments(ir).iter().copied(), Printer::value);
        if let Some(ty) = self.var_callee_type(ir) {
            p.list(" vararg(", ")", [ty], Printer::ty);
        }
        print_bundles(ir, p, *self);
        p.attr_dict(
            ir,
            self,
            &[&CALL_TEXT[..], &["callee", "var_callee_type", "CConv", "TailCallKind"]].concat(),
        );
        p.text(" : ");
        if let Some(address) = address {
            p.list("", ", ", [ir.ty(address)], Printer::ty);
        }
        print_call_type(ir, p, *self, self.arguments(ir));
    }
}

impl Verify for Call {
    fn verify(self, ir: &Body) -> Result<()> {
        let is_address = |&first: &Value| ir.ty(first).as_dialect(ir, &PTR).is_some();
        if self.callee(ir).is_none() && !self.args(ir).first().is_some_and(is_address) {
            return Err(ir.error(self, "must have a 'callee' attribute, or a pointer as its first operand"));
        }
        if let Some(ty) = self.var_callee_type(ir) {
            let Some(LlvmType::Function(result, inputs, true)) = LlvmType::of(ir, ty) else {
                return Err(ir.error(self, "expected var_callee_type to be a variadic function type"));
            };
            let given = self.arguments(ir);
            let fits = inputs.len() <= given.len()
                && inputs.iter().zip(given).all(|(input, &arg)| input.ty() == ir.ty(arg));
            if !fits || result != self.result(ir).map_or_else(|| void(ir), |result| ir.ty(result)) {
                return Err(ir.error(self, "does not match its var_callee_type"));
            }
        }
        verify_bundles(ir, *self)
    }
}

impl VerifySymbols for Call {
    fn verify_symbols(&self, ir: &Body, scope: &Scope) -> Result<()> {
        let Some(name) = self.callee(ir) else { return Ok(()) };
        let callee = scope
            .lookup(&[name])
            .and_then(|(module, op)| Some(module.cast::<Func>(op)?.function_type(module)));
        let name = name.as_str(ir);
        match callee {
            Some(ty) if ty == self.called_type(ir) => Ok(()),
            Some(ty) => Err(ir
                .error(*self, format!("does not match the type of '{name}', which is '{}'", ty.display(ir)))),
            None => Err(ir.error(*self, format!("'{name}' does not reference a valid LLVM function"))),
        }
    }
}

/// Calls an intrinsic by its name.
#[op("llvm.call_intrinsic")]
#[traits(CONVERGENT)]
#[implements(Syntax, Verify)]
pub struct CallIntrinsic {
    args: Operands<AnyValue>,
    bundles: Operands<AnyValue>,
    #[name("intrin")]
    intrinsic: Property<Ident>,
    #[name("fastmathFlags")]
    fast_math: Property<FastMath>,
    arg_attrs: Property<Option<Array>>,
    res_attrs: Property<Option<Array>>,
    op_bundle_sizes: Property<Option<I32Array>>,
    op_bundle_tags: Property<Option<Array>>,
    result: OptionalOutput<AnyValue>,
}

impl Syntax for CallIntrinsic {
    fn parse(p: &mut Parser, op: &mut ParsedOp) -> Result<()> {
        p.property(op, "intrin")?;
        let names = p.enclosed("(", ")", Parser::operands)?;
        parse_bundles(p, op)?;
        p.attr_dict(op)?;
        p.expect(":")?;
        parse_call_type(p, op, &names)
    }

    fn print(self, ir: &Body, p: &mut Printer) {
        p.text(" ");
        p.property(ir, self, "intrin");
        p.list("(", ")", self.args(ir).iter().copied(), Printer::value);
        print_bundles(ir, p, *self);
        p.attr_dict(ir, self, &[&CALL_TEXT[..], &["intrin"]].concat());
        p.text(" : ");
        print_call_type(ir, p, *self, self.args(ir));
    }
}

impl Verify for CallIntrinsic {
    fn verify(self, ir: &Body) -> Result<()> {
        if !self.intrinsic(ir).as_str(ir).starts_with("llvm.") {
            return Err(ir.error(self, "intrinsic name must start with 'llvm.'"));
        }
        verify_bundles(ir, *self)
    }
}

/// Inline assembly.
#[op("llvm.inline_asm")]
#[format(
    "(`has_side_effects` $has_side_effects^)? (`is_align_stack` $is_align_stack^)? (`tail_call_kind` `=` `<` $tail_call_kind^ `>`)? (`asm_dialect` `=` $asm_dialect^)? (`operand_attrs` `=` $operand_attrs^)? attr-dict $asm_string `,` $constraints $args `:` functional-type($args, $result)"
)]
#[traits(CONVERGENT)]
#[implements(Verify)]
pub struct InlineAsm {
    args: Operands<AnyValue>,
    asm_string: Property<Ident>,
    constraints: Property<Ident>,
    has_side_effects: Property<bool>,
    is_align_stack: Property<bool>,
    #[default(TailCall::Plain)]
    tail_call_kind: Property<TailCall>,
    asm_dialect: Property<Option<AsmDialect>>,
    operand_attrs: Property<Option<Array>>,
    /// Upstream's importer writes `!llvm.void` for none.
    result: OptionalOutput<Any>,
}

impl Verify for InlineAsm {
    fn verify(self, ir: &Body) -> Result<()> {
        match self.tail_call_kind(ir) {
            TailCall::MustTail => Err(ir.error(self, "cannot be a 'musttail' call")),
            _ => Ok(()),
        }
    }
}
