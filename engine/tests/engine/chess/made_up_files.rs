//! Syzygy files with what no small ending has: seven men, cursed results, and every kind of map. Each of
//! their sections holds one value, as engine/files/src/syzygy/mod.rs describes.

use std::fs;
use std::path::{Path, PathBuf};

use fourmen_engine::chess::{
    Damage, Dtz, Error, FiftyMoves, Folder, Outlook, Plies, Position, Rule, Source, Tablebase,
    Value, Wdl, imitate_published,
};
use tempfile::tempdir;

use super::games::game;
use super::syzygy::stored;
use super::syzygy_probes::files_alone;

const KNIGHTS: &str = "7k/8/8/8/8/8/8/KNNNNN2";

/// A section's flags: it has one value; it is for Black; it has maps; its losses count plies; its maps are wide.
const CONSTANT: u8 = 0x80;
const FOR_BLACK: u8 = 1;
const MAPPED: u8 = 2;
const LOSSES_IN_PLIES: u8 = 8;
const WIDE: u8 = 16;

/// `order` is all between the magic number and the sections.
fn write(dir: &Path, name: &str, order: &[u8], sections: &[u8]) -> PathBuf {
    let magic = match name.ends_with('w') {
        true => [0x71, 0xe8, 0x23, 0x5d],
        false => [0xd7, 0x66, 0x0c, 0xa5],
    };
    let (path, mut bytes) = (dir.join(name), [&magic, order, sections].concat());
    bytes.resize(80, 0);
    fs::write(&path, bytes).unwrap();
    imitate_published(&path).unwrap();
    path
}

fn write_knights(dir: &Path, extension: &str, sections: &[u8]) -> PathBuf {
    let order = [0x71, 0, 0x66, 0xee, 0x22, 0x22, 0x22, 0x22, 0x22, 0];
    write(dir, &format!("KNNNNNvK.{extension}"), &order, sections)
}

fn results(all: &[Wdl]) -> Vec<u8> {
    all.iter()
        .flat_map(|it| [CONSTANT, (it.signed() + 2) as u8])
        .collect()
}

fn outlook(sides: [Wdl; 2], distances: &[u8], turn: char) -> Result<Outlook, Error> {
    let dir = tempdir().unwrap();
    write_knights(dir.path(), "rtbw", &results(&sides));
    write_knights(dir.path(), "rtbz", distances);
    let files = Tablebase::new(files_alone(dir.path()));
    files.outlook(&game(&format!("{KNIGHTS} {turn}")), FiftyMoves::default())
}

#[test]
fn seven_men_are_answered_and_a_result_that_no_move_bears_out_is_refused() {
    let rank = |sides: [Wdl; 2]| {
        let dir = tempdir().unwrap();
        write_knights(dir.path(), "rtbw", &results(&sides));
        Tablebase::new(files_alone(dir.path()))
            .rank(&game(&format!("{KNIGHTS} w")), FiftyMoves::default())
    };
    let value = rank([Wdl::Win, Wdl::Loss]).unwrap().value;
    assert_eq!(
        (value.category(), value.source),
        (Some(Wdl::Win), Source::Syzygy)
    );
    let late = outlook([Wdl::Win, Wdl::BlessedLoss], &[CONSTANT, 0], 'b');
    for error in [rank([Wdl::Win, Wdl::Draw]).unwrap_err(), late.unwrap_err()] {
        let error = error.to_string();
        assert!(
            error.contains("KNNNNNvK.rtb") && error.contains("does not follow"),
            "{error}"
        );
    }
}

#[test]
fn each_result_has_its_own_map_and_the_other_side_to_move_a_ply_more() {
    let narrow = |flags| vec![CONSTANT | MAPPED | flags, 0, 1, 10, 1, 20, 1, 30, 1, 40];
    let wide = [
        [4, 10, 0, 0, 0],
        [4, 20, 0, 0, 0],
        [4, 300, 0, 0, 0],
        [4, 400, 0, 0, 0],
    ]
    .as_flattened()
    .iter()
    .flat_map(|&it: &u16| it.to_le_bytes());
    let wide = Vec::from_iter([CONSTANT | MAPPED | WIDE, 0].into_iter().chain(wide));
    for (result, distances, turn, least, is_rounded) in [
        (Wdl::Win, narrow(0), 'w', 21, true),
        (Wdl::Win, narrow(0), 'b', -22, true),
        (Wdl::Win, narrow(FOR_BLACK), 'b', -41, true),
        (
            Wdl::Win,
            narrow(FOR_BLACK | LOSSES_IN_PLIES),
            'b',
            -21,
            false,
        ),
        (
            Wdl::Win,
            narrow(FOR_BLACK | LOSSES_IN_PLIES),
            'w',
            22,
            false,
        ),
        (Wdl::CursedWin, narrow(0), 'w', 161, true),
        (Wdl::CursedWin, narrow(FOR_BLACK), 'b', -181, true),
        (Wdl::CursedWin, narrow(FOR_BLACK), 'w', 182, true),
        (Wdl::CursedWin, wide, 'w', 701, true),
        (Wdl::CursedWin, vec![CONSTANT, 9, 200], 'w', 101, true),
    ] {
        let found = outlook([result, -result], &distances, turn).unwrap();
        let own = if turn == 'w' { result } else { -result };
        let dtz = [found.dtz, found.rounded_dtz()][usize::from(is_rounded)];
        let plies = Plies(i32::unsigned_abs(least) as u16);
        let right = if least > 0 {
            Dtz::Win(plies)
        } else {
            Dtz::Loss(plies)
        };
        assert_eq!(
            (found.category(), dtz),
            (Some(own), Some(right)),
            "{distances:?} {turn}"
        );
    }
}

