//! Writes a table file, holding only a few chunks at a time.

use std::io::{self, Seek, SeekFrom, Write};
use std::ops::Range;

use super::chunk;
use super::header::{Header, Summary, Version};
use crate::chess::layout::{Block, DeepCells, Values};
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
    deep: &DeepCells,
    workers: &Workers,
) -> io::Result<()> {
    let (blocks, version) = (
        values.index().len(),
        Version::for_metric(summary.key.metric),
    );
    let job_blocks = JOB_CHUNKS * chunk::BLOCKS;
    let runs = (0..blocks).step_by(job_blocks);
    let runs = runs.map(|first| first..blocks.min(first + job_blocks));
    let jobs = Color::ALL.map(|turn| runs.clone().map(move |run| (turn, run)));
    let jobs = Vec::from_iter(jobs.into_iter().flatten());

    let mut header = Header {
        version,
        summary,
        blocks,
        chunks: vec![Default::default(); 2 * blocks.div_ceil(chunk::BLOCKS)],
        deep: match version {
            Version::One => deep.clone(),
            Version::Two => DeepCells::default(),
        },
    };
    // The header lists the chunks' lengths, so it is written last.
    out.seek(SeekFrom::Start(header.length()))?;
    header.chunks.clear();
    for jobs in jobs.chunks(JOBS_AT_ONCE) {
        for packed in workers.map(jobs, |(turn, run)| {
            pack(values, version, *turn, run.clone())
        }) {
            for (bytes, checksum) in packed? {
                out.write_all(&bytes)?;
                header.chunks.push((bytes.len() as u32, checksum));
            }
        }
    }
    out.rewind()?;
    out.write_all(&header.to_bytes())
}

fn pack(
    values: &dyn Values,
    version: Version,
    turn: Color,
    run: Range<usize>,
) -> io::Result<Vec<(Vec<u8>, chunk::Checksum)>> {
    let numbers = Vec::from_iter(run);
    let mut blocks = bytemuck::zeroed_vec::<Block>(numbers.len());
    let deep = (values.copy_blocks(turn, &numbers, &mut blocks)).map_err(io::Error::other)?;
    let pack_one = |(numbers, blocks): (&[usize], _)| {
        let with_codes = numbers.iter().filter(|_| version == Version::Two);
        let deep = Vec::from_iter(with_codes.map(|&block| deep.of_block(turn, block)));
        let bytes = chunk::pack(values.index(), blocks, &deep)?;
        let checksum = chunk::checksum(&bytes);
        Ok((bytes, checksum))
    };
    let chunks = numbers
        .chunks(chunk::BLOCKS)
        .zip(blocks.chunks(chunk::BLOCKS));
    chunks.map(pack_one).collect()
}
