//! How well each scale suits a word of direction, and which of them it may mean.

use itertools::Itertools;

use super::direction::{ALONG, BESIDE, Direction};
use super::state::{Context, Ground};
use crate::read::grammar::{Class, Node, Tree};
use crate::read::lexicon::dictionary::{
    BEGINS, BIRTH, COLUMN, DWELL, LASTS, NAMING, NOUN, NUMERAL, PERSON, ROW,
};
use crate::read::lexicon::inflect::root;
use crate::read::lexicon::measure::{
    ACROSS, AGE, AMOUNT, COUNT, DURATION, Dimensions, EAST, LENGTH, LEVEL, LINE, MASS, MONEY, NORTH, NUMBER,
    ORDER, RANK, SCORE, TURN, WHEN, Way, YEAR,
};
use crate::read::lexicon::token::{Shape, Token, Tokens};
use crate::read::scene::{Kind, Places};
use crate::read::setting::scale::{Axis, Scale};

/// How far below the best scale another may score, and still be in doubt.
const MARGIN: u32 = 2;

/// How well a scale suits a direction.
#[derive(Clone, Copy)]
pub struct Fit<'a> {
    score: u32,
    pub scale: &'a Scale,
    pub is_up: bool,
    /// No word says that it is the one meant.
    pub is_unspoken: bool,
    pub matched: Dimensions,
}

impl<'a> Ground<'a> {
    /// Each scale that the direction may be about, and whether `suits` ruled out a likely one.
    pub fn fits(
        &self,
        direction: &Direction,
        context: Context,
        suits: &dyn Fn(&Scale) -> Option<u32>,
    ) -> (Vec<Fit<'a>>, bool) {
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
        (found, is_unsuited)
    }

    /// The best, and its rivals. More than one is a doubt.
    pub fn likeliest(&self, mut fits: Vec<Fit<'a>>, direction: &Direction, context: Context) -> Vec<Fit<'a>> {
        let (way, words) = (direction.way, self.tokens(direction.words.clone()));
        // What the phrase or its verb speaks of comes before what the subject does. But "Ana's flight leaves before
        // Ben's" speaks of flights, whose numbers may be mere names.
        let is_outright = |fit: &Fit| self.outright(fit.scale, &direction.words, context);
        if fits.iter().any(|fit| !fit.scale.is_of_labels() && is_outright(fit)) {
            let is_plain = fits.iter().any(|fit| fit.matched & AMOUNT != 0 && is_outright(fit));
            fits.retain(|fit| is_outright(fit) || !fit.scale.is_of_labels() && !is_plain);
        }
        fits.sort_by_key(|fit| std::cmp::Reverse(fit.score));
        let Some(&best) = fits.first() else { return fits };
        let is_named = |fit: &Fit| words.iter().any(|word| self.setting.is_called(fit.scale.axis, word));
        let is_timed = |fit: &Fit| {
            fit.matched & WHEN != 0 && way.best & (WHEN | ORDER) != 0
                || fit.matched & way.best & AGE != 0 && fit.scale.dimensions == AGE
        };
        let is_spoken = |word: &Token| {
            word.entry.unit.is_none() && self.pull(best.scale, word) >= 4 - u32::from(best.scale.is_place)
        };
        let is_rival = |other: &Fit| match () {
            () if other.score == best.score => true,
            () if best.scale.is_of_labels() && !other.scale.is_of_labels() && !other.is_unspoken => true,
            // "Two days after" may be of a stay of so many days, and "the first" of a seat, but a list has dates.
            () if is_timed(other)
                && !is_timed(&best)
                && (best.matched & AMOUNT != 0 || best.scale.is_place)
                && !words.iter().any(is_spoken) =>
            {
                true
            }
            // An older car may be of an earlier year, where the ages are its owners'.
            () if (best.matched, other.matched) == (AGE, WHEN) => {
                self.setting.has_people() && !self.is_of_person(direction, context)
            }
            // "The lowest number" may be a house's, but a list is called so.
            () if best.scale.is_place && is_named(other) && !is_named(&best) => true,
            () => {
                other.score + MARGIN >= best.score
                    && other.matched != COUNT
                    && !other.scale.is_of_labels()
                    && way.best != ACROSS
            }
        };
        fits.iter().copied().filter(is_rival).unique_by(|fit| fit.scale.axis).collect()
    }

    /// Whether a word is the name of a scale that the clause never uses, though it compares by one: "second in *age*".
    /// A description with no comparison in it may call its row anything, and so may the subject of "costs more".
    pub fn names_another_scale(&self, tree: &Tree, at: usize) -> bool {
        let is_called = |axis| self.setting.is_called(axis, &self.lattice.tokens[at]);
        // A class is not yet a "class size".
        let is_in_full = |axis| {
            let is_said = |own: &Token| {
                own.has(NUMERAL) || self.tokens_of(tree).iter().any(|word| word.root() == own.root())
            };
            matches!(axis, Axis::List(list) if self.setting.heading(list).name.iter().all(is_said))
        };
        let is_apart = |node: &Tree| {
            matches!(node.op, Node::Who | Node::Whose)
                && node.words.contains(&at)
                && self.compared.iter().all(|own| !node.words.contains(&own.start))
        };
        let mut used =
            self.uses.iter().filter_map(|used| used.axis).chain(self.compared.iter().map(|own| own.axis));
        self.compared.iter().any(|own| !own.is_outright || own.start <= at)
            && self.setting.puzzle.lists.len() > 1
            && (at.saturating_sub(1)..=at).all(|own| self.lattice.named(own).is_none())
            && !(self.lattice.tokens[at].entry.unit.is_some()
                && self.tokens(at.saturating_sub(2)..at).iter().any(Token::is_count))
            && self.setting.scales.iter().any(|scale| is_called(scale.axis) && is_in_full(scale.axis))
            && !used.any(is_called)
            && tree.find(&is_apart).is_none()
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
        let compared = self.compared_word(direction, context);
        let measured = compared.filter(|word| !word.is_place()).map_or(0, |word| word.entry.measures);
        let is_compared = direction.word.is_some_and(|word| word.op == Node::Leaf(Class::More));
        let is_of_another = scale.is_place
            && (*way == ALONG || way.best & (ACROSS | EAST | NORTH | TURN) == 0)
            && match self.setting.kind() {
                Some(Kind::Race | Kind::Queue) if compared.has_trait(BIRTH) => true,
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
                let is_by_it = |own: &Scale| {
                    own.axis == scale.axis && own.dimensions == WHEN && own.unit == period.entry.unit.copied()
                };
                matched & (WHEN | ORDER) == 0 || self.setting.scales.iter().any(is_by_it)
            });
        // No list has the lengths of the names.
        let is_wrong = is_label
            || compared.is_some_and(|word| word.has(NAMING) && word.has(NOUN)) && matched & AMOUNT != 0
            || scale.must_be_named
                && matched & (ORDER | LINE | WHEN) == matched
                && !self.outright(scale, &direction.words, context)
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

    pub fn is_hinted(&self, scale: &Scale, way: &Way) -> bool {
        let Axis::List(category) = scale.axis else { return false };
        let heading = self.setting.heading(category);
        way.headings
            .split_ascii_whitespace()
            .any(|hint| heading.roots.iter().chain(&heading.others).any(|own| own == root(hint)))
    }
}
