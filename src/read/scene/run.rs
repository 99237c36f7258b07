//! Runs of items in a sentence: "Ana, Ben and Cleo", "(tea, milk or juice)", "7 to 10".

use std::cmp::Reverse;
use std::ops::Range;

use itertools::Itertools;

use super::label::{self, Count};
use crate::puzzle::MAX_SIZE;
use crate::read::grammar::{Class, Node, Tree};
use crate::read::lexicon::amount::{Amount, Kind, month};
use crate::read::lexicon::dictionary::{ARTICLE, Ending, NOUN, PERSON, PREPOSITION, STEP, VERB};
use crate::read::lexicon::numbers::{MONTHS, WEEKDAYS, nth, ordinal};
use crate::read::lexicon::token::{Shape, Token, Tokens, span_of, tokens_of};
use crate::read::text::letters::{capitalised, is_in};

#[derive(Clone, Debug, Default)]
pub struct Run {
    pub words: Range<usize>,
    /// `Name`, `Amount`, `Words`, `Phrase`, `Each` or `Range`, as in `scene.rules`.
    pub shape: Node,
    pub items: Vec<String>,
    /// The tokens of each item. A range has only those of its ends.
    pub spans: Vec<Range<usize>>,
    /// It follows a bracket, a dash or a colon.
    pub is_set_off: bool,
    /// Its last item follows "or".
    pub is_choice: bool,
    /// The noun that its items share: "a red book, a blue book", "day 1 through day 6".
    pub noun: Option<String>,
    /// Whether each is female, from "Ana (F)": for each item, or for none.
    pub sexes: Vec<bool>,
    /// The words from the last run up to this one.
    pub lead: Range<usize>,
    pub label: Option<Range<usize>>,
    /// The number of things that the story gives for it.
    pub count: Option<usize>,
}

impl Run {
    /// Its items as whole numbers, if they are no more than that.
    pub fn numbers(&self) -> Option<Vec<usize>> {
        let number = |item: &String| item.split(" (").next()?.parse().ok().or_else(|| place(item));
        self.items.iter().map(number).collect()
    }

    pub fn is_of_ordinals(&self) -> bool {
        self.items.iter().all(|item| place(item).is_some())
    }

    pub fn is_of_names(&self) -> bool {
        self.items.iter().all(|item| item.starts_with(char::is_uppercase))
    }
}

fn place(item: &str) -> Option<usize> {
    let tokens = tokens_of(item);
    let (amount, _) = Amount::read(&tokens)
        .filter(|(amount, length)| amount.kind == Kind::Ordinal && *length == tokens.len())?;
    amount.written.as_whole()?.try_into().ok()
}

/// Of the runs that overlap, the one with the most items stands, and then the one with the most words.
pub fn find(text: &str, tokens: &[Token], found: &[Tree], counts: &[Count]) -> Vec<Run> {
    let all = found.iter().filter_map(|tree| match tree.op {
        Node::Run => listed(text, tokens, tree, counts),
        Node::Range => ranged(text, tokens, tree),
        _ => None,
    });
    let mut runs = Vec::<Run>::new();
    let rank = |run: &Run| {
        let (words, looseness) = (&run.words, [Node::Phrase, Node::Words].map(|shape| run.shape == shape));
        (Reverse(run.items.len()), Reverse(words.end), words.start, looseness)
    };
    for run in all.filter(|run| run.items.len() > 1 && run.items.iter().all_unique()).sorted_by_key(rank) {
        if runs.iter().all(|known| known.words.end <= run.words.start || run.words.end <= known.words.start) {
            runs.push(run);
        }
    }
    runs.sort_by_key(|run| run.words.start);
    let mut from = 0;
    for run in &mut runs {
        run.lead = from..run.words.start;
        // In "Ana and two other members (Ben and Cleo)", the count is within the run.
        let is_within = counts.iter().any(|count| count.how == Node::Other && run.words.contains(&count.at));
        let lead = from..if is_within { run.spans[1].start } else { run.words.start };
        (run.label, run.count) = label::find(tokens, found, counts, lead, run.items.len());
        // A pair that the story merely mentions parts no label from its run.
        from =
            if run.items.len() > 2 || run.is_set_off || run.label.is_some() { run.words.end } else { from };
    }
    runs
}

