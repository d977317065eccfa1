//! One grid of characters, with its rulers and its legend.
//!
//! Characters alone tell everything; colour only repeats them.

use anstyle::{AnsiColor, Color, Style};
use gridwave::Cell;
use gridwave::internals::side::{DOWN, LEFT, OF_PIPE, RIGHT, UP};

use super::line::Line;
use crate::commands::show::region::Place;
use crate::commands::show::scene::{Ground, Scene};
use crate::commands::show::sheet::{Sheet, Spot, Wave, digits, round_stride};

const FAINT: Style = Style::new().dimmed();
const WALKER: Style = AnsiColor::Cyan.on_default();
const HAZARD: Style = AnsiColor::Red.on_default();
const DEN: Style = on(AnsiColor::Black, AnsiColor::Green);
const ROUTE: Style = on(AnsiColor::Black, AnsiColor::Cyan);
const CUT: Style = on(AnsiColor::BrightWhite, AnsiColor::Red).bold();

const fn on(text: AnsiColor, behind: AnsiColor) -> Style {
    text.on_default().bg_color(Some(Color::Ansi(behind)))
}

/// In the order of the pipe types.
const LIGHT_PIPES: [char; 8] = ['·', '┼', '│', '─', '└', '┌', '┐', '┘'];
const HEAVY_PIPES: [char; 8] = ['•', '╋', '┃', '━', '┗', '┏', '┓', '┛'];

/// What a panel tells of each spot.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layer {
    /// When the walker or the fugitive gets there.
    Walker,
    /// When the hazard gets there.
    Hazard,
    /// Who is there, in one character.
    Map,
}

/// An entry of the legend.
pub struct Key {
    /// Lower ranks are listed first.
    pub rank: u8,
    pub symbol: char,
    pub style: Style,
    pub meaning: &'static str,
}

fn key(rank: u8, symbol: char, style: Style, meaning: &'static str) -> Key {
    Key {
        rank,
        symbol,
        style,
        meaning,
    }
}

pub struct Panel<'a> {
    scene: &'a Scene<'a>,
    sheet: &'a Sheet,
    layer: Layer,
    moment: Option<u32>,
    /// The columns that a time takes.
    digits: usize,
    /// The spots of the walker, and of the step that he is denied.
    head: Option<Place>,
    cut: Option<(Place, u32)>,
}

impl<'a> Panel<'a> {
    pub fn new(scene: &'a Scene, sheet: &'a Sheet, layer: Layer, moment: Option<u32>) -> Self {
        let cut = scene.cut(moment);
        Self {
            scene,
            sheet,
            layer,
            moment,
            digits: sheet.digits.max(2),
            head: moment.and_then(|now| sheet.locate(scene.walker_at(now)?)),
            cut: cut.and_then(|(place, second)| Some((sheet.locate(place)?, second))),
        }
    }

    /// The columns of the row numbers and the space after them.
    pub fn gutter(scene: &Scene) -> usize {
        digits(scene.whole.rows.end - 1) + 1
    }

    /// The columns of a spot, and the one of them above which its ruler label ends.
    fn pitch(&self) -> (usize, usize) {
        match self.layer {
            Layer::Map => (1, 1),
            _ if self.scene.format.is_pipes() => (self.digits + 2, 2),
            _ => (self.digits + 1, self.digits),
        }
    }

    pub fn width(&self) -> usize {
        Self::gutter(self.scene) + self.sheet.cols * self.pitch().0
    }

    /// Draws the panel, and adds to `legend` each symbol that it uses.
    pub fn lines(&self, legend: &mut Vec<Key>) -> Vec<Line> {
        let mut lines = vec![self.ruler()];
        for row in 0..self.sheet.rows {
            let (number, width) = (self.sheet.corner((row, 0)).0, Self::gutter(self.scene) - 1);
            let mut line = Line::styled(&format!("{number:>width$} "), FAINT);
            for (col, spot) in self.sheet.row(row).iter().enumerate() {
                let (text, key) = match spot.ground {
                    Ground::Pipe(openings) => self.pipe(spot.at(self.moment), openings),
                    Ground::Cell(cell) => self.cell(spot.at(self.moment), cell, (row, col)),
                };
                line.push(&text, key.style);
                if legend.iter().all(|known| known.meaning != key.meaning) {
                    legend.push(key);
                }
            }
            lines.push(line);
        }
        lines
    }

    fn ruler(&self) -> Line {
        let (pitch, anchor) = self.pitch();
        let stride = round_stride((digits(self.sheet.region.cols.end) + 1).div_ceil(pitch));
        let mut ruler = Line::default();
        for col in 0..self.sheet.cols {
            let number = self.sheet.corner((0, col)).1;
            let end = Self::gutter(self.scene) + col * pitch + anchor;
            if (number / self.sheet.block.1).is_multiple_of(stride) && end >= digits(number) {
                let label = Line::styled(&number.to_string(), FAINT);
                ruler.put(end - label.width(), &label);
            }
        }
        ruler
    }

