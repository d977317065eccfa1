//! The symbols of a panel: their styles, and what the legend says of them.

use anstyle::{AnsiColor, Color, Style};

pub const FAINT: Style = Style::new().dimmed();
pub const WALKER: Style = AnsiColor::Cyan.on_default();
pub const HAZARD: Style = AnsiColor::Red.on_default();
pub const DEN: Style = on(AnsiColor::Black, AnsiColor::Green);
pub const ROUTE: Style = on(AnsiColor::Black, AnsiColor::Cyan);
pub const CUT: Style = on(AnsiColor::BrightWhite, AnsiColor::Red).bold();

const fn on(text: AnsiColor, behind: AnsiColor) -> Style {
    text.on_default().bg_color(Some(Color::Ansi(behind)))
}

/// An entry of the legend.
pub struct Key {
    /// Lower ranks are listed first.
    pub rank: u8,
    pub symbol: char,
    pub style: Style,
    pub meaning: &'static str,
}

pub fn key(rank: u8, symbol: char, style: Style, meaning: &'static str) -> Key {
    Key {
        rank,
        symbol,
        style,
        meaning,
    }
}
