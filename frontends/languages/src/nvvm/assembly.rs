//! Inline assembly: PTX, and the empty kind of any target.
//!
//! First every statement is looked up, so that assembly is raised whole or not at all. Then the statements are
//! built in order, with the value of each register at hand. A label becomes a block that takes all registers which
//! are ever written; `canonicalize` drops the arguments that it does not need.
//!
//! ```text
//! setp.lt.u32 p, $1, $2;            %p = arith.cmpi ult, %1, %2
//! @p add.u32 $0, $0, 1;       =>    cf.cond_br %p, ^then, ^join(%0)
//!                                 ^then: cf.br ^join(%0 + 1)
//! ```

use kopt_dialects::arith::Rounding;
use kopt_dialects::atomic::{Fence, Ordering, Scope};
use kopt_dialects::mem::{self, Space};
use kopt_dialects::target::{Arch, Asm};
use kopt_dialects::{Build, gpu};
use kopt_ir::{ApInt, Block, Body, Point, Type, Value, Values};
use kopt_ptx::{Assembly, Binding, Guard, Operand, Register, Statement};

use super::instructions::{self, Instruction, Known, Operands, Source, resize, total_width};
use crate::numbers::conversions::{Number, convert};
use crate::values::float_of;
use crate::{Call, Rule};

pub(super) fn lookup(ir: &Body, asm: Asm) -> Option<Rule> {
    let text = asm.text(ir).as_str(ir).to_owned();
    let constraints = asm.constraints(ir).as_str(ir);
    let operands = operands(constraints);
    let is_empty = text.chars().all(|c| c.is_whitespace() || c == ';');
    if !is_empty && asm.arch(ir) != Arch::Cuda {
        return None;
    }
    let touches_memory = constraints.contains("~{memory}") || constraints.contains('*');
    Some(Rule::variadic([], move |c, [], args| {
        let results = if is_empty { tied_inputs(&operands, args) } else { raise(c, &text, &operands, args) }?;
        if touches_memory {
            keep_accesses_in_place(c);
        }
        Some(results)
    }))
}

/// One of `$0`, `$1`, ...
struct AsmOperand {
    /// Its constraint, without `=` and `&`.
    letters: String,
    is_result: bool,
    /// The argument that it starts with: its own, or for a result, the one that is tied to it.
    argument: Option<usize>,
    /// The result that it shares a register with.
    tied_to: Option<usize>,
}

fn operands(constraints: &str) -> Vec<AsmOperand> {
    let mut operands: Vec<AsmOperand> = Vec::new();
    let mut arguments = 0..;
    for part in constraints.split(',').filter(|part| !part.is_empty() && !part.starts_with('~')) {
        // An output in memory is an argument, its address.
        let is_result = part.starts_with('=') && !part.starts_with("=*");
        let argument = if is_result { None } else { arguments.next() };
        let tied_to = part.parse::<usize>().ok().filter(|&result| result < operands.len());
        if let Some(result) = tied_to {
            operands[result].argument = argument;
        }
        operands.push(AsmOperand {
            letters: part.trim_start_matches(['=', '&']).to_owned(),
            is_result,
            argument,
            tied_to,
        });
    }
    operands
}

/// Empty assembly hides values from the optimizer: each result is the input that is tied to it.
fn tied_inputs(operands: &[AsmOperand], args: &[Value]) -> Option<Values> {
    operands
        .iter()
        .filter(|operand| operand.is_result)
        .map(|result| args.get(result.argument?).copied())
        .collect()
}

/// No access may move across assembly that touches memory, whatever its text: that is what makes
/// `while (!*flag) asm volatile("" ::: "memory");` read the flag again.
fn keep_accesses_in_place(c: &mut Call) {
    let is_fenced = c.prev_op(c.op).is_some_and(|last| {
        c.is::<gpu::Barrier>(last)
            || c.cast::<Fence>(last).is_some_and(|it| it.ordering(c) >= Ordering::AcqRel)
    });
    if !is_fenced {
        Fence::build(c, Ordering::AcqRel, Scope::WorkItem);
    }
}

