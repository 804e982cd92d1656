//! The gate as a process, on a scratch checkout in which something has been tampered with.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

const SNAPSHOT: &str = "snapshots/classes/3x3.snap";
const CONTROL_TABLE: &str = "snapshots/controls/lone-king.snap";
const COMPARE: &str = "verify --quick --only snapshots";

/// Every way known to make insta or proptest overlook a failure.
const LENIENT: [(&str, &str); 6] = [
    ("INSTA_UPDATE", "always"),
    ("INSTA_FORCE_PASS", "1"),
    ("INSTA_FORCE_UPDATE", "1"),
    ("INSTA_FORCE_UPDATE_SNAPSHOTS", "1"),
    ("INSTA_WORKSPACE_ROOT", "."),
    ("PROPTEST_CASES", "0"),
];

#[test]
fn a_changed_figure_is_red_and_stays_as_it_was() {
    let checkout = Checkout::new();
    let tampered = checkout.edit(SNAPSHOT, |text| {
        text.replacen("positions=1458", "positions=7", 1)
    });
    checkout.expect(
        1,
        COMPARE,
        &[
            "KQvK 3x3: changed",
            "positions: was 7, now 1458",
            "0 passed, 1 failed",
        ],
    );
    assert_eq!(checkout.read(SNAPSHOT), tampered);
}

/// Only insta itself notices a change of order.
#[test]
fn no_variable_or_configuration_makes_insta_lenient() {
    let checkout = Checkout::new();
    checkout.write(
        "insta.yaml",
        "behavior:\n  force_pass: true\n  update: always\n",
    );
    let tampered = checkout.edit(CONTROL_TABLE, |text| {
        let (rest, last) = text.trim_end().rsplit_once('\n').unwrap();
        rest.replacen("\n---\n", &format!("\n---\n{last}\n"), 1)
    });
    checkout.expect(
        1,
        "verify --quick --only controls",
        &["lone-king.snap differs in the order"],
    );
    assert_eq!(checkout.read(CONTROL_TABLE), tampered);
}

#[test]
fn no_variable_reaches_the_workspace_s_tests() {
    let checkout = Checkout::new();
    checkout.write(
        "Cargo.toml",
        "[package]\nname = \"planted\"\nedition = \"2024\"\n[workspace]\n",
    );
    checkout.write(
        "Cargo.lock",
        "version = 4\n\n[[package]]\nname = \"planted\"\nversion = \"0.0.0\"\n",
    );
    checkout.write(
        "src/lib.rs",
        r#"#[test] fn passes_if_lenient() { std::env::var("PROPTEST_CASES").unwrap(); }"#,
    );
    checkout.expect(
        1,
        "verify --only tests",
        &["passes_if_lenient", "NotPresent"],
    );
}

#[test]
fn a_missing_snapshot_is_red_even_outside_the_tier() {
    let checkout = Checkout::new();
    fs::remove_file(checkout.path("snapshots/classes/8x8.snap")).unwrap();
    checkout.expect(1, COMPARE, &["snapshots/classes/8x8.snap is missing"]);
}

#[test]
fn an_orphan_is_red() {
    let checkout = Checkout::new();
    checkout.write("snapshots/classes/9x9.snap", &checkout.read(SNAPSHOT));
    checkout.expect(1, COMPARE, &["9x9.snap is an orphan"]);
}

#[test]
fn bless_says_what_changed_and_restores_the_file() {
    let checkout = Checkout::new();
    let original = checkout.read(SNAPSHOT);
    checkout.edit(SNAPSHOT, |text| {
        text.replacen("positions=1458", "positions=7", 1)
    });
    checkout.write("snapshots/classes/9x9.snap", &original);
    let said = [
        "KQvK 3x3: changed",
        "positions: was 7, now 1458",
        "removed the orphan",
        "1 of 1",
    ];
    checkout.expect(0, "bless classes/3x3", &said);
    assert!(
        checkout
            .read(SNAPSHOT)
            .ends_with(original.split_once("\n---\n").unwrap().1)
    );
    assert!(!checkout.path("snapshots/classes/9x9.snap").exists());
}

