//! English clues for a puzzle that has a user's own words. Each is read back before it is used.

use itertools::{Itertools, iproduct};

use crate::generate::mean_the_same;
use crate::read::{self, Draft, Kind, Places};
use crate::write::{Hint, Setting, Speaker, Voice};

pub fn setting(places: &Places) -> Setting {
    match places.kind {
        Kind::Row | Kind::Rows(_) if places.noun.as_deref() == Some("house") => Setting::Houses,
        Kind::Row | Kind::Rows(_) => Setting::Row,
        Kind::Circle => Setting::Circle,
        Kind::Floors => Setting::Floors,
        Kind::Race => Setting::Race,
        Kind::Queue => Setting::Queue,
        Kind::Sequence => Setting::Sequence,
    }
}

/// The first wording that means the hint in this draft: in the speaker's voices, or else in plain ones.
pub fn sentence(draft: &Draft, speaker: Speaker, hint: Hint, turned: bool) -> Option<String> {
    let puzzle = speaker.puzzle;
    let plain = puzzle.lists.iter().map(Voice::plain).collect_vec();
    let speakers = iproduct!([speaker.voices, &plain], [false, true]);
    let sentences = speakers
        .map(|(voices, is_mirrored)| Speaker { voices, is_mirrored, ..speaker }.sentence(hint, turned));
    let meant = hint.formula(puzzle.size());
    sentences
        .unique()
        .find(|words| read::fact(draft, words).is_ok_and(|read| mean_the_same(puzzle, &read, &meant)))
}