fn raise(c: &mut Call, text: &str, operands: &[AsmOperand], args: &[Value]) -> Option<Values> {
    let results = c.result_types(c.op);
    if c.is_dead(c.op) {
        return Some(results.into_iter().map(|ty| c.poison(ty)).collect());
    }
    let has_bits = c.types(args).iter().chain(&results).all(|&ty| total_width(c, ty).is_some());
    let outputs: Vec<_> = (0..operands.len()).filter(|&number| operands[number].is_result).collect();
    if !has_bits || outputs.len() != results.len() {
        return None;
    }
    let bindings: Vec<_> = operands.iter().map(|it| binding(c, operands, it, args)).collect::<Option<_>>()?;
    let assembly = kopt_ptx::read(text, &bindings)?;
    let steps: Vec<_> =
        assembly.statements.iter().map(|it| Step::of(c, &assembly, it)).collect::<Option<_>>()?;
    if c.is_for(Arch::Cuda) && (assembly.exports_names || steps.iter().any(|step| step.stays_native(c))) {
        return None;
    }
    let mut machine = Machine::new(c, &assembly, &steps, operands, args);
    steps.iter().for_each(|step| machine.run(c, step));
    let result = |(number, ty)| resize(c, machine.read(Register(number)), ty, false);
    Some(outputs.into_iter().zip(results).map(result).collect())
}

fn binding(c: &Call, all: &[AsmOperand], operand: &AsmOperand, args: &[Value]) -> Option<Binding> {
    let argument = operand.argument.map(|position| args.get(position).copied());
    let letters = &operand.tied_to.map_or(operand, |result| &all[result]).letters;
    Some(Binding::Register(match (&**letters, argument) {
        (_, Some(None)) => return None,
        ("n" | "i", Some(Some(constant))) if c.ty(constant) == Type::I1 => {
            return Some(Binding::Immediate(c.const_u64(constant)? as i64));
        }
        ("n" | "i", Some(Some(constant))) => return Some(Binding::Immediate(c.const_i64(constant)?)),
        ("b", _) => 1,
        ("c" | "h", _) => 16,
        ("r" | "f", _) => 32,
        ("l" | "d" | "N", _) => 64,
        ("q", _) => 128,
        _ => return None,
    }))
}

/// A statement whose meaning is known.
enum Step<'a> {
    Label(usize),
    Branch(Option<Guard>, usize),
    Instruction {
        guard: Option<Guard>,
        instruction: Instruction,
        destinations: &'a [Operand],
        sources: Vec<&'a Operand>,
    },
}

impl<'a> Step<'a> {
    fn of(c: &Call, assembly: &Assembly, statement: &'a Statement) -> Option<Self> {
        let written = match statement {
            Statement::Label(label) => return Some(Self::Label(label.0)),
            Statement::Branch(guard, label) => return Some(Self::Branch(*guard, label.0)),
            Statement::Instruction(written) => written,
        };
        let (destinations, sources) = match written.operands.split_first() {
            Some((first, rest)) if has_destination(written) => (first.elements(), rest),
            _ => (&[][..], &written.operands[..]),
        };
        let sources: Vec<_> = sources.iter().flat_map(Operand::elements).collect();
        let known = |source: &&Operand| match **source {
            Operand::Register(register) | Operand::Not(register) => {
                Some(Known::Register(assembly.widths[register.0]))
            }
            Operand::Special(ref name) => {
                instructions::special_register(c, name).map(|_| Known::Register(32))
            }
            Operand::Int(number) => Some(Known::Constant(number)),
            Operand::Double(_) | Operand::Single(_) => Some(Known::Register(32)),
            Operand::Address(..) => Some(Known::Address),
            Operand::Sink | Operand::List(_) => None,
        };
        let operands = Operands {
            destinations: destinations.len(),
            sources: sources.iter().map(known).collect::<Option<_>>()?,
        };
        let instruction = instructions::lookup(c, &written.opcode, &operands)?;
        let is_writable = |destination: &Operand| matches!(destination, Operand::Register(_) | Operand::Sink);
        let fits = |(operand, source): (&&Operand, &Source)| {
            !matches!(operand, Operand::Address(..)) || matches!(source, Source::Address(_))
        };
        (destinations.iter().all(is_writable) && sources.iter().zip(&instruction.sources).all(fits))
            .then_some(Self::Instruction { guard: written.guard, instruction, destinations, sources })
    }

