//! `perro build`: finds the tools for a platform, compiles the game and bundles it.

mod compile;

pub(super) use compile::{Recipe, compile, wants_dev_profile};

use crate::args::{self, Target};
use crate::bundle::web::{Live, Site};
use crate::bundle::{self, Identity, Program};
use crate::platform::android::{ABIS, Sdk};
use crate::platform::{HOST, Lack, MACS, System, Toolchain};
use crate::workspace::{Profiler, Variant, Workspace};
use crate::{Error, cargo::Built, project, report};
use perro_bake::Checked;
use perro_baked::settings::Part;
use perro_source::{Edition, ResFolder};
use std::fs;
use std::path::{Path, PathBuf};

/// A game to be built.
pub(super) struct Order<'a> {
    root: &'a Path,
    workspace: &'a Workspace,
    recipe: Recipe,
}

impl<'a> Order<'a> {
    /// As `perro dev` has it built for a browser or a phone.
    pub(super) fn for_dev(root: &'a Path, workspace: &'a Workspace, args: &args::Run) -> Self {
        let recipe = Recipe {
            is_quick: !args.release,
            edition: args.edition.get(),
            allow_missing: true,
            window: true,
            profiler: None,
            detail: None,
        };
        Self {
            root,
            workspace,
            recipe,
        }
    }

    fn files(&self) -> Result<ResFolder, Error> {
        Ok(project::open(self.root, Variant::of(self.recipe.edition, false))?.1)
    }

    fn output(&self) -> PathBuf {
        output_folder(self.root, self.recipe.edition)
    }

    fn compile(&self, tools: &Toolchain) -> Result<(Checked, Built), Error> {
        Toolchain::check_host(self.recipe.window && tools.triple == HOST, self.root)?;
        let (checked, _, built) = compile(self.root, self.workspace, &self.recipe, tools)?;
        if !self.recipe.is_quick {
            report::raw(&checked.sizes.to_string());
        }
        Ok((checked, built))
    }
}

pub fn build(args: &args::Build) -> Result<(), Error> {
    let root = project::find(&args.place.path)?;
    let workspace = Workspace::hold(&root)?;
    let recipe = Recipe {
        is_quick: false,
        edition: args.edition.get(),
        allow_missing: args.allow_missing,
        window: !args.platform.headless,
        profiler: args.profile.then_some(Profiler::Tracy),
        detail: None,
    };
    let order = Order {
        root: &root,
        workspace: &workspace,
        recipe,
    };
    let previous = latest_game(&order.output(), args);
    if let Some(game) = &previous {
        // Said now, because a build that is killed says nothing more.
        report::status(
            "Rebuilding",
            format!(
                "{} stays as it was until this build succeeds",
                game.display()
            ),
        );
    }
    let build = || match args.platform.target {
        Target::Native => desktop(&order, args),
        Target::Web => Ok(web(&order, &Toolchain::web(true)?, Live::default(), "web")?.1),
        Target::Android => Ok(android(&order, &Sdk::find()?, ABIS[0], "android")?.0),
    };
    let game = build().map_err(|cause| match previous {
        Some(game) => Error::OldOutput {
            cause: Box::new(cause),
            game,
        },
        None => cause,
    })?;
    report::status("Built", game.display());
    Ok(())
}

fn desktop(order: &Order<'_>, args: &args::Build) -> Result<PathBuf, Error> {
    let triples = if args.universal_macos {
        MACS.to_vec()
    } else {
        vec![args.triple.as_deref().unwrap_or(HOST)]
    };
    let find = |triple| Toolchain::desktop(triple, order.recipe.window, order.root, true);
    let toolchains = Result::<Vec<_>, _>::from_iter(triples.into_iter().map(find))?;
    let no_lipo = |_| Lack::Tool("`lipo`".into(), toolchains[0].advice());
    let lipo = args
        .universal_macos
        .then(|| which::which("lipo"))
        .transpose()
        .map_err(no_lipo)?;
    if args.console && toolchains[0].system != System::Windows {
        report::status(
            "Note",
            "`--console` changes only a game for Windows; this one prints to the terminal that starts it",
        );
    }
    let (mut slices, mut game) = (Vec::new(), PathBuf::new());
    for tools in &toolchains {
        let (checked, built) = order.compile(tools)?;
        let identity = Identity::of(&checked.settings, &order.files()?);
        let publish = |executable: &Path, arch| {
            let program = Program {
                system: tools.system,
                executable,
                companions: &built.companions,
                has_console: args.console || !order.recipe.window,
            };
            bundle::desktop(
                &program,
                &identity,
                &bundle::folder(
                    &order.output(),
                    &checked.settings.slug(),
                    &tools.system.name(),
                    arch,
                ),
            )
        };
        game = publish(built.executable()?, tools.arch())?;
        slices.push(built.executable()?.clone());
        if let Some(lipo) = lipo.as_ref().filter(|_| slices.len() == MACS.len()) {
            let joined = order.workspace.target.join("universal-game");
            bundle::join(lipo, &slices, &joined)?;
            game = publish(&joined, "universal")?;
        }
    }
    Ok(game)
}

