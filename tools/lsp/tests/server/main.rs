//! Each feature of the server, through the protocol.

mod client;
mod random_edits;

use client::{Client, URI};
use pretty_assertions::assert_eq;
use serde_json::{Value, json};

const FILE: &str = r#"!row = memref<?xf32>
module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @work(%row: !row) kernel {
      gpu.return
    }
  }
  func.func @work(%n: index, %row: !row) {
    gpu.launch_func @kernels::@work blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%row : !row)
    scf.for %i = %n to %n step %n {
      %x = memref.load %row[%i] : !row // %x
    }
    scf.for %i = %n to %n step %n {
      gpu.printf "%i 𝔘é", %i : index
    }
    cf.br ^end
  ^end:
    call @work(%n, %row) : (index, !row) -> ()
    return
  }
}
// -----
"func.func"() <{sym_name = "work", function_type = (i32) -> ()}> ({
^bb0(%n: i32):
  %pair:2 = arith.addui_extended %n, %n : i32, i1
  func.call @work(%pair#0) : (i32) -> ()
  func.return
}) : () -> ()
"#;

/// The offset of the `|` in `snippet`, which without it is a part of the text.
fn place(client: &Client, snippet: &str) -> usize {
    client.text.find(&snippet.replace('|', "")).expect(snippet) + snippet.find('|').unwrap()
}

fn ask(client: &mut Client, method: &str, snippet: &str) -> Value {
    let more = json!({ "context": { "includeDeclaration": true, "triggerKind": 1 } });
    client.ask_at(method, place(client, snippet), more).unwrap()
}

fn shown(client: &Client, list: &Value) -> Vec<String> {
    list.as_array().unwrap().iter().map(|item| client.show(&item["range"])).collect()
}

#[test]
fn names_lead_to_their_definitions() {
    let mut client = Client::open(FILE);
    assert_eq!(client.diagnostics, [] as [Value; 0]);
    for (snippet, definition) in [
        ("%row[%|i]", "10:%i"),
        ("é\", %i|", "13:%i"),
        ("load |%row", "8:%row"),
        ("@kernels::@w|ork", "4:@work"),
        ("@ker|nels::", "3:@kernels"),
        ("call @w|ork(%n", "8:@work"),
        ("br ^e|nd", "17:^end"),
        ("(index, !r|ow)", "1:!row"),
        ("%pair#|0", "25:%pair"),
        ("extended %|n", "24:%n"),
        ("func.call @|work", "23:\"work\""),
    ] {
        let found = ask(&mut client, "definition", snippet);
        assert_eq!(client.show(&found["range"]), definition, "{snippet}");
    }
    for snippet in ["// %|x", "\"%|i ", "mem|ref.load"] {
        assert_eq!(ask(&mut client, "definition", snippet), Value::Null, "{snippet}");
    }
}

#[test]
fn references_keep_to_their_scope() {
    let mut client = Client::open(FILE);
    for (snippet, expected) in [
        ("%row[%|i]", &["10:%i", "11:%i"][..]),
        ("%|x = ", &["11:%x"]),
        ("gpu.func @|work", &["4:@work", "9:@work"]),
        ("func.func @|work", &["8:@work", "18:@work"]),
        ("sym_name = \"w|ork", &["23:\"work\"", "26:@work"]),
    ] {
        let found = ask(&mut client, "references", snippet);
        assert_eq!(shown(&client, &found), expected, "{snippet}");
    }
}

#[test]
fn renaming_changes_all_uses_and_no_meaning() {
    let mut client = Client::open(FILE);
    let mut renamed = |snippet, name| client.renamed(place(&client, snippet), name);
    let expected = FILE.replacen("%i =", "%k =", 1).replace("[%i]", "[%k]");
    assert_eq!(renamed("[%|i]", "k"), Ok(expected.clone()));
    assert_eq!(renamed("[%|i]", "%k"), Ok(expected));
    assert_eq!(renamed("br ^|end", "done"), Ok(FILE.replace("^end", "^done")));
    assert_eq!(renamed("!|row =", "line"), Ok(FILE.replace("!row", "!line")));
    let generic = FILE.replace("\"work\"", "\"a b\"").replace("func.call @work", "func.call @\"a b\"");
    assert_eq!(renamed("func.call @|work", "a b"), Ok(generic));

    assert_eq!(renamed("[%|i]", "n"), Err("'%n' is already defined, in line 8".into()));
    assert_eq!(renamed("(%|n: index", "x"), Err("'%x' is already defined, in line 11".into()));
    assert_eq!(renamed("call @|work", "kernels"), Err("'@kernels' is already defined, in line 3".into()));
    for bad in ["", "a b", "1a", "a\nb"] {
        assert_eq!(renamed("[%|i]", bad), Err(format!("'{bad}' cannot be such a name")));
    }
    assert!(renamed("!|row =", "a.b").is_err() && renamed("scf.f|or", "x").is_err());
}

#[test]
fn hovering_shows_types_and_documentation() {
    let mut client = Client::open(FILE);
    for (snippet, parts) in [
        ("%|x = ", &["%x : f32", "### `memref.load`"][..]),
        ("load %r|ow", &["%row : memref<?xf32>"]),
        ("%pa|ir#0", &["%pair : i32, i1"]),
        ("scf.f|or", &["### `scf.for`", "- operand `step`"]),
        ("    ret|urn\n  }\n}", &["### `func.return`"]),
        ("call @|work", &["func.func @work(%n: index, %row: !row)\n"]),
        ("(index, !|row", &["!row = memref<?xf32>"]),
    ] {
        let hover = ask(&mut client, "hover", snippet);
        let text = hover["contents"]["value"].as_str().expect(snippet);
        assert!(parts.iter().all(|part| text.contains(part)), "{snippet}: {text}");
    }
}

#[test]
fn completion_offers_what_fits_in_a_line_that_is_being_typed() {
    let mut client = Client::open(FILE);
    let mut offered = |typed: &str| {
        let line = "      gpu.printf";
        client.replace_all(&FILE.replace(line, &format!("      {typed}\n{line}")));
        let list = ask(&mut client, "completion", &format!("{typed}|\n{line}"));
        let labels =
            list["items"].as_array().unwrap().iter().map(|item| item["label"].as_str().unwrap().to_owned());
        labels.collect::<Vec<_>>()
    };
    assert_eq!(offered("%y = arith.addi %"), ["%i", "%row", "%n"]);
    assert_eq!(offered("%y = arith.addi %i, %r"), ["%row"]);
    assert_eq!(offered("func.call @"), ["@work", "@kernels"]);
    assert_eq!(offered("gpu.launch_func @kernels::@"), ["@work"]);
    assert_eq!(offered("// %"), [""; 0]);
    for (typed, wanted, unwanted) in [
        ("%y = arith.", "arith.addi", "i32"),
        ("", "scf.for", "return"),
        ("%y = arith.cmpi s", "slt", "scf.for"),
        ("%y = ub.poison : !", "!mem.ptr", "i32"),
        ("%y = ub.poison : !r", "!row", "i32"),
    ] {
        let labels = offered(typed);
        assert!(labels.contains(&wanted.into()) && !labels.contains(&unwanted.into()), "{typed}: {labels:?}");
    }
    let item = json!({ "label": "return", "data": "func.return" });
    let resolved = client.request("completionItem/resolve", item).unwrap();
    assert!(resolved["documentation"]["value"].as_str().unwrap().contains("### `func.return`"));
}

#[test]
fn symbols_form_a_tree() {
    fn spell(symbols: &Value) -> String {
        let spell =
            |symbol: &Value| format!("{}({})", symbol["name"].as_str().unwrap(), spell(&symbol["children"]));
        symbols.as_array().unwrap().iter().map(spell).collect()
    }
    let symbols = Client::open(FILE).ask_at("documentSymbol", 0, json!({})).unwrap();
    assert_eq!(spell(&symbols), "@kernels(@work())@work()@work()");
}

#[test]
fn all_errors_are_shown_and_names_work_among_them() {
    for ending in ["\n", "\r\n"] {
        let mut client = Client::open(&format!("\u{FEFF}{}", FILE.replace('\n', ending)));
        for (old, new) in [("memref.load", "memref.lod"), ("é\", %i", "é\", %j"), ("%pair#0", "%pair#1")] {
            let start = client.text.find(old).unwrap();
            client.replace(start..start + old.len(), new);
        }
        assert_eq!(
            shown(&client, &client.diagnostics.clone().into()),
            ["11:memref.lod", "14:%j", "26:%pair"]
        );
        assert_eq!(
            client.diagnostics[0]["message"],
            "custom op 'memref.lod' is unknown\nhelp: did you mean 'memref.load'?"
        );
        assert_eq!(client.diagnostics[2]["relatedInformation"][0]["message"], "prior use here");
        let found = ask(&mut client, "definition", "lod %r|ow");
        assert_eq!(client.show(&found["range"]), "8:%row");
    }
}

#[test]
fn an_error_is_at_its_op_whatever_location_that_has() {
    let client = Client::open("\n%0 = arith.constant 1 : i8\n%1 = arith.negf %0 : i8 loc(\"a.jl\":1:1)");
    assert_eq!(shown(&client, &client.diagnostics.clone().into()), ["3:arith.negf"]);
}

#[test]
fn other_dialects_are_accepted_where_the_file_asks_for_that() {
    let mut client = Client::open("\"other.op\"() : () -> ()");
    assert_eq!(client.diagnostics.len(), 1);
    client.replace(0..0, "// RUN: kopt --allow-unregistered-dialect %s\n");
    assert_eq!(client.diagnostics.len(), 0);
}

#[test]
fn deep_nesting_is_one_error() {
    let client = Client::open(&("module {\n".repeat(5000) + &"}\n".repeat(5000)));
    assert_eq!(client.diagnostics.len(), 1);
    assert!(client.diagnostics[0]["message"].as_str().unwrap().contains("nest at most"));
}

#[test]
fn the_server_outlives_bad_messages_and_ends_as_the_protocol_says() {
    let mut client = Client::open("wrong");
    assert!(client.request("no/method", json!({})).unwrap_err().contains("no/method"));
    assert!(client.request("textDocument/hover", json!({})).unwrap_err().contains("missing"));
    client.notify("textDocument/didChange", json!({}));
    let far = json!({ "textDocument": { "uri": URI }, "position": { "line": 9, "character": u32::MAX } });
    assert_eq!(client.request("textDocument/hover", far.clone()), Ok(Value::Null));
    client.notify("textDocument/didClose", json!({ "textDocument": { "uri": URI } }));
    client.await_diagnostics();
    assert_eq!(client.diagnostics.len(), 0);
    assert!(client.request("textDocument/hover", far).unwrap_err().contains("is not open"));
    assert_eq!(client.request("shutdown", Value::Null), Ok(Value::Null));
    assert_eq!(client.exit(), Some(0));
    assert_eq!(Client::open("").exit(), Some(1));
}
