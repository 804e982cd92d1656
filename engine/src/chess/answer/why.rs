//! Why a move has its result: the play after it, as far as the point.

use std::fmt;

use fourmen_rules::{Color, Error, Game, LineMove, Move, Position, Wdl};
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::inquiry::FiftyMoves;
use super::outlook::{Outlook, Source};
use super::verdict::Mistake;
use crate::chess::tablebase::{Allowance, Extent, Tablebase};

/// The defender's moves within which the point of a draw is sought, and the positions that may be valued for
/// that: from tables, and by proofs.
const HORIZON: usize = 6;
const MOST_VALUED: [usize; 2] = [5000, 200];
/// What the proofs of that search and of the zugzwangs get: about two seconds.
const SEARCH_WORK: u64 = 200_000_000;

/// The result of [`Tablebase::why`]. It displays as a sentence, and serialises to the `why` of `fourmen probe`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// The move in algebraic notation.
    pub san: String,
    /// The same in UCI's.
    pub uci: String,
    /// The harm that it does.
    pub mistake: Option<Mistake>,
    /// The play after it.
    #[serde(skip)]
    pub moves: Vec<LineMove>,
    /// The same in algebraic notation.
    pub line: Vec<String>,
    /// What happens at its end, if the values show anything.
    pub point: Option<Point>,
    /// False if the side that cannot win might as well play on in other ways, so that the line is an example.
    pub forced: bool,
    /// The position there.
    pub fen: String,
    /// The move with its line, and then the point in words.
    pub text: String,
    /// The point alone.
    #[serde(skip)]
    pub(crate) remark: String,
}

/// What an [`Explanation`] comes to. It serialises as in `mutual_zugzwang`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Point {
    /// The winner mates.
    Mate,
    /// The defender is stalemated, or stalemates.
    Stalemate,
    /// The winner, or the side that has to hold, takes a man.
    Capture,
    /// It promotes a pawn.
    Promotion,
    /// The other side is to move, and each would do better if it were not its turn.
    MutualZugzwang,
    /// The men that are left cannot mate.
    InsufficientMaterial,
    /// A win is drawn by the fifty-move rule or by repetition.
    Claim,
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

impl Tablebase {
    /// [Judges](Tablebase::judge) a move, and shows the play after it as far as the point. After a win or a
    /// loss that is best play. After a draw it is play that the defender can force within six moves. Failing
    /// that it is the most testing play, if that comes to a point as soon, or else just the reply.
    ///
    /// ```
    /// # use fourmen_engine::chess::{FiftyMoves, Point, Tablebase, input::Entry};
    /// let game = "8/2P5/8/8/3r4/8/2K5/k7 w".parse::<Entry>()?.game();
    /// let why = Tablebase::default().why(&game, game.position().parse_move("c8=Q")?, FiftyMoves::default())?;
    /// assert_eq!((why.line.join(" ").as_str(), why.point), ("Rc4+ Qxc4", Some(Point::Stalemate)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn why(&self, game: &Game, mv: Move, fifty: FiftyMoves) -> Result<Explanation, Error> {
        let verdict = self.judge(game, mv, fifty)?;
        verdict
            .missing
            .map_or(Ok(()), |it| Err(Error::MissingTable(it)))?;
        self.explain(
            (game, mv),
            (verdict.worth, verdict.mistake),
            &self.allowance(),
        )
    }

    pub(crate) fn explain(
        &self,
        (game, mv): (&Game, Move),
        (worth, mistake): (Outlook, Option<Mistake>),
        allowance: &Allowance,
    ) -> Result<Explanation, Error> {
        let (mover, mut after) = (game.position().turn(), game.clone());
        after.play_move(mv)?;
        let is_refuted = mistake.is_some_and(Mistake::changes_result);
        let is_defending = !is_refuted && game.position().lead() <= 0;
        let winner = worth.result().and_then(|it| it.winner(mover));
        let mut guide = Guide {
            tablebase: self,
            fifty: FiftyMoves::obeying(worth.rule),
            for_play: allowance,
            allowance: allowance.capped(SEARCH_WORK),
            hero: winner.unwrap_or(if is_defending { mover } else { !mover }),
            valued_left: MOST_VALUED[usize::from(worth.source == Source::Proof)],
            fruitless: FxHashMap::default(),
        };
        let (before, mut forced) = (game.position(), true);
        let play = match worth.category() {
            Some(Wdl::Win | Wdl::Loss) => guide.follow(before, &after, Wdl::Loss, usize::MAX)?,
            Some(Wdl::Draw) => match guide.draw(before, &after)? {
                Some(play) => play,
                None => {
                    // Each ply of a proved draw takes a while.
                    let plies = if worth.source == Source::Proof {
                        1
                    } else {
                        2 * HORIZON
                    };
                    let (mut moves, point) = guide.follow(before, &after, Wdl::Draw, plies)?;
                    moves.truncate(point.map_or(1, |_| plies));
                    forced = false;
                    (moves, point)
                }
            },
            Some(_) => (guide.reply(&after)?, Some(Point::Claim)),
            None => (Vec::new(), None),
        };
        Explanation::new((game, mv), (worth, mistake), play, forced)
    }
}

