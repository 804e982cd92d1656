//! A system that is short of memory or threads gets an answer or an error, never a crash.

use crate::user::{FOURMEN, Run, User};

fn within(user: &User, megabytes: u32, arguments: &str) -> Run {
    let script = format!("ulimit -c 0; ulimit -v {megabytes}000; exec \"$0\" {arguments}");
    Run::of(user.program("sh").args(["-c", &script, FOURMEN]))
}

#[test]
fn each_job_is_refused_with_its_need_until_there_is_room() {
    let user = User::new();
    user.run("generate KQRvKR --board 5x5").succeeds();
    for job in [
        "solve KQRKR --board 5x5",
        "tables --check",
        "pick KQRvKR --board 5x5",
    ] {
        let mut refusals = 0;
        for megabytes in (32..).step_by(6) {
            let run = within(&user, megabytes, &format!("{job} --threads 1"));
            if run.status == Some(0) {
                break;
            }
            run.exits(2).tells("not enough memory").tells(" MB");
            refusals += 1;
        }
        assert!(refusals > 0, "{job}");
    }
}

#[test]
fn threads_that_cannot_start_are_named() {
    for job in ["solve KRK", "chomp 12x12"] {
        let run = within(&User::new(), 500, &format!("{job} --threads 1024"));
        run.fails(2, "cannot start 1024 threads").tells("2148 MB");
    }
}

/// A refusal says how much room there is.
#[test]
fn threads_take_no_room_that_the_job_needs() {
    let user = User::new();
    for job in ["solve KQRvKR", "chomp 20x20"] {
        for megabytes in (100..=300).step_by(25) {
            let [alone, shared] = [1, 4].map(|threads| {
                let run = within(&user, megabytes, &format!("{job} --threads {threads}"));
                let said = run.exits(2).stderr;
                let (before, _) = said.rsplit_once(" MB").expect("it names a size");
                before.rsplit(' ').next().unwrap().parse::<f64>().unwrap()
            });
            assert!((alone - shared).abs() <= 1.0, "{job}: {alone}, {shared}");
        }
    }
}

#[test]
#[cfg(target_env = "gnu")]
fn there_are_as_many_threads_as_the_address_space_can_spare() {
    for (megabytes, threads) in [(150, 1), (700, 2), (2000, 4)] {
        let run = within(&User::new(), megabytes, "solve KRK --threads 4 --json");
        assert_eq!(run.succeeds().json()["threads"], threads, "{megabytes} MB");
    }
}

#[test]
fn a_count_beyond_any_memory_takes_none() {
    let run = within(
        &User::new(),
        200,
        "pick KRK --board 3x3 --count 4000000000 --threads 1",
    );
    run.exits(0).tells("the filters leave only");
}

#[test]
fn a_check_over_the_budget_blames_no_file() {
    let user = User::new();
    user.run("generate KQvKR --board 6x6").succeeds();
    let run = user
        .run("tables --check --memory 1MB")
        .exits(2)
        .tells("needs about");
    assert!(!run.stdout.contains("refused"), "{run:?}");
}
