//! Printed IR in which values and blocks keep their names from pass to pass.
//!
//! The printer numbers them in order, so erasing one op renames all that follow it, and a plain diff shows the
//! rest of the function. Here two texts are aligned with their names left out, and each name takes the number
//! that stood in its place before. That only renames, so a poor alignment makes a diff longer but hides nothing.

use std::collections::{HashMap, HashSet, VecDeque};
use std::fmt::Write;

use kopt_ir::text::{TokenKind, Tokens};
use similar::DiffOp;

use super::diff::{align, function_name};

#[derive(Default)]
pub(super) struct Listing {
    text: String,
    /// Each line without its indentation and the numbers of its names.
    shapes: Vec<String>,
    /// The numbers that each line's names were given.
    numbers: Vec<Vec<usize>>,
    /// The least number that no listing so far has used.
    unused: usize,
}

impl Listing {
    pub(super) fn text(&self) -> &str {
        &self.text
    }

    /// The listing of the `printed` module, with the names of this one where they fit.
    pub(super) fn followed_by(&self, printed: &str) -> Self {
        let lines: Vec<_> = printed.lines().map(Line::new).collect();
        let shapes: Vec<_> = lines.iter().map(|line| line.spell(|_, _| ()).trim_start().to_owned()).collect();
        let earlier = self.earlier_numbers(&shapes);
        let mut next = Self { shapes, unused: self.unused, ..Self::default() };
        let mut taken = HashSet::new();
        let mut number_like = |earlier: Option<&usize>| {
            earlier.copied().filter(|&number| taken.insert(number)).unwrap_or_else(|| {
                next.unused += 1;
                next.unused - 1
            })
        };

        let lines: Vec<_> = lines.iter().zip(earlier).collect();
        for function in lines.chunk_by(|_, (line, _)| function_name(line.text).is_none()) {
            let mut known = HashMap::new();
            let mut defined = HashSet::new();
            // A block is named by its label, and not by the first branch to it.
            for (line, earlier) in function.iter().filter(|(line, _)| is_label(line.text)) {
                known.entry(line.names[0].1).or_insert_with(|| number_like(earlier.first()));
            }
            for (line, earlier) in function {
                let mut numbers = Vec::new();
                for (position, &(start, name)) in line.names.iter().enumerate() {
                    // The printer uses a name again once the region that had it has ended.
                    if line.defines(start, name) && !defined.insert(name) {
                        known.remove(name);
                    }
                    numbers.push(*known.entry(name).or_insert_with(|| number_like(earlier.get(position))));
                }
                next.text += &line.spell(|text, position| _ = write!(text, "{}", numbers[position]));
                next.text.push('\n');
                next.numbers.push(numbers);
            }
        }
        next
    }

    /// For each of `shapes`, the numbers in the line of this listing that it probably was.
    fn earlier_numbers(&self, shapes: &[String]) -> Vec<&[usize]> {
        let mut earlier = vec![None; shapes.len()];
        // A line that has moved, or a function whose attributes have changed, is looked up among those that left.
        let mut gone = HashMap::<&str, VecDeque<usize>>::new();
        for op in align(&self.shapes, shapes) {
            if let DiffOp::Equal { .. } = op {
                op.old_range().zip(op.new_range()).for_each(|(old, new)| earlier[new] = Some(old));
            } else {
                op.old_range().for_each(|old| gone.entry(key(&self.shapes[old])).or_default().push_back(old));
            }
        }
        let numbers = earlier.into_iter().zip(shapes).map(|(old, shape)| {
            old.or_else(|| gone.get_mut(key(shape))?.pop_front()).map_or(&[][..], |old| &self.numbers[old])
        });
        numbers.collect()
    }
}

/// What a line is recognized by in another place.
fn key(shape: &str) -> &str {
    function_name(shape).unwrap_or(shape)
}

fn is_label(line: &str) -> bool {
    line.trim_start().starts_with('^')
}

struct Line<'a> {
    text: &'a str,
    /// Each `%value` and `^block` outside strings, and where it starts.
    names: Vec<(usize, &'a str)>,
}

impl<'a> Line<'a> {
    fn new(text: &'a str) -> Self {
        // A label's list of predecessors changes whenever a branch does.
        let text = match text.rsplit_once("// ") {
            Some((label, _)) if is_label(text) => label.trim_end(),
            _ => text,
        };
        let names =
            Tokens::of(text).filter(|token| matches!(token.kind, TokenKind::Value | TokenKind::Block));
        Self { text, names: names.map(|name| (name.start, name.text)).collect() }
    }

    /// Whether the `name` at `start` is a result, or an argument that a loop declares.
    fn defines(&self, start: usize, name: &str) -> bool {
        let is_result = self.text.trim_start().starts_with('%') && !self.text[..start].contains('=');
        is_result || self.text[start + name.len()..].starts_with(" = ")
    }

    /// The line with the stem of each name, followed by what `number` writes for its position.
    fn spell(&self, mut number: impl FnMut(&mut String, usize)) -> String {
        let mut text = String::new();
        let mut done = 0;
        for (position, &(start, name)) in self.names.iter().enumerate() {
            text += &self.text[done..start];
            // `%7`, `%arg7` and `^bb7` are numbered as they are; `%cst` and `%cst_7` after an underscore.
            match name.trim_end_matches(|c: char| c.is_ascii_digit()) {
                stem if matches!(stem, "%" | "%arg" | "^bb") || stem.ends_with('_') => text += stem,
                _ => _ = write!(text, "{name}_"),
            }
            number(&mut text, position);
            done = start + name.len();
        }
        text + &self.text[done..]
    }
}
