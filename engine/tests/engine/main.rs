//! The engine's public interface. It is one program, since each takes seconds to compile and link.

mod chess {
    mod audit;
    mod duals;
    mod games;
    mod jobs;
    mod large_tables;
    mod long_mates;
    mod made_up_files;
    mod memory;
    mod moves;
    mod pgn;
    mod proofs;
    mod prover;
    mod rules;
    mod sampling;
    mod solving;
    mod store;
    mod syzygy;
    mod syzygy_probes;
    mod zeroing;
}

mod chomp {
    mod edges;
    mod solving;
}
