//! Clues in exact notation.

use std::collections::HashMap;

use itertools::Itertools;

use super::error::{Error, Span, did_you_mean, quote};
use crate::puzzle::{Atom, Category, Formula, KEYWORDS, Number, Op, Puzzle, Quantity, Term, Value};

const MAX_NESTING: usize = 64;

/// Whether the clue has a sign that English never has.
pub fn looks_exact(clue: &str) -> bool {
    let tests_parity = |word: &str| {
        clue.match_indices(word).any(|(at, _)| clue[at + word.len()..].trim_start().starts_with('('))
    };
    clue.contains(['<', '=', '>', '≠', '≤', '≥'])
        || clue.contains('(') && ["odd", "even", "ODD", "EVEN", "Odd", "Even"].into_iter().any(tests_parity)
}

/// The text of the quoted name that `text` starts with, and its length there.
#[inline]
pub fn unquote(text: &str) -> Option<(String, usize)> {
    let mut chars = text.strip_prefix('"')?.char_indices();
    let mut name = String::new();
    loop {
        match chars.next()? {
            (at, '"') => return Some((name, at + 2)),
            (_, '\\') => name.push(chars.next()?.1),
            (_, c) => name.push(c),
        }
    }
}

/// The values, by their names in lower case.
pub struct Names<'a> {
    puzzle: &'a Puzzle,
    values: HashMap<String, Vec<Value>>,
}

