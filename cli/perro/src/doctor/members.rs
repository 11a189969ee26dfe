//! Holds the names by which scripts, scenes and clips reach members against the members that there are.

use super::Finding;
use perro_animation::{ArchivedAction, Clip};
use perro_assets::has_extension;
use perro_glue::survey::{Facts, Member, Role, Use};
use perro_source::{Diagnostic, Location, ResFolder, Source, Warnings};
use std::collections::{HashMap, HashSet};

/// A name, and the script that has to have it if that is known.
struct Reach {
    name: String,
    role: Role,
    script: Option<String>,
    at: Location,
}

/// Each member by its name, with its script's path.
type Members<'a> = HashMap<&'a str, Vec<(&'a str, &'a Member)>>;

pub(super) fn check(files: &ResFolder, facts: &[Facts]) -> Vec<Finding> {
    let mut members = Members::new();
    for file in facts {
        file.members
            .iter()
            .flatten()
            .for_each(|it| members.entry(&it.name).or_default().push((&file.path, it)));
    }
    let scripts = HashSet::<&str>::from_iter(
        facts
            .iter()
            .filter(|it| it.members.is_some())
            .map(|it| &*it.path),
    );
    let mut from_content = in_scenes(files);
    // One that is missing is reported as that.
    from_content.retain(|it| it.script.as_deref().is_some_and(|it| scripts.contains(it)));
    from_content.extend(in_clips(files));

    let mut findings = Vec::from_iter(
        from_content
            .iter()
            .filter_map(|it| unreachable(&members, it, "scene_var")),
    );
    for (file, it) in facts
        .iter()
        .flat_map(|file| file.uses.iter().map(move |it| (file, it)))
    {
        let script = (it.is_on_self && file.members.is_some()).then(|| file.path.clone());
        let reach = Reach {
            name: field_of(&it.name).into(),
            role: it.role,
            script,
            at: it.at.clone(),
        };
        findings.extend(
            unreachable(&members, &reach, "member")
                .or_else(|| reach.script.and_then(|_| on_self(it))),
        );
    }
    findings.extend(needlessly_public(&members, facts, &from_content));
    findings
}

/// `stats.speed` is a part of `stats`.
fn field_of(name: &str) -> &str {
    name.split('.').next().unwrap_or(name)
}

/// The `script_vars` of every scene, as they are once templates are merged. The baker reports the files' own faults.
fn in_scenes(files: &ResFolder) -> Vec<Reach> {
    let read = |path: &str| match has_extension(path, "glb") || has_extension(path, "gltf") {
        true => Ok(Source::new(path, "$root = @Model [Model] [/Model]")),
        false => files.source(path),
    };
    let scenes = files.paths().filter(|it| perro_bake::is_scene(it));
    let nodes = scenes
        .flat_map(|it| perro_scn::load(it, &read, &mut Warnings::new(&mut Vec::new())))
        .flat_map(|it| it.nodes);
    let mut found = Vec::new();
    for node in nodes {
        let script = node.script.map(|it| files.respell(&it.text).into_owned());
        found.extend(node.vars.into_iter().map(|it| Reach {
            name: field_of(&it.name.text).into(),
            role: Role::Field,
            script: script.clone(),
            at: it.name.at,
        }));
    }
    found
}

fn in_clips(files: &ResFolder) -> Vec<Reach> {
    let events = |path: &str| {
        let imported =
            perro_import::import(path, &files.read(path).ok()?, files, Default::default()).ok()?;
        let (clip, source) = (imported.part::<Clip>("")?, files.source(path).ok()?);
        let lines = Vec::from_iter(source.text().split_inclusive('\n').scan(0, |end, line| {
            let start = std::mem::replace(end, *end + line.len());
            Some(start + line.len() - line.trim_start().len()..start + line.trim_end().len())
        }));
        let reaches = clip
            .events
            .iter()
            .zip(clip.origin.events.iter())
            .filter_map(|(event, line)| {
                let role = match event.action {
                    ArchivedAction::Signal => return None,
                    ArchivedAction::Call(_) => Role::Method,
                    ArchivedAction::Set(_) => Role::Field,
                };
                let bytes = lines
                    .get((line.to_native() as usize).saturating_sub(1))
                    .cloned()
                    .unwrap_or(0..0);
                Some(Reach {
                    name: field_of(&event.name).into(),
                    role,
                    script: None,
                    at: source.at(bytes),
                })
            });
        Some(Vec::from_iter(reaches))
    };
    files
        .paths()
        .filter(|it| has_extension(it, "panim"))
        .filter_map(events)
        .flatten()
        .collect()
}

