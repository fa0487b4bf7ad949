//! The memory that a module shares with the host, where no op says so.

use kopt_ir::{Attr, AttrKind, Body, Ident, Loc, Param, ParamDef, ParamKind, ParametricDef};

const VARIABLES: &str = "launch.variables";
const ADDRESSES: &str = "launch.addresses";

pub(super) static VARIABLE: ParametricDef = ParametricDef::new(
    "launch.variable",
    "An exported global that lies in the program's data: its name in the source and its symbol.",
    &[
        ParamDef::bare(ParamKind::Text),
        ParamDef::bare(ParamKind::Text),
        ParamDef::labelled("size", ParamKind::Int),
        ParamDef::labelled("offset", ParamKind::Int),
    ],
);

pub(super) static ADDRESS: ParametricDef = ParametricDef::new(
    "launch.address",
    "A literal address that must lie in a live buffer, and the location of an access through it.",
    &[ParamDef::bare(ParamKind::Int), ParamDef::bare(ParamKind::Attr)],
);

/// The parameters of each attribute of this kind in the list `key` of `module`.
fn list<'a>(module: &'a Body, key: &str, kind: &'static ParametricDef) -> impl Iterator<Item = &'a [Param]> {
    let attrs = module.attr(module.root(), key).and_then(|list| list.as_array(module)).unwrap_or_default();
    attrs.iter().filter_map(move |attr| attr.as_dialect(module, kind))
}

fn set_list(module: &mut Body, key: &str, attrs: &[Attr]) {
    module.set_attr(module.root(), key, (!attrs.is_empty()).then(|| Attr::array(module, attrs)));
}

/// An exported global that has been packed into the program's data.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct PackedVariable {
    /// Its name in the source.
    pub name: Ident,
    /// The symbol that it had.
    pub symbol: Ident,
    /// In bytes.
    pub size: u64,
    /// Where it starts in the data.
    pub offset: u64,
}

impl PackedVariable {
    /// Those of `module`.
    pub fn all(module: &Body) -> Vec<Self> {
        let read = |params: &[Param]| {
            let &[name, symbol, size, offset] = params else { return None };
            Some(Self {
                name: name.text(),
                symbol: symbol.text(),
                size: size.int() as u64,
                offset: offset.int() as u64,
            })
        };
        list(module, VARIABLES, &VARIABLE).filter_map(read).collect()
    }

    /// Lists `variables` on `module`.
    pub fn set_all(module: &mut Body, variables: &[Self]) {
        let write = |&Self { name, symbol, size, offset }: &Self| {
            let params =
                [Param::Text(name), Param::Text(symbol), Param::Int(size as i64), Param::Int(offset as i64)];
            Attr::dialect(module, &VARIABLE, &params)
        };
        let attrs: Vec<_> = variables.iter().map(write).collect();
        set_list(module, VARIABLES, &attrs);
    }
}

/// The literal addresses that the kernels of `module` access, each with the place of one access.
pub fn literal_addresses(module: &Body) -> Vec<(u64, Loc)> {
    let read = |params: &[Param]| {
        let &[address, place] = params else { return None };
        let &AttrKind::Loc(loc) = place.attr().kind(module) else { return None };
        Some((address.int() as u64, loc))
    };
    list(module, ADDRESSES, &ADDRESS).filter_map(read).collect()
}

/// Lists `addresses` on `module`.
pub fn set_literal_addresses(module: &mut Body, addresses: impl IntoIterator<Item = (u64, Loc)>) {
    let write = |(address, loc): (u64, Loc)| {
        let params = [Param::Int(address as i64), Param::Attr(Attr::new(module, AttrKind::Loc(loc)))];
        Attr::dialect(module, &ADDRESS, &params)
    };
    let attrs: Vec<_> = addresses.into_iter().map(write).collect();
    set_list(module, ADDRESSES, &attrs);
}
