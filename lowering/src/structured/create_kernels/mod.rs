//! Kernels for a module that has none: one for each *step* of its functions.
//!
//! A step is an outermost `linalg` op on memrefs or parallel loop. The function stays, as host code that launches its
//! steps in order. Each kernel is right on a launch of any size, and is as plain as a kernel that one writes by hand,
//! so the passes that tile those take it from there.
//!
//! ```text
//! func.func @f(%a, %x, %y) {              gpu.func @f(%a, %x, %y) kernel {
//!   linalg.fill ins(0) outs(%y)      =>     for i = global id to rows step global size:
//!   linalg.matvec ins(%a, %x) outs(%y)        y[i] = sum over k of a[i, k] * x[k]
//! }                                       }
//! ```

mod host_only;
mod mapped;
mod sharing;
mod steps;

use kopt_dialects::linalg::{self, Structured};
use kopt_dialects::{affine, func, gpu, memref, scf};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{
    Attr, Body, Builder, Effects, Ident, Mapping, Op, Point, Result, SymbolTable, Traits, Type, Value,
    Values, pass,
};
use rustc_hash::FxHashSet;

use self::host_only::HostOnly;
use self::sharing::Geometry;
use super::gpu_kernel_outlining::Outliner;
use super::lower_affine::lower_affine;

/// In a module without kernels or launches, makes a kernel of each outermost `linalg` op on memrefs, `scf.parallel`,
/// `scf.forall` and `affine.parallel`, and a `gpu.launch_func` in its place.
///
/// A function that only has one such op gives its name to that kernel; the kernels of any other are `NAME_0`, `NAME_1`
/// and so on. A kernel takes the parameters of its function, and then any other values that it needs.
///
/// An op that needs the host stays, with a warning: one that prints, or that calls a function which shares a variable
/// with other code.
#[pass("create-kernels", on = Module)]
pub struct CreateKernels {}

impl Pass for CreateKernels {
    fn run(&self, module: &mut Body, cx: &PassContext) -> Result<()> {
        if !gpu::kernels(module).is_empty()
            || module.top_level().any(|op| module.has(op, Traits::SYMBOL_TABLE))
        {
            return Ok(());
        }
        let bodies =
            || module.functions().into_iter().filter_map(|function| Some((function, module.body(function)?)));
        if bodies().any(|(_, ir)| ir.walk().any(|op| ir.op_def(op).name.starts_with("gpu.launch"))) {
            return Ok(());
        }
        let hosts = bodies().filter(|(function, ir)| {
            module.is::<func::Func>(*function) && ir.walk().any(|op| is_parallel(ir, op))
        });
        let hosts: Vec<_> = hosts.map(|(function, _)| function).collect();
        if hosts.is_empty() {
            return Ok(());
        }
        let symbols = SymbolTable::of(module);
        let on_device = called_in_steps(module, &symbols, &hosts);
        let host_only = HostOnly::new(module, &symbols, &hosts, &on_device);
        for &function in hosts.iter().filter(|function| on_device.contains(function)) {
            module.edit_body(function, |ir, _| mapped::drop_mappings(ir, ir.root()));
        }
        let mut outliner = Outliner::new(module, None);
        for function in hosts.into_iter().filter(|function| !on_device.contains(function)) {
            let name = module.symbol_name(function).expect("a named function").as_str(module).to_owned();
            let home = symbols.fresh_name(module, &format!("{name}_kernels"));
            let launches = module.edit_body(function, |ir, module| {
                let is_constant = |name| {
                    symbols
                        .get(name)
                        .and_then(|op| module.cast(op))
                        .is_some_and(|it: memref::Global| it.is_constant(module))
                };
                lower_affine(ir)?;
                let steps = device_steps(ir, &host_only, cx);
                launch_steps(ir, steps, &name, home, &is_constant)
            })?;
            let params = module.body(function).map(parameters).unwrap_or_default();
            let point = module.after(function);
            for launch in launches {
                outliner.outline(module, function, launch, point, Some(&params))?;
            }
        }
        Ok(())
    }
}

/// Whether `op` has iterations that may run at once.
fn is_parallel(ir: &Body, op: Op) -> bool {
    !ir.regions(op).is_empty()
        && (ir.is::<scf::Parallel>(op)
            || ir.is::<affine::Parallel>(op)
            || ir.is::<scf::Forall>(op) && ir.results(op).is_empty()
            || Structured::of(ir, op).is_some_and(|op| op.is_on_memrefs(ir)))
}

/// The functions that the steps of `hosts` reach. They run on the device, so their own loops are sequential.
fn called_in_steps(module: &Body, symbols: &SymbolTable, hosts: &[Op]) -> FxHashSet<Op> {
    let names = hosts.iter().filter_map(|&host| module.body(host)).flat_map(named_in_steps);
    symbols.reachable(module, names.filter_map(|name| symbols.get(name))).into_iter().collect()
}

fn named_in_steps(ir: &Body) -> Vec<Ident> {
    find_steps(ir).into_iter().flat_map(|step| ir.references(step)).collect()
}

/// The steps that can be kernels. The others lose their mappings, as no device shares them out.
fn device_steps(ir: &mut Body, host_only: &HostOnly, cx: &PassContext) -> Vec<Op> {
    let mut steps = Vec::new();
    for step in find_steps(ir) {
        match host_only.release(ir, step) {
            Ok(()) => steps.push(step),
            Err(warning) => {
                cx.emit(warning);
                mapped::drop_mappings(ir, step);
            }
        }
    }
    steps
}

