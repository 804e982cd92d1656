//! Writes a table file, holding only a few chunks at a time.

use std::io::{self, Seek, SeekFrom, Write};
use std::ops::Range;

use fourmen_kernel::layout::{Block, Executor, Tick, Values};
use fourmen_machine::simd::{Lanes, Simd, Task};
use fourmen_rules::{ByColor, Color, Error, Metric};

use super::chunk::{self, Checksum, Chunk};
use super::header::{Header, Summary};
use super::scores::to_scores;
use super::second_coding::{Coder, Memory, Writer};

/// The pairs of chunks that one job compresses, and the jobs whose results are held together.
const JOB_CHUNKS: usize = 16;
const JOBS_AT_ONCE: usize = 64;

/// Fills an empty file. An [`Error`] from `values` or `tick` comes wrapped in the result.
pub fn write_table(
    mut out: impl Write + Seek,
    summary: Summary,
    values: &dyn Values,
    executor: &Executor,
    tick: Tick,
) -> io::Result<()> {
    let chunks = chunk::whole_rows(values.index());
    let mut header = Header::new(summary, values.index().len(), 2 * chunks.len());
    // The header lists the chunks' lengths, so it is written last.
    out.seek(SeekFrom::Start(header.length()))?;
    header.chunks.clear();
    // A small table is still shared among the threads.
    let job_chunks = (chunks.len() / 4).clamp(1, JOB_CHUNKS);
    for some in chunks.chunks(job_chunks * JOBS_AT_ONCE) {
        tick(some[0].start, header.blocks).map_err(io::Error::other)?;
        let pack = |chunks| pack(values, summary.key.metric, chunks, executor.simd);
        for packed in executor.workers.map(some.chunks(job_chunks), pack) {
            for (bytes, checksum) in packed? {
                out.write_all(&bytes)?;
                header.chunks.push((bytes.len() as u32, checksum));
            }
        }
    }
    out.rewind()?;
    out.write_all(&header.to_bytes())
}

/// White's chunk and Black's for each range of blocks.
fn pack(
    values: &dyn Values,
    metric: Metric,
    chunks: &[Range<usize>],
    simd: Simd,
) -> io::Result<Vec<(Vec<u8>, Checksum)>> {
    let numbers = Vec::from_iter(chunks.iter().cloned().flatten());
    let mut sides = ByColor::try_from_fn(|turn| {
        let mut blocks = Block::many(numbers.len())?;
        let deep = values.copy_blocks(turn, &numbers, &mut blocks)?;
        let mut chunk = Chunk::new(turn)?;
        chunk.deep = deep;
        Ok::<_, Error>((blocks, chunk))
    })
    .map_err(io::Error::other)?;
    let memory = &mut Memory::new().map_err(io::Error::other)?;
    let (index, mut writer, mut packed) = (values.index(), Writer::new(), Vec::new());
    let mut coder = Coder {
        index,
        metric,
        simd,
        memory,
    };
    for range in chunks {
        for (blocks, chunk) in &mut sides.0 {
            chunk.blocks = range.clone();
            let blocks = &blocks[range.start - numbers[0]..][..range.len()];
            simd.run(&Fill, (blocks, chunk));
        }
        let ((_, white), (_, black)) = sides.split_mut(Color::White);
        let first = coder.pack(None, white, &mut writer)?;
        for bytes in [first, coder.pack(Some(white), black, &mut writer)?] {
            let checksum = chunk::checksum(&bytes);
            packed.push((bytes, checksum));
        }
    }
    Ok(packed)
}

struct Fill;

impl Task<(&[Block], &mut Chunk)> for Fill {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(&self, (blocks, chunk): (&[Block], &mut Chunk)) {
        for (block, scores) in blocks.iter().zip(chunk.scores.iter_mut()) {
            *scores = *block;
            to_scores::<V>(scores);
        }
    }
}
