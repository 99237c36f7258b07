//! The options of a multiple choice, each read in the light of its question.

use itertools::Itertools;

use super::direction::{ALONG, ANY_WAY, Direction};
use super::logic::{Logic, Who};
use super::lower::Lowering;
use super::state::{Context, Ground, Grounded};
use crate::puzzle::{Claim, Select, Set};
use crate::read::grammar::{Node, Tree};
use crate::read::lexicon::dictionary::{LAYOUT, NUMERAL};
use crate::read::setting::scale::Axis;

/// The phrase of the grammar that the options of a `choose` node are.
pub fn phrase_of(choice: &Tree) -> &'static str {
    match choice.args[0].op {
        Node::Statement | Node::Settling => "Stated",
        Node::Order => "Arranged",
        Node::Subject => "Subjects",
        Node::Complement => "Comps",
        Node::Number => "HowMany",
        Node::Many => "Headcount",
        Node::Bearing => "Sideways",
        Node::Nth => "Rank",
        _ => "Roll",
    }
}

impl Ground<'_> {
    /// What an option claims, where it is a statement or makes one with its question.
    pub fn option(&mut self, choice: &Tree, option: &Tree) -> Grounded {
        let node = |op, args| Tree { op, args, ..option.clone() };
        let clause = match (choice.args[0].op, &choice.args[1..]) {
            (Node::Subject, [_, said]) => node(Node::Is, vec![option.clone(), said.clone()]),
            (Node::Complement, [_, subject, verb]) if verb.is_nil() => {
                node(Node::Is, vec![subject.clone(), option.clone()])
            }
            (Node::Complement, [_, subject, verb, objects @ ..]) => {
                let objects = objects
                    .iter()
                    .filter(|object| !object.is_nil())
                    .map(|object| node(Node::Object, vec![object.clone()]));
                let all = node(Node::All, objects.chain([option.clone()]).collect());
                node(Node::Is, vec![subject.clone(), node(Node::Verb, vec![verb.clone(), all])])
            }
            (Node::Many, [_, counted, said]) => {
                node(Node::Is, vec![node(Node::Count, vec![option.clone(), counted.clone()]), said.clone()])
            }
            (Node::Bearing, [_, own, other]) => {
                node(Node::Is, vec![own.clone(), node(Node::Relation, vec![option.clone(), other.clone()])])
            }
            (Node::Nth, [_, own, way]) => {
                node(Node::Is, vec![own.clone(), node(Node::Nth, vec![option.clone(), way.clone()])])
            }
            (Node::Order, [_, order]) if !option.has(Node::Is) => return self.order(order, option),
            _ => option.clone(),
        };
        self.sentence(&clause)
    }

    fn roll(&mut self, option: &Tree) -> Grounded<Vec<Who>> {
        option.args.iter().filter(|part| !part.is_nil()).map(|part| self.sole(part)).collect()
    }

    /// "A, C, B", as all the rows in order.
    fn order(&mut self, order: &Tree, option: &Tree) -> Grounded {
        if let Some(at) = order
            .words
            .clone()
            .find(|&at| self.lattice.tokens[at].has(LAYOUT) && !self.lattice.tokens[at].has(NUMERAL))
        {
            return self.fatal(&(at..at + 1), "it is not clear which way {} runs");
        }
        let rows = self.roll(option)?;
        // Rows that are ranked by an amount have no order but the one that the question gives.
        let is_ranked = self.setting.places.as_ref().is_some_and(|places| places.ranked != 0);
        let way = if is_ranked && !order.args.is_empty() { &ANY_WAY } else { &ALONG };
        let scale = self
            .orient(
                &Direction::along(way, order.words.start..order.words.start + 1),
                Context::default(),
                &|scale| scale.lanes.is_none().then_some(2),
            )?
            .scale;
        let mut places = (0..scale.sizes.len()).sorted_by_key(|&at| scale.sizes[at]).collect_vec();
        let start = order
            .args
            .first()
            .map(|start| self.sole(start).map(|start| start.index(scale.axis)))
            .transpose()?;
        if start == Some(places.last().copied()) {
            places.reverse();
        }
        if start.is_some_and(|start| start != Some(places[0])) || rows.len() != places.len() {
            return self.misfit(order);
        }
        Ok(Logic::and(
            rows.into_iter().zip(places).map(|(row, at)| Logic::among(row, scale.axis, Set::of(at))),
        ))
    }

    /// The rows or places that a `candidates` node asks about, and the axis that names them.
    pub fn candidates(&mut self, tree: &Tree, lowering: Lowering) -> Grounded<(Axis, Select)> {
        let [modal, said, nouns @ ..] = &tree.args[..] else { return self.misfit(tree) };
        let wanted = Tree { op: Node::Wanted, args: nouns.to_vec(), ..tree.clone() };
        let ask = Tree { op: Node::Ask, args: vec![wanted, modal.clone(), said.clone()], ..tree.clone() };
        let (row, logic) = self.asked(&ask)?;
        // What is asked for is whatever the rest does not name.
        let axis = match logic.pin(row).and_then(Who::known) {
            Some((Axis::List(_), _)) if self.setting.puzzle.lists.len() == 1 => Axis::Houses,
            _ => self.wanted(&ask.args[0], &ask, logic.pin(row), lowering)?,
        };
        if logic.pin(row).is_some_and(|pin| pin.index(axis).is_some()) {
            return self.misfit(tree);
        }
        Ok((axis, self.select(&ask, axis, row, &logic, Vec::new(), lowering)?))
    }

    /// What an option says of the candidates.
    pub fn claim(&mut self, choice: &Tree, option: &Tree, axis: Axis) -> Grounded<Claim> {
        if choice.args[0].op == Node::Number {
            return self
                .whole(option)
                .map_or_else(|| self.misfit(option), |number| Ok(Claim::Number(number)));
        }
        let rows = self.roll(option)?;
        let indices = rows.iter().map(|row| row.index(axis)).collect::<Option<Vec<_>>>();
        let is_in_order =
            self.setting.scales.iter().any(|scale| scale.axis == axis && scale.sizes.is_sorted());
        match (choice.args[0].op, indices.as_deref()) {
            (Node::All, Some(indices)) => Ok(Claim::Exactly(indices.to_vec())),
            (Node::Least, Some(&[only])) if is_in_order => Ok(Claim::First(only)),
            (Node::Most, Some(&[only])) if is_in_order => Ok(Claim::Last(only)),
            _ => self.misfit(option),
        }
    }
}
