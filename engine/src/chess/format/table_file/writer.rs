//! Writes a table file, holding only a few chunks at a time.

use std::io::{self, Seek, SeekFrom, Write};
use std::ops::Range;

use super::chunk;
use super::header::{Header, Summary, header_length};
use crate::chess::layout::{Block, Values};
use crate::chess::rules::Color;
use crate::workers::Workers;

/// The chunks that one job compresses, and the jobs whose results are held together.
const JOB_CHUNKS: usize = 4;
const JOBS_AT_ONCE: usize = 32;

/// Fills an empty file. It cannot be cancelled, so that a table which was solved is not lost.
pub(crate) fn write_table(
    mut out: impl Write + Seek,
    summary: Summary,
    values: &dyn Values,
    workers: &Workers,
) -> io::Result<()> {
    let (blocks, deep) = (values.index().len(), values.deep().clone());
    let job_blocks = JOB_CHUNKS * chunk::BLOCKS;
    let runs = (0..blocks).step_by(job_blocks);
    let runs = runs.map(|first| first..blocks.min(first + job_blocks));
    let jobs = Color::ALL.map(|turn| runs.clone().map(move |run| (turn, run)));
    let jobs = Vec::from_iter(jobs.into_iter().flatten());

    // The header lists the chunks' lengths, so it is written last.
    let count = 2 * blocks.div_ceil(chunk::BLOCKS);
    out.seek(SeekFrom::Start(header_length(
        count as u64,
        deep.len() as u64,
    )))?;
    let mut chunks = Vec::with_capacity(count);
    for jobs in jobs.chunks(JOBS_AT_ONCE) {
        for packed in workers.map(jobs, |(turn, run)| pack(values, *turn, run.clone())) {
            for (bytes, checksum) in packed? {
                out.write_all(&bytes)?;
                chunks.push((bytes.len() as u32, checksum));
            }
        }
    }
    let header = Header {
        summary,
        blocks,
        chunks,
        deep,
    };
    out.rewind()?;
    out.write_all(&header.to_bytes())
}

fn pack(
    values: &dyn Values,
    turn: Color,
    run: Range<usize>,
) -> io::Result<Vec<(Vec<u8>, chunk::Checksum)>> {
    let mut blocks = bytemuck::zeroed_vec::<Block>(run.len());
    (values.copy_blocks(turn, &Vec::from_iter(run), &mut blocks)).map_err(io::Error::other)?;
    let pack_one = |blocks| {
        // A copy, since zstd leaves room for the worst case.
        let bytes = chunk::pack(values.index(), blocks)?.as_slice().to_vec();
        let checksum = chunk::checksum(&bytes);
        Ok((bytes, checksum))
    };
    blocks.chunks(chunk::BLOCKS).map(pack_one).collect()
}
