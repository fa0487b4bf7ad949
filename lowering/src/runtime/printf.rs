//! Printing only records its arguments; the host formats them after the launch.

use kopt_abi::printf::{self, Count, Parameter};
use kopt_dialects::arith::{self, IntPredicate};
use kopt_dialects::mem::{self, Space};
use kopt_dialects::{Build, gpu, idioms, launch};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Attr, Body, Builder, Diagnostic, Result, Type, Value, Values, pass};
use kopt_passes::analysis::CallGraph;
use smallvec::smallvec;

use super::state::{self, State, Table};

const WORD: i64 = 8;

/// Makes each `gpu.printf` append a record to the print buffer, and lists the formats on the module.
///
/// Expects the middle level. Arguments that do not fit the format are refused.
#[pass("lower-printf", on = Module, inexact)]
pub struct LowerPrintf {}

impl Pass for LowerPrintf {
    fn lowers(&self) -> Vec<&'static kopt_ir::OpDef> {
        vec![gpu::Printf::DEF]
    }

    fn run(&self, module: &mut Body, _: &PassContext) -> Result<()> {
        let users = state::holders(module, |ir, op| ir.is::<gpu::Printf>(op));
        if users.is_empty() {
            return Ok(());
        }
        state::provide(module, &CallGraph::of(module), &users)?;
        let mut formats = Table::read(module, launch::FORMATS);
        for function in users {
            module.edit_body(function, |ir, _| {
                let number = |print: gpu::Printf| (print, formats.number(Attr::bytes(ir, print.format(ir))));
                let prints: Vec<_> = ir.find_all().into_iter().map(number).collect();
                // From back to front, each split of a block moves only what lies before the last one.
                prints
                    .into_iter()
                    .rev()
                    .try_for_each(|(print, format)| lower(&mut Builder::before(ir, print), print, format))
            })?;
        }
        formats.write(module);
        Ok(())
    }
}

/// One argument as the record holds it.
enum Field {
    Word(Value),
    Text { ptr: Value, length: Value },
}

fn lower(b: &mut Builder, print: gpu::Printf, format: i64) -> Result<()> {
    if !b.has(b.parent_op(*print).unwrap_or(b.root()), kopt_ir::Traits::FUNCTION) {
        return Err(b.error(print, "is inside a structured op; run 'convert-scf-to-cf' first"));
    }
    let state = State::of(b);
    let mut fields = vec![Field::Word(b.int(Type::I64, format))];
    let parameters = printf::parameters(print.format(b));
    let args = Values::from_slice(print.args(b));
    let args: Values = args.into_iter().flat_map(|arg| idioms::split(b, arg)).collect();
    if args.len() < parameters.len() {
        let message = format!(
            "this printf's format takes {} arguments, but it is given {}",
            parameters.len(),
            args.len()
        );
        return Err(Diagnostic::error(b.loc, message));
    }
    for (position, (parameter, arg)) in parameters.into_iter().zip(args).enumerate() {
        let field = field(b, parameter, arg, &fields[position]).ok_or_else(|| {
            let ty = b.ty(arg).display(b);
            Diagnostic::error(
                b.loc,
                format!(
                    "argument {} of this printf has type '{ty}', which does not fit its format",
                    position + 1
                ),
            )
        })?;
        fields.push(field);
    }

    let mut size = b.int(Type::I64, 0);
    let mut offsets = Vec::new();
    for field in &fields {
        offsets.push(size);
        size = b.addi(size, WORD);
        if let &Field::Text { length, .. } = field {
            let end = b.addi(size, length);
            let padded = b.addi(end, WORD - 1);
            size = b.andi(padded, -WORD);
        }
    }
    let (start, fits) =
        state.reserve(b, kopt_abi::state::PRINT_CURSOR, kopt_abi::state::PRINT_CAPACITY, size);
    b.if_then(fits, |b| {
        let buffer = state.setting(b, kopt_abi::state::PRINT_ADDRESS, Space::Global.ptr(b));
        let record = b.offset(buffer, start);
        for (field, offset) in fields.iter().zip(offsets) {
            let (&Field::Word(word) | &Field::Text { length: word, .. }) = field;
            let place = b.offset(record, offset);
            b.store(word, place, WORD as u64);
            if let &Field::Text { ptr, length } = field {
                let bytes = b.offset(place, WORD);
                mem::Copy::build(b, ptr, bytes, length, 1, false);
            }
        }
    });
    b.erase(print);
    Ok(())
}

fn field(b: &mut Builder, parameter: Parameter, arg: Value, previous: &Field) -> Option<Field> {
    let ty = b.ty(arg);
    let is_pointer = Space::of(b, arg).is_some();
    let word = match parameter {
        // numba passes the address as a number.
        Parameter::Text(_) if ty == Type::I64 => {
            let pointer = Space::Generic.ptr(b);
            let pointer = mem::FromInt::build(b, arg, pointer);
            return field(b, parameter, pointer, previous);
        }
        Parameter::Text(precision) if is_pointer => {
            let limit = match (precision, previous) {
                (Some(Count::Given(limit)), _) => b.int(Type::I64, limit as i64),
                // A negative precision is none, and reads as a huge one.
                (Some(Count::FromArgument), &Field::Word(limit)) => limit,
                _ => b.int(Type::I64, -1),
            };
            return Some(Field::Text { ptr: arg, length: text_length(b, arg, limit) });
        }
        Parameter::Int | Parameter::Long if is_pointer => mem::ToInt::build(b, arg),
        Parameter::Int | Parameter::Long if ty == Type::I1 => b.zext(arg, Type::I64),
        Parameter::Int | Parameter::Long if ty.is_int() || ty == Type::INDEX => b.sext(arg, Type::I64),
        Parameter::Float if ty.is_float() && ty.scalar_width() <= Some(64) => {
            let wide = if ty == Type::F64 { arg } else { arith::ExtF::build(b, arg, Type::F64) };
            b.bitcast(wide, Type::I64)
        }
        _ => return None,
    };
    Some(Field::Word(word))
}

/// The bytes before the first zero at `ptr`, but at most `limit`; none for null.
fn text_length(b: &mut Builder, ptr: Value, limit: Value) -> Value {
    let null = b.zero(b.ty(ptr));
    let is_null = mem::Compare::build(b, IntPredicate::Eq, ptr, null);
    let limit = b.select(is_null, 0, limit);
    let before_start = b.int(Type::I64, -1);
    b.do_while(&[before_start], |b, state| {
        let position = b.addi(state[0], 1);
        let may_read = b.cmpi(IntPredicate::Ult, position, limit);
        let stop = b.bool(false);
        let goes_on = |b: &mut Builder| {
            let place = b.offset(ptr, position);
            let byte = b.load(place, Type::I8, 1);
            smallvec![b.cmpi(IntPredicate::Ne, byte, 0)]
        };
        (b.if_else(may_read, &[Type::I1], goes_on, |_| smallvec![stop])[0], smallvec![position])
    })[0]
}
