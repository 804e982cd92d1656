//! The rows of the Lichess puzzle database. Their FEN comes before the opponent's move, which is the
//! first of `Moves`; the others are the solution.

use fourmen_rules::{WrittenMove, quote};

use super::Entry;
use super::error::{Result, refusal};

pub const COLUMNS: [&str; 10] = [
    "puzzleid",
    "fen",
    "moves",
    "rating",
    "ratingdeviation",
    "popularity",
    "nbplays",
    "themes",
    "gameurl",
    "openingtags",
];

/// People drop the columns that they do not need, so any one of the others will do.
pub fn is_header(columns: &[String]) -> bool {
    let has = |name: &str| columns.iter().any(|column| column == name);
    let mut others = COLUMNS
        .into_iter()
        .filter(|it| !["fen", "moves"].contains(it));
    has("moves") && others.any(has)
}

/// Older files have no header, and nor has what `grep` leaves.
pub fn is_row(cells: &[String]) -> bool {
    let [id, fen, moves, ..] = cells else {
        return false;
    };
    let is_uci = |word: &str| word.len() >= 4 && !word.contains(char::is_uppercase);
    !Entry::is_attempted_in(id)
        && Entry::is_attempted_in(fen)
        && moves.contains(' ')
        && (moves.split(' ')).all(|word| is_uci(word) && WrittenMove::is_readable(word))
}

/// The position that the solver sees, with what the row claims of it.
pub fn posed<'a>(mut entry: Entry, cell: impl Fn(&str) -> &'a str) -> Result<Entry> {
    let Some((first, solution)) = cell("moves").split_once(' ') else {
        return Err(refusal!(
            "a puzzle's `Moves` are the opponent's move and then the solution, not {}",
            quote(cell("moves"))
        ));
    };
    (entry.game.play(first)).map_err(|cause| refusal!("in the puzzle's `Moves`, {cause}"))?;
    entry.operations.add("id", cell("puzzleid"));
    entry.operations.add("solution", solution.trim());
    for theme in cell("themes").split(' ') {
        match (theme, theme.strip_prefix("mateIn")) {
            ("advantage" | "crushing" | "mate", _) => entry.operations.add("result", "win"),
            // `mateIn5` stands for all longer mates too.
            (_, Some(moves @ ("1" | "2" | "3" | "4"))) => entry.operations.add("dm", moves),
            _ => {}
        }
    }
    Ok(entry)
}
