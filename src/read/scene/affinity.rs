//! Weighs how likely two values are to share a list.

use compact_str::CompactString;

use super::item::{Item, NAME, SURNAME, shares};
use crate::read::lexicon::dictionary::{FEMALE, MALE, is_first_name, sex_of};

/// The least affinity that puts two values in one list.
pub const LINKED: i32 = 4;

/// The frames of "the Dentist" and of "Ana".
const ARTICLE_ALONE: &str = " true";
const BARE: &str = " false";

impl Item {
    /// Nearly every word of these kinds is known.
    pub fn is_of_closed_kind(&self) -> bool {
        matches!(self.kinds[..], ["Color" | "Nationality" | "Day" | "Month" | NAME | SURNAME])
    }

    fn may_be_a_name(&self) -> bool {
        is_first_name(&self.words[0].text)
            || self.words[0].is_capital && self.frames.iter().any(|frame| frame == BARE)
    }

    /// Whether it is written as a value is, or is a known one.
    pub fn is_sure(&self) -> bool {
        !self.is_optional && (self.words[0].is_capital || self.amount.is_some() || !self.kinds.is_empty())
    }

    /// What a sorting loses by leaving it out.
    pub fn weight(&self) -> i32 {
        if self.is_sure() { 2 * LINKED } else { i32::from(!self.is_optional) }
    }

    /// `None` if the two cannot be in one list.
    pub fn affinity(&self, other: &Self) -> Option<i32> {
        // A name's last word may be its noun: "Cedar Street".
        let [end, other_end] = [self, other]
            .map(|item| item.words[1..].last().filter(|word| word.is_capital).map(|word| &word.text));
        let has_one_head = end.is_some() && end == other_end
            || self.heads.iter().any(|own| other.heads.iter().any(|head| head.root() == own.root()));
        // "Has" and "likes" go with values of any kind.
        let weight = |frame: &CompactString| match frame.as_str() {
            ARTICLE_ALONE if self.frames.len() > 1 || other.frames.len() > 1 => 1,
            ARTICLE_ALONE => LINKED - 1,
            "hav " | "lik " | "lov " | "with false" => LINKED,
            _ => 6,
        };
        let by_frame = self.frames.iter().filter(|frame| other.frames.contains(frame)).map(weight).max();
        let cues =
            8 * i32::from(has_one_head) - 12 * i32::from(self.has_other_heads(other)) + by_frame.unwrap_or(0);
        let (both, is_name) = ([self, other], |item: &&Self| item.kinds == [NAME]);
        let sexes = sex_of(&self.words[0].text) | sex_of(&other.words[0].text);
        let by_kind = match (self.amount, other.amount) {
            _ if shares(&self.rows, &other.rows) => return None,
            (Some(("", _)), Some(("", _))) => 2,
            (Some((a, _)), Some((b, _))) if a == b => 10,
            (Some(("", _)), Some(_)) | (Some(_), Some(("", _))) => -1,
            (Some(_), _) | (_, Some(_)) => return None,
            // "Won the Whistle" names nobody.
            _ if both.iter().any(is_name)
                && !both.iter().all(|item| is_name(item) || item.may_be_a_name()) =>
            {
                return None;
            }
            // Couples have a list of each sex.
            _ if both.iter().all(is_name) && sexes == FEMALE | MALE => LINKED,
            _ if shares(&self.kinds, &other.kinds) => 6,
            // Asia may be another way to say China.
            _ if both.iter().any(|item| item.kinds == ["Continent"]) => return None,
            // "Dances on Monday" is not "dances the tango".
            _ if both.iter().any(|item| matches!(item.kinds[..], ["Day" | "Month"])) => -8,
            _ if shares(&self.kinds, &other.hints) || shares(&self.hints, &other.kinds) => LINKED,
            _ if !self.kinds.is_empty() && !other.kinds.is_empty() => {
                if shares(&self.hints, &other.hints) && by_frame.is_none() { 0 } else { -3 }
            }
            _ if shares(&self.hints, &other.hints) && by_frame.is_none() => LINKED,
            _ if (self.is_of_closed_kind() || other.is_of_closed_kind()) && !has_one_head => -3,
            _ if self.kinds.is_empty() != other.kinds.is_empty() => -1,
            _ => 0,
        };
        let is_unlike = self.words[0].is_capital != other.words[0].is_capital && self.amount.is_none();
        Some(cues + by_kind - 2 * i32::from(is_unlike && !shares(&self.kinds, &other.kinds)))
    }
}
