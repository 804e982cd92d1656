//! The library's jobs on games and positions. Each gives the JSON that the command does.

use std::sync::{Mutex, PoisonError};

use fourmen_console::dataset::Dataset;
use fourmen_console::endings::endings;
use fourmen_engine::chess::input::{PgnFile, PgnGame};
use fourmen_engine::chess::pick::{Filter, Sampling};
use fourmen_engine::chess::report::Heading;
use fourmen_engine::chess::review::Scope;
use fourmen_engine::chess::study::Given;
use fourmen_engine::chess::{
    self, Allowance, Answer, Color, Error, FiftyMoves, Game, Material, Ranking, Source, Wdl,
};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use serde_json::json;

use crate::errors::bad_input;
use crate::position;
use crate::room::Text;
use crate::tablebase::{Tablebase, Terms, json, read_ending, read_terms};

/// What stands for the file in a report.
const NAME: &str = "the game";

/// Each takes some 20 kB as a dictionary, with its moves.
const MOST_PICKED: usize = 100_000;

#[pyclass(frozen, module = "fourmen._native")]
pub struct Jobs(Py<Tablebase>);

/// The keywords of `pick`, with each range as its two ends.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Filters {
    result: Option<Text>,
    turn: Option<Text>,
    mate_in: Option<(u16, u16)>,
    plies: Option<(u16, u16)>,
    dtz: Option<(u16, u16)>,
    unique: bool,
    quiet: bool,
    zugzwang: bool,
    underpromotion: bool,
    stalemate: bool,
    only_moves: u16,
    at: Text,
    no_mirrors: bool,
}

#[pymethods]
impl Jobs {
    #[new]
    fn new(tablebase: Py<Tablebase>) -> Self {
        Jobs(tablebase)
    }

    fn line(&self, position: &Bound<'_, PyAny>, terms: Terms) -> PyResult<String> {
        let (fifty, game, tables) = (read_terms(terms)?, position::read(position)?, self.0.get());
        let best = tables.run(position.py(), |_| tables.tablebase.best_game(&game, fifty))?;
        let mut now = *game.position();
        let moves = Vec::from_iter(best.moves.iter().map(|step| {
            let before = now;
            now = before.play(step.mv);
            json!({"uci": step.mv.to_string(), "san": before.san(step.mv), "only_move": step.is_only_move})
        }));
        Ok(json(
            &json!({"moves": moves, "result": best.result, "pgn": best.pgn}),
        ))
    }

    fn why(&self, position: &Bound<'_, PyAny>, mv: Text, terms: Terms) -> PyResult<String> {
        let (fifty, game, tables) = (read_terms(terms)?, position::read(position)?, self.0.get());
        let mv = game.position().parse_move(&mv).map_err(bad_input)?;
        tables.run(position.py(), |_| {
            Ok(json(&tables.tablebase.why(&game, mv, fifty)?))
        })
    }

    fn map(&self, position: &Bound<'_, PyAny>, man: Text, terms: Terms) -> PyResult<String> {
        let (fifty, game, tables) = (read_terms(terms)?, position::read(position)?, self.0.get());
        let man: &str = &man;
        tables.run(position.py(), |_| {
            Ok(json(&tables.tablebase.map(&game, man, fifty)?))
        })
    }

    /// `choices` are the players, `longer_by` and `drill_slower_mates`.
    fn review(
        &self,
        py: Python<'_>,
        pgn: Text,
        terms: Terms,
        choices: (Vec<String>, u16, bool),
    ) -> PyResult<String> {
        let (game, tables, (players, longer_by, drills_slower_mates)) =
            (one_game(&pgn)?, self.0.get(), choices);
        let scope = Scope {
            fifty: read_terms(terms)?,
            players,
            longer_by,
            drills_slower_mates,
            ..Scope::default()
        };
        tables.run(py, |_| {
            let review = tables
                .tablebase
                .review(Heading::new(NAME, 1, &game), &game, &scope);
            let mut review =
                review.ok_or_else(|| Error::Input("the game has no such player".into()))?;
            review.error.take().map_or(Ok(()), Err)?;
            let mut all = json!(review);
            all["pgn"] = review.annotated(&game, &tables.tablebase)?.into();
            all["drills"] = review.drills(&game, &tables.tablebase)?.into();
            Ok(json(&all))
        })
    }

    /// `given` is the stipulation, the solver, `strict` and `castling`.
    fn study(
        &self,
        py: Python<'_>,
        pgn: Text,
        given: (Option<Text>, Option<Text>, bool, bool),
    ) -> PyResult<String> {
        let (game, tables, (goal, solver, strict, castling)) =
            (one_game(&pgn)?, self.0.get(), given);
        let given = Given {
            goal: goal.map(|it| it.parse()).transpose().map_err(bad_input)?,
            solver: read_side(solver)?,
            strict,
            no_castling: !castling,
        };
        tables.run(py, |_| {
            let mut study = tables
                .tablebase
                .study(Heading::new(NAME, 1, &game), &game, given);
            study.error.take().map_or_else(|| Ok(json(&study)), Err)
        })
    }

    /// `draw` is the count and the seed.
    fn pick(
        &self,
        py: Python<'_>,
        ending: (Text, Text),
        draw: (Option<usize>, u64),
        filters: Filters,
        terms: Terms,
    ) -> PyResult<String> {
        let ((material, board), (count, seed)) = (read_ending(ending)?, draw);
        let ((filter, fifty), tables) = (filters.read(terms)?, self.0.get());
        tables.run(py, |_| {
            let pick = tables.tablebase.pick(material, board, &filter, fifty)?;
            let sample = pick.sample(seed).take(count.unwrap_or(usize::MAX)).enumerate();
            let answers = sample.map(|(number, it)| match number {
                MOST_PICKED => Err(Error::Input(format!(
                    "more than {MOST_PICKED} positions pass: give a smaller count, or use dataset or the command"
                ))),
                _ => answer(&tables.tablebase, it?, fifty),
            });
            Ok(format!(
                "[{}]",
                answers.collect::<Result<Vec<_>, Error>>()?.join(",")
            ))
        })
    }

