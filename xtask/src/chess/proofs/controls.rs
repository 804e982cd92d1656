//! Mistakes that a prover might make. Each must turn the tables, the reference and the audit red.

use anyhow::{Result, ensure};
use fourmen_compare::proofs::{Prover, reference};
use fourmen_compare::solvers;
use fourmen_engine::chess::input::Entry;
use fourmen_engine::chess::{FiftyMoves, Options, ProverFault, Rule};

use crate::gate::{Context, Tier};

/// Each with a position whose result it changes, and the lowest tier that asks the reference about that.
#[rustfmt::skip]
const CONTROLS: [(ProverFault, &str, Tier); 6] = [
    (ProverFault::AdversaryMoveLeftOut, "3/PrK/k2 w", Tier::Quick),
    (ProverFault::UnderPromotionForgotten, "3/1pk/2P/K2 b", Tier::Quick),
    (ProverFault::UnsolvedExitCounted, "1K2/3P/1rk1 w", Tier::Quick),
    (ProverFault::FalseStalemate, "K1k/2p/3/1P1/3 w", Tier::Quick),
    // It takes eight ranks, and the reference half a minute.
    (ProverFault::EnPassantIgnored, "3/3/3/3/2p/1K1/1P1/1k1 w", Tier::Full),
    (ProverFault::ClockIgnored, "rk1/3/1PK/3 w - - 98 1", Tier::Quick),
];

const REFERENCE_CAP: usize = 1 << 22;

pub fn check(cx: &Context) -> Result<String> {
    let (tables, rule) = (solvers::tablebase(Options::default()), Rule::FIFTY_MOVES);
    let caught = cx.each(&CONTROLS, |&(fault, fen, tier)| {
        let game = fen.parse::<Entry>()?.game();
        let truth = (tier <= cx.tier)
            .then(|| reference(&game, rule, REFERENCE_CAP))
            .transpose()?
            .flatten();
        let verdicts = |fault| {
            let mut prover = Prover::new(fault);
            let mut all = vec![
                (
                    " differs: ",
                    prover.agrees_with(&tables, &game, FiftyMoves::Obey(rule)),
                ),
                (" fails its audit ", prover.audit(&game, Some(rule))),
            ];
            all.extend(truth.map(|it| {
                (
                    " differs: the reference",
                    prover.has_result(&game, rule, it),
                )
            }));
            all
        };
        verdicts(None).into_iter().try_for_each(|it| it.1)?;
        for (sign, verdict) in verdicts(Some(fault)) {
            let is_caught = verdict
                .as_ref()
                .is_err_and(|it| it.to_string().contains(sign));
            ensure!(
                is_caught,
                "with {fault:?} nothing says `{}`: {verdict:?}",
                sign.trim()
            );
        }
        ensure!(
            truth.is_some() || tier > cx.tier,
            "the reference cannot value {fen}"
        );
        Ok(usize::from(truth.is_some()))
    })?;
    Ok(format!(
        "the tables and the audit each catch all {} mistakes, and the reference the {} that this tier asks it about",
        CONTROLS.len(),
        caught.iter().sum::<usize>()
    ))
}
