//! The one or two files that a series of cases is written to.

use std::fs::{self, File};
use std::io;
use std::ops::Range;
use std::os::fd::AsFd;
use std::path::{self, Path, PathBuf};

use anyhow::bail;
use gridwave::internals::Target;
use gridwave::{Compression, TestWriter};

use crate::destination::Destination;
use crate::message::printable;
use crate::progress::Progress;
use crate::source::FileId;

struct Output {
    destination: Destination,
    compression: Option<Compression>,
}

pub struct Outputs {
    cases: Output,
    answers: Option<Output>,
}

impl Outputs {
    /// Opens the files. Cases with no path go to stdout; answers with none are not wanted.
    pub fn open(cases: Option<&Path>, answers: Option<&Path>) -> anyhow::Result<Self> {
        let cases = cases.unwrap_or(Path::new("-"));
        if answers
            .and_then(OutputId::of)
            .is_some_and(|answers| OutputId::of(cases) == Some(answers))
        {
            bail!(
                "the cases and the answers cannot go to the same place; give -o and --answers a file each"
            );
        }
        let open = |path| -> anyhow::Result<Output> {
            Ok(Output {
                compression: compression_for(path)?,
                destination: Destination::open(Some(path), |_| false)?.for_bulk(),
            })
        };
        Ok(Self {
            cases: open(cases)?,
            answers: answers.map(open).transpose()?,
        })
    }

    /// Writes the cases at `indexes` as one input, and then has `commit` put the files in place.
    pub fn write(
        self,
        writer: &TestWriter,
        indexes: Range<u64>,
        commit: fn(&mut Destination) -> anyhow::Result<()>,
        progress: &Progress,
    ) -> anyhow::Result<()> {
        let Self {
            mut cases,
            mut answers,
        } = self;
        let writer = (writer.clone())
            .compress_input(cases.compression)
            .answers(answers.is_some())
            .compress_answers(answers.as_ref().and_then(|it| it.compression));
        writer.write(indexes, |text| {
            cases.destination.write(text.input())?;
            if let Some(answers) = &mut answers {
                answers.destination.write(text.answers())?;
            }
            progress.advance(text.plain_input_len(), text.cases());
            anyhow::Ok(())
        })?;
        // The answers first, so that a new input never lies there without them.
        let mut outputs = answers.into_iter().chain([cases]);
        outputs.try_for_each(|mut output| commit(&mut output.destination))
    }
}

/// What the name of a file asks for. Plain text under the name of some other archive would
/// fill the disk and then fail to unpack, so such a name is refused.
fn compression_for(path: &Path) -> anyhow::Result<Option<Compression>> {
    let extension = path.extension().unwrap_or_default();
    match &*extension.as_encoded_bytes().to_ascii_lowercase() {
        b"gz" => Ok(Some(Compression::Gzip)),
        b"zst" => Ok(Some(Compression::Zstd)),
        b"7z" | b"bz2" | b"gzip" | b"lz4" | b"tgz" | b"xz" | b"zip" | b"zstd" => bail!(
            "cannot compress {} as its name asks; end it in .gz or .zst, or pipe stdout to \
                 another compressor",
            printable(path)
        ),
        _ => Ok(None),
    }
}

/// What is the same for every name of one output.
#[derive(PartialEq)]
enum OutputId {
    File(FileId),
    NewFile(PathBuf),
    Stdout,
}

impl OutputId {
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
