//! The references of ops, passes and workarounds, made from their declarations.

use kopt_ir::pass::{On, PassDef};
use kopt_ir::{Arity, Dialect, OpDef, PropertyKind, Registry, Traits, ValueDef};
use kopt_workarounds::{Remedy, Workaround};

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
pub(super) fn pass_list(registry: &Registry) -> String {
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

/// A doc comment as Markdown: without the space after `///`, and with Rust's links as plain code.
fn markdown(doc: &str) -> String {
    let lines: Vec<_> = doc.lines().map(|line| line.strip_prefix(' ').unwrap_or(line).trim_end()).collect();
    let link = regex_lite::Regex::new(r"\[(`[^`]+`)\](\([\w:@]+\))?").expect("a valid pattern");
    link.replace_all(lines.join("\n").trim(), "$1").into_owned()
}

fn cell(doc: &str) -> String {
    markdown(doc).replace('\n', " ").replace('|', "\\|")
}

/// The reference of the passes.
pub(super) fn passes(registry: &Registry) -> String {
    let mut text = "# Passes\n\nGenerated from their declarations by `kopt --reference=passes`.\n".to_owned();
    for pass in sorted_passes(registry) {
        let info = pass.info;
        let defaults = (pass.make)();
        let on = match info.on {
            On::Module => "a module",
            On::Functions => "each function",
            On::Bodies => "each function and module",
        };
        let inexact =
            if info.inexact { " It may change rounding or the order of atomic operations." } else { "" };
        text += &format!("\n## {}\n\n{}\n\nRuns on {on}.{inexact}\n", info.name, markdown(info.doc));
        let lowered: Vec<_> = defaults.lowers().iter().map(|def| format!("`{}`", def.name)).collect();
        if !lowered.is_empty() {
            text += &format!("\nIt lowers {}.\n", lowered.join(", "));
        }
        if !info.options.is_empty() {
            text += "\n| option | default | meaning |\n|---|---|---|\n";
        }
        for ((name, doc), value) in info.options.iter().zip(defaults.options()) {
            let default = value.text().filter(|text| !text.is_empty()).map(|text| format!("`{text}`"));
            text += &format!("| `{name}` | {} | {} |\n", default.unwrap_or_default(), cell(doc));
        }
    }
    text
}

/// The reference of the workarounds.
pub(super) fn workarounds() -> String {
    let mut text = "# Workarounds\n\n\
        The bugs of drivers and code generators that kopt avoids. Generated from their table by\n\
        `kopt --reference=workarounds`.\n\n\
        Code for a device that is at hand gets the workarounds of its driver. Code that is compiled ahead of time gets\n\
        all those of its target. `--features=-NAME` turns one off, and `+NAME` on. A driver is taken to have a bug in\n\
        every version, up to one that is known to be fixed.\n"
        .to_owned();
    for entry in Workaround::ALL.iter().map(|workaround| workaround.entry()) {
        let version = |[major, minor]: [u32; 2]| format!("{major}.{minor}");
        let fixed = entry.fixed_in.map(|fixed| format!(", fixed in {}", version(fixed))).unwrap_or_default();
        text += &format!("\n## {}\n\n{}\n\n", entry.name, markdown(entry.doc));
        text += &format!("- driver: {}, seen in {}{fixed}\n", entry.driver, version(entry.seen_in));
        text += &format!("- targets: {}\n", entry.targets.join(", "));
        match entry.remedy {
            Remedy::Passes(passes) => text += &format!("- passes: `{passes}`\n"),
            Remedy::Environment(name, value) => text += &format!("- environment: `{name}={value}`\n"),
            _ => {}
        }
        text += &format!("- reproducer: [`{0}`](../{0})\n", entry.reproducer);
    }
    text
}

/// The reference of the dialects: their types, attributes and ops.
pub(super) fn ops(registry: &Registry) -> String {
    let mut dialects = registry.dialects().to_vec();
    dialects.sort_by_key(|dialect| dialect.name);
    let sections: String = dialects.into_iter().map(dialect).collect();
    format!("# Ops\n\nGenerated from their declarations by `kopt --reference=ops`.\n{sections}")
}

fn dialect(dialect: &Dialect) -> String {
    let mut text = format!("\n## {}\n\n{}\n", dialect.name, dialect.doc);
    for (sigil, defs) in [('!', dialect.types), ('#', dialect.attrs)] {
        text.extend(defs.iter().map(|def| format!("\n### `{sigil}{}`\n\n{}\n", def.name, def.doc)));
    }
    let mut ops: Vec<_> = dialect.all_ops().collect();
    ops.sort_by_key(|op| op.name);
    text.extend(ops.into_iter().map(op_entry));
    text
}

/// The entry of an op in the reference, as Markdown.
pub fn op_entry(def: &OpDef) -> String {
    let count = |arity| match arity {
        Arity::One => "",
        Arity::Optional => "optional ",
        Arity::Many => "any number: ",
    };
    let line = |kind: &str, name: &str, what: String, doc: &str| {
        format!("- {kind} `{name}`: {what}. {}", cell(doc)).trim_end().to_owned()
    };
    let value = |kind, group: &ValueDef| {
        line(kind, group.name, format!("{}{}", count(group.arity), group.constraint.summary), group.doc)
    };
    let mut lines: Vec<_> = def.operands.iter().map(|group| value("operand", group)).collect();
    lines.extend(def.results.iter().map(|group| value("result", group)));
    for property in def.properties {
        let what = match property.kind {
            PropertyKind::Enum(keywords) | PropertyKind::Flags(keywords) => keywords
                .keywords
                .iter()
                .map(|(keyword, _)| format!("`{keyword}`"))
                .collect::<Vec<_>>()
                .join(", "),
            _ => (if property.optional { "optional" } else { "required" }).to_owned(),
        };
        lines.push(line("property", property.name, what, property.doc));
    }
    for (kind, parts) in [("region", def.regions), ("successor", def.successors)] {
        lines.extend(parts.iter().map(|part| {
            format!("- {kind}{} `{}`", if part.arity == Arity::One { "" } else { "s" }, part.name)
        }));
    }
    let has = |flag: &&kopt_ir::bitflags::Flag<Traits>| def.traits.contains(*flag.value());
    let traits: Vec<_> = <Traits as kopt_ir::bitflags::Flags>::FLAGS
        .iter()
        .filter(has)
        .map(|flag| flag.name().to_lowercase())
        .collect();
    lines.extend((!traits.is_empty()).then(|| format!("- traits: {}", traits.join(", ").replace('_', " "))));
    format!("\n### `{}`\n\n{}\n\n{}\n", def.name, markdown(def.doc), lines.join("\n"))
}
