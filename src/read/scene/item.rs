//! Gathers the mentions of each value.

use compact_str::{CompactString, format_compact};
use foldhash::HashSet;
use itertools::Itertools;

use super::mention::Mention;
use super::naming::FILLER;
use crate::puzzle::Number;
use crate::read::lexicon::amount::{self, Amount};
use crate::read::lexicon::dictionary::{AGENT, HOME, KIN, NUMERAL, PERSON, STEP, converses, is_first_name};
use crate::read::lexicon::frame::{ALONE, frames};
use crate::read::lexicon::inflect::singular;
use crate::read::lexicon::kinds::{self, Kind};
use crate::read::lexicon::measure::{AGE, YEAR};
use crate::read::lexicon::names::{Likeness, likeness};
use crate::read::lexicon::token::{Token, Tokens};

/// Kinds that are told by how a word is written and used, and not by a list of words.
pub const NAME: Kind = "Name";
pub const SURNAME: Kind = "Surname";
pub const NAMESAKE: Kind = "Other name";

/// One value, with all that its mentions say of it.
#[derive(Clone, Debug, Default)]
pub struct Item {
    pub words: Vec<Token>,
    /// The noun straight after it, which may turn out to be a part of it: "grape *juice*".
    pub tail: Option<Token>,
    /// The nouns that say what it is: "the red *shirt*", "whose *hobby* is chess".
    pub heads: Vec<Token>,
    /// The verbs that lead to it.
    pub governors: Vec<Token>,
    /// Each way in which it is used: a verb with its preposition, or standing alone.
    pub frames: Vec<CompactString>,
    /// What it is listed as, and what the words around it suggest.
    pub kinds: Vec<Kind>,
    pub hints: Vec<Kind>,
    /// What it measures, which is empty for a bare number, and how much.
    pub amount: Option<(&'static str, Amount)>,
    /// It may fill a gap in a list, but is not sure to be a value.
    pub is_optional: bool,
    /// What it is to the rest of its row, where it is named as the owner of a relative.
    pub tie: Option<&'static str>,
    pub rows: Vec<usize>,
}

/// How one puzzle uses its nouns.
pub struct Nouns {
    /// Its own words for those who have the values: "investor", "ship".
    holders: HashSet<CompactString>,
    /// The roots of those that follow more than one value.
    heads: HashSet<CompactString>,
    /// Whether it calls its places "positions", so that the numbers of floors or rooms are values.
    has_positions: bool,
}

impl Nouns {
    /// `counted` are the nouns that the story counts its rows by.
    pub fn of<'a>(mentions: &[Mention], counted: impl Iterator<Item = &'a Token>) -> Self {
        let is_alone = |own: &&Mention| {
            own.core.is_empty() && own.is_narrowed && own.governor.is_none() && own.has_article
        };
        let alone = mentions.iter().filter(is_alone).filter_map(|mention| mention.nouns.last());
        let name = |noun: &Token| singular(&noun.text);
        let holders = alone.map(name).duplicates().chain(counted.map(name));
        let mut nouns = mentions.iter().flat_map(|mention| mention.nouns.iter().chain(&mention.label));
        let pairs = mentions.iter().filter_map(|mention| {
            let first = mention.core.first().or(mention.nouns.first().filter(|_| mention.nouns.len() > 1))?;
            Some((mention.nouns.last()?.root(), &first.text))
        });
        Self {
            holders: holders.map(Into::into).collect(),
            heads: pairs.unique().map(|pair| pair.0).duplicates().map(Into::into).collect(),
            has_positions: nouns.any(|noun| noun.is("position")),
        }
    }

    fn is_holder(&self, noun: &Token) -> bool {
        let is_anybody = noun.has(PERSON) && !noun.has(AGENT | KIN) && kinds::of_word(noun).is_empty();
        is_anybody || noun.has(HOME) || self.holders.contains(&*singular(&noun.text))
    }

    fn is_place(&self, noun: &Token) -> bool {
        noun.is_place() && (!self.has_positions || noun.is_form_of("position place spot"))
    }

