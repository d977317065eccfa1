//! The `gridwave` command. Each subcommand has a module with its `Args` and a `run`.

mod answers;
mod child;
mod commands;
mod destination;
mod flags;
mod merging;
mod message;
mod parts;
mod picture;
mod pipe;
mod progress;
mod selection;
mod signals;
mod source;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::commands::{
    bench, check, cluster, completions, extract, generate, merge, shard, show, solve, stress,
};

/// Solves huge files of grid-BFS judge cases: SWEA 1953 and 7793, Baekjoon 3055, 5427 and 4179,
/// and UVa 11624.
#[derive(Parser)]
#[command(name = "gridwave", version, max_term_width = 100, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// When to use colour; `auto` respects NO_COLOR
    #[arg(
        long,
        global = true,
        value_name = "WHEN",
        default_value = "auto",
        display_order = 900
    )]
    color: flags::When,
}

const EXAMPLES: &str = "\
Exit status: 0 done, 1 the thing examined is wrong, 2 the job could not be done, 128+N signal N.

Examples:
  gridwave solve cases.in
  gridwave help solve";

#[derive(Subcommand)]
enum Command {
    Solve(solve::Args),
    Check(check::Args),
    Bench(bench::Args),
    Extract(extract::Args),
    Show(show::Args),
    Gen(generate::Args),
    Stress(stress::Args),
    Shard(shard::Args),
    Merge(merge::Args),
    Cluster(cluster::Args),
    Completions(completions::Args),
}

/// How a subcommand ends. One that returns an error instead ends as `Failed`, after the message.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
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

fn main() -> ExitCode {
    let cli = Cli::parse();
    message::use_color(cli.color);
    let status = signals::install().and_then(|()| match cli.command {
        Command::Solve(args) => solve::run(&args),
        Command::Check(args) => check::run(&args),
        Command::Bench(args) => bench::run(&args),
        Command::Extract(args) => extract::run(&args),
        Command::Show(args) => show::run(&args),
        Command::Gen(args) => generate::run(&args),
        Command::Stress(args) => stress::run(&args),
        Command::Shard(args) => shard::run(&args),
        Command::Merge(args) => merge::run(&args),
        Command::Cluster(args) => cluster::run(&args),
        Command::Completions(args) => completions::run(&args),
    });
    let status = status.unwrap_or_else(|error| message::failure(&error));
    signals::wait_if_stopping();
    ExitCode::from(status as u8)
}
