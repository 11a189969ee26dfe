//! Writes the tokens of a scene again, in their order. The scene has been parsed, which bounds its depth.

use std::ops::Range;

use perro_source::{Diagnostic, Source};

use super::words::{self, Gap, Word};
use crate::lexer::Token;

/// A `name = value` of a node, or the definition of a variable.
pub(super) struct Field<'a> {
    pub(super) name: &'a str,
    pub(super) is_variable: bool,
    /// The value's bytes.
    pub(super) bytes: Range<usize>,
    /// The value as it is printed, if it holds no variable and no comment.
    pub(super) plain: Option<String>,
}

/// The text, and the fields in their order.
pub(super) fn print(source: &Source) -> Result<(String, Vec<Field<'_>>), Diagnostic> {
    let words = words::read(source)?;
    let mut printer = Printer {
        source,
        words: &words,
        next: 0,
        shown: 0,
        out: String::new(),
        gap: Gap::None,
        level: 0,
        is_in_comment: false,
        fields: Vec::new(),
    };
    loop {
        match printer.peek(0) {
            Token::End => break,
            Token::Mark('$') => {
                printer.start_line(true);
                printer.copy();
                printer.field(true)?;
            }
            _ => {
                printer.want(Gap::Blank);
                printer.block(true)?;
                printer.want(Gap::Blank);
            }
        }
    }
    printer.comments();
    Ok((printer.out + "\n", printer.fields))
}

struct Printer<'a, 'w> {
    source: &'a Source,
    words: &'w [Word<'a>],
    next: usize,
    /// The comments of the words before this one are written.
    shown: usize,
    out: String,
    /// What is owed before the next text.
    gap: Gap,
    level: usize,
    is_in_comment: bool,
    fields: Vec<Field<'a>>,
}

type Outcome = Result<(), Diagnostic>;

