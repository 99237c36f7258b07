//! Questions: whose house they are about, and what they ask of it.

use itertools::Itertools;

use super::Reader;
use super::link::{Described, Standing};
use super::piece::{Cause, Join, Piece, Thing, Trouble, split_words, trouble};
use super::prose::QUESTION_WORDS;
use super::resolve::Resolved;
use super::sentence::Sentence;
use super::token::Token;
use super::units::{self, AGE, Dimensions, LENGTH, MASS, MONEY, WHEN};
use super::vocabulary::Class;
use super::word::any;
use super::words::{HOME, NATIONALITY};
use crate::puzzle::{Category, House, Lookup, Query, Subject};

impl Reader<'_> {
    pub fn query(&self, sentence: &Sentence) -> Result<Query, Trouble> {
        let mut resolved = Resolved::default();
        self.resolve(sentence, &mut resolved)?;
        if let Some((at, ..)) = resolved.open.first() {
            return trouble(
                &resolved.pieces[*at..=*at],
                Cause::Other("this has more than one meaning".into()),
            );
        }
        if let (&[(at, kind)], false) =
            (&resolved.spare[..], resolved.pieces.iter().any(|piece| piece.thing().is_some()))
        {
            resolved.pieces[at].kind = kind;
        }
        let pieces = resolved.pieces.into_iter().filter(|piece| !piece.is(Join::Stop)).collect_vec();
        let (before, rest) = split_words(&pieces);
        let Some((thing, after)) =
            rest.split_first().and_then(|(first, after)| Some((first.thing()?, after)))
        else {
            return if rest.is_empty() {
                trouble(before, Cause::NoValue)
            } else {
                trouble(&rest[..1], Cause::UnknownRelation)
            };
        };
        let subject = match thing {
            Thing::Value(value) => Some(Subject::Value(value)),
            Thing::Houses(houses) => houses.only().map(|house| Subject::House(House::at(house))),
        };
        let start = before.iter().take(2).position(|word| word.token.is(QUESTION_WORDS));
        let (Some(subject), Some(start), true) = (subject, start, after.iter().all(Piece::is_word)) else {
            return trouble(&pieces, Cause::Structure);
        };

        let opening = before[start..].iter().take_while_inclusive(|word| word.token.is(any!("how"))).count();
        let (asked, before) = before[start..].split_at(opening);
        self.check_words(&pieces[start + opening..])?;
        // Nobody drinks the zebra.
        let is_foreign = |verb: &&Piece| {
            let suits = |category| self.lexicon.heading(category).pull(&[verb.token]) > 0;
            verb.token.lemma.is(any!("drink smoke eat"))
                && matches!(thing, Thing::Value(value) if !suits(value.category))
                && self.lexicon.puzzle.categories().any(suits)
        };
        if let Some(verb) = before.iter().find(is_foreign).filter(|_| asked[0].token.word == "who") {
            return trouble(&[*verb], Cause::UnknownRelation);
        }
        let phrase = &Described { before, thing, after };
        let wanted = self.wanted(asked, phrase).ok_or_else(|| Trouble {
            span: sentence.span,
            cause: Cause::Other("it is not clear what this asks for".into()),
        })?;
        match asked[0].token.is(any!("who whom")) {
            true => self.check_link(Standing::Role, phrase)?,
            // What follows "what" is checked by finding its category. Only the description is left.
            false => {
                let description =
                    before.iter().rposition(|word| word.token.class == Class::Person).unwrap_or(before.len());
                self.check_description(&Described { before: &before[description..], ..*phrase })?;
                let is_asked = |word: &&Piece| {
                    word.token.class == Class::Unknown
                        && !self.is_familiar(word.token)
                        && !self.lexicon.is_listed_word(word.token)
                };
                if let Some(word) = before[..description].iter().chain(after.iter().skip(1)).find(is_asked) {
                    return trouble(&[*word], Cause::UnknownWord);
                }
            }
        }
        Ok(Query::Lookup(Lookup { subject, wanted }))
    }

    /// The category that is asked for, or `Some(None)` for the house.
    fn wanted(&self, asked: &[Piece], phrase: &Described) -> Option<Option<Category>> {
        let (question, last) = (asked[0].token.text(), asked[asked.len() - 1].token);
        let own = if let Thing::Value(value) = phrase.thing { Some(value.category) } else { None };
        let categories = || self.lexicon.puzzle.categories();
        let only = |test: &dyn Fn(Category) -> bool| {
            categories().filter(|&category| test(category)).exactly_one().ok()
        };
        let measuring = |dimensions: Dimensions| {
            only(&|category| {
                self.scales()
                    .iter()
                    .any(|scale| scale.category == category && scale.dimensions & dimensions != 0)
            })
        };

        let words = phrase.before.iter().map(|word| word.token).collect_vec();
        let described = words.iter().position(|word| word.class == Class::Relative).unwrap_or(words.len());
        let outside = words[..described]
            .iter()
            .copied()
            .chain(phrase.after.iter().map(|word| word.token))
            .collect_vec();
        let is_frame = |word: &&Token| {
            word.class == Class::Be || word.is(any!("the of kind type sort brand favorite favourite"))
        };
        let named = words[..described]
            .iter()
            .copied()
            .skip_while(is_frame)
            .enumerate()
            .take_while(|(at, word)| !word.is_grammar() && (*at == 0 || !word.is_verb()) || word.word == "of")
            .map(|(_, word)| word)
            .collect_vec();
        let best = |words: &[&Token], others_only: bool| {
            let pull = |category| {
                self.lexicon.heading(category).pull(words)
                    + usize::from(words.iter().any(|word| word.is_verb() && self.is_said_of(word, category)))
            };
            let pulled = categories()
                .filter(|&category| pull(category) > 0 && (!others_only || Some(category) != own));
            pulled.max_set_by_key(|&category| pull(category)).into_iter().exactly_one().ok()
        };
        let is_place = |word: &&Token| self.row.is_place_noun(word) || word.is(any!("number of"));
        let is_person = |word: &&Token| matches!(word.class, Class::Person | Class::Kin);
        let lives = outside.iter().any(|word| word.class == Class::Dwell);
        let is_heading = |word: &&Token| {
            categories().any(|category| {
                self.lexicon.heading(category).name.iter().all(|name| super::heading::is_akin(name, word))
            })
        };
        let without_house = outside
            .iter()
            .copied()
            .filter(|word| word.class != Class::House && !word.is(any!("owner owners")))
            .collect_vec();
        match question {
            "who" | "whom" | "whose" => Some(self.who()),
            "where"
                if self.has_houses
                    && (lives
                        || outside.iter().all(|word| {
                            !word.is_verb()
                                || word.class == Class::Be
                                || word.ending == super::vocabulary::Ending::Ed
                        }) && !outside.iter().any(|word| word.word == "from")) =>
            {
                Some(None)
            }
            "where" => only(&|category| self.lexicon.heading(category).is(HOME)).map(Some),
            "when" => measuring(WHEN).map(Some),
            "how" => {
                let sizes = [(any!("old"), AGE), (any!("tall long far"), LENGTH), (any!("heavy"), MASS)]
                    .into_iter()
                    .find(|(words, _)| last.is(*words));
                let by_verb = outside.iter().fold(0, |all, word| all | units::measured_by(word));
                let amount = || {
                    best(&outside, true)
                        .or_else(|| measuring(by_verb & (MONEY | MASS)))
                        .filter(|_| last.is(any!("much many")))
                };
                sizes.map_or_else(amount, |(_, dimensions)| measuring(dimensions)).map(Some)
            }
            _ if !named.is_empty() && named.iter().all(is_place) && !named.iter().any(is_heading) => {
                Some(None)
            }
            _ if named.iter().any(is_person) && best(&named, false).is_none() => Some(self.who()),
            _ if named.iter().any(|word| word.lemma.is(any!("name"))) && best(&named, false).is_none() => {
                None
            }
            _ if named.is_empty() || words[0].is_grammar() && words[0].class != Class::Be => {
                best(&without_house, true).map(Some)
            }
            _ => best(&named, false)
                .or_else(|| best(&without_house, true).filter(|_| words[0].class == Class::Be))
                .map(Some),
        }
    }

    /// "Who" is answered by the name, else the nationality, else the house number.
    fn who(&self) -> Option<Category> {
        let find = |test: &dyn Fn(&super::heading::Heading) -> bool| {
            self.lexicon.headings.iter().position(test).map(Category::at)
        };
        find(&|heading| heading.is_name && heading.name.len() == 1)
            .or_else(|| {
                find(&|heading| {
                    heading.name.len() == 1
                        && heading.name[0].class == Class::Person
                        && !(self.has_houses && heading.name[0].is(any!("child children")))
                })
            })
            .or_else(|| {
                find(&|heading| {
                    heading.is_name
                        && heading.name.iter().all(|word| {
                            word.class != Class::Kin && word.class != Class::Possessive && word.lemma != "pet"
                        })
                })
            })
            .or_else(|| find(&|heading| heading.is(NATIONALITY)))
    }
}
