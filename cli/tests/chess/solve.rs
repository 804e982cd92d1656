//! `solve` and `dump`.

use std::fs;

use fourmen_engine::chess::Report;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::user::User;

fn semantic(mut report: Value) -> Value {
    for cost in ["rounds", "operations", "threads", "solve_micros"] {
        assert!(report[cost].take().is_u64(), "{cost}");
    }
    report
}

#[test]
fn the_json_has_every_field_of_the_contract() {
    let report = User::new()
        .run("solve KBBK --board 4x4 --json")
        .succeeds()
        .json();
    let number = |field: &str| report[field].as_u64().unwrap_or_else(|| panic!("{field}"));
    let parts = ["won", "lost", "draws", "invalid"].map(number);
    assert_eq!(number("positions"), 2 * 16 * 120 * 16);
    assert_eq!(number("positions"), parts.iter().sum::<u64>());
    assert_eq!(
        (&report["material"], &report["board"]),
        (&json!("KBBvK"), &json!("4x4"))
    );
    assert_eq!(
        report["histogram"].as_array().unwrap().len() as u64,
        number("deepest_plies") + 1
    );
    assert!(number("unique_defence_draws") > 0);
    assert!(report["bishop_split"]["opposite_won"].is_u64());
    assert!(
        report["deepest_fen"]
            .as_str()
            .unwrap()
            .ends_with(" - - 0 1")
    );
    assert_eq!(report.get("audit_violations"), Some(&Value::Null));
}

#[test]
fn spellings_segments_and_threads_change_no_semantic_field() {
    let user = User::new();
    let solve = |rest| {
        let run = user.run(&format!("solve --board 5x4 --audit --json {rest}"));
        semantic(run.succeeds().json())
    };
    let plain = solve("KBNK --threads 1");
    assert_eq!(plain["audit_violations"], 0);
    for other in ["knbk --threads 3", "KBN-K --segments 7", "8"] {
        assert_eq!(solve(other), plain, "{other}");
    }
}

#[test]
fn the_page_shows_the_deepest_mate_on_a_diagram() {
    let user = User::new();
    let report = user.run("solve KRK --json").json();
    user.run("solve KRK --audit")
        .succeeds()
        .prints("KRvK on 8x8: 524,288 positions")
        .prints("Deepest mate: 32 plies, 16 moves")
        .prints("a b c d e f g h")
        .prints("0 violations")
        .prints(report["deepest_fen"].as_str().unwrap())
        .prints(report["fingerprint"].as_str().unwrap());
    user.run("solve KNK --board 3x3")
        .succeeds()
        .prints("No mate");
    assert!(user.list("").is_empty(), "a solve touches no disk");
}

#[test]
fn the_record_holds_the_report() {
    let user = User::new();
    let json = user
        .run("solve KQK --board 4x4 --json --record kqk.bin")
        .succeeds()
        .json();
    let record = fs::read(user.path("kqk.bin")).unwrap();
    assert_eq!(
        (record.len(), &record[..4]),
        (640, &0x4157_3034u32.to_le_bytes()[..])
    );
    let report = Report::from_record(&record).unwrap();
    assert_eq!(json["fingerprint"], report.fingerprint.to_string());
}

#[cfg(unix)]
#[test]
fn a_full_disk_does_not_cost_the_report() {
    let run = User::new().run_cramped("trap '' XFSZ;", 0, "solve KQK --board 4x4 --record kqk.bin");
    run.exits(2)
        .tells("cannot write kqk.bin")
        .prints("Fingerprint");
}

#[test]
fn the_dump_hashes_to_the_fingerprint() {
    let user = User::new();
    for material in ["KRK", "KvKP"] {
        let dump = user
            .command(&format!("dump {material} --board 4x5"))
            .output()
            .unwrap();
        assert_eq!(dump.stdout.len(), 2 * 20 * 20 * 20);
        let leaves: Vec<u8> = dump
            .stdout
            .chunks(20 * 20)
            .flat_map(Sha256::digest)
            .collect();
        let report = user
            .run(&format!("solve {material} --board 4x5 --json"))
            .json();
        assert_eq!(
            report["fingerprint"],
            format!("{:x}", Sha256::digest(leaves))
        );
    }
}

#[test]
fn bad_input_gets_one_line_and_status_2() {
    let cases = [
        ("solve KXK", "unknown material"),
        ("solve 14", "unknown material"),
        ("solve KQK --board 9x9", "3 to 8"),
        ("solve KQK --board 2x8", "3 to 8"),
        ("dump KQK --board big", "files x ranks"),
        ("solve KQK --threads 0", "--threads"),
        ("solve KQK --segments 0", "--segments"),
        ("solve KQRBNPvKQ", "the limit is"),
        ("solve KQRvKR --memory 1MB", "needs about"),
    ];
    let user = User::new();
    for (arguments, cause) in cases {
        user.run(arguments).fails(2, cause);
    }
}