    /// Each of the `texts` may hold many games.
    fn mine(
        &self,
        texts: &Bound<'_, PyAny>,
        ending: Option<Text>,
        filters: Filters,
        terms: Terms,
    ) -> PyResult<String> {
        let ((filter, fifty), tables) = (filters.read(terms)?, self.0.get());
        let ending = ending
            .map(|it| it.parse::<Material>())
            .transpose()
            .map_err(bad_input)?;
        let mine = Mutex::new(
            tables
                .tablebase
                .mine(ending, &filter, fifty)
                .map_err(bad_input)?,
        );
        let (mut positions, mut unknown, mut number) = (Vec::new(), 0, 0);
        for text in texts.try_iter()? {
            let text = text?.extract::<Text>()?;
            let mut file = PgnFile::in_dialect(NAME, text.as_bytes(), Default::default());
            while let Some(game) = file.next_game().map_err(bad_input)? {
                let (finds, answers) = tables.run(texts.py(), |_| {
                    let mut finds = mine
                        .lock()
                        .unwrap_or_else(PoisonError::into_inner)
                        .game(&game)?;
                    let answers = finds
                        .positions
                        .drain(..)
                        .map(|it| answer(&tables.tablebase, it, fifty));
                    let answers = answers.collect::<Result<Vec<_>, Error>>()?;
                    Ok((finds, answers))
                })?;
                (finds.error).map_or(Ok(()), |it| {
                    Err(bad_input(format_args!("game {number}: {it}")))
                })?;
                positions.extend(answers.into_iter().map(|it| (number, it)));
                (unknown, number) = (unknown + finds.unknown, number + 1);
            }
        }
        Ok(json(&(positions, unknown)))
    }

    /// `draw` is the count, the share for testing and the seed. It gives the bytes of an `.npz` file.
    fn dataset(
        &self,
        py: Python<'_>,
        named: (Vec<Text>, Option<usize>, Text),
        draw: (usize, u8, u64),
        terms: Terms,
    ) -> PyResult<Vec<u8>> {
        let ((named, men, board), (count, test_percent, seed)) = (named, draw);
        let named = Result::<Vec<Material>, _>::from_iter(named.iter().map(|it| it.parse()));
        let endings = endings(&named.map_err(bad_input)?, men).map_err(bad_input)?;
        let sampling = Sampling {
            board: board.parse().map_err(bad_input)?,
            count,
            test_percent,
            seed,
            fifty: read_terms(terms)?,
        };
        Dataset::check_room(&endings, sampling)
            .map_err(|it| PyMemoryError::new_err(it.to_string()))?;
        let tables = self.0.get();
        let examples = |ending| tables.run(py, |_| tables.tablebase.examples(ending, sampling));
        let dataset = Dataset::gather(&endings, sampling, examples)?;
        Ok(py.detach(|| dataset.npz())?)
    }
}

impl Filters {
    fn read(self, terms: Terms) -> PyResult<(Filter, FiftyMoves)> {
        let range = |ends: Option<(u16, u16)>| ends.map(|(low, high)| low..=high);
        let result = |name: Text| {
            Wdl::named(&name).ok_or_else(|| bad_input(format_args!("{:?} is no result", &*name)))
        };
        let filter = Filter {
            result: self.result.map(result).transpose()?,
            turn: read_side(self.turn)?,
            mate_in: range(self.mate_in),
            plies: range(self.plies),
            dtz: range(self.dtz),
            unique: self.unique,
            quiet: self.quiet,
            zugzwang: self.zugzwang,
            underpromotion: self.underpromotion,
            stalemate: self.stalemate,
            only_moves: self.only_moves,
            places: self.at.parse().map_err(bad_input)?,
            no_mirrors: self.no_mirrors,
        };
        let fifty = match read_terms(terms)? {
            FiftyMoves::Obey(rule) if filter.needs_rule() => FiftyMoves::Measure(rule),
            fifty => fifty,
        };
        Ok((filter, fifty))
    }
}

/// A search leaves the draws of what it finds in no order. Only a proof would take long to repeat.
fn answer(
    tablebase: &chess::Tablebase,
    mut found: Ranking,
    fifty: FiftyMoves,
) -> Result<String, Error> {
    if found.value.source != Source::Proof {
        found = tablebase.rank_within(
            &Game::new(found.position, found.counters),
            fifty,
            &Allowance::none(),
        )?;
    }
    Ok(json(&Answer::new(&found)))
}

fn read_side(name: Option<Text>) -> PyResult<Option<Color>> {
    match name.as_deref() {
        None => Ok(None),
        Some("white") => Ok(Some(Color::White)),
        Some("black") => Ok(Some(Color::Black)),
        Some(other) => Err(bad_input(format_args!(
            "a side is 'white' or 'black', not {other:?}"
        ))),
    }
}

fn one_game(pgn: &str) -> PyResult<PgnGame> {
    let mut file = PgnFile::in_dialect(NAME, pgn.as_bytes(), Default::default());
    match [
        file.next_game().map_err(bad_input)?,
        file.next_game().map_err(bad_input)?,
    ] {
        [Some(game), None] => Ok(game),
        [None, _] => Err(bad_input("the text holds no PGN game")),
        _ => Err(bad_input(
            "the text holds more than one game: give one at a time",
        )),
    }
}
