//! What must hold of each of kopt's readers: any input gives a value or a message, never a panic.
//!
//! Each function says whether its input was accepted, and panics where it finds a bug. `cargo fuzz` drives them
//! through `targets/`, and `cargo test` through a few thousand seeded mutations.

use std::sync::{Arc, LazyLock};

use kopt::ir::pass::{PassManager, Pipeline};
use kopt::ir::text::{ParseOptions, PrintOptions};
use kopt::ir::{Body, Context, Registry, Result};
use kopt::launch::{Buffer, LaunchFile, Program};

/// A fresh context, since one frees nothing while it lives.
pub fn context() -> Context {
    static REGISTRY: LazyLock<Arc<Registry>> = LazyLock::new(|| kopt::registry().into());
    Context::new(REGISTRY.clone())
}

/// Parses and verifies `text`, which may have unregistered ops.
pub fn parse(cx: &Context, text: impl Into<Vec<u8>>) -> Result<Body> {
    let source = cx.load("input.mlir", text.into())?;
    let options = ParseOptions::default().allow_unregistered(true);
    let module = cx.parse_range(source, 0..source.text().len(), &options)?;
    module.verify().map(|()| module)
}

/// IR is printed in every form as text that reads back the same.
pub fn ir_text(input: &[u8]) -> bool {
    let cx = context();
    let Ok(module) = parse(&cx, input) else { return false };
    let custom = module.to_string();
    for (form, text) in [
        ("custom", custom.clone()),
        ("generic", module.print(&PrintOptions::default().generic(true))),
        ("located", module.print(&PrintOptions::default().debug_info(true))),
    ] {
        let again = parse(&cx, text)
            .unwrap_or_else(|error| panic!("the {form} form is refused: {}", error.message))
            .to_string();
        let changed = custom.lines().zip(again.lines()).find(|(before, after)| before != after);
        assert!(again == custom, "the {form} form reads back as another module: {changed:?}");
    }
    true
}

/// IR stays valid under the passes with upstream's names.
pub fn passes(input: &[u8]) -> bool {
    const STEPS: [&str; 9] = [
        "canonicalize",
        "canonicalize{region-simplify=aggressive top-down=false}",
        "cse",
        "sccp",
        "inline,symbol-dce",
        "sroa,mem2reg",
        "remove-dead-values",
        "loop-invariant-code-motion",
        "reconcile-unrealized-casts,strip-debuginfo",
    ];
    let cx = context();
    let Ok(module) = parse(&cx, input) else { return false };
    for steps in STEPS {
        let manager = PassManager::parse(&cx, &format!("any({steps})")).expect("a pipeline");
        if let Err(errors) = manager.run(&mut module.clone()) {
            panic!("{steps} fails: {}", errors[0].message);
        }
    }
    true
}

/// A pipeline is printed as text that reads back the same.
pub fn pipeline(input: &[u8]) -> bool {
    let cx = context();
    let Ok(pipeline) = Pipeline::parse(&cx, &String::from_utf8_lossy(input)) else { return false };
    let text = pipeline.to_string();
    let again =
        Pipeline::parse(&cx, &text).unwrap_or_else(|error| panic!("its text is refused: {}", error.message));
    assert!(again.to_string() == text, "its text reads back as another pipeline");
    true
}

/// A launch file is read.
pub fn launch_file(input: &[u8]) -> bool {
    LaunchFile::parse(&String::from_utf8_lossy(input), "no-such-folder/launch.toml".as_ref()).is_ok()
}

/// The description in a bundle is written so that it reads back the same.
pub fn bundle(description: &[u8]) -> bool {
    // With a right header and checksum, or nothing would get past them.
    let header = &Program::default().to_bundle()[..12];
    let mut bundle = [header, &(description.len() as u64).to_le_bytes(), description].concat();
    bundle.extend(*blake3::hash(&bundle).as_bytes());
    let Ok(program) = Program::from_bundle(&bundle) else { return false };
    assert_eq!(Program::from_bundle(&program.to_bundle()).ok(), Some(program));
    true
}

/// A `.npy` file is written so that it reads back the same.
pub fn npy(input: &[u8]) -> bool {
    let Ok(buffer) = Buffer::from_npy("x", input) else { return false };
    assert_eq!(Buffer::from_npy("x", &buffer.to_npy()).ok(), Some(buffer));
    true
}

/// A format of `printf` is rendered.
pub fn print_format(format: &[u8]) -> bool {
    let record = blake3::hash(format).as_bytes().repeat(2);
    kopt_abi::printf::render(format, &mut &record[..], &mut Vec::new()).is_some()
}

/// Inline PTX is raised to valid IR, or left as it is. Its operands are `$0` to `$3` of 32 bits, of which the first two
/// are results, and then a float, an address, 16 bits, a predicate and the constant 4.
pub fn inline_ptx(input: &[u8]) -> bool {
    let text: String = input.iter().map(|byte| format!("\\{byte:02X}")).collect();
    let function = format!(
        r#"func.func @f(%r: i32, %f: f32, %l: i64, %h: i16, %b: i1) -> (i32, i32) {{
          %four = arith.constant 4 : i32
          %x, %y = target.asm cuda "{text}", "=r,=r,r,r,f,l,h,b,n"(%r, %r, %f, %l, %h, %b, %four)
            : (i32, i32, f32, i64, i16, i1, i32) -> (i32, i32)
          return %x, %y : i32, i32
        }}"#
    );
    let cx = context();
    let Ok(mut module) = parse(&cx, function) else { return false };
    let passes = PassManager::parse(&cx, "builtin.module(raise-nvvm)").expect("a pipeline");
    if let Err(errors) = passes.run(&mut module) {
        panic!("raising has failed: {}", errors[0].message);
    }
    if let Err(error) = module.verify() {
        panic!("raising has made invalid IR: {}", error.message);
    }
    !module.to_string().contains("target.asm")
}
