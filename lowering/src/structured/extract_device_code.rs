//! One flat module of device code, out of a program that may hold host code and many `gpu.module`s.

use kopt_dialects::gpu::{self, AddressSpace, ClusterId, GridId};
use kopt_dialects::mem::linkage;
use kopt_dialects::{Build, debug, func, launch, memref, vector};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{
    Attr, AttrKind, Body, Builder, Code, Ident, Mapping, MemRefType, Op, OpState, Point, PropertyValue,
    Result, SymbolTable, Traits, Type, TypeKind, Value, pass,
};
use rustc_hash::FxHashMap;

/// Moves the symbols of all nested modules to the top, and then drops whatever no kernel needs: that
/// is host code. A module without nested ones keeps all of its symbols.
///
/// A `gpu.func` becomes a `func.func`, and its attributions become `memref.alloca`s in their memory
/// spaces. A symbol whose name is taken gets another; a kernel remembers its own in `launch.name`
/// and `launch.module`. A declaration is resolved by an outer function of its name and type. Known
/// sizes become `launch.block_size` and `launch.grid_size`, and each workgroup is a cluster.
#[pass("extract-device-code", on = Module)]
pub struct ExtractDeviceCode {}

impl Pass for ExtractDeviceCode {
    fn lowers(&self) -> Vec<&'static kopt_ir::OpDef> {
        [ClusterId::DEFS, &[gpu::Return::DEF]].concat()
    }

    fn run(&self, module: &mut Body, cx: &PassContext) -> Result<()> {
        if flatten(module)? {
            drop_host_code(module)?;
        }
        let functions = module.functions();
        let prepare = |ir: &mut Body, _: &PassContext| {
            refuse_prints(ir);
            resolve_launch_shape(ir)
        };
        cx.for_each_body(module, &functions, prepare).map(drop)
    }
}

/// Says whether there was a nested module. The parser bounds their depth.
fn flatten(module: &mut Body) -> Result<bool> {
    let nested = module.nested_modules();
    if nested.is_empty() {
        return Ok(false);
    }
    let mut symbols = SymbolTable::of(module);
    for op in nested {
        let mut inner = *module.take_body(op).expect("a module's body");
        flatten(&mut inner)?;
        hoist(module, &mut symbols, inner, Point::Before(op))?;
        module.erase(op);
    }
    Ok(true)
}

/// Moves the symbols of `inner` to `point` in `module`, whose names are `symbols`.
fn hoist(module: &mut Body, symbols: &mut SymbolTable, mut inner: Body, point: Point) -> Result<()> {
    let owner = inner.symbol_name(inner.root()).map_or("module", |name| name.as_str(&inner)).to_owned();
    let mut renamed = FxHashMap::default();
    let mut moved = Vec::new();
    let own = SymbolTable::of(&inner);
    for (name, op) in own.iter() {
        let rival = symbols.get(name);
        let resolves =
            |rival| module.is::<func::Func>(rival) && module.signature(rival) == inner.signature(op);
        if inner.has(op, Traits::FUNCTION) && inner.is_declaration(op) && rival.is_some_and(resolves) {
            continue;
        }
        if gpu::is_kernel(&inner, op) && inner.is::<gpu::Module>(inner.root()) {
            inner.set_attr(op, launch::MODULE, Attr::string(module, &owner));
        }
        // A module's name goes with it, so its kernel may have the same.
        if rival.is_some_and(|rival| !module.has(rival, Traits::SYMBOL_TABLE)) {
            let mut fresh = symbols.fresh_name(module, &format!("{owner}_{}", name.as_str(module)));
            while own.get(fresh).is_some() {
                fresh = symbols.fresh_name(module, &format!("{}_", fresh.as_str(module)));
            }
            if gpu::is_kernel(&inner, op) && inner.attr(op, launch::NAME).is_none() {
                inner.set_attr(op, launch::NAME, Attr::new(module, AttrKind::String(name)));
            }
            inner.set_symbol_name(op, fresh);
            renamed.insert(name, fresh);
        }
        moved.push((op, renamed.get(&name).copied().unwrap_or(name)));
    }
    if !renamed.is_empty() {
        inner.rename_references(&|name| renamed.get(&name).copied());
    }
    for (op, name) in moved {
        let new = match inner.take_body(op) {
            Some(body) if inner.is::<gpu::Func>(op) => module.adopt(as_plain_function(&body, name)?),
            Some(body) => module.adopt(*body),
            None => module.clone_op(Some(&inner), op, point, &mut Mapping::default()),
        };
        module.insert(new, point);
        symbols.insert(name, new);
    }
    Ok(())
}

const KNOWN_SIZES: [&str; 3] = ["known_block_size", "known_grid_size", "known_cluster_size"];

