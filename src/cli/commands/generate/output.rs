//! The one or two files that a series of cases is written to.

use std::fs::{self, File};
use std::io;
use std::os::fd::AsFd;
use std::path::{self, Path, PathBuf};

use anyhow::bail;
use gridwave::internals::Target;

use super::compress::Compression;
use crate::destination::Destination;
use crate::source::FileId;

pub struct Output {
    pub destination: Destination,
    pub compression: Option<Compression>,
}

pub struct Outputs {
    pub cases: Output,
    pub answers: Option<Output>,
}

impl Outputs {
    /// Opens the files. Cases with no path go to stdout; answers with none are not wanted.
    pub fn open(cases: Option<&Path>, answers: Option<&Path>) -> anyhow::Result<Self> {
        let cases = cases.unwrap_or(Path::new("-"));
        if answers
            .and_then(Identity::of)
            .is_some_and(|answers| Identity::of(cases) == Some(answers))
        {
            bail!(
                "the cases and the answers cannot go to the same place; give -o and --answers a file each"
            );
        }
        let open = |path| -> anyhow::Result<Output> {
            Ok(Output {
                compression: Compression::of(path)?,
                destination: Destination::open(Some(path), |_| false)?.for_bulk(),
            })
        };
        Ok(Self {
            cases: open(cases)?,
            answers: answers.map(open).transpose()?,
        })
    }
}

/// What is the same for every name of one output.
#[derive(PartialEq)]
enum Identity {
    File(FileId),
    NewFile(PathBuf),
    Stdout,
}

impl Identity {
    /// `None` for a device, which may well take both, and for a path that opening will refuse.
    fn of(path: &Path) -> Option<Self> {
        if path == Path::new("-") || path == Path::new("/dev/stdout") {
            let stdout = io::stdout().as_fd().try_clone_to_owned().map(File::from);
            let id = FileId::of(stdout.and_then(|file| file.metadata()));
            return Some(id.map_or(Self::Stdout, Self::File));
        }
        if let Some(id) = FileId::of(fs::metadata(path)) {
            return Some(Self::File(id));
        }
        let Target::Regular(target) = Target::of(path).ok()? else {
            return None;
        };
        let folder = path::absolute(&target)
            .ok()?
            .parent()?
            .canonicalize()
            .ok()?;
        Some(Self::NewFile(folder.join(target.file_name()?)))
    }
}
