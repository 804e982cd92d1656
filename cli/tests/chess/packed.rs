//! Compressed files and archives.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;

use crate::user::User;

const GAME: &[u8] = b"[FEN \"k2/2Q/1K1 w - - 0 70\"]\n\n70. Qc1 *\n";

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn bzip2(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn zstd(bytes: &[u8]) -> Vec<u8> {
    zstd::encode_all(bytes, 1).unwrap()
}

/// As `pzstd` writes it.
fn parallel_zstd(bytes: &[u8]) -> Vec<u8> {
    [b"\x50\x2a\x4d\x18\x04\0\0\0size", &zstd(bytes)[..]].concat()
}

fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in members {
        archive
            .start_file(*name, SimpleFileOptions::default())
            .unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn each_format_reads_as_the_plain_text_does() {
    let user = User::new();
    for (job, text) in [("review --json -", GAME), ("probe -", b"k2/2Q/1K1 w\n")] {
        let plain = user.feed(job, text.repeat(2)).succeeds().stdout;
        assert_eq!(plain.lines().count(), 2);
        for pack in [gzip, bzip2, zstd, parallel_zstd] {
            assert_eq!(
                user.feed(job, pack(text).repeat(2)).succeeds().stdout,
                plain
            );
        }
        let zipped = user.feed(job, zip(&[("any", &text.repeat(2))])).succeeds();
        assert_eq!(zipped.stdout.replace("input/any", "input"), plain);
    }
}

#[test]
fn an_archive_gives_each_of_its_games_files_and_says_what_it_skips() {
    let user = User::new();
    let shadow: (&str, &[u8]) = ("__MACOSX/._a.pgn", b"\0\x05\0\x16");
    user.save(
        "all.zip",
        zip(&[
            ("a.pgn", GAME),
            ("read me", b"1. Hello"),
            shadow,
            ("b/C.PGN", GAME),
        ]),
    );
    let run = user.run("review all.zip --generate").exits(0);
    assert_eq!(
        run.stderr,
        "warning: all.zip: skipped 1 file not named .pgn\n"
    );
    run.prints("all.zip/a.pgn")
        .prints("all.zip/b/C.PGN")
        .prints("2 games");

    user.save(
        "book.xlsx",
        zip(&[("xl/workbook.xml", b"<a/>"), ("xl/styles.xml", b"<a/>")]),
    );
    user.run("probe book.xlsx").fails(2, "save it as CSV");
}

#[test]
fn a_cut_or_damaged_file_is_named() {
    let user = User::new();
    let one_member = |bytes: &[u8]| zip(&[("a.pgn", bytes)]);
    for pack in [gzip, bzip2, zstd, one_member] {
        let bytes = pack(&GAME.repeat(3));
        user.save("cut", &bytes[..bytes.len() - 5]);
        user.run("review cut").exits(2).tells("cannot read cut");
    }
    let mut bytes = one_member(GAME);
    bytes[40] ^= 1;
    user.save("damaged", bytes);
    user.run("review damaged")
        .exits(2)
        .tells("cannot read damaged/a.pgn");
}
