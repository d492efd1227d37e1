//! A lesson's text and questions as HTML, with a measure of the room that they take.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::styles::{code_line, styled};
use crate::export::markup::escaped;
use crate::lesson::{
    Alignment, Block, Maths, MathsRow, Page, Question, QuestionKind, RichText, Snippet, Span,
    with_details_open,
};
use crate::named::Named;
use crate::scene::Language;
use crate::text::{Ink, phrase};

/// Heights as `page.css` sets them, in lines of running text.
mod height {
    pub const SLIDE: f64 = 20.5;
    pub const GAP: f64 = 0.5;
    pub const MATHS_ROW: f64 = 1.4;
    pub const TABLE_ROW: f64 = 1.3;
    pub const CODE_LINE: f64 = 0.8;
    pub const CODE_PADDING: f64 = 1.3;
    pub const LANGUAGE_BUTTONS: f64 = 1.5;
    pub const CHOICE_PADDING: f64 = 0.5;
    pub const NUMBER_FIELD: f64 = 2.2;
}

pub struct Prose {
    html: String,
    language: Language,
    /// The clicks that have yet to be spent on opening a `<details>`.
    clicks: usize,
    /// The characters in each paragraph.
    paragraphs: Vec<usize>,
    /// The height of what does not wrap, such as code, in lines of running text.
    fixed_lines: f64,
}

impl Prose {
    /// Empty text, which will show code in `language`, and have its first `open_details_count` closed
    /// `<details>` opened.
    pub fn new(language: Language, open_details_count: usize) -> Self {
        Self {
            html: String::new(),
            language,
            clicks: open_details_count,
            paragraphs: Vec::new(),
            fixed_lines: 0.0,
        }
    }

    pub fn bytes(&self) -> usize {
        self.html.len()
    }

    /// Adds a page's text, and its question as yet unanswered.
    pub fn add_unanswered_page(&mut self, page: &Page) {
        self.passage(&page.prose);
        if let Some(question) = &page.question {
            self.form(question);
        }
    }

