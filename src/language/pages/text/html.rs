//! The text of an HTML page, laid out in lines much as a browser would.
//!
//! It is read from html5ever's tokens. A tree would have no offsets to point diagnostics at, and
//! takes time in proportion to its depth for each tag.

use std::cell::RefCell;

use html5ever::LocalName;
use html5ever::tokenizer::states::RawKind;
use html5ever::tokenizer::{
    BufferQueue, Tag, TagKind, Token, TokenSink, TokenSinkResult, Tokenizer,
};
use rustc_hash::FxHashMap;

use super::{Label, MAX_NESTING, TooDeep, Writer};

/// `head` is the start of a page, in lower case.
pub fn declared_charset(head: &str) -> Option<&'static encoding_rs::Encoding> {
    let tags = head.split('<').filter_map(|rest| rest.split('>').next());
    tags.filter(|tag| tag.starts_with("meta") || tag.starts_with("?xml"))
        .find_map(|tag| {
            let (_, value) = tag
                .split_once("charset")
                .or_else(|| tag.split_once("encoding"))?;
            let label = value
                .split(['=', '"', '\'', ' ', ';', '/'])
                .find(|word| !word.is_empty())?;
            encoding_rs::Encoding::for_label(label.as_bytes())
        })
        // As in a browser: a page in which the declaration can be read is not in UTF-16.
        .map(encoding_rs::Encoding::output_encoding)
}

/// `html` stands at `origin` in its file.
pub fn read(html: &str, origin: usize, writer: &mut Writer) -> Result<(), TooDeep> {
    let sink = Sink(RefCell::new(Layout {
        writer,
        piece: "",
        piece_origin: origin,
        open: Vec::new(),
        open_counts: FxHashMap::default(),
        is_in_markup: false,
        row_start: 0,
        last_gutter_number: 0,
    }));
    let (tokenizer, queue) = (
        Tokenizer::new(sink, Default::default()),
        BufferQueue::default(),
    );
    // The tokenizer gives no offsets, so it is fed small pieces whose offsets are known.
    let cuts = html.match_indices(['<', '&', '\n']).map(|(at, _)| at);
    let mut start = 0;
    for end in cuts.filter(|&at| at > 0).chain([html.len()]) {
        let mut layout = tokenizer.sink.0.borrow_mut();
        if layout.open.len() > MAX_NESTING {
            return Err(TooDeep(layout.piece_origin));
        }
        (layout.piece, layout.piece_origin) = (&html[start..end], origin + start);
        if !layout.is_in_markup && is_less_than(&html[start..], layout.content()) {
            layout.write("<");
            start += 1;
        }
        layout.is_in_markup |= html[start..].starts_with('<');
        drop(layout);
        queue.push_back(html[start..end].into());
        let _ = tokenizer.feed(&queue);
        start = end;
    }
    tokenizer.end();
    tokenizer.sink.0.borrow_mut().close_down_to(0);
    Ok(())
}

/// Pages that were written by hand have `IF A<B THEN` and `lda #<text`, which a browser takes for tags.
fn is_less_than(rest: &str, content: Content) -> bool {
    let Some(tag) = rest
        .strip_prefix('<')
        .filter(|tag| tag.starts_with(|c: char| c.is_ascii_alphabetic()))
    else {
        return false;
    };
    let is_in_name = |c: char| c.is_ascii_alphanumeric() || "-:_".contains(c);
    let after_name = tag.trim_start_matches(is_in_name);
    let attribute = after_name.trim_ascii_start();
    let has_value = attribute.len() < after_name.len()
        && attribute
            .trim_start_matches(is_in_name)
            .trim_ascii_start()
            .starts_with('=');
    let is_tag = attribute.starts_with('>') || attribute.starts_with("/>") || has_value;
    // Elsewhere `<td nowrap>` is likelier.
    !is_tag
        && (matches!(content, Content::Code | Content::Verbatim)
            || tag.len() - after_name.len() == 1)
}

struct Sink<'a>(RefCell<Layout<'a>>);

impl TokenSink for Sink<'_> {
    type Handle = ();

    fn process_token(&self, token: Token, _: u64) -> TokenSinkResult<()> {
        let mut layout = self.0.borrow_mut();
        layout.is_in_markup &= matches!(token, Token::ParseError(_));
        match token {
            Token::CharacterTokens(text) => layout.write(&text),
            Token::TagToken(tag) if tag.kind == TagKind::EndTag => layout.close(&tag.name),
            Token::TagToken(tag) => {
                layout.open(&tag);
                return content_of(&tag);
            }
            _ => {}
        }
        TokenSinkResult::Continue
    }
}

/// Some elements hold text in which `<` starts no tag.
fn content_of(tag: &Tag) -> TokenSinkResult<()> {
    match &*tag.name {
        _ if tag.self_closing => TokenSinkResult::Continue,
        "script" => TokenSinkResult::RawData(RawKind::ScriptData),
        "style" | "xmp" | "iframe" | "noembed" => TokenSinkResult::RawData(RawKind::Rawtext),
        "title" | "textarea" => TokenSinkResult::RawData(RawKind::Rcdata),
        "plaintext" => TokenSinkResult::Plaintext,
        _ => TokenSinkResult::Continue,
    }
}

