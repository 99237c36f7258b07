//! What a clue is read against: the puzzle's own words, what its lists hold, its scales and its groups.

mod conventions;
pub mod heading;
mod list_scale;
pub mod places;
pub mod scale;
pub mod usage;

use std::cell::OnceCell;

use compact_str::CompactString;
use foldhash::HashSet;
use itertools::Itertools;

use super::lexicon::dictionary::{
    EVERYBODY, FEMALE, FORMER, MALE, NUMERAL, PARTICLE, TRUTH, Traits, VERB, sex_of,
};
use super::lexicon::inflect::joined;
use super::lexicon::lattice::{Lattice, Vocabulary};
use super::lexicon::measure::{AMOUNT, ORDER, RANK};
use super::lexicon::names::Names;
use super::lexicon::token::{Shape, Token, Tokens, tokens_of};
use super::scene::{Group, Kind, Places, Scene, numbering_list, whole};
use crate::puzzle::{Category, Puzzle, Set};
use heading::{Heading, Holds};
use scale::{Axis, Scale};
use usage::Usage;

/// Who is of each sex, by their values in one list.
pub struct Sexes {
    pub category: Category,
    pub female: Set,
    pub male: Set,
    /// Whether it rests on first names.
    pub is_guess: bool,
}

pub struct Setting<'a> {
    pub text: &'a str,
    pub puzzle: &'a Puzzle,
    pub scene: &'a Scene,
    pub vocabulary: Vocabulary<'a>,
    pub headings: Vec<Heading>,
    /// Those of the places come first.
    pub scales: Vec<Scale>,
    pub places: Option<Places>,
    /// The list that is the places, or that the rows are said to follow.
    pub follows: Option<Category>,
    /// The roots of its words for each list, and with `None`, for the rows.
    own: HashSet<(Option<Axis>, CompactString)>,
    /// The sentences that are no clues.
    pub story: Vec<Vec<Token>>,
    heard: Heard<'a>,
}

/// The clues, and what is worked out from them when it is first needed.
#[derive(Default)]
struct Heard<'a> {
    clues: Vec<&'a Lattice>,
    /// The roots of the words that more than one clue uses.
    repeated: OnceCell<HashSet<CompactString>>,
    /// The roots of verbs, each with a list whose value it leads to in some clue.
    verbs: OnceCell<HashSet<(CompactString, Category)>>,
    sexes: OnceCell<Option<Sexes>>,
}

impl<'a> Setting<'a> {
    /// It has no places until [`Self::hear`].
    pub fn new(text: &'a str, puzzle: &'a Puzzle, scene: &'a Scene) -> Self {
        let names = Names::new(&puzzle.lists, &scene.aliases);
        let (mut headings, mut scales) = (Vec::new(), Vec::new());
        for (category, list) in puzzle.categories().zip(&puzzle.lists) {
            let (values, title) = (names.of_list(category), tokens_of(&list.name));
            let intro = scene.intros.get(category.index()).map_or_else(Vec::new, |intro| tokens_of(intro));
            let heading = Heading::new(title.clone(), &intro, &values);
            if let Some(scale) = Scale::of(category, &heading, &title, &values, !list.twins().is_empty()) {
                let parts = scale.parts(&values);
                scales.extend([scale].into_iter().chain(parts));
            }
            headings.push(heading);
        }
        let called = headings.iter().flat_map(|heading| &heading.roots).cloned();
        let noun = scene.places.iter().flat_map(|places| &places.noun).flat_map(|noun| tokens_of(noun));
        let called: HashSet<_> = called.chain(noun.map(|noun| noun.root().into())).collect();
        let story =
            called.iter().chain(headings.iter().flat_map(|heading| &heading.others)).cloned().collect();
        let spelt = |category| puzzle.values_of(category).flat_map(|value| names.spelling(value));
        let own = |(category, heading): (Category, &Heading)| {
            let particles = spelt(category).filter(|word| word.has(PARTICLE)).map(|word| word.root().into());
            let roots = heading.roots.iter().chain(&heading.others).cloned().chain(particles);
            roots.map(|root| (Some(Axis::List(category)), root)).collect_vec()
        };
        let own = puzzle.categories().zip(&headings).flat_map(own).collect();
        let vocabulary = Vocabulary { names, story, headings: called, open: None };
        let (places, heard, follows) = (None, Heard::default(), scene.follows);
        Self {
            text,
            puzzle,
            scene,
            vocabulary,
            headings,
            scales,
            places,
            follows,
            own,
            story: Vec::new(),
            heard,
        }
    }

