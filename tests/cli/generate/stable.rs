//! What `gen` promises never to change, and the pictures of it in the manual.

use crate::support::binary::Sandbox;
use gridwave::Problem;
use gridwave::Shape;

/// One CRC-32 for each shape, over every problem that has it. Never update one: see `shape.rs`.
const PINNED: [(&str, u32); 10] = [
    ("uniform", 0x0ef683d8),
    ("open", 0xd503d85b),
    ("maze", 0x7ee5e57e),
    ("snake", 0x90655b99),
    ("smallest", 0x4d4370b7),
    ("largest", 0x97894a49),
    ("dense", 0x0d32b567),
    ("loops", 0x7e78e7c0),
    ("tie", 0xef02636d),
    ("close-call", 0x501bb545),
];

/// The judge's sizes, sizes at which scenes stand in for each other, and sizes past the judge's.
const REQUESTS: [&str; 3] = [
    "",
    "--seed 1 --rows 1-7 --cols 2-12",
    "--seed 18446744073709551615 --rows 40-130 --cols 9-70",
];

fn generate(arguments: &str) -> String {
    let arguments: Vec<_> = ["gen"]
        .into_iter()
        .chain(arguments.split_whitespace())
        .collect();
    Sandbox::new().run(&arguments).stdout
}

#[test]
fn the_bytes_of_named_shapes_never_change() {
    assert_eq!(
        PINNED.len() + 1,
        Shape::all().count(),
        "all but the mix are pinned"
    );
    for (shape, pinned) in PINNED {
        let mut crc = flate2::Crc::new();
        for problem in Problem::all().take(6) {
            for request in REQUESTS {
                // Fifty grids of a million cells would add time and nothing else.
                let is_huge =
                    request.is_empty() && matches!(problem, Problem::Boj5427 | Problem::Uva11624);
                let count = if is_huge { "--count 2" } else { "" };
                crc.update(
                    generate(&format!("{problem} --shape {shape} {request} {count}")).as_bytes(),
                );
            }
        }
        assert_eq!(crc.sum(), pinned, "{shape}");
    }
}

fn picture(problem: &str, shape: &str) -> Vec<String> {
    let text = generate(&format!(
        "{problem} --shape {shape} --count 1 --rows 7 --cols 13 --seed 3"
    ));
    let pipes: Vec<char> = "·┼│─└┌┐┘".chars().collect();
    let drawn = |glyph: char| glyph.to_digit(8).map_or(glyph, |pipe| pipes[pipe as usize]);
    let rows = text
        .lines()
        .skip(2)
        .map(|row| row.replace(' ', "").chars().map(drawn).collect());
    [shape.to_owned()].into_iter().chain(rows).collect()
}

#[test]
fn the_manual_shows_real_output() {
    let manual = include_str!("../../../docs/generating.md");
    for (problem, shapes) in [
        ("swea1953", "uniform open maze snake dense loops"),
        ("swea7793", "uniform open maze snake tie close-call"),
        ("uva11624", "uniform open maze snake tie close-call"),
    ] {
        let pictures: Vec<_> = shapes
            .split(' ')
            .map(|shape| picture(problem, shape))
            .collect();
        let mut gallery = String::new();
        for row in 0..8 {
            let line: String = pictures
                .iter()
                .map(|picture| format!("{:16}", picture[row]))
                .collect();
            gallery += line.trim_end();
            gallery += "\n";
        }
        assert!(
            manual.contains(&gallery),
            "{problem} looks like this:\n{gallery}"
        );
    }
}
