//! What ties code to its source: exceptions, assertions, code that cannot run, and scopes.

mod info;

pub use info::*;
use kopt_ir::accept::{Any, I1, I32, I64};
use kopt_ir::{
    Body, Builder, Canonicalize, Code, Dialect, Ident, Result, Rewrite, Type, Values, Verify, op, ops,
};

use crate::{Build, ub};

/// The `debug` dialect.
pub static DIALECT: Dialect = Dialect {
    attrs: &[&SUBPROGRAM, &VARIABLE],
    ..Dialect::new(
        "debug",
        "Exceptions, assertions and debug info.",
        &[ops![Throw, ThrowFor, ThrowFormatted, Assert, Assume, Unsupported, Value]],
    )
};

/// The unit attribute of an op that makes a string. On the way to a throw, that is the text of the exception, which
/// nothing reads.
pub const TEXT: &str = "debug.text";

/// Raises an exception, which nothing catches: the launch stops its useful work, and the host reports
/// the first one with the op's source stack.
///
/// ```mlir
/// debug.throw "bounds" "the index is past the end"
/// ```
#[op("debug.throw")]
#[format("$kind $message attr-dict")]
#[traits(TERMINATOR)]
#[effects(other)]
pub struct Throw {
    /// The class of exception, such as `bounds`, `assertion` or `trap`.
    kind: Property<Ident>,
    /// What the source says about it; may be empty.
    message: Property<Ident>,
}

/// Raises an exception, as `debug.throw` does, for another work-item: the report gives these ids. It is for code that
/// runs the work-items of one launch on the threads of another.
///
/// ```mlir
/// debug.throw_for "bounds" "" workgroup(%i, %zero, %zero) item(%x, %zero, %zero)
/// ```
#[op("debug.throw_for")]
#[format(
    "$kind $message `workgroup` `(` $group_x `,` $group_y `,` $group_z `)` `item` `(` $x `,` $y `,` $z `)` attr-dict"
)]
#[traits(TERMINATOR)]
#[effects(other)]
pub struct ThrowFor {
    kind: Property<Ident>,
    message: Property<Ident>,
    group_x: Operand<I32>,
    group_y: Operand<I32>,
    group_z: Operand<I32>,
    x: Operand<I32>,
    y: Operand<I32>,
    z: Operand<I32>,
}

/// Raises an exception whose message has values in it. It is no terminator, so that passes need know only one: a
/// `debug.throw` with as much of the message as is constant follows it.
///
/// Each placeholder of `format`, such as `{u}` or `{f32:>8.2}`, stands for the next of the `words`, of which there are 1 to 22.
///
/// ```mlir
/// debug.throw_formatted "bounds" "the index {u} is past the end"(%index)
/// ```
#[op("debug.throw_formatted")]
#[format("$kind $format `(` $words `)` attr-dict")]
#[effects(other)]
#[implements(Verify)]
pub struct ThrowFormatted {
    kind: Property<Ident>,
    format: Property<Ident>,
    words: Operands<I64>,
}

impl ThrowFormatted {
    /// What the kernel state has room for.
    pub const MOST_WORDS: usize = 22;
}

impl Verify for ThrowFormatted {
    fn verify(self, ir: &Body) -> Result<()> {
        if (1..=Self::MOST_WORDS).contains(&self.words(ir).len()) {
            Ok(())
        } else {
            Err(ir.error(*self, format!("must have 1 to {} words", Self::MOST_WORDS)))
        }
    }
}

/// Raises an exception, as `debug.throw` does, unless `condition` holds.
#[op("debug.assert")]
#[format("$condition `,` $kind $message attr-dict")]
#[effects(other)]
#[implements(Canonicalize)]
pub struct Assert {
    condition: Operand<I1>,
    kind: Property<Ident>,
    message: Property<Ident>,
}

/// Lets passes assume that `condition` holds.
#[op("debug.assume")]
#[format("$condition attr-dict")]
#[effects(other)]
#[implements(Canonicalize)]
pub struct Assume {
    condition: Operand<I1>,
}

/// Stands for code that no device can run. If it outlasts optimization, the kernel is refused.
#[op("debug.unsupported")]
#[format("$cause $message `(` $inputs `)` attr-dict `:` functional-type($inputs, $results)")]
#[traits(FORWARDS, UNSUPPORTED)]
pub struct Unsupported {
    /// A stable name for the kind of problem, such as `dynamic-dispatch`.
    cause: Property<Ident>,
    /// What it is, in the user's words.
    message: Property<Ident>,
    /// What to try.
    #[default]
    help: Property<Option<Ident>>,
    inputs: Operands<Any>,
    results: Outputs<Any>,
}

fn always_holds(op: kopt_ir::Op, ir: &Body) -> Option<impl Rewrite + use<>> {
    (ir.const_u64(ir.operands(op)[0])? == 1).then_some(move |b: &mut Builder| b.erase(op))
}

impl Canonicalize for Assert {
    fn canonicalize(self, b: &mut Builder) -> bool {
        b.apply(*self, always_holds)
    }
}

impl Canonicalize for Assume {
    fn canonicalize(self, b: &mut Builder) -> bool {
        b.apply(*self, always_holds)
    }
}

/// Makes a [`Unsupported`] without inputs, and gives its results.
pub fn unsupported(
    b: &mut Builder,
    cause: impl Into<Code>,
    message: &str,
    help: Option<&str>,
    results: &[Type],
) -> Values {
    let cause = b.ident(cause.into().as_str());
    let message = b.ident(message);
    let help = help.map(|help| b.ident(help));
    let op = Unsupported::create(b, cause, message, &[], results);
    op.set_help(b, help);
    b.results(*op).to_vec()
}

/// Raises an exception in the middle of a block. [`end_unreachable`] makes it a [`Throw`].
pub fn raise(b: &mut Builder, kind: &str, message: &str) {
    let never = b.bool(false);
    let kind = b.ident(kind);
    let message = b.ident(message);
    Assert::build(b, never, kind, message);
}

/// Ends the builder's block, which control does not leave: with a [`Throw`] in place of an assertion that
/// always fails, or else with `ub.unreachable`.
pub fn end_unreachable(b: &mut Builder) {
    let last = b.last_op(b.block()).and_then(|last| b.cast::<Assert>(last));
    match last.filter(|assert| b.const_u64(assert.condition(b)) == Some(0)) {
        Some(assert) => {
            let never = assert.condition(b);
            let kind = assert.kind(b);
            let message = assert.message(b);
            b.loc = b.loc(*assert);
            b.erase(assert);
            if let Some(constant) = b.defining_op(never).filter(|&constant| b.is_dead(constant)) {
                b.erase(constant);
            }
            Throw::build(b, kind, message);
        }
        None => {
            ub::Unreachable::build(b);
        }
    }
}
