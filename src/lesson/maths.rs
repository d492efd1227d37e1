//! TeX as MathML for the web page, and as plain Unicode for the terminal.

use std::error::Error;
use std::iter::Peekable;
use std::mem::{replace, take};

use pulldown_latex::config::DisplayMode;
use pulldown_latex::event::Content::{self, Function, LargeOp, Number, Ordinary, Text};
use pulldown_latex::event::{EnvironmentFlow, Event, Grouping, ScriptType, Visual};
use pulldown_latex::{Parser, ParserError, RenderConfig, Storage, push_mathml};

use crate::text::{harmless, lowered, raised};

/// The library and [`Writer`] both recurse.
const MAX_BYTES: usize = 4000;
const MAX_GROUPS_AND_COMMANDS: usize = 300;
/// Macros would get round those limits, and the library panics on a bad number after the others.
const UNSUPPORTED: [&str; 7] =
    ["\\def", "\\let", "\\futurelet", "command", "\\char", "{alignat", "{alignedat"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Maths {
    pub mathml: String,
    /// All of it on one line.
    pub line: String,
    /// The same, for a place of its own.
    pub rows: Vec<MathsRow>,
}

/// Some text, and then perhaps cases or a matrix, between its brackets.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MathsRow {
    pub lead: String,
    pub array: Vec<Vec<String>>,
    pub brackets: [Option<char>; 2],
}

impl Maths {
    pub fn read(tex: &str, is_block: bool) -> Result<Self, String> {
        if tex.len() > MAX_BYTES || tex.matches(['{', '\\']).count() > MAX_GROUPS_AND_COMMANDS {
            return Err("it is too long".into());
        }
        if let Some(command) = UNSUPPORTED.iter().find(|command| tex.contains(**command)) {
            return Err(format!("{command} is not supported"));
        }
        let tex = as_the_library_wants(tex);
        // Outside an environment, a line break is an error.
        let gathered = format!("\\begin{{gathered}}{tex}\\end{{gathered}}");
        let storage = Storage::new();
        let parse = |tex| Parser::new(tex, &storage).collect::<Result<Vec<_>, _>>();
        let cause =
            |error: ParserError| error.source().map(ToString::to_string).unwrap_or_default();
        let events = parse(&tex).or_else(|_| parse(&gathered)).map_err(cause)?;
        let events: Vec<_> = events.into_iter().map(mended).collect();

        let display_mode = if is_block { DisplayMode::Block } else { DisplayMode::Inline };
        let config = RenderConfig { display_mode, ..RenderConfig::default() };
        let mut mathml = String::new();
        push_mathml(&mut mathml, events.iter().cloned().map(Ok::<_, ParserError>), config)
            .map_err(|error| error.to_string())?;
        let line = Writer::rows(&events, false).into_iter().map(|row| row.lead).collect();
        let rows = Writer::rows(&events, true);
        Ok(Self { mathml: mathml.replace("><<", ">&lt;<"), line, rows })
    }
}

fn as_the_library_wants(tex: &str) -> String {
    let lines: Vec<_> =
        tex.lines().map(|line| harmless(&line.replace(char::is_whitespace, " "))).collect();
    let mut tex = lines.join("\n").replace(":=", "≔").replace("\\boxed", "");
    // It takes a `\text` as it stands, dollars and all.
    while !tex.contains("\\$") && tex.contains('$') {
        tex = tex.replacen('$', "}", 1).replacen('$', "\\text{", 1);
    }
    tex
}

/// The library escapes text, its own `&nbsp;` included, but not a function's name.
fn mended(event: Event) -> Event {
    match event {
        Event::Content(Text("&nbsp;")) => Event::Content(Text(" ")),
        Event::Content(Function(name)) if name.contains(['<', '&']) => Event::Content(Text(name)),
        event => event,
    }
}

struct Writer<'a> {
    events: Peekable<std::slice::Iter<'a, Event<'a>>>,
    rows: Vec<MathsRow>,
    line: String,
    may_break: bool,
}

