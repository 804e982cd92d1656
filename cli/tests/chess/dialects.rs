//! `--encoding` and `--letters`. The engine's tests have what the readers work out by themselves.

use crate::user::User;

#[test]
fn an_encoding_is_told_if_it_is_detected_and_an_error_if_it_does_not_fit() {
    let game = b"[White \"\xcf\xe5\xf2\xf0\xee\xf1\xff\xed\"]\n[FEN \"k2/2Q/1K1 w\"] 1. Qc1 *";
    let user = User::new();
    for job in ["review", "study"] {
        let run = |flags| user.feed(&format!("{job} --json - {flags}"), game);
        let detected = run("").tells("is read as windows-1251; --encoding names another");
        assert_eq!(detected.json()["white"], "Петросян");
        let named = run("--encoding latin1");
        assert_eq!(
            (named.json()["white"].as_str(), named.stderr.as_str()),
            (Some("Ïåòðîñÿí"), "")
        );
        run("--encoding utf-8")
            .exits(2)
            .tells("line 1: the line is not in UTF-8; give the file's --encoding");
        run("--encoding elvish").fails(2, "`elvish` is no encoding");
    }
    let utf16 = Vec::from_iter("k2/2Q/1K1 w\n".encode_utf16().flat_map(u16::to_le_bytes));
    user.feed("probe -", &utf16)
        .fails(2, "give --encoding utf-16le");
    user.feed("probe - --encoding utf-16le", utf16)
        .succeeds()
        .prints("White mates");
}

#[test]
fn letters_are_told_if_they_are_detected_and_obeyed_if_they_are_named() {
    let user = User::new();
    let german = "[FEN \"k2/2Q/1K1 w\"] 1. Dc1 *";
    let run = user
        .feed("review - --pgn", german)
        .exits(0)
        .prints("1. Qc1+ $");
    run.tells("is read with German piece letters at line 1;");

    let either = "[FEN \"3k/4/4/KR2 w\"] 1. Rb2 *";
    user.feed("review - --pgn", either)
        .prints("1. Rb2")
        .tells("English piece letters at line 1, though French ones fit too; --letters");
    user.feed("review - --pgn --letters fr", either)
        .prints("1. Kb2");

    let suite = "k2/2Q/1K1 w - - bm Db2; pv 1.Db2;\nk2/2Q/1K1 w moves Db2";
    user.feed("probe --check -", suite)
        .exits(2)
        .tells("line 1: `Db2` is not a move in English; --letters")
        .tells("line 2: after `moves`, `Db2` is not a move in English; --letters");
    user.feed("probe --check - --letters KDTLS", suite)
        .succeeds()
        .prints("2 claims checked, 0 wrong");
    user.run("line --letters fr 3k/4/4/KR2 w moves Rb2")
        .prints("3k/4/1K2/1R2 b");
}
