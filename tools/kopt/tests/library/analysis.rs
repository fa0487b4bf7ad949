//! The shared analyses, held against what the code does. The integers are narrow, so that they often wrap.

use std::collections::HashMap;
use std::fmt::Write;
use std::rc::Rc;

use kopt::dialects::arith::{IntBinary, IntPredicate, Overflow};
use kopt::ir::{ApInt, Body, Context, Dominance, Value};
use kopt_passes::analysis::{
    Aliases, CountedLoop, Evolution, Form, KnownBits, Linear, Location, Loops, Range, Ranges,
};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

fn config() -> ProptestConfig {
    ProptestConfig {
        cases: 400,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

fn analyze<R>(text: &str, check: impl FnOnce(&Body, &Evolution) -> R) -> R {
    thread_local!(static CONTEXT: Context = Context::new(kopt::registry()));
    let module = CONTEXT.with(|cx| cx.parse("test.mlir", text).expect(text));
    let (_, ir) = module.bodies().next().unwrap();
    let dominance = Rc::new(Dominance::new(ir));
    let loops = Rc::new(Loops::new(ir, &dominance));
    check(ir, &Evolution::new(ir, Rc::new(Ranges::new(ir, dominance, loops))))
}

fn holds(range: Option<Range>, number: i64) -> bool {
    Range::exactly(number.into()).is_within(range.unwrap())
}

fn evaluate(linear: &Linear, values: &HashMap<Value, i64>) -> i128 {
    let terms =
        linear.terms().iter().map(|(symbol, factor)| i128::from(values[symbol]) * i128::from(*factor));
    terms.sum::<i128>() + i128::from(linear.constant)
}

/// The signed value of each result of a straight-line function, but for those that are poison or undefined.
fn interpret(ir: &Body, args: [i8; 2]) -> HashMap<Value, i64> {
    let mut values: HashMap<_, _> =
        ir.args(ir.entry().unwrap()).iter().copied().zip(args.map(i64::from)).collect();
    for op in ir.walk().filter(|&op| ir.results(op).len() == 1) {
        let int = |value, number| ApInt::from_i64(ir.ty(value).int_width().unwrap(), number);
        let operands: Option<Vec<_>> =
            ir.operands(op).iter().map(|it| Some(int(*it, *values.get(it)?))).collect();
        let Some(operands) = operands else { continue };
        let result = ir.result(op);
        let number = match (ir.family::<IntBinary>(op), ir.name(op)) {
            (Some(kind), _) => kind.evaluate(&operands[0], &operands[1]).and_then(|wrapped| {
                let unwrapped = || kind.evaluate(&operands[0].sext(200), &operands[1].sext(200));
                let is_poison =
                    Overflow::of(ir, op).contains(Overflow::NSW) && unwrapped() != Some(wrapped.sext(200));
                if is_poison { None } else { wrapped.to_i64() }
            }),
            (_, "arith.constant") => ir.const_i64(result),
            (_, "arith.extui") => Some(operands[0].low_u64() as i64),
            _ => int(result, operands[0].to_i64().unwrap()).to_i64(),
        };
        values.extend(number.map(|number| (result, number)));
    }
    values
}

const BINARY: &[&str] = &[
    "addi", "subi", "muli", "shli", "addi!", "subi!", "muli!", "shli!", "andi", "ori", "shrui", "shrsi",
    "divui", "divsi", "remui", "remsi", "minsi", "maxsi", "minui",
];

/// An op with `!` for `nsw`; its operands among the values so far, or a constant; and what its width is reached by.
type Step = (&'static str, usize, Result<usize, i8>, Option<&'static str>);

fn steps() -> impl Strategy<Value = Vec<Step>> {
    let rhs = prop_oneof![any::<usize>().prop_map(Ok), (-3..9_i8).prop_map(Err), any::<i8>().prop_map(Err)];
    let cast = proptest::option::of(select(&["extsi", "extui"][..]));
    proptest::collection::vec((select(BINARY), any::<usize>(), rhs, cast), 1..8)
}

fn straight_line(steps: &[Step]) -> String {
    let mut text = "func.func @f(%v0: i8, %v1: i8) {\n".to_owned();
    for (at, &(name, lhs, rhs, cast)) in (2..).zip(steps) {
        let ty = if cast.is_some() { "i64" } else { "i8" };
        writeln!(text, "%c{at} = arith.constant {} : i8", rhs.err().unwrap_or(0)).unwrap();
        let mut operands =
            [format!("%v{}", at - 1 - lhs % 2), rhs.map_or(format!("%c{at}"), |it| format!("%v{}", it % at))];
        for (side, operand) in operands.iter_mut().enumerate() {
            let Some(cast) = cast else { break };
            writeln!(text, "%w{at}_{side} = arith.{cast} {operand} : i8 to i64").unwrap();
            *operand = format!("%w{at}_{side}");
        }
        let (name, flags) = name.strip_suffix('!').map_or((name, ""), |name| (name, "overflow<nsw>"));
        let result = if cast.is_some() { 'r' } else { 'v' };
        writeln!(text, "%{result}{at} = arith.{name} {} {flags} : {ty}", operands.join(", ")).unwrap();
        if cast.is_some() {
            writeln!(text, "%v{at} = arith.trunci %r{at} : i64 to i8").unwrap();
        }
    }
    text + "return\n}"
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn integers_are_what_the_analyses_say(steps in steps(), inputs in proptest::collection::vec(any::<[i8; 2]>(), 12)) {
        let text = straight_line(&steps);
        analyze(&text, |ir, evolution| {
            for args in inputs.iter().copied().chain([[127, -128], [-128, -1], [0, 1]]) {
                let values = interpret(ir, args);
                for (&value, &number) in &values {
                    let width = ir.ty(value).int_width().unwrap();
                    assert!(holds(evolution.ranges().of(ir, value), number), "range, {args:?}\n{text}");
                    let KnownBits { zeros, ones } = evolution.ranges().bits(ir, value);
                    assert!(number as u128 & zeros == 0 && number as u128 & ones == ones, "bits, {args:?}\n{text}");
                    let Form { linear, is_exact } = evolution.form(ir, value);
                    let error = evaluate(&linear, &values) - i128::from(number);
                    assert!(if is_exact { error == 0 } else { error % (1 << width) == 0 }, "form, {args:?}\n{text}");
                    let (modulus, remainder) = Form::congruence_of_sum(ir, [value]);
                    assert!(width < 64 || number.rem_euclid(modulus) == remainder, "congruence, {args:?}\n{text}");
                }
            }
        });
    }

    #[test]
    fn loops_run_as_the_analyses_say(
        start in any::<i8>(),
        bound in any::<i8>(),
        slack in select(&[0_i8, 0, 3][..]),
        step in select(&[1_i8, 1, -1, 2, -3, 7, 100][..]),
        ahead in -2..3_i8,
        other_step in any::<i8>(),
        predicate in select(IntPredicate::ALL),
    ) {
        let text = format!(
            "func.func @f(%any: i8) {{
               %least = arith.constant {start} : i8
               %slack = arith.constant {slack} : i8
               %bound = arith.constant {bound} : i8
               %step = arith.constant {step} : i8
               %ahead = arith.constant {ahead} : i8
               %other_step = arith.constant {other_step} : i8
               %some = arith.andi %any, %slack : i8
               %start = arith.addi %least, %some : i8
               cf.br ^header(%start, %slack : i8, i8)
             ^header(%i: i8, %j: i8):
               %tested = arith.addi %i, %ahead : i8
               %stays = arith.cmpi {}, %tested, %bound : i8
               cf.cond_br %stays, ^body, ^done
             ^body:
               %next_i = arith.addi %i, %step : i8
               %next_j = arith.addi %j, %other_step : i8
               %sum = arith.subi %next_i, %j : i8
               cf.br ^header(%next_i, %next_j : i8, i8)
             ^done:
               return
             }}",
            predicate.keyword()
        );
        analyze(&text, |ir, evolution| {
            let ranges = evolution.ranges();
            let id = ranges.loops().iter().next().unwrap();
            let header = ranges.loops().header(id);
            let sum = ir.result(ir.walk().find(|&op| ir.name(op) == "arith.subi").unwrap());
            let recurrence = evolution.recurrence(ir, &evolution.form(ir, sum).linear, id);
            assert!(other_step == 0 || recurrence.is_some_and(|it| it.step == i64::from(step) - i64::from(other_step)));
            let int = |number: i8| ApInt::from_i64(8, number.into());
            for some in 0..=slack {
                let mut state = [start.wrapping_add(some), slack];
                let mut passes = 0;
                loop {
                    for (&arg, number) in ir.args(header).iter().zip(state) {
                        assert!(holds(ranges.of(ir, arg), number.into()), "{number}\n{text}");
                    }
                    if passes > 300 || !predicate.evaluate(&int(state[0].wrapping_add(ahead)), &int(bound)) {
                        break;
                    }
                    state = [state[0].wrapping_add(step), state[1].wrapping_add(other_step)];
                    passes += 1;
                }
                let count = ranges.counting_tests(header).first().and_then(|it| it.back_edge_count(ir, ranges));
                assert!(count.is_none() || holds(count, passes), "{passes}\n{text}");
                assert!(CountedLoop::constant(ir, ranges, id).is_none_or(|it| it.1 == passes as u64), "{text}");
            }
        });
    }

    #[test]
    fn accesses_at_constant_offsets_alias_just_where_they_meet(accesses in [(-9..9_i64, 0..4_u32), (-9..9_i64, 0..4_u32)]) {
        let [(first, first_size), (second, second_size)] = accesses.map(|(offset, log)| (offset, 1_i64 << log));
        let access = |offset, size| format!("%a, {offset}, i{}, ", 8 * size);
        let meet = first < second + second_size && second < first + first_size;
        prop_assert_eq!(may_alias("global", "", [&access(first, first_size), &access(second, second_size)]), meet);
    }
}

