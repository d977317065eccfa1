//! What a caller chooses about text.

use crate::problem::Size;

/// How [`Picture::to_text`](crate::draw::Picture::to_text) lays a picture out.
///
/// ```
/// use gridwave::draw::{Picture, TextOptions};
/// use gridwave::{PipeCase, Problem};
///
/// let case = PipeCase::new(1, 500, vec![3; 500], (0, 0), 500)?.into();
/// let picture = Picture::new(&case, Problem::Swea1953).unwrap();
///
/// let text = picture.to_text(&TextOptions::new().fit(24, 80).hint("See pipes.svg."));
/// assert!(text.lines().all(|line| line.chars().count() <= 80));
/// assert!(text.ends_with("See pipes.svg.\n"));
///
/// assert!(picture.to_text(&TextOptions::new().color(true)).contains('\x1b'));
/// # Ok::<(), gridwave::CaseError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct TextOptions {
    /// In characters.
    pub(super) screen: Option<Size>,
    pub(super) color: bool,
    pub(super) hint: Option<String>,
}

impl TextOptions {
    /// Every cell, however large the grid, and no colour.
    pub fn new() -> Self {
        Self::default()
    }

    /// Abridges the grid for a screen of `rows` by `cols` characters, and says what is left out.
    ///
    /// Lines fit any width from 40. The screen is taken to scroll, so a grid of up to 50 rows is
    /// not cut to its height.
    #[must_use]
    pub fn fit(mut self, rows: u16, cols: u16) -> Self {
        let (rows, cols) = (rows.into(), cols.into());
        self.screen = Some(Size { rows, cols });
        self
    }

    /// Whether to colour the text with ANSI escape codes.
    #[must_use]
    pub fn color(mut self, color: bool) -> Self {
        self.color = color;
        self
    }

    /// A sentence to add where something is left out, such as how to see the rest.
    #[must_use]
    pub fn hint(mut self, hint: impl Into<String>) -> Self {
        self.hint = Some(hint.into());
        self
    }
}
