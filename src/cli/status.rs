//! The exit status.

/// How a subcommand ends. One that returns an error instead ends as `Failed`, after the message.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Done = 0,
    /// The thing examined is wrong.
    Wrong = 1,
    /// The job could not be done, and the user has been told why.
    Failed = 2,
    /// How a Kattis input validator says `Done`.
    KattisValid = 42,
    /// How it says `Wrong`.
    KattisInvalid = 43,
}
