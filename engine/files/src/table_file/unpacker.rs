//! Reads and unpacks the chunks of one file, one after another.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;

use fourmen_rules::{Color, Error};
use zstd::zstd_safe::DCtx;

use super::chunk::{self, Chunk};
use super::first_coding;
use super::header::Coding;
use super::reader::TableFile;
use super::second_coding::{Coder, Memory};
use crate::cannot;

pub(super) struct Unpacker<'a> {
    table: &'a TableFile,
    file: File,
    buffers: Buffers,
}

struct Buffers {
    packed: Vec<u8>,
    context: DCtx<'static>,
    memory: Memory,
    /// At most one for each side to move.
    spare_chunks: Vec<Chunk>,
}

thread_local! {
    /// Fresh pages for each read would cost more than the unpacking.
    static IDLE: Cell<Option<Buffers>> = const { Cell::new(None) };
}

impl<'a> Unpacker<'a> {
    pub fn with<T>(
        table: &'a TableFile,
        work: impl FnOnce(&mut Unpacker) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let mut unpacker = Unpacker {
            table,
            file: File::open(&table.path).map_err(cannot("read", &table.path))?,
            buffers: IDLE.take().map_or_else(Buffers::new, Ok)?,
        };
        let outcome = work(&mut unpacker);
        IDLE.set(Some(unpacker.buffers));
        outcome
    }

    /// One chunk of a pair. Black's may need that with `white` to move.
    pub fn unpack(
        &mut self,
        pair: usize,
        turn: Color,
        white: Option<&Chunk>,
    ) -> Result<Chunk, Error> {
        let TableFile {
            header,
            index,
            pairs,
            simd,
            ..
        } = self.table;
        let number = match header.coding {
            Coding::First => turn as usize * pairs.len() + pair,
            Coding::Second => 2 * pair + turn as usize,
        };
        (self.read(number)).map_err(cannot("read", &self.table.path))?;
        let Buffers {
            packed,
            context,
            memory,
            spare_chunks,
        } = &mut self.buffers;
        if chunk::checksum(packed) != header.chunks[number].1 {
            return Err(self.table.corrupt("values"));
        }
        let mut chunk = spare_chunks.pop().map_or_else(|| Chunk::new(turn), Ok)?;
        (chunk.turn, chunk.blocks) = (turn, pairs[pair].clone());
        chunk.deep = (header.deep).among(turn, &Vec::from_iter(pairs[pair].clone()));
        let (metric, simd) = (header.summary.key.metric, *simd);
        let unpacked = match header.coding {
            Coding::First => {
                first_coding::unpack(packed, index, &mut chunk, memory.room(), context, simd)
            }
            Coding::Second => Coder {
                index,
                metric,
                simd,
                memory,
            }
            .unpack(packed, white, &mut chunk, context),
        };
        unpacked
            .map(|()| chunk)
            .ok_or_else(|| self.table.corrupt("values"))
    }

    /// Takes back chunks that are done with, for their memory.
    pub fn recycle(&mut self, chunks: impl IntoIterator<Item = Chunk>) {
        self.buffers.spare_chunks.extend(chunks);
    }

    fn read(&mut self, number: usize) -> io::Result<()> {
        let (Range { start, end }, packed) =
            (&self.table.extents[number], &mut self.buffers.packed);
        packed.clear();
        packed.try_reserve((end - start) as usize)?;
        self.file.seek(SeekFrom::Start(*start))?;
        self.file
            .by_ref()
            .take(end - start)
            .read_to_end(packed)
            .map(drop)
    }
}

impl Buffers {
    fn new() -> Result<Buffers, Error> {
        Ok(Buffers {
            packed: Vec::new(),
            context: DCtx::try_create().ok_or(Error::OutOfMemory { bytes: 1 << 18 })?,
            memory: Memory::new()?,
            spare_chunks: Vec::new(),
        })
    }
}
