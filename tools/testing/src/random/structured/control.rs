//! Statements and structured control flow.

use super::Generator;
use super::values::{Type, Value};
use crate::writer::{Dice, emit, named, typed};

const MAX_DEPTH: u32 = 3;

impl Generator {
    pub(super) fn statement(&mut self) {
        self.statements_left = self.statements_left.saturating_sub(1);
        let may_nest = self.scope.depth < MAX_DEPTH && self.statements_left > 0;
        match self.below(30) {
            0..3 if may_nest => self.choice(),
            3..6 if may_nest => self.counted_loop(),
            6 if may_nest => self.while_loop(),
            7 | 8 if self.scope.is_uniform => self.collective(),
            9 if !self.helpers.is_empty() => {
                let index = self.below(self.helpers.len() as u32) as usize;
                let (parameter, result) = self.helpers[index];
                let argument = self.operand(parameter).name;
                let value = typed!(
                    self,
                    result,
                    "func.call @helper{index}(%hash, {argument}) : (memref<i64>, {parameter}) -> {result}"
                );
                self.keep(value);
            }
            10..20 => self.memory_statement(),
            _ => {
                let value = self.expression();
                self.keep(value);
            }
        }
    }

    /// New names for values of `types`.
    fn declare(&mut self, types: [Type; 2]) -> [Value; 2] {
        types.map(|ty| Value { ty, name: self.fresh("%v") })
    }

    /// The statements of a region that sees `arguments`, and a `terminator` with two values of `types`.
    fn region(
        &mut self,
        is_uniform: bool,
        arguments: &[Value],
        terminator: impl FnOnce(&mut Self, String) -> String,
        types: [Type; 2],
    ) {
        let outer = self.scope.clone();
        self.scope.depth += 1;
        self.scope.is_uniform &= is_uniform;
        self.scope.values.extend_from_slice(arguments);
        for _ in 0..self.below(4).min(self.statements_left) {
            self.statement();
        }
        let [a, b] = types.map(|ty| self.operand(ty).name);
        let line = terminator(self, format!("{a}, {b}"));
        self.line(&line);
        self.scope = outer;
    }

    fn yielding(&mut self, is_uniform: bool, arguments: &[Value], types @ [s, t]: [Type; 2]) {
        self.region(is_uniform, arguments, |_, values| format!("scf.yield {values} : {s}, {t}"), types);
    }

    fn choice(&mut self) {
        let types @ [s, t] = [self.any_type(), self.any_type()];
        let results = self.declare(types);
        let names = format!("{}, {}", results[0].name, results[1].name);
        if self.one_in(3) {
            let selector = self.bounded(5);
            let first = self.below(3);
            emit!(self, "{names} = scf.index_switch {selector} -> {s}, {t}");
            for case in [format!("case {first}"), "case 3".to_owned(), "default".to_owned()] {
                emit!(self, "{case} {{");
                self.yielding(false, &[], types);
                emit!(self, "}}");
            }
        } else {
            let condition = self.condition();
            emit!(self, "{names} = scf.if {condition} -> ({s}, {t}) {{");
            self.yielding(false, &[], types);
            emit!(self, "}} else {{");
            self.yielding(false, &[], types);
            emit!(self, "}}");
        }
        results.into_iter().for_each(|result| self.keep(result));
    }

