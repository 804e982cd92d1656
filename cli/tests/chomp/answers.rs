use serde_json::{Value, json};

use crate::chomp;

fn answer(arguments: &str) -> Value {
    chomp(&format!("{arguments} --json")).succeeds().json()
}

#[test]
fn the_page_marks_every_winning_bite() {
    let page = "\
8x10: the player to move wins (an N-position).

     1  2  3  4  5  6  7  8  9 10
  1  X  o  o  o  o  o  o  o  o  o
  2  o  o  o  o  o  o  o  o  o  o
  3  o  o  o  o  o  o  o  o  o  o
  4  o  o  o  o  o  o  o  o  *  o
  5  o  o  o  o  o  *  o  o  o  o
";
    (chomp("8x10").succeeds().prints(page)).prints("(4,9) (5,6)");
    chomp("8x8").prints("322 of 12,869");
    chomp("5,3,2")
        .prints("loses")
        .prints("  2 o o o\n  3 o o\n")
        .prints("none");
}

#[test]
fn a_long_bar_is_drawn_only_where_something_happens() {
    let page = "
     1  2  3  … 52 53 54  … 74 75
  1  X  o  o  …  o  o  o  …  o  o
  2  o  o  o  …  o  o  o  …  o  o
  3  o  o  o  …  o  *  o  …  o  o
";
    chomp("3x75").succeeds().prints(page);
    chomp("75x3").prints("   …\n  52 o o o\n  53 o o *\n");
}

#[test]
fn json_has_the_promised_fields() {
    let bar = answer("6x13");
    assert_eq!(bar["outcome"], "N");
    assert_eq!(bar["winning_bites"], json!([[4, 12], [5, 9]]));
    assert_eq!(bar["p_positions"], 895);
    assert_eq!(answer("13x6")["winning_bites"], json!([[9, 5], [12, 4]]));
    assert_eq!(answer("13x6")["fingerprint"], bar["fingerprint"]);
    assert_eq!(answer("1x1")["outcome"], "P");
    assert!(bar.get("grundy").is_none());
}

#[test]
fn spellings_and_threads_change_nothing() {
    for same in [
        "8X10",
        "8×10",
        "8 x 10",
        "8x10 --threads 1",
        "8x10 --threads 7",
    ] {
        assert_eq!(answer(same), answer("8x10"), "{same}");
    }
    assert_eq!(answer("5, 3, 2"), answer("5,3,2"));
}

#[test]
fn grundy_and_length_add_to_the_answer() {
    let bar = answer("3x4 --grundy --length");
    assert_eq!(
        (&bar["grundy"], &bar["best_bites"]),
        (&json!(9), &json!([[2, 3]]))
    );
    assert_eq!(bar["fingerprint"], answer("3x4")["fingerprint"]);
    assert_ne!(bar["grundy_fingerprint"], bar["fingerprint"]);
    chomp("4x4 --length").prints("7 safe bites, starting at (2,2)");
}

#[test]
fn a_sum_of_rows_is_nim() {
    let sum = answer("1x4+1x5 + 6");
    assert_eq!(
        (&sum["outcome"], &sum["grundy"]),
        (&json!("N"), &json!(3 ^ 4 ^ 5))
    );
    let bites = [0, 1, 2].map(|bar| sum["bars"][bar]["winning_bites"].clone());
    assert_eq!(bites, [json!([[1, 3]]), json!([]), json!([])]);
    chomp("3x4+4x3")
        .succeeds()
        .prints("3x4 + 4x3: the player to move loses");
}

#[test]
fn each_variant_has_its_own_answer() {
    assert_eq!(answer("1x5 --misere")["winning_bites"], json!([[1, 3]]));
    assert_eq!(answer("1x5 --poison 1,3")["winning_bites"], json!([[1, 4]]));
    assert_eq!(answer("3x3x3")["winning_bites"], json!([[2, 2, 2]]));
    chomp("2x2x2").prints("(2,row,column)\n    1 2\n  1 o o\n  2 o *\n");

    let partisan = answer("1x3 --partisan");
    assert_eq!(partisan["outcome"], "R");
    assert_eq!(partisan["left_bites"], json!([]));
    assert_eq!(partisan["right_bites"], json!([[1, 2], [1, 3]]));
    assert!(partisan.get("winning_bites").is_none());
    chomp("1x3 --partisan").prints("X R R");

    let slip = answer("2x2 --slip 1/4");
    let fingerprint = &slip["fingerprint"];
    let expected =
        json!({"win_probability": "5/6", "best_bites": [[2, 2]], "fingerprint": fingerprint});
    assert_eq!(slip, expected);
    chomp("2x2 --slip 0.25").prints("5/6 (83.33%)");
}

