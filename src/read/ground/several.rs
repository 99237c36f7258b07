//! Noun phrases for several rows: "no woman", "two of A, B and C", "they".

use itertools::Itertools;

use super::logic::{Logic, Who};
use super::noun::{Role, Then};
use super::state::{Context, Ground, Grounded, Referent};
use crate::puzzle::Set;
use crate::read::grammar::{Node, Tree};
use crate::read::lexicon::dictionary::{PERSON, PLURAL, STEP};

impl Ground<'_> {
    /// "No woman", "exactly two of A, B and C", "everybody else".
    pub fn counted(
        &mut self,
        [quantity, of]: [&Tree; 2],
        role: Role,
        context: Context,
        then: Then<Self>,
    ) -> Grounded {
        // "Older than any of them" is older than all.
        let is_free_choice = quantity.op == Node::Any && role == Role::Reference && !context.is_denied;
        let every = quantity.with(Node::Every, Vec::new());
        let quantity = if is_free_choice { &every } else { quantity };
        let context = Context { is_denied: context.is_denied || quantity.op == Node::No, ..context };
        if of.op == Node::Others && quantity.op == Node::Every {
            return self.counted_others(of, context, then);
        }
        if of.op != Node::Np {
            let counted = |ground: &mut Self, rows: &[Who]| {
                // Nobody is one of the "them" that they are compared with.
                let own = context.subject.filter(|_| role == Role::Reference && of.op == Node::Pronoun);
                let rows =
                    &rows.iter().copied().filter(|&row| own.is_none_or(|own| own.who != row)).collect_vec();
                let parts = rows.iter().map(|&row| then(ground, row.into())).collect::<Grounded<Vec<_>>>()?;
                if parts.contains(&Logic::Idle) {
                    return Ok(Logic::Idle);
                }
                let passes = ground.quantity(quantity, parts.len())?;
                Ok(Logic::and([Logic::count(parts, passes), ground.grant(Logic::distinct(rows))]))
            };
            return self.members(of, &counted);
        }
        if of.args[0].op == Node::All && of.has(Node::Close) {
            return self.fatal(&of.words, "it is not clear how far {} reach");
        }
        let row = self.variable(of)?;
        let found = self.describe(of, row, role, context)?;
        // After "only one is taller than Ana", "he" may be that one.
        let is_somebody = role == Role::Subject && !matches!(quantity.op, Node::No | Node::Every);
        self.memory.mentions.extend(is_somebody.then_some(None));
        let mut description = Logic::and([found.fixed, found.loose]);
        let head = found.referent.head.map(|head| &self.lattice.tokens[head]);
        let is_general = head.is_none_or(|head| head.has(PERSON | STEP) || self.setting.is_familiar(head));
        if description == Logic::Idle && role == Role::Object {
            let is_idle = matches!(quantity.op, Node::Some | Node::Every);
            return if is_idle { Ok(Logic::Idle) } else { self.unlisted(of, "{} is in no list") };
        }
        if description.pin(row).is_none() && (found.is_vague || description == Logic::Idle && !is_general) {
            return self.unlisted(of, "{} is in no list");
        }
        // One may be among "all the men", but not among "both".
        let is_open = !self.token(quantity).is("both either");
        if let Some(subject) = context.subject.filter(|_| role == Role::Reference && is_open) {
            description = Logic::and([description, Logic::Same(row, subject.who).negated()]);
        }
        if let Some(is_there) = self.is_occupied(row, of).filter(|_| !of.has(Node::VALUE)) {
            description = Logic::and([description, is_there]);
        }
        let said = match then(self, Referent { who: row, ..found.referent })? {
            Logic::Idle => return Ok(Logic::Idle),
            said if quantity.op == Node::Every && !is_open => said.negated(),
            said if quantity.op == Node::Every => {
                // "Everybody is right of Ash" says nothing of Ash.
                let other = |part: &Logic| {
                    if let Logic::Pair(_, own, other) = *part { (own == row).then_some(other) } else { None }
                };
                let others =
                    said.conjuncts().iter().filter_map(other).map(|other| Logic::Same(row, other).negated());
                Logic::and(others.chain([said.clone().negated()]))
            }
            said => said,
        };
        // "Everybody but Ana" says the opposite of Ana.
        let exception = match of.args[1].args.iter().find(|word| word.op == Node::Except) {
            Some(except) if matches!(quantity.op, Node::Every | Node::No) => {
                let who = self.sole(&except.args[0])?;
                let said = then(self, who.into())?;
                if quantity.op == Node::No { said } else { said.negated() }
            }
            _ => Logic::Idle,
        };
        let is_anybody = matches!(description, Logic::Idle | Logic::Constant(true));
        let cases = self.cases(of, row, &Logic::and([description, said]))?;
        let all = match quantity.op {
            Node::Every => Logic::or(cases).negated(),
            Node::One if !is_anybody => Logic::or(cases),
            _ => {
                let passes = self.quantity(quantity, cases.len())?;
                Logic::count(cases, passes)
            }
        };
        Ok(Logic::and([all.tabulated(self.setting.puzzle.size()), exception]))
    }

    /// That the row is not the vacant place, where the puzzle has one and people are `counted`.
    fn is_occupied(&self, row: Who, counted: &Tree) -> Option<Logic> {
        let vacant = self.setting.scene.vacant.filter(|_| !self.counts_places(counted))?;
        Some(Logic::Same(row, Who::Value(vacant)).negated())
    }

    /// "As many sit above Ana as below Ben", or one count that is more or less than another.
    pub fn level(&mut self, of: &Tree, sides: [&Tree; 2], how: Option<&Tree>) -> Grounded {
        let (size, row) = (self.setting.puzzle.size(), self.variable(of)?);
        let found = self.describe(of, row, Role::Subject, Context::default())?;
        if found.is_vague || Logic::and([found.fixed, found.loose]) != Logic::Idle {
            return self.misfit(of);
        }
        let context = Context { is_counted: true, ..Context::of(found.referent) };
        let mut tally = |side: &Tree| {
            let is_there = self.is_occupied(row, of);
            let said = Logic::and([self.predicate(side, row, context)?].into_iter().chain(is_there));
            let cases = self.stated(side, said).and_then(|said| self.cases(side, row, &said))?;
            let exactly = |number| Logic::count(cases.clone(), |count| count == number).tabulated(size);
            Ok((0..size).map(exactly).collect_vec())
        };
        let (first, second) = (tally(sides[0])?, tally(sides[1])?);
        let gap = how.and_then(|how| how.args.first()).and_then(|gap| self.whole(gap));
        let exceeds = |a: usize, b: usize| gap.map_or(a > b, |gap| a == b + gap);
        let holds = |&(a, b): &(usize, usize)| match how.map(|how| how.op) {
            Some(Node::Gt) => exceeds(a, b),
            Some(Node::Lt) => exceeds(b, a),
            Some(Node::Ratio) => gap.is_some_and(|times| a == b * times),
            _ => a == b,
        };
        let counts = (0..size).cartesian_product(0..size).filter(holds);
        Ok(Logic::or(counts.map(|(a, b)| Logic::and([first[a].clone(), second[b].clone()]))).tabulated(size))
    }

    pub fn counted_others(&mut self, tree: &Tree, context: Context, then: Then<Self>) -> Grounded {
        let is_everybody =
            tree.args.first().is_none_or(|count| self.whole(count) == Some(self.setting.puzzle.size() - 1));
        let Some(subject) = context.subject.filter(|_| is_everybody) else {
            return self.unlisted(tree, "it is not clear who {} are");
        };
        let row = self.variable(tree)?;
        let exception =
            Logic::and([Logic::Same(row, subject.who).negated(), then(self, row.into())?.negated()]);
        Ok(Logic::or(self.cases(tree, row, &exception)?).negated())
    }

    /// The rows of a phrase that names several.
    pub fn members(&mut self, tree: &Tree, then: &dyn Fn(&mut Self, &[Who]) -> Grounded) -> Grounded {
        match (tree.op, &tree.args[..]) {
            (Node::And, parts) | (Node::Or, [_, _, parts @ ..]) => self.gather(parts, &[], then),
            (Node::Count, [every, of]) if every.op == Node::Every => self.members(of, then),
            (Node::Pair, []) => self.mentioned(tree, then),
            (Node::Pronoun, [word, ..]) if self.token(word).has(PLURAL) => self.mentioned(tree, then),
            (Node::Np, [owned, nominal])
                if owned.op == Node::Owned && self.token(tree).has(PLURAL) && !nominal.has(Node::VALUE) =>
            {
                self.mentioned(tree, then)
            }
            // "The ages of A and B"
            (Node::Np, [_, nominal, post])
                if post.op == Node::Phrase && post.args[1].op == Node::And && !nominal.has(Node::VALUE) =>
            {
                self.members(&post.args[1], then)
            }
            (Node::Np, _) if self.is_plural(tree) => {
                let rows = self.all_of(tree)?;
                then(self, &rows)
            }
            _ => self.misfit(tree),
        }
    }

    /// The rows that "they" are.
    fn mentioned(&mut self, tree: &Tree, then: &dyn Fn(&mut Self, &[Who]) -> Grounded) -> Grounded {
        let mentions = &self.latest().mentions;
        match mentions.iter().map(|found| found.map(|found| found.who)).collect::<Option<Vec<_>>>() {
            Some(rows) if rows.len() > 1 => then(self, &rows.into_iter().unique().collect_vec()),
            _ => self.unlisted(tree, "it is not clear who {} are"),
        }
    }

    fn gather(
        &mut self,
        parts: &[Tree],
        rows: &[Who],
        then: &dyn Fn(&mut Self, &[Who]) -> Grounded,
    ) -> Grounded {
        let Some((first, rest)) = parts.split_first() else { return then(self, rows) };
        let is_group = first.op == Node::Np && self.is_plural(first) && !first.has(Node::VALUE);
        if is_group && self.all_of(first).is_ok() {
            return self.unlisted(first, "{} are several");
        }
        self.noun_phrase(first, Role::Reference, Context::default(), &|ground, found| {
            ground.gather(rest, &[rows, &[found.who]].concat(), then)
        })
    }

    /// The members of a group: "the women".
    pub fn all_of(&mut self, tree: &Tree) -> Grounded<Vec<Who>> {
        let row = self.variable(tree)?;
        let found = self.describe(tree, row, Role::Reference, Context::default())?;
        let (size, count) =
            (self.setting.puzzle.size(), tree.args[0].args.first().and_then(|count| self.whole(count)));
        let rows = match Logic::and([found.fixed, found.loose]) {
            Logic::Among(_, axis, set) => axis.rows(set),
            Logic::Idle if count == Some(size) => self.everybody().rows(Set::below(size)),
            Logic::Constant(true) => self.everybody().rows(Set::below(size)),
            _ => Vec::new(),
        };
        if found.is_vague || rows.is_empty() || count.is_some_and(|count| count != rows.len()) {
            return self.unlisted(tree, "it is not clear who {} are");
        }
        Ok(rows)
    }
}
