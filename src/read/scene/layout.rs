//! Reads the layout of the places from the phrases of the story.

use itertools::Itertools;

use super::gather::Numbering;
use super::model::{Kind, Places};
use super::phrases::{LAST, Phrase, Says};
use super::run::Shape;
use super::story::{Role, Sentence, Values};
use super::token::Token;
use super::{ends, rows};
use crate::read::document::words::{Class, singular};
use crate::read::error::{Error, Span};

/// What the story says of the layout.
#[derive(Default)]
pub struct Layout {
    pub places: Places,
    /// The kinds that the story states, and those that its setting only suggests.
    stated: Vec<Kind>,
    suggested: Vec<Kind>,
    /// The side on which place 1 lies, each time that the story gives it.
    starts: Vec<(&'static str, Span)>,
    /// The ways in which people face.
    faces: Vec<(Says, Span)>,
    /// The number that the story gives the ground floor.
    pub ground: Option<usize>,
    size: usize,
}

/// Each side, with the words for it and the side across from it.
const SIDES: [(&str, &[&str], &str); 6] = [
    ("left", &["left", "leftmost"], "right"),
    ("right", &["right", "rightmost"], "left"),
    ("top", &["top", "topmost", "uppermost", "highest", "downward", "downwards"], "bottom"),
    ("bottom", &["bottom", "bottommost", "lowermost", "lowest", "ground", "upward", "upwards"], "top"),
    ("front", &["front"], "back"),
    ("back", &["back", "rear"], "front"),
];

impl Layout {
    pub fn read(
        sentences: &mut [Sentence],
        values: &Values,
        numbering: &Numbering,
        size: usize,
    ) -> Result<Self, Error> {
        let places =
            Places { noun: numbering.noun.clone(), is_numbered: numbering.is_numbered, ..Places::default() };
        let mut layout = Self { places, size, ..Self::default() };
        let is_heard = |sentence: &Sentence| {
            sentence.role == Role::Task
                || sentence.has_list
                || !sentence.names_a_value(values)
                || sentence.role == Role::Story && sentence.counts.iter().any(|count| count.number == size)
        };
        let heard = sentences.iter().map(is_heard).collect_vec();
        for (sentence, _) in sentences.iter_mut().zip(&heard).filter(|pair| *pair.1) {
            layout.count(sentence);
            for phrase in sentence.phrases.clone() {
                if layout.setting(sentence, &phrase)? {
                    sentence.take(phrase.tokens);
                }
            }
        }
        for (sentence, _) in sentences.iter_mut().zip(&heard).filter(|pair| *pair.1) {
            if sentence.role == Role::Task || sentence.names_a_value(values) && !sentence.has_list {
                continue;
            }
            if let Some(Kind::Rows(count)) = layout.kind() {
                rows::read(sentence, &mut layout.places, count, size)?;
            }
            layout.direction(sentence);
            layout.take_opposites(sentence);
        }
        layout.settle()?;
        Ok(layout)
    }

    /// The most telling of the kinds that the story states.
    pub fn kind(&self) -> Option<Kind> {
        let rank = |kind: &Kind| match kind {
            Kind::Rows(_) => 0,
            Kind::Circle => 1,
            Kind::Floors => 2,
            Kind::Queue => 3,
            Kind::Row => 4,
            Kind::Race => 5,
            Kind::Sequence => 6,
        };
        self.stated.iter().copied().min_by_key(rank)
    }

    /// What the setting suggests. A contest is a race only if its clues `rank` those in it.
    pub fn suggested(&self, rank: bool) -> Option<Kind> {
        let kinds = if rank {
            [Kind::Race, Kind::Row, Kind::Sequence]
        } else {
            [Kind::Row, Kind::Sequence, Kind::Race]
        };
        kinds.into_iter().find(|kind| self.suggested.contains(kind))
    }

    /// Whether four people sit at a table whose shape is not given.
    pub fn has_table(&self) -> bool {
        self.suggested.contains(&Kind::Circle)
    }

    pub fn faces(&self, way: Says) -> Option<Span> {
        self.faces.iter().find(|face| face.0 == way).map(|face| face.1)
    }

    pub fn state(&mut self, kind: Kind) {
        self.stated.push(kind);
    }

