//! Boards, materials, FEN and moves: everything short of solving.

use fourmen_engine::chess::{
    Board, Color, Error, Histogram, Material, Metric, Placements, Places, Plies, Position, Rule,
    Square, TableKey, Value, Wdl, shuffled,
};

pub fn position(fen: &str) -> Position {
    fen.parse().unwrap()
}

fn sans(fen: &str) -> Vec<String> {
    let position = position(fen);
    let mut sans: Vec<_> = position
        .legal_moves()
        .into_iter()
        .map(|mv| position.san(mv))
        .collect();
    sans.sort();
    sans
}

fn perft(position: &Position, depth: u32) -> u64 {
    match depth {
        0 => 1,
        _ => position
            .legal_moves()
            .iter()
            .map(|&mv| perft(&position.play(mv), depth - 1))
            .sum(),
    }
}

#[test]
fn move_counts_match_the_published_perft_figures() {
    // Chess Programming Wiki, "Perft Results": the initial position and position 3.
    assert_eq!(
        perft(
            &position("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"),
            3
        ),
        8902
    );
    assert_eq!(
        perft(&position("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1"), 4),
        43_238
    );
}

#[test]
fn san_names_captures_promotions_checks_and_twins() {
    for (fen, expected) in [
        ("1r1k/P3/4/K3 w", &["axb4=Q+", "axb4=N", "a4=R", "Ka2"][..]),
        ("k7/8/1K6/8/8/8/8/2R4R w", &["Rc8#", "Rcd1", "Rhd1", "Rb1"]),
        ("7k/8/R7/8/8/8/R7/K7 w", &["R6a4", "R2a4", "Rh6+"]),
        ("8/7k/8/8/8/Q7/8/Q1Q1K3 w", &["Qa1b2", "Q3b2", "Qcb2"]),
        ("7K/k7/8/Pp6/8/8/8/8 w - b6", &["axb6+", "a6"]),
    ] {
        let found = sans(fen);
        for san in expected {
            assert!(
                found.contains(&san.to_string()),
                "{san} is not among {found:?}"
            );
        }
    }
}

#[test]
fn the_double_step_needs_eight_ranks() {
    assert!(sans("2k/3/3/3/3/3/P2/2K w").contains(&"a4".into()));
    assert!(!sans("2k/3/3/3/3/P2/2K w").contains(&"a4".into()));
}

#[test]
fn an_en_passant_square_is_kept_only_where_the_capture_is_legal() {
    for (fen, kept) in [
        ("7K/k7/8/Pp6/8/8/8/8 w - b6 0 1", true),
        ("8/8/7k/8/1pP5/7K/8/8 b - c3 0 1", true),
        ("7K/k7/8/P1p5/8/8/8/8 w - c6 0 1", false),
        ("7K/k7/8/P7/8/8/8/8 w - b6 0 1", false),
        ("7K/1k6/8/Pp6/8/8/8/8 w - b6 0 1", false),
        ("7K/k7/8/8/Pp6/8/8/8 w - b5 0 1", false),
        ("k7/8/8/KPp4r/8/8/8/8 w - c6 0 1", false),
        ("3K/k3/Pp2/4/4/4/4 w - b6 0 1", false),
    ] {
        assert_eq!(position(fen).to_string() == fen, kept, "{fen}");
        assert_eq!(
            position(fen).flipped().en_passant().is_some(),
            kept,
            "{fen}"
        );
    }
}

#[test]
fn mate_stalemate_and_dead_positions_have_no_moves() {
    for (fen, ending) in [
        ("k7/1Q6/1K6/8/8/8/8/8 b", (true, false, false)),
        ("k7/2Q5/1K6/8/8/8/8/8 b", (false, true, false)),
        ("k7/8/1K6/8/8/8/8/2N5 b", (false, false, true)),
        ("k7/8/1K6/8/8/8/8/8 w", (false, false, true)),
        ("8/1b6/6k1/8/8/3K4/4B3/8 w", (false, false, true)),
        ("8/b7/6k1/8/8/3K4/4B3/8 w", (false, false, false)),
        ("8/8/6k1/8/8/3K4/3NN3/8 w", (false, false, false)),
    ] {
        let position = position(fen);
        assert_eq!(
            (
                position.is_checkmate(),
                position.is_stalemate(),
                position.is_dead()
            ),
            ending
        );
        assert_eq!(position.legal_moves().is_empty(), ending.0 || ending.1);
    }
}

#[test]
fn a_move_of_another_position_is_refused() {
    let mv = position("k2/3/1RK w").legal_moves().pop().unwrap();
    for fen in ["k2/3/1RK b", "k2/3/1BK w", "k2/3/2K w"] {
        assert!(
            position(fen)
                .try_play(mv)
                .unwrap_err()
                .to_string()
                .contains("not a legal move")
        );
    }
}

