//! TeX as MathML for the web page, and as plain Unicode for the terminal.

use std::error::Error;
use std::iter::Peekable;
use std::mem::{replace, take};

use pulldown_latex::config::DisplayMode;
use pulldown_latex::event::{
    Content, DelimiterType, EnvironmentFlow, Event, Grouping, ScriptType, Visual,
};
use pulldown_latex::{Parser, ParserError, RenderConfig, Storage, push_mathml};
use unicode_width::UnicodeWidthStr;

use crate::text::{harmless, lowered, raised};

/// The library and [`Writer`] both recurse.
const MAX_BYTES: usize = 2000;
const DEEPEST: usize = 32;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Maths {
    pub mathml: String,
    /// All of it on one line.
    pub line: String,
    /// The same, for a place of its own.
    pub rows: Vec<MathsRow>,
}

/// Some text, and then perhaps cases or a matrix.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MathsRow {
    pub lead: String,
    pub array: Vec<Vec<String>>,
    pub fences: [Option<char>; 2],
}

impl Maths {
    pub fn read(tex: &str, is_block: bool) -> Result<Self, String> {
        // A macro would last for one formula, and could make it of any length.
        let defines = ["def", "\\let", "futurelet", "command"].map(|name| format!("{name}\\"));
        if tex.len() > MAX_BYTES
            || tex.contains("command{")
            || defines.iter().any(|it| tex.contains(it))
        {
            return Err(format!("it defines a macro, or is longer than {MAX_BYTES} bytes"));
        }
        // A pair of dollars can only be within a `\text`, which the library takes as it stands.
        let text_ends = ["}", "\\text{"].into_iter().cycle();
        let tex = harmless(&tex.replace('\n', " ").replace("\\$", "\\char36 "));
        let mut pieces = tex.split('$');
        let mut tex = pieces.next().unwrap_or_default().to_owned();
        tex.extend(text_ends.zip(pieces).flat_map(<[&str; 2]>::from));

        let storage = Storage::new();
        let events_of = |tex| Parser::new(tex, &storage).map(|it| it.map(mended)).collect();
        let gathered = format!("\\begin{{gathered}}{tex}\\end{{gathered}}");
        let events: Result<Vec<_>, ParserError> = events_of(&tex);
        let events = events
            .or_else(|error| events_of(&gathered).map_err(|_| error))
            .map_err(|error| error.source().map(ToString::to_string).unwrap_or_default())?;

        let display_mode = if is_block { DisplayMode::Block } else { DisplayMode::Inline };
        let config = RenderConfig { display_mode, ..RenderConfig::default() };
        let mut mathml = String::new();
        push_mathml(&mut mathml, events.iter().cloned().map(Ok::<_, ParserError>), config)
            .map_err(|error| error.to_string())?;
        let line = Writer::rows(&events, false)?.into_iter().map(|row| row.lead).collect();
        Ok(Self {
            mathml: mathml.replace("><<", ">&lt;<"),
            line,
            rows: Writer::rows(&events, true)?,
        })
    }
}

/// The library escapes text, its own `&nbsp;` included, but not a function's name.
fn mended(event: Event) -> Event {
    match event {
        Event::Content(Content::Text("&nbsp;")) => Event::Content(Content::Text(" ")),
        Event::Content(Content::Function(name)) if name.contains(['<', '&']) => {
            Event::Content(Content::Text(name))
        }
        event => event,
    }
}

struct Writer<'a> {
    events: Peekable<std::slice::Iter<'a, Event<'a>>>,
    rows: Vec<MathsRow>,
    line: String,
    may_break: bool,
    /// The scripts and square brackets that are open. An index is set with no spaces.
    indices: usize,
    /// Where `&` has put the rows' relations.
    column: usize,
    depth: usize,
}

