//! What the terminal can show, and progress on it.

use std::io::{self, IsTerminal, Write};
use std::sync::{LazyLock, Mutex};
use std::time::{Duration, Instant};

/// Users' text, with nothing in it that a terminal would act on.
pub fn printable(text: &str) -> String {
    let is_unsafe =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace(is_unsafe, "\u{fffd}")
}

#[derive(Clone, Copy, Default)]
pub struct Style {
    has_colour: bool,
    /// `None` where lines may be of any length.
    pub width: Option<usize>,
}

impl Style {
    pub fn of(stream: &impl IsTerminal) -> Self {
        let variable = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
        let is_terminal = stream.is_terminal();
        let measured =
            || terminal_size::terminal_size().filter(|_| is_terminal).map(|(width, _)| width.0.into());
        let stated = variable("COLUMNS").and_then(|columns| columns.parse().ok());
        Self {
            has_colour: is_terminal
                && variable("NO_COLOR").is_none()
                && variable("TERM").is_none_or(|term| term != "dumb"),
            width: stated.or_else(|| is_terminal.then(measured)?).map(|width: usize| width.max(20)),
        }
    }

    fn paint(self, code: &str, text: &str) -> String {
        if self.has_colour && !text.is_empty() { format!("\x1b[{code}m{text}\x1b[0m") } else { text.into() }
    }

    pub fn bold(self, text: &str) -> String {
        self.paint("1", text)
    }

    pub fn faint(self, text: &str) -> String {
        self.paint("2", text)
    }

    pub fn red(self, text: &str) -> String {
        self.paint("1;31", text)
    }

    /// `start` and then the text, wrapped to the terminal, with later lines indented as far as `start`.
    pub fn wrap(self, start: &str, text: &str) -> String {
        use unicode_width::UnicodeWidthStr;
        let Some(width) = self.width else { return format!("{start}{text}\n") };
        let (mut lines, indent) = (String::from(start), start.width());
        let mut column = indent;
        for (at, word) in text.split(' ').enumerate() {
            if at > 0 && column + 1 + word.width() > width {
                lines.extend(["\n", &" ".repeat(indent)]);
                column = indent;
            } else if at > 0 {
                lines.push(' ');
                column += 1;
            }
            lines.push_str(word);
            column += word.width();
        }
        lines + "\n"
    }
}

struct Progress {
    done: usize,
    is_shown: bool,
    /// When something was last written to the terminal.
    written: Option<Instant>,
}

static PROGRESS: Mutex<Progress> = Mutex::new(Progress { done: 0, is_shown: false, written: None });

const PATIENCE: Duration = Duration::from_secs(1);

/// From a second on, shows that work goes on, if standard error is a terminal.
pub fn show_progress() {
    if !io::stderr().is_terminal() || std::env::var_os("TERM").is_some_and(|term| term == "dumb") {
        return;
    }
    let start = Instant::now();
    std::thread::spawn(move || {
        std::thread::sleep(PATIENCE);
        while let Ok(mut progress) = PROGRESS.lock() {
            if progress.written.is_none_or(|written| written.elapsed() >= PATIENCE) {
                let done =
                    if progress.done > 0 { format!(", {} done", progress.done) } else { String::new() };
                progress.is_shown =
                    write!(io::stderr(), "\r\x1b[KWorking: {} s{done}", start.elapsed().as_secs()).is_ok();
            }
            drop(progress);
            std::thread::sleep(Duration::from_millis(200));
        }
    });
}

pub fn count_progress() {
    PROGRESS.lock().into_iter().for_each(|mut progress| progress.done += 1);
}

/// Wipes the progress line, and keeps it away for a while.
pub fn hide_progress() {
    if let Ok(mut progress) = PROGRESS.lock() {
        progress.written = Some(Instant::now());
        if std::mem::take(&mut progress.is_shown) {
            _ = write!(io::stderr(), "\r\x1b[K");
        }
    }
}

/// Standard output, which takes turns with the progress line.
pub struct Stdout {
    is_terminal: bool,
}

impl Stdout {
    pub fn new() -> io::BufWriter<Self> {
        io::BufWriter::with_capacity(1 << 14, Self::unbuffered())
    }

    pub fn unbuffered() -> Self {
        static IS_TERMINAL: LazyLock<bool> = LazyLock::new(|| io::stdout().is_terminal());
        Self { is_terminal: *IS_TERMINAL }
    }
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.is_terminal {
            hide_progress();
        }
        io::stdout().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}

/// Writes to standard error. If that is closed, there is nobody to tell.
pub fn tell(text: &str) {
    if !text.is_empty() {
        hide_progress();
        _ = io::stderr().write_all(text.as_bytes());
    }
}
