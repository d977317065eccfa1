//! A case as text for a terminal.
//!
//! The picture is the first of these that fits the window:
//! 1. every cell with its times;
//! 2. the same for the part that the walker can get to;
//! 3. a map, at a character for each cell or block of cells, and a close-up with times.

mod line;
mod panel;
#[cfg(test)]
mod tests;

use anstyle::Style;
use console::Term;
use gridwave::Case;
use gridwave::internals::Format;

use super::region::Region;
use super::scene::Scene;
use super::sheet::Sheet;
use super::story;
use line::{Line, flow};
use panel::{Key, Layer, Panel};

/// Windows scroll down, though not sideways, so this many rows are shown in any. It is the
/// largest side that the smaller judges allow.
const SCROLLED_ROWS: usize = 50;
/// The lines under a grid, roughly.
const FOOTER: usize = 10;
/// The columns between two panels.
const GAP: usize = 3;
/// A grid with more cells is abridged even where there is no window.
const MOST_CELLS: usize = 1 << 22;

/// The room for a picture, in characters.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    pub cols: usize,
    pub rows: usize,
}

impl Window {
    /// For a terminal that does not tell its size, and for text that is read in a log.
    pub const STANDARD: Self = Self { cols: 80, rows: 24 };

    /// The window that stdout goes to, if it is a terminal.
    pub fn of_stdout() -> Option<Self> {
        let stdout = Term::stdout();
        let size = stdout.size_checked().map(|(rows, cols)| Self {
            cols: cols.into(),
            rows: rows.into(),
        });
        stdout.is_term().then(|| size.unwrap_or(Self::STANDARD))
    }
}

/// Explains `case`, whole or at one `time`, in lines that fit `window`. Without a window, nothing
/// is left out.
pub fn picture(
    case: &Case,
    format: &Format,
    time: Option<u64>,
    window: Option<Window>,
    colour: bool,
) -> String {
    let scene = Scene::new(case, format);
    let mut page = Page {
        scene: &scene,
        moment: time.map(|time| scene.moment(time)),
        window: window.unwrap_or(Window::STANDARD),
        lines: Vec::new(),
        legend: Vec::new(),
    };
    page.say(&story::heading(&scene), Style::new().bold());
    let left_out = if window.is_none() && scene.ground.len() <= MOST_CELLS {
        page.times(&Sheet::exact(&scene, scene.whole.clone()));
        None
    } else {
        page.fit()
    };

    page.add_legend();
    page.say(&story::verdict(&scene), Style::new());
    if let Some(remark) = time.and_then(|time| story::past_the_end(&scene, time)) {
        page.say(&remark, Style::new());
    }
    if let Some(left_out) = left_out {
        let advice = match scene.ground.len() {
            ..=MOST_CELLS => "Pipe `gridwave show` into `less -S` to see it all, or draw it",
            _ => "`gridwave show` can draw more of it",
        };
        let note = format!("{left_out} {advice} with `-o FILE.svg`.");
        page.say(&note, Style::new().dimmed());
    }
    let mut text = String::new();
    for line in &page.lines {
        line.write(&mut text, colour);
    }
    text
}

/// A picture in the making.
struct Page<'a> {
    scene: &'a Scene<'a>,
    moment: Option<u32>,
    window: Window,
    lines: Vec<Line>,
    legend: Vec<Key>,
}

