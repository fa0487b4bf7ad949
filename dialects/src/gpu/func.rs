//! Modules of device code, their functions, and the memory that a workgroup shares.

use kopt_ir::accept::{Any, MemRef};
use kopt_ir::props::{Array, I32Array, SymbolName};
use kopt_ir::text::{Argument, ParsedOp, Parser, Printer, Syntax};
use kopt_ir::{Attr, AttrKind, Body, Context, DYNAMIC, Op, Result, Type, Value, Verify, keyword_enum, op};

use super::KERNEL;
use crate::memref;
use crate::scf::expect_yielded;

keyword_enum! {
    /// Who shares the memory of a memref.
    pub enum AddressSpace("gpu.address_space", Angled) { Global = "global", Workgroup = "workgroup", Private = "private" }
}

impl AddressSpace {
    /// The one that the memory space of a memref type spells out.
    pub fn of(cx: &Context, space: Attr) -> Option<Self> {
        match *space.kind(cx) {
            AttrKind::Enum(def, number) if def == Self::DEF => Some(Self::ALL[number as usize]),
            _ => None,
        }
    }
}

/// The device code that is compiled together.
///
/// ```mlir
/// gpu.module @kernels {}
/// ```
#[op("gpu.module")]
#[traits(ISOLATED, SYMBOL, SYMBOL_TABLE, NO_TERMINATOR, SINGLE_BLOCK, GRAPH)]
#[implements(Syntax, Verify)]
pub struct Module {
    sym_name: Property<SymbolName>,
    /// What upstream's tools compile it for. kopt takes only the subgroup size from it.
    #[default]
    targets: Property<Option<Array>>,
    #[default]
    #[name("offloadingHandler")]
    offloading_handler: Property<Option<Attr>>,
    body: Region,
}

impl Verify for Module {
    fn verify(self, ir: &Body) -> Result<()> {
        let is_target =
            |target: &Attr| matches!(target.kind(ir), AttrKind::Dialect(_) | AttrKind::Opaque(..));
        if self.targets(ir).is_some_and(|targets| targets.is_empty() || !targets.iter().all(is_target)) {
            return Err(
                ir.error(self, "attribute 'targets' must be an array of at least one target attribute")
            );
        }
        Ok(())
    }
}

impl Syntax for Module {
    fn parse(p: &mut Parser, op: &mut ParsedOp) -> Result<()> {
        op.set::<SymbolName>("sym_name", p.symbol_name()?);
        if p.at("<") {
            op.set::<Attr>("offloadingHandler", p.enclosed("<", ">", Parser::attr)?);
        }
        if p.at("[") {
            p.property(op, "targets")?;
        }
        p.attr_dict_with_keyword(op)?;
        p.region(op, &[])
    }

    fn print(self, ir: &Body, p: &mut Printer) {
        p.text(" ");
        p.symbol_name(self.sym_name(ir));
        if let Some(handler) = self.offloading_handler(ir) {
            p.list("<", ">", [handler], Printer::attr);
        }
        if let Some(targets) = self.targets(ir) {
            p.list(" [", "]", targets.iter().copied(), Printer::attr);
        }
        p.attr_dict_with_keyword(ir, self, &["sym_name", "targets", "offloadingHandler"]);
        p.text(" ");
        p.region(ir, self.body(ir));
    }
}

/// A function of a `gpu.module`; with `kernel`, one that the host launches. After its parameters,
/// the entry block has an argument for each buffer that a workgroup shares, then for each private one.
///
/// ```mlir
/// gpu.func @scale(%data: memref<?xf32>) workgroup(%tile : memref<64xf32, #gpu.address_space<workgroup>>) kernel {
///   gpu.return
/// }
/// ```
#[op("gpu.func")]
#[traits(ISOLATED, SYMBOL, FUNCTION, STACK_SCOPE)]
#[implements(Syntax, Verify)]
#[parent("gpu.module")]
pub struct Func {
    function_type: Property<Type>,
    #[default]
    arg_attrs: Property<Option<Array>>,
    #[default]
    res_attrs: Property<Option<Array>>,
    #[default]
    workgroup_attrib_attrs: Property<Option<Array>>,
    #[default]
    private_attrib_attrs: Property<Option<Array>>,
    /// The size of the workgroup in every launch.
    #[default]
    known_block_size: Property<Option<I32Array>>,
    /// The number of workgroups in every launch.
    #[default]
    known_grid_size: Property<Option<I32Array>>,
    #[default]
    known_cluster_size: Property<Option<I32Array>>,
    body: Region,
}

