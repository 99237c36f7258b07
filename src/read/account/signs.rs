//! Signs that a sentence bears on the puzzle. They say what becomes of one that the grammar cannot read.

use crate::read::lexicon::dictionary::{
    CLUE, DENIAL, Ending, FEMALE, LAYOUT, MALE, NOUN, NUMERAL, ORDERS, PREPOSITION, RELATES, TASK, TRUTH,
};
use crate::read::lexicon::lattice::{Lattice, Sense};
use crate::read::lexicon::measure::{RANK, WHEN};
use crate::read::lexicon::token::{Token, Tokens};
use crate::read::scene::whole;
use crate::read::setting::Setting;

pub struct Signs {
    /// How many listed values it names outright.
    pub values: usize,
    /// Whether it may point to somebody: by a likeness to a value, an amount or a group.
    pub points: bool,
    pub is_of_group: bool,
    /// Whether it may place or compare.
    pub relates: bool,
    /// Whether it may tie the places to a list: "ticket 3 is served first".
    pub places_an_amount: bool,
    pub is_of_truth: bool,
    pub is_of_layout: bool,
    /// Whether it may say which way some numbers run: "Rank 4 is the best".
    pub ranks: bool,
    pub is_of_everybody: bool,
}

impl Signs {
    pub fn of(lattice: &Lattice, setting: &Setting) -> Self {
        let tokens = &lattice.tokens[..];
        let has = |words| tokens.has_word(words);
        let values = lattice.count_values(0..tokens.len());
        let is_of_group = tokens.iter().any(|token| {
            setting.group(token).is_some()
                || token.has(FEMALE | MALE) && setting.sexes().is_some_and(|sexes| !sexes.is_guess)
        });
        let is_listed = |sense: &Sense| match sense {
            Sense::Amount(amount) => {
                setting.scales.iter().any(|scale| !scale.is_place && scale.find(amount).is_some())
            }
            Sense::Word(_) | Sense::Named(_) => false,
        };
        let has_amount = lattice.senses.iter().any(is_listed);
        // "The village lies north of ..."
        let is_lying_down = |at: usize| {
            tokens[at].is("lie lies lying") && tokens.get(at + 1).has_trait(RELATES | PREPOSITION)
        };
        let is_false = |at: usize| tokens[at].has(TRUTH) && lattice.named(at).is_none() && !is_lying_down(at);
        let is_tally = has("true correct holds")
            && has("one two three some not only exactly none least most half")
            && has("statement statements clue clues these them following claims");
        Self {
            values,
            points: has_amount || is_of_group || (0..tokens.len()).any(|at| lattice.named(at).is_some()),
            is_of_group,
            relates: tokens.iter().any(|token| token.has(RELATES) || token.compares()),
            places_an_amount: has_amount && setting.places.is_some() && tokens.has_trait(RELATES),
            is_of_truth: is_tally
                || (0..tokens.len()).any(is_false) && !is_harmless(tokens)
                || values == 0
                    && !setting.headings.iter().flat_map(|heading| &heading.name).has_trait(CLUE)
                    && speaks_of_clues(tokens),
            is_of_layout: values == 0 && !has_amount && setting.places.is_some() && sets_layout(tokens),
            ranks: values == 0 && ranks_an_end(tokens, setting, has_amount),
            is_of_everybody: is_of_everybody(tokens),
        }
    }
}

/// Whether it says more of the clues than that they are to be used: "One clue is bogus", "Use only the odd clues".
pub fn speaks_of_clues(tokens: &[Token]) -> bool {
    let picks = |token: &Token| {
        token.has(DENIAL)
            || token.is_figure()
            || token.entry.count.is_some()
            || token.has(RELATES) && !token.has(TASK)
    };
    let is_plain = |token: &Token| token.has(TASK) || token.is_closed() && !picks(token) && !token.has(TRUTH);
    // A "problem statement" is no clue.
    let is_other = |at: usize| {
        !tokens[at].is_plural() && tokens[..at].last().is_some_and(|last| last.has(TASK) && last.has(NOUN))
    };
    let Some(at) = tokens.iter().position(|token| token.has(CLUE)).filter(|&at| !is_other(at)) else {
        return false;
    };
    let is_cited = tokens.get(at + 1).is_some_and(Token::is_figure);
    let narrows = |token: &Token| {
        token.is_content() && !token.has(TASK | ORDERS) && !token.is_closed()
            || token.is("odd even")
            || token.has(DENIAL)
    };
    let is_narrowed = tokens[..at].last().is_some_and(narrows) || tokens.has_trait(TRUTH);
    // An instruction may go on to name anything, and so may a sentence that only says how many clues there are.
    let announces =
        tokens[0].is("there here") && tokens.get(at + 1).is_none_or(|next| next.has(TASK) || next.is("to :"));
    let instructs = tokens.iter().any(|token| token.has(ORDERS) && token.entry.ending != Ending::Past)
        && !tokens[..at].iter().any(picks);
    is_cited || if announces || instructs { is_narrowed } else { !tokens.iter().all(is_plain) }
}

/// "What went wrong?" speaks of no clue.
fn is_harmless(tokens: &[Token]) -> bool {
    let is_of_words = |token: &Token| {
        token.is("statement statements clue clues claim claims hint hints fact facts said says say tell tells told these following label labels sign signs information")
    };
    !tokens.iter().any(|token| token.has(TRUTH) && !token.is("wrong incorrect mistaken honest"))
        && !tokens.iter().any(is_of_words)
}

fn is_of_everybody(tokens: &[Token]) -> bool {
    tokens.has_word("nobody none neither")
        || tokens.windows(2).any(|pair| pair[0].is("no") && pair[1].is("one two person man woman"))
}

fn sets_layout(tokens: &[Token]) -> bool {
    let has = |words| tokens.has_word(words);
    let is_sided = tokens.windows(2).any(|pair| pair[0].is("the far to their") && pair[1].is("left right"))
        && !has("answer answers");
    tokens.has_trait(LAYOUT)
        || is_sided
        || tokens.windows(4).any(|words| {
            words[0].is("left right above below ahead behind")
                && words[1].text != ","
                && words.has_word("mean means")
        })
        || has("circle ring") && has("sit sits sat stand stands seated arranged form forms")
        || has("face faces facing") && has("north south inward inwards outward outwards away centre center")
}

/// Whether it gives the first or the last number a rank or a place: "the engine is next to carriage 3".
fn ranks_an_end(tokens: &[Token], setting: &Setting, is_listed: bool) -> bool {
    let size = setting.puzzle.size();
    let is_last =
        |pair: &[Token]| (pair[0].is_place() || pair[0].has(NUMERAL)) && whole(&pair[1..]) == Some(size);
    let is_placed = setting.places.is_some()
        && !is_listed
        && (tokens.windows(2).any(is_last) || tokens.has_word("numbers"));
    let is_an_end = |at: usize| {
        let is_bare = tokens.get(at + 1).is_none_or(|next| !next.is_content() && !next.is("of"));
        is_bare && whole(&tokens[at..]).is_some_and(|own| own == size || own == 1 && tokens[at].is_figure())
    };
    tokens.iter().any(|word| match word.entry.way {
        _ if is_placed => word.has(RELATES) || word.entry.way.is_some(),
        Some((way, _)) if word.compares() && (way.up | way.down) & (RANK | WHEN) == RANK => {
            (0..tokens.len()).any(is_an_end)
        }
        _ => false,
    })
}
