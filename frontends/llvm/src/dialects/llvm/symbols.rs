//! Functions, global variables, and what else stands at the top of a module.

use kopt_dialects::interfaces::Inlinable;
use kopt_ir::props::{Array, I32Array, SymbolName};
use kopt_ir::text::{Argument, ParsedOp, Parser, Printer, Syntax};
use kopt_ir::{
    Attr, AttrKind, Body, Ident, Op, PropertyValue, Result, Scope, Traits, Type, Verify, VerifySymbols,
    keyword_enum, op,
};

use super::attrs::is_carried;
use super::constants::can_initialize;
use super::memory::verify_alignment;
use super::{
    Convention, Linkage, LlvmType, MODULE_FLAG, Return, UnnamedAddr, Visibility, array, function, is_sized,
    is_value, void,
};
use crate::dialects::{keyword, number};

/// Sets the property `name` of `op`, if one of the keywords of `all` is next.
pub(super) fn parse_keyword<K: Copy + for<'a> PropertyValue<Value<'a> = K>>(
    p: &mut Parser,
    op: &mut ParsedOp,
    name: &str,
    all: &[K],
    keyword: fn(K) -> &'static str,
) {
    if let Some(&found) = all.iter().find(|&&it| p.eat(keyword(it))) {
        op.set::<K>(name, found);
    }
}

/// Writes the keyword in the property `name` of `op`, unless it is the first of its kind.
pub(super) fn print_keyword(ir: &Body, p: &mut Printer, op: Op, name: &str) {
    if number(ir, op, name).is_some_and(|number| number != 0) {
        p.display(format_args!(" {}", keyword(ir, op, name).unwrap_or_default()));
    }
}

fn parse_unnamed(p: &mut Parser) -> Result<Argument> {
    let ty = p.ty()?;
    let attrs = if p.at("{") { Some(p.dict()?) } else { None };
    Ok(Argument { name: None, ty, attrs, loc: None })
}

/// Gives `op` the dictionaries of `list` as its property `name`, unless all are empty. It gives their types.
fn set_dicts(p: &Parser, op: &mut ParsedOp, name: &str, list: &[Argument]) -> Vec<Type> {
    let empty = Attr::dict(p.cx(), []);
    let dicts: Vec<_> = list.iter().map(|it| it.attrs.unwrap_or(empty)).collect();
    if dicts.iter().any(|&dict| dict != empty) {
        op.set::<Array>(name, &dicts);
    }
    list.iter().map(|it| it.ty).collect()
}

/// `(type {attributes}, ...)`, whose dictionaries become the property `name`.
pub(super) fn parse_typed(p: &mut Parser, op: &mut ParsedOp, name: &str) -> Result<Vec<Type>> {
    let mut list = Vec::new();
    p.list("(", ")", |p| parse_unnamed(p).map(|it| list.push(it)))?;
    Ok(set_dicts(p, op, name, &list))
}

/// The dictionary at `position` in the array `dicts`, unless it is empty.
pub fn dict_at(ir: &Body, dicts: Option<Attr>, position: usize) -> Option<Attr> {
    let dict = *dicts?.as_array(ir)?.get(position)?;
    (!dict.as_dict(ir)?.is_empty()).then_some(dict)
}

fn print_with_dict(p: &mut Printer, ty: Type, dict: Option<Attr>) {
    p.ty(ty);
    dict.into_iter().for_each(|dict| p.list(" ", "", [dict], Printer::attr));
}

pub(super) fn print_typed(ir: &Body, p: &mut Printer, types: &[Type], dicts: Option<Attr>) {
    p.list("(", ")", types.iter().enumerate(), |p, (at, &ty)| print_with_dict(p, ty, dict_at(ir, dicts, at)));
}

/// The keywords in front of a symbol's name, but for its linkage.
fn parse_visibility(p: &mut Parser, op: &mut ParsedOp) {
    parse_keyword(p, op, "visibility_", &Visibility::ALL[1..], Visibility::keyword);
    parse_keyword(p, op, "unnamed_addr", &UnnamedAddr::ALL[1..], UnnamedAddr::keyword);
}

