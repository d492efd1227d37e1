//! HTML in a lecture. Its tags become the Markdown that they stand for, or nothing.
//!
//! The parser would take a whole block of HTML as one piece, and read no Markdown in it. So
//! [`guarded`] makes each such line running text, and every tag arrives as an event of its own.
//! [`translate`] then applies these rules to those that [`HtmlTag::is_real`] accepts:
//!
//! | Rule | Example | Becomes |
//! |---|---|---|
//! | a pair | `<b>x</b>`, `<a href="…">x</a>` | `**x**`, `[x](…)` |
//! | a block | `<p>`, `<br>`, `<li>` | a line break, and for an item a bullet |
//! | a picture | `<img src="…" alt="x">` | `![x](…)` |
//! | a fold | `<details>`, `</summary>` | a [`DetailsTag`], for the typesetter |
//! | any other | `<span style="…">` | nothing; the words in it stay |

use std::collections::HashSet;

use pulldown_cmark::{Event, LinkType, Tag};

use super::details::DetailsTag;
use super::html_tag::{HtmlTag, without_tags};
use super::node::Node;
use super::verbatim::GUARD;

/// Pairs nest no deeper than this, since the typesetter recurses.
const MAX_OPEN_PAIRS: usize = 8;

/// `text` with a [`GUARD`] before each tag that starts a line, an item or a quotation, so that the
/// parser takes the line as running text, not as a block of HTML. Comments and `<pre>` are left,
/// since the parser should read no Markdown in those.
pub fn guarded(text: &str) -> String {
    let is_block_marker = |c: char| c.is_ascii_digit() || " \t>*+-.)".contains(c);
    let mut guarded = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        let words = line.trim_start_matches(is_block_marker);
        let stays_html_block =
            ["<!--", "<pre>", "<pre "].iter().any(|start| words.starts_with(start));
        guarded += &line[..line.len() - words.len()];
        if words.starts_with('<') && !stays_html_block {
            guarded.push(GUARD);
        }
        guarded += words;
    }
    guarded
}

/// The code in a `<pre>`.
pub fn preformatted(html: &str) -> String {
    let code = without_tags(html).replace("&lt;", "<").replace("&gt;", ">");
    code.replace("&quot;", "\"").replace("&amp;", "&").trim_matches('\n').into()
}

/// The opening tag of a pair, whose closing tag has yet to come.
struct OpenPair<'a> {
    name: String,
    /// The Markdown that it stands for, as yet with nothing in it.
    node: Node<'a>,
    /// The index of the first node inside it.
    start: usize,
}

/// `nodes` with their tags turned into Markdown. `closed` holds the names of the file's closing tags.
pub fn translate<'a>(nodes: Vec<Node<'a>>, closed: &HashSet<String>) -> Vec<Node<'a>> {
    let mut done = Vec::with_capacity(nodes.len());
    let mut open: Vec<OpenPair> = Vec::new();
    for node in nodes {
        let tag = match &node.event {
            Event::InlineHtml(html) if html.to_lowercase().starts_with("<!doctype") => continue,
            Event::InlineHtml(html) => HtmlTag::at_start_of(html),
            _ => None,
        };
        // The tag of a note that was never closed stays, as that note's marker.
        let Some(tag) = tag.filter(|tag| tag.is_real(closed) && !tag.is_note()) else {
            done.push(node);
            continue;
        };
        if let Some(pair) = open.pop_if(|pair| tag.is_closing && pair.name == tag.name) {
            let inside = done.split_off(pair.start);
            done.push(pair.closed(inside, node.span.end));
        }
        done.extend(stand_ins(&tag, &node));
        if let Some(event) = pair_event(&tag).filter(|_| open.len() < MAX_OPEN_PAIRS) {
            let node = node.recast(event, Vec::new());
            open.push(OpenPair { name: tag.name, node, start: done.len() });
        }
    }
    done
}

impl<'a> OpenPair<'a> {
    /// The pair's finished node, which holds `inside` and ends at the offset `end`.
    fn closed(self, inside: Vec<Node<'a>>, end: usize) -> Node<'a> {
        let mut node = self.node;
        node.span.end = end;
        match &mut node.event {
            Event::Code(code) => {
                *code = inside.iter().map(Node::literal).collect::<String>().into()
            }
            _ => node.children = inside,
        }
        node
    }
}

/// The Markdown for the element that `tag` opens, such as strong text for `<b>`. `None` if it has
/// none.
fn pair_event<'a>(tag: &HtmlTag) -> Option<Event<'a>> {
    let markdown = match tag.name.as_str() {
        _ if tag.is_closing => return None,
        "code" | "kbd" | "tt" => return Some(Event::Code("".into())),
        "b" | "strong" | "mark" | "summary" => Tag::Strong,
        "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => Tag::Strong,
        "i" | "em" | "u" | "var" => Tag::Emphasis,
        "s" | "del" | "strike" => Tag::Strikethrough,
        "sub" => Tag::Subscript,
        "sup" => Tag::Superscript,
        "a" => {
            let dest_url = tag.attribute("href")?.into();
            Tag::Link { link_type: LinkType::Inline, dest_url, title: "".into(), id: "".into() }
        }
        _ => return None,
    };
    Some(Event::Start(markdown))
}

/// The Markdown nodes that replace `tag` itself, which was read from `node`: a line break for
/// `<p>`, a bullet for `<li>`, an image for `<img>`, and for most tags nothing.
fn stand_ins<'a>(tag: &HtmlTag, node: &Node<'a>) -> Vec<Node<'a>> {
    let leaf = |event| node.recast(event, Vec::new());
    let mut nodes = Vec::new();
    nodes.extend(DetailsTag::of(tag).map(|details| leaf(details.event())));
    if tag.is_block() {
        nodes.push(leaf(Event::HardBreak));
    }
    match tag.name.as_str() {
        "td" | "th" if tag.is_closing => nodes.push(leaf(Event::Text(" │ ".into()))),
        "li" if !tag.is_closing => nodes.push(leaf(Event::Text("• ".into()))),
        _ if tag.is_picture() && !tag.is_closing => {
            let dest_url = tag.attribute("src").unwrap_or(tag.name.clone()).into();
            let (title, id) = ("".into(), "".into());
            let image = Tag::Image { link_type: LinkType::Inline, dest_url, title, id };
            let words = tag.attribute("alt").map(|words| leaf(Event::Text(words.into())));
            nodes.push(node.recast(Event::Start(image), Vec::from_iter(words)));
        }
        _ => {}
    }
    nodes
}
