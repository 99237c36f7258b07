//! English clues for a puzzle that has a user's own words. Each is read back before it is used.

use itertools::{Itertools, chain, iproduct};

use super::make::Made;
use super::telling::Telling;
use crate::constraint::Engine;
use crate::deadline::{Deadline, Timeout};
use crate::puzzle::{Clue, Formula, List, Puzzle, Query, Question, Words};
use crate::read::{self, Draft};
use crate::write::{Hint, Naming, Role, Voice};

/// The ways to word a hint, the best first: by a naming's own voices, with a plain voice for one list, with plain voices
/// for all, and with no unit to a gap.
pub struct Ways<'a>(Vec<Naming<'a>>);

impl<'a> Ways<'a> {
    pub fn new(best: &Naming<'a>) -> Self {
        let plain = |(list, voice): (&List, &Voice)| match voice.role {
            Role::Name => Voice::name(),
            _ => Voice::plain(&best.cast, list),
        };
        let (own, plain) =
            (&best.voices, best.puzzle.lists.iter().zip(&best.voices).map(plain).collect_vec());
        let mixed = (0..own.len()).map(|at| [&own[..at], &plain[at..=at], &own[at + 1..]].concat());
        let mut unitless = plain.clone();
        unitless.iter_mut().flat_map(|voice| &mut voice.scale).for_each(|own| own.unit = Some("{}".into()));
        let all = chain!([own.clone()], mixed, [plain.clone(), unitless]);
        let all = iproduct!(all, [best.is_mirrored, !best.is_mirrored]);
        Self(all.map(|(voices, is_mirrored)| Naming { voices, is_mirrored, ..best.clone() }).collect())
    }

    fn sentences(&self, hint: Hint, turned: bool) -> impl Iterator<Item = String> {
        iproduct!(&self.0, [turned, !turned])
            .map(move |(naming, turned)| naming.sentence(hint, turned))
            .unique()
    }

    /// The first that means the hint, if it is added to the draft.
    pub fn sentence(&self, hint: Hint, draft: &Draft) -> Option<String> {
        let meant = hint.formula(draft.puzzle.size());
        self.sentences(hint, false).find(|words| {
            read::fact(draft, words).is_ok_and(|read| mean_the_same(&draft.puzzle, &read, &meant))
        })
    }
}

/// Words each clue so that it reads back as it was meant. What has no such wording is put in exact notation.
///
/// One clue bears out the verb of another, so they are read together, and again after each change.
pub fn make_readable(made: &mut Made, telling: &Telling, deadline: Deadline) -> Result<(), Timeout> {
    let bare = made.puzzle.clone();
    let naming = telling.request.naming(&bare, &made.voices);
    let ways = Ways::new(&naming);
    let lookup = bare.questions[0].lookup();
    let ask = |text| Question { text, query: lookup.map(Query::Lookup) };
    let mut asked = lookup.into_iter().flat_map(|lookup| naming.questions(lookup)).map(ask);
    made.puzzle.questions = Vec::from_iter(asked.next());
    let wordings = |&(hint, turned): &(Hint, bool)| {
        let sentences = ways.sentences(hint, turned).collect_vec();
        let exact = Words::Exact { comment: sentences[0].clone() };
        sentences.into_iter().map(Words::English).chain([exact])
    };
    let (mut untried, mut whole) = (made.hints.iter().map(wordings).collect_vec(), None);
    loop {
        let mut has_changed = false;
        for (clue, untried) in made.puzzle.clues.iter_mut().zip(&mut untried) {
            if !whole.as_ref().is_some_and(|whole| is_certain(whole, clue))
                && let Some(next) = untried.next()
            {
                (clue.words, has_changed) = (next, true);
            }
        }
        if !has_changed {
            let is_read = whole.is_some_and(|whole| whole.puzzle.questions == made.puzzle.questions);
            if is_read || made.puzzle.questions.is_empty() {
                return Ok(());
            }
            made.puzzle.questions = Vec::from_iter(asked.next());
        }
        whole = telling.read_back(made, deadline)?;
    }
}

/// Whether the draft has the clue as it was meant, with nothing guessed, assumed or left out.
fn is_certain(draft: &Draft, meant: &Clue) -> bool {
    let source = draft.sources.iter().find(|source| source.label.as_ref() == Some(&meant.label));
    let Some((span, at)) = source.and_then(|source| Some((source.span, source.read?))) else { return false };
    let unsure = draft
        .assumptions
        .iter()
        .map(|assumed| assumed.span)
        .chain(draft.set_aside.iter().map(|aside| aside.span));
    unsure.chain(draft.errors.iter().filter_map(|error| error.span)).all(|own| span.to(own) != span)
        && draft.guesses.iter().all(|guess| guess.clue != at)
        && draft.variants.iter().all(|variants| variants.0 != at)
        && mean_the_same(&draft.puzzle, &draft.puzzle.clues[at].formula, &meant.formula)
}

/// Whether two formulas hold in the same arrangements of a puzzle's values.
pub fn mean_the_same(puzzle: &Puzzle, a: &Formula, b: &Formula) -> bool {
    let differ = Formula::Xor(vec![a.clone(), b.clone()]);
    a == b
        || Engine::with_clues(puzzle, [&differ].into_iter(), Deadline::NEVER)
            .and_then(|mut engine| engine.solution())
            == Ok(None)
}
