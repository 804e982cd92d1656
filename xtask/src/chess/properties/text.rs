//! FENs and records come back as they were written, and no input makes a parser panic.

use anyhow::{Result, ensure};
use fourmen_compare::ending::Keys as _;
use fourmen_compare::solvers;
use fourmen_engine::chess::{Board, Material, Options, Position, Report, Square, TableKey};
use proptest::prelude::{Strategy, any};
use proptest::sample::Index;
use proptest::{collection, prop_oneof};

use super::cases;
use crate::support::property::holds;

pub fn fen_round_trip(effort: u32) -> Result<()> {
    fens_come_back(effort, Position::to_string)
}

fn fens_come_back(effort: u32, write: fn(&Position) -> String) -> Result<()> {
    holds(
        "FEN round trip",
        500 * effort,
        cases::position(),
        |position| {
            // The positions after its moves bring in en passant rights and other materials.
            let after = position
                .legal_moves()
                .into_iter()
                .map(|mv| position.play(mv));
            for position in after.chain([position]) {
                let read: Position = write(&position).parse()?;
                ensure!(read == position, "{position} comes back as {read}");
            }
            Ok(())
        },
    )
}

pub fn record_round_trip(effort: u32) -> Result<()> {
    records_come_back(effort, Report::to_record)
}

fn records_come_back(effort: u32, write: fn(&Report) -> [u8; 640]) -> Result<()> {
    let engine = solvers::tablebase(Options::default().threads(1));
    let endings = cases::ending(|it| it.board.area() <= 12 && it.material.men() <= 4);
    let strategy = (endings, any::<(Option<u64>, u64, u64)>());
    holds(
        "record round trip",
        100 * effort,
        strategy,
        |(ending, figures)| {
            let mut report = engine.solve(ending.material, ending.board)?.report();
            (report.audit_violations, report.rounds, report.operations) = figures;
            let read = Report::from_record(&write(&report))?;
            // The three fields that a record leaves out.
            (report.histogram, report.threads, report.solve_micros) = (Vec::new(), 0, 0);
            ensure!(read == report, "{report:?} comes back as {read:?}");
            Ok(())
        },
    )
}

pub fn parsers_never_panic(effort: u32) -> Result<()> {
    holds("text parsers", 2000 * effort, hostile_text(), |text| {
        let _ = (
            text.parse::<Board>(),
            text.parse::<Square>(),
            text.parse::<Material>(),
        );
        // What is accepted must be fit for use.
        let _ = text
            .parse::<Position>()
            .map(|it| (it.legal_moves(), it.to_string()));
        Ok(())
    })?;
    let sound = solvers::report(TableKey::named("KBBvK", "4x4"))?.to_record();
    let damage = (
        collection::vec((0..300_usize, any::<u8>()), 0..4),
        0..1300_usize,
    );
    holds(
        "record parser",
        2000 * effort,
        damage,
        |(changes, length)| {
            let mut record = sound.to_vec();
            changes
                .iter()
                .for_each(|&(place, byte)| record[place] = byte);
            record.truncate(length);
            let _ = Report::from_record(&record);
            Ok(())
        },
    )
}

/// Noise alone would rarely get past a parser's first test, so most of this is nearly right.
fn hostile_text() -> impl Strategy<Value = String> {
    let damaged_fen = (
        cases::position(),
        any::<Index>(),
        0..3_usize,
        "[0-9KkPpQ/ é-]{0,3}",
    )
        .prop_map(|(position, place, cut, pasted)| {
            let mut fen = position.to_string();
            let start = place.index(fen.len());
            fen.replace_range(start..fen.len().min(start + cut), &pasted);
            fen
        });
    prop_oneof![
        any::<String>(),
        "[KQRBNPkqrbnpv-]{0,40}",
        "-?[0-9]{0,22}[xX×]?[0-9]{0,4}",
        "([KkQqPp0-9]{0,9}/){0,9}[1-8Kk]{1,3} [wb] [KQkq-]{1,4} [a-i][0-9] [0-9]{0,22} [0-9]",
        damaged_fen,
    ]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::expect::assert_red;

    #[test]
    fn a_writer_that_loses_something_is_red() {
        assert_red(
            fens_come_back(1, |it| it.flipped().to_string()),
            "comes back as",
        );
        let without_rounds = |report: &Report| {
            let mut report = report.clone();
            report.rounds = 0;
            report.to_record()
        };
        assert_red(records_come_back(1, without_rounds), "comes back as");
    }
}
