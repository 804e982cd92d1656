//! Questions about single positions, answered from tables that are kept between requests.

use std::collections::BTreeSet;

use fourmen_engine::chess::input::Entry;
use fourmen_engine::chess::{
    Answer, Board, Color, Material, Placements, Plies, Position, Ranking, Square, Table, Tablebase,
    Value,
};
use fourmen_reference::chess as reference;
use serde_json::{Value as Json, json};

use crate::protocol::{Callback, Ending, Fallible, MOST_MEN, Reply, Source};
use crate::solve::reference_counts;

/// After this many endings the tables are dropped, or a long visit would fill memory.
const MOST_ENDINGS_KEPT: usize = 8;

pub struct Explorer {
    callback: Callback,
    engine: Tablebase,
    /// The tables that overviews solved, which the engine does not keep itself.
    surveyed: Vec<Table>,
    /// What has been asked about since the tables were last dropped.
    visited: BTreeSet<(Material, Board)>,
    reference: reference::Solver,
}

impl Explorer {
    pub fn new(callback: Callback) -> Self {
        Explorer {
            callback,
            engine: Tablebase::new(callback.options()),
            surveyed: Vec::new(),
            visited: BTreeSet::new(),
            reference: reference::Solver::new(),
        }
    }

    /// The library's [`Answer`], and what the page needs to draw it. `by` gives every value.
    pub fn position(&mut self, by: Source, text: &str) -> Reply {
        let game = text.parse::<Entry>()?.game();
        let position = *game.position();
        let board = position.board();
        self.visit(position.material(), board)?;
        let ranking = Ranking::by_mate(&game, |position| self.value(by, position))?;
        let men = position
            .pieces()
            .map(|(square, piece)| (square.to_string(), piece.char().to_string()));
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
                    "worth": ranked.worth.mate,
                }),
            );
        }
        extend(
            &mut answer,
            json!({
                "material": position.material().to_string(),
                "board": board.to_string(),
                "width": board.width(),
                "height": board.height(),
                "men": men.collect::<Json>(),
                "turn": if position.turn() == Color::White { "white" } else { "black" },
                "check": position.is_check(),
            }),
        );
        Ok(answer)
    }

    /// The counts of a whole ending, and a position to open it at.
    pub fn overview(&mut self, by: Source, ending: &Ending) -> Reply {
        let (material, board) = ending.parse()?;
        self.visit(material, board)?;
        let counts = match by {
            Source::Engine => {
                let solution = self.engine.solve(material, board)?;
                let counts = json!(solution.report());
                self.surveyed.push(solution.into_table());
                counts
            }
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

    /// The value with the man on `square` put on each square where that is legal.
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
                heat.insert(to.to_string(), json!(self.value(Source::Engine, &moved)?));
            }
        }
        Ok(heat.into())
    }

    fn visit(&mut self, material: Material, board: Board) -> Fallible<()> {
        let men = material.men();
        if men > MOST_MEN {
            return Err(format!(
                "too many men: this position has {men}, and the page solves up to {MOST_MEN}"
            )
            .into());
        }
        self.visited.insert((material, board));
        if self.visited.len() > MOST_ENDINGS_KEPT {
            *self = Explorer::new(self.callback);
            self.visited.insert((material, board));
        }
        Ok(())
    }

    fn value(&mut self, by: Source, position: &Position) -> Fallible<Value> {
        Ok(match by {
            Source::Engine => match self.surveyed.iter().find_map(|table| table.probe(position)) {
                Some(value) => value,
                None => self.engine.probe(position)?,
            },
            Source::Reference => match self.reference.probe(&position.to_string())?.value {
                reference::Value::Win(plies) => Value::Win(Plies(plies)),
                reference::Value::Draw => Value::Draw,
                reference::Value::Loss(plies) => Value::Loss(Plies(plies)),
                reference::Value::Invalid => {
                    return Err("the reference finds this position illegal".into());
                }
            },
        })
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
