//! Functions and globals that a pass adds to the module when the code that it builds refers to them.
//!
//! Functions are legalized in parallel, so each only notes which routines it wants. Those are then added, in the
//! order of their first use, and legalized in turn.

use indexmap::IndexMap;
use kopt_dialects::func;
use kopt_dialects::mem::{self, Space};
use kopt_dialects::num::Subnormals;
use kopt_dialects::target::{Feature, Target};
use kopt_ir::pass::PassContext;
use kopt_ir::{Attr, Body, Builder, Ident, Loc, Op, Point, Result, Type, Types, Value, Values};
use kopt_mathlib::{Format, Function, Hardware, Table};

use super::emit::format_of;
use super::legalize_wide_int::define_division;
use super::replay;

/// The unit attribute that tells a routine or table of ours from a symbol of the user's with the same name.
const MARK: &str = "legalize.routine";

/// A symbol that is added on demand.
#[derive(Clone)]
pub(super) enum Routine {
    /// A function of the portable math library.
    Math { function: Function, format: Format, emulates_subnormals: bool, avoids_fma: bool },
    /// A table that such a function reads.
    Table(&'static Table),
    /// So many bytes of workgroup memory.
    Scratch(u64),
    /// The unsigned quotient and remainder of integers of this width.
    Division(u32),
    /// The declaration of a function that is linked later.
    External { name: String, inputs: Types, results: Types },
}

impl Routine {
    fn name(&self) -> String {
        match self {
            Self::Math { function, format, emulates_subnormals, avoids_fma } => {
                let suffix = match (emulates_subnormals, avoids_fma) {
                    (true, _) => "_gradual",
                    (false, true) => "_unfused",
                    (false, false) => "",
                };
                format!("kopt_math_{}_{}{suffix}", function.name(), format.name())
            }
            Self::Table(table) => format!("kopt_math_{}", table.name),
            Self::Scratch(size) => format!("kopt_scratch_{size}"),
            Self::Division(width) => format!("kopt_divide_i{width}"),
            Self::External { name, .. } => name.clone(),
        }
    }
}

/// The target, and the routines that one function wants.
pub(super) struct Routines<'a> {
    pub target: &'a Target,
    cx: &'a PassContext<'a>,
    wanted: IndexMap<Ident, Routine>,
}

impl Routines<'_> {
    /// The symbol of `routine`, which will be in the module when the pass ends.
    pub(super) fn symbol(&mut self, routine: Routine) -> Ident {
        let base = routine.name();
        let is_external = matches!(routine, Routine::External { .. });
        let mut name = self.cx.ident(&base);
        for suffix in 1.. {
            match self.cx.lookup(name) {
                Some((module, op)) if is_external || module.attr(op, MARK).is_some() => return name,
                Some(_) => name = self.cx.ident(&format!("{base}_{suffix}")),
                None => break,
            }
        }
        self.wanted.insert(name, routine);
        name
    }

    /// Whether the function `ir` has to keep subnormal numbers of type `ty` that the target may flush. The 16-bit
    /// types are computed in `f32`.
    pub(super) fn emulates_subnormals(&self, ir: &Body, ty: Type) -> bool {
        let (ty, feature) = match ty {
            Type::F64 => (ty, Feature::DenormalsF64),
            _ => (Type::F32, Feature::DenormalsF32),
        };
        let is_kept = self.target.has(feature) || self.target.has(Feature::DenormalsWithF16);
        !is_kept && Subnormals::of(ir, ir.root(), ty) == Subnormals::Keep
    }

    /// Whether the target's `fma` flushes numbers of `format` that its other arithmetic keeps.
    pub(super) fn only_fma_flushes(&self, format: Format) -> bool {
        format != Format::F64
            && self.target.has(Feature::DenormalsWithF16)
            && !self.target.has(Feature::DenormalsF32)
    }

    /// Builds a call of the library's `function` for the float type `ty`.
    pub(super) fn call_math(
        &mut self,
        b: &mut Builder,
        function: Function,
        ty: Type,
        args: &[Value],
        results: &[Type],
    ) -> Values {
        let format = format_of(ty).expect("a supported float");
        let emulates_subnormals = self.emulates_subnormals(b, ty);
        let is_kept = Subnormals::of(b, b.root(), Type::F32) == Subnormals::Keep;
        let avoids_fma = emulates_subnormals || is_kept && self.only_fma_flushes(format);
        self.call(b, Routine::Math { function, format, emulates_subnormals, avoids_fma }, args, results)
    }

    /// Whether `op` calls the form of the library's `function` that keeps subnormal numbers by itself.
    pub(super) fn is_call_of(&self, ir: &Body, op: Op, function: Function, format: Format) -> bool {
        let Some(callee) = ir.cast::<func::Call>(op).map(|call| call.callee(ir)) else { return false };
        callee.as_str(ir)
            == Routine::Math { function, format, emulates_subnormals: true, avoids_fma: true }.name()
            && self.cx.lookup(callee).is_some_and(|(module, it)| module.attr(it, MARK).is_some())
    }

    /// Builds a call of `routine`.
    pub(super) fn call(
        &mut self,
        b: &mut Builder,
        routine: Routine,
        args: &[Value],
        results: &[Type],
    ) -> Values {
        let call = func::Call::create(b, self.symbol(routine), args, results);
        b.mark_not_convergent(*call);
        call.results(b).to_vec()
    }
}