    /// Adds the question with its right answer, and the text that follows it.
    pub fn add_answered_question(&mut self, question: &Question) {
        self.element(r#"<p class="prompt">"#, &question.prompt, "</p>");
        for answer in question.answers.iter().filter(|answer| answer.is_right) {
            self.element(r#"<p class="answer Good"><b>Answer:</b> "#, &answer.label, "</p>");
            self.passage(&answer.reply);
        }
        self.passage(&question.sequel);
    }

    /// Adds `text` as a quotation, set apart from the page's own words.
    pub fn aside(&mut self, text: &str) {
        self.element("<blockquote>", &Ink::Plain.of(text).into(), "</blockquote>");
    }

    /// The text in a type small enough to fit a 16:9 slide. Text too long even for the smallest
    /// scrolls, and prints on to another page.
    pub fn column(&self, is_beside_boards: bool) -> String {
        /// In `rem`. The first is for text that has the slide to itself.
        const SIZES: [f64; 6] = [1.2, 1.0, 0.9, 0.8, 0.7, 0.6];
        let (sizes, letters_in_a_line) =
            if is_beside_boards { (&SIZES[1..], 36.0) } else { (&SIZES[..], 80.0) };
        let fits = |&size: &f64| {
            let lines =
                |&length: &usize| (length as f64 * size / letters_in_a_line).ceil() + height::GAP;
            let lines = self.paragraphs.iter().map(lines).sum::<f64>() + self.fixed_lines;
            lines * size <= height::SLIDE
        };
        let size = sizes.iter().copied().find(fits).unwrap_or(SIZES[SIZES.len() - 1]);
        format!(r#"<div class="prose" style="--size:{size}rem">{}</div>"#, self.html)
    }

    /// Adds `text` between the tags `start` and `end`, and notes its length for choosing the type
    /// size.
    fn element(&mut self, start: &str, text: &RichText, end: &str) {
        self.html += &format!("{start}{}{end}\n", inline(text));
        self.paragraphs.push(text.to_string().chars().count());
    }

    fn enclosed(&mut self, start: &str, blocks: &[Block], end: &str) {
        self.html += start;
        self.blocks(blocks);
        self.html += end;
    }

    /// Adds `blocks`, with as many `<details>` open as there are clicks left.
    fn passage(&mut self, blocks: &[Block]) {
        let blocks = with_details_open(blocks, &mut self.clicks);
        self.blocks(&blocks);
    }

    fn blocks(&mut self, blocks: &[Block]) {
        for block in blocks {
            match block {
                Block::Paragraph(text) => self.element("<p>", text, "</p>"),
                Block::Heading(text) => self.element("<h3>", text, "</h3>"),
                Block::Quote(inner) => self.enclosed("<blockquote>", inner, "</blockquote>"),
                Block::Details(details) => {
                    self.html += if details.is_open { "<details open>" } else { "<details>" };
                    self.element("<summary>", &details.summary, "</summary>");
                    self.enclosed("", &details.body, "</details>");
                }
                Block::List { first_number, items } => {
                    let start = first_number.map(|first| format!(r#"<ol start="{first}">"#));
                    self.html += start.as_deref().unwrap_or("<ul>");
                    items.iter().for_each(|item| self.enclosed("<li>", item, "</li>"));
                    self.html += if start.is_some() { "</ol>" } else { "</ul>" };
                }
                Block::Code(snippets) => self.code(snippets),
                Block::Table { alignments, rows } => self.table(rows, alignments),
                Block::Maths(maths) => self.maths(maths),
                Block::Rule => self.element("<hr>", &RichText::default(), ""),
            }
        }
    }

    /// Adds a formula. MathML does not wrap, so a wide formula is set smaller.
    fn maths(&mut self, maths: &Maths) {
        const EMS_TO_A_LETTER: f64 = 0.58;
        let widest_row = maths.rows.iter().map(width_in_letters).fold(1, usize::max);
        let ems = EMS_TO_A_LETTER * widest_row as f64;
        self.html += &format!(
            r#"<div style="container-type:inline-size"><div style="font-size:clamp(10px,100cqw/{ems:.1},1em)">{}</div></div>"#,
            maths.mathml
        );
        let rows = maths.rows.iter().map(|row| row.array.len().max(1));
        self.fixed_lines += height::MATHS_ROW * rows.sum::<usize>() as f64 + height::GAP;
    }

    fn table(&mut self, rows: &[Vec<RichText>], alignments: &[Alignment]) {
        self.html += "<table>";
        for (index, row) in rows.iter().enumerate() {
            let tag = if index == 0 { "th" } else { "td" };
            let cell = |(cell, alignment): (&RichText, &Alignment)| {
                let style = match alignment {
                    Alignment::None | Alignment::Left => "",
                    Alignment::Center => r#" style="text-align:center""#,
                    Alignment::Right => r#" style="text-align:right""#,
                };
                format!("<{tag}{style}>{}</{tag}>", inline(cell))
            };
            let cells: String = row.iter().zip(alignments).map(cell).collect();
            self.html += &format!("<tr>{cells}</tr>\n");
        }
        self.html += "</table>";
        self.fixed_lines += height::TABLE_ROW * rows.len() as f64;
    }

    /// Adds a block of code. One in several languages gets a button for each.
    fn code(&mut self, snippets: &[Snippet]) {
        let chosen = Snippet::choose(snippets, self.language);
        let languages = snippets.iter().filter_map(|snippet| snippet.language);
        self.html += r#"<div class="code">"#;
        for language in languages.filter(|_| snippets.len() > 1) {
            let name = language.name();
            let title = language.title();
            let is_chosen = chosen.language == Some(language);
            self.html += &format!(
                r#"<button type="button" name="language" value="{name}" aria-pressed="{is_chosen}">{title}</button>"#
            );
        }
        for snippet in snippets {
            let lines: String = snippet.lines.iter().map(|line| code_line(line, "")).collect();
            let hidden = if snippet.language == chosen.language { "" } else { " hidden" };
            let language = snippet.language.map_or("", |language| language.name());
            self.html += &format!(r#"<pre data-language="{language}"{hidden}>{lines}</pre>"#);
        }
        self.html += "</div>\n";
        let longest = snippets.iter().map(|snippet| snippet.lines.len()).max().unwrap_or(0);
        let buttons = if snippets.len() > 1 { height::LANGUAGE_BUTTONS } else { 0.0 };
        self.fixed_lines += height::CODE_LINE * longest as f64 + buttons + height::CODE_PADDING;
    }

    /// Adds `question` as a form for the reader to answer, with a hidden reply to each wrong
    /// answer. The page's script knows an answer by its number: the one typed, or its place among
    /// the choices.
    fn form(&mut self, question: &Question) {
        const LETTERS_OF_A_REPLY: usize = 110;
        let answers = || question.answers.iter().enumerate();
        let number = |index: usize| match question.answers[index].number() {
            Some(number) if question.kind == QuestionKind::Number => number.to_string(),
            _ => (index + 1).to_string(),
        };
        let right = answers().filter(|(_, answer)| answer.is_right);
        let right: Vec<_> = right.map(|(index, _)| number(index)).collect();
        self.html += &format!(r#"<form data-right="{}">"#, right.join(" "));
        self.element(r#"<p class="prompt">"#, &question.prompt, "</p>");
        if question.kind == QuestionKind::Choice {
            for (index, answer) in answers() {
                let number = number(index);
                let key = question.choice_key(index).unwrap_or_default();
                let marker = question.choice_marker(index);
                let start = format!(
                    r#"<button class="choice" value="{number}" data-key="{key}"><b>{marker}</b> <span>"#
                );
                self.element(&start, &answer.label, "</span></button>");
                self.fixed_lines += height::CHOICE_PADDING;
            }
        } else {
            self.html += r#"<div class="field"><input aria-label="Your answer" placeholder="A number" autocomplete="off" enterkeyhint="done"> <button>Check</button></div>"#;
            self.fixed_lines += height::NUMBER_FIELD;
        }
        self.html += r#"<div class="replies">"#;
        if question.kind == QuestionKind::Number {
            self.reply("unreadable", &[Block::paragraph("Type a whole number.".into())]);
        }
        let reply_to =
            |listed| question.reply_to_wrong_answer(phrase![Ink::Bad.of("No."), " "], listed);
        for (index, _) in answers().filter(|(_, answer)| !answer.is_right) {
            self.reply(&number(index), &reply_to(Some(index)));
        }
        self.reply("any", &reply_to(None));
        self.html += "</div></form>";
        // Room is kept for whichever reply comes to be shown.
        self.paragraphs.push(LETTERS_OF_A_REPLY);
    }

    /// Adds the reply to the answer `to`. It is hidden until that is given, and so is not measured.
    fn reply(&mut self, to: &str, blocks: &[Block]) {
        let open_details_count = 0;
        let mut reply = Self::new(self.language, open_details_count);
        reply.blocks(blocks);
        self.html += &format!(r#"<div class="reply" data-to="{to}" hidden>{}</div>"#, reply.html);
    }
}

/// About how wide a row of a formula is: its text, and the widest cell of each column of its array.
fn width_in_letters(row: &MathsRow) -> usize {
    const COLUMN_GAP: usize = 2;
    let mut column_widths = Vec::new();
    for cells in &row.array {
        column_widths.resize(column_widths.len().max(cells.len()), 0);
        for (column, cell) in cells.iter().enumerate() {
            column_widths[column] = column_widths[column].max(cell.chars().count() + COLUMN_GAP);
        }
    }
    row.lead.chars().count() + column_widths.iter().sum::<usize>()
}

/// `text` as HTML, in which an address that is simply written out is a link.
fn inline(text: &RichText) -> String {
    let mut html = String::new();
    for span in &text.0 {
        html += &match span {
            Span::Words(ink, words) if !matches!(ink, Ink::Code | Ink::Struck) => {
                with_links(*ink, words)
            }
            _ => span_html(span),
        };
    }
    html
}

/// `span` as HTML. An address among its words stays text, as it must in the label of a link.
fn span_html(span: &Span) -> String {
    match span {
        Span::Words(Ink::Struck, words) => format!("<del>{}</del>", escaped(words)),
        Span::Maths(Ink::Struck, maths) => format!("<del>{}</del>", escaped(&maths.line)),
        Span::Maths(_, maths) => maths.mathml.clone(),
        Span::Link { label, address } if is_safe(address) && !label.is_empty() => {
            link(address, &label.0.iter().map(span_html).collect::<String>())
        }
        _ => styled(&span.into()),
    }
}

/// `words` as HTML, in which an address that is simply written out is a link.
fn with_links(ink: Ink, words: &str) -> String {
    static ADDRESS: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"https?://[!-~]*([\w/=]|\(\w*\))").expect("it is tested"));
    let mut html = String::new();
    let mut addresses = ADDRESS.find_iter(words).map(|address| address.as_str());
    for plain in ADDRESS.split(words) {
        html += &styled(&ink.of(plain));
        html.extend(addresses.next().map(|address| link(address, &escaped(address))));
    }
    html
}

/// Whether `address` is a web page, an email, or a file beside this one. No other scheme is followed.
fn is_safe(address: &str) -> bool {
    let address = address.trim_start().to_ascii_lowercase().replace('\\', "/");
    match address.split(['/', '?', '#']).next().and_then(|start| start.split_once(':')) {
        Some((scheme, _)) => ["http", "https", "mailto"].contains(&scheme),
        None => !address.starts_with("//"),
    }
}

/// A link. On paper its address follows it, unless it is "bare": its label is that address.
fn link(address: &str, label: &str) -> String {
    let address = escaped(address);
    let class = if address == label { r#" class="bare""# } else { "" };
    let target = if address.starts_with('#') { "" } else { r#" target="_blank" rel="noopener""# };
    format!(r#"<a href="{address}"{class}{target}>{label}</a>"#)
}
