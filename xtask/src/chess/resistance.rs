//! The most testing draw, against a defender who searches two plies.

use anyhow::{Result, ensure};
use fourmen_compare::games::resistance::{Attacker, Score, play, starts};
use fourmen_compare::solvers;
use fourmen_engine::chess::{Options, Tablebase};

use crate::gate::{Context, Tier};

/// The attacker's moves within which the defender is to go wrong. In a whole game, chance alone beats such a
/// defender more often than not in some endings, and then nothing can do twice as well.
const MOVES: u32 = 10;

pub fn check(cx: &Context) -> Result<String> {
    let endings = ["KRvKN", "KRvKB", "KRPvKR"];
    let endings = &endings[..if cx.tier == Tier::Full { 3 } else { 2 }];
    let engine = solvers::tablebase(Options::default());
    let lines = cx.each_in_turn(endings, |ending| {
        duel(cx, &engine, ending, Attacker::Resisting)
    })?;
    Ok(format!(
        "wins in 400 games, first and random draw: {}",
        lines.join("; ")
    ))
}

fn duel(cx: &Context, engine: &Tablebase, ending: &str, attacker: Attacker) -> Result<String> {
    let games = Vec::from_iter(starts(engine, ending.parse()?, 400)?.into_iter().zip(0..));
    let score = |attacker| {
        let scores = cx.each(&games, |&game| play(engine, game, attacker))?;
        anyhow::Ok(scores.into_iter().sum::<Score>())
    };
    let (ours, random) = (score(attacker)?, score(Attacker::Random)?);
    let [soon, by_chance] = [&ours, &random].map(|it| it.wins_within(MOVES));
    let line = format!(
        "{ending} {} and {}, within {MOVES} moves {soon} and {by_chance}",
        ours.wins.len(),
        random.wins.len()
    );
    ensure!(
        ours.gifts == 0,
        "{ending}: {} moves leave a piece to be taken",
        ours.gifts
    );
    ensure!(
        by_chance > 0 && soon >= 2 * by_chance,
        "too few wins: {line}"
    );
    Ok(line)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::expect::assert_red;

    #[test]
    fn each_way_to_play_worse_is_red() {
        let engine = solvers::tablebase(Options::default());
        let duel = |ending, attacker| duel(&Context::quick(), &engine, ending, attacker);
        assert_red(duel("KRvKN", Attacker::Random), "leave a piece to be taken");
        assert_red(duel("KPvK", Attacker::Random), "too few wins");
        assert_red(duel("KRvKR", Attacker::Reckless), "gives up the draw");
    }
}
