//! Each limit refuses what is past it, and nothing below it overflows the stack.

use kopt_ir::text::{MAX_DECIMAL_DIGITS, MAX_DEPTH, PrintOptions};

use crate::{context, parse, refusal};

fn attribute(value: &str) -> String {
    format!("module attributes {{t.a = {value}}} {{}}")
}

/// Aliases of which each is `link` with the one before in place of `_`, and the name of the last.
fn chain(first: &str, link: &str, length: usize) -> (String, String) {
    let links = (0..length).map(|at| format!("#a{} = {}\n", at + 1, link.replace('_', &format!("#a{at}"))));
    (format!("#a0 = {first}\n") + &links.collect::<String>(), format!("#a{length}"))
}

#[test]
fn nesting_is_limited() {
    let shapes = [
        ("$", "\"t.op\"() ({", "", "}) : () -> ()"),
        ("$", "module {", "", "}"),
        ("func.func private @f($)", "tuple<", "i1", ">"),
        ("module attributes {t.a = $} {}", "{a = ", "1", "}"),
        ("module attributes {t.a = affine_map<(i) -> ($)>} {}", "(", "i", ")"),
        ("module {} loc($)", "callsite(unknown at ", "unknown", ")"),
    ];
    let check = move || {
        for (template, open, core, close) in shapes {
            let cx = context();
            let text = |depth| template.replace('$', &(open.repeat(depth) + core + &close.repeat(depth)));
            let printed = parse(&cx, text(MAX_DEPTH - 4)).unwrap().to_string();
            assert_eq!(parse(&cx, printed.as_str()).unwrap().to_string(), printed);
            assert!(refusal(&cx, text(MAX_DEPTH + 1)).1.contains(&MAX_DEPTH.to_string()));
        }
    };
    // The size that a main thread has by default.
    std::thread::Builder::new().stack_size(8 << 20).spawn(check).unwrap().join().unwrap();
}

#[test]
fn aliases_count_as_what_they_stand_for() {
    let cx = context();
    for link in ["[_]", "#t.a<_>", "loc(fused<[loc(_)]>[unknown])"] {
        assert!(
            refusal(&cx, chain("loc(unknown)", link, MAX_DEPTH).0).1.contains("may nest at most"),
            "{link}"
        );
    }
    assert!(refusal(&cx, chain("1", "[_, _]", 60).0).1.contains("expands to more than"));
}

#[test]
fn call_sites_may_form_long_chains() {
    let cx = context();
    let (aliases, last) = chain("loc(\"f\":1:1)", "loc(callsite(\"g\":2:2 at _))", 20_000);
    let module = parse(&cx, format!("module {{}} loc({last})\n{aliases}")).unwrap();
    for local_scope in [false, true] {
        let text = module.print(&PrintOptions::default().debug_info(true).local_scope(local_scope));
        assert_eq!(text.matches("callsite").count(), 20_000);
    }
}

#[test]
fn integers_too_long_for_decimal_are_hexadecimal() {
    let cx = context();
    let long = "9".repeat(MAX_DECIMAL_DIGITS + 1);
    assert!(refusal(&cx, attribute(&format!("{long} : i65536"))).1.contains("use hexadecimal"));
    let hex = attribute(&format!("-0x{long} : i65536"));
    assert!(parse(&cx, hex).unwrap().to_string().contains(&format!("-0x{long} : i65536")));
}

#[test]
fn a_splat_takes_the_room_of_one_element() {
    let value = "dense<7> : tensor<9223372036854775807x9223372036854775807xi8>";
    assert!(parse(&context(), attribute(value)).unwrap().to_string().contains(value));
}
