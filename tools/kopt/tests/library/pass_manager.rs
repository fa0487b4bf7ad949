use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use kopt::dialects::Build;
use kopt::ir::pass::{Analysis, Pass, PassContext, PassManager, Pipeline};
use kopt::ir::{Body, Builder, Context, Diagnostic, Result, Type, pass};
use kopt::{Compiler, Emit, Input, Options, Passes};
use pretty_assertions::assert_eq;

/// Misbehaves as it is told.
#[pass("misbehave", on = Functions)]
struct Misbehave {
    how: String,
}

impl Pass for Misbehave {
    fn run(&self, ir: &mut Body, cx: &PassContext) -> Result<()> {
        let last = ir.terminator(ir.entry().unwrap());
        match self.how.as_str() {
            "panic" => panic!("on purpose"),
            "break" => ir.erase(last),
            "warn" => cx.emit(Diagnostic::warning(ir.loc(last), "beware")),
            _ => {}
        }
        Ok(())
    }
}

fn failure(how: &str) -> String {
    let mut options = Options::for_target("vulkan");
    options.pipeline = Some(Passes::Typed(Pipeline::default().pass(Misbehave { how: how.into() })));
    let inputs = [Input::new("f.mlir", "func.func @victim() { return }")];
    Compiler::default().emit(&inputs, &options, Emit::Code).unwrap_err().to_string()
}

#[test]
fn a_panic_is_an_error_that_names_the_pass_and_the_function() {
    let message = failure("panic");
    assert!(message.contains("on '@victim', the pass 'misbehave' panicked: on purpose"), "{message}");
}

#[test]
fn a_run_gives_the_warnings_of_its_passes_on_every_device() {
    let mut options = Options::default();
    options.pipeline = Some(Passes::Typed(Pipeline::default().pass(Misbehave { how: "warn".into() })));
    let inputs = [Input::new("k.mlir", "func.func @k(%x: memref<f32>) attributes {gpu.kernel} {\nreturn }")];
    for device in ["interp", "host"] {
        let file = crate::eight_items("k");
        let output = &mut std::io::sink();
        let outcome = Compiler::default().run(&inputs, &options, device, &file, output).unwrap();
        assert_eq!(outcome.warnings, ["k.mlir:2:1: beware"], "{device}");
    }
}

#[test]
fn invalid_ir_is_blamed_on_the_pass_that_left_it() {
    let message = failure("break");
    assert!(
        message.contains("the pass 'misbehave' left invalid IR") && message.contains("terminator"),
        "{message}"
    );
}

#[test]
fn results_and_diagnostics_do_not_depend_on_threads() {
    let function = |number| {
        let body = format!(
            "%a = arith.constant {number} : i32\n %b = arith.muli %a, %a : i32\n %c = arith.addi %b, %x : i32"
        );
        format!("func.func @f{number}(%x: i32) -> i32 {{\n {body}\n return %c : i32\n}}\n")
    };
    let text: String = (0..1000).map(function).collect();
    let run = |threading| {
        let cx = Context::new(kopt::registry().with_pass::<Misbehave>());
        cx.set_threading(threading);
        let mut module = cx.parse("many.mlir", &text).unwrap();
        let manager =
            PassManager::parse(&cx, "builtin.module(func.func(canonicalize,misbehave{how=warn}))").unwrap();
        let lines: Vec<_> =
            manager.run(&mut module).unwrap().iter().map(|warning| warning.loc.frames(&cx)[0].line).collect();
        (module.to_string(), lines)
    };
    let (text, lines) = run(true);
    assert!(lines.len() == 1000 && lines.is_sorted());
    assert_eq!((text, lines), run(false));
}

#[test]
fn a_pipeline_prints_as_text_that_parses_to_it() {
    let cx = Context::new(kopt::registry().with_pass::<Misbehave>());
    let pipeline = Pipeline::default()
        .nest(Pipeline::on("func.func").pass(Misbehave { how: "a \"b\" {c}, 'd'".into() }));
    assert_eq!(pipeline.to_string(), r#"builtin.module(func.func(misbehave{how="a ""b"" {c}, 'd'"}))"#);
    assert_eq!(Pipeline::parse(&cx, &pipeline.to_string()).unwrap().to_string(), pipeline.to_string());
}

static COMPUTED: [AtomicUsize; 2] = [AtomicUsize::new(0), AtomicUsize::new(0)];

struct Counted<const ONLY_CONTROL_FLOW: bool>;

impl<const ONLY_CONTROL_FLOW: bool> Analysis for Counted<ONLY_CONTROL_FLOW> {
    const ONLY_CONTROL_FLOW: bool = ONLY_CONTROL_FLOW;

    fn compute(_: &Body, _: &PassContext) -> Self {
        COMPUTED[usize::from(ONLY_CONTROL_FLOW)].fetch_add(1, Relaxed);
        Self
    }
}

/// Asks for both analyses, and then changes what it is told to.
#[pass("ask", on = Functions)]
struct Ask {
    then: String,
}

impl Pass for Ask {
    fn run(&self, ir: &mut Body, cx: &PassContext) -> Result<()> {
        cx.analysis::<Counted<false>>(ir);
        cx.analysis::<Counted<true>>(ir);
        let last = ir.terminator(ir.entry().unwrap());
        let b = &mut Builder::before(ir, last);
        match self.then.as_str() {
            "add-op" => _ = b.int(Type::I32, 1),
            "branch" => {
                let condition = b.bool(true);
                b.if_then(condition, |_| {});
            }
            _ => {}
        }
        Ok(())
    }
}

#[test]
fn an_analysis_is_kept_until_what_it_depends_on_changes() {
    let cx = Context::new(kopt::registry().with_pass::<Ask>());
    let mut module = cx.parse("f.mlir", "func.func @f() { return }").unwrap();
    let pipeline = "builtin.module(func.func(ask,ask{then=add-op},ask{then=branch},ask))";
    PassManager::parse(&cx, pipeline).unwrap().run(&mut module).unwrap();
    assert_eq!(COMPUTED.each_ref().map(|count| count.load(Relaxed)), [3, 2]);
}
