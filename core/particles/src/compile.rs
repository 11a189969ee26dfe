//! Compiles an expression, by recursive descent.

use std::f32::consts::{PI, TAU};
use std::ops::Range;

use perro_source::{Diagnostic, Location};

use crate::program::{Input, Op, Program};

/// How deep brackets may nest.
pub(crate) const MAX_NESTING: usize = 128;

/// The binary operators, loosest first. All group to the left.
const LEVELS: [&[(&str, Op)]; 3] = [
    &[("+", Op::Add), ("-", Op::Subtract)],
    &[("*", Op::Multiply), ("/", Op::Divide)],
    &[("^", Op::Power)],
];

/// Each function, and how many arguments it takes.
const FUNCTIONS: [(&str, Op, usize); 9] = [
    ("sin", Op::Sin, 1),
    ("cos", Op::Cos, 1),
    ("tan", Op::Tan, 1),
    ("abs", Op::Abs, 1),
    ("sqrt", Op::Sqrt, 1),
    ("hash", Op::Hash, 1),
    ("min", Op::Min, 2),
    ("max", Op::Max, 2),
    ("clamp", Op::Clamp, 3),
];

/// `locate` gives the place of a stretch of `text`.
pub(crate) fn compile(
    text: &str,
    locate: &dyn Fn(Range<usize>) -> Location,
) -> Result<Program, Diagnostic> {
    let mut compiler = Compiler {
        text,
        locate,
        token: 0..0,
        depth: 0,
        ops: Vec::new(),
    };
    compiler.advance();
    compiler.binary(0)?;
    match compiler.token() {
        "" => Ok(Program(compiler.ops)),
        _ => Err(compiler.unexpected("an operator")),
    }
}

struct Compiler<'a> {
    text: &'a str,
    locate: &'a dyn Fn(Range<usize>) -> Location,
    /// Empty at the end.
    token: Range<usize>,
    depth: usize,
    ops: Vec<Op>,
}

impl<'a> Compiler<'a> {
    fn binary(&mut self, level: usize) -> Result<(), Diagnostic> {
        let Some(operators) = LEVELS.get(level) else {
            return self.signed();
        };
        self.binary(level + 1)?;
        while let Some(&(_, op)) = operators.iter().find(|(mark, _)| self.eat(mark)) {
            self.binary(level + 1)?;
            self.ops.push(op);
        }
        Ok(())
    }

    fn signed(&mut self) -> Result<(), Diagnostic> {
        let mut negative = false;
        while let "+" | "-" = self.token() {
            negative ^= self.token() == "-";
            self.advance();
        }
        self.primary()?;
        self.ops.extend(negative.then_some(Op::Negate));
        Ok(())
    }

    fn primary(&mut self) -> Result<(), Diagnostic> {
        let (word, place) = (self.token(), self.token.clone());
        if word == "(" {
            return self.bracketed("(", ")", false).map(drop);
        }
        if !word.starts_with(is_in_word) {
            return Err(self.unexpected("a value"));
        }
        self.advance();
        let locate = self.locate;
        let error = |message: String| locate(place.clone()).error(message);
        let op = if word.starts_with(starts_number) {
            Op::Number(
                word.parse()
                    .map_err(|_| error(format!("`{word}` is not a number")))?,
            )
        } else if let Some(&(_, op, wanted)) = FUNCTIONS.iter().find(|it| it.0 == word) {
            let given = self.bracketed("(", ")", true)?;
            if given != wanted {
                let noun = if wanted == 1 { "argument" } else { "arguments" };
                return Err(error(format!(
                    "`{word}` takes {wanted} {noun}, not {given}"
                )));
            }
            op
        } else if self.token() == "(" {
            let names = FUNCTIONS.map(|it| it.0);
            return Err(error(format!("there is no function `{word}`"))
                .suggest(word, names)
                .help(format!("the functions are {}", names.join(", "))));
        } else if let Some(&(_, input)) = Input::NAMES.iter().find(|it| it.0 == word) {
            Op::Read(input)
        } else {
            match word {
                "pi" => Op::Number(PI),
                "tau" => Op::Number(TAU),
                "params" => self.bracketed("[", "]", false).map(|_| Op::Param)?,
                _ => {
                    let names = Input::NAMES
                        .iter()
                        .map(|it| it.0)
                        .chain(["pi", "tau", "params"]);
                    return Err(error(format!("unknown name `{word}`")).suggest(word, names));
                }
            }
        };
        self.ops.push(op);
        Ok(())
    }

    /// One expression in brackets, or a `list` of them. Gives their number.
    fn bracketed(&mut self, open: &str, close: &str, list: bool) -> Result<usize, Diagnostic> {
        if self.depth == MAX_NESTING {
            return Err(self.error(format!(
                "brackets nest past the limit of {MAX_NESTING} levels"
            )));
        }
        self.expect(open)?;
        self.depth += 1;
        let mut count = 0;
        while count == 0 || (list && self.eat(",")) {
            self.binary(0)?;
            count += 1;
        }
        self.depth -= 1;
        self.expect(close).map(|()| count)
    }

    fn token(&self) -> &'a str {
        &self.text[self.token.clone()]
    }

    fn advance(&mut self) {
        let rest = self.text[self.token.end..].trim_start();
        let word = |text: &str| text.find(|c| !is_in_word(c)).unwrap_or(text.len());
        let mut length = word(rest);
        if length == 0 {
            length = rest.chars().next().map_or(0, char::len_utf8);
        } else if rest.starts_with(starts_number)
            && rest[..length].ends_with(['e', 'E'])
            && rest[length..].starts_with(['+', '-'])
        {
            length += 1 + word(&rest[length + 1..]);
        }
        let start = self.text.len() - rest.len();
        self.token = start..start + length;
    }

    fn eat(&mut self, mark: &str) -> bool {
        let found = self.token() == mark;
        if found {
            self.advance();
        }
        found
    }

    fn expect(&mut self, mark: &str) -> Result<(), Diagnostic> {
        if self.eat(mark) {
            Ok(())
        } else {
            Err(self.unexpected(&format!("`{mark}`")))
        }
    }

    fn unexpected(&self, wanted: &str) -> Diagnostic {
        self.error(match self.token() {
            "" => format!("expected {wanted}, but the expression ends"),
            found => format!("expected {wanted}, found `{found}`"),
        })
    }

    fn error(&self, message: String) -> Diagnostic {
        (self.locate)(self.token.clone()).error(message)
    }
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '.'
}

fn starts_number(c: char) -> bool {
    c.is_ascii_digit() || c == '.'
}
