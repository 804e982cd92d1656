//! The distance to zeroing through the library: its own types, and codes too large for a byte.

use fourmen_engine::chess::input::Entry;
use fourmen_engine::chess::{
    Basis, Board, Color, Counters, Dtz, Error, FiftyMoves, Folder, Game, Generate, Material,
    Metric, Move, Options, Placements, Plies, Position, Rule, Table, TableKey, Tablebase, Value,
    Wdl,
};

const OBEY: FiftyMoves = FiftyMoves::Obey(Rule::FIFTY_MOVES);

fn game(fen: &str) -> Game {
    fen.parse::<Entry>().unwrap().game()
}

fn board() -> Board {
    "5x5".parse().unwrap()
}

fn positions(material: Material) -> impl Iterator<Item = (u64, Position)> {
    let placements = Placements::new(material, board()).unwrap();
    (0..placements.count()).filter_map(move |index| Some((index, placements.position(index)?)))
}

/// Every distance of KQvK and KRvK is put off, so that the rule draws some and not others.
fn with_slow_mates(options: Options, rule: Rule) -> Tablebase {
    let (plain, slow) = (Tablebase::default(), Tablebase::new(options));
    for material in ["KQvK", "KRvK"].map(|name| name.parse().unwrap()) {
        let solution = plain.solve_in(material, board(), Metric::Dtz(rule));
        let mut table = solution.unwrap().into_table();
        for (index, position) in positions(material) {
            let delayed = |Plies(plies)| Plies(plies + rule.plies() - 6);
            let value = match plain.probe_dtz(&position, rule).unwrap() {
                Dtz::Win(plies) => Value::Win(delayed(plies)),
                Dtz::Draw => Value::Draw,
                Dtz::Loss(plies) => Value::Loss(delayed(plies)),
            };
            table.plant(index, Some(value));
        }
        slow.plant_table(table);
    }
    slow
}

fn stream(table: &Table) -> Vec<u8> {
    let mut bytes = Vec::new();
    table.write_stream(&mut bytes).unwrap();
    bytes
}

/// Under the first rule the limit itself fits a byte, and under the second it does not.
#[test]
fn long_distances_pass_the_audit_and_survive_the_disk() {
    for rule in [124, 250].map(|plies| Rule::new(plies).unwrap()) {
        let (material, metric) = ("KPvKP".parse().unwrap(), Metric::Dtz(rule));
        let dir = tempfile::tempdir().unwrap();
        let slow = with_slow_mates(Options::default().dir(dir.path()), rule);
        let solution = slow.solve_in(material, board(), metric).unwrap();
        let (report, table) = (solution.report(), solution.table());
        assert_eq!(slow.audit(table).unwrap(), 0);
        let cursed = report.zeroing.as_ref().unwrap().cursed_wins;
        assert!(0 < cursed && cursed < report.won && report.deepest_plies > Some(127));
        let wins = Color::ALL.map(|turn| table.histogram(turn).wins.iter().sum::<u64>());
        assert_eq!(wins[0] + wins[1], report.won);

        let sliced = with_slow_mates(Options::default().smallest_parts(), rule);
        let packed = sliced.table_in(material, board(), metric).unwrap();
        assert!(stream(&packed) == stream(table));

        slow.generate_in(material, board(), metric).unwrap();
        let folder = Folder::new(dir.path());
        let path = folder.path_of(TableKey::new(material, board(), metric));
        assert_eq!(folder.check(&path).unwrap().fingerprint, report.fingerprint);
        let stored = Tablebase::new(Options::default().dir(dir.path()));
        for (_, position) in positions(material) {
            assert_eq!(
                stored.probe_dtz(&position, rule).ok(),
                table.probe_dtz(&position)
            );
        }
        // Now the long distances of the sub-tables come from their files.
        let again = stored.solve_in(material, board(), metric).unwrap();
        assert_eq!(again.table().fingerprint(), report.fingerprint);
    }
}

#[test]
fn a_table_answers_only_in_its_own_metric() {
    let (tablebase, material) = (Tablebase::default(), "KRvK".parse().unwrap());
    let metrics = [Metric::Dtm, Metric::Dtz(Rule::FIFTY_MOVES)];
    let [to_mate, to_zeroing] =
        metrics.map(|it| tablebase.table_in(material, board(), it).unwrap());
    let position = to_mate.sample(0, |_| true).next().unwrap();
    assert_eq!(to_zeroing.sample_dtz(0, |_| true).next(), Some(position));
    assert_eq!(
        (to_mate.probe_dtz(&position), to_zeroing.probe(&position)),
        (None, None)
    );
    assert_eq!(to_mate.sample_dtz(0, |_| true).count(), 0);
    assert_eq!(to_zeroing.sample(0, |_| true).count(), 0);
}

