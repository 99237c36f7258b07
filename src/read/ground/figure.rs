//! Amounts on a scale, and ranges of them: "house 2", "$5", "over 30".

use itertools::Itertools;

use super::direction::{ANY_WAY, Direction, Oriented};
use super::logic::{Logic, Who};
use super::state::{Context, Ground, Grounded, Severity};
use crate::puzzle::{Number, Set};
use crate::read::chart::Tree;
use crate::read::draft::{Doubt, Usual};
use crate::read::lexicon::amount::{Amount, Kind};
use crate::read::lexicon::dictionary::{KIN, PERSON, STEP};
use crate::read::lexicon::measure::{AGE, MONEY, RANK, WHEN, YEAR};
use crate::read::lexicon::token::Shape as TokenShape;
use crate::read::setting::scale::{Axis, Scale};

impl Ground<'_> {
    /// A number that is a listed value, or the number of a place.
    pub fn figure(&mut self, word: &Tree, row: Who, nominal: &Tree, context: Context) -> Grounded {
        // "$10-$20" is a range, and has no negative amount.
        let is_range = self.token(word).is("-") && self.token(word).is_glued && !self.follows(word, "(");
        let Some(amount) = self.amount(word).filter(|_| !is_range) else { return self.misfit(word) };
        let is_said = context.verb.is_none_or(|verb| self.token(verb).entry.base == "be")
            && !self.follows(nominal, "in at on of");
        // "Guidepost 3", where the story numbers guideposts.
        let is_labelled = self.setting.scene.places.as_ref().is_some_and(|places| places.is_numbered)
            && self
                .tokens(nominal.words.start..word.words.start)
                .last()
                .is_some_and(|noun| self.setting.is_familiar(noun) && !noun.is_plural());
        let is_called = |scale: &Scale| {
            let before = self.tokens(nominal.words.start..word.words.start).last();
            matches!(scale.axis, Axis::List(list) if before.is_some_and(|noun| self.setting.heading(list).is_called(noun)))
        };
        let found = self.setting.scales.iter().filter_map(|scale| {
            let (at, evidence) = (scale.find(&amount)?, self.evidence(scale, &nominal.words, context));
            let has_unit = amount
                .unit
                .is_some_and(|unit| scale.unit.is_some() || unit.dimensions & scale.dimensions != 0);
            // "Two cats" are not house 2, and "3 sisters" no age.
            let counts = self.lattice.tokens.get(word.words.end).filter(|next| {
                (word.words.end < nominal.words.end || next.has(STEP) && next.is_plural())
                    && amount.unit.is_none()
            });
            let is_count = counts.is_some_and(|noun| {
                (noun.is_plural() || self.token(word).is("one"))
                    && (scale.is_place || self.pull(scale, noun) == 0 || noun.is("places spots positions"))
                    && (scale.is_place
                        || noun.has(KIN)
                        || scale.dimensions & (AGE | RANK | WHEN | MONEY) != 0)
                    && amount.size <= Number::whole(12)
            });
            // "An odd one" is not house 1.
            let is_pronoun = self.token(word).is("one")
                && self
                    .tokens(nominal.words.start..word.words.start)
                    .last()
                    .is_some_and(|last| self.pull(scale, last) < 3 && !self.setting.is_familiar(last));
            let is_place = !scale.is_place
                || evidence > 1
                || self.follows(nominal, "in at on is or nor , number from to")
                || is_labelled
                || word.words == self.words;
            let bonus = 24 * u32::from(has_unit)
                + u32::from(is_said && scale.dimensions & AGE != 0)
                + u32::from(!scale.is_place)
                + 24 * u32::from(is_called(scale));
            let is_miscast = self.token(word).shape == TokenShape::Word
                && evidence < 8
                && scale.amounts[at].is_some_and(|own| own.kind == Kind::Ordinal);
            (is_place && !is_count && !is_miscast && !is_pronoun).then_some((evidence + bonus, scale, at))
        });
        let found =
            found.max_set_by_key(|found| found.0).into_iter().unique_by(|found| found.1.axis).collect_vec();
        let named = self
            .tokens(nominal.words.start..word.words.start)
            .iter()
            .filter(|noun| found.is_empty() || !noun.is("number"))
            .find_map(|noun| self.setting.scales.iter().find(|scale| self.pull(scale, noun) == 4));
        let &(_, scale, at) = match &found[..] {
            _ if named.is_some_and(|named| {
                found.iter().all(|found| found.1.axis != named.axis)
                    && (named.is_place || found.is_empty())
                    && amount.unit.is_none()
            }) =>
            {
                return self.fault(Severity::Fatal, nominal.words.clone(), "there is no {}");
            }
            [] if nominal.args.iter().any(|other| other.op == "VALUE")
                || amount.unit.is_some()
                    && !self
                        .tokens(word.words.end..self.words.end.max(word.words.end))
                        .iter()
                        .take(2)
                        .any(|next| next.is("from away of off to down up"))
                    && !context.is_denied =>
            {
                return Ok(self.aside(word, "{} is in no list"));
            }
            // "Covid-19", "in 2020"
            [] if self.token(word).is_glued && word.words.start > nominal.words.start
                || self.follows(word, "in since during") && amount.size > Number::whole(1000) =>
            {
                return Ok(self.aside(word, "{} is in no list"));
            }
            [] => return self.unlisted(word, "{} is in no list"),
            [only] => only,
            several => {
                let readings = several.iter().map(|found| format!("the {}", self.scale_name(found.1)));
                let doubt = Doubt::new(
                    &self.span(word).words(self.setting.text),
                    self.span(word),
                    readings,
                    Usual::Neither,
                );
                &several[self.choose(Doubt { is_local: true, ..doubt })]
            }
        };
        Ok(Logic::Same(row, scale.axis.who(at)))
    }

    /// Whether it is an age that "last year", "two years ago" or "in two years" follows.
    pub fn is_past_or_coming_age(&self, age: &Tree, who: Who) -> bool {
        if !self.setting.scales.iter().any(|scale| scale.dimensions == AGE && who.index(scale.axis).is_some())
        {
            return false;
        }
        let rest = self.tokens(age.words.end..self.words.end.max(age.words.end));
        match &rest[usize::from(rest.first().is_some_and(|next| next.is("old")))..] {
            [last, year, ..] if last.is("last") => year.is("year"),
            [first, second, third, ..] => {
                first.is("in") && third.is_form_of("year")
                    || second.is_form_of("year") && third.is("ago back")
            }
            _ => false,
        }
    }

    /// "Between 10 and 20", "in her thirties".
    pub fn range(&mut self, tree: &Tree, row: Who, context: Context) -> Grounded {
        const DECADES: &str = "teens twenties thirties forties fifties sixties seventies eighties";
        let decade =
            DECADES.split(' ').zip((10..).step_by(10)).find(|(word, _)| self.token(&tree.args[0]).is(word));
        let years = |count| Amount::plain(Number::whole(count)).in_unit(YEAR);
        let ends = match (decade, &tree.args[..]) {
            (Some((_, start)), _) => years(start.max(13)).zip(years(start + 9)),
            (None, [start]) => self
                .whole(start)
                .filter(|start| start % 10 == 0)
                .and_then(|start| years(start as i64).zip(years(start as i64 + 9))),
            (None, [low, high]) => self.amount(low).zip(self.amount(high)),
            _ => None,
        };
        let Some((low, high)) = ends else { return self.misfit(tree) };
        let low = if low.unit.is_none() {
            high.unit.and_then(|unit| low.in_unit(unit)).unwrap_or(low)
        } else {
            low
        };
        let within = |scale: &Scale| {
            let (low, high) = scale
                .size_of(&low)
                .zip(scale.size_of(&high))
                .filter(|_| scale.has_gaps && !scale.amounts.is_empty())?;
            let inside =
                Set::matching(scale.sizes.len(), |at| low < scale.sizes[at] && scale.sizes[at] < high);
            let all =
                Set::matching(scale.sizes.len(), |at| low <= scale.sizes[at] && scale.sizes[at] <= high);
            (!all.is_empty()).then_some((inside, all))
        };
        let suits = |scale: &Scale| {
            within(scale).map(|_| 2 + 24 * u32::from(high.unit.is_some() && scale.unit.is_some()))
        };
        let Oriented { scale, .. } =
            self.orient(&Direction::along(&ANY_WAY, tree.words.clone()), context, &suits)?;
        let Some((inside, all)) = within(scale) else { return self.misfit(tree) };
        let readings = ["taking in its ends".into(), "leaving out its ends".into()];
        let doubt =
            Doubt::new(&self.span(tree).words(self.setting.text), self.span(tree), readings, Usual::Neither);
        let is_open = tree.op == "range" && inside != all && self.choose(doubt) == 1;
        Ok(Logic::among(row, scale.axis, if is_open { inside } else { all }))
    }

    /// "Over 30", "before 9 am".
    pub fn limit(&mut self, tree: &Tree, row: Who, context: Context) -> Grounded {
        let direction = Direction { words: tree.words.clone(), ..self.direction(&tree.args[0])? };
        let (Some(amount), None) =
            (self.amount(&tree.args[1]), direction.extent.filter(|extent| extent.op != "any"))
        else {
            return self.misfit(tree);
        };
        // "Older than two people" counts them, and "handed over $5" and "coming up to 14" have verbs of two words.
        let ends_verb = self.token(tree).is("over")
            && self.follows(tree, "hand hands handed fork forks forked")
            || self.token(tree).is("up") && self.follows(tree, "coming");
        if ends_verb
            || self
                .tokens(tree.args[1].words.end..tree.words.end)
                .iter()
                .any(|word| word.has(PERSON) && !self.setting.vocabulary.headings.contains(word.root()))
        {
            return self.misfit(tree);
        }
        let is_said = context.verb.is_none_or(|verb| self.token(verb).entry.base == "be");
        let suits = |scale: &Scale| {
            let size = scale.size_of(&amount).filter(|_| {
                scale.has_gaps
                    && !scale.amounts.is_empty()
                    && (amount.is_moment() || amount.unit.is_none() || !scale.is_of_moments())
            })?;
            let is_within =
                scale.sizes.iter().any(|&own| own <= size) && scale.sizes.iter().any(|&own| own >= size);
            is_within.then_some(
                2 + 24 * u32::from(amount.unit.is_some() && scale.unit.is_some())
                    + u32::from(is_said && scale.dimensions & AGE != 0),
            )
        };
        let Oriented { scale, sizes } =
            self.orient(&direction, context, &suits).or_else(|fault| match fault.severity {
                Severity::Fatal => self.unlisted(tree, "{} is outside every list of amounts"),
                _ => Err(fault),
            })?;
        let size = scale.size_of(&amount).unwrap_or(amount.size);
        let rises = sizes.iter().zip(&scale.sizes).any(|(own, plain)| *own != -*plain);
        Ok(Logic::among(
            row,
            scale.axis,
            Set::matching(sizes.len(), |at| sizes[at] > if rises { size } else { -size }),
        ))
    }
}
