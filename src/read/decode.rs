//! From bytes as they were saved to plain text: NFC, `\n` line ends, straight quotes, no control characters.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

use super::Error;

pub const MAX_TEXT: usize = 1 << 20;
/// Enough to hold a text of the greatest size in UTF-16.
pub const MAX_BYTES: usize = 2 * MAX_TEXT + 2;

/// Bytes 0x80 to 0x9F of Windows-1252. The rest are as in Unicode.
const WINDOWS_1252: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";

pub fn too_long() -> Error {
    Error::whole("the puzzle's text is longer than the limit of 1 MiB")
}

pub fn decode(bytes: &[u8]) -> Result<String, Error> {
    if bytes.len() > MAX_BYTES {
        return Err(if is_binary(&characters(&bytes[..4096])) { binary() } else { too_long() });
    }
    clean(characters(bytes).into())
}

/// The text in whichever of UTF-8, UTF-16 and Windows-1252 the bytes are.
pub fn characters(bytes: &[u8]) -> Cow<'_, str> {
    if let Some(unit) = utf16_order(bytes) {
        let units = bytes.chunks_exact(2).map(|pair| unit([pair[0], pair[1]]));
        return char::decode_utf16(units).map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)).collect();
    }
    let bytes = bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes);
    if let Ok(text) = str::from_utf8(bytes) {
        return text.into();
    }
    // Files get pasted together, so each stray byte is read as Windows-1252 by itself.
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        let windows =
            |&byte: &u8| WINDOWS_1252.chars().nth(usize::from(byte) - 0x80).unwrap_or(char::from(byte));
        text.extend(chunk.invalid().iter().map(windows));
    }
    text.into()
}

/// How to read a code unit, if the bytes are UTF-16. With no byte-order mark, ASCII gives it away.
pub fn utf16_order(bytes: &[u8]) -> Option<fn([u8; 2]) -> u16> {
    match bytes {
        [0xFF, 0xFE, ..] | [1..=255, 0, 1..=255, 0, ..] => Some(u16::from_le_bytes),
        [0xFE, 0xFF, ..] | [0, 1..=255, 0, 1..=255, ..] => Some(u16::from_be_bytes),
        _ => None,
    }
}

fn binary() -> Error {
    Error::whole("this is a binary file, not text").help(["save the puzzle as plain text".into()])
}

fn is_binary(text: &str) -> bool {
    let controls = text.bytes().filter(|&byte| byte < b' ' && !b"\t\n\r\x0b\x0c\x1b".contains(&byte)).count();
    text.contains('\0') || controls > 2 + text.len() / 50
}

pub fn clean(text: String) -> Result<String, Error> {
    let text = match super::search::is_plain_ascii(&text) {
        true => text,
        false if is_binary(&text) => return Err(binary()),
        false => text.replace("\r\n", "\n").chars().filter_map(plain).nfc().collect::<String>(),
    };
    if text.len() > MAX_TEXT { Err(too_long()) } else { Ok(text) }
}

fn plain(c: char) -> Option<char> {
    Some(match c {
        '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        '\t' => '\t',
        '‘' | '’' | '‚' | 'ʼ' | '´' => '\'',
        '“' | '”' | '„' => '"',
        '\u{2010}' | '\u{2011}' | '−' => '-',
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
