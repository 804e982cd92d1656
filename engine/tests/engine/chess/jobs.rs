//! Solves that are cancelled, and solves that run side by side.

use std::fs;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;

use fourmen_engine::chess::{
    Board, Error, Folder, Material, Metric, Options, Position, TableKey, Tablebase,
};

#[test]
fn a_cancelled_job_keeps_its_finished_tables_and_can_go_on() {
    let (dir, flag) = (
        tempfile::tempdir().unwrap(),
        Arc::new(AtomicBool::new(false)),
    );
    let (material, board): (Material, Board) = ("KQvKR".parse().unwrap(), "5x5".parse().unwrap());
    let (raise, rounds) = (flag.clone(), Arc::new(Mutex::new(Vec::new())));
    let seen = rounds.clone();
    let options = Options::default().dir(dir.path()).cancel_flag(flag.clone());
    let tablebase = Tablebase::new(options.on_progress(move |progress| {
        let mut seen = seen.lock().unwrap();
        seen.extend((progress.material == material).then_some(progress.rounds));
        raise.fetch_or(seen.len() == 3, SeqCst);
    }));

    assert!(matches!(
        tablebase.generate(material, board),
        Err(Error::Cancelled)
    ));
    assert_eq!(*rounds.lock().unwrap(), [1, 2, 3]);
    let folder = Folder::new(dir.path());
    assert_eq!(
        (
            folder.list().unwrap().len(),
            fs::read_dir(&dir).unwrap().count()
        ),
        (3, 3)
    );
    tablebase
        .probe(&"k4/5/5/5/1Q2K w".parse().unwrap())
        .unwrap();

    flag.store(false, SeqCst);
    tablebase.generate(material, board).unwrap();
    let fresh = Tablebase::default()
        .table(material, board)
        .unwrap()
        .fingerprint();
    assert_eq!(
        folder
            .check(&folder.path_of(TableKey::new(material, board, Metric::Dtm)))
            .unwrap()
            .fingerprint,
        fresh
    );
}

#[test]
fn a_wait_for_another_process_can_be_cancelled() {
    let (dir, flag) = (
        tempfile::tempdir().unwrap(),
        Arc::new(AtomicBool::new(false)),
    );
    let lock = fs::File::create(dir.path().join("KQvK-3x3.partial")).unwrap();
    lock.lock().unwrap();
    let tablebase = Tablebase::new(Options::default().dir(dir.path()).cancel_flag(flag.clone()));
    std::thread::scope(|scope| {
        let job = scope.spawn(|| tablebase.generate("KQK".parse()?, "3x3".parse()?));
        while !dir.path().join("KvK-3x3.dtm").exists() && !job.is_finished() {
            std::thread::yield_now();
        }
        flag.store(true, SeqCst);
        assert!(matches!(job.join().unwrap(), Err(Error::Cancelled)));
    });
    assert!(dir.path().join("KQvK-3x3.partial").exists());
}

#[test]
fn a_small_probe_is_answered_in_the_middle_of_a_five_man_solve() {
    let ((started, has_started), (answered, is_answered)) = (mpsc::channel(), mpsc::channel());
    let is_answered = Mutex::new(is_answered);
    let tablebase = Tablebase::new(Options::default().threads(2).on_progress(move |progress| {
        if progress.material.men() == 5 && progress.rounds == 1 {
            started.send(()).unwrap();
            // Only a probe that waits for this solve meets the limit.
            let answer = is_answered
                .lock()
                .unwrap()
                .recv_timeout(Duration::from_secs(60));
            answer.expect("the small probe waits");
        }
    }));
    let [large, small]: [Position; 2] =
        ["3k/4/1r2/QR1K w", "k4/5/5/5/1Q2K w"].map(|it| it.parse().unwrap());
    std::thread::scope(|scope| {
        scope.spawn(|| tablebase.probe(&large).unwrap());
        has_started.recv().unwrap();
        assert_eq!(
            tablebase.probe(&small).ok(),
            Tablebase::default().probe(&small).ok()
        );
        answered.send(()).unwrap();
    });
}
