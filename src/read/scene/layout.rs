//! Reads the layout of the places from what the story declares.

use itertools::Itertools;

use super::head;
use super::label::Count;
use super::model::{Kind, Places};
use super::refusals::miscounted;
use super::story::{Role, Sentence, whole};
use super::story_lists::Numbering;
use crate::read::error::{Error, Span};
use crate::read::grammar::{Class, Node, Tree};
use crate::read::lexicon::dictionary::{NUMERAL, PERSON, STEP};
use crate::read::lexicon::inflect::singular;
use crate::read::lexicon::token::{Token, Tokens};
use crate::read::text::letters::is_in;

/// What the story says of the layout.
#[derive(Default)]
pub struct Layout {
    pub places: Places,
    pub stated: Vec<Kind>,
    /// Whether four people sit at a table whose shape is not given.
    pub has_table: bool,
    /// Whether a list says which of many places are taken.
    pub has_own_numbers: bool,
    /// The side on which place 1 lies, each time that the story gives it.
    starts: Vec<(&'static str, Span)>,
    /// The ways in which people face.
    faces: Vec<(Node, Span)>,
    /// The number that the story gives the ground floor.
    pub ground: Option<usize>,
    size: usize,
}

/// Each side, with the words for it and the side across from it.
const SIDES: [(&str, &str, &str); 6] = [
    ("left", "left leftmost", "right"),
    ("right", "right rightmost", "left"),
    ("top", "top topmost uppermost highest downward downwards", "bottom"),
    ("bottom", "bottom bottommost lowermost lowest ground upward upwards", "top"),
    ("front", "front", "back"),
    ("back", "back rear", "front"),
];
const COMPASS: &str = "north south east west";

impl Layout {
    pub fn new(numbering: &Numbering, size: usize) -> Self {
        let places =
            Places { noun: numbering.noun.clone(), is_numbered: numbering.is_numbered, ..Places::default() };
        Self { places, size, ..Self::default() }
    }

    /// Takes in the kind of layout. `people` is the number of places that are not vacant.
    pub fn read_kind(&mut self, sentences: &mut [Sentence], people: usize) -> Result<(), Error> {
        for sentence in sentences {
            let counts_all = sentence.role == Role::Story && sentence.counts_to(people);
            if sentence.role != Role::Task && !sentence.is_general() && !counts_all {
                continue;
            }
            self.count(sentence, people);
            for tree in sentence.found.clone() {
                if self.declare(sentence, &tree)? {
                    sentence.take_scene(tree.words);
                }
            }
        }
        Ok(())
    }

    /// The most telling of the kinds that the story states.
    pub fn kind(&self) -> Option<Kind> {
        let order = [Kind::Circle, Kind::Floors, Kind::Queue, Kind::Row, Kind::Race, Kind::Sequence];
        self.stated.iter().copied().min_by_key(|kind| order.iter().position(|own| own == kind))
    }

    pub fn faces(&self, way: Node) -> Option<Span> {
        self.faces.iter().find(|face| face.0 == way).map(|face| face.1)
    }

    /// Accounts for "five friends" and "five chairs".
    fn count(&mut self, sentence: &mut Sentence, people: usize) {
        for at in 1..sentence.tokens.len() {
            sentence.used[at] |= sentence.tokens[at - 1].is("the these all")
                && sentence.tokens[at].entry.count == Some((people as u8, false));
        }
        for count in sentence.counts.clone() {
            let is_a_gap = sentence.role == Role::Clue && (sentence.has_word("between") || count.at > 2);
            if is_a_gap || ![self.size, people].contains(&count.number) {
                continue;
            }
            let noun = sentence.noun(&count);
            if noun.has(STEP) && !noun.is("years home") && count.number == self.size {
                let is_firm = noun.is("seats chairs positions lanes");
                if self.places.noun.is_none() || is_firm && !self.places.is_numbered {
                    self.places.noun = Some(singular(&noun.text));
                }
                self.stated.extend(is_firm.then_some(Kind::Row));
            }
            sentence.take(count.at..count.at + 1);
            sentence.take_scene(count.words.end - 1..count.words.end);
        }
    }

