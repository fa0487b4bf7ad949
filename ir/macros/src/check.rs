//! Refuses a declaration whose parts do not fit together. Left alone, such a mistake would show as an
//! error in generated code, or as a panic in a pass that trusts a trait.

use syn::{Error, Result};

use crate::decl::{Arity, Decl, Field, Kind};

/// The names that the generated methods and their variables take.
const RESERVED: [&str; 3] = ["build", "builder", "create"];

pub(crate) fn check(decl: &Decl) -> Result<()> {
    for (at, field) in decl.fields.iter().enumerate() {
        if let Some(problem) = field_problem(decl, field, &decl.fields[..at]) {
            return Err(Error::new(field.ident.span(), problem));
        }
        check_rule(decl, field)?;
    }
    for name in &decl.traits {
        if let Some(need) = unmet_need(decl, &name.to_string()) {
            return Err(Error::new(name.span(), format!("an op that is {name} {need}")));
        }
    }
    Ok(())
}

fn field_problem(decl: &Decl, field: &Field, earlier: &[Field]) -> Option<String> {
    let is_last = field.index + 1 == decl.of_kind(field.kind).count();
    let follows_varying = earlier.iter().any(|other| other.kind == field.kind && other.arity != Arity::One);
    let problem = match (field.kind, field.arity) {
        _ if RESERVED.iter().any(|name| field.ident == name) => {
            return Some(format!(
                "`{}` is taken; rename the field, and keep its text with #[name(...)]",
                field.ident
            ));
        }
        _ if earlier.iter().any(|other| other.ident == field.ident || other.name == field.name) => {
            return Some(format!("two fields are called `{}`", field.name));
        }
        (Kind::Result, Arity::Optional | Arity::Many) if follows_varying => {
            "only one group of results may vary in size"
        }
        (Kind::Region | Kind::Successor, Arity::Many) if !is_last => {
            "a list of regions or successors must be the last of its kind"
        }
        (Kind::Successor, _) if !(decl.has_trait("TERMINATOR") || decl.has_trait("UNREGISTERED")) => {
            "an op with successors needs #[traits(TERMINATOR)]"
        }
        _ => return None,
    };
    Some(problem.to_owned())
}

/// Follows the type of `field` back to where it is given.
fn check_rule(decl: &Decl, field: &Field) -> Result<()> {
    let mut current = field;
    for _ in &decl.fields {
        let Some(other) = current.rule.source() else { return Ok(()) };
        current = decl.field(other)?;
        if current.arity != Arity::One || matches!(current.kind, Kind::Region | Kind::Successor) {
            return Err(Error::new(
                other.span(),
                "a type can come only from a single operand, result or property",
            ));
        }
        if current.default.is_some() {
            return Err(Error::new(other.span(), "a type cannot come from a property with a default"));
        }
    }
    Err(Error::new(field.ident.span(), format!("the type of `{}` depends on itself", field.ident)))
}

/// What the trait `name` asks of an op, if this one lacks it.
fn unmet_need(decl: &Decl, name: &str) -> Option<&'static str> {
    let has_singles = |kind, count| decl.of_kind(kind).map(|field| field.arity).eq(vec![Arity::One; count]);
    let has_property = |name| decl.of_kind(Kind::Property).any(|field| field.name == name);
    let has_regions = decl.of_kind(Kind::Region).next().is_some();
    let has_effects = !decl.effects.is_empty() || decl.fields.iter().any(|field| !field.effects.is_empty());
    let (is_met, need) = match name {
        "PURE" | "NO_EFFECT" => (!has_effects, "cannot declare effects"),
        "COMMUTATIVE" => (has_singles(Kind::Operand, 2), "has exactly two operands"),
        "CONSTANT" => (
            has_singles(Kind::Operand, 0)
                && has_singles(Kind::Result, 1)
                && decl.of_kind(Kind::Property).next().is_some(),
            "has no operand, one result, and its value as its first property",
        ),
        "SYMBOL" => (has_property("sym_name") || decl.has_trait("FUNCTION"), "needs the property `sym_name`"),
        "FUNCTION" => (
            has_property("function_type") && decl.has_trait("ISOLATED"),
            "needs the property `function_type`, and to be ISOLATED",
        ),
        "SYMBOL_TABLE" => (decl.has_trait("ISOLATED"), "needs to be ISOLATED"),
        "ISOLATED" | "SINGLE_BLOCK" | "NO_TERMINATOR" | "GRAPH" | "STACK_SCOPE" => {
            (has_regions, "needs a region")
        }
        _ => return None,
    };
    (!is_met).then_some(need)
}

