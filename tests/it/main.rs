//! End-to-end tests, which run the binary. There is a file for each feature.

mod batch;
mod check;
mod errors;
mod explain;
mod formats;
mod generate;
mod grade;
mod hint;
mod notation;
mod reading;
mod readme;
mod restating;
mod sheets;
mod solve;

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::Value as Json;

#[derive(Debug, PartialEq)]
struct Ran {
    code: i32,
    out: String,
    err: String,
}

impl Ran {
    fn lines(&self) -> Vec<Json> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    fn json(&self) -> Json {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("{self:?}"))
    }
}

fn command(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_zebra"));
    command
        .args(args)
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .env_remove("COLUMNS")
        .env_remove("CLICOLOR_FORCE");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn finish(mut command: Command, input: &[u8]) -> Ran {
    let mut child = command.spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.to_vec());
    // A refusal may come before all the input is read.
    std::thread::spawn(move || stdin.write_all(&input).ok());
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

/// `args` are split at spaces.
fn zebra(args: &str, input: impl AsRef<[u8]>) -> Ran {
    finish(command(&args.split(' ').collect::<Vec<_>>()), input.as_ref())
}

/// The 1962 puzzle in exact notation, without the clue that has this number.
fn without(clue: usize) -> String {
    let shown = zebra("show", "").out;
    shown
        .lines()
        .filter(|line| !line.starts_with(&format!("{clue}. ")))
        .flat_map(|line| [line, "\n"])
        .collect()
}

fn contradictory() -> String {
    zebra("show", "").out + "16. Norwegian = zebra\n"
}

/// Writes a file, and returns its path from the package's root.
fn scratch(name: &str, text: &str) -> String {
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    std::fs::write(&path, text).unwrap();
    path.strip_prefix(env!("CARGO_MANIFEST_DIR")).unwrap_or(&path).display().to_string()
}
