//! The Rust of the last release's manual: its examples, which run, and a use of each name in it.

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    chess::example()?;
    Ok(chomp::example()?)
}

mod chess {
    use std::error::Error;
    use std::path::Path;
    use std::sync::Arc;
    use std::sync::atomic::AtomicBool;

    use fourmen_engine::chess::{
        Answer, Board, Color, Dtz, FiftyMoves, Folder, Game, Generate, Material, Metric, Move,
        Options, Placements, Plan, Position, PositionError, Ranking, Report, Rule, Solution, Table,
        Tablebase, Value, input, output,
    };

    type Outcome = Result<(), Box<dyn Error>>;

    pub fn example() -> Outcome {
        let tablebase = Tablebase::default();
        let position: Position = "8/k1P5/8/1K6/8/8/8/8 w".parse()?;
        let analysis = tablebase.analyse(&position)?;
        let line = format!("{} by {}", analysis.value, position.san(analysis.moves[0].mv));
        assert_eq!(line, "win in 7 plies by Kc6");
        Ok(())
    }

    fn positions_and_games(text: &str) -> Outcome {
        let _: Result<Position, PositionError> = text.parse();
        let position: Position = Position::new(Board::STANDARD, Color::White, [])?.canonical();
        let _: Move = position.parse_move(text)?;
        let game: Game = text.parse::<input::Entry>()?.game();
        input::PositionFile::new("name", text.as_bytes())?.next_record()?;
        input::PgnFile::new("name", text.as_bytes())?.next_game()?;
        let _: String = output::Pgn::new(game).finish("*");
        Ok(())
    }

    fn values_and_moves(tablebase: &Tablebase, game: &Game, mv: Move, rule: Rule) -> Outcome {
        let (position, fifty) = (game.position(), FiftyMoves::Obey(rule));
        let _: Value = tablebase.probe(position)?;
        tablebase.probe_dtz(position, rule)?.wdl(rule, 0);
        let _: Option<Value> = tablebase.peek(position);
        let _: Option<Dtz> = tablebase.peek_dtz(position, rule);
        let ranking: Ranking = tablebase.rank(game, fifty)?;
        let _ = (ranking.best_moves(), ranking.sound_moves(), ranking.only_move());
        tablebase.judge(game, mv, fifty)?;
        tablebase.best_line(game, fifty)?;
        tablebase.duals(&[*position], 0, Color::White)?;
        let _: bool = tablebase.is_mutual_zugzwang(position)?;
        let _ = Answer::new(&ranking);
        Ok(())
    }

    fn whole_tables(tablebase: &Tablebase, men: Material, board: Board, at: &Position) -> Outcome {
        let table: Arc<Table> = tablebase.table(men, board)?;
        let _: (Option<Value>, Option<Dtz>) = (table.probe(at), table.probe_dtz(at));
        let solution: Solution = tablebase.solve(men, board)?;
        let _: Report = Report::from_record(&solution.report().to_record())?;
        let _ = (table.histogram(Color::White), table.survey());
        Placements::new(men, board)?;
        table.write_stream(Vec::new())?;
        let _: Option<Position> = table.sample(1, |_| true).chain(table.sample_dtz(1, |_| true)).next();
        let plan: Plan = tablebase.plan(men, board)?;
        tablebase.check_memory(&plan)?;
        tablebase.check_disk(&plan.steps())?;
        tablebase.generate(men, board)?;

        let metric = Metric::Dtz(Rule::FIFTY_MOVES);
        tablebase.array(men, board, metric)?;
        tablebase.solve_in(men, board, metric)?;
        tablebase.table_in(men, board, metric)?;
        tablebase.plan_in(men, board, metric)?;
        tablebase.generate_in(men, board, metric)?;
        Ok(())
    }

    fn folders(men: Material, path: &Path, flag: Arc<AtomicBool>) -> Outcome {
        let options = Options::default()
            .dir(Folder::default_path().ok_or("none")?)
            .scratch_dir(path)
            .memory_limit(1 << 30)
            .generate(Generate::Always)
            .cancel_flag(flag)
            .on_folder_failure(|_| {});
        let tablebase = Tablebase::new(options);
        tablebase.generate_syzygy(men)?;
        tablebase.plan_syzygy(men)?;
        tablebase.check_syzygy(path)?;
        Folder::new(path).list_syzygy()?;
        std::thread::spawn(move || tablebase);
        Ok(())
    }

    fn shared_between_threads(tablebase: &Tablebase, table: &Table) {
        std::thread::scope(|scope| drop(scope.spawn(|| (tablebase, table))));
    }
}

mod chomp {
    use std::sync::atomic::AtomicBool;

    use fourmen_engine::chomp::{
        Cell, Chances, Error, Game, Grundy, Lengths, Options, Outcome, Rules, Solution,
    };

    pub fn example() -> Result<(), Error> {
        let game = Game::new("8x10".parse()?, Rules::default())?;
        let solution = game.solve(&Options::default().threads(2))?;
        assert_eq!(solution.winning_bites(game.start())?, [Cell::new([4, 9]), Cell::new([5, 6])]);
        assert_eq!(solution.outcome(&"5,3,2".parse()?)?, Outcome::P);
        Ok(())
    }

    fn names(game: &Game, flag: &AtomicBool) -> Result<(), Error> {
        let options = Options::default().cancel_flag(flag).on_forecast(&|_| {});
        let _: Solution = game.solve(&options)?;
        let (grundy, lengths): (Grundy, Lengths) = (game.grundy(&options)?, game.lengths(&options)?);
        let _ = (grundy.all().count(), lengths.all().count());
        let _: Chances = game.chances(&options)?;
        let _ = Rules::default().partisan_cells([Cell::new([1, 2])], [Cell::new([2, 1])]);
        Ok(())
    }
}