    /// The bounds may be far apart, but no count comes near the end of its type.
    fn counted_loop(&mut self) {
        let types @ [s, t] = [self.any_type(), self.any_type()];
        let ty = Type::int(self.pick(&[0, 0, 8, 32, 64]));
        let is_uniform = self.one_in(2);
        let is_unsigned = self.one_in(5);
        let scale = if self.one_in(3) { 1 << (if ty.bits == 0 { 64 } else { ty.bits } - 5) } else { 1 };
        let lowest = if is_unsigned { 6 } else { -9 };
        let [start, end] = [(); 2].map(|()| {
            let fixed = self.below(19);
            let name = if is_uniform { self.index(fixed) } else { self.bounded(19) };
            let offset = self.convert(Value { ty: Type::INDEX, name }, ty);
            let lowest = self.number(ty, lowest);
            let scale = self.number(ty, scale);
            let sum = named!(self, "arith.addi {}, {lowest}", offset.name);
            named!(self, "arith.muli {sum}, {scale}")
        });
        let stride = self.pick(&[3, 4, 5]);
        let step = self.number(ty, scale * stride).name;
        let ([a, b], [x, y], [p, q]) =
            (types.map(|ty| self.operand(ty).name), self.declare(types), self.declare(types));
        let variable = Value { ty, name: self.fresh("%i") };
        let unsigned = if is_unsigned { "unsigned " } else { "" };
        let suffix = if ty == Type::INDEX { String::new() } else { format!(" : {ty}") };
        emit!(
            self,
            "{}, {} = scf.for {unsigned}{} = {start} to {end} step {step} iter_args({} = {a}, {} = {b}) -> ({s}, {t}){suffix} {{",
            p.name,
            q.name,
            variable.name,
            x.name,
            y.name
        );
        self.yielding(is_uniform, &[variable, x, y], types);
        emit!(self, "}}");
        [p, q].into_iter().for_each(|result| self.keep(result));
    }

    fn while_loop(&mut self) {
        let types @ [s, t] = [self.any_type(), self.any_type()];
        let [a, b] = types.map(|ty| self.operand(ty).name);
        let trip_count = self.bounded(4);
        let zero = self.index(0);
        let one = self.index(1);
        let before = self.declare(types);
        let after = self.declare(types);
        let results = self.declare(types);
        let [left, passed, unused] = ["%left", "%passed", "%unused"].map(|prefix| self.fresh(prefix));
        emit!(
            self,
            "{unused}, {}, {} = scf.while ({left} = {trip_count}, {} = {a}, {} = {b}) : (index, {s}, {t}) -> (index, {s}, {t}) {{",
            results[0].name,
            results[1].name,
            before[0].name,
            before[1].name
        );
        let condition = |this: &mut Self, values| {
            let again = named!(this, "arith.cmpi ne, {left}, {zero} : index");
            format!("scf.condition({again}) {left}, {values} : index, {s}, {t}")
        };
        self.region(false, &before, condition, types);
        emit!(self, "}} do {{");
        emit!(self, "^bb0({passed}: index, {}, {}):", after[0], after[1]);
        let again = |this: &mut Self, values| {
            let fewer = named!(this, "arith.subi {passed}, {one} : index");
            format!("scf.yield {fewer}, {values} : index, {s}, {t}")
        };
        self.region(false, &after, again, types);
        emit!(self, "}}");
        results.into_iter().for_each(|result| self.keep(result));
    }

    fn collective(&mut self) {
        let word = self.operand(Type::I64).name;
        let tile = format!("memref<{}xi64, #gpu.address_space<workgroup>>", self.block);
        let value = match self.below(3) {
            0 => {
                let kind = self.pick(&["add", "xor", "mul", "minsi", "maxui"]);
                let ty = Type::int(self.pick(&[8, 32, 64]));
                let term = self.operand(ty).name;
                typed!(self, ty, "gpu.all_reduce {kind} {term} uniform {{}} : ({ty}) -> {ty}")
            }
            1 => {
                // Each counter has its own operation.
                let counter = self.below(4);
                let kind = ["addi", "maxs", "maxu", "ori"][counter as usize];
                let at = self.index(counter);
                named!(
                    self,
                    "memref.atomic_rmw {kind} {word}, %counters[{at}] : (i64, memref<8xi64>) -> i64"
                );
                return;
            }
            _ => {
                let other = self.bounded(self.block);
                emit!(self, "memref.store {word}, %tile[%item] : {tile}");
                emit!(self, "gpu.barrier");
                let value = typed!(self, Type::I64, "memref.load %tile[{other}] : {tile}");
                emit!(self, "gpu.barrier");
                value
            }
        };
        self.keep(value);
    }
}
