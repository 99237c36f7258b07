//! How a clue speaks of places, in each kind of layout.

use crate::puzzle::House;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Houses,
    /// Any other row of places, from left to right.
    Row,
    Queue,
    Sequence,
    Circle,
    Floors,
    Race,
    /// There are no places.
    Grid,
}

/// Each but the question follows its subject. `{}` is another person, `#` a number, and `@` the word for a place.
pub(super) struct Phrases {
    pub at: &'static str,
    pub not_at: &'static str,
    pub at_an_end: &'static str,
    /// Towards place 1, and away from it.
    pub ways: [&'static str; 2],
    /// In these three, `~` is one of the `ways`.
    pub just: &'static str,
    pub along: &'static str,
    pub somewhere: &'static str,
    pub next_to: &'static str,
    pub not_next_to: &'static str,
    pub between: &'static str,
    /// It follows two subjects. A row of houses counts those between instead.
    pub apart: &'static str,
    pub question: &'static str,
}

const HOUSES: Phrases = Phrases {
    at: "lives in the #th house",
    not_at: "does not live in the #th house",
    at_an_end: "lives at one of the ends",
    ways: ["to the left of", "to the right of"],
    just: "lives directly ~ {}",
    along: "lives exactly # houses ~ {}",
    somewhere: "lives somewhere ~ {}",
    next_to: "lives next to {}",
    not_next_to: "does not live next to {}",
    between: "lives somewhere between {}, in either order",
    apart: "",
    question: "Where does {} live?",
};

const ROW: Phrases = Phrases {
    at: "is in @ #",
    not_at: "is not in @ #",
    at_an_end: "is at one of the ends",
    just: "is directly ~ {}",
    along: "is exactly # @s ~ {}",
    somewhere: "is somewhere ~ {}",
    next_to: "is next to {}",
    not_next_to: "is not next to {}",
    between: "is somewhere between {}, in either order",
    apart: "are exactly # @s apart",
    question: "Which @ is {} in?",
    ..HOUSES
};

const QUEUE: Phrases = Phrases {
    at: "is #th",
    not_at: "is not #th",
    at_an_end: "is either first or last",
    ways: ["ahead of", "behind"],
    along: "is exactly # places ~ {}",
    apart: "are exactly # places apart",
    question: "Which place is {} in?",
    ..ROW
};

const SEQUENCE: Phrases = Phrases {
    ways: ["before", "after"],
    just: "comes immediately ~ {}",
    along: "comes exactly # places ~ {}",
    somewhere: "comes sometime ~ {}",
    next_to: "comes immediately before or after {}",
    not_next_to: "does not come immediately before or after {}",
    ..QUEUE
};

/// Seats are numbered clockwise, which is to the left of those who face the centre.
const CIRCLE: Phrases = Phrases {
    at: "sits in @ #",
    not_at: "does not sit in @ #",
    ways: ["to the right of", "to the left of"],
    just: "sits directly ~ {}",
    along: "sits exactly # @s ~ {}",
    next_to: "sits next to {}",
    not_next_to: "does not sit next to {}",
    question: "Where does {} sit?",
    ..ROW
};

const FLOORS: Phrases = Phrases {
    at: "lives on floor #",
    not_at: "does not live on floor #",
    at_an_end: "lives on either the top floor or the bottom floor",
    ways: ["below", "above"],
    along: "lives exactly # floors ~ {}",
    next_to: "lives directly above or below {}",
    not_next_to: "does not live directly above or below {}",
    between: "lives on a floor somewhere between {}, in either order",
    apart: "live exactly # floors apart",
    question: "On which floor does {} live?",
    ..HOUSES
};

const RACE: Phrases = Phrases {
    at: "finished #th",
    not_at: "did not finish #th",
    at_an_end: "finished either first or last",
    ways: ["ahead of", "behind"],
    just: "finished immediately ~ {}",
    along: "finished exactly # places ~ {}",
    somewhere: "finished somewhere ~ {}",
    next_to: "finished immediately before or after {}",
    not_next_to: "did not finish immediately before or after {}",
    between: "finished somewhere between {}, in either order",
    apart: "finished exactly # places apart",
    question: "In which place did {} finish?",
};

impl Setting {
    pub(super) fn phrases(self) -> &'static Phrases {
        match self {
            Self::Houses => &HOUSES,
            Self::Row | Self::Grid => &ROW,
            Self::Queue => &QUEUE,
            Self::Sequence => &SEQUENCE,
            Self::Circle => &CIRCLE,
            Self::Floors => &FLOORS,
            Self::Race => &RACE,
        }
    }

    /// The heading of a table's first column, where that is not "House".
    pub fn place(self) -> Option<&'static str> {
        match self {
            Self::Houses | Self::Grid => None,
            Self::Row | Self::Queue | Self::Sequence => Some("Position"),
            Self::Circle => Some("Seat"),
            Self::Floors => Some("Floor"),
            Self::Race => Some("Place"),
        }
    }
}

const NUMBERS: [[&str; 2]; 12] = [
    ["one", "first"],
    ["two", "second"],
    ["three", "third"],
    ["four", "fourth"],
    ["five", "fifth"],
    ["six", "sixth"],
    ["seven", "seventh"],
    ["eight", "eighth"],
    ["nine", "ninth"],
    ["ten", "tenth"],
    ["eleven", "eleventh"],
    ["twelve", "twelfth"],
];

/// "three", "20".
pub fn cardinal(number: usize) -> String {
    NUMBERS.get(number.wrapping_sub(1)).map_or(number.to_string(), |words| words[0].into())
}

/// "third", "21st".
pub(super) fn ordinal(house: House) -> String {
    let ending = match house.number() {
        21 | 31 => "st",
        22 | 32 => "nd",
        23 => "rd",
        _ => "th",
    };
    NUMBERS.get(house.index()).map_or(format!("{}{ending}", house.number()), |words| words[1].into())
}
