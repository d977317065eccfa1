//! The two steps of a hunt: finding a failure, and shrinking it.

use std::io;
use std::time::Duration;

use super::confirm::{Remark, confirm};
use super::lab::Lab;
use super::rounds::Round;
use super::run::ProgramRun;
use super::tester::Tester;
use super::{race, shrinker};

impl Tester<'_> {
    /// Runs `rounds` up to the first that fails, and tells `ran` of each.
    pub fn hunt<E: From<io::Error> + Send>(
        &self,
        rounds: impl Iterator<Item = Result<Round, E>> + Send,
        ran: impl Fn(&Round) + Sync,
    ) -> Result<Option<(Round, ProgramRun)>, E> {
        race::first(self.jobs, rounds, |round, is_unwanted| {
            let round = round?;
            let run = self.run(&round.trial, is_unwanted)?;
            ran(&round);
            Ok(run.filter(ProgramRun::failed).map(|run| (round, run)))
        })
    }

    /// The smallest failure like `failure` that can be found within `budget`, confirmed by running
    /// it again. `starting` hears how many cases each run has, and `improved` of each smaller failure.
    pub fn shrink(
        &self,
        failure: &ProgramRun,
        seed: u64,
        budget: Duration,
        starting: impl Fn(usize) + Sync,
        mut improved: impl FnMut(&ProgramRun),
    ) -> io::Result<(ProgramRun, Vec<Remark>)> {
        let (lab, mut trail) = (Lab::new(self, failure, budget, &starting), Vec::new());
        shrinker::shrink(&lab, failure, seed, &mut |better| {
            improved(better);
            // Only a timeout may have to be taken back.
            if !better.timed_out() {
                trail.clear();
            }
            trail.push(better.clone());
        })?;
        confirm(&lab, failure, &trail)
    }
}
