//! The ops of `nvvm` and `rocdl` as the intrinsics that upstream translates them to. `raise` has the meaning of those.
//!
//! An op stands for the intrinsic of its name, with its operands and then its integer properties as arguments. Only
//! the exceptions are listed here.

use kopt_dialects::arith::{self, IntPredicate};
use kopt_dialects::gpu::{Dim, GridId};
use kopt_dialects::idioms::reinterpret;
use kopt_dialects::mem::Space;
use kopt_dialects::target::nvvm::{self as names, PREFIX, Product};
use kopt_dialects::target::{self, Arch};
use kopt_dialects::{Build, debug};
use kopt_ir::rewrite::Converter;
use kopt_ir::{Body, Builder, Op, Traits, Type, Value, Values};

use crate::Supported;
use crate::dialects::{immediates, keyword, llvm, nvvm};

const AMD_PREFIX: &str = "llvm.amdgcn.";

/// The leaves, of the types `results`, that `op` gives; or `None` if it is no vendor's.
pub(super) fn import(c: &mut Converter, op: Op, results: &[Type]) -> Option<Supported<Values>> {
    let def = c.op_def(op);
    let mut call =
        Call { args: c.flatten(c.operands(op)), is_pure: def.traits.contains(Traits::PURE), op, results };
    if let Some(named) = c.cast::<llvm::CallIntrinsic>(op) {
        let name = named.intrinsic(c).as_str(c).to_owned();
        call.args = c.flatten(named.args(c));
        return (name.starts_with(PREFIX) || name.starts_with(AMD_PREFIX)).then(|| Ok(call.make(c, &name)));
    }
    match def.name.split_once('.')? {
        ("nvvm", "inline_ptx") => Some(call.inline_ptx(c)),
        ("nvvm", name) => Some(Ok(call.nvidia(c, name))),
        ("rocdl", name) => Some(Ok(call.amd(c, name))),
        _ => None,
    }
}

/// The call that an op becomes.
struct Call<'a> {
    op: Op,
    args: Values,
    results: &'a [Type],
    is_pure: bool,
}

