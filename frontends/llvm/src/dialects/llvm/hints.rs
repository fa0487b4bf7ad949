//! The attributes for LLVM's metadata on loops, accesses and profiles. Each is a record of named fields.

use kopt_ir::text::{ParamSyntax, Parser, Printer};
use kopt_ir::{Attr, AttrKind, Context, Param, ParametricDef, Params, Result, Type};

use self::Kind::*;

/// What a field holds.
#[derive(Clone, Copy)]
enum Kind {
    Flag,
    /// An integer with its type.
    Count,
    /// An integer without.
    Offset,
    Text,
    /// One of these words, which may stand in quotes.
    Choice(&'static [&'static str]),
    Real,
    Location,
    Distinct,
    Record(&'static ParametricDef),
    /// Any number of such records. They end the one that has them, since nothing encloses them.
    List(&'static ParametricDef),
    /// `{<type, offset>, ...}`
    Members,
}

struct Field {
    name: &'static str,
    kind: Kind,
    is_required: bool,
}

/// Defines attributes by their fields, of which those before a `;` are required.
macro_rules! records {
    (has_alias = $has_alias:literal; $($def:ident $name:literal $doc:literal {
        $($required:literal: $required_kind:expr),*; $($optional:literal: $kind:expr),*
    })*) => {
        $(
            #[doc = $doc]
            pub static $def: ParametricDef = {
                static FIELDS: &[Field] = &[
                    $(Field { name: $required, kind: $required_kind, is_required: true },)*
                    $(Field { name: $optional, kind: $kind, is_required: false },)*
                ];
                let syntax = ParamSyntax {
                    parse: |p| parse_record(p, FIELDS),
                    print: |p, params| print_record(p, FIELDS, params),
                };
                ParametricDef { has_alias: $has_alias, ..ParametricDef::with_syntax($name, $doc, syntax) }
            };
        )*
    };
}

records! {
    has_alias = true;
    LOOP_ANNOTATION "llvm.loop_annotation" "The hints of a loop. kopt follows those for unrolling on a branch." {;
        "disableNonforced": Flag, "vectorize": Record(&LOOP_VECTORIZE), "interleave": Record(&LOOP_INTERLEAVE),
        "unroll": Record(&LOOP_UNROLL), "unrollAndJam": Record(&LOOP_UNROLL_AND_JAM), "licm": Record(&LOOP_LICM),
        "distribute": Record(&LOOP_DISTRIBUTE), "pipeline": Record(&LOOP_PIPELINE), "peeled": Record(&LOOP_PEELED),
        "unswitch": Record(&LOOP_UNSWITCH), "mustProgress": Flag, "isVectorized": Flag, "startLoc": Location,
        "endLoc": Location, "parallelAccesses": List(&ACCESS_GROUP)
    }
    LOOP_VECTORIZE "llvm.loop_vectorize" "How to vectorize a loop." {;
        "disable": Flag, "predicateEnable": Flag, "scalableEnable": Flag, "width": Count,
        "followupVectorized": Record(&LOOP_ANNOTATION), "followupEpilogue": Record(&LOOP_ANNOTATION),
        "followupAll": Record(&LOOP_ANNOTATION)
    }
    LOOP_INTERLEAVE "llvm.loop_interleave" "How many iterations to interleave." { "count": Count; }
    LOOP_UNROLL "llvm.loop_unroll" "How to unroll a loop." {;
        "disable": Flag, "count": Count, "runtimeDisable": Flag, "full": Flag,
        "followupUnrolled": Record(&LOOP_ANNOTATION), "followupRemainder": Record(&LOOP_ANNOTATION),
        "followupAll": Record(&LOOP_ANNOTATION)
    }
    LOOP_UNROLL_AND_JAM "llvm.loop_unroll_and_jam" "How to unroll a loop into those within it." {;
        "disable": Flag, "count": Count, "followupOuter": Record(&LOOP_ANNOTATION),
        "followupInner": Record(&LOOP_ANNOTATION), "followupRemainderOuter": Record(&LOOP_ANNOTATION),
        "followupRemainderInner": Record(&LOOP_ANNOTATION), "followupAll": Record(&LOOP_ANNOTATION)
    }
    LOOP_LICM "llvm.loop_licm" "Whether to hoist out of a loop." {; "disable": Flag, "versioningDisable": Flag }
    LOOP_DISTRIBUTE "llvm.loop_distribute" "How to split a loop's body among several loops." {;
        "disable": Flag, "followupCoincident": Record(&LOOP_ANNOTATION),
        "followupSequential": Record(&LOOP_ANNOTATION), "followupFallback": Record(&LOOP_ANNOTATION),
        "followupAll": Record(&LOOP_ANNOTATION)
    }
    LOOP_PIPELINE "llvm.loop_pipeline" "How to pipeline a loop." {; "disable": Flag, "initiationinterval": Count }
    LOOP_PEELED "llvm.loop_peeled" "How many iterations have been peeled." {; "count": Count }
    LOOP_UNSWITCH "llvm.loop_unswitch" "Whether to unswitch a loop." {; "partialDisable": Flag }
    ACCESS_GROUP "llvm.access_group" "Accesses that a loop can declare independent." { "id": Distinct; }
    TBAA_ROOT "llvm.tbaa_root" "The root of a tree of types for alias analysis." {; "id": Text }
    TBAA_TYPE "llvm.tbaa_type_desc" "A type in that tree." { "id": Text, "members": Members; }
    TBAA_TAG "llvm.tbaa_tag" "The type of an access, and where in which type it lies." {
        "base_type": Record(&TBAA_TYPE), "access_type": Record(&TBAA_TYPE), "offset": Offset; "constant": Flag
    }
}

records! {
    has_alias = false;
    PROFILE_SUMMARY "llvm.profile_summary" "The totals of a profile." {
        "format": Choice(&["SampleProfile", "InstrProf", "CSInstrProf"]), "total_count": Offset, "max_count": Offset,
        "max_internal_count": Offset, "max_function_count": Offset, "num_counts": Offset, "num_functions": Offset;
        "is_partial_profile": Offset, "partial_profile_ratio": Real, "detailed_summary": List(&PROFILE_PERCENTILE)
    }
    PROFILE_PERCENTILE "llvm.profile_summary_detailed" "The counters that make up a share of those totals." {
        "cut_off": Offset, "min_count": Offset, "num_counts": Offset;
    }
}

/// `#llvm.tbaa_member<#type, 8>`
pub static TBAA_MEMBER: ParametricDef = ParametricDef::with_syntax(
    "llvm.tbaa_member",
    "A part of such a type, or its parent, with its offset.",
    ParamSyntax { parse: parse_member, print: print_member },
);

/// What the [`LOOP_ANNOTATION`] `hints` asks for, in the terms of [`UNROLL`](kopt_dialects::target::UNROLL).
pub(crate) fn unroll_count(cx: &Context, hints: Attr) -> Option<u64> {
    let field = |record: Attr, def, name| record.as_dialect(cx, def)?[0].attr().get(cx, name);
    let unroll = field(hints, &LOOP_ANNOTATION, "unroll")?;
    let flag = |name| field(unroll, &LOOP_UNROLL, name).map(|flag| flag == Attr::bool(cx, true));
    match (flag("disable"), flag("full"), field(unroll, &LOOP_UNROLL, "count")) {
        (Some(true), ..) => Some(1),
        (_, _, Some(count)) => i32::try_from(count.as_i64(cx)?).ok()?.try_into().ok(),
        (Some(false), ..) | (_, Some(true), _) => Some(0),
        _ => None,
    }
}

/// The one parameter of a record is a dictionary of the fields that it has.
fn parse_record(p: &mut Parser, fields: &[Field]) -> Result<Params> {
    let cx = p.cx();
    let start = p.loc();
    let names: Vec<_> = fields.iter().map(|field| field.name).collect();
    let mut values = vec![None; fields.len()];
    if p.at("<") {
        p.list("<", ">", |p| {
            let loc = p.loc();
            let position = p.enclosed("", "=", |p| p.keyword_of(&names))?;
            match values[position].replace(parse_field(p, fields[position].kind)?) {
                Some(_) => Err(p.error(format!("'{}' is given twice", names[position])).at(loc)),
                None => Ok(()),
            }
        })?;
    }
    let fields = fields.iter().zip(values);
    if let Some((missing, _)) = fields.clone().find(|(field, value)| field.is_required && value.is_none()) {
        return Err(p.error(format!("'{}' is missing", missing.name)).at(start));
    }
    let entries = fields.filter_map(|(field, value)| Some((cx.ident(field.name), value?)));
    Ok(Params::from_slice(&[Param::Attr(Attr::dict(cx, entries))]))
}

fn parse_field(p: &mut Parser, kind: Kind) -> Result<Attr> {
    let cx = p.cx();
    let mut list = Vec::new();
    match kind {
        Flag => parse_checked(p, "true or false", |kind| matches!(kind, AttrKind::Int(Type::I1, _))),
        Count => parse_checked(p, "an integer", |kind| matches!(kind, AttrKind::Int(..))),
        Offset => p.integer().map(|offset| Attr::int(cx, Type::I64, offset)),
        Text => parse_checked(p, "a string", |kind| matches!(kind, AttrKind::String(_) | AttrKind::Bytes(_))),
        Choice(names) if !p.at("\"") => p.keyword_of(names).map(|chosen| Attr::string(cx, names[chosen])),
        Choice(names) => {
            let loc = p.loc();
            let name = p.attr()?;
            let error = || p.error(format!("expected one of [{}]", names.join(", "))).at(loc);
            name.as_str(cx).is_some_and(|name| names.contains(&name)).then_some(name).ok_or_else(error)
        }
        Real => parse_checked(p, "a float", |kind| matches!(kind, AttrKind::Float(..))),
        Location => parse_checked(p, "a location", |kind| matches!(kind, AttrKind::Loc(_))),
        Distinct => parse_checked(p, "a distinct attribute", |kind| matches!(kind, AttrKind::Distinct(..))),
        Record(def) => p.stripped_attr(def),
        List(def) => {
            p.comma_separated(|p| p.stripped_attr(def).map(|record| list.push(record)))?;
            Ok(Attr::array(cx, &list))
        }
        Members => {
            p.list("{", "}", |p| p.stripped_attr(&TBAA_MEMBER).map(|member| list.push(member)))?;
            Ok(Attr::array(cx, &list))
        }
    }
}

fn parse_checked(p: &mut Parser, wanted: &str, fits: impl Fn(&AttrKind) -> bool) -> Result<Attr> {
    let loc = p.loc();
    let attr = p.attr()?;
    let error = || p.error(format!("invalid kind of attribute: expected {wanted}")).at(loc);
    fits(attr.kind(p.cx())).then_some(attr).ok_or_else(error)
}

fn print_record(p: &mut Printer, fields: &[Field], params: &[Param]) {
    let cx = p.cx();
    let given = fields.iter().filter_map(|field| Some((field, params[0].attr().get(cx, field.name)?)));
    // Upstream reads a root without a name only without brackets, and the other records only with them.
    if given.clone().next().is_none() && matches!(fields, [Field { kind: Text, .. }]) {
        return;
    }
    p.list("<", ">", given, |p, (field, value)| {
        p.display(format_args!("{} = ", field.name));
        let list = value.as_array(cx).unwrap_or_default().iter().copied();
        match field.kind {
            Offset => p.attr_without_type(value),
            Choice(_) => p.text(value.as_str(cx).unwrap_or_default()),
            List(_) => p.comma_separated(list, Printer::stripped_attr),
            Members => p.list("{", "}", list, Printer::stripped_attr),
            _ => p.attr(value),
        }
    });
}

fn parse_member(p: &mut Parser) -> Result<Params> {
    let is_node = |kind: &AttrKind| match kind {
        AttrKind::Dialect(node) => [TBAA_ROOT.name, TBAA_TYPE.name].contains(&node.def.name),
        _ => false,
    };
    let node =
        p.enclosed("<", ",", |p| parse_checked(p, "a type of alias analysis, or their root", is_node))?;
    Ok(Params::from_buf([Param::Attr(node), Param::Int(p.enclosed("", ">", Parser::integer)?)]))
}

fn print_member(p: &mut Printer, params: &[Param]) {
    p.list("<", ", ", [params[0].attr()], Printer::attr);
    p.list("", ">", [params[1].int()], Printer::integer);
}
