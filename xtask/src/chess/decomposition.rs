//! How the work is cut up, and which instructions do it, changes no answer.

use anyhow::{Result, ensure};
use fourmen_compare::ending::Keys as _;
use fourmen_compare::{semantic, solvers};
use fourmen_engine::chess::{Kernel, Options, Report, TableKey};
use fourmen_engine::chomp::{self, Solver};

use crate::gate::Context;
use crate::support::tools::missing;

/// The main job, then one ending for each way in which others differ from it.
const ENDINGS: [(&str, &str); 6] = [
    ("KBBvK", "8x8"),
    ("KBNvK", "7x5"),
    ("KQvKR", "5x5"),
    ("KRvKP", "7x4"),
    ("KPvKP", "3x8"),
    ("KRPvKR", "4x4"),
];

/// En passant, a double step, identical pawns, either colour's promotions, and three pawns.
const PAWN_ENDINGS: [(&str, &str); 6] = [
    ("KPvKP", "3x8"),
    ("KPvK", "8x8"),
    ("KPPvK", "5x5"),
    ("KRvKP", "7x4"),
    ("KRPvKR", "4x4"),
    ("KPPvKP", "3x4"),
];

/// Each is also solved for the distance to zeroing, under a rule that draws some of its wins.
const SHORT_RULE: u16 = 10;

/// One way to run a solve.
struct Setup {
    name: String,
    options: Options,
}

#[derive(Clone, Copy, PartialEq)]
enum Audit {
    On,
    Off,
}

pub fn segments(cx: &Context) -> Result<String> {
    let setup = |count| {
        Setup::new(
            format!("{count}-segment"),
            Options::default().segments(count),
        )
    };
    agree_everywhere(cx, &setup(1), &[setup(8)], Audit::On)?;
    agree_everywhere(cx, &setup(1), &[setup(3), setup(61)], Audit::Off)?;
    let faulty = Setup::new("faulty", setup(8).options.plant_segment_fault());
    cx.each_in_turn(&endings(), |&ending| {
        require_seen(ending, &setup(1), &faulty)
    })?;
    Ok(format!(
        "1, 3, 8 and 61 agree on {}; the planted fault is red",
        listed()
    ))
}

/// Small tables are solved whole and stay plain, so here they are made to go the way of large ones.
pub fn slices(cx: &Context) -> Result<String> {
    let whole = Setup::new("whole", Options::default().threads(1));
    let sliced = Kernel::available().into_iter().map(|kernel| {
        let options = Options::default()
            .threads(1)
            .kernel(kernel)
            .smallest_parts();
        Setup::new(format!("sliced {kernel:?}"), options)
    });
    // Two threads solve two slices at a time.
    let paired = Setup::new("paired", Options::default().threads(2).smallest_parts());
    let sliced = Vec::from_iter(sliced.chain([paired]));
    let endings = in_both_metrics(&PAWN_ENDINGS);
    cx.each_in_turn(&endings, |&ending| {
        let reports = agree(ending, &whole, &sliced, Audit::Off)?;
        require_more_rounds(ending, &reports[0], &reports[1])
    })?;
    for ending in [endings[0], endings[0].under(SHORT_RULE)] {
        sliced[0].solve(ending, Audit::On)?;
    }
    let (first, others) = (endings[0], endings.len() - 1);
    Ok(format!(
        "whole tables and packed slices agree on {first} and {others} more"
    ))
}

/// An engine that took no notice of the slices would agree with itself.
fn require_more_rounds(ending: TableKey, whole: &Report, sliced: &Report) -> Result<()> {
    ensure!(
        sliced.rounds > whole.rounds,
        "{ending} was not solved in slices"
    );
    Ok(())
}

/// The comparison is that of [`segments`], whose planted fault shows that it can fail.
pub fn threads(cx: &Context) -> Result<String> {
    let setup = |count| Setup::new(format!("{count}-thread"), Options::default().threads(count));
    for count in [1, 2, 7] {
        require_threads(&setup(count), count)?;
    }
    agree_everywhere(cx, &setup(1), &[setup(2), setup(7)], Audit::Off)?;
    Ok(format!("1, 2 and 7 agree on {}", listed()))
}

/// An engine that cannot start its threads works on one, and would then agree with itself.
fn require_threads(setup: &Setup, count: usize) -> Result<()> {
    let solution = endings()[0].solve(&solvers::tablebase(setup.options.clone()))?;
    let found = solution.report().threads;
    ensure!(
        found == count,
        "the {} solve ran on {found} threads, not {count}",
        setup.name
    );
    Ok(())
}

/// The comparison is that of [`segments`], whose planted fault shows that it can fail.
pub fn kernels(cx: &Context) -> Result<String> {
    let setup = |kernel| Setup::new(format!("{kernel:?}"), Options::default().kernel(kernel));
    let vector = Kernel::available()
        .into_iter()
        .filter(|&kernel| kernel != Kernel::Portable);
    let vector: Vec<Setup> = vector.map(setup).collect();
    if vector.is_empty() {
        return Err(missing(
            "only the portable kernel runs here: use a processor with AVX2",
        ));
    }
    for kernel in Kernel::available() {
        let alone = Setup::new("alone", setup(kernel).options.threads(1));
        require_only(kernel, || alone.solve(endings()[2], Audit::Off).map(drop))?;
    }
    let fastest = Kernel::available().pop().unwrap_or(Kernel::Portable);
    require_only(fastest, || sweep_chomp(Solver::Sweep))?;
    require_only(Kernel::Portable, || sweep_chomp(Solver::PortableSweep))?;
    agree_everywhere(cx, &setup(Kernel::Portable), &vector, Audit::Off)?;
    let names: Vec<&str> = vector.iter().map(|setup| setup.name.as_str()).collect();
    Ok(format!(
        "Portable and {} agree on {}",
        names.join(", "),
        listed()
    ))
}

