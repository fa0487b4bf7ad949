//! What a host program does with a device: it moves memory there and launches kernels.
//!
//! A build of kernels drops these ops with the rest of the host code. `kopt-run` runs them as a whole program.

use kopt_ir::accept::{Any, AnyMemRef, I32, Index, IntOrIndex, MemRef};
use kopt_ir::props::{Array, SymbolName, SymbolPath};
use kopt_ir::text::{Hints, NameHints, ParsedOp, Parser, Printer, Syntax, ValueNames};
use kopt_ir::{
    Attr, AttrKind, Body, Canonicalize, Op, OpDef, Result, Scope, Type, Value, Values, Verify, VerifySymbols,
    op, ops,
};

use super::objects::{OBJECT, default_handler};
use super::{ASYNC_TOKEN, AsyncToken, CONTAINER_MODULE, Func, is_kernel};
use crate::memref::{shape_of, shapes_may_equal, type_of, verify_allocation};

/// The ops of this file.
pub(super) const OPS: &[&OpDef] = ops![
    LaunchFunc,
    Wait,
    Alloc,
    Dealloc,
    Memcpy,
    Memset,
    HostRegister,
    HostUnregister,
    SetDefaultDevice,
    Binary
];

/// Reads `async [%tokens]`, where either part may be missing, and gives the type of the token if there is one.
fn parse_async(p: &mut Parser, op: &mut ParsedOp) -> Result<Option<Type>> {
    let token = Type::dialect(p.cx(), &ASYNC_TOKEN, &[]);
    let is_async = p.eat("async");
    if is_async && op.named_results() == 0 {
        return Err(op.error("needs to be named when marked 'async'"));
    }
    if p.at("[") {
        let names = p.enclosed("[", "]", Parser::operands)?;
        op.add_operands("async_dependencies", &p.resolve_each(&names, token)?);
    }
    Ok(is_async.then_some(token))
}

/// The tokens that `op` waits for are its first group of operands, and its own is its last result.
fn print_async(ir: &Body, p: &mut Printer, op: Op) {
    let is_async = !ir.result_group(op, ir.op_def(op).results.len() - 1).is_empty();
    p.text(if is_async { " async" } else { " " });
    if let tokens @ [_, ..] = ir.operand_group(op, 0) {
        p.list(if is_async { " [" } else { "[" }, "]", tokens.iter().copied(), Printer::value);
    }
}

/// Implements the form `async [%tokens] %a, %b : type, type {attrs}`, with these fields as operands.
/// With one operand the attributes stand before the colon.
macro_rules! async_syntax {
    ($($op:ty: [$($field:literal),*];)*) => {$(
        impl Syntax for $op {
            fn parse(p: &mut Parser, op: &mut ParsedOp) -> Result<()> {
                parse_async_op(p, op, &[$($field),*])
            }

            fn print(self, ir: &Body, p: &mut Printer) {
                print_async_op(ir, p, *self);
            }
        }
    )*};
}

async_syntax! { Wait: []; Dealloc: ["memref"]; Memcpy: ["dst", "src"]; Memset: ["dst", "value"]; }

fn parse_async_op(p: &mut Parser, op: &mut ParsedOp, fields: &[&str]) -> Result<()> {
    let token = parse_async(p, op)?;
    op.results.extend(token);
    if fields.is_empty() {
        return p.attr_dict(op);
    }
    let names = p.operands()?;
    if names.len() != fields.len() {
        return Err(op.error(format_args!("expected {} operands", fields.len())));
    }
    p.attr_dict(op)?;
    p.expect(":")?;
    let types = p.types()?;
    p.attr_dict(op)?;
    fields
        .iter()
        .zip(p.resolve_all(&names, &types)?)
        .for_each(|(field, value)| op.add_operands(field, &[value]));
    Ok(())
}

fn print_async_op(ir: &Body, p: &mut Printer, op: Op) {
    print_async(ir, p, op);
    let operands = &ir.operands(op)[ir.operand_group(op, 0).len()..];
    p.text(if operands.is_empty() { "" } else { " " });
    p.values(operands);
    if operands.len() < 2 {
        p.attr_dict(ir, op, &[]);
    }
    p.text(if operands.is_empty() { "" } else { " : " });
    p.value_types(ir, operands);
    if operands.len() == 2 {
        p.attr_dict(ir, op, &[]);
    }
}