    pub fn names_a_value(&self, tokens: &[Token]) -> bool {
        (0..tokens.len()).any(|at| self.vocabulary.names.spelt(&tokens[at..], self.text).is_some())
    }

    /// Takes in a sentence of the story. The words of its values are not the story's own.
    pub fn learn(&mut self, tokens: &[Token]) {
        let (mut at, mut roots) = (0, Vec::<CompactString>::new());
        while let Some(token) = tokens.get(at) {
            let named = self.vocabulary.names.spelt(&tokens[at..], self.text);
            if named.is_none()
                && token.shape == Shape::Word
                && (!token.is_closed() || token.has(TRUTH | FORMER))
            {
                roots.push(token.root().into());
                let particle = tokens.get(at + 1).filter(|next| next.has(PARTICLE) || next.text == "to");
                roots.extend(particle.map(|particle| joined(token.root(), particle.root())));
            }
            at += named.map_or(1, |named| named.length);
        }
        let counts_rows =
            |at: usize| tokens[at].has(EVERYBODY) || whole(&tokens[at..]) == Some(self.puzzle.size());
        let lists = self.puzzle.categories().map(Axis::List);
        let introduced = lists.filter(|&list| tokens.iter().any(|word| self.is_called(list, word))).map(Some);
        let owners = introduced.chain((0..tokens.len()).any(counts_rows).then_some(None)).collect_vec();
        self.own.extend(owners.into_iter().cartesian_product(roots.iter().cloned()));
        self.vocabulary.story.extend(roots);
    }

    /// Settles the places, which the clues may imply.
    pub fn hear(&mut self, clues: Vec<&'a Lattice>) {
        let numbers = numbering_list(&self.puzzle.lists, false)
            .filter(|&list| self.follows.is_none_or(|own| own == list));
        let numbering =
            self.scales.iter().map(|scale| scale.axis).find(|&axis| Some(axis) == numbers.map(Axis::List));
        let scales = self.scales.iter().filter(|scale| Some(scale.axis) != numbering);
        let served = scales.clone().fold(0, |all, scale| all | scale.dimensions);
        let sites = self.lists_of(Holds::Other).collect_vec();
        let is_plain = |list: &Axis| self.scales.iter().all(|scale| scale.axis != *list);
        let plain = self.puzzle.categories().map(Axis::List).filter(is_plain).collect_vec();
        let is_heading = |word: &Token| plain.iter().any(|&list| self.is_called(list, word));
        // "Second in maths" is by that list, and no sign of places.
        let is_scaled = |word: &Token| scales.clone().any(|scale| self.is_called(scale.axis, word));
        let votes =
            |clue: &&Lattice| !clue.tokens.iter().any(is_scaled) || clue.tokens.iter().any(Token::is_figure);
        let voters = clues.iter().copied().filter(votes).collect_vec();
        let implied = |is_expected| places::implied(&voters, served, &sites, &is_heading, is_expected);
        let is_expected = self.puzzle.lists.len() == 1 || numbering.is_some();
        self.places = match self.scene.places.clone() {
            // "A stall sells five fruits" leaves it to the clues to say what they are ranked by.
            Some(places) if places.kind == Kind::Sequence && places.ends.is_none() => {
                match implied(is_expected) {
                    Some(Places { ends, ranked, .. }) if ranked != 0 && !places.is_numbered => {
                        Some(Places { ends, ranked, ..places })
                    }
                    _ if implied(true).is_some_and(|implied| implied.kind == Kind::Race) => {
                        Some(Places { kind: Kind::Race, ..places })
                    }
                    _ => Some(places),
                }
            }
            // One list of numbers is matched with nothing but its places: "the second digit is 4".
            None if self.puzzle.lists.len() == 1 && served != 0 && self.follows.is_none() => {
                Some(places::plain(Kind::Sequence))
            }
            stated => stated.or_else(|| implied(is_expected)),
        };
        // A race is run in lanes, or with numbers on, and they are not its result.
        let name = numbers.map_or(&[][..], |list| &self.heading(list).name);
        let is_rank = |word: &Token| word.entry.measures & (RANK | ORDER) != 0 || word.is_form_of("position");
        let is_label = |word: &Token| {
            word.is_form_of("lane") || name.len() > 1 && !word.is_place() && !word.has(NUMERAL)
        };
        let is_unranked = numbers.is_some() && !name.iter().any(is_rank);
        let mut has_labels = is_unranked && name.iter().any(is_label);
        if let Some(places) =
            self.places.as_mut().filter(|own| is_unranked && (own.kind == Kind::Race || own.ranked != 0))
        {
            (places.kind, places.ranked, places.ends, has_labels) = (Kind::Row, 0, None, true);
        }
        if let Some(places) = &self.places {
            let stated = self.follows.filter(|_| self.scene.places.is_some()).map(Axis::List);
            let axis = stated
                .or(numbering.filter(|_| self.scene.places.is_none() || places.kind == Kind::Race))
                .unwrap_or(Axis::Houses);
            let own = self.scales.iter().position(|scale| scale.axis == axis);
            let mut scales =
                places::scales(places, self.puzzle.size(), own.map(|own| &self.scales[own]), axis);
            match own {
                Some(own) if self.scales[own].unit.is_some() => {
                    scales[0].dimensions &= !self.scales[own].dimensions
                }
                Some(own) => {
                    let own = self.scales.remove(own);
                    scales.last_mut().expect("places have a scale").dimensions |= own.dimensions & !AMOUNT;
                }
                None => {}
            }
            scales[0].must_be_named = has_labels && numbering == Some(axis);
            self.scales.splice(..0, scales);
            self.follows = if let Axis::List(category) = axis { Some(category) } else { self.follows };
        }
        for scale in &mut self.scales {
            let heading =
                if let Axis::List(list) = scale.axis { self.headings.get(list.index()) } else { None };
            self.story.iter().for_each(|sentence| conventions::heed(scale, heading, sentence));
        }
        self.heard.clues = clues;
    }

