//! What general English says of a word: its class, its verb, and the kinds of value that it names.

use std::collections::HashMap;
use std::sync::LazyLock;

/// A set of kinds, such as colours and drinks.
pub type Kinds = u128;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Article,
    Be,
    Auxiliary,
    Relative,
    Whose,
    Preposition,
    Adverb,
    /// Adds nothing to the noun after it: "favorite", "a cup of".
    Filler,
    /// Parts one person from another, as punctuation does.
    Relation,
    /// Picks out a person with no value: "middle", "youngest".
    Place,
    /// Speaks of everybody.
    General,
    /// Speaks of the puzzle itself.
    Frame,
    Person,
    Kin,
    House,
    Verb,
    Number,
    Content,
}

/// A group of verbs that can stand for each other, named by its first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verb {
    pub name: &'static str,
    /// "likes" and "has" go with values of any kind.
    pub is_loose: bool,
    pub takes: Kinds,
}

#[derive(Default)]
pub struct Words {
    classes: HashMap<&'static str, Class>,
    links: Vec<&'static str>,
    verbs: HashMap<&'static str, Verb>,
    kinds: Vec<&'static str>,
    members: HashMap<String, Kinds>,
    nouns: HashMap<String, Kinds>,
    endings: Vec<(&'static str, Kinds)>,
    usual: HashMap<String, String>,
    /// The country and the continent that a place is in.
    around: HashMap<String, [String; 2]>,
}

const NAMES: [(&str, &str); 2] =
    [("Woman", include_str!("words/female.txt")), ("Man", include_str!("words/male.txt"))];

pub static WORDS: LazyLock<Words> = LazyLock::new(|| {
    let mut words = Words::default();
    words.add_grammar();
    words.add_verbs();
    words.add_things();
    words.add_places();
    for (name, file) in NAMES {
        let kind = words.add_kind(name);
        lines(file).flat_map(str::split_whitespace).for_each(|name| words.add_member(name, kind));
    }
    for line in lines(include_str!("words/same.txt")) {
        let mut names = line.split(' ').map(key);
        let usual = names.next().unwrap_or_default();
        words.usual.extend(names.map(|name| (name, usual.clone())));
    }
    words
});

fn lines(file: &'static str) -> impl Iterator<Item = &'static str> {
    file.lines().filter(|line| !line.starts_with('#'))
}

/// Each line with the heading that it stands under.
fn headed(file: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
    let mut heading = "";
    lines(file).filter_map(move |line| {
        heading = line.strip_prefix("= ").unwrap_or(heading);
        (!line.starts_with('=')).then_some((heading, line))
    })
}

/// A word in lower case and in the singular.
pub fn stem(word: &str) -> String {
    let lower = word.to_lowercase().replace('’', "'");
    let lower = lower.strip_suffix("'s").unwrap_or(&lower);
    // A capital keeps Julie apart from July.
    let singular = lower.strip_suffix("ie").filter(|_| word.starts_with(char::is_lowercase));
    if let Some(start) = lower.strip_suffix("ies").or(singular).filter(|start| start.len() > 2) {
        format!("{start}y")
    } else if ["xes", "ches", "shes", "sses", "atoes", "ngoes"].iter().any(|end| lower.ends_with(end)) {
        lower[..lower.len() - 2].into()
    } else {
        lower
            .strip_suffix('s')
            .filter(|start| start.len() > 2 && !start.ends_with('s'))
            .unwrap_or(lower)
            .into()
    }
}

/// What the spellings of a name share: "Blue Masters" and "BlueMaster" have one key.
pub fn key(name: &str) -> String {
    name.split([' ', '_', '-']).map(stem).collect()
}

impl Words {
    fn add_grammar(&mut self) {
        for (heading, line) in headed(include_str!("words/grammar.txt")) {
            let class = match heading {
                "article" => Class::Article,
                "be" => Class::Be,
                "auxiliary" => Class::Auxiliary,
                "relative" => Class::Relative,
                "whose" => Class::Whose,
                "preposition" => Class::Preposition,
                "adverb" => Class::Adverb,
                "filler" => Class::Filler,
                "relation" => Class::Relation,
                "place" => Class::Place,
                "general" => Class::General,
                "frame" => Class::Frame,
                "person" => Class::Person,
                "kin" => Class::Kin,
                "house" => Class::House,
                _ => {
                    self.links.extend(line.split(' '));
                    continue;
                }
            };
            self.classes.extend(line.split(' ').map(|word| (word, class)));
        }
    }

    fn add_verbs(&mut self) {
        for (at, line) in lines(include_str!("words/verbs.txt")).enumerate() {
            let forms = line.split([' ', '/']);
            let verb = Verb { name: forms.clone().next().unwrap_or(line), is_loose: at < 4, takes: 0 };
            self.verbs.extend(forms.map(|form| (form, verb)));
        }
    }

    fn add_things(&mut self) {
        let files = [
            include_str!("words/things.txt"),
            include_str!("words/nature.txt"),
            include_str!("words/culture.txt"),
        ];
        for (heading, line) in files.into_iter().flat_map(headed) {
            let kind = self.add_kind(heading);
            match line.split_once(": ") {
                Some(("nouns", nouns)) => {
                    nouns.split(' ').for_each(|noun| *self.nouns.entry(key(noun)).or_default() |= kind);
                }
                Some(("endings", endings)) => self.endings.extend(endings.split(' ').map(|end| (end, kind))),
                Some((_, names)) => {
                    let takers =
                        self.verbs.values_mut().filter(|verb| names.split(' ').any(|name| name == verb.name));
                    takers.for_each(|verb| verb.takes |= kind);
                }
                None => line.split(' ').for_each(|name| self.add_member(name, kind)),
            }
        }
    }

    fn add_places(&mut self) {
        let kind = self.add_kind("Place");
        for (continent, line) in headed(include_str!("words/places.txt")) {
            let country = line.split(' ').next().unwrap_or(line);
            self.add_member(continent, kind);
            for name in line.split(' ') {
                self.add_member(name, kind);
                self.around.insert(key(name), [key(country), key(continent)]);
            }
        }
    }

    fn add_kind(&mut self, name: &'static str) -> Kinds {
        if !self.kinds.contains(&name) {
            self.kinds.push(name);
        }
        self.kind(name)
    }

    fn add_member(&mut self, name: &str, kind: Kinds) {
        *self.members.entry(key(name)).or_default() |= kind;
    }

    /// The kinds with these names, which are parted by spaces.
    pub fn kind(&self, names: &str) -> Kinds {
        let places = names.split(' ').filter_map(|name| self.kinds.iter().position(|kind| *kind == name));
        places.map(|at| 1 << at).sum()
    }

    /// Each kind with its name.
    pub fn kinds(&self) -> impl DoubleEndedIterator<Item = (Kinds, &'static str)> {
        self.kinds.iter().enumerate().map(|(at, &name)| (1 << at, name))
    }

    pub fn class(&self, lower: &str) -> Option<Class> {
        self.classes.get(lower).copied()
    }

    /// Whether the word can stand inside a name, as in "Rio de Janeiro".
    pub fn is_link(&self, lower: &str) -> bool {
        self.links.contains(&lower)
    }

    /// The verb that a word is a form of.
    pub fn verb(&self, lower: &str) -> Option<Verb> {
        self.verbs.get(lower).copied().or_else(|| self.root(lower, &["s", "es", "ed", "ing"]))
    }

    /// The verb of "smoker" or "fan".
    pub fn agent(&self, stem: &str) -> Option<Verb> {
        match stem {
            "fan" | "enthusiast" | "buff" | "aficionado" | "fanatic" | "devotee" => self.verb("like"),
            "specialist" | "expert" => self.verb("specialize"),
            _ => self.root(stem, &["er", "or"]),
        }
    }

    fn root(&self, word: &str, endings: &[&str]) -> Option<Verb> {
        let find = |root: &str| self.verbs.get(root).copied();
        endings.iter().filter_map(|ending| word.strip_suffix(ending)).find_map(|root| {
            let (last, _) = root.char_indices().last()?;
            let (start, last) = root.split_at(last);
            find(root).or_else(|| find(&format!("{root}e"))).or_else(|| match last {
                "i" => find(&format!("{start}y")),
                _ => find(start).filter(|_| start.ends_with(last)),
            })
        })
    }

    /// The kinds that a key is a value of.
    pub fn member(&self, key: &str) -> Kinds {
        self.members.get(key).copied().unwrap_or(0)
    }

    /// Whether a first name is listed just as it is written.
    pub fn is_spelt(&self, name: &str) -> bool {
        NAMES.iter().flat_map(|(_, file)| file.split_whitespace()).any(|own| own.eq_ignore_ascii_case(name))
    }

    /// The kinds that an unknown word's ending suggests: "-ology", "-saurus".
    pub fn ending(&self, key: &str) -> Kinds {
        self.endings
            .iter()
            .filter(|(ending, _)| key.ends_with(ending))
            .fold(0, |kinds, (_, kind)| kinds | kind)
    }

    /// The kinds that a noun such as "beverage" stands for.
    pub fn noun(&self, key: &str) -> Kinds {
        self.nouns.get(key).copied().unwrap_or(0)
    }

    /// One key for all the names of a thing: "pianist" gives "piano".
    pub fn usual<'a>(&'a self, key: &'a str) -> &'a str {
        self.usual.get(key).map_or(key, String::as_str)
    }

    pub fn is_inside(&self, place: &str, region: &str) -> bool {
        place != region && self.around.get(place).is_some_and(|around| around.iter().any(|key| key == region))
    }
}
