//! A user's own theme. Its words can be anything, so all that is written in them is read back.

use itertools::Itertools;

use super::dice::Dice;
use super::telling::{self, DEFAULT_SIZE, Telling, Unmet, Wishes, is_like};
use super::themes::{Style, Theme, Topic};
use crate::deadline::Deadline;
use crate::puzzle::{Formula, List, MAX_SIZE, Op, Puzzle};
use crate::read::lexicon::dictionary::{ARTICLE, AUXILIARY, JOINING, NOUN, PERSON, STEP, TIME, is_thing};
use crate::read::lexicon::inflect::plural;
use crate::read::lexicon::numbers::cardinal;
use crate::read::lexicon::token::{Shape, Token, tokens_of};
use crate::read::{self, Kind, Outline, Places, Unread};
use crate::readings;
use crate::write::{
    Cast, Heading, Setting, Sort, Voice, capitalised, clue_words, has_people, is_concrete, list_lines, noun,
};

pub struct Own(pub Outline);

impl Own {
    /// A story that does not fit is an error, but the plain puzzle can do without it, and says why it is `left_out`.
    pub fn telling(mut self, wishes: &Wishes, left_out: &mut Option<Unmet>) -> Result<Telling, Unmet> {
        let shortest = self.0.lists.iter().map(|list| list.values.len()).min().unwrap_or(DEFAULT_SIZE).max(2);
        let usual = self.headcount().filter(|&count| count <= shortest).unwrap_or(DEFAULT_SIZE.min(shortest));
        let houses = wishes.houses.unwrap_or(usual);
        let fault = match self.with_size(wishes, houses) {
            Err(fault) if !self.0.story.is_empty() => fault,
            result => return result,
        };
        let has_layout = |places: Places| Setting::of(&places).0 != Setting::Houses;
        if wishes.style.is_some()
            || self.0.follows.is_some()
            || self.places(houses).ok().flatten().is_some_and(has_layout)
        {
            return Err(fault);
        }
        self.0.story.clear();
        let telling = self.with_size(wishes, houses)?;
        *left_out = Some(fault);
        Ok(telling)
    }

    /// The number in "Six friends ..." or "There are 6 ...", where a sentence of the story starts so.
    fn headcount(&self) -> Option<usize> {
        let is_lead = |word: &Token| word.has(ARTICLE | AUXILIARY) || word.is("there all");
        self.0.story.split(". ").find_map(|sentence| {
            let word = tokens_of(sentence).into_iter().find(|word| !is_lead(word))?;
            (2..=MAX_SIZE).find(|&count| word.text == cardinal(count) || word.text == count.to_string())
        })
    }

    /// The "gardener" of "Six keen gardeners ...". What is not known for a person must be the story's headcount.
    fn counted(&self, is_grid: bool) -> Option<String> {
        let (words, headcount) = (tokens_of(&self.0.story), self.headcount());
        let has_own = self.0.lists.iter().any(|list| Heading::of(list).is_name && !has_people(list));
        words.iter().positions(|word| word.entry.count.is_some() || word.shape != Shape::Word).find_map(
            |at| {
                let mut phrase =
                    words[at + 1..].iter().take(3).take_while(|word| !word.has(JOINING | AUXILIARY));
                let word = phrase.find(|word| {
                    (word.is_plural() || plural(&word.text) == *word.text) && !word.is_capital
                })?;
                let is_row = headcount.is_some() && at <= 3 && !word.has(if is_grid { TIME } else { STEP });
                // After "Six gifts ...", a list of common gifts is of what people have, unless the names are no people's.
                let is_had = |list: &List| noun(&list.name) == noun(&word.text) && !is_proper(list);
                (word.has(PERSON) || is_row && (has_own || !self.0.lists.iter().any(is_had)))
                    .then(|| noun(&word.text))
            },
        )
    }

