use std::io::{Read, Write};

use crate::{command, finish, zebra};

const ODD: &str = "Name: 美咲, \"=1+1\"\nNote: a|b, \"x, \x1b[31my\"\n美咲 = 1\n\"a|b\" = 1\n";

#[test]
fn users_text_stays_text() {
    let table =
        "House  1     2\nName   美咲  =1+1\nNote   a|b   x, \u{fffd}[31my\n\nThis is the only solution.\n";
    assert_eq!(zebra("solve -", ODD).out, table);
    assert_eq!(
        zebra("solve - --format csv", ODD).out,
        "House,Name,Note\n1,美咲,a|b\n2,'=1+1,\"x, \u{fffd}[31my\"\n"
    );
    assert!(zebra("solve - --format markdown", ODD).out.contains("| 1     | 美咲 | a\\|b "));
    let batch = zebra("solve -", "{\"id\": \"\\u001b[2J\\u009b\", \"text\": \"\"}");
    assert!(!(batch.out + &batch.err).contains(['\x1b', '\u{9b}']));
}

#[test]
fn a_narrow_terminal_gets_a_row_for_each_house() {
    for (columns, start) in [(66, "House  Color   Nationality"), (30, "House: Color, Nationality,")] {
        let mut narrow = command(&["solve"]);
        narrow.env("COLUMNS", columns.to_string());
        let out = finish(narrow, b"").out;
        assert!(out.starts_with(start) && out.lines().all(|line| line.len() <= columns), "{out}");
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut child = command(&["solve", "-", "--all"]).spawn().unwrap();
    child
        .stdin
        .take()
        .unwrap()
        .write_all(b"There are 8 houses.\nA: a, b, c, d, e, f, g, h\nB: i, j, k, l, m, n, o, p\n")
        .unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn json_escapes_names_of_any_length() {
    let ran = zebra(
        "solve - --format json",
        "\"A \\\"b\\\"\": \"c\\\\d\", a value longer than sixteen bytes\n\"c\\\\d\" = 1\n",
    );
    let rows = serde_json::json!([[{"A \"b\"": "c\\d"}, {"A \"b\"": "a value longer than sixteen bytes"}]]);
    assert_eq!(ran.json()["solutions"], rows);
}

#[test]
fn a_batch_id_is_one_cell_of_csv() {
    let line = r#"{"id": "a,=1+1", "text": "Name: Ana, Ben\nAna = 1"}"#;
    assert_eq!(
        zebra("solve - --format csv", line).out.lines().nth(1).map(|row| &row[..13]),
        Some("\"a,=1+1\",1,1,")
    );
}

#[test]
fn colour_can_be_forced() {
    let mut forced = command(&["solve"]);
    forced.env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR");
    assert!(finish(forced, b"").out.starts_with("\x1b[1mHouse"));
}

#[test]
fn a_file_is_read_in_the_encoding_it_was_saved_in() {
    let text = "Name: Ana, Ben\nPrice: £5, £6\nAna = 1\n\"£5\" = Ana\n";
    let expected = zebra("solve -", text);
    assert!(expected.out.contains("£5"), "{expected:?}");
    let utf_16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    assert_eq!(zebra("solve -", text.chars().map(|c| c as u8).collect::<Vec<_>>()), expected);
    assert_eq!(zebra("solve -", utf_16(&format!("\u{feff}{text}"))), expected);
    assert!(zebra("solve -", utf_16(text)).err.contains("UTF-16 with no byte-order mark"));
}
