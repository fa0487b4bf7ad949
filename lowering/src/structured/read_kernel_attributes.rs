//! What upstream's `nvvm`, `rocdl` and `spirv` dialects say about a kernel, in attributes of other dialects' ops.

use kopt_dialects::{gpu, launch, lists, spirv, target};
use kopt_ir::builtin::Unregistered;
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Attr, Body, Code, Context, Diagnostic, Op, Result, Type, pass};

/// Turns the attributes by which upstream's back ends know a kernel, its workgroup size, its subgroup size and its
/// tuning into kopt's own. It refuses any other of theirs that may change a result, and a kernel that is, or stands
/// in, an op of an unregistered dialect.
#[pass("read-kernel-attributes", on = Module)]
pub struct ReadKernelAttributes {}

const DIALECTS: [&str; 3] = ["nvvm.", "rocdl.", "spirv."];
const TARGET_ENV: &str = "spirv.target_env";
const KERNEL_MARKS: [&str; 4] = [gpu::KERNEL, "nvvm.kernel", "rocdl.kernel", "spirv.entry_point_abi"];

impl Pass for ReadKernelAttributes {
    fn run(&self, module: &mut Body, cx: &PassContext) -> Result<()> {
        if let Some(op) =
            module.top_level().find(|&op| module.is::<Unregistered>(op) && holds_kernel(module, op))
        {
            let error = module.error(op, "is or holds a kernel, but its dialect is not registered");
            return Err(error.with_help("write the kernel as a 'gpu.func', or translate it to LLVM IR"));
        }
        let environment = module.attr(module.root(), TARGET_ENV);
        let subgroup_size =
            targeted_subgroup_size(module).or_else(|| spirv::subgroup_size(module, environment?));
        for function in module.functions() {
            if KERNEL_MARKS.iter().any(|mark| module.attr(function, mark).is_some()) {
                read_kernel(module, function, subgroup_size)?;
            }
        }
        let nested = module.nested_modules();
        let run = |inner: &mut Body, cx: &PassContext| {
            // The nearest one counts.
            if environment.is_some() && inner.attr(inner.root(), TARGET_ENV).is_none() {
                inner.set_attr(inner.root(), TARGET_ENV, environment);
            }
            self.run(inner, cx)
        };
        cx.for_each_body(module, &nested, run).map(drop)
    }
}

fn holds_kernel(ir: &Body, op: Op) -> bool {
    ir.walk_op(op).any(|op| {
        let properties = ir.cast::<Unregistered>(op).and_then(|op| op.properties(ir)?.as_dict(ir));
        let is_kernel_convention = |&(key, value): &(_, Attr)| {
            key == ir.ident("CConv") && value.display(ir).to_string().contains("kernel")
        };
        KERNEL_MARKS.iter().any(|mark| ir.attr(op, mark).is_some())
            || properties.unwrap_or_default().iter().any(is_kernel_convention)
            || ir.is::<gpu::Launch>(op)
            || ir.name(op) == "spirv.EntryPoint"
            || ir.body(op).is_some_and(|inner| inner.top_level().any(|op| holds_kernel(inner, op)))
    })
}

/// The subgroup size of the chips that a `gpu.module` lists, if they agree.
fn targeted_subgroup_size(module: &Body) -> Option<i64> {
    let targets = module.cast::<gpu::Module>(module.root())?.targets(module)?;
    let mut sizes = targets.iter().map(|target| match target.display(module).to_string() {
        text if text.starts_with("#nvvm.target") => Some(32),
        // From generation 10 on, AMD's default is 32.
        text if text.starts_with("#rocdl.target") => {
            let is_narrow = text.contains("\"gfx1") && !text.contains("+wavefrontsize64");
            Some(if is_narrow { 32 } else { 64 })
        }
        _ => spirv::subgroup_size(module, *target),
    });
    let first = sizes.next()??;
    sizes.all(|size| size == Some(first)).then_some(first)
}

