//! Cargo builds a package's library for `cargo test` only if it has a test of this kind. The gate runs
//! the Python tests beside this file on what it builds.

#[test]
fn the_stub_declares_every_method_of_the_module() {
    let stub = include_str!("../fourmen/_native.pyi");
    for source in [
        include_str!("../src/array.rs"),
        include_str!("../src/chomp.rs"),
        include_str!("../src/tablebase.rs"),
    ] {
        let (_, methods) = source.split_once("#[pymethods]").unwrap();
        let methods = methods.lines().take_while(|line| *line != "}");
        let names =
            methods.filter_map(|line| line.strip_prefix("    fn ")?.split(['(', '<']).next());
        for name in names.filter(|name| *name != "new" && !name.starts_with("__")) {
            assert!(stub.contains(&format!("def {name}(")), "{name}");
        }
    }
}
