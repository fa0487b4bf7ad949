//! A kernel that is written in the place where the host launches it.

use kopt_ir::accept::{I32, Index};
use kopt_ir::props::Symbol;
use kopt_ir::text::{Argument, ParsedOp, Parser, Printer, Syntax};
use kopt_ir::{Body, Canonicalize, ParametricDef, Result, Traits, Type, Value, Verify, constraints, op};

use super::func::{
    ATTRIBUTION_ATTRS, parse_attributions, print_attributions, split_attributions, verify_attributions,
};

/// `!gpu.async.token`
pub static ASYNC_TOKEN: ParametricDef =
    ParametricDef::new("gpu.async.token", "Stands for work on a device that later work can wait for.", &[]);

constraints! {
    pub AsyncToken "!gpu.async.token" = only |cx| Type::dialect(cx, &ASYNC_TOKEN, &[]);
}

/// Runs its region on a grid of workgroups; `gpu-kernel-outlining` makes a kernel of it.
///
/// The region's arguments are, each for x, y and z: the workgroup's id, the work-item's id, the size
/// of the grid and that of the workgroup; with clusters, their id and size; and then the buffers.
///
/// ```mlir
/// gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %one, %gz = %one)
///            threads(%tx, %ty, %tz) in (%sx = %size, %sy = %one, %sz = %one) {
///   gpu.terminator
/// }
/// ```
#[op("gpu.launch")]
#[traits(NO_EFFECT, STACK_SCOPE, HOST)]
#[implements(Syntax, Verify, Canonicalize)]
pub struct Launch {
    async_dependencies: Operands<AsyncToken>,
    grid_x: Operand<Index>,
    grid_y: Operand<Index>,
    grid_z: Operand<Index>,
    block_x: Operand<Index>,
    block_y: Operand<Index>,
    block_z: Operand<Index>,
    cluster_x: OptionalOperand<Index>,
    cluster_y: OptionalOperand<Index>,
    cluster_z: OptionalOperand<Index>,
    dynamic_shared_memory_size: OptionalOperand<I32>,
    /// The name for the module that is outlined.
    #[default]
    module: Property<Option<Symbol>>,
    /// The name for the kernel that is outlined.
    #[default]
    function: Property<Option<Symbol>>,
    async_token: OptionalOutput<AsyncToken>,
    body: Region,
}

/// For each level of the hierarchy: its keyword, the name and first group of its operands, and the
/// first arguments for its ids and its sizes.
const LEVELS: [(&str, &str, usize, usize, usize); 3] =
    [("clusters", "cluster", 7, 12, 15), ("blocks", "grid", 1, 0, 6), ("threads", "block", 4, 3, 9)];

impl Launch {
    /// How many of the region's arguments are ids and sizes.
    pub fn id_count(self, ir: &Body) -> usize {
        if self.cluster_x(ir).is_some() { 18 } else { 12 }
    }

    /// The buffers that a workgroup shares, and the private ones.
    pub fn attributions(self, ir: &Body) -> [&[Value]; 2] {
        let args = ir.args(ir.first_block(self.body(ir)).expect("a verified launch"));
        split_attributions(ir, *self, &args[self.id_count(ir)..]).expect("a verified launch")
    }
}

impl Verify for Launch {
    fn verify(self, ir: &Body) -> Result<()> {
        if [self.cluster_y(ir), self.cluster_z(ir)]
            .iter()
            .any(|size| size.is_some() != self.cluster_x(ir).is_some())
        {
            return Err(ir.error(self, "expects all three cluster sizes, or none"));
        }
        let args = ir
            .first_block(self.body(ir))
            .and_then(|entry| ir.args(entry).split_at_checked(self.id_count(ir)));
        let args = args.filter(|(ids, _)| ids.iter().all(|&id| ir.ty(id) == Type::INDEX));
        let (_, buffers) =
            args.ok_or_else(|| ir.error(self, "expects an index argument for each id and size"))?;
        let mut ends = ir.blocks(self.body(ir)).filter_map(|block| ir.last_op(block));
        if let Some(end) = ends.find(|&end| ir.has(end, Traits::RETURN) && !ir.is::<Terminator>(end)) {
            return Err(ir.error(end, "cannot end a launch: expected 'gpu.terminator' or a branch"));
        }
        verify_attributions(ir, *self, buffers)
    }
}

