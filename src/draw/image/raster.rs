//! A drawing as pixels, with smooth edges.

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster};

use super::drawing::{Colour, Drawing, Figure, Font, Pixel, Rect, blend};

/// Pixels, row by row.
pub struct Raster {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<Colour>,
}

impl Raster {
    pub fn of(drawing: &Drawing) -> Self {
        let (width, height) = (drawing.width as usize, drawing.height as usize);
        let mut raster = Self {
            width,
            height,
            pixels: vec![drawing.background; width * height],
        };
        for (figure, colour) in &drawing.figures {
            match figure {
                Figure::Box { rect, radius } => raster.fill(*rect, *radius, *colour),
                Figure::Text { at, font, text } => raster.write(*at, *font, text, *colour),
            }
        }
        raster
    }

    fn tint(&mut self, (x, y): Pixel, colour: Colour, coverage: u8) {
        if (0..self.width as i32).contains(&x) && (0..self.height as i32).contains(&y) {
            let pixel = &mut self.pixels[y as usize * self.width + x as usize];
            *pixel = blend(*pixel, colour, coverage);
        }
    }

    fn fill(&mut self, rect: Rect, radius: i32, colour: Colour) {
        let (left, right, bottom) = (rect.x, rect.x + rect.width, rect.y + rect.height);
        for y in rect.y.max(0)..bottom.min(self.height as i32) {
            // How far this row reaches into the rounded corners.
            let depth = radius - (y - rect.y).min(bottom - 1 - y);
            let corner = if depth > 0 { radius } else { 0 };
            for inset in 0..corner {
                let distance = (depth as f32 - 0.5).hypot((radius - inset) as f32 - 0.5);
                let coverage = (255.0 * (radius as f32 + 0.5 - distance)) as u8;
                self.tint((left + inset, y), colour, coverage);
                self.tint((right - 1 - inset, y), colour, coverage);
            }
            let [from, to] = [left + corner, right - corner].map(|x| x.clamp(0, self.width as i32));
            self.pixels[y as usize * self.width..][from as usize..to.max(from) as usize]
                .fill(colour);
        }
    }

    fn write(&mut self, at: Pixel, font: Font, text: &str, colour: Colour) {
        let height = match font {
            Font::Tiny | Font::Small => RasterHeight::Size16,
            Font::Large => RasterHeight::Size20,
        };
        let glyphs = (text.chars()).filter_map(|it| get_raster(it, FontWeight::Regular, height));
        for (index, glyph) in (0..).zip(glyphs) {
            let left = at.0 + index * font.advance();
            for (y, row) in (at.1 - height as i32 / 2..).zip(glyph.rows()) {
                for (x, &coverage) in (left..).zip(row) {
                    self.tint((x, y), colour, coverage);
                }
            }
        }
    }
}
