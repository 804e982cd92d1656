use std::io::{BufRead, BufReader};

use crate::{User, chomp};

#[test]
fn bad_input_gets_one_line_with_its_cause() {
    for (arguments, cause) in [
        ("0x5", "every side must be at least 1"),
        ("2,3", "rows must not grow"),
        ("banana", "cannot read \"banana\""),
        ("3x4+", "cannot read \"\""),
        ("3x4 5x6", "cannot read"),
        ("3x4 --poison 4,1", "the poison (4,1) is off the bar 3x4"),
        ("3x4 --poison 0,1", "counted from 1"),
        ("2x2 --slip 5/4", "from 0 to 1"),
        ("2x2 --threads 0", "--threads"),
        ("2x2 --partisan --slip 1/2", "both partisan and stochastic"),
        ("2x2x2 --partisan", "two dimensions"),
        ("2x2x2 --table", "two dimensions"),
        ("2x2 --grundy --misere", "no Grundy values"),
        ("2x2 --grundy --slip 1/2", "no Grundy value"),
        ("2x2 --length --partisan", "no single length"),
        ("2x2 --list --grundy --misere", "no Grundy values"),
        ("2,1/2,2", "rows must not grow"),
        (&format!("{}2", "1x".repeat(59_999)), "60000 dimensions"),
        ("2x2+3x3 --misere", "Grundy values"),
        ("2x2+3x3 --play", "not a sum"),
    ] {
        chomp(arguments).fails(2, cause);
    }
}

#[test]
fn modes_that_exclude_each_other_are_refused() {
    for flags in [
        "--play --json",
        "--play --grundy",
        "--play --second --two-players",
        "--list --table",
        "--list --slip 1/2",
        "--list --json --csv",
        "--list --second",
        "--table --partisan",
        "--play --length",
        "--csv",
        "--csv --grundy",
        "--second",
        "--two-players --json",
    ] {
        assert_eq!(
            chomp(&format!("2x2 {flags}")).exits(2).stdout,
            "",
            "{flags}"
        );
    }
}

#[test]
fn a_size_beyond_memory_is_refused_with_the_estimate() {
    chomp("30x30").fails(2, "too large to solve: it needs about");
    chomp("14x14 --memory 1MB").fails(2, "the limit is 1.0 MB");
    chomp("25x25 --grundy").fails(2, "505.6 TB");
    chomp("8x8x8").fails(2, "too large");
    chomp("999x999 --play").fails(2, "too large");
}

#[test]
fn a_job_of_hours_says_so_first() {
    let mut child = User::new().start(&format!("chomp 2000{}", ",1".repeat(1999)));
    let warning = BufReader::new(child.stderr.take().unwrap()).lines().next();
    child.kill().and_then(|()| child.wait()).unwrap();
    let warning = warning.unwrap().unwrap();
    assert!(warning.contains(" hours on one core"), "{warning}");
}
