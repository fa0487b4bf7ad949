//! Turning a fault into a message in the user's terms.

use std::fmt::Write;

use kopt_ir::Loc;
use kopt_launch::{Error, ExceptionSite, Frame};

use super::race::Access;
use super::{Cause, Machine, Place, WorkItem, unflatten};
use crate::ReportKind;
use crate::cell::Cell;
use crate::code::Stop;

/// The most frames of one stack that a message shows.
const MAX_FRAMES: usize = 64;

/// What stopped a work-item, before it is put into words.
pub(super) enum Fault {
    /// What happened, and the label of the allocation that it happened to.
    Plain(String, Option<u32>),
    /// An undefined value, and what it was about to be used for.
    Undefined(Cell, String),
    Race(Race),
    /// An [`Inst::Stop`](crate::code::Inst::Stop), or the same from elsewhere.
    Stop(Stop),
}

/// Two accesses to the byte at `offset` of the allocation with this `label`.
pub(super) struct Race {
    pub kind: ReportKind,
    pub label: u32,
    pub offset: u64,
    pub this: Access,
    pub other: Access,
}

/// Boxed to keep the results of the hot paths small.
pub(super) type Outcome<T = ()> = Result<T, Box<Fault>>;

#[cold]
pub(super) fn fault<T>(text: impl Into<String>) -> Outcome<T> {
    Err(Box::new(Fault::Plain(text.into(), None)))
}

impl Machine<'_, '_> {
    pub(super) fn report(&self, fault: Fault, item: &WorkItem) -> Error {
        let who = self.name_item(item.view.item);
        let stack = self.stack(item.place);
        let start = format!("kernel `{}` faulted", self.kernel);
        Error::fault(match fault {
            Fault::Plain(text, label) => {
                format!(
                    "{start}: {text}\n  by {who}{stack}{}",
                    label.map_or(String::new(), |label| self.birth(label))
                )
            }
            Fault::Stop(Stop::Fault(text)) => format!("{start}: {text}\n  by {who}{stack}"),
            Fault::Stop(Stop::Unsupported(text)) => return Error::refused(format!("{text}{stack}")),
            Fault::Stop(Stop::Throw { kind, message }) => {
                let site = ExceptionSite::new(kind, message, self.frames(item.place));
                let group = unflatten(item.view.group, self.grid);
                return site.raised(self.kernel, group, item.id);
            }
            Fault::Stop(Stop::ThrowFor { kind, message, ids: [group @ .., x, y, z] }) => {
                let site = ExceptionSite::new(kind, message, self.frames(item.place));
                return site.raised(self.kernel, group, [x, y, z]);
            }
            Fault::Undefined(cell, usage) => {
                let (what, source) = match self.tables.cause(cell.origin) {
                    Some((Cause::Uninitialized(label), place)) => {
                        let name = self.code.label(label);
                        let stack = self.stack(place);
                        (
                            "an uninitialized value",
                            format!("\nit was read from {name}{stack}{}", self.birth(label)),
                        )
                    }
                    Some((Cause::Undef, place)) => (
                        "an uninitialized value",
                        format!("\nit comes from a variable that was never set{}", self.stack(place)),
                    ),
                    Some((Cause::Poison(why), place)) => {
                        ("a poison value", format!("\nit comes from {why}{}", self.stack(place)))
                    }
                    None => ("an uninitialized value", String::new()),
                };
                format!("{start}: {what} {usage}\n  by {who}{stack}{source}")
            }
            Fault::Race(Race { kind, label, offset, this, other }) => {
                let side = |access: Access| {
                    let atomic = if access.kind.atomic.is_some() { "an atomic" } else { "a" };
                    let verb = if access.kind.writes { "write" } else { "read" };
                    format!("{atomic} {verb} by {}{}", self.name_item(access.item), self.stack(access.place))
                };
                let hint = match (this.kind.atomic, other.kind.atomic) {
                    (Some(_), Some(_)) => {
                        "the scope of one of the atomics does not include the other work-item"
                    }
                    _ => "no barrier, and no release and acquire, orders them",
                };
                let name = self.code.label(label);
                let birth = self.birth(label);
                let harmless = |why| format!("\n{why}; `--suppress={}` silences such races", kind.keyword());
                let note = match kind {
                    ReportKind::SameValueWrite => harmless("both write the same value"),
                    ReportKind::CasFirstRead => harmless("the read only starts a compare-exchange loop"),
                    _ => String::new(),
                };
                format!(
                    "{start}: data race on byte {offset} of {name}\n{}\nraces with {}\n{hint}{birth}{note}",
                    side(this),
                    side(other)
                )
            }
        })
    }

    /// Where an allocation was made, if that is known.
    fn birth(&self, label: u32) -> String {
        let frames =
            self.code.labels.get(label as usize).map_or(Loc::UNKNOWN, |label| label.loc).frames(self.cx);
        let known = frames.first().filter(|frame| frame.line != 0);
        known.map_or(String::new(), |frame| format!("\nthe memory was allocated\n  in {frame}"))
    }

    pub(super) fn name_item(&self, item: u32) -> String {
        let size: u32 = self.block.iter().product();
        format!(
            "work-item {:?} of workgroup {:?}",
            unflatten(item % size, self.block),
            unflatten(item / size, self.grid)
        )
    }

    /// One line for each frame, each after a line break.
    pub(super) fn stack(&self, place: Place) -> String {
        self.frames(place).iter().fold(String::new(), |mut text, frame| {
            _ = write!(text, "\n  in {frame}");
            text
        })
    }

    pub(super) fn frames(&self, place: Place) -> Vec<Frame> {
        let caller =
            |place: &Place| self.tables.calls.get_index((place.calls as usize).wrapping_sub(1)).copied();
        let mut all = Vec::new();
        for Place { pc, .. } in std::iter::successors(Some(place), caller).take(MAX_FRAMES) {
            let mut inlined = self.code.locs[pc as usize].frames(self.cx);
            if inlined.is_empty() {
                inlined.push(Frame::default());
            }
            let function =
                self.code.functions.iter().filter(|function| function.entry <= pc).max_by_key(|f| f.entry);
            if let (Some(outermost), Some(function)) = (inlined.last_mut(), function)
                && outermost.function.is_empty()
            {
                outermost.function.clone_from(&function.name);
            }
            all.extend(inlined);
        }
        all
    }
}
