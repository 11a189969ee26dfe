//! Warns of each file that a script names in a literal and the project lacks.
//!
//! It is never an error: a script may try a path in order to learn whether it is there.

use perro_ids::{BUILT_IN_MESHES, SELECTORS};
use perro_source::{Diagnostic, ResFolder};
use proc_macro2::{TokenStream, TokenTree};
use rustc_hash::FxHashSet;
use syn::{Lit, LitStr};

use crate::file::{File, each_invocation};

/// Macros whose first string argument is a path.
const NAMING: &str = "animation_load animation_reserve animation_tree_load audio_load \
    audio_reserve csv_load material_load material_reserve mesh_load mesh_reserve \
    midi_load_soundfont navmesh_load res_path res_path_buf scene_load scene_preload \
    script_attach skeleton_load_bones texture_load texture_reserve";
/// A suggestion takes a pass over every path, so only this many warnings get one.
const MOST_SUGGESTIONS: usize = 100;

pub fn check(files: &[File], folder: &ResFolder) -> Vec<Diagnostic> {
    let folders: FxHashSet<&str> = (folder.paths())
        .flat_map(|path| path.match_indices('/').map(move |(end, _)| &path[..end]))
        .collect();
    let mut warnings = Vec::new();
    for file in files {
        let mut literals = Vec::new();
        each_invocation(file.tokens.clone(), &mut |name, arguments| {
            if let Some(user) = NAMING.split_whitespace().find(|naming| name == naming) {
                literals.extend(first_string(arguments).map(|path| (user, path)));
            }
        });
        for (user, literal) in literals {
            let path = literal.value();
            let is_folder =
                folders.contains(&*folder.respell(path.strip_suffix('/').unwrap_or(&path)));
            if !(is_folder && user.starts_with("res_path")) {
                let fault = fault(folder, user, &path, warnings.len() < MOST_SUGGESTIONS);
                warnings.extend(fault.map(|fault| fault.at(file.locate(literal.span()))));
            }
        }
    }
    warnings
}

/// What is wrong with `path` as an argument of the macro `user`.
fn fault(folder: &ResFolder, user: &str, path: &str, may_suggest: bool) -> Option<Diagnostic> {
    if folder.is_beyond(path) || folder.contains(path) {
        return None;
    }
    if user.starts_with("mesh_") && path.starts_with("__") {
        let meshes = BUILT_IN_MESHES.into_iter();
        let is_known = meshes.clone().any(|mesh| mesh == path);
        let warning = Diagnostic::warning(format!("`{path}` is not a built-in mesh"));
        return (!is_known).then(|| warning.suggest(path, meshes));
    }
    let (file, selector) = split_selector(path).unwrap_or((path, ""));
    // The call may be compiled out too.
    if folder.excludes(file) {
        return None;
    }
    if folder.contains(file) {
        let is_known = SELECTORS.contains(&selector);
        let warning = Diagnostic::warning(format!("`:{selector}[N]` selects nothing in `{file}`"));
        return (!is_known).then(|| warning.suggest(selector, SELECTORS));
    }
    Some(Diagnostic::warning(match may_suggest {
        true => folder.locate(file).err()?.to_string(),
        false => format!("`{file}` does not exist"),
    }))
}

/// `file:name[N]` as the file and the name.
fn split_selector(path: &str) -> Option<(&str, &str)> {
    let (file, rest) = path.strip_suffix(']')?.rsplit_once(':')?;
    let (name, _) = rest.split_once('[')?;
    (!name.contains('/')).then_some((file, name))
}

/// The first string that is a whole argument.
fn first_string(arguments: TokenStream) -> Option<LitStr> {
    let tokens: Vec<TokenTree> = arguments.into_iter().collect();
    let is_comma = |token: &TokenTree| matches!(token, TokenTree::Punct(p) if p.as_char() == ',');
    tokens.split(is_comma).find_map(|argument| match argument {
        [TokenTree::Literal(it)] if let Lit::Str(text) = Lit::new(it.clone()) => Some(text),
        _ => None,
    })
}
