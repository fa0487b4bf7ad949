//! What the reader makes of good text, and that no text makes it panic.

use kopt_ptx::{Assembly, Binding, Guard, Instruction, Label, Operand, Register, Statement, read};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const OPERANDS: [Binding; 3] = [Binding::Register(32), Binding::Register(64), Binding::Immediate(-4)];

fn instructions(text: &str) -> Vec<Instruction> {
    let statements = read(text, &OPERANDS).unwrap_or_else(|| panic!("cannot read {text}")).statements;
    let instruction = |statement| if let Statement::Instruction(it) = statement { Some(it) } else { None };
    statements.into_iter().filter_map(instruction).collect()
}

fn register(number: usize) -> Operand {
    Operand::Register(Register(number))
}

#[test]
fn operands() {
    let cases = [
        ("$0", register(0)),
        ("${1:l}", register(1)),
        ("$2", Operand::Int(-4)),
        ("%tid.x", Operand::Special("tid.x".to_owned())),
        ("0x1fU", Operand::Int(31)),
        ("0xe+1", Operand::Int(15)),
        ("010", Operand::Int(8)),
        ("0b101", Operand::Int(5)),
        ("0xffffffffffffffff", Operand::Int(-1)),
        ("1 + 2 * 3 << 1 | ~-2", Operand::Int(15)),
        ("(8 - 2 - 1) * WARP_SZ / 4", Operand::Int(40)),
        ("-0f3F800000", Operand::Single(0xbf80_0000)),
        ("0d4000000000000000", Operand::Double(2.0)),
        ("-1.5e-1", Operand::Double(-0.15)),
        ("!$0", Operand::Not(Register(0))),
        ("_|$0", Operand::List(vec![Operand::Sink, register(0)])),
        ("{ 0, $0 }", Operand::List(vec![Operand::Int(0), register(0)])),
        ("[$1]", Operand::Address(Register(1), 0)),
        ("[ $1 + $2 * 2 + 1 ]", Operand::Address(Register(1), -7)),
        ("[$1-8]", Operand::Address(Register(1), -8)),
    ];
    for (text, expected) in cases {
        assert_eq!(instructions(&format!("op {text};"))[0].operands, [expected], "{text}");
    }
}

#[test]
fn comments_and_spaces_between_modifiers() {
    let read =
        instructions("// a;\n ld.global .L1::no_allocate/* b; */.f32 $0, [$1]; .pragma \"nounroll\"; exit");
    let opcodes: Vec<_> = read.iter().map(|instruction| &*instruction.opcode).collect();
    assert_eq!(opcodes, ["ld.global.L1::no_allocate.f32", "exit"]);
}

#[test]
fn inner_declarations_hide_outer_ones() {
    let text = "{ .reg .b16 $$r, %v<1000000000>; op $$r; { .reg.pred $$r; op $$r; } op $$r, %v7; }";
    let operands: Vec<_> = instructions(text).into_iter().map(|instruction| instruction.operands).collect();
    assert_eq!(operands, [vec![register(3)], vec![register(4)], vec![register(3), register(5)]]);
    let Assembly { widths, exports_names, .. } = read(text, &OPERANDS).unwrap();
    assert_eq!((&widths[3..], exports_names), (&[16, 1, 16][..], false));
    assert!(read(".reg .pred p;", &[]).unwrap().exports_names);
}

#[test]
fn a_branch_goes_to_the_nearest_label() {
    let assembly = read("{ A${:uid}: { @!$0 bra.uni A0; bra B; A0: } B: }", &OPERANDS).unwrap();
    let guard = Guard { register: Register(0), is_negated: true };
    let [outer, inner, last] = [0, 1, 2].map(Label);
    let branches = [Statement::Branch(Some(guard), inner), Statement::Branch(None, last)];
    assert_eq!(assembly.statements[0], Statement::Label(outer));
    assert_eq!(assembly.statements[1..3], branches);
}

#[test]
fn text_that_is_not_whole() {
    let deep = format!("op {}1;", "(".repeat(100_000));
    let cases = [
        "{",
        "}",
        "op r;",
        "op $3;",
        "bra elsewhere;",
        "{ A: } bra A;",
        "A: A:",
        "op [table];",
        "op 1 / 0;",
        "op 1 2;",
        "/* op;",
        "op $0.b0;",
        ".shared .b8 x[4];",
        "op é;",
        &deep,
    ];
    for text in cases {
        assert_eq!(read(text, &OPERANDS), None, "{text}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn names_only_what_it_has_numbered(
        text in r#"(\.reg \.b32 |r<2>|r1|@|!|bra |A:?|op |\$[0-3]|\$\{|[{}\[\]();,|+*/é"-]|0[fdx]?|1e|<<|>>| ){0,12}"#
    ) {
        let Some(assembly) = read(&text, &OPERANDS) else { return Ok(()) };
        for statement in &assembly.statements {
            match statement {
                Statement::Label(label) | Statement::Branch(_, label) => prop_assert!(label.0 < assembly.label_count),
                Statement::Instruction(instruction) => {
                    for operand in instruction.operands.iter().flat_map(Operand::elements) {
                        if let Operand::Register(it) | Operand::Not(it) | Operand::Address(it, _) = operand {
                            prop_assert!(it.0 < assembly.widths.len());
                        }
                    }
                }
            }
        }
    }
}
