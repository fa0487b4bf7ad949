//! The importer's second source: the ops of `llvm`, `nvvm` and `rocdl`, which may stand among those of other dialects.
//!
//! The importer reads [views](view) of a copy of the module, and writes to the module itself. First the symbols are
//! imported, and a function's old blocks are put behind its new parameters. Then [`body`] replaces one op at a time.

mod attributes;
mod body;
mod casts;
mod layout;
mod module;
mod vendors;
mod view;

use kopt_dialects::gpu;
use kopt_dialects::mem::linkage::{self, Flag, Merge};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Builder, Loc, Mapping, OpDef, Result, Traits, Type, Values, pass};

use self::layout::is_llvm;
use self::module::Snapshot;
use self::view::{Item, Node};
use crate::dialects::{self, llvm, nvvm, rocdl};
use crate::function::{Function, refuse_function};
use crate::module::{Definitions, Importer};
use crate::signature::Passing;
use crate::source::{Ty, TyKind, Val};
use crate::{ImportOptions, Supported, Unsupported};

/// Replaces the ops and types of the dialects `llvm`, `nvvm` and `rocdl` with what LLVM IR of the same meaning is read
/// as. Ops of other dialects stay, and so does their structure.
///
/// A `builtin.unrealized_conversion_cast` between a memref and its descriptor, or between another builtin type and
/// the LLVM type that upstream lowers it to, becomes code. What has no counterpart becomes `debug.unsupported`.
#[pass("import-llvm", on = Module)]
pub struct ImportLlvm {}

impl Pass for ImportLlvm {
    fn lowers(&self) -> Vec<&'static OpDef> {
        [&llvm::DIALECT, &nvvm::DIALECT, &rocdl::DIALECT]
            .into_iter()
            .flat_map(|dialect| dialect.all_ops())
            .collect()
    }

    fn run(&self, module: &mut Body, _: &PassContext) -> Result<()> {
        import_ops(module)
    }
}

/// Does what [`ImportLlvm`] does. Linking needs that first, as it knows only kopt's own symbols.
pub fn import_ops(module: &mut Body) -> Result<()> {
    let mut flags = linkage::flags(module);
    let stated = flags.len();
    import_module(module, &mut flags)?;
    if flags.len() > stated {
        linkage::set_flags(module, &flags);
    }
    Ok(())
}

fn import_module(module: &mut Body, flags: &mut Vec<Flag>) -> Result<()> {
    for op in module.nested_modules() {
        module.edit_body(op, |inner, _| import_module(inner, flags))?;
    }
    let is_function = |op| module.has(op, Traits::FUNCTION) && module.body(op).is_some_and(body::has_work);
    if !module.top_level().any(|op| dialects::is_imported(module.op_def(op)) || is_function(op)) {
        return Ok(());
    }
    llvm::check_meaning(module)?;
    let old = module.clone();
    let received;
    let snapshot = Snapshot::new(&old)?;
    let options = ImportOptions::default();
    let loc = old.loc(old.root());
    let importer = Importer::<Node>::new(&old, &snapshot, loc, &options)?;

    let block = module.entry().expect("a module has a block");
    for op in old.top_level() {
        if let Some(list) = old.cast::<llvm::ModuleFlags>(op) {
            add_flags(flags, list.flags(&old).iter().filter_map(|&flag| module_flag(&old, flag)));
        }
        if old.has(op, Traits::FUNCTION) {
            module.edit_body(op, |body, _| receive_in_other_dialect(&importer, body, snapshot.symbol(op)))?;
        } else if dialects::is_imported(old.op_def(op)) && old.results(op).is_empty() {
            module.erase(op);
        }
    }
    importer.import_symbols(&mut Builder::at_end(module, block, loc), &Blocks)?;
    add_flags(flags, importer.ptx_version_flag());

    received = module.clone();
    for op in received.functions() {
        let ir = received.body(op).expect("a function's body");
        if body::has_work(ir) {
            let function = Node { module: &snapshot, ir, item: Item::Op(ir.root()) };
            module.edit_body(op, |body, _| body::import(&importer, body, function))?;
        }
    }
    Ok(())
}

/// Of the flags of one name in the modules of a file, the first holds.
fn add_flags(flags: &mut Vec<Flag>, more: impl IntoIterator<Item = Flag>) {
    for flag in more {
        if flags.iter().all(|other| other.name != flag.name) {
            flags.push(flag);
        }
    }
}

