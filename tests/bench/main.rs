//! Times the `zebra` binary as a whole process. README.md here has the method and the figures.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Result, ensure};
use itertools::Itertools;

const PUZZLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/bench/puzzles");
const SCRATCH: &str = env!("CARGO_TARGET_TMPDIR");

/// Runs `zebra` with its output going to `out`, and returns the milliseconds that it took.
fn time(args: &[&str], out: Stdio) -> Result<f64> {
    let start = Instant::now();
    let status = Command::new(env!("CARGO_BIN_EXE_zebra")).args(args).stdout(out).status()?;
    ensure!(status.success(), "zebra {} ended with {status}", args.join(" "));
    Ok(start.elapsed().as_secs_f64() * 1000.0)
}

/// Prints the median and the worst time of the runs.
fn report<'a>(name: &str, runs: impl IntoIterator<Item = Vec<&'a str>>) -> Result<()> {
    let mut times: Vec<f64> = runs.into_iter().map(|args| time(&args, Stdio::null())).try_collect()?;
    times.sort_by(f64::total_cmp);
    println!("{name:44}{:10.2}{:10.2}", times[times.len() / 2], times[times.len() - 1]);
    Ok(())
}

/// Generates into a file, and returns its path.
fn generated(name: &str, flags: &str) -> Result<String> {
    let path = format!("{SCRATCH}/{name}");
    time(
        &["generate"].into_iter().chain(flags.split(' ')).collect_vec(),
        std::fs::File::create(&path)?.into(),
    )?;
    Ok(path)
}

/// Makes a batch of ten answers to each puzzle. Each answer has some 2 kB of prose, and then the solution as JSON.
fn answered(batch: &str) -> Result<String> {
    let (path, mut lines) = (format!("{SCRATCH}/answers.jsonl"), String::new());
    for line in std::fs::read_to_string(batch)?.lines() {
        let puzzle: serde_json::Value = serde_json::from_str(line)?;
        let reasoning = puzzle["text"].as_str().unwrap_or_default().repeat(2);
        let answer = format!("{reasoning}\nFinal answer:\n```json\n{:#}\n```", puzzle["solution"]);
        lines += &format!("{}\n", serde_json::json!({"text": puzzle["text"], "answer": answer})).repeat(10);
    }
    std::fs::write(&path, lines)?;
    Ok(path)
}

fn main() -> Result<()> {
    println!("{:44}{:>10}{:>10}", "milliseconds", "median", "worst");
    report("--version", vec![vec!["--version"]; 301])?;
    report("solve (1962, staged)", vec![vec!["solve"]; 301])?;

    let files: Vec<_> =
        std::fs::read_dir(PUZZLES)?.map_ok(|entry| entry.path().display().to_string()).try_collect()?;
    for file in files.iter().sorted() {
        let name = Path::new(file).file_stem().unwrap_or_default().display();
        report(&format!("solve {name}"), vec![vec!["solve", file]; 5])?;
    }
    let batch = generated("batch.jsonl", "--seed 1 --count 1000 --format json")?;
    report(
        "solve 1,000 English 5x5, one job",
        vec![vec!["solve", &batch, "--format", "json", "--jobs", "1"]; 5],
    )?;
    report("solve 1,000 English 5x5, all cores", vec![vec!["solve", &batch, "--format", "json"]; 5])?;

    let answers = answered(&batch)?;
    report(
        "grade 10,000 answers, one job",
        vec![vec!["grade", &answers, "--format", "json", "--jobs", "1"]; 3],
    )?;
    let (empty, large) = (format!("{SCRATCH}/empty.txt"), format!("{PUZZLES}/direct-20x20.txt"));
    std::fs::write(&empty, "")?;
    report("hint direct-20x20", vec![vec!["hint", &empty, &large]; 5])?;

    let seeds = (1..=21).map(|seed| seed.to_string()).collect_vec();
    let hard = |seed| {
        generated(
            &format!("hard-{seed}.txt"),
            &format!("--houses 6 --categories 6 --difficulty hard --seed {seed}"),
        )
    };
    let mut small: Vec<_> = seeds.iter().map(hard).try_collect()?;
    small.extend(files.iter().filter(|file| file.ends_with("-6x6.txt")).cloned());
    for command in ["check", "explain"] {
        report(&format!("{command} hard 6x6"), small.iter().map(|file| vec![command, file]))?;
    }
    for size in ["5", "7", "10"] {
        let runs = seeds.iter().map(|seed| {
            vec!["generate", "--difficulty", "hard", "--houses", size, "--categories", size, "--seed", seed]
        });
        report(&format!("generate hard {size}x{size}"), runs)?;
    }
    for style in ["houses", "grid", "circle", "floors", "race"] {
        let runs = seeds
            .iter()
            .map(|seed| vec!["generate", "--difficulty", "hard", "--style", style, "--seed", seed]);
        report(&format!("generate hard 5x5, {style}"), runs)?;
    }
    Ok(())
}
