//! `--assist`: has the user's own command restate a puzzle.

use std::io::{self, Read, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use super::flags::Reading;
use super::status::Failure;
use crate::deadline::Deadline;
use crate::read::{self, Error, quote};
use crate::restate::assistant::{faults, prompt, second_prompt, shortfall, unfenced};

const MAX_REPLY: usize = 1 << 20;

/// A restatement that has passed its checks. `keep` is given each one as it comes.
pub fn restate(
    command: &[String],
    puzzle: &str,
    reading: &Reading,
    keep: &dyn Fn(&str) -> Result<(), Error>,
) -> Result<String, Failure> {
    let deadline = || Deadline::after(reading.limits.timeout);
    let ask = |prompt: &str| {
        let reply = unfenced(&read::decode(&call(command, prompt, reading.assist_timeout)?)?);
        keep(&reply)?;
        Ok::<_, Failure>((faults(puzzle, &reply, deadline())?, reply))
    };
    let first = prompt(puzzle, include_str!("help/notation.txt"));
    let (faults, reply) = match ask(&first)? {
        (faults, reply) if !faults.is_empty() => ask(&second_prompt(&first, &reply, &faults))?,
        passed => passed,
    };
    if !faults.is_empty() {
        return Err(Error::whole("the assistant's restatement failed its checks twice").help(faults).into());
    }
    // To send this back would invite a bent clue.
    match shortfall(&reply, deadline())? {
        Some(why) => Err(Error::whole(format!("the assistant's restatement {why}")).into()),
        None => Ok(reply),
    }
}

/// Reads up to the limit and one byte more, on a thread of its own. With `skips_rest`, it then waits for the end.
fn drain(stream: Option<impl Read + Send + 'static>, skips_rest: bool) -> Receiver<Vec<u8>> {
    let (sender, receiver) = channel();
    std::thread::spawn(move || {
        let (mut stream, mut bytes) = (stream?, Vec::new());
        stream.by_ref().take(MAX_REPLY as u64 + 1).read_to_end(&mut bytes).ok()?;
        if skips_rest {
            io::copy(&mut stream, &mut io::sink()).ok()?;
        }
        sender.send(bytes).ok()
    });
    receiver
}

/// What the command prints for the prompt.
fn call(command: &[String], prompt: &str, limit: Duration) -> Result<Vec<u8>, Error> {
    let fault = |what: String| Error::whole(format!("the assistant {} {what}", quote(&command[0])));
    let mut child = Command::new(&command[0])
        .args(&command[1..])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .map_err(|error| fault(format!("could not be started: {}", error.kind())))?;
    let (stdin, prompt, start) = (child.stdin.take(), prompt.to_owned(), Instant::now());
    // A command may answer without reading all of it.
    std::thread::spawn(move || stdin?.write_all(prompt.as_bytes()).ok());
    let (out, err) = (drain(child.stdout.take(), false), drain(child.stderr.take(), true));
    let reply = out.recv_timeout(limit).ok();
    let is_flood = reply.as_ref().is_some_and(|reply| reply.len() > MAX_REPLY);
    let mut status = child.try_wait();
    while reply.is_some() && !is_flood && matches!(status, Ok(None)) && start.elapsed() < limit {
        std::thread::sleep(Duration::from_millis(5));
        status = child.try_wait();
    }
    _ = child.kill().and_then(|()| child.wait());
    match (reply, status) {
        _ if is_flood => Err(fault("gave a reply longer than the limit of 1 MiB".into())),
        (Some(reply), Ok(Some(status))) if status.success() => Ok(reply),
        (Some(_), Ok(Some(status))) => {
            let said = err.recv_timeout(Duration::from_secs(1)).unwrap_or_default();
            let said = String::from_utf8_lossy(&said);
            let last = said.lines().rfind(|line| !line.trim().is_empty());
            Err(fault(format!("failed ({status})"))
                .help(last.map(|line| format!("it said {}", quote(line.trim())))))
        }
        _ => Err(fault(format!("gave no reply within the limit of {} s", limit.as_secs_f64()))
            .help(["allow longer with --assist-timeout SECONDS"])),
    }
}
