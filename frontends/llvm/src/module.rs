//! The symbols and flags of a module, and what the importers of its functions share.

use std::cell::{OnceCell, RefCell};

use indexmap::IndexSet;
use kopt_dialects::atomic::Scope;
use kopt_dialects::mem::linkage::{self, Flag, Merge};
use kopt_dialects::target;
use kopt_ir::{Attr, Body, Builder, Code, Context, Diagnostic, Ident, Loc, Op, Result, Type, builtin};
use rustc_hash::{FxHashMap, FxHashSet};

use super::annotations::Annotations;
use super::api::{BasicBlock, Metadata};
use super::reached;
use super::screen::Screen;
use super::signature::Passing;
use super::source::{Layout, Linkage, Module, Opcode, Val, ValKind, convention};
use super::types::TypeMap;
use super::{ImportOptions, Supported, treatment};

pub(super) const SCOPES: [(Scope, &str); 4] = [
    (Scope::WorkItem, treatment::WORK_ITEM_SCOPES),
    (Scope::Subgroup, treatment::SUBGROUP_SCOPES),
    (Scope::Workgroup, treatment::WORKGROUP_SCOPES),
    (Scope::Device, treatment::DEVICE_SCOPES),
];

/// The numbers of the attachments that instructions are asked for.
pub(super) struct Attachments {
    pub tbaa: u32,
    pub invariant: u32,
    pub nontemporal: u32,
    pub loop_hints: u32,
}

/// What differs between the sources in a function: where it stands, and how its blocks are walked.
pub(super) trait Definitions<V: Val> {
    /// The location of a function or global, unless it is that of the whole input.
    fn locate(&self, symbol: V) -> Option<Loc>;

    /// Fills `body` in with the blocks of `function`, whose parameters arrive as `passing` says.
    fn import(
        &self,
        importer: &Importer<'_, V>,
        body: &mut Body,
        function: V,
        passing: Supported<&[Passing]>,
    );
}

pub(super) struct Importer<'a, V: Val> {
    pub cx: &'a Context,
    pub module: V::Module,
    pub triple: String,
    pub is_opencl_c: bool,
    pub screen: Screen<V>,
    pub annotations: Annotations<V>,
    /// The symbols in `llvm.used` and `llvm.compiler.used`.
    pub used: FxHashSet<V>,
    /// The state spaces of PTX that inline assembly names, once that was asked.
    pub named_windows: OnceCell<Vec<&'static str>>,
    pub types: TypeMap<'a, V>,
    pub attachments: Attachments,
    pub scopes: FxHashMap<u32, Scope>,
    pub alias_types: RefCell<FxHashMap<Metadata, Option<Attr>>>,
    /// The input file as a whole.
    pub loc: Loc,
    pub options: &'a ImportOptions,
    /// What references to each global and function say. For a kernel that is its plain twin.
    names: FxHashMap<V, Ident>,
    taken: FxHashSet<Ident>,
    /// The blocks whose address was asked for, in that order.
    labels: RefCell<IndexSet<BasicBlock>>,
}

impl<'a, V: Val> Importer<'a, V> {
    /// The importer of `module`, which is the input at `loc`.
    pub(super) fn new(
        cx: &'a Context,
        module: V::Module,
        loc: Loc,
        options: &'a ImportOptions,
    ) -> Result<Self> {
        let kind = |name| module.attachment_kind(name);
        let scopes = SCOPES
            .iter()
            .flat_map(|&(scope, names)| names.split(' ').map(move |name| (module.sync_scope(name), scope)));
        let triple = module.triple();
        let mut importer = Self {
            cx,
            module,
            types: TypeMap::new(cx, module.layout(), &triple),
            triple,
            is_opencl_c: is_opencl_c::<V>(module),
            screen: Screen::new(module),
            annotations: module.annotations(),
            used: used_symbols::<V>(module),
            named_windows: OnceCell::new(),
            attachments: Attachments {
                tbaa: kind("tbaa"),
                invariant: kind("invariant.load"),
                nontemporal: kind("nontemporal"),
                loop_hints: kind("llvm.loop"),
            },
            scopes: scopes.collect(),
            alias_types: RefCell::default(),
            loc,
            options,
            names: FxHashMap::default(),
            taken: FxHashSet::default(),
            labels: RefCell::default(),
        };
        importer.check_layout()?;
        importer.name_symbols();
        Ok(importer)
    }

