//! Every check of the gate.

use std::env;
use std::path::PathBuf;

use anyhow::Result;
use fourmen_compare::syzygy::fathom::Fathom;
use fourmen_engine::chess::Kernel;
use xshell::cmd;

use crate::chess::zeroing::{self, Zeroing};
use crate::chess::{
    self, Chess, decomposition, evidence, positions, problems, proofs, properties, six_men,
};
use crate::chomp::{self, Chomp, published};
use crate::game::{battery, control};
use crate::gate::Tier::{Ci, Default, Full, Quick};
use crate::gate::{Check, Lane};
use crate::release::{install, licences, pinned};
use crate::snapshot::{self, Snapshot};
use crate::source::{self, cargo, layers, testing};
use crate::support::text::sha256;
use crate::support::tools::capture;
use crate::support::workspace::{root, shell};
use crate::support::{files, installed};
use crate::web::{self, node, wasm};
use crate::{clients, cluster, compatibility, dist, game, judge, python};

// The order keeps every core busy to the end of a run of the ci tier.
const TESTS: Lane = Lane {
    place: 0,
    ignores: &[],
};
const PAGE: Lane = Lane {
    place: 1,
    ignores: &["README.md", "docs", "cli", "console"],
};
const RELEASE: Lane = Lane {
    place: 2,
    ignores: &["README.md", "docs", "web/page", "web/tests"],
};
const SCRIPTS: Lane = Lane {
    place: 3,
    ignores: &["README.md"],
};
const SOLVERS: Lane = Lane {
    place: 4,
    ignores: &["README.md", "docs", "cli", "console", "web"],
};
const LINTS: Lane = Lane {
    place: 5,
    ignores: &["README.md"],
};

