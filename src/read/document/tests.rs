use itertools::Itertools;

use super::{Form, Marker, Statement};

fn statements(text: &str) -> Vec<Statement> {
    let lines = super::lines(text);
    super::statements(text, &lines, &super::listings(text, &lines, None))
}

fn of_form(text: &str, form: Form) -> Vec<String> {
    let found = statements(text).into_iter().filter(|statement| statement.form == form);
    found.map(|statement| statement.span.words(text)).collect()
}

#[test]
fn titles_initials_and_times_end_no_sentence() {
    let sentences = [
        "Mr. Gray met Dr. Lee at 9 a.m. on Monday.",
        "Joan T. Hall lives in house no. 2.",
        "The acts are F, G and H.",
        "G is before H.",
        "Otto left at 5 p.m.",
        "The rest stayed.",
    ];
    assert_eq!(of_form(&sentences.join(" "), Form::English), sentences);
}

#[test]
fn a_wrapped_paragraph_may_break_before_a_name() {
    let text =
        "Ivo does not live at the top. Una lives on a higher floor than does\nIvo. Max lives at the bottom.";
    assert_eq!(of_form(text, Form::English)[1], "Una lives on a higher floor than does Ivo.");
}

#[test]
fn numbered_clues_may_run_together() {
    for text in [
        "Clues: 1. Ana is first. 2. Ben is in house 3. 3. Cy is last.",
        "1 Ana is first.\n2 Ben is in house 3.\n3 Cy is last.",
        "They ran a race. (1) Ana is first. (2) Ben is in\nhouse 3. (3) Cy is last.",
    ] {
        let clues = statements(text).into_iter().filter(|statement| statement.among_clues).collect_vec();
        assert_eq!(clues[1].marker, Marker::Number("2".into()));
        let clues = clues.iter().map(|clue| clue.span.words(text)).collect_vec();
        assert_eq!(clues, ["Ana is first.", "Ben is in house 3.", "Cy is last."]);
    }
}

#[test]
fn options_go_with_their_question_and_its_supposition() {
    for (asked, stem) in [
        ("If Ana is last, who is first?\n(A) Ben\n(B) Cy", "If Ana is last, who is first?"),
        ("Who is first? a) Ben b) Cy", "Who is first?"),
        ("Suppose Ana is last. Who is first?\nA. Ben\nB. Cy", "Suppose Ana is last. Who is first?"),
        ("Each could be first EXCEPT:\n(A) Ben\n(B) Cy", "Each could be first EXCEPT:"),
        ("Who is first?\nOptions:\n(A) Ben\n(B) Cy", "Who is first?"),
        ("Options:\n(A) Ben\n(B) Cy", ""),
    ] {
        let text = format!("Name: Ana, Ben, Cy\n1. Ana is after Ben.\n{asked}");
        let [_, question] = &statements(&text)[..] else { panic!("{asked}") };
        let options = question.options.iter().map(|(letter, span)| (*letter, span.text(&text))).collect_vec();
        assert_eq!((question.form, question.span.text(&text)), (Form::Question, stem));
        assert_eq!(options, [('A', "Ben"), ('B', "Cy")]);
    }
}

#[test]
fn lettered_clues_are_no_options() {
    let text = "Can you seat them from the following clues?\n(a) Ana is next to Ben.\n(b) Cy is not first.";
    assert_eq!(statements(text).iter().filter(|statement| statement.among_clues).count(), 2);
}

#[test]
fn counted_statements_are_the_items_of_their_lead_in() {
    for text in [
        "1. Just one of these is true:\n   a) Ana won\n   b) Ben won\n2. Cy lost.",
        "1. Just one of these is true: Ana won; Ben won.\n2. Cy lost.",
        "Just one of these is true:\n1. Ana won\n2. Ben won\n\nCy lost.",
    ] {
        let [lead, _] = &statements(text)[..] else { panic!("{text}") };
        assert_eq!(lead.span.text(text), "Just one of these is true:");
        assert_eq!(lead.items.iter().map(|item| item.text(text)).collect_vec(), ["Ana won", "Ben won"]);
    }
}

#[test]
fn what_stands_around_a_puzzle_is_neither_list_nor_clue() {
    let text = "Pet Day\nAuthor: J. Doe\nIssue: May, 2001\n\nName: Ana, Ben\nPet: cat, dog\n\n1. Ana has the cat.\n\n\
        Give your answer in this format:\nCity: Rome, Oslo\n{\n\"row_1\": [\n]}\n</puzzle>\n\nSolution:\nBen has the dog.";
    let lines = super::lines(text);
    let headings = super::listings(text, &lines, None).iter().map(|listing| listing.heading).collect_vec();
    assert_eq!(headings, ["Name", "Pet"]);
    assert_eq!(of_form(text, Form::English), ["Ana has the cat."]);
    assert_eq!(of_form(text, Form::Key), ["Solution:", "Ben has the dog."]);
}