fn unreachable(members: &Members<'_>, reach: &Reach, check: &'static str) -> Option<Finding> {
    let (name, is_field) = (&*reach.name, reach.role == Role::Field);
    let fits = |(script, member): &&(&str, &Member)| {
        (member.role == Role::Field) == is_field
            && reach.script.as_deref().is_none_or(|it| it == *script)
    };
    let candidates = members.get(name).into_iter().flatten().filter(fits);
    let noun = if is_field { "state field" } else { "method" };
    let warning = match candidates.max_by_key(|(_, it)| (it.role == reach.role, it.is_public)) {
        Some((_, it)) if it.role == reach.role && it.is_public => return None,
        Some((_, it)) if it.role == Role::Helper => Diagnostic::warning(format!(
            "`{name}` is not callable by name: at {} it takes no context",
            it.at
        ))
        .help("give it `ctx: &mut ScriptContext<'_, API>` after `&self`"),
        Some((_, it)) => {
            let lead = if check == "scene_var" && is_field {
                "scene var private: "
            } else {
                ""
            };
            Diagnostic::warning(format!(
                "{lead}the {noun} `{name}` is not `pub`, so this does nothing"
            ))
            .help(format!("make it `pub`, at {}", it.at))
        }
        None => {
            let owner = reach
                .script
                .as_ref()
                .map_or("no script has a".into(), |it| format!("{it} has no"));
            let mut others = Vec::from_iter(
                members
                    .iter()
                    .filter(|it| it.1.iter().any(|it| fits(&it)))
                    .map(|it| *it.0),
            );
            others.sort_unstable();
            Diagnostic::warning(format!("{owner} {noun} `{name}`"))
                .suggest(name, others)
                .help(format!("correct the name, or add a `pub` {noun}"))
        }
    };
    Some(Finding::new(check, warning.at(reach.at.clone())))
}

fn on_self(it: &Use) -> Option<Finding> {
    let direct = match it.role {
        Role::Field => "use `with_state!` or `with_state_mut!`".to_owned(),
        _ => format!("call `self.{}(ctx, ..)`", it.name),
    };
    let warning = Diagnostic::warning(format!(
        "`{}` is this script's own, and is reached by name",
        it.name
    ))
    .at(it.at.clone());
    (!it.is_handler).then(|| {
        Finding::new(
            "self_access",
            warning.help(format!(
                "{direct}, which is faster and which the compiler checks"
            )),
        )
    })
}

fn needlessly_public(
    members: &Members<'_>,
    facts: &[Facts],
    from_content: &[Reach],
) -> Vec<Finding> {
    let spelt = HashSet::<&str>::from_iter(
        facts
            .iter()
            .flat_map(|it| &it.texts)
            .map(|it| field_of(&it.0)),
    );
    let reached = HashSet::<_>::from_iter(
        from_content
            .iter()
            .map(|it| (&*it.name, it.script.as_deref())),
    );
    // Rust code in another file needs `pub` too.
    let mut files_with = HashMap::<&str, usize>::new();
    facts
        .iter()
        .flat_map(|it| &it.words)
        .for_each(|word| *files_with.entry(word).or_default() += 1);
    let mut findings = Vec::new();
    for (&name, owners) in members.iter().filter(|it| !spelt.contains(it.0)) {
        let is_reached = owners
            .iter()
            .map(|it| Some(it.0))
            .chain([None])
            .any(|script| reached.contains(&(name, script)));
        let is_shared = files_with.get(name).is_some_and(|&files| {
            files > HashSet::<&str>::from_iter(owners.iter().map(|it| it.0)).len()
        });
        for (_, member) in owners
            .iter()
            .filter(|(_, it)| it.is_public && it.role != Role::Helper && !is_reached && !is_shared)
        {
            let warning =
                Diagnostic::warning(format!("`{name}` is `pub`, but nothing reaches it by name"))
                    .at(member.at.clone());
            findings.push(Finding::new(
                "unused_pub",
                warning.help("drop `pub` to shed its glue, unless digests should cover it"),
            ));
        }
    }
    findings
}
