//! The tokens of a file, each with the comments before it.

use perro_source::{Diagnostic, Source};

use crate::lexer::{Lexer, Token};

/// What lies between two things on the page.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    #[default]
    None,
    Space,
    Line,
    Blank,
}

pub(super) struct Word<'a> {
    pub(super) token: Token<'a>,
    pub(super) text: &'a str,
    pub(super) start: usize,
    /// Each with the gap that the author left before it.
    pub(super) comments: Vec<(Gap, &'a str)>,
    pub(super) gap: Gap,
}

/// The last is [`Token::End`].
pub(super) fn read(source: &Source) -> Result<Vec<Word<'_>>, Diagnostic> {
    let (mut lexer, mut words) = (Lexer::new(source)?, Vec::new());
    loop {
        let ([mut rest, text], mut comments) = (lexer.written(), Vec::new());
        let gap = loop {
            let (space, comment) = rest.split_at(rest.len() - rest.trim_start().len());
            let ends = space.matches('\n').count().max(space.matches('\r').count());
            let gap = [Gap::Space, Gap::Line, Gap::Blank][ends.min(2)];
            if comment.is_empty() {
                break gap;
            }
            let end = comment.find(['\n', '\r']).unwrap_or(comment.len());
            comments.push((gap, comment[..end].trim_end()));
            rest = &comment[end..];
        };
        words.push(Word {
            token: lexer.token,
            text,
            start: lexer.offset(),
            comments,
            gap,
        });
        if lexer.token == Token::End {
            return Ok(words);
        }
        lexer.advance()?;
    }
}
