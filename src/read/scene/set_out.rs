//! Turns the lists that were set out into categories with names and values, and checks them.

use itertools::Itertools;

use super::naming::of_heading;
use super::story::parse;
use crate::puzzle::{List, MAX_SIZE, Number, UNNAMED};
use crate::read::document::{Listing, commonest_length, is_predicated, plain};
use crate::read::error::{Error, Span, quote};
use crate::read::exact::unquote;
use crate::read::lexicon::token::tokens_of;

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
    let (mut lists, mut errors) = (Vec::<List>::with_capacity(listings.len()), Vec::new());
    let mut names = Vec::with_capacity(listings.len());
    for listing in listings {
        let (span, items) = (Span::of(listing.heading, text), &listing.items);
        let bare = listing.heading.trim_start_matches("**").trim_end_matches("**");
        let heading = || spelling(bare);
        let mut name = match () {
            () if listing.heading.starts_with('"') => heading(),
            () if bare.starts_with('"') => of_heading(&heading()),
            () => of_heading(plain(bare)),
        };
        let is_taken = |name: &String| names.contains(&name.to_lowercase());
        if is_taken(&name) {
            name = heading();
            errors.extend(
                is_taken(&name)
                    .then(|| Error::at(span, format!("the category {} is listed twice", quote(&name)))),
            );
        }
        let predicated = is_predicated(items);
        let values = items
            .iter()
            .map(|item| spelling(if predicated { without_predicate(item) } else { item }))
            .collect_vec();
        for (at, value) in values.iter().enumerate() {
            let fault = match () {
                () if value.is_empty() => "a value cannot be empty".into(),
                () if value != UNNAMED && values[..at].contains(value) => {
                    format!("{} is listed twice in {name}", quote(value))
                }
                () => continue,
            };
            errors.push(Error::at(Span::of(items[at], text), fault));
        }
        match List::new(name, values) {
            Some(list) => {
                names.push(list.name.to_lowercase());
                lists.push(list);
            }
            None => errors.push(Error::at(
                span,
                format!("an amount in this list is past the limit: {}", Number::LIMIT),
            )),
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