#[test]
fn a_capture_en_passant_counts_if_it_is_better_or_the_only_move() {
    let result = |fen: &str, stored: Wdl, after: Wdl| {
        let dir = tempdir().unwrap();
        for (name, shape, order, white) in [
            (
                "KPPvKP.rtbw",
                0x53,
                &[0, 0x11, 0x99, 0x11, 0x11, 0x66, 0xee][..],
                stored,
            ),
            ("KPPvK.rtbw", 0x43, &[0, 0x11, 0x11, 0x66, 0xee], after),
        ] {
            let head = [&[shape][..], &order.repeat(4), &[0]].concat();
            write(
                dir.path(),
                name,
                &head,
                &results(&[white, -white].repeat(4)),
            );
        }
        let files = Tablebase::new(files_alone(dir.path()));
        files.probe_wdl(&fen.parse::<Position>().unwrap()).unwrap()
    };
    let (free, forced) = (
        "7k/8/8/Pp6/8/P7/8/7K w - b6",
        "8/8/8/Pp6/K1k5/P7/8/8 w - b6",
    );
    assert_eq!(result(free, Wdl::Draw, Wdl::CursedWin), Wdl::CursedWin);
    assert_eq!(result(free, Wdl::Draw, Wdl::Loss), Wdl::Draw);
    assert_eq!(result(forced, Wdl::Draw, Wdl::Loss), Wdl::Loss);
}

#[test]
fn each_kind_of_damage_has_its_own_name() {
    let (dir, ours) = (tempdir().unwrap(), fs::read(stored("KRvK.rtbw")).unwrap());
    let path = dir.path().join("KRvK.rtbw");
    let damage = |bytes: &[u8]| {
        fs::write(&path, bytes).unwrap();
        match Folder::new("").describe_syzygy(&path) {
            Err(Error::Damaged { damage, .. }) => damage,
            other => panic!("{other:?}"),
        }
    };
    let with = |place: usize, byte| [&ours[..place], &[byte], &ours[place + 1..]].concat();
    let (header, end) = (Damage::Corrupt("header"), ours.len() - 80);
    // The seal's name, the shape, a man, and the size of a frame.
    for (place, byte) in [(end + 21, b'Q'), (4, 0x33), (6, 0), (13, 0)] {
        assert_eq!(damage(&with(place, byte)), header, "{place}");
    }
    assert_eq!(
        [9, 10, 11].map(|it| damage(&with(6, 0)[..it])),
        [Damage::Truncated, header.clone(), header]
    );
    for length in [12, end + 16, end + 40] {
        assert_eq!(damage(&ours[..length]), Damage::Truncated, "{length}");
    }
    assert_eq!(
        damage(&[&ours[..end], &[7; 80]].concat()),
        Damage::Corrupt("end")
    );
    let sixth_result = write_knights(dir.path(), "rtbw", &[CONSTANT, 5, CONSTANT, 0]);
    assert!(
        Tablebase::default()
            .check_syzygy(&sixth_result)
            .unwrap_err()
            .is_damage()
    );
}

#[test]
fn results_alone_give_a_result_but_no_distance() {
    let (dir, knights) = (tempdir().unwrap(), game(&format!("{KNIGHTS} w")));
    write_knights(dir.path(), "rtbw", &results(&[Wdl::Win, Wdl::Loss]));
    let files = Tablebase::new(files_alone(dir.path()));
    assert_eq!(files.probe_wdl(knights.position()).unwrap(), Wdl::Win);
    let knows_progress = |turn| {
        files
            .rank(&game(&format!("{KNIGHTS} {turn}")), FiftyMoves::default())
            .unwrap()
            .knows_progress()
    };
    assert_eq!(['w', 'b'].map(knows_progress), [false, true]);
    let missing = |text: &str, fifty| match files.outlook(&game(text), fifty) {
        Err(Error::MissingTable(key)) => key.material.to_string(),
        other => panic!("{other:?}"),
    };
    assert_eq!(
        missing(&knights.fen(), FiftyMoves::Measure(Rule::FIFTY_MOVES)),
        "KNNNNNvK"
    );
    assert_eq!(
        missing("7k/7N/8/8/8/8/8/KNNNN3 b", FiftyMoves::default()),
        "KNNNNvK"
    );
    let mate = files.outlook(&game("7k/8/4NN2/4N3/8/8/8/KNN5 w"), FiftyMoves::default());
    assert_eq!(mate.unwrap().sure_mate(), Some(Value::Win(Plies(1))));
}
