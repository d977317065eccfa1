//! `--keep-going` passes over a bad case only where its end is known.

use super::solve;
use crate::support::binary::Sandbox;

const CANNOT: &str = "cannot keep going";

#[test]
fn a_bad_case_of_known_extent_becomes_error_and_later_cases_keep_their_numbers() {
    let input = "4\n1 2\nS?\n1 3\nS.D\n2 2\nSD\n.\n1 2\nSD.\n#1 pasted\n";
    let places = [
        "a.in:3:2: case 1",
        "a.in:8:2: case 3",
        "a.in:10:3: case 4",
        "3 of the 4 answers",
    ];
    let ran = solve(input, &["--keep-going"]).says(2, &places);
    assert_eq!(ran.stdout, "#1 ERROR\n#2 2\n#3 ERROR\n#4 ERROR\n");
    assert!(!ran.stderr.contains(CANNOT));

    let uncounted = solve("1 1\nJ\n1 1\n?\nbye\n", &["--keep-going", "-p", "uva11624"]);
    assert_eq!(
        uncounted.says(2, &["1 of the 2 answers"]).stdout,
        "1\nERROR\n"
    );
}

#[test]
fn a_bad_case_of_unknown_extent_stops_the_run() {
    let table = [
        ("its header is illegal", 3, "1 x\nSD\n1 2\nSD\n"),
        (
            "a bad line is a legal header",
            3,
            "3 2\nSD\n1 2\nSD\n1 2\nSD\n",
        ),
        ("no header follows", 3, "1 2\nS?\n..\n1 2\nSD\n"),
        ("it is the last, and a row follows", 2, "2 2\nS\nD\n..\n"),
        ("its rows run out", 2, "3 2\nS?\n..\n"),
    ];
    for (why, count, rest) in table {
        let ran = solve(format!("{count}\n1 2\nSD\n{rest}"), &["--keep-going"]);
        assert_eq!(ran.says(2, &["case 2", CANNOT]).stdout, "#1 1\n", "{why}");
    }
}

#[test]
fn a_sound_input_is_no_failure() {
    assert_eq!(solve("1\n1 2\nSD\n", &["--keep-going"]).quiet(), "#1 1\n");
}

#[test]
fn the_output_file_is_written_only_if_the_run_gets_to_its_end() {
    let (sandbox, args) = (Sandbox::new(), ["solve", "--keep-going", "-o", "out"]);
    sandbox
        .pipe("2\n1 2\nS?\n1 2\nSD\n", &args)
        .says(2, &["case 1"]);
    assert_eq!(sandbox.list("."), ["out"]);
    sandbox
        .pipe("3\n1 2\nSD\n1 2\nS?\n", &args)
        .says(2, &["too high", "up to case 2"]);
    assert_eq!(sandbox.read("out"), "#1 ERROR\n#2 1\n");
    assert_eq!(sandbox.read("out.partial"), "#1 1\n#2 ERROR\n");
}
