//! Which scale a word of direction is about, and which way along it the word points.

use std::ops::Range;

use super::fit::Fit;
use super::licence::Use;
use super::state::{Comparison, Context, Ground, Grounded, Severity};
use crate::puzzle::Number;
use crate::read::draft::{Doubt, Usual};
use crate::read::grammar::{Node, Tree};
use crate::read::lexicon::dictionary;
use crate::read::lexicon::frame::{OBJECT, PLACES, SCALE, THINGS, UNLISTED};
use crate::read::lexicon::inflect::root;
use crate::read::lexicon::measure::{
    ACROSS, AGE, AMOUNT, COUNT, LEVEL, LINE, MONTH, NUMBER, ORDER, RANK, SCORE, TURN, WHEN, Way,
};
use crate::read::lexicon::token::Tokens;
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

    /// The direction, where other words than its own say what is measured.
    pub fn direction_in<'t>(&self, tree: &'t Tree, words: Range<usize>) -> Grounded<Direction<'t>> {
        Ok(Direction { words, ..self.direction(tree)? })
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
        let is_broad = (way.up | way.down) & AMOUNT == AMOUNT;
        let (found, is_unsuited) = self.fits(direction, context, suits);
        let found = self.likeliest(found, direction, context);
        let unlisted = |why| self.fault(Severity::Unlisted, direction.words.clone(), why);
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
            || passes_new_year() && self.all_words().has_word("year")
        {
            let why =
                format!("it is not clear which way {{}} runs along the list {}", self.scale_name(scale));
            return self.fault(Severity::Unlisted, direction.words.clone(), &why);
        }
        let is_outright = self.outright(scale, &direction.words, context);
        // "The best score" says by what, and "won" does not.
        let is_said =
            is_outright && !self.tokens(direction.words.clone()).iter().any(|word| word.is_form_of("win"));
        if is_by_custom && scale.custom == Custom::Assumed && matched & AMOUNT != 0 && !is_said {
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
        let is_outright = is_outright && !scale.is_place;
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
