//! Reads the outline of a puzzle that has no clues yet: its title, story, lists and verbs.

use itertools::Itertools;

use super::head::Head;
use super::naming::mark_people;
use super::set_out;
use crate::puzzle::{Category, List, MAX_SIZE};
use crate::read::document::{self, Line, Mark};
use crate::read::error::{Error, Span, quote};

const EXAMPLE: &str = "a verb is shown with one listed value, as in `Someone keeps the cat.`";

#[derive(Debug, Default)]
pub struct Outline {
    pub title: Option<String>,
    pub story: String,
    /// They may be of any lengths. Each has its verb, if a line gives one.
    pub lists: Vec<List>,
    pub follows: Option<Category>,
}

pub fn outline(text: &str) -> Result<Outline, Vec<Error>> {
    let (mut lists, follows, mut rest) = self::lists(text)?;
    lists.iter_mut().for_each(mark_people);
    let mut outline = Outline { lists, follows, ..Outline::default() };
    let first = text.lines().map(str::trim).find(|line| !line.is_empty()).unwrap_or_default();
    let stands_alone = |line: &Line| {
        let goes_on = |next: &Line| {
            next.paragraph == line.paragraph
                && (line.body.len() > 45 || next.body.starts_with(char::is_lowercase))
        };
        line.body == first && !line.body.ends_with(['.', ':']) && !rest.get(1).is_some_and(goes_on)
    };
    outline.title = match first.strip_prefix('#') {
        Some(heading) => Some(heading.trim_start_matches(['#', ' ']).into()),
        None => rest.first().is_some_and(stands_alone).then(|| rest.remove(0).body.into()),
    };

    let (mut story, mut sentences) = (Vec::new(), Vec::new());
    for line in
        rest.iter().filter(|line| !matches!(line.marker, Mark::Number(_)) && !line.body.ends_with('?'))
    {
        if starts_a_verb(line.body).is_none() {
            story.push(line);
            continue;
        }
        let starts = line.body.match_indices("Some").map(|found| found.0).filter(|&at| at > 0);
        let starts = starts.filter(|&at| starts_a_verb(&line.body[at..]).is_some());
        for (start, end) in [0].into_iter().chain(starts).chain([line.body.len()]).tuple_windows() {
            outline.add_verb(line.body[start..end].trim_end(), text)?;
        }
    }
    // What ends as no sentence does is a label or, with a comma, a list that has gone wrong.
    for paragraph in story.chunk_by(|one, next| one.paragraph == next.paragraph) {
        let end = paragraph
            .iter()
            .rposition(|line| line.body.ends_with(['.', '!', '"', '”', ')']))
            .map_or(0, |at| at + 1);
        let (told, stray) = paragraph.split_at(end);
        if let Some(stray) =
            stray.iter().find(|line| line.body.contains([',', ':']) && !line.body.ends_with(':'))
        {
            let message =
                "this line is not a list such as `Name: Ana, Ben, Cleo`, or a sentence with a full stop";
            return Err(Error::at(Span::of(stray.body, text), message).into());
        }
        sentences.extend(told.iter().map(|line| line.body));
    }
    Ok(Outline { story: sentences.join(" "), ..outline })
}

/// Lists, the one that the rows follow, and the lines that are in no list.
type Listed<'a> = (Vec<List>, Option<Category>, Vec<Line<'a>>);

fn lists(text: &str) -> Result<Listed<'_>, Vec<Error>> {
    let mut lines = document::lines(text);
    let head = Head::take(text, &mut lines.clone())?;
    lines
        .retain(|line| !head.lines.contains(&Span::of(line.body, text)) || line.body.starts_with(['T', 't']));
    let listings =
        document::candidates(text, &lines, None).into_iter().filter(document::is_clear).collect_vec();
    if listings.is_empty() {
        let help = "write one list a line, such as `Name: Ana, Ben, Cleo`";
        return Err(Error::whole("there is no list of values here").help([help]).into());
    }
    let is_listed = |at: usize| listings.iter().any(|listing| listing.lines.contains(&at));
    let rest = (0..lines.len()).filter(|&at| !is_listed(at)).map(|at| lines[at]).collect();
    let lists = set_out::build(text, &listings)?;
    if let Some(item) =
        listings.iter().flat_map(|listing| &listing.items).duplicates_by(|item| item.to_lowercase()).next()
    {
        return Err(Error::at(Span::of(item, text), format!("{} is in two lists", quote(item))).into());
    }
    if listings.len() > MAX_SIZE {
        set_out::check_sizes(text, &listings, None)?;
    }
    let follows = head.follows(text, &lists)?;
    Ok((lists, follows, rest))
}

/// What follows "Someone".
fn starts_a_verb(sentence: &str) -> Option<&str> {
    let (subject, predicate) = sentence.split_once(' ')?;
    ["someone", "somebody"].contains(&&*subject.to_lowercase()).then_some(predicate.trim_start())
}

impl Outline {
    /// Reads "Someone keeps the cat."
    fn add_verb(&mut self, sentence: &str, text: &str) -> Result<(), Error> {
        let fault = |message: String| Error::at(Span::of(sentence, text), message).help([EXAMPLE]);
        let predicate = starts_a_verb(sentence).unwrap_or_default();
        let lower = predicate.to_ascii_lowercase();
        let find = |value: &String| {
            let mut found = lower
                .match_indices(&*value.to_ascii_lowercase())
                .map(|(at, name)| at..at + name.len())
                .collect_vec();
            found.retain(|at| {
                lower[..at.start].ends_with(' ') && !lower[at.end..].starts_with(char::is_alphanumeric)
            });
            found.pop()
        };
        let named = self.lists.iter().enumerate();
        let named =
            named.flat_map(|(list, own)| own.values.iter().filter_map(&find).map(move |at| (list, at)));
        let (list, at) = named
            .max_by_key(|(_, at)| at.len())
            .ok_or_else(|| fault("this names no listed value after a verb".into()))?;
        if self.lists[list].verb.is_some() {
            return Err(fault(format!("the list {} has a verb already", quote(&self.lists[list].name))));
        }
        let verb =
            format!("{}{{}}{}", &predicate[..at.start], predicate[at.end..].trim_end_matches(['.', '!']));
        self.lists[list].verb = Some(verb);
        Ok(())
    }
}
