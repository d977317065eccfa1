//! Cases as their judge writes them: single spaces, upper case, LF.

use crate::problem::{CaseView, Cell, Format};

/// Appends the header and rows of `case`. An escape is written in the glyphs of `format`.
pub fn write_case(out: &mut Vec<u8>, format: &Format, case: &CaseView) {
    let grid = case.grid();
    let sides = if format.cols_first {
        [grid.cols, grid.rows]
    } else {
        [grid.rows, grid.cols]
    };
    match *case {
        CaseView::Pipes { start, hours, .. } => {
            write_numbers(out, &[sides[0], sides[1], start.0, start.1, hours as usize]);
            for row in 0..grid.rows {
                let from = out.len();
                out.resize(from + 2 * grid.cols, b' ');
                for (text, pipe) in out[from..].chunks_exact_mut(2).zip(grid.row(row)) {
                    text[0] = b'0' + (pipe & 7);
                }
                out[from + 2 * grid.cols - 1] = b'\n';
            }
        }
        CaseView::Escape { glyphs, .. } => {
            write_numbers(out, &sides);
            let wanted = format.glyphs.unwrap_or(glyphs);
            for row in 0..grid.rows {
                if wanted == glyphs && grid.cell_stride == 1 {
                    out.extend_from_slice(&grid.bytes[grid.offset(row, 0)..][..grid.cols]);
                } else {
                    let cells = grid
                        .row(row)
                        .map(|glyph| glyphs.cell(glyph).unwrap_or(Cell::Wall));
                    out.extend(cells.map(|cell| wanted.glyph(cell)));
                }
                out.push(b'\n');
            }
        }
    }
}

fn write_numbers(out: &mut Vec<u8>, numbers: &[usize]) {
    for (index, &number) in numbers.iter().enumerate() {
        out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
        out.push(if index + 1 < numbers.len() {
            b' '
        } else {
            b'\n'
        });
    }
}
