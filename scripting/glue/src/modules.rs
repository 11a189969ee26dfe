//! The module tree that the paths of a project's files spell.

use std::collections::BTreeMap;

use perro_source::Diagnostic;

use crate::file::File;

const KEYWORDS: &str = "abstract as async await become box break const continue crate do dyn else \
    enum extern false final fn for gen if impl in let loop macro match mod move mut override priv \
    pub ref return self static struct super trait true try type typeof unsafe unsized use virtual \
    where while yield";

/// Every module, parents before their children. The first is the crate's root.
pub struct Modules(pub Vec<Module>);

#[derive(Default)]
pub struct Module {
    /// `crate::…`
    pub path: String,
    /// The file that holds its items; a folder needs none.
    pub file: Option<usize>,
    pub children: BTreeMap<String, usize>,
    /// The folder, under `res/`, in which its first child was found.
    pub folder: Vec<String>,
}

impl Modules {
    pub fn build(files: &[File]) -> Result<Self, Vec<Diagnostic>> {
        let root = Module {
            path: "crate".to_owned(),
            ..Module::default()
        };
        let mut modules = Self(vec![root]);
        let mut clashes = Vec::new();
        for (number, file) in files.iter().enumerate() {
            let module = modules.module_of(file);
            match module.file {
                None => module.file = Some(number),
                Some(first) => {
                    let (first, second) = (&files[first].path, &file.path);
                    let message = format!("`{first}` and `{second}` are both `{}`", module.path);
                    let help = "rename one: module names ignore case and punctuation";
                    let clash = Diagnostic::error(message).at(file.source.at(0..0));
                    clashes.push(clash.help(help));
                }
            }
        }
        if clashes.is_empty() {
            Ok(modules)
        } else {
            Err(clashes)
        }
    }

    fn module_of(&mut self, file: &File) -> &mut Module {
        let parts = file.parts();
        let mut at = 0;
        for (depth, &part) in parts.iter().enumerate() {
            let is_file = depth + 1 == parts.len();
            if is_file && part == "mod.rs" {
                break;
            }
            let stem = part.strip_suffix(".rs").filter(|_| is_file);
            let name = module_name(stem.unwrap_or(part));
            let next = self.0.len();
            let parent = &mut self.0[at];
            if parent.children.is_empty() {
                parent.folder = parts[..depth].iter().map(|&p| p.to_owned()).collect();
            }
            let path = format!("{}::{name}", parent.path);
            at = *parent.children.entry(name).or_insert(next);
            if at == next {
                self.0.push(Module {
                    path,
                    ..Module::default()
                });
            }
        }
        &mut self.0[at]
    }
}

fn module_name(part: &str) -> String {
    let lowered = part.to_ascii_lowercase();
    let replaced = lowered.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    match replaced.trim_matches('_') {
        "" => "script".to_owned(),
        name if name.starts_with(|c: char| c.is_ascii_digit()) => format!("_{name}"),
        name if KEYWORDS.split_whitespace().any(|word| word == name) => format!("{name}_"),
        name => name.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::module_name;

    #[test]
    fn any_file_name_gives_a_module_name() {
        for (part, name) in [
            ("Boss-AI", "boss_ai"),
            ("move", "move_"),
            ("Self", "self_"),
            ("gen", "gen_"),
            ("2d", "_2d"),
            ("__a b.c__", "a_b_c"),
            ("日本", "script"),
        ] {
            assert_eq!(module_name(part), name);
        }
    }
}
