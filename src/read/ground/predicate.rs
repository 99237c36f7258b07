//! Predicates: what is said of one row.

use super::clause::is_joint;
use super::describe::RANKED_AMONG;
use super::logic::{Logic, Who};
use super::noun::Role;
use super::state::{Context, Ground, Grounded, Referent, Sort, all};
use crate::read::grammar::{Node, Tree};
use crate::read::lexicon::frame::{INFINITIVE, OWNED, PARTICIPLE};

fn first_verb(tree: &Tree) -> Option<&Tree> {
    tree.find(&|node| node.op == Node::Verb).map(|verb| &verb.args[0])
}

/// "Not next to Cleo", from "next to Ben" and "but not Cleo".
fn compared_again(last: &Tree, part: &Tree) -> Option<Tree> {
    let instead = part.args.first().filter(|instead| part.op == Node::Not && instead.op == Node::Instead)?;
    let is_last = |node: &Tree| node.op == Node::Object && node.words.end == part.words.end;
    let object = instead
        .find(&|node| is_last(node) && node.words.start <= part.words.start + 3 && !node.has(Node::Nth))?;
    let relation = last.find(&|node| node.op == Node::Relation && node.words.end == last.words.end)?;
    let again = relation.with(Node::Relation, vec![relation.args[0].clone(), object.args[0].clone()]);
    Some(part.with(Node::Not, vec![again]))
}

