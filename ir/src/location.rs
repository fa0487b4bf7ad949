//! Where an op came from: a position, its scope and the chain of calls that it was inlined through.
//!
//! The shapes are MLIR's. A scope is the metadata of a fused location, and each inlining wraps the
//! location in a call site: `callsite(fused<#scope>["a.jl":3:1] at fused<#caller>["a.jl":9:1])`.

use std::borrow::Cow;
use std::fmt;

use serde::{Deserialize, Serialize};

mod call_sites;

pub(crate) use self::call_sites::CallSites;
use crate::{Attr, AttrKind, Context, Ident};

/// A location. The parser's are byte offsets, turned into lines only when someone asks.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Loc(pub(crate) u32);

/// What a location is made of.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub enum LocKind {
    /// `unknown`
    Unknown,
    /// `"file":line:column`, perhaps `to line:column`.
    File {
        /// The file's name.
        file: Ident,
        /// The line, from 1.
        line: u32,
        /// The column, from 1; 0 if unknown.
        column: u32,
        /// The line and column where a range ends.
        end: Option<(u32, u32)>,
    },
    /// `"name"(child)`
    Name(Ident, Loc),
    /// `callsite(callee at caller)`
    CallSite {
        /// The place in the inlined function.
        callee: Loc,
        /// The place of the call.
        caller: Loc,
    },
    /// `fused<metadata>[locations]`
    Fused(Box<[Loc]>, Option<Attr>),
}

/// One level of a source stack.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Frame {
    /// Empty unless the location has a scope or a name.
    pub function: String,
    /// May be empty.
    pub file: String,
    /// From 1; 0 if unknown.
    pub line: u32,
    /// From 1; 0 if unknown.
    pub column: u32,
}

impl Frame {
    /// A place in `function`.
    pub fn new(function: impl Into<String>, file: impl Into<String>, line: u32, column: u32) -> Self {
        Self { function: function.into(), file: file.into(), line, column }
    }
}

impl fmt::Display for Frame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.function.is_empty() {
            write!(f, "{} at ", self.function)?;
        }
        f.write_str(if self.file.is_empty() { "an unknown place" } else { &self.file })?;
        [self.line, self.column].iter().take_while(|&&n| n != 0).try_for_each(|n| write!(f, ":{n}"))
    }
}

impl Loc {
    pub(crate) const FIRST_INTERNED: u32 = 1 << 31;
    const FIRST_CALL_SITE: u32 = 5 << 29;

    /// No location.
    pub const UNKNOWN: Self = Self(u32::MAX);

    /// Interns a location.
    pub fn new(cx: &Context, kind: LocKind) -> Self {
        match kind {
            LocKind::Unknown => Self::UNKNOWN,
            LocKind::CallSite { callee, caller } => {
                Self(Self::FIRST_CALL_SITE + cx.0.call_sites.intern(callee, caller))
            }
            kind => Self(Self::FIRST_INTERNED + cx.0.locs.intern_value(kind)),
        }
    }

    /// `"file":line:column`
    pub fn file(cx: &Context, file: &str, line: u32, column: u32) -> Self {
        Self::new(cx, LocKind::File { file: cx.ident(file), line, column, end: None })
    }

    /// This position inside the debug scope `scope`.
    pub fn in_scope(self, cx: &Context, scope: Attr) -> Self {
        Self::new(cx, LocKind::Fused(Box::new([self]), Some(scope)))
    }

    /// This location after its function was inlined at `caller`.
    pub fn inlined_at(self, cx: &Context, caller: Loc) -> Self {
        match (self, caller) {
            (Self::UNKNOWN, known) | (known, Self::UNKNOWN) => known,
            _ => Self::new(cx, LocKind::CallSite { callee: self, caller }),
        }
    }

    /// What this location is made of.
    pub fn kind(self, cx: &Context) -> Cow<'_, LocKind> {
        match self.0 {
            u32::MAX => Cow::Owned(LocKind::Unknown),
            Self::FIRST_CALL_SITE.. => {
                let (callee, caller) = cx.0.call_sites.get(self.0 - Self::FIRST_CALL_SITE);
                Cow::Owned(LocKind::CallSite { callee, caller })
            }
            Self::FIRST_INTERNED.. => Cow::Borrowed(cx.0.locs.get(self.0 - Self::FIRST_INTERNED)),
            _ => {
                let source = cx.source_of(self);
                let (line, column) = source.position(self);
                Cow::Owned(LocKind::File { file: source.name(), line, column, end: None })
            }
        }
    }

    /// The locations of the inlined frames, innermost first; none is a call site.
    pub fn inlined_chain(self, cx: &Context) -> Vec<Loc> {
        let mut chain = Vec::new();
        let mut pending = vec![self];
        while let Some(loc) = pending.pop() {
            match *loc.kind(cx) {
                LocKind::CallSite { callee, caller } => pending.extend([caller, callee]),
                _ => chain.push(loc),
            }
        }
        chain
    }

    /// The source stack, innermost frame first. Frames without a position are left out.
    pub fn frames(self, cx: &Context) -> Vec<Frame> {
        let mut frames = Vec::new();
        let mut pending = vec![(self, None::<Ident>)];
        while let Some((loc, function)) = pending.pop() {
            match &*loc.kind(cx) {
                LocKind::Unknown => {}
                &LocKind::File { file, line, column, .. } => {
                    let function = function.map_or("", |name| name.as_str(cx));
                    frames.push(Frame::new(function, file.as_str(cx), line, column));
                }
                &LocKind::Name(name, child) => pending.push((child, function.or(Some(name)))),
                &LocKind::CallSite { callee, caller } => pending.extend([(caller, None), (callee, function)]),
                LocKind::Fused(parts, scope) => {
                    let function = scope.and_then(|scope| scope_name(cx, scope)).or(function);
                    pending.extend(
                        parts.iter().find(|&&part| part != Self::UNKNOWN).map(|&part| (part, function)),
                    );
                }
            }
        }
        frames
    }
}

fn scope_name(cx: &Context, scope: Attr) -> Option<Ident> {
    let AttrKind::Dialect(scope) = scope.kind(cx) else { return None };
    Some(scope.params[scope.def.scope_name?].text())
}
