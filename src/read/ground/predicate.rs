//! Predicates: what is said of one row, and when a verb ties it to another.

use super::clause::is_joint;
use super::logic::{Logic, Who};
use super::noun::Role;
use super::state::{Context, Ground, Grounded, Referent, Severity, Sort};
use crate::read::chart::Tree;
use crate::read::lexicon::dictionary::NAMING;
use crate::read::lexicon::dictionary::{
    AGAINST, DENIED, DWELL, Ending, LEADS, LOADED, STEP, VERB, WATCH, WISH,
};
use crate::read::setting::scale::Axis;

fn first_verb(tree: &Tree) -> Option<&Tree> {
    tree.find(&|node| node.op == "verb").map(|verb| &verb.args[0])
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
            ("all", parts) => {
                let parts = parts.iter().map(|part| self.predicate(part, row, context));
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
            ("again" | "instead", [inner]) => self.predicate(inner, row, context),
            ("verb", [verb, rest]) => {
                let said = self.predicate(rest, row, Context { verb: Some(verb), ..context })?;
                self.check_verb(verb, &said, context).map(|()| said)
            }
            ("doing", [word]) => Ok(Logic::Same(row, Who::Value(self.value(word, word)?))),
            ("then", [inner]) => self.then(tree, inner, row, context),
            ("be", [object]) => self.link(row, None, object, Context { verb: None, ..context }),
            ("object", [object]) => self.link(row, None, object, context),
            ("further", [object]) => match self.link(row, None, object, context)? {
                Logic::Idle => self.misfit(tree),
                said => Ok(said),
            },
            ("far", [object]) if self.setting.places.is_none() => {
                Ok(self.link(row, None, object, context)?.negated())
            }
            ("phrase", [preposition, object]) => self.link(row, Some(preposition), object, context),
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
            ("relation" | "between" | "closer" | "sum" | "limit", _)
                if context.verb.is_some_and(|verb| self.traits(verb) & AGAINST != 0) =>
            {
                self.barred(tree, "{} is not understood after that verb")
            }
            ("relation", _) => self.relation(tree, row, context),
            ("between", _) => self.between(tree, row, context),
            ("closer", _) => self.closer(tree, row, context),
            ("sum", _) => self.sum(tree, row, context),
            ("limit", _) => self.limit(tree, row, context),
            ("range" | "decade", _) => self.range(tree, row, context),
            ("nth", _) => self.spot(tree, row, tree, None, context),
            _ => match context.group {
                Some(rows) => self.joint(tree, rows, context),
                None => self.misfit(tree),
            },
        }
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
            let said = self.predicate(part, row, context);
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

    /// Whether a heading uses the verb of a list that the logic names.
    fn is_tied(&self, verb: &Tree, said: &Logic) -> bool {
        said.names(&|who| matches!(who, Who::Value(value) if self.setting.heading(value.category).uses(self.token(verb))))
    }

    /// A verb ties its subject to a value only if it is known to, or the puzzle's own words show that it does.
    fn check_verb(&mut self, verb: &Tree, said: &Logic, context: Context) -> Grounded<()> {
        let (token, traits) = (self.token(verb), self.traits(verb));
        let is_sound = traits & VERB != 0
            && traits & LOADED == 0
            && !(self.is_story && traits & (WISH | WATCH) != 0 && !self.setting.is_repeated(token));
        let is_sound = is_sound || context.is_denied && traits & DENIED != 0;
        if is_sound || token.entry.base == "be" || *said == Logic::Idle || self.is_tied(verb, said) {
            return Ok(());
        }
        if traits & (LOADED | WISH | WATCH) != 0 {
            return self.barred(verb, "{} does not say who has what");
        }
        if self.setting.is_familiar(token) && verb.words.len() == 1 {
            return Ok(());
        }
        // A thing has no likes or dislikes, and an amount is seldom refused.
        let is_of_thing = context
            .subject
            .is_some_and(|subject| matches!(subject.sort, Sort::Thing | Sort::Amount | Sort::Any));
        let is_passive =
            token.entry.ending == Ending::Past && self.follows(verb, "is are was were be been not");
        let is_passive = is_of_thing
            && (is_passive || token.entry.ending != Ending::None && self.setting.places.is_none());
        let is_comparison = said
            .find(&|part| if let Logic::Pair(table, ..) = part { Some(table.axis) } else { None })
            .is_some_and(|axis| axis != Axis::Houses);
        if context.describes && token.entry.ending != Ending::None
            || is_passive
            || is_comparison
            || self.setting.is_repeated(token)
        {
            self.assume(verb.words.clone(), "is a way of having a value");
            return Ok(());
        }
        self.unlisted(verb, "{} is not a verb that is known to mean having")
    }

    /// A second verb: "chose to buy", "hates playing".
    fn then(&mut self, tree: &Tree, inner: &Tree, row: Who, context: Context) -> Grounded {
        let said = self.predicate(inner, row, context)?;
        let Some(verb) = context.verb.filter(|_| said != Logic::Idle) else { return Ok(said) };
        let traits = self.traits(verb);
        match () {
            () if traits & AGAINST != 0 && !self.is_tied(verb, &said) => {
                match said.is_identity() && !context.is_denied {
                    true => Ok(said.negated()),
                    false => self.barred(tree, "{} is not understood after that verb"),
                }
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

    fn link(&mut self, row: Who, preposition: Option<&Tree>, object: &Tree, context: Context) -> Grounded {
        self.noun_phrase(object, Role::Object, context, &|ground, found| {
            ground.tie(object, row, preposition, found, context)
        })
    }

    /// That a verb or a preposition puts the object in the subject's row.
    fn tie(
        &mut self,
        tree: &Tree,
        row: Who,
        preposition: Option<&Tree>,
        object: Referent,
        context: Context,
    ) -> Grounded {
        let (same, subject) = (Logic::Same(row, object.who), context.subject.unwrap_or(row.into()));
        let is = |words| preposition.is_some_and(|word| self.token(word).is(words));
        let verb = context.verb.filter(|verb| !self.token(verb).is_form_of("be become remain"));
        let traits = verb.map_or(0, |verb| self.traits(verb));
        // With no places to be beside, the stall beside the gate is the gate's own.
        let is_apart = self.setting.places.is_some()
            || object.sort != Sort::Thing
            || row.is_rival_of(object.who)
            || object.who.known().is_none();
        if is("over across outside under near beside beneath underneath atop around along against")
            && is_apart
        {
            return self.misfit(tree);
        }
        // "From the left" is a way of counting, and no place.
        if is("from") && object.head.is_none() && matches!(object.who, Who::House(_)) {
            return self.misfit(tree);
        }
        if verb.is_none() && preposition.is_none()
            || is("as") && traits & AGAINST == 0
            || traits & NAMING != 0
                && preposition.is_none()
                && !self.token(context.verb.unwrap_or(tree)).is("calls names")
                && self.follows(
                    context.verb.unwrap_or(tree),
                    "is are was were be not person one man woman girl boy child",
                )
        {
            return Ok(same);
        }
        let words = preposition.map_or(tree.words.start, |word| word.words.start)..tree.words.end;
        let refuse = |ground: &Self, why| ground.fault(Severity::Barred, words.clone(), why);
        let heading = if let Who::Value(value) = object.who {
            Some(self.setting.heading(value.category))
        } else {
            None
        };
        let is_moment = || {
            self.setting
                .scales
                .iter()
                .any(|scale| scale.is_of_moments() && object.who.index(scale.axis).is_some())
        };
        if object.sort == Sort::Amount && (is("about through") || is("by") && is_moment()) {
            return refuse(self, "{} is no exact amount");
        }
        if verb.is_some_and(|verb| self.is_tied(verb, &Logic::Same(subject.who, object.who)))
            && traits & DWELL == 0
            && !subject.who.is_rival_of(object.who)
        {
            return Ok(same);
        }
        if object.sort == Sort::Home
            && verb.is_none_or(|verb| !self.is_tied(verb, &same)) | (traits & DWELL != 0)
        {
            let head = subject.head.map(|head| &self.lattice.tokens[head]);
            let is_part = verb.is_none()
                && (subject.sort != Sort::Thing
                    || head.is_some_and(|head| {
                        head.has(STEP)
                            || self.setting.is_familiar(head)
                            || self.lattice.named(subject.head.unwrap_or(0)).is_some()
                    }));
            let is_given = verb.is_some_and(|verb| {
                self.token(verb).is_form_of("move belong go assign allot allocate deliver send")
            });
            if !(is("in at on inside into")
                || preposition.is_none() && traits & WATCH == 0
                || is("of from") && is_part
                || is("to") && is_given)
            {
                return refuse(self, "{} does not say who lives there");
            }
        }
        if subject.sort.is_person() && object.sort.is_person() {
            return self.between_people(tree, Referent { who: row, ..subject }, object, context);
        }
        if traits & WATCH != 0 && heading.is_some_and(|heading| heading.is("sport hobby pet")) {
            return refuse(self, "looking at {} is not having it");
        }
        match traits & AGAINST {
            0 => Ok(same),
            _ if context.is_denied || preposition.is_some() => {
                refuse(self, "{} is not understood after that verb")
            }
            _ => Ok(same.negated()),
        }
    }
}
