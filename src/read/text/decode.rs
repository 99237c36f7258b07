//! From bytes as they were saved to plain text: NFC, `\n` line ends, straight quotes, no entities, ligatures or control characters.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use html_escape::decode_html_entities;
use unicode_normalization::{UnicodeNormalization, is_nfc};

use crate::read::error::Error;

pub const MAX_TEXT: usize = 1 << 20;
/// Enough to hold a text of the greatest size in UTF-16.
pub const MAX_BYTES: usize = 2 * MAX_TEXT + 2;

pub fn too_long() -> Error {
    Error::whole("the puzzle's text is longer than the limit of 1 MiB")
}

pub fn not_text() -> Error {
    Error::whole("this is a binary file, or UTF-16 with no byte-order mark")
        .help(["save the puzzle as plain text in UTF-8"])
}

pub fn decode(bytes: &[u8]) -> Result<String, Error> {
    if bytes.len() > MAX_BYTES {
        return Err(if is_binary(&characters(&bytes[..4096])) { not_text() } else { too_long() });
    }
    clean(&characters(bytes))
}

/// The text, in the encoding of its byte-order mark, or else in the likeliest one.
pub fn characters(bytes: &[u8]) -> Cow<'_, str> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // Without a western hint, "£5" in Windows-1252 is taken for Windows-1250.
    detector.guess(Some(b"uk"), Utf8Detection::Allow).decode(bytes).0
}

fn is_binary(text: &str) -> bool {
    let controls = text.bytes().filter(|&byte| byte < b' ' && !matches!(byte, b'\t'..=b'\r' | 0x1b)).count();
    text.contains('\0') || controls > 2 + text.len() / 50
}

pub fn clean(text: &str) -> Result<String, Error> {
    let is_plain =
        text.bytes().fold(true, |all, byte| all & matches!(byte, b' '..=b'~' | b'\n') & (byte != b'&'));
    if is_plain && text.len() <= MAX_TEXT {
        return Ok(text.into());
    }
    if is_binary(text) {
        return Err(not_text());
    }
    // A value in quotes is spelt as it stands, and so is each clue that names it.
    let is_escaped = |quoted: &str| decode_html_entities(quoted) != quoted;
    let is_literal = text.contains('&')
        && text.lines().flat_map(|line| line.split('"').skip(1).step_by(2)).any(is_escaped);
    let text = if is_literal { text.into() } else { decode_html_entities(text) };
    let (text, mut cleaned) = (text.replace("\r\n", "\n"), String::new());
    for c in text.chars().filter_map(plain) {
        match c {
            // Ligatures. All of NFKC would turn "10²" into "102".
            '\u{fb00}'..='\u{fb06}' => cleaned.extend(c.nfkc()),
            _ => cleaned.push(c),
        }
    }
    let text = if cleaned.is_ascii() || is_nfc(&cleaned) { cleaned } else { cleaned.nfc().collect() };
    if text.len() > MAX_TEXT { Err(too_long()) } else { Ok(text) }
}

fn plain(c: char) -> Option<char> {
    Some(match c {
        '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        '\t' => '\t',
        '‘' | '’' | '‚' | 'ʼ' | '´' => '\'',
        '“' | '”' | '„' => '"',
        '\u{2010}' | '\u{2011}' | '−' => '-',
        // A word processor's bullets, in the private code points of its symbol fonts.
        '\u{f0b7}' | '\u{f0a7}' | '\u{f0d8}' | '\u{f0fc}' | '\u{f076}' => '•',
        '：' => ':',
        '，' | '、' => ',',
        // Marks that are invisible, end a file, or reorder what a terminal shows.
        '\u{1a}' | '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}' => return None,
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => return None,
        _ if c.is_whitespace() => ' ',
        _ if c.is_control() => char::REPLACEMENT_CHARACTER,
        _ => c,
    })
}
