//! What the terminal can show, and progress on it.

use std::io::{self, IsTerminal, Write};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anstream::stream::RawStream;
use anstream::{AutoStream, ColorChoice};
use anstyle::AnsiColor;
use textwrap::WordSplitter;
use unicode_width::UnicodeWidthStr;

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
    pub fn of(stream: &impl RawStream) -> Self {
        let stated = std::env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok());
        let measured = || terminal_size::terminal_size().map(|(width, _)| width.0.into());
        Self {
            has_colour: AutoStream::choice(stream) != ColorChoice::Never,
            width: stated.or_else(|| stream.is_terminal().then(measured)?).map(|width: usize| width.max(20)),
        }
    }

    fn paint(self, paint: anstyle::Style, text: &str) -> String {
        if self.has_colour && !text.is_empty() { format!("{paint}{text}{paint:#}") } else { text.into() }
    }

    pub fn bold(self, text: &str) -> String {
        self.paint(anstyle::Style::new().bold(), text)
    }

    pub fn faint(self, text: &str) -> String {
        self.paint(anstyle::Style::new().dimmed(), text)
    }

    pub fn red(self, text: &str) -> String {
        self.paint(AnsiColor::Red.on_default().bold(), text)
    }

    /// `start` and then the text, wrapped to the terminal, with later lines indented as far as `start`.
    pub fn wrap(self, start: &str, text: &str) -> String {
        let Some(width) = self.width else { return format!("{start}{text}\n") };
        let indent = " ".repeat(start.width());
        let options = textwrap::Options::new(width).initial_indent(start).subsequent_indent(&indent);
        textwrap::fill(text, options.break_words(false).word_splitter(WordSplitter::NoHyphenation)) + "\n"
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
    /// [`Style`] has chosen already whether to use colour.
    stream: AutoStream<io::Stdout>,
    is_terminal: bool,
}

impl Stdout {
    pub fn new() -> io::BufWriter<Self> {
        io::BufWriter::new(Self {
            stream: AutoStream::always(io::stdout()),
            is_terminal: io::stdout().is_terminal(),
        })
    }
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.is_terminal {
            hide_progress();
        }
        self.stream.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush()
    }
}

/// Tells a line that may hold users' text, wrapped after `start`.
pub fn say(start: &str, text: &str) {
    tell(&Style::of(&io::stderr()).wrap(start, &printable(text)));
}

/// Writes to standard error. If that is closed, there is nobody to tell.
pub fn tell(text: &str) {
    if !text.is_empty() {
        hide_progress();
        _ = AutoStream::always(io::stderr()).write_all(text.as_bytes());
    }
}
