//! Commands that are shown for a user to paste.

use std::ffi::OsStr;

use crate::terminal::printable;

/// The words as one line, which the system's shell takes apart into just those words.
pub fn command(words: impl IntoIterator<Item: AsRef<OsStr>>) -> String {
    Vec::from_iter(words.into_iter().map(|word| quoted(word.as_ref()))).join(" ")
}

fn quoted(word: &OsStr) -> String {
    let is_plain = |symbol: char| symbol.is_alphanumeric() || "/._-:=+".contains(symbol);
    match word.to_str() {
        Some(text) if !text.is_empty() && !text.starts_with('=') && text.chars().all(is_plain) => {
            text.to_owned()
        }
        _ if cfg!(windows) => format!("\"{}\"", word.display()),
        // A message has its command in backticks.
        Some(text) if printable(text) == text && !text.contains('`') => {
            format!("'{}'", text.replace('\'', r"'\''"))
        }
        // A message would show these bytes as escapes, which a shell takes for other text.
        _ => {
            let octal = word.as_encoded_bytes().iter().map(|&byte| match byte {
                b'/' | b'.' | b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' => char::from(byte).into(),
                _ => format!(r"\{byte:03o}"),
            });
            format!("\"$(printf '{}')\"", String::from_iter(octal))
        }
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::ffi::OsStrExt;
    use std::process::Command;

    use super::*;

    #[test]
    fn a_shell_reads_back_every_word_from_what_a_terminal_shows() {
        let words: [&[u8]; 9] = [
            b"--generate=6",
            b"",
            b"Ann's games (2).pgn",
            b"~/$HOME*!",
            b"a\\nb",
            b"-a\tb\nc%s",
            b"`id`",
            b"R\xe9ti",
            b"\xe2\x80\xaex",
        ];
        let line = printable(&command(words.map(OsStr::from_bytes)));
        assert!(line.starts_with("--generate=6 '' ") && !line.contains('`'));
        let script = format!(r"printf '%s\0' {line}");
        let printed = Command::new("sh").args(["-c", &script]).output().unwrap();
        assert_eq!(printed.stdout, [words.join(&0), vec![0]].concat(), "{line}");
    }
}
