//! The words and headings that this thread has met, each worked out once. It saves time in a batch,
//! and changes no result.

use std::cell::{Cell, OnceCell, RefCell};

use super::heading::Title;
use super::shelf::Shelf;
use super::token::{Lexeme, Numeral};
use super::units::Unit;
use super::vocabulary::{self, Class, Ending, Entry, NUMBER, UNPLAIN, look_up, root};
use super::word::{Word, is_spelt};
use crate::puzzle::Number;

pub struct Dictionary {
    lexemes: Shelf<Lexeme, 2048>,
    titles: Shelf<Title, 128>,
    /// Roughly how many bytes they take.
    size: Cell<usize>,
    /// The "left" of "left home".
    pub leaving: Lexeme,
}

/// Past this size it starts afresh between puzzles, so a batch takes no more memory as it goes on.
const MAX_SIZE: usize = 400_000;

impl Dictionary {
    /// Lends out this thread's dictionary. The work may borrow it again.
    pub fn with<T>(work: impl FnOnce(&Self) -> T) -> T {
        thread_local!(static DICTIONARY: RefCell<Dictionary> = RefCell::new(Dictionary::new()));
        DICTIONARY.with(|dictionary| {
            let result = work(&dictionary.borrow());
            if let Ok(mut dictionary) = dictionary.try_borrow_mut()
                && dictionary.size.get() > MAX_SIZE
            {
                *dictionary = Self::new();
            }
            result
        })
    }

    #[cold]
    fn new() -> Self {
        let verb = Entry { class: Class::Verb, ending: Ending::Ed, lemma: "leave", ..look_up("left") };
        Self {
            lexemes: Shelf::new(),
            titles: Shelf::new(),
            size: Cell::new(0),
            leaving: lexeme("left", verb),
        }
    }

    /// `written` are the word's ASCII letters, in any case.
    #[inline(always)]
    pub fn known_plain(&self, word: Word, written: &[u8]) -> Option<&Lexeme> {
        self.lexemes
            .get(word, |lexeme| is_spelt(written, &lexeme.spelling))
            .filter(|lexeme| lexeme.traits & UNPLAIN == 0)
    }

    /// `text` is one word, number or sign, in lower case.
    #[inline(always)]
    pub fn look_up(&self, text: &str) -> &Lexeme {
        self.lexemes
            .get(Word::of(text), |lexeme| text.len() <= 8 || *lexeme.spelling == *text)
            .unwrap_or_else(|| self.learn(text))
    }

    #[cold]
    fn learn(&self, text: &str) -> &Lexeme {
        self.grow(text);
        self.lexemes.add(Word::of(text), describe(text))
    }

    pub fn title(&self, heading: &str) -> &Title {
        let key = Word::of(heading);
        self.titles.get(key, |title| *title.written == *heading).unwrap_or_else(|| {
            self.grow(heading);
            self.titles.add(key, Title::new(self, heading))
        })
    }

    fn grow(&self, text: &str) {
        self.size.set(self.size.get() + 150 + 8 * text.len());
    }
}

fn describe(text: &str) -> Lexeme {
    let unlisted = |class| Entry { class, ..Entry::default() };
    match text.as_bytes() {
        b"'s" => lexeme(text, unlisted(Class::Possessive)),
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => {
            let digits = text.trim_end_matches(char::is_alphabetic);
            let number = Number::parse(&digits.replace(',', "").replace(':', "."));
            let numeral = match () {
                () if text.contains(':') => Numeral::Clock,
                () if digits.len() < text.len() => Numeral::Ordinal,
                () => Numeral::Cardinal,
            };
            let plain = lexeme(text, Entry { traits: NUMBER, ..unlisted(Class::Number) });
            Lexeme { number, numeral, initials: number.map_or(plain.initials, |_| [0; 2]), ..plain }
        }
        _ if text.is_empty() || text.starts_with(char::is_alphabetic) => lexeme(text, look_up(text)),
        _ => lexeme(text, unlisted(Class::Symbol)),
    }
}

fn lexeme(text: &str, Entry { class, ending, lemma, synonym, traits, number }: Entry) -> Lexeme {
    let [lemma, synonym] = [lemma, synonym].map(|listed| if listed.is_empty() { text } else { listed });
    let initials = |text: &str| {
        let bytes = u16::from_le_bytes([0, 1].map(|at| text.as_bytes().get(at).copied().unwrap_or(0)));
        bytes.wrapping_mul(40_503).swap_bytes()
    };
    let (word, lemma) = (Word::of(text), Word::of(lemma));
    let initials = if number.is_some() { [0; 2] } else { [text, synonym].map(initials) };
    let third = |text: &str| 1 << (text.as_bytes().get(2).copied().unwrap_or(0) % 16);
    // "ox" and "oxes", "sky" and "skies", "hr" and "hrs".
    let is_loose =
        root(text).len() < 3 || text.len() == 3 && text.ends_with('y') || Unit::named(word).is_some();
    Lexeme {
        thirds: if is_loose || traits & NUMBER != 0 || number.is_some() {
            u16::MAX
        } else {
            third(text) | third(synonym)
        },
        spelling: text.into(),
        word,
        lemma,
        synonym: Word::of(synonym),
        root: Word::of(root(text)),
        initials,
        class,
        ending,
        number: number.map(|(number, _)| Number::whole(number.into())),
        numeral: if matches!(number, Some((_, true))) { Numeral::Ordinal } else { Numeral::Cardinal },
        traits: traits | vocabulary::traits(word, lemma, class) | number.map_or(0, |_| NUMBER),
        topics: OnceCell::new(),
    }
}
