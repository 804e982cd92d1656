//! The memory estimate, which must refuse a solve before the system does.

use fourmen_engine::chess::{Board, Options, Tablebase};

#[test]
fn a_limit_below_the_real_need_is_refused() {
    // The process peaks just above this.
    let tablebase = Tablebase::new(Options::default().memory_limit(372_000_000));
    let plan = tablebase.plan("KRBvKR".parse().unwrap(), Board::STANDARD);
    let refusal = tablebase.check_memory(&plan.unwrap()).unwrap_err();
    assert!(
        refusal.to_string().contains("not enough memory"),
        "{refusal}"
    );
}