/// Launches a kernel of a `gpu.module` or a `gpu.binary`.
///
/// ```mlir
/// gpu.launch_func @device::@scale blocks in (%n, %c1, %c1) threads in (%c64, %c1, %c1) args(%x : memref<?xf32>)
/// ```
#[op("gpu.launch_func")]
#[traits(HOST)]
#[implements(Syntax, Verify, VerifySymbols)]
pub struct LaunchFunc {
    async_dependencies: Operands<AsyncToken>,
    grid_x: Operand<IntOrIndex>,
    #[same_type(grid_x)]
    grid_y: Operand<IntOrIndex>,
    #[same_type(grid_x)]
    grid_z: Operand<IntOrIndex>,
    #[same_type(grid_x)]
    block_x: Operand<IntOrIndex>,
    #[same_type(grid_x)]
    block_y: Operand<IntOrIndex>,
    #[same_type(grid_x)]
    block_z: Operand<IntOrIndex>,
    #[same_type(grid_x)]
    cluster_x: OptionalOperand<IntOrIndex>,
    #[same_type(grid_x)]
    cluster_y: OptionalOperand<IntOrIndex>,
    #[same_type(grid_x)]
    cluster_z: OptionalOperand<IntOrIndex>,
    dynamic_shared_memory_size: OptionalOperand<I32>,
    args: Operands<Any>,
    /// A stream or queue of the runtime.
    async_object: OptionalOperand<Any>,
    kernel: Property<SymbolPath>,
    async_token: OptionalOutput<AsyncToken>,
}

/// For each level of the hierarchy: its keyword, and the first of its three groups of operands.
const LEVELS: [(&str, usize); 3] = [("clusters", 7), ("blocks", 1), ("threads", 4)];

impl Verify for LaunchFunc {
    fn verify(self, ir: &Body) -> Result<()> {
        if [self.cluster_y(ir), self.cluster_z(ir)]
            .iter()
            .any(|size| size.is_some() != self.cluster_x(ir).is_some())
        {
            return Err(ir.error(self, "expects all three cluster sizes, or none"));
        }
        Ok(())
    }
}

impl VerifySymbols for LaunchFunc {
    fn verify_symbols(&self, ir: &Body, scope: &Scope) -> Result<()> {
        // No target launches from device code, so such a launch is only carried.
        if scope.module.is::<super::Module>(scope.module.root()) {
            return Ok(());
        }
        let path = self.kernel(ir);
        let name = path.iter().map(|name| format!("@{}", name.as_str(ir))).collect::<Vec<_>>().join("::");
        let is_binary =
            scope.lookup(&path[..1]).is_some_and(|(module, container)| module.is::<Binary>(container));
        if scope.module.attr(scope.module.root(), CONTAINER_MODULE).is_none() {
            let message =
                format!("expected the closest surrounding module to have the '{CONTAINER_MODULE}' attribute");
            return Err(ir.error(*self, message));
        }
        if is_binary {
            return Ok(());
        }
        let (module, kernel) = scope
            .lookup(path)
            .ok_or_else(|| ir.error(*self, format!("kernel function '{name}' is undefined")))?;
        if !is_kernel(module, kernel) {
            return Err(ir.error(*self, format!("'{name}' is missing the 'gpu.kernel' attribute")));
        }
        // Any other kernel may have been lowered, to parameters that stand for the arguments.
        if module.is::<Func>(kernel) && ir.types(self.args(ir)) != module.signature(kernel).inputs {
            let error =
                ir.error(*self, format!("has arguments that do not match the parameters of '{name}'"));
            return Err(error.with_note(module.loc(kernel), "the kernel is defined here"));
        }
        Ok(())
    }
}

impl Syntax for LaunchFunc {
    fn parse(p: &mut Parser, op: &mut ParsedOp) -> Result<()> {
        let token = parse_async(p, op)?;
        op.results.extend(token);
        if p.at("<") {
            op.add_operands("async_object", &[p.enclosed("<", ">", typed_operand)?]);
        }
        p.property(op, "kernel")?;
        let mut sizes = ValueNames::new();
        let mut fields = Vec::new();
        for (keyword, first) in LEVELS.into_iter().skip(usize::from(!p.at("clusters"))) {
            for (axis, before) in [&[keyword, "in", "("][..], &[","], &[","]].into_iter().enumerate() {
                before.iter().try_for_each(|token| p.expect(token))?;
                sizes.push(p.operand()?);
                fields.push(Self::DEF.operands[first + axis].name);
            }
            p.expect(")")?;
        }
        let ty = if p.eat(":") { p.ty()? } else { Type::INDEX };
        fields
            .into_iter()
            .zip(p.resolve_each(&sizes, ty)?)
            .for_each(|(field, size)| op.add_operands(field, &[size]));
        if p.eat("dynamic_shared_memory_size") {
            let size = p.operand()?;
            op.add_operands("dynamic_shared_memory_size", &[p.resolve(size, Type::I32)?]);
        }
        if p.eat("args") {
            let mut args = Values::new();
            p.list("(", ")", |p| typed_operand(p).map(|arg| args.push(arg)))?;
            op.add_operands("args", &args);
        }
        p.attr_dict(op)
    }