impl<'a> Writer<'a> {
    fn rows(events: &'a [Event<'a>], may_break: bool) -> Vec<MathsRow> {
        let events = events.iter().peekable();
        let mut writer = Self { events, rows: Vec::new(), line: String::new(), may_break };
        writer.until_end();
        writer.end_row(Vec::new(), [None, None]);
        writer.rows
    }

    fn end_row(&mut self, array: Vec<Vec<String>>, brackets: [Option<char>; 2]) {
        let lead = take(&mut self.line).trim().to_owned();
        // The full stop after an array would have a row to itself.
        if !array.is_empty() || !["", ".", ","].contains(&lead.as_str()) {
            self.rows.push(MathsRow { lead, array, brackets });
        }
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

    fn space_if(&mut self, is_wanted: bool) {
        if is_wanted && !self.line.is_empty() && !self.line.ends_with([' ', '(', '[', '{']) {
            self.line.push(' ');
        }
    }

    /// Whether what comes next is a factor, as in `log n` and not in `max(`.
    fn is_before_factor(&mut self) -> bool {
        self.events.peek().is_some_and(|event| match event {
            Event::Content(
                Ordinary { .. } | Number(_) | Text(_) | Function(_) | LargeOp { .. },
            ) => true,
            other => matches!(
                other,
                Event::Script { .. } | Event::Visual(_) | Event::Begin(Grouping::Normal)
            ),
        })
    }

    fn element(&mut self) {
        let is_operator =
            |event| matches!(event, Some(&Event::Content(Function(_) | LargeOp { .. })));
        let event = self.events.next();
        let is_script = matches!(event, Some(Event::Script { .. }));
        let is_operator = is_operator(if is_script { self.events.peek().copied() } else { event });
        self.space_if(
            is_operator && self.line.ends_with(|c: char| c.is_alphanumeric() || ")]".contains(c)),
        );
        match event {
            Some(Event::Content(content)) => self.content(*content),
            Some(Event::Begin(grouping)) => self.group(grouping),
            Some(Event::Script { ty, .. }) => self.script(*ty),
            Some(Event::Visual(visual)) => self.visual(*visual),
            Some(Event::Space { width, .. }) => {
                self.space_if(width.is_some_and(|it| it.value > 0.0))
            }
            Some(Event::EnvironmentFlow(EnvironmentFlow::NewLine { .. })) => match self.may_break {
                true => self.end_row(Vec::new(), [None, None]),
                false => self.line += "; ",
            },
            Some(Event::EnvironmentFlow(_)) => self.space_if(true),
            _ => {}
        }
        let is_applied = is_operator && self.is_before_factor();
        self.space_if(is_applied);
    }

    fn content(&mut self, content: Content) {
        let is_in_index = self.line.rfind('[') > self.line.rfind([']', ')']);
        let last = self.line.trim_end().chars().last();
        let is_infix = !is_in_index && last.is_some_and(|c| !"([{,=<>≤≥+-·×".contains(c));
        let (text, is_spaced) = match content {
            Text(text) => (text.replace('\\', ""), false),
            Number(text) | Function(text) => (text.into(), false),
            Content::BinaryOp { content, .. } => (content.into(), is_infix && content != '/'),
            Content::Relation { content, .. } => (
                String::from_utf8_lossy(content.encode_utf8_to_buf(&mut [0; 8])).into(),
                !is_in_index,
            ),
            Content::Punctuation(',') if !is_in_index => (", ".into(), false),
            Ordinary { content, .. }
            | LargeOp { content, .. }
            | Content::Delimiter { content, .. }
            | Content::Punctuation(content) => (content.into(), false),
        };
        self.space_if(is_spaced || text.starts_with(' '));
        self.line += &text.trim_start().replace('−', "-").replace('∗', "*").replace('⋅', "·");
        self.space_if(is_spaced);
    }

    fn group(&mut self, grouping: &Grouping) {
        let is_array = |event: &&Event| {
            matches!(event, Event::Begin(Grouping::Matrix { .. } | Grouping::Array(_)))
        };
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
            Grouping::Cases { .. } => self.array([Some('{'), None]),
            Grouping::Matrix { .. } | Grouping::Array(_) => self.array([None, None]),
            _ => self.until_end(),
        }
    }

    fn array(&mut self, brackets: [Option<char>; 2]) {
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
                _ => break array.push(row),
            }
        }
        array.retain(|row| row.iter().any(|cell| !cell.is_empty()));
        if self.may_break {
            return self.end_row(array, brackets);
        }
        let rows: Vec<_> = array.iter().map(|row| row.join(" ")).collect();
        self.line.push(brackets[0].unwrap_or('{'));
        self.line += &rows.join("; ");
        self.line.push(brackets[1].unwrap_or('}'));
    }

    fn script(&mut self, kind: ScriptType) {
        let is_sum = matches!(self.events.peek(), Some(Event::Content(LargeOp { .. })));
        let base = self.apart(Self::element);
        let is_compound = base.contains([' ', '/']) && !base.ends_with(')');
        self.line += &if is_compound { format!("({base})") } else { base };
        // After a square bracket, nothing is spaced.
        let mut index = || {
            self.apart(|writer| {
                writer.line.push('[');
                writer.element();
            })
            .split_off(1)
        };
        let scripts = match kind {
            ScriptType::Subscript => lowered(&index()),
            ScriptType::Superscript => raised(&index()),
            ScriptType::SubSuperscript if is_sum => format!("[{}..{}]", index(), index()),
            ScriptType::SubSuperscript => lowered(&index()) + &raised(&index()),
        };
        self.line += &scripts;
    }

    fn visual(&mut self, visual: Visual) {
        let first = self.apart(Self::element);
        let mut second = || self.apart(Self::element);
        let text = match visual {
            Visual::Negation => return self.line += &format!(" {first}\u{338} "),
            Visual::SquareRoot => format!("√{}", factor(first)),
            Visual::Root => format!("{}^(1/{})", factor(first), factor(second())),
            Visual::Fraction(Some(bar)) if bar.value == 0.0 => {
                format!("{} choose {}", factor(first), factor(second()))
            }
            Visual::Fraction(_) => format!("{}/{}", factor(first), factor(second())),
        };
        let opens = |event: &&Event| {
            matches!(
                event,
                Event::Begin(_) | Event::Content(Content::Delimiter { content: '(', .. })
            )
        };
        let is_factor = self.is_before_factor()
            || self.events.peek().is_some_and(opens)
            || self.line.ends_with(|c: char| c.is_ascii_digit());
        self.line += &if is_factor { format!("({text})") } else { text };
    }
}

/// In brackets, unless it is one number or letter.
fn factor(text: String) -> String {
    let is_single = text.chars().count() == 1 || text.chars().all(|c| c.is_ascii_digit());
    if is_single { text } else { format!("({text})") }
}
