//! Random control-flow graphs give the same results before and after the passes that lead to SPIR-V.
//!
//! `spirv-val` and a Vulkan device are used where they are installed; with `CI` set they must be.

use std::fmt::Write as _;
use std::io::Write as _;
use std::process::{Command, Stdio};

use kopt_abi::Program;
use kopt_dialects::target::Arch;
use kopt_ir::pass::PassManager;
use kopt_ir::{Body, Context};
use kopt_runtime::{Device, Geometry};
use kopt_targets::TargetOptions;
use kopt_targets::standard::last_passes;
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};

const WORK_ITEMS: u32 = 16;
const VARIABLES: usize = 3;

/// Writes a kernel that hashes the path that each work-item takes.
struct Generator {
    random: SmallRng,
    /// Without them all edges lead forward. Few such graphs come by chance, and no loop hides their joins.
    with_cycles: bool,
    text: String,
    values: u32,
}

impl Generator {
    fn line(&mut self, line: impl std::fmt::Display) {
        writeln!(self.text, "{line}").unwrap();
    }

    fn value(&mut self, op: impl std::fmt::Display) -> String {
        self.values += 1;
        self.line(format!("%v{} = {op}", self.values));
        format!("%v{}", self.values)
    }

    fn constant(&mut self, number: usize) -> String {
        self.value(format!("arith.constant {number} : i32"))
    }

    fn load(&mut self, slot: &str) -> String {
        self.value(format!("mem.load {slot} align 4 : !mem.ptr<private> -> i32"))
    }

    /// Stirs `input` into the variable `slot`, and gives its new value.
    fn stir(&mut self, slot: &str, input: &str) -> String {
        let old = self.load(slot);
        let scaled = self.value(format!("arith.muli {old}, %prime : i32"));
        let new = self.value(format!("arith.addi {scaled}, {input} : i32"));
        self.line(format!("mem.store {new}, {slot} align 4 : i32, !mem.ptr<private>"));
        new
    }

    /// A number below `bound` from the high bits of `hash`.
    fn pick(&mut self, hash: &str, bound: usize) -> String {
        let high = self.value(format!("arith.shrui {hash}, %seven : i32"));
        let bound = self.constant(bound);
        self.value(format!("arith.remui {high}, {bound} : i32"))
    }

    fn variable(&mut self) -> String {
        format!("%x{}", self.random.random_range(0..VARIABLES))
    }

    /// With barriers, only returning differs between work-items. The first edge of each block leads
    /// forward, and is the one taken once the fuel is spent.
    fn block(&mut self, number: usize, count: usize, with_barriers: bool) {
        self.line(format!("^b{number}:"));
        let salt = self.constant(number * 7919 + 1);
        let [from, to] = [self.variable(), self.variable()];
        let input = self.stir(&from, &salt);
        let own = self.stir(&to, &input);
        if with_barriers && self.random.random_bool(0.3) {
            self.line(format!("mem.store {own}, %mine align 4 : i32, !mem.ptr<workgroup>\ngpu.barrier"));
            let theirs = self.value("mem.load %theirs align 4 : !mem.ptr<workgroup> -> i32");
            self.line("gpu.barrier");
            self.stir(&from, &theirs);
        }
        if self.random.random_bool(0.05) {
            let choice = self.pick(&own, 5);
            let leaves = self.value(format!("arith.cmpi eq, {choice}, %zero : i32"));
            self.line(format!("cf.cond_br {leaves}, ^b{count}, ^stay{number}\n^stay{number}:"));
        }

        let fuel = self.load("%fuel");
        let less = self.value(format!("arith.subi {fuel}, %one : i32"));
        self.line(format!("mem.store {less}, %fuel align 4 : i32, !mem.ptr<private>"));
        let has_fuel = self.value(format!("arith.cmpi sgt, {fuel}, %zero : i32"));
        let hash = if with_barriers { self.stir("%shared", &salt) } else { own };
        let edges = [1, 2, 2, 2, 4][self.random.random_range(0..5)];
        let choice = self.pick(&hash, edges);
        let choice = self.value(format!("arith.select {has_fuel}, {choice}, %zero : i32"));
        let forward = self.random.random_range(number + 1..=count.min(number + 2));
        let targets = if self.with_cycles { 0..count } else { number + 1..count + 1 };
        let others: Vec<usize> = (1..edges).map(|_| self.random.random_range(targets.clone())).collect();
        match others[..] {
            [] => self.line(format!("cf.br ^b{forward}")),
            [other] => {
                let is_forward = self.value(format!("arith.cmpi eq, {choice}, %zero : i32"));
                self.line(format!("cf.cond_br {is_forward}, ^b{forward}, ^b{other}"));
            }
            _ => {
                let cases: String =
                    (1..).zip(others).map(|(case, target)| format!(", {case}: ^b{target}")).collect();
                self.line(format!("cf.switch {choice} : i32, [default: ^b{forward}{cases}]"));
            }
        }
    }

    fn kernel(seed: u64, count: usize, with_barriers: bool, with_cycles: bool) -> String {
        let mut this =
            Self { random: SmallRng::seed_from_u64(seed), with_cycles, text: PROLOGUE.to_owned(), values: 0 };
        let variables = (0..VARIABLES).map(|index| (format!("%x{index}"), "%id"));
        for (slot, initial) in
            variables.chain([("%fuel".to_owned(), "%tank"), ("%shared".to_owned(), "%one")])
        {
            this.line(format!("{slot} = mem.alloca 4 align 4"));
            this.line(format!("mem.store {initial}, {slot} align 4 : i32, !mem.ptr<private>"));
        }
        this.line("cf.br ^b0");
        (0..count).for_each(|number| this.block(number, count, with_barriers));
        this.line(format!("^b{count}:"));
        let mut hash = "%zero".to_owned();
        (0..VARIABLES).for_each(|index| hash = this.stir(&format!("%x{index}"), &hash));
        this.line(format!("mem.store {hash}, %result align 4 : i32, !mem.ptr<global>\nreturn\n}}"));
        this.text
    }
}

