//! The figures for people, a workload at a time.

use indicatif::{DecimalBytes, HumanCount};

use super::figures::{Figures, RunnerKind, RunnerRow, Section, rounded};
use crate::message::counted;

/// What ends the table.
pub const KEY: &str = "
spread: slowest run less fastest, over the median. speed-up: over one thread.
x floor: the time taken, over that of only reading the file.
";

#[rustfmt::skip]
const HEADINGS: [&str; 7] = ["threads", "GB/s", "cases/s", "median", "spread", "speed-up", "x floor"];

/// The part for the latest workload, under the machine's name if it is the first.
pub fn latest(report: &Figures) -> String {
    match &report.workloads[..] {
        [] => String::new(),
        [only] => format!("{}\n{}", report.machine, section(only)),
        [.., latest] => section(latest),
    }
}

fn section(Section { about, results }: &Section) -> String {
    let mut text = format!(
        "\n{}: {}, {}, {} case{}, {}{}\n",
        about.workload,
        about.problem,
        DecimalBytes(about.bytes),
        HumanCount(about.cases),
        if about.cases == 1 { "" } else { "s" },
        counted(results[0].runs as u64, "run"),
        about.cache.remark(),
    );
    text += &line("", HEADINGS.map(Into::into));
    let (peers, others): (Vec<&RunnerRow>, Vec<&RunnerRow>) =
        results.iter().partition(|row| row.kind == RunnerKind::Peer);
    for row in others {
        text += &line(&row.name, cells(row));
    }
    // A command can be any length, so it goes below the columns.
    let mut notes = String::new();
    for (number, peer) in (1..).zip(peers) {
        let label = format!("peer {number}");
        text += &line(&label, cells(peer));
        notes += &format!("  {label}, `{}`: {}\n", peer.name, outcome(peer, results));
    }
    text + &notes
}

fn line(label: &str, cells: [String; 7]) -> String {
    let cells: String = cells.iter().map(|cell| format!(" {cell:>8}")).collect();
    format!("  {label:<10}{}\n", cells.trim_end())
}

fn cells(row: &RunnerRow) -> [String; 7] {
    let cell = |value: Option<f64>, show: fn(f64) -> String| value.map(show).unwrap_or_default();
    [
        row.threads
            .map(|threads| threads.to_string())
            .unwrap_or_default(),
        row.gb_per_second.map_or_else(|| row.status.into(), rounded),
        cell(row.cases_per_second, |rate| {
            scaled(rate, &["", "k", "M", "G"])
        }),
        cell(row.median_seconds, |seconds| {
            scaled(seconds * 1e6, &[" µs", " ms", " s"])
        }),
        cell(row.spread, |spread| format!("{:.0}%", 100.0 * spread)),
        cell(row.speedup, rounded),
        cell(row.times_floor, rounded),
    ]
}

fn outcome(peer: &RunnerRow, rows: &[RunnerRow]) -> String {
    match peer.times_gridwave.zip(RunnerRow::yardstick(rows)) {
        Some((ratio, engine)) => {
            let threads = counted(engine.threads.unwrap_or(1) as u64, "thread");
            format!(
                "right, in {} times the time of {} on {threads}",
                rounded(ratio),
                engine.name
            )
        }
        None => format!(
            "{}: {}",
            peer.status,
            peer.detail.as_deref().unwrap_or_default()
        ),
    }
}

/// `value` in the largest of `units` that it fills. Each is a thousand of the one before.
fn scaled(mut value: f64, units: &[&str]) -> String {
    let mut unit = 0;
    while value >= 999.5 && unit + 1 < units.len() {
        (value, unit) = (value / 1000.0, unit + 1);
    }
    rounded(value) + units[unit]
}
