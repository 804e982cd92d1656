//! What can go wrong. Every message is one line that names the cause.

use std::io;
use std::path::PathBuf;

use crate::{Board, Color, MAX_MEN, MAX_MEN_IN_PLAY, Material, Move, Square, TableKey};

/// Any failure of the chess engine.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text is no board.
    #[error("board {0:?} is not files x ranks, as in 8x8")]
    BoardSyntax(String),
    /// A side of the board is too short or too long.
    #[error("board {0} is out of range: files and ranks must each be 3 to 8")]
    BoardSize(String),
    /// The text is no square.
    #[error("{0:?} is not a square from a1 to h8")]
    SquareSyntax(String),
    /// The text is no material.
    #[error("unknown material {text:?}: {reason}")]
    UnknownMaterial {
        /// What was given.
        text: String,
        /// What is wrong with it.
        reason: String,
    },
    /// A FEN or a set-up is no legal position.
    #[error(transparent)]
    Position(#[from] PositionError),
    /// The move is not legal in the position.
    #[error("{0} is not a legal move here")]
    IllegalMove(Move),
    /// The material has more than [`MAX_MEN`] men and, if one position was asked for, too many pieces
    /// for a proof.
    #[error(
        "too many men: {} has {}, and the limit is {MAX_MEN}; a single position may have any number \
        of pawns, and on 8x8 up to 3 pieces besides the kings",
        .0, .0.men()
    )]
    TooManyMen(Material),
    /// No table has the result, and the search for a proof did not find it.
    #[error("{0}")]
    Unproved(Obstacle),
    /// The text or number is no length of a [`Rule`](crate::Rule).
    #[error("the rule must last 2 to 250 plies, not {}", quote(.0))]
    RuleLength(String),
    /// An option is out of range or cannot be met.
    #[error("{0}")]
    Options(String),
    /// The solve, or the table itself, would not fit in memory.
    #[error(
        "not enough memory: {material} on {board} needs about {} MB, and {} MB is available",
        .needed.div_ceil(1_000_000), .available / 1_000_000
    )]
    NotEnoughMemory {
        /// The ending asked for.
        material: Material,
        /// Its board.
        board: Board,
        /// The estimate, in bytes.
        needed: u64,
        /// What the machine or the options allow, in bytes.
        available: u64,
    },
    /// The tables, or their scratch files, are not expected to fit on the disk.
    #[error(
        "not enough disk: the job needs about {} MB in {}, and {} MB is free",
        .needed.div_ceil(1_000_000), .path.display(), .available / 1_000_000
    )]
    NotEnoughDisk {
        /// The folder.
        path: PathBuf,
        /// The estimate, in bytes.
        needed: u64,
        /// What is free there, in bytes.
        available: u64,
    },
    /// The system refused an allocation, though the estimate had fitted.
    #[error("not enough memory: the system refused a further {} MB", .bytes.div_ceil(1_000_000))]
    OutOfMemory {
        /// What was asked for.
        bytes: u64,
    },
    /// The system would not start the threads that were asked for.
    #[error("cannot start {threads} threads: {reason}; ask for fewer")]
    Threads {
        /// How many.
        threads: usize,
        /// The system's reason, or the memory that they need.
        reason: String,
    },
    /// The flag of `Options::cancel_flag` was raised. The tables that were finished are kept.
    #[error("the solve was cancelled")]
    Cancelled,
    /// A table is missing, and `Options::generate` forbids making it.
    #[error("{}", missing(*.0))]
    MissingTable(TableKey),
    /// The text of a game cannot be followed, or a job's terms contradict each other.
    #[error("{0}")]
    Input(String),
    /// A table file cannot be trusted.
    #[error("{}: {damage}", .path.display())]
    Damaged {
        /// The file.
        path: PathBuf,
        /// What is wrong with it, and what to do.
        damage: Damage,
    },
    /// The bytes are no record that this release reads.
    #[error("unreadable record: {0}")]
    Record(String),
    /// A file or folder cannot be read or written.
    #[error("cannot {action} {}: {cause}", .path.display())]
    Io {
        /// What was tried, such as `write`.
        action: &'static str,
        /// The file or folder.
        path: PathBuf,
        /// The system's reason.
        cause: io::Error,
    },
}

fn missing(
    TableKey {
        material,
        board,
        metric,
    }: TableKey,
) -> String {
    match metric.rule() {
        _ if material.men() > MAX_MEN => {
            format!("the Syzygy files of {material} are missing, or do not tell")
        }
        Some(_) => format!("the dtz table of {material} on {board} is missing"),
        None => format!("the table of {material} on {board} is missing"),
    }
}

