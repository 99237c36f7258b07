//! Which scale a word of direction is about, and which way along it the word points.

use std::ops::Range;

use itertools::Itertools;

use super::licence::Use;
use super::state::{Context, Ground, Grounded, Severity};
use crate::puzzle::Number;
use crate::read::draft::{Doubt, Usual};
use crate::read::grammar::{Node, Tree};
use crate::read::lexicon::dictionary::{self, BEGINS, BIRTH, COLUMN, LASTS, NUMERAL, ROW};
use crate::read::lexicon::frame::{OBJECT, PLACES, SCALE, THINGS, UNLISTED};
use crate::read::lexicon::inflect::root;
use crate::read::lexicon::measure::{
    ACROSS, AGE, AMOUNT, COUNT, DURATION, Dimensions, LENGTH, LEVEL, LINE, MASS, MONEY, MONTH, NUMBER, ORDER,
    RANK, SCORE, SIZE, TURN, WHEN, Way, YEAR,
};
use crate::read::lexicon::token::{Shape, Token, Tokens};
use crate::read::scene::Kind;
use crate::read::setting::scale::{Axis, Custom, Scale};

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
                let way = entry.and_then(|entry| entry.way).map(|way| way.0);
                way.map_or_else(
                    || self.misfit(tree),
                    |way| Ok(Direction { word: is_word.then_some(tree), ..Direction::along(way, words) }),
                )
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
        if (*way == ALONG || *way == BESIDE)
            && scale.is_place
            && matches!(self.setting.kind(), Some(Kind::Rows(_)))
            && (scale.dimensions & ACROSS == 0) != (is_of_column && scale.lanes.is_some())
        {
            return None;
        }
        let words = self
            .tokens(self.words.clone())
            .iter()
            .tuple_windows()
            .filter(|(_, next): &(&Token, &Token)| next.shape == Shape::Word)
            .map(|pair| pair.0)
            .chain(self.lattice.tokens[..self.words.end].last());
        let is_numbered =
            scale.dimensions & NUMBER != 0 && (way.up | way.down) & NUMBER != 0 && words.has_trait(NUMERAL);
        let dimensions = if is_numbered { NUMBER } else { scale.dimensions & !NUMBER };
        let (mut straight, mut reversed) = (dimensions & !scale.reversed, dimensions & scale.reversed);
        if let Some(span) = self.as_span(scale, way, context) {
            (straight, reversed) = (straight & AGE, span);
        }
        let (up, down) = (way.up & straight | way.down & reversed, way.down & straight | way.up & reversed);
        let is_up = [way.best, !(COUNT | ORDER | AMOUNT), !(COUNT | ORDER), !0].into_iter().find_map(
            |mask| match (up & mask != 0, down & mask != 0) {
                (true, false) => Some(true),
                (false, true) => Some(false),
                _ => None,
            },
        )?;
        let matched = if is_up { up } else { down };
        // Only years and birthdays make one older.
        let is_aged =
            (way.up | way.down) & AGE != 0 && matched == WHEN && (way.up | way.down) & AMOUNT != AMOUNT;
        // Unit V-118 is no fuller than V-101.
        let is_said = || self.tokens(direction.words.clone()).iter().any(|word| self.pull(scale, word) >= 3);
        let is_label = scale.is_of_labels() && (way.up | way.down) & (AMOUNT | LEVEL) == AMOUNT;
        let is_wrong =
            is_label && !is_said() || is_aged && scale.unit != Some(YEAR) && !self.is_hinted(scale, way);
        (!is_wrong).then_some((is_up != direction.is_flipped, matched))
    }

    /// What the scale measures in reverse, where the words turn a span of years into its start, or a start into its
    /// span: the older was born earlier, and whoever has been there longer came in an earlier year.
    fn as_span(&self, scale: &Scale, way: &Way, context: Context) -> Option<Dimensions> {
        let is_verb = |traits| context.verb.is_some_and(|verb| self.token(verb).has(traits));
        let is_since = |word: &Token| word.has(BEGINS | LASTS);
        let is_headed =
            matches!(scale.axis, Axis::List(list) if self.setting.heading(list).name.iter().any(is_since));
        match scale.dimensions {
            _ if scale.unit != Some(YEAR) || scale.reversed != 0 => None,
            own if own & WHEN != 0 => {
                let is_length = way.best & LENGTH != 0 && (way.up | way.down) & DURATION != 0;
                (is_length && is_verb(LASTS)).then_some(DURATION)
            }
            _ if (way.up | way.down) & WHEN == 0 => None,
            AGE => is_verb(BIRTH).then_some(WHEN),
            _ => (is_verb(BEGINS)
                || is_headed && context.verb.is_none_or(|verb| self.token(verb).is_closed()))
            .then_some(WHEN),
        }
    }

    fn is_hinted(&self, scale: &Scale, way: &Way) -> bool {
        let Axis::List(category) = scale.axis else { return false };
        let heading = self.setting.heading(category);
        way.headings.split_ascii_whitespace().map(root).any(|hint| {
            heading.name.iter().any(|word| word.root() == hint)
                || heading.others.iter().any(|own| own == hint)
        })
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
        let fitting = setting
            .scales
            .iter()
            .filter(|scale| scale.is_ordered)
            .filter_map(|scale| Some((scale, self.rises(scale, direction, context)?)))
            .collect_vec();
        let is_broad = (way.up | way.down) & AMOUNT == AMOUNT;
        let is_plain = |&(scale, (_, matched)): &(&Scale, (bool, Dimensions))| {
            scale.is_place && matched & way.best != 0 && !is_broad
        };
        let measured = self
            .near(direction.words.clone())
            .chain(context.verb.map(|verb| self.token(verb)))
            .fold(0, |all, word| all | word.entry.measures);
        let is_standing = setting.kind() == Some(Kind::Row)
            && context.verb.is_some_and(|verb| self.token(verb).is_closed());
        let mut is_unsuited = false;
        let mut found = Vec::new();
        for candidate @ &(scale, (is_up, matched)) in &fitting {
            let evidence = if fitting.len() == 1 && is_plain(candidate) {
                1
            } else {
                self.evidence(scale, &direction.words, context)
            };
            let Some(bonus) = suits(scale) else {
                is_unsuited |= evidence > 0 || !is_broad;
                continue;
            };
            // "More" is about an amount only where other words say so, or there is nothing else that it could be about.
            let is_bulk = matched == MASS && way.best & SIZE != 0;
            let is_weak = matched & !AMOUNT == 0
                && (is_broad
                    || matched & way.best == 0
                        && !is_bulk
                        && matched & !(COUNT | MONEY | SCORE | MASS | AGE) == 0);
            let is_contrary = measured & !RANK != 0 && measured & matched == 0 && matched & COUNT == 0;
            if is_weak
                && !self.is_hinted(scale, way)
                && evidence < 2
                && bonus < 2
                && (matched & AGE != 0 && matched != AMOUNT
                    || is_contrary
                    || !is_broad && matched & COUNT == 0)
            {
                continue;
            }
            // "The bridge over the creek" compares no amounts.
            let is_preposition =
                direction.word.is_some_and(|word| word.op == Node::Word) && direction.extent.is_none();
            if is_weak
                && is_preposition
                && bonus == 0
                && !context.is_inside
                && context.verb.is_none_or(|verb| self.pull(scale, self.token(verb)) < 2)
            {
                continue;
            }
            let fit = 2 * u32::from(matched & way.best != 0)
                + 2 * u32::from(matched & !COUNT != 0)
                + 4 * u32::from(self.is_hinted(scale, way))
                + 2 * u32::from(matched == AGE)
                // In a row, to be before somebody may be to stand before them.
                + u32::from(scale.is_place && is_standing && matched & way.best & !LINE == 0 && way.best & WHEN != 0);
            let standing = if scale.is_place && scale.axis == Axis::Houses {
                2 * u32::from(
                    setting
                        .scene
                        .places
                        .as_ref()
                        .is_some_and(|places| places.kind != Kind::Sequence || places.is_numbered),
                )
            } else {
                1
            };
            found.push((
                evidence + bonus + fit + standing,
                scale,
                is_up,
                is_weak && evidence < 2 && bonus < 2,
                matched,
            ));
        }
        let mut best = found.iter().copied().max_set_by_key(|found| found.0);
        // "Ana's flight leaves before Ben's" speaks of flights, but their numbers may be mere names.
        let is_said = |scale| self.outright(scale, &direction.words, context);
        let is_bare = |scale: &Scale| scale.is_of_labels() || scale.dimensions == COUNT && !is_broad;
        if let [(_, scale, ..)] = best[..]
            && is_bare(scale)
            && !is_said(scale)
            && let Some(&other) =
                found.iter().filter(|other| !other.3 && !is_bare(other.1)).max_by_key(|other| other.0)
        {
            best.retain(|_| !is_said(other.1));
            best.push(other);
        }
        // "Two days after" may be of a stay of so many days, but never beyond doubt where a list has dates.
        let is_apt = |&(_, scale, _, _, matched): &(u32, &Scale, bool, bool, Dimensions)| {
            matched & way.best & (WHEN | AGE) != 0 && (matched & AGE == 0 || scale.dimensions == AGE)
        };
        let is_called = |scale: &Scale| {
            self.tokens(direction.words.clone())
                .iter()
                .any(|word| word.entry.unit.is_none() && self.pull(scale, word) == 4)
        };
        if let [only] = best[..]
            && !is_apt(&only)
            && only.4 & AMOUNT != 0
            && !is_called(only.1)
        {
            best.extend(found.iter().copied().filter(is_apt).max_by_key(|other| other.0));
        }
        let found = best.into_iter().unique_by(|found| found.1.axis).collect_vec();
        let &(_, scale, is_up, is_unspoken, matched) = match &found[..] {
            [] if is_unsuited => {
                return self.fatal(&direction.words, "{} fits no two of the listed values");
            }
            [] => {
                return self.fault(
                    Severity::Unlisted,
                    direction.words.clone(),
                    "{} compares by something that is in no list",
                );
            }
            [only] => only,
            several => {
                let span =
                    direction.word.map_or(self.lattice.span(direction.words.clone()), |word| self.span(word));
                let verb = context.verb.map(|verb| self.token(verb)).filter(|verb| !verb.is_closed());
                let phrase = verb
                    .map(|verb| verb.text.to_string())
                    .into_iter()
                    .chain([span.words(setting.text).to_lowercase()])
                    .join(" ... ");
                let readings = several.iter().map(|found| format!("by {}", self.scale_name(found.1)));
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
        let is_listed = matched != COUNT
            || (way.up | way.down) & NUMBER != 0
            || self.outright(scale, &direction.words, context)
            || self.is_hinted(scale, way);
        self.uses.extend(
            context.verb.filter(|_| !context.is_inside).map(|verb| Use { word: verb.words.start, ..used }),
        );
        if let Some(word) = direction
            .word
            .filter(|_| !is_listed || is_unspoken && is_broad && context.verb.is_none() && context.describes)
        {
            self.uses.push(Use { word: word.words.start, link: UNLISTED, ..used });
        }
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
        &scale.rivals[self.choose(Doubt::new(
            &self.scale_name(scale),
            self.lattice.span(words.clone()),
            readings,
            Usual::Neither,
        ))]
        .1
    }

    fn toward(&self, landmark: &Tree, is_flipped: bool) -> Grounded<Oriented<'a>> {
        let known = self.setting.places.iter().flat_map(|places| &places.landmarks);
        let place = known
            .into_iter()
            .find(|(noun, _)| noun.split(' ').any(|noun| root(noun) == self.token(landmark).root()))
            .map(|found| found.1);
        let scale = self.setting.scales.first().filter(|scale| scale.is_place);
        let Some((scale, at)) = scale
            .zip(place)
            .and_then(|(scale, place)| Some((scale, *scale.sizes.get(place.checked_sub(1)?)?)))
        else {
            return self.unlisted(landmark, "it is not said where {} is");
        };
        Ok(Oriented {
            scale,
            sizes: scale
                .sizes
                .iter()
                .map(|&size| if is_flipped { (size - at).abs() } else { -(size - at).abs() })
                .collect(),
        })
    }
}