fn blank(tokens: &[Token], shape: Node, words: Range<usize>, spans: Vec<Range<usize>>) -> Run {
    let opener = tokens[..words.start].iter().rfind(|token| !token.is("there 's either the a an by"));
    Run {
        is_set_off: opener.has_word("( : ; — - namely viz"),
        is_choice: tokens[spans[spans.len() - 2].end..spans[spans.len() - 1].start].has_word("or"),
        words,
        shape,
        spans,
        ..Run::default()
    }
}

/// The text of some tokens, without its quotes and emphasis.
pub fn written(text: &str, tokens: &[Token]) -> String {
    span_of(tokens).words(text).replace(['"', '*', '`'], "")
}

fn listed(text: &str, tokens: &[Token], tree: &Tree, counts: &[Count]) -> Option<Run> {
    let (shape, items) = (tree.args[0].op, &tree.args[1..]);
    let sex = |item: &Tree| {
        let mark = item.args.first().filter(|mark| shape == Node::Name && !mark.is_nil())?;
        Some(tokens[mark.words.start].is("f female"))
    };
    let span = |item: &Tree| item.words.start..item.words.end - 3 * usize::from(sex(item).is_some());
    let spans = items.iter().map(span).collect_vec();
    let start = if shape == Node::Phrase { spans[0].start } else { tree.words.start };
    let mut run = blank(tokens, shape, start..items[items.len() - 1].words.end, spans);
    run.sexes = items.iter().map(sex).collect::<Option<_>>().unwrap_or_default();
    // "Ana, and Ben" is two clauses.
    let is_parted =
        matches!(&tokens[run.spans[0].end..], [comma, and, ..] if comma.is(",") && and.is("and or"));
    if items.len() == 2 && shape != Node::Each && is_parted {
        return None;
    }
    if shape == Node::Amount {
        return Some(Run { items: amounts(text, tokens, items)?, ..run });
    }
    let has_count = |item: &Range<usize>| {
        counts.iter().any(|count| item.contains(&count.at) && !tokens[count.at].is_capital)
    };
    if tokens[run.words.clone()].iter().any(|word| word.is("etc same") && !word.is_capital) {
        return None;
    }
    if matches!(shape, Node::Words | Node::Phrase) {
        if run.spans.iter().any(has_count) || !starts_well(tokens, &run) {
            return None;
        }
        end_well(tokens, &mut run);
    }
    let mut words = run.spans.iter().map(|item| &tokens[item.clone()]).collect_vec();
    let last_word = |item: &&[Token]| {
        item[1..].last().filter(|word| !word.is_capital && !word.is_glued).map(|word| word.text.to_string())
    };
    let shared = words.iter().map(last_word).all_equal_value().ok().flatten();
    if shape != Node::Each && shared.is_some() && Amount::read(words[0]).is_none() {
        words.iter_mut().for_each(|item| *item = &item[..item.len() - 1]);
        run.noun = shared;
    }
    Some(Run { items: words.into_iter().map(|item| written(text, item)).collect(), ..run })
}

/// Nothing marks where a run starts in running text, so its first item must be like the rest.
fn starts_well(tokens: &[Token], run: &Run) -> bool {
    let (first, rest) = (&run.spans[0], &run.spans[1..]);
    let is_named = |item: &Range<usize>| tokens[item.end - 1].is_capital || tokens[item.start].is_capital;
    let is_counted = |item: &Range<usize>| Amount::read(&tokens[item.clone()]).is_some();
    let has_article = |item: &Range<usize>| item.start > 0 && tokens[item.start - 1].has(ARTICLE);
    let is_odd = |test: &dyn Fn(&Range<usize>) -> bool| !test(first) && rest.iter().all(test);
    if is_odd(&|item| tokens[item.start].is_capital) || is_odd(&is_counted) {
        return false;
    }
    if run.shape == Node::Phrase {
        return true;
    }
    let before = tokens[..first.start].last();
    let is_clean =
        run.is_set_off || before.is_some_and(|word| word.has(PREPOSITION | ARTICLE) || word.is_form_of("be"));
    let is_short = rest.iter().any(|item| item.len() >= first.len())
        && (first.len() == 1 || !tokens[first.start].has(VERB));
    !rest[rest.len().saturating_sub(2)..].iter().all(is_named)
        && !is_odd(&has_article)
        && (is_clean || is_short)
}