    /// Where a value ends, among nouns that have no capital.
    fn value_length(&self, nouns: &[Token]) -> usize {
        let is_listed = |end: usize| !kinds::of_value(&nouns[..end]).is_empty();
        let is_tail = |noun: &Token| {
            self.is_holder(noun)
                || self.heads.contains(noun.root())
                || noun.has(STEP | NUMERAL)
                || is_general(noun)
        };
        let is_kind = |noun: &Token| noun.has(AGENT) || !kinds::suggested_by(noun).is_empty();
        let end = (0..nouns.len()).find(|&at| {
            is_tail(&nouns[at]) || is_kind(&nouns[at]) && !is_listed(at + 1) && (at > 0 || nouns.len() == 1)
        });
        end.unwrap_or(nouns.len())
    }
}

/// "Thing", "favourite", "kind".
fn is_general(noun: &Token) -> bool {
    noun.is(FILLER) && !noun.has(HOME)
        || frames("noun", noun.entry.base).iter().any(|frame| frame.has(ALONE) && frame.kinds == !0)
}

pub fn shares<T: PartialEq>(a: &[T], b: &[T]) -> bool {
    a.iter().any(|own| b.contains(own))
}

impl Item {
    /// `None` if the mention is of no value.
    pub fn of(mention: &Mention, usage: &Nouns) -> Option<Self> {
        let (words, nouns) = match &mention.core[..] {
            [] => {
                let nouns = &mention.nouns[mention.nouns.iter().take_while(|noun| noun.is(FILLER)).count()..];
                Some(nouns.split_at(usage.value_length(nouns))).filter(|parts| !parts.0.is_empty())?
            }
            core => (core, &mention.nouns[..]),
        };
        let tie = mention
            .role
            .as_ref()
            .filter(|_| mention.is_owner)
            .and_then(|role| converses(role.entry.base).next());
        let rows = (mention.row > 0).then_some(mention.row).into_iter().collect();
        let mut item = Self { words: words.to_vec(), tie, rows, ..Self::default() };
        let is_counted =
            |noun: &Token| mention.is_amount && (noun.is_plural() || mention.core[0].is("one 1"));
        let is_owned =
            |noun: &Token| mention.is_attribute && mention.role.iter().any(|role| role.span == noun.span);
        let around = nouns.iter().chain(&mention.label).chain(&mention.role);
        let around = around.filter(|noun| !is_general(noun) || is_counted(noun));
        let (agents, heads): (Vec<_>, Vec<_>) = around
            .clone()
            .filter(|noun| !usage.is_holder(noun) || noun.has(HOME) || is_counted(noun) || is_owned(noun))
            .cloned()
            .partition(|noun| noun.has(AGENT));
        // The verb of "lives in the red house" says nothing of red.
        let is_governed =
            agents.is_empty() && !nouns.iter().any(|noun| usage.is_holder(noun) && !is_counted(noun));
        let governor = mention.governor.as_ref().filter(|word| is_governed && !usage.is_holder(word));
        let link = mention.link.as_ref().filter(|_| is_governed).map_or("", |link| &link.text);
        item.governors = governor.into_iter().cloned().chain(agents).collect();
        item.frames = item.governors.iter().map(|word| format_compact!("{} {link}", word.root())).collect();
        item.tail = nouns.first().filter(|noun| heads.iter().any(|head| head.span == noun.span)).cloned();
        item.heads = heads;
        item.hints = item.governors.iter().chain(around).flat_map(kinds::suggested_by).copied().collect();
        let is_alone = item.frames.is_empty() && item.heads.is_empty();
        if mention.is_amount {
            item.amount = Some(measure(mention, usage, is_alone && link.is_empty())?);
            item.frames.extend(item.heads.has_trait(NUMERAL).then(|| "number".into()));
            item.heads.retain(|noun| !noun.is("old") && !noun.has(NUMERAL));
        } else {
            item.classify(mention, is_alone && link.is_empty());
        }
        if is_alone && !mention.is_amount {
            item.frames.push(format_compact!("{link} {}", mention.has_article && link.is_empty()));
        }
        Some(item)
    }