fn parse_comdat(p: &mut Parser, op: &mut ParsedOp) -> Result<()> {
    if p.eat("comdat") { op.set_attr("comdat", p.enclosed("(", ")", Parser::symbol_ref)?) } else { Ok(()) }
}

fn print_comdat(p: &mut Printer, comdat: Option<Attr>) {
    comdat.into_iter().for_each(|comdat| p.list(" comdat(", ")", [comdat], Printer::attr));
}

/// The properties that the text of both functions and globals spells out.
const SYMBOL_TEXT: [&str; 5] = ["sym_name", "linkage", "visibility_", "unnamed_addr", "comdat"];

/// A function; without blocks, a declaration. It is a kernel by its calling convention, or by one of the attributes
/// that make a `func.func` one.
#[op("llvm.func")]
#[traits(ISOLATED, SYMBOL, STACK_SCOPE)]
#[implements(Syntax, Verify, VerifySymbols, Inlinable)]
pub struct Func {
    sym_name: Property<SymbolName>,
    sym_visibility: Property<Option<Ident>>,
    function_type: Property<Type>,
    #[default(Linkage::External)]
    linkage: Property<Linkage>,
    #[name("CConv")]
    #[default(Convention::C)]
    convention: Property<Convention>,
    #[name("visibility_")]
    #[default(Visibility::Default)]
    visibility: Property<Visibility>,
    unnamed_addr: Property<Option<UnnamedAddr>>,
    arg_attrs: Property<Option<Array>>,
    res_attrs: Property<Option<Array>>,
    /// LLVM's attributes that have no property here: a name, or a name and a value, each.
    passthrough: Property<Option<Array>>,
    target_cpu: Property<Option<Ident>>,
    target_features: Property<Option<Attr>>,
    denormal_fp_math: Property<Option<Ident>>,
    denormal_fp_math_f32: Property<Option<Ident>>,
    reqd_work_group_size: Property<Option<I32Array>>,
    intel_reqd_sub_group_size: Property<Option<u32>>,
    memory_effects: Property<Option<Attr>>,
    convergent: Property<bool>,
    no_inline: Property<bool>,
    always_inline: Property<bool>,
    inline_hint: Property<bool>,
    optimize_none: Property<bool>,
    no_unwind: Property<bool>,
    will_return: Property<bool>,
    dso_local: Property<bool>,
    comdat: Property<Option<Attr>>,
    personality: Property<Option<Attr>>,
    section: Property<Option<Ident>>,
    alignment: Property<Option<i64>>,
    function_entry_count: Property<Option<i64>>,
    frame_pointer: Property<Option<Attr>>,
    uwtable_kind: Property<Option<Attr>>,
    tune_cpu: Property<Option<Ident>>,
    reciprocal_estimates: Property<Option<Ident>>,
    prefer_vector_width: Property<Option<Ident>>,
    fp_contract: Property<Option<Ident>>,
    no_infs_fp_math: Property<Option<Attr>>,
    no_nans_fp_math: Property<Option<Attr>>,
    no_signed_zeros_fp_math: Property<Option<Attr>>,
    vec_type_hint: Property<Option<Attr>>,
    work_group_size_hint: Property<Option<I32Array>>,
    #[name("garbageCollector")]
    garbage_collector: Property<Option<Ident>>,
    instrument_function_entry: Property<Option<Ident>>,
    instrument_function_exit: Property<Option<Ident>>,
    vscale_range: Property<Option<Attr>>,
    arm_streaming: Property<bool>,
    arm_locally_streaming: Property<bool>,
    arm_streaming_compatible: Property<bool>,
    arm_new_za: Property<bool>,
    arm_in_za: Property<bool>,
    arm_out_za: Property<bool>,
    arm_inout_za: Property<bool>,
    arm_preserves_za: Property<bool>,
    body: Region,
}