#[test]
fn a_missing_second_table_leaves_a_result_unknown_but_a_measure_unanswered() {
    let dir = tempfile::tempdir().unwrap();
    let tablebase = Tablebase::new(Options::default().dir(dir.path()).generate(Generate::Never));
    let late = game("Q3/K1rk/1R2/4 w - - 96 1");
    let (material, board) = (late.position().material(), late.position().board());
    tablebase.generate(material, board).unwrap();

    let ranking = tablebase.rank(&late, OBEY).unwrap();
    assert_eq!(
        (
            ranking.value.at_least,
            ranking.value.at_most,
            ranking.value.sure_mate()
        ),
        (Wdl::CursedWin, Wdl::Win, None)
    );
    let early = tablebase.rank(&game("3k/4/1r2/QR1K w"), OBEY).unwrap();
    assert_eq!((early.value.basis, early.value.dtz), (Basis::Mate, None));
    let measured = tablebase.rank(&late, FiftyMoves::Measure(Rule::FIFTY_MOVES));
    assert!(matches!(measured, Err(Error::MissingTable(_))));
}

/// A game that went twice round the best move and the best reply and back, and so stands at `start`
/// with that move barred; and the positions that it had. `None` if the moves cannot be taken back.
fn after_shuffling(tablebase: &Tablebase, start: Position) -> Option<(Game, Vec<Position>)> {
    let line = tablebase
        .best_line(&Game::new(start, Counters::default()), OBEY)
        .unwrap();
    let (best, reply) = (line.first()?.mv, line.get(1)?.mv);
    let back = |mv: Move| format!("{}{}", mv.to(), mv.from());
    let round = [reply.to_string(), back(best), back(reply), best.to_string()];
    let mut game = Game::new(start.play(best), Counters::default());
    let mut seen = vec![*game.position()];
    for text in round.iter().cycle().take(7) {
        game.play(text).ok()?;
        seen.push(*game.position());
    }
    Some((game, seen))
}

/// The loser heads for the positions that it has seen most often.
#[test]
fn a_won_game_never_comes_to_a_position_for_the_third_time() {
    let tablebase = Tablebase::default();
    let table = tablebase.table("KRvK".parse().unwrap(), board()).unwrap();
    let starts = table.sample(3, |it| it.value > Value::Draw).take(400);
    let mut games = 0;
    for (mut game, mut seen) in starts.filter_map(|start| after_shuffling(&tablebase, start)) {
        while !game.position().is_checkmate() {
            let times = |position| seen.iter().filter(|&&it| it == position).count();
            let ranking = tablebase.rank(&game, OBEY).unwrap();
            let rated = match game.position().turn() {
                Color::White => ranking.moves.first(),
                Color::Black => ranking
                    .moves
                    .iter()
                    .rev()
                    .max_by_key(|it| times(it.position)),
            };
            let rated = rated.unwrap();
            assert!(
                times(rated.position) < 2,
                "{}: {} repeats",
                seen[0],
                rated.position
            );
            seen.push(rated.position);
            game.play_move(rated.mv).unwrap();
        }
        games += 1;
    }
    assert!(games > 100, "only {games} games");
}

#[test]
fn up_to_four_men_an_answer_at_a_clock_of_zero_solves_no_second_table() {
    let tablebase =
        Tablebase::new(Options::default().on_progress(|it| assert_eq!(it.metric, Metric::Dtm)));
    let table = tablebase.table("KRvKP".parse().unwrap(), Board::STANDARD);
    let longest = table.unwrap().survey().1.unwrap();
    for game in [longest.into(), game("3k4/8/8/8/8/8/1r6/R3K3 w Q")] {
        assert!(tablebase.rank(&game, OBEY).unwrap().value.sure_mate() != Some(Value::Draw));
    }
}

#[test]
fn the_searches_for_castling_and_repetition_can_be_cancelled() {
    let flag = std::sync::Arc::<std::sync::atomic::AtomicBool>::default();
    let tablebase = Tablebase::new(Options::default().cancel_flag(flag.clone()));
    let plain = game("4k3/8/8/8/8/8/8/R3K3 w");
    tablebase.rank(&plain, OBEY).unwrap();
    flag.store(true, std::sync::atomic::Ordering::SeqCst);
    assert!(tablebase.rank(&plain, OBEY).is_ok());
    for text in ["w Q", "w moves Ra2 Ke7 Ra1 Ke8"] {
        let answer = tablebase.rank(&game(&format!("4k3/8/8/8/8/8/8/R3K3 {text}")), OBEY);
        assert!(matches!(answer, Err(Error::Cancelled)), "{text}");
    }
}
