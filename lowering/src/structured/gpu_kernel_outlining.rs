//! The body of each `gpu.launch` becomes a kernel, in the form that upstream MLIR gives it.

use indexmap::IndexSet;
use kopt_dialects::gpu::{self, ClusterId, Dim, GridId};
use kopt_dialects::mem::{self, Space};
use kopt_dialects::memref;
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{
    Attr, Body, Builder, Ident, Mapping, Op, OpState, Point, PropertyValue, Result, SymbolTable, Traits,
    Type, Value, Values, pass,
};
use rustc_hash::FxHashMap;

/// Replaces each `gpu.launch` with a `gpu.launch_func` of a new kernel, which takes the values that
/// the region used from outside. The kernel is in a new `gpu.module`, with copies of the symbols that
/// it refers to. Both are named `<function>_kernel` unless the launch names them.
#[pass("gpu-kernel-outlining", on = Module, title = "GpuKernelOutliningPass")]
pub struct GpuKernelOutlining {
    /// The `dlti.dl_spec` attribute for each new module. It is for upstream's tools.
    pub data_layout_str: Option<String>,
    /// Passes a kernel the `memref.global` variables that it names, where upstream gives it copies that the host never
    /// sees. One that reaches a variable in another way is refused.
    pub share_variables: bool,
}

impl Pass for GpuKernelOutlining {
    fn run(&self, module: &mut Body, _: &PassContext) -> Result<()> {
        let data_layout = self
            .data_layout_str
            .as_ref()
            .map(|text| module.parse_attr("data-layout-str", text))
            .transpose()?;
        let mut outliner = Outliner::new(module, data_layout);
        for function in module.functions() {
            let launches = module.body(function).map(Body::find_all::<gpu::Launch>).unwrap_or_default();
            let point = module.after(function);
            for launch in launches {
                if self.share_variables {
                    outliner.pass_variables(module, function, launch)?;
                }
                outliner.outline(module, function, launch, point, None)?;
            }
        }
        Ok(())
    }
}

/// Whether `op` defines global memory that may be written.
pub(super) fn is_variable(module: &Body, op: Op) -> bool {
    let space = match module.cast::<memref::Global>(op) {
        Some(global) if global.is_constant(module) => None,
        Some(global) => {
            global.memref_type(module).as_memref(module).and_then(|ty| memref::space_of(module, ty))
        }
        None => module.cast::<mem::Global>(op).filter(|it| !it.read_only(module)).map(|it| it.space(module)),
    };
    matches!(space, Some(Space::Generic | Space::Global))
}

pub(super) struct Outliner {
    symbols: SymbolTable,
    /// How many suffixes each name has used up.
    suffixes: FxHashMap<Ident, usize>,
    data_layout: Option<Attr>,
}

impl Outliner {
    pub(super) fn new(module: &Body, data_layout: Option<Attr>) -> Self {
        Self { symbols: SymbolTable::of(module), suffixes: FxHashMap::default(), data_layout }
    }

    /// Takes the buffers of variables before `launch` of `function`, so that they become arguments.
    fn pass_variables(&self, module: &mut Body, function: Op, launch: gpu::Launch) -> Result<()> {
        let host = module.body(function).expect("a function's body");
        let mut buffers = Vec::new();
        let mut others = Vec::new();
        for op in host.walk_region(launch.body(host)) {
            host.for_each_reference(op, |path| match self.symbols.get(path[0]) {
                Some(symbol) if host.is::<memref::GetGlobal>(op) && is_variable(module, symbol) => {
                    buffers.push(op)
                }
                symbol => others.extend(symbol),
            });
        }
        if let Some(variable) =
            self.symbols.reachable(module, others).into_iter().find(|&op| is_variable(module, op))
        {
            return Err(host
                .error(
                    launch,
                    "reaches a variable of the host, of which its kernel would change or read only a copy",
                )
                .with_note(module.loc(variable), "the variable is defined here")
                .with_help("pass its buffer as an argument, or make it constant"));
        }
        module.edit_body(function, |host, _| {
            buffers.into_iter().for_each(|op| host.insert(op, Point::Before(*launch)))
        });
        Ok(())
    }

