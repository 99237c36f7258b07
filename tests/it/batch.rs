use serde_json::json;

use crate::{contradictory, without, zebra};

#[test]
fn results_keep_their_order_and_survive_bad_lines() {
    let texts = [zebra("show", "").out, contradictory(), "nonsense".into(), without(2)];
    let mut batch: String =
        (0..200).map(|at| format!("{}\n", json!({"id": at.to_string(), "text": texts[at % 4]}))).collect();
    batch += &format!("\nnot json\n{}\n", json!({"puzzle": texts[0]}));
    let ran = zebra("solve - --format json --jobs 4", &batch);
    let results = ran.lines();
    for (at, result) in results[..200].iter().enumerate() {
        assert_eq!(
            [&result["id"], &result["status"]],
            [&at.to_string(), ["unique", "none", "error", "multiple"][at % 4]]
        );
    }
    assert_eq!(
        (&results[200]["line"], &results[201]["status"], results.len(), ran.code),
        (&json!(202), &json!("unique"), 202, 3)
    );
    assert_eq!(zebra("solve - --format json --jobs 1", &batch), ran);
}

#[test]
fn a_batch_may_be_in_utf_16() {
    let line = format!("{}\r\n", json!({"text": "Name: Zoë, Ben\nZoë = 1"}));
    for unit in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<u8> = format!("\u{feff}{line}{line}").encode_utf16().flat_map(unit).collect();
        let ran = zebra("solve - --format json", bytes);
        assert_eq!((ran.code, ran.lines().len()), (0, 2), "{ran:?}");
    }
}

#[test]
fn several_files_exit_with_the_highest_code() {
    let ran = zebra("solve tests/puzzles/exact.txt missing.txt tests/puzzles/queue.txt --format json", "");
    let statuses: Vec<_> = ran.lines().iter().map(|result| result["status"].clone()).collect();
    assert_eq!((ran.code, json!(statuses)), (2, json!(["unique", "error", "unique"])));
}
