//! The order of the moves that draw: the one that makes the opponent prove it comes first.
//!
//! The opponent is taken to be a player who sees a man hanging and a mate in one, and who picks among the
//! other replies by chance. Only results count, without the clock, so all tables give one order.

use std::cmp::Reverse;

use fourmen_rules::{Color, Error, Game, Metric, Position, Wdl};
use rustc_hash::FxHashMap;

use super::exchange;
use super::inquiry::{Inquiry, if_available};
use super::outlook::Source;
use super::ranking::{Ranking, RatedMove};
use crate::chess::tablebase::{Allowance, Extent, Generate};

/// A chance of one.
const SURE: u64 = 1 << 20;
/// How much likelier a reply is that looks as good as any.
const PLAUSIBLE: u64 = 32;
/// Below this chance the test that would follow is looked at too: for so many moves, after so many replies.
const WEAK: u64 = SURE / 3;
const DEEPENED: (usize, usize) = (3, 2);
/// What the proofs of all the replies get: about half a second.
const REPLY_WORK: u64 = 50_000_000;

/// The result for the side to move, if it is known.
type Results<'a> = &'a dyn Fn(&Position) -> Result<Option<Wdl>, Error>;

/// What a move sets the opponent.
#[derive(Default)]
struct Test {
    /// That the reply loses.
    chance: u64,
    /// The replies that do not, each with its own chance.
    holds: Vec<(u64, Position)>,
}

struct Candidate {
    rated: RatedMove,
    /// The mover's lead in men after the most harmful reply that holds, such as a fork.
    lead: i32,
    test: Test,
    /// How often the position after it has occurred.
    repeats: usize,
}

impl Inquiry<'_> {
    /// Orders the moves that draw. For [`Extent::Position`] it only sees that the first gives nothing away.
    pub fn resist(self, ranking: &mut Ranking, allowance: &Allowance) -> Result<(), Error> {
        let is_draw = |it: &RatedMove| it.worth.category() == Some(Wdl::Draw);
        let first = ranking.moves.iter().take_while(|it| !is_draw(it)).count();
        let count = ranking.moves[first..]
            .iter()
            .take_while(|it| is_draw(it))
            .count();
        let (value, draws) = (ranking.value, &mut ranking.moves[first..first + count]);
        let lead = |it: &RatedMove| -exchange::lead(&it.position);
        let is_brief = matches!(allowance.extent, Extent::Position | Extent::Move(_));
        if count < 2 || is_brief && (first > 0 || lead(&draws[0]) >= ranking.position.lead()) {
            return Ok(());
        }
        draws.sort_by_cached_key(|it| Reverse(lead(it)));
        if is_brief || first > 0 || ranking.position.is_dead() {
            return Ok(());
        }
        let best = lead(&draws[0]);
        let equals = draws.partition_point(|it| lead(it) == best);
        let draws = &mut draws[..equals];
        let rule = value.rule.filter(|_| value.dtz.is_some());
        let metric = rule.map_or(Metric::Dtm, Metric::Dtz);
        match value.source {
            _ if equals < 2 => Ok(()),
            Source::Proof => {
                let proved = self.prove_replies(draws, allowance)?;
                order(draws, best, self.game, &|it| Ok(proved.get(it).copied()))
            }
            _ => order(draws, best, self.game, &|it| self.result(it, metric)),
        }
    }

    fn result(&self, position: &Position, metric: Metric) -> Result<Option<Wdl>, Error> {
        let (tablebase, position) = (self.tablebase, &position.without_castling());
        let result = match tablebase.has_syzygy_for(position) {
            true => tablebase.result(position),
            false => {
                (tablebase.distance(position, metric, Generate::Never)).map(|it| it.category())
            }
        };
        Ok(match result {
            Err(Error::TooManyMen(_)) => None,
            result => if_available(result)?.ok().map(|it| match it {
                Wdl::CursedWin => Wdl::Win,
                Wdl::BlessedLoss => Wdl::Loss,
                plain => plain,
            }),
        })
    }

    /// The replies that are not soon proved to hold count as mistakes. Most are, and a win takes longer to prove.
    fn prove_replies(
        self,
        moves: &[RatedMove],
        allowance: &Allowance,
    ) -> Result<FxHashMap<Position, Wdl>, Error> {
        let (allowance, mut proved) = (allowance.capped(REPLY_WORK), FxHashMap::default());
        for rated in moves {
            let mut game = self.game.clone();
            game.play_move(rated.mv)?;
            let replies = Inquiry {
                game: &game,
                ..self
            }
            .prove(&allowance)?;
            let replies = replies.into_iter().flat_map(|it| it.moves);
            let lost = replies.filter(|it| it.after.at_most > Wdl::Draw);
            proved.extend(lost.map(|it| (it.position, Wdl::Win)));
        }
        Ok(proved)
    }
}

