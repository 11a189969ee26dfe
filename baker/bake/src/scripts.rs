//! What the scripts' tokens tell about the files that they use. A script that does not lex is
//! passed over: the compiler reports it.

use std::collections::HashSet;

use perro_assets::{Kind, Mention};
use perro_source::{Edition, ResFolder, Source, split_root};
use proc_macro2::{Delimiter, Literal, TokenStream, TokenTree};

#[derive(Default)]
pub(crate) struct Scripts {
    /// Every identifier.
    pub(crate) names: HashSet<String>,
    /// The `res://` paths that are given outright to a macro that loads an asset.
    pub(crate) loads: Vec<Mention>,
    /// The same where the script at once asks how that went, as with `.is_ok()`.
    pub(crate) attempts: Vec<Mention>,
    /// The other string literals that start with `res://`.
    pub(crate) literals: Vec<String>,
    /// The string literals that do not.
    pub(crate) other_literals: Vec<String>,
    edition: Edition,
}

/// A call of one of the engine's macros that load a path.
#[derive(Clone, Copy)]
struct Load {
    kind: Kind,
    reads_original: bool,
    is_attempt: bool,
}

/// What is known of a group of tokens from those around it.
#[derive(Clone, Copy, Default)]
struct Context {
    /// The call whose arguments it holds.
    load: Option<Load>,
    /// It is under a `cfg`, so it may be no part of the game.
    is_optional: bool,
}

pub(crate) fn is_script(path: &str) -> bool {
    path.ends_with(".rs")
}

impl Scripts {
    /// Reads those whose paths start with `root`.
    pub(crate) fn scan(files: &ResFolder, root: &str) -> Self {
        let mut scripts = Self {
            edition: files.selection().edition,
            ..Self::default()
        };
        let paths = files.scripts().filter(|it| it.starts_with(root));
        (paths.flat_map(|path| files.source(path))).for_each(|source| scripts.add(&source));
        scripts
    }

    /// Whether some call reads a file as its author saved it.
    pub(crate) fn reads_files(&self) -> bool {
        let calls = [
            "load_bytes",
            "load_string",
            "load_doc",
            "from_bytes",
            "write_files",
        ];
        let is_call = |name: &String| calls.iter().any(|call| name.ends_with(call));
        self.names.iter().any(is_call)
    }

    fn add(&mut self, source: &Source) {
        let whole = source.text().parse::<TokenStream>().ok();
        let mut groups = Vec::from_iter(whole.map(|tokens| (tokens, Context::default())));
        while let Some((tokens, mut context)) = groups.pop() {
            let tokens: Vec<_> = tokens.into_iter().collect();
            let mut after_cfg = false;
            for (index, token) in tokens.iter().enumerate() {
                let (before, after) = (&tokens[..index], tokens.get(index + 1));
                let is_optional = context.is_optional || after_cfg;
                match token {
                    TokenTree::Ident(name) => drop(self.names.insert(name.to_string())),
                    TokenTree::Punct(mark) => after_cfg &= mark.as_char() != ';',
                    TokenTree::Literal(literal) => {
                        let is_alone = [before.last(), after]
                            .iter()
                            .flatten()
                            .all(|it| is(it, ','));
                        let load = context.load.filter(|_| is_alone);
                        self.add_literal(source, literal, Context { load, is_optional });
                    }
                    TokenTree::Group(_) if self.is_compiled_out(before) => {}
                    TokenTree::Group(group) => {
                        let load = loading_macro(before, &tokens[index + 1..]);
                        groups.push((group.stream(), Context { load, is_optional }));
                        let first = group.stream().into_iter().next();
                        if matches!(first, Some(TokenTree::Ident(name)) if name == "cfg") {
                            context.is_optional |= matches!(before, [.., hash, bang] if is(hash, '#') && is(bang, '!'));
                            after_cfg |= before.last().is_some_and(|it| is(it, '#'));
                        }
                        after_cfg &= group.delimiter() != Delimiter::Brace;
                    }
                }
            }
        }
    }