    /// Accounts for "five friends" and "five chairs".
    fn count(&mut self, sentence: &mut Sentence) {
        for at in 0..sentence.tokens.len() {
            let is_all = at > 0
                && sentence.tokens[at - 1].is("the these all")
                && sentence.tokens[at].cardinal() == Some(self.size);
            sentence.used[at] |= is_all;
        }
        for count in sentence.counts.clone().into_iter().filter(|count| count.number == self.size) {
            let noun = &sentence.tokens[count.words.end - 1];
            if sentence.role == Role::Clue && (sentence.has_word("between") || count.at > 2) {
                continue;
            }
            if noun.has(Class::PLACE | Class::TIME) && !noun.is("years home") {
                let is_firm = noun.is("seats chairs positions lanes");
                if self.places.noun.is_none() || is_firm && !self.places.is_numbered {
                    self.places.noun = Some(singular(&noun.lower));
                }
                self.stated.extend(is_firm.then_some(Kind::Row));
                self.suggested.push(if noun.has(Class::PLACE) { Kind::Row } else { Kind::Sequence });
            }
            sentence.take(count.at..count.at + 1);
            sentence.has_scene = true;
        }
    }

    /// Takes in a phrase about the kind of layout, and says whether it is accounted for.
    fn setting(&mut self, sentence: &mut Sentence, phrase: &Phrase) -> Result<bool, Error> {
        let is_of_all = || {
            sentence.has_list
                || sentence.has_word("they all")
                || sentence.counts.iter().any(|count| count.number == self.size)
                || sentence.tokens[..phrase.tokens.end]
                    .iter()
                    .any(|token| token.has(Class::PLACE) && token.has(Class::PLURAL))
        };
        let numbers = phrase
            .numbers
            .iter()
            .map(|&number| if number == LAST { self.size } else { number })
            .collect_vec();
        let is_task = sentence.role == Role::Task;
        let is_a_ranking = || {
            let words = &sentence.tokens[phrase.tokens.start.saturating_sub(1)..];
            matches!(words, [inside, _, order, of, ..] if inside.is("in") && order.is("order") && of.is("of"))
        };
        let kind = match phrase.says {
            Says::Abreast | Says::Neighbouring if !is_of_all() => return Ok(false),
            // "In the order of their ages" is a clue.
            Says::Sequence | Says::MaybeSequence if is_a_ranking() => return Ok(false),
            Says::Row | Says::Abreast => Kind::Row,
            Says::Neighbouring if sentence.tokens[phrase.tokens.end - 1].is("slots tracks") => Kind::Sequence,
            Says::Neighbouring => Kind::Row,
            Says::Square if self.size != 4 => {
                return Err(Error::at(
                    sentence.span,
                    "a table with corners is read only for four people, one on each side",
                ));
            }
            Says::Circle if sentence.has_word("rectangular") && self.size != 4 => return Ok(false),
            Says::Circle | Says::Square => Kind::Circle,
            Says::Wrap if self.size > 2 && numbers.iter().sorted().eq([&1, &self.size]) => Kind::Circle,
            Says::Clockwise | Says::Anticlockwise
                if sentence.has_word("numbered numbers numbering numbered")
                    || sentence.runs.iter().any(|run| run.numbers().is_some()) =>
            {
                self.places.anticlockwise = phrase.says == Says::Anticlockwise;
                Kind::Circle
            }
            Says::Rows if sentence.tokens[phrase.tokens.end - 1].is("side") => {
                if 2 * numbers[0] != self.size || self.size < 6 && sentence.says(Says::Square) {
                    return Ok(false);
                }
                self.places.from_top = true;
                Kind::Rows(2)
            }
            Says::Rows if numbers[0] > 1 && self.size.is_multiple_of(numbers[0]) => {
                self.places.from_top = true;
                Kind::Rows(numbers[0])
            }
            Says::Rows if numbers[0] == 1 => Kind::Row,
            Says::Rows if !is_task => {
                return Err(Error::at(
                    sentence.span,
                    format!("{} places do not make {} rows of one length", self.size, numbers[0]),
                ));
            }
            Says::Floors
                if sentence.counts.iter().any(|count| {
                    count.words.end == phrase.tokens.end
                        && count.number < self.size
                        && self.size.is_multiple_of(count.number)
                }) && !is_task =>
            {
                let help = "if each floor has several places, set them out as in `two rows of three`".into();
                return Err(Error::at(sentence.span, "there are fewer floors than places").help([help]));
            }
            Says::Floors => {
                let noun =
                    sentence.tokens[phrase.tokens.clone()].iter().find(|token| token.has(Class::PLACE));
                self.places.noun = noun.map(|noun| singular(&noun.lower)).or(self.places.noun.take());
                Kind::Floors
            }
            Says::Queue => Kind::Queue,
            Says::Race | Says::Sequence if is_task => {
                return self.suggest(if phrase.says == Says::Race { Kind::Race } else { Kind::Sequence });
            }
            Says::Sequence if sentence.says(Says::Numbered) && phrase.tokens.len() == 1 => {
                return self.suggest(Kind::Sequence);
            }
            Says::Race => Kind::Race,
            Says::Sequence => Kind::Sequence,
            Says::Table if self.size == 4 => return self.suggest(Kind::Circle),
            Says::MaybeRace => return self.suggest(Kind::Race),
            Says::MaybeRow => return self.suggest(Kind::Row),
            Says::MaybeSequence => return self.suggest(Kind::Sequence),
            Says::Inward | Says::Outward | Says::Across | Says::North | Says::South if !is_task => {
                let is_of_some =
                    sentence.tokens[..phrase.tokens.start].iter().enumerate().any(|(at, token)| {
                        token.is("some others rest half not")
                            || token.cardinal().is_some_and(|number| number < self.size)
                                && !sentence.used[at]
                                && phrase.says != Says::Across
                                && !sentence.says(Says::Numbered)
                    });
                let is_of_rows = sentence.says(Says::Rows) || sentence.has_word("rows");
                if is_of_some || phrase.says == Says::Across && !is_of_rows && !sentence.says(Says::Circle) {
                    return Ok(false);
                }
                self.faces.push((phrase.says, sentence.span));
                sentence.has_scene = true;
                return Ok(true);
            }
            Says::Numbered => {
                self.places.is_numbered |= !is_task;
                let noun =
                    sentence.tokens[..phrase.tokens.start].iter().rfind(|token| token.has(Class::PLACE));
                self.places.noun = self.places.noun.take().or(noun.map(|noun| singular(&noun.lower)));
                sentence.has_scene |= noun.is_some();
                return Ok(noun.is_some()
                    || sentence.has_scene
                    || sentence.has_list
                    || sentence.has_word("they row"));
            }
            _ => return Ok(false),
        };
        self.stated.push(kind);
        sentence.has_scene = true;
        Ok(true)
    }

