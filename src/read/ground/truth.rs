//! What a sentence says of the truth of others.

use super::logic::Logic;
use super::state::{Ground, Grounded};
use crate::read::grammar::{Node, Tree};

/// "Exactly two of these are false".
#[derive(Clone, Debug, PartialEq)]
pub struct Tally {
    /// For each number of statements, the numbers of them that may be so.
    allowed: Vec<Vec<usize>>,
    is_true: bool,
    /// How many statements it speaks of, if it says.
    pub size: Option<usize>,
}

/// The most statements that one tally can speak of.
const MAX_TALLIED: usize = 64;

#[derive(Clone, Debug, PartialEq)]
pub enum Frame {
    /// It speaks of the statements after it or, if it `is_of_all`, of all the clues.
    Tally { tally: Tally, is_of_all: bool },
    /// The clue with this number is false.
    Denial(usize),
    /// Each speaker makes one true statement and one false.
    HalfTrue,
    /// So many of the speakers tell the truth.
    Speakers(Tally),
    /// All is as it would be anyway.
    Nothing,
}

impl Tally {
    /// `None` if there are not as many statements as it speaks of.
    pub fn of(&self, statements: Vec<Logic>) -> Option<Logic> {
        let all = statements.len();
        let allowed =
            self.allowed.get(all).filter(|_| all > 1 && self.size.is_none_or(|size| size == all))?;
        Some(Logic::count(statements, |holding| {
            allowed.contains(&if self.is_true { holding } else { all - holding })
        }))
    }

    fn is_trivial(&self) -> bool {
        (0..).zip(&self.allowed).all(|(all, allowed)| allowed[..] == [if self.is_true { all } else { 0 }])
    }
}

impl Ground<'_> {
    pub fn tally(&self, tree: &Tree) -> Grounded<Tally> {
        let mut allowed = Vec::new();
        for all in 0..=MAX_TALLIED {
            let passes =
                self.quantity(&tree.args[0], if tree.args[0].op == Node::Every { all } else { MAX_TALLIED })?;
            allowed.push((0..=all).filter(|&count| passes(count)).collect());
        }
        let size = tree.args.get(2).and_then(|which| which.args.first()).and_then(|count| self.whole(count));
        let is_pair = ["both", "neither"].contains(&self.token(&tree.args[0]).entry.base);
        Ok(Tally { allowed, is_true: tree.args[1].op == Node::True, size: size.or(is_pair.then_some(2)) })
    }

    pub fn frame(&self, tree: &Tree) -> Grounded<Frame> {
        Ok(match (tree.op, &tree.args[..]) {
            (Node::Tally | Node::Speakers, _) if self.tally(tree)?.is_trivial() => Frame::Nothing,
            (Node::Tally, _) => {
                Frame::Tally { tally: self.tally(tree)?, is_of_all: !tree.has(Node::Following) }
            }
            (Node::Needless, _) => Frame::Nothing,
            (Node::Speakers, _) => Frame::Speakers(self.tally(tree)?),
            (Node::Each, _) => Frame::HalfTrue,
            (Node::Cited, [truth, _]) if truth.op == Node::True => return self.misfit(tree),
            (Node::Cited, [_, number]) => Frame::Denial(self.whole(number).unwrap_or(0)),
            _ => return self.misfit(tree),
        })
    }
}
