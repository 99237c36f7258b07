//! Which scale a word of direction is about, and which way along it the word points.

use std::ops::Range;

use itertools::Itertools;

use super::licence::Use;
use super::state::{Comparison, Context, Ground, Grounded, Severity};
use crate::puzzle::Number;
use crate::read::draft::{Doubt, Usual};
use crate::read::grammar::{Class, Node, Tree};
use crate::read::lexicon::dictionary::{
    self, BEGINS, BIRTH, COLUMN, DWELL, LASTS, NOUN, NUMERAL, PERSON, ROW,
};
use crate::read::lexicon::frame::{OBJECT, PLACES, SCALE, THINGS, UNLISTED};
use crate::read::lexicon::inflect::root;
use crate::read::lexicon::measure::{
    ACROSS, AGE, AMOUNT, COUNT, DURATION, Dimensions, EAST, LENGTH, LEVEL, LINE, MASS, MONEY, MONTH, NORTH,
    NUMBER, ORDER, RANK, SCORE, TURN, WHEN, Way, YEAR,
};
use crate::read::lexicon::token::{Shape, Token, Tokens};
use crate::read::scene::{Kind, Places};
use crate::read::setting::scale::{Axis, Custom, Scale};

/// How far below the best scale another may score, and still be in doubt.
const MARGIN: u32 = 2;

/// For "in a row", "between" and "the middle", which suit any order of places.
pub static ALONG: Way = Way {
    words: [""; 4],
    up: ACROSS | TURN | LINE | ORDER | LEVEL | RANK | WHEN,
    down: 0,
    best: ACROSS,
    headings: "",
};
/// For "next to", which is of places and not of times.
pub static BESIDE: Way = Way { up: ALONG.up & !WHEN, ..ALONG };

/// For "apart", "twice" and "odd", which suit amounts too.
pub static ANY_WAY: Way = Way { up: ALONG.up | AMOUNT | NUMBER, ..ALONG };

/// Tests of a scale, for [`Ground::orient`].
pub fn any_scale(_: &Scale) -> Option<u32> {
    Some(0)
}

pub fn in_one_line(scale: &Scale) -> Option<u32> {
    scale.lanes.is_none().then_some(0)
}

/// What a phrase says of a direction.
#[derive(Clone)]
pub struct Direction<'t> {
    pub way: &'static Way,
    pub is_flipped: bool,
    /// The word that gives it.
    pub word: Option<&'t Tree>,
    /// A `close`, `any`, `distant` or `gap` node.
    pub extent: Option<&'t Tree>,
    /// The thing in "nearer the door".
    pub landmark: Option<&'t Tree>,
    /// The words that say most about what is measured.
    pub words: Range<usize>,
}

/// A scale, with sizes that rise in some direction.
pub struct Oriented<'a> {
    pub scale: &'a Scale,
    pub sizes: Vec<Number>,
}

/// How well a scale suits a direction.
#[derive(Clone, Copy)]
struct Fit<'a> {
    score: u32,
    scale: &'a Scale,
    is_up: bool,
    /// No word says that it is the one meant.
    is_unspoken: bool,
    matched: Dimensions,
}

impl<'t> Direction<'t> {
    pub fn along(way: &'static Way, words: Range<usize>) -> Self {
        Self { way, is_flipped: false, word: None, extent: None, landmark: None, words }
    }
}

