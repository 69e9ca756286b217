//! From the parser's events to a value. Aliases are weighed before any is copied, so a bomb is refused at once.

use super::scalar::typed;
use crate::error::{Code, Error, Result, quoted};
use crate::limits;
use crate::note::layout;
use indexmap::IndexMap;
use saphyr_parser::{Event, Parser, ScalarStyle, Span, StrInput, Tag};
use serde_json::Value;
use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

/// Roughly what a value costs besides its text.
const NODE_BYTES: usize = 32;

pub struct Document {
    pub value: Value,
    /// The top-level keys in order, each with the byte where it starts.
    pub keys: Vec<(String, usize)>,
    /// Whether the top level is written in brackets, where an entry has no lines of its own.
    pub is_flow: bool,
    /// The bytes of each scalar, alias and bracket, in order. A `#` outside them starts a comment.
    pub tokens: Vec<Range<usize>>,
}

pub fn read(yaml: &str) -> Result<Document> {
    let mut reader = Reader {
        yaml,
        parser: Parser::new_from_str(yaml),
        anchors: BTreeMap::new(),
        bytes: 0,
        cursor: (0, 0),
        document: Document { value: Value::Null, keys: Vec::new(), is_flow: false, tokens: Vec::new() },
    };
    // The parser takes a NUL for the end of the text.
    if let Some(line) = layout::lines(yaml).find(|line| line.text.contains('\0')) {
        return Err(reader.malformed(line.number as usize + 1, "it holds a NUL character"));
    }
    let mut root = None;
    loop {
        match reader.next()? {
            (Event::StreamEnd, _) => break,
            (Event::StreamStart | Event::DocumentEnd, _) => {}
            (_, span) if root.is_some() => return Err(reader.malformed(span.start.line(), "a second document starts")),
            _ => root = Some(reader.next().and_then(|first| reader.node(first, 0))?),
        }
    }
    Ok(Document { value: root.map_or(Value::Null, |root| root.to_value()), ..reader.document })
}

struct Node {
    shape: Shape,
    bytes: usize,
    levels: usize,
}

enum Shape {
    Scalar(Value),
    List(Vec<Rc<Node>>),
    Map(IndexMap<String, Rc<Node>>),
}

impl Node {
    fn to_value(&self) -> Value {
        match &self.shape {
            Shape::Scalar(value) => value.clone(),
            Shape::List(items) => items.iter().map(|item| item.to_value()).collect(),
            Shape::Map(entries) => entries.iter().map(|(key, value)| (key.clone(), value.to_value())).collect(),
        }
    }

    /// Any value can be a key: the `{{date}}` of a template is a map whose key is a map.
    fn to_key(&self) -> String {
        let entry = |(key, value): (&String, &Rc<Node>)| match value.to_key() {
            value if value.is_empty() => key.clone(),
            value => format!("{key}: {value}"),
        };
        match &self.shape {
            Shape::Scalar(Value::Null) => String::new(),
            Shape::Scalar(Value::String(text)) => text.clone(),
            Shape::Scalar(value) => value.as_f64().map_or_else(|| value.to_string(), |number| number.to_string()),
            Shape::List(items) => format!("[ {} ]", items.iter().map(|it| it.to_key()).collect::<Vec<_>>().join(", ")),
            Shape::Map(entries) => format!("{{ {} }}", entries.iter().map(entry).collect::<Vec<_>>().join(", ")),
        }
    }
}

struct Reader<'a> {
    yaml: &'a str,
    parser: Parser<'a, StrInput<'a>>,
    anchors: BTreeMap<usize, Rc<Node>>,
    bytes: usize,
    /// The last place looked up, in characters and in bytes.
    cursor: (usize, usize),
    document: Document,
}

impl<'a> Reader<'a> {
    fn next(&mut self) -> Result<(Event<'a>, Span)> {
        match self.parser.next_event() {
            Some(Ok((event, span))) => {
                if !span.is_empty() && !matches!(event, Event::DocumentStart(_) | Event::DocumentEnd) {
                    self.record_token(&event, span);
                }
                Ok((event, span))
            }
            // The scanner looks ahead, and can meet its own limit on brackets before we meet ours.
            Some(Err(error)) if error.info().contains("recursion limit") => Err(limits::NESTING.exceeded()),
            Some(Err(error)) => Err(self.malformed(error.marker().line(), error.info())),
            None => Ok((Event::StreamEnd, Span::default())),
        }
    }

    fn record_token(&mut self, event: &Event, span: Span) {
        let (mut start, end) = (self.byte_at(span.start.index()), self.byte_at(span.end.index()));
        // The line that opens a block of text may end in a comment.
        if matches!(event, Event::Scalar(_, ScalarStyle::Literal | ScalarStyle::Folded, ..)) {
            start += layout::lines(&self.yaml[start..end]).next().map_or(0, |header| header.next);
        }
        let source = &self.yaml[start..end];
        // The parser's span runs on over a comment after a quote or a bracket.
        let length = match event {
            Event::Scalar(_, ScalarStyle::SingleQuoted | ScalarStyle::DoubleQuoted, ..) => quoted_length(source),
            Event::Scalar(..) | Event::Alias(_) => source.trim_end_matches([' ', '\t', '\r', '\n']).len(),
            _ => usize::from(source.starts_with(['[', ']', '{', '}'])),
        };
        self.document.tokens.push(start..start + length);
    }

