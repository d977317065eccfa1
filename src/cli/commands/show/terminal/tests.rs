//! What holds for every picture, in every window.

use gridwave::{Cell, EscapeCase, Goal, PipeCase, Problem};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;

/// A grid of repeats of `pattern`, with a start, a hazard and a den wherever `marks` fall.
fn case_of(format: &Format, (rows, cols): (usize, usize), pattern: &[u8], marks: [u16; 3]) -> Case {
    let values = pattern.iter().copied().cycle().take(rows * cols);
    let [start, hazard, den] = marks.map(|mark| usize::from(mark) % (rows * cols));
    let Some(glyphs) = format.glyphs() else {
        let pipes = values
            .map(|value| if value < 8 { value } else { 1 })
            .collect();
        let (start, hours) = ((start / cols, start % cols), 1 + den as u32);
        return PipeCase::new(rows, cols, pipes, start, hours)
            .unwrap()
            .into();
    };
    let cells = values.enumerate().map(|(at, value)| match value {
        _ if at == den && glyphs.goal() == Goal::Den => Cell::Den,
        _ if at == start => Cell::Start,
        _ if at == hazard => Cell::Hazard,
        ..4 => Cell::Wall,
        _ => Cell::Floor,
    });
    EscapeCase::new(rows, cols, cells, glyphs.goal())
        .unwrap()
        .into()
}

proptest! {
    #![proptest_config(Config {
        cases: 600,
        rng_seed: RngSeed::Fixed(1953),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn a_picture_fits_its_window_and_needs_no_colour(
        problem in proptest::sample::select(Problem::all().collect::<Vec<_>>()),
        size in prop_oneof![(1..9usize, 1..9usize), (1..130usize, 1..130usize), (1..3usize, 1..5000usize)],
        pattern in proptest::collection::vec(0..20u8, 1..300),
        marks: [u16; 3],
        time in proptest::option::of(0..60u64),
        (cols, rows) in (prop_oneof![1..40usize, 40..200usize], 1..70usize),
    ) {
        let format = Format::of(problem);
        let case = case_of(format, size, &pattern, marks);
        let draw = |colour| picture(&case, format, time, Some(Window { cols, rows }), colour);
        let plain = draw(false);

        let widest = plain.lines().map(|line| line.chars().count()).max().unwrap();
        prop_assert!(widest <= cols.max(40), "{widest} columns:\n{plain}");
        prop_assert!(cols < 40 || plain.lines().count() < 2 * rows.max(SCROLLED_ROWS) + 30);
        let stripped = anstream::adapter::strip_str(&draw(true)).to_string();
        prop_assert!(stripped.lines().map(str::trim_end).eq(plain.lines()));

        if 3 * size.1 > cols || size.0 > rows.max(SCROLLED_ROWS) {
            prop_assert!(plain.contains("FILE.svg"), "it hides that it is partial:\n{plain}");
        }
    }
}
