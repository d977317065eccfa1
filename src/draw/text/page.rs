//! The layout of text: a title, panels, a legend and the verdict.
//!
//! The panels are the first of these that fits the screen:
//! 1. every cell with its times;
//! 2. the same for the part that the walker can get to;
//! 3. a map, at a character for each cell or block of cells, and a close-up with times.

use anstyle::Style;

use super::legend::Key;
use super::line::{StyledLine, flow};
use super::options::TextOptions;
use super::panel::Panel;
use super::view::Layer;
use crate::draw::area::Area;
use crate::draw::excerpt::Excerpt;
use crate::draw::scene::Scene;
use crate::draw::story;
use crate::problem::{Family, Size};

/// Screens scroll down, though not sideways, so this many rows are shown in any. It is the
/// largest side that the smaller judges allow.
const SCROLLED_ROWS: usize = 50;
/// The lines under a grid, roughly.
const FOOTER: usize = 10;
/// The columns between two panels.
const GAP: usize = 3;
/// What prose is wrapped to, and panels are set side by side in, where no screen is given.
const STANDARD_SCREEN: Size = Size { rows: 24, cols: 80 };

/// Explains `scene` under a `title`, whole or at one `time`.
pub fn draw(scene: &Scene, title: &str, time: Option<u64>, options: &TextOptions) -> String {
    let mut page = Page {
        scene,
        moment: time.map(|time| scene.moment(time)),
        screen: options.screen.unwrap_or(STANDARD_SCREEN),
        lines: Vec::new(),
        legend: Vec::new(),
    };
    page.say(title, Style::new().bold());
    let left_out = if options.screen.is_some() {
        page.fit()
    } else {
        page.times(&Excerpt::exact(scene, scene.whole.clone()));
        None
    };

    page.add_legend();
    page.say(&story::verdict(scene), Style::new());
    if let Some(remark) = time.and_then(|time| story::past_the_end(scene, time)) {
        page.say(&remark, Style::new());
    }
    if let Some(mut note) = left_out {
        note.extend(options.hint.iter().flat_map(|hint| [" ", hint]));
        page.say(&note, Style::new().dimmed());
    }
    let mut text = String::new();
    for line in &page.lines {
        line.write(&mut text, options.color);
    }
    text
}

/// A picture in the making.
struct Page<'a> {
    scene: &'a Scene,
    moment: Option<u32>,
    screen: Size,
    lines: Vec<StyledLine>,
    legend: Vec<Key>,
}

impl Page<'_> {
    fn say(&mut self, text: &str, style: Style) {
        let lines = story::wrap(text, self.screen.cols);
        (self.lines).extend(lines.iter().map(|line| StyledLine::styled(line, style)));
    }

    /// Draws as much as the screen has room for, and says what is missing.
    fn fit(&mut self) -> Option<String> {
        let (scene, screen) = (self.scene, self.screen);
        let unscrolled = screen.rows.saturating_sub(FOOTER).max(5);
        let rows = unscrolled.max(SCROLLED_ROWS);
        let cols = screen.cols.saturating_sub(Panel::gutter(scene));
        let fits = |area: &Area| area.rows.len() <= rows && area.cols.len() <= cols;
        let areas = [
            scene.whole.clone(),
            scene.stage(self.moment, 4),
            scene.stage(self.moment, 1),
        ];

        let mut excerpts = (areas.iter().filter(|area| fits(area)))
            .map(|area| Excerpt::exact(scene, area.clone()));
        if let Some(excerpt) = excerpts.find(|excerpt| self.panel_width(excerpt) <= screen.cols) {
            self.times(&excerpt);
            let is_part = excerpt.area != scene.whole;
            return is_part.then(|| {
                format!(
                    "Shown are {}: he gets no further in this time.",
                    excerpt.area
                )
            });
        }

        let map = match areas.iter().find(|area| fits(area)) {
            Some(area) => Excerpt::exact(scene, area.clone()),
            None => Excerpt::within(scene, areas[2].clone(), unscrolled, cols),
        };
        self.map(&map);
        let close_up = self.close_up(unscrolled.min(15));
        self.times(&close_up);
        Some(format!("Times are shown only for {}.", close_up.area))
    }

    /// The widest excerpt around the focus whose panels fit side by side.
    fn close_up(&self, rows: usize) -> Excerpt {
        let (scene, focus) = (self.scene, self.scene.focus(self.moment));
        let room = (self.screen.cols + GAP) / self.layers().len();
        let excerpt = |cols| Excerpt::exact(scene, scene.whole.around(focus, rows, cols));
        let mut excerpts = (1..room / 3).rev().map(excerpt);
        (excerpts.find(|excerpt| self.panel_width(excerpt) + GAP <= room))
            .unwrap_or_else(|| excerpt(1))
    }

    fn panel_width(&self, excerpt: &Excerpt) -> usize {
        Panel::new(self.scene, excerpt, Layer::Walker, self.moment).width()
    }

    /// The panels with times, and their titles.
    fn layers(&self) -> Vec<(Layer, String)> {
        let walker = |title: &str| (Layer::Walker, title.to_owned());
        match (self.moment, self.scene.format.family) {
            (Some(now), _) => vec![walker(&story::clock(self.scene, now))],
            (None, Family::Pipes { .. }) => vec![walker("hours")],
            (None, Family::Escape(_)) if !self.scene.has_hazard() => vec![walker("walker")],
            (None, Family::Escape(_)) => {
                vec![walker("walker"), (Layer::Hazard, "hazard".to_owned())]
            }
        }
    }

    fn times(&mut self, excerpt: &Excerpt) {
        let width = self.panel_width(excerpt);
        let top = self.lines.len() + 1;
        for (index, (layer, title)) in self.layers().into_iter().enumerate() {
            let panel = Panel::new(self.scene, excerpt, layer, self.moment).lines(&mut self.legend);
            let column = width.max(title.len()) + GAP;
            if index == 0 || column + width > self.screen.cols {
                self.add_panel(&title, panel);
            } else {
                let lines = [StyledLine::plain(&title)].into_iter().chain(panel);
                for (left, right) in self.lines[top..].iter_mut().zip(lines) {
                    left.put(column, &right);
                }
            }
        }
    }

    fn map(&mut self, excerpt: &Excerpt) {
        let title = story::abridgement(self.scene, excerpt, "character")
            .map_or("map".to_owned(), |part| format!("map: {part}"));
        let panel =
            Panel::new(self.scene, excerpt, Layer::Map, self.moment).lines(&mut self.legend);
        self.add_panel(&title, panel);
    }

    fn add_panel(&mut self, title: &str, panel: Vec<StyledLine>) {
        self.lines.push(StyledLine::default());
        self.say(title, Style::new());
        self.lines.extend(panel);
    }

    fn add_legend(&mut self) {
        self.legend.sort_by_key(|key| key.rank);
        let entries = self.legend.iter().map(|key| {
            let mut entry = StyledLine::styled(&key.symbol.to_string(), key.style);
            entry.put(2, &StyledLine::plain(key.meaning));
            entry
        });
        self.lines.push(StyledLine::default());
        self.lines.extend(flow(entries, self.screen.cols));
    }
}
