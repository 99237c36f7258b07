//! Sets out JSON as lines of "key: value", which are then read as any list is.
//!
//! A parser that follows the standard gives nothing once a quote is out of place. This needs no more than the brackets.

use super::names::Names;
use super::words::{ANSWER, FINAL, LABEL, phrase};
use crate::read::lexicon::token::tokens_of;

/// Outside JSON, only the first two matter.
const MARKS: [char; 10] = ['{', '[', '}', ']', ',', '"', '\'', '/', '#', '\n'];

/// The objects of an array are numbered, and the other members of one share a line.
pub fn plain(names: &Names, text: &str) -> String {
    let (mut plain, mut rest) = (String::new(), text);
    // For each open bracket, how many objects it has held if it is an array.
    let mut open = Vec::<Option<usize>>::new();
    while let Some(at) = rest.find(if open.is_empty() { &MARKS[..2] } else { &MARKS[..] }) {
        let between = &rest[..at];
        plain += if open.is_empty() { between } else { between.trim_start_matches("  ").trim_matches('\t') };
        let (mark, after) = rest[at..].split_at(1);
        let mut length = 0;
        match (mark, open.last_mut()) {
            ("{" | "[", None) if !is_json(&rest[at..]) => plain += mark,
            ("{", Some(Some(count))) => {
                *count += 1;
                end_line(&mut plain);
                plain += &format!("{count}. ");
                open.push(None);
            }
            ("[", Some(None)) => {
                plain.push(' ');
                open.push(Some(0));
            }
            ("{" | "[", outer) => {
                end_line(&mut plain);
                // A fence parts it from any list before it.
                plain += if outer.is_none() { "```\n" } else { "" };
                open.push((mark == "[").then_some(0));
            }
            ("}" | "]", _) => {
                end_line(&mut plain);
                open.pop();
            }
            (",", Some(Some(_))) if !plain.ends_with('\n') => plain += ", ",
            ("\n", _) if plain.ends_with(' ') => {}
            ("," | "\n", _) => end_line(&mut plain),
            ("/" | "#", _) if mark == "#" && after.starts_with(' ') || after.starts_with(['/', '*']) => {
                length = after.find('\n').unwrap_or(after.len());
                let words = names.words(&after[..length]);
                let matters = words.iter().any(|word| !word.values.is_empty() || word.doubts());
                plain += if matters { &after[..length] } else { "" };
            }
            ("\"" | "'", _) if !plain.ends_with(char::is_alphabetic) => {
                let string;
                (string, length) = self::string(&rest[at..]);
                let is_answer = after[length..].starts_with(':')
                    && tokens_of(&string).chunks(1).all(|word| phrase(word).1 & (ANSWER | FINAL) != 0);
                plain += if is_answer { LABEL.trim_end_matches(':') } else { &string };
            }
            _ => plain += mark,
        }
        rest = &after[length..];
    }
    plain + rest
}

fn end_line(text: &mut String) {
    text.truncate(text.trim_end_matches(' ').len());
    text.extend((!text.ends_with('\n')).then_some('\n'));
}

/// Whether the brackets at the start lead to a string or a key, unlike those of "[Ben]" and "{cat, dog}".
fn is_json(text: &str) -> bool {
    let inner: String =
        text.chars().take(200).skip_while(|&c| c.is_whitespace() || "{[".contains(c)).collect();
    let after_key = inner.trim_start_matches(|c: char| c.is_alphanumeric() || " _".contains(c));
    inner.starts_with(['"', '\'', '/']) || text.starts_with("[[") || after_key.starts_with(':')
}

/// The string that the text starts with, and its length after the first quote. It ends with its line at the latest.
fn string(text: &str) -> (String, usize) {
    let mut characters = text.char_indices().skip(1);
    while let Some((at, c)) = characters.next() {
        let closes = text.starts_with(c) && (c == '"' || !text[at + 1..].starts_with(char::is_alphabetic));
        if closes || c == '\n' {
            let raw = || text[1..at + usize::from(!closes)].replace('\\', "");
            return (serde_json::from_str(&text[..=at]).unwrap_or_else(|_| raw()), at);
        } else if c == '\\' {
            characters.next();
        }
    }
    // The text was cut short, so what the string would have said is open.
    ("?".into(), text.len() - 1)
}
