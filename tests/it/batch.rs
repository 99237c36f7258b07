use std::io::{BufRead, BufReader, Write};
use std::time::Duration;

use serde_json::json;

use crate::{command, contradictory, without, zebra};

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

#[test]
fn a_line_is_read_whatever_its_other_fields_and_its_escapes() {
    let lines = [
        r#"{"key": [[1, {"text": "a"}], null], "id": 7, "text": "Name: Ana, Ben\nAna = 2"}"#,
        r#"{"\u0069d": 7, "te\u0078t": "Name: Ana, Ben\nAna = 2"}"#,
        r#"{"id": 7, "text": 5, "puzzle": "Name: Ana, Ben\nAna = 2"}"#,
        r#"{"id": 7, "puzzle": "nonsense", "text": "Name: Ana, Ben\nAna = 2"}"#,
    ];
    let ran = zebra("solve - --format json", lines.join("\n") + "\n{\"text\": \"Name: Ana\"} x\n");
    let results = ran.lines();
    for result in &results[..4] {
        assert_eq!(
            [&result["id"], &result["solutions"]],
            [&json!(7), &json!([[{"Name": "Ben"}, {"Name": "Ana"}]])]
        );
    }
    assert!(results[4]["error"].as_str().unwrap().contains("trailing characters"), "{ran:?}");
}

#[test]
fn a_result_waits_neither_for_more_input_nor_for_a_slow_puzzle() {
    let quick = json!({"text": "Name: Ana, Ben\nAna = 2"});
    let names = |list: &str| (0..20).map(|at| format!("{list}{at}")).collect::<Vec<_>>().join(", ");
    let endless = json!({"text": format!("A: {}\nB: {}\na0 = 1", names("a"), names("b"))});
    for (jobs, after) in
        [("1", ""), ("2", ""), ("1", "{\"te"), ("1", &format!("{endless}\n")), ("2", &format!("{endless}\n"))]
    {
        let args = ["solve", "-", "--format", "json", "--count", "--timeout", "1000", "--jobs", jobs];
        let mut child = command(&args).spawn().unwrap();
        child.stdin.as_ref().unwrap().write_all(format!("{quick}\n{after}").as_bytes()).unwrap();
        let (stdout, (sender, line)) = (child.stdout.take().unwrap(), std::sync::mpsc::channel());
        std::thread::spawn(move || sender.send(BufReader::new(stdout).lines().next()));
        // The limit only turns a hang into a failure.
        let line = line.recv_timeout(Duration::from_secs(120));
        child.kill().and_then(|()| child.wait()).unwrap();
        assert!(line.unwrap().unwrap().unwrap().contains("\"count\":1"), "{jobs} {after}");
    }
}

#[test]
fn an_id_comes_back_as_it_was_given() {
    for id in ["12345678901234567890123", "1.50", r#"{"run": [1, 2]}"#] {
        let ran = zebra("solve - --format json", format!(r#"{{"id": {id}, "text": "Name: Ana, Ben"}}"#));
        assert!(ran.out.starts_with(&format!(r#"{{"id":{id},"#)), "{ran:?}");
    }
    let spread = "[\n{\"text\": \"Name: Ana, Ben\", \"answer\": \"Ana\", \"id\": [1,\r\n\t2]}]";
    assert_eq!(zebra("grade - --format json", spread).json()["id"], json!([1, 2]));
}
