//! The lines that a pass changed.

use std::hash::Hash;
use std::time::{Duration, Instant};

use similar::{Algorithm, ChangeTag, DiffOp};

use super::html::Lines;

/// The lines shown on either side of a changed one.
const CONTEXT: usize = 3;

/// After so long, what is left of two texts counts as all changed.
const PATIENCE: Duration = Duration::from_millis(500);

#[derive(Default)]
pub(super) struct Diff {
    pub inserted: usize,
    pub deleted: usize,
    pub html: String,
}

impl Diff {
    pub(super) fn new(before: &str, after: &str) -> Self {
        let [before, after] = [before, after].map(|text| text.lines().collect::<Vec<_>>());
        let functions: Vec<_> =
            (0..).zip(&before).filter_map(|(at, line)| Some((at, function_name(line)?))).collect();
        let mut diff = Self::default();
        let mut lines = Lines::default();
        for hunk in similar::group_diff_ops(align(&unindented(&before), &unindented(&after)), CONTEXT) {
            let first_change = hunk.iter().find(|op| !matches!(op, DiffOp::Equal { .. }));
            let start = first_change.map_or(0, |op| op.old_range().start);
            let around = functions[..functions.partition_point(|&(at, _)| at <= start)].last();
            lines.push("b", around.map_or("⋯", |&(_, name)| name));
            for change in hunk.iter().flat_map(|op| op.iter_changes(&before, &after)) {
                diff.inserted += usize::from(change.tag() == ChangeTag::Insert);
                diff.deleted += usize::from(change.tag() == ChangeTag::Delete);
                let tag = match change.tag() {
                    ChangeTag::Delete => "del",
                    ChangeTag::Insert => "ins",
                    ChangeTag::Equal => "span",
                };
                // A line that was kept is shown where it stands now.
                lines.push_code(tag, change.new_index().map_or(change.value(), |index| after[index]));
            }
        }
        Self { html: lines.finish(), ..diff }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.inserted + self.deleted == 0
    }
}

/// An op that a pass has moved into or out of a region is the same op.
fn unindented<'a>(lines: &[&'a str]) -> Vec<&'a str> {
    lines.iter().map(|line| line.trim_start()).collect()
}

/// The runs of lines that are kept, deleted, inserted and replaced.
pub(super) fn align<T: Hash + Ord>(before: &[T], after: &[T]) -> Vec<DiffOp> {
    similar::capture_diff_slices_deadline(Algorithm::Patience, before, after, Some(Instant::now() + PATIENCE))
}

/// The symbol of the function that starts on this line of IR.
pub(super) fn function_name(line: &str) -> Option<&str> {
    let (op, rest) = line.trim_start().split_once(' ')?;
    op.ends_with(".func").then(|| rest[rest.find('@')?..].split('(').next())?
}
