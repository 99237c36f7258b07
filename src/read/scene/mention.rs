//! The first parse of the clues, with their names left open: what may be a value, with its noun and its verb.

use std::ops::Range;

use itertools::Itertools;

use crate::read::grammar::chart::{Chart, Parse};
use crate::read::grammar::{Class, GRAMMAR, Node, SIEVE, Tree};
use crate::read::lexicon::dictionary::{
    ADVERB, AUXILIARY, COPULA, DENIAL, Ending, KIN, NAMING, TITLE, VERB, converses, is_first_name,
};
use crate::read::lexicon::kinds;
use crate::read::lexicon::lattice::{Lattice, Vocabulary};
use crate::read::lexicon::token::{Token, Tokens};

/// The most words, and the most steps of the parser, for one sentence.
const MAX_WORDS: usize = 100;
const MAX_STEPS: usize = 200_000;
const BUDGETS: [u16; 3] = [3, 6, 12];
const MAX_PARSES: usize = 32;

/// What stands above one of these stands above its parts too.
const TRANSPARENT: [Node; 11] = {
    use Node::{Again, All, Be, Both, Further, Infinitive, Instead, Object, Participle, Remark, Who};
    [All, Both, Object, Be, Again, Instead, Infinitive, Participle, Further, Remark, Who]
};

/// The words of one noun phrase, as far as they say what it is.
#[derive(Clone, Debug, Default)]
pub struct Mention {
    /// What is written as a name or an amount. Without one, a value may be among the nouns.
    pub core: Vec<Token>,
    pub is_amount: bool,
    /// Its nouns before the core, and those after it.
    pub label: Vec<Token>,
    pub nouns: Vec<Token>,
    /// The noun that it is said to be: "whose *hobby* is chess", "Oona's *son*".
    pub role: Option<Token>,
    /// The verb or the noun that leads to it, and the preposition after that.
    pub governor: Option<Token>,
    pub link: Option<Token>,
    pub has_article: bool,
    /// Whether it follows a title or a first name.
    pub has_title: bool,
    /// Whether a phrase after it says which one it is: "the *rower* with the cap".
    pub is_narrowed: bool,
    /// Whether the role is somebody else's: "Oona's son".
    pub is_owner: bool,
    /// Whether the role is something that its row has: "whose favourite *player* is".
    pub is_attribute: bool,
    /// Mentions with one number, other than 0, are said to be of one row.
    pub row: usize,
}

impl Mention {
    /// Words that are a value, with nothing known of them.
    pub fn bare(core: &[Token]) -> Self {
        Self { core: core.to_vec(), ..Self::default() }
    }
}

/// What stands above a phrase.
#[derive(Clone, Copy, Default)]
struct Context<'a> {
    role: Option<&'a Token>,
    is_attribute: bool,
    is_owner: bool,
    governor: Option<&'a Token>,
    link: Option<&'a Token>,
    /// `None` where the phrase is denied, or is of another row.
    row: Option<usize>,
}

pub struct Finder<'a> {
    text: &'a str,
    vocabulary: &'a Vocabulary<'a>,
    chart: Chart<'static>,
    rows: usize,
}

impl<'a> Finder<'a> {
    pub fn new(text: &'a str, vocabulary: &'a Vocabulary<'a>) -> Self {
        Self { text, vocabulary, chart: Chart::new(&GRAMMAR, &SIEVE), rows: 0 }
    }

    /// Those of the plainest parse of the words as the phrase. Values that are listed already are left out.
    pub fn mentions(&mut self, tokens: Vec<Token>, phrase: &str) -> Option<Vec<Mention>> {
        let words = Some(0..tokens.len()).filter(|words| (1..=MAX_WORDS).contains(&words.end))?;
        let lattice = Lattice::new(tokens, self.vocabulary, self.text);
        self.chart.load(&lattice.columns);
        self.chart.work = MAX_STEPS;
        let phrase = GRAMMAR.phrase(phrase);
        let mut rounds = BUDGETS.into_iter().map(|budget| self.chart.parses(phrase, words.clone(), budget));
        let parses = rounds.find(|parses| !parses.as_ref().is_ok_and(Vec::is_empty))?.ok()?;
        // With no lists to make sense of them, the likeliest parse is the one whose words are most what they seem.
        let oddity = |(class, words): (Class, Range<usize>)| {
            let (before, word) = (lattice.tokens[..words.start].last(), lattice.tokens.get(words.start));
            let has_one_subject = before
                .is_some_and(|subject| subject.is_content() && !subject.is_plural() && !subject.has(ADVERB));
            match (class, word.map(|word| (word, word.entry.ending))) {
                (Class::Verb, Some((_, Ending::None))) if has_one_subject => 3,
                (Class::Noun, Some((word, ending))) => usize::from(word.has(VERB) && ending != Ending::None),
                (class, _) => usize::from(class == Class::Any),
            }
        };
        // "The left of Ben" is no place of Ben's.
        let score = |(parse, tree): &(Parse, Tree)| {
            usize::from(parse.cost())
                + self.chart.leaves(*parse).into_iter().map(oddity).sum::<usize>()
                + 2 * usize::from(!tree.has(Node::Relation))
        };
        let trees = parses.into_iter().take(MAX_PARSES).map(|parse| (parse, self.chart.tree(parse)));
        let (_, plainest) = trees.min_by_key(score)?;
        let mut walk = Walk { lattice: &lattice, found: Vec::new(), rows: &mut self.rows };
        walk.visit(&plainest, Context::default());
        Some(walk.found)
    }
}