/// The attribute that counts the workgroup buffers of a function or a launch.
pub const WORKGROUP_ATTRIBUTIONS: &str = "workgroup_attributions";

/// The `buffers` of `op` that a workgroup shares, and the private ones.
pub(super) fn split_attributions<'a>(ir: &Body, op: Op, buffers: &'a [Value]) -> Option<[&'a [Value]; 2]> {
    let shared =
        ir.attr(op, WORKGROUP_ATTRIBUTIONS).map_or(Some(0), |count| count.as_i64(ir)?.try_into().ok())?;
    buffers.split_at_checked(shared).map(Into::into)
}

pub(super) fn verify_attributions(ir: &Body, op: Op, buffers: &[Value]) -> Result<()> {
    let lists = split_attributions(ir, op, buffers)
        .ok_or_else(|| ir.error(op, "has too few arguments for its attributions"))?;
    for (list, wanted) in lists.into_iter().zip([AddressSpace::Workgroup, AddressSpace::Private]) {
        for &buffer in list {
            let ty = ir
                .ty(buffer)
                .as_memref(ir)
                .ok_or_else(|| ir.error(op, "expected memref type in attribution"))?;
            if ty.space.and_then(|space| AddressSpace::of(ir, space)).is_some_and(|space| space != wanted) {
                return Err(
                    ir.error(op, format!("expected memory space {} in attribution", wanted.keyword()))
                );
            }
        }
    }
    Ok(())
}

/// `workgroup(%a : type) private(%b : type)`, either of which may be missing, as more `args`.
pub(super) fn parse_attributions(p: &mut Parser, op: &mut ParsedOp, args: &mut Vec<Argument>) -> Result<()> {
    let cx = p.cx();
    for keyword in ["workgroup", "private"] {
        let start = args.len();
        if p.eat(keyword) {
            p.list("(", ")", |p| p.argument().map(|arg| args.push(arg)))?;
        }
        if keyword == "workgroup" {
            op.set_attr(WORKGROUP_ATTRIBUTIONS, Attr::int(cx, Type::I64, (args.len() - start) as i64))?;
        }
        if args[start..].iter().any(|arg| arg.attrs.is_some()) {
            let dicts: Vec<_> =
                args[start..].iter().map(|arg| arg.attrs.unwrap_or_else(|| Attr::dict(cx, []))).collect();
            op.set_attr(&format!("{keyword}_attrib_attrs"), Attr::array(cx, &dicts))?;
        }
    }
    Ok(())
}

pub(super) fn print_attributions(ir: &Body, p: &mut Printer, op: Op, lists: [&[Value]; 2]) {
    for (keyword, list) in
        ["workgroup", "private"].into_iter().zip(lists).filter(|(_, list)| !list.is_empty())
    {
        let dicts =
            ir.named_attr(op, &format!("{keyword}_attrib_attrs")).and_then(|dicts| dicts.as_array(ir));
        p.list(&format!(" {keyword}("), ")", list.iter().enumerate(), |p, (at, &buffer)| {
            p.typed_values(ir, &[buffer]);
            let dict = dicts.and_then(|dicts| dicts.get(at));
            if let Some(&dict) =
                dict.filter(|dict| dict.as_dict(ir).is_some_and(|entries| !entries.is_empty()))
            {
                p.text(" ");
                p.attr(dict);
            }
        });
    }
}

/// The attributes that the text of attributions stands for.
pub(super) const ATTRIBUTION_ATTRS: [&str; 3] =
    [WORKGROUP_ATTRIBUTIONS, "workgroup_attrib_attrs", "private_attrib_attrs"];

impl Func {
    /// The buffers that a workgroup shares, and the private ones. `ir` is the function's own body.
    pub fn attributions(self, ir: &Body) -> [&[Value]; 2] {
        let buffers = &ir.args(ir.entry().expect("a verified function"))[ir.signature(*self).inputs.len()..];
        split_attributions(ir, *self, buffers).expect("a verified function")
    }
}