/// Whether the function `ir` is one of the routines.
pub(super) fn is_routine(ir: &Body) -> bool {
    ir.attr(ir.root(), MARK).is_some()
}

/// Does `legalize` to every function of `module`, and to the routines that it asks for.
pub(super) fn legalize_functions(
    module: &mut Body,
    cx: &PassContext,
    legalize: impl Fn(&mut Body, &mut Routines) -> Result<()> + Sync,
) -> Result<()> {
    let target = Target::of(module, cx)?;
    let mut pending: Vec<(Op, Option<Routine>)> =
        module.functions().into_iter().map(|op| (op, None)).collect();
    while !pending.is_empty() {
        let (functions, sources): (Vec<Op>, Vec<_>) = pending.into_iter().unzip();
        let names = functions.iter().filter_map(|&op| module.symbol_name(op));
        let undefined: IndexMap<Ident, Routine> =
            names.zip(sources).filter_map(|(name, it)| Some((name, it?))).collect();
        let wanted = cx.for_each_body(module, &functions, |ir, cx| {
            let mut routines = Routines { target: &target, cx, wanted: IndexMap::new() };
            if let Some(routine) = ir.symbol_name(ir.root()).and_then(|name| undefined.get(&name)) {
                define(ir, routine, &mut routines);
            }
            legalize(ir, &mut routines)?;
            Ok(routines.wanted)
        })?;
        let wanted: IndexMap<Ident, Routine> = wanted.into_iter().flatten().collect();
        pending = wanted
            .into_iter()
            .filter_map(|(name, it)| Some((declare(module, name, &it)?, Some(it))))
            .collect();
    }
    Ok(())
}

/// Adds the symbol of `routine`; returns it if it is a function whose body is still to be made.
fn declare(module: &mut Body, name: Ident, routine: &Routine) -> Option<Op> {
    let mut b = Builder::new(module, Point::End(module.entry()?), Loc::UNKNOWN);
    let (op, has_body) = match routine {
        Routine::Table(table) => (replay::define_table(&mut b, name, table), false),
        Routine::Scratch(size) => (*mem::Global::create(&mut b, name, Space::Workgroup, *size, 16), false),
        Routine::External { inputs, results, .. } => (declare_function(&mut b, name, inputs, results), false),
        Routine::Math { .. } | Routine::Division(_) => (declare_function(&mut b, name, &[], &[]), true),
    };
    b.set_private(op, true);
    let mark = Attr::unit(&b);
    b.set_attr(op, MARK, mark);
    has_body.then_some(op)
}

fn declare_function(b: &mut Builder, name: Ident, inputs: &[Type], results: &[Type]) -> Op {
    let ty = Type::function(b, inputs, results);
    let function = *func::Func::create(b, name, ty);
    b.mark_not_convergent(function);
    function
}

/// Gives the empty function `ir` the signature and the body of `routine`.
fn define(ir: &mut Body, routine: &Routine, routines: &mut Routines) {
    match *routine {
        Routine::Math { function, format, emulates_subnormals, avoids_fma } => {
            for ty in Subnormals::TYPES {
                let may_flush = !emulates_subnormals && routines.emulates_subnormals(ir, ty);
                if may_flush || ty == Type::F32 && !avoids_fma && routines.only_fma_flushes(format) {
                    Subnormals::Either.apply(ir, ir.root(), ty);
                }
            }
            let has = |feature| routines.target.has(feature);
            let is_fma = function == Function::Fma;
            let hardware = Hardware {
                fused_fma: has(Feature::FusedFma) && (is_fma || !avoids_fma),
                exp2: has(Feature::ApproxTranscendentals) && !emulates_subnormals,
                flushes: if is_fma { avoids_fma } else { emulates_subnormals },
            };
            replay::define_function(ir, &function.program(format, hardware), routines);
        }
        Routine::Division(width) => define_division(ir, width),
        Routine::Table(_) | Routine::Scratch(_) | Routine::External { .. } => {}
    }
}