    /// Whether these tokens end in a macro whose block is no part of the edition.
    fn is_compiled_out(&self, before: &[TokenTree]) -> bool {
        let [.., TokenTree::Ident(name), bang] = before else {
            return false;
        };
        let is_for_playtests = name == "playtest_include" && self.edition != Edition::Playtest;
        is(bang, '!')
            && (is_for_playtests || self.edition.exclusion_mark().is_some_and(|it| name == it))
    }

    fn add_literal(&mut self, source: &Source, literal: &Literal, context: Context) {
        let syn::Lit::Str(text) = syn::Lit::new(literal.clone()) else {
            return;
        };
        let path = text.value();
        if split_root(&path).is_none() {
            return self.other_literals.push(path);
        }
        let load = context.load.filter(|_| !context.is_optional);
        if load.is_none_or(|load| load.reads_original) {
            self.literals.push(path.clone());
        }
        if let Some(load) = load {
            let (kind, at) = (load.kind, Some(source.at(literal.span().byte_range())));
            let list = match load.is_attempt {
                true => &mut self.attempts,
                false => &mut self.loads,
            };
            list.push(Mention {
                path,
                kind,
                role: None,
                at,
            });
        }
    }
}

fn is(token: &TokenTree, wanted: char) -> bool {
    matches!(token, TokenTree::Punct(mark) if mark.as_char() == wanted)
}

/// The call that these tokens make of the group between them.
fn loading_macro(before: &[TokenTree], after: &[TokenTree]) -> Option<Load> {
    let [.., TokenTree::Ident(name), bang] = before else {
        return None;
    };
    let kind = match name.to_string().as_str() {
        "animation_load" | "animation_reserve" => Kind::Clip,
        "animation_tree_load" => Kind::BlendTree,
        "audio_load" | "audio_reserve" => Kind::Sound,
        "material_load" | "material_reserve" => Kind::Material,
        "mesh_load" | "mesh_reserve" => Kind::Mesh,
        "navmesh_load" | "navmesh_reserve" => Kind::NavMesh,
        "scene_load" | "scene_preload" => Kind::Scene,
        "skeleton_load_bones" => Kind::Skeleton,
        "texture_load" | "texture_reserve" => Kind::Image,
        "csv_load" | "midi_load_soundfont" | "scene_load_doc" => Kind::File,
        _ => return None,
    };
    is(bang, '!').then(|| Load {
        kind,
        reads_original: name == "scene_load_doc",
        is_attempt: matches!(after, [dot, TokenTree::Ident(method), ..] if is(dot, '.') && method.to_string().starts_with("is_")),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_whole_argument_that_is_surely_compiled_counts_as_a_load() {
        let text = r#"
            // texture_load!(ctx.res, "res://comment.png");
            #[cfg(test)] mod tests { fn a() { mesh_load!(res, "res://test.glb"); } }
            fn b() {
                texture_load!(ctx.res, "res://\u{e9}.png");
                scene_load!(ctx.run, format!("res://levels/{n}.scn"));
                scene_load!(ctx.run, "res://a".to_owned() + ".scn");
                scene_load_doc!(ctx.res, r"res://doc.scn",);
                let has_bonus = scene_load!(ctx.run, "res://bonus.scn").is_ok();
            }"#;
        let mut scripts = Scripts::default();
        scripts.add(&Source::new("res/a.rs", text));
        let place = |it: &Mention| format!("{} {}", it.path, it.at.as_ref().unwrap().line());
        let mut loads: Vec<_> = scripts.loads.iter().map(place).collect();
        loads.sort();
        scripts.literals.sort();
        assert_eq!(loads, ["res://doc.scn 8", "res://é.png 5"]);
        assert_eq!(place(&scripts.attempts[0]), "res://bonus.scn 9");
        let others = [
            "res://a",
            "res://doc.scn",
            "res://levels/{n}.scn",
            "res://test.glb",
        ];
        assert!(scripts.literals == others && scripts.reads_files());
    }
}
