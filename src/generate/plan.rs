//! What is wished for, and the making of one puzzle that meets it.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use itertools::{Itertools, MinMaxResult};

use super::dice::Dice;
use super::make::{self, Made, Request};
use super::own::Own;
use super::telling::{DEFAULT_SIZE, Telling, Unmet, Wishes, all_differ, plain_story, request};
use super::themes::{Style, Theme};
use super::wording::make_readable;
use crate::deadline::{Deadline, Timeout};
use crate::explain::Difficulty;
use crate::read::Outline;
use crate::write::{Cast, Naming, Setting, capitalised, counted};

pub struct Plan {
    wishes: Wishes,
    /// At least one. They are taken in turn.
    tellings: Vec<Telling>,
    is_own: bool,
    /// Why a user's own story was left out, if it was.
    pub left_out: Option<Unmet>,
}

pub struct Finished<'a> {
    pub telling: &'a Telling,
    pub made: Made,
    pub seed: u64,
    pub difficulty: Difficulty,
}

impl Finished<'_> {
    pub fn naming(&self) -> Naming<'_> {
        self.telling.request.naming(&self.made.puzzle, &self.made.voices)
    }

    /// What a key says under its table.
    pub fn remarks(&self) -> Vec<String> {
        let Made { puzzle, solution, herrings, .. } = &self.made;
        let naming = self.naming();
        let answers = puzzle.questions.iter();
        let answers =
            answers.filter_map(|asked| Some(naming.answer(&asked.text, asked.lookup()?.answer(solution))));
        let labels = capitalised(&counted("clue", herrings.iter().map(|herring| &herring.0), "and"));
        let idle = match herrings.len() {
            0 => None,
            1 => Some(format!("{labels} is a red herring.")),
            _ => Some(format!("{labels} are red herrings.")),
        };
        answers.chain(idle).collect()
    }

    /// Two puzzles with the same lists and clues are the same, whatever the order and wording.
    pub fn fingerprint(&self) -> u64 {
        let (puzzle, hasher) = (&self.made.puzzle, BuildHasherDefault::<DefaultHasher>::default());
        let lists = hasher.hash_one(puzzle.lists.iter().map(|list| &list.values).collect_vec());
        puzzle.formulas().fold(lists, |all, formula| all.wrapping_add(hasher.hash_one(formula)))
    }
}

impl Plan {
    pub fn new(wishes: Wishes, own: Option<Outline>) -> Result<Self, Unmet> {
        if wishes.style == Some(Style::Grid) && wishes.categories == Some(1) {
            return Err(Unmet::GridOfOneList);
        }
        let (houses, is_own, mut left_out) = (wishes.houses.unwrap_or(DEFAULT_SIZE), own.is_some(), None);
        let tellings = match (own, wishes.style.or(wishes.theme.as_ref().map(|_| Style::Houses))) {
            (Some(outline), _) => vec![Own(outline).telling(&wishes, &mut left_out)?],
            (None, Some(style)) => themed(&wishes, style, houses)?,
            (None, None) => {
                let (cast, story) = (Cast::people("person"), plain_story(houses, "person"));
                let request =
                    request(&wishes, houses, Vec::new(), Theme::classic(), (Setting::Houses, cast))?;
                vec![Telling { request, style: None, theme: None, title: None, story }]
            }
        };
        Ok(Self { wishes, tellings, is_own, left_out })
    }

    /// "hard puzzle with 5 houses and 4 categories".
    pub fn wanted(&self, difficulty: Difficulty) -> String {
        let Request { houses, categories, .. } = self.tellings[0].request;
        format!("{} puzzle with {houses} houses and {categories} categories", difficulty.name())
    }

    pub fn make(
        &self,
        seed: u64,
        difficulty: Difficulty,
        deadline: Deadline,
    ) -> Result<Result<Finished<'_>, Unmet>, Timeout> {
        let (wishes, telling) = (&self.wishes, &self.tellings[(seed % self.tellings.len() as u64) as usize]);
        let Request { houses, categories, herrings, .. } = telling.request;
        // All that shapes a puzzle feeds its stream, so that two sets from one seed have nothing in common.
        let (style, theme, level) =
            (telling.style.map_or("", Style::name), telling.theme.unwrap_or(""), difficulty.name());
        let effort = wishes.effort.iter().map(|range| format!("{}..{}", range.start(), range.end())).join("");
        let dice = Dice::of_text(&format!(
            "{seed} {style} {theme} {houses} {categories} {level} {herrings} {effort}"
        ));
        let mut missed = Vec::new();
        let finish = |mut made: Made| {
            if self.is_own {
                make_readable(&mut made, telling, deadline)?;
            }
            if let Some(range) = &wishes.effort {
                let effort = telling.effort(&made, deadline)?;
                if !range.contains(&effort) {
                    missed.push(effort);
                    return Ok(None);
                }
            }
            Ok(Some(Finished { telling, made, seed, difficulty }))
        };
        let finished = make::generate(&telling.request, difficulty, dice, deadline, finish)?;
        Ok(finished.ok_or_else(|| {
            let wanted = self.wanted(difficulty);
            match missed.into_iter().minmax() {
                MinMaxResult::MinMax(least, most) => Unmet::Effort { wanted, least, most },
                _ => Unmet::NoPuzzle(wanted),
            }
        }))
    }
}

/// Each theme that is large enough.
fn themed(wishes: &Wishes, style: Style, houses: usize) -> Result<Vec<Telling>, Unmet> {
    let telling = |theme: Theme| {
        let request = request(
            wishes,
            houses,
            Vec::new(),
            theme.topics(style),
            (style.setting(), Cast::people(theme.person())),
        )?;
        let opening = format!("{} {}", theme.story(style, houses), style.scene(houses));
        let story = format!("{}\n{}", opening.trim_end(), all_differ(theme.person()));
        let title = Some(theme.title(style).into());
        Ok(Telling { request, style: Some(style), theme: Some(theme.name), title, story })
    };
    let asked = Theme::all().filter(|theme| wishes.theme.as_ref().is_none_or(|name| name == theme.name));
    let (tellings, errors): (Vec<_>, Vec<_>) = asked.map(telling).partition_result();
    match errors.into_iter().next() {
        Some(error) if tellings.is_empty() => Err(error),
        _ => Ok(tellings),
    }
}
