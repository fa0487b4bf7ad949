//! Silencing the sanitizer, for code whose faults are known and harmless.

use std::path::Path;
use std::str::FromStr;

use kopt_abi::{Frame, suggestion};
use kopt_ir::keyword_enum;

keyword_enum! {
    /// A kind of fault that a run can go on after.
    #[non_exhaustive]
    pub enum ReportKind("interp.report", Angled) {
        /// Any data race, of the next two kinds too.
        Race = "race",
        /// A race of two writes that store the same value.
        SameValueWrite = "same-value-write",
        /// A race of an atomic write with the plain read that starts a compare-exchange loop.
        CasFirstRead = "cas-first-read",
        /// The use of an uninitialized value.
        Uninitialized = "uninitialized",
        /// The use of poison.
        Poison = "poison",
        /// A misaligned access.
        Misaligned = "misaligned",
        /// A barrier that only part of a workgroup reaches.
        DivergentBarrier = "divergent-barrier",
    }
}

/// Some reports that the sanitizer leaves out. As text it is `KIND`, `FILE:LINE`, `KIND@FILE:LINE` or `KIND@FILE`.
///
/// A report is at a place if any frame of any stack that it shows is. The file may lack leading folders.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Suppression {
    kind: Option<ReportKind>,
    file: Option<String>,
    line: Option<u32>,
}

impl Suppression {
    /// The environment variable that lists some, with commas between them.
    pub const VARIABLE: &str = "KOPT_SUPPRESS";

    /// Those of [`Self::VARIABLE`].
    pub fn from_environment() -> kopt_abi::Result<Vec<Self>> {
        let list = std::env::var(Self::VARIABLE).unwrap_or_default();
        let each = list.split(',').map(str::trim).filter(|text| !text.is_empty()).map(str::parse);
        each.collect::<Result<_, String>>().map_err(|why| kopt_abi::Error::refused(why).at(Self::VARIABLE))
    }

    pub(crate) fn covers_kind(&self, kind: ReportKind) -> bool {
        let is_race = matches!(kind, ReportKind::SameValueWrite | ReportKind::CasFirstRead);
        self.kind.is_none_or(|own| own == kind || own == ReportKind::Race && is_race)
    }

    pub(crate) fn covers_stack(&self, frames: &[Frame]) -> bool {
        let Some(file) = &self.file else { return true };
        let is_there = |frame: &Frame| {
            Path::new(&frame.file).ends_with(file) && self.line.is_none_or(|line| line == frame.line)
        };
        frames.iter().any(is_there)
    }
}

impl FromStr for Suppression {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let named = |name: &str| {
            ReportKind::from_keyword(name).ok_or_else(|| {
                let hint = suggestion(name, ReportKind::KEYWORDS);
                format!("`{name}` is neither a kind of report nor FILE:LINE{hint}")
            })
        };
        let (kind, place) = match text.split_once('@') {
            Some((kind, place)) if !kind.contains('/') => (Some(named(kind)?), place),
            _ if text.contains(':') => (None, text),
            _ => return Ok(Self { kind: Some(named(text)?), file: None, line: None }),
        };
        let (file, line) = match place.rsplit_once(':') {
            Some((file, line)) => {
                (file, Some(line.parse().map_err(|_| format!("`{line}` in `{text}` is no line number"))?))
            }
            None => (place, None),
        };
        if file.is_empty() || file.rsplit_once(':').is_some_and(|(_, line)| line.parse::<u32>().is_ok()) {
            return Err(format!("`{place}` is not FILE or FILE:LINE"));
        }
        Ok(Self { kind, file: Some(file.trim_start_matches("./").to_owned()), line })
    }
}
