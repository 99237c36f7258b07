//! Reads a player's marks: a grid of ticks and crosses, and pencil marks in a cell.

use itertools::Itertools;

use super::names::{self, Names, is_among};
use super::sentences::{Fact, Pair};
use super::sheet::Cells;
use crate::puzzle::{Category, House, Subject};

const TICKS: &str = "✓ ✔ ✔️ ✅ o ○ ● • y yes";
const CROSSES: &str = "x × ✗ ✘ ✕ ❌ n no";

fn fact(names: &Names, sides: [Subject; 2], holds: bool) -> Fact {
    let [own, other] = sides.map(|side| match side {
        Subject::House(house) => format!("house {}", house.number()),
        Subject::Value(value) => names.puzzle.name(value).into(),
    });
    Fact {
        words: format!("{own} {} with {other}", if holds { "goes" } else { "does not go" }),
        formula: Pair { sides, holds }.formula(),
    }
}

/// What a table says, if it has values along two sides and only ticks and crosses within.
pub fn grid(names: &Names, cells: &Cells) -> Option<Vec<Fact>> {
    let subject = |cell: &String| match names.values(cell)[..] {
        [only] => Some(Subject::Value(only)),
        _ => names.house(cell).map(Subject::House),
    };
    let (mut columns, mut facts) = (Vec::new(), Vec::new());
    for row in cells {
        let named = row.iter().map(subject).collect_vec();
        let Ok((at, own)) =
            named.iter().enumerate().filter_map(|(at, own)| Some((at, (*own)?))).exactly_one()
        else {
            columns = if named.iter().any(Option::is_some) { named } else { columns };
            continue;
        };
        for (at, cell) in row.iter().enumerate().skip(at + 1) {
            let holds = is_among(names::bare(cell), TICKS);
            if holds || is_among(names::bare(cell), CROSSES) {
                facts.push(fact(names, [own, (*columns.get(at)?)?], holds));
            } else if !names::is_blank(cell) {
                return None;
            }
        }
    }
    (!facts.is_empty()).then_some(facts)
}

/// What "{cat, dog}" or "not Dev" rules out of a cell.
pub fn pencilled(names: &Names, words: &str, house: House, category: Category) -> Option<Vec<Fact>> {
    let (denied, kept) =
        (words.strip_prefix("not "), words.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')));
    let parts = denied.or(kept)?.split([',', '/']).flat_map(|part| part.split(" or "));
    let named: Vec<_> = parts
        .map(|part| names.value(part.trim().trim_start_matches("not "), category))
        .collect::<Option<_>>()?;
    let out = names
        .puzzle
        .values_of(category)
        .filter(|value| named.contains(value) == denied.is_some() && !names.puzzle.is_twin(*value));
    Some(out.map(|value| fact(names, [Subject::Value(value), Subject::House(house)], false)).collect())
}
