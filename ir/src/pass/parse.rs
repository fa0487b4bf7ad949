//! The text of pipelines: `anchor(pass, pass{option=value other="a b"}, anchor(...), repeat(...))`.

use std::sync::Arc;

use super::pipeline::{ANY, MAX_ITERATIONS, REPEAT, Step};
use super::{On, Pass, Pipeline};
use crate::{Context, Diagnostic, Loc, Result, Traits};

/// How deeply pipelines may nest.
const MAX_DEPTH: usize = 256;

impl Pipeline {
    /// Parses `anchor(steps)`.
    pub fn parse(cx: &Context, text: &str) -> Result<Self> {
        let mut parser = Parser { cx, text, rest: text };
        let anchor = parser.name();
        if !parser.eat('(') {
            let error = parser.error("expected the pipeline to be wrapped with its anchor");
            return Err(error.with_help("write it as 'builtin.module(...)'"));
        }
        let pipeline = parser.nested(anchor, 0)?;
        parser.finish(pipeline)
    }

    /// Parses steps that are separated by commas, for a pipeline on `anchor`.
    pub fn parse_steps(cx: &Context, anchor: &str, text: &str) -> Result<Self> {
        let mut parser = Parser { cx, text, rest: text };
        let pipeline = parser.steps(anchor, 0)?;
        parser.finish(pipeline)
    }
}

struct Parser<'a> {
    cx: &'a Context,
    text: &'a str,
    rest: &'a str,
}

impl<'a> Parser<'a> {
    fn error(&self, message: impl std::fmt::Display) -> Diagnostic {
        let column = self.text[..self.text.len() - self.rest.len()].chars().count() + 1;
        Diagnostic::error(Loc::UNKNOWN, format!("{message} (pass pipeline, column {column})"))
    }

    fn finish(mut self, pipeline: Pipeline) -> Result<Pipeline> {
        self.rest = self.rest.trim_start();
        if self.rest.is_empty() { Ok(pipeline) } else { Err(self.error("expected the end of the pipeline")) }
    }

    fn eat(&mut self, token: char) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    fn take(&mut self, length: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        taken
    }

    fn name(&mut self) -> &'a str {
        self.rest = self.rest.trim_start();
        self.take(
            self.rest.find(|c: char| c.is_whitespace() || "(){},=".contains(c)).unwrap_or(self.rest.len()),
        )
    }

    /// The rest of `anchor(steps)`, after the parenthesis.
    fn nested(&mut self, anchor: &str, depth: usize) -> Result<Pipeline> {
        let registry = self.cx.registry();
        if anchor != ANY && !registry.op(anchor).is_some_and(|op| op.traits.contains(Traits::ISOLATED)) {
            let anchors = registry.dialects().iter().flat_map(|dialect| dialect.all_ops());
            let anchors = anchors.filter(|op| op.traits.contains(Traits::ISOLATED)).map(|op| op.name);
            let error = self.error(format_args!(
                "'{anchor}' is no anchor: passes run on ops that are isolated from above"
            ));
            return Err(error.with_nearest(anchor, anchors.chain([ANY])));
        }
        let pipeline = self.steps(anchor, depth)?;
        if self.eat(')') { Ok(pipeline) } else { Err(self.error("expected ',' or ')'")) }
    }

    fn steps(&mut self, anchor: &str, depth: usize) -> Result<Pipeline> {
        if depth == MAX_DEPTH {
            return Err(self.error(format_args!("pipelines may nest at most {MAX_DEPTH} deep")));
        }
        let mut pipeline = Pipeline::on(anchor);
        let mut more = !matches!(self.rest.trim_start().chars().next(), None | Some(')'));
        while more {
            let name = self.name();
            let step = if name == REPEAT {
                self.repeat(depth + 1)?
            } else if self.eat('(') {
                Step::Nested(self.nested(name, depth + 1)?)
            } else {
                Step::Pass(self.pass(name, anchor)?)
            };
            pipeline.steps.push(step);
            more = self.eat(',');
        }
        Ok(pipeline)
    }

    /// The rest of `repeat{max=N}(steps)`, after the word.
    fn repeat(&mut self, depth: usize) -> Result<Step> {
        let mut max = MAX_ITERATIONS;
        if self.eat('{') {
            let is_max = self.name() == "max" && self.eat('=');
            match self.name().parse() {
                Ok(number) if is_max && self.eat('}') => max = number,
                _ => return Err(self.error(format_args!("expected '{REPEAT}{{max=NUMBER}}'"))),
            }
        }
        if !self.eat('(') {
            return Err(self.error("expected '(' and the passes to repeat"));
        }
        let steps = self.steps(ANY, depth)?.steps;
        if !steps.iter().all(Step::is_local) {
            return Err(self.error(format_args!("'{REPEAT}' takes only passes that run on functions")));
        }
        if self.eat(')') { Ok(Step::Repeat { steps, max }) } else { Err(self.error("expected ',' or ')'")) }
    }

    fn pass(&mut self, name: &str, anchor: &str) -> Result<Arc<dyn Pass>> {
        let passes = self.cx.registry().passes();
        let Some(def) = passes.iter().find(|def| def.info.name == name) else {
            let message =
                if name.is_empty() { "expected a pass".to_owned() } else { format!("unknown pass '{name}'") };
            return Err(self.error(message).with_nearest(name, passes.iter().map(|def| def.info.name)));
        };
        let is_module =
            self.cx.registry().op(anchor).is_none_or(|op| op.traits.contains(Traits::SYMBOL_TABLE));
        if def.info.on == On::Module && !is_module {
            return Err(self.error(format_args!("the pass '{name}' runs on a module, not on '{anchor}'")));
        }
        let mut pass = (def.make)();
        if self.eat('{') {
            while !self.eat('}') {
                self.option(&mut *pass)?;
            }
        }
        pass.check_options(self.cx)?;
        Ok(pass.into())
    }

    fn option(&mut self, pass: &mut dyn Pass) -> Result<()> {
        let key = self.name();
        let info = pass.info();
        if key.is_empty() {
            return Err(self.error("expected an option or '}'"));
        }
        let Some(index) = info.options.iter().position(|&(name, _)| name == key) else {
            let error = self.error(format_args!("the pass '{}' has no option '{key}'", info.name));
            return Err(error.with_nearest(key, info.options.iter().map(|&(name, _)| name)));
        };
        let value = if self.eat('=') { self.value()? } else { String::new() };
        let wrong = |expected| {
            self.error(format_args!("the option '{key}' of '{}' takes {expected}, not '{value}'", info.name))
        };
        pass.options_mut()[index].set(&value).map_err(wrong)
    }

    fn value(&mut self) -> Result<String> {
        let Some(quote) = self.rest.chars().next().filter(|c| matches!(c, '"' | '\'')) else {
            let mut depth = 0usize;
            let end = self.rest.find(|c: char| {
                let ends = depth == 0 && (c == '}' || c.is_whitespace());
                depth = (depth + usize::from(c == '{')).saturating_sub(usize::from(c == '}'));
                ends
            });
            let text = self.take(end.unwrap_or(self.rest.len()));
            return Ok(text
                .strip_prefix('{')
                .and_then(|inner| inner.strip_suffix('}'))
                .unwrap_or(text)
                .to_owned());
        };
        let mut pieces = Vec::new();
        while let Some(inside) = self.rest.strip_prefix(quote) {
            let (piece, rest) =
                inside.split_once(quote).ok_or_else(|| self.error("this quote is never closed"))?;
            pieces.push(piece);
            self.rest = rest;
        }
        Ok(pieces.join(&quote.to_string()))
    }
}