type Play = (Vec<LineMove>, Option<Point>);

struct Guide<'a> {
    tablebase: &'a Tablebase,
    fifty: FiftyMoves,
    for_play: &'a Allowance,
    /// For all the rest.
    allowance: Allowance,
    /// The winner, or the side that has to hold the draw.
    hero: Color,
    valued_left: usize,
    /// The positions from which no point can be forced within so many moves.
    fruitless: FxHashMap<Position, usize>,
}

impl Guide<'_> {
    /// Best play to a point, or for so many `plies`, where the hero's opponent has this `result`.
    fn follow(
        &self,
        before: &Position,
        game: &Game,
        result: Wdl,
        mut plies: usize,
    ) -> Result<Play, Error> {
        let (mut point, mut last) = (self.point(before, game, result)?, *game.position());
        if point.is_some() {
            return Ok((Vec::new(), point));
        }
        let mut is_enough = |game: &Game| {
            point = self.point(&last, game, result)?;
            (last, plies) = (*game.position(), plies - 1);
            Ok(point.is_some() || plies == 0)
        };
        let moves = (self.tablebase).play_until(game, self.fifty, self.for_play, &mut is_enough)?;
        Ok((moves, point))
    }

    fn draw(&mut self, before: &Position, game: &Game) -> Result<Option<Play>, Error> {
        for moves in 0..=HORIZON {
            if let Some((mut line, point)) = self.force(before, game, moves)? {
                line.reverse();
                return Ok(Some((line, point)));
            }
        }
        Ok(None)
    }

    fn reply(&self, game: &Game) -> Result<Vec<LineMove>, Error> {
        (self.tablebase).play_until(game, self.fifty, self.for_play, &mut |_| Ok(true))
    }

    /// The play by which the hero forces a point within so many `moves` of a drawn game, the last move first.
    fn force(
        &mut self,
        before: &Position,
        game: &Game,
        moves: usize,
    ) -> Result<Option<Play>, Error> {
        let position = game.position();
        if let Some(point) = self.point(before, game, Wdl::Draw)? {
            return Ok(Some((Vec::new(), Some(point))));
        }
        let is_heros_turn = position.turn() == self.hero;
        let is_fruitless = self.fruitless.get(position).is_some_and(|&it| it >= moves);
        if is_heros_turn && moves == 0 || is_fruitless || self.valued_left == 0 {
            return Ok(None);
        }
        self.valued_left -= 1;
        let Some(ranking) = (self.tablebase).rate_at_hand(game, self.fifty, &self.allowance)?
        else {
            return Ok(None);
        };
        // The hero needs a move that is known to hold, and an answer to each that is not known to lose.
        let choices = ranking.moves.iter().filter(|it| match is_heros_turn {
            true => it.worth.category() == Some(Wdl::Draw),
            false => it.worth.at_most >= Wdl::Draw,
        });
        let mut best: Option<Play> = None;
        for rated in choices {
            let mut after = game.clone();
            after.play_move(rated.mv)?;
            match self.force(position, &after, moves - usize::from(is_heros_turn))? {
                Some(mut play) => {
                    play.0
                        .push(LineMove::new(rated.mv, ranking.only_move().is_some()));
                    let is_better = |best: &Play| match is_heros_turn {
                        true => play.0.len() < best.0.len(),
                        false => play.0.len() > best.0.len(),
                    };
                    if best.as_ref().is_none_or(is_better) {
                        best = Some(play);
                    }
                }
                None if is_heros_turn => {}
                None => {
                    best = None;
                    break;
                }
            }
        }
        if best.is_none() {
            self.fruitless.insert(*position, moves);
        }
        Ok(best)
    }

    /// What the move from `before` has brought about, if the hero's opponent has this `result`.
    fn point(&self, before: &Position, game: &Game, result: Wdl) -> Result<Option<Point>, Error> {
        let position = game.position();
        let is_heros = before.turn() == self.hero;
        Ok(match () {
            _ if position.is_checkmate() => Some(Point::Mate),
            _ if position.is_stalemate() => Some(Point::Stalemate),
            _ if is_heros && position.material().men() < before.material().men() => {
                Some(Point::Capture)
            }
            _ if position.is_dead() => Some(Point::InsufficientMaterial),
            _ if is_heros && position.material() != before.material() => Some(Point::Promotion),
            _ if is_heros && self.is_zugzwang(game, result)? => Some(Point::MutualZugzwang),
            _ => None,
        })
    }

    /// Whether the side to move would have more than its `result` if it could pass. The clock is left out,
    /// since a ply on it is no zugzwang.
    fn is_zugzwang(&self, game: &Game, result: Wdl) -> Result<bool, Error> {
        let Some(passed) = game.position().passed() else {
            return Ok(false);
        };
        let allowance = self.allowance.extent(Extent::Position);
        let ranking =
            (self.tablebase).rate_at_hand(&passed.into(), FiftyMoves::Ignore, &allowance)?;
        Ok(ranking.is_some_and(|it| -it.value.at_most > result))
    }
}

