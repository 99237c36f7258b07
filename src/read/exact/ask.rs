//! The grammar of a question that starts with `ask`.

use itertools::Itertools;

use super::parser::Parser;
use super::tokens::Token;
use crate::puzzle::{Claim, Formula, House, Lettered, Lookup, Query, Select, Subject, Test};
use crate::read::error::{Error, quote};

impl Parser<'_> {
    pub fn question(mut self) -> Result<Query, Error> {
        self.advance()?;
        // A listed name wins over a word of the notation.
        let mut plain = self.clone();
        let lookup = plain.lookup().and_then(|lookup| plain.end().map(|()| Query::Lookup(lookup)));
        if lookup.is_ok() {
            return lookup;
        }
        let query = match () {
            () if self.word("order")? => {
                let (name, span) = self.name()?;
                Query::Order(super::category(&self.names.puzzle.lists, &name, span)?)
            }
            () if self.word("option")? => self.choice()?,
            () if self.word("how_many")? => Query::HowMany(self.select()?),
            () if self.word("which")? => self.which()?,
            () => {
                let Some(test) = self.test()? else { return lookup };
                let formula = self.implication()?;
                Query::YesNo { given: self.given()?, test, formula }
            }
        };
        self.end().map(|()| query)
    }

    fn end(&mut self) -> Result<(), Error> {
        self.need("?")?;
        self.finish("the end of the question")
    }

    fn word(&mut self, word: &str) -> Result<bool, Error> {
        let is_next = matches!(&self.token, Token::Name(name) if name == word);
        if is_next { self.advance().map(|_| true) } else { Ok(false) }
    }

    fn test(&mut self) -> Result<Option<Test>, Error> {
        for test in Test::ALL {
            if self.word(test.word())? {
                return Ok(Some(test));
            }
        }
        Ok(None)
    }

    fn given(&mut self) -> Result<Vec<Formula>, Error> {
        if self.word("if")? { Ok(vec![self.implication()?]) } else { Ok(Vec::new()) }
    }

    /// `Pet(Ana)`, `Pet(3)`, or `Ana` for her house.
    fn lookup(&mut self) -> Result<Lookup, Error> {
        let mut call = self.clone();
        let Some((name, span)) = call.name().ok().filter(|_| call.take("(") == Ok(true)) else {
            return Ok(Lookup { subject: self.subject()?, wanted: None });
        };
        *self = call;
        let lookup = Lookup {
            wanted: Some(super::category(&self.names.puzzle.lists, &name, span)?),
            subject: self.subject()?,
        };
        self.need(")").map(|()| lookup)
    }

    fn subject(&mut self) -> Result<Subject, Error> {
        let (Token::Number(number), span) = (&self.token, self.span) else {
            return self.value().map(Subject::Value);
        };
        let size = self.names.puzzle.size();
        let house = number.as_whole().filter(|number| (1..=size as i64).contains(number));
        let house = house.ok_or_else(|| {
            Error::at(span, format!("there is no house {number}: the houses are 1 to {size}"))
        })?;
        self.advance().map(|_| Subject::House(House::at(house as usize - 1)))
    }

    /// `(one, two, ...)`
    fn several<T>(&mut self, one: &dyn Fn(&mut Self) -> Result<T, Error>) -> Result<Vec<T>, Error> {
        self.need("(")?;
        let mut all = vec![one(self)?];
        while self.take(",")? {
            all.push(one(self)?);
        }
        self.need(")").map(|()| all)
    }

    fn label(&mut self) -> Result<String, Error> {
        match self.token {
            Token::Number(_) => self.number().map(|number| number.to_string()),
            _ => self.name().map(|name| name.0.into()),
        }
    }

    /// `(A: ..., B "its own words": ...)`
    fn options<T>(
        &mut self,
        meaning: &dyn Fn(&mut Self) -> Result<T, Error>,
    ) -> Result<Vec<Lettered<T>>, Error> {
        let start = self.span;
        let options = self.several(&|parser| {
            let letter = parser.label()?;
            let words = if parser.token == Token::Sign(":") { None } else { Some(parser.label()?) };
            parser.need(":")?;
            let (start, meaning) = (parser.span, meaning(parser)?);
            let text = words.unwrap_or_else(|| parser.since(start).into());
            Ok(Lettered { letter, text, meaning })
        })?;
        match options.iter().map(|option| &option.letter).duplicates().next() {
            Some(letter) => Err(Error::at(start, format!("two options have the letter {}", quote(letter)))),
            None => Ok(options),
        }
    }

    fn choice(&mut self) -> Result<Query, Error> {
        let test = if self.word("settles")? { None } else { Some(self.test()?.unwrap_or(Test::Must)) };
        let (options, given) = (self.options(&Self::implication)?, self.given()?);
        Ok(match test {
            Some(test) => Query::Choice { given, test, options },
            None => Query::ChoiceToSettle { given, options },
        })
    }

    fn select(&mut self) -> Result<Select, Error> {
        let test = self.test()?.unwrap_or(Test::Holds);
        let candidates = self.several(&|parser| {
            let name = parser.label()?;
            parser.need(":")?;
            Ok((name, parser.implication()?))
        })?;
        Ok(Select { given: self.given()?, test, candidates })
    }

    fn which(&mut self) -> Result<Query, Error> {
        let mut select = self.select()?;
        if !self.word("option")? {
            return Ok(Query::Select(select));
        }
        let candidate = |parser: &mut Self| {
            let (span, name) = (parser.span, parser.label()?);
            let at = select.candidates.iter().position(|candidate| candidate.0 == name);
            at.ok_or_else(|| Error::at(span, format!("{} is not one of those asked about", quote(&name))))
        };
        let options = self.options(&|parser| match () {
            () if parser.word("all")? => parser.several(&candidate).map(Claim::Exactly),
            () if parser.word("first")? => candidate(parser).map(Claim::First),
            () if parser.word("last")? => candidate(parser).map(Claim::Last),
            () => {
                let wrong = parser.expected("a whole number, all(...), first or last");
                let count = parser.number().ok().and_then(|number| usize::try_from(number.as_whole()?).ok());
                count.map(Claim::Number).ok_or(wrong)
            }
        })?;
        select.given.extend(self.given()?);
        Ok(Query::ChoiceAbout { select, options })
    }
}