impl Ground<'_> {
    pub fn predicate(&mut self, tree: &Tree, row: Who, context: Context) -> Grounded {
        if let Some(rows) = context.group.filter(|_| !is_joint(tree)) {
            let of = |&row: &Who| {
                self.predicate(tree, row, Context { group: None, subject: Some(row.into()), ..context })
            };
            return all(rows.iter().map(of));
        }
        match (tree.op, &tree.args[..]) {
            (Node::Nil, _) => Ok(Logic::Idle),
            (Node::All, parts) => {
                if let [first, rest @ ..] = parts
                    && matches!(first.op, Node::Object | Node::Phrase)
                {
                    self.check_apart(tree, first, rest)?;
                }
                let said = all(parts.iter().map(|part| self.predicate(part, row, context)))?;
                let clashes = parts.len() > 1 && said.has_rivals(row) && !tree.has(Node::And);
                if clashes { self.misfit(tree) } else { Ok(said) }
            }
            (Node::Both | Node::Who | Node::Again | Node::Instead, [only]) => {
                self.predicate(only, row, context)
            }
            (Node::Both, parts) => match self.coordinated(parts, row, context)? {
                // To deny some of the parts is to deny more than all of them.
                parts if (context.is_denied || context.is_counted) && parts.contains(&Logic::Idle) => {
                    Ok(Logic::Idle)
                }
                parts => Ok(Logic::and(parts)),
            },
            (Node::Or, [either, both, parts @ ..]) => {
                let parts = self.coordinated(parts, row, context)?;
                parts.iter().try_for_each(|part| self.stated(tree, part.clone()).map(drop))?;
                Ok(self.alternatives(tree, [either, both], parts, context))
            }
            (Node::Not, [inner]) => {
                let said = self.predicate(inner, row, Context { is_denied: true, ..context })?;
                Ok(self.stated(tree, said)?.negated())
            }
            (Node::Unless, [inner, exception]) => {
                let said = self.predicate(inner, row, context)?;
                Ok(Logic::Implies(vec![self.clause(exception)?.negated(), self.stated(inner, said)?]))
            }
            (Node::Verb, [verb, rest]) => self.predicate(rest, row, Context { verb: Some(verb), ..context }),
            (Node::Doing, [word]) => Ok(Logic::Same(row, Who::Value(self.value(word, word)?))),
            (Node::Infinitive | Node::Participle, [inner]) => {
                let link = if tree.op == Node::Infinitive { INFINITIVE } else { PARTICIPLE };
                if let Some(verb) = context.verb {
                    self.note(verb.words.start, link, Referent { axis: None, ..row.into() });
                }
                self.predicate(inner, row, context)
            }
            (Node::Be, [object]) => self.link(row, None, object, Context { verb: None, ..context }),
            (Node::Object, [object]) => self.link(row, None, object, context),
            (Node::Further, [object]) => match self.link(row, None, object, context)? {
                Logic::Idle if !object.has(Node::Owned) => self.misfit(tree),
                said => Ok(said),
            },
            (Node::Far, [object]) if self.setting.places.is_none() => {
                Ok(self.link(row, None, object, Context { verb: None, ..context })?.negated())
            }
            (Node::Phrase, [preposition, object]) => self.link(row, Some(preposition), object, context),
            (Node::Meanwhile, _) if context.is_denied => self.misfit(tree),
            (Node::With | Node::Meanwhile, _) => self.with(tree, row, context),
            (Node::Own, [nominal]) => self.nominal(nominal, row, None, Context { is_owned: true, ..context }),
            (Node::Whose, [nominal, said]) => {
                let owner = context.subject.unwrap_or(row.into());
                let subject = self.possession(owner, nominal)?;
                subject.head.into_iter().for_each(|noun| self.note(noun, OWNED, owner));
                let own = self.nominal(nominal, row, None, Context { is_owned: true, ..context })?;
                let said = self.predicate(said, row, Context { subject: Some(subject), ..context })?;
                Ok(Logic::and([own, said]))
            }
            (Node::Relation, _) => self.relation(tree, row, context),
            (Node::Between, _) => self.between(tree, row, context),
            (Node::Closer | Node::Nearer | Node::Farther, _) => self.closer(tree, row, context),
            (Node::Sum, _) => self.sum(tree, row, context),
            (Node::Limit, _) => self.limit(tree, row, context),
            (Node::Range | Node::Decade, _) => self.range(tree, row, context),
            (Node::Nth | Node::End | Node::Days, _) => self.spot(tree, row, tree, None, context),
            _ => match context.group {
                Some(rows) => self.joint(tree, rows, context),
                None => self.misfit(tree),
            },
        }
    }

    /// Refuses to give the verb what belongs to its object: "of ...", the relation of a step, or the range of a rank.
    fn check_apart(&self, tree: &Tree, first: &Tree, rest: &[Tree]) -> Grounded<()> {
        let object = &first.args[first.args.len() - 1];
        let is_ranked = matches!(&object.args[..], [the, nominal, ..] if the.op == Node::The && nominal.has(Node::Nth) && !nominal.has(Node::VALUE));
        let narrows =
            |part: &Tree| part.op != Node::Phrase && (part.has(Node::Relation) || part.has(Node::Limit));
        match rest.first().filter(|_| first.op == Node::Object) {
            Some(next) if next.op == Node::Phrase && self.token(next).entry.base == "of" => self.misfit(tree),
            Some(next) if next.op == Node::Relation && self.is_step(object) && object.args.len() == 2 => {
                self.misfit(tree)
            }
            _ if is_ranked && rest.iter().any(narrows) => self.unlisted(tree, RANKED_AMONG),
            _ => Ok(()),
        }
    }

    /// A part with no verb of its own has the last one's.
    fn coordinated<'t>(
        &mut self,
        parts: &'t [Tree],
        row: Who,
        mut context: Context<'t>,
    ) -> Grounded<Vec<Logic>> {
        let mut all = Vec::new();
        for (at, part) in parts.iter().enumerate() {
            let last = parts[..at].last();
            let is_unclear = last.is_some_and(|last| match part.op {
                // In "not A and B", the "not" may cover B.
                Node::Again => last.op == Node::Not,
                // In "before the one who won, but after Ana", the second half goes with the first comparison.
                Node::Instead if context.describes => part.has(Node::Relation) && !last.has(Node::Relation),
                // In "every pet but the cat", "but" makes an exception, and in "not 2 years older, but 4", it gives a gap.
                Node::Instead => (last.op != Node::Not || last.has(Node::Gap)) && !part.has(Node::Relation),
                // In "next to Ben but not to Cleo", the preposition is the relation's.
                Node::Not if last.has(Node::Relation) && part.args[0].op == Node::Instead => {
                    let phrase =
                        part.find(&|node| node.op == Node::Phrase).filter(|_| !part.has(Node::Relation));
                    phrase.is_some_and(|phrase| ["to", "of", "from"].contains(&self.token(phrase).entry.base))
                }
                _ => false,
            });
            if is_unclear {
                return self.misfit(part);
            }
            let compared = last.and_then(|last| compared_again(last, part));
            all.push(self.predicate(compared.as_ref().unwrap_or(part), row, context)?);
            // A verb alone is more likely some other word: "first and last".
            if at > 0 && all[at] == Logic::Idle && part.words.len() <= 2 {
                return self.misfit(part);
            }
            let has_own_verb = !matches!(part.op, Node::All | Node::Again | Node::Instead);
            let verb =
                first_verb(part).filter(|verb| has_own_verb && verb.words.start < part.words.start + 4);
            context.verb = verb.or(context.verb);
        }
        Ok(all)
    }

    /// "The lamp that Ana bought", "where Ben lives": a clause about the same row.
    fn with(&mut self, tree: &Tree, row: Who, context: Context) -> Grounded {
        let [subject, said, preposition @ ..] = &tree.args[..] else { return self.misfit(tree) };
        let (inner, is_denied) = if said.op == Node::Not { (&said.args[0], true) } else { (said, false) };
        let known = context.subject.filter(|_| context.verb.is_none() || tree.op == Node::Meanwhile);
        let object = Referent { who: row, ..known.unwrap_or(row.into()) };
        // "The day that Ana bought the lamp" is no object of the verb.
        let is_object = tree.op == Node::With && !inner.has(Node::Object);
        let mentions = self.memory.mentions.len();
        let describing = Context { describes: true, ..Context::default() };
        let all = self.noun_phrase(subject, Role::Subject, describing, &|ground, subject| {
            let context =
                Context { subject: Some(subject), verb: first_verb(inner), is_denied, ..describing };
            let tie = match () {
                () if is_object => ground.tie(tree, subject.who, preposition.first(), object, context)?,
                () if subject.sort == Sort::Name && subject.who.is_rival_of(object.who) => {
                    return ground.misfit(tree);
                }
                () if object.sort.is_person() && subject.sort.is_person() && subject.who != object.who => {
                    ground.tie(tree, subject.who, None, object, context)?
                }
                () => Logic::Same(subject.who, row),
            };
            let all = Logic::and([tie, ground.predicate(inner, subject.who, context)?]);
            Ok(if is_denied { all.negated() } else { all })
        });
        self.memory.mentions.truncate(mentions);
        all
    }
}
