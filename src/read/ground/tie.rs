//! When a verb or a preposition puts its subject and its object in one row.

use super::logic::{Logic, Shape, Who};
use super::noun::Role;
use super::state::{Context, Ground, Grounded, Referent, Severity, Sort};
use crate::read::chart::Tree;
use crate::read::lexicon::amount::Amount;
use crate::read::lexicon::dictionary::NAMING;
use crate::read::lexicon::dictionary::{
    AGAINST, DENIED, DWELL, Ending, LOADED, STEP, TASTE, VERB, WATCH, WISH,
};
use crate::read::lexicon::measure::{COUNT, DURATION, RANK, SCORE};
use crate::read::lexicon::token::Token;
use crate::read::scene::Kind;
use crate::read::setting::heading::ADVERSE;
use crate::read::setting::scale::Axis;

/// One may do these to another's pet, or have them done by it.
const HARMS: &str =
    "annoy bother steal scare frighten terrify kill chase attack bite sting pester startle injure hurt";

const LEAVINGS: &str = "switch postpone reschedule withdraw excuse drop remove";
/// A list may hold the amounts by which things did these.
const CHANGES: &str = "reduce discount mark cut slash increase decrease grow shrink rise fall drop delay";

impl Ground<'_> {
    /// Whether a heading uses the verb of a list that the logic names.
    pub fn is_tied(&self, verb: &Tree, said: &Logic) -> bool {
        said.names(&|who| matches!(who, Who::Value(value) if self.setting.heading(value.category).uses(self.token(verb))))
    }

    /// A verb ties its subject to a value only if it is known to, or the puzzle's own words show that it does.
    pub fn check_verb(&mut self, verb: &Tree, said: &Logic, context: Context) -> Grounded<()> {
        let (token, traits) = (self.token(verb), self.traits(verb));
        let is_sound = traits & VERB != 0
            && traits & LOADED == 0
            && !(self.is_story && traits & (WISH | WATCH) != 0 && !self.setting.is_repeated(token));
        let is_sound = is_sound || context.is_denied && traits & DENIED != 0;
        // "Could not resist" has a rule of its own.
        if context.is_denied && token.is("resist") {
            return self.misfit(verb);
        }
        // So has "left it alone".
        let rest = self.tokens(verb.words.end..self.words.end.max(verb.words.end));
        if token.is_form_of("leave")
            && rest.iter().take_while(|word| !word.is(", ;")).any(|word| word.is("alone untouched"))
        {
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
        // To touch the wall after Ben is to finish after him.
        let is_of_landmark = self.lattice.tokens.get(verb.words.end).is_some_and(|next| next.is("the"));
        if is_of_landmark && matches!(said, Logic::Pair(..)) && token.is_form_of("touch pass") {
            return Ok(());
        }
        // Whatever was done "15 minutes after Ben", the gap stands.
        let is_timed =
            matches!(said, Logic::Pair(table, ..) if table.shape == Shape::Gap && table.axis != Axis::Houses);
        if is_timed && !token.is_form_of("seem pretend think guess wish hope imagine intend") {
            return Ok(());
        }
        // Whatever the puzzle's own verb is, one who did it "in 38 minutes" took that long.
        let is_duration = |who: Who| {
            self.setting
                .scales
                .iter()
                .any(|scale| scale.dimensions & DURATION != 0 && who.index(scale.axis).is_some())
        };
        let is_in = rest.first().is_some_and(|next| next.is("in")) && Amount::read(&rest[1..]).is_some();
        if is_in
            && (self.setting.is_familiar(token) || self.setting.is_repeated(token))
            && said.is_identity()
            && said.names(&is_duration)
            && traits & WISH == 0
        {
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

    pub fn link(
        &mut self,
        row: Who,
        preposition: Option<&Tree>,
        object: &Tree,
        context: Context,
    ) -> Grounded {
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
    pub fn tie(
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
        let is_listed_margin = verb.is_some_and(|verb| {
            // "Attended by 300 people"
            let is_agent = self.token(verb).entry.ending == Ending::Past
                && (self.follows(verb, "is are was were not")
                    || context.describes && !self.follows(verb, "who that which"))
                && self
                    .setting
                    .scales
                    .iter()
                    .any(|scale| scale.dimensions == COUNT && object.who.index(scale.axis).is_some());
            is_agent || self.token(verb).is_form_of(CHANGES)
        });
        if is("from") && object.head.is_none() && matches!(object.who, Who::House(_)) && is_bare
            || is("by")
                && object.sort == Sort::Amount
                && is_bare
                && !is_listed_margin
                && !self.token(tree).is("the a an")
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
        // What one withdrew from or dropped, or a day that something was moved from, is no longer one's own.
        let is_leaving = |verb: &Token| match preposition {
            Some(_) => {
                is("from")
                    && (verb.is_form_of(LEAVINGS) || verb.is_form_of("move") && object.sort == Sort::Amount)
            }
            None => {
                verb.is_form_of("drop stop") && object.sort == Sort::Thing && !self.setting.is_repeated(verb)
            }
        };
        if let Some(verb) = verb
            && is_leaving(self.token(verb))
            && !self.setting.is_familiar(self.token(verb))
        {
            let words = verb.words.start.min(words.start)..verb.words.end.max(words.end);
            return self.fault(Severity::Barred, words, "{} may say what is no longer so");
        }
        let is_moment = || {
            self.setting
                .scales
                .iter()
                .any(|scale| scale.is_of_moments() && object.who.index(scale.axis).is_some())
        };
        if object.sort == Sort::Amount && (is("about") || is("by through") && is_moment()) {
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
        // But "the vet sees the iguana" ties it to no owner.
        let is_of_a_row = subject.who.known().is_some()
            || context.describes
            || subject.head.is_none_or(|head| !self.setting.is_familiar(&self.lattice.tokens[head]));
        if traits & WATCH != 0 && is_of_a_row && heading.is_some_and(|heading| heading.is("sport hobby pet"))
        {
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