    /// Takes in a declaration of the kind of layout, and says whether it is accounted for.
    fn declare(&mut self, sentence: &Sentence, tree: &Tree) -> Result<bool, Error> {
        let (tokens, is_task, size) = (&sentence.tokens, sentence.role == Role::Task, self.size);
        let is_of_all = sentence.has_list
            || sentence.has_word("they all")
            || sentence.counts_to(size)
            || tokens.iter().any(|token| token.has(STEP) && token.is_plural());
        let number = |at: usize| tree.args.get(at).and_then(|own| self.place(sentence, own));
        // "A row of five seats", "a four-storey building"
        let is_counted = matches!(tree.op, Node::Row | Node::Circle | Node::Floors)
            && !is_task
            && !self.has_own_numbers
            && !sentence.says(Node::Rows);
        let mut stated = tree.words.clone().filter_map(|at| whole(&tokens[at..]));
        if let Some(number) = stated.find(|&number| is_counted && number > 1 && number != size) {
            return Err(miscounted(sentence.span, number, "places", size));
        }
        let joins_ends = size > 2 && [number(0), number(2)].into_iter().sorted().eq([Some(1), Some(size)]);
        let refuse = |why| Err(Error::at(sentence.span, why));
        let kind = match tree.op {
            Node::Row => Kind::Row,
            Node::Abreast if is_of_all => Kind::Row,
            Node::Square if size != 4 => {
                return refuse("a table with corners is read only for four people, one on each side");
            }
            Node::Circle | Node::Square => Kind::Circle,
            // "Each falls on a different day" says what the numbers are of.
            Node::Label if self.places.is_numbered => {
                let noun = Some(&tokens[tree.words.end - 1]).filter(|noun| noun.has(STEP));
                self.places.noun = self.places.noun.take().or(noun.map(|noun| singular(&noun.text)));
                return Ok(false);
            }
            Node::Table => {
                self.has_table = size == 4;
                return Ok(false);
            }
            Node::Pair if sentence.token(&tree.args[1]).is("next beside adjacent") && joins_ends => {
                Kind::Circle
            }
            Node::Turning if sentence.has_word("numbered numbers numbering") || self.places.is_numbered => {
                self.places.anticlockwise = tree.args[0].op == Node::False;
                Kind::Circle
            }
            Node::Rows => {
                let fits = number(0)
                    .zip(number(1))
                    .is_none_or(|(rows, width)| rows.checked_mul(width) == Some(size));
                if is_task || !fits || size < 6 && sentence.says(Node::Square) {
                    return Ok(false);
                }
                let kind = head::rows(size, number(0).unwrap_or(0), sentence.span)?;
                self.places.from_top = kind != Kind::Row;
                kind
            }
            Node::Floors => {
                let is_fewer = |count: &Count| {
                    count.words.end == tree.words.end
                        && count.number < size
                        && size.is_multiple_of(count.number)
                };
                if !is_task && sentence.counts.iter().any(is_fewer) {
                    return refuse(
                        "there are fewer floors than places; set out several on each as in `two rows of three`",
                    );
                }
                let noun = tree
                    .args
                    .first()
                    .map(|noun| sentence.token(noun))
                    .filter(|noun| noun.has(STEP) && !noun.is("story"));
                self.places.noun = noun.map(|noun| singular(&noun.text)).or(self.places.noun.take());
                Kind::Floors
            }
            Node::Queue => Kind::Queue,
            Node::Race | Node::Sequence if is_task => return Ok(true),
            // "In the order of their ages" is a clue.
            Node::Sequence
                if tokens[..tree.words.start].last().has_word("in")
                    && tokens[tree.words.clone()].has_word("of") =>
            {
                return Ok(false);
            }
            Node::Sequence if sentence.says(Node::Numbered) && tree.words.len() == 1 => return Ok(true),
            Node::Race => Kind::Race,
            Node::Sequence => Kind::Sequence,
            Node::Facing if !is_task => {
                let way = tree.args[0].op;
                let is_few = |word: &Token| {
                    way != Node::Mutual && word.cardinal().is_some_and(|own| (2..size).contains(&own))
                };
                let mut subject = sentence.rest().take_while(|own| own.0 < tree.words.start).map(|own| own.1);
                let is_of_some = subject.any(|word| word.is("some others rest half not") || is_few(word));
                let is_of_rows = sentence.has_word("rows") || sentence.says(Node::Circle);
                let is_read = !is_of_some && (way != Node::Mutual || is_of_rows);
                self.faces.extend(is_read.then_some((way, sentence.span)));
                return Ok(is_read);
            }
            Node::Numbered => {
                let noun = tokens[..tree.words.start].iter().rfind(|word| {
                    word.is_place() && !word.has(PERSON) && (word.is_plural() || !word.is_capital)
                });
                // Whether the numbers of a list are those of the places is already settled.
                let is_listed = sentence.has_list && sentence.runs.iter().any(|run| run.numbers().is_some());
                self.places.is_numbered |= !is_task && !is_listed;
                self.places.noun = self.places.noun.take().or(noun.map(|noun| singular(&noun.text)));
                return Ok(noun.is_some() || sentence.has_scene || is_of_all);
            }
            _ => return Ok(false),
        };
        self.stated.push(kind);
        Ok(true)
    }

