//! `--report`: one self-contained page that shows what each pass did. It has no script.

mod code;
mod colour;
mod diff;
mod html;
mod listing;
mod messages;
mod source;

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use kopt_ir::pass::{Instrumentation, Pass, PassOutcome, Pipeline, Schedule};
use kopt_ir::text::PrintOptions;
use kopt_ir::{Body, Result, Version};

use self::diff::Diff;
use self::html::{Lines, escape};
use self::listing::Listing;
use crate::compilation::Emission;
use crate::{Compilation, Message};

/// The page of `--report`. Once it is [attached](Self::attach), it records the passes as they run.
#[derive(Default)]
pub struct Report(Mutex<Record>);

#[derive(Default)]
struct Record {
    /// The module before the first step, as HTML.
    first: String,
    /// The module after the last step, and its ops.
    listing: Listing,
    ops: usize,
    /// The version of the module that the running step started from.
    version: Option<Version>,
    steps: Vec<Step>,
    /// One for each unit that code was made for.
    emissions: Vec<Emission>,
}

struct Step {
    /// With its options.
    pass: String,
    time: Duration,
    ops_before: usize,
    /// The op count and the diff, unless the pass failed.
    after: Option<(usize, Diff)>,
}

impl Report {
    /// Records the passes of `compilation`, and the code that it emits.
    pub fn attach(self: &Arc<Self>, compilation: &mut Compilation) {
        compilation.instrument(self.clone());
        let report = self.clone();
        compilation.watch_emission(Box::new(move |emission| report.record().emissions.push(emission)));
    }

    fn record(&self) -> MutexGuard<'_, Record> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The page for a compilation of `inputs` that gave `messages`.
    pub fn page(&self, inputs: &[PathBuf], messages: &[Message]) -> String {
        let title = escape(&super::args::names(inputs));
        format!(
            "<!doctype html>\n<html lang=en>\n<meta charset=utf-8>\n\
             <meta name=viewport content=\"width=device-width\">\n\
             <title>kopt: {title}</title>\n<style>\n{}</style>\n<h1>{title}</h1>\n{}</html>\n",
            include_str!("style.css"),
            self.record().html(inputs, &messages::html(inputs, messages)),
        )
    }
}

impl Record {
    fn html(&self, inputs: &[PathBuf], messages: &str) -> String {
        let code = self.code_html(inputs);
        let Some(Step { ops_before, .. }) = self.steps.first() else {
            return format!("<p>No pass ran.</p>\n{messages}{code}");
        };
        let times = || self.steps.iter().map(|step| step.time);
        let total = milliseconds(times().sum());
        let emission = self.emission_total();
        let longest = times().chain(emission.map(|(_, time)| time)).max().unwrap_or_default();
        let mut rows: String = self.steps.iter().map(|step| step.html(longest)).collect();
        let mut then = String::new();
        if let Some((name, time)) = emission {
            rows += &format!("<div class=row>{}</div>\n", cells(name, "", "", "", time, longest));
            then = format!(" {name} took {:.2} ms to make <a href=#code>the code</a>.", milliseconds(time));
        }
        let pipeline: Vec<_> = self.steps.iter().map(|step| step.pass.as_str()).collect();
        let idle = self.steps.iter().filter(|step| step.changes_nothing()).count();
        format!(
            "<p><a href=#passes>{count} passes</a> took {total:.2} ms, and turned {ops_before} ops into {ops}.{then}</p>\n\
             {messages}<section id=passes>\n<h2>Passes</h2>\n\
             <p>Open a pass to see what it changed. Values and blocks keep their names from pass to pass.</p>\n\
             <input type=checkbox id=all> <label for=all>Also show the {idle} that changed nothing</label>\n\
             <div class=\"row head\"><span>pass</span><span>lines</span><span>ops</span><span>ms</span></div>\n\
             {rows}</section>\n{code}<h2>Pipeline and IR</h2>\n\
             <details><summary>The passes that ran, for <code>--pass-pipeline</code></summary>\
             <pre>builtin.module({pipeline})</pre></details>\n\
             <details><summary>The IR at the start</summary>{first}</details>\n\
             <details><summary>The IR at the end</summary>{last}</details>\n",
            count = self.steps.len(),
            ops = self.ops,
            pipeline = escape(&pipeline.join(",")),
            first = self.first,
            last = self.listing_html(),
        )
    }