#[rustfmt::skip]
pub const ALL: &[Check] = &[
    // Chess.
    SOLVERS.check("battery", Quick, battery::check::<Chess>,
        "engine and reference give equal fingerprints and counts on rows where each rule matters"),
    SOLVERS.check("controls", Quick, control::check::<Chess>,
        "each catalogued wrong rule turns a battery row red"),
    SOLVERS.check("properties", Quick, properties::check,
        "packing is a bijection, symmetries keep values, text round-trips, parsers never panic"),
    SOLVERS.check("packing", Quick, properties::packing::exhaustive,
        "each position has an index of its own, and shares its cell only with mirror images"),
    SOLVERS.check("dead-positions", Quick, properties::dead::check,
        "only bare kings, KBK, KNK and in a game bishops of one colour are dead; KBK and KNK hold no mate"),
    SOLVERS.check("tricky-probes", Default, |cx| evidence::probes(cx, evidence::PROBES),
        "positions that are easy to get wrong have Gaviota's values"),
    SOLVERS.check("gaviota-fingerprints", Default, evidence::all_fingerprints,
        "all 35 endings of three and four men on 8x8 hash as the Gaviota tables do"),
    SOLVERS.check("independent-counts", Default, |cx| evidence::counts(cx, evidence::COUNTS),
        "counts and fingerprints on many boards are those of a third solver"),
    SOLVERS.check("square-board-mates", Default, |cx| evidence::square_board_mates(cx, evidence::MATES),
        "the longest mates on 3x3 to 8x8 are those in the OEIS"),
    SOLVERS.check("longest-mates", Default, chess::longest_mates::check,
        "White's longest mate in every ending of up to four men on 8x8 is the published one"),
    SOLVERS.check("gaviota", Quick, chess::gaviota::check,
        "with --gaviota DIR: every position has the value stored in those files").with_gaviota(),
    SOLVERS.check("audit", Default, chess::audit::check,
        "every value follows from one ply of forward moves, and planted faults do not"),
    SOLVERS.check("segments", Default, decomposition::segments,
        "one piece and eight segments agree, audit on, and a planted boundary fault is seen"),
    SOLVERS.check("slices", Ci, decomposition::slices,
        "pawn endings solved a slice at a time and packed agree with those solved whole"),
    SOLVERS.check("threads", Default, decomposition::threads,
        "one thread and several agree"),
    SOLVERS.check("kernels", Default, decomposition::kernels,
        "the portable code and the vector instructions each do the work when asked, and agree"),
    SOLVERS.check("moves", Quick, chess::moves::check,
        "in every battery position the moves and their values are the reference's, best first"),
    SOLVERS.check("positions", Full, positions::small_boards,
        "every position of every class on boards of up to 25 squares has the reference's value"),
    SOLVERS.check("positions-endings", Ci, positions::endings,
        "the same for all endings of up to four men on small boards, and of five men on 3x3"),
    SOLVERS.check("positions-all", Full, positions::every_board,
        "the same for all 504 pairs of class and board").sharded(),
    // The fifty-move rule.
    SOLVERS.check("dtz-battery", Quick, battery::check::<Zeroing>,
        "engine and reference agree on the distance to zeroing, under rules that curse many wins"),
    SOLVERS.check("dtz-controls", Quick, control::check::<Zeroing>,
        "each wrong reading of the rule turns a battery row red"),
    SOLVERS.check("dtz-moves", Quick, zeroing::checks::moves,
        "moves have the reference's categories at the clocks where the result turns"),
    SOLVERS.check("dtz-and-dtm", Default, zeroing::checks::metrics_are_tied,
        "both metrics give the same results, and zeroing never comes after the mate unless cursed"),
    SOLVERS.check("dtz-play", Default, zeroing::checks::play,
        "best play wins with no ply to spare, never repeats, and draws with one ply less"),
    SOLVERS.check("dtz-independent-counts", Default, |cx| evidence::counts(cx, evidence::DTZ_COUNTS),
        "counts and fingerprints under rules of several lengths are those of a third solver"),
    SOLVERS.check("syzygy-statistics", Default, chess::statistics::check,
        "the 35 small endings, KBBvKN and in CI KRPvKR have Syzygy's published histograms and totals"),
    // A position in a game.
    SOLVERS.check("game-answers", Quick, chess::games::answers,
        "with any rights, clock and history, the value and every move are the reference's"),
    SOLVERS.check("game-controls", Default, chess::games::controls,
        "each wrong rule of castling or of repetition turns that comparison red"),
    SOLVERS.check("castling-values", Default, |cx| evidence::probes(cx, evidence::CASTLING),
        "positions with a right to castle have the values of python-chess's moves over Gaviota's tables"),
    SOLVERS.check("game-play", Default, chess::games::play,
        "a claimed win is delivered and a claimed draw held, against three kinds of opponent"),
    SOLVERS.check("resistance", Default, chess::resistance::check,
        "the first draw beats a two-ply defender twice as often as a random one, and gives nothing away"),
    TESTS.check("agreement", Default, |_| clients::agreement::command(),
        "`probe`, `--check`, `line`, `review` and `uci` give the library's result and best move"),
    SCRIPTS.check("agreement-python", Ci, |_| python::agreement(),
        "so does Python, from text and from a board with its moves"),
    PAGE.check("agreement-wasm", Ci, |_| web::native::agreement(),
        "so does the WebAssembly"),
    // Problems.
    SOLVERS.check("problems-reference", Default, problems::against_reference,
        "directmates and helpmates have the reference's solutions, short solutions, play and set play"),
    SOLVERS.check("problems-published", Default, |cx| problems::published(cx, problems::PUBLISHED),
        "published directmates and helpmates have their published solutions, or the known others"),
    // Six men.
    SOLVERS.check("six-positions", Full, six_men::against_reference,
        "every position of six-man endings on tiny boards has the reference's value in both metrics"),
    SOLVERS.check("six-audit", Default, six_men::audit,
        "their values follow from one ply of forward moves, and planted faults do not"),
    SOLVERS.check("six-counts", Default, |cx| evidence::counts(cx, evidence::SIX_COUNTS),
        "counts and fingerprints of six-man endings are those of a third solver"),
    // Proofs of single positions.
    SOLVERS.check("proofs-tables", Quick, proofs::against_tables,
        "every result and bound that is proved, of a position and of its moves, is that of the whole table"),
    SOLVERS.check("proofs-games", Default, proofs::in_games,
        "so they are with rights, clocks and histories; they pass the audit, and their wins are delivered"),
    SOLVERS.check("proofs-exits", Default, proofs::with_stored_exits,
        "and so they are where stored tables give the exits"),
    SOLVERS.check("proofs-reference", Default, proofs::against_reference,
        "with seven to ten men they are the reference's, and pass the audit"),
    SOLVERS.check("proofs-controls", Quick, proofs::controls::check,
        "each mistake planted in the prover turns the tables, the reference and the audit red"),
    // Syzygy's files.
    SOLVERS.check("fathom", Ci, chess::fathom::check,
        "Fathom reads the engine's answers from our files, and a planted index or value is caught"),
    SOLVERS.check("syzygy-prober", Ci, chess::prober::check,
        "from our files, exact or rounded, we read our tables' answers, and win with no ply to spare"),
    SCRIPTS.check("python-chess", Ci, |_| clients::syzygy::python_chess(),
        "python-chess reads the command's answers from the files that it writes"),
    SCRIPTS.check("stockfish", Ci, |_| clients::syzygy::stockfish(),
        "with those files Stockfish reports table hits, and wins KBNvK and KQvKR against `uci`"),
    // Chomp.
    SOLVERS.check("chomp-battery", Quick, battery::check::<Chomp>,
        "engine and reference agree on Chomp and on each variant"),
    SOLVERS.check("chomp-controls", Quick, control::check::<Chomp>,
        "each wrong rule of Chomp turns the battery red"),
    SOLVERS.check("chomp-properties", Quick, chomp::properties::check,
        "Chomp's known laws hold, and all its solvers agree on random games"),
    SOLVERS.check("chomp-published", Default, |cx| published::check(cx, published::FIGURES, "default"),
        "Chomp's published bites, counts and Grundy values come out, up to 4x500 and 14x16"),
    SOLVERS.check("chomp-published-large", Full, |cx| published::check(cx, published::FIGURES, "full"),
        "so do those of 10x42, 18x18 and every bar up to 19x19"),
    // Both games.
    SOLVERS.check("snapshots", Quick, |cx| snapshot::check(cx, snapshots()),
        "no answer and no count of work has changed, and no snapshot is missing or unused"),
    // The judge, and the Python package.
    SCRIPTS.check("judge-example", Ci, |_| judge::example(),
        "the example solver in the manual passes the judge"),
    SCRIPTS.check("judge-gaviota", Ci, |_| judge::outside("gaviota"),
        "python-chess's Gaviota prober passes the judge, and wrappers with each slip are named"),
    SCRIPTS.check("judge-fathom", Ci, |_| judge::outside("fathom"),
        "Fathom passes the judge in both of its metrics, and fails with a file that holds another ending"),
    SCRIPTS.check("judge-stockfish", Ci, |_| judge::outside("stockfish"),
        "Stockfish passes with tables and fails without, and its failures can be read and are true"),
    SCRIPTS.check("python-tests", Ci, |_| python::tests(),
        "the Python package passes its tests"),
    RELEASE.check("wheel", Full, |_| python::wheel::check(),
        "installed from the wheel and from a git URL, the package solves, probes and judges"),
    // The source.
    LINTS.check("rustfmt", Ci, |_| cargo::format(&root()),
        "the source is formatted"),
    LINTS.check("layers", Ci, |_| layers::check(&root()),
        "dependencies run one way, and the engine neither prints nor names a floating-point type"),
    LINTS.check("clippy", Ci, |_| cargo::clippy(&root()),
        "no lint fires"),
    TESTS.check("tests", Default, |cx| testing::all(cx, &root()),
        "the workspace's tests pass, with overflow checks in the engine"),
    TESTS.check("tool-tests", Full, |_| testing::with_tools(&root()),
        "the tests that need a tool pass: they show the checks that use it going red"),
    LINTS.check("rustdoc", Ci, |_| cargo::rustdoc(&root()),
        "the libraries' documentation builds without a warning"),
    LINTS.check("other-systems", Full, |_| cargo::other_systems(&root()),
        "the workspace passes `cargo check` for macOS on Arm and for Windows"),
    PAGE.check("typescript", Ci, |_| web::checks::typescript(&node::shell()?),
        "the page's TypeScript passes tsc, eslint and prettier"),
    LINTS.check("python", Ci, |_| source::python::lint(&root()),
        "the Python package and scripts pass ruff and mypy"),
    // What ships.
    TESTS.check("compatibility", Quick, |_| compatibility::check(&root()),
        "the last release's commands, and its manual's Rust, still work; every release's files open"),
    SCRIPTS.check("compatibility-python", Ci, |_| compatibility::python(&root()),
        "so do the Python examples and names of its manual"),
    SCRIPTS.check("clients", Ci, |_| clients::games::check(),
        "python-chess reads the PGN of `line`, plays `uci`, and has its games followed by `review`"),
    SCRIPTS.check("workflow", Full, |_| cluster::on_one_machine(),
        "on one machine the workflow survives a kill, keeps whole tables, and finds a damaged one"),
    SCRIPTS.check("workflow-slurm", Full, |_| cluster::on_slurm(),
        "on Slurm it retries a killed job, and leaves the files of a plain `generate`"),
    LINTS.check("licences", Ci, |_| licences::check(&root()),
        "everything that ships has a permissive licence"),
    RELEASE.check("reproducible-solver", Default, |_| pinned::check(&root()),
        "two builds from scratch give the same smallest solver, which gives the gate's fingerprints"),
    RELEASE.check("reproducible", Full, |_| dist::check(&root()),
        "two builds from scratch give the same programs, which give the gate's answers out of the archive"),
    RELEASE.check("package", Full, |_| install::check_packages(&root()),
        "the published crates build from what `cargo package` makes"),
    RELEASE.check("install", Full, |_| install::check_install(shell()?),
        "`cargo install --git` gives programs that solve, probe and judge"),
    TESTS.check("page-protocol", Quick, |_| testing::of_package(&root(), wasm::PACKAGE),
        "built natively, the page's module answers each kind of request"),
    PAGE.check("wasm-reproducible", Full, |_| web::checks::reproducible(),
        "two builds of the WebAssembly are the same bytes"),
    PAGE.check("wasm-native", Ci, |_| web::native::check(),
        "the WebAssembly gives the native build's fingerprints and counts"),
    PAGE.check("page", Ci, |_| web::checks::page(node::CHROMIUM),
        "the page works from end to end in headless Chromium"),
    PAGE.check("page-firefox", Full, |_| web::checks::page(node::FIREFOX),
        "the page works from end to end in headless Firefox"),
];