#[test]
fn p_positions_are_listed_in_three_formats() {
    assert_eq!(chomp("2x3 --list").stdout, "1\n2,1\n3,2\n");
    assert_eq!(
        chomp("3x2 --list --csv").stdout,
        "row1,row2,row3\n1,0,0\n2,1,0\n2,2,1\n"
    );
    assert_eq!(answer("2x3 --list"), json!([[1], [2, 1], [3, 2]]));
    assert_eq!(answer("1x1 --list --misere"), json!([]));
    assert_eq!(answer("2x1x2 --list"), json!([[1, 0], [2, 1]]));
}

#[test]
fn the_table_covers_every_bar_inside() {
    let table = chomp("9x10 --table").succeeds();
    assert_eq!(table.stdout.lines().count(), 90);
    table
        .prints("1x1   none\n")
        .prints("8x10  (4,9) (5,6)\n")
        .prints("9x10  (7,8) (9,5)\n");
    let csv = "rows,columns,outcome,winning_bites\n1,1,P,\"\"\n1,2,N,\"(1,2)\"\n";
    assert_eq!(chomp("1x2 --table --csv").stdout, csv);
    let only = json!([{"rows": 2, "columns": 2, "outcome": "P", "winning_bites": []}]);
    assert_eq!(answer("2x2 --table --poison 2,2"), only);
}

/// Two rows are lost just when the second is one shorter than the first.
#[test]
fn the_table_of_a_long_or_a_tall_bar_has_the_known_bites() {
    let (long, tall) = (chomp("2x20000 --table"), chomp("20000x2 --table"));
    let (long, tall) = (long.succeeds().stdout, tall.succeeds().stdout);
    let words = |line: &str| Vec::from_iter(line.split_whitespace()).join(" ");
    assert!(
        (long.lines().skip(20_000).map(words)).eq((1..=20_000).map(|n| format!("2x{n} (2,{n})")))
    );
    assert!(
        (tall.lines().skip(1).step_by(2).map(words))
            .eq((1..=20_000).map(|n| format!("{n}x2 ({n},2)")))
    );
}

#[test]
fn the_listings_give_the_grundy_value_and_length_that_each_position_has_alone() {
    let listed = chomp("3x2 --list --grundy --length --json")
        .succeeds()
        .json();
    assert_eq!(listed.as_array().unwrap().len(), 9);
    let table = chomp("2x3 --table --grundy --length --json")
        .succeeds()
        .json();
    for item in [listed, table]
        .iter()
        .flat_map(|all| all.as_array().unwrap())
    {
        let start = match &item["rows"] {
            rows if rows.is_array() => rows.to_string().replace(['[', ']'], ""),
            rows => format!("{rows}x{}", item["columns"]),
        };
        let alone = chomp(&format!("{start} --grundy --length --json")).json();
        for field in ["outcome", "grundy", "length"] {
            assert_eq!(item[field], alone[field], "{field} of {start}");
        }
    }
    chomp("2x2 --list --grundy --csv").prints("row1,row2,outcome,grundy\n1,0,P,0\n1,1,N,1\n");
    chomp("2x2 --list --length --misere").prints("1    N  length  0\n1,1  P  length  1\n");
    chomp("2x2 --table --length --csv").prints("winning_bites,length\n1,1,P,\"\",0\n");
    chomp("2x2 --table --grundy").prints("2x2  grundy  2  (2,2)\n");
}

#[test]
fn it_reads_back_the_solid_positions_that_it_lists() {
    let list = chomp("2x2x3 --list").succeeds().prints("/").stdout;
    for position in list.lines() {
        assert_eq!(
            chomp(&format!("{position} --json")).succeeds().json()["outcome"],
            "P"
        );
    }
    assert_eq!(chomp("2,2/2,1 --json").json()["position"], "2,2/2,1");
}