    fn print(self, ir: &Body, p: &mut Printer) {
        print_async(ir, p, *self);
        if let Some(object) = self.async_object(ir) {
            p.list("<", ">", [object], |p, object| p.typed_values(ir, &[object]));
        }
        p.text(" ");
        p.property(ir, self, "kernel");
        for (keyword, first) in LEVELS.into_iter().skip(usize::from(self.cluster_x(ir).is_none())) {
            p.list(&format!(" {keyword} in ("), ")", first..first + 3, |p, group| {
                p.values(ir.operand_group(*self, group))
            });
        }
        p.text(" ");
        if ir.ty(self.grid_x(ir)) != Type::INDEX {
            p.text(": ");
            p.ty(ir.ty(self.grid_x(ir)));
        }
        if let Some(size) = self.dynamic_shared_memory_size(ir) {
            p.list(" dynamic_shared_memory_size ", "", [size], Printer::value);
        }
        p.text(" ");
        if !self.args(ir).is_empty() {
            p.list("args(", ")", self.args(ir), |p, &arg| p.typed_values(ir, &[arg]));
        }
        p.attr_dict(ir, self, &["kernel"]);
    }
}

/// `%name : type`
fn typed_operand(p: &mut Parser) -> Result<Value> {
    let name = p.operand()?;
    p.expect(":")?;
    let ty = p.ty()?;
    p.resolve(name, ty)
}

/// Waits for earlier work or, with `async`, gives one token for all of it.
#[op("gpu.wait")]
#[traits(HOST)]
#[implements(Syntax, Canonicalize)]
pub struct Wait {
    async_dependencies: Operands<AsyncToken>,
    async_token: OptionalOutput<AsyncToken>,
}

/// Allocates a buffer on the device, which the host can reach too if it is `host_shared`.
///
/// ```mlir
/// %buffer = gpu.alloc (%n) : memref<?xf32>
/// ```
#[op("gpu.alloc")]
#[traits(HOST)]
#[implements(Syntax, Verify, NameHints)]
pub struct Alloc {
    async_dependencies: Operands<AsyncToken>,
    sizes: Operands<Index>,
    symbols: Operands<Index>,
    #[name("hostShared")]
    host_shared: Property<bool>,
    #[effects(allocate)]
    memref: Output<MemRef>,
    async_token: OptionalOutput<AsyncToken>,
}

impl Verify for Alloc {
    fn verify(self, ir: &Body) -> Result<()> {
        verify_allocation(ir, *self, self.sizes(ir), self.symbols(ir))
    }
}

impl NameHints for Alloc {
    fn name_hints(&self, ir: &Body, hints: &mut Hints) {
        if let Some(token) = self.async_token(ir) {
            hints.name(token, "asyncToken");
        }
        hints.name(self.memref(ir), "memref");
    }
}

impl Syntax for Alloc {
    fn parse(p: &mut Parser, op: &mut ParsedOp) -> Result<()> {
        let token = parse_async(p, op)?;
        op.set::<bool>("hostShared", p.eat("host_shared"));
        let sizes = p.enclosed("(", ")", Parser::operands)?;
        let symbols = if p.at("[") { p.enclosed("[", "]", Parser::operands)? } else { ValueNames::new() };
        op.add_operands("sizes", &p.resolve_each(&sizes, Type::INDEX)?);
        op.add_operands("symbols", &p.resolve_each(&symbols, Type::INDEX)?);
        p.attr_dict(op)?;
        p.expect(":")?;
        op.results.extend([p.ty()?].into_iter().chain(token));
        Ok(())
    }

    fn print(self, ir: &Body, p: &mut Printer) {
        print_async(ir, p, *self);
        p.list(
            if self.host_shared(ir) { " host_shared (" } else { " (" },
            ")",
            self.sizes(ir).iter().copied(),
            Printer::value,
        );
        if !self.symbols(ir).is_empty() {
            p.list("[", "]", self.symbols(ir).iter().copied(), Printer::value);
        }
        p.attr_dict(ir, self, &["hostShared"]);
        p.text(" : ");
        p.ty(ir.ty(self.memref(ir)));
    }
}

