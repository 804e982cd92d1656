use crate::user::{Run, User};

fn play(arguments: &str, typed: impl AsRef<[u8]>) -> Run {
    let command = format!("chomp {arguments} --play");
    User::new().feed(&command, typed).succeeds()
}

#[test]
fn the_right_bites_beat_the_computer() {
    play("2x3", "2,3\n1 3\n(1,2)\n").prints("The computer has no safe bite. You win.");
}

#[test]
fn one_wrong_bite_loses() {
    (play("2x2", "1,2\n").prints("The computer bites (2,1)."))
        .prints("You have no safe bite. The computer wins.");
}

#[test]
fn the_computer_can_move_first() {
    (play("5x5 --second", "hint\nundo\n").prints("The computer bites (2,2)."))
        .prints("Every bite loses")
        .prints("nothing to undo")
        .prints("unfinished");
}

#[test]
fn a_mistyped_bite_asks_again() {
    let game = play("2x2", b"two\n\xff\x1b[2J\n9,9\n1,1\n2,2,2\n\n2,2\n1,2\n");
    assert_eq!(game.stdout.matches("Try again").count(), 5);
    assert!(!game.stdout.contains('\x1b'));
    (game
        .prints("no chocolate at (9,9)")
        .prints("would eat the poison"))
    .prints("You win.");
}

#[test]
fn undo_takes_back_both_bites() {
    let game = play("8x10", "8,10\nundo\nhint\nquit\n");
    game.prints("Bite (4,9) or (5,6) to win.");
}

#[test]
fn two_people_take_turns_and_undo_one_bite() {
    (play("2x2 --two-players", "2,2\n1,2\nundo\n2,1\n1,2\n"))
        .prints("Player 2> 2,1")
        .prints("Player 2 has no safe bite. Player 1 wins.");
}

#[test]
fn two_people_can_play_a_bar_that_cannot_be_solved() {
    (play("40x40 --two-players", "hint\n1,2\n2,1\n").prints("No hint: too large"))
        .prints("Player 2 wins.");
}

#[test]
fn variants_are_played_by_their_own_rules() {
    play("1x3 --misere", "1,3\n").prints("You have no safe bite. You win.");
    play("1x1", "").prints("The computer wins.");
    play("2x2 --partisan", "1,2\n2,2\n2,1\n")
        .prints("only Right may bite at (1,2)")
        .prints("You (Left) win.");
    play("2x3 --poison 2,2", "1,2\n1,3\n")
        .prints("would eat the poison")
        .prints("You win.");
    play("1x2 --slip 1", "hint\n1,2\n")
        .prints("100.00%")
        .prints("slips, and lands on (1,2)");
    play("2x2x2", "hint\n").prints("Bite (2,2,2) to win.");
}