impl<'a> Printer<'a, '_> {
    fn peek(&self, ahead: usize) -> Token<'a> {
        self.words
            .get(self.next + ahead)
            .map_or(Token::End, |it| it.token)
    }

    fn want(&mut self, gap: Gap) {
        self.gap = self.gap.max(gap);
    }

    fn write(&mut self, text: &str) {
        let gap = std::mem::take(&mut self.gap).max(if self.is_in_comment {
            Gap::Line
        } else {
            Gap::None
        });
        if !self.out.is_empty() {
            self.out += ["", " ", "\n", "\n\n"][gap as usize];
            self.out.extend(std::iter::repeat_n(
                "    ",
                if gap >= Gap::Line { self.level } else { 0 },
            ));
        }
        self.out += text;
        self.is_in_comment = false;
    }

    /// Writes those before the next word. One that shared a line with code stays behind it.
    fn comments(&mut self) {
        if std::mem::replace(&mut self.shown, self.next + 1) > self.next {
            return;
        }
        for &(gap, text) in &self.words[self.next].comments {
            if gap == Gap::Space && !self.is_in_comment && !self.out.is_empty() {
                self.out.extend([" ", text]);
            } else {
                self.want(gap.max(Gap::Line));
                self.write(text);
            }
            self.is_in_comment = true;
        }
    }

    /// Ends the line, and keeps a blank one that the author left, if that `may_part` two items.
    fn start_line(&mut self, may_part: bool) {
        self.want(Gap::Line);
        self.comments();
        if may_part && self.words[self.next].gap == Gap::Blank {
            self.want(Gap::Blank);
        }
    }

    fn copy(&mut self) {
        self.replace(self.words[self.next].text);
    }

    fn replace(&mut self, text: &str) {
        self.comments();
        self.write(text);
        self.next += 1;
    }

    fn skip_commas(&mut self) {
        while self.peek(0) == Token::Mark(',') {
            self.comments();
            self.next += 1;
        }
    }

    /// Ends what is indented. The comments before the closing word are still inside.
    fn outdent(&mut self) {
        self.comments();
        self.level -= 1;
        self.gap = Gap::Line;
    }

    fn stray(&self) -> Diagnostic {
        let word = &self.words[self.next];
        let at = self.source.at(word.start..word.start + word.text.len());
        at.error("this is no part of a node or a field, so it has no place in the layout")
            .help("remove it, or make it a comment")
    }

    /// The number of words in the tag that starts `ahead`.
    fn tag_length(&self, ahead: usize) -> usize {
        let words = self.words[self.next + ahead..].iter();
        words
            .take_while(|it| !matches!(it.token, Token::Mark(']') | Token::End))
            .count()
            + 1
    }

    fn is_closing(&self, ahead: usize) -> bool {
        [self.peek(ahead), self.peek(ahead + 1)] == ['[', '/'].map(Token::Mark)
    }

    /// A node or a type block, from its first tag to its last.
    fn block(&mut self, is_node: bool) -> Outcome {
        if self.peek(0) != Token::Mark('[') {
            return Err(self.stray());
        }
        self.start_line(true);
        let length = self.tag_length(0);
        let is_closed = self.peek(length - 2) == Token::Mark('/');
        let commas = (length..)
            .take_while(|&it| self.peek(it) == Token::Mark(','))
            .count();
        if !is_node && !is_closed && self.is_closing(length + commas) {
            let end = self.next + length + commas + self.tag_length(length + commas);
            if self.words[self.next + 1..end]
                .iter()
                .all(|it| it.comments.is_empty())
            {
                (1..length).for_each(|_| self.copy());
                self.write("/]");
                self.next = end;
                return Ok(());
            }
        }
        (0..length).for_each(|_| self.copy());
        if is_closed {
            return Ok(());
        }
        // A node's headers stand flush with its tags.
        self.level += usize::from(!is_node);
        loop {
            self.skip_commas();
            match self.peek(0) {
                _ if self.is_closing(0) => break,
                Token::Word(_) => {
                    self.start_line(true);
                    self.field(false)?;
                }
                _ => {
                    self.level += usize::from(is_node);
                    self.block(false)?;
                    self.level -= usize::from(is_node);
                }
            }
        }
        self.level += usize::from(is_node);
        self.outdent();
        (0..self.tag_length(0)).for_each(|_| self.copy());
        Ok(())
    }

    fn field(&mut self, is_variable: bool) -> Outcome {
        let name = self.words[self.next].text;
        self.key();
        let first = self.next;
        self.comments();
        let start = self.out.len();
        self.value()?;
        let words = &self.words[first..self.next];
        let is_plain = words.iter().all(|it| it.token != Token::Mark('$'))
            && words[1..].iter().all(|it| it.comments.is_empty());
        let last = &words[words.len() - 1];
        self.fields.push(Field {
            name,
            is_variable,
            bytes: words[0].start..last.start + last.text.len(),
            plain: is_plain.then(|| self.out[start..].trim_start().to_owned()),
        });
        Ok(())
    }

    /// A name and its `=` or `:`.
    fn key(&mut self) {
        self.copy();
        self.want(Gap::Space);
        self.replace("=");
        self.want(Gap::Space);
    }

    fn value(&mut self) -> Outcome {
        match self.peek(0) {
            Token::Mark('[') => return self.collection(']'),
            Token::Mark('{') => return self.collection('}'),
            Token::Mark('%') => (0..4).for_each(|_| self.copy()),
            Token::Mark('$' | '@') => {
                while matches!(self.peek(0), Token::Mark(_)) {
                    self.copy();
                }
                self.copy();
            }
            Token::Word("only" | "without") if self.peek(1) == Token::Mark('(') => self.numbers(),
            Token::Mark('(') => self.numbers(),
            Token::Mark(_) | Token::End => return Err(self.stray()),
            _ => self.copy(),
        }
        Ok(())
    }

    /// A tuple or a mask, up to its `)`.
    fn numbers(&mut self) {
        loop {
            let token = self.peek(0);
            self.copy();
            if token == Token::Mark(')') {
                return;
            }
            let commas = (0..)
                .take_while(|&it| self.peek(it) == Token::Mark(','))
                .count();
            if matches!(
                (token, self.peek(commas)),
                (Token::Number(_), Token::Number(_))
            ) {
                self.write(",");
                self.want(Gap::Space);
            }
            self.skip_commas();
        }
    }

    /// An array or an object. One with several items, or a comment of its own, has a line for each.
    /// Numbers that share a line go on sharing it, so that the cells of a map stay in rows.
    fn collection(&mut self, close: char) -> Outcome {
        let (count, has_comment) = self.survey(close);
        let is_tall = count > 1 || has_comment;
        let padding = if close == '}' && count > 0 {
            Gap::Space
        } else {
            Gap::None
        };
        self.copy();
        self.level += usize::from(is_tall);
        let mut follows_number = false;
        for index in 0..count {
            let word = &self.words[self.next];
            let is_number = matches!(word.token, Token::Number(_));
            let is_in_row = std::mem::replace(&mut follows_number, is_number)
                && is_number
                && word.gap == Gap::Space
                && word.comments.is_empty();
            match is_tall {
                true if is_in_row => self.want(Gap::Space),
                true => self.start_line(index > 0),
                false => self.want(padding),
            }
            if close == '}' {
                self.key();
            }
            self.value()?;
            if index + 1 < count {
                self.write(",");
            }
            self.skip_commas();
        }
        match is_tall {
            true => self.outdent(),
            false => self.want(padding),
        }
        self.copy();
        Ok(())
    }

    /// How many items the collection that starts here has, and whether a comment stands directly in it.
    fn survey(&self, close: char) -> (usize, bool) {
        let (mut depth, mut count, mut has_comment, mut before) =
            (1, 0, false, [Token::Mark(','); 2]);
        for word in &self.words[self.next + 1..] {
            has_comment |= depth == 1 && !word.comments.is_empty();
            let is_item = match (close, word.token) {
                ('}', Token::Mark(':')) => before[0] != Token::Mark('%'),
                ('}', token) => token == Token::Mark('='),
                (_, token) => before[1] == Token::Mark(',') && token != Token::Mark(']'),
            };
            count += usize::from(depth == 1 && is_item);
            match word.token {
                Token::Mark('(' | '[' | '{') => depth += 1,
                Token::Mark(')' | ']' | '}') if depth == 1 => break,
                Token::Mark(')' | ']' | '}') => depth -= 1,
                _ => {}
            }
            before = [before[1], word.token];
        }
        (count, has_comment)
    }
}