    fn suggest(&mut self, kind: Kind) -> Result<bool, Error> {
        self.suggested.push(kind);
        Ok(true)
    }

    /// Takes in where place 1 lies.
    fn direction(&mut self, sentence: &mut Sentence) {
        let names_them = sentence.runs.iter().any(|run| {
            run.items.len() == self.size
                && run.numbers().is_none()
                && !run.items[0].starts_with("first")
                && sentence.used[run.tokens.start]
        });
        let is_of_places = sentence.says(Says::Unordered)
            || sentence.runs.iter().any(|run| run.shape == Shape::Range && sentence.used[run.tokens.start])
            || !sentence.counts.is_empty()
                && sentence
                    .runs
                    .first()
                    .is_some_and(|run| sentence.tokens[run.tokens.end..].iter().any(|token| token.is("up")))
            || sentence.has_word("numbered numbers ranked ranks rank ordered positions runs");
        for ends in ends::find(&sentence.tokens, self.size) {
            // "From left to right, they are Ana, Ben and Cleo" is a clue.
            if names_them && !is_of_places && !ends.is_numbered {
                sentence.says_more = true;
                continue;
            }
            let is_ranked = self.kind() == Some(Kind::Race);
            let [first, last] = &ends.words;
            let side = |word: &str| {
                SIDES.iter().find(|side| side.1.contains(&word) && (!is_ranked || !word.ends_with("est")))
            };
            match (side(first).map(|side| side.0), side(last).map(|side| side.2)) {
                (Some(start), _) | (None, Some(start)) => self.start(start, sentence.span),
                (None, None) => {
                    let is_compass =
                        Class::of(first).has(Class::SOFT) && Class::of(first).has(Class::EXTREME);
                    self.stated.push(if is_compass { Kind::Row } else { Kind::Sequence });
                    self.places.landmarks.extend(
                        [(first.clone(), 1), (last.clone(), self.size)].into_iter().filter(|_| is_compass),
                    );
                    let or = |word: &String, plain: &str| {
                        if word.is_empty() { plain.into() } else { word.clone() }
                    };
                    self.places.ends = Some([or(first, "first"), or(last, "last")]);
                }
            }
            sentence.take(ends.tokens);
            sentence.has_scene = true;
        }
        // "In a row, from the window to the door".
        let is_a_way = |words: &[Token]| matches!(words, [from, the, _, to, _, _] if from.is("from") && the.is("the") && to.is("to") && words[4].is("the"));
        let way = sentence.tokens.windows(6).position(is_a_way).filter(|&at| !sentence.used[at + 2]);
        if let Some(at) = way.filter(|_| sentence.says(Says::Row) || sentence.says(Says::Numbered)) {
            let ends = [(at + 2, 1), (at + 5, self.size)];
            self.places
                .landmarks
                .extend(ends.map(|(at, place)| (sentence.tokens[at].lower.to_string(), place)));
            sentence.says_more |= names_them && !is_of_places;
            sentence.take(at..at + 6);
        }
        for phrase in sentence.phrases.clone() {
            let word = &sentence.tokens[phrase.subject];
            let side = SIDES.iter().find(|side| side.1.contains(&&*word.lower));
            // In "the first right answer", the word belongs to its noun.
            let is_adjective = phrase.subject == phrase.tokens.start + 1
                && sentence.tokens[phrase.tokens.start].number.is_some()
                && sentence.tokens.get(phrase.subject + 1).is_some_and(|next| {
                    next.is_content() && next.number.is_none() && !next.has(Class::PLACE) && !next.is("end")
                });
            let place = match (phrase.says, phrase.numbers.first().copied()) {
                (Says::Anchor, _) if is_adjective => continue,
                _ if sentence.used[phrase.subject] && phrase.says != Says::Far => continue,
                (Says::Start, _)
                    if side.is_some()
                        || sentence.tokens[phrase.subject - 1].is("the") && self.places.is_numbered =>
                {
                    1
                }
                (Says::Anchor, Some(number)) if word.is("ground") => {
                    self.ground = Some(number);
                    1
                }
                (Says::Anchor, Some(0 | 1)) => 1,
                (Says::Anchor, Some(number))
                    if number == LAST
                        || number == self.size
                        || self.ground == Some(0) && number + 1 == self.size =>
                {
                    self.size
                }
                (Says::Far, Some(number)) if number == LAST || number == self.size => 1,
                (Says::Far, Some(1)) => self.size,
                _ => continue,
            };
            // "The first house on the left" picks out a house, and numbers none.
            if sentence.role == Role::Clue
                && !sentence.says(Says::Numbered)
                && sentence.tokens[phrase.tokens.clone()].iter().all(|token| token.cardinal().is_none())
            {
                continue;
            }
            self.places.is_numbered |=
                sentence.tokens[phrase.tokens.clone()].iter().any(|token| token.cardinal().is_some());
            match side {
                Some(side) => self.start(if place == 1 { side.0 } else { side.2 }, sentence.span),
                None => self.places.landmarks.push((word.lower.to_string(), place)),
            }
            sentence.take(phrase.tokens);
            sentence.has_scene = true;
        }
    }