    pub fn heading(&self, category: Category) -> &Heading {
        &self.headings[category.index()]
    }

    /// Whether the word is in the heading of the axis's list.
    pub fn is_called(&self, axis: Axis, word: &Token) -> bool {
        matches!(axis, Axis::List(list) if self.heading(list).is_called(word))
    }

    pub fn kind(&self) -> Option<Kind> {
        self.places.as_ref().map(|places| places.kind)
    }

    /// Whether the story or a heading uses the word.
    pub fn is_familiar(&self, word: &Token) -> bool {
        self.vocabulary.story.contains(word.root())
    }

    /// Whether the puzzle has a word for its rows, or for this list or, with `None`, for any.
    pub fn is_own(&self, root: &str, axis: Option<Axis>) -> bool {
        let has = |axis| self.own.contains(&(axis, root.into()));
        has(None)
            || has(axis)
            || axis.is_none() && self.puzzle.categories().any(|list| has(Some(Axis::List(list))))
    }

    /// What it has learnt from the story, with no habits yet.
    pub fn usage(&self) -> Usage {
        Usage::new(self.text, self.vocabulary.story.clone(), self.own.clone())
    }

    /// Takes up what an earlier reading learnt.
    pub fn recall(&mut self, usage: &Usage) {
        self.vocabulary.story.extend(usage.story.iter().cloned());
        self.own.extend(usage.own.iter().cloned());
    }

