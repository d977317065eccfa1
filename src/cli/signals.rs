//! Signals.
//!
//! SIGINT, SIGTERM and SIGHUP go to a thread that runs the registered clean-ups and ends the process.
//! No search has to poll for them, so a run stops just as promptly inside a giant case.
#![allow(unsafe_code)]

use std::collections::BTreeMap;
use std::ptr::null_mut;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

use anyhow::Context;
use libc::{SIGBUS, SIGHUP, SIGINT, SIGTERM, SIGXFSZ, c_int, c_void, siginfo_t};
use signal_hook::iterator::Signals;

type CleanUps = BTreeMap<u64, Box<dyn FnOnce() + Send>>;

/// Held for good once a signal has come, which halts any thread that starts or finishes something.
static CLEAN_UPS: Mutex<CleanUps> = Mutex::new(BTreeMap::new());
/// Set by the handler itself, and so before the thread that cleans up has even woken.
static IS_STOPPING: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static PAGE_SIZE: AtomicUsize = AtomicUsize::new(0);
static LOST_A_PAGE: AtomicBool = AtomicBool::new(false);

fn clean_ups() -> MutexGuard<'static, CleanUps> {
    CLEAN_UPS.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn install() -> anyhow::Result<()> {
    // SAFETY: Plain libc calls with valid arguments; all-zero is a valid `sigaction`, and the
    // handler has the signature that SA_SIGINFO asks for.
    let under_nohup = unsafe {
        PAGE_SIZE.store(libc::sysconf(libc::_SC_PAGESIZE) as usize, Relaxed);
        let mut action: libc::sigaction = std::mem::zeroed();
        action.sa_sigaction =
            on_bus_error as extern "C" fn(c_int, *mut siginfo_t, *mut c_void) as usize;
        action.sa_flags = libc::SA_SIGINFO;
        libc::sigaction(SIGBUS, &action, null_mut());
        libc::sigaction(SIGHUP, std::ptr::null(), &mut action);
        action.sa_sigaction == libc::SIG_IGN
    };
    let stopping = [SIGINT, SIGTERM]
        .into_iter()
        .chain((!under_nohup).then_some(SIGHUP));
    // Catching SIGXFSZ turns a file size limit into a failed write, like a full disk.
    let mut signals =
        Signals::new(stopping.clone().chain([SIGXFSZ])).context("cannot catch signals")?;
    let watch = move || {
        if let Some(signal) = signals.forever().find(|&signal| signal != SIGXFSZ) {
            let mut registered = clean_ups();
            std::mem::take(&mut *registered)
                .into_values()
                .rev()
                .for_each(|clean_up| clean_up());
            signal_hook::low_level::exit(128 + signal);
        }
    };
    std::thread::Builder::new()
        .name("signals".into())
        .spawn(watch)
        .context("cannot start a thread")?;
    for signal in stopping {
        signal_hook::flag::register(signal, IS_STOPPING.clone()).context("cannot catch signals")?;
    }
    Ok(())
}

/// Keeps a clean-up registered.
#[must_use]
pub struct OnSignal(u64);

/// Has `clean_up` run if a signal ends the process while the result lives. The latest runs first.
/// Other threads go on meanwhile, and `clean_up` must not create or drop an [`OnSignal`].
pub fn on_signal(clean_up: impl FnOnce() + Send + 'static) -> OnSignal {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    let key = NEXT.fetch_add(1, Relaxed);
    clean_ups().insert(key, Box::new(clean_up));
    OnSignal(key)
}

impl Drop for OnSignal {
    fn drop(&mut self) {
        let unused = clean_ups().remove(&self.0);
        drop(unused);
    }
}

/// Never returns once a signal has come, so that the signal decides the exit status.
///
/// Ctrl-C also ends the program that feeds a pipe. What then looks like the end of the input must
/// be neither reported as an error nor taken for a finished job.
pub fn wait_if_stopping() {
    drop(clean_ups());
    while IS_STOPPING.load(Relaxed) {
        std::thread::park();
    }
}

/// Whether part of a mapped file could not be read, and was read as zeros.
pub fn lost_a_page() -> bool {
    LOST_A_PAGE.load(Relaxed)
}

/// Reading a mapped page that a truncation or a disk fault took away raises SIGBUS. This puts zeros
/// in its place, which no reader accepts as cells, so the run ends in order and with a message.
extern "C" fn on_bus_error(_: c_int, info: *mut siginfo_t, _: *mut c_void) {
    let page_size = PAGE_SIZE.load(Relaxed);
    let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_FIXED;
    // SAFETY: The kernel passes a valid `info`. The page replaced is one that could no longer be
    // read, and inputs are the only files that this process maps, read-only. All the calls are bare
    // system calls, which a handler may make.
    unsafe {
        let page = ((*info).si_addr() as usize & !(page_size - 1)) as *mut c_void;
        if (*info).si_code == libc::BUS_ADRERR
            && libc::mmap(page, page_size, libc::PROT_READ, flags, -1, 0) == page
        {
            LOST_A_PAGE.store(true, Relaxed);
        } else {
            libc::signal(SIGBUS, libc::SIG_DFL);
            libc::raise(SIGBUS);
        }
    }
}
