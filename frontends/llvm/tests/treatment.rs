//! The table of treatments against LLVM's own lists, and against the manual.

#![allow(unsafe_code, reason = "it asks libLLVM for its attributes")]

use std::collections::HashSet;
use std::ffi::c_char;
use std::fmt::Write;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use kopt_llvm_import::treatment::{Category, TABLE, Treatment};

kopt_libllvm::llvm_functions! {
    struct Api {
        fn LLVMGetLastEnumAttributeKind() -> u32;
        fn LLVMGetEnumAttributeKindForName(name: *const c_char, len: usize) -> u32;
    }
}

fn names(category: Category) -> impl Iterator<Item = &'static str> {
    TABLE.iter().filter(move |row| row.category == category).flat_map(|row| row.names())
}

#[test]
fn every_attribute_of_the_library_has_a_row() {
    let api = Api::get().expect("a libLLVM");
    // SAFETY: the function reads `len` bytes.
    let kind = |name: &str| unsafe { api.LLVMGetEnumAttributeKindForName(name.as_ptr().cast(), name.len()) };
    let listed: HashSet<_> = names(Category::Attribute).map(kind).collect();
    // SAFETY: it takes nothing.
    let last = unsafe { api.LLVMGetLastEnumAttributeKind() };
    // Despite its name, that is the number after the last.
    assert!(last > 100);
    let missing: Vec<_> = (1..last).filter(|kind| !listed.contains(kind)).collect();
    assert_eq!(missing, [0; 0], "these kinds of attribute have no row");
}

/// A process can load only one library.
#[test]
fn and_every_attribute_of_llvm_23() {
    let Some(library) = env::var_os("KOPT_LLVM_23") else {
        return assert!(env::var_os("CI").is_none(), "CI lacks KOPT_LLVM_23");
    };
    let mut again = Command::new(env::current_exe().unwrap());
    let output = again.arg("every_attribute_of_the_library").env("KOPT_LLVM", library).output().unwrap();
    let said = String::from_utf8_lossy(&output.stdout);
    assert!(said.contains("1 passed; 0 failed"), "{said}");
}

/// The lists that the C API does not give.
#[test]
fn every_name_in_the_headers_has_a_row() {
    let Ok(output) = Command::new("llvm-config").arg("--includedir").output() else {
        return assert!(env::var_os("CI").is_none(), "CI lacks llvm-config");
    };
    let folder = Path::new(String::from_utf8_lossy(&output.stdout).trim()).join("llvm/IR");
    let check = |category: Category, file: &str, name_in: fn(&str) -> Option<&str>| {
        let Ok(text) = fs::read_to_string(folder.join(file)) else { return };
        let found: Vec<_> = text.lines().filter_map(|line| name_in(line.trim())).collect();
        assert!(found.len() >= 10, "{file} has changed its form");
        let missing: Vec<_> = found.into_iter().filter(|name| category.row(name).is_none()).collect();
        assert_eq!(missing, [""; 0], "in {file}");
    };
    check(Category::StringAttribute, "Attributes.inc", |line| {
        let entry = line.strip_prefix("ATTRIBUTE_STRBOOL(").or(line.strip_prefix("ATTRIBUTE_COMPLEXSTR("))?;
        entry.split([',', ')']).nth(1)
    });
    check(Category::Bundle, "LLVMContext.h", |line| line.strip_prefix("OB_")?.split('"').nth(1));
    check(Category::Convention, "CallingConv.h", |line| {
        let number = line.split_once(" = ")?.1.strip_suffix(',')?;
        (number.parse::<u32>().is_ok() && !line.starts_with("//")).then_some(number)
    });
}

#[test]
fn no_row_hides_another() {
    for row in TABLE {
        for name in row.names() {
            let sample = name
                .split_once('-')
                .filter(|(first, _)| first.parse::<u32>().is_ok())
                .map_or(name, |it| it.0);
            let first = row.category.row(sample).expect("a row");
            assert!(std::ptr::eq(first, row), "'{name}' is in {first:?} too");
        }
    }
}

/// With `KOPT_RENEW` set, this writes the table into the manual.
#[test]
fn the_manual_shows_the_table() {
    let mut table = String::new();
    for rows in TABLE.chunk_by(|first, second| first.category == second.category) {
        let _ = writeln!(table, "\n| {} | | |\n|---|---|---|", rows[0].category.noun());
        for row in rows {
            let (class, words) = match row.treatment {
                Treatment::Honoured(effect) => ("honoured", effect),
                Treatment::Dropped(reason) => ("dropped", reason),
                Treatment::Refused(reason) => ("refused", reason),
            };
            let names: Vec<_> = row.names().map(|name| format!("`{name}`")).collect();
            let _ = writeln!(table, "| {} | {class} | {words} |", names.join(" "));
        }
    }
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/llvm-input.md");
    let manual = fs::read_to_string(path).unwrap();
    let prose = manual.split("\n| attribute | | |").next().unwrap().trim_end();
    let expected = format!("{prose}\n{table}");
    if env::var_os("KOPT_RENEW").is_some() {
        return fs::write(path, expected).unwrap();
    }
    assert!(manual == expected, "docs/llvm-input.md is out of date; run this test with KOPT_RENEW=1");
}
