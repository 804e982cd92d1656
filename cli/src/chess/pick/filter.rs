//! Which positions `pick` may draw.

use std::ops::RangeInclusive;

use anyhow::{Context, Result, bail, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use fourmen_engine::chess::{Analysis, Candidate, Category, Color};

#[derive(clap::Args)]
#[command(next_help_heading = "Filters")]
pub struct Filter {
    /// The result for the side to move
    #[arg(long, value_parser = category_parser(), ignore_case = true)]
    result: Option<Category>,
    /// The side to move: white or black
    #[arg(long, value_name = "SIDE", value_parser = parse_side)]
    turn: Option<Color>,
    /// The side to move mates in this many moves: 5, 5-10 or 20-
    #[arg(long, value_name = "MOVES", value_parser = parse_range)]
    mate_in: Option<RangeInclusive<u16>>,
    /// Mate, by either side, is this many plies away: 9, 9-20 or 40-
    #[arg(long, value_parser = parse_range)]
    plies: Option<RangeInclusive<u16>>,
    /// Exactly one of several moves wins (with `--result draw`: draws)
    #[arg(long)]
    unique: bool,
    /// Mutual zugzwang: each side would get a better result if the other had to move
    #[arg(long)]
    zugzwang: bool,
}

impl Filter {
    /// Refuses filters that contradict each other, before a whole table is searched in vain.
    pub fn check(&self) -> Result<()> {
        let clash = match self.wanted_result() {
            Some(Category::Draw | Category::Loss) if self.mate_in.is_some() => {
                "--mate-in picks wins; for losses use --plies"
            }
            Some(Category::Draw) if self.plies.is_some() => "a draw has no distance in --plies",
            Some(Category::Loss) if self.unique => "no move of a lost position is --unique",
            Some(Category::Win) if self.zugzwang => {
                "the side to move never wins a mutual --zugzwang"
            }
            _ => return Ok(()),
        };
        bail!("the filters contradict each other: {clash}")
    }

    /// The filters that need only the table, which may have the colours the other way round.
    pub fn admits(&self, candidate: &Candidate, is_flipped: bool) -> bool {
        let Candidate { turn, value, .. } = *candidate;
        let turn = if is_flipped { !turn } else { turn };
        let within = |range: &Option<RangeInclusive<u16>>, distance: Option<u16>| match range {
            Some(range) => distance.is_some_and(|distance| range.contains(&distance)),
            None => true,
        };
        self.turn.is_none_or(|wanted| wanted == turn)
            && self
                .wanted_result()
                .is_none_or(|wanted| wanted == value.category())
            && (!self.zugzwang || candidate.is_mutual_zugzwang())
            && within(&self.plies, value.plies().map(|plies| plies.0))
            && within(&self.mate_in, value.plies().map(|plies| plies.moves()))
    }

    /// The filter that needs the value of every move.
    pub fn admits_play(&self, analysis: &Analysis) -> bool {
        !self.unique || analysis.only_move().is_some()
    }

    fn wanted_result(&self) -> Option<Category> {
        let implies_win = self.unique || self.mate_in.is_some();
        self.result.or(implies_win.then_some(Category::Win))
    }
}

fn parse_side(text: &str) -> Result<Color> {
    match text.to_ascii_lowercase().as_str() {
        "w" | "white" => Ok(Color::White),
        "b" | "black" => Ok(Color::Black),
        _ => bail!("give white or black"),
    }
}

fn category_parser() -> impl TypedValueParser<Value = Category> {
    let names = PossibleValuesParser::new(["loss", "draw", "win"]);
    names.map(|name| match name.to_ascii_lowercase().as_str() {
        "loss" => Category::Loss,
        "draw" => Category::Draw,
        _ => Category::Win,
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
