//! Control-flow and call graphs in Graphviz's DOT language.

use kopt_dialects::gpu;
use kopt_ir::text::PrintOptions;
use kopt_ir::{Block, Body, Id, SymbolTable, Traits};
use kopt_passes::program::demangle;

/// The most characters of a line in a node. One long attribute would make its whole block as wide.
const MAX_COLUMNS: usize = 100;

/// `text` inside a label, left-aligned, with nothing in it that DOT reads as markup.
fn label(text: &str) -> String {
    let escaped = text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
    escaped.replace('\n', "\\l").replace(char::is_control, " ")
}

/// `module` and the bodies in it at any depth, in the order of the text.
fn all_bodies(module: &Body) -> Vec<&Body> {
    let mut bodies = Vec::new();
    let mut pending = vec![module];
    while let Some(body) = pending.pop() {
        bodies.push(body);
        pending.extend(body.bodies().map(|(_, inner)| inner).collect::<Vec<_>>().into_iter().rev());
    }
    bodies
}

fn name(ir: &Body, op: kopt_ir::Op) -> String {
    label(&demangle(ir.symbol_name(op).map_or("", |name| name.as_str(ir))))
}

/// One cluster for each function, with a node for each block of its outermost region.
pub(super) fn control_flow(module: &Body) -> String {
    let mut dot = "digraph cfg {\n  node [shape=box, fontname=monospace];\n".to_owned();
    let functions = all_bodies(module)
        .into_iter()
        .filter(|ir| ir.has(ir.root(), Traits::FUNCTION) && ir.entry().is_some());
    for (number, ir) in functions.enumerate() {
        let node = |block: Block| format!("f{number}b{}", block.index());
        dot += &format!("  subgraph cluster_{number} {{\n    label=\"{}\";\n", name(ir, ir.root()));
        for (block, text) in ir.blocks(ir.root_region()).zip(block_texts(ir)) {
            dot += &format!("    {} [label=\"{}\"];\n", node(block), label(&text));
            dot.extend(
                ir.successors(block).iter().map(|&next| format!("    {} -> {};\n", node(block), node(next))),
            );
        }
        dot += "  }\n";
    }
    dot + "}\n"
}

/// The function is printed once and cut at its outermost labels, so that names agree between blocks.
fn block_texts(function: &Body) -> Vec<String> {
    let text = function.print(&PrintOptions::default().local_scope(true));
    let mut blocks = Vec::<String>::new();
    for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with('}')) {
        let line = line
            .char_indices()
            .nth(MAX_COLUMNS)
            .map_or(line.to_owned(), |(end, _)| format!("{}...", &line[..end]));
        match blocks.last_mut() {
            Some(block) if !line.starts_with('^') || line.starts_with("^bb0") => {
                *block += &format!("{line}\n")
            }
            _ => blocks.push(format!("{line}\n")),
        }
    }
    blocks
}

/// A node for each function: bold for a kernel, dashed for a declaration. An edge is a call or a reference.
pub(super) fn calls(module: &Body) -> String {
    let mut dot = "digraph calls {\n  node [shape=box, fontname=monospace];\n".to_owned();
    for (number, ir) in
        all_bodies(module).into_iter().filter(|ir| ir.has(ir.root(), Traits::SYMBOL_TABLE)).enumerate()
    {
        let symbols = SymbolTable::of(ir);
        let node = |op: kopt_ir::Op| format!("m{number}f{}", op.index());
        for function in ir.functions() {
            let style = match (gpu::is_kernel(ir, function), ir.is_declaration(function)) {
                (true, _) => "bold",
                (_, true) => "dashed",
                _ => "solid",
            };
            dot += &format!("  {} [label=\"{}\", style={style}];\n", node(function), name(ir, function));
            let mut callees: Vec<_> =
                ir.references(function).into_iter().filter_map(|name| symbols.get(name)).collect();
            callees.retain(|&callee| ir.has(callee, Traits::FUNCTION));
            callees.sort();
            callees.dedup();
            dot.extend(
                callees.into_iter().map(|callee| format!("  {} -> {};\n", node(function), node(callee))),
            );
        }
    }
    dot + "}\n"
}
