//! What a file declares and calls. This is read from its tokens, because naga can parse it only
//! together with a prelude, and which prelude depends on the answer.

use perro_source::{Diagnostic, Source};

use crate::ShaderKind;
use crate::tokens::{Token, tokens};

/// The size of the largest file.
pub(crate) const MAX_BYTES: usize = 4 << 20;

/// How many functions, types and constants one file may declare.
pub(crate) const MAX_DECLARATIONS: usize = 4096;

/// The functions, besides every `perro_lit_*`, whose result is a finished colour.
const LOOKS: [&str; 5] = [
    "perro_standard",
    "perro_toon",
    "perro_unlit",
    "perro_hand_drawn",
    "perro_pixel_surface",
];

/// A function that an author writes and the engine calls.
#[derive(Clone, Copy)]
pub(crate) struct Entry {
    pub(crate) name: &'static str,
    pub(crate) signature: &'static str,
    pub(crate) kind: ShaderKind,
    /// The supplied type that it takes, which tells it from a helper of the same name.
    input: &'static str,
}

impl Entry {
    pub(crate) const MATERIAL: Self = Self {
        name: "shade_material",
        signature: "(in: FragmentInput) -> vec4<f32>",
        kind: ShaderKind::Material,
        input: "FragmentInput",
    };
    pub(crate) const VERTEX: Self = Self {
        name: "shade_vertex",
        signature: "(out: VertexOutput) -> VertexOutput",
        kind: ShaderKind::Material,
        input: "VertexOutput",
    };
    pub(crate) const BAKE: Self = Self {
        name: "bake_texture",
        signature: "(in: BakeInput) -> vec4<f32>",
        kind: ShaderKind::Material,
        input: "BakeInput",
    };
    pub(crate) const SKY: Self = Self {
        name: "sky_shader",
        signature: "(in: SkyFragment) -> vec4<f32>",
        kind: ShaderKind::Sky,
        input: "SkyFragment",
    };
    pub(crate) const POST: Self = Self {
        name: "post_process",
        signature: "(uv: vec2<f32>, color: vec4<f32>, depth: f32) -> vec4<f32>",
        kind: ShaderKind::Post,
        input: "post_process",
    };
    pub(crate) const ALL: [Self; 5] = [
        Self::MATERIAL,
        Self::VERTEX,
        Self::BAKE,
        Self::SKY,
        Self::POST,
    ];
}

pub(crate) struct Outline<'a> {
    pub(crate) source: &'a Source,
    pub(crate) tokens: Vec<Token<'a>>,
    /// The names of its functions.
    pub(crate) functions: Vec<Token<'a>>,
}

impl<'a> Outline<'a> {
    pub(crate) fn read(source: &'a Source) -> Result<Self, Diagnostic> {
        if source.text().len() > MAX_BYTES {
            let message = format!(
                "the shader is larger than the limit of {} MiB",
                MAX_BYTES >> 20
            );
            return Err(Diagnostic::error(message).in_file(source.name()));
        }
        let tokens = tokens(source)?;
        if let Some(extra) = tokens
            .iter()
            .filter(|it| it.declares())
            .nth(MAX_DECLARATIONS)
        {
            let message = format!("the shader passes the limit of {MAX_DECLARATIONS} declarations");
            return Err(extra.error(source, message));
        }
        let functions = tokens
            .array_windows()
            .filter(|[keyword, _]| keyword.text == "fn");
        let functions = functions.map(|&[_, name]| name).collect();
        Ok(Self {
            source,
            tokens,
            functions,
        })
    }

    /// The name of `entry` where the file defines it.
    pub(crate) fn find(&self, entry: Entry) -> Option<Token<'a>> {
        self.functions
            .iter()
            .copied()
            .find(|it| it.text == entry.name)
    }

    pub(crate) fn kind(&self) -> Option<ShaderKind> {
        let defined = || Entry::ALL.into_iter().filter(|&it| self.find(it).is_some());
        let has_its_input = |entry: &Entry| self.tokens.iter().any(|it| it.text == entry.input);
        Some(
            defined()
                .find(has_its_input)
                .or_else(|| defined().next())?
                .kind,
        )
    }

    pub(crate) fn lights_itself(&self) -> bool {
        self.tokens.array_windows().any(|[name, next]| {
            next.text == "(" && (LOOKS.contains(&name.text) || name.text.starts_with("perro_lit_"))
        })
    }

    /// Refuses what is the engine's to declare, and an ending that would run on into the prelude.
    pub(crate) fn check_is_a_part(&self) -> Result<(), Diagnostic> {
        for [mark, name] in self.tokens.array_windows() {
            let (what, advice) = match (mark.text, name.text) {
                ("@", "group" | "binding") => (
                    "bindings",
                    "use the params and textures that the engine supplies",
                ),
                ("@", "vertex" | "fragment" | "compute") | ("fn", "vs_main" | "fs_main") => (
                    "stages",
                    "the engine's stages call the entry function, such as `shade_material`",
                ),
                _ => continue,
            };
            let at = self.source.at(mark.bytes().start..name.bytes().end);
            return Err(at
                .error(format!("a shader cannot declare {what}"))
                .help(advice));
        }
        match self.tokens.last() {
            Some(last) if !matches!(last.text, ";" | "}") => {
                Err(last.error(self.source, "the file ends in the middle of a declaration"))
            }
            _ => Ok(()),
        }
    }
}
