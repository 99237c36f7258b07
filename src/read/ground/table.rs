//! Makes a relation a table of the places on a scale that it holds between.

use std::ops::Range;

use itertools::Itertools;

use super::direction::{ALONG, ANY_WAY, BESIDE, Direction, Oriented, any_scale};
use super::gap::{Bound, Reach};
use super::logic::{Shape, Table};
use super::state::{Context, Ground, Grounded, Severity};
use crate::puzzle::{Number, Op};
use crate::read::draft::{Doubt, Usual};
use crate::read::grammar::{Class, Node, Tree};
use crate::read::lexicon::dictionary::{COLUMN, NUMERAL, ROW, STEP, VAGUE};
use crate::read::lexicon::measure::{ACROSS, DAY, EAST, LEVEL, LINE, MONTH, RANK, TURN, WHEN, Way};
use crate::read::lexicon::token::{Token, Tokens};
use crate::read::scene::Kind;
use crate::read::setting::scale::{Axis, Scale};

impl<'a> Ground<'a> {
    pub fn table(&mut self, tree: &Tree, margin: Option<&Tree>, context: Context) -> Grounded<Table> {
        let words = tree.words.clone();
        let is_measure = |word: &Token| word.entry.unit.is_some_and(|unit| ![DAY, MONTH].contains(unit));
        match (tree.op, &tree.args[..]) {
            (Node::Either, [first, second]) => self.either(first, second, context),
            (Node::Near, _) => self.distance(&Direction::along(&BESIDE, words), None, 0, context),
            (Node::Successive, _) => self.distance(&Direction::along(&ALONG, words), None, 0, context),
            (Node::Distance, [gap, way @ ..]) => {
                match self.circling().or(way.first().and_then(|way| self.bearing(way))) {
                    Some(way) => self
                        .directed(&Direction { extent: Some(gap), ..Direction::along(way, words) }, context),
                    None => self.difference(gap, context),
                }
            }
            // "Four points separate them" is their difference. Days between two days may be counted either way.
            (Node::Apart, [gap, ..]) if self.tokens_of(gap).iter().any(is_measure) => {
                self.difference(gap, context)
            }
            (Node::Apart, [gap, rest @ ..]) => {
                let mut table =
                    self.distance(&Direction::along(&ALONG, gap.words.clone()), Some(gap), 1, context)?;
                if let Some(side) = rest.first().filter(|side| !side.is_nil()) {
                    let Oriented { sizes, .. } = self.orient(&self.direction(side)?, context, &any_scale)?;
                    table = Table::new(table.axis, sizes.len(), Shape::Gap, |a, b| {
                        table.holds(a, b) && sizes[b] > sizes[a]
                    });
                }
                Ok(table)
            }
            (Node::Opposite | Node::Diagonal, _) => self.opposite(tree),
            (Node::Same, [what]) => self.same(tree, what, true, context),
            (Node::Flip, [inner]) if inner.op == Node::Same => {
                self.same(tree, &inner.args[0], false, context)
            }
            (Node::Ratio, [times, way]) => self.ratio(tree, times, way, context),
            (Node::Equal | Node::Atleast, [way]) => {
                // No two are equal, so "as old as" is only ever said to deny it.
                if tree.op == Node::Equal && !context.is_denied {
                    return self.unlisted(tree, "no two share a value, so {} is not understood");
                }
                let Oriented { scale, sizes } =
                    self.orient(&self.direction_in(way, words)?, context, &any_scale)?;
                Ok(Table::new(scale.axis, sizes.len(), Shape::Order, |a, b| sizes[a] >= sizes[b]))
            }
            _ => {
                let mut direction = self.direction(tree)?;
                if let Some(way) =
                    self.circling().filter(|_| (direction.way.up | direction.way.down) & WHEN != 0)
                {
                    (direction.is_flipped, direction.way) =
                        (direction.is_flipped != (direction.way.down & WHEN != 0), way);
                }
                self.directed(&Direction { extent: margin.or(direction.extent), ..direction }, context)
            }
        }
    }

