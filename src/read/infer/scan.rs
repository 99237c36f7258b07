//! Finds the mentions in a sentence, and reads the verb and the nouns around each.

use std::ops::Range;

use itertools::Itertools;

use super::amount;
use super::mention::{Cue, Mention};
use super::token::{Token, ordinal};
use super::usage::{Usage, run_end};
use super::words::{Class, Verb, WORDS};
use crate::read::document::words::{Class as Common, is_in};

/// The mentions in one sentence.
pub fn mentions(usage: &Usage, text: &str, tokens: &[Token]) -> Vec<Mention> {
    let mut is_sure =
        !tokens.iter().any(|token| token.is("not never neither nor or if") || token.ends(&["n't"]));
    let is_placed =
        tokens.iter().any(|token| token.class == Class::Place || token.is("left right next between"));
    let (mut found, mut at, mut free) = (Vec::new(), 0, 0);
    while at < tokens.len() {
        let mut end = run_end(tokens, at).max(at + 1);
        let mut amount = None;
        let is_numbered = |noun: &Token| noun.class == Class::House && !usage.is_place(noun);
        let is_ordinal = ordinal(&tokens[at].lower).is_some() && tokens.get(at + 1).is_some_and(is_numbered);
        let core = if tokens[at].class == Class::Number || is_ordinal {
            // The "years" of "3 years older" is no value either.
            end += usize::from(tokens.get(end).is_some_and(|unit| unit.is_noun() && !unit.is_capital));
            amount::read(usage, tokens, at).map(|(read, last)| {
                (amount, end) = (Some(read), run_end(tokens, last));
                at..last
            })
        } else if month(&tokens[at..]).is_some() {
            end = at + 2;
            Some(at..end)
        } else if tokens.get(end).is_some_and(|next| next.class == Class::Number) && !tokens[at].is_capital
            || usage.is_named(&tokens[end - 1])
        {
            None
        } else {
            usage.core(tokens, at..run_end(tokens, at))
        };
        is_sure &= tokens[at].class != Class::Relation;
        if let Some(core) = core {
            let mut mention = mention(usage, text, tokens, free, core, end);
            (mention.sentence, mention.is_of_subject) = (tokens[0].span.start, is_sure);
            mention.is_placed = is_placed;
            if let Some(amount) = amount {
                (mention.key, mention.kinds, mention.tail) = (amount.size.to_string(), 0, None);
                mention.cues.retain(|cue| !matches!(cue, Cue::Bare | Cue::Titled));
                (mention.usual, mention.amount) = (mention.key.clone(), Some(amount));
            }
            if mention.is_capital || mention.amount.is_some() || mention.kinds != 0 {
                free = end;
            }
            // The conference of "a conference in Rome" only leads to the value.
            found.pop_if(|last: &mut Mention| last.is_unknown() && mention.leans_on(&last.key));
            found.push(mention);
        }
        at = end;
    }
    found
}

