//! Holds our own answers from Syzygy's files to those from our tables.

use std::fmt;
use std::iter::Sum;
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, ensure};
use fourmen_engine::chess::{
    Allowance, Counters, Dtz, FiftyMoves, Game, Move, Options, Outlook, Position, Ranking, Rule,
    Source, Tablebase, Wdl,
};

const RULE: Rule = Rule::FIFTY_MOVES;
const FIFTY: FiftyMoves = FiftyMoves::Obey(RULE);

/// Far more than any proof of four men takes.
const PROOF_WORK: u64 = 1 << 34;

/// What was found right.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub results: u64,
    pub distances: u64,
    /// Those among them that were rounded.
    pub rounded: u64,
    /// Rounded ones that a search made exact.
    pub settled: u64,
    pub rankings: u64,
    /// Moves that the history of a game made worse.
    pub spoilt: u64,
    /// Results after a repetition that were too much for the search. Their bounds are right.
    pub unknown: u64,
    pub wins: u64,
    pub proofs: u64,
}

pub struct Pair<'a> {
    /// It has nothing but the files.
    files: Tablebase,
    tables: &'a Tablebase,
}

impl<'a> Pair<'a> {
    pub fn new(folder: &Path, tables: &'a Tablebase) -> Pair<'a> {
        let options = Options::default().syzygy(folder).solve_nothing();
        let files = Tablebase::new(options.proof_time(Duration::ZERO));
        Pair { files, tables }
    }

    /// Every result, and the distance of one of each set of mirror images.
    pub fn all(&self, positions: &[Position]) -> Result<Tally> {
        let canonical = positions.iter().filter(|&it| it.canonical() == *it);
        let distances = canonical.map(|it| self.distance(it, false));
        positions
            .iter()
            .map(|it| self.result(it))
            .chain(distances)
            .sum()
    }

    /// The part of a sample from the place `first` on. The longer a question takes, the fewer get it.
    pub fn sample(&self, first: usize, positions: &[Position]) -> Result<Tally> {
        let mut tallies = Vec::new();
        // Odd shares, since every second position has the colours swapped.
        for (place, position) in (first..).zip(positions) {
            tallies.push(self.result(position)?);
            if place % 9 == 0 {
                tallies.push(self.distance(position, place % 495 == 0)?);
            }
            if place % 2475 == 0 {
                tallies.extend([self.in_games(position)?, self.play(position)?]);
            }
        }
        Ok(tallies.into_iter().sum())
    }

    /// A position that the files lack is proved with their help, and the proof is audited.
    pub fn proof(&self, position: &Position) -> Result<Tally> {
        let (game, allowance) = (Game::from(*position), Allowance::of_work(PROOF_WORK));
        let found = self.files.rank_within(&game, FIFTY, &allowance)?;
        ensure!(
            found.value.source == Source::Proof,
            "{position}: the files have it"
        );
        self.require_same(&game, &found)?;
        let audit = self.files.audit_proof(&game, Some(RULE), &allowance)?;
        let flaw = audit.and_then(|it| it.flaw);
        ensure!(
            flaw.is_none(),
            "{position}: with the files, the audit finds {flaw:?}"
        );
        Ok(Tally {
            proofs: 1,
            ..Tally::default()
        })
    }

    fn result(&self, position: &Position) -> Result<Tally> {
        let (found, right) = (
            self.files.probe_wdl(position)?,
            self.right(position)?.wdl(RULE, 0),
        );
        ensure!(
            found == right,
            "{position}: result: tables {right}, files {found}"
        );
        Ok(Tally {
            results: 1,
            ..Tally::default()
        })
    }

    /// As the files have it, and if `exactly` then to the ply.
    fn distance(&self, position: &Position, exactly: bool) -> Result<Tally> {
        let (right, outlook) = (
            self.right(position)?,
            self.files.outlook(&Game::from(*position), FIFTY)?,
        );
        ensure!(
            has_distance(&outlook, right) && outlook.source == Source::Syzygy,
            "{position}: distance: tables {right:?}, files {outlook:?}"
        );
        let is_rounded = outlook.dtz.is_none();
        if exactly {
            let found = self.files.probe_dtz(position, RULE)?;
            ensure!(
                found == right,
                "{position}: exact distance: tables {right:?}, files {found:?}"
            );
        }
        Ok(Tally {
            distances: 1,
            rounded: is_rounded.into(),
            settled: (is_rounded && exactly).into(),
            ..Tally::default()
        })
    }

    /// The result of every move: at the clocks where that of the position turns, and after a repetition.
    fn in_games(&self, position: &Position) -> Result<Tally> {
        let plies = self.right(position)?.plies().map_or(0, |it| it.0.into());
        let at = |clock| at_clock(position, clock);
        let clocks = [RULE.plies_left(plies), RULE.plies_left(plies) + 1];
        let mut tally = clocks
            .map(|it| self.ranking(&at(it)))
            .into_iter()
            .sum::<Result<Tally>>()?;
        if let Some(game) = self.repeated(&at(0))? {
            let plain = Game::new(*game.position(), game.counters());
            let sound = |game| {
                Ok::<_, anyhow::Error>(self.tables.rank(game, FIFTY)?.sound_moves().len() as u64)
            };
            tally.spoilt = sound(&plain)?.saturating_sub(sound(&game)?);
            tally = [tally, self.ranking(&game)?].into_iter().sum();
        }
        Ok(tally)
    }

    /// The files play a won position against the tables, with no ply to spare.
    fn play(&self, position: &Position) -> Result<Tally> {
        let plies = match self.right(position)? {
            Dtz::Win(plies) if RULE.allows(0, plies) => plies.0.into(),
            _ => return Ok(Tally::default()),
        };
        let mut game = at_clock(position, RULE.plies_left(plies));
        while !game.position().is_checkmate() {
            let ranking = match game.position().turn() == position.turn() {
                true => self.files.rank(&game, FIFTY)?,
                false => self.tables.rank(&game, FiftyMoves::Measure(RULE))?,
            };
            let is_decided = matches!(ranking.value.category(), Some(Wdl::Win | Wdl::Loss));
            ensure!(
                is_decided,
                "{position}: the win is thrown away by {}",
                game.fen()
            );
            game.play_move(ranking.moves[0].mv)?;
        }
        Ok(Tally {
            wins: 1,
            ..Tally::default()
        })
    }

    fn ranking(&self, game: &Game) -> Result<Tally> {
        self.require_same(game, &self.files.rank(game, FIFTY)?)
    }

    fn require_same(&self, game: &Game, found: &Ranking) -> Result<Tally> {
        let right = self.tables.rank(game, FiftyMoves::Measure(RULE))?;
        let of_move = |mv| right.moves.iter().find(|it| it.mv == mv).map(|it| it.after);
        let moves = found
            .moves
            .iter()
            .map(|it| (Some(it.mv), it.after, of_move(it.mv)));
        let (may_give_up, mut unknown) = (!game.repeated_positions().is_empty(), 0);
        for (mv, found, right) in moves.chain([(None, found.value, Some(right.value))]) {
            let is_within = |it| (found.at_least..=found.at_most).contains(&it);
            let is_known = found.category().is_some();
            ensure!(
                right.and_then(|it| it.category()).is_some_and(is_within)
                    && (is_known || may_give_up),
                "{}, {mv:?}: category: tables {right:?}, files {found:?}",
                game.fen()
            );
            unknown += u64::from(!is_known);
        }
        Ok(Tally {
            rankings: 1,
            unknown,
            ..Tally::default()
        })
    }

    /// A game in which the position after the best move has come twice, so that to play that move is to draw.
    fn repeated(&self, start: &Game) -> Result<Option<Game>> {
        let Some(best) = self.tables.rank(start, FIFTY)?.moves.first().copied() else {
            return Ok(None);
        };
        let back = |mv: Move| format!("{}{}", mv.to(), mv.from());
        let after_round_trips = |reply: Move| {
            let moves = [
                reply.to_string(),
                back(best.mv),
                back(reply),
                best.mv.to_string(),
            ];
            let mut game = Game::from(best.position);
            (moves.iter().cycle().take(7))
                .try_for_each(|it| game.play(it).map(drop))
                .ok()?;
            (game.position() == start.position()).then_some(game)
        };
        Ok(best
            .position
            .legal_moves()
            .into_iter()
            .find_map(after_round_trips))
    }

    fn right(&self, position: &Position) -> Result<Dtz> {
        Ok(self.tables.probe_dtz(position, RULE)?)
    }
}

fn at_clock(position: &Position, clock: u32) -> Game {
    let mut counters = Counters::default();
    counters.clock = clock;
    Game::new(*position, counters)
}

fn has_distance(outlook: &Outlook, right: Dtz) -> bool {
    let one_more = |it: Dtz| it.signed() + it.signed().signum();
    let is_near = |it: Dtz| it == right || one_more(it) == right.signed();
    (outlook
        .dtz
        .map_or(outlook.rounded_dtz().is_some_and(is_near), |it| it == right))
        && outlook.category() == Some(right.wdl(RULE, 0))
}

impl Sum for Tally {
    fn sum<I: Iterator<Item = Tally>>(tallies: I) -> Tally {
        tallies.fold(Tally::default(), |all, one| Tally {
            results: all.results + one.results,
            distances: all.distances + one.distances,
            rounded: all.rounded + one.rounded,
            settled: all.settled + one.settled,
            rankings: all.rankings + one.rankings,
            spoilt: all.spoilt + one.spoilt,
            unknown: all.unknown + one.unknown,
            wins: all.wins + one.wins,
            proofs: all.proofs + one.proofs,
        })
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Tally {
            results,
            distances,
            rounded,
            settled,
            rankings,
            spoilt,
            unknown,
            wins,
            ..
        } = self;
        write!(
            f,
            "{results} results, {distances} distances ({rounded} rounded, {settled} of those made exact) and \
             {rankings} rankings ({spoilt} moves spoilt by repetition, {unknown} left unknown) agree; \
             {wins} games won with no ply to spare"
        )
    }
}
