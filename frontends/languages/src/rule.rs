//! How one function is raised: the arguments that it takes, and the code that stands for a call.
//!
//! Anyone may declare a function of a known name with any type, so a rule's code runs only on
//! arguments that fit its pattern, and counts only if what it gives fits the call's results.

use std::ops::{Deref, DerefMut};

use kopt_dialects::Build;
use kopt_dialects::mem::{self, Space};
use kopt_ir::{Body, Builder, Op, OpDef, Scope, Type, Value, Values};

use crate::values::broadcast;

/// One call that is being raised. It dereferences to a builder that stands before it.
pub(crate) struct Call<'a> {
    pub b: Builder<'a>,
    pub op: Op,
    pub args: Values,
    /// The type of the first result; `none` if there is none.
    pub ty: Type,
    pub scope: &'a Scope<'a>,
}

impl<'a> Deref for Call<'a> {
    type Target = Builder<'a>;

    fn deref(&self) -> &Builder<'a> {
        &self.b
    }
}

impl DerefMut for Call<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.b
    }
}

impl Call<'_> {
    /// The constant C string at `ptr`.
    pub(crate) fn string_at(&self, ptr: Value) -> Option<Vec<u8>> {
        let (global, offset) = constant_at(self, self.scope, ptr)?;
        let bytes = global.bytes(self.scope.module).unwrap_or_default();
        Some(bytes.iter().skip(offset).copied().take_while(|&byte| byte != 0).collect())
    }
}

/// The read-only global that `ptr` points into, with the offset.
pub(crate) fn constant_at(ir: &Body, scope: &Scope, ptr: Value) -> Option<(mem::Global, usize)> {
    let (base, offset) = mem::base_and_offset(ir, ptr);
    let (module, op) = scope.lookup(&[ir.def::<mem::AddressOf>(base)?.symbol(ir)])?;
    let global = module
        .cast::<mem::Global>(op)
        .filter(|global| global.read_only(module) && !global.external(module))?;
    Some((global, usize::try_from(offset).ok()?))
}

/// What a rule's code may give: no value, one, several, or `None` to leave the call.
pub(crate) trait Raised {
    fn values(self) -> Option<Values>;
}

impl Raised for () {
    fn values(self) -> Option<Values> {
        Some(Values::new())
    }
}

impl Raised for Value {
    fn values(self) -> Option<Values> {
        Some(Values::from_elem(self, 1))
    }
}

impl Raised for Values {
    fn values(self) -> Option<Values> {
        Some(self)
    }
}

impl<R: Raised> Raised for Option<R> {
    fn values(self) -> Option<Values> {
        self?.values()
    }
}

type Code = dyn Fn(&mut Call, &[Value]) -> Option<Values> + Sync;

pub(crate) struct Rule {
    pattern: &'static str,
    code: Box<Code>,
}

/// A rule whose `pattern` has a letter for each argument:
///
/// | letter | the argument is |
/// |---|---|
/// | `F`, `I`, `T` | floats, integers or anything: one type for each letter, to which a scalar is broadcast |
/// | `n`, `j` | an integer; integers of any shape |
/// | `b`, `w`, `l` | `i1`, `i32`, `i64` |
/// | `p`, `_` | a pointer; anything |
/// | `*` | all that remain |
pub(crate) fn rule<R: Raised>(
    pattern: &'static str,
    code: impl Fn(&mut Call, &[Value]) -> R + Sync + 'static,
) -> Rule {
    Rule { pattern, code: Box::new(move |call, args| code(call, args).values()) }
}

/// The rule for an op that takes the arguments as they are, and gives the type of the first.
pub(crate) fn same_op(pattern: &'static str, def: &'static OpDef) -> Rule {
    rule(pattern, move |c, args| {
        let ty = c.ty(args[0]);
        let op = c.build_plain(def, args, &[ty]);
        c.result(op)
    })
}

/// The rule for a function that changes nothing that kopt models. Its results are zero.
pub(crate) fn ignored() -> Rule {
    rule("*", |c, _| -> Values { c.result_types(c.op).into_iter().map(|ty| c.zero(ty)).collect() })
}

impl Rule {
    /// Builds what stands for `call`, if it fits. Integer results are resized, and pointers cast.
    pub(crate) fn apply(&self, call: &mut Call) -> Option<Values> {
        let args = self.fit(call)?;
        let values = (self.code)(call, &args)?;
        let wanted = call.result_types(call.op);
        let adapt = |(&value, &ty): (&Value, &Type)| {
            let has = call.ty(value);
            match Space::of_type(call, ty) {
                Some(space) => Space::of_type(call, has).map(|_| call.cast_ptr(value, space)),
                None if is_integer(call, has)
                    && is_integer(call, ty)
                    && has.lanes(call) == ty.lanes(call) =>
                {
                    Some(call.zext(value, ty))
                }
                None => (has == ty).then_some(value),
            }
        };
        (values.len() >= wanted.len()).then(|| values.iter().zip(&wanted).map(adapt).collect())?
    }

    /// The arguments of `call` as the code takes them.
    fn fit(&self, call: &mut Call) -> Option<Values> {
        let letters = self.pattern.trim_end_matches('*').as_bytes();
        let mut args = call.args.clone();
        let types = call.types(&args);
        if args.len() < letters.len() || args.len() > letters.len() && !self.pattern.ends_with('*') {
            return None;
        }
        for (position, &letter) in letters.iter().enumerate() {
            let ty = types[position];
            let scalar = types[position].scalar(call);
            let fits = match letter {
                b'F' => [Type::F16, Type::BF16, Type::F32, Type::F64].contains(&scalar),
                b'I' | b'j' => scalar.is_int(),
                b'T' => mem::size_of(call, ty).is_some(),
                b'n' => ty.is_int(),
                b'b' => ty == Type::I1,
                b'w' => ty == Type::I32,
                b'l' => ty == Type::I64,
                b'p' => Space::of_type(call, ty).is_some(),
                _ => true,
            };
            let mut alike = letters
                .iter()
                .zip(&types)
                .filter(|&(&other, _)| other == letter && letter.is_ascii_uppercase());
            let first = alike.clone().next().map_or(ty, |(_, &ty)| ty);
            let shared = alike.find(|(_, ty)| ty.lanes(call).is_some()).map_or(first, |(_, &ty)| ty);
            if !fits || ty != shared && ty != shared.scalar(call) {
                return None;
            }
            args[position] = broadcast(call, args[position], shared);
        }
        Some(args)
    }

    /// This rule, or for calls that it leaves, `other`.
    pub(crate) fn or(self, other: Self) -> Self {
        rule("*", move |call, _| self.apply(call).or_else(|| other.apply(call)))
    }

    /// This rule, only for calls that pass `test`.
    pub(crate) fn when(self, test: impl Fn(&Call) -> bool + Sync + 'static) -> Self {
        rule(self.pattern, move |call, args| test(call).then(|| (self.code)(call, args)))
    }

    /// This rule, with `adjust` applied to its first result.
    pub(crate) fn then(self, adjust: impl Fn(&mut Call, Value) -> Option<Value> + Sync + 'static) -> Self {
        rule(self.pattern, move |call, args| {
            let value = *(self.code)(call, args)?.first()?;
            adjust(call, value)
        })
    }
}

fn is_integer(ir: &Body, ty: Type) -> bool {
    ty.scalar(ir).int_or_index_width().is_some()
}