impl<'a> Writer<'a> {
    fn rows(events: &'a [Event<'a>], may_break: bool) -> Result<Vec<MathsRow>, String> {
        let events = events.iter().peekable();
        let (rows, line) = Default::default();
        let mut writer = Self { events, rows, line, may_break, indices: 0, column: 0, depth: 0 };
        writer.until_end();
        if writer.depth > DEEPEST {
            return Err(format!("it is nested more than {DEEPEST} deep"));
        }
        // The full stop after an array would have a row to itself.
        if writer.rows.is_empty() || !["", ".", ","].contains(&writer.line.trim()) {
            writer.end_row(MathsRow::default());
        }
        Ok(writer.rows)
    }

    fn end_row(&mut self, row: MathsRow) {
        self.rows.push(MathsRow { lead: take(&mut self.line).trim_end().into(), ..row });
    }

    fn until_end(&mut self) {
        while self.events.peek().is_some_and(|event| **event != Event::End) {
            self.element();
        }
        self.events.next();
    }

    /// What `write` writes, on one line and apart from the rest.
    fn apart(&mut self, write: impl FnOnce(&mut Self)) -> String {
        let before = take(&mut self.line);
        let could_break = replace(&mut self.may_break, false);
        write(self);
        self.may_break = could_break;
        replace(&mut self.line, before).trim().into()
    }

    fn space(&mut self) {
        if !self.line.is_empty() && !self.line.ends_with([' ', '(', '[', '{']) {
            self.line.push(' ');
        }
    }

    fn element(&mut self) {
        let Some(event) = self.events.next() else { return };
        self.depth += 1;
        match event {
            _ if self.depth > DEEPEST => {}
            Event::Content(content) => self.content(*content),
            Event::Begin(grouping) => self.group(grouping),
            Event::Script { ty, .. } => self.script(*ty),
            Event::Visual(visual) => self.visual(*visual),
            Event::Space { width: Some(width), .. } if width.value > 0.0 => self.space(),
            Event::EnvironmentFlow(EnvironmentFlow::NewLine { .. }) => match self.may_break {
                true if self.line.trim().is_empty() => self.line.clear(),
                true => self.end_row(MathsRow::default()),
                false => self.line += "; ",
            },
            Event::EnvironmentFlow(EnvironmentFlow::Alignment) if self.may_break => {
                if self.column == 0 {
                    self.column = self.line.width();
                }
                self.line.insert_str(0, &" ".repeat(self.column.saturating_sub(self.line.width())));
                self.line.push(' ');
            }
            Event::EnvironmentFlow(EnvironmentFlow::Alignment) => self.space(),
            _ => {}
        }
        // Past the limit it stays there, and nothing more is written.
        self.depth -= usize::from(self.depth <= DEEPEST);
    }

    fn content(&mut self, content: Content) {
        let plain = |sign| match sign {
            '−' => '-',
            '∗' => '*',
            '⋅' => '·',
            sign => sign,
        };
        match content {
            Content::Text(text) => {
                if text.starts_with(' ') {
                    self.space();
                }
                self.line += &text.trim_start().replace('\\', "");
            }
            Content::Number(number) => self.line += number,
            Content::Function(name) => {
                if self.line.ends_with(|c: char| c.is_alphanumeric() || c == ')' || c == ']') {
                    self.space();
                }
                self.line += name;
                self.space_before_operand();
            }
            Content::LargeOp { content, .. } => {
                self.line.push(content);
                self.space_before_operand();
            }
            Content::Ordinary { content, .. } => self.line.push(plain(content)),
            Content::BinaryOp { content, .. } => {
                let is_unary =
                    self.line.trim_end().chars().last().is_none_or(|c| "([{,=<>≤≥+-·×".contains(c));
                self.sign(&plain(content).to_string(), !is_unary);
            }
            Content::Relation { content, .. } => {
                self.sign(&String::from_utf8_lossy(content.encode_utf8_to_buf(&mut [0; 8])), true);
            }
            Content::Delimiter { content, .. } => {
                self.indices = self.indices + usize::from(content == '[');
                self.indices = self.indices.saturating_sub(usize::from(content == ']'));
                self.line.push(content);
            }
            Content::Punctuation(mark) => {
                self.line.push(mark);
                if self.indices == 0 && mark != '.' {
                    self.space();
                }
            }
        }
    }

    fn sign(&mut self, sign: &str, is_spaced: bool) {
        let is_spaced = is_spaced && self.indices == 0;
        if is_spaced {
            self.space();
        }
        self.line += sign;
        if is_spaced {
            self.space();
        }
    }

    /// Whether what comes next would be read as a factor.
    fn is_before_operand(&mut self) -> bool {
        use Content::{Function, LargeOp, Number, Ordinary, Text};
        self.events.peek().is_some_and(|event| match event {
            Event::Content(next) => {
                matches!(next, Ordinary { .. } | Number(_) | Text(_) | Function(_) | LargeOp { .. })
            }
            next => matches!(
                next,
                Event::Script { .. } | Event::Visual(_) | Event::Begin(Grouping::Normal)
            ),
        })
    }

    /// `log n`, but `max(`.
    fn space_before_operand(&mut self) {
        if self.is_before_operand() {
            self.space();
        }
    }

    fn group(&mut self, grouping: &Grouping) {
        let is_array = |event: &&Event| matches!(event, Event::Begin(inner) if !matches!(inner, Grouping::Normal | Grouping::LeftRight(..)));
        match *grouping {
            Grouping::LeftRight(open, close) if self.events.next_if(is_array).is_some() => {
                self.array([open, close]);
                self.until_end();
            }
            Grouping::LeftRight(open, close) => {
                self.line.extend(open);
                self.until_end();
                self.line.extend(close);
            }
            Grouping::Cases { left: true } => self.array([Some('{'), None]),
            Grouping::Cases { left: false } => self.array([None, Some('}')]),
            Grouping::Matrix { .. } | Grouping::Array(_) => self.array([None, None]),
            _ => self.until_end(),
        }
    }

    fn array(&mut self, fences: [Option<char>; 2]) {
        let is_in_cell = |event: &&Event| !matches!(event, Event::End | Event::EnvironmentFlow(_));
        let mut array = Vec::new();
        let mut row = Vec::new();
        loop {
            row.push(self.apart(|writer| {
                while writer.events.peek().is_some_and(is_in_cell) {
                    writer.element();
                }
            }));
            match self.events.next() {
                Some(Event::EnvironmentFlow(EnvironmentFlow::Alignment)) => {}
                Some(Event::EnvironmentFlow(_)) => array.push(take(&mut row)),
                _ => break,
            }
        }
        array.push(row);
        array.retain(|row| row.iter().any(|cell| !cell.is_empty()));
        if self.may_break {
            return self.end_row(MathsRow { array, fences, ..MathsRow::default() });
        }
        let rows: Vec<_> = array.iter().map(|row| row.join(" ")).collect();
        self.line.push(fences[0].unwrap_or('{'));
        self.line += &rows.join("; ");
        self.line.push(fences[1].unwrap_or('}'));
    }

    fn script(&mut self, kind: ScriptType) {
        let is_operator = matches!(
            self.events.peek(),
            Some(Event::Content(Content::Function(_) | Content::LargeOp { .. }))
        );
        let is_compound =
            matches!(self.events.peek(), Some(Event::Visual(_) | Event::Begin(Grouping::Normal)));
        if is_operator {
            self.space();
        }
        let base = self.apart(Self::element);
        let outer_indices = replace(&mut self.indices, 1);
        let below = (kind != ScriptType::Superscript).then(|| self.apart(Self::element));
        let above = (kind != ScriptType::Subscript).then(|| self.apart(Self::element));
        self.indices = outer_indices;
        self.line += &match (below.as_deref(), above.as_deref()) {
            (Some(from), Some(to)) if is_operator && from.contains('=') => {
                format!("{base}[{from}..{to}]")
            }
            (None, Some("⏞")) | (Some("⏟"), None) => format!("({base})"),
            (None, Some(mark)) if accent(mark).is_some() => {
                base.chars().flat_map(|c| [Some(c), accent(mark)]).flatten().collect()
            }
            _ => {
                let is_sum =
                    is_compound && base.contains([' ', '/', '+', '-']) && !base.ends_with(')');
                let base = if is_sum { format!("({base})") } else { base };
                base + &below.as_deref().map(lowered).unwrap_or_default()
                    + &above.as_deref().map(raised).unwrap_or_default()
            }
        };
        if is_operator {
            self.space_before_operand();
        }
    }

    fn visual(&mut self, visual: Visual) {
        let first = self.apart(Self::element);
        let text = match visual {
            Visual::Negation => return self.sign(&format!("{first}\u{338}"), true),
            Visual::SquareRoot => format!("√{}", factor(first)),
            Visual::Root => format!("{}^(1/{})", factor(first), factor(self.apart(Self::element))),
            Visual::Fraction(Some(bar)) if bar.value == 0.0 => {
                format!("{first} choose {}", self.apart(Self::element))
            }
            Visual::Fraction(_) => {
                format!("{}/{}", factor(first), factor(self.apart(Self::element)))
            }
        };
        let opens = |event: &&Event| {
            matches!(
                event,
                Event::Begin(_)
                    | Event::Content(Content::Delimiter { ty: DelimiterType::Open, .. })
            )
        };
        let is_factor = self.is_before_operand() || self.events.peek().is_some_and(opens);
        let follows_digit =
            self.line.ends_with(|c: char| c.is_ascii_digit()) && visual != Visual::SquareRoot;
        self.line += &if is_factor || follows_digit { format!("({text})") } else { text };
    }
}

/// In brackets, unless it is one number or letter.
fn factor(text: String) -> String {
    let is_single = text.chars().count() == 1 || text.chars().all(|c| c.is_ascii_digit());
    if is_single { text } else { format!("({text})") }
}

fn accent(mark: &str) -> Option<char> {
    match mark {
        "^" => Some('\u{302}'),
        "~" => Some('\u{303}'),
        "‾" | "¯" => Some('\u{305}'),
        "˙" => Some('\u{307}'),
        "→" => Some('\u{20d7}'),
        _ => None,
    }
}
