//! TeX as MathML for the web page, and as plain Unicode for the terminal.

mod unicode;

use std::error::Error;

use pulldown_latex::config::DisplayMode;
use pulldown_latex::event::Content::{Function, Text};
use pulldown_latex::event::Event;
use pulldown_latex::{Parser, ParserError, RenderConfig, Storage, push_mathml};

use super::verbatim::is_escaped;
use crate::text::harmless;

/// The library and [`unicode`] both recurse.
const MAX_BYTES: usize = 4000;
const MAX_GROUPS_AND_COMMANDS: usize = 300;
/// Macros would get round those limits, and the library panics on a bad number after the others.
const UNSUPPORTED: [&str; 7] =
    ["\\def", "\\let", "\\futurelet", "command", "\\char", "{alignat", "{alignedat"];
/// What is typed, and a spelling that the library sets rightly.
const SPELLINGS: [(&str, &str); 9] = [
    (":=", "≔"),
    ("{,}", "\\text{,}"),
    ("\\boxed", ""),
    ("\\nonumber", ""),
    ("\\notag", ""),
    ("\\operatorname*", "\\operatorname"),
    ("{equation}", "{gathered}"),
    ("{equation*}", "{gathered}"),
    ("{displaymath}", "{gathered}"),
];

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
    /// Typesets `tex`, for a line of its own if it `is_block`, or says why that cannot be done.
    pub fn read(tex: &str, is_block: bool) -> Result<Self, String> {
        if tex.len() > MAX_BYTES || tex.matches(['{', '\\']).count() > MAX_GROUPS_AND_COMMANDS {
            return Err("it is too long".into());
        }
        if let Some(command) = UNSUPPORTED.iter().find(|command| tex.contains(**command)) {
            return Err(format!("{command} is not supported"));
        }
        let tex = respelt_for_parser(tex);
        // Outside an environment, a line break is an error.
        let gathered = format!("\\begin{{gathered}}{tex}\\end{{gathered}}");
        let storage = Storage::new();
        let parse = |tex| Parser::new(tex, &storage).collect::<Result<Vec<_>, _>>();
        let cause =
            |error: ParserError| error.source().map(ToString::to_string).unwrap_or_default();
        let events = parse(&tex).or_else(|_| parse(&gathered)).map_err(cause)?;
        let words = events.iter().map(unescaped_words).collect::<Result<Vec<_>, _>>()?;
        let events: Vec<_> = events.into_iter().zip(&words).map(reworded).collect();

        let display_mode = if is_block { DisplayMode::Block } else { DisplayMode::Inline };
        let config = RenderConfig { display_mode, ..RenderConfig::default() };
        let mut mathml = String::new();
        push_mathml(&mut mathml, events.iter().cloned().map(Ok::<_, ParserError>), config)
            .map_err(|error| error.to_string())?;
        // The library leaves the operator `<` unescaped.
        let mathml = mathml.replace("><<", ">&lt;<");
        // Its bar is one letter wide, whatever is under it. The page's style draws a whole one.
        let mathml = mathml.replace("<mi>‾</mi></mover>", "<mi class=\"overline\"></mi></mover>");
        Ok(Self { mathml, line: unicode::line(&events), rows: unicode::rows(&events) })
    }
}

/// The `%` comment on a line of TeX.
pub fn comment_in(line: &str) -> Option<&str> {
    let (start, _) = line.match_indices('%').find(|&(offset, _)| {
        let before = &line[..offset];
        // A `\text` is still open if no `}` comes after it.
        let is_in_text = before.rfind("\\text") > before.rfind('}');
        !is_escaped(line, offset) && !is_in_text
    })?;
    Some(&line[start..]).filter(|comment| !comment[1..].trim().is_empty())
}

/// `tex` with all that `pulldown_latex` would misread or refuse respelt or left out.
fn respelt_for_parser(tex: &str) -> String {
    let lines: Vec<_> =
        tex.lines().map(|line| harmless(&line.replace(char::is_whitespace, " "))).collect();
    let mut tex = lines.join("\n");
    for (typed, wanted) in SPELLINGS {
        tex = tex.replace(typed, wanted);
    }
    // Equations have no numbers here, so a label has nothing to name.
    while let Some((before, after)) = tex.split_once("\\label{") {
        tex = before.to_owned() + after.split_once('}').map_or(after, |(_, rest)| rest);
    }
    // The library reads no maths inside `\text`, so `\text{if $x$}` becomes `\text{if }x\text{}`.
    while !tex.contains("\\$") && tex.contains('$') {
        tex = tex.replacen('$', "}", 1).replacen('$', "\\text{", 1);
    }
    tex
}

/// The words of a `\text` or an `\operatorname`, with the escapes that the library leaves in them
/// resolved: `R&D` for `R\&D`. Empty for any other event.
fn unescaped_words(event: &Event) -> Result<String, String> {
    let Event::Content(Text(typed) | Function(typed)) = event else { return Ok(String::new()) };
    // The library writes this for `~`, and then escapes it.
    let typed = typed.replace("&nbsp;", " ");
    let mut words = String::new();
    let mut letters = typed.chars();
    while let Some(letter) = letters.next() {
        words.push(match letter {
            '~' => ' ',
            '\\' => match letters.next() {
                Some(',' | ';' | ':' | ' ') => ' ',
                Some(sign @ ('&' | '%' | '$' | '#' | '_' | '{' | '}')) => sign,
                _ => return Err("a command inside text is not supported".into()),
            },
            _ => letter,
        });
    }
    Ok(words)
}

/// `event` with `words`, its [`unescaped_words`], in place of the text that was typed.
fn reworded<'a>((event, words): (Event<'a>, &'a String)) -> Event<'a> {
    match event {
        // The library escapes text, but not a function's name.
        Event::Content(Function(_)) if !words.contains(['<', '&']) => {
            Event::Content(Function(words))
        }
        Event::Content(Function(_) | Text(_)) => Event::Content(Text(words)),
        other => other,
    }
}
