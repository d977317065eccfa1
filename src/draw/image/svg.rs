//! A drawing as SVG.

use std::io::{self, Write};

use super::drawing::{Colour, Drawing, Figure, Rect};

const FONTS: &str =
    "ui-monospace,Menlo,'DejaVu Sans Mono','Liberation Mono','Courier New',monospace";

/// Writes `drawing`, with a `title` for those who cannot see it.
pub fn write(drawing: &Drawing, title: &str, out: &mut dyn Write) -> io::Result<()> {
    let Drawing { width, height, .. } = drawing;
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="{FONTS}">"#
    )?;
    writeln!(out, "<title>{}</title>", escaped(title))?;
    let background = css(drawing.background);
    writeln!(
        out,
        r#"<rect width="{width}" height="{height}" rx="10" fill="{background}"/>"#
    )?;
    for (figure, colour) in &drawing.figures {
        let fill = css(*colour);
        match figure {
            Figure::Box { rect, radius } => {
                let Rect {
                    x,
                    y,
                    width,
                    height,
                } = rect;
                write!(
                    out,
                    r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" "#
                )?;
                match radius {
                    // Smoothed edges would leave seams between neighbours in a scaled picture.
                    0 => writeln!(out, r#"shape-rendering="crispEdges" fill="{fill}"/>"#)?,
                    _ => writeln!(out, r#"rx="{radius}" fill="{fill}"/>"#)?,
                }
            }
            Figure::Text { at, font, text } => {
                // Monospaced characters are 0.6 of their size wide, and digits about 0.7 high.
                let size = f64::from(font.advance()) / 0.6;
                let (x, y, text) = (at.0, f64::from(at.1) + 0.35 * size, escaped(text));
                writeln!(
                    out,
                    r#"<text x="{x}" y="{y:.0}" font-size="{size:.1}" fill="{fill}">{text}</text>"#
                )?;
            }
        }
    }
    writeln!(out, "</svg>")
}

fn css([red, green, blue]: Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;")
}
