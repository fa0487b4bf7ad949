//! The custom forms of the `scf` ops.

use kopt_ir::props::I64Array;
use kopt_ir::text::{Argument, ParsedOp, Parser, Printer, Show, Syntax, ValueNames};
use kopt_ir::{Body, Region, Result, Type, Value};

use super::{ExecuteRegion, For, If, IndexSwitch, Parallel, Reduce, While, block_of};

/// `(%arg = %value, ...)`, as the names on the left and those on the right.
pub(crate) fn parse_assignments(p: &mut Parser) -> Result<(ValueNames, ValueNames)> {
    let mut args = ValueNames::new();
    let mut values = ValueNames::new();
    p.list("(", ")", |p| {
        args.push(p.value_name()?);
        p.expect("=")?;
        p.operand().map(|value| values.push(value))
    })?;
    Ok((args, values))
}

pub(crate) fn print_assignments(p: &mut Printer, open: &str, args: &[Value], values: &[Value]) {
    p.list(open, ")", args.iter().zip(values), |p, (&arg, &value)| {
        p.value(arg);
        p.text(" = ");
        p.value(value);
    });
}

/// ` -> (types)`, unless there are none.
pub(crate) fn print_arrow_list(p: &mut Printer, types: &[Type]) {
    if !types.is_empty() {
        p.text(" -> ");
        p.paren_types(types.iter().copied());
    }
}

/// `-> types { ... } else { ... } {attrs}`, of which only the first region is needed.
pub(crate) fn parse_arms(p: &mut Parser, op: &mut ParsedOp) -> Result<()> {
    op.results.extend(p.optional_arrow_types()?);
    p.region(op, &[])?;
    if p.eat("else") {
        p.region(op, &[])?;
    }
    p.attr_dict(op)
}

pub(crate) fn print_arms(ir: &Body, p: &mut Printer, [then, otherwise]: [Region; 2]) {
    p.text(" ");
    p.region(ir, then);
    if ir.first_block(otherwise).is_some() {
        p.text(" else ");
        p.region(ir, otherwise);
    }
}

impl Syntax for For {
    fn parse(p: &mut Parser, op: &mut ParsedOp) -> Result<()> {
        op.set::<bool>("unsignedCmp", p.eat("unsigned"));
        let induction_variable = p.value_name()?;
        let mut bound = |before| p.expect(before).and_then(|()| p.operand());
        let bounds = [("lower_bound", bound("=")?), ("upper_bound", bound("to")?), ("step", bound("step")?)];
        let (mut carried, mut inits) = Default::default();
        if p.eat("iter_args") {
            (carried, inits) = parse_assignments(p)?;
            p.expect("->")?;
            op.results.extend(p.result_types()?);
        }
        let ty = if p.eat(":") { p.ty()? } else { Type::INDEX };
        for (field, name) in bounds {
            op.add_operands(field, &[p.resolve(name, ty)?]);
        }
        let inits = p.resolve_all(&inits, &op.results)?;
        op.add_operands("init_args", &inits);
        let carried = carried.iter().zip(&op.results).map(|(&name, &ty)| Argument::new(name, ty));
        let args: Vec<_> = [Argument::new(induction_variable, ty)].into_iter().chain(carried).collect();
        p.region(op, &args)?;
        p.attr_dict(op)
    }

    fn print(self, ir: &Body, p: &mut Printer) {
        p.text(if self.is_unsigned(ir) { " unsigned " } else { " " });
        p.value(self.induction_var(ir));
        for (before, &bound) in [" = ", " to ", " step "].into_iter().zip(ir.operands(*self)) {
            p.text(before);
            p.value(bound);
        }
        if !self.init_args(ir).is_empty() {
            print_assignments(p, " iter_args(", self.iter_args(ir), self.init_args(ir));
            print_arrow_list(p, &ir.result_types(*self));
        }
        p.text(" ");
        let ty = ir.ty(self.step(ir));
        if ty != Type::INDEX {
            p.text(" : ");
            p.ty(ty);
            p.text(" ");
        }
        p.region(ir, self.region(ir));
        p.attr_dict(ir, self, &["unsignedCmp"]);
    }
}

impl Syntax for While {
    fn parse(p: &mut Parser, op: &mut ParsedOp) -> Result<()> {
        let (names, inits) = if p.at("(") { parse_assignments(p)? } else { Default::default() };
        p.expect(":")?;
        let (inputs, results) = p.functional_type()?;
        op.add_operands("inits", &p.resolve_all(&inits, &inputs)?);
        op.results.extend(results);
        let args: Vec<_> = names.iter().zip(inputs).map(|(&name, ty)| Argument::new(name, ty)).collect();
        p.region(op, &args)?;
        p.expect("do")?;
        p.region(op, &[])?;
        p.attr_dict_with_keyword(op)
    }

    fn print(self, ir: &Body, p: &mut Printer) {
        if !self.inits(ir).is_empty() {
            print_assignments(p, " (", ir.args(block_of(ir, self.before(ir))), self.inits(ir));
        }
        p.text(" : ");
        p.functional_type(&ir.types(self.inits(ir)), &ir.result_types(*self));
        p.text(" ");
        p.region(ir, self.before(ir));
        p.text(" do ");
        p.region_with(ir, self.after(ir), Show::ENTRY_ARGS);
        p.attr_dict_with_keyword(ir, self, &[]);
    }
}

