//! Where input comes from: a path, or stdin.

use std::fs::{File, Metadata};
use std::io::{self, IsTerminal};
use std::os::fd::AsFd;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use anyhow::{Context, anyhow};
use gridwave::Error;
use gridwave::internals::{Details, Input, Plan, Report, Solved, solve};

use crate::flags::When;
use crate::message::{self, Located, printable};
use crate::progress::{Measure, Progress};
use crate::signals;

/// What makes a regular file the same file under any name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FileId(u64, u64);

impl FileId {
    pub fn of(metadata: io::Result<Metadata>) -> Option<Self> {
        metadata
            .ok()
            .filter(Metadata::is_file)
            .map(|metadata| Self(metadata.dev(), metadata.ino()))
    }
}

/// An open input.
pub struct Source {
    /// What messages call it; safe to print.
    pub name: String,
    pub id: Option<FileId>,
    pub input: Input<'static>,
    is_terminal: bool,
}

impl Source {
    /// Opens `path`, or stdin if there is none or it is `-`.
    pub fn open(path: Option<&Path>, may_map: bool) -> anyhow::Result<Self> {
        let path = path.filter(|path| path.as_os_str() != "-");
        let name = path.map_or_else(|| "<stdin>".into(), printable);
        let open = || -> io::Result<Self> {
            let file = match path {
                Some(path) => File::open(path)?,
                None => io::stdin().as_fd().try_clone_to_owned()?.into(),
            };
            let (id, is_terminal) = (FileId::of(file.metadata()), file.is_terminal());
            crate::pipe::widen(&file);
            if is_terminal {
                message::note(
                    "reading cases from the terminal: paste them and press Ctrl-D, or name a file",
                );
            }
            let input = Input::from_file(file, may_map && path.is_some())?;
            Ok(Self {
                name: name.clone(),
                id,
                input,
                is_terminal,
            })
        };
        open().with_context(|| format!("cannot read {name}"))
    }

    /// A bar for reading it. There is none unasked while somebody is typing.
    pub fn progress(&self, when: When) -> Progress {
        let when = if self.is_terminal && when == When::Auto {
            When::Never
        } else {
            when
        };
        Progress::start(when, Measure::Bytes(self.input.size))
    }

    /// Runs `plan` on it as [`solve`] does, and moves `progress` along. The error is taken out of
    /// the report, and worded for the user.
    pub fn run<T: Default + Send>(
        self,
        plan: &Plan,
        progress: &Progress,
        render: impl Fn(&Solved, &mut T) + Sync,
        deliver: impl FnMut(&Solved, &mut T) -> anyhow::Result<()> + Send,
    ) -> (Report, anyhow::Result<()>) {
        follow(self.name, progress, deliver, |deliver| {
            solve(self.input, plan, render, deliver)
        })
    }
}

/// How a run of the library hands over a stretch.
type Deliver<'a, T> = &'a mut (dyn FnMut(&Solved, &mut T) -> io::Result<()> + Send);

/// Does what [`Source::run`] does, for any `run` on the input called `name`.
pub fn follow<T>(
    name: String,
    progress: &Progress,
    mut deliver: impl FnMut(&Solved, &mut T) -> anyhow::Result<()> + Send,
    run: impl FnOnce(Deliver<T>) -> Report,
) -> (Report, anyhow::Result<()>) {
    let (mut shown, mut delivery) = (0, Ok(()));
    let mut report = run(&mut |solved, rendered| {
        progress.advance(
            solved.progress.saturating_sub(shown),
            solved.answers.len() as u64,
        );
        shown = shown.max(solved.progress);
        delivery = deliver(solved, rendered);
        delivery
            .as_ref()
            .map_err(|_| io::ErrorKind::Other.into())
            .copied()
    });
    signals::wait_if_stopping();
    let ending = report
        .error
        .take()
        .map_or(Ok(()), |error| Err(worded(name, error)));
    (report, delivery.and(ending))
}

/// The error of a run on the input called `name`, for the user.
pub fn worded(name: String, error: Error) -> anyhow::Error {
    match error {
        Error::Input(error)
            if signals::lost_a_page() && Details::of(&error).excerpt.contains("\\x00") =>
        {
            anyhow!("cannot read {name}: part of it was lost to a disk fault or a truncation")
        }
        Error::Input(error) => Located { name, error }.into(),
        Error::Read(error) => anyhow!("cannot read {name}: {error}"),
        Error::Changed => anyhow!("{name} was truncated or rewritten during the run"),
        other => other.into(),
    }
}