fn module_flag(ir: &Body, flag: kopt_ir::Attr) -> Option<Flag> {
    let &[merge, name, value] = flag.as_dialect(ir, &llvm::MODULE_FLAG)? else { return None };
    let merge = Merge::from_keyword(llvm::FLAG_BEHAVIOURS[merge.int() as usize])?;
    let value = value.attr();
    let number = value.as_i64(ir).map(|number| kopt_ir::Attr::int(ir, Type::I64, number));
    Some(Flag { name: name.text(), merge, value: number.or(value.as_str(ir).map(|_| value))? })
}

/// The definitions of `llvm.func`s.
struct Blocks;

impl<'a> Definitions<Node<'a>> for Blocks {
    fn locate(&self, symbol: Node<'a>) -> Option<Loc> {
        let Item::Symbol(op) = symbol.item else { return None };
        Some(symbol.ir.loc(op))
    }

    fn import(
        &self,
        importer: &Importer<'_, Node<'a>>,
        body: &mut Body,
        function: Node<'a>,
        passing: Supported<&[Passing]>,
    ) {
        let Item::Symbol(op) = function.item else { unreachable!("a function is a symbol") };
        let old = function.ir.body(op).expect("a function's body");
        let root = body.root();
        // What other dialects say of a kernel is for `read-kernel-attributes`.
        if gpu::is_kernel(body, root) {
            for &(key, value) in old.attr_entries(old.root()) {
                body.set_attr(root, key.as_str(old), value);
            }
        }
        let blocks: Vec<_> = old.blocks(old.root_region()).collect();
        body.clone_blocks(Some(old), &blocks, body.root_region(), None, &mut Mapping::default());
        let inputs = body.signature(root).inputs.clone();
        if let Err(unsupported) =
            passing.and_then(|passing| receive(importer, body, function, passing, &inputs))
        {
            refuse_function(body, &unsupported);
        }
    }
}

/// Gives a `func.func` or `gpu.func` with LLVM's types the parameters that an `llvm.func` would get, so that a struct
/// is one parameter of a kernel, and `llvm.byval` holds.
fn receive_in_other_dialect<'a>(
    importer: &Importer<'_, Node<'a>>,
    body: &mut Body,
    function: Node<'a>,
) -> Result<()> {
    let root = body.root();
    let old = body.signature(root).clone();
    if body.is_declaration(root) || !old.inputs.iter().any(|&ty| is_llvm(body, ty)) {
        return Ok(());
    }
    let is_kernel = function.text_attribute("nvvm.kernel").is_some();
    let imported = importer.signature(function, is_kernel.then_some(function)).and_then(|mut signature| {
        let mut position = 0;
        for ((param, &passing), dict) in function.params().zip(&signature.passing).zip(body.arg_dicts(root)) {
            if matches!(param.ty().kind(), TyKind::Foreign(_)) {
                signature.dicts[position] = dict;
            }
            position += importer.received_count(param, passing);
        }
        body.set_signature(root, &signature.inputs, &old.results);
        body.set_arg_dicts(root, &signature.dicts);
        receive(importer, body, function, &signature.passing, &signature.inputs)
    });
    imported.map_err(|Unsupported(what)| body.error(root, format!("cannot take {what}")))
}

/// Puts arguments of the types `inputs` in place of the old parameters of `function`, which become casts of them.
fn receive<'a>(
    importer: &Importer<'_, Node<'a>>,
    body: &mut Body,
    function: Node<'a>,
    passing: &[Passing],
    inputs: &[Type],
) -> Supported<()> {
    let entry = body.entry().expect("a definition");
    let loc = body.loc(body.root());
    let old = Values::from_slice(body.args(entry));
    let new: Values = inputs.iter().map(|&ty| body.add_arg(entry, ty, loc)).collect();
    let start = body.start_of(entry);
    let mut receiver = Function::new(importer, Builder::new(body, start, loc), start);
    receiver.receive_params(function, passing, &new)?;
    for (param, &arg) in function.params().zip(&old) {
        let leaves = receiver.leaves(param)?;
        let b = &mut receiver.b;
        let ty = b.ty(arg);
        let whole = if b.types(&leaves)[..] == [ty] { leaves[0] } else { casts::unrealized(b, &leaves, ty) };
        b.replace_uses(arg, whole);
    }
    body.set_args(entry, &[&new[..], &old[passing.len()..]].concat());
    Ok(())
}