/// The `func.func` that does what the `gpu.func` does whose body is `old`.
fn as_plain_function(old: &Body, name: Ident) -> Result<Body> {
    let source = old.cast::<gpu::Func>(old.root()).expect("a gpu.func");
    let properties = [Ident::pack(old, name), Type::pack(old, source.function_type(old))];
    let state = OpState {
        properties: &properties,
        attrs: old.attrs(*source),
        ..OpState::new(func::Func::DEF, old.loc(*source))
    };
    let mut new = Body::new(old, state);
    let root = new.root();
    for key in ["sym_name", "sym_visibility", gpu::WORKGROUP_ATTRIBUTIONS] {
        new.set_attr(root, key, None);
    }
    for key in ["arg_attrs", "res_attrs"] {
        new.set_named_attr(root, key, old.named_attr(*source, key));
    }
    for key in KNOWN_SIZES {
        new.set_attr(root, &format!("gpu.{key}"), old.named_attr(*source, key));
    }
    let mut map = Mapping::default();
    let blocks = old.blocks(old.root_region()).collect::<Vec<_>>();
    let entry = new.clone_blocks(Some(old), &blocks, new.root_region(), None, &mut map)[0];
    for end in new.find_all::<gpu::Return>() {
        let values = end.values(&new).to_vec();
        func::Return::build(&mut Builder::before(&mut new, end), &values);
        new.erase(*end);
    }
    let start = new.start_of(entry);
    for (buffers, space) in
        source.attributions(old).into_iter().zip([AddressSpace::Workgroup, AddressSpace::Private])
    {
        for &buffer in buffers {
            let b = &mut Builder::new(&mut new, start, old.value_loc(buffer));
            let slot = attribution_slot(b, old.ty(buffer), space)
                .ok_or_else(|| old.error(source, "needs attributions of static shape and layout"))?;
            b.replace_uses(map.value(buffer), slot);
        }
    }
    let params = new.args(entry)[..old.signature(*source).inputs.len()].to_vec();
    new.set_args(entry, &params);
    Ok(new)
}

/// A buffer of type `ty` that lives in `space`, whatever memory space the type names.
fn attribution_slot(b: &mut Builder, ty: Type, space: AddressSpace) -> Option<Value> {
    let layout = memref::strided(b, ty.as_memref(b)?)?;
    if ty.element_count(b).is_none()
        || layout.strides.iter().chain([&layout.offset]).any(|&it| it == kopt_ir::DYNAMIC)
    {
        return None;
    }
    let space = Some(Attr::new(b, AttrKind::Enum(AddressSpace::DEF, space as u32)));
    let placed = Type::new(b, TypeKind::MemRef(MemRefType { space, ..ty.as_memref(b)?.clone() }));
    let slot = memref::Alloca::build(b, &[], &[], placed);
    Some(if placed == ty { slot } else { memref::MemorySpaceCast::build(b, slot, ty) })
}

fn drop_host_code(module: &mut Body) -> Result<()> {
    let is_for_host = |&op: &Op| gpu::is_kernel(module, op) || linkage::is_exported(module, op);
    let needed = SymbolTable::of(module).reachable(module, module.top_level().filter(is_for_host));
    for op in module.top_level().filter(|op| !needed.contains(op)).collect::<Vec<_>>() {
        if let Some((host, launch)) =
            module.body(op).and_then(|host| Some((host, *host.find_all::<gpu::Launch>().first()?)))
        {
            let error =
                host.error(launch, "would be dropped with its host code, since it has not been outlined");
            return Err(error.with_help(
                "move its function to the outermost module, and run 'gpu-kernel-outlining' first",
            ));
        }
        module.erase(op);
    }
    module.set_attr(module.root(), gpu::CONTAINER_MODULE, None);
    Ok(())
}

fn refuse_prints(ir: &mut Body) {
    for op in ir.find_all::<vector::Print>() {
        let b = &mut Builder::before(ir, op);
        let help = Some("print with 'gpu.printf'");
        debug::unsupported(
            b,
            Code::Legalize,
            "a kernel cannot use 'vector.print', which is for host code",
            help,
            &[],
        );
        b.erase(op);
    }
}

/// Hands the sizes that the function `ir` knows to the runner, and answers its questions about clusters.
fn resolve_launch_shape(ir: &mut Body) -> Result<()> {
    let root = ir.root();
    let [block, grid, cluster] = KNOWN_SIZES.map(|key| {
        let key = format!("gpu.{key}");
        let sizes = ir.attr(root, &key)?;
        ir.set_attr(root, &key, None);
        gpu::is_kernel(ir, root).then_some(sizes)
    });
    for (key, sizes) in [(launch::BLOCK_SIZE, block), (launch::GRID_SIZE, grid)] {
        let Some(sizes) = sizes else { continue };
        if !sizes
            .as_dense_array(ir)
            .is_some_and(|sizes| sizes.len() == 3 && sizes.iter().all(|&size| size > 0))
        {
            return Err(ir.error(root, "needs three positive numbers as its known size"));
        }
        ir.set_attr(root, key, sizes);
    }
    if cluster.is_some_and(|sizes| sizes.as_dense_array(ir) != Some(&[1; 3])) {
        return Err(ir.error(root, "needs clusters of several workgroups, which kopt cannot launch"));
    }
    for (op, id) in ir.walk().filter_map(|op| Some((op, ir.family::<ClusterId>(op)?))).collect::<Vec<_>>() {
        let dim = gpu::Dim::unpack(ir, ir.properties(op)[0]);
        let b = &mut Builder::before(ir, op);
        let value = match id {
            ClusterId::ClusterIndex => GridId::BlockId.build(b, dim),
            ClusterId::ClusterDim => GridId::GridDim.build(b, dim),
            ClusterId::ClusterBlockId => b.int(Type::INDEX, 0),
            ClusterId::ClusterDimBlocks => b.int(Type::INDEX, 1),
        };
        b.replace(op, &[value]);
    }
    Ok(())
}