/// Whether the noun is of a person who goes with another: "son", "pupil".
fn is_a_tie(noun: &Token) -> bool {
    noun.has(KIN) || converses(noun.entry.base).next().is_some()
}

struct Walk<'a> {
    lattice: &'a Lattice,
    found: Vec<Mention>,
    rows: &'a mut usize,
}

impl<'a> Walk<'a> {
    fn token(&self, tree: &Tree) -> &'a Token {
        &self.lattice.tokens[tree.words.start]
    }

    fn tokens(&self, words: Range<usize>) -> Vec<Token> {
        self.lattice.tokens[words].to_vec()
    }

    fn fresh(&mut self) -> usize {
        *self.rows += 1;
        *self.rows
    }

    fn row(&mut self, context: Context) -> usize {
        context.row.unwrap_or_else(|| self.fresh())
    }

    /// The noun of a phrase that has no value in it: "Ana's *book*", "the *snack* of Bea".
    fn plain_noun(&self, tree: &Tree) -> Option<&'a Token> {
        let owned = tree.args.iter().rfind(|part| part.op == Node::Own).map(|own| &own.args[0]);
        let nominal = if tree.op == Node::Np { owned.or(tree.args.get(1))? } else { tree };
        let is_plain = nominal.op == Node::Nominal && nominal.args.iter().all(|word| word.op == Node::NOUN);
        nominal.args.iter().filter(|_| is_plain).map(|noun| self.token(noun)).rfind(|noun| !noun.has(NAMING))
    }

    fn visit(&mut self, tree: &Tree, context: Context<'a>) {
        match (tree.op, &tree.args[..]) {
            (Node::Is, [subject, said]) => {
                let row = Some(self.fresh()).filter(|_| subject.op == Node::Np);
                let verb = said.args.first().filter(|_| said.op == Node::Verb);
                // "Cocoa is drunk", "Figs are the snack of Bea"
                let after = &self.lattice.tokens[subject.words.end..];
                let main = after.iter().find(|word| !word.has(AUXILIARY | ADVERB | DENIAL));
                let passive =
                    main.filter(|verb| verb.entry.ending == Ending::Past && after[0].is_form_of("be"));
                let is_copula = verb.is_some_and(|verb| self.token(verb).is_form_of("be"));
                let object = said.find(&|node| node.op == Node::Object).map(|object| &object.args[0]);
                let is_owned =
                    |object: &&Tree| object.args.get(2).is_some_and(|post| self.token(post).is("of"));
                let role =
                    object.filter(|own| is_copula && is_owned(own)).and_then(|own| self.plain_noun(own));
                let first = self.token(subject);
                let is_strange =
                    first.text.len() == 1 || first.is_unknown() && kinds::of_word(first).is_empty();
                let is_named = is_first_name(&first.text) || subject.words.len() == 1 && is_strange;
                let governor = passive.filter(|_| !(first.is_capital && is_named));
                self.visit(subject, Context { role, governor, row, ..Context::default() });
                self.visit(said, Context { role: self.plain_noun(subject), row, ..Context::default() });
            }
            (Node::Verb, [verb, rest]) => {
                let verb = self.token(verb);
                let is_copula = verb.is_form_of("be") || verb.has(COPULA | NAMING);
                let context =
                    if is_copula { context } else { Context { governor: Some(verb), role: None, ..context } };
                self.visit(rest, Context { link: None, ..context });
            }
            (Node::Phrase, [link, object]) => {
                let link = self.token(link);
                // "Is bought by Ana" and "the snack of Ana" name the person.
                let ending = context.governor.map(|word| word.entry.ending);
                let is_definite =
                    self.lattice.tokens[..tree.words.start.saturating_sub(1)].last().has_word("the");
                let is_owner = !object.has(Node::FIGURE)
                    && match ending {
                        Some(Ending::Past) => link.is("by"),
                        _ => {
                            link.is("of") && ending.is_none_or(|ending| ending == Ending::None && is_definite)
                        }
                    };
                let role = context.role.filter(|noun| is_owner && is_a_tie(noun));
                let context = if is_owner {
                    Context { role, is_owner: role.is_some(), row: context.row, ..Context::default() }
                } else {
                    Context { link: Some(link), role: None, ..context }
                };
                self.visit(object, context);
            }
            (Node::Whose, [nominal, said]) => {
                let (role, row) = (self.plain_noun(nominal), context.row);
                self.visit(said, Context { role, is_attribute: true, row, ..Context::default() });
            }
            // "Has one kid"
            (Node::Count, [number, counted])
                if context.governor.is_some()
                    && self.token(number).entry.count.is_some()
                    && counted.op == Node::Np =>
            {
                let [core, nouns] = [number, &counted.args[1]].map(|part| self.tokens(part.words.clone()));
                let (governor, row) = (context.governor.cloned(), self.row(context));
                self.found.push(Mention {
                    core,
                    nouns,
                    is_amount: true,
                    governor,
                    row,
                    ..Mention::default()
                });
            }
            // "From the 1990s"
            (Node::Decade, [start]) if start.op == Node::Leaf(Class::Number) => {
                let (core, row) = (self.tokens(start.words.start..start.words.end + 1), self.fresh());
                self.found.push(Mention { core, is_amount: true, row, ..Mention::default() });
            }
            (Node::Doing, [word]) => {
                let mention = Mention { row: self.row(context), ..Mention::default() };
                self.nominal(&word.with(Node::Nominal, vec![word.with(Node::VALUE, Vec::new())]), mention);
            }
            (Node::Np, [determiner, nominal, modifiers @ ..]) => {
                self.noun_phrase(determiner, nominal, modifiers, context)
            }
            (Node::Not | Node::Or | Node::Neither | Node::And | Node::Count, parts) => {
                parts.iter().for_each(|part| self.visit(part, Context { row: None, ..context }))
            }
            (op, parts) if TRANSPARENT.contains(&op) => {
                parts.iter().for_each(|part| self.visit(part, context))
            }
            (_, parts) => parts.iter().for_each(|part| self.visit(part, Context::default())),
        }
    }

    fn noun_phrase(&mut self, determiner: &Tree, nominal: &Tree, modifiers: &[Tree], context: Context<'a>) {
        let row = self.row(context);
        let owned =
            modifiers.iter().filter(|part| part.op == Node::Own).map(|own| &own.args[0]).collect_vec();
        let kin = owned.first().and_then(|owned| self.plain_noun(owned)).filter(|noun| is_a_tie(noun));
        let blank = Mention {
            row,
            has_article: matches!(determiner.op, Node::A | Node::The),
            is_narrowed: modifiers.len() > owned.len(),
            ..Mention::default()
        };
        let governed = Mention {
            role: context.role.cloned(),
            is_attribute: context.is_attribute,
            is_owner: context.is_owner,
            governor: context.governor.cloned(),
            link: context.link.cloned(),
            ..blank.clone()
        };
        // The verb of "bought Ana's vase" says nothing of Ana.
        let owner = Mention { role: kin.cloned(), is_owner: true, ..blank };
        self.nominal(nominal, if owned.is_empty() { governed.clone() } else { owner });
        owned.iter().skip(kin.iter().len()).for_each(|owned| self.nominal(owned, governed.clone()));
        let noun = self.plain_noun(nominal);
        for modifier in modifiers.iter().filter(|part| part.op != Node::Own) {
            // "A conference in Rome", but "the boy who likes Rome".
            let governor = noun.filter(|_| modifier.op == Node::Phrase);
            let role = noun.filter(|_| modifier.op != Node::Who);
            self.visit(modifier, Context { role, governor, row: Some(row), ..Context::default() });
        }
    }

    fn nominal(&mut self, nominal: &Tree, mut mention: Mention) {
        let start = self.found.len();
        for word in &nominal.args {
            let word = if word.op == Node::Amount { &word.args[0] } else { word };
            let token = &self.lattice.tokens[word.words.start.min(self.lattice.tokens.len() - 1)];
            let is_ordinal =
                word.op == Node::Nth && word.args.len() == 1 && word.args[0].op == Node::Leaf(Class::Ordinal);
            match word.op {
                Node::Title => mention.has_title = token.has(TITLE),
                // "The white one"
                Node::FIGURE if token.is("one") && !mention.label.is_empty() => {}
                Node::NOUN if self.found.len() == start => mention.label.push(token.clone()),
                Node::NOUN => {
                    self.found.last_mut().into_iter().for_each(|last| last.nouns.push(token.clone()))
                }
                op if op == Node::VALUE || op == Node::FIGURE || is_ordinal => {
                    let is_listed =
                        self.lattice.named(word.words.start).is_some_and(|named| !named.values.is_empty());
                    let core = if is_listed { Vec::new() } else { self.tokens(word.words.clone()) };
                    // "Vera *Stone*"
                    let before = self.lattice.tokens[nominal.words.start..word.words.start].last();
                    mention.has_title |= token.is_capital
                        && before.is_some_and(|name| name.is_capital && is_first_name(&name.text));
                    let is_amount = op != Node::VALUE || is_listed;
                    self.found.push(Mention { core, is_amount, ..mention.clone() });
                    mention.label.clear();
                }
                Node::Nil => {}
                // What is ranked is no value: "the biggest salary".
                _ if !nominal.has(Node::VALUE) && !nominal.has(Node::FIGURE) => return,
                _ => {}
            }
        }
        if self.found.len() == start && !mention.label.is_empty() {
            self.found.push(Mention { nouns: std::mem::take(&mut mention.label), ..mention });
        }
        self.found.retain(|mention| !mention.core.is_empty() || !mention.is_amount);
    }
}
