//! Questions about single positions, answered from tables that are kept between requests.

use std::collections::BTreeSet;

use fourmen_engine::chess::{
    Answer, Basis, Board, Color, FiftyMoves, Material, Outlook, Placements, Plies, Position,
    Ranking, Rule, Square, Tablebase, Value,
};
use fourmen_reference::chess as reference;
use serde_json::{Value as Json, json};

use crate::line::Played;
use crate::protocol::{Callback, Ending, Fallible, Line, Reply, Source, within_limit};
use crate::solve::reference_counts;

/// After this many endings the tables are dropped, or a long visit would fill memory.
const MOST_ENDINGS_KEPT: usize = 8;

const FIFTY: FiftyMoves = FiftyMoves::Obey(Rule::FIFTY_MOVES);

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
            Source::Engine => self.engine.rank(game, FIFTY)?,
            Source::Reference => Ranking::by_mate(game, |position| self.by_reference(position))?,
        };
        let rule = ranking.fifty.rule();
        let plies_left = rule.map(|rule| rule.plies_left(game.counters().clock));
        if plies_left == Some(0) {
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
                "worth": worth(&ranking.outlook),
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
        let (position, from): (Position, Square) = (fen.parse()?, square.parse()?);
        self.visit(position.material(), position.board())?;
        let piece = position
            .piece_at(from)
            .ok_or_else(|| format!("no man stands on {from}"))?;
        let others = position.pieces().filter(|&(at, _)| at != from);
        let mut heat = serde_json::Map::new();
        for to in position.board().squares() {
            let men = others.clone().chain([(to, piece)]);
            if let Ok(moved) = Position::new(position.board(), position.turn(), men) {
                // Only the position as it stands can hold an en passant right.
                let moved = if to == from { position } else { moved };
                heat.insert(to.to_string(), json!(self.engine.probe(&moved)?));
            }
        }
        Ok(heat.into())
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

    fn by_reference(&mut self, position: &Position) -> Fallible<Value> {
        Ok(match self.reference.probe(&position.to_string())?.value {
            reference::Value::Win(plies) => Value::Win(Plies(plies)),
            reference::Value::Draw => Value::Draw,
            reference::Value::Loss(plies) => Value::Loss(Plies(plies)),
            reference::Value::Invalid => {
                return Err("the reference finds this position illegal".into());
            }
        })
    }
}

fn worth(outlook: &Outlook) -> Json {
    json!({
        "category": outlook.category,
        "mate": outlook.mate,
        "mate_fits": outlook.basis == Basis::Mate,
    })
}

/// As PGN writes it.
fn result(ranking: &Ranking) -> &'static str {
    match ranking.position.turn() {
        Color::White if ranking.outlook.is_checkmate() => "0-1",
        Color::Black if ranking.outlook.is_checkmate() => "1-0",
        _ if ranking.moves.is_empty() => "1/2-1/2",
        _ => "*",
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
