//! Reads a grid that is written as a list, where each value tells its own category: "House 1: Ana (cat, tea)",
//! "Ana (cat), Ben (dog)", "1 → Ana → cat", or a house's name over lines of "Pet: cat".

use itertools::Itertools;

use super::names::Names;
use super::sheet::{Entry, Row, Sheet, Slot};
use super::words::{self, ANSWER, FINAL, FRAME, HEADING, JOINT, LINK, PLACE, PLAIN, STEP, Word, has};
use crate::puzzle::Category;
use crate::read::Span;

/// Whether the line can be part of a list. Only after a label may it have verbs, or words that are not known.
pub fn fits(words: &[Word]) -> bool {
    let is_bare = |word: &Word| word.names() || word.is(LINK | JOINT | HEADING) && word.text != "=";
    let named = |words: &[Word]| words.iter().filter(|word| word.names()).count();
    let (number, words) = words::numbered(words);
    let (label, rest) = words.split_at(words.iter().take_while(|word| !word.is_only(JOINT)).count());
    let is_key = rest.first().is_some_and(|joint| !",(".contains(joint.text)) || has(label, PLACE);
    let is_labelled = if named(label) > 0 || has(label, HEADING) {
        named(label) < 2 && label.iter().all(is_bare)
    } else {
        // A heading in other words.
        let is_noun =
            label.len() < 4 && !has(label, ANSWER | FINAL | STEP) && !label.iter().any(Word::doubts);
        is_noun && (named(rest) == 1 || rest.len() > 1 && words::is_blank(rest))
    };
    let is_item =
        |part: &[Word]| part.iter().all(is_bare) || number.is_some() && named(part) == 0 && !has(part, PLAIN);
    let is_drawn = words.iter().any(|word| word.text == "|");
    !is_drawn && (is_key && is_labelled || named(words) > 0 && words::parts(words).all(is_item))
}

/// The last list in the lines, and its first line. After an empty line, only a row that is still wanted goes on with a
/// list. Anything else starts it afresh.
pub fn last<'t>(names: &Names, lines: &[&'t str], words: &[Vec<Word>]) -> (Sheet, &'t str) {
    let (mut list, mut first, mut end) = (List::default(), lines[0], 0);
    for (&line, words) in lines.iter().zip(words) {
        let span = Span::of(line, lines[0]);
        let (rows, is_begun) = (list.rows.len(), list.taken.iter().any(Option::is_some));
        list.add_line(names, words);
        if span.start > end + 1 && is_begun && (list.rows.len() == rows || rows >= names.puzzle.size()) {
            (list, first) = (List::default(), line);
            list.add_line(names, words);
        }
        end = span.end;
    }
    (Sheet::new(names.puzzle, list.rows, list.is_headed), first)
}

#[derive(Default)]
struct List {
    rows: Vec<Row>,
    is_headed: bool,
    /// What the first row starts with.
    opener: Option<Slot>,
    /// Those that the last row has filled.
    taken: Vec<Slot>,
}

impl List {
    fn add_line(&mut self, names: &Names, words: &[Word]) {
        let ((number, words), follows) = (words::numbered(words), names.puzzle.follows);
        let slots = |word: &Word| {
            let is_house = follows.is_none() && names.house(word.number).is_some();
            let place = word.number.filter(|_| word.values.is_empty() || is_house).map(|_| None);
            place.into_iter().chain(word.values.iter().map(|value| Some(value.category))).collect_vec()
        };
        let named = words.iter().filter(|word| word.names()).collect_vec();
        let clashes = named.iter().any(|word| slots(word).iter().all(|slot| self.taken.contains(slot)));
        if self.rows.is_empty() || number.is_some() || named.len() > 1 && clashes {
            self.open();
        }
        // A line's number is its row's, unless the row gives another.
        if let Some(number) = number {
            let own = number.values.iter().find(|value| Some(value.category) == follows);
            self.row().number = own.map(|own| own.place() + 1).or(number.number);
        }
        let mut heading = None;
        for whole in words.split_inclusive(|word| word.is_only(JOINT)) {
            let (part, under) = (words::parts(whole).next().unwrap_or(&[]), heading.take());
            let is_plain = |word: &Word| match under {
                Some(own) if word.names() => slots(word).contains(&Some(own)),
                _ => word.is_only(FRAME) || !slots(word).is_empty(),
            };
            if words::text(whole).ends_with(':') && !part.iter().any(|word| word.names() || word.doubts()) {
                heading = part.iter().find_map(|word| word.heading);
                self.is_headed |= heading.is_some();
            } else if part.iter().all(is_plain) {
                part.iter().filter(|word| word.names()).for_each(|word| self.add(names, word, &slots(word)));
            } else if !words::is_idle(part) && !words::is_blank(part) {
                let named = part.iter().find_map(|word| Some(word.values.first()?.category));
                self.add_unknown(names, under.or(named), words::text(part));
            }
        }
    }

    fn open(&mut self) {
        self.rows.push(Row::default());
        self.taken.clear();
    }

    fn row(&mut self) -> &mut Row {
        self.rows.last_mut().expect("a line opens the first row")
    }

    /// A row ends where what opened the first one comes again.
    fn add(&mut self, names: &Names, word: &Word, slots: &[Slot]) {
        let opener = *self.opener.get_or_insert(slots[0]);
        let free = slots.iter().copied().find(|slot| !self.taken.contains(slot));
        let slot = free.unwrap_or(if slots.contains(&opener) { opener } else { slots[0] });
        // Among several categories, "cat/dog" is one cell.
        let is_second =
            opener.is_some() && self.taken.iter().all(|own| *own == opener) && names.puzzle.lists.len() > 1;
        if free.is_none() && slot == opener && !is_second {
            self.open();
        }
        match word.values.iter().find(|value| Some(value.category) == slot) {
            Some(&value) => self.row().entries.push(Entry::Value(value)),
            None if self.taken.contains(&None) => self.add_unknown(names, None, word.text),
            None => self.row().number = word.number,
        }
        self.taken.push(slot);
    }

    /// Words that are no value fill the first empty cell, or else spoil the one before them.
    fn add_unknown(&mut self, names: &Names, heading: Slot, text: &str) {
        let is_free = |&own: &Category| Some(own) != names.puzzle.follows && !self.taken.contains(&Some(own));
        let category =
            heading.or(names.puzzle.categories().find(is_free)).or(self.taken.last().copied().flatten());
        self.row().entries.push(Entry::Other(category.unwrap_or(Category::at(0)), text.into()));
    }
}
