//! Reading locations.

use indexmap::IndexSet;

use super::Parser;
use crate::{Attr, AttrKind, Ident, Loc, LocKind, Result};

impl Parser<'_> {
    /// `loc(...)`, if it is next.
    #[inline(always)]
    pub fn optional_loc(&mut self) -> Result<Option<Loc>> {
        if self.eat("loc") { self.trailing_location() } else { Ok(None) }
    }

    #[inline(never)]
    fn trailing_location(&mut self) -> Result<Option<Loc>> {
        let loc = self.enclosed("(", ")", |p| p.location(p.depth))?;
        Ok((!self.ignores_locations()).then_some(loc))
    }

    /// What `loc(...)` holds. Nothing recurses on a location, so an alias of one counts as being
    /// at the depth `base` of the whole location, and chains of call sites may be of any length.
    pub(super) fn location(&mut self, base: usize) -> Result<Loc> {
        if self.at("#") {
            let loc = self.loc();
            return match self.location_alias(base)?.kind(self.cx) {
                AttrKind::Loc(value) => Ok(*value),
                _ => Err(self.error("expected location attribute").at(loc)),
            };
        }
        self.nested(|p| {
            let kind = if p.at("\"") {
                p.named_location(base)?
            } else if p.eat("callsite") {
                p.expect("(")?;
                let callee = p.location(base)?;
                LocKind::CallSite { callee, caller: p.enclosed("at", ")", |p| p.location(base))? }
            } else if p.eat("fused") {
                let metadata = if p.at("<") { Some(p.enclosed("<", ">", Self::attr)?) } else { None };
                let mut parts = Vec::new();
                p.list("[", "]", |p| p.location(base).map(|part| parts.push(part)))?;
                return p.fuse(&parts, metadata);
            } else if p.eat("unknown") {
                LocKind::Unknown
            } else {
                return Err(p.expected("location instance"));
            };
            Ok(Loc::new(p.cx, kind))
        })
    }

    fn named_location(&mut self, base: usize) -> Result<LocKind> {
        let name = self.cx.ident(&String::from_utf8_lossy(&self.bytes()?));
        if self.eat(":") {
            return self.file_position(name);
        }
        let child = if self.at("(") { self.enclosed("(", ")", |p| p.location(base))? } else { Loc::UNKNOWN };
        Ok(LocKind::Name(name, child))
    }

    fn file_position(&mut self, file: Ident) -> Result<LocKind> {
        let number = |p: &mut Self| {
            let loc = p.loc();
            u32::try_from(p.integer()?).map_err(|_| p.error("expected a line or column number").at(loc))
        };
        let line = number(self)?;
        let column = if self.eat(":") { number(self)? } else { 0 };
        let mut end = None;
        if self.eat("to") {
            let last = if self.at(":") { line } else { number(self)? };
            self.expect(":")?;
            end = Some((last, number(self)?)).filter(|&end| end != (line, column));
        }
        Ok(LocKind::File { file, line, column, end })
    }

    /// The fused location of `parts`, flattened and without repeated or unknown ones.
    fn fuse(&mut self, parts: &[Loc], metadata: Option<Attr>) -> Result<Loc> {
        let cx = self.cx;
        let mut flat = IndexSet::new();
        for &part in parts {
            match &*part.kind(cx) {
                LocKind::Fused(inner, same) if *same == metadata => flat.extend(inner.iter().copied()),
                LocKind::Unknown => {}
                _ => drop(flat.insert(part)),
            }
        }
        // Through aliases, a short text can copy a long list many times.
        self.reserve_constant(flat.len() * size_of::<LocKind>())?;
        Ok(match (flat.len(), metadata) {
            (0, None) => Loc::UNKNOWN,
            (1, None) => flat[0],
            (0, Some(_)) => Loc::new(cx, LocKind::Fused(Box::new([Loc::UNKNOWN]), metadata)),
            _ => Loc::new(cx, LocKind::Fused(flat.into_iter().collect(), metadata)),
        })
    }
}
