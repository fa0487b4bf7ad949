//! A deliberately wrong pass is named by the check between passes, and its input is reduced.

use std::convert::Infallible;
use std::fmt::Write;
use std::sync::Arc;

use kopt::dialects::{arith, mem};
use kopt::interp::CheckPasses;
use kopt::ir::pass::{Pass, PassContext, PassManager};
use kopt::ir::{Body, Builder, Context, Diagnostic, Result, pass};
use kopt::launch::LaunchFile;
use kopt_reduce::{count_ops, reduce};

/// Forgets the sign in every arithmetic shift.
#[pass("forget-sign", on = Functions)]
struct ForgetSign {}

impl Pass for ForgetSign {
    fn run(&self, ir: &mut Body, _: &PassContext) -> Result<()> {
        for shift in ir.find_all::<arith::ShRSI>() {
            let (lhs, rhs) = (shift.lhs(ir), shift.rhs(ir));
            let unsigned = arith::IntBinary::ShRUI.build(&mut Builder::before(ir, shift), lhs, rhs);
            ir.replace_op(*shift, &[unsigned]);
        }
        Ok(())
    }
}

/// Multiplies by the reciprocal in place of dividing, and says that this changes rounding.
#[pass("use-reciprocal", on = Functions, inexact)]
struct UseReciprocal {}

/// The same, without saying so.
#[pass("use-reciprocal-quietly", on = Functions)]
struct UseReciprocalQuietly {}

/// Multiplies in place of dividing, and calls that rounding.
#[pass("multiply-instead", on = Functions, inexact)]
struct MultiplyInstead {}

fn replace_divisions(ir: &mut Body, inverts: bool) -> Result<()> {
    for division in ir.find_all::<arith::DivF>() {
        let (lhs, mut rhs) = (division.lhs(ir), division.rhs(ir));
        let b = &mut Builder::before(ir, division);
        if inverts {
            let one = arith::FloatBinary::DivF.build(b, rhs, rhs);
            rhs = arith::FloatBinary::DivF.build(b, one, rhs);
        }
        let product = arith::FloatBinary::MulF.build(b, lhs, rhs);
        ir.replace_op(*division, &[product]);
    }
    Ok(())
}

impl Pass for UseReciprocal {
    fn run(&self, ir: &mut Body, _: &PassContext) -> Result<()> {
        replace_divisions(ir, true)
    }
}

impl Pass for UseReciprocalQuietly {
    fn run(&self, ir: &mut Body, _: &PassContext) -> Result<()> {
        replace_divisions(ir, true)
    }
}

impl Pass for MultiplyInstead {
    fn run(&self, ir: &mut Body, _: &PassContext) -> Result<()> {
        replace_divisions(ir, false)
    }
}

fn parse(text: &str) -> Body {
    let registry =
        kopt::registry().with_pass::<ForgetSign>().with_pass::<AddSlot>().with_pass::<UseReciprocal>();
    let cx = Context::new(registry.with_pass::<UseReciprocalQuietly>().with_pass::<MultiplyInstead>());
    cx.parse("kernel.mlir", text).unwrap()
}

/// What the check says of `passes`, on a launch with one buffer.
fn check(module: &Body, passes: &str, buffer: &str) -> Option<Diagnostic> {
    let text = format!(
        "buffers.x = {buffer}\n[[launch]]\nkernel = 'k'\ngrid = 1\nblock = 2\nargs = [{{ buffer = 'x' }}]"
    );
    let file = LaunchFile::parse(&text, "launch.toml".as_ref()).unwrap();
    let mut options = kopt::interp::Options::default();
    options.step_limit = 100_000;
    let manager = PassManager::parse(module, &format!("builtin.module({passes})")).unwrap();
    manager
        .instrument(Arc::new(CheckPasses::new(file, options)))
        .run(&mut module.clone())
        .err()
        .map(|mut errors| errors.remove(0))
}

/// Steps of arithmetic in loops and branches. One of them has an arithmetic shift.
fn large_kernel() -> String {
    let mut text = "func.func @k(%x: memref<2xi32>) attributes {gpu.kernel} {
        %c0 = arith.constant 0 : index
        %c1 = arith.constant 1 : index
        %c3 = arith.constant 3 : index
        %id = gpu.thread_id x
        %v0 = memref.load %x[%id] : memref<2xi32>\n"
        .to_owned();
    for step in 0..50 {
        let next = step + 1;
        let shift = if step == 31 { "shrsi" } else { "shrui" };
        _ = writeln!(
            text,
            "%k{step} = arith.constant {} : i32
             %v{next} = scf.for %i = %c0 to %c3 step %c1 iter_args(%a = %v{step}) -> i32 {{
               %mixed = arith.muli %a, %k{step} : i32
               %negative = arith.cmpi slt, %mixed, %k{step} : i32
               %b = scf.if %negative -> i32 {{
                 %five = arith.constant 5 : i32
                 %shifted = arith.{shift} %mixed, %five : i32
                 %both = arith.xori %shifted, %mixed : i32
                 scf.yield %both : i32
               }} else {{
                 scf.yield %mixed : i32
               }}
               scf.yield %b : i32
             }}",
            1_000_003 + 2 * step
        );
    }
    text + "memref.store %v50, %x[%id] : memref<2xi32>\nreturn\n}"
}