    fn stays_native(&self, c: &Call) -> bool {
        let Self::Instruction { guard: None, instruction, sources, .. } = self else { return true };
        let special = |source: &&Operand| match source {
            Operand::Special(name) => instructions::special_register(c, name),
            _ => None,
        };
        instruction.stays_native(c) || sources.iter().filter_map(special).any(|read| read.stays_native(c))
    }

    /// The registers that it writes.
    fn written(&self) -> impl Iterator<Item = Register> {
        let destinations =
            if let Self::Instruction { destinations, .. } = self { *destinations } else { &[] };
        destinations
            .iter()
            .filter_map(|operand| if let Operand::Register(it) = operand { Some(*it) } else { None })
    }
}

/// Whether the first operand of `instruction` is written.
fn has_destination(instruction: &kopt_ptx::Instruction) -> bool {
    let mut words = instruction.opcode.split('.');
    match words.next() {
        Some("bar" | "barrier") => words.any(|word| word == "red"),
        Some("cp" | "nanosleep" | "pmevent" | "sust") => false,
        _ => !matches!(instruction.operands[0], Operand::Address(..)),
    }
}

/// The registers of one `asm`, as its statements are built.
struct Machine {
    /// For each register, the one that it is: a tied input is its result.
    names: Vec<usize>,
    /// The integer type of each register.
    types: Vec<Type>,
    /// Those that are written hold their integer type. The others keep that of their argument, so a pointer stays one.
    values: Vec<Value>,
    written: Vec<usize>,
    labels: Vec<Block>,
}

impl Machine {
    fn new(
        c: &mut Call,
        assembly: &Assembly,
        steps: &[Step],
        operands: &[AsmOperand],
        args: &[Value],
    ) -> Self {
        let types: Vec<_> = assembly.widths.iter().map(|&width| Type::int(width)).collect();
        let names: Vec<_> = (0..types.len())
            .map(|number| operands.get(number).and_then(|it| it.tied_to).unwrap_or(number))
            .collect();
        let mut written: Vec<_> =
            steps.iter().flat_map(Step::written).map(|register| names[register.0]).collect();
        written.sort_unstable();
        written.dedup();
        let initial = |(number, &ty): (usize, &Type)| match operands.get(number).and_then(|it| it.argument) {
            Some(position) if written.binary_search(&number).is_ok() => resize(c, args[position], ty, false),
            Some(position) => args[position],
            None => mem::Undef::build(c, ty),
        };
        let values = types.iter().enumerate().map(initial).collect();
        let state: Vec<_> = written.iter().map(|&number| types[number]).collect();
        let block = c.block();
        let labels = (0..assembly.label_count).map(|_| c.block_after(block, &state)).collect();
        Self { names, types, values, written, labels }
    }

    fn read(&self, register: Register) -> Value {
        self.values[self.names[register.0]]
    }

    fn state(&self, registers: &[usize]) -> Values {
        registers.iter().map(|&number| self.values[number]).collect()
    }

    fn run(&mut self, c: &mut Call, step: &Step) {
        match *step {
            Step::Label(label) => {
                let block = self.labels[label];
                let rest = self.leave(c, None, label);
                let state = Values::from_slice(c.args(block));
                self.written.iter().zip(state).for_each(|(&number, value)| self.values[number] = value);
                c.at(Point::End(block)).br(rest, &[]);
            }
            Step::Branch(guard, label) => {
                let condition = guard.map(|guard| self.condition(c, guard));
                self.leave(c, condition, label);
            }
            Step::Instruction { guard: None, .. } => self.execute(c, step),
            Step::Instruction { guard: Some(guard), .. } => self.execute_if(c, guard, step),
        }
    }