impl Syntax for If {
    fn parse(p: &mut Parser, op: &mut ParsedOp) -> Result<()> {
        let condition = p.operand()?;
        op.add_operands("condition", &[p.resolve(condition, Type::I1)?]);
        parse_arms(p, op)
    }

    fn print(self, ir: &Body, p: &mut Printer) {
        p.text(" ");
        p.value(self.condition(ir));
        print_arrow_list(p, &ir.result_types(*self));
        print_arms(ir, p, [self.then_region(ir), self.else_region(ir)]);
        p.attr_dict(ir, self, &[]);
    }
}

impl Syntax for IndexSwitch {
    fn parse(p: &mut Parser, op: &mut ParsedOp) -> Result<()> {
        let arg = p.operand()?;
        op.add_operands("arg", &[p.resolve(arg, Type::INDEX)?]);
        p.attr_dict(op)?;
        if p.eat("->") {
            op.results.extend(p.types()?);
        }
        let mut cases = Vec::new();
        while p.eat("case") {
            cases.push(p.integer()?);
            p.region(op, &[])?;
        }
        op.set::<I64Array>("cases", &cases);
        p.expect("default")?;
        p.region(op, &[])?;
        op.move_last_region_first();
        Ok(())
    }

    fn print(self, ir: &Body, p: &mut Printer) {
        p.text(" ");
        p.value(self.arg(ir));
        p.attr_dict(ir, self, &["cases"]);
        if !self.results(ir).is_empty() {
            p.text(" -> ");
            p.types(ir.result_types(*self));
        }
        p.text(" ");
        for (case, &region) in self.cases(ir).iter().zip(self.case_regions(ir)) {
            p.newline();
            p.display(format_args!("case {case} "));
            p.region_with(ir, region, Show::TERMINATOR);
        }
        p.newline();
        p.text("default ");
        p.region(ir, self.default_region(ir));
    }
}

impl Syntax for ExecuteRegion {
    fn parse(p: &mut Parser, op: &mut ParsedOp) -> Result<()> {
        op.results.extend(p.optional_arrow_types()?);
        op.set::<bool>("no_inline", p.eat("no_inline"));
        p.region(op, &[])?;
        p.attr_dict(op)
    }

    fn print(self, ir: &Body, p: &mut Printer) {
        p.optional_arrow_types(&ir.result_types(*self));
        p.text(if self.no_inline(ir) { " no_inline " } else { " " });
        p.region(ir, self.region(ir));
        p.attr_dict(ir, self, &["no_inline"]);
    }
}

impl Syntax for Parallel {
    fn parse(p: &mut Parser, op: &mut ParsedOp) -> Result<()> {
        let mut args = Vec::new();
        p.list("(", ")", |p| p.value_name().map(|name| args.push(Argument::new(name, Type::INDEX))))?;
        for (before, field) in [("=", "lower_bounds"), ("to", "upper_bounds"), ("step", "steps")] {
            p.expect(before)?;
            let names = p.enclosed("(", ")", Parser::operands)?;
            op.add_operands(field, &p.resolve_each(&names, Type::INDEX)?);
        }
        let inits = if p.eat("init") { p.enclosed("(", ")", Parser::operands)? } else { ValueNames::new() };
        op.results.extend(p.optional_arrow_types()?);
        let inits = p.resolve_all(&inits, &op.results)?;
        op.add_operands("inits", &inits);
        p.region(op, &args)?;
        p.attr_dict(op)
    }

    fn print(self, ir: &Body, p: &mut Printer) {
        let bounds =
            [(" = (", self.lower_bounds(ir)), (" to (", self.upper_bounds(ir)), (" step (", self.steps(ir))];
        let lists =
            [(" (", ir.args(self.body(ir)))].into_iter().chain(bounds).chain([(" init (", self.inits(ir))]);
        for (open, values) in lists.filter(|(_, values)| !values.is_empty()) {
            p.list(open, ")", values.iter().copied(), Printer::value);
        }
        p.optional_arrow_types(&ir.result_types(*self));
        p.text(" ");
        p.region_with(ir, self.region(ir), Show::TERMINATOR);
        p.attr_dict(ir, self, &[]);
    }
}

impl Syntax for Reduce {
    fn parse(p: &mut Parser, op: &mut ParsedOp) -> Result<()> {
        if p.at("(") {
            op.add_operands("values", &p.enclosed("(", ")", Parser::typed_operands)?);
            p.comma_separated(|p| p.region(op, &[]))?;
        }
        p.attr_dict(op)
    }

    fn print(self, ir: &Body, p: &mut Printer) {
        if !self.values(ir).is_empty() {
            p.text("(");
            p.typed_values(ir, self.values(ir));
            p.text(")");
        }
        p.text(" ");
        p.comma_separated(self.reductions(ir), |p, &region| p.region_with(ir, region, Show::ENTRY_ARGS));
        p.attr_dict(ir, self, &[]);
    }
}