impl Call<'_> {
    fn make(&self, b: &mut Builder, name: &str) -> Values {
        self.make_as(b, name, self.results)
    }

    fn make_as(&self, b: &mut Builder, name: &str, results: &[Type]) -> Values {
        let arch = if name.starts_with(PREFIX) { Arch::Cuda } else { Arch::Amdgpu };
        let name = b.ident(name);
        let op = target::Intrinsic::create(b, arch, name, &self.args, results, self.is_pure);
        b.results(*op).to_vec()
    }

    /// Calls an intrinsic that gives one number, of another width than the op's result may have.
    fn make_number(&self, b: &mut Builder, name: &str, ty: Type) -> Values {
        let number = self.make_as(b, name, &[ty])[0];
        Values::from_elem(b.zext(number, self.results[0]), 1)
    }

    fn add_immediates(&mut self, b: &mut Builder) {
        let numbers: Vec<_> = immediates(b, self.op).map(|(_, number)| number).collect();
        self.args.extend(numbers.into_iter().map(|number| arith::Constant::build(b, number)));
    }

    fn nvidia(&mut self, b: &mut Builder, name: &str) -> Values {
        let op = self.op;
        let word = |ir: &Body, property| keyword(ir, op, property).unwrap_or_default();
        let flag = |ir: &Body, property, text| if ir.named_attr(op, property).is_some() { text } else { "" };
        let value_type = |ir: &Body| ir.ty(ir.operands(op)[1]).display(ir);
        let name = match name {
            _ if name.starts_with("read.ptx.sreg.") => {
                let is_wide = name.ends_with("clock64") || name.ends_with("globaltimer");
                let name = name.replace(".smem.size", "_smem_size");
                return self.make_number(
                    b,
                    &format!("{PREFIX}{name}"),
                    if is_wide { Type::I64 } else { Type::I32 },
                );
            }
            "barrier0" | "barrier" | "barrier.arrive" => return self.barrier(b),
            "breakpoint" => {
                debug::raise(b, "trap", "");
                return Values::new();
            }
            "memory.barrier" => match word(b, "scope") {
                "cluster" => "fence.sc.cluster".to_owned(),
                "gpu" => "membar.gl".to_owned(),
                scope => format!("membar.{scope}"),
            },
            "shfl.sync" => format!(
                "{name}.{}.{}{}",
                word(b, "kind"),
                value_type(b),
                flag(b, "return_value_and_is_valid", "p")
            ),
            "vote.sync" => format!("vote.{}.sync", word(b, "kind")),
            "match.sync" => format!(
                "match.{}.sync.{}{}",
                word(b, "kind"),
                value_type(b),
                if self.results.len() > 1 { "p" } else { "" }
            ),
            "redux.sync" => {
                format!("{name}.{}{}{}", word(b, "kind"), flag(b, "abs", ".abs"), flag(b, "nan", ".NaN"))
            }
            "elect.sync" => {
                if self.args.is_empty() {
                    self.args.push(b.int(Type::I32, -1));
                }
                return self.make_as(b, &format!("{PREFIX}{name}"), &[Type::I32, Type::I1])[1..].into();
            }
            "prmt" => format!("prmt.{}", word(b, "mode")).replace(".default", ""),
            "dot.accumulate.4way" | "dot.accumulate.2way" => {
                for factor in &mut self.args[..2] {
                    *factor = reinterpret(b, *factor, Type::I32);
                }
                self.add_immediates(b);
                self.args[2..].reverse();
                format!("idp{}a.{}.{}", &name[15..16], &word(b, "a_type")[..1], &word(b, "b_type")[..1])
            }
            _ if let Some(name) = memory_or_matrix_intrinsic(b, op) => return self.make(b, &name),
            _ => {
                self.add_immediates(b);
                name.to_owned()
            }
        };
        self.make(b, &format!("{PREFIX}{name}"))
    }

    fn barrier(&mut self, b: &mut Builder) -> Values {
        let (verb, id, threads, predicate) =
            match (b.cast::<nvvm::Barrier>(self.op), b.cast::<nvvm::BarrierArrive>(self.op)) {
                (Some(op), _) => {
                    let verb = op
                        .operation(b)
                        .map_or("sync".to_owned(), |operation| format!("red.{}", operation.keyword()));
                    (verb, op.id(b), op.threads(b), op.predicate(b))
                }
                (_, Some(op)) => ("arrive".to_owned(), op.id(b), Some(op.threads(b)), None),
                _ => ("sync".to_owned(), None, None, None),
            };
        self.args = Values::from_elem(id.unwrap_or_else(|| b.int(Type::I32, 0)), 1);
        self.args.extend(threads);
        self.args.extend(predicate.map(|predicate| b.cmpi(IntPredicate::Ne, predicate, 0)));
        let name =
            format!("{PREFIX}barrier.cta.{verb}.aligned.{}", if threads.is_some() { "count" } else { "all" });
        match &*verb {
            "red.and" | "red.or" => self.make_number(b, &name, Type::I1),
            _ => self.make(b, &name),
        }
    }

    /// The results are the first operands of the assembly, then come those that it reads, and last its predicate.
    fn inline_ptx(&self, b: &mut Builder) -> Supported<Values> {
        let op = b.cast::<nvvm::InlinePtx>(self.op).expect("inline PTX");
        if !op.updated(b).is_empty() {
            return Err("an 'rw' operand of 'nvvm.inline_ptx': it would change a value in place".into());
        }
        let letter = |ty: Type| match (Space::of_type(b, ty), kopt_dialects::mem::size_of(b, ty)) {
            _ if ty == Type::I1 => Ok("b"),
            _ if ty == Type::F32 => Ok("f"),
            _ if ty == Type::F64 => Ok("d"),
            (Some(Space::Workgroup), _) | (_, Some(4)) => Ok("r"),
            (_, Some(2)) => Ok("h"),
            (_, Some(8)) => Ok("l"),
            _ => Err(format!("an operand of 'nvvm.inline_ptx' of the type {}", ty.display(b))),
        };
        let written = self.results.iter().map(|&ty| Ok(format!("={}", letter(ty)?)));
        // A constant may stand where PTX takes no register.
        let is_immediate = |arg: Value| b.const_i64(arg).is_some() && b.ty(arg) != Type::I1;
        let read = self
            .args
            .iter()
            .map(|&arg| Ok(if is_immediate(arg) { "n" } else { letter(b.ty(arg))? }.to_owned()));
        let constraints = written.chain(read).collect::<Result<Vec<_>, String>>()?;

        let mut text = op.code(b).as_str(b).to_owned();
        for position in (0..constraints.len()).rev() {
            let named = position
                .checked_sub(self.results.len())
                .map_or(format!("{{$w{position}}}"), |at| format!("{{$r{at}}}"));
            text = text
                .replace(&named, &format!("${position}"))
                .replace(&format!("%{position}"), &format!("${position}"));
        }
        if op.predicate(b).is_some() {
            text = format!("@${} {text}", constraints.len() - 1);
        }
        let [text, constraints] = [text, constraints.join(",")].map(|text| b.ident(&text));
        let assembly = target::Asm::create(b, Arch::Cuda, text, constraints, &self.args, self.results, false);
        Ok(b.results(*assembly).to_vec())
    }

    fn amd(&mut self, b: &mut Builder, name: &str) -> Values {
        let size = |id: GridId, b: &mut Builder, dim| {
            let size = id.build(b, Dim::from_keyword(dim).expect("a declared op"));
            Values::from_elem(b.zext(size, self.results[0]), 1)
        };
        let words: Vec<_> = name.split('.').collect();
        let is_overloaded = match words[..] {
            ["workgroup", "dim", dim] => return size(GridId::BlockDim, b, dim),
            ["grid", "dim", dim] => return size(GridId::GridDim, b, dim),
            [_, "id", _] | ["wavefrontsize"] => {
                return self.make_number(b, &format!("{AMD_PREFIX}{name}"), Type::I32);
            }
            // It is raised to a barrier that orders memory, so the fences that upstream adds are not needed.
            ["barrier"] => return self.make(b, &format!("{AMD_PREFIX}s.barrier")),
            ["mbcnt", _] | ["ds_bpermute" | "ds_swizzle"] => false,
            _ => !self.results.is_empty(),
        };
        self.add_immediates(b);
        let suffix = if is_overloaded { format!(".{}", mangled(b, self.results[0])) } else { String::new() };
        self.make(b, &format!("{AMD_PREFIX}{}{suffix}", name.replace('_', ".")))
    }
}

