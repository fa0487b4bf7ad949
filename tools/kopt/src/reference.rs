//! The references of ops and passes, made from their declarations.

use kopt_ir::Registry;
use kopt_ir::pass::PassDef;

fn sorted_passes(registry: &Registry) -> Vec<&PassDef> {
    let mut passes: Vec<_> = registry.passes().iter().collect();
    passes.sort_by_key(|pass| pass.info.name);
    passes
}

/// The first paragraph of a doc comment, on one line.
fn summary(doc: &str) -> String {
    doc.lines().map(str::trim).take_while(|line| !line.is_empty()).collect::<Vec<_>>().join(" ")
}

/// Each pass with its summary and options, for a terminal.
pub(crate) fn pass_list(registry: &Registry) -> String {
    let mut text = String::new();
    for pass in sorted_passes(registry) {
        text += &format!("{:<32} {}\n", pass.info.name, summary(pass.info.doc));
        text.extend(
            pass.info
                .options
                .iter()
                .map(|(name, doc)| format!("  {:<30}   {}\n", format!("{name}="), summary(doc))),
        );
    }
    text
}