impl Syntax for Func {
    fn parse(p: &mut Parser, op: &mut ParsedOp) -> Result<()> {
        parse_keyword(p, op, "linkage", Linkage::ALL, Linkage::keyword);
        parse_visibility(p, op);
        parse_keyword(p, op, "CConv", Convention::ALL, Convention::keyword);
        p.property(op, "sym_name")?;
        let mut params = Vec::<Argument>::new();
        let mut is_variadic = false;
        p.list("(", ")", |p| {
            if is_variadic {
                return Err(p.error("variadic arguments must be in the end of the argument list"));
            }
            is_variadic = p.eat("...");
            if !is_variadic {
                let is_named = params.first().map_or(p.at("%"), |first| first.name.is_some());
                params.push(if is_named { p.argument()? } else { parse_unnamed(p)? });
            }
            Ok(())
        })?;
        let inputs = set_dicts(p, op, "arg_attrs", &params);
        let results = match p.eat("->") {
            true if p.at("(") => parse_typed(p, op, "res_attrs")?,
            true => vec![p.ty()?],
            false => Vec::new(),
        };
        if results.len() > 1 {
            return Err(op.error("expected zero or one function result"));
        }
        op.set::<Type>("function_type", function(p.cx(), results.first().copied(), &inputs, is_variadic));
        parse_comdat(p, op)?;
        p.attr_dict_with_keyword(op)?;
        p.function_body(op, &params)
    }

    fn print(self, ir: &Body, p: &mut Printer) {
        ["linkage", "visibility_", "unnamed_addr", "CConv"]
            .into_iter()
            .for_each(|name| print_keyword(ir, p, *self, name));
        p.list(" ", "", [self.sym_name(ir)], Printer::symbol_name);
        let Some(LlvmType::Function(result, inputs, is_variadic)) = LlvmType::of(ir, self.function_type(ir))
        else {
            return;
        };
        let args = ir.entry().map_or(&[][..], |entry| ir.args(entry));
        p.list("(", ")", 0..inputs.len() + usize::from(is_variadic), |p, at| {
            match (inputs.get(at), args.get(at), dict_at(ir, ir.named_attr(*self, "arg_attrs"), at)) {
                (None, ..) => p.text("..."),
                (_, Some(&arg), None) => p.argument(ir, arg),
                (Some(input), arg, dict) => {
                    arg.into_iter().for_each(|&arg| p.list("", ": ", [arg], Printer::value));
                    print_with_dict(p, input.ty(), dict);
                }
            }
        });
        let dicts = ir.named_attr(*self, "res_attrs");
        if dict_at(ir, dicts, 0).is_some() {
            p.text(" -> ");
            print_typed(ir, p, &[result], dicts);
        } else if result != void(ir) {
            p.optional_arrow_types(&[result]);
        }
        print_comdat(p, self.comdat(ir));
        p.attr_dict_with_keyword(
            ir,
            self,
            &[&SYMBOL_TEXT[..], &["function_type", "CConv", "arg_attrs", "res_attrs"]].concat(),
        );
        p.function_body(ir, self);
    }
}

impl Func {
    /// Whether the attributes `dict` of a parameter say `nvvm.grid_constant` only where it has a meaning.
    fn allows_grid_constant(self, ir: &Body, dict: Attr) -> bool {
        dict.get(ir, "nvvm.grid_constant").is_none_or(|mark| {
            mark == Attr::unit(ir)
                && dict.get(ir, "llvm.byval").is_some()
                && ir.attr(*self, "nvvm.kernel").is_some()
        })
    }
}

