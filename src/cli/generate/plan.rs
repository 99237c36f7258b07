//! What the flags ask for, and the making of one puzzle that meets it.

use anyhow::{anyhow, ensure};
use itertools::{Itertools, MinMaxResult};

use super::args::{Form, Generate};
use super::own::{self, Own};
use super::telling::{DEFAULT_SIZE, Telling, all_differ, plain_story, request};
use crate::deadline::{Deadline, Timeout};
use crate::generate::{self, Dice, Made, Request, Style, Theme};
use crate::write::Setting;

pub struct Plan<'a> {
    args: &'a Generate,
    /// At least one. They are taken in turn.
    tellings: Vec<Telling>,
}

pub struct Finished<'a> {
    pub telling: &'a Telling,
    pub made: Made,
    pub seed: u64,
    /// It is counted only where the flags need it.
    pub effort: Option<usize>,
}

/// Why no more puzzles are wanted, or to be had.
pub enum Halt {
    Done,
    Timeout,
    Failed(anyhow::Error),
}

impl From<Timeout> for Halt {
    fn from(_: Timeout) -> Self {
        Self::Timeout
    }
}

impl<'a> Plan<'a> {
    /// `None` once the errors in `--from` have been told.
    pub fn new(args: &'a Generate) -> anyhow::Result<Option<Self>> {
        ensure!(
            args.style != Some(Style::Grid) || args.categories != Some(1),
            "a grid matches two lists or more: raise --categories"
        );
        let houses = args.houses.map_or(DEFAULT_SIZE, usize::from);
        let tellings = match (&args.from, args.style.or(args.theme.as_ref().map(|_| Style::Houses))) {
            (Some(path), _) => match Own::read(path) {
                Some(own) => vec![own.telling(args)?],
                None => return Ok(None),
            },
            (None, Some(style)) => themed(args, style, houses)?,
            (None, None) => {
                let request = request(args, houses, Vec::new(), Theme::classic(), Setting::Houses)?;
                vec![Telling { request, style: None, theme: None, title: None, story: plain_story(houses) }]
            }
        };
        Ok(Some(Self { args, tellings }))
    }

    /// "hard puzzle with 5 houses and 4 categories".
    pub fn wanted(&self) -> String {
        let Request { difficulty, houses, categories, .. } = self.tellings[0].request;
        format!("{} puzzle with {houses} houses and {categories} categories", difficulty.name())
    }

    pub fn make(&self, seed: u64, deadline: Deadline) -> Result<Finished<'_>, Halt> {
        let (args, telling) = (self.args, &self.tellings[(seed % self.tellings.len() as u64) as usize]);
        let Request { houses, categories, difficulty, herrings, .. } = telling.request;
        // All that shapes a puzzle feeds its stream, so that two sets from one seed have nothing in common.
        let (style, theme, level) =
            (telling.style.map_or("", Style::name), telling.theme.unwrap_or(""), difficulty.name());
        let effort = args.effort.iter().map(|range| format!("{}..{}", range.start(), range.end())).join("");
        let dice = Dice::of_text(&format!(
            "{seed} {style} {theme} {houses} {categories} {level} {herrings} {effort}"
        ));
        let mut missed = Vec::new();
        let finish = |mut made: Made| {
            if args.from.is_some() {
                own::make_readable(&mut made, telling, deadline)?;
            }
            let is_counted = args.effort.is_some() || args.format == Form::Json;
            let effort = is_counted.then(|| telling.effort(&made, deadline)).transpose()?;
            let miss =
                effort.filter(|effort| args.effort.as_ref().is_some_and(|range| !range.contains(effort)));
            missed.extend(miss);
            Ok(miss.is_none().then_some(Finished { telling, made, seed, effort }))
        };
        let finished = generate::generate(&telling.request, dice, deadline, finish)?;
        finished.ok_or_else(|| {
            let wanted = self.wanted();
            Halt::Failed(match missed.into_iter().minmax() {
                MinMaxResult::MinMax(least, most) => anyhow!(
                    "no {wanted} had such an effort, and those tried had {least} to {most}: \
                     change --effort, or else --difficulty, --houses or --categories"
                ),
                _ => anyhow!("no {wanted} turned up: raise --houses or --categories, or change --difficulty"),
            })
        })
    }
}

/// Each theme that is large enough.
fn themed(args: &Generate, style: Style, houses: usize) -> anyhow::Result<Vec<Telling>> {
    let telling = |theme: Theme| {
        let request = request(args, houses, Vec::new(), theme.topics(style), style.setting())?;
        let opening = format!("{} {}", theme.story(style, houses), style.scene(houses));
        let story = format!("{}\n{}", opening.trim_end(), all_differ(theme.person()));
        let title = Some(theme.title(style).into());
        anyhow::Ok(Telling { request, style: Some(style), theme: Some(theme.name), title, story })
    };
    let asked = Theme::all().filter(|theme| args.theme.as_ref().is_none_or(|name| name == theme.name));
    let (tellings, errors): (Vec<_>, Vec<_>) = asked.map(telling).partition_result();
    match errors.into_iter().next() {
        Some(error) if tellings.is_empty() => Err(error),
        _ => Ok(tellings),
    }
}