/// What an element does to the text around it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Flow {
    Inline,
    Line,
    Paragraph,
    Preformatted,
    Cell,
    /// A highlighter's own line numbers, if digits are all that it holds.
    Gutter,
}

/// What becomes of the text within an element, from the loosest up.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Content {
    /// A line end is a blank. Other blanks are kept: in a string, the author meant them.
    Flowing,
    /// A style sheet may well keep its line ends.
    Code,
    Verbatim,
    Hidden,
}

struct Element {
    name: LocalName,
    flow: Flow,
    content: Content,
    label: Label,
    text_start: usize,
}

struct Layout<'a> {
    writer: &'a mut Writer,
    piece: &'a str,
    piece_origin: usize,
    open: Vec<Element>,
    open_counts: FxHashMap<LocalName, usize>,
    /// The tokenizer is within a tag or a comment.
    is_in_markup: bool,
    row_start: usize,
    last_gutter_number: u32,
}

impl Layout<'_> {
    fn content(&self) -> Content {
        self.open
            .last()
            .map_or(Content::Flowing, |last| last.content)
    }

    fn write(&mut self, text: &str) {
        let content = self.content();
        if content == Content::Hidden {
            return;
        }
        // The value of an entity is not in the piece, which starts with its `&`.
        let mut origin = self.piece_origin
            + match self.piece.strip_suffix(text) {
                Some(before) => before.len(),
                None => self.piece.rfind(text).unwrap_or(0),
            };
        for part in text.split_inclusive(['\n', '\u{a0}']) {
            let visible = part.trim_end_matches(['\n', '\u{a0}']);
            let is_margin = content == Content::Flowing
                && (self.writer.is_at_line_start()
                    || self.piece.starts_with('\n') && self.writer.text.as_str().ends_with(' '));
            let kept = if is_margin {
                visible.trim_ascii_start()
            } else {
                visible
            };
            self.writer
                .text
                .push(kept, origin + visible.len() - kept.len());
            match (&part[visible.len()..], content) {
                ("", _) => {}
                ("\n", Content::Verbatim) => self.writer.text.insert("\n"),
                ("\n", Content::Code) => self.writer.end_line(),
                ("\n", _) if self.writer.is_at_line_start() => {}
                ("\n", _) if self.writer.text.as_str().ends_with(' ') => {}
                _ => self.writer.text.insert(" "),
            }
            origin += part.len();
        }
    }

    fn open(&mut self, tag: &Tag) {
        match &*tag.name {
            "br" if self.content() == Content::Hidden => return,
            "br" => return self.writer.text.insert("\n"),
            "sup" if self.content() != Content::Hidden => return self.writer.text.insert("^"),
            "hr" => return self.writer.end_paragraph(),
            "area" | "base" | "col" | "embed" | "img" | "input" | "link" | "meta" | "param"
            | "source" | "track" | "wbr" => return,
            // Old pages seldom close these, and they change no text.
            "a" | "b" | "big" | "em" | "font" | "i" | "small" | "strong" | "u" | "nobr"
                if !classes(tag).any(is_gutter) =>
            {
                return;
            }
            _ if tag.self_closing => return,
            "p" | "li" | "dt" | "dd" | "option" | "td" | "th" | "tr" => {
                self.close_sibling(&tag.name)
            }
            _ => {}
        }
        let outer = self.open.last().map_or(Label::None, |outer| outer.label);
        let label = label_of(tag).unwrap_or(outer);
        let flow = match flow_of(tag) {
            Flow::Preformatted if self.content() >= Content::Verbatim => Flow::Line,
            flow => flow,
        };
        self.separate(flow, Some(label));
        if self.writer.code == Some(Label::None) {
            self.writer.code = Some(label);
        }
        if &*tag.name == "tr" {
            self.row_start = self.writer.text.len();
        }
        *self.open_counts.entry(tag.name.clone()).or_default() += 1;
        self.open.push(Element {
            name: tag.name.clone(),
            flow,
            content: self.content().max(content_within(tag, flow)),
            label,
            text_start: self.writer.text.len(),
        });
    }

    /// These elements need no end tag: the next of their kind closes them.
    fn close_sibling(&mut self, name: &LocalName) {
        const REACH: usize = 8;
        let is_container = |element: &&Element| {
            matches!(&*element.name, "table" | "ol" | "ul" | "dl" | "select")
                || element.flow == Flow::Preformatted
        };
        let mut near = (self.open.iter().rev().take(REACH)).take_while(|open| !is_container(open));
        if near.any(|open| open.name == *name) {
            self.close(name);
        }
    }

    fn close(&mut self, name: &LocalName) {
        if self.open_counts.get(name).is_some_and(|&count| count > 0)
            && let Some(depth) = self.open.iter().rposition(|open| open.name == *name)
        {
            self.close_down_to(depth);
        }
    }

    fn close_down_to(&mut self, depth: usize) {
        while self.open.len() > depth
            && let Some(element) = self.open.pop()
        {
            *self.open_counts.entry(element.name).or_default() -= 1;
            match element.flow {
                Flow::Gutter => self.drop_gutter(element.text_start),
                Flow::Cell => {}
                flow => self.separate(flow, None),
            }
        }
    }

    fn separate(&mut self, flow: Flow, code: Option<Label>) {
        match flow {
            Flow::Inline | Flow::Gutter => {}
            Flow::Cell if self.number_since(self.row_start).is_some() => {
                self.writer.text.insert(" ")
            }
            Flow::Line | Flow::Cell => self.writer.end_line(),
            Flow::Paragraph => self.writer.end_paragraph(),
            Flow::Preformatted => self.writer.begin_block(code),
        }
    }

    /// A gutter counts from 1. A number that does not is more likely BASIC's own.
    fn drop_gutter(&mut self, start: usize) {
        match self.number_since(start) {
            Some(number) if number == 1 || number - 1 == self.last_gutter_number => {
                self.last_gutter_number = number;
                if start >= self.writer.block_start {
                    self.writer.text.truncate(start);
                }
            }
            Some(_) => self.writer.text.insert(" "),
            None => {}
        }
    }

    /// The number that is all of the text from `start` on.
    fn number_since(&self, start: usize) -> Option<u32> {
        const LONGEST: usize = 16;
        let text = self
            .writer
            .text
            .as_str()
            .get(start..)
            .filter(|text| text.len() <= LONGEST)?;
        let number = text.trim().trim_end_matches([':', '.']).parse().ok();
        number.filter(|&number| number > 0)
    }
}

