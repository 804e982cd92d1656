//! Which positions `pick` may draw.

use std::ops::RangeInclusive;

use anyhow::{Context, Result, bail, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use fourmen_engine::chess::{Candidate, Color, Dtz, Ranking, RatedMove, Rule, Value, Wdl};

use crate::chess::settings::parse_side;

#[derive(clap::Args)]
#[command(next_help_heading = "Filters")]
pub struct Filter {
    /// The result for the side to move; cursed-win and blessed-loss imply --fifty
    #[arg(long, value_parser = category_parser(), ignore_case = true)]
    result: Option<Wdl>,
    /// The side to move: white or black
    #[arg(long, value_name = "SIDE", value_parser = parse_side)]
    pub turn: Option<Color>,
    /// The side to move mates in this many moves: 5, 5-10 or 20-
    #[arg(long, value_name = "MOVES", value_parser = parse_range)]
    mate_in: Option<RangeInclusive<u16>>,
    /// Mate, by either side, is this many plies away: 9, 9-20 or 40-
    #[arg(long, value_parser = parse_range)]
    plies: Option<RangeInclusive<u16>>,
    /// The distance to zeroing, for either side, is this many plies; implies --fifty
    #[arg(long, value_name = "PLIES", value_parser = parse_range)]
    dtz: Option<RangeInclusive<u16>>,
    /// Exactly one of several moves wins (with `--result draw`: draws)
    #[arg(long)]
    unique: bool,
    /// No best move is a capture, a promotion or a check
    #[arg(long)]
    quiet: bool,
    /// Mutual zugzwang: each side would get a better result if the other had to move
    #[arg(long)]
    pub zugzwang: bool,
    /// Only one of the positions that mirror each other; a --zugzwang comes once, not for each side
    #[arg(long)]
    pub no_mirrors: bool,
}

impl Filter {
    /// Refuses filters that contradict each other, before a whole table is searched in vain.
    pub fn check(&self) -> Result<()> {
        let clash = match self.wanted_result() {
            Some(Wdl::Draw | Wdl::BlessedLoss | Wdl::Loss) if self.mate_in.is_some() => {
                "--mate-in picks wins; for losses use --plies"
            }
            Some(Wdl::Draw) if self.plies.is_some() => "a draw has no distance in --plies",
            Some(Wdl::Draw) if self.dtz.is_some() => "a draw has no distance in --dtz",
            Some(Wdl::Loss) if self.unique => "no move of a lost position is --unique",
            Some(Wdl::Win) if self.zugzwang => "the side to move never wins a mutual --zugzwang",
            _ => return Ok(()),
        };
        bail!("the filters contradict each other: {clash}")
    }

    pub fn needs_rule(&self) -> bool {
        self.dtz.is_some() || matches!(self.result, Some(Wdl::CursedWin | Wdl::BlessedLoss))
    }

    pub fn needs_mate(&self) -> bool {
        self.mate_in.is_some() || self.plies.is_some()
    }

    /// The filters that need only the table, which may have the colours the other way round.
    pub fn admits(&self, candidate: &Candidate, is_flipped: bool) -> bool {
        self.admits_result(
            candidate.turn,
            is_flipped,
            candidate.value.category().into(),
        ) && (!self.zugzwang || candidate.is_mutual_zugzwang())
            && self.admits_mate(candidate.value)
    }

    /// The same for a table of distances to zeroing, which leaves [`Filter::admits_mate`] to do.
    pub fn admits_under(&self, rule: Rule, candidate: &Candidate<Dtz>, is_flipped: bool) -> bool {
        self.admits_result(candidate.turn, is_flipped, candidate.value.wdl(rule, 0))
            && (!self.zugzwang || candidate.is_mutual_zugzwang(rule))
            && is_within(&self.dtz, candidate.value.plies().map(|plies| plies.0))
    }

    pub fn admits_mate(&self, value: Value) -> bool {
        is_within(&self.plies, value.plies().map(|plies| plies.0))
            && is_within(&self.mate_in, value.plies().map(|plies| plies.moves()))
    }

    /// The filters that need the value of every move.
    pub fn admits_play(&self, ranking: &Ranking) -> bool {
        let (best, men) = (ranking.best_moves(), ranking.position.material());
        let is_quiet =
            |rated: &RatedMove| rated.position.material() == men && !rated.position.is_check();
        (!self.unique || ranking.only_move().is_some())
            && (!self.quiet || !best.is_empty() && best.iter().all(is_quiet))
    }

    /// Whether a position could pass with one side to move, and not with the other.
    pub fn depends_on_the_turn(&self) -> bool {
        self.turn.is_some()
            || self.wanted_result().is_some()
            || self.needs_mate()
            || self.needs_rule()
            || self.quiet
    }

    fn admits_result(&self, turn: Color, is_flipped: bool, result: Wdl) -> bool {
        let turn = if is_flipped { !turn } else { turn };
        self.turn.is_none_or(|wanted| wanted == turn)
            && self.wanted_result().is_none_or(|wanted| wanted == result)
    }

    fn wanted_result(&self) -> Option<Wdl> {
        let implies_win = self.unique || self.mate_in.is_some();
        self.result.or(implies_win.then_some(Wdl::Win))
    }
}

fn is_within(range: &Option<RangeInclusive<u16>>, distance: Option<u16>) -> bool {
    (range.as_ref()).is_none_or(|range| distance.is_some_and(|distance| range.contains(&distance)))
}

fn category_parser() -> impl TypedValueParser<Value = Wdl> {
    let names = PossibleValuesParser::new(["loss", "blessed-loss", "draw", "cursed-win", "win"]);
    names.map(|name| {
        let is_named = |wdl: &Wdl| name.eq_ignore_ascii_case(&wdl.to_string());
        Wdl::ALL
            .into_iter()
            .find(is_named)
            .expect("each name is a result's")
    })
}

fn parse_range(text: &str) -> Result<RangeInclusive<u16>> {
    let ends = text.split_once("..").or(text.split_once('-'));
    let (low, high) = ends.unwrap_or((text, text));
    let end = |end: &str, open| match end.trim() {
        "" if ends.is_some() => Ok(open),
        end => end
            .parse()
            .ok()
            .context("give a number or a range, as in 5, 5-10 or 20-"),
    };
    let range = end(low, 0)?..=end(high, u16::MAX)?;
    ensure!(!range.is_empty(), "the range runs backwards");
    Ok(range)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_may_be_open_but_not_backwards() {
        let ranges =
            ["5", "5-10", "5..10", "20-", "10-5", "five", ""].map(|text| parse_range(text).ok());
        let sound = [5..=5, 5..=10, 5..=10, 20..=u16::MAX].map(Some);
        assert_eq!(ranges[..4], sound);
        assert_eq!(ranges[4..], [None, None, None]);
    }
}
