//! `probe --file` and `probe --check`.

use std::io::{BufRead, BufReader, Write};

use serde_json::json;

use crate::user::User;

const FIRST: &str = "3k/4/4/KR2 b - - 0 1";
const SECOND: &str = "k2/2Q/1K1 w - - 0 1";
/// Mate in one by Qc8 alone; Qc6+ wins slowly and Qc7 stalemates.
const QUEEN: &str = "k7/8/1K6/8/8/8/8/2Q5 w - -";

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
        (b"PK\x03\x04", "save it as CSV"),
        (b"fen,fen\nk2/3/2K w,k2/3/2K b\n", "two `fen` columns"),
        (b"id,fen\n1,\n", "nothing in its `fen` column"),
        (
            b"fen,note\nk2/3/2K w,\"open\nk2/3/2K b,\n",
            "lines up to 3 were not read",
        ),
    ];
    let user = User::new();
    for (file, cause) in cases {
        user.feed("probe --file -", file).exits(2).tells(cause);
    }
    user.feed("probe --file -", "")
        .exits(0)
        .tells("holds no position");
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
fn a_warning_is_given_once_and_then_counted() {
    let file = "4k3/8/8/8/8/8/8/R3K3 w Q -\n".repeat(50);
    let run = User::new()
        .feed("probe --file -", file)
        .exits(0)
        .tells("in 50 positions");
    assert_eq!(run.stderr.lines().count(), 2);
}

#[test]
fn right_claims_pass() {
    let claims = [
        "dm 1;",
        "bm Qc8#; dm 1;",
        "bm c1c8",
        "bm #1;",
        "am Qc7 Qc6+;",
        "id \"dm 9;\";",
    ];
    let file = claims.map(|claim| format!("{QUEEN} {claim}\n")).concat();
    let run = User::new().feed("probe --check --file -", file).succeeds();
    assert_eq!(
        run.stdout,
        "7 claims checked, 0 wrong; 1 position without a claim\n"
    );
}

#[test]
fn a_claim_is_found_however_it_is_set_off_but_not_in_a_comment() {
    let user = User::new();
    for claim in [
        "0 1,dm 1",
        "0 1 | dm 1",
        "dm: 1;",
        "dm=1;",
        "id \"never closed; dm 1;",
        "id \"study # 4\"; dm 1;",
        "dm 1 # checked",
        "dm 1; #was; dm 5;",
        "dm 1; // was; dm 5;",
    ] {
        let run = user.feed("probe --check --file -", format!("{QUEEN} {claim}"));
        assert_eq!(run.stdout, "1 claim checked, 0 wrong\n", "{claim}: {run:?}");
    }
}

#[test]
fn each_kind_of_wrong_claim_exits_1_with_the_truth() {
    let cases = [
        ("dm 2", "White mates in 1"),
        ("dm 0", "White mates in 1"),
        ("dm -1", "White mates in 1"),
        ("bm Qc7", "draw after it, mate in 1 after Qc8#"),
        ("bm Qc8 Qc6", "bm Qc6 is wrong"),
        ("bm Qh8", "not a legal move"),
        ("am Qc8", "it is a best move"),
    ];
    let user = User::new();
    for (claim, truth) in cases {
        let run = user.feed(
            "probe --check --file -",
            format!("\n{QUEEN} {claim}; id \"q\";"),
        );
        run.exits(1).prints("line 2 (q): ").prints(truth);
    }
}

#[test]
fn a_draw_has_a_dm_of_0() {
    let user = User::new();
    user.run("probe --check k2/3/2K w - - dm 0").succeeds();
    user.run("probe --check k2/3/2K w - - dm 1").exits(1);
}

#[test]
fn a_lenient_check_takes_any_move_that_keeps_the_result() {
    let user = User::new();
    user.run(&format!("probe --check --lenient {QUEEN} bm Qc6"))
        .succeeds();
    user.run(&format!("probe --check --lenient {QUEEN} bm Qc7"))
        .exits(1);
}

#[test]
fn claims_are_read_from_columns_and_reported_as_json() {
    let file = format!("id,fen,dm\nq,{QUEEN},2\n");
    let checked = User::new()
        .feed("probe --check --json --file -", file)
        .exits(1)
        .json();
    let claim = json!({"claim": "dm 2", "correct": false, "truth": "White mates in 1 (1 ply)"});
    assert_eq!(
        (&checked["id"], &checked["claims"]),
        (&json!("q"), &json!([claim]))
    );
}

#[test]
fn a_check_of_nothing_or_of_nonsense_is_bad_input() {
    let user = User::new();
    user.feed("probe --check --file -", QUEEN)
        .fails(2, "nothing was checked");
    user.run(&format!("probe --check {QUEEN} dm soon"))
        .fails(2, "`soon` is not a number");
    user.run(&format!("probe --check {QUEEN} bm queen"))
        .fails(2, "`queen` is not a move");
}