/// The words from `free` on belong to no earlier value, and the value's nouns run up to `end`.
fn mention(
    usage: &Usage,
    text: &str,
    tokens: &[Token],
    free: usize,
    core: Range<usize>,
    end: usize,
) -> Mention {
    let (before, value, tail) = (&tokens[..core.start], &tokens[core.clone()], &tokens[core.end..end]);
    let is_owner = value[value.len() - 1].is_owner;
    let mut mention = look_up(usage, value, tail.first().filter(|_| !is_owner));
    let mut verb = read_tail(usage, tail, is_owner, &mut mention);
    // The verb of "lives in the red house" says nothing of red.
    let is_own_phrase = verb.is_some() || is_owner || tail.iter().any(|noun| noun.class == Class::House);
    // Nor does "the snack" say anything of Ana, in "Figs are the snack of Ana".
    let is_name = |kinds| kinds & WORDS.kind("Woman Man") != 0;
    let follows_a_thing = tokens[0].class == Class::Content && !is_name(WORDS.member(&tokens[0].stem));
    let is_owning = (is_name(mention.kinds) || mention.is_capital && mention.kinds == 0 && follows_a_thing)
        && matches!(before, [.., noun, of] if of.is("of") && noun.class == Class::Content)
        && before
            .iter()
            .rev()
            .skip(1)
            .find(|word| !matches!(word.class, Class::Content | Class::Filler))
            .is_some_and(|word| word.is("the"));
    let lead = if is_own_phrase || is_owning { &[] } else { lead(usage, &before[free..]) };
    // One who is "coached by Ana" is "Ana's student".
    let is_mentor = matches!(before, [.., verb, by] if by.is("by") && verb.is("coached taught trained tutored mentored"))
        || is_owner && tail.first().is_some_and(|noun| noun.is("student pupil trainee"));
    if is_mentor && mention.is_capital && !value[0].has_title {
        mention.cues.extend([Cue::Head("teacher".into()), Cue::Kin]);
    }
    verb = verb.or_else(|| read_lead(usage, before, lead.len(), &mut mention));
    // "uses worms as bait"
    let role = match &tokens[end..] {
        [link, noun, ..]
            if link.is("as") && verb.is_some() && noun.class == Class::Content && !noun.is_capital =>
        {
            mention.add_head(noun);
            &tokens[end..end + 2]
        }
        _ => &[],
    };
    if verb.is_none() && !is_own_phrase {
        verb = read_sequel(&tokens[end..], &mut mention);
    }

    // "from Japan" may be "the Japanese", and "going to Japan" is not.
    let usual = WORDS.usual(&mention.key);
    let is_nation =
        mention.kinds & WORDS.kind("Place") != 0 && WORDS.member(usual) & WORDS.kind("Nationality") != 0;
    let is_from = verb.is_some_and(|(name, _)| name == "come");
    mention.usual = if is_nation && !is_from { mention.key.clone() } else { usual.into() };
    mention.kinds |= if mention.usual == mention.key { 0 } else { WORDS.member(&mention.usual) };

    if is_nation && is_from {
        mention.kinds = WORDS.kind("Nationality");
    }
    let is_surname = before
        .iter()
        .rev()
        .take(3)
        .tuple_windows()
        .any(|(name, last)| name.is("name") && last.is("last family"));
    if mention.is_capital && (value[0].has_title || is_surname || mention.leans_on("surname")) {
        (mention.kinds, mention.cues, verb) = (WORDS.kind("Surname"), vec![Cue::Bare], None);
    }
    let word_before = before.iter().rfind(|token| !matches!(token.class, Class::Filler | Class::Adverb));
    let has_article = word_before.is_some_and(|word| word.class == Class::Article);
    let is_common = mention.kinds != 0 && mention.kinds & WORDS.kind("Woman Man Surname") == 0;
    match (verb, word_before) {
        (Some((name, known)), _) => mention.add_verb(name, known, has_article),
        _ if !mention.cues.is_empty() => {}
        (_, Some(word)) if word.is("the a an") => mention.cues.push(Cue::Titled),
        // "who Swims" and "is Green" name nobody.
        (_, Some(word)) if has_article || word.is("who that") || word.class == Class::Be && is_common => {}
        _ => mention.cues.extend(mention.is_capital.then_some(Cue::Bare)),
    }
    mention.has_article = has_article;
    mention.is_after_preposition = lead.iter().any(|token| token.is("in on at for"));
    mention.is_optional = lead.iter().any(|token| token.is("during"));

    let tail = tail.iter().filter(|noun| !usage.is_holder(noun) && !is_owner);
    let leading = lead.iter().rev().take_while(|token| token.class == Class::Content).count();
    let nouns = tail.clone().chain(&lead[lead.len() - leading..]);
    let nouns = nouns.filter(|noun| noun.class == Class::Content && WORDS.agent(&noun.stem).is_none());
    mention.label = Some(nouns.map(|noun| &noun.lower).join(" ")).filter(|label| !label.is_empty());
    mention.intro = lead.iter().chain(tail).chain(role).map(|token| token.span.text(text)).join(" ");
    mention
}

fn is_job(noun: &Token) -> bool {
    WORDS.member(&noun.stem) & WORDS.kind("Job") != 0
}

/// What the value's own words say of it, with the noun that follows: "orange juice" is no colour.
fn look_up(usage: &Usage, value: &[Token], noun: Option<&Token>) -> Mention {
    let (first, last) = (&value[0], &value[value.len() - 1]);
    let key =
        month(value).map_or_else(|| value.iter().map(|token| token.stem.as_str()).collect(), String::from);
    let noun = noun.filter(|noun| {
        noun.class == Class::Content
            && !usage.is_holder(noun)
            && !is_job(noun)
            && WORDS.agent(&noun.stem).is_none()
    });
    let whole = noun.map(|noun| WORDS.member(&format!("{key}{}", noun.stem))).filter(|&kinds| kinds != 0);
    let names = WORDS.kind("Woman Man Surname");
    let kinds = whole.unwrap_or(WORDS.member(&key)) & if first.is_capital { !0 } else { !names };
    // A cinnamon roll is a roll.
    let likely = WORDS.member(&last.stem) & !names & !WORDS.kind("Color Place Letter") | WORDS.ending(&key);
    Mention {
        span: first.span.to(last.span),
        tail: noun.map(|noun| (noun.span, noun.stem.clone())),
        hints: if kinds == 0 { likely } else { 0 },
        is_capital: first.is_capital,
        kinds,
        key,
        ..Mention::default()
    }
}

