//! Carries a text's own words and layout over to a restatement of it.

use super::followup::fact;
use super::sentence::MAX_WORDS;
use crate::puzzle::{Category, Formula, Layout, Puzzle};
use crate::read::document;
use crate::read::draft::Draft;
use crate::read::lexicon::lattice::Lattice;
use crate::read::lexicon::token::tokens_in;
use crate::read::scene::{Kind, Scene};
use crate::read::setting::Setting;

/// A draft of lists alone, which knows the words of a text that is about them, and the layout that they imply.
pub fn recast(mut listed: Draft, text: &str) -> Draft {
    let scene = Scene::default();
    let mut setting = Setting::new(text, &listed.puzzle, &scene);
    let parts = document::parts(text).sentences;
    let tokens = |part: &document::Sentence| {
        Some(tokens_in(text, part.span)).filter(|tokens| tokens.len() <= MAX_WORDS)
    };
    parts.iter().filter(|part| !part.is_marked).filter_map(tokens).for_each(|tokens| {
        setting.learn(&tokens);
        setting.story.push(tokens);
    });
    let lattices: Vec<_> = parts
        .iter()
        .filter_map(tokens)
        .map(|tokens| Lattice::new(tokens, &setting.vocabulary, text))
        .collect();
    setting.hear(lattices.iter().collect());
    let (usage, implied) = (setting.usage(), setting.places);
    let is_line = listed.puzzle.follows.is_none() && listed.puzzle.layout == Layout::Line;
    listed.scene.places = implied.filter(|_| is_line).or(listed.scene.places);
    Draft { usage, ..listed }
}

/// A restatement's lists, with the layout that the original text sets out.
pub struct Reframed {
    draft: Draft,
    /// Whether "left of" and "first" are known to mean in the restatement what they did.
    has_layout: bool,
}

pub fn reframed(restated: &Draft, original: &str) -> Reframed {
    let is_alike =
        |scene: &Scene| scene.lists.first().is_some_and(|list| list.values.len() == restated.puzzle.size());
    let scene =
        crate::read::scene::read(original).ok().map(|mut read| read.swap_remove(0).0).filter(is_alike);
    let places = scene.filter(|scene| scene.follows.is_none()).and_then(|scene| scene.places);
    let is_round = matches!(restated.puzzle.layout, Layout::Circle { .. });
    let places = places
        .filter(|places| restated.puzzle.follows.is_none() && (places.kind == Kind::Circle) == is_round);
    let mut draft = restated.clone();
    draft.scene.places = places.clone().or(draft.scene.places);
    Reframed { draft, has_layout: places.is_some() }
}

impl Reframed {
    /// What a sentence of the original says, if that is certain.
    pub fn fact(&self, sentence: &str) -> Option<Formula> {
        let is_placed = || {
            let bare = Draft::from(Puzzle {
                follows: Some(Category::at(0)),
                layout: Layout::Line,
                ..self.draft.puzzle.clone()
            });
            fact(&bare, sentence).is_err()
        };
        fact(&self.draft, sentence)
            .ok()
            .filter(|_| self.has_layout || self.draft.puzzle.follows.is_some() || !is_placed())
    }
}