    /// Whether some clue has one of these verbs just before a value that is in this list alone.
    pub fn is_said_of<'t>(&self, words: impl Iterator<Item = &'t Token>, list: Category) -> bool {
        let uses = |clue: &&'a Lattice| {
            let clue: &'a Lattice = clue;
            let verbs = clue.tokens.iter().enumerate().filter(|(_, word)| word.has(VERB));
            verbs.filter_map(|(at, verb)| {
                let next = (at + 1..clue.tokens.len()).find(|&next| !clue.tokens[next].is_closed())?;
                Some((verb.root().into(), clue.named(next)?.values.iter().exactly_one().ok()?.category))
            })
        };
        let known = self.heard.verbs.get_or_init(|| self.heard.clues.iter().flat_map(uses).collect());
        words.into_iter().any(|verb| known.contains(&(verb.root().into(), list)))
    }

    pub fn is_repeated(&self, root: &str) -> bool {
        let roots = || {
            self.heard.clues.iter().flat_map(|clue| clue.tokens.iter().map(Token::root).unique()).duplicates()
        };
        self.heard.repeated.get_or_init(|| roots().map(CompactString::new).collect()).contains(root)
    }

    pub fn lists_of(&self, holds: Holds) -> impl Iterator<Item = Category> {
        self.puzzle.categories().filter(move |&category| self.heading(category).holds == holds)
    }

    pub fn has_people(&self) -> bool {
        self.headings.iter().any(|heading| heading.holds != Holds::Other)
    }

    /// Whether each row holds two people: a husband and a wife, or a pupil and a teacher.
    pub fn has_two_of_people(&self) -> bool {
        self.lists_of(Holds::Names).count() > 1
    }

    /// The list of the people's own names, and not those of their kin or their pets.
    pub fn names(&self) -> Option<Category> {
        let is_own = |category: &Category| {
            !self.heading(*category).is_of_kin() && self.heading(*category).name.len() < 2
        };
        let is_plain = |category: &Category| is_own(category) && self.heading(*category).is("name");
        let lists = || self.lists_of(Holds::Names);
        lists().find(is_plain).or_else(|| lists().find(is_own)).or_else(|| lists().next())
    }

    /// The members of the group that the story calls by this word.
    pub fn group(&self, word: &Token) -> Option<(Category, Set)> {
        let is_called = |own: &String| {
            *own == word.text || tokens_of(own).last().is_some_and(|own| own.root() == word.root())
        };
        let group = self.scene.groups.iter().find(|group| group.words.iter().any(is_called))?;
        Some((group.members.first()?.category, group.members.iter().map(|member| member.place()).collect()))
    }

    /// Whether the clues speak of both sexes.
    pub fn tells_sexes_apart(&self) -> bool {
        [FEMALE, MALE].into_iter().all(|sex| self.heard.clues.iter().any(|clue| clue.tokens.has_trait(sex)))
    }

    pub fn sexes(&self) -> Option<&Sexes> {
        let by_words = |category: Category, sex: &dyn Fn(&[Token]) -> Traits, is_guess| {
            let sexes = self.vocabulary.names.of_list(category).into_iter().map(sex).collect_vec();
            let [female, male] =
                [FEMALE, MALE].map(|sex| Set::matching(sexes.len(), |at| sexes[at] & sex != 0));
            (!female.is_empty() && !male.is_empty()).then_some(Sexes { category, female, male, is_guess })
        };
        let title = |words: &[Token]| {
            // Aunt Mary is a woman, but a list of relatives says nothing of those who have them.
            let is_own = words.len() > 1 || self.names().is_none();
            words.first().filter(|_| is_own).map_or(0, Token::sex_of_title)
        };
        let name = |words: &[Token]| words.first().map_or(0, |first| sex_of(&first.text));
        let titled = || self.puzzle.categories().find_map(|category| by_words(category, &title, false));
        let guessed = || self.names().and_then(|category| by_words(category, &name, true));
        self.heard.sexes.get_or_init(|| self.stated_sexes().or_else(titled).or_else(guessed)).as_ref()
    }

    fn stated_sexes(&self) -> Option<Sexes> {
        let is_of = |sex| move |group: &&Group| group.words.iter().any(|word| tokens_of(word).has_trait(sex));
        let category = self.scene.groups.iter().find(is_of(FEMALE | MALE))?.members.first()?.category;
        let [female, male] = [FEMALE, MALE].map(|sex| {
            let members = self.scene.groups.iter().filter(is_of(sex)).flat_map(|group| &group.members);
            members.filter(|member| member.category == category).map(|member| member.place()).collect::<Set>()
        });
        let rest = Set::below(self.puzzle.size()) - female - male;
        let [female, male] = [female, male].map(|own| if own.is_empty() { rest } else { own });
        Some(Sexes { category, female, male, is_guess: false })
    }
}
