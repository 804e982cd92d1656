//! `pick`.

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use crate::user::User;

/// Picks positions and probes them.
fn pick(user: &User, arguments: &str) -> Vec<Value> {
    let epd = user.run(&format!("pick {arguments}")).exits(0).stdout;
    user.feed("probe --json --file -", epd)
        .exits(0)
        .json_lines()
}

fn fen(answer: &Value) -> String {
    answer["fen"].as_str().unwrap().to_owned()
}

#[test]
fn the_seed_decides_the_sample() {
    let user = User::new();
    let sample = |rest| {
        user.run(&format!("pick KRK --board 5x5 {rest}"))
            .succeeds()
            .stdout
    };
    assert_eq!(sample("--seed 1").lines().count(), 10);
    assert_eq!(sample("--seed 1"), sample("--seed 1 --threads 1"));
    assert_ne!(sample("--seed 1"), sample("--seed 2"));
}

#[test]
fn asking_for_more_than_there_are_gives_each_once() {
    let user = User::new();
    let report = user.run("solve KRK --board 4x3 --json").json();
    for (filter, number) in [
        ("--result draw", &report["draws"]),
        ("--plies 3", &report["histogram"][3]),
    ] {
        let arguments = format!("KRK --board 4x3 -n 9999 {filter}");
        let answers = pick(&user, &arguments);
        let distinct: HashSet<String> = answers.iter().map(fen).collect();
        assert_eq!(
            (distinct.len(), answers.len()),
            (number.as_u64().unwrap() as usize, distinct.len())
        );
        user.run(&format!("pick {arguments}"))
            .exits(0)
            .tells("the filters leave only");
    }
}

#[test]
fn filters_hold_for_either_colour() {
    let answers = pick(
        &User::new(),
        "KvKP --board 5x6 --unique --mate-in 8-12 --turn black",
    );
    assert_eq!(answers.len(), 10);
    for answer in answers {
        assert!(
            fen(&answer).contains('p') && fen(&answer).contains(" b "),
            "{answer}"
        );
        assert!(
            (15..=23).contains(&answer["dtm"].as_i64().unwrap()),
            "{answer}"
        );
        let moves = answer["moves"].as_array().unwrap();
        assert_eq!(
            moves.iter().filter(|mv| mv["category"] == "loss").count(),
            1,
            "{answer}"
        );
    }
}

#[test]
fn the_mutual_zugzwangs_are_exactly_those_found_by_probing_both_turns() {
    let user = User::new();
    let all = pick(&user, "KPK --board 3x5 -n 99999");
    let score = |answer: &Value| {
        ["loss", "draw", "win"]
            .iter()
            .position(|name| answer["category"] == *name)
    };
    let scores: HashMap<String, usize> = all
        .iter()
        .map(|answer| (fen(answer), score(answer).unwrap()))
        .collect();
    let is_zugzwang = |fen: &&String| {
        let twin = if fen.contains(" w ") {
            fen.replace(" w ", " b ")
        } else {
            fen.replace(" b ", " w ")
        };
        scores
            .get(&twin)
            .is_some_and(|other| scores[*fen] + other < 2)
    };
    let expected: HashSet<String> = scores.keys().filter(is_zugzwang).cloned().collect();
    let picked = pick(&user, "KPK --board 3x5 -n 99999 --zugzwang");
    assert!(!expected.is_empty());
    assert_eq!(picked.iter().map(fen).collect::<HashSet<_>>(), expected);
}

#[test]
fn both_formats_pass_the_check() {
    let user = User::new();
    for format in ["epd", "csv"] {
        let sample = user
            .run(&format!("pick KRvKN --board 5x4 -n 200 --format {format}"))
            .succeeds();
        user.feed("probe --check --file -", sample.stdout)
            .succeeds()
            .prints(" 0 wrong");
    }
}

#[test]
fn contradictory_filters_are_refused() {
    let user = User::new();
    for filters in [
        "--result draw --plies 3",
        "--result loss --mate-in 2",
        "--zugzwang --unique",
    ] {
        user.run(&format!("pick KRK {filters}"))
            .fails(2, "contradict");
    }
}

#[test]
fn a_quiet_answer_is_no_capture_promotion_or_check() {
    let user = User::new();
    let is_loud = |filters: &str| {
        let csv = user
            .run(&format!(
                "pick KRvKP --board 5x5 -n 60 --format csv {filters}"
            ))
            .succeeds()
            .stdout;
        ['x', '=', '+', '#'].map(|mark| csv.contains(mark))
    };
    assert_eq!(is_loud("")[..3], [true; 3]);
    assert_eq!(
        [is_loud("--quiet"), is_loud("--quiet --unique")],
        [[false; 4]; 2]
    );
}

#[test]
fn all_without_mirrors_is_the_published_list_of_zugzwangs() {
    let user = User::new();
    let lines = |arguments| {
        user.run(&format!("pick {arguments} --all"))
            .succeeds()
            .stdout
            .lines()
            .count()
    };
    assert_eq!(lines("KRvKN --zugzwang --no-mirrors"), 18);
    assert_eq!(lines("KNvKR --zugzwang --no-mirrors --result loss"), 18);
    // A pawn's file has no mirror image in itself on a board of even width, and each side may be to move.
    assert_eq!(
        lines("KPK --board 4x5 --zugzwang"),
        4 * lines("KPK --board 4x5 --zugzwang --no-mirrors")
    );
    assert_eq!(
        lines("KPvKP --board 4x4"),
        4 * lines("KPvKP --board 4x4 --no-mirrors")
    );
    let trebuchets = "KPvKP --board 4x6 --zugzwang --no-mirrors";
    assert_eq!(
        lines(trebuchets),
        user.run(&format!("pick {trebuchets} --all --turn black"))
            .stdout
            .lines()
            .count()
    );
}

#[test]
fn the_moves_of_bm_are_in_ascii_order() {
    let epd = User::new()
        .run("pick KPK --board 4x5 --result draw -n 200")
        .succeeds()
        .stdout;
    let lists = epd
        .lines()
        .filter_map(|line| line.split_once(" bm ")?.1.split(';').next());
    let lists = Vec::from_iter(lists.map(|list| Vec::from_iter(list.split(' '))));
    assert!(lists.iter().all(|moves| moves.is_sorted()), "{epd}");
    assert!(
        lists
            .iter()
            .any(|moves| moves[0] < "a" && moves[moves.len() - 1] > "a")
    );
}