    /// What the rows are, and the place of the list that has their names.
    fn cast(&self, is_grid: bool) -> (Cast, Option<usize>) {
        let find = |test: &dyn Fn(&List) -> bool| self.0.lists.iter().position(test);
        let is_a = |noun: &str, traits| tokens_of(noun).last().is_some_and(|head| head.has(traits));
        let is_people = |noun: &str| is_a(noun, PERSON) || !is_a(noun, NOUN) && !is_thing(noun);
        let names = find(&|list| Heading::of(list).is_name);
        let people = find(&|list| list.is_of_people && !list.values[0].starts_with(char::is_lowercase));
        let people = people.or_else(|| find(&|list| is_proper(list) && has_people(list)));
        // A theme tends to start with its rows. Only in a grid can those be something abstract.
        let first = self.0.lists.first().filter(|list| names.is_none() && is_proper(list)).map(Heading::of);
        let first = first.filter(|own| {
            let is_solid = is_people(&own.noun) || tokens_of(&own.noun).last().is_some_and(is_concrete);
            people == Some(0) || is_solid || is_grid && !own.is_identity && self.0.lists.len() > 1
        });
        let first = first.map(|own| own.noun);
        let people = people.or(first.as_deref().is_some_and(is_people).then_some(0));
        let own = self.counted(is_grid).or(first).unwrap_or("person".into());
        let is_of_people = is_people(&own);
        let headed = |heading: &str| find(&|list| is_proper(list) && noun(&list.name) == heading);
        let names = headed(&own).or(names).or(if is_of_people { people } else { headed("title") });
        (Cast { noun: own, is_of_people }, names)
    }

    fn with_size(&self, wishes: &Wishes, houses: usize) -> Result<Telling, Unmet> {
        let outline = &self.0;
        if let Some(told) = self.headcount().filter(|&told| told != houses) {
            return Err(Unmet::Headcount { told, houses });
        }
        let places = self.places(houses)?;
        let told = match &places {
            _ if outline.follows.is_some() => Some(Setting::Grid),
            places => places.as_ref().map(|places| Setting::of(places).0),
        };
        let styled = told.map(|told| {
            Style::ALL.into_iter().find(|style| style.setting() == told).unwrap_or(Style::Houses)
        });
        if let Some((told, asked)) = styled.zip(wishes.style).filter(|(told, asked)| told != asked) {
            return Err(Unmet::Layout { told, asked });
        }
        // A row of houses is the plain puzzle, unless a style is asked for.
        let style = wishes.style.or(styled.filter(|_| told != Some(Setting::Houses)));
        let setting = told.or(style.map(Style::setting)).unwrap_or(Setting::Houses);

        let (cast, names) = self.cast(setting == Setting::Grid);
        let topics = outline.lists.iter().enumerate().map(|(at, list)| {
            // Beside the pupils' names, their teachers' stand for no row.
            let voice = if names == Some(at) || Heading::of(list).is_name {
                Voice::name()
            } else {
                Voice::of(&cast, list, list.verb.as_deref())
            };
            Topic {
                list: list.clone(),
                voice: Voice { scale: voice.scale.filter(|_| style.is_some()), ..voice },
            }
        });
        let stock = style.map_or_else(Theme::classic, |style| {
            Theme::all().take(1).flat_map(|theme| theme.topics(style)).collect()
        });
        let mut request = telling::request(wishes, houses, topics.collect(), stock, (setting, cast.clone()))?;
        if let Some(rows) = outline.follows.map(|rows| &outline.lists[rows.index()].name) {
            let at = request.required.iter().position(|topic| topic.list.name == *rows);
            request.follows = at.ok_or_else(|| Unmet::RowsLeftOut(rows.clone()))?;
        }
        let noun = places.as_ref().and_then(|places| places.noun.as_deref());
        request.place = noun.filter(|_| request.place.is_some()).map(capitalised).or(request.place);

        let story = self.story(style, places.as_ref(), houses, &cast.noun);
        request.is_mirrored = places.is_some_and(|places| Setting::of(&places).1);
        let telling = Telling { request, style, theme: None, title: outline.title.clone(), story };
        if !outline.story.is_empty() {
            check_story(&telling)?;
        }
        Ok(telling)
    }

