//! The figures as an SVG bar chart: a group of bars for each workload, on the most threads.
//!
//! The scale is linear and starts at zero, so lengths can be compared. Each bar has its name and
//! value beside it, so nothing depends on telling colours apart. The chart brings its own
//! background, light or dark as the viewer prefers, and so can be read on any page.

use std::fmt::Display;

use indicatif::DecimalBytes;

use super::figures::{Figures, RunnerKind, RunnerRow, Section, rounded};
use crate::message::counted;

const WIDTH: f64 = 820.0;
const MARGIN: f64 = 24.0;
/// Where the bars start, and where the longest ends.
const LEFT: f64 = 244.0;
const RIGHT: f64 = WIDTH - 64.0;
/// From one bar to the next, and the room above and below a group.
const PITCH: f64 = 17.0;
const PADDING: f64 = 9.0;

const STYLE: &str = "\
text{font-family:system-ui,-apple-system,'Segoe UI',Helvetica,Arial,sans-serif;font-size:12px;fill:#1f2328}
.title{font-size:18px}.name{font-size:13px}.title,.name,.strong{font-weight:600}.end{text-anchor:end}
.card{fill:#fff;stroke:#d1d9e0}.rule{fill:#e6eaef}.muted{fill:#59636e}.floor{fill:#c8d1da}
.auto{fill:#0969da}.ring{fill:#e16f24}.bitset{fill:#1b9e8f}.peer{fill:#8250df}
@media(prefers-color-scheme:dark){text{fill:#f0f6fc}
.card{fill:#0d1117;stroke:#3d444d}.rule{fill:#262c36}.muted{fill:#9198a1}.floor{fill:#3d444d}
.auto{fill:#4493f8}.ring{fill:#f0883e}.bitset{fill:#39c5b2}.peer{fill:#ab7df8}}";

pub fn draw(report: &Figures) -> String {
    let groups: Vec<Vec<&RunnerRow>> = report.workloads.iter().map(bars_of).collect();
    let speeds = groups.iter().flatten().filter_map(|row| row.gb_per_second);
    let mut chart = Chart {
        body: String::new(),
        y: MARGIN + 14.0,
        fastest: speeds.fold(f64::MIN_POSITIVE, f64::max),
    };
    let threads = groups.iter().flatten().filter_map(|row| row.threads).max();
    let threads = counted(threads.unwrap_or(1) as u64, "thread");
    let title = format!("Gigabytes of input solved per second, on {threads}");
    chart.text("title", MARGIN, &title);
    chart.y += 21.0;
    chart.text(
        "muted",
        MARGIN,
        format_args!("{}. Longer is faster.", report.machine),
    );
    chart.y += 16.0;
    for (section, bars) in report.workloads.iter().zip(&groups) {
        chart.group(section, bars);
    }
    chart.rule();
    chart.y += 22.0;
    let key = "Medians. The read floor is the speed of only reading the same file.";
    chart.text("muted", MARGIN, key);
    let rows = groups.iter().take(1).flatten();
    for (number, peer) in (1..).zip(rows.filter(|row| row.kind == RunnerKind::Peer)) {
        chart.y += PITCH;
        chart.text(
            "muted",
            MARGIN,
            format_args!("peer {number}: {}", cut(&peer.name, 100)),
        );
    }
    let (height, body) = (chart.y + MARGIN - 4.0, chart.body);
    let (card_width, card_height) = (WIDTH - 1.0, height - 1.0);
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}" role="img">
<title>{title}</title>
<style>{STYLE}</style>
<rect class="card" x=".5" y=".5" width="{card_width}" height="{card_height}" rx="8"/>
{body}</svg>
"#
    )
}

/// Each runner's row for the most threads, which is its last.
fn bars_of(section: &Section) -> Vec<&RunnerRow> {
    let is_same = |a: &RunnerRow, b: &RunnerRow| {
        a.kind == b.kind && a.name == b.name && a.threads < b.threads
    };
    let runners = section.results.chunk_by(is_same);
    runners.filter_map(<[RunnerRow]>::last).collect()
}

struct Chart {
    body: String,
    /// How far down the drawing has got.
    y: f64,
    fastest: f64,
}

impl Chart {
    fn group(&mut self, Section { about, .. }: &Section, bars: &[&RunnerRow]) {
        self.rule();
        let top = self.y + PADDING;
        self.y = top + 13.0;
        self.text("name", MARGIN, cut(&about.workload, 18));
        self.y += PITCH;
        let size = match about.bytes {
            bytes @ 10_000_000..1_000_000_000 => format!("{:.0} MB", bytes as f64 / 1e6),
            bytes => DecimalBytes(bytes).to_string(),
        };
        let cache = about.cache.remark();
        self.text(
            "muted",
            MARGIN,
            format_args!("{}, {size}{cache}", about.problem),
        );
        self.y = top;
        let mut peers = 0;
        for bar in bars {
            peers += usize::from(bar.kind == RunnerKind::Peer);
            match bar.kind {
                RunnerKind::Floor => self.bar(bar, "floor", &bar.name),
                RunnerKind::Engine => self.bar(bar, &bar.name, &bar.name),
                RunnerKind::Peer => self.bar(bar, "peer", &format!("peer {peers}")),
            }
        }
        self.y += PADDING;
    }

    fn bar(&mut self, row: &RunnerRow, class: &str, label: &str) {
        let weight = if class == "auto" { "strong" } else { "muted" };
        let top = self.y + 2.0;
        self.y += 13.0;
        self.text(&format!("end {weight}"), LEFT - 8.0, label);
        match row.gb_per_second {
            Some(speed) => {
                let length = ((RIGHT - LEFT) * speed / self.fastest).max(1.0);
                self.body += &format!(
                    r#"<rect class="{class}" x="{LEFT}" y="{top}" width="{length:.1}" height="13" rx="2"/>"#
                );
                self.text(weight, LEFT + length + 6.0, rounded(speed));
            }
            None => self.text("muted", LEFT, row.status),
        }
        self.y += PITCH - 13.0;
    }

    fn rule(&mut self) {
        let (y, width) = (self.y, WIDTH - 2.0 * MARGIN);
        self.body +=
            &format!(r#"<rect class="rule" x="{MARGIN}" y="{y}" width="{width}" height="1"/>"#);
    }

    fn text(&mut self, class: &str, x: f64, text: impl Display) {
        let text = text.to_string().replace('&', "&amp;");
        let (y, text) = (self.y, text.replace('<', "&lt;").replace('>', "&gt;"));
        self.body += &format!("<text class=\"{class}\" x=\"{x:.1}\" y=\"{y}\">{text}</text>\n");
    }
}

/// `text`, or if it has more than `most` characters its end, which tells paths and commands apart.
fn cut(text: &str, most: usize) -> String {
    match text.chars().count().checked_sub(most + 1) {
        Some(excess) => "…".chars().chain(text.chars().skip(excess + 2)).collect(),
        None => text.into(),
    }
}