/// The last item may have run on into its sentence, or have a noun that serves them all: "red, blue and pink hats".
fn end_well(tokens: &[Token], run: &mut Run) {
    let Some((last, rest)) = run.spans.split_last_mut() else { return };
    let (longest, next) = (rest.iter().map(Range::len).max().unwrap_or(1), tokens.get(last.end));
    let has_article = |item: &Range<usize>| tokens[..item.start].last().has_trait(ARTICLE);
    let is_adjective =
        |item: &Range<usize>| item.len() == 1 && !tokens[item.start].is_plural() && !has_article(item);
    if run.shape == Node::Phrase && next.has_word(") — -") {
        return;
    }
    let noun = tokens[last.clone()].get(1).filter(|noun| run.shape == Node::Words && noun.is_plural());
    if let Some(noun) = noun.filter(|_| rest.iter().all(is_adjective)) {
        (run.noun, run.words.end, last.end) = (Some(noun.text.to_string()), last.start + 2, last.start + 1);
        return;
    }
    let is_open = next.is_some_and(|next| next.shape == Shape::Word);
    let are_names = rest.iter().all(|item| tokens[item.end - 1].is_capital);
    let runs_on = |at: &usize| {
        let word = &tokens[*at];
        let is_verb = word.has(VERB) && (is_open || !word.has(NOUN) && word.entry.ending != Ending::None);
        !word.is_capital
            && !word.is_glued
            && (is_verb || are_names || word.has(PREPOSITION) && !word.is("of"))
    };
    last.end = (last.start + longest..last.end).find(runs_on).unwrap_or(last.end);
    run.words.end = last.end;
}

/// Each number with its unit, which may stand after the last alone, and which an age does not need.
/// A number in words gains its digits, since notation reads an amount from those: "3 (three)".
fn amounts(text: &str, tokens: &[Token], items: &[Tree]) -> Option<Vec<String>> {
    let parts = |item: &Tree| {
        let words = &tokens[item.words.start..item.args[usize::from(!item.args[1].is_nil())].words.end];
        let is_number = |token: &Token| token.is_figure() || token.entry.count.is_some();
        let length = match item.args[0].op {
            Node::Leaf(Class::Ordinal) => words.len(),
            _ => words.iter().rposition(is_number).map_or(words.len(), |at| at + 1),
        };
        words.split_at(length)
    };
    let parts = items.iter().map(parts).collect_vec();
    let units = parts.iter().filter_map(|(_, unit)| unit.last()).collect_vec();
    // "Three ballads and two waltzes" are counts.
    if units.iter().any(|unit| unit.has(PERSON)) && units.len() > 1
        || !units.iter().map(|unit| unit.entry.unit.map_or(unit.root(), |own| own.family)).all_equal()
    {
        return None;
    }
    let is_old = |extent: &Tree| extent.op == Node::Word && tokens[extent.words.start].is("old age");
    let is_age = items.iter().any(|item| is_old(&item.args[2]));
    let spell = |own: &(&[Token], &[Token])| {
        let (number, unit) =
            if units.len() == 1 { parts.iter().find(|part| !part.1.is_empty()).unwrap_or(own) } else { own };
        let unit =
            unit.last().filter(|_| !is_age).map_or("", |last| &text[span_of(number).end..last.span.end]);
        let (own, unit) = (own.0, unit.replace('\n', " "));
        match own[0].entry.count.filter(|count| !count.1 && own.len() == 1) {
            Some((digits, _)) => format!("{digits}{unit} ({})", own[0].span.text(text)),
            None => written(text, own) + &unit,
        }
    };
    Some(parts.iter().map(spell).collect())
}