fn find_steps(ir: &Body) -> Vec<Op> {
    let mut steps = Vec::new();
    let mut pending: Vec<Op> = ir.top_level().collect();
    pending.reverse();
    while let Some(op) = pending.pop() {
        let is_copy =
            ir.is::<memref::Copy>(op) && ir.operands(op).iter().all(|&side| ir.ty(side).shape(ir).is_some());
        // A loop without a mapping around one with a mapping is the host's.
        let is_hosts = scf::mapping(ir, op).is_none() && mapped::holds_mapped_loop(ir, op);
        if is_copy || is_parallel(ir, op) && !is_hosts {
            steps.push(op);
        } else {
            let blocks = ir.regions(op).iter().flat_map(|&region| ir.blocks(region));
            pending.extend(blocks.flat_map(|block| ir.ops(block)).collect::<Vec<_>>().into_iter().rev());
        }
    }
    steps
}

fn can_be_passed(ir: &Body, value: Value) -> bool {
    let ty = ir.ty(value);
    let is_number = |ty: Type| memref::element_size(ir, ty).is_some();
    ty.as_memref(ir).map_or(is_number(ty), |of| is_number(of.element) && memref::strided(ir, of).is_some())
}

fn parameters(ir: &Body) -> Values {
    let args = ir.entry().map_or(&[][..], |entry| ir.args(entry));
    args.iter().copied().filter(|&arg| can_be_passed(ir, arg)).collect()
}

/// Puts `all` these steps of the function `name` into `gpu.launch` ops, whose kernels are to be in the module `home`.
fn launch_steps(
    ir: &mut Body,
    all: Vec<Op>,
    name: &str,
    home: Ident,
    is_constant: &dyn Fn(Ident) -> bool,
) -> Result<Vec<gpu::Launch>> {
    let mut steps: Vec<(Op, Option<linalg::Fill>)> = Vec::new();
    for step in all {
        let fill = steps.pop_if(|&mut (before, _)| steps::only_starts(ir, before, step));
        steps.push((step, fill.and_then(|(fill, _)| ir.cast(fill))));
    }
    let mut launches = Vec::new();
    for (step, fill) in steps {
        let launch = launch_step(&mut Builder::before(ir, step), step, fill)?;
        recompute_operands(ir, launch, is_constant);
        launches.push(launch);
    }
    let is_all = |launch: gpu::Launch| {
        ir.single_block(ir.root_region()).is_some_and(|block| ir.block_of(*launch) == block)
            && ir.top_level().all(|op| op == *launch || ir.effects(op) == Effects::empty())
    };
    let is_alone = matches!(launches[..], [only] if is_all(only));
    for (position, &launch) in launches.iter().enumerate() {
        let kernel = ir.ident(&if is_alone { name.to_owned() } else { format!("{name}_{position}") });
        ir.set_named_attr(*launch, "module", Some(Attr::symbol(ir, home)));
        ir.set_named_attr(*launch, "function", Some(Attr::symbol(ir, kernel)));
    }
    Ok(launches)
}

fn launch_step(b: &mut Builder, step: Op, fill: Option<linalg::Fill>) -> Result<gpu::Launch> {
    if mapped::keeps_mapping(b, step) {
        let geometry = mapped::geometry(b, step);
        let launch = enter_launch(b, geometry);
        mapped::run_as_mapped(b, step)?;
        return Ok(launch);
    }
    let step = steps::Step::new(b, step, fill)?;
    let geometry = Geometry::covering(b, &step.sizes);
    let launch = enter_launch(b, geometry);
    step.run(b, sharing::Among::Grid);
    Ok(launch)
}

/// Makes a launch, and moves the builder into it.
fn enter_launch(
    b: &mut Builder,
    Geometry { grid: [gx, gy, gz], block: [bx, by, bz] }: Geometry,
) -> gpu::Launch {
    let launch = gpu::Launch::create(b, &[], gx, gy, gz, bx, by, bz, None, None, None, None, None);
    let region = launch.body(b);
    let ids = vec![Type::INDEX; launch.id_count(b)];
    let body = b.append_block(region, &ids);
    let end = gpu::Terminator::create(&mut b.at(Point::End(body)));
    b.point = Point::Before(*end);
    launch
}

/// Copies into `launch` the ops without effects that make its operands, so that its kernel needs few parameters and
/// sees constants, sizes and views.
fn recompute_operands(ir: &mut Body, launch: gpu::Launch, is_constant: &dyn Fn(Ident) -> bool) {
    let region = launch.body(ir);
    let is_recomputed = |ir: &Body, op: Op| match ir.cast::<memref::GetGlobal>(op) {
        Some(global) => is_constant(global.name(ir)),
        None => {
            ir.has(op, Traits::NO_EFFECT)
                && ir.regions(op).is_empty()
                && ir.operands(op).iter().all(|&operand| can_be_passed(ir, operand))
        }
    };
    let inner: Vec<_> = ir.walk_region(region).collect();
    let start = ir.start_of(ir.first_block(region).expect("a new launch"));
    let used =
        inner.iter().flat_map(|&op| ir.operands(op)).filter(|&&value| !ir.is_defined_in(value, *launch));
    let mut pending: Vec<(Op, bool)> =
        used.filter_map(|&value| Some((ir.defining_op(value)?, false))).collect();
    pending.reverse();
    let mut seen = FxHashSet::default();
    let mut copies = Mapping::default();
    while let Some((op, has_operands)) = pending.pop() {
        if has_operands {
            ir.clone_op(None, op, start, &mut copies);
        } else if is_recomputed(ir, op) && seen.insert(op) {
            pending.push((op, true));
            pending.extend(
                ir.operands(op).iter().filter_map(|&operand| Some((ir.defining_op(operand)?, false))),
            );
        }
    }
    for operand in inner.iter().flat_map(|&op| ir.operand_uses(op)).collect::<Vec<_>>() {
        ir.set_use(operand, copies.value(ir.used_value(operand)));
    }
}
