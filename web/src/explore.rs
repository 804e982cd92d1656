//! Questions about single positions, answered from tables that are kept between requests.

use std::collections::BTreeSet;

use fourmen_engine::chess::output::Pgn;
use fourmen_engine::chess::{
    Answer, Board, Error, FiftyMoves, Material, Outlook, Placements, Plies, Position, Ranking,
    Tablebase, Value,
};
use fourmen_reference::chess as reference;
use serde_json::{Value as Json, json};

use crate::line::Played;
use crate::protocol::{Callback, Ending, Fallible, Line, Reply, Source, within_limit};
use crate::solve::reference_counts;

/// After this many endings the tables are dropped, or a long visit would fill memory.
const MOST_ENDINGS_KEPT: usize = 8;

pub struct Explorer {
    callback: Callback,
    engine: Tablebase,
    /// What has been asked about since the tables were last dropped.
    visited: BTreeSet<(Material, Board)>,
    reference: reference::Solver,
}

impl Explorer {
    pub fn new(callback: Callback) -> Self {
        Explorer {
            callback,
            engine: Tablebase::new(callback.options()),
            visited: BTreeSet::new(),
            reference: reference::Solver::new(),
        }
    }

    /// The library's [`Answer`] at the end of a line, and what the page needs to draw it. The engine
    /// answers under the fifty-move rule, and the reference with pure mates.
    pub fn position(&mut self, by: Source, line: &Line) -> Reply {
        let played = Played::new(line)?;
        let (game, position) = (&played.game, *played.game.position());
        self.visit(position.material(), position.board())?;
        let mut ranking = match by {
            Source::Engine => self.engine.rank(game, FiftyMoves::default())?,
            Source::Reference => Ranking::by_mate(game, |position| self.by_reference(position))?,
        };
        let rule = ranking.value.rule;
        let plies_left = rule.map(|rule| rule.plies_left(game.counters().clock));
        if position.is_dead() || rule.is_some() && FiftyMoves::default().allows_claim(game) {
            ranking.moves.clear();
        }
        let mut answer = json!(Answer::new(&ranking));
        for (i, ranked) in ranking.moves.iter().enumerate() {
            let promotion = ranked
                .mv
                .promotion()
                .map(|role| role.of(position.turn()).char());
            extend(
                &mut answer["moves"][i],
                json!({
                    "from": ranked.mv.from().to_string(),
                    "to": ranked.mv.to().to_string(),
                    "promotion": promotion,
                    "worth": worth(&ranked.worth),
                }),
            );
        }
        extend(&mut answer, played.setup());
        extend(
            &mut answer,
            json!({
                "worth": worth(&ranking.value),
                "plies_left": plies_left,
                "pgn": played.pgn(result(&ranking)),
            }),
        );
        Ok(answer)
    }

    /// The counts of a whole ending, and a position to open it at.
    pub fn overview(&mut self, by: Source, ending: &Ending) -> Reply {
        let (material, board) = ending.parse()?;
        self.visit(material, board)?;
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
        self.visit(position.material(), position.board())?;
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

    /// Notes that an ending is about to be solved, and makes room for it.
    fn visit(&mut self, material: Material, board: Board) -> Fallible<()> {
        within_limit(material)?;
        self.visited.insert((material, board));
        if self.visited.len() > MOST_ENDINGS_KEPT {
            *self = Explorer::new(self.callback);
            self.visited.insert((material, board));
        }
        Ok(())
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

/// The library's JSON of a value, and what the page's words need.
fn worth(outlook: &Outlook) -> Json {
    let mut worth = json!(outlook);
    let more = json!({ "mate_fits": outlook.sure_mate().is_some(), "cause": outlook.cause() });
    extend(&mut worth, more);
    worth
}

/// As PGN writes it.
fn result(
    Ranking {
        position, moves, ..
    }: &Ranking,
) -> &'static str {
    match moves.is_empty() {
        true => Pgn::result(position.is_checkmate().then(|| !position.turn())),
        false => "*",
    }
}

fn any_position(material: Material, board: Board) -> Fallible<Option<Position>> {
    let placements = Placements::new(material, board)?;
    Ok((0..placements.count()).find_map(|index| placements.position(index)))
}

fn extend(object: &mut Json, more: Json) {
    if let (Json::Object(object), Json::Object(more)) = (object, more) {
        object.extend(more);
    }
}
