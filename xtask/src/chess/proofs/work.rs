//! What a fixed amount of work proves. It is the same on every machine, so a prover that is slower, or
//! that answers otherwise, shows as a diff.

use anyhow::{Context as _, Result, ensure};
use fourmen_compare::facts::Facts;
use fourmen_engine::chess::input::Entry;
use fourmen_engine::chess::{
    Allowance, Extent, FiftyMoves, Game, Options, Outlook, Ranking, Rule, Tablebase,
};

use crate::gate::{Context, Tier};
use crate::snapshot::{Rows, Snapshot};

/// A name, a position, and the millions of units of work that it gets.
#[rustfmt::skip]
const POSITIONS: [(&str, &str, u64); 6] = [
    ("fine-70", "8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w", 30),
    ("philidor", "4k3/7R/r7/3KP3/8/8/8/8 b", 20),
    ("lucena-cut-short", "1K1k4/1P6/8/8/8/8/r7/2R5 w", 10),
    ("wrong-bishop", "7k/8/5K1P/7P/8/8/2B5/8 w", 10),
    ("late-clock", "8/8/4k3/p7/P7/8/4P3/K7 w - - 97 90", 10),
    ("ten-men-5x6", "2k2/1p1p1/pP1Pp/P3P/5/2K2 w", 10),
];

/// A game, the rule's length or 0 for none, and the thousands of units of work for each question. They are
/// chosen so that few changes to the prover's guesses leave every row as it is.
#[rustfmt::skip]
const GAMES: [(&str, u16, u64); 20] = [
    ("3/1PK/p2/B2/k2/q2 w - - 98 1", 100, 1000),
    ("4/1p1K/1kPP/r3 b - - 0 1", 0, 300),
    ("3k/PKp1/P3/2n1 w - - 97 1", 100, 1000),
    ("4/4/K3/3p/3P/3P/3k/4 w - - 9 1", 10, 2000),
    ("4k2r/8/8/8/1R6/8/3K4/8 w k - 98 80 moves b4b8", 100, 3000),
    ("8/6K1/1k6/3p4/8/4P3/8/8 b - - 0 1", 7, 1000),
    ("k2/P2/K2/3/p2/P2/1P1/3 w", 100, 1000),
    ("2RK/1b1p/2P1/2k1 w - - 0 1", 7, 2000),
    ("3k/3p/2RP/2Kb b - - 0 1", 4, 300),
    ("4k2r/8/5K2/8/8/8/6P1/8 w k - 148 80 moves f6g7", 14, 3000),
    ("k2/2K/P2/3/2p/2P/1P1/3 w", 0, 1000),
    ("2K1/4/kbb1 b - - 65 80 moves c1b2 c3b3 b2c1 b3c3 c1b2", 100, 3000),
    ("r1k/2r/PKN/3 b - - 0 1", 10, 300),
    ("3b/3k/K1b1 b - - 0 80 moves c1a3 a1a2 d2c3 a2a1 c3d2 a1a2 d2c3 a2a1", 14, 3000),
    ("8/8/8/8/8/8/7k/4K2R b K - 0 1", 100, 3000),
    ("r3k2K/8/8/8/8/8/8/8 b q - 0 80", 100, 3000),
    ("2K2/1N2k/p4/P1p2/3Pr/5 b - - 0 1", 0, 300),
    ("1K1k/1Bpr/3P/4 b - - 4 1", 7, 2000),
    ("1K3/5/1p3/PpP2/1P1k1/5 w - - 2 1", 4, 300),
    ("5/K2p1/3PN/2Ppq/2k2/5 w - - 0 1", 4, 1000),
];

pub fn snapshots() -> [Snapshot; 2] {
    let snapshot = |name: &str, take: fn(&Context) -> Result<Rows>| Snapshot {
        name: name.into(),
        tier: Some(Tier::Quick),
        take: Box::new(take),
        // Other checks hold the prover's answers to the reference, which cannot reach these.
        confirm: Box::new(|_, _| Ok(())),
    };
    [
        snapshot("work/proofs", |cx| {
            cx.each(&POSITIONS, |&(name, fen, work)| {
                Ok((
                    name.into(),
                    prove(fen, work, Options::default().threads(1))?,
                ))
            })
            .map(Rows)
        }),
        snapshot("work/games", |cx| {
            cx.each(&GAMES, |&(text, plies, work)| {
                Ok((text.into(), play(text, plies, work)?))
            })
            .map(Rows)
        }),
    ]
}

fn prove(fen: &str, millions: u64, options: Options) -> Result<Facts> {
    let (game, allowance) = (
        fen.parse::<Entry>()?.game(),
        Allowance::of_work(millions * 1_000_000),
    );
    let engine = Tablebase::new(options.prove_all(None));
    let ranking = engine.rank_within(&game, FiftyMoves::default(), &allowance)?;
    Ok(Facts::default()
        .with("result", bounds(&ranking.value))
        .with("work", allowance.spent())
        .with("moves", moves(&ranking)))
}

/// A short game: the position is proved, then its moves, all is audited, and the best moves are played.
fn play(text: &str, plies: u16, thousands: u64) -> Result<Facts> {
    let (mut game, rule) = (text.parse::<Entry>()?.game(), Rule::new(plies).ok());
    let engine = Tablebase::new(Options::default().threads(1).prove_all(None));
    let mut work = Vec::new();
    let mut rank = |game: &Game, extent| {
        let allowance = Allowance::of_work(thousands * 1000).extent(extent);
        let ranking = engine.rank_within(game, FiftyMoves::obeying(rule), &allowance);
        work.push(allowance.spent());
        ranking
    };
    rank(&game, Extent::Position)?;
    let first = rank(&game, Extent::AllMoves)?;
    let audit = engine.audit_proof(&game, rule, &Allowance::of_work(1))?;
    let audit = audit.context("there is no proof to audit")?;
    ensure!(audit.flaw.is_none(), "{text} fails its audit: {audit:?}");
    let (mut ranking, mut line) = (first.clone(), Vec::new());
    while let Some(best) = ranking.moves.first().filter(|_| line.len() < 3) {
        line.push(best.mv);
        game.play_move(best.mv)?;
        ranking = rank(&game, Extent::Play)?;
    }
    Ok(Facts::default()
        .with("result", bounds(&first.value))
        .with_list("work", work)
        .with("audited", audit.positions)
        .with("moves", moves(&first))
        .with_list("line", line))
}

fn bounds(it: &Outlook) -> String {
    let open = || format!("{}..{}", it.at_least, it.at_most);
    it.category().map_or_else(open, |it| it.to_string())
}

/// In their order, and grouped by their bounds. A field cannot hold the `=` of a promotion.
fn moves(ranking: &Ranking) -> String {
    let runs = (ranking.moves).chunk_by(|a, b| bounds(&a.worth) == bounds(&b.worth));
    let runs = runs.map(|run| format!("{}:{}", bounds(&run[0].worth), ranking.sans(run).join(",")));
    Vec::from_iter(runs).join(";").replace('=', "")
}

#[cfg(test)]
mod tests {
    use fourmen_engine::chess::Kernel;

    use super::*;

    #[test]
    fn the_proofs_are_alike_with_any_threads_and_kernel_and_differ_with_the_work() {
        let prove = |work, options| prove("8/8/4k3/1n5p/8/4P3/3BK3/8 w", work, options).unwrap();
        let usual = prove(4, Options::default().threads(1));
        for kernel in Kernel::available() {
            assert_eq!(
                prove(4, Options::default().threads(3).kernel(kernel)),
                usual
            );
        }
        assert_ne!(prove(1, Options::default()), usual);
    }
}