    /// A new module of all symbols and flags.
    pub(super) fn run(&self, definitions: &impl Definitions<V>) -> Result<Body> {
        let mut module = builtin::Module::empty(self.cx, self.loc);
        let block = module.entry().expect("a module has a block");
        self.import_symbols(&mut Builder::at_end(&mut module, block, self.loc), definitions)?;
        let stated =
            self.module.named_metadata(c"llvm.module.flags").into_iter().filter_map(|flag| self.flag(flag));
        linkage::set_flags(&mut module, &stated.chain(self.ptx_version_flag()).collect::<Vec<_>>());
        Ok(module)
    }

    pub(super) fn import_symbols(&self, b: &mut Builder, definitions: &impl Definitions<V>) -> Result<()> {
        for global in self.module.globals() {
            b.loc = definitions.locate(global).unwrap_or(self.loc);
            self.import_global(b, global)?;
        }
        // Merging equal functions leaves aliases, which other inputs and `--kernel` may name.
        let names_function =
            |alias: &V| alias.linkage() != Linkage::Internal && alias.aliasee().kind() == ValKind::Function;
        let aliases = self.module.aliases().filter(names_function).map(|alias| (alias, alias.aliasee()));
        let functions = self.module.functions().map(|function| (function, function)).chain(aliases);
        let functions: Vec<_> = functions.filter(|&(_, it)| !super::intrinsics::is_translated(it)).collect();
        let import =
            |b: &mut Builder, position: usize| self.import_symbol(b, definitions, functions[position]);
        match self.roots(&functions) {
            Some(roots) => {
                let names: Vec<_> = functions.iter().map(|&(symbol, _)| self.name(symbol)).collect();
                reached::import_from(b, roots, &names, import)
            }
            None => (0..functions.len()).try_for_each(|position| import(b, position).map(drop)),
        }
    }

    /// The positions in `functions` of the kernels that are wanted, unless all functions are.
    fn roots(&self, functions: &[(V, V)]) -> Option<Vec<usize>> {
        let is_kernel = |&position: &usize| self.is_kernel(functions[position].0, functions[position].1);
        let kernels = (0..functions.len()).filter(is_kernel).collect();
        self.options.roots(kernels, |&position| functions[position].0.name().into())
    }

    /// Imports `function` as `symbol`, which is itself or an alias. A kernel that is also called becomes two.
    fn import_symbol(
        &self,
        b: &mut Builder,
        definitions: &impl Definitions<V>,
        (symbol, function): (V, V),
    ) -> Result<Vec<Op>> {
        if !self.is_kernel(symbol, function) {
            let op = self.import_function(b, definitions, function, self.name(symbol), None)?;
            set_linkage(b, op, symbol);
            return Ok(vec![op]);
        }
        let op =
            self.import_function(b, definitions, function, self.cx.ident(&symbol.name()), Some(symbol))?;
        if symbol.linkage() == Linkage::Weak {
            linkage::set_weak(b, op, true);
        }
        if !is_called(symbol) {
            return Ok(vec![op]);
        }
        let twin = self.import_function(b, definitions, function, self.name(symbol), None)?;
        b.set_private(twin, true);
        Ok(vec![op, twin])
    }

    pub(super) fn ptx_version_flag(&self) -> Option<Flag> {
        let value = Attr::int(self.cx, Type::I64, self.ptx_version()?);
        Some(Flag { name: self.cx.ident(target::PTX_VERSION), merge: Merge::Max, value })
    }

    /// The symbol that references to a global or function name.
    pub(super) fn name(&self, symbol: V) -> Ident {
        self.names[&symbol]
    }

    /// The number that stands for the address of `block`, so that a computed goto is a switch. None is null.
    pub(super) fn label(&self, block: BasicBlock) -> u64 {
        self.labels.borrow_mut().insert_full(block).0 as u64 + 1
    }

    pub(super) fn error(&self, message: String) -> Diagnostic {
        Diagnostic::error(self.loc, message).with_code(Code::UnsupportedLlvm)
    }

