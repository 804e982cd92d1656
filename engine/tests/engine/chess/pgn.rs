//! The PGN reader, on text as people write it.

use fourmen_engine::chess::input::{PgnFile, PgnGame, Token};

fn games(text: &str) -> Vec<PgnGame> {
    let mut file = PgnFile::new("test", text.as_bytes()).unwrap();
    std::iter::from_fn(|| file.next_game().unwrap()).collect()
}

/// The main line of each game, or its flaw.
fn main_lines(text: &str) -> Vec<String> {
    let line = |game: &PgnGame| match game.start() {
        Ok(_) => Vec::from_iter(game.moves().map(|(_, text)| text)).join(" "),
        Err(flaw) => flaw.to_string(),
    };
    games(text).iter().map(line).collect()
}

fn tokens(text: &str) -> String {
    let word = |(_, token): &(u64, Token)| match token {
        Token::Move(text) => text.clone(),
        Token::Glyph(number) => format!("${number}"),
        Token::Comment(text) => format!("{{{text}}}"),
        other => format!("{other:?}"),
    };
    Vec::from_iter(games(text)[0].tokens().iter().map(word)).join(" ")
}

const ANNOTATED: &str = "1.e4$1 {a (comment\n[%clk 0:01] 1-0} 1...e5!? (1... c5 {)} (1... e6 *) 2. c3)\n\
                         % escaped\n2. 0-0 +- ; 2. d4\n2. ... d5 3 exd6 e.p. (=) (!) -- 1/2-1/2 {“agreed”}";

#[test]
fn the_main_line_is_the_moves_outside_all_brackets() {
    assert_eq!(main_lines(ANNOTATED), ["e4 e5 0-0 d5 exd6"]);
}

#[test]
fn comments_glyphs_and_variations_are_kept() {
    assert_eq!(
        tokens(ANNOTATED),
        "e4 $1 {a (comment [%clk 0:01] 1-0} e5 $5 Open c5 {)} Open e6 {*} Close c3 Close \
         0-0 $18 {2. d4} d5 exd6 {(=)} $1 NullMove {“agreed”}"
    );
}

#[test]
fn what_is_glued_to_a_move_is_parted_from_it() {
    for (word, meant) in [
        ("Qc2±", "Qc2 $16"),
        ("Qc2?!→", "Qc2 $6 $40"),
        ("Qc2+-", "Qc2 $18"),
        ("Qc2++-", "Qc2+ $18"),
        ("Qc2+!=", "Qc2+ $1 $10"),
        ("Qc2⊥", "Qc2 {⊥}"),
        ("⌓Qc2,", "{⌓} Qc2"),
        ("Kb8*", "Kb8"),
        ("Qc8#1-0", "Qc8#"),
        ("Ka1½–½", "Ka1"),
        ("c8+=Q", "c8+=Q"),
        ("c8(Q)+", "c8(Q)+"),
    ] {
        assert_eq!(tokens(&format!("1. {word}")), meant);
    }
    assert_eq!(main_lines("1. e4*\n1. d4 d51-0"), ["e4", "d4 d5"]);
}

#[test]
fn any_number_of_results_may_be_glued_to_a_move() {
    let text = format!("1. e4{}\n1. d4 *", "*".repeat(100_000));
    assert_eq!(main_lines(&text), ["e4", "d4"]);
}

#[test]
fn games_end_at_a_result_or_at_the_next_tag() {
    let text = "My games (2024)\n1. e4 1-0 1. d4\n[Event \"x\"]\n1. c4\n[Event \"y\"]";
    assert_eq!(main_lines(text), ["e4", "d4", "c4", ""]);
    let unplayed = games("[White \"A\"]\n\n[White \"B\"]\n[White \"B\"]\n\n1. e4");
    let names = Vec::from_iter(unplayed.iter().map(|game| game.tag("White").unwrap()));
    assert_eq!(names, ["A", "B"]);
}

#[test]
fn a_double_forfeit_is_no_castling() {
    for (text, moves) in [
        ("[Result \"0-0\"]\n\n0-0\n", ""),
        ("[Result \"0-0\"]\n\n1. e4 0-0 0-0 {both away}\n", "e4 0-0"),
        ("[White \"A\"]\n\n0-0\n", ""),
        ("[Result \"0-0\"]\n\n1. e4 0-0 *\n", "e4 0-0"),
        ("[Result \"1-0\"]\n\n1. e4 0-0\n", "e4 0-0"),
    ] {
        assert_eq!(
            main_lines(&format!("{text}[Event \"b\"] 1. d4")),
            [moves, "d4"],
            "{text}"
        );
    }
}

