//! What the pages of `review` and `study` share.

use std::io::{self, Write};

use fourmen_console::terminal::{BOLD, NOTABLE, printable};
use fourmen_console::words::counted;
use fourmen_engine::chess::report::{Gaps, Heading};

pub fn write_heading(
    out: &mut impl Write,
    heading: &Heading,
    noun: &str,
    with_file: bool,
) -> io::Result<()> {
    if with_file {
        write!(out, "{}: ", printable(&heading.file))?;
    }
    writeln!(out, "{BOLD}{}{BOLD:#}", printable(&heading.title(noun)))
}

pub fn write_gaps(out: &mut impl Write, gaps: &Gaps, label: &str) -> io::Result<()> {
    gaps.0.iter().try_for_each(|gap| {
        let (number, moves) = (gap.number.trim_end_matches('.'), counted(gap.moves, "move"));
        let reason = printable(&gap.reason);
        writeln!(
            out,
            "  {NOTABLE}{label}{NOTABLE:#}: {moves} from move {number}: {reason}"
        )
    })
}
