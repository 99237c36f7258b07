//! Predicates: what is said of one row, and when a verb ties it to another.

use super::clause::is_joint;
use super::logic::{Logic, Shape, Who};
use super::noun::Role;
use super::state::{Context, Ground, Grounded, Referent, Severity, Sort};
use crate::read::chart::Tree;
use crate::read::lexicon::amount::Amount;
use crate::read::lexicon::dictionary::NAMING;
use crate::read::lexicon::dictionary::{
    AGAINST, DENIED, DWELL, Ending, LEADS, LOADED, STEP, TASTE, VERB, WATCH, WISH,
};
use crate::read::lexicon::measure::{DURATION, RANK, SCORE};
use crate::read::scene::Kind;
use crate::read::setting::heading::ADVERSE;
use crate::read::setting::scale::Axis;

/// One may do these to another's pet, or have them done by it.
const HARMS: &str =
    "annoy bother steal scare frighten terrify kill chase attack bite sting pester startle injure hurt";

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
                if self.token(tree).is("when")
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
        // "Could not resist" has a rule of its own.
        if context.is_denied && token.is("resist") {
            return self.misfit(verb);
        }
        if is_sound || token.entry.base == "be" || *said == Logic::Idle || self.is_tied(verb, said) {
            return Ok(());
        }
        // With no places to pass, the trail that passes the lake is the lake's own.
        let is_route = self.setting.places.is_none()
            && context.subject.is_some_and(|subject| subject.sort == Sort::Thing);
        if is_route && verb.words.len() == 1 && token.is_form_of("pass overlook surround touch approach") {
            return Ok(());
        }
        // Whatever was done "15 minutes after Ben", the gap stands.
        let is_timed =
            matches!(said, Logic::Pair(table, ..) if table.shape == Shape::Gap && table.axis != Axis::Houses);
        if is_timed && !token.is_form_of("seem pretend think guess wish hope imagine intend") {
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
        let is_passive_voice =
            token.entry.ending == Ending::Past && self.follows(verb, "is are was were be been not");
        let is_passive = is_of_thing
            && (is_passive_voice || token.entry.ending != Ending::None && self.setting.places.is_none());
        let is_comparison = said
            .find(&|part| if let Logic::Pair(table, ..) = part { Some(table.axis) } else { None })
            .is_some_and(|axis| axis != Axis::Houses);
        let has_margin = self
            .tokens(verb.words.end..self.words.end.max(verb.words.end))
            .windows(2)
            .any(|pair| pair[0].is("by") && Amount::read(&pair[1..]).is_some());
        if has_margin && !is_comparison && !is_passive_voice {
            return self.unlisted(verb, "{} is not a verb that is known to compare");
        }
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
                match (said.is_identity() || self.token(verb).is_form_of("refuse")) && !context.is_denied {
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
            // In "got a lift from Tom", it is Tom who is tied to the subject.
            let is_by_name = matches!(found.who, Who::Value(value) if Some(value.category) == ground.setting.names())
                && found.head.is_some_and(|head| ground.lattice.named(head).is_none())
                && context.verb.is_some_and(|verb| ground.token(verb).entry.base != "be")
                && ground.tokens(object.words.clone()).iter().any(|word| word.is("from to for with against"));
            let found = if is_by_name { Referent { sort: Sort::Name, ..found } } else { found };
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
        let is_led = is("under")
            && object.sort == Sort::Name
            && (subject.sort == Sort::Thing || self.setting.has_two_of_people());
        let is_apart = self.setting.places.is_some()
            || object.sort != Sort::Thing && !is_led
            || row.is_rival_of(object.who)
            || object.who.known().is_none();
        // Nor is a sign over a house in a row at any other house.
        let is_fixture = self.setting.kind() == Some(Kind::Row)
            && is("over outside under")
            && subject.sort == Sort::Thing
            && (object.sort == Sort::Home || matches!(object.who, Who::House(_)));
        let heading = match object.who {
            Who::Value(value) => Some(self.setting.heading(value.category)),
            _ => None,
        };
        let is_a_spot = heading.is_some_and(|heading| heading.is("home"))
            || is("behind")
                && verb.is_none()
                && subject.sort == Sort::Person
                && context.describes
                && !self.setting.scales.iter().any(|scale| scale.dimensions & (RANK | DURATION | SCORE) != 0);
        if is("over across outside under near beside beneath underneath atop around along against")
            && is_apart
            && !(is("against") && subject.sort.is_person() && object.sort.is_person())
            && !is_fixture
            || is("behind above below") && (is_apart || !is_a_spot)
        {
            return self.misfit(tree);
        }
        // "Paz improved on Owen's time" compares.
        let is_of_rival = verb.is_some()
            && !context.is_denied
            && row.is_rival_of(object.who)
            && self.tokens(tree.words.clone()).iter().any(|word| word.is("'s"));
        if is_of_rival || is("since") && object.sort != Sort::Amount {
            return self.misfit(tree);
        }
        let are_people = subject.sort.is_person() && object.sort.is_person();
        if is("against")
            && traits & DWELL == 0
            && !are_people
            && verb.is_some_and(|verb| !self.is_tied(verb, &same))
        {
            return self.misfit(tree);
        }
        // "From the left" is a way of counting, and "by $10" a margin.
        let is_bare = self.tokens(tree.words.clone()).iter().all(|word| !word.is("far old"));
        if is("from") && object.head.is_none() && matches!(object.who, Who::House(_)) && is_bare
            || is("by") && object.sort == Sort::Amount && is_bare && !self.token(tree).is("the a an")
        {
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
        // Where a list is of what each hates or forgot, to like or to have a value is not to have it listed.
        if let Some((verb, heading)) = verb.zip(heading.filter(|heading| heading.adversity != 0)) {
            let is_having = traits & TASTE != 0
                || self.token(verb).is_form_of("bring take pack keep remember eat drink stand abide bear")
                || self.token(verb).is_form_of("have")
                    && heading.others.iter().any(|word| ["forget", "los", "miss"].contains(&&**word));
            let is_said =
                self.tokens(self.words.clone()).iter().any(|word| word.has(ADVERSE) && heading.uses(word));
            match () {
                () if traits & heading.adversity & AGAINST != 0 => return Ok(same),
                () if !is_said && (is_having || traits & AGAINST != 0) => {
                    return refuse(self, "{} is in a list of what each dislikes or lacks");
                }
                () => {}
            }
        }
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
                || is_fixture
                || preposition.is_none() && traits & WATCH == 0
                || is("of from") && is_part
                || is("to") && is_given)
            {
                return refuse(self, "{} does not say who lives there");
            }
        }
        if are_people {
            let is_topic = is("about on") && self.setting.has_two_of_people();
            return if is_topic {
                Ok(same)
            } else {
                self.between_people(tree, Referent { who: row, ..subject }, object, context)
            };
        }
        let is_pet = |found: Referent| matches!(found.who, Who::Value(value) if self.setting.heading(value.category).is("pet animal"));
        if (is_pet(subject) || is_pet(object))
            && verb.is_some_and(|verb| {
                self.token(verb).is_form_of(HARMS) && !self.setting.is_familiar(self.token(verb))
            })
        {
            return refuse(self, "this may be done to, or by, another's pet");
        }
        if traits & WATCH != 0 && heading.is_some_and(|heading| heading.is("sport hobby pet")) {
            return refuse(self, "looking at {} is not having it");
        }
        match traits & AGAINST {
            0 => Ok(same),
            _ if context.is_denied
                || preposition.is_some()
                    && !(is("of from on") && verb.is_some_and(|verb| verb.words.len() > 1)) =>
            {
                refuse(self, "{} is not understood after that verb")
            }
            _ => Ok(same.negated()),
        }
    }
}