#[test]
fn bad_fens_name_the_cause() {
    for (fen, cause) in [
        ("", "empty"),
        ("k2/3/2K", "side to move is missing"),
        ("k2/3/2K x", "not w or b"),
        ("k2/4/2K w", "rank 2 has 4 squares, but rank 3 has 3"),
        ("k2/12/2K w", "two digits"),
        ("k2/0/2K w", "'0' is neither"),
        ("k8/9/8K w", "9x3 is out of range"),
        ("k2/2K w", "3x2 is out of range"),
        ("k2/3/2K w X", "castling"),
        ("k2/3/2K w KQkqK", "castling"),
        ("k2/3/2K w - d3", "en passant"),
        ("k2/3/2K w - - x", "counter"),
        ("k2/3/2K w - - 0 1 2", "last field"),
        ("3/3/2K w", "missing king: Black"),
        ("k2/3/K1K w", "White has more than one king"),
        ("k2/3/R1K w", "Black is in check, but it is White's move"),
        ("k2/1K1/3 b", "the kings touch"),
        ("k1P/3/2K w", "pawn on c3"),
        ("k2/3/p1K w", "pawn on a1"),
        (
            "knnnnnnn/nnnnnnnn/nnnnnnnn/nnnnnnnn/8/8/8/7K w",
            "too many men",
        ),
    ] {
        let message = fen.parse::<Position>().unwrap_err().to_string();
        assert!(message.contains(cause), "{fen}: {message}");
    }
}

#[test]
fn materials_read_in_every_spelling_and_bad_ones_name_the_cause() {
    for text in ["KBBK", "KBBvK", "kbbk", "KBB-K", " KBBVK ", "7"] {
        assert_eq!(text.parse::<Material>().unwrap().to_string(), "KBBvK");
    }
    assert_eq!(
        "kpnqkbr".parse::<Material>().unwrap().to_string(),
        "KQNPvKRB"
    );
    let crowd = format!("K{}K", "Q".repeat(300));
    for (text, cause) in [
        ("", "one K"),
        ("KQ", "one K"),
        ("QKK", "one K"),
        ("KKK", "one K"),
        ("KXK", "'X'"),
        ("KQvvK", "'V'"),
        ("14", "0 to 13"),
        (&crowd, "too many men"),
    ] {
        let message = text.parse::<Material>().unwrap_err().to_string();
        assert!(message.contains(cause), "{text}: {message}");
    }
}

#[test]
fn there_are_35_small_endings_110_of_five_men_and_365_of_six() {
    let counts: Vec<_> = (1..=7).map(|men| Material::with_men(men).count()).collect();
    assert_eq!(counts, [0, 1, 5, 30, 110, 365, 0]);
    let dead = (2..=5)
        .flat_map(Material::with_men)
        .filter(|material| material.is_dead());
    assert_eq!(
        dead.map(|m| m.to_string()).collect::<Vec<_>>(),
        ["KvK", "KBvK", "KNvK"]
    );
    assert_eq!(
        "KQvKNP"
            .parse::<Material>()
            .unwrap()
            .canonical()
            .to_string(),
        "KNPvKQ"
    );
    assert_eq!(
        "KRvKQ".parse::<Material>().unwrap().canonical().to_string(),
        "KQvKR"
    );
}

#[test]
fn boards_and_squares_read_and_refuse() {
    assert_eq!(Board::all().count(), 36);
    for text in ["5x4", "5X4", "5×4", "5 x 4"] {
        assert_eq!(text.parse::<Board>().unwrap().to_string(), "5x4");
    }
    for (text, cause) in [
        ("2x8", "3 to 8"),
        ("8x300", "3 to 8"),
        ("8", "as in"),
        ("x8", "as in"),
    ] {
        assert!(
            text.parse::<Board>()
                .unwrap_err()
                .to_string()
                .contains(cause),
            "{text}"
        );
    }
    assert_eq!("c7".parse::<Square>().ok(), Square::new(2, 6));
    assert!(
        ["i1", "a9", "a0", "a", "a11"]
            .iter()
            .all(|text| text.parse::<Square>().is_err())
    );
}

