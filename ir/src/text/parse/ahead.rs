//! Reading the functions of a large text on several threads.
//!
//! Threads guess that a function starts wherever the name of a function op stands, and read it on
//! their own. The parser then goes through the text as usual, and takes such a result only when it
//! expects an op at exactly that byte. A guess that is wrong, or fails, is never looked at, so the
//! module and the diagnostics are those of one thread.

use std::ops::Range;

use memchr::memmem;

use super::Parser;
use crate::builtin::Module;
use crate::text::lexer::Lexer;
use crate::text::{MAX_CONSTANT_BYTES, MAX_DEPTH};
use crate::{Block, Body, Loc, Point, Traits};

const BYTES_PER_TASK: usize = 128 << 10;
const BYTES_PER_OP: usize = 50;

/// A guess may use this share of each limit; the parser reads what needs more itself.
const SHARE: usize = 8;

/// A function that was read ahead.
pub(super) struct Guess {
    span: Range<usize>,
    body: Box<Body>,
    constant_bytes: usize,
}

impl Parser<'_> {
    /// Reads the functions in the rest of the text. It is called after the first, when the aliases are known.
    pub(super) fn read_ahead(&mut self) {
        let (start, end) = (self.lex.pos(), self.lex.text().len());
        let ops = (end - start) / BYTES_PER_OP;
        let mut guesses = Vec::new();
        if end - start > 2 * BYTES_PER_TASK && self.cx.is_parallel(ops) {
            let tasks = (start..end)
                .step_by(BYTES_PER_TASK)
                .map(|from| from..end.min(from + BYTES_PER_TASK))
                .collect();
            guesses.extend(self.cx.map_parallel(tasks, ops, |range| self.guess(range)).into_iter().flatten());
            guesses.reverse();
        }
        self.guesses = Some(guesses);
    }

    /// The functions that seem to start in `range`.
    fn guess(&self, range: Range<usize>) -> Vec<Guess> {
        let cx = self.cx;
        let text = self.lex.text();
        let defs = cx.registry().dialects().iter().flat_map(|dialect| dialect.all_ops());
        let names = defs.filter(|def| def.traits.contains(Traits::FUNCTION)).map(|def| def.name);
        let found = names.flat_map(|name| memmem::find_iter(&text.as_bytes()[range.clone()], name));
        let with_quote = |at: usize| at - usize::from(text.as_bytes()[..at].ends_with(b"\""));
        let mut starts: Vec<_> = found.map(|at| with_quote(range.start + at)).collect();
        starts.sort_unstable();

        let mut p = Parser::new(cx, text, self.origin, self.options, Module::empty(cx, Loc::UNKNOWN));
        p.aliases = self.aliases.definitions();
        (p.guesses, p.depth) = (Some(Vec::new()), MAX_DEPTH - MAX_DEPTH / SHARE);
        p.constant_bytes = MAX_CONSTANT_BYTES - MAX_CONSTANT_BYTES / SHARE;
        let mut guesses = Vec::<Guess>::new();
        for start in starts {
            let line = text.as_bytes()[..start].iter().rev().find(|byte| !matches!(byte, b' ' | b'\t'));
            if line == Some(&b'\n') && guesses.last().is_none_or(|last| last.span.end <= start) {
                let Some(guess) = p.guess_at(start) else { break };
                guesses.push(guess);
            }
        }
        guesses
    }

    fn guess_at(&mut self, start: usize) -> Option<Guess> {
        let block = self.body.entry()?;
        let before = self.constant_bytes;
        self.lex = Lexer::new(self.lex.text(), start);
        self.op(block).ok()?;
        let op = self.body.last_op(block)?;
        let stands_alone = self.body.operands(op).is_empty()
            && self.body.results(op).is_empty()
            && !self.aliases.has_identities();
        let body = self.body.take_body(op).filter(|_| stands_alone)?;
        Some(Guess { span: start..self.lex.last_end(), body, constant_bytes: self.constant_bytes - before })
    }

    /// Appends to `block` the function that was read from here, if there is one.
    #[inline]
    pub(super) fn take_guess(&mut self, block: Block) -> bool {
        let pos = self.lex.pos();
        while let Some(guess) =
            self.guesses.as_mut().and_then(|guesses| guesses.pop_if(|guess| guess.span.start <= pos))
        {
            if guess.span.start == pos
                && self.depth <= MAX_DEPTH - MAX_DEPTH / SHARE
                && self.constant_bytes + guess.constant_bytes <= MAX_CONSTANT_BYTES
                && matches!(self.default_dialect, "" | "builtin")
            {
                self.constant_bytes += guess.constant_bytes;
                self.lex.advance_to(guess.span.end);
                let op = self.body.adopt_with(guess.body, &[], &[], &[]);
                self.body.insert(op, Point::End(block));
                return true;
            }
        }
        false
    }
}
