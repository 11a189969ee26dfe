//! Makes a whole module of an author's file, a prelude, and the glue between them.
//!
//! Authors' files come first, since directives must. Every byte keeps its offset in its file.

use std::collections::HashSet;
use std::ops::Range;

use perro_source::{Diagnostic, Location, Source};

use crate::outline::{Entry, Outline};
use crate::tokens::Token;

/// What a surface of the 3D world needs to be lit. It binds group 0.
pub const LIGHTING: &str = concat!(
    include_str!("wgsl/scene.wgsl"),
    include_str!("wgsl/material.wgsl"),
    include_str!("wgsl/clusters.wgsl"),
    include_str!("wgsl/shadows.wgsl"),
    include_str!("wgsl/decals.wgsl"),
    include_str!("wgsl/lighting.wgsl"),
    include_str!("wgsl/surfaces.wgsl"),
);
/// What a material has besides.
const MESH: &str = concat!(
    include_str!("wgsl/vertex.wgsl"),
    include_str!("wgsl/instance.wgsl"),
    include_str!("wgsl/skin.wgsl"),
    include_str!("wgsl/mesh.wgsl"),
);
/// The text that places a mesh's instance. It reads `engine_nodes`, `engine_copies` and `engine_bends`.
pub const INSTANCE: &str = include_str!("wgsl/instance.wgsl");
const BAKE: &str = include_str!("wgsl/bake.wgsl");
const SKY: &str = include_str!("wgsl/sky.wgsl");
const POST: &str = include_str!("wgsl/post.wgsl");
/// The text of [`SCREEN_STAGE`] and of `EngineScreen`, which it hands to a fragment stage.
pub const SCREEN: &str = include_str!("wgsl/screen.wgsl");

/// How many different files one sky may use.
const MAX_SKY_FILES: usize = 1000;

/// The fragment stage of every kind.
pub const FRAGMENT_STAGE: &str = "fs_main";
/// The vertex stage of a material.
pub const MESH_STAGE: &str = "vs_main";
/// The vertex stage of a sky or a post pass. Draw three vertices, with no buffer.
pub const SCREEN_STAGE: &str = "engine_vs_screen";

