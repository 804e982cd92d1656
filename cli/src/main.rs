//! The `fourmen` command. All of it is in the library target, where the fuzzer can reach it.

fn main() -> std::process::ExitCode {
    fourmen::run(std::env::args_os().collect()).into()
}
