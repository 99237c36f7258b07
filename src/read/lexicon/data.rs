//! Reads word files, which have one format:
//!
//! ```text
//! # A comment.
//! [heading]
//! words parted by spaces | a second cell, where the lines are a table | a_phrase_of_several_words
//! ```

/// The lines that are neither blank nor comments.
pub fn lines(file: &str) -> impl Iterator<Item = &str> + Clone {
    file.lines().filter(|line| !line.is_empty() && !line.starts_with('#'))
}

pub fn cells<const COLUMNS: usize>(line: &str) -> [&str; COLUMNS] {
    let mut cells = line.split('|').map(str::trim);
    [(); COLUMNS].map(|()| cells.next().unwrap_or(""))
}

/// The cells of each line.
pub fn rows<const COLUMNS: usize>(file: &str) -> impl Iterator<Item = [&str; COLUMNS]> {
    lines(file).map(cells)
}

/// Each heading, with the lines under it.
pub fn sections(file: &str) -> impl Iterator<Item = (&str, impl Iterator<Item = &str> + Clone)> {
    let mut rest = lines(file);
    std::iter::from_fn(move || {
        let heading = rest.find_map(|line| line.strip_prefix('[')?.strip_suffix(']'))?;
        Some((heading, rest.clone().take_while(|line| !line.starts_with('['))))
    })
}

/// The words under a heading, up to the next heading or comment. As a constant, they cost a run nothing.
pub const fn words(file: &'static str, heading: &str) -> &'static str {
    let (bytes, name) = (file.as_bytes(), heading.as_bytes());
    let (mut start, mut matched) = (0, 0);
    while matched < name.len() || bytes[start + 1 + matched] != b']' {
        let goes_on =
            bytes[start] == b'[' && matched < name.len() && bytes[start + 1 + matched] == name[matched];
        (start, matched) = if goes_on { (start, matched + 1) } else { (start + 1, 0) };
    }
    let (body, mut end) = (file.split_at(start + matched + 2).1, 0);
    while end < body.len() && !matches!(body.as_bytes()[end], b'[' | b'#') {
        end += 1;
    }
    body.split_at(end).0.trim_ascii()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_reads_the_same_with_either_line_end() {
        for file in [
            "# [x\n[a]\nb c\nd\n\n# e\n[ab]\nf | g\n",
            "# [x\r\n[a]\r\nb c\r\nd\r\n\r\n# e\r\n[ab]\r\nf | g\r\n",
        ] {
            let read: Vec<(_, Vec<_>)> =
                sections(file).map(|(name, lines)| (name, lines.collect())).collect();
            assert_eq!(read, [("a", vec!["b c", "d"]), ("ab", vec!["f | g"])]);
            assert_eq!(words(file, "a").split_whitespace().collect::<Vec<_>>(), ["b", "c", "d"]);
            assert_eq!(cells(words(file, "ab")), ["f", "g"]);
        }
    }
}