const PROLOGUE: &str = "
mem.global @board workgroup 64 align 4
func.func @random(%out: !mem.ptr<global>) attributes {gpu.kernel} {
%zero = arith.constant 0 : i32
%one = arith.constant 1 : i32
%seven = arith.constant 7 : i32
%tank = arith.constant 60 : i32
%prime = arith.constant 16777619 : i32
%four = arith.constant 4 : i64
%far = arith.constant 36 : i64
%thread = gpu.thread_id x
%id = arith.index_cast %thread : index to i32
%wide = arith.index_cast %thread : index to i64
%at = arith.muli %wide, %four : i64
%across = arith.xori %at, %far : i64
%board = mem.address_of @board : !mem.ptr<workgroup>
%mine = mem.offset %board, %at : !mem.ptr<workgroup>
%theirs = mem.offset %board, %across : !mem.ptr<workgroup>
%result = mem.offset %out, %at : !mem.ptr<global>
mem.store %id, %mine align 4 : i32, !mem.ptr<workgroup>
gpu.barrier
";

/// The kernel `text` after `passes`, which verify what they leave.
fn compile(text: &str, target: &str, passes: &str) -> Body {
    let cx = Context::new(kopt_interp::register(kopt_targets::registry()));
    let mut module = cx.parse("random.mlir", text).unwrap();
    TargetOptions::new(target).describe(cx.registry()).unwrap().attach(&mut module);
    PassManager::parse(&cx, &format!("builtin.module({passes})")).unwrap().run(&mut module).unwrap();
    module
}

fn run(device: &Device, program: Program) -> Vec<u8> {
    let mut results = vec![0; 4 * WORK_ITEMS as usize];
    let kernel = device.load([program]).unwrap().kernel("random").unwrap();
    let out = device.allocate(results.len() as u64).unwrap();
    let queue = device.queue().unwrap();
    queue.fill(&out, &[0]).unwrap();
    queue.launch(&kernel, Geometry::linear(1, WORK_ITEMS), &[(&out).into()]).unwrap();
    queue.read(&out, &mut results).unwrap();
    results
}

/// With `sanitize`, a work-item that returns before the others' barrier is a fault.
fn interpret(module: &Body, sanitize: bool) -> Vec<u8> {
    let mut options = kopt_interp::Options::default();
    options.sanitize = sanitize;
    run(&kopt_interp::open(options), kopt_interp::program(module.clone()).unwrap())
}

/// What an optional tool or device gave, if it is here.
fn installed<T, E: std::fmt::Debug>(result: Result<T, E>) -> Option<T> {
    if std::env::var_os("CI").is_some() { Some(result.unwrap()) } else { result.ok() }
}

fn assert_valid(code: &[u8], environment: &str, seed: u64) {
    let validator =
        Command::new("spirv-val").args(["--target-env", environment, "-"]).stdin(Stdio::piped()).spawn();
    let Some(mut validator) = installed(validator) else { return };
    validator.stdin.take().unwrap().write_all(code).unwrap();
    assert!(validator.wait().unwrap().success(), "seed {seed} is not valid for {environment}");
}

#[test]
fn structurizing_keeps_results_and_barriers() {
    for (seed, with_cycles) in (0..180).map(|seed| (seed, seed < 90)) {
        // The largest graphs pass the limits on the depth of loops and of nesting.
        let text = Generator::kernel(
            seed,
            if seed % 30 == 0 { 150 } else { 2 + seed as usize % 23 },
            seed % 4 >= 2,
            with_cycles,
        );
        let (before, after) =
            (compile(&text, "vulkan", "mem2reg"), compile(&text, "vulkan", "mem2reg,structurize"));
        assert_eq!(interpret(&before, false), interpret(&after, false), "seed {seed}");
        let [before, after] = [before, after].map(|module| module.to_string());
        assert!(!after.contains(" cf."), "seed {seed}");
        assert_eq!(
            before.matches("gpu.barrier").count(),
            after.matches("gpu.barrier").count(),
            "seed {seed}"
        );
        assert!(after.lines().count() < 8 * before.lines().count(), "seed {seed}");
    }
}

#[test]
fn both_targets_give_valid_code_with_the_same_results() {
    for (seed, with_cycles) in (0..32).map(|seed| (seed, seed < 24)) {
        let text = Generator::kernel(
            seed,
            if seed == 0 { 60 } else { 2 + seed as usize % 17 },
            seed % 2 == 1,
            with_cycles,
        );
        let expected = interpret(&compile(&text, "vulkan", "mem2reg"), false);
        for (arch, environment) in [(Arch::Opencl, "spv1.4"), (Arch::Vulkan, "vulkan1.2")] {
            let target = arch.keyword();
            let mut module = compile(&text, target, "mem2reg");
            let passes = last_passes(&module).unwrap();
            PassManager::new(passes).run(&mut module).unwrap();
            assert_eq!(interpret(&module, true), expected, "seed {seed} for {target}");
            let code = kopt_spirv::emit(&module, Default::default()).unwrap().bytes();
            assert_valid(&code, environment, seed);
            // One process cannot hold two drivers that each bring their own LLVM.
            if let Some(device) =
                (target == "vulkan").then(|| installed(kopt_devices::open(target, 0))).flatten()
            {
                let mut program = kopt_describe::describe(&module).unwrap();
                program.target = target.to_owned();
                program.code = code;
                assert_eq!(run(&device, program), expected, "seed {seed} on {target}");
            }
        }
    }
}