#[test]
fn the_reviewer_gets_the_failed_check_and_each_changed_field() {
    let checkout = Checkout::new();
    let commit = "-c user.name=test -c user.email=test@localhost commit --no-gpg-sign -m Base";
    for arguments in ["init --template=", "add .", commit] {
        let mut git = Command::new("git");
        let git = git
            .args(arguments.split(' '))
            .current_dir(checkout.path(""));
        assert!(git.output().unwrap().status.success(), "git {arguments}");
    }
    checkout.edit(SNAPSHOT, |text| text.replacen("won=48", "won=7", 1));
    checkout.write("summary.md", "An earlier step\n");
    checkout.expect(
        1,
        &format!("{COMPARE} --summary summary.md --junit junit.xml"),
        &[],
    );

    let summary = checkout.read("summary.md");
    for text in [
        "An earlier step\n## The gate, quick tier: 0 passed, 1 failed",
        "### Failed: snapshots",
        "3x3.snap\n      KQvK 3x3: changed\n        won: was 48, now 7\n",
    ] {
        assert!(summary.contains(text), "expected `{text}` in:\n{summary}");
    }
    assert!(checkout.read("junit.xml").contains("<failure message="));
}

#[test]
fn an_unknown_check_is_refused() {
    Checkout::new().expect(2, "verify --only batery", &["battery"]);
}

#[test]
fn a_run_with_nothing_to_do_is_not_green() {
    let arguments = "verify --only battery --shard 2/2";
    Checkout::new().expect(1, arguments, &["no check falls to shard 2/2"]);
}

#[test]
fn fathom_refuses_an_empty_sample_and_names_a_missing_reader() {
    let checkout = Checkout::new();
    checkout.expect(2, "fathom . KQvK --sample 0", &["--sample"]);
    checkout.expect(
        1,
        "fathom . KQvK --sample 1 --reader ./nobody",
        &["./nobody"],
    );
}

#[test]
fn a_closed_pipe_costs_neither_the_verdict_nor_the_report() {
    let checkout = Checkout::new();
    for (arguments, status) in [
        ("verify --list", 0),
        ("verify --strict --only chomp-battery --json", 0),
        ("bless classes/3x3", 0),
        ("bless nothing", 1),
    ] {
        let (_, closed) = std::io::pipe().unwrap();
        let mut xtask = checkout.xtask(arguments);
        xtask.stdout(closed.try_clone().unwrap()).stderr(closed);
        assert_eq!(xtask.status().unwrap().code(), Some(status), "{arguments}");
    }
    assert!(
        checkout
            .read("target/verify.json")
            .contains("\"passed\": 1")
    );
}

/// A folder that holds a copy of the snapshots, and that xtask takes for its checkout.
struct Checkout(TempDir);

impl Checkout {
    fn new() -> Checkout {
        let checkout = Checkout(TempDir::new().unwrap());
        let snapshots = Path::new(env!("CARGO_MANIFEST_DIR")).join("../snapshots");
        copy(&snapshots, &checkout.path("snapshots"));
        checkout
    }

    /// A run of xtask with the lenient variables set.
    fn xtask(&self, arguments: &str) -> Command {
        let mut xtask = Command::new(env!("CARGO_BIN_EXE_xtask"));
        xtask
            .args(arguments.split(' '))
            .current_dir(self.0.path())
            .env("CARGO_MANIFEST_DIR", self.path("xtask"))
            .env("CARGO_TARGET_DIR", self.path("target"))
            .env_remove("GITHUB_STEP_SUMMARY")
            .env("CARGO_HUSKY_DONT_INSTALL_HOOKS", "1")
            .envs(LENIENT);
        xtask
    }

    #[track_caller]
    fn expect(&self, status: i32, arguments: &str, said: &[&str]) {
        let output = self.xtask(arguments).output().unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.code(), Some(status), "{printed}");
        for text in said {
            assert!(printed.contains(text), "expected `{text}` in:\n{printed}");
        }
    }

    fn edit(&self, file: &str, change: impl Fn(&str) -> String) -> String {
        let changed = change(&self.read(file));
        assert_ne!(changed, self.read(file));
        self.write(file, &changed);
        changed
    }

    fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).unwrap()
    }

    fn write(&self, file: &str, text: &str) {
        fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        fs::write(self.path(file), text).unwrap();
    }

    fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }
}

fn copy(from: &Path, to: &Path) {
    if from.is_file() {
        fs::copy(from, to).unwrap();
        return;
    }
    fs::create_dir(to).unwrap();
    for entry in fs::read_dir(from).unwrap() {
        let name = entry.unwrap().file_name();
        copy(&from.join(&name), &to.join(&name));
    }
}