    /// Keeps the kinds that fit how the word is used: Rose on its own is a woman, and "grows Roses" is not.
    fn classify(&mut self, mention: &Mention, is_alone: bool) {
        let whole = self.tail.as_ref().filter(|tail| !tail.has(HOME)).map(|_| kinds::of_value(&self.whole()));
        let listed = whole.filter(|kinds| !kinds.is_empty()).unwrap_or(kinds::of_value(&self.words));
        let first = &self.words[0];
        let is_kin = self.heads.has_trait(KIN);
        let is_name = first.is_capital && is_first_name(&first.text) && (is_kin || !mention.has_article);
        let is_bare = is_alone && first.is_capital && !mention.has_article;
        let suggested = listed.iter().copied().filter(|kind| self.hints.contains(kind)).collect_vec();
        self.kinds = match () {
            () if mention.has_title || self.hints.contains(&SURNAME) => vec![SURNAME],
            () if is_bare && (is_name || first.text.len() == 1 || listed == [SURNAME]) => vec![NAME],
            () if !suggested.is_empty() => suggested,
            () if is_name && (listed.is_empty() || is_kin) => vec![NAMESAKE],
            () => listed.iter().copied().filter(|&kind| kind != SURNAME || first.is_capital).collect(),
        };
        if self.kinds == [SURNAME] || self.kinds == [NAME] {
            (self.heads, self.frames, self.governors) = Default::default();
        }
        if self.kinds.is_empty() {
            self.hints.extend(kinds::likely(&self.words));
            self.hints.extend([NAME, SURNAME].into_iter().filter(|_| is_bare));
        }
        self.hints.extend(self.kinds.iter().flat_map(|kind| kinds::wider(kind)));
        self.hints.extend((self.kinds == [NAMESAKE]).then_some(NAME));
        // A colour is told from a fruit by the thing that has it.
        if self.kinds.contains(&"Color") && !shares(&self.kinds, &self.hints) && !self.heads.is_empty() {
            self.kinds = vec!["Color"];
        }
    }

    /// Its words with its tail.
    fn whole(&self) -> Vec<Token> {
        self.words.iter().chain(&self.tail).cloned().collect()
    }

    pub fn has_other_heads(&self, other: &Self) -> bool {
        let [own, others] = [self, other].map(|item| item.heads.iter().map(Token::root).collect_vec());
        let [a, b] = [self, other].map(|item| item.heads.iter().flat_map(kinds::suggested_by).collect_vec());
        !own.is_empty() && !others.is_empty() && !shares(&own, &others) && !shares(&a, &b)
    }

    /// Whether the two may be one value.
    fn is_named_by(&self, other: &Self) -> bool {
        if let (Some(a), Some(b)) = (self.amount, other.amount) {
            let is_bare = [a.0, b.0].contains(&"") && ![a.0, b.0].contains(&"age");
            let is_equal =
                if a.0 == b.0 { a.1.size == b.1.size } else { is_bare && a.1.written == b.1.written };
            // Two small counts, or two prices, may be of two things.
            let is_rare =
                a.1.unit.is_some() && a.0 == b.0 && a.0 != "money" || a.1.written > Number::whole(20);
            return is_equal && !shares(&self.rows, &other.rows) && (is_rare || !self.has_other_heads(other));
        }
        // Mr Green is not the green house.
        if (self.kinds == [SURNAME]) != (other.kinds == [SURNAME])
            && self.words[0].is_capital != other.words[0].is_capital
        {
            return false;
        }
        let limit =
            if self.kinds == [NAME] || other.kinds == [NAME] { Likeness::Exact } else { Likeness::Derived };
        let is_alike = |a: &[Token], b: &[Token]| {
            a.len() == b.len()
                && a.iter()
                    .zip(b)
                    .all(|(a, b)| likeness(a, b).or(likeness(b, a)).is_some_and(|own| own <= limit))
        };
        is_alike(&self.words, &other.words) && !self.has_other_heads(other)
            || is_alike(&self.whole(), &other.words)
            || is_alike(&self.words, &other.whole())
    }