/// Takes the nouns after a value, and returns the verb of one such as "drinker".
fn read_tail(usage: &Usage, tail: &[Token], is_owner: bool, mention: &mut Mention) -> Option<Said<'static>> {
    let mut verb = None;
    for noun in tail.iter().filter(|token| token.class != Class::Filler) {
        let is_person = matches!(noun.class, Class::Person | Class::Kin) || is_job(noun);
        // "The Dutch driver", among drivers, is the Dutch one.
        let is_native = usage.is_holder(noun) && mention.kinds & WORDS.kind("Nationality") != 0;
        let is_agent = !is_native && (!usage.is_shared(noun) || !noun.ends(&["or", "ors"]));
        match WORDS.agent(&noun.stem).filter(|_| is_agent) {
            Some(agent) => verb = Some((agent.name, Some(agent))),
            None if is_owner && noun.class == Class::Kin => mention.add_role(noun, true),
            None if is_owner => {}
            None if is_person => mention.cues.push(Cue::Beside("person".into())),
            None if usage.is_holder(noun) => {
                let noun =
                    if noun.class == Class::House && mention.kinds != 0 { "house" } else { &noun.stem };
                // A white house and a white shirt are two values.
                let head = (mention.kinds & WORDS.kind("Color") != 0).then(|| Cue::Head(noun.into()));
                mention.cues.extend([Cue::Beside(noun.into())].into_iter().chain(head));
            }
            None => mention.add_head(noun),
        }
    }
    if tail.len() > 1 {
        mention.hints |= WORDS.noun(&tail.iter().map(|token| token.stem.as_str()).join(""));
    }
    verb
}

/// The words before a value, back to the first of its verbs.
fn lead<'a>(usage: &Usage, before: &'a [Token]) -> &'a [Token] {
    let mut start = before.len();
    for (at, token) in before.iter().enumerate().rev().take(10) {
        let has_verb = start < before.len() && before[start].class == Class::Verb;
        let goes_on = match token.class {
            Class::Verb => true,
            // "ordered by Ana" and "belongs to Ana" name the person.
            Class::Preposition => !before[..at].last().is_some_and(|verb| {
                let is_passive = token.is("by")
                    && !verb.ends(&["s", "ing"])
                    && !before[..at - 1]
                        .last()
                        .is_some_and(|word| word.is("to who that") || word.class == Class::Auxiliary);
                verb.is("belongs belong belonged") || is_passive && WORDS.verb(&verb.lower).is_some()
            }),
            Class::Article | Class::Filler | Class::Adverb => !has_verb,
            Class::Content => !has_verb && !usage.is_holder(token) && !token.is_capital,
            _ => false,
        };
        if !goes_on {
            break;
        }
        start = at;
    }
    // The "to the" of "next to the pilot" is no lead.
    let is_placing = start > 0 && matches!(before[start - 1].class, Class::Relation | Class::Place);
    let idle =
        before[start..].iter().take_while(|token| is_placing && token.class == Class::Preposition).count();
    &before[start + idle..]
}

