//! Readers that pause, fail or never end, and callbacks that fail.

use std::io::{self, Read, Write};
use std::sync::mpsc::channel;
use std::time::Duration;

use gridwave::internals::Config;
use gridwave::{Batch, Error, Monitor};

use crate::support::agree::splits_agree;
use crate::support::texts::{corridors, winding};

#[test]
fn each_answer_comes_before_the_next_case_is_sent() {
    for threads in [1, 3] {
        let (reader, mut writer) = io::pipe().unwrap();
        let (sender, answers) = channel();
        let run = std::thread::spawn(move || {
            Batch::new()
                .threads(threads)
                .solve_reader(reader, |_, answer| {
                    sender.send(answer.value()).map_err(io::Error::other)
                })
        });
        // The large case arrives over several chunks, and ends without filling one.
        let large = winding(3001, 2000);
        for (text, answer) in [
            ("3\n1 2\nSD\n", 1),
            (&large, 1501 * 1999 + 3000),
            ("1 3\r\nS.D\r\n", 2),
        ] {
            writer.write_all(text.as_bytes()).unwrap();
            assert_eq!(
                answers.recv_timeout(Duration::from_secs(60)),
                Ok(Some(answer))
            );
        }
        drop(writer);
        assert_eq!(run.join().unwrap().unwrap().cases(), 3);
    }
}

#[test]
fn a_fault_in_a_giant_case_is_reported_long_before_its_end() {
    // Blank lines follow for ever, so the case never ends.
    let rows = (".".repeat(9999) + "\n").repeat(600);
    for (threads, fault) in [(1, "..\n".to_owned()), (3, "?".repeat(9999) + "\n")] {
        let text = io::Cursor::new(format!("1\n99999 9999\n{rows}{fault}"));
        let batch = Batch::new()
            .problem(gridwave::Problem::Swea7793)
            .threads(threads);
        let outcome = batch.solve_reader(text.chain(io::repeat(b'\n')), |_, _| Ok(()));
        assert!(
            matches!(&outcome, Err(Error::Input(error)) if error.line() == 603),
            "{outcome:?}"
        );
    }
}

#[test]
fn large_cases_are_cut_whole_however_they_are_written() {
    let case = format!(
        "2200 2000\nSD{}",
        &(".".repeat(2000) + "\n").repeat(2200)[2..]
    );
    let cases = ["\n", "\r", "\r\n\r\n ", " // so\n"].map(|end| case.replace('\n', end));
    let text = format!("6\n{}1 3\nS.D\n{case}{case}", cases.concat());
    for threads in [1, 3] {
        let config = Config {
            threads,
            ..Config::default()
        };
        let seen = splits_agree(text.as_bytes(), &config, 100_001);
        assert_eq!((seen.answers.len(), seen.warnings.len()), (6, 1));
    }
}

/// Fails with each kind in turn, and then ends.
struct Failing(Vec<io::ErrorKind>);

impl Read for Failing {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        self.0.pop().map_or(Ok(0), |kind| Err(kind.into()))
    }
}

#[test]
fn a_failed_read_is_an_error_after_the_answers_before_it() {
    // With no count line, only the error tells this from a whole input.
    let text = io::Cursor::new("2 1\n@.\n".repeat(500));
    let (reader, mut cases) = (text.chain(Failing(vec![io::ErrorKind::TimedOut])), 0);
    let outcome = Batch::new().solve_reader(reader, |case, _| {
        cases = case;
        Ok(())
    });
    assert!(matches!(outcome, Err(Error::Read(error)) if error.kind() == io::ErrorKind::TimedOut));
    assert_eq!(cases, 500);
}

#[test]
fn an_interrupted_read_is_tried_again() {
    let reader = Failing(vec![io::ErrorKind::Interrupted; 3]).chain(io::Cursor::new(corridors(5)));
    assert_eq!(
        Batch::new()
            .solve_reader(reader, |_, _| Ok(()))
            .unwrap()
            .cases(),
        5
    );
}

#[test]
fn an_endless_line_is_refused_wherever_a_limit_applies() {
    for (before, line) in [("", 1), ("2\n", 2), ("2\n1 2\n", 3), ("2\n1 2\nSD\n", 4)] {
        let reader = before.as_bytes().chain(io::repeat(b'.'));
        let batch = Batch::new().problem(gridwave::Problem::Swea7793);
        let outcome = batch.solve_reader(reader, |_, _| Ok(()));
        assert!(
            matches!(&outcome, Err(Error::Input(error)) if error.line() == line),
            "{outcome:?}"
        );
    }
}

#[test]
fn a_failed_callback_is_not_called_again() {
    let mut calls = 0;
    let outcome = Batch::new()
        .threads(3)
        .solve_bytes(corridors(200_000).as_bytes(), |case, _| {
            calls += 1;
            if case == 70_000 {
                Err(io::Error::other("enough"))
            } else {
                Ok(())
            }
        });
    assert!(matches!(outcome, Err(Error::Deliver(error)) if error.to_string() == "enough"));
    assert_eq!(calls, 70_000);
}

#[test]
fn a_run_that_waits_for_input_can_be_cancelled() {
    for (sent, answered) in [("", 0), ("2\n1 2\nSD\n1 2\n", 1)] {
        let ((reader, mut writer), monitor) = (io::pipe().unwrap(), Monitor::new());
        let batch = Batch::new().threads(2).monitor(&monitor);
        let run = std::thread::spawn(move || batch.solve_reader(reader, |_, _| Ok(())));
        writer.write_all(sent.as_bytes()).unwrap();
        while monitor.cases() < answered {
            std::thread::sleep(Duration::from_millis(1));
        }
        monitor.cancel();
        assert!(matches!(run.join().unwrap(), Err(Error::Cancelled)));
    }
}

#[test]
fn a_cancelled_run_stops_early_and_has_counted_what_it_delivered() {
    let (monitor, mut last) = (Monitor::new(), 0);
    let batch = Batch::new().threads(3).monitor(&monitor);
    let outcome = batch.solve_bytes(corridors(500_000).as_bytes(), |case, _| {
        monitor.cancel();
        last = case;
        Ok(())
    });
    assert!(matches!(outcome, Err(Error::Cancelled)));
    assert!((1..100_000).contains(&last) && monitor.cases() == last);
}

/// Programs written against a release may rely on these.
#[test]
fn a_batch_and_its_summary_cross_threads_and_panics() {
    use std::panic::{RefUnwindSafe, UnwindSafe};
    fn clone_elsewhere<T: Clone + Send + Sync + UnwindSafe + RefUnwindSafe>(value: &T) -> T {
        std::thread::scope(|scope| scope.spawn(|| value.clone()).join().unwrap())
    }
    let summary = clone_elsewhere(&Batch::new()).solve_bytes(b"1 2\nSD\n", |_, _| Ok(()));
    assert_eq!(clone_elsewhere(&summary.unwrap()).cases(), 1);
}

#[test]
fn a_comparison_that_waits_for_answers_can_be_cancelled() {
    let ((answers, _silent), monitor) = (io::pipe().unwrap(), Monitor::new());
    let (batch, input) = (
        Batch::new().monitor(&monitor),
        gridwave::Input::from_bytes(b"1 2\nSD\n"),
    );
    let run = std::thread::spawn(move || batch.compare_answers(input, answers, |_| Ok(())));
    while monitor.cases() == 0 {
        std::thread::sleep(Duration::from_millis(1));
    }
    monitor.cancel();
    assert!(matches!(run.join().unwrap().error, Some(Error::Cancelled)));
}
