//! The verdict of `uci`, which serialises as its JSON.

use std::io::Read;

use anyhow::Result;
use fourmen_console::output::{OutputFile, has_only_games, has_only_positions};
use fourmen_console::terminal::printable;
use fourmen_console::words::counted;
use fourmen_engine::chess::Wdl;
use fourmen_engine::chess::input::Token;
use fourmen_engine::chess::output::Pgn;
use serde::Serialize;

use super::failure::{Failure, Kind};
use super::play::Played;
use crate::program::Fault;
use crate::report::{self, Case, DRAWN, Output};

/// How the `Event` tag of a game ends.
const EVENT: &str = " against perfect play";

#[derive(Serialize)]
pub struct Verdict<'a> {
    engine: Option<String>,
    pub passed: bool,
    games: usize,
    /// The moves that it was asked for.
    asked: u32,
    mate_scores: u32,
    wrong: usize,
    false_mates: usize,
    thrown_wins: usize,
    thrown_draws: usize,
    illegal_moves: usize,
    /// By the men that the games start with.
    endings: Vec<Row>,
    examples: Vec<&'a Failure>,
    error: Option<String>,
    #[serde(skip)]
    played: &'a [Played],
}

#[derive(Serialize)]
struct Row {
    ending: String,
    games: usize,
    wrong: usize,
}

impl<'a> Verdict<'a> {
    pub fn new(engine: Option<String>, played: &'a [Played], fault: Option<Fault>) -> Self {
        let examples = Vec::from_iter(played.iter().flat_map(|game| &game.failures));
        let count = |kind| examples.iter().filter(|it| it.kind == kind).count();
        let mut endings: Vec<Row> = Vec::new();
        for game in played {
            let ending = game.start.position().material().canonical().to_string();
            let at = endings
                .iter()
                .position(|it| it.ending == ending)
                .unwrap_or(endings.len());
            endings.extend((at == endings.len()).then_some(Row {
                ending,
                games: 0,
                wrong: 0,
            }));
            endings[at].games += 1;
            endings[at].wrong += game.failures.len();
        }
        Verdict {
            endings,
            engine,
            passed: examples.is_empty() && fault.is_none(),
            games: played.len(),
            asked: played.iter().map(|game| game.searches).sum(),
            mate_scores: played.iter().map(|game| game.mate_scores).sum(),
            wrong: examples.len(),
            false_mates: count(Kind::FalseMate),
            thrown_wins: count(Kind::ThrewWin),
            thrown_draws: count(Kind::ThrewDraw),
            illegal_moves: count(Kind::IllegalMove),
            examples,
            error: fault.map(|fault| fault.0),
            played,
        }
    }

    pub fn report(&self, output: &Output, [junit, epd, pgn]: [OutputFile; 3]) -> Result<()> {
        output.tell(&self.page())?;
        output.finish(self, "uci", &self.cases(), junit)?;
        // An engine that has stopped before any failure leaves the earlier ones alone.
        if self.error.is_none() || self.wrong > 0 {
            epd.save(self.epd())?;
            pgn.save(self.pgn())?;
        }
        Ok(())
    }

    fn epd(&self) -> String {
        let of_game = |(number, game): (usize, &'a Played)| {
            (game.failures.iter()).map(move |failure| failure.epd(&format!("game {number}")))
        };
        (1..).zip(self.played).flat_map(of_game).collect()
    }

    fn pgn(&self) -> String {
        let failed = (1..)
            .zip(self.played)
            .filter(|(_, game)| !game.failures.is_empty());
        failed
            .map(|(number, game)| self.game(number, game))
            .collect()
    }

    fn name(&self) -> &str {
        self.engine.as_deref().unwrap_or("the engine")
    }

    fn game(&self, number: usize, game: &Played) -> String {
        let mut pgn = Pgn::new(game.start.clone());
        let start = game.start.position();
        pgn.set_tag("Event", &format!("{}{EVENT}", start.material()));
        pgn.set_tag("Round", &number.to_string());
        pgn.set_tag(&start.turn().to_string(), self.name());
        pgn.set_tag(&(!start.turn()).to_string(), "fourmen");
        for ply in 0..=game.moves.len() {
            let here = game.failures.iter().filter(|failure| failure.ply == ply);
            if let Some(mv) = game.moves.get(ply) {
                pgn.play(&mv.to_string());
                if here.clone().any(Failure::is_thrown) {
                    pgn.glyph(Pgn::BLUNDER);
                }
            }
            here.for_each(|failure| pgn.comment(&failure.description));
        }
        pgn.finish("*")
    }

    fn page(&self) -> String {
        let (games, moves) = (
            counted(self.games as u64, "game"),
            counted(self.asked.into(), "move"),
        );
        let mut page = format!(
            "{}  {}: {games}, {moves}",
            report::status(self.passed),
            printable(self.name())
        );
        page += if self.error.is_some() {
            ", and stopped at a question that got no answer\n"
        } else {
            "\n"
        };
        let at_stake = |result| {
            self.played
                .iter()
                .filter(|game| game.at_stake == result)
                .count()
        };
        for (name, wrong, of) in [
            ("wins thrown away", self.thrown_wins, at_stake(Wdl::Win)),
            ("draws thrown away", self.thrown_draws, at_stake(Wdl::Draw)),
            (
                "false mate scores",
                self.false_mates,
                self.mate_scores as usize,
            ),
            ("illegal moves", self.illegal_moves, self.asked as usize),
        ] {
            page += &format!("      {name:<18}{wrong:>5} of {of}\n");
        }
        for Row {
            ending,
            games,
            wrong,
        } in self
            .endings
            .iter()
            .filter(|it| it.wrong > 0 && self.endings.len() > 1)
        {
            page += &format!(
                "      in {ending:<15}{wrong:>5} in {}\n",
                counted(*games as u64, "game")
            );
        }
        for failure in self.examples.iter().take(DRAWN) {
            page += &report::position(&failure.ranking.position, &caption(failure));
        }
        if self.wrong > DRAWN {
            page += &format!(
                "\n--epd, --pgn and --json give all {} failures.\n",
                self.wrong
            );
        }
        page
    }

    fn cases(&self) -> Vec<Case> {
        let case = |game: &Played| Case {
            name: game.start.position().fen(game.start.counters()),
            failure: (game.failures.iter().map(|it| caption(it).join(": ")))
                .chain(game.fault.iter().map(Fault::to_string))
                .collect(),
        };
        let greeting = self.played.is_empty().then(|| Case {
            name: "uci".into(),
            failure: self.error.iter().cloned().collect(),
        });
        self.played.iter().map(case).chain(greeting).collect()
    }
}

pub fn is_own_epd(file: &mut dyn Read) -> bool {
    has_only_positions(file, |entry| {
        let is_kind = |name: &str| Kind::ALL.iter().any(|kind| kind.to_string() == name);
        entry.operations.get("c0").is_some_and(is_kind)
    })
}

pub fn is_own_pgn(file: &mut dyn Read) -> bool {
    has_only_games(file, |game| {
        let is_analysed = game.tokens().iter().any(|it| it.1 == Token::Open);
        !is_analysed
            && game
                .tag("Event")
                .is_some_and(|event| event.ends_with(EVENT))
    })
}

fn caption(failure: &Failure) -> [String; 2] {
    [failure.fen.clone(), failure.description.clone()]
}