fn attribute<'a>(tag: &'a Tag, name: &str) -> &'a str {
    let found = tag
        .attrs
        .iter()
        .find(|attribute| &*attribute.name.local == name);
    found.map_or("", |attribute| &attribute.value)
}

/// With all that follows it in the attribute.
fn style<'a>(tag: &'a Tag, property: &str) -> Option<&'a str> {
    let (_, value) = attribute(tag, "style").split_once(property)?;
    Some(value.trim_start_matches([':', ' ']))
}

fn classes(tag: &Tag) -> impl Iterator<Item = &str> {
    attribute(tag, "class").split_ascii_whitespace()
}

fn is_gutter(class: &str) -> bool {
    let marks = [
        "gutter", "lineno", "linenum", "lineNum", "line-num", "line_num", "ln-num",
    ];
    matches!(class, "ln" | "lnt" | "lnum" | "lnr" | "blob-num")
        || marks.iter().any(|mark| class.contains(mark))
}

fn flow_of(tag: &Tag) -> Flow {
    match &*tag.name {
        "pre" | "xmp" | "listing" | "plaintext" | "textarea" => Flow::Preformatted,
        "span" | "a" | "b" | "i" | "font" if classes(tag).any(is_gutter) => Flow::Gutter,
        "td" | "th" => Flow::Cell,
        "div" | "li" | "tr" | "dt" | "dd" | "option" => Flow::Line,
        "p" | "h1" | "h2" | "h3" | "h4" | "h5" | "h6" | "blockquote" | "table" | "ol" | "ul"
        | "dl" | "section" | "article" | "aside" | "header" | "footer" | "nav" | "main"
        | "figure" | "figcaption" | "caption" | "form" | "center" | "address" | "details"
        | "summary" => Flow::Paragraph,
        _ if style(tag, "display").is_some_and(|value| value.starts_with("block")) => Flow::Line,
        _ => Flow::Inline,
    }
}

fn content_within(tag: &Tag, flow: Flow) -> Content {
    let keeps_line_ends = style(tag, "white-space").is_some_and(|value| value.starts_with("pre"));
    match &*tag.name {
        "script" | "style" | "title" | "iframe" | "noembed" | "template" | "svg" | "button"
        | "select" | "del" | "s" | "strike" | "rt" => Content::Hidden,
        _ if flow == Flow::Preformatted => Content::Verbatim,
        "code" | "tt" | "samp" | "kbd" => Content::Code,
        _ if keeps_line_ends || classes(tag).any(|class| class.contains("code")) => Content::Code,
        _ => Content::Flowing,
    }
}

/// As in `class="language-basic"` and `class="brush: asm"`.
fn label_of(tag: &Tag) -> Option<Label> {
    if !matches!(&*tag.name, "pre" | "code" | "div") {
        return None;
    }
    let class = attribute(tag, "class");
    let marks = ["language-", "highlight-source-", "brush:"];
    let (_, rest) = marks.iter().find_map(|mark| class.split_once(mark))?;
    rest.trim_start().split([' ', ';']).next().map(Label::of)
}
