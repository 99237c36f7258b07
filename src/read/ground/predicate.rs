//! Predicates: what is said of one row.

use super::clause::is_joint;
use super::logic::{Logic, Who};
use super::noun::Role;
use super::state::{Context, Ground, Grounded, Referent, Severity};
use crate::read::chart::Tree;
use crate::read::lexicon::dictionary::{AGAINST, Ending, LEADS, VERB};

fn first_verb(tree: &Tree) -> Option<&Tree> {
    tree.find(&|node| node.op == "verb").map(|verb| &verb.args[0])
}

/// "Not next to Cleo", from "next to Ben" and "but not Cleo".
fn compared_again(last: &Tree, part: &Tree) -> Option<Tree> {
    let instead = part.args.first().filter(|instead| part.op == "not" && instead.op == "instead")?;
    let object = instead.find(&|node| {
        node.op == "object" && node.words.end == part.words.end && node.words.start <= part.words.start + 3
    })?;
    let relation = last.find(&|node| node.op == "relation" && node.words.end == last.words.end)?;
    let again = Tree { args: vec![relation.args[0].clone(), object.args[0].clone()], ..relation.clone() };
    Some(Tree { args: vec![again], ..part.clone() })
}

impl Ground<'_> {
    pub fn predicate(&mut self, tree: &Tree, row: Who, context: Context) -> Grounded {
        if let Some(rows) = context.group.filter(|_| !is_joint(tree)) {
            let of = |&row: &Who| {
                self.predicate(tree, row, Context { group: None, subject: Some(row.into()), ..context })
            };
            return rows.iter().map(of).collect::<Grounded<Vec<_>>>().map(Logic::and);
        }
        match (tree.op, &tree.args[..]) {
            ("nil", _) => Ok(Logic::Idle),
            ("aside", _) => Ok(self.aside(tree, "{} is not understood")),
            ("hearsay", _) => {
                Ok(self.set_aside(tree, "what somebody says or thinks is no fact of the puzzle", true))
            }
            // "Of" goes with the noun before it.
            ("all", [first, second, ..])
                if first.op == "object" && second.op == "phrase" && self.token(second).is("of") =>
            {
                self.misfit(tree)
            }
            ("all", parts) => {
                let parts = parts.iter().map(|part| match self.predicate(part, row, context) {
                    Err(fault) if fault.severity <= Severity::Barred && self.is_afterthought(part) => {
                        Ok(self.set_aside(part, &fault.why, false))
                    }
                    said => said,
                });
                let all = Logic::and(parts.collect::<Grounded<Vec<_>>>()?);
                if tree.args.len() > 1 && all.has_rivals(row) && tree.find(&|node| node.op == "and").is_none()
                {
                    self.misfit(tree)
                } else {
                    Ok(all)
                }
            }
            ("both", [only]) | ("who", [only]) => self.predicate(only, row, context),
            ("both", parts) => self.coordinated(parts, row, context).map(Logic::and),
            ("or", [either, both, parts @ ..]) => {
                let parts = self.coordinated(parts, row, context)?;
                Ok(self.alternatives(tree, [either, both], parts, context))
            }
            // Where each forgot something, to be without a thing is to have it listed.
            ("not", [inner])
                if self.setting.speaks_of_loss()
                    && (self.token(tree).is("without")
                        || first_verb(inner)
                            .is_some_and(|verb| self.token(verb).is_form_of("have bring pack"))) =>
            {
                self.barred(tree, "{} may mean that it was the thing forgotten")
            }
            ("not", [inner])
                if first_verb(inner).is_some_and(|verb| self.token(verb).is("find"))
                    && self.setting.headings.iter().any(|heading| {
                        heading.adversity != 0 || heading.others.iter().any(|word| word == "miss")
                    }) =>
            {
                self.barred(tree, "{} may mean that it was the thing lost")
            }
            ("company", [shared, others]) => self.company(tree, row, shared, others, context),
            ("not", [inner]) => {
                Ok(match self.predicate(inner, row, Context { is_denied: true, ..context })? {
                    Logic::Idle => self.aside(tree, "{} speaks of nothing in the lists"),
                    Logic::Aside(aside) => self.set_aside(tree, &aside.why, aside.is_barred),
                    said => said.negated(),
                })
            }
            ("unless", [inner, exception]) => {
                let said = self.predicate(inner, row, context);
                Ok(Logic::Implies(vec![self.clause(exception)?.negated(), self.stated(inner, said)?]))
            }
            // What is often so is no fact, but those who often meet are two.
            ("habit", [inner]) => {
                let said = self.predicate(inner, row, context)?;
                let is_of_two = said.aside().is_some_and(|aside| aside.is_barred) && !context.is_denied;
                let apart = said
                    .conjuncts()
                    .iter()
                    .filter(|part| matches!(part, Logic::Not(inner) if matches!(**inner, Logic::Same(..))));
                let apart = Logic::and(apart.cloned());
                if is_of_two && apart != Logic::Idle {
                    Ok(Logic::and([apart, self.set_aside(tree, "it is not always so", true)]))
                } else {
                    self.unlisted(tree, "{} is not always so")
                }
            }
            ("again" | "instead", [inner]) => self.predicate(inner, row, context),
            // One is expert in a thing, so "the expert" before another noun is a noun.
            ("verb", [verb, rest])
                if rest.find(&|node| node.op != "all").is_some_and(|first| first.op == "object")
                    && self.token(verb).is("expert") =>
            {
                self.misfit(tree)
            }
            ("verb", [verb, rest]) => {
                let said = self.predicate(rest, row, Context { verb: Some(verb), ..context })?;
                self.check_verb(verb, &said, context).map(|()| said)
            }
            ("doing", [word]) => Ok(Logic::Same(row, Who::Value(self.value(word, word)?))),
            ("then", [inner]) => self.then(tree, inner, row, context),
            ("be", [object]) => self.link(row, None, object, Context { verb: None, ..context }),
            ("object", [object]) => self.link(row, None, object, context),
            ("further", [object]) => match self.link(row, None, object, context)? {
                Logic::Idle if !self.token(tree).is("his her its their") => self.misfit(tree),
                said => Ok(said),
            },
            ("far", [object]) if self.setting.places.is_none() => {
                Ok(self.link(row, None, object, context)?.negated())
            }
            // "By the time Ana came", and "already there when Ana came", compare.
            ("phrase", _) if matches!(self.tokens(tree.words.clone()), [by, _, time, ..] if by.is("by") && time.is("time")) => {
                self.misfit(tree)
            }
            ("with", _)
                if self.token(tree).is("when while")
                    && self.tokens(self.words.clone()).iter().any(|word| word.is("already still")) =>
            {
                self.barred(tree, "{} is not understood")
            }
            ("phrase", [preposition, object]) => match self.link(row, Some(preposition), object, context) {
                Err(fault) if fault.severity == Severity::Unlisted && self.is_setting(tree) => {
                    Ok(self.set_aside(tree, &fault.why, false))
                }
                said => said,
            },
            ("with", [subject, said]) => self.with(tree, subject, said, row, context),
            ("own", [nominal]) => self.nominal(nominal, row, false, None, context),
            ("whose", [nominal, said]) => {
                let owner = context.subject.unwrap_or(row.into());
                let subject = self.possession(owner, nominal)?;
                let own = self.nominal(nominal, row, false, None, context)?;
                Ok(Logic::and([
                    own,
                    self.predicate(said, row, Context { subject: Some(subject), ..context })?,
                ]))
            }
            ("sex", [word]) => Ok(self.of_sex(word, row)),
            ("relation" | "between" | "closer" | "nearer" | "farther" | "sum" | "limit", _)
                if context.verb.is_some_and(|verb| self.traits(verb) & AGAINST != 0) =>
            {
                self.barred(tree, "{} is not understood after that verb")
            }
            ("relation", _) => self.relation(tree, row, context),
            ("between", _) => self.between(tree, row, context),
            ("closer" | "nearer" | "farther", _) => self.closer(tree, row, context),
            ("sum", _) => self.sum(tree, row, context),
            ("limit", _) => self.limit(tree, row, context),
            ("range" | "decade", _) => self.range(tree, row, context),
            ("nth" | "end", _) => self.spot(tree, row, tree, None, context),
            _ => match context.group {
                Some(rows) => self.joint(tree, rows, context),
                None => self.misfit(tree),
            },
        }
    }

    /// Whether a phrase only says where or when, so that the rest stands without it: "on the top floor".
    fn is_setting(&self, phrase: &Tree) -> bool {
        let next = self.tokens(phrase.words.end..self.words.end.max(phrase.words.end)).first();
        self.token(phrase).is("on in at during")
            && self.lattice.count_values(phrase.words.clone()) == 0
            && next.is_none_or(|next| {
                next.is(", ; ) and but who")
                    || next.is_form_of("be have do")
                    || next.has(VERB) && next.entry.ending != Ending::Ing
            })
    }

    /// Whether it ends the sentence, after a comma, and names no value: ", just below the mill".
    fn is_afterthought(&self, part: &Tree) -> bool {
        self.follows(part, ",")
            && part.words.end == self.words.end
            && self.lattice.count_values(part.words.clone()) == 0
    }

    /// Each part must say something. One with no verb of its own has the last one's.
    fn coordinated<'t>(
        &mut self,
        parts: &'t [Tree],
        row: Who,
        mut context: Context<'t>,
    ) -> Grounded<Vec<Logic>> {
        let mut all = Vec::new();
        for (at, part) in parts.iter().enumerate() {
            // In "not A and B", the "not" may cover B.
            if part.op == "again" && at > 0 && parts[at - 1].op == "not" {
                return self.misfit(part);
            }
            // In "every pet but the cat", "but" makes an exception.
            if part.op == "instead"
                && at > 0
                && parts[at - 1].op != "not"
                && self
                    .tokens(parts[at - 1].words.clone())
                    .iter()
                    .any(|word| word.is("every all any everything"))
            {
                return self.misfit(part);
            }
            // In "before the one who won, but after Ana", the second half goes with the first comparison.
            let compares = |part: &Tree| part.find(&|node| node.op == "relation").is_some();
            let is_cut_off = context.describes && part.op == "instead" && self.token(part).is(",");
            if is_cut_off && compares(part) && !compares(&parts[at - 1]) {
                return self.misfit(part);
            }
            let compared = at.checked_sub(1).and_then(|last| compared_again(&parts[last], part));
            let said = self.predicate(compared.as_ref().unwrap_or(part), row, context);
            let said =
                said.and_then(|said| match context.verb.filter(|_| at > 0 && first_verb(part).is_none()) {
                    Some(verb) => self.check_verb(verb, &said, context).map(|()| said),
                    None => Ok(said),
                });
            // "Has" alone is the start of some phrase, and no statement.
            if part.words.len() == 1 && self.token(part).is_form_of("have do be") {
                return self.misfit(part);
            }
            all.push(self.stated(part, said)?);
            if let Some(verb) = first_verb(part).filter(|verb| {
                verb.words.start < part.words.start + 4 && !matches!(part.op, "all" | "again" | "instead")
            }) {
                context.verb = Some(verb);
            }
        }
        Ok(all)
    }

    /// A second verb: "chose to buy", "hates playing".
    fn then(&mut self, tree: &Tree, inner: &Tree, row: Who, context: Context) -> Grounded {
        let said = self.predicate(inner, row, context)?;
        let Some(verb) = context.verb.filter(|_| said != Logic::Idle) else { return Ok(said) };
        let traits = self.traits(verb);
        match () {
            () if traits & AGAINST != 0 && !self.is_tied(verb, &said) => {
                let is_its_own = !self
                    .tokens(verb.words.end..tree.words.start.max(verb.words.end) + 1)
                    .iter()
                    .any(|word| word.is(","));
                match (said.is_identity() || self.token(verb).is_form_of("refuse"))
                    && !context.is_denied
                    && is_its_own
                {
                    true => Ok(said.negated()),
                    false => self.barred(tree, "{} is not understood after that verb"),
                }
            }
            () if self.token(verb).is_form_of("stop") && self.token(tree).entry.ending == Ending::Ing => {
                self.barred(tree, "{} is not understood after that verb")
            }
            () if traits & LEADS == 0
                && verb.words.end == tree.words.start
                && self.token(tree).is("to")
                && !(self.token(verb).entry.ending == Ending::Past
                    && self.follows(verb, "is are was were be been not")
                    && !self.token(verb).is("used"))
                && !self.setting.is_familiar(self.token(verb)) =>
            {
                self.fault(
                    Severity::Barred,
                    verb.words.start..tree.words.start + 1,
                    "{} does not say who has what",
                )
            }
            () => Ok(said),
        }
    }

    /// "The lamp that Ana bought", "while Ben sings": a clause about the same row.
    fn with(&mut self, tree: &Tree, subject: &Tree, said: &Tree, row: Who, context: Context) -> Grounded {
        let (inner, is_denied) = if said.op == "not" { (&said.args[0], true) } else { (said, false) };
        let is_object = !self.token(tree).is("while when where") && context.verb.is_none();
        let object = Referent { who: row, ..context.subject.filter(|_| is_object).unwrap_or(row.into()) };
        let mentions = self.memory.mentions.len();
        let all = self.noun_phrase(
            subject,
            Role::Subject,
            Context { describes: true, ..Context::default() },
            &|ground, subject| {
                let context = Context {
                    subject: Some(subject),
                    verb: first_verb(inner),
                    is_denied,
                    describes: true,
                    ..Context::default()
                };
                let tie = ground.tie(tree, subject.who, None, object, context)?;
                let all = Logic::and([tie, ground.predicate(inner, subject.who, context)?]);
                context.verb.map_or(Ok(()), |verb| ground.check_verb(verb, &all, context))?;
                Ok(if is_denied { all.negated() } else { all })
            },
        );
        self.memory.mentions.truncate(mentions);
        all
    }
}
