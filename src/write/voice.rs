//! How a clue says that somebody has a value of a list, and how it compares the list's amounts.

use itertools::Itertools;

use super::facts::negated;
use super::naming::singular;
use crate::puzzle::{List, Number};

/// In each pattern, `{}` stands for the value.
#[derive(Clone, Debug)]
pub struct Voice {
    /// "the person who drinks {}".
    pub person: String,
    /// "drinks {}".
    pub has: String,
    pub lacks: String,
    pub role: Role,
    pub scale: Option<Scale>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Role {
    /// Its values answer "who".
    Name,
    Verb,
    /// It has no verb, so a clue uses this noun: "Ana's day is Monday".
    Noun(String),
    /// "the red house".
    House,
}

#[derive(Clone, Debug)]
pub struct Scale {
    /// For the greater amount and for the lesser: "paid {} more than", where `{}` is the gap, if that is told.
    /// With [`Role::Noun`], they may be bare comparatives.
    pub ways: [String; 2],
    /// The gap: "${}", "{} day(s)". `None` where differences cannot be told.
    pub unit: Option<String>,
}

/// The verb that a heading implies, for values that are common nouns.
const VERBS: [(&str, &str); 11] = [
    ("pet animal toy gift prize item", "has the {}"),
    ("drink beverage", "drinks {}"),
    ("food snack fruit lunch dessert meal dish flavor flavour topping", "likes {}"),
    ("sport game", "plays {}"),
    ("instrument", "plays the {}"),
    ("job occupation profession", "is the {}"),
    ("subject", "studies {}"),
    ("hobby", "enjoys {}"),
    ("music", "listens to {}"),
    ("car vehicle", "drives the {}"),
    ("hat", "wears the {}"),
];
/// The same, for values that are proper nouns.
const PROPER_VERBS: [(&str, &str); 2] =
    [("city town country hometown", "is from {}"), ("language", "speaks {}")];
/// What people themselves measure.
const BODILY: [(&str, [&str; 2]); 3] =
    [("age", ["older", "younger"]), ("height", ["taller", "shorter"]), ("weight", ["heavier", "lighter"])];
const CALENDAR: [(&str, &str); 2] = [
    ("day", "monday tuesday wednesday thursday friday saturday sunday"),
    ("month", "january february march april may june july august september october november december"),
];

impl Voice {
    pub fn name() -> Self {
        Self { person: "{}".into(), role: Role::Name, ..Self::with_verb("", "is {}", None) }
    }

    /// `who` is the word for one of the people: "pirate".
    pub fn with_verb(who: &str, has: &str, lacks: Option<&str>) -> Self {
        let (person, role) = match has.strip_prefix("is the ") {
            Some(rest) => (format!("the {rest}"), Role::Verb),
            None if has == "lives in the {} house" => ("the owner of the {} house".into(), Role::House),
            None if has == "is from {}" => (format!("the {who} from {{}}"), Role::Verb),
            None => (format!("the {who} who {has}"), Role::Verb),
        };
        Self {
            person,
            has: has.into(),
            lacks: lacks.map_or_else(|| negated(has), Into::into),
            role,
            scale: None,
        }
    }

    /// For a list that is no theme's: by its own verb, or else by one that its heading implies.
    pub fn of(list: &List, lacks: Option<&str>) -> Self {
        let noun = singular(&list.name);
        let is_common = list.values.iter().all(|value| value.starts_with(char::is_lowercase));
        let verbs: &[_] = if is_common { &VERBS } else { &PROPER_VERBS };
        let implied =
            verbs.iter().find(|(headings, _)| headings.split(' ').contains(&&*noun)).map(|found| found.1);
        let are_ages = list.values.iter().all(|value| value.parse::<u8>().is_ok());
        let are_adjectives = list.values.iter().any(|value| value.ends_with("sh") || value.ends_with("ch"));
        let implied = match &*noun {
            "age" if are_ages => Some("is {} years old"),
            "nationality" => Some(if are_adjectives { "is {}" } else { "is the {}" }),
            _ => implied,
        };
        let has_article =
            |value: &String| ["a ", "an ", "the "].iter().any(|article| value.starts_with(article));
        let implied = implied.filter(|verb| !verb.contains("the") || !list.values.iter().any(has_article));
        match list.verb.as_deref().or(implied).filter(|_| !list.is_of_people) {
            Some(has) => Self { scale: Scale::of(list, Some(has)), ..Self::with_verb("person", has, lacks) },
            None => Self::plain(list),
        }
    }

