//! Turns the lists that were set out into categories with names and values, and checks them.

use itertools::Itertools;

use super::model::list;
use super::naming::of_heading;
use super::story::parse;
use crate::puzzle::{List, MAX_SIZE, UNNAMED};
use crate::read::document::{Listing, commonest_length, is_predicated, plain};
use crate::read::error::{Error, Span, quote};
use crate::read::exact::unquote;
use crate::read::lexicon::token::tokens_of;
use crate::read::text::letters::lower;

pub fn spelling(written: &str) -> String {
    match unquote(written) {
        Some((name, len)) if len == written.len() => name,
        _ if !written.contains(char::is_whitespace) => plain(written).into(),
        _ => plain(written).split_whitespace().collect_vec().join(" "),
    }
}

/// "One is a guitarist" and "one owns horses" name the values "guitarist" and "horses".
fn without_predicate(item: &str) -> &str {
    let tokens = tokens_of(item);
    let value = parse(&tokens, "Share").and_then(|found| found.into_iter().next());
    &item[value.map_or(4, |value| tokens[value.words.start].span.start)..]
}

/// The lists themselves, each with its own name and no value twice. They may differ in length.
pub fn build(text: &str, listings: &[Listing]) -> Result<Vec<List>, Vec<Error>> {
    let (mut lists, mut errors) = (Vec::<List>::new(), Vec::new());
    for listing in listings {
        let (span, items) = (Span::of(listing.heading, text), &listing.items);
        let heading = spelling(listing.heading.trim_start_matches("**").trim_end_matches("**"));
        let is_free = |name: &String| lists.iter().all(|list| lower(&list.name) != lower(name));
        let short = (!listing.heading.starts_with('"')).then(|| of_heading(&heading));
        let name = short.filter(is_free).unwrap_or(heading);
        if !is_free(&name) {
            errors.push(Error::at(span, format!("the category {} is listed twice", quote(&name))));
        }
        let predicated = is_predicated(items);
        let values = items
            .iter()
            .map(|item| spelling(if predicated { without_predicate(item) } else { item }))
            .collect_vec();
        let is_faulty = |at: &usize| {
            values[*at].is_empty() || values[*at] != UNNAMED && values[..*at].contains(&values[*at])
        };
        let span = (0..values.len()).find(is_faulty).map_or(span, |at| Span::of(items[at], text));
        let list = if values.contains(&String::new()) {
            Err(Error::at(span, "a value cannot be empty"))
        } else {
            list(name, values, span)
        };
        match list {
            Ok(list) => lists.push(list),
            Err(error) => errors.push(error),
        }
    }
    if errors.is_empty() { Ok(lists) } else { Err(errors) }
}

/// Checks that the lists are within the limits, and all of one length.
pub fn check_sizes(text: &str, listings: &[Listing], houses: Option<usize>) -> Result<(), Vec<Error>> {
    if let Some(extra) = listings.get(MAX_SIZE) {
        let message = format!("there are more categories than the limit of {MAX_SIZE}");
        return Err(Error::at(Span::of(extra.heading, text), message).into());
    }
    let size = houses.or_else(|| commonest_length(listings.iter())).unwrap_or(0);
    let fault = |listing: &Listing| {
        let count = listing.items.len();
        if count == size && (1..=MAX_SIZE).contains(&count) {
            return None;
        }
        let name = quote(plain(listing.heading));
        let plural = if count == 1 { "" } else { "s" };
        let model = listings.iter().find(|other| other.items.len() == size).filter(|_| houses.is_none());
        let message = match model {
            _ if count == 0 => format!("{name} has no values"),
            _ if count > MAX_SIZE => format!("{name} has more values than the limit of {MAX_SIZE} houses"),
            Some(model) => {
                format!("{name} has {count} value{plural}, but {} has {size}", quote(plain(model.heading)))
            }
            None => format!("{name} has {count} value{plural}, but there are {size} houses"),
        };
        Some(Error::at(Span::of(listing.heading, text), message))
    };
    let errors = listings.iter().filter_map(fault).collect_vec();
    if errors.is_empty() { Ok(()) } else { Err(errors) }
}