    /// Who made the code, and in what time.
    fn emission_total(&self) -> Option<(&'static str, Duration)> {
        let name = if self.emissions.first()?.uses_llvm { "LLVM" } else { "The emitter" };
        Some((name, self.emissions.iter().map(|emission| emission.time).sum()))
    }

    fn code_html(&self, inputs: &[PathBuf]) -> String {
        if self.emissions.is_empty() {
            return String::new();
        }
        let table = |emission: &Emission| match &emission.assembly {
            Ok(assembly) => code::html(inputs, assembly),
            Err(error) => format!("<p>It cannot be shown as text: {}</p>", escape(error)),
        };
        format!(
            "<section id=code>\n<details open><summary><h2>Code</h2></summary>\n\
             <p>This is the code as <code>-g</code> gives it, whose instructions may come in another order.</p>\n\
             {}</details></section>\n",
            self.emissions.iter().map(table).collect::<String>()
        )
    }

    fn listing_html(&self) -> String {
        let mut lines = Lines::default();
        self.listing.text().lines().for_each(|line| lines.push_code("span", line));
        lines.finish()
    }

    /// Moves on to `module`, and gives how it differs from the last one.
    fn advance(&mut self, module: &Body) -> Diff {
        let options = PrintOptions::default().elide_elements_above(Some(64));
        let listing = self.listing.followed_by(&module.print(&options));
        let diff = Diff::new(self.listing.text(), listing.text());
        (self.listing, self.ops) = (listing, count_ops(module));
        diff
    }
}

impl Step {
    fn changes_nothing(&self) -> bool {
        self.after.as_ref().is_some_and(|(_, diff)| diff.is_empty())
    }

    fn html(&self, longest: Duration) -> String {
        let (name, options) = self.pass.split_at(self.pass.find('{').unwrap_or(self.pass.len()));
        let cells = |lines: &str, ops: &str| cells(name, options, lines, ops, self.time, longest);
        match &self.after {
            None => format!("<div class=\"row failed\">{}</div>\n", cells("", "failed")),
            Some((ops, diff)) if diff.is_empty() => {
                format!("<div class=\"row same\">{}</div>\n", cells("", &ops.to_string()))
            }
            Some((ops, Diff { inserted, deleted, html })) => format!(
                "<details><summary class=\"row changed\">{}</summary>{html}</details>\n",
                cells(
                    &format!("<ins>+{inserted}</ins> <del>−{deleted}</del>"),
                    &format!("{} → {ops}", self.ops_before)
                )
            ),
        }
    }
}

/// The cells of one row of the table of passes. `lines` and `ops` are HTML.
fn cells(name: &str, options: &str, lines: &str, ops: &str, time: Duration, longest: Duration) -> String {
    format!(
        "<code>{}<small>{}</small></code><span>{lines}</span><span>{ops}</span><span>{:.3}</span>\
         <span class=bar style=\"width:{:.0}%\"></span>",
        escape(name),
        escape(options),
        milliseconds(time),
        100.0 * time.div_duration_f64(longest.max(Duration::from_nanos(1))),
    )
}

impl Instrumentation for Report {
    fn schedule(&self) -> Schedule {
        Schedule::Lockstep
    }

    fn before_step(&self, pass: &dyn Pass, _: &Pipeline, module: &Body) -> Result<()> {
        let record = &mut *self.record();
        if record.steps.is_empty() {
            record.advance(module);
            record.first = record.listing_html();
        }
        record.version = Some(module.version());
        record.steps.push(Step {
            pass: pass.to_string(),
            time: Duration::ZERO,
            ops_before: record.ops,
            after: None,
        });
        Ok(())
    }

    fn after_pass(&self, _: &dyn Pass, _: &Body, outcome: &PassOutcome) {
        if let Some(step) = self.record().steps.last_mut() {
            step.time += outcome.time;
        }
    }

    fn after_step(&self, _: &dyn Pass, module: &Body) -> Result<()> {
        let record = &mut *self.record();
        let diff =
            if record.version == Some(module.version()) { Diff::default() } else { record.advance(module) };
        if let Some(step) = record.steps.last_mut() {
            step.after = Some((record.ops, diff));
        }
        Ok(())
    }
}

fn count_ops(ir: &Body) -> usize {
    ir.walk().count() + ir.bodies().map(|(_, body)| count_ops(body)).sum::<usize>()
}

fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1e3
}