/// Frees a buffer from `gpu.alloc`.
#[op("gpu.dealloc")]
#[traits(HOST)]
#[implements(Syntax, Canonicalize)]
pub struct Dealloc {
    async_dependencies: Operands<AsyncToken>,
    #[effects(free)]
    memref: Operand<MemRef>,
    async_token: OptionalOutput<AsyncToken>,
}

/// Copies a buffer to, from or within a device.
#[op("gpu.memcpy")]
#[traits(HOST)]
#[implements(Syntax, Verify, Canonicalize)]
pub struct Memcpy {
    async_dependencies: Operands<AsyncToken>,
    #[effects(write)]
    dst: Operand<MemRef>,
    #[effects(read)]
    src: Operand<MemRef>,
    async_token: OptionalOutput<AsyncToken>,
}

impl Verify for Memcpy {
    fn verify(self, ir: &Body) -> Result<()> {
        let [dst, src] = [self.dst(ir), self.src(ir)];
        if type_of(ir, dst).element != type_of(ir, src).element {
            return Err(ir.error(self, "arguments have incompatible element type"));
        }
        if !shapes_may_equal(Some(shape_of(ir, dst)), Some(shape_of(ir, src))) {
            return Err(ir.error(self, "arguments have incompatible shape"));
        }
        Ok(())
    }
}

/// Fills a buffer on a device with a value.
#[op("gpu.memset")]
#[traits(HOST)]
#[implements(Syntax, Canonicalize)]
pub struct Memset {
    async_dependencies: Operands<AsyncToken>,
    #[effects(write)]
    dst: Operand<MemRef>,
    #[type_from(dst, |cx, ty| ty.element(cx))]
    value: Operand<Any>,
    async_token: OptionalOutput<AsyncToken>,
}

/// Lets the device reach a buffer of the host.
#[op("gpu.host_register")]
#[format("$value attr-dict `:` type($value)")]
#[traits(HOST)]
pub struct HostRegister {
    value: Operand<AnyMemRef>,
}

/// Undoes `gpu.host_register`.
#[op("gpu.host_unregister")]
#[format("$value attr-dict `:` type($value)")]
#[traits(HOST)]
pub struct HostUnregister {
    value: Operand<AnyMemRef>,
}

/// Chooses the device for the ops that follow.
#[op("gpu.set_default_device")]
#[format("attr-dict $device")]
#[traits(HOST)]
pub struct SetDefaultDevice {
    device: Operand<I32>,
}

/// A compiled module, with one `#gpu.object` for each target.
#[op("gpu.binary")]
#[traits(SYMBOL, HOST)]
#[implements(Syntax, Verify)]
pub struct Binary {
    sym_name: Property<SymbolName>,
    /// What chooses among the objects.
    #[name("offloadingHandler")]
    handler: Property<Option<Attr>>,
    objects: Property<Array>,
}

impl Verify for Binary {
    fn verify(self, ir: &Body) -> Result<()> {
        let objects = self.objects(ir);
        if objects.is_empty() || objects.iter().any(|object| object.as_dialect(ir, &OBJECT).is_none()) {
            return Err(ir.error(self, "attribute 'objects' must be an array of at least one '#gpu.object'"));
        }
        let is_builtin = |attr: Attr| !matches!(attr.kind(ir), AttrKind::Dialect(_) | AttrKind::Opaque(..));
        if self.handler(ir).is_some_and(is_builtin) {
            return Err(ir.error(self, "needs an offloading handler, such as '#gpu.select_object'"));
        }
        Ok(())
    }
}

impl Syntax for Binary {
    fn parse(p: &mut Parser, op: &mut ParsedOp) -> Result<()> {
        p.property(op, "sym_name")?;
        let handler = if p.at("<") { p.enclosed("<", ">", Parser::attr)? } else { default_handler(p.cx()) };
        op.set::<Attr>("offloadingHandler", handler);
        p.attr_dict(op)?;
        p.property(op, "objects")
    }

    fn print(self, ir: &Body, p: &mut Printer) {
        p.text(" ");
        p.symbol_name(self.sym_name(ir));
        p.text(" ");
        if let Some(handler) = self.handler(ir).filter(|&handler| handler != default_handler(ir)) {
            p.list("<", ">", [handler], Printer::attr);
        }
        p.attr_dict(ir, self, &["sym_name", "offloadingHandler", "objects"]);
        p.text(" ");
        p.property(ir, self, "objects");
    }
}