    /// Outlines `launch` of `function` into a module at `point`. With `interface`, the kernel is for others to launch
    /// too: it takes these values first, and does not depend on the sizes of this launch.
    pub(super) fn outline(
        &mut self,
        module: &mut Body,
        function: Op,
        launch: gpu::Launch,
        point: Point,
        interface: Option<&[Value]>,
    ) -> Result<()> {
        module.set_attr(module.root(), gpu::CONTAINER_MODULE, Attr::unit(module));
        let host = module.body(function).expect("a function's body");
        if let Some(inner) = host.walk_region(launch.body(host)).find(|&op| host.is::<gpu::Launch>(op)) {
            return Err(host.error(inner, "stands in another launch, but a kernel cannot launch one"));
        }
        let default = || {
            host.ident(&format!(
                "{}_kernel",
                host.symbol_name(host.root()).map_or("", |name| name.as_str(host))
            ))
        };
        let name = launch.function(host).unwrap_or_else(default);
        let loc = host.loc(*launch);
        let wanted = launch.module(host);
        let (kernel, captured) = kernel_of(host, launch, name, interface);

        let existing =
            wanted.and_then(|wanted| self.symbols.get(wanted)).filter(|&op| module.is::<gpu::Module>(op));
        let home = existing.unwrap_or_else(|| {
            let name = self.unused_name(module, wanted.unwrap_or(name));
            let home = *gpu::Module::create(&mut Builder::new(module, point, loc), name);
            module.edit_body(home, |device, _| {
                device.append_block(device.root_region(), &[]);
                device.set_attr(device.root(), "dlti.dl_spec", self.data_layout);
            });
            self.symbols.insert(name, home);
            home
        });
        let name = module.edit_body(home, |device, module| self.add_kernel(device, module, kernel));
        let path = [module.symbol_name(home).expect("a named module"), name];
        module.edit_body(function, |host, _| {
            call_instead(&mut Builder::before(host, launch), launch, &path, &captured)
        });
        Ok(())
    }

    fn unused_name(&mut self, module: &Body, base: Ident) -> Ident {
        let mut name = base;
        let suffix = self.suffixes.entry(base).or_default();
        while self.symbols.get(name).is_some() {
            name = module.ident(&format!("{}_{suffix}", base.as_str(module)));
            *suffix += 1;
        }
        name
    }

    /// Adds `kernel` to `device` with the symbols of `module` that it needs, and returns its name there.
    fn add_kernel(&self, device: &mut Body, module: &Body, kernel: Body) -> Ident {
        let mut present = SymbolTable::of(device);
        let end = Point::End(device.entry().expect("a module's block"));
        let kernel = device.adopt(kernel);
        device.insert(kernel, end);
        let mut pending = vec![kernel];
        while let Some(user) = pending.pop() {
            for name in device.references(user) {
                let needed = self.symbols.get(name).filter(|&op| !module.has(op, Traits::SYMBOL_TABLE));
                if present.get(name).is_none()
                    && let Some(original) = needed
                {
                    let copy = device.clone_op(Some(module), original, end, &mut Mapping::default());
                    present.insert(name, copy);
                    pending.push(copy);
                }
            }
        }
        let name =
            present.fresh_name(device, device.symbol_name(kernel).expect("a named kernel").as_str(device));
        device.set_symbol_name(kernel, name);
        name
    }
}

