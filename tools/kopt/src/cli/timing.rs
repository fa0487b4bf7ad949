//! `--mlir-timing` and `--mlir-pass-statistics`.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use kopt_ir::Body;
use kopt_ir::pass::{Instrumentation, Pass, PassOutcome};

/// Sums the time and the statistics of each pass, over all bodies and threads.
pub(super) struct Totals {
    start: Instant,
    rows: Mutex<BTreeMap<&'static str, Row>>,
}

#[derive(Default)]
struct Row {
    time: Duration,
    statistics: BTreeMap<&'static str, u64>,
}

impl Default for Totals {
    fn default() -> Self {
        Self { start: Instant::now(), rows: Mutex::default() }
    }
}

impl Totals {
    /// Does work that is not a pass, such as parsing, and lists its time under `name`.
    pub(super) fn time<R>(&self, name: &'static str, work: impl FnOnce() -> R) -> R {
        let start = Instant::now();
        let result = work();
        self.rows.lock().unwrap_or_else(PoisonError::into_inner).entry(name).or_default().time +=
            start.elapsed();
        result
    }

    pub(super) fn timing_report(&self) -> String {
        let rows = self.rows.lock().unwrap_or_else(PoisonError::into_inner);
        let total = self.start.elapsed();
        let mut times: Vec<_> = rows.iter().map(|(&name, row)| (name, row.time)).collect();
        times.sort_by_key(|&(_, time)| std::cmp::Reverse(time));
        let rest = total.saturating_sub(times.iter().map(|&(_, time)| time).sum());
        let line = |(name, time): (&str, Duration)| {
            format!("  {:9.4} ({:5.1}%)  {name}\n", time.as_secs_f64(), 100.0 * time.div_duration_f64(total))
        };
        let lines: String = times.into_iter().chain([("Rest", rest), ("Total", total)]).map(line).collect();
        let heading = format!(
            "  Total Execution Time: {:.4} seconds\n\n  ----Wall Time----  ----Name----",
            total.as_secs_f64()
        );
        format!("{}{heading}\n{lines}", banner("Execution time report"))
    }

    pub(super) fn statistics_report(&self) -> String {
        let mut report = banner("Pass statistics report");
        let rows = self.rows.lock().unwrap_or_else(PoisonError::into_inner);
        for (name, row) in rows.iter().filter(|(_, row)| !row.statistics.is_empty()) {
            report += &format!("{name}\n");
            report.extend(
                row.statistics.iter().map(|(statistic, amount)| format!("  (S) {amount} {statistic}\n")),
            );
        }
        report
    }
}

fn banner(title: &str) -> String {
    let rule = format!("==={}===", "-".repeat(73));
    format!("{rule}\n{}\n{rule}\n", format!("{:^79}", format!("... {title} ...")).trim_end())
}

impl Instrumentation for Totals {
    fn after_pass(&self, pass: &dyn Pass, _: &Body, outcome: &PassOutcome) {
        let mut rows = self.rows.lock().unwrap_or_else(PoisonError::into_inner);
        let row = rows.entry(pass.info().name).or_default();
        row.time += outcome.time;
        for &(statistic, amount) in outcome.statistics {
            *row.statistics.entry(statistic).or_default() += amount;
        }
    }
}