/// An engine that ignored the choice of kernel would agree with itself. `solve` must stay on the
/// calling thread.
fn require_only(kernel: Kernel, solve: impl FnOnce() -> Result<()>) -> Result<()> {
    let (solved, entered) = Kernel::entered_by(solve);
    solved?;
    ensure!(
        entered == [kernel],
        "a solve with {kernel:?} ran on {entered:?}"
    );
    Ok(())
}

fn sweep_chomp(solver: Solver) -> Result<()> {
    let game = chomp::Game::new("8x10".parse()?, chomp::Rules::default())?;
    game.solve(&chomp::Options::default().solver(solver).threads(1))?;
    Ok(())
}

fn agree_everywhere(cx: &Context, base: &Setup, others: &[Setup], audit: Audit) -> Result<()> {
    cx.each_in_turn(&endings(), |&ending| agree(ending, base, others, audit))
        .map(drop)
}

/// Returns the reports, that of `base` first.
fn agree(ending: TableKey, base: &Setup, others: &[Setup], audit: Audit) -> Result<Vec<Report>> {
    let mut reports = vec![base.solve(ending, audit)?];
    let expected = semantic::of_report(&reports[0]);
    for other in others {
        let report = other.solve(ending, audit)?;
        let lines = expected.differences(&semantic::of_report(&report), [&base.name, &other.name]);
        ensure!(
            lines.is_empty(),
            "{ending} differs\n  {}",
            lines.join("\n  ")
        );
        reports.push(report);
    }
    Ok(reports)
}

/// The control. If the fault went unseen, no cut would be running through a block.
fn require_seen(ending: TableKey, base: &Setup, faulty: &Setup) -> Result<()> {
    let (right, wrong) = (
        base.solve(ending, Audit::Off)?,
        faulty.solve(ending, Audit::Off)?,
    );
    ensure!(
        semantic::of_report(&right) != semantic::of_report(&wrong),
        "{ending}: the planted boundary fault changes nothing"
    );
    Ok(())
}

impl Setup {
    fn new(name: impl Into<String>, options: Options) -> Setup {
        Setup {
            name: name.into(),
            options,
        }
    }

    /// Sub-tables are solved afresh with the same options.
    fn solve(&self, ending: TableKey, audit: Audit) -> Result<Report> {
        let engine = solvers::tablebase(self.options.clone());
        let solution = ending.solve(&engine)?;
        if audit == Audit::On {
            let violations = engine.audit(solution.table())?;
            ensure!(
                violations == 0,
                "{ending}, {}: {violations} audit violations",
                self.name
            );
        }
        Ok(solution.report())
    }
}

fn endings() -> Vec<TableKey> {
    in_both_metrics(&ENDINGS)
}

fn in_both_metrics(names: &[(&str, &str)]) -> Vec<TableKey> {
    let endings = names
        .iter()
        .map(|(material, board)| TableKey::named(material, board));
    (endings
        .clone()
        .chain(endings.map(|it| it.under(SHORT_RULE))))
    .collect()
}

fn listed() -> String {
    format!("{} and {} more", endings()[0], endings().len() - 1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::expect::assert_red;

    fn sound() -> Setup {
        Setup::new("sound", Options::default().segments(8))
    }

    fn faulty() -> Setup {
        Setup::new("faulty", sound().options.plant_segment_fault())
    }

    #[test]
    fn setups_that_differ_are_red() {
        assert_red(
            agree(endings()[2], &sound(), &[faulty()], Audit::Off),
            "fingerprint: sound ",
        );
    }

    #[test]
    fn a_solve_that_is_not_sliced_is_red() {
        let whole = sound().solve(endings()[4], Audit::Off).unwrap();
        assert_red(
            require_more_rounds(endings()[4], &whole, &whole),
            "not solved in slices",
        );
    }

    #[test]
    fn an_audit_violation_is_red() {
        assert_red(faulty().solve(endings()[2], Audit::On), "audit violations");
    }

    #[test]
    fn fewer_threads_than_asked_for_are_red() {
        let alone = Setup::new("lonely", Options::default().threads(1));
        assert_red(require_threads(&alone, 7), "ran on 1 threads, not 7");
    }

    #[test]
    fn another_kernel_than_the_one_asked_for_is_red() {
        let result = require_only(Kernel::Avx2, || sweep_chomp(Solver::PortableSweep));
        assert_red(result, "with Avx2 ran on [Portable]");
    }

    #[test]
    fn a_fault_that_changes_nothing_is_red() {
        assert_red(
            require_seen(endings()[2], &sound(), &sound()),
            "changes nothing",
        );
    }
}
