//! The `fourmen` command.

fn main() {}