#[cfg(test)]
mod tests {
    use syn::parse_quote;

    use super::*;

    fn refusal(item: &str) -> String {
        let decl = Decl::parse(parse_quote!("t.demo"), &syn::parse_str(item).unwrap());
        decl.and_then(|decl| crate::table::expand(&decl)).expect_err(item).to_string()
    }

    #[test]
    fn mistakes_in_fields_are_named() {
        for (fields, message) in [
            ("a: Value", "an op's field is one of: Operand, OptionalOperand"),
            ("a: &'static Operand", "an op's field is one of"),
            ("a: Property", "say what the property holds"),
            ("a: Region<Any>", "takes no parameter"),
            ("build: Operand", "`build` is taken"),
            (r#"a: Operand, #[name("a")] b: Property<i64>"#, "two fields are called `a`"),
            ("a: Outputs, b: OptionalOutput", "only one group of results"),
            ("a: Regions, b: Region", "must be the last of its kind"),
            ("a: Successor", "needs #[traits(TERMINATOR)]"),
            ("#[default] a: Operand", "a property takes default"),
            ("#[fixed] a: Property<i64>", "an operand or result takes same_type"),
            ("#[effects(reads)] a: Operand", "an effect is read, write"),
            ("a: Operand, #[fixed] #[same_type(a)] b: Output", "only one of same_type"),
            ("#[same_type(b)] a: Output", "`Demo` has no field `b`"),
            ("a: Operands, #[same_type(a)] b: Output", "only from a single operand"),
            ("#[default] a: Property<Option<Attr>>, #[same_type(a)] b: Output", "with a default"),
            ("#[same_type(a)] a: Output", "the type of `a` depends on itself"),
            ("#[same_type(b)] a: Output, #[type_from(a, f)] b: Output", "depends on itself"),
        ] {
            let said = refusal(&format!("struct Demo {{ {fields} }}"));
            assert!(said.contains(message), "{fields}: {said}");
        }
    }

    #[test]
    fn mistakes_on_the_struct_are_named() {
        for (item, message) in [
            ("struct Demo(Operand);", "an op's fields have names"),
            ("struct Demo<T> {}", "no generic parameters"),
            ("#[derive(Debug)] struct Demo {}", "an op takes format, traits"),
            (r#"#[format("attr-dict")] #[format("attr-dict")] struct Demo {}"#, "only one format"),
            (r#"#[format("attr-dict")] #[implements(Syntax)] struct Demo {}"#, "not both"),
            ("#[traits(PURE)] struct Demo { #[effects(read)] a: Operand }", "PURE cannot declare effects"),
            ("#[traits(COMMUTATIVE)] struct Demo { a: Operand, b: Operands }", "exactly two operands"),
            ("#[traits(CONSTANT)] struct Demo { a: Output }", "as its first property"),
            ("#[traits(SYMBOL)] struct Demo {}", "needs the property `sym_name`"),
            ("#[traits(ISOLATED, FUNCTION)] struct Demo { body: Region }", "`function_type`"),
            ("#[traits(SYMBOL_TABLE)] struct Demo { body: Region }", "needs to be ISOLATED"),
            ("#[traits(SINGLE_BLOCK)] struct Demo {}", "needs a region"),
        ] {
            assert!(refusal(item).contains(message), "{item}: {}", refusal(item));
        }
    }

    #[test]
    fn a_name_needs_its_dialect() {
        let error = Decl::parse(
            parse_quote!("demo"),
            &parse_quote!(
                struct Demo {}
            ),
        )
        .err()
        .expect("a refusal");
        assert_eq!(error.to_string(), "an op's name is `dialect.op`");
    }
}
