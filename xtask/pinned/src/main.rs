//! Prints the fingerprint of each ending on standard input: its material, its board and, for the
//! distance to zeroing, the plies of the rule.

use std::io;
use std::path::Path;
use std::sync::Arc;

use fourmen_kernel::layout::{Executor, STAGE_BLOCKS, Values};
use fourmen_kernel::solver::{Conversion, Solver};
use fourmen_kernel::table::{Form, Table};
use fourmen_rules::{ByColor, Color, Error, Metric, TableKey};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let executor = Arc::new(Executor {
        stage_blocks: STAGE_BLOCKS,
        ..Executor::single()
    });
    for line in io::stdin().lines() {
        let (material, board, metric) = match Vec::from_iter(line?.split(' '))[..] {
            [material, board] => (material.parse()?, board.parse()?, Metric::Dtm),
            [material, board, rule] => (
                material.parse()?,
                board.parse()?,
                Metric::Dtz(rule.parse()?),
            ),
            _ => return Err("give a material, a board, and perhaps a rule".into()),
        };
        let table = solve(
            TableKey::new(material, board, metric),
            &executor,
            &mut Vec::new(),
        )?;
        println!("{}", table.fingerprint());
    }
    Ok(())
}

/// Adds the sub-tables that it needs to those that are `solved`.
fn solve(key: TableKey, executor: &Arc<Executor>, solved: &mut Vec<Table>) -> Result<Table, Error> {
    let conversions = |mover| key.material.conversions(mover);
    for material in Color::ALL.map(conversions).concat() {
        let sub_table = key.for_material(material);
        if solved.iter().all(|table| table.key() != sub_table) {
            let table = solve(sub_table, executor, solved)?;
            solved.push(table);
        }
    }
    let values = Vec::from_iter(solved.iter().map(|table| table as &dyn Values));
    let solver = Solver {
        metric: key.metric,
        conversions: ByColor::from_fn(|mover| Conversion::each(conversions(mover), &values)),
        executor,
        stages_at_once: 2,
        scratch: None,
        with_census: false,
        on_round: &|_| {},
    };
    let mut table = Table::empty(key, Form::Plain, Path::new(""), executor.clone())?;
    solver.solve(&mut table)?;
    Ok(table)
}
