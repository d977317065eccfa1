//! One grid of characters, with its rulers.

use super::legend::{FAINT, Key};
use super::line::StyledLine;
use super::view::{Layer, View};
use super::{escape, pipes};
use crate::draw::excerpt::{Excerpt, Spot, digits, round_stride};
use crate::draw::scene::{Ground, Scene};
use crate::problem::{Family, Point};

pub struct Panel<'a>(View<'a>);

impl<'a> Panel<'a> {
    pub fn new(scene: &'a Scene, excerpt: &'a Excerpt, layer: Layer, moment: Option<u32>) -> Self {
        Self(View {
            scene,
            excerpt,
            layer,
            moment,
            digits: excerpt.digits.max(2),
        })
    }

    /// The columns of the row numbers and the space after them.
    pub fn gutter(scene: &Scene) -> usize {
        digits(scene.whole.rows.end - 1) + 1
    }

    /// The columns of a spot, and the one of them above which its ruler label ends.
    fn pitch(&self) -> (usize, usize) {
        let view = &self.0;
        match (view.layer, view.scene.format.family) {
            (Layer::Map, _) => (1, 1),
            (_, Family::Pipes { .. }) => (view.digits + 2, 2),
            (_, Family::Escape(_)) => (view.digits + 1, view.digits),
        }
    }

    /// The text of the spot at `place`, and its entry in the legend.
    fn spot(&self, spot: Spot, place: Point) -> (String, Key) {
        let (view, spot) = (&self.0, spot.at(self.0.moment));
        match (view.scene.format.family, spot.ground) {
            (Family::Pipes { .. }, Ground::Pipe(sides)) => pipes::spot(view, spot, sides),
            (Family::Escape(glyphs), Ground::Cell(cell)) => {
                escape::spot(view, glyphs, spot, cell, place)
            }
            (Family::Pipes { .. } | Family::Escape(_), _) => {
                unreachable!("a scene has its family's ground")
            }
        }
    }

    pub fn width(&self) -> usize {
        Self::gutter(self.0.scene) + self.0.excerpt.cols * self.pitch().0
    }

    /// Draws the panel, and adds to `legend` each symbol that it uses.
    pub fn lines(&self, legend: &mut Vec<Key>) -> Vec<StyledLine> {
        let View { scene, excerpt, .. } = self.0;
        let mut lines = vec![self.ruler()];
        for row in 0..excerpt.rows {
            let (number, width) = (excerpt.corner((row, 0)).0, Self::gutter(scene) - 1);
            let mut line = StyledLine::styled(&format!("{number:>width$} "), FAINT);
            for (col, spot) in excerpt.row(row).iter().enumerate() {
                let (text, key) = self.spot(*spot, (row, col));
                line.push(&text, key.style);
                if legend.iter().all(|known| known.meaning != key.meaning) {
                    legend.push(key);
                }
            }
            lines.push(line);
        }
        lines
    }

    fn ruler(&self) -> StyledLine {
        let View { scene, excerpt, .. } = self.0;
        let (pitch, anchor) = self.pitch();
        let stride = round_stride((digits(excerpt.area.cols.end) + 1).div_ceil(pitch));
        let mut ruler = StyledLine::default();
        for col in 0..excerpt.cols {
            let number = excerpt.corner((0, col)).1;
            let end = Self::gutter(scene) + col * pitch + anchor;
            if (number / excerpt.block.1).is_multiple_of(stride) && end >= digits(number) {
                let label = StyledLine::styled(&number.to_string(), FAINT);
                ruler.put(end - label.width(), &label);
            }
        }
        ruler
    }
}
