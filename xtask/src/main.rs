//! The gate and the other maintenance commands.

fn main() {}
