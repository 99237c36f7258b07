//! Every word that this thread has met, looked up once. It saves time, and changes no result.

use std::cell::{Cell, OnceCell, RefCell};

use super::token::{Lexeme, Numeral};
use super::vocabulary::{self, Class, Entry, NUMBER, look_up, root};
use super::word::Word;
use crate::puzzle::Number;

/// A hash table that only grows, so that tokens can point into it.
pub struct Dictionary {
    slots: Box<[Link; SLOTS]>,
    len: Cell<usize>,
    /// The "left" of "left home".
    pub leaving: Lexeme,
}

type Link = OnceCell<Box<Node>>;

struct Node {
    lexeme: Lexeme,
    next: Link,
}

/// Past this many words it starts afresh between puzzles, so a batch takes no more memory as it goes on.
const SLOTS: usize = 1 << 11;

impl Dictionary {
    /// Lends out this thread's dictionary. The work may borrow it again.
    pub fn with<T>(work: impl FnOnce(&Self) -> T) -> T {
        thread_local!(static DICTIONARY: RefCell<Dictionary> = RefCell::new(Dictionary::new()));
        DICTIONARY.with(|dictionary| {
            let result = work(&dictionary.borrow());
            if let Ok(mut dictionary) = dictionary.try_borrow_mut()
                && dictionary.len.get() > SLOTS
            {
                *dictionary = Self::new();
            }
            result
        })
    }

    #[cold]
    fn new() -> Self {
        let verb =
            Entry { class: Class::Verb, ending: vocabulary::Ending::Ed, lemma: "leave", ..look_up("left") };
        Self {
            slots: Box::new([const { Link::new() }; SLOTS]),
            len: Cell::new(0),
            leaving: lexeme("left", verb),
        }
    }

    #[inline(always)]
    pub fn known(&self, word: Word) -> Option<&Lexeme> {
        let mut node = self.slots[word.slot(SLOTS)].get()?;
        while node.lexeme.word != word {
            node = node.next.get()?;
        }
        Some(&node.lexeme)
    }

    /// `text` is one word, number or sign, in lower case.
    pub fn look_up(&self, text: &str) -> &Lexeme {
        self.known(Word::of(text)).unwrap_or_else(|| self.learn(text))
    }

    #[cold]
    fn learn(&self, text: &str) -> &Lexeme {
        let mut link = &self.slots[Word::of(text).slot(SLOTS)];
        while let Some(node) = link.get() {
            link = &node.next;
        }
        self.len.set(self.len.get() + 1);
        &link.get_or_init(|| Box::new(Node { lexeme: describe(text), next: Link::new() })).lexeme
    }
}

/// One link at a time, so that a long chain cannot overflow the stack.
impl Drop for Dictionary {
    fn drop(&mut self) {
        for slot in self.slots.iter_mut() {
            let mut link = slot.take();
            while let Some(mut node) = link {
                link = node.next.take();
            }
        }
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
    let initials =
        |text: &str| u16::from_le_bytes([0, 1].map(|at| text.as_bytes().get(at).copied().unwrap_or(0)));
    let (word, lemma) = (Word::of(text), Word::of(lemma));
    Lexeme {
        spelling: text.into(),
        word,
        lemma,
        synonym: Word::of(synonym),
        root: Word::of(root(text)),
        initials: if number.is_some() { [0; 2] } else { [text, synonym].map(initials) },
        class,
        ending,
        number: number.map(|(number, _)| Number::whole(number.into())),
        numeral: if matches!(number, Some((_, true))) { Numeral::Ordinal } else { Numeral::Cardinal },
        traits: traits | vocabulary::traits(word, lemma, class) | number.map_or(0, |_| NUMBER),
        topics: OnceCell::new(),
    }
}
