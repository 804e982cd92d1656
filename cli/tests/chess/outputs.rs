//! The files that flags name: each is checked before the work, and is then the old one or whole.

use std::fs::{self, File, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};

use crate::user::{Run, User};

const GAME: &str = "[Event \"Club\"]\n[FEN \"k2/2Q/1K1 w - - 0 70\"]\n\n70. Qb3+ *\n";
const DRILL: &str = "review games.pgn --drills";
const RECORD: &str = "solve KQK --board 3x3 --record";

fn with_games(count: usize) -> User {
    let user = User::new();
    user.save("games.pgn", GAME.repeat(count));
    user
}

fn read(user: &User, name: &str) -> Vec<u8> {
    fs::read(user.path(name)).unwrap()
}

#[test]
fn only_a_flags_own_earlier_result_is_replaced_unless_it_is_forced() {
    let user = with_games(1);
    for (job, name) in [(DRILL, "own.pgn"), (DRILL, "own.epd"), (RECORD, "own.bin")] {
        for _ in 0..2 {
            user.run(&format!("{job} {name}")).succeeds();
        }
    }
    user.run("generate KQK --board 3x3 --dir .").succeeds();
    let text = |name| String::from_utf8(read(&user, name)).unwrap();
    user.save("first.pgn", GAME);
    user.save("annotated.pgn", user.run("review games.pgn --pgn").stdout);
    user.save("added.pgn", text("own.pgn") + GAME);
    user.save("noted.pgn", text("own.pgn").replace(" *", " {mine} *"));
    user.save("suite.epd", text("own.epd") + "k2/2Q/1K1 w - - dm 1;\n");
    user.save("longer.bin", [read(&user, "own.bin"), vec![1]].concat());
    for (job, name) in [
        (DRILL, "first.pgn"),
        (DRILL, "annotated.pgn"),
        (DRILL, "added.pgn"),
        (DRILL, "noted.pgn"),
        (DRILL, "suite.epd"),
        (DRILL, "own.bin"),
        (RECORD, "longer.bin"),
        (RECORD, "KQvK-3x3.dtm"),
    ] {
        let before = user.contents("");
        user.run(&format!("{job} {name}"))
            .fails(
                2,
                &format!("would overwrite {name}, which it did not write"),
            )
            .tells("--force");
        assert_eq!(user.contents(""), before);
        let old = read(&user, name);
        user.run(&format!("{job} {name} --force")).succeeds();
        assert_ne!(read(&user, name), old);
    }
}

#[test]
fn an_input_is_kept_under_any_name() {
    let user = with_games(1);
    user.run(&format!("{DRILL} drills.pgn")).succeeds();
    fs::hard_link(user.path("drills.pgn"), user.path("hard.pgn")).unwrap();
    symlink("drills.pgn", user.path("soft.pgn")).unwrap();
    let before = user.contents("");
    for name in ["./drills.pgn", "hard.pgn", "soft.pgn"] {
        user.run(&format!("review drills.pgn --drills {name}"))
            .fails(2, "which is an input");
    }
    if cfg!(target_os = "linux") {
        let games = File::open(user.path("drills.pgn")).unwrap();
        Run::of(user.command("review - --drills drills.pgn").stdin(games)).fails(2, "an input");
    }
    assert_eq!(user.contents(""), before);
}

#[test]
fn a_path_that_cannot_be_written_is_named_before_the_work() {
    let user = with_games(1);
    for job in [DRILL, RECORD] {
        for name in ["absent/out", "absent/", ".", "games.pgn/out"] {
            user.run(&format!("{job} {name}"))
                .fails(2, &format!("cannot write {name}: "));
        }
        user.run(&format!("{job} -"))
            .fails(2, "needs the name of a file");
    }
    assert_eq!(user.list(""), ["games.pgn"]);
}

#[test]
fn a_run_that_fails_or_is_killed_leaves_the_old_file() {
    let user = with_games(1);
    user.run(&format!("{DRILL} out.pgn")).succeeds();
    user.run(&format!("{RECORD} out.bin")).succeeds();
    user.save("illegal.pgn", GAME.replace("Qb3+", "Qa1"));
    // More than a pipe holds, so the review cannot end before it is killed.
    user.save("many.pgn", GAME.repeat(3000));
    let before = user.contents("");
    user.run("review illegal.pgn --drills out.pgn").exits(2);
    user.run("review games.pgn absent.pgn --drills out.pgn")
        .exits(2);
    user.run("solve KQK --memory 1KB --record out.bin").exits(2);
    user.kill_after(300, "review many.pgn --drills out.pgn");
    for job in [
        "review many.pgn --drills out.pgn",
        "solve KRK --board 3x3 --record out.bin",
    ] {
        assert_eq!(user.run_cramped("", 0, job).status, None);
        user.run_cramped("trap '' XFSZ;", 0, job)
            .exits(2)
            .tells("cannot write out.");
    }
    assert_eq!(user.contents(""), before);
}

#[test]
fn the_new_file_takes_the_old_ones_place_in_one_step() {
    let user = with_games(1);
    symlink("real.pgn", user.path("link.pgn")).unwrap();
    user.run(&format!("{DRILL} link.pgn")).succeeds();
    fs::set_permissions(user.path("real.pgn"), Permissions::from_mode(0o640)).unwrap();
    let (old, reader) = (
        read(&user, "real.pgn"),
        File::open(user.path("real.pgn")).unwrap(),
    );
    user.run("review games.pgn games.pgn --drills link.pgn")
        .succeeds();
    assert_eq!(std::io::read_to_string(reader).unwrap().as_bytes(), old);
    assert_eq!(read(&user, "real.pgn"), old.repeat(2));
    let mode = user
        .path("real.pgn")
        .metadata()
        .unwrap()
        .permissions()
        .mode();
    assert_eq!(
        (mode & 0o777, user.path("link.pgn").is_symlink()),
        (0o640, true)
    );
    assert_eq!(user.list(""), ["games.pgn", "link.pgn", "real.pgn"]);
}

#[test]
fn a_stream_is_written_to_and_never_replaced() {
    let user = with_games(1);
    user.run(&format!("{RECORD} /dev/null")).succeeds();
    let piped = user.run(&format!("{DRILL} /dev/stdout")).succeeds();
    let log = File::create(user.path("log")).unwrap();
    Run::of(user.command(&format!("{DRILL} /dev/stdout")).stdout(log)).succeeds();
    assert_eq!(
        read(&user, "log"),
        piped
            .prints("The game went")
            .prints("Game 1")
            .stdout
            .as_bytes()
    );
}
