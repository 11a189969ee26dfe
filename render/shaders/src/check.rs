//! Runs naga on a composed module, and retells what it finds in terms of the author's file.

use std::error::Error;
use std::ops::Range;

use naga::front::wgsl::{self, ParseError};
use naga::valid::{Capabilities, EntryPointError, ValidationError, ValidationFlags, Validator};
use naga::{ShaderStage, Span, WithSpan};
use perro_source::{Diagnostic, Location, Source};

use crate::Composed;
use crate::outline::Entry;
use crate::tokens::{Token, tokens};

/// Enough for an unoptimised naga at the limits in `tokens.rs`. Only the part that is used takes memory.
const STACK: usize = 128 << 20;

impl Composed {
    /// Parses and validates the module.
    pub fn check(&self) -> Result<(), Diagnostic> {
        std::thread::scope(|scope| {
            let thread = std::thread::Builder::new().stack_size(STACK);
            match thread.spawn_scoped(scope, || self.check_here()) {
                Ok(thread) => thread.join().unwrap_or_else(|_| {
                    Err(self.error(None, "the shader compiler crashed on this file"))
                }),
                // The web has no threads.
                Err(_) => self.check_here(),
            }
        })
    }

    fn check_here(&self) -> Result<(), Diagnostic> {
        let module = wgsl::parse_str(&self.wgsl).map_err(|error| self.parse_error(&error))?;
        let mut validator = Validator::new(ValidationFlags::all(), Capabilities::default());
        validator
            .validate(&module)
            .map(drop)
            .map_err(|error| self.validation_error(&error))
    }

    fn parse_error(&self, error: &ParseError) -> Diagnostic {
        let spans: Vec<Span> = error.labels().map(|(span, _)| span).collect();
        let places: Vec<Location> = spans.iter().filter_map(|&span| self.place(span)).collect();
        let is_redefinition = error.message().starts_with("redefinition");
        match &places[..] {
            [at] if is_redefinition => {
                return at
                    .error(format!("`{}` is supplied by the engine", at.text()))
                    .help("remove this, or give it another name");
            }
            [at, first] if is_redefinition => {
                return at
                    .error(error.message())
                    .help(format!("it is first defined at {first}"));
            }
            _ => {}
        }
        if let Some(error) = self.indirect_error(&spans) {
            return error;
        }
        let at = places.into_iter().next();
        let mut told = self.error(at.clone(), error.message());
        if let Some(at) = at.filter(|_| error.message().starts_with("no definition in scope")) {
            let module = Source::new("", &self.wgsl);
            let names = tokens(&module).unwrap_or_default();
            let names = names.iter().map(|it| it.text);
            told = told.suggest(
                at.text(),
                names.filter(|&it| it != at.text() && !it.starts_with("engine_")),
            );
        }
        error.notes().fold(told, Diagnostic::help)
    }

    fn validation_error(&self, error: &WithSpan<ValidationError>) -> Diagnostic {
        let spans: Vec<Span> = error.spans().map(|(span, _)| *span).collect();
        if let Some(error) = self.indirect_error(&spans) {
            return error;
        }
        if let ValidationError::EntryPoint {
            stage: ShaderStage::Vertex,
            source: EntryPointError::ForbiddenStageOperations,
            ..
        } = error.as_inner()
            && let Some(hook) = self
                .calls
                .iter()
                .find(|it| it.entry.name == Entry::VERTEX.name)
        {
            return hook
                .defined_at
                .error("the vertex hook uses something that only works on pixels")
                .help("`discard`, derivatives, `textureSample` and `custom_image_sample_at` are such; `textureSampleLevel` is not");
        }
        // Spans and causes both go from the whole function inward.
        let causes = std::iter::successors(Some(error.as_inner() as &dyn Error), |&it| it.source());
        let cause = causes.last().map(|it| without_handles(&it.to_string()));
        self.error(
            spans.iter().rev().find_map(|&span| self.place(span)),
            &cause.unwrap_or_default(),
        )
    }

    /// An error in the engine's text that the author's text has caused.
    fn indirect_error(&self, spans: &[Span]) -> Option<Diagnostic> {
        self.signature_error(spans)
            .or_else(|| self.hiding_error(spans))
    }

    fn hiding_error(&self, spans: &[Span]) -> Option<Diagnostic> {
        let outside = spans.iter().filter(|&&span| self.place(span).is_none());
        let texts = outside.filter_map(|span| self.wgsl.get(span.to_range()?));
        let words: Vec<&str> = texts
            .flat_map(|it| it.split(|c: char| !c.is_alphanumeric() && c != '_'))
            .collect();
        self.files.iter().find_map(|(source, _)| {
            let tokens = tokens(source).ok()?;
            let hides = |[keyword, name]: &&[Token<'_>; 2]| {
                keyword.declares() && words.contains(&name.text)
            };
            let [_, name] = tokens.array_windows().find(hides)?;
            let message = format!(
                "`{}` is a name of WGSL's own, which the engine's code needs",
                name.text
            );
            Some(name.error(source, message).help("give this another name"))
        })
    }

    fn signature_error(&self, spans: &[Span]) -> Option<Diagnostic> {
        let is_hit = |bytes: &Range<usize>| {
            spans
                .iter()
                .filter_map(|it| it.to_range())
                .any(|it| bytes.contains(&it.start))
        };
        let call = self.calls.iter().find(|it| is_hit(&it.bytes))?;
        let Entry {
            name, signature, ..
        } = call.entry;
        Some(
            call.defined_at
                .error(format!("the entry function must be `fn {name}{signature}`")),
        )
    }

    /// Where `span` is, if an author wrote it.
    fn place(&self, span: Span) -> Option<Location> {
        let span = span.to_range()?;
        let (source, bytes) = self
            .files
            .iter()
            .find(|(_, bytes)| bytes.contains(&span.start))?;
        Some(source.at(span.start - bytes.start..span.end - bytes.start))
    }

    fn error(&self, at: Option<Location>, message: &str) -> Diagnostic {
        match (at, self.files.first()) {
            (Some(at), _) => at.error(message),
            (None, Some((source, _))) => Diagnostic::error(message).in_file(source.name()),
            (None, None) => Diagnostic::error(message),
        }
    }
}

/// Drops the likes of `[12]`, by which naga names expressions that no author can find.
fn without_handles(message: &str) -> String {
    let is_handle = |word: &&str| {
        let number = word.trim_end_matches([',', '.', ':']).strip_prefix('[');
        number
            .and_then(|it| it.strip_suffix(']'))
            .is_some_and(|it| it.parse::<u32>().is_ok())
    };
    message
        .split(' ')
        .filter(|word| !is_handle(word))
        .collect::<Vec<_>>()
        .join(" ")
}
