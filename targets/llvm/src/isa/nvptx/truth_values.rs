//! Finds the conversions in a function's PTX that take a converted truth value's bits for a number of the other kind.
//! See [`Workaround::PunnedTruthValues`](kopt_workarounds::Workaround::PunnedTruthValues).

use rustc_hash::{FxHashMap, FxHashSet};

use super::text::register_width;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Kind {
    Integer,
    Float,
}

impl Kind {
    fn of(ty: &str) -> Self {
        let is_integer = ty.starts_with(['b', 's', 'u']) && !ty.starts_with("bf");
        if is_integer { Self::Integer } else { Self::Float }
    }
}

/// A line of the form `name.modifiers result, source, rest;`.
struct Instruction<'a> {
    opcode: &'a str,
    result: &'a str,
    source: &'a str,
    rest: &'a str,
}

impl<'a> Instruction<'a> {
    fn parse(line: &'a str) -> Option<Self> {
        let line = line.trim();
        ["cvt.", "mov.", "selp.", "set."].iter().find(|name| line.starts_with(**name))?;
        let (opcode, operands) = line.strip_suffix(';')?.split_once([' ', '\t'])?;
        let mut operands = operands.splitn(3, ',').map(str::trim);
        Some(Self {
            opcode,
            result: operands.next()?,
            source: operands.next()?,
            rest: operands.next().unwrap_or(""),
        })
    }

    /// The kinds of its result and of its source, if it is a conversion of one number.
    fn conversion(&self) -> Option<(Kind, Kind)> {
        let mut types = self.opcode.strip_prefix("cvt.").filter(|_| self.rest.is_empty())?.rsplit('.');
        let source = Kind::of(types.next()?);
        Some((Kind::of(types.next()?), source))
    }

    /// The kind of its result, if `ptxas` may see a truth value in that. It makes a selection of moves in two branches.
    fn truth_value(&self) -> Option<Kind> {
        match self.opcode.split_once('.')? {
            ("set", types) => types.rsplit('.').nth(1).map(Kind::of),
            ("mov" | "selp", _) => {
                (self.source == "1" || self.rest.starts_with("1,")).then_some(Kind::Integer)
            }
            _ => None,
        }
    }
}

/// The registers of a function that may hold a truth value, each with the kind of number that this is.
pub(super) struct TruthValues<'a>(FxHashSet<(&'a str, Kind)>);

impl<'a> TruthValues<'a> {
    pub(super) fn of(function: &'a str) -> Self {
        let mut pending = Vec::new();
        let mut readers: FxHashMap<&str, Vec<Instruction<'_>>> = FxHashMap::default();
        for instruction in function.lines().filter_map(Instruction::parse) {
            match instruction.truth_value() {
                Some(kind) => pending.push((instruction.result, kind)),
                None if instruction.rest.is_empty() => {
                    readers.entry(instruction.source).or_default().push(instruction)
                }
                None => {}
            }
        }
        let mut found = FxHashSet::default();
        while let Some((register, kind)) = pending.pop() {
            if found.insert((register, kind)) {
                pending.extend(readers.get(register).into_iter().flatten().filter_map(|reader| {
                    let (result, source) = reader.conversion().unwrap_or((kind, kind));
                    (source == kind).then_some((reader.result, result))
                }));
            }
        }
        Self(found)
    }

    /// `line` with two negations before it, if it is such a conversion.
    pub(super) fn hide(&self, line: &str) -> Option<String> {
        let conversion = Instruction::parse(line)?;
        let Instruction { opcode, result, source, .. } = conversion;
        let other = if conversion.conversion()?.1 == Kind::Float { Kind::Integer } else { Kind::Float };
        let width = register_width(source).filter(|_| self.0.contains(&(source, other)))?;
        let negations = format!("not.b{width} %bits, {source}; not.b{width} %bits, %bits;");
        Some(format!("\t{{ .reg .b{width} %bits; {negations} {opcode} {result}, %bits; }}\n"))
    }
}