/// Whether two loads of a kernel may alias. Each is its parameter, offset, type and alias type.
fn may_alias(space: &str, param_attrs: &str, accesses: [&str; 2]) -> bool {
    let ptr = format!("!mem.ptr<{space}>");
    let mut text = format!(
        "#char = #mem.alias_type<\"char\", parent = \"C\">
         #int = #mem.alias_type<\"int\", parent = #char>
         #pointer = #mem.alias_type<\"any pointer\", parent = #char>
         #int_pointer = #mem.alias_type<\"p1 int\", parent = #pointer>
         #foreign = #mem.alias_type<\"float\", parent = #mem.alias_type<\"char\", parent = \"C++\">>
         func.func @f(%a: {ptr} {{{param_attrs}}}, %b: {ptr} {{{param_attrs}}}, %any: i64) attributes {{gpu.kernel}} {{
           %moved = mem.offset %a, %any : {ptr}
           %cast = mem.from_int %any : {ptr}\n"
    );
    for (at, access) in accesses.into_iter().enumerate() {
        let [base, offset, ty, tag] = access.split(", ").collect::<Vec<_>>().try_into().unwrap();
        let tag = if tag.is_empty() { String::new() } else { format!("{{alias_type = {tag}}}") };
        writeln!(text, "%c{at} = arith.constant {offset} : i64\n%p{at} = mem.offset {base}, %c{at} : {ptr}")
            .unwrap();
        writeln!(text, "%x{at} = mem.load %p{at} align 1 {tag} : {ptr} -> {ty}").unwrap();
    }
    analyze(&(text + "return\n}"), |ir, _| {
        let places: Vec<_> =
            ir.walk().filter_map(|op| Location::of_plain_access(ir, op)).map(|it| it.0).collect();
        let aliases = Aliases::new(ir);
        let answer = aliases.may_alias(ir, &places[0], &places[1]);
        assert_eq!(answer, aliases.may_alias(ir, &places[1], &places[0]));
        answer
    })
}

#[test]
fn only_unrelated_types_of_one_tree_keep_accesses_apart() {
    let with = |first: &str, second: &str| {
        may_alias("global", "", [&format!("%a, 0, i32, {first}"), &format!("%b, 0, i32, {second}")])
    };
    assert!(!with("#int", "#pointer"));
    assert!(!with("#int", "#int_pointer"));
    for other in ["#int_pointer", "#pointer", "#char", "#foreign", ""] {
        assert!(with("#int_pointer", other), "{other}");
    }
}

#[test]
fn types_do_not_speak_within_one_object_or_outside_global_memory() {
    assert!(may_alias("global", "", ["%a, 0, i32, #int", "%moved, 0, i32, #pointer"]));
    for space in ["workgroup", "private", "generic"] {
        assert!(may_alias(space, "", ["%a, 0, i32, #int", "%b, 0, i32, #pointer"]));
    }
}

#[test]
fn distinct_parameters_are_apart_but_not_from_pointers_of_unknown_origin() {
    for attrs in ["mem.noalias", "launch.distinct_buffers = array<i64: 0>"] {
        assert!(!may_alias("global", attrs, ["%moved, 0, i32, ", "%b, 0, i32, "]));
        assert!(may_alias("global", attrs, ["%moved, 0, i32, ", "%a, 0, i32, "]));
        assert!(may_alias("global", attrs, ["%cast, 0, i32, ", "%b, 0, i32, "]));
    }
}