#[test]
fn tags_may_hold_quotes_brackets_and_backslashes() {
    for (written, meant) in [
        (r#""A \"B\" [C]""#, r#"A "B" [C]"#),
        (r#""a \"b\"] c""#, r#"a "b"] c"#),
        (r#""a\"] [B \"c\"""#, r#"a"] [B "c""#),
        (r#""D "E" F""#, r#"D "E" F"#),
        (r#""C:\\""#, r"C:\"),
        (r#""C:\""#, r"C:\"),
        (r#""a\\\"b""#, r#"a\"b"#),
        ("“O’Kelly”", "O'Kelly"),
    ] {
        for gap in ["", " ", "\n"] {
            let text = format!("[White {written}]{gap}[Black \"b\"][Date \"????.??.??\"] 1. e4 *");
            let game = &games(&text)[0];
            let tags = ["White", "Black", "Date"].map(|name| game.tag(name));
            assert_eq!(tags, [Some(meant.into()), Some("b".into()), None], "{text}");
            assert_eq!(main_lines(&text), ["e4"]);
        }
    }
}

#[test]
fn an_open_bracket_spoils_only_its_own_game() {
    for (broken, flaw) in [
        ("{oops", "comment"),
        ("{oops e5 1-0\n", "comment"),
        ("(1. c4", "variation"),
    ] {
        for tag in ["Event", "White"] {
            for next in ["1. d4 *", "1. d4 {fine} *"] {
                let text = format!("1. e4 {broken}\n[{tag} \"b\"]\n{next}\n[{tag} \"c\"]\n1. f4 *");
                let flaw = format!("line 1: a {flaw} is never closed");
                assert_eq!(main_lines(&text), [&flaw, "d4", "f4"], "{text}");
            }
        }
    }
    let untagged = main_lines("1. e4 {oops 1-0\n\n1. d4 {fine} d5 *");
    assert_eq!(untagged, ["line 1: a comment is never closed", "d4 d5"]);
}

#[test]
fn a_comment_may_quote_a_tag_or_a_game() {
    for quoted in [
        "see\n[FEN \"k2/3/2K w\"]\nfor more",
        "it ended 1-0\n1. d4 is\nbetter",
    ] {
        assert_eq!(
            main_lines(&format!("1. e4 {{{quoted}}} e5 {{b}} *")),
            ["e4 e5"]
        );
    }
}

#[test]
fn a_line_over_the_limit_spoils_only_its_own_game() {
    let long = "x".repeat((1 << 24) + 1);
    for (before, after) in [("[White \"a\"]\n", "[White \"b\"]"), ("1. c4 *\n", "")] {
        let lines = main_lines(&format!("{before}{long}\n{after}1. d4 *"));
        let flaw = "line 2: the line is longer than the limit of 16777216 bytes";
        assert!(lines.ends_with(&[flaw.into(), "d4".into()]), "{lines:?}");
    }
}

#[test]
fn a_game_may_have_any_number_of_tags() {
    let tags = String::from_iter((0..50_000).map(|number| format!("[T{number} \"x\"]\n")));
    assert_eq!(games(&(tags + "1. e4 *"))[0].tags().count(), 50_000);
}

/// King and rook can both go to b2.
const EITHER: &str = "[FEN \"7k/8/8/8/8/8/8/KR6 w\"] 1. Rb2 *\n";

#[test]
fn piece_letters_are_read_in_the_one_language_that_fits() {
    let english = "e4 d5 exd5 Qxd5 Nc3 Qd8 Bc4 Nf6 Ke2 Rg8";
    for [king, queen, rook, bishop, knight] in [
        ["K", "D", "T", "L", "S"],
        ["R", "D", "T", "F", "C"],
        ["K", "D", "T", "L", "P"],
        ["K", "D", "V", "S", "J"],
        ["K", "V", "B", "F", "H"],
        ["K", "L", "V", "O", "R"],
        ["Кр", "Ф", "Л", "С", "К"],
    ] {
        let text = format!(
            "1. e4 d5 exd5 {queen}xd5 {knight}c3 {queen}d8 {bishop}c4 {knight}f6 {king}e2 {rook}g8*"
        );
        assert_eq!(main_lines(&text)[0].replace('♔', "K"), english);
    }
    let pawns = "[FEN \"8/P6k/8/8/8/8/8/K7 w\"]";
    assert_eq!(main_lines(&format!("{pawns} Rb2 Rh6")), ["Kb2 Kh6"]);
    assert_eq!(main_lines(&format!("{pawns} 1. a8(D) Kh6")), ["a8(Q) Kh6"]);
}

#[test]
fn a_french_king_is_never_taken_for_a_rook() {
    let french = "[FEN \"7k/8/8/8/8/8/8/KR6 w\"] 1. Rb2 Rh7 2. Tc1 *\n";
    assert_eq!(main_lines(french), ["Kb2 Kh7 Rc1"]);
    assert_eq!(main_lines(&EITHER.replace('*', "(1. Tb2) *")), ["Kb2"]);
    let file = [EITHER, EITHER, french, EITHER].concat();
    assert_eq!(main_lines(&file), ["Kb2", "Kb2", "Kb2 Kh7 Rc1", "Kb2"]);
    let file = [french, "1. Nf3 Nf6 2. Rg1 Qa1 *\n", EITHER].concat();
    assert_eq!(main_lines(&file)[1..], ["Nf3 Nf6 Rg1 Qa1", "Rb2"]);
    assert_eq!(main_lines(EITHER), ["Rb2"]);
}

#[test]
fn letters_that_fit_several_languages_or_none_name_the_flag() {
    let start = "[FEN \"7k/8/8/8/8/8/8/KQR5 w\"]";
    for (moves, cause) in [
        ("1. Hc2", "may be Polish or Icelandic; --letters"),
        (
            "1. Db2 Rh7 2. Da4",
            "`Da4` is no legal move in French either; --letters",
        ),
    ] {
        let flaw = &main_lines(&format!("{start} {moves}"))[0];
        assert!(flaw.contains(cause), "{flaw}");
    }
}

#[test]
fn the_variant_tag_may_spell_chess_in_any_way() {
    let line = |name: &str| main_lines(&format!("[Variant \"{name}\"] 1. e4")).concat();
    for name in "chess-960,Chess 960,960,FRC,Fischer Random Chess,fischerandom,wild/fr,Standard Chess,from_position,Classical".split(',') {
        assert_eq!(line(name), "e4");
    }
    for name in [
        "Atomic",
        "Antichess",
        "Three-check",
        "wild/1",
        "Crazyhouse 960",
        "шашки",
    ] {
        assert!(line(name).ends_with("not standard chess"), "{name}");
    }
}
