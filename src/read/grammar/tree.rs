//! What a parse is made of: the classes of its words, and the operators of its meaning.

use std::ops::Range;

/// The senses that the lattice gives to words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    /// A listed value.
    Value,
    /// A listed value as a verb: "paints".
    Doing,
    /// An amount that may be a listed value, or a house's number.
    Figure,
    /// A number with its unit, a time or a date.
    Amount,
    /// A whole number with no unit.
    Number,
    Ordinal,
    /// A noun or an adjective.
    Noun,
    Person,
    /// What places or times are counted in.
    Step,
    Time,
    Title,
    Adverb,
    /// "Away", "off", "ago".
    Particle,
    /// A verb in its base, present or past form.
    Verb,
    /// A participle, or an adjective that works as one.
    Part,
    /// A verb that compares: "beat".
    Passes,
    /// A comparative, a superlative, and the adjective of either.
    More,
    Most,
    Adjective,
    /// Any word, in a remark that is set aside.
    Any,
    // Those of a story alone.
    /// A word with a capital, that may be part of a name.
    Name,
    /// A noun that is plural, and one that is not.
    Plural,
    Single,
    /// A whole number above one.
    Several,
    /// A time of day.
    Clock,
    /// A month, or a day of the week.
    Calendar,
    Preposition,
    /// No word: the place before the first.
    Start,
    /// No word: the place before a comma, a bracket or the end.
    End,
}

impl Class {
    pub const COUNT: usize = Self::End as usize + 1;
}

/// The operators, as the `.rules` files name them.
#[rustfmt::skip]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Node {
    /// Words of a class.
    Leaf(Class),
    /// A word that a rule spelt out, and kept.
    Word,
    /// A word of direction that a rule supplies: `'left'`.
    Lemma(&'static str),
    /// A number that a rule supplies.
    Whole(u8),
    // Clauses and what joins them.
    #[default] Nil, Is, And, Or, Not, Neither, If, Iff, Unless, Said, Split, Gapped, Everybody, Inline, Inclusive,
    Exclusive, Either, Whichever, Regardless, Reason, Unlike, Alphabetical,
    // Noun phrases: their determiners, parts and quantities.
    Np, Nominal, A, The, Bare, Sole, Doer, Owned, Own, Heading, Title, Amount, Other, Others, Except,
    Pronoun, Pair, Pairs, Remark, Aside, Count, Every, Some, Any, No, One, Zero,
    // Predicates.
    Verb, All, Both, Again, Instead, Be, Object, Further, Phrase, Who, Whose, With, Meanwhile, Doing,
    Infinitive, Participle, Far,
    // Relations, with their extents and bounds.
    Relation, Way, Flip, Toward, Near, Successive, Distance, Apart, Opposite, Diagonal, Same, Ratio, Over,
    Equal, Atleast, Between, Closer, Nearer, Farther, Sum, Limit, Range, Decade, Close, Vague, Distant, Gap,
    Eq, Ge, Gt, Le, Lt,
    // Places in an order.
    Nth, Foremost, But, Half, Middle, End, Corner, Parity, Prime, Days,
    // What is said of several rows together.
    Mutual, Different, Each, Ordered, Paired, Total, Match, Level,
    // What is said of statements.
    Tally, Speakers, Cited, Following, Needless, True, False,
    // Questions, and what they test.
    Given, Ask, Whether, Many, Order, Related, Wanted, Attribute, House, Where, When, How, Means, Holds,
    Must, Could, Cannot, Doubtful,
    // The kinds of multiple choice.
    Choose, Statement, Subject, Complement, Candidates, Number, Least, Most, Settling, Bearing,
// Options that stand for whatever the others leave.
Rest, Undetermined,
    // The lists of a story.
    Run, Item, Name, Words, Label, Example,
    // Its layout.
    Row, Abreast, Circle, Square, Table, Rows, Floors, Queue, Race, Sequence, Facing, Inward, Outward, North, South,
    Turning, Numbered, Anchor, Ends, Lane, Vacant,
    // What else it may say.
    Request, Gloss, Distinct, Unordered, Partial, Plain, Choosing, Sharing, Shared, Unknown, Drawn,
}

impl Node {
    pub const VALUE: Self = Self::Leaf(Class::Value);
    pub const FIGURE: Self = Self::Leaf(Class::Figure);
    pub const NOUN: Self = Self::Leaf(Class::Noun);
}

/// What a parse means.
#[derive(Clone, Debug, PartialEq)]
pub struct Tree {
    pub op: Node,
    pub args: Vec<Tree>,
    /// The words of the rule that made it.
    pub words: Range<usize>,
    /// For a leaf, the lattice's number for its sense.
    pub sense: usize,
}

impl Tree {
    pub fn is_nil(&self) -> bool {
        self.op == Node::Nil
    }

    pub fn has(&self, op: Node) -> bool {
        self.find(&|node| node.op == op).is_some()
    }

    /// The first node, from the top and the left, that passes.
    pub fn find(&self, test: &impl Fn(&Self) -> bool) -> Option<&Self> {
        if test(self) { Some(self) } else { self.args.iter().find_map(|arg| arg.find(test)) }
    }

    /// Another node over the same words.
    pub fn with(&self, op: Node, args: Vec<Tree>) -> Self {
        Self { op, args, words: self.words.clone(), sense: self.sense }
    }
}