    fn absorb(&mut self, other: Self) {
        let shared = self.kinds.iter().copied().filter(|kind| other.kinds.contains(kind)).collect_vec();
        self.kinds = if shared.is_empty() { [&self.kinds[..], &other.kinds].concat() } else { shared };
        if self.amount.is_none() && other.words.len() > self.words.len() {
            self.words.clone_from(&other.words);
        }
        self.tail.take_if(|tail| other.tail.is_none_or(|own| own.text != tail.text));
        self.amount = self.amount.filter(|amount| !amount.0.is_empty()).or(other.amount);
        self.is_optional &= other.is_optional;
        self.heads = self.heads.drain(..).chain(other.heads).unique_by(|noun| noun.text.clone()).collect();
        self.governors =
            self.governors.drain(..).chain(other.governors).unique_by(|verb| verb.text.clone()).collect();
        self.frames = self.frames.drain(..).chain(other.frames).unique().collect();
        self.hints = self.hints.drain(..).chain(other.hints).unique().collect();
        self.rows.extend(other.rows);
    }

    /// Whether some mention has no verb or noun with it: "the Dane", "is German".
    pub fn stands_alone(&self) -> bool {
        self.frames.iter().any(|frame| frame.starts_with(' '))
    }
}

/// What a number measures, and its size. `None` for the number of a place.
fn measure(mention: &Mention, usage: &Nouns, is_alone: bool) -> Option<(&'static str, Amount)> {
    let (amount, _) = Amount::read(&mention.core).or_else(|| Amount::read(&mention.core[..1]))?;
    let nouns = || mention.nouns.iter().chain(&mention.label).chain(&mention.role);
    let is_within =
        |range: std::ops::Range<i64>| amount.size.as_whole().is_some_and(|number| range.contains(&number));
    let is_old = nouns().chain(&mention.governor).any(|word| word.entry.measures == AGE);
    let is_ordinal = amount.kind == amount::Kind::Ordinal;
    let is_placed =
        nouns().any(|noun| usage.is_place(noun)) || is_ordinal && nouns().all(|noun| usage.is_holder(noun));
    let unit = match (amount.kind, amount.unit) {
        (_, None) if is_placed && is_within(0..13) || mention.core[0].is("one") && is_alone => return None,
        (amount::Kind::Clock { .. }, _) => "time",
        (amount::Kind::Date { .. }, _) => "date",
        _ if is_ordinal => "ordinal",
        (_, None) if is_old || is_alone && is_within(1..120) => return Some(("age", amount.in_unit(YEAR)?)),
        (_, Some(YEAR)) if is_old || is_alone => "age",
        (_, Some(unit)) => unit.family,
        (_, None) if amount.is_year() && !nouns().any(Token::is_plural) => "year",
        (_, None) => "",
    };
    Some((unit, amount))
}

/// An item for each value. Those with a noun go first, so that "orange juice" and "orange hat" are apart before
/// "orange" comes.
pub fn gathered(mentions: Vec<Item>, limit: usize) -> Option<Vec<Item>> {
    let mut items = Vec::<Item>::new();
    for mention in mentions.into_iter().sorted_by_key(|own| (own.is_optional, own.heads.is_empty())) {
        let named = items.iter_mut().filter(|item| item.is_named_by(&mention));
        match named.max_by_key(|item| shares(&item.frames, &mention.frames)) {
            Some(item) => item.absorb(mention),
            None => items.push(mention),
        }
        (items.len() <= limit).then_some(())?;
    }
    // A noun that follows just one value is a part of it: "Bumper cars".
    let counts =
        items.iter().flat_map(|item| &item.heads).map(|noun| CompactString::new(noun.root())).counts();
    for item in items.iter_mut().filter(|item| item.amount.is_none()) {
        let tail = item.tail.as_ref();
        item.heads.retain(|noun| counts[noun.root()] > 1 || tail.is_none_or(|tail| tail.text != noun.text));
    }
    items.sort_by_key(|item| item.words[0].span.start);
    Some(items)
}
