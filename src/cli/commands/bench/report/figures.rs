//! From times to figures, and their stored forms. The fields of these structs are a promise: one may
//! be added at the end, and any other change needs a new [`VERSION`].

use std::time::Duration;

use serde::Serialize;

use super::machine::Machine;
use crate::commands::bench::cache::Cache;
use crate::commands::bench::contest::{Lane, Runner, Timings};
use crate::commands::bench::workload::Workload;
use crate::flags::ENGINES;

const VERSION: u32 = 1;

#[derive(Serialize)]
pub struct Figures {
    version: u32,
    pub machine: Machine,
    pub workloads: Vec<Section>,
}

/// The figures for one workload.
#[derive(Serialize)]
pub struct Section {
    #[serde(flatten)]
    pub about: About,
    pub results: Vec<RunnerRow>,
}

#[derive(Clone, Serialize)]
pub struct About {
    pub workload: String,
    pub problem: &'static str,
    pub bytes: u64,
    pub cases: u64,
    pub cache: Cache,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum RunnerKind {
    #[default]
    Floor,
    Engine,
    Peer,
}

/// The figures for one runner. A peer that failed has none.
#[derive(Clone, Default, Serialize)]
pub struct RunnerRow {
    pub kind: RunnerKind,
    pub name: String,
    pub threads: Option<usize>,
    pub status: &'static str,
    pub detail: Option<String>,
    pub runs: usize,
    pub median_seconds: Option<f64>,
    min_seconds: Option<f64>,
    max_seconds: Option<f64>,
    pub spread: Option<f64>,
    pub gb_per_second: Option<f64>,
    pub cases_per_second: Option<f64>,
    pub speedup: Option<f64>,
    pub times_floor: Option<f64>,
    pub times_gridwave: Option<f64>,
}

impl Figures {
    pub fn new() -> Self {
        Self {
            version: VERSION,
            machine: Machine::this(),
            workloads: Vec::new(),
        }
    }

    pub fn add(&mut self, workload: &Workload, results: &Timings) {
        let rows: Vec<RunnerRow> = (results
            .lanes
            .iter()
            .map(|lane| RunnerRow::of(lane, workload)))
        .collect();
        self.workloads.push(Section {
            about: About {
                workload: workload.name.clone(),
                problem: workload.problem.name(),
                bytes: workload.bytes,
                cases: workload.cases,
                cache: results.cache,
            },
            results: rows.iter().map(|row| row.among(&rows)).collect(),
        });
    }

    pub fn has_failure(&self) -> bool {
        let mut rows = self.workloads.iter().flat_map(|section| &section.results);
        rows.any(|row| row.median_seconds.is_none())
    }

    pub fn to_json(&self) -> anyhow::Result<Vec<u8>> {
        Ok((serde_json::to_string_pretty(self)? + "\n").into())
    }

    /// One record for each row, complete in itself, so that reports can be concatenated.
    pub fn to_csv(&self) -> anyhow::Result<Vec<u8>> {
        #[derive(Serialize)]
        struct Version {
            version: u32,
        }
        let mut csv = csv::Writer::from_writer(Vec::new());
        for section in &self.workloads {
            for row in &section.results {
                let (mut about, mut row) = (section.about.clone(), row.clone());
                defuse(&mut about.workload);
                defuse(&mut row.name);
                let version = self.version;
                csv.serialize((Version { version }, &self.machine, about, row))?;
            }
        }
        Ok(csv.into_inner()?)
    }
}

/// Keeps a spreadsheet from taking `text` for a formula.
fn defuse(text: &mut String) {
    if text.trim_start().starts_with(['=', '+', '-', '@']) {
        text.insert(0, '\'');
    }
}

impl RunnerRow {
    /// The figures that follow from the times of `lane` alone.
    fn of(lane: &Lane, workload: &Workload) -> Self {
        let (kind, name, threads) = match lane.runner {
            Runner::Floor(threads) => (RunnerKind::Floor, "read floor", Some(threads)),
            Runner::Engine(engine, threads) => {
                let named = ENGINES.iter().find(|(_, known)| *known == engine);
                (
                    RunnerKind::Engine,
                    named.map_or("", |named| named.0),
                    Some(threads),
                )
            }
            Runner::Peer(peer) => (RunnerKind::Peer, &*peer.name, None),
        };
        let row = Self {
            kind,
            name: name.into(),
            threads,
            ..Self::default()
        };
        let mut times: Vec<f64> = match &lane.times {
            Ok(times) => times.iter().map(Duration::as_secs_f64).collect(),
            Err(failure) => {
                return Self {
                    status: failure.status,
                    detail: Some(failure.detail.clone()),
                    ..row
                };
            }
        };
        times.sort_by(f64::total_cmp);
        let runs = times.len();
        let (least, most) = (times[0], times[runs - 1]);
        let median = times[(runs - 1) / 2].midpoint(times[runs / 2]);
        let (bytes, cases) = match kind {
            RunnerKind::Floor => (workload.stored_bytes, None),
            RunnerKind::Engine | RunnerKind::Peer => (workload.bytes, Some(workload.cases)),
        };
        Self {
            status: "ok",
            runs,
            median_seconds: Some(median),
            min_seconds: Some(least),
            max_seconds: Some(most),
            spread: (runs > 1).then(|| (most - least) / median),
            gb_per_second: Some(bytes as f64 / 1e9 / median),
            cases_per_second: cases.map(|cases| cases as f64 / median),
            ..row
        }
    }

    /// This row with its ratios to the others of its workload.
    fn among(&self, rows: &[Self]) -> Self {
        let ratio =
            |a: Option<&Self>, b: Option<&Self>| Some(a?.median_seconds? / b?.median_seconds?);
        let one_thread = rows
            .iter()
            .find(|row| row.threads == Some(1) && (row.kind, &row.name) == (self.kind, &self.name));
        // Where there is no floor for as many threads, the one for the most stands in.
        let floors = || rows.iter().filter(|row| row.kind == RunnerKind::Floor);
        let floor = floors().find(|floor| floor.threads == self.threads);
        let floor = floor.or_else(|| floors().next_back());
        let gridwave = Self::yardstick(rows).filter(|_| self.kind == RunnerKind::Peer);
        Self {
            speedup: ratio(one_thread, Some(self)),
            times_floor: ratio(Some(self), floor.filter(|_| self.kind != RunnerKind::Floor)),
            times_gridwave: ratio(Some(self), gridwave),
            ..self.clone()
        }
    }

    /// What peers are compared with: the first engine, on the most threads.
    pub fn yardstick(rows: &[Self]) -> Option<&Self> {
        let engines = || rows.iter().filter(|row| row.kind == RunnerKind::Engine);
        let first = engines().next()?;
        engines().rfind(|row| row.name == first.name)
    }
}

/// `value` to three significant digits, without an exponent.
pub fn rounded(value: f64) -> String {
    let magnitude = if value > 0.0 {
        (value * 1.0005).log10().floor()
    } else {
        2.0
    };
    format!("{value:.*}", (2.0 - magnitude).clamp(0.0, 6.0) as usize)
}