#[test]
fn placements_count_up_in_stream_order_and_back() {
    for name in ["KQvKR", "KNNNvK", "KPvKBB"] {
        let placements = Placements::new(name.parse().unwrap(), "3x3".parse().unwrap()).unwrap();
        let all: Vec<_> = (0..).map_while(|index| placements.get(index)).collect();
        assert_eq!(all.len() as u64, placements.count());
        assert!(all.is_sorted_by(|a, b| a < b));
        for (index, (turn, squares)) in (0..).zip(&all) {
            assert_eq!(placements.index_of(*turn, squares), Some(index));
        }
    }
    let placements = Placements::new("KNNK".parse().unwrap(), "3x3".parse().unwrap()).unwrap();
    let index_of = |squares: &str| {
        let squares: Vec<Square> = squares.split(' ').map(|s| s.parse().unwrap()).collect();
        placements.index_of(Color::White, &squares)
    };
    assert_eq!(index_of("a1 b1 a1 b1"), Some(1));
    assert_eq!(
        ["a1 b1 b1 c3", "a1 b1 d1 c3", "a1 b1 c3"].map(index_of),
        [None; 3]
    );
}

#[test]
fn values_order_from_quick_loss_to_quick_win() {
    use Value::{Draw, Loss, Win};
    let values = [
        Loss(Plies(0)),
        Loss(Plies(4)),
        Draw,
        Win(Plies(5)),
        Win(Plies(1)),
    ];
    assert!(values.is_sorted_by(|a, b| a < b));
    assert_eq!(values.map(Value::dtm), [0, -4, 0, 5, 1]);
    assert_eq!(
        values.map(|value| value.plies().map(Plies::moves)),
        [Some(0), Some(2), None, Some(3), Some(1)]
    );
    assert_eq!(values.map(|value| value.back_up().dtm()), [1, 5, 0, -6, -2]);
    assert_eq!(
        values.map(|value| value.to_string())[1..],
        ["loss in 4 plies", "draw", "win in 5 plies", "win in 1 ply"]
    );
}

#[test]
fn the_parity_of_a_mate_tells_its_winner() {
    let values = [5, 4].map(Value::decided_in);
    assert_eq!(values, [Value::Win(Plies(5)), Value::Loss(Plies(4))]);
    assert_eq!(
        values.map(|it| it.winner(Color::White)),
        Color::ALL.map(Some)
    );
    assert_eq!(Wdl::CursedWin.winner(Color::White), None);
    let mut histogram = Histogram::default();
    for value in [values[0], Value::Draw, values[1], Value::Draw] {
        histogram.add(value, 3);
    }
    assert_eq!(
        (histogram.by_distance(), histogram.draws),
        (vec![0, 0, 0, 0, 3, 3], 6)
    );
}

#[test]
fn a_missing_table_is_named_by_its_men_its_board_and_its_metric() {
    let (board, dtz) = ("3x4".parse().unwrap(), Metric::Dtz(Rule::FIFTY_MOVES));
    let key = |material: &str, metric| TableKey::new(material.parse().unwrap(), board, metric);
    for (key, words) in [
        (key("KRvK", Metric::Dtm), "the table of KRvK on 3x4"),
        (key("KRRRvKR", dtz), "the dtz table of KRRRvKR on 3x4"),
        (key("KRRRvKRR", dtz), "the Syzygy files of KRRRvKRR"),
    ] {
        let message = Error::MissingTable(key).to_string();
        assert!(message.contains(words), "{message}");
    }
    let rook = key("KRvK", dtz);
    assert_eq!(
        (&*rook.to_string(), rook.positions()),
        ("KRvK 3x4 dtz 100", 2 * 12 * 12 * 12)
    );
}

#[test]
fn men_are_found_in_the_order_of_their_material_and_on_their_places() {
    let position = position("k1n/3/1R1/R1K b");
    assert_eq!(format!("{:?}", position.squares()), "[c1, a1, b2, c4, a4]");
    assert_eq!(format!("{position:?}"), position.to_string());
    assert!(!position.board().contains("a5".parse().unwrap()));
    let places: Places = "Rb  k4".parse().unwrap();
    assert_eq!(places.to_string(), "Rb,k4");
    assert!(!places.is_empty() && Places::default().is_empty());
    let axes = places.axes(position.material(), position.board()).unwrap();
    let fit = position.first_fit(&position.material().wishes(&axes));
    assert_eq!(format!("{:?}", fit.unwrap()), "[c1, b2, a1, c4, a4]");
}

/// People cite a sample by its seed.
#[test]
fn a_seed_keeps_its_order_and_scattered_indices_lie_evenly() {
    assert_eq!(
        Vec::from_iter(shuffled(1000, 7).take(4)),
        [513, 911, 926, 949]
    );
    let placements = Placements::new("KRvK".parse().unwrap(), Board::STANDARD).unwrap();
    let mut eighths = [0; 8];
    (0..800)
        .for_each(|n| eighths[(8 * placements.scattered(n) / placements.count()) as usize] += 1);
    assert!(
        eighths.iter().all(|it| (98..=102).contains(it)),
        "{eighths:?}"
    );
}
