//! Chomp at its limits, and the small accessors that no answer depends on.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::Duration;

use fourmen_engine::chomp::{Error, Game, Options, Position, Probability, Rules, Solver};

fn game(start: &str) -> Game {
    Game::new(start.parse().unwrap(), Rules::default()).unwrap()
}

#[test]
fn the_bites_to_a_grundy_value_leave_exactly_that_value() {
    // One row is a Nim heap: n cells beside the poison are worth n.
    let game = game("1x5");
    let grundy = game.grundy(&Options::default()).unwrap();
    let bites_to = |value| grundy.bites_to(game.start(), value).unwrap();
    assert_eq!(bites_to(2), ["1,4".parse().unwrap()]);
    assert_eq!(bites_to(4), []);
}

#[test]
fn the_longest_side_is_the_same_for_rows_and_columns() {
    const LONGEST: u32 = 1_000_000;
    let column = |cells| Position::from_rows(&vec![1; cells as usize]).map(drop);
    let row = |cells| Position::from_rows(&[cells]).map(drop);
    assert_eq!([row(LONGEST), column(LONGEST)], [Ok(()), Ok(())]);
    assert_eq!(row(LONGEST + 1), Err(Error::Oversized));
    assert_eq!(column(LONGEST + 1), Err(Error::Oversized));
}

#[test]
fn a_share_of_trials_is_rounded_down() {
    let share = |text: &str, trials| text.parse::<Probability>().unwrap().in_trials(trials);
    assert_eq!(share("5/6", 100), 83);
    assert_eq!(share("0", 100), 0);
    assert_eq!(share("1", u64::MAX), u64::MAX);
}

#[test]
fn the_chosen_solver_fits_wherever_the_general_one_does() {
    for game in ["5,3,2", "9,5,3,2,1,1,1,1", "20,4,2,1,1,1,1,1"].map(game) {
        for limit in (6..24).map(|power| 1 << power) {
            let fits = |solver| game.solve(&Options::default().solver(solver).memory_limit(limit));
            assert!(
                fits(Solver::Fastest).is_ok() || fits(Solver::General).is_err(),
                "{} in {limit} bytes",
                game.start()
            );
        }
    }
}

#[test]
fn the_memory_estimate_of_a_large_square_follows_its_p_positions() {
    // C(50, 25) positions, about one in 400 of them lost, at two bytes each: 630 GB.
    let options = Options::default().threads(1).memory_limit(1 << 30);
    let refusal = game("25x25").solve(&options).err().unwrap().to_string();
    let (before, _) = refusal.split_once(" GB").expect(&refusal);
    let gigabytes: f64 = before.rsplit(' ').next().unwrap().parse().unwrap();
    assert!((600.0..800.0).contains(&gigabytes), "{refusal}");
}

#[test]
fn a_limit_beyond_the_machine_does_not_let_a_hopeless_game_start() {
    let options = Options::default().memory_limit(u64::MAX);
    for start in ["7x7x7", "32x32"] {
        let refusal = game(start).solve(&options).err();
        assert!(matches!(refusal, Some(Error::TooLarge { .. })), "{start}");
    }
}

#[test]
fn every_solver_stops_when_it_is_cancelled() {
    for (bar, solver) in [
        ("3x90", Solver::Sweep),
        ("13x13", Solver::Sweep),
        ("8x8", Solver::General),
    ] {
        let (game, flag) = (
            Game::new(bar.parse().unwrap(), Rules::default()).unwrap(),
            AtomicBool::new(false),
        );
        let raise = |_, _| flag.store(true, SeqCst);
        let options = Options::default()
            .solver(solver)
            .on_progress(&raise)
            .cancel_flag(&flag);
        assert_eq!(game.solve(&options).err(), Some(Error::Cancelled), "{bar}");
    }
}

#[test]
fn a_solid_position_is_read_from_the_text_that_it_prints_as() {
    for start in ["2x3x2", "3x2x1", "2x2x2x2"].map(game) {
        let grundy = start.grundy(&Options::default()).unwrap();
        // One layer alone reads as the flat position that it is.
        for (position, _) in grundy.all().filter(|(position, _)| position.sides()[0] > 1) {
            assert_eq!(position.to_string().parse(), Ok(position));
        }
    }
    let most_rows = format!("{}1/1", "1,".repeat(2047));
    assert_eq!(most_rows.parse::<Position>().unwrap().sides(), [2, 2048, 1]);
    assert_eq!("2, 2 / 1".parse::<Position>(), "2,2/1,0".parse());
    for (text, cause) in [
        ("2,1/2,2", "row 4 has 2 cells after a row of 1"),
        ("2/1,1", "row 4 has 1 cells after a row of 0"),
        ("2,2/", "cannot read"),
        ("0/0", "empty"),
        (&format!("{}/1", "1,".repeat(4096) + "1"), "too large"),
        (&format!("1{}1", "/".repeat(60_000)), "60002 dimensions"),
        (
            &format!("{}2", "1x".repeat(59_999)),
            "60000 dimensions, and the limit is 1000",
        ),
    ] {
        let error = text.parse::<Position>().unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

/// The forecast is a count of steps, so it shows the work without a clock.
fn forecast(start: &str) -> Duration {
    let (time, cancel) = (Mutex::new(None), AtomicBool::new(true));
    let tell = |forecast| *time.lock().unwrap() = Some(forecast);
    let outcome = game(start).solve(&Options::default().on_forecast(&tell).cancel_flag(&cancel));
    assert_eq!(outcome.err(), Some(Error::Cancelled));
    time.into_inner().unwrap().unwrap()
}

#[test]
fn the_work_does_not_depend_on_which_side_is_the_longest() {
    assert_eq!(forecast("1024x1x1"), forecast("1x1x1024"));
    assert_eq!(forecast("2x40x2"), forecast("2x2x40"));
    assert!(forecast("2x2x40") > forecast("2x2x20"));
}

#[test]
fn a_long_job_is_forecast_before_it_starts() {
    let hook = |arm: usize| forecast(&format!("{arm}{}", ",1".repeat(arm - 1)));
    assert!(hook(1000) > Duration::from_secs(600) && hook(50) < Duration::from_secs(1));
    // The larger square has fifteen times the positions.
    assert!(forecast("16x16") > forecast("14x14") * 10);
}