    /// Ends the block with a branch to `label`, and goes on in a new one, which it gives.
    fn leave(&self, c: &mut Call, condition: Option<Value>, label: usize) -> Block {
        let state = self.state(&self.written);
        let (block, rest) = split(c);
        let b = &mut c.at(Point::End(block));
        match condition {
            Some(condition) => b.cond_br(condition, (self.labels[label], &state), (rest, &[])),
            None => b.br(self.labels[label], &state),
        }
        rest
    }

    fn condition(&self, c: &mut Call, guard: Guard) -> Value {
        let value = self.read(guard.register);
        let holds = resize(c, value, Type::I1, false);
        if guard.is_negated { c.not(holds) } else { holds }
    }

    fn execute_if(&mut self, c: &mut Call, guard: Guard, step: &Step) {
        let condition = self.condition(c, guard);
        let changed: Vec<_> = step.written().map(|register| self.names[register.0]).collect();
        let before = self.state(&changed);
        let (head, then) = split(c);
        self.execute(c, step);
        let after = self.state(&changed);
        let (tail, join) = split(c);
        c.at(Point::End(head)).cond_br(condition, (then, &[]), (join, &before));
        c.at(Point::End(tail)).br(join, &after);
        let loc = c.loc;
        for number in changed {
            self.values[number] = c.add_arg(join, self.types[number], loc);
        }
    }

    fn execute(&mut self, c: &mut Call, step: &Step) {
        let Step::Instruction { instruction, destinations, sources, .. } = step else { return };
        let args: Values = sources
            .iter()
            .zip(&instruction.sources)
            .map(|(operand, &source)| self.evaluate(c, operand, source))
            .collect();
        for (destination, value) in destinations.iter().zip(instruction.build(c, &args)) {
            if let Operand::Register(register) = destination {
                let number = self.names[register.0];
                self.values[number] = resize(c, value, self.types[number], instruction.signed);
            }
        }
    }

    /// The value of `operand`, which is going to be read as `source`.
    fn evaluate(&self, c: &mut Call, operand: &Operand, source: Source) -> Value {
        let float = match source {
            Source::Value(ty) if ty.is_float() => Some(ty),
            _ => None,
        };
        let literal = match *operand {
            Operand::Register(register) => return self.read(register),
            Operand::Not(register) => return self.condition(c, Guard { register, is_negated: true }),
            Operand::Special(ref name) => {
                return instructions::special_register(c, name).expect("it was looked up").build(c, &[])[0];
            }
            Operand::Address(register, offset) => {
                let base = self.read(register);
                return match Space::of(c, base) {
                    _ if offset == 0 => base,
                    Some(_) => {
                        // The address in the register may lie outside of the object that the offset leads into.
                        let bytes = c.int(Type::I64, offset);
                        mem::Offset::build(c, base, bytes, false)
                    }
                    None => {
                        let base = resize(c, base, self.types[register.0], false);
                        c.addi(base, offset)
                    }
                };
            }
            Operand::Int(number) if source == Source::Value(Type::I1) => return c.bool(number != 0),
            Operand::Int(number) => c.int(Type::I64, number),
            Operand::Double(number) => float_of(c, Type::F64, number),
            Operand::Single(bits) => c.bits(Type::F32, ApInt::from_u64(32, bits.into())),
            Operand::Sink | Operand::List(_) => unreachable!("no source"),
        };
        // A literal is converted to a float, and else stands for its bits.
        float.map_or(literal, |ty| convert(c, literal, true, Number::signed(ty), Rounding::NearestEven))
    }
}

/// Splits the block where `c` stands, and leaves `c` in the second half. The first lacks a terminator.
fn split(c: &mut Call) -> (Block, Block) {
    let block = c.block();
    let point = c.point;
    let rest = c.split_block(point);
    c.point = c.start_of(rest);
    (block, rest)
}
