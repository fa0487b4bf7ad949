//! How one function is raised: the arguments that it takes, and the code that stands for a call.
//!
//! Anyone may declare a function of a known name with any type, so a rule's code runs only on
//! arguments that fit its parameters, and counts only if what it gives fits the call's results.

use kopt_dialects::Build;
use kopt_dialects::mem::{self, Space};
use kopt_ir::{Body, OpDef, Type, Value, Values};

use crate::Call;
use crate::values::broadcast;

/// What a rule takes for one argument.
///
/// All the [`Floats`](Self::Floats) of a rule have one type, and so have all its [`Ints`](Self::Ints) and all its
/// [`Data`](Self::Data). Where one of them is a vector, scalars are broadcast to it.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum Arg {
    /// A float of 16, 32 or 64 bits, or a vector of those.
    Floats,
    /// An integer, or a vector of integers.
    Ints,
    /// Whatever memory can hold.
    Data,
    /// An integer of any width.
    Int,
    /// An integer or a vector of integers, whatever the types of the other arguments.
    AnyInts,
    /// A pointer into any space.
    Ptr,
    /// A value of this type.
    Of(Type),
    /// Any value.
    Any,
}

impl Arg {
    /// An `i1`.
    pub const BOOL: Self = Self::Of(Type::I1);
    /// An `i32`.
    pub const I32: Self = Self::Of(Type::I32);
    /// An `i64`.
    pub const I64: Self = Self::Of(Type::I64);

    pub(crate) fn accepts(self, ir: &Body, ty: Type) -> bool {
        match self {
            Self::Floats => [Type::F16, Type::BF16, Type::F32, Type::F64].contains(&ty.scalar(ir)),
            Self::Ints | Self::AnyInts => ty.scalar(ir).is_int(),
            Self::Data => mem::size_of(ir, ty).is_some(),
            Self::Int => ty.is_int(),
            Self::Ptr => Space::of_type(ir, ty).is_some(),
            Self::Of(only) => ty == only,
            Self::Any => true,
        }
    }

    fn is_shared(self) -> bool {
        matches!(self, Self::Floats | Self::Ints | Self::Data)
    }
}

/// What a rule's code may give: no value, one or several; or `None`, to leave the call as it is.
pub trait Raised {
    /// The values that replace the call's results.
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

impl<const N: usize> Raised for [Value; N] {
    fn values(self) -> Option<Values> {
        Some(Values::from_slice(&self))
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

/// The code that stands for the calls of one function.
///
/// Integers that it gives are resized to the call's results, and pointers are cast to their spaces. Code that
/// leaves a call must not have built anything that has an effect.
pub struct Rule {
    params: Vec<Arg>,
    is_variadic: bool,
    code: Box<Code>,
}

impl Rule {
    /// The rule for a function that takes exactly `params`.
    pub fn new<const N: usize, R: Raised>(
        params: [Arg; N],
        code: impl Fn(&mut Call, [Value; N]) -> R + Sync + 'static,
    ) -> Self {
        Self { is_variadic: false, ..Self::variadic(params, move |call, args, _| code(call, args)) }
    }

    /// The rule for a function that takes `params` and any number of further arguments.
    pub fn variadic<const N: usize, R: Raised>(
        params: [Arg; N],
        code: impl Fn(&mut Call, [Value; N], &[Value]) -> R + Sync + 'static,
    ) -> Self {
        let code = move |call: &mut Call, args: &[Value]| {
            let (&first, rest) = args.split_first_chunk()?;
            code(call, first, rest).values()
        };
        Self { params: params.into(), is_variadic: true, code: Box::new(code) }
    }

    /// The rule for an op that takes the arguments as they are, has the call's fast-math flags, and gives the type
    /// of the first argument.
    pub fn op<const N: usize>(params: [Arg; N], def: &'static OpDef) -> Self {
        Self::new(params, move |c, args| {
            let ty = c.ty(*args.first()?);
            let op = c.build_plain(def, &args, &[ty]);
            let result = c.result(op);
            Some(c.with_fast_math(result))
        })
    }

    /// The rule for a function that changes nothing that kopt models. Its results are zero.
    pub fn ignored() -> Self {
        Self::variadic([], |c, [], _| -> Values {
            c.result_types(c.op).into_iter().map(|ty| c.zero(ty)).collect()
        })
    }

    /// This rule, or for calls that it leaves, `other`.
    pub fn or(self, other: Self) -> Self {
        Self::variadic([], move |call, [], _| self.apply(call).or_else(|| other.apply(call)))
    }

    /// This rule, only for calls that pass `test`.
    pub fn when(self, test: impl Fn(&Call) -> bool + Sync + 'static) -> Self {
        let code = self.code;
        Self { code: Box::new(move |call, args| test(call).then(|| code(call, args))?), ..self }
    }

    /// This rule, with `adjust` applied to its first result.
    pub fn then<R: Raised>(self, adjust: impl Fn(&mut Call, Value) -> R + Sync + 'static) -> Self {
        let code = self.code;
        let adjusted = move |call: &mut Call, args: &[Value]| {
            let value = *code(call, args)?.first()?;
            adjust(call, value).values()
        };
        Self { code: Box::new(adjusted), ..self }
    }

    /// Builds what stands for `call`, if it fits.
    pub(crate) fn apply(&self, call: &mut Call) -> Option<Values> {
        let args = self.fit(call)?;
        let values = (self.code)(call, &args)?;
        let results = call.results(call.op).to_vec();
        let replacement = |(position, result): (usize, Value)| {
            let ty = call.ty(result);
            match values.get(position) {
                Some(&value) => adapt(call, value, ty),
                // Numba declares a result for the functions that have none.
                None => (!call.is_used(result)).then(|| call.poison(ty)),
            }
        };
        results.into_iter().enumerate().map(replacement).collect()
    }

    /// The arguments of `call` as the code takes them.
    fn fit(&self, call: &mut Call) -> Option<Values> {
        let mut args = call.args.clone();
        if args.len() < self.params.len() || args.len() > self.params.len() && !self.is_variadic {
            return None;
        }
        let types = call.types(&args);
        for (position, &param) in self.params.iter().enumerate() {
            let ty = types[position];
            let mut alike =
                self.params.iter().zip(&types).filter(|(other, _)| **other == param).map(|it| *it.1);
            let shared = match alike.clone().next() {
                Some(first) if param.is_shared() => {
                    alike.find(|ty| ty.lanes(call).is_some()).unwrap_or(first)
                }
                _ => ty,
            };
            if !param.accepts(call, ty) || ty != shared && ty != shared.scalar(call) {
                return None;
            }
            args[position] = broadcast(call, args[position], shared);
        }
        Some(args)
    }
}

/// `value` as a result of type `ty`.
fn adapt(call: &mut Call, value: Value, ty: Type) -> Option<Value> {
    let has = call.ty(value);
    let are_integers = [has, ty].iter().all(|ty| ty.scalar(call).int_or_index_width().is_some());
    match Space::of_type(call, ty) {
        Some(space) => Space::of_type(call, has).map(|_| call.cast_ptr(value, space)),
        None if are_integers && has.lanes(call) == ty.lanes(call) => Some(call.zext(value, ty)),
        None => (has == ty).then_some(value),
    }
}