/// Takes the nouns from the last `length` words before a value, and returns its verb.
fn read_lead<'a>(
    usage: &Usage,
    before: &'a [Token],
    length: usize,
    mention: &mut Mention,
) -> Option<Said<'a>> {
    let (earlier, lead) = before.split_at(before.len() - length);
    let mut verb = None;
    for token in lead {
        match (token.class, WORDS.agent(&token.stem)) {
            (Class::Verb, _) => {
                let known = WORDS.verb(&token.lower);
                // "wants to" ties a list whose other verbs all differ.
                mention
                    .cues
                    .extend(verb.and_then(|(_, first)| first).map(|first: Verb| Cue::LooseVerb(first.name)));
                verb = Some((known.map_or(token.stem.as_str(), |verb| verb.name), known));
            }
            (Class::Content, None)
                if verb.is_none()
                    && token.ends(&["ing"])
                    && WORDS.noun(&token.stem) == 0
                    && WORDS.verb(&token.lower).is_some() =>
            {
                verb = WORDS.verb(&token.lower).map(|known| (known.name, Some(known)));
            }
            (Class::Content, Some(agent)) if verb.is_none() => verb = Some((agent.name, Some(agent))),
            (Class::Content, _)
                if usage.is_head(token) && !lead.iter().rev().take(2).any(|word| word.is("for")) =>
            {
                mention.add_head(token)
            }
            (Class::Content, _) => mention.cues.push(Cue::Beside(token.stem.clone())),
            _ => {}
        }
    }
    if let Some(noun) = earlier.last().filter(|noun| usage.is_named(noun) && !lead.is_empty()) {
        mention.add_head(noun);
    }
    // To go by bus is not to go to Rome, and to dance with Ana is not to dance the tango.
    let is_of_travel = verb.is_some_and(|(name, _)| is_in(name, "travel go come arrive"))
        || mention.kinds & WORDS.kind("Vehicle") != 0;
    match lead {
        [.., by] if by.is("by") && verb.is_some() && is_of_travel => return Some(said("drive")),
        [.., with, own]
            if with.is("with for to")
                && own.class == Class::Article
                && mention.kinds & WORDS.kind("Relative") != 0 =>
        {
            return Some(said("bring"));
        }
        [.., with] if with.is("with") && verb.is_some() && mention.kinds & WORDS.kind("Woman Man") != 0 => {
            return Some(said("marry"));
        }
        _ => {}
    }
    let is_as = lead.iter().any(|token| token.is("as"));
    if verb.is_some_and(|(name, _)| name == "work" && is_as) {
        mention.hints |= WORDS.kind("Job");
        return None;
    }
    // Nor is what one works on, or with, a job.
    let verb = verb.map(|said| if said.0 == "work" { ("work", None) } else { said });
    if let ([.., kin], [of]) = (earlier, lead)
        && kin.class == Class::Kin
        && of.is("of")
    {
        mention.add_role(kin, true);
    }
    // "whose favorite drink is tea"
    let verb =
        verb.filter(|(name, _)| *name != "call" || earlier.last().is_none_or(|be| be.class != Class::Be));
    if let (None, [owned @ .., be]) = (verb, earlier)
        && be.class == Class::Be
        && let Some(owner) =
            owned.iter().rposition(|token| token.is_owner || !token.is_noun() && token.class != Class::Filler)
        && (owned[owner].is_owner || owned[owner].is("whose his her their"))
        && lead.iter().all(|token| !token.is("to of"))
    {
        let nouns =
            owned[owner + 1..].iter().filter(|noun| noun.class == Class::Kin || noun.class == Class::Content);
        nouns.filter(|noun| !noun.is("name")).for_each(|noun| {
            if noun.class == Class::Kin { mention.add_role(noun, false) } else { mention.add_head(noun) }
        });
        return owned[owner + 1..].iter().any(is_favorite).then(|| said("like"));
    }
    let preposition = lead.first().filter(|token| token.class == Class::Preposition);
    verb.or_else(|| match preposition?.lower.as_str() {
        "with" => Some(said("have")),
        "into" => Some(said("like")),
        "from" => Some(said("come")),
        "to" => Some(said("go")),
        "in" if mention.kinds & WORDS.kind("Color") != 0 => Some(said("wear")),
        _ => None,
    })
}

/// "sixth month" is June.
fn month(tokens: &[Token]) -> Option<&'static str> {
    let [number, noun, ..] = tokens else { return None };
    Common::MONTH.words().nth(ordinal(&number.lower).filter(|_| noun.is("month"))? - 1)
}

/// A verb's name, and the verb if it is a known one.
type Said<'a> = (&'a str, Option<Verb>);

fn said(verb: &'static str) -> Said<'static> {
    (verb, WORDS.verb(verb))
}

fn is_favorite(token: &Token) -> bool {
    token.is("favorite favourite preferred")
}

/// The verb after a value: "tea is drunk", "Brie is the favorite cheese of".
fn read_sequel<'a>(after: &'a [Token], mention: &mut Mention) -> Option<Said<'a>> {
    let rest = &after[after.iter().position(|token| token.class != Class::Be).filter(|&at| at > 0)?..];
    if let [_, favorite, noun, ..] = rest
        && is_favorite(favorite)
    {
        mention.add_head(noun);
        return Some(said("like"));
    }
    let is_category = |noun: &Token| WORDS.noun(&noun.stem) != 0 || noun.ends(&["name"]);
    match rest {
        [_, kin, of, ..] if of.is("of") && kin.class == Class::Kin => mention.add_role(kin, false),
        [the, noun, of, ..] if the.is("the") && of.is("of") && is_category(noun) => mention.add_head(noun),
        _ => {}
    }
    let verb = rest.first().filter(|verb| verb.class == Class::Verb && !verb.ends(&["ing"]))?;
    let known = WORDS.verb(&verb.lower);
    let is_person = mention.kinds & WORDS.kind("Woman Man") != 0;
    // In "Ana is helped by her aunt", it is the aunt who is had.
    let is_passive = rest.get(1).is_some_and(|by| by.is("by"))
        && !(is_person && rest.get(2).is_some_and(|next| next.is("his her their a an")))
        || known.is_some_and(|verb| verb.takes != 0) && !is_person;
    is_passive.then(|| (known.map_or(verb.stem.as_str(), |verb| verb.name), known))
}
