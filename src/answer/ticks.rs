//! Reads a player's marks: a grid of ticks and crosses, and pencil marks in a cell.

use itertools::Itertools;

use super::columns::Cell;
use super::facts::Fact;
use super::names::Names;
use super::tables::Cells;
use super::words::{FRAME, NOT, OPEN, Word, has};
use crate::puzzle::{Category, House, Pair, Subject, Value};
use crate::read::letters::is_in;

const TICKS: &str = "✓ ✔ ✔️ ✅ o ○ ● • y yes";
const CROSSES: &str = "x × ✗ ✘ ✕ ❌ n no";

fn fact(names: &Names, sides: [Subject; 2], holds: bool) -> Fact {
    let [own, other] = sides.map(|side| match side {
        Subject::House(house) => format!("house {}", house.number()),
        Subject::Value(value) => names.puzzle.name(value).into(),
    });
    let words = format!("{own} {} with {other}", if holds { "goes" } else { "does not go" });
    Fact { words, formula: Pair { sides, holds }.formula() }
}

/// What a table says, if it has values along two sides and only ticks and crosses within.
pub fn grid(names: &Names, cells: &Cells) -> Option<Vec<Fact>> {
    let mark = |cell: &String| {
        let sign = cell.trim_matches('*');
        is_in(sign, TICKS).then_some(true).or(is_in(sign, CROSSES).then_some(false))
    };
    cells.iter().flatten().find_map(mark)?;
    let subject = |cell: &Cell| match cell.values[..] {
        [only] => Some(Subject::Value(only)),
        _ => names.house(cell.number).map(Subject::House),
    };
    let (mut columns, mut facts) = (Vec::new(), Vec::new());
    for row in cells {
        let read = row.iter().map(|cell| Cell::new(names, cell)).collect_vec();
        let named = read.iter().map(subject).collect_vec();
        let Ok((at, own)) = (0..).zip(&named).filter_map(|(at, own)| Some(at).zip(*own)).exactly_one() else {
            columns = if named.iter().any(Option::is_some) { named } else { columns };
            continue;
        };
        for at in at + 1..row.len() {
            match mark(&row[at]) {
                Some(holds) => facts.push(fact(names, [own, (*columns.get(at)?)?], holds)),
                None if read[at].is_blank => {}
                None => return None,
            }
        }
    }
    (!facts.is_empty()).then_some(facts)
}

/// What "{cat, dog}" or "not Dev" rules out of a cell. "cat?" and "cat/dog" only leave it open.
pub fn pencilled(names: &Names, text: &str, house: House, category: Category) -> Option<Vec<Fact>> {
    let words = names.words(text);
    let own = |word: &Word| word.values.iter().copied().find(|value| value.category == category);
    let named = words.iter().filter(|word| !word.is_only(FRAME | NOT | OPEN)).map(own);
    let named: Vec<_> = named.collect::<Option<_>>().unwrap_or_default();
    let is_denied = words.first().is_some_and(|first| first.is_only(NOT));
    if named.is_empty() || !is_denied && (has(&words, NOT) || !text.starts_with('{')) {
        return (text.ends_with('?') || named.len() > 1).then(Vec::new);
    }
    let is_out = |value: &Value| named.contains(value) == is_denied && !names.puzzle.is_twin(*value);
    let out = names.puzzle.values_of(category).filter(is_out);
    Some(out.map(|value| fact(names, [Subject::Value(value), Subject::House(house)], false)).collect())
}
