//! Where results go: stdout, or a path that is replaced whole or not at all.

use std::fs::{self, File, OpenOptions};
use std::io::{self, IsTerminal, Write};
use std::os::fd::AsFd;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use anyhow::{Context, bail};
use gridwave::internals::{Draft, Target, lock, partial_path};

use crate::message::{self, printable};
use crate::progress;
use crate::signals::{OnSignal, on_signal};
use crate::source::FileId;

/// An open output. Dropped without [`commit`](Self::commit), it leaves a regular file as it was.
pub struct Destination {
    name: String,
    sink: Sink,
}

enum Sink {
    Direct {
        file: File,
        is_terminal: bool,
    },
    Draft {
        pending: Arc<Mutex<Pending>>,
        _on_signal: OnSignal,
    },
}

/// A draft, shared with the thread that handles signals.
struct Pending {
    path: PathBuf,
    draft: Option<Draft>,
    /// The last case whose answer is in the draft.
    last_case: u64,
}

impl Destination {
    pub fn stdout() -> anyhow::Result<Self> {
        Self::open(None, |_| false)
    }

    /// Opens `path`, or stdout if there is none or it is `-`. A file that `is_input` is refused.
    pub fn open(path: Option<&Path>, is_input: impl Fn(FileId) -> bool) -> anyhow::Result<Self> {
        let path = path.filter(|path| path.as_os_str() != "-");
        let name = path.map_or_else(|| "stdout".into(), printable);
        let open = || -> anyhow::Result<Sink> {
            let Some(path) = path else {
                return Sink::direct(io::stdout().as_fd().try_clone_to_owned()?.into(), &is_input);
            };
            match Target::of(path)? {
                Target::Direct(target) => {
                    Sink::direct(OpenOptions::new().append(true).open(target)?, &is_input)
                }
                Target::Regular(target) => Sink::draft(path, target, &is_input),
            }
        };
        let sink = open().with_context(|| format!("cannot write {name}"))?;
        Ok(Self { name, sink })
    }

    /// Prepares for output as large as an input.
    pub fn for_bulk(self) -> Self {
        if let Sink::Direct { file, .. } = &self.sink {
            crate::pipe::widen(file);
        }
        self
    }

    /// Writes `bytes` at once; there is no buffer.
    pub fn write(&mut self, bytes: &[u8]) -> anyhow::Result<()> {
        self.write_answers(bytes, 0)
    }

    /// Writes whole answers up to that of `last_case`, which are worth keeping if the run ends early.
    pub fn write_answers(&mut self, bytes: &[u8], last_case: u64) -> anyhow::Result<()> {
        let written = match &mut self.sink {
            _ if bytes.is_empty() => Ok(()),
            Sink::Direct {
                file,
                is_terminal: true,
            } => progress::suspend(|| file.write_all(bytes)),
            Sink::Direct { file, .. } => file.write_all(bytes),
            Sink::Draft { pending, .. } => {
                let pending = &mut *lock(pending);
                let written = pending
                    .draft
                    .as_mut()
                    .map_or(Ok(()), |draft| draft.append(bytes));
                written.map(|()| pending.last_case = last_case)
            }
        };
        written.with_context(|| format!("cannot write {}", self.name))
    }

    /// Puts what was written in the target's place, once it is safely on the disk.
    pub fn commit(&mut self) -> anyhow::Result<()> {
        self.commit_syncing_from(0)
    }

    /// Like [`commit`](Self::commit), for one of many files: waiting for the disk would take far
    /// longer than making a small one again.
    pub fn commit_one_of_many(&mut self) -> anyhow::Result<()> {
        self.commit_syncing_from(1 << 20)
    }

    fn commit_syncing_from(&mut self, min_bytes: u64) -> anyhow::Result<()> {
        let Sink::Draft { pending, .. } = &self.sink else {
            return Ok(());
        };
        let commit = || -> io::Result<()> {
            // Without the lock, so that a signal need not wait for the disk.
            let sync = lock(pending)
                .draft
                .as_ref()
                .filter(|draft| draft.written() >= min_bytes)
                .map(Draft::syncer);
            sync.transpose()?.map_or(Ok(()), |sync| sync())?;
            lock(pending).commit()
        };
        commit().with_context(|| format!("cannot write {}", self.name))
    }

    /// After a failure, keeps the answers so far in `FILE.partial` and says so.
    pub fn salvage(self) {
        if let Sink::Draft { pending, .. } = &self.sink {
            lock(pending).salvage();
        }
    }
}

impl Sink {
    fn direct(file: File, is_input: &dyn Fn(FileId) -> bool) -> anyhow::Result<Self> {
        if FileId::of(file.metadata()).is_some_and(is_input) {
            bail!("it is an input");
        }
        Ok(Self::Direct {
            is_terminal: file.is_terminal(),
            file,
        })
    }

    fn draft(
        path: &Path,
        target: PathBuf,
        is_input: &dyn Fn(FileId) -> bool,
    ) -> anyhow::Result<Self> {
        if FileId::of(fs::metadata(&target)).is_some_and(is_input) {
            bail!("it is an input");
        } else if FileId::of(fs::metadata(partial_path(path))).is_some_and(is_input) {
            bail!(
                "its unfinished form, {}, is an input",
                printable(partial_path(path))
            );
        }
        // Registered before the draft exists, so that no signal can leave one behind.
        let pending = Arc::new(Mutex::new(Pending {
            path: path.to_owned(),
            draft: None,
            last_case: 0,
        }));
        let shared = pending.clone();
        let _on_signal = on_signal(move || {
            let mut pending = lock(&shared);
            pending.salvage();
            // Stays locked, so that the threads still running touch no file from here on.
            std::mem::forget(pending);
        });
        let mut locked = lock(&pending);
        locked.draft = Some(Draft::new(target)?);
        drop(locked);
        Ok(Self::Draft {
            pending,
            _on_signal,
        })
    }
}

impl Drop for Destination {
    fn drop(&mut self) {
        if let Sink::Draft { pending, .. } = &self.sink {
            lock(pending).draft = None;
        }
    }
}

impl Pending {
    fn commit(&mut self) -> io::Result<()> {
        if let Some(Err((error, draft))) = self.draft.take().map(Draft::commit) {
            self.draft = Some(draft);
            return Err(error);
        }
        // Most often there is none.
        let _ = fs::remove_file(partial_path(&self.path));
        Ok(())
    }

    fn salvage(&mut self) {
        let Some(draft) = self.draft.take().filter(|_| self.last_case > 0) else {
            return;
        };
        let last = self.last_case;
        match draft.set_aside(&partial_path(&self.path)) {
            Ok(path) => message::note(format_args!(
                "the answers up to case {last} are in {}",
                printable(path)
            )),
            Err(error) => message::warning(format_args!(
                "cannot keep the answers up to case {last}: {error}"
            )),
        }
    }
}
