//! Six men: never started unasked, and planned for a scheduler.

use serde_json::{Value, json};

use crate::user::User;

#[test]
fn a_probe_is_refused_with_the_time_the_memory_and_the_disk() {
    let user = User::new();
    let refusal = user.run("probe 6k1/5n2/8/8/8/5n2/1RK5/1N6 w");
    let plan = user.run("generate KRNvKNN --dry-run").succeeds().stdout;
    let cost = plan.lines().last().unwrap().split_once(": ").unwrap().1;
    assert!(
        cost.contains("min on one core") && cost.contains("for scratch files"),
        "{cost}"
    );
    refusal
        .fails(2, "1 of six men")
        .tells(cost)
        .tells("run `fourmen generate KRNvKNN`");
    assert!(user.list("").is_empty());
}

#[test]
fn the_plan_of_all_endings_has_each_after_its_needs() {
    let run = User::new().run("generate --men 6 --format syzygy --dry-run --json --threads 3");
    let (plan, mut names) = (run.succeeds().json(), Vec::new());
    for table in plan["tables"].as_array().unwrap() {
        let needs = table["needs"].as_array().unwrap();
        assert!(needs.iter().all(|need| names.contains(&need)), "{table}");
        assert!((1..=3).contains(&table["threads"].as_u64().unwrap()));
        names.push(&table["name"]);
    }
    assert_eq!(names.len(), 510);
}

#[test]
fn each_job_of_a_plan_makes_its_files_within_its_memory() {
    let user = User::new();
    let everything = "generate KRRvKNN --board 3x3 --metric both --rule-plies 8";
    let plan = user
        .run(&format!("{everything} --dry-run --json"))
        .succeeds()
        .json();
    let words = |list: &Value| {
        Vec::from_iter(
            list.as_array()
                .unwrap()
                .iter()
                .map(|it| it.as_str().unwrap().to_owned()),
        )
    };
    let (tables, mut files) = (plan["tables"].as_array().unwrap(), Vec::new());
    for table in tables {
        let (arguments, memory) = (words(&table["arguments"]).join(" "), &table["memory_bytes"]);
        let made = user.run(&format!("{arguments} --memory {memory}B"));
        made.succeeds().prints("Stored 1 table");
        files.extend(words(&table["files"]));
    }
    files.sort();
    assert_eq!(user.list("cache/fourmen"), files);
    let needs = json!(["KRRvKN-3x3-8.dtz", "KNNvKR-3x3-8.dtz"]);
    assert_eq!(tables.last().unwrap()["needs"], needs);
    let rest = user.run(&format!("{everything} --dry-run --json")).json();
    assert_eq!(rest["tables"], json!([]));

    let one = user.run("tables --check --json KRRvKNN-3x3.dtm").succeeds();
    assert_eq!(one.json()["material"], "KRRvKNN");
    (user.run("tables --check KQvK-3x3.dtm")).fails(2, "KQvK-3x3.dtm is not among");
}

#[test]
fn moves_with_six_men_are_reviewed_once_their_table_is_stored() {
    let user = User::new();
    let game = "[FEN \"3k/4/NN2/K1NN w - - 0 1\"]\n\n1. Kb1 *\n";
    let review = || {
        user.feed("review - --json --time 0", game)
            .succeeds()
            .json()
    };
    let before = user.feed("review - --json --time 0", game).exits(0).json();
    assert_eq!(
        [&before["reviewed"], &before["unreviewed"][0]["moves"]],
        [0, 1]
    );
    user.feed("review - --time 0", game)
        .prints("`fourmen generate KNNNNvK --board 4x4`")
        .prints("; 1 not reviewed");
    user.run("generate KNNNNvK --board 4x4").succeeds();
    assert_eq!(review()["reviewed"], 1);
}