impl<'a> Ground<'a> {
    pub fn direction<'t>(&self, tree: &'t Tree) -> Grounded<Direction<'t>> {
        let words = tree.words.clone();
        match (tree.op, &tree.args[..]) {
            (Node::Flip, [inner]) => {
                self.direction(inner).map(|inner| Direction { is_flipped: !inner.is_flipped, ..inner })
            }
            (Node::Toward, [landmark]) => {
                Ok(Direction { landmark: Some(landmark), ..Direction::along(&ALONG, words) })
            }
            (Node::Way, [head, rest @ ..]) => {
                let inner = self.direction(head)?;
                let extent = rest.iter().rfind(|part| {
                    matches!(part.op, Node::Close | Node::Any | Node::Vague | Node::Distant | Node::Gap)
                });
                let gap = rest.iter().find(|part| part.op == Node::Gap);
                Ok(Direction { extent: gap.or(extent).or(inner.extent), words, ..inner })
            }
            (op, _) => {
                let is_word = matches!(op, Node::Word | Node::Leaf(_));
                let entry = match op {
                    Node::Lemma(word) => dictionary::listed(word),
                    _ => is_word.then(|| self.token(tree).entry),
                };
                let Some((way, _)) = entry.and_then(|entry| entry.way) else { return self.misfit(tree) };
                Ok(Direction { word: is_word.then_some(tree), ..Direction::along(way, words) })
            }
        }
    }

    /// Whether the sizes of the scale rise in the direction. `None` if it has nothing to do with the scale.
    fn rises(&self, scale: &Scale, direction: &Direction, context: Context) -> Option<(bool, Dimensions)> {
        let way = direction.way;
        // In rows, the ends and the neighbours are those along a row.
        let is_of_column = self
            .tokens(direction.words.clone())
            .iter()
            .any(|word| word.has(COLUMN) || word.has(ROW) && word.is_plural());
        let is_in_rows = scale.is_place && matches!(self.setting.kind(), Some(Kind::Rows(_)));
        let is_across = scale.dimensions & ACROSS != 0;
        if (*way == ALONG || *way == BESIDE)
            && is_in_rows
            && is_across == (is_of_column && scale.lanes.is_some())
        {
            return None;
        }
        // "A higher number", but not "number 3".
        let is_numeral = |at: usize| {
            self.lattice.tokens[at].has(NUMERAL)
                && self.tokens(at + 1..at + 2).iter().all(|next| next.shape == Shape::Word)
        };
        let is_numbered =
            scale.dimensions & (way.up | way.down) & NUMBER != 0 && self.words.clone().any(is_numeral);
        let dimensions = if is_numbered { NUMBER } else { scale.dimensions & !NUMBER };
        let (mut straight, mut reversed) = (dimensions & !scale.reversed, dimensions & scale.reversed);
        if let Some(span) = self.as_span(scale, way, context) {
            (straight, reversed) = (straight & AGE, span);
        }
        let (up, down) = (way.up & straight | way.down & reversed, way.down & straight | way.up & reversed);
        let masks = [way.best, !(COUNT | ORDER | AMOUNT), !(COUNT | ORDER), !0];
        let is_up = up & masks.into_iter().find(|mask| (up & mask == 0) != (down & mask == 0))? != 0;
        let matched = if is_up { up } else { down };
        // Only years and birthdays make one older.
        let is_aged =
            (way.up | way.down) & AGE != 0 && matched == WHEN && (way.up | way.down) & AMOUNT != AMOUNT;
        // Unit V-118 is no fuller than V-101.
        let is_label = scale.is_of_labels() && (way.up | way.down) & (AMOUNT | LEVEL) == AMOUNT;
        // "A lower time" is no lower place, nor is the first to finish the first in a row.
        let measured = self
            .compared_word(direction, context)
            .filter(|word| !word.is_place())
            .map_or(0, |word| word.entry.measures);
        let is_compared = direction.word.is_some_and(|word| word.op == Node::Leaf(Class::More));
        let is_of_another = scale.is_place
            && way.best & (ACROSS | EAST | NORTH | TURN) == 0
            && match self.setting.kind() {
                Some(Kind::Race | Kind::Sequence | Kind::Queue) => {
                    is_compared && matched & !(RANK | LEVEL) == 0 && measured & AMOUNT != 0
                }
                _ => measured != 0 && measured & scale.dimensions == 0,
            };
        // A newer car is a younger one, but a newer member need not be.
        let is_newcomer = matched == AGE
            && way.down == AGE
            && way.headings.is_empty()
            && self.is_of_person(direction, context);
        // "Earlier in the day" is by the clock alone, and on no earlier day.
        let is_within = way.best & (WHEN | AGE) == WHEN
            && self.period(&direction.words).is_some_and(|period| {
                matched & (WHEN | ORDER) == 0
                    || scale.is_of_moments() && period.entry.unit.copied() == scale.unit
            });
        let is_wrong = is_label
            || is_newcomer
            || is_within
            || is_of_another
            || is_aged && scale.unit != Some(YEAR) && !self.is_hinted(scale, way);
        (!is_wrong).then_some((is_up != direction.is_flipped, matched))
    }

    /// The noun of a comparison, or else what it is said of: that of "Ana's *fee* is lower", or the verb.
    fn compared_word(&self, direction: &Direction, context: Context) -> Option<&'a Token> {
        let is_noun = |word: &&Token| word.has(NOUN) && word.entry.way.is_none();
        let own = self.tokens(direction.words.clone()).iter().rfind(is_noun);
        let head = context.subject.and_then(|subject| subject.head).map(|at| &self.lattice.tokens[at]);
        let said = match context.verb.map(|verb| self.token(verb)) {
            Some(verb) if verb.is_form_of("be") => head,
            verb => verb.filter(|verb| !verb.has(DWELL)),
        };
        own.or(said)
    }

    /// Whether people are compared, and not what they have.
    fn is_of_person(&self, direction: &Direction, context: Context) -> bool {
        let is_person = context.subject.is_some_and(|subject| subject.sort.is_person());
        self.compared_word(direction, context)
            .filter(|word| word.has(NOUN))
            .map_or(is_person, |noun| noun.has(PERSON))
    }

    /// What the scale measures in reverse, where the words turn a span of years into its start, or a start into its
    /// span: the older was born earlier, and whoever has been there longer came in an earlier year.
    fn as_span(&self, scale: &Scale, way: &Way, context: Context) -> Option<Dimensions> {
        let is_verb = |traits| context.verb.is_some_and(|verb| self.token(verb).has(traits));
        match scale.dimensions {
            _ if scale.unit != Some(YEAR) || scale.reversed != 0 => None,
            own if own & WHEN != 0 => (way.best & LENGTH != 0 && is_verb(LASTS)).then_some(DURATION),
            _ if (way.up | way.down) & WHEN == 0 => None,
            own => is_verb(if own == AGE { BIRTH } else { BEGINS }).then_some(WHEN),
        }
    }

    fn is_hinted(&self, scale: &Scale, way: &Way) -> bool {
        let Axis::List(category) = scale.axis else { return false };
        let heading = self.setting.heading(category);
        way.headings
            .split_ascii_whitespace()
            .any(|hint| heading.roots.iter().chain(&heading.others).any(|own| own == root(hint)))
    }

    /// The scale that a direction is about. `suits` gives more evidence for one, or rules it out.
    pub fn orient(
        &mut self,
        direction: &Direction,
        context: Context,
        suits: &dyn Fn(&Scale) -> Option<u32>,
    ) -> Grounded<Oriented<'a>> {
        if let Some(landmark) = direction.landmark {
            return self.toward(landmark, direction.is_flipped);
        }
        let (way, setting) = (direction.way, self.setting);
        let ordered = setting.scales.iter().filter(|scale| scale.is_ordered);
        let fitting = ordered.filter_map(|scale| Some((scale, self.rises(scale, direction, context)?)));
        let is_broad = (way.up | way.down) & AMOUNT == AMOUNT;
        let measured = self
            .near(direction.words.clone())
            .chain(context.verb.map(|verb| self.token(verb)))
            .fold(0, |all, word| all | word.entry.measures);
        let is_standing = setting.kind() == Some(Kind::Row)
            && context.verb.is_some_and(|verb| self.token(verb).is_closed());
        let mut is_unsuited = false;
        let mut found = Vec::new();
        for (scale, (is_up, matched)) in fitting {
            let (evidence, is_hinted) =
                (self.evidence(scale, &direction.words, context), self.is_hinted(scale, way));
            let Some(bonus) = suits(scale) else {
                is_unsuited |= evidence > 0 || !is_broad;
                continue;
            };
            // "More" is about an amount only where other words say so, or there is nothing else that it could be about.
            let is_odd = matched & way.best == 0 && matched & !(COUNT | MONEY | SCORE | MASS | AGE) == 0;
            let is_weak = matched & !AMOUNT == 0 && (is_broad || is_odd);
            let is_unspoken = is_weak && evidence < 2 && bonus < 2;
            let is_contrary = measured & !RANK != 0 && measured & matched == 0;
            if is_unspoken
                && !is_hinted
                && matched & COUNT == 0
                && (matched & AGE != 0 || is_contrary || !is_broad)
            {
                continue;
            }
            // "The bridge over the creek" compares no amounts.
            let is_preposition =
                direction.word.is_some_and(|word| word.op == Node::Word) && direction.extent.is_none();
            if is_weak && is_preposition && bonus == 0 && !context.is_inside {
                continue;
            }
            let fit = 2 * u32::from(matched & way.best != 0)
                + 2 * u32::from(matched & !COUNT != 0)
                + 4 * u32::from(is_hinted)
                + (MARGIN + 1) * u32::from(matched == AGE)
                // In a row, to be before somebody may be to stand before them.
                + u32::from(scale.is_place && is_standing && matched & way.best & !LINE == 0 && way.best & WHEN != 0);
            let is_set_out = |places: &Places| places.kind != Kind::Sequence || places.is_numbered;
            let standing = match scale.axis {
                Axis::Houses => 2 * u32::from(setting.scene.places.as_ref().is_some_and(is_set_out)),
                Axis::List(_) => 1,
            };
            found.push(Fit { score: evidence + bonus + fit + standing, scale, is_up, is_unspoken, matched });
        }
        let mut best = found.iter().copied().max_set_by_key(|fit| fit.score);
        let best_of =
            |test: &dyn Fn(&Fit) -> bool| found.iter().copied().filter(test).max_by_key(|fit| fit.score);
        // "Ana's flight leaves before Ben's" speaks of flights, but their numbers may be mere names.
        let is_said = |fit: &Fit| self.outright(fit.scale, &direction.words, context);
        if let [only] = best[..]
            && only.scale.is_of_labels()
            && let Some(other) = best_of(&|other| !other.is_unspoken && !other.scale.is_of_labels())
        {
            best.retain(|_| !is_said(&other));
            best.push(other);
        }
        // "Two days after" may be of a stay of so many days, and "the first exam" of a seat, but never beyond doubt where a
        // list has dates.
        let is_apt = |fit: &Fit| {
            fit.matched & WHEN != 0 && way.best & (WHEN | ORDER) != 0
                || fit.matched & way.best & AGE != 0 && fit.scale.dimensions == AGE
        };
        let mut words = self.tokens(direction.words.clone()).iter().filter(|word| word.entry.unit.is_none());
        if let [only] = best[..]
            && !is_apt(&only)
            && (only.matched & AMOUNT != 0 || only.scale.is_place)
            && !words.any(|word| self.pull(only.scale, word) >= 4 - u32::from(only.scale.is_place))
        {
            best.extend(best_of(&is_apt));
        }
        // An older car may be of an earlier year, where the ages are its owners'.
        if matches!(best[..], [only] if only.matched == AGE && setting.has_people() && !self.is_of_person(direction, context))
        {
            best.extend(best_of(&|other| other.matched == WHEN));
        }
        // "The lowest number" may be a house's, but never beyond doubt where a list is called so.
        let is_named = |fit: &Fit| {
            self.tokens(direction.words.clone()).iter().any(|word| setting.is_called(fit.scale.axis, word))
        };
        if matches!(best[..], [only] if only.scale.is_place && !is_named(&only)) {
            best.extend(best_of(&is_named));
        }
        // A close second is a rival too, unless its numbers only count or label, or the word is one of place.
        let top = found.iter().map(|fit| fit.score).max().unwrap_or(0);
        let is_close =
            |fit: &Fit| fit.score + MARGIN >= top && fit.matched != COUNT && !fit.scale.is_of_labels();
        best.extend(best_of(&|fit| fit.score < top && is_close(fit) && way.best != ACROSS));
        let unlisted = |why| self.fault(Severity::Unlisted, direction.words.clone(), why);
        let found = best.into_iter().unique_by(|fit| fit.scale.axis).collect_vec();
        let &Fit { scale, is_up, is_unspoken, matched, .. } = match &found[..] {
            [] if is_unsuited => return self.fatal(&direction.words, "{} fits no two of the listed values"),
            [] => return unlisted("{} compares by something that is in no list"),
            [only] => only,
            several => {
                let span =
                    direction.word.map_or(self.lattice.span(direction.words.clone()), |word| self.span(word));
                let verb = self.full_verb(context).map(|verb| format!("{} ... ", self.token(verb).text));
                let phrase = verb.unwrap_or_default() + &span.words(setting.text).to_lowercase();
                let readings = several.iter().map(|found| format!("by {}", self.scale_name(found.scale)));
                &several[self.choose(Doubt::new(&phrase, span, readings, Usual::Neither))]
            }
        };
        // From November to January, "earlier in the year" is not the order of the list.
        let passes_new_year = || {
            scale.unit == Some(MONTH)
                && scale.amounts.iter().flatten().zip(&scale.sizes).any(|(own, size)| own.size != *size)
        };
        // That the highest score wins, or that first place comes first, is only a custom.
        let is_merit = way.best & SCORE != 0 && !is_broad && (way.best & LINE == 0 || matched & AMOUNT != 0);
        let is_by_custom =
            is_merit || way.best & (WHEN | LINE) != 0 && way.best & AGE == 0 && matched & (WHEN | LINE) == 0;
        if !scale.is_whole
            || is_by_custom && scale.custom == Custom::Doubted
            || passes_new_year() && self.tokens(self.words.clone()).has_word("year")
        {
            let why =
                format!("it is not clear which way {{}} runs along the list {}", self.scale_name(scale));
            return self.fault(Severity::Unlisted, direction.words.clone(), &why);
        }
        if is_by_custom
            && scale.custom == Custom::Assumed
            && matched & AMOUNT != 0
            && !self.outright(scale, &direction.words, context)
        {
            let words = direction.word.map_or(direction.words.clone(), |word| word.words.clone());
            let end = if is_up { "higher" } else { "lower" };
            self.assume(words, &format!("goes with a {end} value in the list {}", self.scale_name(scale)));
        }
        // "More" says of what only through its verb, which must then be one that has such an amount.
        let kinds = match () {
            () if *way == BESIDE && scale.is_place => PLACES,
            () if scale.dimensions == COUNT => scale.kinds() | THINGS,
            () => scale.kinds(),
        };
        let is_unspoken = is_unspoken && !self.is_hinted(scale, way);
        let used =
            Use { word: 0, link: if is_unspoken { OBJECT } else { SCALE }, axis: Some(scale.axis), kinds };

        // Of bare numbers, "more" is sure, and "stronger" or "earlier" may run either way.
        let is_listed = matched != COUNT || (way.up | way.down) & NUMBER != 0;
        let is_unsaid = is_unspoken && context.verb.is_none() && context.describes;
        let verb =
            context.verb.filter(|_| !context.is_inside).map(|verb| Use { word: verb.words.start, ..used });
        let word = direction.word.map(|word| Use { word: word.words.start, link: UNLISTED, ..used });
        let is_outright = !scale.is_place && self.outright(scale, &direction.words, context);
        self.compared.push(Comparison { start: direction.words.start, axis: scale.axis, is_outright });
        self.uses.extend(verb.into_iter().chain(word.filter(|_| !is_listed || is_unsaid)));
        let sizes = self.sizes(scale, &direction.words);
        Ok(Oriented { scale, sizes: sizes.iter().map(|&size| if is_up { size } else { -size }).collect() })
    }

    pub fn scale_name(&self, scale: &Scale) -> String {
        match scale.axis {
            Axis::List(category) => self.setting.puzzle.list(category).name.clone(),
            Axis::Houses => "place".into(),
        }
    }

    /// The sizes of a scale, whose order may be in doubt.
    pub fn sizes(&mut self, scale: &'a Scale, words: &Range<usize>) -> &'a [Number] {
        if scale.rivals.is_empty() {
            return &scale.sizes;
        }
        let readings = scale.rivals.iter().map(|rival| rival.0.clone());
        let doubt =
            Doubt::new(&self.scale_name(scale), self.lattice.span(words.clone()), readings, Usual::Neither);
        &scale.rivals[self.choose(doubt)].1
    }

    fn toward(&self, landmark: &Tree, is_flipped: bool) -> Grounded<Oriented<'a>> {
        let mut known = self.setting.places.iter().flat_map(|places| &places.landmarks);
        let place =
            known.find(|(noun, _)| noun.split(' ').any(|noun| root(noun) == self.token(landmark).root()));
        let scale = self.setting.scales.first().filter(|scale| scale.is_place);
        let at = place.zip(scale).and_then(|(place, scale)| scale.sizes.get(place.1.checked_sub(1)?));
        let Some((scale, &at)) = scale.zip(at) else {
            return self.unlisted(landmark, "it is not said where {} is");
        };
        let sizes = scale.sizes.iter().map(|&size| (size - at).abs());
        Ok(Oriented { scale, sizes: sizes.map(|far| if is_flipped { far } else { -far }).collect() })
    }
}
