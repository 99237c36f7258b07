use crate::{command, finish};

/// In a `console` block, each `$ zebra` line is followed by its output. A line of `...` stands for the rest.
#[test]
fn the_examples_are_real() {
    let blocks = include_str!("../../README.md")
        .split("```console\n")
        .skip(1)
        .map(|block| block.split("```").next().unwrap());
    let examples: Vec<_> = blocks.flat_map(|block| block.split("$ zebra ").skip(1)).collect();
    assert!(examples.len() >= 6);
    for example in examples {
        let (line, expected) = example.split_once('\n').unwrap();
        let words = line
            .split('"')
            .enumerate()
            .flat_map(|(at, part)| if at % 2 == 1 { vec![part] } else { part.split_whitespace().collect() });
        let ran = finish(command(&words.collect::<Vec<_>>()), b"");
        let output = ran.out + &ran.err;
        match expected.strip_suffix("...\n") {
            Some(start) => assert!(output.starts_with(start), "{line}\n{output}"),
            None => assert_eq!(output, expected, "{line}"),
        }
    }
}