#[test]
fn a_wrong_pass_is_named_and_its_input_shrinks() {
    let blame = |module: &Body, passes| {
        check(module, passes, "{ type = 'i32', values = [-7, 12345] }")
            .filter(|error| error.message.starts_with("the pass 'forget-sign' changes the result: x["))
    };
    let module = parse(&large_kernel());
    let error = blame(&module, "cse,forget-sign,canonicalize").expect("the wrong pass is named");
    let [(_, before), (_, after)] = &error.notes[..] else { panic!("the IR is shown twice") };
    assert!(before.contains("arith.shrsi") && !after.contains("arith.shrsi"));

    let ops = count_ops(&module);
    let reduced = reduce::<Infallible>(
        module,
        &mut |candidate| Ok(blame(candidate, "forget-sign").is_some()),
        &mut |_, _| Ok(()),
    )
    .unwrap();
    println!("from {ops} to {} ops:\n{reduced}", count_ops(&reduced));
    assert!(ops > 500 && count_ops(&reduced) < 20);
    assert!(blame(&reduced, "forget-sign").is_some());
}

#[test]
fn only_a_pass_that_says_so_may_change_rounding() {
    let module = parse(
        "func.func @k(%x: memref<2xf32>) attributes {gpu.kernel} {
           %id = gpu.thread_id x
           %old = memref.load %x[%id] : memref<2xf32>
           %three = arith.constant 3.0 : f32
           %new = arith.divf %old, %three : f32
           memref.store %new, %x[%id] : memref<2xf32>
           return
         }",
    );
    let message = |passes| {
        check(&module, passes, "{ type = 'f32', values = [5, 7] }").map(|error| error.message.clone())
    };
    assert_eq!(message("use-reciprocal,cse"), None);
    assert!(message("use-reciprocal-quietly").unwrap().contains("x[0] is 1.6666667, and was 1.6666666"));
    assert!(message("multiply-instead").unwrap().contains("'multiply-instead' changes the result"));
}

#[test]
fn a_faulty_kernel_is_not_blamed_on_a_pass() {
    let module = parse(
        "func.func @k(%x: memref<1xindex>) attributes {gpu.kernel} {
           %id = gpu.thread_id x
           %c0 = arith.constant 0 : index
           memref.store %id, %x[%c0] : memref<1xindex>
           return
         }",
    );
    let error = check(&module, "forget-sign", "{ type = 'index', shape = [1] }").unwrap();
    assert!(error.message.starts_with("kernel `k` faulted: data race"), "{}", error.message);
}

/// Puts a new stack slot before all others, which moves them.
#[pass("add-slot", on = Functions)]
struct AddSlot {}

impl Pass for AddSlot {
    fn run(&self, ir: &mut Body, _: &PassContext) -> Result<()> {
        let first = ir.find_all::<mem::Alloca>()[0];
        mem::Alloca::build(&mut Builder::before(ir, first), 8, 8);
        Ok(())
    }
}

#[test]
fn addresses_may_move_but_hide_nothing_else() {
    // In bytes: the address of a stack slot, its hash, a pointer into the buffer, and a plain number.
    let kernel = |offset_shift, number_shift| {
        parse(&format!(
            "func.func @k(%x: !mem.ptr<global>) attributes {{gpu.kernel}} {{
               %id = gpu.thread_id x
               %lane = arith.index_cast %id : index to i64
               %c8 = arith.constant 8 : i64
               %c32 = arith.constant 32 : i64
               %c62 = arith.constant 62 : i64
               %odd = arith.constant -7046029254386353131 : i64
               %slot = mem.alloca 8 align 8
               %address = mem.to_int %slot : !mem.ptr<private>
               %hash = arith.muli %address, %odd : i64
               %high = arith.shrui %hash, %c32 : i64
               %offset = arith.{offset_shift} %odd, %c62 : i64
               %pointer = mem.offset %x, %offset : !mem.ptr<global>
               %number = arith.{number_shift} %odd, %c62 : i64
               %start = arith.muli %lane, %c32 : i64
               %p0 = mem.offset %x, %start : !mem.ptr<global>
               %p1 = mem.offset %p0, %c8 : !mem.ptr<global>
               %p2 = mem.offset %p1, %c8 : !mem.ptr<global>
               %p3 = mem.offset %p2, %c8 : !mem.ptr<global>
               mem.store %address, %p0 align 8 : i64, !mem.ptr<global>
               mem.store %high, %p1 align 8 : i64, !mem.ptr<global>
               mem.store %pointer, %p2 align 8 : !mem.ptr<global>, !mem.ptr<global>
               mem.store %number, %p3 align 8 : i64, !mem.ptr<global>
               gpu.printf \"%llx\\n\", %address : i64
               return
             }}"
        ))
    };
    let message = |module| {
        check(&module, "add-slot,forget-sign", "{ type = 'u16', shape = [32] }")
            .map(|error| error.message.clone())
    };
    assert_eq!(message(kernel("shrui", "shrui")), None);
    assert!(message(kernel("shrsi", "shrui")).unwrap().contains("'forget-sign' changes the result: x[8]"));
    assert!(message(kernel("shrui", "shrsi")).unwrap().contains("'forget-sign' changes the result: x[12]"));
}
