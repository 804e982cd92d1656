//! Questions about single positions, answered from tables that are kept between requests.

use fourmen_engine::chess::{
    self, Allowance, Board, Error, Extent, FiftyMoves, Game, Material, Placements, Plies, Position,
    Ranking, Tablebase, Value,
};
use fourmen_reference::chess as reference;
use serde_json::json;

use crate::answer::{ranked, unranked, worth};
use crate::line::Played;
use crate::protocol::{Callback, Effort, Ending, Fallible, Line, MEMORY_MEGABYTES, Reply, Source};
use crate::solve::reference_counts;

/// What a glance at the moves of a proved position gets: a second or two.
const GLANCE_WORK: u64 = 40_000_000;

pub struct Explorer {
    pub engine: Tablebase,
    reference: reference::Solver,
}

impl Explorer {
    pub fn new(callback: Callback) -> Self {
        Explorer {
            engine: Tablebase::new(
                callback
                    .options()
                    .memory_limit(MEMORY_MEGABYTES * 1_000_000),
            ),
            reference: reference::Solver::new(),
        }
    }

    /// The engine answers under the fifty-move rule, and the reference with pure mates.
    pub fn position(&mut self, by: Source, line: &Line, effort: Effort) -> Reply {
        let played = Played::new(line, by.fifty())?;
        let game = &played.game;
        let ranking = match by {
            Source::Engine => self.by_engine(game, effort),
            Source::Reference => Ranking::by_mate(game, |position| self.by_reference(position)),
        };
        match ranking {
            Ok(ranking) => Ok(ranked(&played, ranking)),
            Err(lack) if lack.wants_table() => Ok(unranked(&played, &lack)),
            Err(error) => Err(error.into()),
        }
    }

    /// The last move of a line with its refutation, in words.
    pub fn why(&self, line: &Line) -> Reply {
        let mut line = line.clone();
        let last = line.moves.pop().ok_or("the line has no move")?;
        let Played { game, .. } = Played::new(&line, FiftyMoves::default())?;
        let mv = game.position().parse_move(&last)?;
        Ok(self
            .engine
            .why(&game, mv, FiftyMoves::default())?
            .text
            .into())
    }

    /// The counts of a whole ending, and a position to open it at.
    pub fn overview(&mut self, by: Source, ending: &Ending) -> Reply {
        let (material, board) = ending.parse()?;
        let counts = match by {
            Source::Engine => self.count(material, board)?,
            Source::Reference => {
                let table =
                    self.reference
                        .solve(&material.to_string(), board.width(), board.height())?;
                reference_counts(&table.counts())
            }
        };
        let opening = match counts["deepest_fen"].as_str() {
            Some(fen) => Some(fen.to_owned()),
            None => any_position(material, board)?.map(|position| position.to_string()),
        };
        Ok(json!({ "counts": counts, "opening_fen": opening }))
    }

    /// The pure mate with the man on `square` put on each square where that is legal.
    pub fn heat(&mut self, fen: &str, square: &str) -> Reply {
        let position: Position = fen.parse()?;
        let map = (self.engine).map(&position.into(), square, FiftyMoves::Ignore)?;
        let squares = map.squares.iter();
        Ok(squares
            .map(|(at, it)| (at.to_string(), worth(it)))
            .collect())
    }

    /// Counts the table that also answers the probes, so that an ending is solved once.
    fn count(&self, material: Material, board: Board) -> Reply {
        let (counts, deepest) = self.engine.table(material, board)?.survey();
        // One table serves both colours, so it may be that of the flipped material.
        let in_these_colours = |it: Position| match it.material() == material {
            true => it,
            false => it.flipped(),
        };
        Ok(json!({
            "positions": material.positions(board),
            "won": counts.wins.iter().sum::<u64>(),
            "lost": counts.losses.iter().sum::<u64>(),
            "draws": counts.draws,
            "histogram": counts.by_distance(),
            "deepest_fen": deepest.map(|position| in_these_colours(position).to_string()),
        }))
    }

    fn by_engine(&self, game: &Game, effort: Effort) -> Result<Ranking, Error> {
        let usual = self.engine.allowance();
        let allowance = match effort {
            Effort::Position => usual.extent(Extent::Position),
            Effort::Play => usual.extent(Extent::Play),
            Effort::Glance => Allowance::of_work(GLANCE_WORK),
            Effort::AllMoves => usual.extent(Extent::AllMoves),
        };
        let ranking = (self.engine).rank_within(game, FiftyMoves::default(), &allowance)?;
        match (effort, ranking.value.source) {
            // With a table it costs little to put the draws in order.
            (Effort::Position, chess::Source::Table) => self.by_engine(game, Effort::Play),
            _ => Ok(ranking),
        }
    }

    fn by_reference(&mut self, position: &Position) -> Result<Value, Error> {
        let probe = self.reference.probe(&position.to_string());
        match probe
            .map_err(|cause| Error::Input(cause.to_string()))?
            .value
        {
            reference::Value::Win(plies) => Ok(Value::Win(Plies(plies))),
            reference::Value::Draw => Ok(Value::Draw),
            reference::Value::Loss(plies) => Ok(Value::Loss(Plies(plies))),
            reference::Value::Invalid => Err(Error::Input(
                "the reference finds this position illegal".into(),
            )),
        }
    }
}

fn any_position(material: Material, board: Board) -> Fallible<Option<Position>> {
    let placements = Placements::new(material, board)?;
    Ok((0..placements.count()).find_map(|index| placements.position(index)))
}