    /// The parser counts characters, and only moves forward.
    fn byte_at(&mut self, character: usize) -> usize {
        let (characters, bytes) = &mut self.cursor;
        let passed = self.yaml[*bytes..].chars().take(character.saturating_sub(*characters));
        *bytes += passed.map(char::len_utf8).sum::<usize>();
        *characters = character.max(*characters);
        *bytes
    }

    fn node(&mut self, (event, span): (Event<'a>, Span), depth: usize) -> Result<Rc<Node>> {
        let bytes_before = self.bytes;
        let (shape, anchor) = match event {
            Event::Alias(anchor) => return self.alias(anchor, span, depth),
            Event::Scalar(text, style, anchor, tag) => {
                self.bytes += text.len();
                (Shape::Scalar(scalar(&text, style, tag.as_deref())), anchor)
            }
            Event::SequenceStart(anchor, _) => (self.list(depth + 1)?, anchor),
            Event::MappingStart(anchor, _) => {
                self.document.is_flow |= depth == 0 && !span.is_empty();
                (self.map(depth + 1)?, anchor)
            }
            _ => return Err(self.malformed(span.start.line(), "a value is missing")),
        };
        self.weigh(NODE_BYTES)?;
        let levels = match &shape {
            Shape::Scalar(_) => 0,
            Shape::List(items) => 1 + items.iter().map(|item| item.levels).max().unwrap_or(0),
            Shape::Map(entries) => 1 + entries.values().map(|value| value.levels).max().unwrap_or(0),
        };
        let node = Rc::new(Node { shape, bytes: self.bytes - bytes_before, levels });
        if anchor > 0 {
            self.anchors.insert(anchor, node.clone());
        }
        Ok(node)
    }

    fn alias(&mut self, anchor: usize, span: Span, depth: usize) -> Result<Rc<Node>> {
        let node = self.anchors.get(&anchor).cloned();
        let node = node.ok_or_else(|| self.malformed(span.start.line(), "an alias stands inside its own anchor"))?;
        limits::NESTING.check(depth + node.levels)?;
        self.weigh(node.bytes)?;
        Ok(node)
    }

    fn list(&mut self, depth: usize) -> Result<Shape> {
        limits::NESTING.check(depth)?;
        let mut items = Vec::new();
        loop {
            match self.next()? {
                (Event::SequenceEnd, _) => return Ok(Shape::List(items)),
                first => items.push(self.node(first, depth)?),
            }
        }
    }

    fn map(&mut self, depth: usize) -> Result<Shape> {
        limits::NESTING.check(depth)?;
        let mut entries = IndexMap::new();
        loop {
            let first_token = self.document.tokens.len();
            let (event, span) = self.next()?;
            if event == Event::MappingEnd {
                return Ok(Shape::Map(entries));
            }
            let key = self.node((event, span), depth)?.to_key();
            // A key that is a collection holds a new copy of all its text.
            self.weigh(key.len())?;
            if entries.contains_key(&key) {
                return Err(self.malformed(span.start.line(), &format!("the key {} occurs twice", quoted(&key))));
            }
            let value = self.next().and_then(|first| self.node(first, depth))?;
            if let (1, Some(token)) = (depth, self.document.tokens.get(first_token)) {
                self.document.keys.push((key.clone(), token.start));
            }
            entries.insert(key, value);
        }
    }

    fn weigh(&mut self, bytes: usize) -> Result<()> {
        self.bytes += bytes;
        limits::YAML_EXPANDED.check(self.bytes)
    }

    /// People read this, so `line` counts from 1.
    fn malformed(&self, line: usize, cause: &str) -> Error {
        let line = line.min(layout::lines(self.yaml).count());
        let text = layout::lines(self.yaml).take(line).last().map_or("", |line| line.text);
        Code::InvalidArgument.because(format!("The YAML is malformed at line {line}, {}: {cause}.", quoted(text)))
    }
}

fn scalar(text: &str, style: ScalarStyle, tag: Option<&Tag>) -> Value {
    let may_be_typed = match tag {
        Some(tag) => tag.is_yaml_core_schema() && matches!(tag.suffix.as_str(), "null" | "bool" | "int" | "float"),
        None => style == ScalarStyle::Plain,
    };
    may_be_typed.then(|| typed(text)).flatten().unwrap_or_else(|| text.into())
}

fn quoted_length(source: &str) -> usize {
    let mut at = 1;
    loop {
        match (source.as_bytes().first(), source.as_bytes().get(at..).unwrap_or_default()) {
            (_, []) => return source.len(),
            (Some(b'"'), [b'\\', ..]) | (Some(b'\''), [b'\'', b'\'', ..]) => at += 2,
            (Some(opening), [byte, ..]) if byte == opening => return at + 1,
            _ => at += 1,
        }
    }
}
