//! A module of ops as the importer sees it.

use kopt_dialects::gpu;
use kopt_ir::{Body, Code, Ident, Op, Result, SymbolTable};
use rustc_hash::FxHashMap;

use super::layout::DataLayout;
use super::view::{Item, Node};
use crate::dialects::{dlti, llvm, rocdl};
use crate::module::SCOPES;
use crate::source::Module;

/// The attachments that are properties of ops, by the names of both.
pub(super) const ATTACHMENTS: [(&str, &str); 2] =
    [("invariant.load", "invariant"), ("nontemporal", "nontemporal")];

/// A copy of a module that nothing changes, while the module itself is rewritten.
pub(super) struct Snapshot<'a> {
    pub ir: &'a Body,
    pub symbols: SymbolTable,
    /// One call of each function that has any.
    pub calls: FxHashMap<Ident, (&'a Body, Op)>,
    pub layout: DataLayout,
    triple: String,
}

impl<'a> Snapshot<'a> {
    pub(super) fn new(ir: &'a Body) -> Result<Self> {
        let text =
            |key| ir.attr(ir.root(), key).and_then(|text| text.as_str(ir)).filter(|text| !text.is_empty());
        let triple = text("llvm.target_triple").unwrap_or_else(|| implied_triple(ir));
        let (key, layout) = match text("llvm.data_layout") {
            Some(given) => ("llvm.data_layout", DataLayout::parse(given)),
            None => {
                ("dlti.dl_spec", DataLayout::parse(&DataLayout::text_for(triple, dlti::layout_entries(ir))))
            }
        };
        let layout = layout.ok_or_else(|| {
            ir.error(ir.root(), format!("has a malformed '{key}'")).with_code(Code::InvalidLlvm)
        })?;
        let callee =
            |(body, op): (&'a Body, Op)| Some((body.cast::<llvm::Call>(op)?.callee(body)?, (body, op)));
        let calls = all_ops(ir).filter_map(callee).collect();
        Ok(Self { ir, symbols: SymbolTable::of(ir), calls, layout, triple: triple.to_owned() })
    }

    /// The function or global `op`.
    pub(super) fn symbol(&'a self, op: Op) -> Node<'a> {
        Node { module: self, ir: self.ir, item: Item::Symbol(op) }
    }
}

/// The ops in the functions of `module`.
fn all_ops(module: &Body) -> impl Iterator<Item = (&Body, Op)> {
    module.bodies().flat_map(|(_, body)| body.walk().map(move |op| (body, op)))
}

/// The target that a module without a triple is written for. It gives the numbers of address spaces their meaning.
fn implied_triple(ir: &Body) -> &'static str {
    let targets = ir.cast::<gpu::Module>(ir.root()).and_then(|module| module.targets(ir)).unwrap_or_default();
    let has_convention = |wanted| {
        ir.top_level().any(|op| ir.cast::<llvm::Func>(op).is_some_and(|it| it.convention(ir) == wanted))
    };
    if targets.iter().any(|target| target.as_dialect(ir, &rocdl::TARGET).is_some())
        || has_convention(llvm::Convention::AmdgpuKernel)
        || ir.top_level().any(|op| ir.attr(op, "rocdl.kernel").is_some())
        || all_ops(ir).any(|(body, op)| body.op_def(op).name.starts_with("rocdl."))
    {
        "amdgcn-amd-amdhsa"
    } else if has_convention(llvm::Convention::SpirKernel) {
        "spir64-unknown-unknown"
    } else {
        "nvptx64-nvidia-cuda"
    }
}

impl<'a> Module for &'a Snapshot<'a> {
    type Val = Node<'a>;

    fn triple(self) -> String {
        self.triple.clone()
    }

    fn layout(self) -> &'a DataLayout {
        &self.layout
    }

    fn functions(self) -> impl Iterator<Item = Node<'a>> {
        self.ir.top_level().filter(move |&op| self.ir.is::<llvm::Func>(op)).map(move |op| self.symbol(op))
    }

    fn globals(self) -> impl Iterator<Item = Node<'a>> {
        self.ir.top_level().filter(move |&op| self.ir.is::<llvm::Global>(op)).map(move |op| self.symbol(op))
    }

    fn assembly_texts(self) -> Vec<String> {
        let text = |(body, op): (&Body, Op)| {
            Some(body.cast::<llvm::InlineAsm>(op)?.asm_string(body).as_str(body).to_owned())
        };
        all_ops(self.ir).filter_map(text).collect()
    }

    fn sync_scope(self, name: &str) -> u32 {
        let mut names = SCOPES.iter().flat_map(|(_, names)| names.split(' '));
        names.position(|known| known == name).map_or(u32::MAX, |position| position as u32)
    }

    fn attachment_kind(self, name: &str) -> u32 {
        ATTACHMENTS.iter().position(|&(known, _)| known == name).map_or(u32::MAX, |position| position as u32)
    }

    fn attached_numbers(self, function: Node<'a>, name: &str) -> Option<Vec<u64>> {
        let numbers = function.property(name)?;
        let listed = numbers.as_dense_array(self.ir).map(<[_]>::to_vec);
        Some(
            listed
                .or_else(|| Some(vec![numbers.as_i64(self.ir)?]))?
                .into_iter()
                .map(|number| number as u64)
                .collect(),
        )
    }
}
