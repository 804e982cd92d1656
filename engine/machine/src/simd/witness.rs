//! Which kernels really ran. All give the same bytes, so no answer can tell.

use std::cell::Cell;

use super::Kernel;

thread_local! {
    /// A bit for each kernel.
    static ENTERED: Cell<u8> = const { Cell::new(0) };
}

impl Kernel {
    /// Does `work`, and lists the kernels that it entered on this thread, slowest first.
    pub fn entered_by<R>(work: impl FnOnce() -> R) -> (R, Vec<Kernel>) {
        ENTERED.set(0);
        let result = work();
        let was_entered = |&kernel: &Kernel| ENTERED.get() & 1 << kernel as u8 != 0;
        (
            result,
            Kernel::ALL.into_iter().filter(was_entered).collect(),
        )
    }
}

#[inline]
pub(super) fn note(kernel: Kernel) {
    ENTERED.set(ENTERED.get() | 1 << kernel as u8);
}
