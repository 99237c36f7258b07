//! The options of a multiple choice, each read in the light of its question.

use itertools::Itertools;

use super::direction::{ALONG, ANY_WAY, Direction, in_one_line};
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
        let node = |op, args| option.with(op, args);
        let is = |subject: &Tree, said| node(Node::Is, vec![subject.clone(), said]);
        let clause = match (choice.args[0].op, &choice.args[1..]) {
            (Node::Subject, [_, said]) => is(option, said.clone()),
            (Node::Complement, [_, subject, verb]) if verb.is_nil() => is(subject, option.clone()),
            (Node::Complement, [_, subject, verb, objects @ ..]) => {
                let objects = objects.iter().filter(|object| !object.is_nil());
                let objects = objects.map(|object| node(Node::Object, vec![object.clone()]));
                let all = node(Node::All, objects.chain([option.clone()]).collect());
                is(subject, node(Node::Verb, vec![verb.clone(), all]))
            }
            (Node::Many, [_, of, said]) => {
                is(&node(Node::Count, vec![option.clone(), of.clone()]), said.clone())
            }
            (Node::Bearing, [_, own, to]) => is(own, node(Node::Relation, vec![option.clone(), to.clone()])),
            (Node::Nth, [_, own, way]) => is(own, node(Node::Nth, vec![option.clone(), way.clone()])),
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
        let turns =
            |at: &usize| self.lattice.tokens[*at].has(LAYOUT) && !self.lattice.tokens[*at].has(NUMERAL);
        if let Some(at) = order.words.clone().find(turns) {
            return self.fatal(&(at..at + 1), "it is not clear which way {} runs");
        }
        let rows = self.roll(option)?;
        // Rows that are ranked by an amount have no order but the one that the question gives.
        let is_ranked = self.setting.places.as_ref().is_some_and(|places| places.ranked != 0);
        let way = if is_ranked && !order.args.is_empty() { &ANY_WAY } else { &ALONG };
        let direction = Direction::along(way, order.words.start..order.words.start + 1);
        let scale =
            self.orient(&direction, Context::default(), &|scale| in_one_line(scale).map(|_| 2))?.scale;
        let mut places = (0..scale.sizes.len()).sorted_by_key(|&at| scale.sizes[at]).collect_vec();
        let start = order.args.first().map(|start| self.sole(start)).transpose()?;
        let start = start.map(|start| start.index(scale.axis));
        if start == Some(places.last().copied()) {
            places.reverse();
        }
        if start.is_some_and(|start| start != Some(places[0])) || rows.len() != places.len() {
            return self.misfit(order);
        }
        let each = rows.into_iter().zip(places).map(|(row, at)| Logic::among(row, scale.axis, Set::of(at)));
        Ok(Logic::and(each))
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
            return self.whole(option).map(Claim::Number).map_or_else(|| self.misfit(option), Ok);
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
