//! Amounts on a scale, and ranges of them: "house 2", "$5", "over 30".

use itertools::Itertools;

use super::direction::{ANY_WAY, Direction, Oriented};
use super::logic::{Logic, Who};
use super::state::{Context, Ground, Grounded, Severity};
use crate::puzzle::Number;
use crate::read::draft::Usual;
use crate::read::grammar::{Class, Node, Tree};
use crate::read::lexicon::amount::{Amount, Kind};
use crate::read::lexicon::dictionary::{HOME, NUMERAL, PERSON, ROW, STEP};
use crate::read::lexicon::measure::{AGE, YEAR};
use crate::read::lexicon::token::{Shape as TokenShape, Token, Tokens};
use crate::read::setting::scale::Scale;

impl Ground<'_> {
    /// A number that is a listed value, or the number of a place.
    pub fn figure(&mut self, word: &Tree, row: Who, nominal: &Tree, context: Context) -> Grounded {
        let Some(amount) = self.amount(word) else { return self.misfit(word) };
        let nouns = || nominal.args.iter().filter(|word| word.op == Node::NOUN);
        let label = nouns().rfind(|noun| noun.words.end <= word.words.start).map(|noun| self.token(noun));
        let counted = nouns().find(|noun| noun.words.start == word.words.end).map(|noun| self.token(noun));
        let is_counting = counted.is_some()
            || nominal.args.iter().any(|next| next.op == Node::VALUE && next.words.start == word.words.end);
        let is_said = self.full_verb(context).is_none();
        let is_spelt = self.token(word).shape == TokenShape::Word;
        // "A lilac one" has no number.
        if is_spelt
            && amount.size == Number::ONE
            && word.words.start.checked_sub(1).is_some_and(|at| self.lattice.named(at).is_some())
        {
            return self.misfit(word);
        }
        let found = self.setting.scales.iter().filter_map(|scale| {
            let (at, evidence) = (scale.find(&amount)?, self.evidence(scale, &nominal.words, context));
            let has_unit = amount.unit.is_some() && scale.unit.is_some();
            let is_called = label.is_some_and(|noun| self.setting.is_called(scale.axis, noun));
            let is_ordinal = scale.amounts[at].is_some_and(|own| own.kind == Kind::Ordinal);
            // "Two cats" are not house 2, nor is "an odd one" house 1.
            let is_miscast = scale.lanes.is_some() && !label.has_trait(ROW)
                || (scale.is_place || is_ordinal) && is_counting && label.is_none()
                || is_spelt
                    && (evidence < 8 && is_ordinal
                        || amount.size == Number::ONE
                            && label.is_some_and(|noun| !noun.has(STEP | HOME | NUMERAL) && !is_called));
            let bonus = 24 * u32::from(has_unit)
                + 24 * u32::from(is_called)
                + u32::from(is_said && label.is_none() && scale.dimensions & AGE != 0)
                + u32::from(!scale.is_place);
            (!is_miscast).then_some((evidence + bonus, scale, at))
        });
        let found =
            found.max_set_by_key(|found| found.0).into_iter().unique_by(|found| found.1.axis).collect_vec();
        let named = label
            .filter(|noun| found.is_empty() || !noun.has(NUMERAL))
            .and_then(|noun| self.setting.scales.iter().find(|scale| self.pull(scale, noun) == 4));
        let is_lacking = |named: &Scale| {
            amount.unit.is_none() && found.iter().all(|found| named.is_place && found.1.axis != named.axis)
        };
        let &(_, scale, at) = match &found[..] {
            _ if named.is_some_and(is_lacking) => return self.fatal(&nominal.words, "there is no {}"),
            [] => return self.unlisted(word, "{} is in no list"),
            [only] => only,
            several => {
                let readings = several.iter().map(|found| format!("the {}", self.scale_name(found.1)));
                &several[self.choose(self.doubt(word, readings, Usual::Neither).local())]
            }
        };
        Ok(Logic::among(row, scale.axis, scale.alike(at)))
    }

    /// "Between 10 and 20", "in her thirties".
    pub fn range(&mut self, tree: &Tree, row: Who, context: Context) -> Grounded {
        let years = |count: usize| Amount::plain(Number::whole(count as i64)).in_unit(YEAR);
        let ends = match &tree.args[..] {
            [start] => self.whole(start).and_then(|first| {
                let is_round = first % 10 == 0 || start.op != Node::Leaf(Class::Number);
                years(first).zip(years(first / 10 * 10 + 9)).filter(|_| is_round)
            }),
            [low, high] => self.amount(low).zip(self.amount(high)),
            _ => None,
        };
        let Some((low, high)) = ends else { return self.misfit(tree) };
        let low = high.unit.filter(|_| low.unit.is_none()).and_then(|unit| low.in_unit(unit)).unwrap_or(low);
        let within = |scale: &Scale| {
            let (low, high) = scale.size_of(&low).zip(scale.size_of(&high)).filter(|_| scale.has_sizes())?;
            let all = scale.matching(|size| low <= size && size <= high);
            (!all.is_empty()).then(|| (scale.matching(|size| low < size && size < high), all))
        };
        let suits = |scale: &Scale| within(scale).map(|_| scale.evidence(&high));
        let Oriented { scale, .. } =
            self.orient(&Direction::along(&ANY_WAY, tree.words.clone()), context, &suits)?;
        let Some((inside, all)) = within(scale) else { return self.misfit(tree) };
        let doubt = self.doubt(tree, ["taking in its ends", "leaving out its ends"], Usual::Neither);
        let is_open = tree.op == Node::Range && inside != all && self.choose(doubt) == 1;
        Ok(Logic::among(row, scale.axis, if is_open { inside } else { all }))
    }

    /// "Over 30", "before 9 am".
    pub fn limit(&mut self, tree: &Tree, row: Who, context: Context) -> Grounded {
        let direction = self.direction_in(&tree.args[0], tree.words.clone())?;
        let is_loose = direction.extent.is_none_or(|extent| matches!(extent.op, Node::Any | Node::Vague));
        let Some(amount) = self.amount(&tree.args[1]).filter(|_| is_loose) else { return self.misfit(tree) };
        // "Older than two people" counts them.
        let is_counted = |word: &Token| {
            (word.has(PERSON) || word.is_plural())
                && self.setting.scales.iter().all(|scale| self.pull(scale, word) == 0)
        };
        if self.tokens(tree.args[1].words.end..tree.words.end).iter().any(is_counted) {
            return self.misfit(tree);
        }
        let suits = |scale: &Scale| {
            let is_alike = amount.is_moment() || amount.unit.is_none() || !scale.is_of_moments();
            let size = scale.size_of(&amount).filter(|_| scale.has_sizes() && is_alike)?;
            let is_within =
                scale.sizes.iter().any(|&own| own <= size) && scale.sizes.iter().any(|&own| own >= size);
            is_within.then(|| scale.evidence(&amount))
        };
        let Oriented { scale, sizes } =
            self.orient(&direction, context, &suits).or_else(|fault| match fault.severity {
                Severity::Fatal => self.unlisted(tree, "{} is outside every list of amounts"),
                _ => Err(fault),
            })?;
        let size = scale.size_of(&amount).unwrap_or(amount.size);
        let rises = sizes.iter().zip(&scale.sizes).any(|(own, plain)| *own != -*plain);
        Ok(Logic::among(row, scale.axis, scale.matching(|own| if rises { own > size } else { own < size })))
    }
}