impl Syntax for Launch {
    fn parse(p: &mut Parser, op: &mut ParsedOp) -> Result<()> {
        let token = Type::dialect(p.cx(), &ASYNC_TOKEN, &[]);
        if p.eat("async") {
            op.results.push(token);
        }
        if p.at("[") {
            let names = p.enclosed("[", "]", Parser::operands)?;
            op.add_operands("async_dependencies", &p.resolve_each(&names, token)?);
        }
        let mut args = Vec::new();
        for (keyword, field, _, ids, sizes) in LEVELS.into_iter().skip(usize::from(!p.at("clusters"))) {
            p.expect(keyword)?;
            for (axis, before) in ["(", ",", ","].into_iter().enumerate() {
                p.expect(before)?;
                args.push((ids + axis, p.value_name()?));
            }
            [")", "in"].into_iter().try_for_each(|word| p.expect(word))?;
            for (axis, (before, letter)) in [("(", 'x'), (",", 'y'), (",", 'z')].into_iter().enumerate() {
                args.push((sizes + axis, p.enclosed(before, "=", Parser::value_name)?));
                let size = p.operand()?;
                op.add_operands(&format!("{field}_{letter}"), &[p.resolve(size, Type::INDEX)?]);
            }
            p.expect(")")?;
        }
        if p.eat("dynamic_shared_memory_size") {
            let size = p.operand()?;
            op.add_operands("dynamic_shared_memory_size", &[p.resolve(size, Type::I32)?]);
        }
        for name in ["module", "function"] {
            if p.eat(name) {
                p.enclosed("(", ")", |p| p.property(op, name))?;
            }
        }
        args.sort_by_key(|&(position, _)| position);
        let mut args = args.into_iter().map(|(_, name)| Argument::new(name, Type::INDEX)).collect();
        parse_attributions(p, op, &mut args)?;
        p.region(op, &args)?;
        p.attr_dict(op)
    }

    fn print(self, ir: &Body, p: &mut Printer) {
        if self.async_token(ir).is_some() {
            p.text(" async");
        }
        if !self.async_dependencies(ir).is_empty() {
            p.list(" [", "]", self.async_dependencies(ir).iter().copied(), Printer::value);
        }
        let args = ir.args(ir.first_block(self.body(ir)).expect("a verified launch"));
        for (keyword, _, group, ids, sizes) in
            LEVELS.into_iter().skip(usize::from(self.cluster_x(ir).is_none()))
        {
            p.list(&format!(" {keyword}("), ")", args[ids..ids + 3].iter().copied(), Printer::value);
            p.list(" in (", ")", 0..3, |p, axis| {
                p.value(args[sizes + axis]);
                p.text(" = ");
                p.values(ir.operand_group(*self, group + axis));
            });
        }
        if let Some(size) = self.dynamic_shared_memory_size(ir) {
            p.text(" dynamic_shared_memory_size ");
            p.value(size);
        }
        for (open, name) in [(" module(", self.module(ir)), (" function(", self.function(ir))] {
            name.into_iter().for_each(|name| p.list(open, ")", [name], Printer::symbol_name));
        }
        print_attributions(ir, p, *self, self.attributions(ir));
        p.text(" ");
        p.region(ir, self.body(ir));
        p.attr_dict(ir, self, &[&ATTRIBUTION_ATTRS[..], &["module", "function"]].concat());
    }
}

/// Ends a work-item of a `gpu.launch`.
#[op("gpu.terminator")]
#[format("attr-dict")]
#[traits(PURE, RETURN, HOST)]
#[parent("gpu.launch")]
pub struct Terminator {}
