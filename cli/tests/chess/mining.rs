//! `pick` for themes, with men in their places, and in games.

use std::collections::BTreeSet;

use fourmen_engine::chess::{Position, Ranking, Role, Tablebase, Wdl};

use crate::user::User;

fn picked(arguments: &str) -> Vec<Position> {
    let rows = User::new()
        .run(&format!("pick --format csv {arguments}"))
        .exits(0)
        .stdout;
    (rows
        .lines()
        .skip(1)
        .map(|row| row.split(',').next().unwrap().parse().unwrap()))
    .collect()
}

fn set(positions: impl IntoIterator<Item = Position>) -> BTreeSet<String> {
    positions.into_iter().map(|it| it.to_string()).collect()
}

#[test]
fn places_keep_just_the_positions_that_have_them_and_each_once() {
    for (flags, at) in [
        ("KPPvK --board 4x5 --result win", "Pa,P2-3,k5"),
        ("KRvKN --board 4x4 --zugzwang --fifty", "Ka1-b4"),
    ] {
        let places: fourmen_engine::chess::Places = at.parse().unwrap();
        let placed = picked(&format!("{flags} --all --at {at}"));
        let expected = set(picked(&format!("{flags} --all"))
            .into_iter()
            .filter(|it| places.admit(it)));
        assert!(!placed.is_empty() && placed.len() == expected.len());
        assert_eq!(set(placed), expected);
    }
    // No image has the king where the others would be kept.
    let corner = |flags| picked(&format!("KRvK --board 4x4 --at Kd4 --all {flags}"));
    assert_eq!(
        set(corner("").iter().map(Position::canonical)).len(),
        corner("--no-mirrors").len()
    );
    User::new()
        .run("pick KPK --at pa")
        .fails(2, "no black pawn");
}

#[test]
fn each_theme_keeps_just_the_positions_that_show_it() {
    let tables = Tablebase::default();
    let all = Vec::from_iter(
        picked("KPvKR --board 4x4 --all")
            .iter()
            .map(|it| tables.analyse(it).unwrap()),
    );
    let has = |flags: &str, shows: &dyn Fn(&Ranking) -> bool| {
        let expected = set(all.iter().filter(|it| shows(it)).map(|it| it.position));
        assert!(!expected.is_empty(), "{flags}");
        assert_eq!(
            set(picked(&format!("KPvKR --board 4x4 --all {flags}"))),
            expected,
            "{flags}"
        );
    };
    let has_choice = |it: &Ranking| it.sound_moves().len() < it.moves.len();
    has("--underpromotion", &|it| {
        has_choice(it)
            && it
                .sound_moves()
                .iter()
                .all(|it| it.mv.promotion().is_some_and(|it| it != Role::Queen))
    });
    has("--stalemate", &|it| {
        let may_stalemate = |it: &Position| {
            it.legal_moves()
                .iter()
                .any(|&mv| it.play(mv).is_stalemate())
        };
        it.value.at_least == Wdl::Draw
            && has_choice(it)
            && it
                .sound_moves()
                .iter()
                .all(|it| may_stalemate(&it.position))
    });
    has("--only-moves 2", &|it| {
        let replies = it
            .only_move()
            .filter(|_| it.value.at_least == Wdl::Win)
            .map(|it| tables.analyse(&it.position).unwrap());
        replies.is_some_and(|it| {
            it.best_moves()
                .iter()
                .any(|it| tables.analyse(&it.position).unwrap().only_move().is_some())
        })
    });
    User::new()
        .run("pick KPK --stalemate --result win")
        .fails(2, "contradict");
}

#[test]
fn games_are_mined_in_their_order_and_what_has_no_value_is_counted() {
    let user = User::new();
    let saavedra = "[White \"Barbier\"][FEN \"8/8/1KP5/3r4/8/8/8/k7 w\"]
        1. c7 Rd6+ 2. Kb5 Rd5+ 3. Kb4 Rd4+ 4. Kc3 Rd1 5. Kc2 Rd4 6. c8=R Ra4 7. Kb3 1-0\n";
    user.save(
        "games.pgn",
        format!("1. e4 e5 *\n{saavedra}[FEN \"1K1k4/1P6/8/8/8/8/r7/2R5 w\"] *"),
    );
    let found = user.run("pick -f games.pgn --unique --at R8").succeeds();
    let line = found
        .prints(
            "bm Kb3; dm 6; id \"Game 2: Barbier - ?, move 7\"; c0 \"mate in 6\"; fmvn 7; hmvc 1;\n",
        )
        .stdout;
    user.feed("probe --check -", line).succeeds();
    user.run("pick -f games.pgn --result win --at Pb7")
        .tells("1 position with few pieces had no table");
    user.run("pick -f games.pgn --result win --at Pb7 --time 60")
        .succeeds()
        .prints("1K1k4/1P6");
    assert_eq!(
        user.run("pick KRvKP -f games.pgn -n 3")
            .succeeds()
            .stdout
            .lines()
            .count(),
        3
    );
    user.feed("pick -f -", format!("1. e5 *\n{saavedra}"))
        .exits(2)
        .prints("Barbier")
        .tells("game 1: line 1");
}