impl Verify for Func {
    fn verify(self, ir: &Body) -> Result<()> {
        let inside = ir.body(*self).unwrap_or(ir);
        let Some(LlvmType::Function(result, inputs, _)) = LlvmType::of(ir, self.function_type(ir)) else {
            return Err(ir.error(self, "attribute 'function_type' must be an LLVM function type"));
        };
        let inputs: Vec<_> = inputs.iter().map(|input| input.ty()).collect();
        let results = if result == void(ir) { &[][..] } else { std::slice::from_ref(&result) };
        let has = |name| ir.named_attr(*self, name).is_some();
        let problem = match (inside.entry(), self.linkage(ir)) {
            _ if !inputs.iter().chain(results).all(|&ty| is_value(ir, ty)) => {
                "expected LLVM types for its parameters and its result"
            }
            (_, Linkage::Common) => "functions cannot have 'common' linkage",
            (None, linkage) if !matches!(linkage, Linkage::External | Linkage::ExternWeak) => {
                "external functions must have 'external' or 'extern_weak' linkage"
            }
            (Some(entry), _) if inside.types(inside.args(entry))[..] != inputs[..] => {
                "entry block arguments must match the function signature"
            }
            _ if has("no_inline") && has("always_inline") => {
                "no_inline and always_inline attributes are incompatible"
            }
            _ if has("optimize_none") && !has("no_inline") => "with optimize_none must also be no_inline",
            _ if !self
                .arg_attrs(ir)
                .unwrap_or_default()
                .iter()
                .all(|&dict| self.allows_grid_constant(ir, dict)) =>
            {
                "can have the unit attribute 'nvvm.grid_constant' only on an 'llvm.byval' parameter of an 'nvvm.kernel'"
            }
            _ => {
                verify_dicts(ir, *self, self.arg_attrs(ir), &inputs, false)?;
                return verify_dicts(ir, *self, self.res_attrs(ir), results, true);
            }
        };
        Err(ir.error(self, problem))
    }
}

/// Checks the attributes of the parameters or results of the function `op`, which have these `types`.
fn verify_dicts(ir: &Body, op: Op, dicts: Option<&[Attr]>, types: &[Type], are_results: bool) -> Result<()> {
    let Some(dicts) = dicts else { return Ok(()) };
    if dicts.len() != types.len() || dicts.iter().any(|dict| dict.as_dict(ir).is_none()) {
        return Err(ir.error(op, format!("needs {} dictionaries of attributes", types.len())));
    }
    for (dict, &ty) in dicts.iter().zip(types) {
        for &(key, value) in dict.as_dict(ir).unwrap_or_default() {
            let Some(name) = key.as_str(ir).strip_prefix("llvm.") else { continue };
            let is_pointer = matches!(LlvmType::of(ir, ty), Some(LlvmType::Pointer(_)));
            let is_unit = value == Attr::unit(ir);
            let fits = match name {
                "noalias" | "nonnull" => is_unit && is_pointer,
                "readonly" | "readnone" | "writeonly" | "nest" | "nocapture" | "nofree" => {
                    is_unit && is_pointer && !are_results
                }
                "sret" | "byval" | "byref" | "inalloca" | "preallocated" | "elementtype" => {
                    value.as_type(ir).is_some_and(|ty| is_sized(ir, ty)) && is_pointer && !are_results
                }
                "signext" | "zeroext" => is_unit && ty.is_int(),
                "allocalign" => is_unit && ty.is_int() && !are_results,
                "allocptr" | "returned" => is_unit && !are_results && (is_pointer || name == "returned"),
                "align" | "dereferenceable" | "dereferenceable_or_null" => {
                    value.as_int(ir).is_some() && is_pointer
                }
                "alignstack" => value.as_int(ir).is_some() && !are_results,
                "noundef" | "inreg" => is_unit,
                _ => true,
            };
            if !fits {
                return Err(ir.error(op, format!("cannot have this 'llvm.{name}' on a '{}'", ty.display(ir))));
            }
        }
    }
    Ok(())
}

/// A global variable. Its initial value is an attribute, or what its region returns; with neither it is only declared.
#[op("llvm.mlir.global")]
#[traits(ISOLATED, SYMBOL, SINGLE_BLOCK)]
#[implements(Syntax, Verify, VerifySymbols)]
pub struct Global {
    sym_name: Property<SymbolName>,
    global_type: Property<Type>,
    #[default(Linkage::External)]
    linkage: Property<Linkage>,
    #[name("visibility_")]
    #[default(Visibility::Default)]
    visibility: Property<Visibility>,
    unnamed_addr: Property<Option<UnnamedAddr>>,
    #[name("constant")]
    is_constant: Property<bool>,
    #[name("thread_local_")]
    is_thread_local: Property<bool>,
    externally_initialized: Property<bool>,
    value: Property<Option<Attr>>,
    alignment: Property<Option<i64>>,
    addr_space: Property<Option<u32>>,
    dso_local: Property<bool>,
    section: Property<Option<Ident>>,
    comdat: Property<Option<Attr>>,
    dbg_exprs: Property<Option<Array>>,
    target_specific_attrs: Property<Option<Array>>,
    initializer: Region,
}

