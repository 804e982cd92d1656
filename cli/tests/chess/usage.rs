//! What every subcommand shares: help, completions, colour and closed pipes.

use std::io::Read;

use crate::user::{Run, User};

#[test]
fn every_subcommand_has_examples_and_completions() {
    let user = User::new();
    let help = user.run("--help").succeeds().prints("Examples:").stdout;
    let listing = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names = listing.map_while(|line| line.split_whitespace().next());
    let names: Vec<&str> = names.filter(|name| *name != "help").collect();
    assert!(names.contains(&"solve"), "{help}");
    for name in names {
        user.run(&format!("{name} --help"))
            .succeeds()
            .prints("Examples:");
        for shell in ["bash", "zsh", "fish"] {
            user.run(&format!("completions {shell}"))
                .succeeds()
                .prints(name);
        }
    }
}

#[test]
fn a_misuse_exits_2() {
    let user = User::new();
    for arguments in [
        "",
        "solve",
        "probe",
        "slove KQK",
        "solve KQK --fast",
        "generate",
    ] {
        user.run(arguments).exits(2).tells("Usage:");
    }
}

#[test]
fn colour_needs_a_terminal_and_yields_to_no_color() {
    let user = User::new();
    let is_coloured = |variables: &[(&str, &str)]| {
        let run = Run::of(
            user.command("probe 3k/4/4/KR2 w")
                .envs(variables.iter().copied()),
        );
        run.succeeds().stdout.contains('\u{1b}')
    };
    assert!(!is_coloured(&[]));
    assert!(is_coloured(&[("CLICOLOR_FORCE", "1")]));
    assert!(!is_coloured(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let user = User::new();
    user.save("many", "3k/4/4/KR2 w\n".repeat(20_000));
    for arguments in [
        "dump KQK",
        "probe --file many --json",
        "probe --file many",
        "pick KQK -n 9000",
    ] {
        let mut child = user.start(arguments);
        child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
        Run::from(child.wait_with_output().unwrap()).succeeds();
    }
}