    /// The number of a place, which may be "last".
    pub fn place(&self, sentence: &Sentence, tree: &Tree) -> Option<usize> {
        if tree.op == Node::Word { Some(self.size) } else { sentence.number(tree) }
    }

    /// Takes in where place 1 lies.
    pub fn read_direction(&mut self, sentence: &mut Sentence) {
        let mut listed = sentence.runs.iter().filter(|run| sentence.used[run.words.start]);
        let names_them = listed.clone().any(|run| run.items.len() == self.size && run.numbers().is_none());
        let is_of_places = sentence.says(Node::Unordered)
            || listed.any(|run| run.shape == Node::Range)
            || sentence.has_word("numbered numbers ranked ranks rank ordered positions runs");
        let mut last_end = 0;
        for tree in [Node::Ends, Node::Anchor, Node::Far, Node::Pair].map(|op| sentence.each(op)).concat() {
            let is_read = match (tree.op, &tree.args[..]) {
                (Node::Ends, [..]) if tree.words.start < last_end => false,
                (Node::Ends, [first, last, near @ ..]) => {
                    let ends = [first, last]
                        .map(|end| (self.place(sentence, &end.args[0]), phrase(sentence, &end.args[1])));
                    let is_placed =
                        near.is_empty() || sentence.says(Node::Row) || sentence.says(Node::Numbered);
                    let is_numbered = ends.iter().any(|end| end.0.is_some());
                    // "From left to right, they are Ana, Ben and Cleo" is a clue.
                    let is_clue = names_them && !is_of_places && !is_numbered && is_placed;
                    sentence.says_more |= is_clue;
                    let is_read = is_placed && !is_clue && self.ends(ends, !near.is_empty(), sentence.span);
                    last_end = if is_read { tree.words.end } else { last_end };
                    is_read
                }
                (Node::Pair, [a, word, b]) => {
                    let apart =
                        self.place(sentence, a).zip(self.place(sentence, b)).map(|(a, b)| a.abs_diff(b));
                    self.kind() == Some(Kind::Circle)
                        && sentence.token(word).is("opposite")
                        && apart.is_some_and(|apart| 2 * apart == self.size)
                }
                (op, [place, word]) => {
                    !sentence.used[word.words.start] && self.anchor(sentence, place, word, op == Node::Far)
                }
                _ => false,
            };
            if is_read {
                sentence.take_scene(tree.words);
            }
        }
    }

    /// "From left to right", "from first (best) to sixth". Each end has its number or its word, or both.
    fn ends(&mut self, [first, last]: [(Option<usize>, String); 2], are_things: bool, span: Span) -> bool {
        let is_last = |number: Option<usize>| number.is_none_or(|number| number + 1 >= self.size);
        let [first, last] = match (first.0, last.0) {
            _ if first.1.is_empty() && last.1.is_empty() => return false,
            (None | Some(0 | 1), number) if is_last(number) => [first.1, last.1],
            (number, None | Some(1)) if is_last(number) => [last.1, first.1],
            _ => return false,
        };
        let is_ranked = self.kind() == Some(Kind::Race);
        let side = |word: &str| {
            SIDES.iter().find(|side| is_in(word, side.1) && (!is_ranked || !word.ends_with("est")))
        };
        match side(&first).map(|side| side.0).or(side(&last).map(|side| side.2)) {
            Some(start) => self.start(start, span),
            None if are_things || is_in(&first, COMPASS) => {
                self.stated.push(Kind::Row);
                self.places.ends = (!are_things).then(|| [first.clone(), last.clone()]);
                self.places.landmarks.extend([(first, 1), (last, self.size)]);
            }
            None => {
                self.stated.push(Kind::Sequence);
                let or = |word: String, plain: &str| if word.is_empty() { plain.into() } else { word };
                self.places.ends = Some([or(first, "first"), or(last, "last")]);
            }
        }
        true
    }