    fn pipe(&self, spot: Spot, openings: u8) -> (String, Key) {
        let kind = OF_PIPE.iter().position(|&it| it == openings).unwrap_or(0);
        let (pipes, key) = match spot.walker {
            Some(1) => (HEAVY_PIPES, key(0, '1', ROUTE, "start")),
            Some(_) if self.layer == Layer::Map => (HEAVY_PIPES, key(1, '╋', WALKER, "reached")),
            Some(_) => (HEAVY_PIPES, key(2, '2', WALKER, "reached at hour 2")),
            None if !self.sheet.is_exact() => (LIGHT_PIPES, key(3, '·', FAINT, "none reached")),
            None if openings == 0 => (LIGHT_PIPES, key(4, '·', FAINT, "no pipe")),
            None => (LIGHT_PIPES, key(3, '┼', FAINT, "not reached")),
        };
        let text = if self.layer != Layer::Map {
            let arm = |side| if openings & side != 0 { pipes[3] } else { ' ' };
            let hour = spot.walker.map_or(String::new(), |hour| hour.to_string());
            let rest = arm(RIGHT).to_string().repeat(self.digits - hour.len());
            format!("{}{}{hour}{rest}", arm(LEFT), pipes[kind])
        } else if self.sheet.is_exact() && spot.walker != Some(1) {
            pipes[kind].to_string()
        } else {
            key.symbol.to_string()
        };
        (text, key)
    }

    fn cell(&self, spot: Spot, cell: Cell, place: Place) -> (String, Key) {
        let (mut text, mut entry) = self.content(spot, cell, place);
        let is_landmark = entry.style == ROUTE || entry.style == DEN;
        let arrow = match spot.route {
            Some((_, UP)) => Some('↑'),
            Some((_, DOWN)) => Some('↓'),
            Some((_, LEFT)) => Some('←'),
            Some((_, RIGHT)) => Some('→'),
            _ => None,
        };
        let mut mark = if cell == Cell::Wall { '▒' } else { ' ' };
        if let Some((_, second)) = self.cut.filter(|&(cut, _)| cut == place) {
            if self.layer == Layer::Walker && self.moment.is_none() {
                text = second.to_string();
            }
            (mark, entry) = ('×', key(5, '×', CUT, "cut off here"));
        } else if let Some(arrow) = arrow {
            mark = arrow;
            if !is_landmark {
                let meaning = match self.scene.cut(None) {
                    Some(_) => "the route that comes closest",
                    None => "a shortest route",
                };
                entry = key(4, '→', ROUTE, meaning);
            }
        }
        let text = match self.layer {
            Layer::Map if matches!(entry.symbol, '×' | '→') => mark.to_string(),
            Layer::Map => text,
            _ if cell == Cell::Wall => text.repeat(self.digits + 1),
            _ => format!("{text:>0$}{mark}", self.digits),
        };
        (text, entry)
    }

    /// What a spot of an escape shows, apart from the route.
    fn content(&self, spot: Spot, cell: Cell, place: Place) -> (String, Key) {
        let symbol = |rank, symbol: char, style, meaning| {
            (symbol.to_string(), key(rank, symbol, style, meaning))
        };
        let glyph = |cell| char::from(self.scene.format.glyphs().map_or(b'?', |it| it.glyph(cell)));
        let time = |time: u32, style| (time.to_string(), key(6, '3', style, "reached at second 3"));
        let is_map = self.layer == Layer::Map;
        let wave = match self.layer {
            Layer::Hazard => spot.hazard.map(Wave::Hazard),
            Layer::Walker if self.moment.is_none() => spot.walker.map(Wave::Walker),
            _ => spot.wave(self.moment),
        };
        match (cell, wave) {
            _ if self.head == Some(place) => symbol(0, glyph(Cell::Start), ROUTE, "the walker"),
            (Cell::Wall, _) => symbol(3, '▒', FAINT, "wall"),
            (Cell::Den, _) => symbol(1, glyph(cell), DEN, "den"),
            (_, Some(Wave::Hazard(_))) if self.moment.is_some() => {
                symbol(2, glyph(Cell::Hazard), HAZARD, "hazard")
            }
            (Cell::Start, Some(Wave::Walker(_))) if self.moment.is_none() => {
                symbol(0, glyph(cell), ROUTE, "start")
            }
            (Cell::Hazard, _) => symbol(2, glyph(cell), HAZARD.bold(), "hazard's start"),
            (_, Some(Wave::Walker(_))) if is_map => {
                symbol(7, '+', WALKER, "the walker can get here")
            }
            (_, Some(Wave::Hazard(_))) if is_map => symbol(8, '~', HAZARD, "the hazard is first"),
            (_, Some(Wave::Walker(at))) => time(at, WALKER),
            (_, Some(Wave::Hazard(at))) => time(at, HAZARD),
            (_, None) => symbol(9, '·', FAINT, "not reached"),
        }
    }
}
