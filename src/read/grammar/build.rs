//! The build script. It turns the `.rules` files into the tables of `Rules`, so that a run has nothing to load.

use std::error::Error;
use std::ops::Range;
use std::path::Path;
use std::{env, fs};

const FOLDER: &str = "src/read/grammar";
/// Each grammar, with its files.
const GRAMMARS: [(&str, &[&str]); 2] =
    [("clues", &["clause", "verb", "noun", "relation", "truth", "question"]), ("story", &["scene"])];

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={FOLDER}");
    GRAMMARS.into_iter().try_for_each(|(name, files)| compile(name, files))
}

fn compile(name: &str, files: &[&str]) -> Result<(), Box<dyn Error>> {
    let read = |name| fs::read_to_string(Path::new(FOLDER).join(name).with_extension("rules"));
    let text = files.iter().map(read).collect::<Result<Vec<_>, _>>()?.join("\n");
    let lines = || text.lines().filter(|line| line.trim_start().starts_with(|c| c != '#'));
    let mut tables =
        Tables { names: lines().filter(|line| !line.starts_with(' ')).collect(), ..Tables::default() };
    for line in lines() {
        if line.starts_with(' ') {
            tables.rule(line).map_err(|why| format!("{why}, in the rule `{}`", line.trim()))?;
        } else if tables.names[..tables.phrases.len()].contains(&line) {
            return Err(format!("{line} is defined twice").into());
        } else {
            tables.phrases.push(tables.rules.len()..tables.rules.len());
        }
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join(name).with_extension("rs"), tables.source())?)
}

/// Each `String` is an element of a table, in Rust.
#[derive(Default)]
struct Tables<'a> {
    /// Those of the phrases.
    names: Vec<&'a str>,
    spellings: Vec<&'a str>,

    phrases: Vec<Range<usize>>,
    rules: Vec<String>,
    items: Vec<String>,
    words: Vec<usize>,
    templates: Vec<String>,
}

impl<'a> Tables<'a> {
    /// Adds a rule to the latest phrase.
    fn rule(&mut self, line: &'a str) -> Result<(), String> {
        let (line, cost) = line.rsplit_once(" +").unwrap_or((line, "0"));
        let (items, meaning) = line.split_once(" => ").map_or((line, None), |parts| (parts.0, Some(parts.1)));
        let (start, template, items) = (self.items.len(), self.templates.len(), items.split_whitespace());
        items.clone().try_for_each(|text| self.item(text))?;
        let (kept, texts): (Vec<_>, Vec<_>) = items.enumerate().filter(|(_, text)| is_kept(text)).unzip();
        let usual = if matches!(texts[..], [only] if !only.ends_with(['*', '+'])) { "$1" } else { "nil" };
        if !self.template(meaning.unwrap_or(usual), &kept)?.is_empty() {
            return Err("the meaning runs on".into());
        }
        let (phrase, items) = (self.phrases.len() - 1, start..self.items.len());
        self.phrases[phrase].end += 1;
        self.rules.push(format!(
            "Rule {{ phrase: {phrase}, items: {items:?}, meaning: {template}, cost: {cost} }}"
        ));
        Ok(())
    }

    fn item(&mut self, text: &'a str) -> Result<(), String> {
        let name = text.strip_suffix(['?', '*', '+']).unwrap_or(text);
        let symbol = if !name.starts_with(char::is_uppercase) {
            let (start, words) = (self.words.len(), name.trim_start_matches('@').split('|'));
            self.words.extend(words.map(|word| number(&mut self.spellings, word)));
            format!("Words({:?})", start..self.words.len())
        } else if name.contains(char::is_lowercase) {
            let phrase = self.names.iter().position(|&known| known == name);
            format!("Phrase({})", phrase.ok_or_else(|| format!("{name} is not defined"))?)
        } else {
            format!("Class(Class::{})", capitalised(name))
        };
        let (is_optional, repeats, is_kept) =
            (text.ends_with(['?', '*']), text.ends_with(['*', '+']), is_kept(text));
        self.items.push(format!(
            "Item {{ symbol: Symbol::{symbol}, is_optional: {is_optional}, repeats: {repeats}, is_kept: {is_kept} }}"
        ));
        Ok(())
    }

    /// Reads `op(a, b)`, `op` or `$1` from the start of the text, and returns the rest.
    fn template(&mut self, text: &'a str, kept: &[usize]) -> Result<&'a str, String> {
        let (name, mut rest) = text.split_at(text.find(['(', ',', ')']).unwrap_or(text.len()));
        let (name, at, mut count) = (name.trim(), self.templates.len(), 0);
        if let Some(number) = name.strip_prefix('$') {
            let item = number.parse().ok().and_then(|number: usize| kept.get(number.checked_sub(1)?));
            self.templates
                .push(format!("Template::Item({})", item.ok_or_else(|| format!("{name} is no item"))?));
            return Ok(rest.trim_start());
        }
        self.templates.push(String::new());
        if rest.starts_with('(') {
            while !rest.starts_with(')') {
                rest = self.template(rest.get(1..).ok_or("a bracket is not closed")?, kept)?;
                count += 1;
            }
            rest = &rest[1..];
        }
        self.templates[at] = format!("Template::Node(Node::{}, {count})", node(name));
        Ok(rest.trim_start())
    }

    fn source(&self) -> String {
        let Self { phrases, words, .. } = self;
        let [names, spellings] = [&self.names, &self.spellings].map(|all| all.join(" "));
        let [rules, items, templates] =
            [&self.rules, &self.items, &self.templates].map(|all| all.join(",\n"));
        format!(
            "Rules {{ names: {names:?}, phrases: &{phrases:?}, rules: &[{rules}], items: &[{items}], \
            spellings: {spellings:?}, words: &{words:?}, templates: &[{templates}] }}"
        )
    }
}

/// The variant of `Node` that a meaning's name stands for.
fn node(name: &str) -> String {
    match name.strip_prefix('\'') {
        Some(lemma) => format!("Lemma({:?})", lemma.trim_end_matches('\'')),
        None if name.starts_with(|c: char| c.is_ascii_digit()) => format!("Whole({name})"),
        None => capitalised(name),
    }
}

fn capitalised(name: &str) -> String {
    name[..1].to_uppercase() + &name[1..].to_lowercase()
}

fn is_kept(item: &str) -> bool {
    item.starts_with(|c: char| c == '@' || c.is_uppercase())
}

/// Its place among those known, to which it is added if it is new.
fn number<'a>(known: &mut Vec<&'a str>, name: &'a str) -> usize {
    known.iter().position(|&own| own == name).unwrap_or_else(|| {
        known.push(name);
        known.len() - 1
    })
}
