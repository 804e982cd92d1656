//! What a fixed amount of work proves. It is the same on every machine, so a prover that is slower, or
//! that answers otherwise, shows as a diff.

use anyhow::Result;
use fourmen_compare::facts::Facts;
use fourmen_engine::chess::input::Entry;
use fourmen_engine::chess::{Allowance, FiftyMoves, Options, Outlook, Tablebase};

use crate::gate::Tier;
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

pub fn snapshot() -> Snapshot {
    Snapshot {
        name: "work/proofs".into(),
        tier: Some(Tier::Default),
        take: Box::new(|cx| {
            let row = |&(name, fen, work): &(&str, &str, u64)| {
                Ok((
                    name.into(),
                    prove(fen, work, Options::default().threads(1))?,
                ))
            };
            cx.each(&POSITIONS, row).map(Rows)
        }),
        // Other checks hold the prover's answers to the reference, which cannot reach these.
        confirm: Box::new(|_, _| Ok(())),
    }
}

fn prove(fen: &str, millions: u64, options: Options) -> Result<Facts> {
    let (game, allowance) = (
        fen.parse::<Entry>()?.game(),
        Allowance::of_work(millions * 1_000_000),
    );
    let engine = Tablebase::new(options.prove_all(None));
    let ranking = engine.rank_within(&game, FiftyMoves::default(), &allowance)?;
    let bounds = |it: &Outlook| {
        it.category()
            .map_or(format!("{}..{}", it.at_least, it.at_most), |it| {
                it.to_string()
            })
    };
    let runs = ranking
        .moves
        .chunk_by(|a, b| bounds(&a.worth) == bounds(&b.worth));
    let moves =
        runs.map(|run| format!("{}:{}", bounds(&run[0].worth), ranking.sans(run).join(",")));
    Ok(Facts::default()
        .with("result", bounds(&ranking.value))
        .with("work", allowance.spent())
        .with("moves", Vec::from_iter(moves).join(";")))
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
