//! What a text declares: its lists, the layout of its places, and its groups.
//!
//! | File | Job |
//! |---|---|
//! | `head`, `set_out` | The lines of notation that give a layout, and the lists that are set out |
//! | `story` | Parses each sentence for the declarations of `scene.rules` |
//! | `run`, `label`, `candidate`, `size`, `story_lists`, `naming`, `groups` | Make lists and groups of those |
//! | `mention`, `mentioned`, `item`, `affinity`, `sorting`, `infer`, `inferred_lists` | Parse the clues with their names left open, and sort what they mention into lists |
//! | `layout`, `rows`, `order` | Settle the places |
//! | `refusals` | Refuses what is no one-to-one matching |
//! | `outline` | Reads a theme: lists and verbs, with no clues |
//! | `model` | The scene itself |
//! | `declare` | Each of these marks the words that it took, so this can tell which sentences say nothing more |

mod affinity;
mod candidate;
mod declare;
mod groups;
mod head;
mod infer;
mod inferred_lists;
mod item;
mod label;
mod layout;
mod mention;
mod mentioned;
mod model;
mod naming;
mod order;
mod outline;
mod refusals;
mod rows;
mod run;
mod set_out;
mod size;
mod sorting;
mod story;
mod story_lists;
#[cfg(test)]
mod tests;

pub use declare::asks_for_all;
use itertools::Itertools;
pub use model::{Fate, Group, Kind, Places, Scene};
pub use naming::{is_called, mark_people};
pub use order::numbering_list;
pub use outline::{Outline, outline};

use super::document::{self, Form, Line, Listing, Statement, faults};
use super::error::Error;
use super::grammar::Node;
use super::text::letters::has_word;
use crate::puzzle::{Category, List};
use head::Head;
use layout::Layout;
use model::VACANT;
pub use story::whole;
use story::{Role, Sentence};
use story_lists::Numbering;

/// A scene, and the statements in order. A list that is set out on lines of its own is no statement.
/// The scene has at least one list, and they are all of one length.
pub type Told = (Scene, Vec<Statement>);

/// There is more than one only where the lists are worked out from the clues, and can be in several ways.
pub fn read(text: &str) -> Result<Vec<Told>, Vec<Error>> {
    let mut lines = document::lines(text);
    if lines.is_empty() {
        let help = "`zebra show` prints a puzzle to start from";
        return Err(Error::whole("the puzzle is empty").help([help]).into());
    }
    faults::lost_line_ends(text, &lines)?;
    let head = Head::take(text, &mut lines)?;
    let stated = size::stated_houses(text, &lines, head.houses.map(|houses| houses.0))?;
    let listings = document::listings(text, &lines, stated);
    let statements = document::statements(text, &lines, &listings);
    faults::other_language(text, &statements)?;
    set_out::check_sizes(text, &listings, stated)?;
    if !statements.iter().any(|statement| statement.form == Form::Exact) {
        refusals::clue_in_list(text, &listings)?;
    }
    let is_set_out = !listings.is_empty();
    if !is_set_out {
        faults::all_capitals(text)?;
    }
    let mut scene = of_listings(text, &lines, &listings, &head, stated)?;
    let mut sentences = story::sentences(text, &statements, &listings, &scene.lists);
    sentences.iter_mut().for_each(declare::take_plain_words);
    let numbering = story_lists::gather(text, &mut sentences, &mut scene)?;
    groups::read(&mut sentences, &mut scene);
    // A puzzle of another kind is refused as that, before any lists are made up for it.
    refusals::refuse_others(text, &sentences, is_set_out, scene.size())?;
    let scenes = infer::scenes(text, &statements, &mut sentences, scene, is_set_out)?;
    let frame = Frame { text, head, stated, numbering, is_set_out };
    let each = itertools::repeat_n((sentences, statements), scenes.len()).zip(scenes);
    let told = each.map(|((sentences, statements), scene)| frame.place(scene, sentences, statements));
    Ok(told.try_collect()?)
}

/// What is the same however the lists are sorted.
struct Frame<'a> {
    text: &'a str,
    head: Head<'a>,
    /// The number of houses.
    stated: Option<usize>,
    numbering: Numbering,
    is_set_out: bool,
}

