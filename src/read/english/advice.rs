//! Turns a trouble into an error that quotes the clue, names the part, and shows a way out.

use itertools::Itertools;

use super::Reader;
use super::piece::{Cause, Trouble};
use super::sentence::Sentence;
use super::vocabulary::Class;
use crate::puzzle::Category;
use crate::read::error::did_you_mean;
use crate::read::{Error, Span, quote};

impl Reader<'_> {
    /// The part that was the trouble, what was wrong with it, and a listed value that may have been meant.
    fn diagnose(&self, sentence: &Sentence, trouble: Trouble) -> (Span, String, Option<String>) {
        let mut span = if trouble.span == Span::default() { sentence.span } else { trouble.span };
        let puzzle = self.lexicon.puzzle;
        let within = |part: Span| span.start <= part.start && part.end <= span.end;
        let unknown = sentence
            .words()
            .filter(|word| matches!(word.class, Class::Unknown | Class::Number) && within(word.span()));
        let unknown =
            unknown.filter(|word| !self.lexicon.is_listed_word(word)).map(|word| word.span()).collect_vec();
        let names = || puzzle.values().map(|value| puzzle.name(value));
        let with_next = sentence
            .tokens
            .iter()
            .tuple_windows()
            .filter(|(a, b)| unknown.contains(&a.span()) || unknown.contains(&b.span()))
            .map(|(a, b)| a.span().to(b.span()));
        let guess = unknown
            .iter()
            .copied()
            .chain(with_next)
            .take(12)
            .find_map(|span| Some((span, did_you_mean(span.text(sentence.text), names())?)));
        let is_value = matches!(trouble.cause, Cause::NoValue | Cause::UnknownWord | Cause::UnknownRelation)
            && guess.is_some();
        let cause = if is_value { Cause::NoValue } else { trouble.cause };
        let suspect = guess
            .as_ref()
            .map(|guess| guess.0)
            .or(unknown.last().copied())
            .filter(|_| cause == Cause::NoValue);
        span = suspect.unwrap_or(span);
        let part = quote(&span.words(sentence.text));
        let message = match cause {
            Cause::NoValue if suspect.is_some() => format!("{part} is not a listed value"),
            Cause::NoValue => format!("{part} names no listed value"),
            Cause::UnknownWord => format!("{part} is not a listed value, or a word that can be passed over"),
            Cause::UnknownRelation => format!("the meaning of {part} here is not known"),
            Cause::TwoPeople => format!("{part} seems to relate two people, in a way that is not known"),
            Cause::Ambiguous => format!("it is not clear what {part} applies to"),
            Cause::Structure if span == sentence.span => "its parts do not fit any known form of clue".into(),
            Cause::Structure => format!("{part} does not fit with the rest"),
            Cause::Other(why) => format!("at {part}, {why}"),
        };
        (span, message, guess.filter(|_| is_value).map(|guess| guess.1))
    }

    #[cold]
    pub fn refuse_clue(&self, sentence: &Sentence, trouble: Trouble) -> Error {
        let (span, message, guess) = self.diagnose(sentence, trouble);
        let (puzzle, notation) = (self.lexicon.puzzle, self.lexicon.puzzle.notation());
        let fallback = puzzle.categories().map(|category| category.value(0)).chain(puzzle.values());
        let mut values = sentence
            .mentions()
            .map(|(_, value)| value)
            .chain(fallback)
            .unique()
            .map(|value| notation.value(value));
        let a = values.next().unwrap_or_default();
        let b = values.next().unwrap_or_else(|| a.clone());
        let order = match self.scales().first().map(|scale| notation.category(scale.category)) {
            _ if self.has_houses => format!(", `{a} < {b}` or `|{a} - {b}| = 1`"),
            Some(scale) => format!(" or `{scale}({a}) < {scale}({b})`"),
            None => String::new(),
        };
        let restate = format!(
            "restate it in exact notation, such as `{a} = {b}`, `{a} != {b}`{order} (see `zebra help notation`)"
        );
        Error::at(
            span,
            format!("cannot read the clue {}: {message}", quote(&sentence.span.words(sentence.text))),
        )
        .help(guess.into_iter().chain([restate]))
    }

    pub fn refuse_question(&self, sentence: &Sentence, trouble: Trouble) -> Error {
        let (span, message, guess) = self.diagnose(sentence, trouble);
        let puzzle = self.lexicon.puzzle;
        let (first, last) =
            (&puzzle.lists[0].name, puzzle.name(Category::at(puzzle.lists.len() - 1).value(0)));
        let house = if self.has_houses {
            format!(", \"which house has {last}?\" or \"what is the {first} of house 1?\"")
        } else {
            String::new()
        };
        let example = format!("ask, for example, \"what is the {first} of {last}?\"{house}");
        let message = message.replace("any known form of clue", "any known form of question");
        Error::at(span, format!("cannot understand the question: {message}"))
            .help(guess.into_iter().chain([example]))
    }
}