/// What to compose.
#[derive(Clone, Copy, Debug)]
pub enum Program<'a> {
    /// A custom material.
    Material {
        /// Its file.
        source: &'a Source,
        /// Whether the material asks for the result to be left unlit.
        final_output: bool,
    },
    /// A sky with these passes, of which there may be none. A file may repeat.
    Sky(&'a [Source]),
    /// A custom post effect.
    Post(&'a Source),
}

/// A whole WGSL module, which knows where its text came from.
#[derive(Default)]
pub struct Composed {
    pub(crate) wgsl: String,
    /// The authors' files, and their stretches of the text.
    pub(crate) files: Vec<(Source, Range<usize>)>,
    pub(crate) calls: Vec<Call>,
}

/// Glue that is sound unless the entry function that it calls has the wrong signature.
pub(crate) struct Call {
    pub(crate) bytes: Range<usize>,
    pub(crate) entry: Entry,
    pub(crate) defined_at: Location,
}

/// Builds the module. Only [`Composed::check`] tells whether it is valid.
pub fn compose(program: Program<'_>) -> Result<Composed, Diagnostic> {
    let mut module = Composed::default();
    match program {
        Program::Material {
            source,
            final_output,
        } => module.material(&Outline::read(source)?, final_output)?,
        Program::Sky(passes) => module.sky(passes)?,
        Program::Post(source) => {
            let file = Outline::read(source)?;
            module.add_file(&file)?;
            module.call(
                "engine_post",
                "post_process(uv, color, depth)",
                &file,
                Entry::POST,
            )?;
            module.wgsl.extend([SCREEN, POST]);
        }
    }
    module.rename_helpers()?;
    Ok(module)
}

impl Composed {
    /// The text.
    pub fn wgsl(&self) -> &str {
        &self.wgsl
    }

    fn material(&mut self, file: &Outline<'_>, final_output: bool) -> Result<(), Diagnostic> {
        self.add_file(file)?;
        let [shades, moves, bakes] =
            [Entry::MATERIAL, Entry::VERTEX, Entry::BAKE].map(|it| file.find(it).is_some());
        if shades || !(moves || bakes) {
            self.call("engine_shade", "shade_material(in)", file, Entry::MATERIAL)?;
        } else {
            self.define(
                "engine_shade",
                Entry::MATERIAL,
                "unpack_rgba8(in.packed_color)",
            );
        }
        if moves {
            self.call(
                "engine_vertex_hook",
                "shade_vertex(out)",
                file,
                Entry::VERTEX,
            )?;
        } else {
            self.define("engine_vertex_hook", Entry::VERTEX, "out");
        }
        if bakes {
            self.call("engine_bake_color", "bake_texture(in)", file, Entry::BAKE)?;
            self.wgsl += BAKE;
        }
        let is_final = final_output || file.lights_itself();
        self.wgsl += &format!("const engine_is_final = {is_final};\n{LIGHTING}{MESH}");
        Ok(())
    }

    fn sky(&mut self, passes: &[Source]) -> Result<(), Diagnostic> {
        let (mut files, mut body) = (Vec::<Outline<'_>>::new(), String::new());
        for (pass, source) in passes.iter().enumerate() {
            let known = files
                .iter()
                .position(|it| it.source.text() == source.text());
            let index = known.unwrap_or(files.len());
            if index == MAX_SKY_FILES {
                let message = format!("a sky cannot have more than {MAX_SKY_FILES} shaders");
                return Err(Diagnostic::error(message).in_file(source.name()));
            } else if known.is_none() {
                files.push(Outline::read(source)?);
            }
            body += &format!("engine_pass = {pass}u; in.color = engine_sky_{index}(in);\n");
        }
        // Each file has a `sky_shader`. Its new name is as long as that, so no offset changes.
        let renamed = |index| match index {
            0 => Entry::SKY.name.to_owned(),
            _ => format!("engine_{index:03}"),
        };
        for (index, file) in files.iter().enumerate() {
            let start = self.wgsl.len();
            self.add_file(file)?;
            for name in file.tokens.iter().filter(|it| it.text == Entry::SKY.name) {
                let bytes = name.bytes();
                self.wgsl
                    .replace_range(start + bytes.start..start + bytes.end, &renamed(index));
            }
        }
        for (index, file) in files.iter().enumerate() {
            self.call(
                &format!("engine_sky_{index}"),
                &(renamed(index) + "(in)"),
                file,
                Entry::SKY,
            )?;
        }
        self.wgsl += &format!(
            "fn engine_sky_passes(first: SkyFragment) -> vec4<f32> {{\nvar in = first;\n{body}return in.color;\n}}\n"
        );
        self.wgsl.extend([SCREEN, SKY]);
        Ok(())
    }

    /// Gives a capital to each helper that would replace one of WGSL's functions in the engine's text.
    fn rename_helpers(&mut self) -> Result<(), Diagnostic> {
        let start = self.files.last().map_or(0, |(_, bytes)| bytes.end);
        let engine = Source::new("", &self.wgsl[start..]);
        let engine = Outline::read(&engine)?;
        let mut built_in: HashSet<_> = calls(&engine.tokens).map(|it| it.text).collect();
        let defined = engine.functions.iter().map(|it| it.text);
        for name in defined.chain(Entry::ALL.map(|it| it.name)) {
            built_in.remove(name);
        }
        for (source, bytes) in &self.files {
            let own = Outline::read(source)?;
            let helpers = own.functions.iter().map(|it| it.text);
            let hiding: HashSet<_> = helpers.filter(|it| built_in.contains(it)).collect();
            for name in calls(&own.tokens).filter(|it| hiding.contains(it.text)) {
                let start = bytes.start + name.bytes().start;
                self.wgsl[start..=start].make_ascii_uppercase();
            }
        }
        Ok(())
    }

    fn add_file(&mut self, file: &Outline<'_>) -> Result<(), Diagnostic> {
        file.check_is_a_part()?;
        let start = self.wgsl.len();
        self.wgsl += file.source.text();
        self.files
            .push((file.source.clone(), start..self.wgsl.len()));
        self.wgsl += "\n";
        Ok(())
    }

    /// Defines `name` as a `call` of an entry function, which `file` must have.
    fn call(
        &mut self,
        name: &str,
        call: &str,
        file: &Outline<'_>,
        entry: Entry,
    ) -> Result<(), Diagnostic> {
        let defined = file.find(entry).ok_or_else(|| {
            Diagnostic::error(format!(
                "the shader has no `fn {}{}`",
                entry.name, entry.signature
            ))
            .in_file(file.source.name())
        })?;
        let start = self.wgsl.len();
        self.define(name, entry, call);
        let defined_at = file.source.at(defined.bytes());
        self.calls.push(Call {
            bytes: start..self.wgsl.len(),
            entry,
            defined_at,
        });
        Ok(())
    }

    fn define(&mut self, name: &str, like: Entry, result: &str) {
        self.wgsl += &format!("fn {name}{} {{ return {result}; }}\n", like.signature);
    }
}

/// What stands before each `(`, but for the names of attributes.
fn calls<'t, 'a>(tokens: &'t [Token<'a>]) -> impl Iterator<Item = &'t Token<'a>> {
    let is_call = |[before, _, after]: &&[Token<'_>; 3]| before.text != "@" && after.text == "(";
    tokens.array_windows().filter(is_call).map(|[_, it, _]| it)
}