    fn difference(&mut self, gap: &Tree, context: Context) -> Grounded<Table> {
        self.distance(&Direction::along(&ANY_WAY, gap.words.clone()), Some(gap), 0, context)
    }

    /// The way round a circle that the sentence goes: "Going clockwise, Ana comes after Ben".
    pub fn circling(&self) -> Option<&'static Way> {
        let ways = self.all_words().iter().filter_map(|word| word.entry.way).map(|way| way.0);
        ways.filter(|way| (way.up | way.down) == TURN)
            .exactly_one()
            .ok()
            .filter(|_| self.setting.kind() == Some(Kind::Circle))
    }

    /// The way in "two floors up from" or "two cars back from". Along a street, "down" may be either way.
    fn bearing(&self, way: &Tree) -> Option<&'static Way> {
        let way = self.direction(way).ok()?.way;
        let along = if self.setting.kind()? == Kind::Floors { LEVEL } else { LINE };
        (self.setting.kind() != Some(Kind::Row) && (way.up | way.down) & along != 0).then_some(way)
    }

    fn gap_of<'t>(&self, extent: Option<&'t Tree>) -> Grounded<Option<(Bound, &'t Tree)>> {
        let bound = |gap: &'t Tree| match &gap.args[..] {
            // "The months before May" are any of them.
            [one, noun, ..] if one.op == Node::One && self.token(noun).is_plural() => self.misfit(gap),
            _ => Ok((self.bound(&gap.args[0])?, gap)),
        };
        extent.filter(|extent| extent.op == Node::Gap).map(bound).transpose()
    }

    /// The scale of a direction, and the first way to take its gap that some two rows fit.
    fn measure(
        &mut self,
        direction: &Direction,
        gap: Option<&Tree>,
        more: i64,
        context: Context,
    ) -> Grounded<(Oriented<'a>, Option<Reach>)> {
        let Some((bound, gap)) = self.gap_of(gap)? else {
            return Ok((self.orient(direction, context, &any_scale)?, None));
        };
        // The words of "beat the stall holder by 3" span its object, which names no unit.
        let verb = direction.word.filter(|word| word.op == Node::Leaf(Class::Passes));
        let own = verb.map_or(&direction.words, |word| &word.words);
        let words = [self.tokens_of(gap), self.tokens(own.clone())].concat();
        let fitting = |scale: &'a Scale| {
            let pairs = (0..scale.sizes.len()).cartesian_product(0..scale.sizes.len());
            let is_met = |reach: &Reach| {
                pairs.clone().any(|(a, b)| reach.covers(reach.gap(&scale.sizes, a, b) - Number::whole(more)))
            };
            let reaches = self.reaches(&bound, &words, scale).into_iter();
            Some((
                scale,
                reaches.map(|reach| Reach { is_steps: reach.is_steps || more > 0, ..reach }).find(is_met)?,
            ))
        };
        let reaches = self.setting.scales.iter().filter_map(fitting).collect_vec();
        let reach =
            |scale: &Scale| reaches.iter().find(|own| std::ptr::eq(own.0, scale)).map(|own| own.1.clone());
        let oriented = self.orient(direction, context, &|scale| Some(reach(scale)?.evidence + 1))?;
        let reach = reach(oriented.scale);
        Ok((oriented, reach))
    }

    pub fn circuit(&self, scale: &Scale) -> Option<Number> {
        (scale.is_place && self.setting.kind() == Some(Kind::Circle))
            .then(|| Number::whole(scale.sizes.len() as i64))
    }

    /// Whether two places are in line, where the words do not speak of whole rows.
    pub fn in_line(
        &self,
        scale: &'a Scale,
        direction: &Direction,
    ) -> impl Fn(usize, usize) -> bool + use<'a> {
        let Range { start, end } = direction.words;
        // "In a column further left"
        let start = start - usize::from(start > 1 && self.lattice.tokens[start - 2].is("a"));
        let is_whole = self.tokens(start..end).iter().any(|word| word.has(ROW | COLUMN) && word.has(STEP));
        let lanes = scale.lanes.as_ref().filter(|_| !is_whole && direction.landmark.is_none());
        move |a, b| lanes.is_none_or(|lanes| lanes[a] == lanes[b])
    }

    fn directed(&mut self, direction: &Direction, context: Context) -> Grounded<Table> {
        if let Some(extent) = direction.extent.filter(|extent| context.is_denied && extent.op == Node::Vague)
        {
            return self.unlisted(extent, "what is not {} so may be a little so, or not at all");
        }
        let (Oriented { scale, sizes }, reach) = self.measure(direction, direction.extent, 0, context)?;
        if scale.dimensions & RANK != 0
            && direction.extent.is_some_and(|gap| gap.has(Node::Leaf(Class::Ordinal)))
        {
            return self.fault(Severity::Unlisted, direction.words.clone(), "{} may be a place, or a gap");
        }
        let reach = self.month_before(direction, scale).or(reach);
        let all = direction.way.up | direction.way.down;
        let circuit = self.circuit(scale).filter(|_| all & (ACROSS | TURN) != 0);
        let is_close = match direction.extent.map(|extent| extent.op) {
            Some(Node::Any | Node::Vague | Node::Distant) if circuit.is_some() => {
                return self.fatal(&direction.words, "in a circle, {} is so of everybody");
            }
            Some(op) => op == Node::Close,
            None => circuit.is_some() || self.is_close(direction, scale, context),
        };
        let is_distant = direction.extent.is_some_and(|extent| extent.op == Node::Distant);
        let reach = reach
            .or(is_close.then(|| Reach::steps(Op::Eq, 1)))
            .or(is_distant.then(|| Reach::steps(Op::Ge, 2)));
        let in_line = self.in_line(scale, direction);
        let shape = if reach.is_some() { Shape::Gap } else { Shape::Order };
        Ok(Table::new(scale.axis, sizes.len(), shape, |a, b| {
            let gap = reach.as_ref().map_or(sizes[a] - sizes[b], |reach| reach.gap(&sizes, a, b));
            let gap = circuit.map_or(gap, |circuit| gap.modulo(circuit));
            gap > Number::ZERO && in_line(a, b) && reach.as_ref().is_none_or(|reach| reach.covers(gap))
        }))
    }

    /// Exam papers use "in a month before" loosely, and among dates "the month before" too. `None` is the calendar's sense.
    fn month_before(&mut self, direction: &Direction, scale: &Scale) -> Option<Reach> {
        let is_of_dates = scale.unit == Some(MONTH) && !scale.sizes.iter().all_unique();
        let is_loose = |gap: &Tree| {
            scale.dimensions & WHEN != 0
                && self.before(gap.words.start).has_word("in on")
                && self.token(gap).is("a an")
        };
        let gap = direction.extent.filter(|gap| {
            gap.op == Node::Gap && (is_of_dates && gap.args[0].op == Node::One || is_loose(gap))
        })?;
        let readings = ["one by the calendar", "one of those listed", "any number"];
        let doubt = self.doubt(gap, readings, if is_of_dates { Usual::First } else { Usual::Neither });
        self.choose(Doubt { family: Some("period"), ..doubt })
            .checked_sub(1)
            .map(|pick| Reach::steps([Op::Eq, Op::Ge][pick], 1))
    }

    /// Whether a bare "left of" or "above" means directly so.
    fn is_close(&mut self, direction: &Direction, scale: &Scale, context: Context) -> bool {
        let is_spatial = scale.is_place && !matches!(self.setting.kind(), Some(Kind::Race));
        if let Some(is_close) =
            direction.word.and_then(|word| self.setting.scene.means_directly(&self.token(word).text))
        {
            return is_close;
        }
        let word = direction.word.filter(|word| {
            self.token(word).has(VAGUE) && is_spatial && !context.is_denied && !context.is_counted
        });
        let Some(word) = word else { return false };
        let is_side = (direction.way.up | direction.way.down) & (ACROSS | EAST) != 0;
        let phrase =
            if is_side { format!("{} of", self.token(word).text) } else { self.token(word).text.to_string() };
        let readings = ["somewhere", "directly"].map(|extent| format!("\"{extent} {phrase}\""));
        let usual = if is_side { Usual::First } else { Usual::Silent };
        let doubt = Doubt::new(&phrase, self.span(word), readings, usual);
        self.choose(Doubt { family: is_side.then_some("side"), ..doubt }) == 1
    }

    /// "Just before or after", "on the left or right of".
    fn either(&mut self, first: &Tree, second: &Tree, context: Context) -> Grounded<Table> {
        let [a, b] = match (self.direction(first), self.direction(second)) {
            (Ok(a), Ok(b)) => {
                let close = Tree { op: Node::Close, ..Tree::clone(first) };
                let is_side = (a.way.up | a.way.down) & ACROSS != 0;
                let extent = a.extent.or(b.extent).or(is_side.then_some(&close));
                [a, b].map(|own| self.directed(&Direction { extent: own.extent.or(extent), ..own }, context))
            }
            _ => [first, second].map(|tree| self.table(tree, None, context)),
        };
        let (a, b) = (a?, b?);
        let table =
            Table::new(a.axis, a.partners.len(), Shape::Distance, |x, y| a.holds(x, y) || b.holds(x, y));
        if a.axis == b.axis { Ok(table) } else { self.misfit(first) }
    }

    /// With no gap, the two are next to each other. `more` is 1 where the gap counts the places between them.
    fn distance(
        &mut self,
        direction: &Direction,
        gap: Option<&Tree>,
        more: i64,
        context: Context,
    ) -> Grounded<Table> {
        let (Oriented { scale, sizes }, reach) = self.measure(direction, gap, more, context)?;
        // Consecutive days are one day apart, whichever days are listed.
        let unit = self.tokens(direction.words.clone()).iter().find_map(|word| word.entry.unit);
        let unit = unit.zip(scale.unit).filter(|(own, unit)| own.family == unit.family);
        let by_unit = unit.map(|(own, _)| Reach { is_steps: false, ..Reach::steps(Op::Eq, own.factor) });
        let reach = reach.or(by_unit).unwrap_or_else(|| Reach::steps(Op::Eq, 1));
        let (circuit, in_line) = (self.circuit(scale), self.in_line(scale, direction));
        Ok(Table::new(scale.axis, sizes.len(), Shape::Distance, |a, b| {
            let gap = reach.gap(&sizes, a, b).abs();
            let gap = circuit.map_or(gap, |circuit| gap.min(circuit - gap));
            a != b && in_line(a, b) && reach.covers(gap - Number::whole(more))
        }))
    }

    fn opposite(&mut self, tree: &Tree) -> Grounded<Table> {
        let (size, scales) = (self.setting.puzzle.size(), &self.setting.scales);
        match self.setting.kind() {
            Some(Kind::Circle) if size % 2 == 1 => {
                self.fatal(&tree.words, "with an odd number of seats, nobody is {} anybody")
            }
            Some(Kind::Circle) => {
                Ok(Table::new(scales[0].axis, size, Shape::Distance, |a, b| a.abs_diff(b) == size / 2))
            }
            Some(Kind::Rows(2)) => {
                // Diagonally opposite may be from corner to corner, or one place along.
                let (width, readings) =
                    (size / 2, ["at the far corner from", "one place along from opposite"]);
                let doubt = Doubt::new("diagonally opposite", self.span(tree), readings, Usual::First);
                let along = match tree.op {
                    Node::Opposite => 0,
                    _ if width > 2 && self.choose(doubt) == 0 => width - 1,
                    _ => 1,
                };
                Ok(Table::new(scales[0].axis, size, Shape::Gap, |a, b| {
                    a / width != b / width && (a % width).abs_diff(b % width) == along
                }))
            }
            // A knight faces his own dragon.
            None => self.misfit(tree),
            _ => self.fatal(&tree.words, "{} has no clear meaning in this layout"),
        }
    }

    /// "In the same row", "of different parity".
    fn same(&mut self, tree: &Tree, what: &Tree, is_same: bool, context: Context) -> Grounded<Table> {
        let scales = &self.setting.scales;
        let words = self.tokens_of(tree);
        let (axis, keys): (Axis, Vec<Number>) = match self.setting.kind() {
            _ if what.op == Node::Parity => {
                let Oriented { scale, .. } =
                    self.orient(&Direction::along(&ALONG, tree.words.clone()), context, &any_scale)?;
                (scale.axis, scale.sizes.iter().map(|size| size.modulo(Number::whole(2))).collect())
            }
            Some(Kind::Rows(_)) if words.has_trait(ROW | COLUMN) => {
                let rows = &scales[1];
                let is_of_columns = words.has_trait(COLUMN);
                (rows.axis, rows.lanes.as_ref().filter(|_| is_of_columns).unwrap_or(&rows.sizes).clone())
            }
            _ => match self.part_of_dates(what) {
                Some(part) => (part.axis, part.sizes.clone()),
                None => return self.unlisted(tree, "{} compares by something that is in no list"),
            },
        };
        Ok(Table::new(axis, keys.len(), Shape::Gap, |a, b| (keys[a] == keys[b]) == is_same))
    }

    /// The months, or the days of the month, where the words name those and several rows share one.
    pub fn part_of_dates(&self, what: &Tree) -> Option<&'a Scale> {
        let noun = self.tokens_of(what).last().filter(|noun| noun.is_form_of("month date"))?;
        let unit = noun.entry.unit.copied();
        let is_part = |scale: &&Scale| scale.dimensions == WHEN && !scale.sizes.iter().all_unique();
        self.setting.scales.iter().filter(is_part).find(|scale| scale.unit == unit)
    }

    fn ratio(&mut self, tree: &Tree, times: &Tree, way: &Tree, context: Context) -> Grounded<Table> {
        let factor = self.amount(times.args.first().unwrap_or(times)).filter(|amount| amount.unit.is_none());
        let Some(factor) = factor else { return self.misfit(tree) };
        // "A third more" is not a third as much.
        if times.op == Node::Over && way.has(Node::Leaf(Class::More)) {
            return self.unlisted(tree, "{} adds a share, which is not read");
        }
        let (own, other) =
            if times.op == Node::Over { (factor.size, Number::ONE) } else { (Number::ONE, factor.size) };
        let is_of_numbers = self.all_words().has_trait(NUMERAL);
        let is_amount = |scale: &Scale| {
            if scale.is_place { is_of_numbers } else { scale.dimensions & (WHEN | LEVEL) == 0 }
        };
        let is_measured = |scale: &Scale| (scale.has_gaps && is_amount(scale)).then_some(0);
        let direction = self.direction_in(way, tree.words.clone())?;
        let Oriented { scale, sizes } = self.orient(&direction, context, &is_measured)?;
        // "Twice as cheap" and "twice as fast", of times, have no agreed meaning.
        let table = Table::new(scale.axis, sizes.len(), Shape::Ratio(own, other), |a, b| {
            a != b && sizes[a].times(own) == sizes[b].times(other)
        });
        if table.is_empty() || sizes != scale.sizes {
            return self.fatal(&tree.words, "{} fits no two of the listed values");
        }
        Ok(table)
    }
}
