//! One HTML tag, and the rules that tell it from a comparison or a generic type.
//!
//! To CommonMark, `r<m and c=0 then hp>1` holds a tag. Here a tag must pass all of these:
//!
//! | Rule | Stays text |
//! |---|---|
//! | it names a known element, in one case | `<m and c=0>`, `List<Table>` |
//! | its attributes are those that HTML has | `a<b and c>d` |
//! | if it needs a closing tag, the file has one | `vector<time>` |

use std::collections::HashSet;

use super::verbatim::GUARD;

/// The elements that start a new line.
const BLOCKS: &str = "br hr p div center section article aside header footer blockquote details \
    summary figure figcaption table caption tr ul ol li dl dt dd h1 h2 h3 h4 h5 h6";
const PICTURES: &str = "img svg video audio iframe embed";
/// The other elements that need no closing tag.
const UNCLOSED: &str = "td th thead tbody tfoot col wbr input source track meta link";
const OTHERS: &str = "a abbr address b bdi bdo big body button canvas cite code colgroup data del \
    dfn em fieldset font form head html i ins kbd label legend main mark menu nav noscript object \
    option picture pre q rp rt ruby s samp select small span strike strong sub sup template \
    textarea time title tt u var math mfrac mi mn mo mrow msub msup mtext circle defs ellipse g \
    line marker path polygon polyline rect text tspan use";
/// The attributes that need no value, apart from `data-markdown`, `v-click` and their like.
const SWITCHES: &str = "open hidden markdown controls autoplay loop muted playsinline checked \
    disabled selected reversed download allowfullscreen nowrap noshade border alt";

pub struct HtmlTag<'a> {
    /// In lower case.
    pub name: String,
    pub typed_name: &'a str,
    pub is_closing: bool,
    /// In bytes, from `<` to `>`.
    pub length: usize,
    attributes: Vec<Attribute<'a>>,
    closes_itself: bool,
}

struct Attribute<'a> {
    name: &'a str,
    value: Option<&'a str>,
    is_quoted: bool,
}

impl<'a> HtmlTag<'a> {
    /// Reads whatever has the form of a tag, known or not.
    pub fn at_start_of(text: &'a str) -> Option<Self> {
        let is_closing = text.starts_with("</");
        let rest = text.strip_prefix(if is_closing { "</" } else { "<" })?;
        let (typed_name, mut rest) = split_before(rest, |c| !c.is_ascii_alphanumeric() && c != '-');
        if !typed_name.starts_with(char::is_alphabetic) {
            return None;
        }
        let mut attributes = Vec::new();
        loop {
            rest = rest.trim_start_matches(is_space);
            if let Some(after) = rest.strip_prefix("/>").or(rest.strip_prefix('>')) {
                return Some(Self {
                    name: typed_name.to_lowercase(),
                    typed_name,
                    is_closing,
                    length: text.len() - after.len(),
                    attributes,
                    closes_itself: rest.starts_with('/'),
                });
            }
            let (attribute, after) = Attribute::at_start_of(rest)?;
            attributes.push(attribute);
            rest = after;
        }
    }

    /// Whether this is truly HTML, and not text that looks like a tag, as `a<b and c>d` does.
    /// `closed` holds the names of the file's closing tags.
    pub fn is_real(&self, closed: &HashSet<String>) -> bool {
        let may_stay_open = [BLOCKS, PICTURES, UNCLOSED].iter().any(|names| self.is_among(names));
        let is_known = may_stay_open || self.is_among(OTHERS);
        let is_in_one_case =
            self.typed_name == self.name || !self.typed_name.contains(char::is_lowercase);
        // No comparison has a quoted value after a space, so such a tag is only left unclosed.
        let is_closed = closed.contains(&self.name)
            || self.closes_itself
            || self.attributes.iter().any(|attribute| attribute.is_quoted);
        is_known
            && is_in_one_case
            && self.attributes.iter().all(Attribute::is_real)
            && (is_closed || may_stay_open)
    }

    /// Whether it opens `<notes>`, or an element of any name whose class includes `notes`.
    pub fn is_note(&self) -> bool {
        let class = self.attribute("class").unwrap_or_default().to_lowercase();
        let is_notes = |name: &str| {
            name.split(['-', '_']).any(|word| word == "notes")
                || (name.contains("note")
                    && (name.contains("speaker") || name.contains("presenter")))
        };
        !self.is_closing && (self.name == "notes" || class.split_whitespace().any(is_notes))
    }

    /// Whether its element starts a new line, as `<p>` and `<br>` do.
    pub fn is_block(&self) -> bool {
        self.is_among(BLOCKS)
    }

    pub fn is_picture(&self) -> bool {
        self.is_among(PICTURES)
    }

    /// The value of an attribute, which is empty for a switch such as `open`.
    pub fn attribute(&self, name: &str) -> Option<String> {
        let attribute = self.attributes.iter().find(|it| it.name.eq_ignore_ascii_case(name))?;
        Some(attribute.value.unwrap_or_default().replace("&amp;", "&"))
    }

    /// Whether its name is one of `names`, which are parted by spaces.
    fn is_among(&self, names: &str) -> bool {
        names.split(' ').any(|name| name == self.name)
    }
}

impl<'a> Attribute<'a> {
    /// The attribute, and the text after it.
    fn at_start_of(text: &'a str) -> Option<(Self, &'a str)> {
        let (name, rest) = split_before(text, |c| is_space(c) || "=<>/\"'".contains(c));
        if name.is_empty() {
            return None;
        }
        let Some(rest) = rest.trim_start().strip_prefix('=').map(str::trim_start) else {
            return Some((Self { name, value: None, is_quoted: false }, rest));
        };
        let is_quoted = rest.starts_with(['"', '\'']);
        let (value, rest) = if is_quoted {
            rest[1..].split_once(&rest[..1])?
        } else {
            split_before(rest, |c| is_space(c) || c == '>')
        };
        Some((Self { name, value: Some(value), is_quoted }, rest))
    }

    /// Whether it is plausible as an HTML attribute, and not just words in a comparison.
    fn is_real(&self) -> bool {
        match self.value {
            // As in `a<b c=0>`.
            Some(_) => self.is_quoted || self.name.len() > 1,
            None => {
                self.name.starts_with("data-")
                    || self.name.starts_with("v-")
                    || SWITCHES.split(' ').any(|switch| switch.eq_ignore_ascii_case(self.name))
            }
        }
    }
}

/// The names of all the closing tags in `source`, in lower case.
pub fn closed_names(source: &str) -> HashSet<String> {
    let names = source.split("</").skip(1).filter_map(|rest| rest.split_once('>'));
    names.map(|(name, _)| name.trim().to_lowercase()).collect()
}

/// `html` without anything from a `<` to a `>`.
pub fn without_tags(html: &str) -> String {
    html.split('<').map(|piece| piece.split_once('>').map_or(piece, |(_, text)| text)).collect()
}

/// Whether `c` parts the words of a tag. The [`GUARD`] that was put in to steer the parser does
/// too.
fn is_space(c: char) -> bool {
    c.is_whitespace() || c == GUARD
}

fn split_before(text: &str, is_end: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(is_end).unwrap_or(text.len()))
}
