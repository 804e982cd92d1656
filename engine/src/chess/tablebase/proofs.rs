//! The prover as one of a tablebase's jobs: with its threads, its budget, its stored tables and its Syzygy files.

use std::collections::VecDeque;
use std::sync::Mutex;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use fourmen_kernel::layout::Shared;
use fourmen_kernel::solver::{Phase, Progress};
use fourmen_machine::stopwatch::{Stopwatch, has_clock};
use fourmen_prover::{Audit, Case, Means, Prover, Results, Wish, is_within_reach};
use fourmen_rules::{
    Color, Error, Game, Material, Metric, Obstacle, Position, QUICK_MEN, Rule, TableKey, Wdl,
};

use super::allowance::{Allowance, Extent};
use super::footprint::Need;
use super::job::lock;
use super::{Generate, Tablebase};

/// How many positions' findings are kept.
const MOST_CASES: usize = 512;

/// [`Extent::SomeMoves`] gives the moves this many times the work that the position took, and about
/// a second more.
const MOVES_SHARE: (u64, u64) = (3, 100_000_000);

/// Enough to read what is solved already.
const LEAST_WORK: u64 = 100_000;

/// The microseconds between two reports of progress.
const REPORT_INTERVAL: u64 = 20_000;

/// More than any machine has, where the system does not say.
const UNBOUNDED: u64 = 1 << 50;

/// What proofs have left for later ones.
#[derive(Default)]
pub(super) struct Proofs {
    /// It is taken out while in use.
    prover: Mutex<Prover>,
    /// The latest comes last.
    cases: Mutex<VecDeque<Case>>,
}

impl Tablebase {
    /// The allowance that a question gets by itself, as [the options](super::Options::proof_time) have it.
    pub fn allowance(&self) -> Allowance {
        self.allowance_or(Allowance::USUAL_TIME)
    }

    /// Checks the proofs behind the last ranking of a game, by playing them out with forward moves and none
    /// of the solver's code. Stored tables are trusted. `None` if there are none, as when tables gave the
    /// whole answer; [`Error::Unproved`] if the audit ran out of time or memory.
    pub fn audit_proof(
        &self,
        game: &Game,
        rule: Option<Rule>,
        allowance: &Allowance,
    ) -> Result<Option<Audit>, Error> {
        let Some(case) = self.kept_case(game, rule) else {
            return Ok(None);
        };
        let probe = |position: &Position, metric| self.distance(position, metric, Generate::Never);
        let audit = |prover: &mut Prover, means: &Means| prover.audit(&case, &probe, means);
        self.with_prover((game.position(), Phase::Auditing), allowance, audit)
            .map(Some)
    }

    pub(crate) fn allowance_or(&self, usual: Duration) -> Allowance {
        match (self.options.proof_time, self.options.generate) {
            (Some(time), _) => Allowance::new(time),
            (None, Generate::Never) => Allowance::none(),
            (None, _) => Allowance::new(usual).extent(Extent::SomeMoves),
        }
    }

