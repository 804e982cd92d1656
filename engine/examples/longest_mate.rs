//! Solves an ending and plays out its longest mate: `longest_mate [MATERIAL [BOARD]]`.

use std::process::ExitCode;

use fourmen_engine::chess::{Error, Position, Tablebase};

fn main() -> ExitCode {
    let mut arguments = std::env::args().skip(1);
    let material = arguments.next().unwrap_or_else(|| "KBNK".into());
    let board = arguments.next().unwrap_or_else(|| "8x8".into());
    match show_longest_mate(&material, &board) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::from(2)
        }
    }
}

fn show_longest_mate(material: &str, board: &str) -> Result<(), Error> {
    let tablebase = Tablebase::default();
    let report = tablebase.solve(material.parse()?, board.parse()?)?.report();
    let Some(fen) = report.deepest_fen else {
        println!("{} on {} holds no mate", report.material, report.board);
        return Ok(());
    };
    let mut position: Position = fen.parse()?;
    println!("{position}: {}", tablebase.probe(&position)?);
    let mut line = Vec::new();
    while let Some(&best) = tablebase.analyse(&position)?.moves.first() {
        line.push(position.san(best.mv));
        position = best.position;
    }
    println!("{}", line.join(" "));
    Ok(())
}