/// The `moves` all keep the same `lead` for now.
fn order(moves: &mut [RatedMove], lead: i32, game: &Game, results: Results) -> Result<(), Error> {
    let mut candidates = Vec::with_capacity(moves.len());
    for &rated in moves.iter() {
        let test = Test::of(&rated.position, results)?;
        let kept = |least, (_, reply): &(u64, Position)| exchange::lead_after_a_move(reply, least);
        candidates.push(Candidate {
            rated,
            lead: test.holds.iter().fold(lead, kept),
            test,
            // The side that is behind has nothing against a repetition.
            repeats: usize::from(lead >= 0) * game.earlier_occurrences(&rated.position),
        });
    }
    candidates.sort_by_key(Candidate::place);
    let chance = candidates[0].chance();
    if chance < WEAK && (lead >= 0 || chance > 0) {
        let best = &mut candidates[..moves.len().min(DEEPENED.0)];
        for it in best.iter_mut() {
            it.test.chance += it.test.follow_up(results)? / 2;
        }
        best.sort_by_key(Candidate::place);
    }
    for (place, candidate) in moves.iter_mut().zip(candidates) {
        *place = candidate.rated;
    }
    Ok(())
}

impl Candidate {
    /// A test that was passed once is likely to be again, and the third time ends the game.
    fn chance(&self) -> u64 {
        [self.test.chance, self.test.chance / 4, 0][self.repeats.min(2)]
    }

    /// The least comes first. Where no mistake is in sight, few good replies and a king nearby bring one soonest.
    fn place(&self) -> impl Ord + use<> {
        let [white, black] = Color::ALL.map(|it| self.rated.position.king(it));
        let apart = white.file().abs_diff(black.file()) + white.rank().abs_diff(black.rank());
        let holds = &self.test.holds;
        let worth = Reverse((self.lead, self.chance()));
        (
            worth,
            holds.is_empty(),
            self.repeats,
            holds.len() + usize::from(apart),
        )
    }
}

impl Test {
    /// Of a drawn position.
    fn of(position: &Position, results: Results) -> Result<Test, Error> {
        let mut replies = Vec::new();
        if !position.is_dead() {
            position.for_each_move(|_, after| replies.push((after, -exchange::lead(&after))));
        }
        let best = replies.iter().map(|it| it.1).max();
        let (mut test, mut total) = (Test::default(), 0);
        for (after, lead) in replies {
            let loses = results(&after)? == Some(Wdl::Win);
            let is_plausible = Some(lead) == best && !(loses && after.has_mate_in_one());
            let weight = if is_plausible { PLAUSIBLE } else { 1 };
            total += weight;
            match loses {
                true => test.chance += weight,
                false => test.holds.push((weight, after)),
            }
        }
        let shares = test.holds.iter_mut().map(|it| &mut it.0);
        (shares.chain([&mut test.chance])).for_each(|it| *it = *it * SURE / total.max(1));
        Ok(test)
    }

    /// The chance that the opponent passes this test and fails the next, from a few of the likeliest replies.
    /// No capture or promotion is looked up, since that might take another table.
    fn follow_up(&self, results: Results) -> Result<u64, Error> {
        let likeliest = self.holds.iter().map(|it| it.0).max();
        let replies = Vec::from_iter(self.holds.iter().filter(|it| Some(it.0) == likeliest));
        let (mut sum, mut count) = (0, 0);
        for (_, position) in replies
            .iter()
            .step_by(replies.len().div_ceil(DEEPENED.1).max(1))
        {
            let (lead, mut best, mut afters) = (position.lead(), 0, Vec::new());
            let near = |it: &Position| match it.material() == position.material() {
                true => results(it),
                false => Ok(None),
            };
            position.for_each_move(|_, after| afters.push(after));
            for after in &afters {
                if near(after)? == Some(Wdl::Draw) && -exchange::lead(after) >= lead {
                    best = best.max(Test::of(after, &near)?.chance);
                }
            }
            (sum, count) = (sum + best, count + 1);
        }
        let passing: u64 = self.holds.iter().map(|it| it.0).sum();
        Ok(sum / u64::max(count, 1) * passing / SURE)
    }
}