    /// Accounts for "seat 1 is opposite seat 4", where that is so in a circle.
    fn take_opposites(&self, sentence: &mut Sentence) {
        for at in sentence.tokens.iter().positions(|token| token.is("opposite")).collect_vec() {
            let near = at.saturating_sub(3)..sentence.tokens.len().min(at + 3);
            let pair = sentence.tokens[near.clone()].iter().filter_map(Token::cardinal).collect_tuple();
            if self.kind() == Some(Kind::Circle)
                && pair.is_some_and(|(a, b): (usize, usize)| 2 * a.abs_diff(b) == self.size)
            {
                sentence.take(near);
            }
        }
    }

    fn start(&mut self, side: &'static str, span: Span) {
        self.starts.push((side, span));
        self.stated.push(match side {
            "left" | "right" => Kind::Row,
            "front" | "back" => Kind::Queue,
            _ if self.kind() == Some(Kind::Race) => Kind::Race,
            _ => Kind::Floors,
        });
    }

    /// Sets the flags, unless the story is at odds with itself.
    fn settle(&mut self) -> Result<(), Error> {
        let starts = |side: &str| self.starts.iter().find(|start| start.0 == side).map(|start| start.1);
        if let Some(span) = SIDES.iter().find_map(|side| starts(side.0).and(starts(side.2))) {
            return Err(Error::at(span, "the places are numbered from both ends, which is not read"));
        }
        let both = |a, b| self.faces(a).and(self.faces(b));
        if let Some(span) = both(Says::Inward, Says::Outward).or(both(Says::North, Says::South)) {
            return Err(Error::at(span, "people who face different ways are not read"));
        }
        if let Some(span) = self.faces(Says::South).filter(|_| starts("left").or(starts("right")).is_some()) {
            let message = "they face south, so it is not clear whose left and right number the places";
            return Err(Error::at(span, message).help(["give the numbering from west to east".into()]));
        }
        let from_east = self
            .places
            .landmarks
            .iter()
            .any(|(side, place)| side == "east" && *place == 1 || side == "west" && *place == self.size);
        let (from_right, from_top, from_back) =
            (starts("right").is_some(), starts("top").is_some(), starts("back").is_some());
        self.places.from_right =
            from_right || starts("left").is_none() && self.faces(Says::South).is_some() != from_east;
        self.places.faces_out = self.faces(Says::Outward).is_some();
        self.places.from_top |= from_top;
        self.places.from_back |= from_back;
        self.places.landmarks = self.places.landmarks.iter().cloned().unique().collect();
        Ok(())
    }
}
