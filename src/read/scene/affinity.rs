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
        is_first_name(&self.words[0].text) || self.frames.iter().any(|frame| frame == BARE)
    }

    /// How sure it is to be a value.
    pub fn weight(&self) -> i32 {
        match () {
            () if self.is_optional => 0,
            () if self.words[0].is_capital || self.amount.is_some() || !self.kinds.is_empty() => 2 * LINKED,
            () => 1,
        }
    }

    /// `None` if the two cannot be in one list.
    pub fn affinity(&self, other: &Self) -> Option<i32> {
        let has_one_head =
            self.heads.iter().any(|own| other.heads.iter().any(|head| head.root() == own.root()));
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
        let by_kind = match (self.amount, other.amount) {
            _ if shares(&self.rows, &other.rows) => return None,
            (Some((a, _)), Some((b, _))) if a == b => {
                if a.is_empty() {
                    2
                } else {
                    10
                }
            }
            (Some((a, _)), Some((b, _))) if a.is_empty() || b.is_empty() => -1,
            (Some(_), _) | (_, Some(_)) => return None,
            // "Won the Whistle" names nobody.
            _ if self.kinds == [NAME] && !other.may_be_a_name()
                || other.kinds == [NAME] && !self.may_be_a_name() =>
            {
                return None;
            }
            // Couples have a list of each sex.
            _ if self.kinds == [NAME]
                && other.kinds == [NAME]
                && sex_of(&self.words[0].text) | sex_of(&other.words[0].text) == FEMALE | MALE =>
            {
                LINKED
            }
            _ if shares(&self.kinds, &other.kinds) => 6,
            // Asia may be another way to say China.
            _ if [self, other].iter().any(|item| item.kinds == ["Continent"]) => return None,
            // "Dances on Monday" is not "dances the tango".
            _ if [self, other].iter().any(|item| matches!(item.kinds[..], ["Day" | "Month"])) => -8,
            _ if shares(&self.kinds, &other.hints) || shares(&self.hints, &other.kinds) => LINKED,
            _ if !self.kinds.is_empty() && !other.kinds.is_empty() => {
                if shares(&self.hints, &other.hints) && by_frame.is_none() { 0 } else { -3 }
            }
            _ if shares(&self.hints, &other.hints) && by_frame.is_none() => LINKED,
            _ if (self.is_of_closed_kind() || other.is_of_closed_kind()) && !has_one_head => -3,
            _ if self.kinds.is_empty() != other.kinds.is_empty() => -1,
            _ => 0,
        };
        Some(
            cues + by_kind
                - 2 * i32::from(
                    self.words[0].is_capital != other.words[0].is_capital
                        && self.amount.is_none()
                        && !shares(&self.kinds, &other.kinds),
                ),
        )
    }
}