/// The kernel `name` that does what `launch` does, and the values of `host` that are its arguments.
fn kernel_of(host: &Body, launch: gpu::Launch, name: Ident, interface: Option<&[Value]>) -> (Body, Values) {
    let region = launch.body(host);
    let loc = host.loc(*launch);
    let used = interface
        .into_iter()
        .flatten()
        .chain(host.walk_region(region).flat_map(|op| host.operands(op)))
        .copied();
    let captured: Values = used
        .filter(|&value| !host.is_defined_in(value, *launch))
        .collect::<IndexSet<_>>()
        .into_iter()
        .collect();
    let [shared, private] = launch.attributions(host);
    let params = host.types(&captured);
    let properties = [Type::pack(host, Type::function(host, &params, &[]))];
    let mut kernel =
        Body::new(host, OpState { properties: &properties, ..OpState::new(gpu::Func::DEF, loc) });
    let root = kernel.root();
    kernel.set_attr(root, "sym_name", Attr::string(host, name.as_str(host)));
    kernel.set_attr(root, gpu::WORKGROUP_ATTRIBUTIONS, Attr::int(host, Type::I64, shared.len() as i64));
    gpu::mark_kernel(&mut kernel, root);
    for (key, first) in [("known_grid_size", 1), ("known_block_size", 4), ("known_cluster_size", 7)] {
        let size = |group| {
            host.const_i64(*host.operand_group(*launch, group).first()?)
                .filter(|&size| i32::try_from(size).is_ok())
        };
        let sizes: Option<Vec<_>> =
            if interface.is_some() { None } else { (first..first + 3).map(size).collect() };
        kernel.set_named_attr(root, key, sizes.map(|sizes| Attr::dense_array(host, Type::I32, &sizes)));
    }

    let entry =
        kernel.append_block(kernel.root_region(), &host.types(&[&captured, shared, private].concat()));
    let args = kernel.args(entry).to_vec();
    let mut map = Mapping::default();
    map.values.extend(captured.iter().copied().zip(args.iter().copied()));
    let b = &mut Builder::at_end(&mut kernel, entry, loc);
    let grid = [GridId::BlockId, GridId::ThreadId, GridId::GridDim, GridId::BlockDim].map(GridId::def);
    let defs = grid.into_iter().chain([ClusterId::ClusterIndex, ClusterId::ClusterDim].map(ClusterId::def));
    let read = |(def, &dim)| {
        let op = b.build(OpState {
            results: &[Type::INDEX],
            properties: &[Dim::pack(b, dim)],
            ..OpState::new(def, loc)
        });
        b.result(op)
    };
    let ids =
        defs.flat_map(|def| Dim::ALL.iter().map(move |dim| (def, dim))).take(launch.id_count(host)).map(read);
    let values: Vec<Value> = ids.chain(args[captured.len()..].iter().copied()).collect();
    let blocks: Vec<_> = host.blocks(region).collect();
    let first = kernel.clone_blocks(Some(host), &blocks, kernel.root_region(), None, &mut map)[0];
    kernel.inline_block(first, Point::End(entry), &values);
    for end in kernel.find_all::<gpu::Terminator>() {
        gpu::Return::build(&mut Builder::before(&mut kernel, end), &[]);
        kernel.erase(*end);
    }
    (kernel, captured)
}

fn call_instead(b: &mut Builder, launch: gpu::Launch, kernel: &[Ident], args: &[Value]) {
    let groups: Vec<Values> =
        (0..gpu::Launch::DEF.operands.len()).map(|group| b.operand_group(*launch, group).into()).collect();
    let [gx, gy, gz, bx, by, bz] = std::array::from_fn(|at| groups[1 + at][0]);
    let token = launch.async_token(b).map(|token| b.ty(token));
    let [cx, cy, cz, bytes] = std::array::from_fn(|at| groups[7 + at].first().copied());
    let call = gpu::LaunchFunc::create(
        b, &groups[0], gx, gy, gz, bx, by, bz, cx, cy, cz, bytes, args, None, kernel, token,
    );
    let results = b.results(*call).to_vec();
    b.replace(launch, &results);
}
