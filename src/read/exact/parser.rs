//! The grammar of a clue, from the loosest connective down to a value.

use std::borrow::Cow;

use super::names::Names;
use super::tokens::{self, Token};
use crate::puzzle::{Atom, Formula, Layout, Number, Op, PastLimit, Quantity, Sum, Term, Value, compare};
use crate::read::error::{Error, Span, quote};

const MAX_NESTING: usize = 64;

type Join = fn(Vec<Formula>) -> Formula;

#[derive(Clone)]
pub struct Parser<'a> {
    text: &'a str,
    end: usize,
    pub(super) names: &'a Names<'a>,
    pub(super) token: Token<'a>,
    pub(super) span: Span,
    depth: usize,
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str, line: Span, names: &'a Names) -> Result<Self, Error> {
        let (token, span) = tokens::first(text, line)?;
        Ok(Self { text, end: line.end, names, token, span, depth: 0 })
    }

    /// The whole line as a clue, which may end in the `mark`.
    pub fn clue(mut self, mark: &'static str) -> Result<Formula, Error> {
        let formula = self.implication()?;
        self.take(mark)?;
        self.finish("and, or, xor, -> or the end of the clue").map(|()| formula)
    }

    pub(super) fn finish(&self, what: &str) -> Result<(), Error> {
        if self.token == Token::End { Ok(()) } else { Err(self.expected(what)) }
    }

    /// What has been read from there on.
    pub(super) fn since(&self, start: Span) -> &'a str {
        self.text[start.start..self.span.start].trim_end()
    }

    /// Moves to the next token, and returns the span of the one that it leaves.
    pub(super) fn advance(&mut self) -> Result<Span, Error> {
        let left = self.span;
        (self.token, self.span) = tokens::first(self.text, Span::new(left.end, self.end))?;
        Ok(left)
    }

    pub(super) fn expected(&self, what: &str) -> Error {
        let found = match self.token {
            Token::End => "the end of the line".into(),
            _ => quote(self.span.text(self.text)),
        };
        let help =
            matches!(self.token, Token::Name(_)).then_some("a name of several words goes in double quotes");
        Error::at(self.span, format!("expected {what}, but found {found}")).help(help)
    }

    pub(super) fn take(&mut self, sign: &'static str) -> Result<bool, Error> {
        let found = matches!(self.token, Token::Sign(own) if own == sign);
        if found {
            self.advance()?;
        }
        Ok(found)
    }

    pub(super) fn need(&mut self, sign: &'static str) -> Result<(), Error> {
        if self.take(sign)? { Ok(()) } else { Err(self.expected(&quote(sign))) }
    }

    fn nested(&mut self, parse: fn(&mut Self) -> Result<Formula, Error>) -> Result<Formula, Error> {
        if self.depth == MAX_NESTING {
            return Err(Error::at(
                self.span,
                format!("this clue is nested deeper than the limit of {MAX_NESTING}"),
            ));
        }
        self.depth += 1;
        let formula = parse(self)?;
        self.depth -= 1;
        Ok(formula)
    }

    pub(super) fn implication(&mut self) -> Result<Formula, Error> {
        let condition = self.chain(&[("or", Formula::Or), ("xor", Formula::Xor), ("and", Formula::And)])?;
        Ok(if self.take("->")? { condition.implies(self.nested(Self::implication)?) } else { condition })
    }

    /// `levels` runs from the loosest connective to the tightest.
    fn chain(&mut self, levels: &[(&'static str, Join)]) -> Result<Formula, Error> {
        let Some((&(word, join), tighter)) = levels.split_first() else { return self.unary() };
        let first = self.chain(tighter)?;
        if self.token != Token::Sign(word) {
            return Ok(first);
        }
        let mut parts = vec![first];
        while self.take(word)? {
            parts.push(self.chain(tighter)?);
        }
        Ok(join(parts))
    }

    fn unary(&mut self) -> Result<Formula, Error> {
        if self.take("not")? {
            return Ok(Formula::Not(Box::new(self.nested(Self::unary)?)));
        }
        if self.take("(")? {
            let inner = self.nested(Self::implication)?;
            return self.need(")").map(|()| inner);
        }
        for (word, odd) in [("odd", true), ("even", false)] {
            if self.take(word)? {
                self.need("(")?;
                let start = self.span;
                let term = self.sum()?.as_term().ok_or_else(|| {
                    Error::at(start, format!("{word}(...) takes one value or amount, give or take a number"))
                })?;
                return self.need(")").map(|()| Formula::Atom(Atom::Parity { term, odd }));
            }
        }
        let start = self.span;
        let (left, op, end, right) = (self.sum()?, self.op()?, self.span, self.sum()?);
        if let (Some(a), Some(b), Op::Eq | Op::Ne) = (left.as_term(), right.as_term(), op) {
            self.check_place(a, b, end)?;
            self.check_place(b, a, start)?;
        }
        compare(left, op, right, self.names.puzzle).map_err(past_limit(start))
    }

    /// `milk = 7` on a street of five is a slip, not a clue with no solution.
    fn check_place(&self, value: Term, place: Term, span: Span) -> Result<(), Error> {
        let (puzzle, number) = (self.names.puzzle, place.offset);
        let (noun, last) = match value.quantity {
            Quantity::House(_) => ("house", puzzle.size()),
            Quantity::Row(_) => ("row", puzzle.size() / puzzle.columns()),
            Quantity::Column(_) => ("column", puzzle.columns()),
            Quantity::Zero | Quantity::Amount(..) => return Ok(()),
        };
        let exists = number.as_whole().is_some_and(|number| (1..=last as i64).contains(&number));
        if exists || value.offset != Number::ZERO || place.quantity != Quantity::Zero {
            return Ok(());
        }
        let help = self.names.is_value(&number.to_string());
        Err(Error::at(span, format!("there is no {noun} {number}: the {noun}s are 1 to {last}"))
            .help(help.then(|| format!("for the value, write \"{number}\" in quotes"))))
    }

    fn op(&mut self) -> Result<Op, Error> {
        let op = Op::ALL.into_iter().find(|op| self.token == Token::Sign(op.symbol()));
        let op = op.ok_or_else(|| self.expected("one of = != < <= > >="))?;
        self.advance().map(|_| op)
    }

    pub(super) fn number(&mut self) -> Result<Number, Error> {
        let Token::Number(number) = self.token else { return Err(self.expected("a number")) };
        self.advance().map(|_| number)
    }

    fn sum(&mut self) -> Result<Sum, Error> {
        let mut sum = if self.token == Token::Sign("-") { Sum::default() } else { self.product()? };
        loop {
            sum = match () {
                () if self.take("+")? => sum + self.product()?,
                () if self.take("-")? => sum - self.product()?,
                () => return Ok(sum),
            };
        }
    }

    /// A part, with a factor on either side of it.
    fn product(&mut self) -> Result<Sum, Error> {
        let (start, first) = (self.span, self.part()?);
        if !self.take("*")? {
            return Ok(first);
        }
        let product = match first.parts() {
            [] => self.part()?.times(first.constant()),
            _ => first.times(self.number()?),
        };
        product.map_err(past_limit(start))
    }

    fn part(&mut self) -> Result<Sum, Error> {
        if self.take("|")? {
            let a = self.term()?;
            self.need("-")?;
            let b = self.term()?;
            return self.need("|").map(|()| Sum::distance(a, b));
        }
        // A category called Count wins wherever its amount can be meant.
        if !self.is_call("count") || self.clone().term().is_ok() {
            return self.term().map(Sum::from);
        }
        self.advance()?;
        self.need("(")?;
        let mut counted = vec![self.nested(Self::implication)?];
        while self.take(",")? {
            counted.push(self.nested(Self::implication)?);
        }
        self.need(")").map(|()| Sum::count(counted))
    }

    /// Whether the bare word comes next, and then a parenthesis.
    fn is_call(&self, word: &str) -> bool {
        self.span.text(self.text).eq_ignore_ascii_case(word)
            && self.text[self.span.end..self.end].trim_start().starts_with('(')
    }

    /// A number, a value, an amount, a row or a column.
    fn term(&mut self) -> Result<Term, Error> {
        if let Token::Number(_) = self.token {
            return self.number().map(Term::from);
        }
        let function: Option<fn(Value) -> Quantity> = match () {
            () if self.is_call("row") => Some(Quantity::Row),
            () if self.is_call("column") => Some(Quantity::Column),
            () => None,
        };
        let (name, span) = self.name()?;
        if !self.take("(")? {
            return self.rest_of_value(&name, span).map(Term::from);
        }
        let (puzzle, category) = (self.names.puzzle, super::category(&self.names.puzzle.lists, &name, span));
        let is_listed_so = puzzle.lists.iter().any(|list| list.name == name);
        let quantity = match (function, category) {
            (Some(function), _) if matches!(puzzle.layout, Layout::Rows(_)) && !is_listed_so => {
                function(self.value()?)
            }
            (Some(_), Err(_)) => {
                return Err(Error::at(span, format!("{name}(...) needs houses that stand in rows"))
                    .help(["say so in a line such as `There are 6 houses in 2 rows.`"]));
            }
            (_, Ok(category)) if !puzzle.list(category).twins().is_empty() => {
                return Err(Error::at(
                    span,
                    format!("{} has unnamed values, so it has no amounts", quote(&name)),
                ));
            }
            (_, category) => Quantity::Amount(category?, self.value()?),
        };
        self.need(")").map(|()| quantity.into())
    }

    pub(super) fn name(&mut self) -> Result<(Cow<'a, str>, Span), Error> {
        let Token::Name(name) = &mut self.token else { return Err(self.expected("a value or a number")) };
        Ok((std::mem::take(name), self.advance()?))
    }

    pub(super) fn value(&mut self) -> Result<Value, Error> {
        let (name, span) = self.name()?;
        self.rest_of_value(&name, span)
    }

    /// Finishes a value, of which one name has been read.
    pub(super) fn rest_of_value(&mut self, name: &str, span: Span) -> Result<Value, Error> {
        if self.span.end == self.end || !self.take(".")? {
            return self.names.value(None, name, span).map_err(|error| self.suggest_quotes(error, span));
        }
        let category = super::category(&self.names.puzzle.lists, name, span)?;
        let (name, span) = self.name()?;
        self.names.value(Some(category), &name, span)
    }

    fn suggest_quotes(&self, error: Error, span: Span) -> Error {
        let (puzzle, rest) = (self.names.puzzle, &self.text[span.start..self.end]);
        let longer = puzzle.values().find(|&value| {
            puzzle.name(value).len() > span.text(self.text).len() && rest.starts_with(puzzle.name(value))
        });
        match longer {
            Some(value) => Error {
                help: vec![format!("write {} with its quotes", puzzle.notation().value(value))],
                ..error
            },
            None => error,
        }
    }
}

fn past_limit(span: Span) -> impl Fn(PastLimit) -> Error {
    move |limit| Error::at(span, limit)
}