    /// "Floor 1 is at the bottom", "bed 4 is nearest the door", "numbered from the right".
    fn anchor(&mut self, sentence: &Sentence, place: &Tree, word: &Tree, is_far: bool) -> bool {
        let (name, size) = (phrase(sentence, word), self.size);
        let side = SIDES.iter().find(|side| is_in(&name, side.1));
        let is_cardinal = place.op == Node::Leaf(Class::Number);
        let is_labelled = sentence.tokens[..place.words.start].last().has_trait(STEP | NUMERAL);
        let is_first = match self.place(sentence, place) {
            // "One on the ground floor" is somebody.
            _ if sentence.token(place).is("one") && !is_labelled && place.words.end < word.words.start => {
                return false;
            }
            // "The first house on the left" picks out a house, and numbers none.
            _ if sentence.role == Role::Clue && !sentence.says(Node::Numbered) && !is_cardinal => {
                return false;
            }
            _ if matches!(place.op, Node::Whole(_)) && side.is_none() && !self.places.is_numbered => {
                return false;
            }
            Some(number) if name == "ground" => {
                self.ground = Some(number).filter(|_| place.op != Node::Whole(1)).or(self.ground);
                true
            }
            Some(0 | 1) => !is_far,
            Some(number) if number == size || self.ground == Some(0) && number + 1 == size => is_far,
            _ => return false,
        };
        // A rank is read only with the best first.
        let is_ranked = matches!(self.kind(), Some(Kind::Race | Kind::Sequence));
        if is_ranked && is_in(&name, if is_first { "lowest worst bottom" } else { "highest best top" }) {
            return false;
        }
        self.places.is_numbered |= is_cardinal;
        match side {
            Some(side) => self.start(if is_first { side.0 } else { side.2 }, sentence.span),
            None => self.places.landmarks.push((name, if is_first { 1 } else { size })),
        }
        true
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
    pub fn settle(&mut self) -> Result<(), Error> {
        let starts = |side: &str| self.starts.iter().find(|start| start.0 == side).map(|start| start.1);
        if let Some(span) = SIDES.iter().find_map(|side| starts(side.0).and(starts(side.2))) {
            return Err(Error::at(span, "the places are numbered from both ends, which is not read"));
        }
        let faces = |way| self.faces(way).filter(|_| self.places.turned_row.is_none());
        if let Some(span) =
            faces(Node::Inward).and(faces(Node::Outward)).or(faces(Node::North).and(faces(Node::South)))
        {
            return Err(Error::at(span, "people who face different ways are not read"));
        }
        if let Some(span) = faces(Node::South).filter(|_| starts("left").or(starts("right")).is_some()) {
            let message = "they face south, so it is not clear whose left and right number the places";
            return Err(Error::at(span, message).help(["give the numbering from west to east"]));
        }
        let landmarks = [("east".into(), 1), ("west".into(), self.size)];
        let from_east = self.places.landmarks.iter().any(|own| landmarks.contains(own));
        let from_right = starts("right").is_some()
            || starts("left").is_none() && faces(Node::South).is_some() != from_east;
        let from_east = from_east || starts("right").is_some();
        let (from_top, from_back, faces_out) =
            (starts("top").is_some(), starts("back").is_some(), faces(Node::Outward).is_some());
        let places = &mut self.places;
        (places.from_right, places.from_east, places.faces_out) = (from_right, from_east, faces_out);
        (places.from_top, places.from_back) = (places.from_top || from_top, places.from_back || from_back);
        places.landmarks = places.landmarks.iter().cloned().unique().collect();
        Ok(())
    }
}

/// The words of a part of a declaration, in lower case.
fn phrase(sentence: &Sentence, tree: &Tree) -> String {
    sentence.tokens[tree.words.clone()].iter().filter(|_| !tree.is_nil()).map(|word| &word.text).join(" ")
}