    /// For a search from `root` to call now and then. It reports the progress, and if the argument says so, it
    /// gives [`Error::Unproved`] once the time of the allowance is up.
    #[cfg(feature = "readers")]
    pub(crate) fn timer<'a>(
        &'a self,
        root: &Position,
        allowance: &'a Allowance,
    ) -> impl FnMut(bool) -> Result<(), Error> + use<'a> {
        let (key, stopwatch) = (TableKey::of(root, Metric::Dtm), Stopwatch::start());
        move |may_be_late| {
            let micros = stopwatch.micros();
            let progress = Progress::of_phase(key, Phase::Proving, allowance.percent_with(micros));
            self.options
                .progress
                .iter()
                .for_each(|hook| hook(&progress));
            match may_be_late && micros >= allowance.left() {
                true => Err(Error::Unproved(Obstacle::Time)),
                false => self.check_cancelled(),
            }
        }
    }

    /// Whether a position has few enough men for a table or a file, or few enough pieces for a proof.
    #[cfg(feature = "readers")]
    pub(crate) fn may_answer(&self, position: &Position) -> bool {
        position.material().men() <= fourmen_rules::MAX_MEN
            || self.has_syzygy_for(position)
            || is_within_reach(position)
    }

    /// What is proved of a game so far.
    pub(crate) fn kept_case(&self, game: &Game, rule: Option<Rule>) -> Option<Case> {
        lock(&self.proofs.cases)
            .iter()
            .rfind(|it| it.is_of(game, rule))
            .cloned()
    }

    pub(crate) fn keep_case(&self, case: &Case, game: &Game, rule: Option<Rule>) {
        let mut cases = lock(&self.proofs.cases);
        cases.retain(|it| !it.is_of(game, rule));
        if cases.len() == MOST_CASES {
            cases.pop_front();
        }
        cases.push_back(case.clone());
    }

    /// Works on a wish, for as long as the allowance says. Earlier questions must not cost a result, so their
    /// tables give way if the proof needs the room.
    pub(crate) fn prove(
        &self,
        case: &mut Case,
        wish: Wish,
        allowance: &Allowance,
    ) -> Result<(), Error> {
        self.pursue(case, wish, allowance)?;
        let is_needed = wish != Wish::Moves && allowance.cap.is_none();
        if is_needed && case.obstacle == Some(Obstacle::Memory) && self.cache.is_crowded() {
            // It holds the tables that it has read.
            self.drop_proofs(&mut lock(&self.proofs.prover));
            if self.cache.clear() {
                return self.pursue(case, wish, allowance);
            }
        }
        Ok(())
    }

    fn pursue(&self, case: &mut Case, wish: Wish, allowance: &Allowance) -> Result<(), Error> {
        if case.meets(wish) {
            case.obstacle = None;
            return Ok(());
        }
        self.with_prover(
            (&case.position(), Phase::Proving),
            allowance,
            |prover, means| {
                let cap = allowance.cap.as_ref();
                let mut work = cap.map_or(u64::MAX, |it| it.load(Relaxed).max(LEAST_WORK));
                if allowance.is_work {
                    work = work.min(allowance.left());
                }
                if wish == Wish::Moves && allowance.extent != Extent::AllMoves {
                    work = work.min(MOVES_SHARE.0 * case.work() + MOVES_SHARE.1);
                }
                prover.prove(case, wish, work, means)
            },
        )
    }

    /// Gives up what proofs have kept, unless it fits beside the tables and a job of so many bytes.
    pub(super) fn make_room_for(&self, needed: u64) {
        let mut prover = lock(&self.proofs.prover);
        if prover.footprint() > 0 && !self.cache.fits_beside_all(needed) {
            self.drop_proofs(&mut prover);
        }
    }

    fn drop_proofs(&self, prover: &mut Prover) {
        *prover = Prover::default();
        self.cache.set_aside(0);
    }

    fn with_prover<T>(
        &self,
        (position, phase): (&Position, Phase),
        allowance: &Allowance,
        job: impl FnOnce(&mut Prover, &Means) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let key = TableKey::of(position, Metric::Dtm);
        let permit = self.job().wait_for_permit(key, false, Need::default())?;
        let mut prover = std::mem::take(&mut *lock(&self.proofs.prover));
        self.cache.set_aside(0);
        let threads = permit.executor.workers.footprint();
        let memory = self
            .cache
            .room_beside_tables(UNBOUNDED)
            .min(UNBOUNDED)
            .saturating_sub(threads);
        let room = self.cache.reserve(memory);
        let (stopwatch, left, reports) = (Stopwatch::start(), allowance.left(), AtomicU64::new(0));
        let is_late = || {
            let micros = stopwatch.micros();
            let (timed, report) = (
                if allowance.is_work { 0 } else { micros },
                micros / REPORT_INTERVAL,
            );
            if reports.fetch_max(report, Relaxed) < report {
                let progress = Progress::of_phase(key, phase, allowance.percent_with(timed));
                self.options
                    .progress
                    .iter()
                    .for_each(|hook| hook(&progress));
            }
            timed >= left || allowance.is_stopped()
        };
        let means = Means {
            executor: &permit.executor,
            tables: &|material, rule| self.stored_for_proof(TableKey { material, ..key }, rule),
            results: &Exits(self),
            // The rest is for the heap's waste, and for lists that are not counted.
            memory: memory - memory / 12,
            is_late: &is_late,
            fault: self.options.prover_fault,
        };
        let before = prover.work();
        let outcome = job(&mut prover, &means);
        let work = prover.work() - before;
        if let Some(cap) = &allowance.cap {
            cap.store(cap.load(Relaxed).saturating_sub(work), Relaxed);
        }
        allowance.charge(if allowance.is_work {
            work
        } else {
            stopwatch.micros()
        });
        drop(room);
        self.cache.set_aside(prover.footprint());
        *lock(&self.proofs.prover) = prover;
        outcome
    }

    /// The slices of a smaller table are solved sooner than they are read.
    fn stored_for_proof(
        &self,
        key: TableKey,
        rule: Option<Rule>,
    ) -> Result<Option<(Shared, Metric)>, Error> {
        if key.material.men() <= QUICK_MEN || self.options.proves_all {
            return Ok(None);
        }
        for metric in [Metric::Dtz(rule.unwrap_or_default()), Metric::Dtm] {
            let key = TableKey { metric, ..key }.canonical();
            if let Some(source) = self.with_any_job(|job| job.find(key))? {
                return Ok(Some((source.into_shared(), metric)));
            }
        }
        Ok(None)
    }
}