impl Global {
    /// The number of its address space.
    pub fn space(self, ir: &Body) -> u32 {
        self.addr_space(ir).unwrap_or(0)
    }
}

impl Syntax for Global {
    fn parse(p: &mut Parser, op: &mut ParsedOp) -> Result<()> {
        parse_keyword(p, op, "linkage", Linkage::ALL, Linkage::keyword);
        parse_visibility(p, op);
        op.set::<bool>("thread_local_", p.eat("thread_local"));
        parse_visibility(p, op);
        op.set::<bool>("constant", p.eat("constant"));
        op.set::<u32>("addr_space", 0);
        p.property(op, "sym_name")?;
        let value = p.enclosed("(", ")", Parser::optional_attr)?;
        op.set::<Option<Attr>>("value", value);
        parse_comdat(p, op)?;
        p.attr_dict(op)?;
        let ty = match value.and_then(|value| value.as_bytes(p.cx())) {
            Some(text) if !p.at(":") => array(p.cx(), text.len(), Type::I8),
            _ => p.enclosed(":", "", Parser::ty)?,
        };
        op.set::<Type>("global_type", ty);
        p.function_body(op, &[])
    }

    fn print(self, ir: &Body, p: &mut Printer) {
        p.display(format_args!(" {}", self.linkage(ir).keyword()));
        print_keyword(ir, p, *self, "visibility_");
        p.text(if self.is_thread_local(ir) { " thread_local" } else { "" });
        print_keyword(ir, p, *self, "unnamed_addr");
        p.text(if self.is_constant(ir) { " constant " } else { " " });
        p.symbol_name(self.sym_name(ir));
        p.list("(", ")", self.value(ir), Printer::attr);
        print_comdat(p, self.comdat(ir));
        p.attr_dict(
            ir,
            self,
            &[&SYMBOL_TEXT[..], &["global_type", "constant", "thread_local_", "value"]].concat(),
        );
        if self.value(ir).is_none_or(|value| value.as_bytes(ir).is_none()) {
            p.list(" : ", "", [self.global_type(ir)], Printer::ty);
            p.function_body(ir, self);
        }
    }
}

impl Verify for Global {
    fn verify(self, ir: &Body) -> Result<()> {
        let inside = ir.body(*self).unwrap_or(ir);
        let ty = self.global_type(ir);
        let value = self.value(ir);
        let returned =
            |block| inside.cast::<Return>(inside.last_op(block)?)?.value(inside).map(|it| inside.ty(it));
        let has_effects = |op| !inside.has(op, Traits::UNREGISTERED) && !inside.effects(op).is_empty();
        let is_zero = |value: Attr| value.splat_bits(ir).is_some_and(|bits| bits.is_zero());
        let is_spirv = matches!(LlvmType::of(ir, ty), Some(LlvmType::Spirv));
        let problem = match (inside.entry(), self.linkage(ir)) {
            _ if is_spirv && value.is_some() => "can give a type of a back end only zeros, in its region",
            _ if !is_spirv && !is_sized(ir, ty) => {
                "expects type to be a valid element type for an LLVM global"
            }
            _ if value
                .is_some_and(|value| value.as_bytes(ir).is_some() && !can_initialize(ir, value, ty)) =>
            {
                "needs an array of as many i8 as its string has bytes"
            }
            _ if self.space(ir) >= 1 << 24 => "needs an address space of 24 bits",
            (Some(_), _) if value.is_some() => "cannot have both initializer value and region",
            (Some(block), _) if returned(block) != Some(ty) || !inside.args(block).is_empty() => {
                "initializer region must return a value of the global's type"
            }
            (Some(block), _) if inside.ops(block).any(has_effects) => {
                "ops with side effects not allowed in global initializers"
            }
            (_, Linkage::Common) if value.is_some_and(|value| !is_zero(value)) => {
                "expected zero value for 'common' linkage"
            }
            (_, Linkage::Appending) if !matches!(LlvmType::of(ir, ty), Some(LlvmType::Array(..))) => {
                "expected array type for 'appending' linkage"
            }
            _ => return verify_alignment(ir, *self),
        };
        Err(ir.error(self, problem))
    }
}