/// Every snapshot that must exist. Any other `.snap` file in the folder is an orphan.
pub fn snapshots() -> Vec<Snapshot> {
    let games = [
        game::snapshots::<Chess>(),
        game::snapshots::<Zeroing>(),
        game::snapshots::<Chomp>(),
    ];
    games
        .into_iter()
        .flatten()
        .chain([chess::work::snapshot()])
        .chain(proofs::work::snapshots())
        .collect()
}

/// All that the checks depend on outside the checkout. A tool that is missing counts too.
pub fn machine(with_tools: bool) -> Result<String> {
    const SETTINGS: [&str; 7] = ["CARGO", "RUST", "FOURMEN", "CC", "CFLAGS", "NODE", "PYTHON"];
    let is_setting = |name: &str| SETTINGS.iter().any(|start| name.starts_with(start));
    let mut settings =
        Vec::from_iter(env::vars_os().filter(|it| is_setting(&it.0.to_string_lossy())));
    settings.sort();
    let all = (
        sha256(&files::read(&env::current_exe()?)?),
        Kernel::available(),
        versions(["rustc", "cc"].map(Into::into))?,
        with_tools.then(tools).transpose()?,
        settings,
    );
    Ok(format!("{all:?}"))
}

/// Those that only the tiers above the default use. Asking them all takes seconds.
fn tools() -> Result<String> {
    let programs = ["cargo-clippy", "rustfmt", "python3", "node"].map(Into::into);
    let browsers = [node::CHROMIUM, node::FIREFOX]
        .into_iter()
        .flat_map(node::Browser::find);
    let all = (
        versions(programs.into_iter().chain(browsers))?,
        wasm::Builder::find().map(|builder| builder.compiler()).ok(),
        installed::python().ok(),
        installed::python_with_tools().ok(),
        installed::gaviota_tables().ok(),
        installed::stockfish().ok(),
        Fathom::is_installed(),
        cluster::tools()?,
    );
    Ok(format!("{all:?}"))
}

fn versions(programs: impl IntoIterator<Item = PathBuf>) -> Result<Vec<Option<String>>> {
    let sh = shell()?;
    let version = |program| capture(cmd!(sh, "{program} --version")).ok();
    Ok(programs.into_iter().map(version).collect())
}

#[cfg(test)]
mod tests {
    #[test]
    fn check_names_are_unique() {
        let names = std::collections::BTreeSet::from_iter(super::ALL.iter().map(|it| it.name));
        assert_eq!(names.len(), super::ALL.len());
    }
}
