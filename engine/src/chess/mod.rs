//! Chess endings, solved to the exact distance to mate, or to zeroing under the fifty-move rule.
//!
//! Start from [`Tablebase`]: it values any [`Position`] of up to six men, on any [`Board`] from
//! 3x3 to 8x8, and solves what it needs by itself. [`Tablebase::rank`] gives the whole answer to a
//! [`Game`], with its rights to castle, its clock and its history. Where no table has it, and the position has
//! few pieces, it proves the result, whatever the number of pawns.
//!
//! ```
//! use fourmen_engine::chess::{FiftyMoves, Tablebase, input::Entry};
//!
//! let game = "3k4/8/8/8/8/8/1r6/R3K3 w Q - 12 60".parse::<Entry>()?.game();
//! let ranking = Tablebase::default().rank(&game, FiftyMoves::default())?;
//! assert_eq!(ranking.value.to_string(), "win in 31 plies");
//! assert_eq!(game.position().san(ranking.moves[0].mv), "O-O-O+");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # What to call
//!
//! | for | call |
//! |---|---|
//! | a position from FEN, EPD or a web address | [`input::Entry`], or for strict FEN [`Position`] |
//! | files of positions or games, already unpacked | `input::PositionFile`, `input::PgnFile` |
//! | writing PGN or EPD | [`output`] |
//! | a game's value and ranked moves | [`Tablebase::rank`], or with an [`Allowance`] for proofs [`Tablebase::rank_within`] |
//! | the value alone | [`Tablebase::outlook`] |
//! | the JSON of `fourmen probe` | [`Answer`], with serde |
//! | one distance or result, with no clock | [`Tablebase::probe`], [`Tablebase::probe_dtz`], [`Tablebase::probe_wdl`] |
//! | the fastest probing, as in a search | [`Tablebase::table`] once, then [`Table::probe`], which takes no lock |
//! | best play, and its reasons | [`Tablebase::best_line`], [`Tablebase::judge`], [`Tablebase::why`], [`Tablebase::map`] |
//! | checking a proof | [`Tablebase::audit_proof`] |
//! | reviews, studies, samples and training data | `Tablebase::review`, `study`, `pick`, `mine`, `examples` |
//! | an ending's counts, or an array of its values | [`Tablebase::solve`], [`Tablebase::array`], [`Tablebase::slice`] |
//! | the cost before solving | [`Tablebase::plan`], [`Tablebase::check_memory`] |
//! | tables on disk | `Options::dir`, `Tablebase::generate`, `Folder` |
//! | Syzygy files | `Options::syzygy`, `Tablebase::generate_syzygy`, `check_syzygy` |
//!
//! Probes are safe to call from inside rayon. On 8x8, a table in memory takes about 4 MB for four men
//! and 270 MB for five, or up to three times that with a pawn. A large one with pawns is held
//! compressed, and is slower to probe, if it comes from [`Tablebase::solve`] or would take more than
//! half of the budget. A table from `solve` is the caller's, and does not count against the budget.

// Each uses only those above it. The blank lines keep rustfmt from sorting them.
mod tablebase;

mod answer;

#[cfg(feature = "readers")]
pub mod report;

#[cfg(feature = "readers")]
pub mod pick;
#[cfg(feature = "readers")]
pub mod review;
#[cfg(feature = "readers")]
pub mod study;

pub use answer::{
    Answer, Basis, BestGame, Dual, DualKind, Explanation, FiftyMoves, Mistake, Outlook, Point,
    Ranking, RatedMove, Source, SquareMap, Verdict, either, mate_in_words,
};
#[cfg(all(feature = "store", feature = "faults"))]
pub use fourmen_files::syzygy::imitate_published;
pub use fourmen_kernel::report::{Report, Solution, ZeroingCounts};
pub use fourmen_kernel::solver::{BishopSplit, Phase, Progress};
pub use fourmen_kernel::table::{Array, Candidate, Fingerprint, Table};
pub use fourmen_machine::simd::Kernel;
pub use fourmen_machine::stopwatch::lend_clock;
pub use fourmen_prover::Audit;
#[cfg(feature = "faults")]
pub use fourmen_prover::Fault as ProverFault;
#[doc(hidden)]
pub use fourmen_rules::shuffled;
pub use fourmen_rules::{
    Board, Color, Counters, Damage, Dtz, Error, Game, Histogram, LineMove, MAX_MEN, Material,
    Metric, Move, MoveError, Obstacle, Piece, Placements, Places, Plies, Position, PositionError,
    Role, Rule, Square, TableKey, Value, Wdl,
};
pub use fourmen_text::{input, output};
pub use tablebase::{Allowance, Extent, Generate, Options, Plan, Step, Tablebase};
#[cfg(feature = "store")]
pub use {
    fourmen_files::syzygy::SyzygyKind,
    tablebase::store::{Folder, Sampled, StoredTable, SyzygyFile},
};