    /// The places that the story sets out.
    fn places(&self, houses: usize) -> Result<Option<Places>, Unmet> {
        let mut lists = self.0.lists.clone();
        if self.0.story.is_empty() || lists.iter().any(|list| list.values.len() < houses) {
            return Ok(None);
        }
        lists.iter_mut().for_each(|list| list.values.truncate(houses));
        let text = format!("{}\n\n{}\n", self.0.story, list_lines(&Puzzle::with_lists(lists)).join("\n"));
        match read::places(&text).map_err(|errors| unfit(&text, &errors[0]))? {
            Some(Places { kind: Kind::Rows(_), .. }) => Err(Unmet::SeveralRows),
            places => Ok(places),
        }
    }

    /// The user's story, and whatever it leaves unsaid.
    fn story(&self, style: Option<Style>, places: Option<&Places>, houses: usize, person: &str) -> String {
        let (story, differ) = (self.0.story.clone(), telling::all_differ(person));
        let parts = match (style, places) {
            (Some(Style::Circle), Some(places)) if !places.is_numbered => {
                let seat = places.noun.as_deref().unwrap_or("seat");
                [story, format!("The {seat}s are numbered 1 to {houses}, clockwise. {differ}")]
            }
            (_, Some(_)) => [story, differ],
            (None | Some(Style::Houses), None) => [story, telling::plain_story(houses, person)],
            (Some(style), None) => {
                let cast = if story.is_empty() {
                    format!("There are {} {}.", cardinal(houses), plural(person))
                } else {
                    story
                };
                [format!("{cast} {}", style.scene(houses)).trim_end().into(), differ]
            }
        };
        parts.iter().filter(|part| !part.is_empty()).join("\n")
    }
}

/// Whether its values could be the names of the rows.
fn is_proper(list: &List) -> bool {
    list.verb.is_none() && matches!(Heading::of(list), Heading { sort: Sort::Proper, verb: None, .. })
}

fn unfit(text: &str, error: &read::Error) -> Unmet {
    Unmet::Unread { message: error.message.clone(), words: error.span.map(|span| span.words(text)) }
}

/// The story and lists with one exact clue, which speaks of places if the puzzle has them.
fn bare_text(telling: &Telling, puzzle: &Puzzle) -> String {
    let op = if puzzle.follows.is_some() { Op::Ne } else { Op::Lt };
    let clue =
        puzzle.values().next_tuple().map(|(a, b)| puzzle.notation().formula(&Formula::compare(a, op, b)));
    format!("{}\n\n1. {}\n", telling.frame(puzzle, "", str::to_owned), clue.unwrap_or_default())
}

/// A story must leave the lists and layout as they are, and tell nothing of the solution.
fn check_story(telling: &Telling) -> Result<(), Unmet> {
    let Some((puzzle, _)) = telling.request.frame(&mut Dice::new(0)) else { return Ok(()) };
    let text = bare_text(telling, &puzzle);
    let draft = match read::puzzle(&text, &Deadline::NEVER) {
        Ok(draft) => readings::admit(&draft, readings::Claim::Certainty).map(|()| draft),
        Err(Unread::Refused(errors)) => Err(errors),
        Err(Unread::Timeout) => return Ok(()),
    };
    let draft = draft.map_err(|errors| unfit(&text, &errors[0]))?;
    if let [fact, _, ..] = &draft.puzzle.clues[..] {
        return Err(Unmet::Clue(clue_words(fact, &puzzle.notation())));
    }
    if let Some(rows) = draft.puzzle.follows.filter(|_| puzzle.follows.is_none()) {
        return Err(Unmet::PlacesAsList(draft.puzzle.list(rows).name.clone()));
    }
    if is_like(&draft.puzzle, &puzzle) { Ok(()) } else { Err(Unmet::OtherLists) }
}