    fn is_kernel(&self, symbol: V, function: V) -> bool {
        self.options.is_kernel(symbol, function)
            || self.annotations.is_set(function, "kernel") && reached::can_be_kernel(symbol, function)
    }

    fn check_layout(&self) -> Result<()> {
        let layout = self.types.layout;
        if layout.is_little_endian() && layout.pointer_size(0) == 8 {
            return Ok(());
        }
        let message = format!("the target '{}' is not little-endian with 64-bit pointers", self.triple);
        Err(self.error(message).with_help("compile for nvptx64, spir64, amdgcn or x86_64"))
    }

    fn name_symbols(&mut self) {
        let module = self.module;
        let symbols = || module.globals().chain(module.functions()).chain(module.aliases());
        let mut nameless = Vec::new();
        for symbol in symbols() {
            let name = self.cx.ident(&symbol.name());
            let function = if symbol.kind() == ValKind::Alias { symbol.aliasee() } else { symbol };
            let is_kernel = function.kind() == ValKind::Function && self.is_kernel(symbol, function);
            if symbol.name().is_empty() || !self.taken.insert(name) {
                nameless.push((symbol, "unnamed".to_owned()));
            } else if is_kernel && is_called(symbol) {
                nameless.push((symbol, format!("{}.called", symbol.name())));
            }
            self.names.insert(symbol, name);
        }
        let mut suffixes = 0..;
        for (symbol, base) in nameless {
            let mut candidates = suffixes.by_ref().map(|suffix| self.cx.ident(&format!("{base}.{suffix}")));
            let name = candidates.find(|&name| self.taken.insert(name)).expect("a free name");
            self.names.insert(symbol, name);
        }
    }

    fn flag(&self, flag: Metadata) -> Option<Flag> {
        let merge = match flag.operand(0)?.number()? {
            1 => Merge::Error,
            2 => Merge::Warning,
            4 => Merge::Override,
            7 => Merge::Max,
            8 => Merge::Min,
            _ => return None,
        };
        let value = flag.operand(2)?;
        let number = value.number().map(|number| Attr::int(self.cx, Type::I64, number as i64));
        let value = number.or_else(|| Some(Attr::string(self.cx, &value.text()?)))?;
        Some(Flag { name: self.cx.ident(&flag.operand(1)?.text()?), merge, value })
    }
}

pub(super) fn set_linkage<V: Val>(ir: &mut Body, op: Op, symbol: V) {
    match symbol.linkage() {
        Linkage::ExternalWeak => {
            ir.set_private(op, true);
            linkage::set_weak(ir, op, true);
        }
        _ if symbol.is_declaration() => ir.set_private(op, true),
        Linkage::Internal => ir.set_private(op, true),
        Linkage::Weak => linkage::set_weak(ir, op, true),
        Linkage::External | Linkage::Appending => {}
    }
}

/// HIP modules that were linked with AMD's device library have OpenCL's version too, but kernels of their own kind.
fn is_opencl_c<V: Val>(module: V::Module) -> bool {
    let described = module.attachment_kind("kernel_arg_addr_space");
    let mut kernels =
        module.functions().filter(|function| convention::KERNELS.contains(&function.convention()));
    !module.named_metadata(c"opencl.ocl.version").is_empty()
        && kernels.all(|kernel| kernel.global_attachment(described).is_some())
}

fn used_symbols<V: Val>(module: V::Module) -> FxHashSet<V> {
    let lists = module.globals().filter(|list| matches!(&*list.name(), "llvm.used" | "llvm.compiler.used"));
    let lists = lists.filter_map(V::initializer).filter(|list| list.kind() == ValKind::Aggregate);
    let without_cast = |entry: V| if entry.kind() == ValKind::Expression { entry.operand(0) } else { entry };
    lists.flat_map(|list| (0..list.operand_count()).map(move |at| without_cast(list.operand(at)))).collect()
}

/// Whether code refers to a kernel, which then needs a twin that takes its parameters as others do.
fn is_called<V: Val>(kernel: V) -> bool {
    kernel.users().any(|user| {
        user.kind() == ValKind::Instruction && matches!(user.opcode(), Opcode::Call | Opcode::Invoke)
    })
}
