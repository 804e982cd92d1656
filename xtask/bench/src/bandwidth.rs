//! How fast this machine streams words: the limit for a loop that does little else.

use std::hint::black_box;
use std::sync::Mutex;

use anyhow::Result;

use crate::measure::{median, on_threads};
use crate::setup::Bench;
use crate::table::{Table, figure, memory};

/// Bytes a thread: meant to fit the second-level cache, the last-level cache, and neither.
const WORKING_SETS: [usize; 3] = [256_000, 8_000_000, 512_000_000];

/// The bytes that each thread passes over in one measurement.
const TRAFFIC: usize = 4_096_000_000;

pub fn run(bench: &Bench) -> Result<Table> {
    let headers = [
        "working set a thread",
        "threads",
        "read",
        "copy (read + written)",
    ];
    let mut table = Table::new("Memory bandwidth", &headers);
    for bytes in WORKING_SETS {
        for &threads in &bench.threads {
            table.row([
                memory(bytes as u64),
                threads.to_string(),
                rate(bench, bytes, threads, read)?,
                rate(bench, bytes, threads, copy)?,
            ]);
        }
    }
    Ok(table)
}

fn rate(bench: &Bench, bytes: usize, threads: usize, pass: fn(&mut [u64])) -> Result<String> {
    // Not zeros, which the system would back with one shared page.
    let buffer = || Mutex::new(vec![1u64; bytes / size_of::<u64>()]);
    let buffers: Vec<_> = (0..threads).map(|_| buffer()).collect();
    let stream = |thread: usize| {
        let mut words = buffers[thread]
            .lock()
            .expect("no other thread has this buffer");
        for _ in 0..TRAFFIC / bytes {
            pass(black_box(&mut words));
        }
    };
    let wall = median(bench.repeat(|| Ok(on_threads(threads, stream)))?);
    let gigabytes = (TRAFFIC * threads) as f64 / 1e9;
    Ok(format!("{} GB/s", figure(gigabytes / wall.as_secs_f64())))
}

fn read(words: &mut [u64]) {
    black_box(words.iter().fold(0, |union, word| union | word));
}

fn copy(words: &mut [u64]) {
    let (from, to) = words.split_at_mut(words.len() / 2);
    to.copy_from_slice(from);
}
