//! `dataset`. Python's tests read its arrays.

use std::fs;

use crate::user::User;

#[test]
fn a_seed_gives_one_file_which_replaces_only_its_like() {
    let user = User::new();
    let made = |flags: &str| {
        let run = user.run(&format!(
            "dataset KRK KvKR KPK --board 4x4 -n 50 --out data.npz {flags}"
        ));
        run.exits(0)
            .tells("90 positions to train on and 10 to test with");
        fs::read(user.path("data.npz")).unwrap()
    };
    assert!(made("--threads 1") == made("") && made("") != made("--seed 1"));
    user.save("notes.npz", "mine");
    user.run("dataset KRK --out notes.npz")
        .fails(2, "did not write");
    user.run("dataset KRK --board 3x3 --out few.npz")
        .exits(0)
        .tells("too few positions in KRvK");
    user.run("dataset KRvK KRPvKR --out none.npz")
        .fails(2, "fourmen generate KRPvKR");
    user.run("dataset --men 6 -n 4000000000 --out none.npz")
        .fails(2, "not enough memory");
    assert!(!user.path("none.npz").exists());
}