impl Explanation {
    fn new(
        (game, mv): (&Game, Move),
        (worth, mistake): (Outlook, Option<Mistake>),
        (moves, point): Play,
        forced: bool,
    ) -> Result<Explanation, Error> {
        let (san, mut game) = (game.position().san(mv), game.clone());
        let mut text = format!(
            "{} {san}{}",
            game.label(),
            mistake.map_or("", Mistake::glyph)
        );
        let (start, mut before, mut line) = (*game.position(), *game.position(), Vec::new());
        game.play_move(mv)?;
        for step in &moves {
            before = *game.position();
            let san = before.san(step.mv);
            let label = (before.turn() == Color::White).then(|| game.label() + " ");
            let mark = if step.is_only_move { "!" } else { "" };
            text += &format!(" {}{san}{mark}", label.unwrap_or_default());
            line.push(san);
            game.play_move(step.mv)?;
        }
        let mut remark = remark(point, [&start, &before, game.position()], &worth);
        if !forced && point.is_some() {
            remark += ", for example";
        }
        Ok(Explanation {
            san,
            uci: mv.to_string(),
            mistake,
            moves,
            line,
            point,
            forced: forced && point.is_some(),
            fen: game.fen(),
            text: format!("{text}: {remark}"),
            remark,
        })
    }
}

/// The move is `worth` this much at the `start`, and the last of its line leads from `before` to the `end`.
fn remark(point: Option<Point>, [start, before, end]: [&Position; 3], worth: &Outlook) -> String {
    let (hero, other) = (before.turn(), end.turn());
    let winner = worth.result().and_then(|it| it.winner(start.turn()));
    let verb = winner.map_or("draws", |_| "wins");
    let changed = |color: Color, [from, to]: [&Position; 2]| {
        let mut men = from.material().pieces();
        let man = men
            .find(|&it| it.color == color && from.material().count(it) > to.material().count(it));
        man.map_or("man", |it| it.role.name())
    };
    match point {
        Some(Point::Mate) => format!("{hero} mates"),
        Some(Point::Stalemate) => format!("{other} is stalemated"),
        Some(Point::Capture) => format!(
            "{hero} takes the {} and {verb}",
            changed(other, [before, end])
        ),
        Some(Point::Promotion) => format!(
            "{hero} promotes to a {} and {verb}",
            changed(hero, [end, before])
        ),
        Some(Point::MutualZugzwang) => {
            let fate = winner.map_or("cannot win", |_| "loses");
            format!("a mutual zugzwang, in which {other} has to move and {fate}")
        }
        Some(Point::InsufficientMaterial) => "neither side can mate".to_owned(),
        Some(Point::Claim) => format!("a draw by {}", worth.cause()),
        None => match (winner, worth.category()) {
            (Some(winner), _) => format!("{winner} wins, but the rest of the way is not known"),
            (_, Some(_)) => "a draw, in which nothing is forced".to_owned(),
            _ => format!("the move is worth {}", worth.prospect()),
        },
    }
}