impl<'a> Names<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self {
            puzzle,
            values: puzzle.values().map(|value| (puzzle.name(value).to_lowercase(), value)).into_group_map(),
        }
    }

    pub fn category(&self, name: &str, span: Span) -> Result<Category, Error> {
        let names = || self.puzzle.lists.iter().map(|list| list.name.as_str());
        let found = names().position(|listed| listed.to_lowercase() == name.to_lowercase());
        let missing = || {
            Error::at(span, format!("{} is not a category", quote(name))).help(did_you_mean(name, names()))
        };
        found.map(Category::at).ok_or_else(missing)
    }

    /// Letter case matters only where it tells two values apart.
    fn value(&self, category: Option<Category>, name: &str, span: Span) -> Result<Value, Error> {
        let puzzle = self.puzzle;
        let in_category = |value: &Value| category.is_none_or(|category| category == value.category);
        let alike = self.values.get(&name.to_lowercase()).into_iter().flatten().copied().filter(in_category);
        let exact = alike.clone().filter(|&value| puzzle.name(value) == name);
        match exact.exactly_one().or_else(|_| alike.clone().exactly_one()) {
            Ok(value) => Ok(value),
            Err(_) if alike.clone().next().is_none() => {
                let listed = puzzle.values().filter(in_category).map(|value| puzzle.name(value));
                let place =
                    category.map_or(String::new(), |category| format!(" of {}", puzzle.list(category).name));
                Err(Error::at(span, format!("{} is not a listed value{place}", quote(name)))
                    .help(did_you_mean(name, listed)))
            }
            Err(_) => {
                let help = alike.map(|value| puzzle.notation().value(value)).join(" or ");
                Err(Error::at(span, format!("{} names more than one value", quote(name)))
                    .help([format!("write {help}")]))
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
enum Token {
    Name(String),
    Number(Number),
    /// A symbol or a keyword.
    Sign(&'static str),
    End,
}

const SYMBOLS: [(&str, &str); 19] = [
    ("->", "->"),
    ("→", "->"),
    ("==", "="),
    ("!=", "!="),
    ("≠", "!="),
    ("<=", "<="),
    ("≤", "<="),
    (">=", ">="),
    ("≥", ">="),
    ("=", "="),
    ("<", "<"),
    (">", ">"),
    ("+", "+"),
    ("-", "-"),
    ("–", "-"),
    ("|", "|"),
    ("(", "("),
    (")", ")"),
    (".", "."),
];

pub fn read(text: &str, span: Span, names: &Names) -> Result<Formula, Error> {
    let mut parser = Parser {
        text,
        end: span.end,
        names,
        token: Token::End,
        span: Span::new(span.start, span.start),
        depth: 0,
    };
    parser.advance()?;
    let formula = parser.implication()?;
    parser.take(".")?;
    if parser.token == Token::End {
        Ok(formula)
    } else {
        Err(parser.expected("and, or, xor, -> or the end of the clue"))
    }
}

struct Parser<'a> {
    text: &'a str,
    end: usize,
    names: &'a Names<'a>,
    token: Token,
    span: Span,
    depth: usize,
}

impl Parser<'_> {
    /// Moves to the next token, and returns the one that it leaves.
    fn advance(&mut self) -> Result<(Token, Span), Error> {
        let rest = self.text[self.span.end..self.end].trim_start();
        let start = self.end - rest.len();
        let here = |len| Span::new(start, start + len);
        let word = rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len());
        let digits = Number::prefix(rest);
        let (token, len) = if rest.is_empty() {
            (Token::End, 0)
        } else if rest.starts_with('"') {
            let (name, len) =
                unquote(rest).ok_or_else(|| Error::at(here(rest.len()), "this quote is never closed"))?;
            (Token::Name(name), len)
        } else if digits > 0 && digits >= word {
            let too_large =
                || Error::at(here(digits), format!("this number is past the limit: {}", Number::LIMIT));
            (Token::Number(Number::parse(&rest[..digits]).ok_or_else(too_large)?), digits)
        } else if word > 0 {
            let keyword = KEYWORDS.into_iter().find(|keyword| keyword.eq_ignore_ascii_case(&rest[..word]));
            (keyword.map_or_else(|| Token::Name(rest[..word].into()), Token::Sign), word)
        } else if let Some((written, sign)) =
            SYMBOLS.into_iter().find(|(written, _)| rest.starts_with(written))
        {
            (Token::Sign(sign), written.len())
        } else {
            let stray = &rest[..rest.chars().next().map_or(0, char::len_utf8)];
            return Err(Error::at(
                here(stray.len()),
                format!("{} has no meaning in exact notation", quote(stray)),
            )
            .help(["a name that is more than one plain word goes in double quotes".into()]));
        };
        Ok((std::mem::replace(&mut self.token, token), std::mem::replace(&mut self.span, here(len))))
    }

    fn expected(&self, what: &str) -> Error {
        let found = if self.token == Token::End {
            "the end of the line".into()
        } else {
            quote(self.span.text(self.text))
        };
        let help = matches!(self.token, Token::Name(_))
            .then(|| "a name of several words goes in double quotes".into());
        Error::at(self.span, format!("expected {what}, but found {found}")).help(help)
    }

    fn take(&mut self, sign: &'static str) -> Result<bool, Error> {
        let found = self.token == Token::Sign(sign);
        if found {
            self.advance()?;
        }
        Ok(found)
    }

    fn need(&mut self, sign: &'static str) -> Result<(), Error> {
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

    fn implication(&mut self) -> Result<Formula, Error> {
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
        self.atom().map(Formula::Atom)
    }

    fn atom(&mut self) -> Result<Atom, Error> {
        for (word, odd) in [("odd", true), ("even", false)] {
            if self.take(word)? {
                self.need("(")?;
                let term = self.term()?;
                return self.need(")").map(|()| Atom::Parity { term, odd });
            }
        }
        if self.take("|")? {
            let a = self.term_start()?;
            self.need("-")?;
            let b = self.term_start()?;
            self.need("|")?;
            return Ok(Atom::Distance(a, b, self.op()?, self.number()?));
        }
        let start = self.span;
        let (a, op, end, b) = (self.term()?, self.op()?, self.span, self.term()?);
        self.check_house(a, op, b, end)?;
        self.check_house(b, op, a, start)?;
        Ok(Atom::Compare(a, op, b))
    }

    /// `milk = 7` on a street of five is a slip, not a clue with no solution.
    fn check_house(&self, value: Term, op: Op, house: Term, span: Span) -> Result<(), Error> {
        let (puzzle, number) = (self.names.puzzle, house.offset);
        let is_plain = matches!(value.quantity, Quantity::House(_)) && value.offset == Number::ZERO;
        if !is_plain
            || house.quantity != Quantity::Zero
            || !matches!(op, Op::Eq | Op::Ne)
            || puzzle.houses().any(|listed| Term::from(listed) == house)
        {
            return Ok(());
        }
        let help = self.names.values.contains_key(&number.to_string());
        Err(Error::at(span, format!("there is no house {number}: the houses are 1 to {}", puzzle.size()))
            .help(help.then(|| format!("for the value, write \"{number}\" in quotes"))))
    }

    fn op(&mut self) -> Result<Op, Error> {
        let op = Op::ALL.into_iter().find(|op| self.token == Token::Sign(op.symbol()));
        let op = op.ok_or_else(|| self.expected("one of = != < <= > >="))?;
        self.advance().map(|_| op)
    }

    fn number(&mut self) -> Result<Number, Error> {
        let Token::Number(number) = self.token else { return Err(self.expected("a number")) };
        self.advance().map(|_| number)
    }

    fn term(&mut self) -> Result<Term, Error> {
        let term =
            if self.token == Token::Sign("-") { Term::constant(Number::ZERO) } else { self.term_start()? };
        Ok(match () {
            () if self.take("+")? => term.plus(self.number()?),
            () if self.take("-")? => term.plus(-self.number()?),
            () => term,
        })
    }

    /// A number, a value or an amount.
    fn term_start(&mut self) -> Result<Term, Error> {
        if let Token::Number(_) = self.token {
            return self.number().map(Term::constant);
        }
        let (name, span) = self.name()?;
        if !self.take("(")? {
            return self.value(&name, span).map(Term::from);
        }
        let category = self.names.category(&name, span)?;
        let (name, span) = self.name()?;
        let value = self.value(&name, span)?;
        self.need(")").map(|()| Quantity::Amount(category, value).into())
    }

    fn name(&mut self) -> Result<(String, Span), Error> {
        let Token::Name(name) = &mut self.token else { return Err(self.expected("a value or a number")) };
        Ok((std::mem::take(name), self.advance()?.1))
    }

    /// Finishes a value, of which one name has been read.
    fn value(&mut self, name: &str, span: Span) -> Result<Value, Error> {
        if self.span.end == self.end || !self.take(".")? {
            return self.names.value(None, name, span).map_err(|error| self.suggest_quotes(error, span));
        }
        let category = self.names.category(name, span)?;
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

type Join = fn(Vec<Formula>) -> Formula;
