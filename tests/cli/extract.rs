//! `gridwave extract`, through the real binary.

use std::io::Write;

use crate::support::binary::Sandbox;
use crate::support::cases::{self, Dice};
use gridwave::Problem;
use gridwave::internals::{CaseView, Format, write_case};

const THREE: &str = "3\n1 2\nSD\n1 3\nS.D\n1 4\nS..D\n";

/// The texts of `count` random cases.
fn case_texts(format: &Format, count: usize) -> Vec<String> {
    let mut dice = Dice(6);
    let text = |_| {
        let (rows, cols) = (1 + dice.below(50), 1 + dice.below(50));
        let case = cases::case(format.problem, rows, cols, &mut dice);
        let mut text = Vec::new();
        write_case(&mut text, format, &CaseView::of(&case));
        String::from_utf8(text).unwrap()
    };
    (0..count).map(text).collect()
}

fn input_of(cases: &[String]) -> String {
    format!("{}\n{}", cases.len(), cases.concat())
}

#[test]
fn a_range_that_spans_chunks_is_the_same_from_a_file_a_pipe_or_an_archive() {
    for problem in [Problem::Swea1953, Problem::Swea7793, Problem::Boj5427] {
        let cases = case_texts(Format::of(problem), 6000);
        let input = input_of(&cases);
        let mut archive = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        archive.write_all(input.as_bytes()).unwrap();
        let sandbox = Sandbox::new();
        sandbox
            .write("a.in", &input)
            .write("a.in.gz", archive.finish().unwrap());

        for (first, last) in [(1, 1), (6000, 6000), (700, 5900), (1, 6000)] {
            let range = format!("{first}-{last}");
            for (file, stdin, jobs) in [("a.in", "", "3"), ("a.in.gz", "", "1"), ("-", &input, "2")]
            {
                let args = [
                    "extract",
                    file,
                    "--case",
                    &range,
                    "-j",
                    jobs,
                    "-p",
                    problem.name(),
                ];
                let ran = sandbox.pipe(stdin, &args).says(0, &[]);
                assert!(ran.stdout == input_of(&cases[first - 1..last]), "{args:?}");
            }
        }
    }
}

#[test]
fn a_one_case_format_gets_no_count_line() {
    let ran = Sandbox::new().pipe("1 3\nJ.F\n", &["extract", "--case", "1"]);
    assert_eq!(ran.quiet(), "1 3\nJ.F\n");
}

#[test]
fn untidy_text_comes_out_as_the_judge_writes_it() {
    let input = "\u{feff}2\r\n1 1 0 0 1\r\n1\r\n\r\n2,2,0,1,3 // second\r\n56\r\n4 7 \r\n";
    let ran = Sandbox::new().pipe(input, &["extract", "--case", "2"]);
    assert_eq!(ran.quiet(), "1\n2 2 0 1 3\n5 6\n4 7\n");
}

#[test]
fn what_follows_the_last_chosen_case_does_not_matter() {
    let ran = Sandbox::new().pipe("9\n1 2\nSD\n1 3\nS?D\n", &["extract", "--case", "1"]);
    assert_eq!(ran.quiet(), "1\n1 2\nSD\n");
}

#[test]
fn a_missing_count_line_is_reported_without_a_count_of_the_cases_left_unread() {
    for command in ["extract", "show"] {
        let ran = Sandbox::new().pipe(&THREE[2..], &[command, "-p", "swea7793", "--case", "2"]);
        let ran = ran.says(0, &["<stdin>:1: no count line"]);
        assert!(!ran.stderr.contains("2 cases"), "{}", ran.stderr);
    }
}

#[test]
fn cases_that_are_not_there_are_refused_with_no_output() {
    let uncounted = &THREE[2..];
    for (input, case, words) in [
        (THREE, "0", "numbered from 1"),
        (THREE, "3-2", "did you mean 2-3?"),
        (THREE, "2-", "a range such as 7-9"),
        (THREE, "4", "there is no case 4: <stdin> has 3 cases"),
        (THREE, "2-18446744073709551615", "has 3 cases"),
        (uncounted, "2-4", "there is no case 4: <stdin> has 3 cases"),
        ("3\n1 2\nSD\n1 3\nS?D\n", "1-2", "<stdin>:5:2"),
    ] {
        let ran = Sandbox::new().pipe(input, &["extract", "-p", "swea7793", "--case", case]);
        assert_eq!(ran.says(2, &[words]).stdout, "");
    }
    let ran = Sandbox::new().pipe(uncounted, &["extract", "--case", "2"]);
    ran.says(2, &["has 1 case", "swea7793"]);
}

#[test]
fn an_output_file_is_replaced_whole_or_not_at_all() {
    let sandbox = Sandbox::new();
    sandbox.write("a.in", THREE).write("b.in", "old");
    let extract = |case, to| sandbox.run(&["extract", "a.in", "--case", case, "-o", to]);

    extract("3-4", "b.in").says(2, &["no case 4"]);
    extract("1", "a.in").says(2, &["it is an input"]);
    assert_eq!([sandbox.read("a.in"), sandbox.read("b.in")], [THREE, "old"]);
    assert_eq!(extract("2-3", "b.in").quiet(), "");
    assert_eq!(sandbox.read("b.in"), "2\n1 3\nS.D\n1 4\nS..D\n");
    assert_eq!(sandbox.list("."), ["a.in", "b.in"]);
}

#[test]
fn a_last_case_with_a_further_row_is_refused_as_solve_refuses_it() {
    let input = "2 3\nS..\n...\n..D\n";
    for command in [&["extract", "-", "--case", "1"][..], &["show", "-"]] {
        Sandbox::new()
            .pipe(input, command)
            .says(2, &["more rows than the 2"]);
    }
}