fn read_kernel(ir: &mut Body, kernel: Op, subgroup_size: Option<i64>) -> Result<()> {
    let cx = &Context::clone(ir);
    let number = |value| Attr::int(cx, Type::I32, value);
    if ir.is_declaration(kernel) {
        return Ok(());
    }
    gpu::mark_kernel(ir, kernel);
    if ir.attr(kernel, launch::SUBGROUP_SIZE).is_none() {
        let own = ir.attr(kernel, TARGET_ENV).and_then(|environment| spirv::subgroup_size(cx, environment));
        ir.set_attr(kernel, launch::SUBGROUP_SIZE, own.or(subgroup_size).map(number));
    }
    let mut tuning = ir.attr(kernel, target::TUNING);
    for (key, value) in ir.attr_entries(kernel).to_vec() {
        let key = key.as_str(cx);
        if !DIALECTS.iter().any(|dialect| key.starts_with(dialect)) {
            continue;
        }
        let loc = ir.loc(kernel);
        let refuse = |why: &str| {
            let message = format!("a kernel cannot use the attribute '{key}': {why}");
            Diagnostic::error(loc, message).with_code(Code::Legalize)
        };
        let checked = |numbers: Option<Vec<i64>>| {
            let is_size = |size: &i64| (1..=i32::MAX.into()).contains(size);
            let numbers = numbers.filter(|sizes| (1..=3).contains(&sizes.len()) && sizes.iter().all(is_size));
            numbers.ok_or_else(|| refuse("it needs one to three positive numbers"))
        };
        let sizes = || checked(numbers_in(cx, value));
        let block = |sizes: Vec<i64>| {
            Attr::dense_array(cx, Type::I32, &[0, 1, 2].map(|dim| *sizes.get(dim).unwrap_or(&1)))
        };
        let mut tune = |name, value: i64| {
            tuning = Some(Attr::dict_with(cx, tuning, name, Some(Attr::string(cx, &value.to_string()))))
        };
        match key {
            "nvvm.reqntid" | "rocdl.reqd_work_group_size" => {
                ir.set_attr(kernel, launch::BLOCK_SIZE, block(sizes()?))
            }
            "nvvm.maxntid" => {
                let most = sizes()?.into_iter().fold(1, i64::saturating_mul).min(i32::MAX.into());
                ir.set_attr(kernel, launch::MAX_BLOCK_ITEMS, number(most));
            }
            "rocdl.flat_work_group_size" | "rocdl.max_flat_work_group_size" => {
                ir.set_attr(kernel, launch::MAX_BLOCK_ITEMS, sizes()?.pop().map(number))
            }
            "nvvm.maxnreg" | "nvvm.minctasm" => tune(key, sizes()?[0]),
            "nvvm.cluster_max_blocks" => tune("nvvm.maxclusterrank", sizes()?[0]),
            "rocdl.waves_per_eu" => tune("amdgpu-waves-per-eu", sizes()?[0]),
            "spirv.entry_point_abi" => {
                let fields = spirv::entry_point_abi(cx, value)
                    .ok_or_else(|| refuse("it is no #spirv.entry_point_abi"))?;
                if let Some(sizes) = spirv::field(cx, fields, "workgroup_size") {
                    ir.set_attr(kernel, launch::BLOCK_SIZE, block(checked(numbers_in(cx, sizes))?));
                }
                if let Some(size) = spirv::field(cx, fields, "subgroup_size") {
                    ir.set_attr(kernel, launch::SUBGROUP_SIZE, number(checked(numbers_in(cx, size))?[0]));
                }
            }
            "nvvm.cluster_dim" if sizes()?.iter().any(|&size| size > 1) => {
                return Err(refuse("in MLIR input, each workgroup is a cluster of its own"));
            }
            // Marks that were read above, an assumption, a permission, and what the device can do.
            "nvvm.cluster_dim" | "nvvm.kernel" | "rocdl.kernel" => {}
            "rocdl.uniform_work_group_size" | "rocdl.unsafe_fp_atomics" | TARGET_ENV => {}
            _ => return Err(refuse("kopt does not know whether it changes the result")),
        }
        ir.set_attr(kernel, key, None);
    }
    ir.set_attr(kernel, target::TUNING, tuning);
    Ok(())
}

/// `4`, `[4, 2]`, `array<i32: 4, 2>` or `"1,256"`
fn numbers_in(cx: &Context, value: Attr) -> Option<Vec<i64>> {
    let listed = || value.as_dense_array(cx).map(<[_]>::to_vec).or_else(|| parse_numbers(value.as_str(cx)?));
    value
        .as_i64(cx)
        .map(|number| vec![number])
        .or_else(listed)
        .or_else(|| Some(lists::integers(cx, value.as_array(cx)?)?.to_vec()))
}

fn parse_numbers(text: &str) -> Option<Vec<i64>> {
    text.split(',').map(|number| number.trim().parse().ok()).collect()
}