    /// With words that suit any list.
    pub fn plain(list: &List) -> Self {
        if list.is_of_people {
            return Self::name();
        }
        let noun = singular(&list.name);
        let person = format!("the person whose {noun} is {{}}");
        let (has, lacks) = (format!("is {person}"), format!("is not {person}"));
        Self { person, has, lacks, role: Role::Noun(noun), scale: Scale::of(list, None) }
    }
}

impl Scale {
    /// `None` unless the list's amounts are in the order of its numbers, days or times.
    fn of(list: &List, verb: Option<&str>) -> Option<Self> {
        let noun = singular(&list.name);
        let (is_time, unit) =
            time_unit(list, &noun).map(|unit| (true, unit)).or_else(|| Some((false, Some(unit(list)?))))?;
        let bodily = BODILY.iter().find(|(name, _)| *name == noun).map(|found| found.1);
        let unit = unit.map(|unit| if noun == "age" && unit == "{}" { "{} year(s)".into() } else { unit });
        // "paid {}", "arrived on {}".
        let verb = verb.and_then(|verb| verb.split_once(' ')).filter(|(verb, rest)| {
            !["is", "was"].contains(verb)
                && (*rest == "{}" || is_time && ["on {}", "at {}", "in {}"].contains(rest))
        });
        let things = unit.as_ref().and_then(|unit| unit.strip_prefix("{} ")?.strip_suffix("(s)"));
        let ways = match (bodily, verb, things) {
            (Some(ways), ..) => ways.map(|way| format!("is {{}} {way} than")),
            (_, Some((verb, _)), _) if is_time => {
                ["later", "earlier"].map(|way| format!("{verb} {{}} {way} than"))
            }
            (_, Some((verb, _)), _) => ["more", "less"].map(|way| format!("{verb} {{}} {way} than")),
            _ if is_time => ["later", "earlier"].map(String::from),
            _ => ["higher", "lower"].map(String::from),
        };
        // Things that are counted go after the comparative: "2 more goals than".
        match (things, verb) {
            (Some(thing), Some((verb, _))) if !is_time && bodily.is_none() => {
                let ways = ["more", "fewer"].map(|way| format!("{verb} {{}} {way} {thing}(s) than"));
                Some(Self { ways, unit: Some("{}".into()) })
            }
            _ => Some(Self { ways, unit }),
        }
    }

    /// One of the `ways`, with the gap in it or before it.
    pub(super) fn way(&self, is_more: bool, gap: Option<Number>) -> String {
        let way = &self.ways[usize::from(!is_more)];
        let way = if way.contains("{}") { way.clone() } else { format!("{{}} {way}") };
        let way = match gap.zip(self.unit.as_ref()) {
            Some((gap, unit)) => way.replacen("{}", &unit.replacen("{}", &gap.to_string(), 1), 1),
            None => way.replacen("{} ", "", 1),
        };
        way.replace("(s)", if gap == Some(Number::whole(1)) { "" } else { "s" })
    }
}

/// What all the values have around their numbers: "${}", "{} kg", "{} goal(s)". "Room 5" is no amount.
fn unit(list: &List) -> Option<String> {
    let unit = |value: &String| {
        let is_digit = |c: char| c.is_ascii_digit();
        let (before, after) = (&value[..value.find(is_digit)?], &value[value.rfind(is_digit)? + 1..]);
        let number = &value[before.len()..value.len() - after.len()];
        let is_plain = number.chars().all(|c| is_digit(c) || ",.".contains(c))
            && before.chars().all(|c| "$£€¥₹".contains(c));
        let is_ordinal =
            ["st", "nd", "rd", "th"].iter().any(|ending| after.split(' ').next() == Some(ending));
        let after = match after.strip_suffix('s').filter(|thing| thing.starts_with(' ')) {
            Some(thing) => format!("{thing}(s)"),
            None if number == "1" && after.len() > " kg".len() => format!("{after}(s)"),
            None => after.replace(" years old", " year(s)"),
        };
        (is_plain && !is_ordinal).then(|| format!("{before}{{}}{after}"))
    };
    list.values.iter().map(unit).all_equal_value().ok()?
}

/// For a list of moments in order, the unit of its amounts, if it has one.
fn time_unit(list: &List, noun: &str) -> Option<Option<String>> {
    let values = list.values.iter().map(|value| value.to_lowercase()).collect_vec();
    let named = |(unit, names): (&str, &str)| {
        let place = |word: &str| names.split(' ').position(|name| word.len() >= 3 && name.starts_with(word));
        let places = values.iter().map(|value| place(value)).collect::<Option<Vec<_>>>()?;
        let is_unbroken = places.iter().tuple_windows().all(|(a, b)| a + 1 == *b);
        places.is_sorted().then(|| is_unbroken.then(|| format!("{{}} {unit}(s)")))
    };
    let month = |value: &String| {
        value.split(' ').find(|word| CALENDAR[1].1.split(' ').contains(word)).map(String::from)
    };
    let is_clock = |value: &String| {
        value.contains(':') || ["am", "pm", "o'clock"].iter().any(|end| value.ends_with(end))
    };
    let are_years =
        noun.contains("year") && values.iter().all(|value| value.len() == 4 && value.parse::<u16>().is_ok());
    let rises = (1..values.len()).all(|place| list.amount(place - 1) < list.amount(place));
    match () {
        () if are_years => Some(Some("{} year(s)".into())),
        () if values.iter().map(month).all_equal_value().is_ok_and(|month| month.is_some()) => {
            Some(Some("{} day(s)".into()))
        }
        () if values
            .iter()
            .all(|value| is_clock(value) && value.starts_with(|c: char| c.is_ascii_digit())) =>
        {
            rises.then_some(None)
        }
        () => CALENDAR.into_iter().find_map(named),
    }
}
