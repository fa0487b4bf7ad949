//! Makes 32 bits enough for a workgroup address, as they are on GPUs, where workgroup memory lies anywhere in 64.
//!
//! Workgroup memory comes in a few small areas: the globals, the dynamic memory, and that behind each parameter. An
//! address is rebuilt from the area that is nearest to it in the low 32 bits.
//!
//! ```text
//! %p = mem.from_int %n : !mem.ptr<workgroup>    =>    %p = mem.from_int (%area + sext(trunc(%n - %area)))
//! ```

use kopt_dialects::arith::IntPredicate;
use kopt_dialects::mem::{self, Space};
use kopt_dialects::{Build, gpu};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Builder, Ident, Result, Type, Value, pass};

/// Rebuilds the high 32 bits of each number that becomes a workgroup pointer.
#[pass("widen-workgroup-addresses", on = Module)]
pub struct WidenWorkgroupAddresses {}

/// The areas that a function knows of, beside those behind its parameters.
#[derive(Clone, Copy, Default)]
struct Areas {
    /// Any one of the globals, which lie together.
    global: Option<Ident>,
    has_dynamic: bool,
}

impl Areas {
    fn of(ir: &Body) -> Self {
        let mut addresses = ir.walk().filter_map(|op| ir.cast::<mem::AddressOf>(op));
        let global =
            addresses.find(|address| is_workgroup(ir, address.result(ir))).map(|address| address.symbol(ir));
        Self { global, has_dynamic: ir.walk().any(|op| ir.is::<mem::DynamicWorkgroup>(op)) }
    }

    fn or(self, other: Self) -> Self {
        Self { global: self.global.or(other.global), has_dynamic: self.has_dynamic || other.has_dynamic }
    }

    /// A pointer into each area.
    fn pointers(self, b: &mut Builder) -> Vec<Value> {
        let params = b.entry().map_or(&[][..], |entry| b.args(entry));
        let mut pointers: Vec<_> = params.iter().copied().filter(|&param| is_workgroup(b, param)).collect();
        let ty = Space::Workgroup.ptr(b);
        pointers.extend(self.global.map(|name| mem::AddressOf::build(b, name, ty)));
        pointers.extend(self.has_dynamic.then(|| mem::DynamicWorkgroup::build(b)));
        pointers
    }
}

impl Pass for WidenWorkgroupAddresses {
    fn run(&self, module: &mut Body, cx: &PassContext) -> Result<()> {
        // A function beside the kernels may share an address with any of them.
        let functions = module.functions();
        let is_flat = functions.len() == gpu::kernels(module).len();
        let all = if is_flat { None } else { module.bodies().map(|(_, ir)| Areas::of(ir)).reduce(Areas::or) };
        let widen_all = |ir: &mut Body, _: &PassContext| {
            let mut casts = ir.find_all::<mem::FromInt>();
            casts.retain(|cast| is_workgroup(ir, cast.result(ir)));
            if !casts.is_empty() {
                let areas = all.unwrap_or_else(|| Areas::of(ir));
                casts.into_iter().for_each(|cast| widen(&mut Builder::before(ir, cast), cast, areas));
            }
            Ok(())
        };
        cx.for_each_body(module, &functions, widen_all).map(drop)
    }
}

fn widen(b: &mut Builder, cast: mem::FromInt, areas: Areas) {
    let number = cast.address(b);
    let mut nearest: Option<(Value, Value)> = None;
    for pointer in areas.pointers(b) {
        let area = mem::ToInt::build(b, pointer);
        let step = b.subi(number, area);
        let step = b.zext(step, Type::I32);
        let step = b.sext(step, Type::I64);
        let address = b.addi(area, step);
        let distance = b.muli(step, step);
        nearest = Some(nearest.map_or((address, distance), |(best, least)| {
            let is_nearer = b.cmpi(IntPredicate::Ult, distance, least);
            (b.select(is_nearer, address, best), b.minui(distance, least))
        }));
    }
    let Some((address, _)) = nearest else { return };
    // Only what may have been extended from 32 bits, with or without its sign, is rebuilt. Null stays null.
    let biased = b.addi(number, 1_i64 << 31);
    let is_narrow = b.cmpi(IntPredicate::Ult, biased, 3_i64 << 31);
    let is_address = b.cmpi(IntPredicate::Ne, number, 0);
    let lacks_bits = b.andi(is_narrow, is_address);
    let address = b.select(lacks_bits, address, number);
    let ty = Space::Workgroup.ptr(b);
    let pointer = mem::FromInt::build(b, address, ty);
    b.replace(cast, &[pointer]);
}

fn is_workgroup(ir: &Body, value: Value) -> bool {
    Space::of(ir, value) == Some(Space::Workgroup)
}
