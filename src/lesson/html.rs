//! HTML in a lecture. Its tags become the Markdown that they stand for, or nothing.

use std::collections::HashSet;

use pulldown_cmark::{CowStr, Event, LinkType, Tag};

use super::node::Node;

/// A character that no text holds. At the start of a line, it makes that line plain running text.
pub const GUARD: char = '\u{fffe}';
const DEEPEST: usize = 8;
const BREAKING: &str = "br hr p div center section article aside header footer blockquote details \
                        summary figure figcaption table caption tr ul ol li dl dt dd h1 h2 h3 h4 h5 h6";
const PICTURES: &str = "img svg video audio iframe embed";

/// After a tag that starts a line, Markdown would read no heading, code or emphasis.
pub fn guarded(text: &str) -> String {
    let guard = |line: &str| {
        let words =
            line.trim_start_matches(|c: char| c.is_ascii_digit() || " \t>*+-.)".contains(c));
        match words.starts_with('<') && !words.starts_with("<!--") && !words.starts_with("<pre") {
            true => format!("{}{GUARD}{words}", &line[..line.len() - words.len()]),
            false => line.into(),
        }
    };
    text.split_inclusive('\n').map(guard).collect()
}

pub fn unguarded(mut event: Event) -> Event {
    if let Event::Text(text)
    | Event::Code(text)
    | Event::Html(text)
    | Event::InlineMath(text)
    | Event::DisplayMath(text) = &mut event
        && text.contains(GUARD)
    {
        *text = text.replace(GUARD, "").into();
    }
    event
}

/// The code in a `<pre>`.
pub fn preformatted(html: &str) -> String {
    let words = html.split('<').map(|piece| piece.split_once('>').map_or(piece, |(_, it)| it));
    let code = words.collect::<String>().replace("&lt;", "<").replace("&gt;", ">");
    code.replace("&quot;", "\"").replace("&amp;", "&").trim_matches('\n').into()
}

pub struct Translator {
    /// The names of all closing tags. `<int>` in `vector<int>` has none, and so is text.
    closed: HashSet<String>,
}

struct HtmlTag {
    name: String,
    attributes: String,
    is_closing: bool,
}

impl Translator {
    pub fn new(source: &str) -> Self {
        let names = source.split("</").skip(1).filter_map(|rest| rest.split_once('>'));
        Self { closed: names.map(|(name, _)| name.trim().to_lowercase()).collect() }
    }

    pub fn translate<'a>(&self, nodes: Vec<Node<'a>>) -> Vec<Node<'a>> {
        let mut done = Vec::new();
        let mut open: Vec<(HtmlTag, usize)> = Vec::new();
        for node in nodes {
            let Some(tag) = self.tag_of(&node) else {
                done.push(node);
                continue;
            };
            let leaf = |event| node.recast(event, Vec::new());
            if let Some((opening, start)) =
                open.pop_if(|it| tag.is_closing && it.0.name == tag.name)
            {
                let inside = done.split_off(start);
                done.extend(opening.markdown(&inside).map(|event| node.recast(event, inside)));
            }
            if tag.is_among(BREAKING) {
                done.push(leaf(Event::HardBreak));
            }
            match tag.name.as_str() {
                "td" | "th" if tag.is_closing => done.push(leaf(Event::Text(" │ ".into()))),
                _ if tag.is_closing => {}
                "li" => done.push(leaf(Event::Text("• ".into()))),
                _ if tag.is_among(PICTURES) => {
                    let link_type = LinkType::Inline;
                    let title = "".into();
                    let id = "".into();
                    let dest_url = tag.attribute("src").unwrap_or(tag.name.clone().into());
                    let image = Event::Start(Tag::Image { link_type, dest_url, title, id });
                    let words = tag.attribute("alt").map(|words| leaf(Event::Text(words)));
                    done.push(node.recast(image, Vec::from_iter(words)));
                }
                _ if tag.markdown(&[]).is_some() && open.len() < DEEPEST => {
                    open.push((tag, done.len()))
                }
                _ => {}
            }
        }
        done
    }

    fn tag_of(&self, node: &Node) -> Option<HtmlTag> {
        let Event::InlineHtml(html) = &node.event else { return None };
        let inside = html.trim_matches(['<', '>', '/']);
        let (name, attributes) = inside.split_once(char::is_whitespace).unwrap_or((inside, ""));
        let is_closing = html.starts_with("</");
        let tag = HtmlTag { name: name.to_lowercase(), attributes: attributes.into(), is_closing };
        // As in `a<b and c>d`.
        let is_comparison = name.len() == 1 && !attributes.trim().is_empty();
        let is_known =
            self.closed.contains(&tag.name) || tag.is_among(BREAKING) || tag.is_among(PICTURES);
        let is_tag = html.ends_with("/>") || html.starts_with("<!") || attributes.contains('=');
        (is_tag || (is_known && !is_comparison)).then_some(tag)
    }
}

impl HtmlTag {
    fn is_among(&self, names: &str) -> bool {
        names.split(' ').any(|name| name == self.name)
    }

    fn attribute<'a>(&self, name: &str) -> Option<CowStr<'a>> {
        let (_, rest) = self.attributes.split_once(&format!("{name}="))?;
        let value = match rest.chars().next()? {
            quote @ ('"' | '\'') => rest[1..].split(quote).next(),
            _ => rest.split_whitespace().next(),
        };
        Some(value?.replace("&amp;", "&").into())
    }

    /// What stands for it, with `inside` between it and its closing tag.
    fn markdown<'a>(&self, inside: &[Node]) -> Option<Event<'a>> {
        Some(Event::Start(match self.name.as_str() {
            "b" | "strong" | "mark" | "summary" => Tag::Strong,
            "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => Tag::Strong,
            "i" | "em" | "u" | "var" => Tag::Emphasis,
            "s" | "del" | "strike" => Tag::Strikethrough,
            "sub" => Tag::Subscript,
            "sup" => Tag::Superscript,
            "a" => {
                let link_type = LinkType::Inline;
                let title = "".into();
                let id = "".into();
                Tag::Link { link_type, dest_url: self.attribute("href")?, title, id }
            }
            "code" | "kbd" | "tt" => {
                return Some(Event::Code(
                    inside.iter().map(Node::literal).collect::<String>().into(),
                ));
            }
            _ => return None,
        }))
    }
}
