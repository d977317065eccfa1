//! `Batch::compare_answers`, under the settings that the command line does not offer with it.

use std::io::{self, Read};

use gridwave::{Batch, Difference, Error, Input, Report};

const INPUT: &[u8] = b"4\n1 2\nSD\n1 2\nS?\n1 3\nS.D\n1 3\nSXD\n";

/// The number and the header's line of each case that is wrong or missing.
fn compare(batch: Batch, answers: impl Read + Send + 'static) -> (Vec<(u64, u64)>, Report) {
    let mut found = Vec::new();
    let report =
        batch.compare_answers(
            Input::from_bytes(INPUT),
            answers,
            |difference| match difference {
                Difference::Wrong(right, _) | Difference::Missing(right) => {
                    found.push((right.case(), right.line()));
                    Ok(())
                }
                Difference::Extra(given) => Err(io::Error::other(given.to_string())),
                other => panic!("{other:?}"),
            },
        );
    (found, report)
}

#[test]
fn cases_keep_their_numbers_when_some_are_left_out() {
    let going = || Batch::new().keep_going(true);
    let (found, report) = compare(going(), &b"#1 1\n#2 ERROR\n#3 9\n"[..]);
    assert_eq!(
        (found, report.error.is_none()),
        (vec![(3, 6), (4, 8)], true)
    );
    let (found, report) = compare(going().only(3..=4), &b"#3 2\n#4 1\n"[..]);
    assert_eq!((found, report.error.is_none()), (vec![(4, 8)], true));
}

#[test]
fn the_error_tells_whose_fault_it_is() {
    let error = |batch, answers: &'static [u8]| compare(batch, answers).1.error.unwrap();
    let first = || Batch::new().only(1..=1);
    assert!(matches!(error(Batch::new(), b"#1 1"), Error::Input(_)));
    assert!(matches!(error(first(), b"\x1F\x8B"), Error::ReadAnswers(_)));
    for answers in [b"x\n#1 1", b"#1 1\nx"] {
        assert!(matches!(error(first(), answers), Error::Deliver(it) if it.to_string() == "x"));
    }
}