impl Error {
    /// Whether stored data is at fault, and not the request.
    pub fn is_damage(&self) -> bool {
        matches!(self, Error::Damaged { .. } | Error::Record(_))
    }

    /// Whether it says only that no table may answer, so that a proof might.
    pub fn wants_table(&self) -> bool {
        matches!(
            self,
            Error::MissingTable(_) | Error::TooManyMen(_) | Error::NotEnoughMemory { .. }
        )
    }

    /// The table that it says is missing.
    pub fn missing_table(&self) -> Option<TableKey> {
        match self {
            Error::MissingTable(key) => Some(*key),
            _ => None,
        }
    }
}

impl serde::Serialize for Error {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// Why a proof was not found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Obstacle {
    /// The time or the work that was allowed ran out.
    #[error("no proof was found in the time allowed")]
    Time,
    /// A search did not fit in memory.
    #[error("no proof was found within the memory allowed")]
    Memory,
    /// All was tried that keeps within the limit of pieces.
    #[error("a proof would have to follow a promotion to more pieces than it can")]
    Pieces,
}

/// Why a FEN or a set-up is no legal position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PositionError {
    /// The text is not FEN.
    #[error("malformed FEN: {0}")]
    Malformed(String),
    /// This side has no king.
    #[error("missing king: {0} has none")]
    MissingKing(Color),
    /// This side has several kings.
    #[error("{0} has more than one king")]
    ExtraKing(Color),
    /// The kings stand side by side.
    #[error("the kings touch: they must stand at least a square apart")]
    KingsTouch,
    /// The side that has just moved is in check.
    #[error("wrong side in check: {0} is in check, but it is {turn}'s move", turn = !*.0)]
    WrongSideInCheck(Color),
    /// A pawn stands on the first or last rank.
    #[error("the pawn on {0} stands on the first or last rank")]
    PawnOnEndRank(Square),
    /// Two men stand on one square.
    #[error("two men stand on {0}")]
    SharedSquare(Square),
    /// A man stands outside the board.
    #[error("{0} is outside the {1} board")]
    OffBoard(Square, Board),
    /// There are more men than in any game.
    #[error("too many men: more than {MAX_MEN_IN_PLAY}, and the limit for solving is {MAX_MEN}")]
    Overcrowded,
}

/// Why a text is no move of a position. Each holds the text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// It is no move in any position.
    #[error("{} is not a move", quote(.0))]
    Unreadable(String),
    /// No legal move fits it.
    #[error("{} is not a legal move", quote(.0))]
    Illegal(String),
    /// Several do.
    #[error("{} could be more than one move", quote(.0))]
    Ambiguous(String),
}

/// The start of `text` in backticks, short enough for a one-line message.
pub fn quote(text: &str) -> String {
    const LONGEST: usize = 40;
    match text.char_indices().nth(LONGEST) {
        Some((cut, _)) => format!("`{}...`", &text[..cut]),
        None => format!("`{text}`"),
    }
}

const REGENERATE: &str = "delete it and generate it again, or get a fresh copy";

/// Why a table file is refused. The message says what to do.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Damage {
    /// It does not start as a table file does.
    #[error("not a table file, or damaged at its start; {REGENERATE}")]
    NotATable,
    /// It is shorter than it says.
    #[error("the file is truncated; {REGENERATE}")]
    Truncated,
    /// This part fails its checksum or makes no sense.
    #[error("the file is damaged in its {0}; {REGENERATE}")]
    Corrupt(&'static str),
    /// The value of this position is not that of its best move.
    #[error(
        "the value of {0} does not follow from its moves, so this file or one that they lead to is wrong"
    )]
    Inconsistent(String),
    /// It holds another table than its name says; this is the name it should have.
    #[error("the file was renamed and holds another table; rename it to {0} or delete it")]
    Renamed(String),
    /// It has this format version, which is from a later release.
    #[error("format version {0} is newer than this release reads; upgrade fourmen")]
    NewerVersion(u32),
    /// Its values are compressed in this way, which is from a later release.
    #[error("coding {0} of its values is newer than this release reads; upgrade fourmen")]
    NewerCoding(u16),
    /// It was made by this revision of the generator, which is known to give wrong values.
    #[error("made by generator revision {0}, which is known to be faulty; {REGENERATE}")]
    FaultyGenerator(u32),
}