impl Frame<'_> {
    /// Gives a scene that has its lists the layout of its places.
    fn place(
        &self,
        mut scene: Scene,
        mut sentences: Vec<Sentence>,
        mut statements: Vec<Statement>,
    ) -> Result<Told, Error> {
        let (text, people) = (self.text, scene.size());
        if scene.is_inferred {
            story::name_values(text, &mut sentences, &scene.lists);
            groups::read(&mut sentences, &mut scene);
        }
        add_vacancy(&mut sentences, &mut scene)?;
        let layout = self.layout(&mut sentences, &mut scene, people)?;
        refusals::check_counts(&sentences, scene.size(), self.is_set_out)?;
        refusals::check_everybody(&sentences, &scene, layout.kind().is_some())?;
        let is_counted =
            self.is_set_out || scene.is_inferred || layout.places.is_numbered || layout.places.noun.is_some();
        scene.bystander = refusals::bystander(&sentences, &scene.lists).filter(|_| !is_counted);
        declare::mark(text, &sentences, &mut statements, &mut scene, self.is_set_out);
        scene.groups.extend(groups::by_calendar(&scene.lists));

        // Exact notation that states its houses means just what it says.
        let is_english =
            |statement: &Statement| statement.form == Form::English && !scene.declares(statement.span);
        let is_literal = self.stated.is_some()
            && (statements.iter().any(|statement| statement.form == Form::Exact)
                || !statements.iter().any(is_english));
        let (ground, follows) = (layout.ground, self.head.follows(text, &scene.lists)?);
        scene.follows = follows
            .or_else(|| order::numbering_list(&scene.lists, self.stated.is_some()).filter(|_| !is_literal));
        order::settle(text, &statements, layout, &self.numbering, &mut scene)?;
        if is_literal {
            scene.follows = follows;
        } else {
            order::add_floors(text, ground, &mut scene)?;
        }
        scene.counted_from = self.head.counted_from(text, &scene.lists)?;
        let stated = scene.places.as_mut().filter(|_| self.stated.is_some());
        if let Some(places) = stated.filter(|places| places.kind == Kind::Circle) {
            places.is_numbered = scene.counted_from.is_none() && (places.is_numbered || is_literal);
        }
        if !self.is_set_out {
            refusals::lone_list(&sentences, &scene)?;
        }
        scene.has_marked_clues = statements.iter().any(|statement| statement.among_clues);
        Ok((scene, statements))
    }

    fn layout(&self, sentences: &mut [Sentence], scene: &mut Scene, people: usize) -> Result<Layout, Error> {
        let mut layout = Layout::new(&self.numbering, scene.size());
        layout.stated.extend(self.head.houses.map(|houses| houses.1));
        layout.places.from_top = scene.is_in_rows;
        layout.has_own_numbers = self.numbering.places.is_some()
            || scene.lists.iter().any(|list| has_word(&list.name, "floor floors storey level"));
        layout.read_kind(sentences, people)?;
        if layout.kind() == Some(Kind::Rows(2)) {
            rows::read_seating(sentences, &mut layout, scene);
        }
        for sentence in sentences.iter_mut().filter(|own| own.role != Role::Task && own.is_general()) {
            if sentence.role == Role::Heading {
                check_heading(sentence, &scene.lists[sentence.of])?;
            }
            if let Some(Kind::Rows(count)) = layout.kind() {
                rows::read_numbers(sentence, &mut layout, count, scene.size())?;
            }
            layout.read_direction(sentence);
        }
        layout.settle()?;
        if self.stated.is_some() {
            layout.stated.push(Kind::Row);
            layout.places.noun.get_or_insert("house".into());
            layout.places.is_numbered |= layout.kind() != Some(Kind::Circle);
        }
        Ok(layout)
    }
}

fn of_listings(
    text: &str,
    lines: &[Line],
    listings: &[Listing],
    head: &Head,
    houses: Option<usize>,
) -> Result<Scene, Vec<Error>> {
    let declared =
        listings.iter().map(|listing| listing.span(text, lines)).dedup().map(|span| (span, Fate::List));
    Ok(Scene {
        lists: set_out::build(text, listings)?,
        intros: listings.iter().map(|listing| set_out::spelling(listing.heading)).collect(),
        declared: declared.chain(head.lines.iter().map(|&span| (span, Fate::Scene))).collect(),
        is_in_rows: matches!(head.houses, Some((_, Kind::Rows(_)))),
        houses,
        ..Scene::default()
    })
}

/// "One floor is vacant" adds a row that has nobody in it.
fn add_vacancy(sentences: &mut [Sentence], scene: &mut Scene) -> Result<(), Error> {
    let vacant = sentences.iter_mut().find(|own| own.says(Node::Vacant) && own.is_general());
    let Some(sentence) = vacant else { return Ok(()) };
    let [list] = &scene.lists[..] else {
        return Err(Error::at(sentence.span, "a vacant place is read only where there is one list")
            .help([format!("add a value such as `{VACANT}` to each list")]));
    };
    let (name, size) = (list.name.clone(), list.values.len());
    let values = list.values.iter().cloned().chain([VACANT.into()]).collect();
    let (intro, vacant) = (scene.intros.remove(0), Category::at(0).value(size));
    scene.lists.clear();
    scene.add(name, values, intro, sentence.span)?;
    scene.aliases.extend(["empty", "unoccupied"].map(|word| (word.into(), vacant)));
    (scene.vacant, scene.houses) = (Some(vacant), Some(size::within_limit(Some(size + 1), sentence.span)?));
    sentence.each(Node::Vacant).into_iter().for_each(|tree| sentence.take_scene(tree.words));
    Ok(())
}

/// "From left to right: Ana, Ben, Cleo" gives the order away, which a list cannot do.
fn check_heading(heading: &Sentence, list: &List) -> Result<(), Error> {
    let is_numbers = list.values.iter().all(|value| value.contains(|c: char| c.is_ascii_digit()));
    let is_ordered = heading.says(Node::Ends)
        && heading.has_word("left")
        && !heading.says_any(&[Node::Unordered, Node::Numbered]);
    let help = "list the values under a plain heading, and give their order in clues";
    let error = Error::at(heading.span, "this heading seems to give the order of its values").help([help]);
    if is_ordered && !is_numbers { Err(error) } else { Ok(()) }
}