/// How the name of an overloaded intrinsic spells the type `ty`.
fn mangled(ir: &Body, ty: Type) -> String {
    match (ty.lanes(ir), Space::of_type(ir, ty)) {
        (Some(lanes), _) => format!("v{lanes}{}", ty.scalar(ir).display(ir)),
        (_, Some(space)) => format!("p{}", [0, 1, 3, 5, 4, 0][space as usize]),
        _ => ty.display(ir),
    }
}

/// The intrinsic for an op whose properties are all part of its name.
fn memory_or_matrix_intrinsic(ir: &Body, op: Op) -> Option<String> {
    let word = |property| keyword(ir, op, property).unwrap_or_default();
    let is_transposed = word("layout") == "col";
    let space = || llvm::address_space(ir, ir.ty(ir.operands(op)[0])).unwrap_or(0);
    let layouts = [word("layoutA"), word("layoutB")];
    Some(if let Some(copy) = ir.cast::<nvvm::CopyAsync>(op) {
        names::async_copy(word("modifier"), copy.size(ir).into(), copy.available(ir).is_some())
    } else if let Some(load) = ir.cast::<nvvm::LdMatrix>(op) {
        names::tile_access("ldmatrix", load.num(ir).into(), is_transposed)
    } else if let Some(store) = ir.cast::<nvvm::StMatrix>(op) {
        names::tile_access("stmatrix", store.values(ir).len() as i64, is_transposed)
    } else if ir.is::<nvvm::WmmaLoad>(op) || ir.is::<nvvm::WmmaStore>(op) {
        let matrix = keyword(ir, op, "frag").unwrap_or("d");
        names::wmma_access(nvvm::wmma_shape(ir, op), matrix, word("layout"), word("eltype"), space())
    } else if ir.is::<nvvm::WmmaMma>(op) {
        let shape = nvvm::wmma_shape(ir, op);
        Product {
            shape,
            layouts,
            factors: [word("eltypeA"); 2],
            sums: [word("eltypeB"); 2],
            saturates: false,
        }
        .wmma()
    } else {
        let product = ir.cast::<nvvm::MmaSync>(op)?;
        let [a, b, c, d] = product.elements(ir)?.map(nvvm::MmaElement::keyword);
        let saturates = product.overflow(ir) == Some(nvvm::Overflow::Saturates);
        Product { shape: product.sizes(ir)?, layouts, factors: [a, b], sums: [d, c], saturates }.mma(false)
    })
}
