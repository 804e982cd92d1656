//! The `fourmen-judge` command. All of it is in the library target, which the Python wheel carries.

fn main() -> std::process::ExitCode {
    fourmen_judge::run(std::env::args_os().collect()).into()
}