/// Checks the sizes that a function knows of its launches, as properties or as attributes with the dialect's prefix.
pub(crate) fn verify_known_sizes(ir: &Body, function: Op) -> Result<()> {
    for full in ["gpu.known_block_size", "gpu.known_grid_size", "gpu.known_cluster_size"] {
        let own = ir.is::<Func>(function).then(|| &full["gpu.".len()..]);
        for name in own.into_iter().chain([full]) {
            match ir.named_attr(function, name).map(|sizes| sizes.kind(ir)) {
                None => {}
                Some(AttrKind::DenseArray(Type::I32, sizes)) if sizes.len() == 3 => {}
                Some(_) => {
                    return Err(
                        ir.error(function, format!("attribute '{name}' must have 3 elements of type i32"))
                    );
                }
            }
        }
    }
    Ok(())
}

impl Verify for Func {
    fn verify(self, ir: &Body) -> Result<()> {
        let (ir, op) = ir.body(*self).map_or((ir, *self), |inside| (inside, inside.root()));
        let signature = ir.signature(op);
        let entry = ir.entry().ok_or_else(|| ir.error(op, "expected body with at least one block"))?;
        if ir.symbol_name(op).is_none() {
            return Err(ir.error(op, "requires the string attribute 'sym_name'"));
        }
        if ir.attr(op, KERNEL).is_some() && !signature.results.is_empty() {
            return Err(ir.error(op, "expected void return type for kernel function"));
        }
        verify_known_sizes(ir, op)?;
        verify_attributions(ir, op, &ir.args(entry)[signature.inputs.len()..])
    }
}

impl Syntax for Func {
    fn parse(p: &mut Parser, op: &mut ParsedOp) -> Result<()> {
        let mut args = p.function_header(op)?;
        if args.iter().any(|arg| arg.name.is_none()) {
            return Err(op.error("requires named arguments"));
        }
        parse_attributions(p, op, &mut args)?;
        if p.eat("kernel") {
            op.set_attr(KERNEL, Attr::unit(p.cx()))?;
        }
        p.attr_dict_with_keyword(op)?;
        p.region(op, &args)
    }

    fn print(self, ir: &Body, p: &mut Printer) {
        p.function_header(ir, self);
        print_attributions(ir, p, *self, self.attributions(ir));
        if ir.attr(*self, KERNEL).is_some() {
            p.text(" kernel");
        }
        p.attr_dict_with_keyword(ir, self, &[&ATTRIBUTION_ATTRS[..], &[KERNEL]].concat());
        p.function_body(ir, self);
    }
}

/// Ends a `gpu.func` with its results.
#[op("gpu.return")]
#[format("attr-dict ($values^ `:` type($values))?")]
#[traits(PURE, RETURN, FORWARDS)]
#[implements(Verify)]
#[parent("gpu.func")]
pub struct Return {
    values: Operands<Any>,
}

impl Verify for Return {
    fn verify(self, ir: &Body) -> Result<()> {
        // A malformed signature is the function's to report.
        let signature =
            ir.named_attr(ir.root(), "function_type").and_then(|ty| ty.as_type(ir)?.as_function(ir));
        signature.map_or(Ok(()), |signature| expect_yielded(ir, *self, self.values(ir), &signature.results))
    }
}

/// The workgroup memory whose size the launch gives, as bytes. `memref.view` gives them a type.
///
/// Compiled code is not told that size, so `lower-memref` refuses a `memref.dim`, a `memref.copy` or any other op
/// that needs it. Pass it to the kernel, and give it to the view.
///
/// ```mlir
/// %bytes = gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>>
/// ```
#[op("gpu.dynamic_shared_memory")]
#[format("attr-dict `:` type($result)")]
#[traits(PURE)]
#[implements(Verify)]
pub struct DynamicSharedMemory {
    result: Output<MemRef>,
}

impl Verify for DynamicSharedMemory {
    fn verify(self, ir: &Body) -> Result<()> {
        let ty = memref::type_of(ir, self.result(ir));
        let is_shared =
            ty.space.and_then(|space| AddressSpace::of(ir, space)) == Some(AddressSpace::Workgroup);
        if is_shared && ty.element == Type::I8 && memref::shape_of(ir, self.result(ir)) == [DYNAMIC] {
            return Ok(());
        }
        Err(ir.error(self, "result type must be memref<?xi8, #gpu.address_space<workgroup>>"))
    }
}
