//! The pieces that the grammar works on.

use super::scale::Lead;
use super::token::Token;
use crate::puzzle::{Op, Set, Value};
use crate::read::Span;

/// What picks out a person.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Thing {
    Value(Value),
    /// Whoever is in one of these houses.
    Houses(Set),
}

/// How the subject stands to the object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Same,
    Different,
    /// To its right or left, by so many houses, or by any number.
    Side {
        right: bool,
        op: Op,
        houses: usize,
    },
    Distance(Op, usize),
    Parity {
        same: bool,
    },
    /// It takes two objects.
    Between {
        adjacent: bool,
    },
    /// Ahead of it, or else behind it, on a scale.
    Compare {
        scale: usize,
        ahead: bool,
        lead: Lead,
    },
}

impl Relation {
    pub const NEXT_TO: Self = Self::Distance(Op::Eq, 1);

    pub fn somewhere(right: bool) -> Self {
        Self::Side { right, op: Op::Gt, houses: 0 }
    }

    pub fn exactly(right: bool, houses: usize) -> Self {
        Self::Side { right, op: Op::Eq, houses }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Join {
    And,
    /// The "and" of "between ... and".
    Pair,
    InOrder,
    Or {
        exclusive: bool,
    },
    Either,
    Neither,
    Nor,
    If,
    OnlyIf,
    IfAndOnlyIf,
    Unless,
    Then,
    Comma,
    Stop,
    TheOther,
    /// "It is false that".
    Denial,
    /// "The four birds are", before all of them.
    RollCall,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Kind {
    /// One token, with no part in the logic.
    Word,
    Not,
    Thing(Thing),
    Relation(Relation),
    /// A relation among all the people named: "are next to each other".
    Mutual(Relation),
    /// "There are two houses between", before both people.
    Gap(Relation),
    Join(Join),
}

#[derive(Clone, Copy, Debug)]
pub struct Piece<'a> {
    pub kind: Kind,
    /// Its first token.
    pub token: &'a Token<'a>,
    pub last: &'a Token<'a>,
}

impl Piece<'_> {
    pub fn span(&self) -> Span {
        self.token.span().to(self.last.span())
    }

    pub fn is_word(&self) -> bool {
        matches!(self.kind, Kind::Word)
    }

    pub fn is(&self, join: Join) -> bool {
        matches!(self.kind, Kind::Join(own) if own == join)
    }

    pub fn is_not(&self) -> bool {
        matches!(self.kind, Kind::Not)
    }

    pub fn is_join(&self) -> bool {
        matches!(self.kind, Kind::Join(_))
    }

    pub fn is_relation(&self) -> bool {
        matches!(self.kind, Kind::Relation(_))
    }

    pub fn thing(&self) -> Option<Thing> {
        if let Kind::Thing(thing) = self.kind { Some(thing) } else { None }
    }
}

/// The plain words at the start, and the rest.
pub fn split_words<'p, 'a>(pieces: &'p [Piece<'a>]) -> (&'p [Piece<'a>], &'p [Piece<'a>]) {
    pieces.split_at(pieces.iter().take_while(|piece| piece.is_word()).count())
}

/// Why a clue cannot be read.
#[derive(Clone, Debug)]
pub struct Trouble {
    pub span: Span,
    pub cause: Cause,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The parts do not fit together. Any other cause is more to the point.
    Structure,
    NoValue,
    UnknownWord,
    UnknownRelation,
    TwoPeople,
    Ambiguous,
    Other(String),
}

#[cold]
pub fn trouble<T>(pieces: &[Piece], cause: Cause) -> Result<T, Trouble> {
    let span = pieces.first().zip(pieces.last()).map(|(first, last)| first.span().to(last.span()));
    Err(Trouble { span: span.unwrap_or_default(), cause })
}