/// Writes the bundle to the folder `name` of the output, and gives it and that.
pub(super) fn web(
    order: &Order<'_>,
    tools: &Toolchain,
    live: Live<'_>,
    name: &str,
) -> Result<(Site, PathBuf), Error> {
    let files = order.files()?;
    live.scene
        .iter()
        .try_for_each(|it| super::dev::check_scene(&files, it, "`--scene`"))?;
    let routes = routes(order.root, &files)?;
    let (checked, built) = order.compile(tools)?;
    let (mut site, folder) = (
        bundle::web::bind(built.executable()?)?,
        order.output().join(name),
    );
    bundle::web::add_pages(
        &mut site,
        &Identity::of(&checked.settings, &files),
        &routes,
        live,
    );
    bundle::web::publish(&site, &folder).map(|()| (site, folder))
}

/// Those of `routes.toml` whose scenes this variant of the game has.
pub(super) fn routes(root: &Path, files: &ResFolder) -> Result<Vec<perro_project::Route>, Error> {
    let mut routes = report::with_warnings(|warnings| perro_project::routes(root, warnings))?;
    routes.retain(|it| !files.excludes(&it.scene));
    for route in &routes {
        super::dev::check_scene(files, &route.scene, "`scene`")
            .map_err(|it| it.at(route.at.clone()))?;
        if let Some(name) = route
            .href
            .split('/')
            .find(|it| bundle::web::FILES.contains(&&*it.to_lowercase()))
        {
            let message = format!(
                "the route `{}` cannot have `{name}` in it, which names a file of the bundle",
                route.href
            );
            return Err(perro_source::Diagnostic::error(message)
                .at(route.at.clone())
                .into());
        }
    }
    Ok(routes)
}

/// Writes the APK to the folder `name` of the output, and gives it and the ID of its package.
pub(super) fn android(
    order: &Order<'_>,
    sdk: &Sdk,
    (abi, triple): (&str, &str),
    name: &str,
) -> Result<(PathBuf, String), Error> {
    let tools = sdk.toolchain(triple)?;
    tools.find_library(true)?;
    let (checked, built) = order.compile(&tools)?;
    let identity = Identity::of(&checked.settings, &order.files()?);
    let library = bundle::android::Library {
        file: built.library()?,
        abi,
        has_network: checked.parts.has(Part::Network),
    };
    let apk = bundle::android::package(sdk, &library, &identity, &order.output().join(name))?;
    Ok((apk, identity.id()))
}

/// The folder that holds the bundles of an edition.
pub(super) fn output_folder(root: &Path, edition: Edition) -> PathBuf {
    PathBuf::from_iter(
        [root, ".output".as_ref()]
            .into_iter()
            .chain(edition.name().map(Path::new)),
    )
}

/// What the build would replace. It is found without the project's name, which may be the very thing that cannot be read.
fn latest_game(output: &Path, args: &args::Build) -> Option<PathBuf> {
    let triple = if args.universal_macos {
        "universal-apple-darwin"
    } else {
        args.triple.as_deref().unwrap_or(HOST)
    };
    let tools = Toolchain::bare(triple, System::of(triple)?);
    let (ending, launcher) = match args.platform.target {
        Target::Native => (
            format!("-{}-{}", tools.system.name(), tools.arch()),
            bundle::launcher(tools.system),
        ),
        Target::Web => ("web".into(), "index.html"),
        Target::Android => ("android".into(), "game.apk"),
    };
    fs::read_dir(output)
        .ok()?
        .flatten()
        .filter(|folder| folder.file_name().to_string_lossy().ends_with(&ending))
        .map(|folder| folder.path().join(launcher))
        .filter_map(|game| Some((game.metadata().ok()?.modified().ok()?, game)))
        .max()
        .map(|(_, game)| game)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_build_says_that_the_output_is_old() {
        let (root, host) = (tempfile::tempdir().unwrap(), Toolchain::host());
        fs::write(root.path().join("project.toml"), "[project").unwrap();
        let folder = bundle::folder(
            &root.path().join(".output"),
            "Game",
            &host.system.name(),
            host.arch(),
        );
        crate::disk::write(&folder.join(bundle::launcher(host.system)), "").unwrap();
        let words = ["perro", "build", "--headless", "--path"].map(Into::into);
        let Ok(args::Command::Build(args)) =
            args::parse(words.into_iter().chain([root.path().into()]))
        else {
            panic!("not a build command");
        };
        let message = build(&args).unwrap_err().to_string();
        assert!(message.contains("is the old game"), "{message}");
    }
}