/// Spells out "7 to 10", "day 1 through day 6", "Monday to Friday", "A to E" and "1 p.m. to 6 p.m.".
fn ranged(text: &str, tokens: &[Token], tree: &Tree) -> Option<Run> {
    let [from, to, unit, noun] = &tree.args[..] else { return None };
    let (first, last) = (&tokens[from.words.start], &tokens[to.words.start]);
    let word = |tree: &Tree| (!tree.is_nil()).then(|| &tokens[tree.words.start]);
    let unit = word(unit).filter(|unit| !unit.has(STEP) && !unit.has(VERB) || unit.entry.unit.is_some());
    let end = if unit.is_some() || tree.args[2].is_nil() { tree.words.end } else { to.words.end };
    let run = blank(tokens, Node::Range, tree.words.start..end, vec![from.words.clone(), to.words.clone()]);
    let amount = |tree: &Tree| Amount::read(&tokens[tree.words.clone()]).map(|found| found.0);
    let items = match to.op {
        Node::Leaf(Class::Calendar) if from.words.end == to.words.start && !last.is_glued => return None,
        Node::Leaf(Class::Calendar) => {
            let has_both = |names: &&str| is_in(first.synonym(), names) && is_in(last.synonym(), names);
            let names = [MONTHS, WEEKDAYS].into_iter().find(has_both)?;
            let from_first = names.split(' ').cycle().skip_while(|name| *name != first.synonym());
            from_first.take_while_inclusive(|name| *name != last.synonym()).map(capitalised).collect()
        }
        Node::Leaf(Class::Name) => {
            let letter = |token: &Token| token.span.text(text).chars().exactly_one().ok();
            (letter(first)?..=letter(last)?).map(String::from).collect()
        }
        Node::Leaf(Class::Clock) => {
            let hour = |amount: Amount| amount.size.scaled(1, 3600)?.as_whole();
            let (start, end) = (amount(from)?, amount(to)?);
            let is_full = end.kind == Kind::Clock { is_full: true };
            let end = hour(end)?;
            let start =
                if start.is_moment() { hour(start)? } else { start.size.as_whole()? % 12 + end / 12 * 12 };
            let sign = |hour: i64| if is_full { ["a.m.", "p.m."][hour as usize / 12 % 2] } else { "o'clock" };
            let spell = |hour| format!("{} {}", (hour + 11) % 12 + 1, sign(hour));
            (start..=end).take(2 * MAX_SIZE).map(spell).collect()
        }
        _ => {
            let [start, end] = [from, to].map(|end| usize::try_from(amount(end)?.size.as_whole()?).ok());
            let is_repeated = word(noun).is_none_or(|noun| {
                tokens[from.words.end..tree.words.end].iter().filter(|other| other.text == noun.text).count()
                    > usize::from(noun.span.start > first.span.start)
            });
            let numbers = Some(start?..=end?)
                .filter(|numbers| is_repeated && numbers.clone().nth(2 * MAX_SIZE).is_none())?;
            let mut beside = unit.into_iter().chain(tokens[..from.words.start].last());
            let is_dated = beside.any(|word| word.is_capital && month(word).is_some());
            let (is_ordinal, in_digits) = (to.op == Node::Leaf(Class::Ordinal), first.shape != Shape::Word);
            let spell = |number| match unit.filter(|unit| !unit.is("years")) {
                _ if in_digits && (is_ordinal || is_dated) => nth(number),
                _ if is_ordinal => ordinal(number),
                Some(unit) => format!("{number} {}", unit.span.text(text)),
                None => number.to_string(),
            };
            numbers.map(spell).collect()
        }
    };
    Some(Run { items, noun: word(noun).map(|noun| noun.text.to_string()), ..run })
}