impl VerifySymbols for Func {
    fn verify_symbols(&self, ir: &Body, scope: &Scope) -> Result<()> {
        verify_comdat(ir, **self, self.comdat(ir), scope)
    }
}

impl VerifySymbols for Global {
    fn verify_symbols(&self, ir: &Body, scope: &Scope) -> Result<()> {
        let holds_symbols =
            |parent| ir.op_def(parent).traits.intersects(Traits::SYMBOL_TABLE | Traits::UNREGISTERED);
        if !ir.parent_op(**self).is_none_or(holds_symbols) {
            return Err(ir.error(*self, "must stand in a module"));
        }
        verify_comdat(ir, **self, self.comdat(ir), scope)
    }
}

fn verify_comdat(ir: &Body, op: Op, comdat: Option<Attr>, scope: &Scope) -> Result<()> {
    let is_selector = |comdat: Attr| match comdat.kind(ir) {
        AttrKind::Symbol(path) => scope.lookup(path).is_some_and(|(body, it)| body.is::<ComdatSelector>(it)),
        _ => false,
    };
    if comdat.is_none_or(is_selector) {
        return Ok(());
    }
    Err(ir.error(op, "expects its comdat to name an 'llvm.comdat_selector'"))
}

/// Groups of symbols for the system's linker. kopt links the whole program, and drops them.
#[op("llvm.comdat")]
#[format("$sym_name $body attr-dict")]
#[traits(ISOLATED, SYMBOL, SYMBOL_TABLE, NO_TERMINATOR, SINGLE_BLOCK)]
#[implements(Verify)]
pub struct Comdat {
    sym_name: Property<SymbolName>,
    body: Region,
}

impl Verify for Comdat {
    fn verify(self, ir: &Body) -> Result<()> {
        let inside = ir.body(*self).unwrap_or(ir);
        match inside.top_level().find(|&op| !inside.is::<ComdatSelector>(op)) {
            Some(op) => Err(inside.error(op, "cannot stand in an 'llvm.comdat'")),
            None => Ok(()),
        }
    }
}

keyword_enum! {
    /// Which of several groups of one name the linker keeps.
    pub enum Selection("llvm.comdat", Number(Type::I64)) {
        Any = "any", ExactMatch = "exactmatch", Largest = "largest", NoDeduplicate = "nodeduplicate", SameSize = "samesize",
    }
}

/// One group of an `llvm.comdat`.
#[op("llvm.comdat_selector")]
#[format("$sym_name $comdat attr-dict")]
#[traits(SYMBOL)]
#[parent("llvm.comdat")]
pub struct ComdatSelector {
    sym_name: Property<SymbolName>,
    comdat: Property<Selection>,
}

/// LLVM's module flags.
#[op("llvm.module_flags")]
#[format("$flags attr-dict")]
#[implements(Verify)]
pub struct ModuleFlags {
    flags: Property<Array>,
}

impl Verify for ModuleFlags {
    fn verify(self, ir: &Body) -> Result<()> {
        for flag in self.flags(ir) {
            let flag = flag.as_dialect(ir, &MODULE_FLAG);
            let flag =
                flag.ok_or_else(|| ir.error(self, "expects each flag to be a '#llvm.mlir.module_flag'"))?;
            let name = flag[1].text().as_str(ir);
            let value = flag[2].attr();
            let fits = match name {
                "CG Profile" => {
                    value.as_array(ir).is_some_and(|all| all.iter().all(|&it| is_carried(ir, it)))
                }
                "ProfileSummary" => value.as_dialect(ir, &super::PROFILE_SUMMARY).is_some(),
                _ => !matches!(value.kind(ir), AttrKind::Symbol(_)),
            };
            if !fits {
                return Err(
                    ir.error(self, format!("cannot give the flag '{name}' the value {}", value.display(ir)))
                );
            }
        }
        Ok(())
    }
}