impl Page<'_> {
    fn say(&mut self, text: &str, style: Style) {
        let lines = story::wrap(text, self.window.cols);
        (self.lines).extend(lines.iter().map(|line| Line::styled(line, style)));
    }

    /// Draws as much as the window has room for, and says what is missing.
    fn fit(&mut self) -> Option<String> {
        let (scene, window) = (self.scene, self.window);
        let unscrolled = window.rows.saturating_sub(FOOTER).max(5);
        let rows = unscrolled.max(SCROLLED_ROWS);
        let cols = window.cols.saturating_sub(Panel::gutter(scene));
        let fits = |region: &Region| region.rows.len() <= rows && region.cols.len() <= cols;
        let regions = [
            scene.whole.clone(),
            scene.stage(self.moment, 4),
            scene.stage(self.moment, 1),
        ];

        let mut sheets = (regions.iter().filter(|region| fits(region)))
            .map(|region| Sheet::exact(scene, region.clone()));
        if let Some(sheet) = sheets.find(|sheet| self.panel_width(sheet) <= window.cols) {
            self.times(&sheet);
            let is_part = sheet.region != scene.whole;
            return is_part.then(|| {
                format!(
                    "Shown are {}: he gets no further in this time.",
                    sheet.region
                )
            });
        }

        let map = match regions.iter().find(|region| fits(region)) {
            Some(region) => Sheet::exact(scene, region.clone()),
            None => Sheet::within(scene, regions[2].clone(), unscrolled, cols),
        };
        self.map(&map);
        let close_up = self.close_up(unscrolled.min(15));
        self.times(&close_up);
        Some(format!("Times are shown only for {}.", close_up.region))
    }

    /// The widest sheet around the focus whose panels fit side by side.
    fn close_up(&self, rows: usize) -> Sheet {
        let (scene, focus) = (self.scene, self.scene.focus(self.moment));
        let room = (self.window.cols + GAP) / self.layers().len();
        let sheet = |cols| Sheet::exact(scene, scene.whole.around(focus, rows, cols));
        let mut sheets = (1..room / 3).rev().map(sheet);
        (sheets.find(|sheet| self.panel_width(sheet) + GAP <= room)).unwrap_or_else(|| sheet(1))
    }

    fn panel_width(&self, sheet: &Sheet) -> usize {
        Panel::new(self.scene, sheet, Layer::Walker, self.moment).width()
    }

    /// The panels with times, and their titles.
    fn layers(&self) -> Vec<(Layer, String)> {
        let walker = |title: &str| (Layer::Walker, title.to_owned());
        match self.moment {
            Some(now) => vec![walker(&story::clock(self.scene, now))],
            None if self.scene.format.is_pipes() => vec![walker("hours")],
            None if !self.scene.has_hazard() => vec![walker("walker")],
            None => vec![walker("walker"), (Layer::Hazard, "hazard".to_owned())],
        }
    }

    fn times(&mut self, sheet: &Sheet) {
        let width = self.panel_width(sheet);
        let top = self.lines.len() + 1;
        for (index, (layer, title)) in self.layers().into_iter().enumerate() {
            let panel = Panel::new(self.scene, sheet, layer, self.moment).lines(&mut self.legend);
            let column = width.max(title.len()) + GAP;
            if index == 0 || column + width > self.window.cols {
                self.add_panel(&title, panel);
            } else {
                let lines = [Line::plain(&title)].into_iter().chain(panel);
                for (left, right) in self.lines[top..].iter_mut().zip(lines) {
                    left.put(column, &right);
                }
            }
        }
    }

    fn map(&mut self, sheet: &Sheet) {
        let title = story::abridgement(self.scene, sheet, "character")
            .map_or("map".to_owned(), |part| format!("map: {part}"));
        let panel = Panel::new(self.scene, sheet, Layer::Map, self.moment).lines(&mut self.legend);
        self.add_panel(&title, panel);
    }

    fn add_panel(&mut self, title: &str, panel: Vec<Line>) {
        self.lines.push(Line::default());
        self.say(title, Style::new());
        self.lines.extend(panel);
    }

    fn add_legend(&mut self) {
        self.legend.sort_by_key(|key| key.rank);
        let entries = self.legend.iter().map(|key| {
            let mut entry = Line::styled(&key.symbol.to_string(), key.style);
            entry.put(2, &Line::plain(key.meaning));
            entry
        });
        self.lines.push(Line::default());
        self.lines.extend(flow(entries, self.window.cols));
    }
}
