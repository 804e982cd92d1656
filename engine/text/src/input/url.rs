//! The FEN inside the address of an analysis board.

use fourmen_rules::quote;
use percent_encoding::percent_decode_str;

use super::error::{Result, refusal};

/// Whether `text` starts with an address. Browsers show one without its scheme.
pub fn is_url(text: &str) -> bool {
    let ends_word = |symbol: char| symbol.is_whitespace() || ",;|\"".contains(symbol);
    let word = text.split(ends_word).next().unwrap_or(text);
    let starts_with =
        |start: &&str| (word.get(..start.len())).is_some_and(|it| it.eq_ignore_ascii_case(start));
    let starts = ["http://", "https://", "file://", "www.", "lichess.org/"];
    starts.iter().any(starts_with) || word.contains("?fen=") || word.contains("&fen=")
}

/// Reads `...?fen=FEN`, `.../analysis/FEN` and `.../editor/FEN`. Nothing is fetched.
pub fn fen_in(url: &str) -> Result<String> {
    let url = url.split('#').next().unwrap_or(url);
    let (path, query) = url.split_once('?').unwrap_or((url, ""));
    let in_query = query.split('&').find_map(|pair| pair.strip_prefix("fen="));
    let in_path = ["/analysis/", "/editor/"]
        .iter()
        .find_map(|page| Some(path.split_once(page)?.1));
    let Some(encoded) = in_query.or(in_path) else {
        return Err(refusal!(
            "the address holds no FEN; copy the FEN from the page"
        ));
    };
    let encoded = without_variant(encoded)?.replace('+', " ");
    Ok(percent_decode_str(&encoded)
        .decode_utf8_lossy()
        .into_owned())
}

/// Lichess puts the name of the rules before the FEN.
fn without_variant(path: &str) -> Result<&str> {
    match path.split_once('/') {
        Some(("standard" | "fromPosition" | "chess960", fen)) => Ok(fen),
        Some((
            name @ ("antichess" | "atomic" | "crazyhouse" | "horde" | "kingOfTheHill"
            | "racingKings" | "threeCheck"),
            _,
        )) => Err(refusal!(
            "the address is for {}, not standard chess",
            quote(name)
        )),
        _ => Ok(path),
    }
}