/// A tablebase's Syzygy files, as the prover reads them.
struct Exits<'a>(&'a Tablebase);

impl Exits<'_> {
    /// No table may stand in for a file, since the proof has the threads and the memory.
    fn is_whole(&self, material: Material) -> bool {
        let mut captures = Color::ALL.into_iter().flat_map(|it| material.captures(it));
        material.is_dead()
            || self.0.shelf.has_results(material) && captures.all(|it| self.is_whole(it))
    }
}

impl Results for Exits<'_> {
    fn has(&self, material: Material) -> bool {
        !self.0.is_quick(material) && !self.0.options.proves_all && self.is_whole(material)
    }

    fn reaches(&self, position: &Position, result: Wdl) -> Result<bool, Error> {
        let worse = Wdl::ALL[(result.signed() + 1) as usize];
        Ok(self.0.result_within(position, [worse, result])? >= result)
    }
}

impl Allowance {
    /// Whether a proof of this position may be tried. It takes a clock to end one by.
    pub(crate) fn covers(&self, position: &Position) -> bool {
        !self.is_none() && is_within_reach(position) && has_clock()
    }
}

#[cfg(all(test, feature = "readers"))]
mod tests {
    use super::*;

    #[test]
    fn six_men_may_be_answered_and_more_only_with_few_pieces() {
        let fens = [
            "kr6/r7/8/8/8/8/6R1/6RK w",
            "kr6/pp6/8/8/8/8/6PP/6RK w",
            "kr6/rp6/8/8/8/8/6R1/6RK w",
        ];
        let tablebase = Tablebase::default();
        assert_eq!(
            fens.map(|it| tablebase.may_answer(&it.parse().unwrap())),
            [true, true, false]
        );
    }

    #[test]
    fn a_timer_ends_only_a_search_that_may_be_late() {
        let (tablebase, allowance) = (Tablebase::default(), Allowance::none());
        let mut timer = tablebase.timer(&"k2/3/1RK w".parse().unwrap(), &allowance);
        assert!(
            timer(false).is_ok() && matches!(timer(true), Err(Error::Unproved(Obstacle::Time)))
        );
    }
}
