//! `review --pgn` and `--drills`. The gate's `clients` check reads both back with python-chess.

use std::fs;

use crate::review::GAMES;
use crate::user::User;

fn annotate(games: &str) -> String {
    User::new().feed("review --pgn -", games).stdout
}

fn moves(games: &str) -> String {
    let pgn = annotate(games);
    pgn.split("\n\n").nth(1).unwrap().replace('\n', " ")
}

#[test]
fn a_mistake_gains_a_glyph_a_comment_and_the_right_line_and_loses_nothing() {
    let game = "[FEN \"k7/8/1K6/8/8/8/8/2Q5 w - - 0 60\"]\n\
                {Start ( a {b} 60.c1c2!? {too “slow” [%clk 0:05:00]} (60.Qc7= ; 100% drawn }\n) Kb8 61.Qh2+ *";
    assert_eq!(
        moves(game),
        "{Start ( a {b} 60. Qc2 $5 $6 {too “slow” [%clk 0:05:00]} \
         {Qc2 lengthened the mate (mate in 3); right was Qc8# (mate in 1).} (60. Qc8#) \
         (60. Qc7 $10 {100% drawn )}) 60... Kb8 61. Qh2+ *"
    );
}

#[test]
fn the_tags_are_kept_in_the_standards_order() {
    let pgn = annotate(
        r#"[WhiteElo "1"][black "B \"b\" \\"][Annotator "Ann"][FEN "r3k3/8/8/8/8/8/8/4K3 b q"] 0:1"#,
    );
    let tags = r#"[Event "?"]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[White "?"]
[Black "B \"b\" \\"]
[Result "0-1"]
[Annotator "Ann"]
[FEN "r3k3/8/8/8/8/8/8/4K3 b q - 0 1"]
[SetUp "1"]
[WhiteElo "1"]
"#;
    assert_eq!(pgn, format!("{tags}\n0-1\n\n"));
}

#[test]
fn a_second_review_changes_nothing() {
    let once = annotate(GAMES);
    assert!(
        once.contains("4. O-O O-O *") && once.contains("1... Ka7 $4"),
        "{once}"
    );
    assert_eq!(annotate(&once), once);
}

#[test]
fn what_cannot_be_followed_is_written_as_it_came() {
    assert_eq!(
        moves("1. e4 (1. e5 Nf6 etc) -- 2. d2d4 Ke3 3. a2a3 *"),
        "1. e4 (1. e5 Nf6 {etc}) 1... -- 2. d4 Ke3 3. a2a3 *"
    );
    assert_eq!(moves("[Variant \"Crazyhouse\"] e4 P@e5 *"), "1. e4 P@e5 *");
    let german = "1. e4 e5 2. Sf3 Sc6 3. d4 a1=D *";
    assert_eq!(moves(german), german);
    assert_eq!(moves("[FEN \"none\"] e4 1/2x *"), "1. e4 {1/2x} *");
    let pgn = annotate("[White \"a\"] 1. e2e4 (1. d4 {oops\n[White \"b\"] 1. c4 *");
    assert!(pgn.contains("1. e4 (1. d4 {oops}) *\n\n[Event"), "{pgn}");
}

#[test]
fn no_line_of_moves_is_too_long_or_starts_as_something_else() {
    let pgn = annotate(&format!(
        "1. e4 {{{}}} *",
        "100 % [so] [%eval 0.1] ".repeat(40)
    ));
    let is_plain =
        |line: &str| line.len() < 80 && !line.starts_with(['%', '[']) && !line.ends_with("eval");
    assert!(
        pgn.split("\n\n").nth(1).unwrap().lines().all(is_plain),
        "{pgn}"
    );
}

#[test]
fn drills_are_the_positions_before_the_mistakes() {
    let user = User::new();
    user.save("games.pgn", GAMES);
    let drills = |name: &str| {
        let run = user.run(&format!("review games.pgn --longer-by 9 --drills {name}"));
        run.succeeds()
            .prints(&format!("2 drills written to {name}"));
        fs::read_to_string(user.path(name)).unwrap()
    };
    let pgn = drills("drills.pgn");
    assert!(
        pgn.contains("[White \"Ann\"]") && pgn.contains("2Q5 w - - 4 62\"]"),
        "{pgn}"
    );
    assert!(
        pgn.ends_with("{Black to play and draw. The game went 1... Ka7??} 1... Kxb8 $1 *\n\n"),
        "{pgn}"
    );
    let last = "kR6/8/8/8/8/8/8/7K b - - am Ka7; bm Kxb8; c0 \"Black to play and draw\"; fmvn 1; hmvc 0; id \"Game 2\";\n";
    assert!(drills("drills.EPD").ends_with(last));
    user.run("probe --check --lenient --complete drills.EPD")
        .succeeds();
}
