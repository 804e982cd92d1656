//! `probe --file`.

use std::io::{BufRead, BufReader, Write};

use serde_json::json;

use crate::user::User;

const FIRST: &str = "3k/4/4/KR2 b - - 0 1";
const SECOND: &str = "k2/2Q/1K1 w - - 0 1";

fn fill(template: &str) -> String {
    template.replace("@1", FIRST).replace("@2", SECOND)
}

#[test]
fn every_layout_gives_the_clean_answers() {
    let layouts = [
        "@1\r\n@2",
        "\u{feff}@1\r@2\r",
        "# a comment\n\n  @1  \n// another\n# @1\n\"@2\"\n\n",
        "Endings of 01/02/2024\n=====\n@1\n@2\n",
        "From https://example.org/a/b/c\n```\n@1\n@2\n```\n",
        "fen\n@1\n@2\n",
        "id,FEN,note\n1,@1,\"a, \"\"b\"\"\nc\"\n,,\n2,\"@2\",\n",
        "sep=;\nMy list;;\nid; Fen ;note\n1;@1;1,5\nid; Fen ;note\n2;@2;\n",
        "#\tfen\n#1\t@1\n#2\t@2\n",
        "id, \"fen\"\n1, \"@1\"\n# not a row\n2, \"@2\"\n",
    ];
    let user = User::new();
    let clean = user
        .feed("probe --file - --json", fill("@1\n@2\n"))
        .succeeds();
    assert_eq!(clean.json_lines().len(), 2);
    for layout in layouts.map(fill) {
        let utf16 = "\u{feff}".encode_utf16().chain(layout.encode_utf16());
        for bytes in [
            layout.clone().into_bytes(),
            utf16.flat_map(u16::to_le_bytes).collect(),
        ] {
            user.save("positions", bytes);
            let run = user.run("probe --file positions --json").exits(0);
            assert_eq!(run.stdout, clean.stdout, "{layout}");
        }
    }
}

#[test]
fn a_bad_line_is_reported_in_its_place_and_stops_no_other() {
    let file = fill(&format!(
        "@1\n\nnonsense\n3k/4/4/KR2\n{}\n@2\n",
        "x".repeat(70_000)
    ));
    let user = User::new();
    let answers = user
        .feed("probe --file - --json", &file)
        .exits(2)
        .json_lines();
    let expected = [
        (3, "not a FEN"),
        (4, "side to move"),
        (5, "limit of 65536 bytes"),
    ];
    for (answer, (line, cause)) in answers[1..].iter().zip(expected) {
        assert_eq!(answer["line"], line);
        assert!(
            answer["error"].as_str().unwrap().contains(cause),
            "{answer}"
        );
    }
    assert_eq!(
        (&answers[0]["fen"], &answers[4]["fen"]),
        (&json!(FIRST), &json!(SECOND))
    );

    let text = user
        .feed("probe -", &file)
        .exits(2)
        .tells("error: line 3: `nonsense`");
    assert_eq!(text.stdout.lines().count(), 2);
}

#[test]
fn a_file_that_cannot_be_understood_is_never_a_quiet_success() {
    let cases: [(&[u8], &str); 6] = [
        (b"k1/K1 w\nk2/3/2K w\n", "error: line 1"),
        (b"just words\n", "holds no position"),
        (b"\xd0\xcf\x11\xe0\0\0>\0", "save a workbook as CSV"),
        (b"fen,fen\nk2/3/2K w,k2/3/2K b\n", "two `fen` columns"),
        (b"id,fen\n1,\n", "nothing in its `fen` column"),
        (
            b"fen,note\nk2/3/2K w,\"open\nand more\n",
            "lines up to 3 were not read",
        ),
    ];
    let user = User::new();
    for (file, cause) in cases {
        user.feed("probe --file -", file).exits(2).tells(cause);
    }
    user.feed("probe --file -", "")
        .exits(0)
        .tells("standard input holds no position");
    user.run("probe --file absent.epd")
        .fails(2, "cannot open absent.epd");
}

#[test]
fn each_line_is_answered_before_the_next_is_sent() {
    let mut child = User::new().start("probe --file - --json");
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for fen in [FIRST, SECOND] {
        write!(child.stdin.as_ref().unwrap(), "{fen}\r\n").unwrap();
        assert!(answers.next().unwrap().unwrap().contains(fen));
    }
    assert!(child.wait().unwrap().success());
}

#[test]
fn control_bytes_at_the_end_of_a_line_are_ignored_and_moves_are_played() {
    let file = fill("@1\0\n@2 \x1a\0\n3k/4/4/K1R1 w - - 0 1 moves c1b1\0\n");
    let answers = User::new()
        .feed("probe --file - --json", file)
        .succeeds()
        .json_lines();
    let fens = Vec::from_iter(answers.iter().map(|answer| &answer["fen"]));
    assert_eq!(fens, [FIRST, SECOND, &FIRST.replace("0 1", "1 1")]);
}

#[test]
fn a_quoted_cell_has_a_limit_and_the_rows_after_it_are_read() {
    let file = |blanks| fill(&format!("fen,note\n@1,\"{}\"\n@2,\n", "\n".repeat(blanks)));
    let user = User::new();
    assert_eq!(
        user.feed("probe --file - --json", file(60_000))
            .succeeds()
            .json_lines()
            .len(),
        2
    );
    let run = user.feed("probe --file -", file(70_000)).exits(2);
    run.tells("line 2: a quote is never closed").prints(SECOND);
}

#[test]
fn every_row_is_answered_or_reported_wherever_its_stray_quotes_are() {
    let rows = [
        "a,b,@1,1",
        "\"a,b,@1,1",
        "\",b,@1,1",
        "a,\",@1,1",
        "\",\",@1,1",
        "\"a,b\",\"c,@1,1",
        "a,b,\"@1,1",
        "a,b,@1,\"1",
    ];
    let pairs = rows
        .iter()
        .flat_map(|first| rows.map(|second| format!("{first}\n{second}\n")));
    let file = fill(&format!("id,note,fen,dm\n{}", String::from_iter(pairs)));
    let answers = User::new()
        .feed("probe --json -", &file)
        .exits(2)
        .json_lines();
    assert_eq!(answers.len(), file.lines().count() - 1);
    for ((line, row), answer) in (2..).zip(file.lines().skip(1)).zip(answers) {
        match row.contains('"') {
            true => assert_eq!(answer["line"], line, "{row}"),
            false => assert_eq!(answer["fen"], FIRST),
        }
    }
    let user = User::new();
    user.feed("probe -", fill("fen,a,b,dm\n@1,\",\",1"))
        .exits(2)
        .tells("a stray quote");
    user.feed("probe -", fill("id,fen\n\",x\n\",@1"))
        .exits(2)
        .tells("line 2: a quote");
    let notes = fill("note,fen\n\"one\ntwo\",@1\n\"one\n\",@2\n");
    assert_eq!(
        user.feed("probe --json -", notes)
            .succeeds()
            .json_lines()
            .len(),
        2
    );
}
