//! Working copies of projects. Each keeps its path from run to run, so Cargo rebuilds little.

use crate::process::{COMPILING, PLAYING, Run, Running, Vars, command, perro};
use std::{
    fs::{self, File},
    ops::Deref,
    panic,
    path::{Path, PathBuf},
    sync::{LazyLock, Mutex, MutexGuard, OnceLock, PoisonError},
};

/// The folder of the working copies. A second run of these tests waits for its lock.
static SCRATCH: LazyLock<(PathBuf, File)> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("games");
    fs::create_dir_all(&folder).unwrap();
    let lock = File::create(folder.join("lock")).unwrap();
    lock.lock().unwrap();
    (folder, lock)
});

/// Many small scenes, each for one behaviour.
pub static PLAYGROUND: Game = Game::new("cli/perro/tests/games/projects/playground");

/// The path of a file of the engine's checkout.
pub fn checkout(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../..")
        .join(path)
}

/// A path for `name` with nothing at it.
pub fn vacant(name: &str) -> PathBuf {
    let path = SCRATCH.0.join(name);
    remove_folder(&path);
    path
}

fn remove_folder(path: &Path) {
    if path.exists() {
        fs::remove_dir_all(path).unwrap();
    }
}

pub fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let target = to.join(entry.file_name());
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &target);
        } else {
            // Unlike a copy, this can be written to even if the source cannot.
            fs::write(target, fs::read(entry.path()).unwrap()).unwrap();
        }
    }
}

pub struct Project {
    pub root: PathBuf,
    /// Whether it is built and run without `--headless`.
    pub is_drawn: bool,
}

impl Project {
    /// Makes the working copy equal to `source`, apart from what `perro` keeps between builds.
    pub fn copy(source: &str, is_drawn: bool) -> Self {
        let source = checkout(source);
        let root = SCRATCH.0.join(source.file_name().unwrap());
        remove_folder(&root.join("res"));
        remove_folder(&root.join("dlcs"));
        remove_folder(&root.join(".output"));
        copy_folder(&source.join("res"), &root.join("res"));
        for entry in fs::read_dir(&source).unwrap().map(Result::unwrap) {
            if entry.path().is_file() {
                fs::copy(entry.path(), root.join(entry.file_name())).unwrap();
            }
        }
        Self { root, is_drawn }
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.root.join(path)).unwrap()
    }

    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        let file = self.root.join(path);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, bytes).unwrap();
    }

    /// Replaces the first `old` in a file, and gives its place as `path:line:`.
    pub fn edit(&self, path: &str, old: &str, new: &str) -> String {
        let text = self.read(path);
        self.write(path, text.replacen(old, new, 1));
        format!("{path}:{}:", line_of(&text, old))
    }

    pub fn start(&self, args: &[&str], vars: Vars) -> Running {
        let vars = vars.iter().copied();
        Running::start(perro(args).current_dir(&self.root).envs(vars))
    }

    /// Runs `perro` with the words of `line`.
    pub fn perro(&self, line: &str) -> Run {
        self.start(&Vec::from_iter(line.split(' ')), &[])
            .finish(COMPILING)
    }

    pub fn check(&self) -> Run {
        self.perro("check")
    }

    fn platform(&self) -> &[&str] {
        if self.is_drawn { &[] } else { &["--headless"] }
    }

    pub fn build(&self) -> Run {
        self.start(&[&["build"], self.platform()].concat(), &[])
            .finish(COMPILING)
    }

    /// Starts `perro dev`, and waits until it has compiled.
    pub fn start_dev(&self, flags: &[&str], vars: Vars) -> Running {
        let mut dev = self.start(&[&["dev"], self.platform(), flags].concat(), vars);
        dev.wait_until(COMPILING, |run| run.stderr.contains(" Running "));
        dev
    }

    pub fn dev(&self, flags: &[&str], vars: Vars) -> Run {
        self.start_dev(flags, vars).finish(PLAYING)
    }

    /// The one game under `.output/`.
    pub fn output(&self) -> PathBuf {
        let folders = fs::read_dir(self.root.join(".output")).unwrap();
        let games = folders.map(|folder| folder.unwrap().path().join("game"));
        let games: Vec<_> = games.filter(|game| game.is_file()).collect();
        let [game] = games.try_into().expect("there is one game");
        game
    }

    pub fn play_output(&self, vars: Vars) -> Run {
        start_game(&self.output(), vars).finish(PLAYING)
    }
}

pub fn start_game(game: &Path, vars: Vars) -> Running {
    let (folder, vars) = (game.parent().unwrap(), vars.iter().copied());
    Running::start(command(game).current_dir(folder).envs(vars))
}

/// The number of the line on which `part` first appears.
pub fn line_of(text: &str, part: &str) -> usize {
    let (before, _) = text.split_once(part).expect(part);
    before.matches('\n').count() + 1
}

/// How a game is run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    Dev,
    /// The built executable, alone in a folder.
    Shipped,
}

pub const MODES: [Mode; 2] = [Mode::Shipped, Mode::Dev];

/// A project that no test edits. It is built once, by the first test that needs it.
pub struct Game {
    source: &'static str,
    is_drawn: bool,
    built: OnceLock<Option<(Project, PathBuf)>>,
}

impl Game {
    pub const fn new(source: &'static str) -> Self {
        Self {
            source,
            is_drawn: false,
            built: OnceLock::new(),
        }
    }

    /// One that has the window and the renderer.
    pub const fn drawn(source: &'static str) -> Self {
        let mut game = Self::new(source);
        game.is_drawn = true;
        game
    }

    fn built(&self) -> &(Project, PathBuf) {
        let (source, is_drawn) = (self.source, self.is_drawn);
        let build = || {
            let project = Project::copy(source, is_drawn);
            project.build().succeeds();
            let folder = vacant(&format!("{}-alone", project.root.display()));
            fs::create_dir(&folder).unwrap();
            // Were the copy open for writing here, another test's child could inherit it for a
            // moment, and the system would refuse to run it.
            let copying = Running::start(command("cp").arg(project.output()).arg(&folder));
            copying.finish(PLAYING).succeeds();
            (project, folder.join("game"))
        };
        // A failure is kept too, or every test would repeat the build.
        let built = self.built.get_or_init(|| panic::catch_unwind(build).ok());
        built.as_ref().expect("an earlier failure says why")
    }

    pub fn project(&self) -> &Project {
        &self.built().0
    }

    pub fn start(&self, mode: Mode, vars: Vars) -> Running {
        let (project, game) = self.built();
        match mode {
            Mode::Dev => project.start_dev(&[], vars),
            Mode::Shipped => start_game(game, vars),
        }
    }

    pub fn run(&self, mode: Mode, vars: Vars) -> Run {
        self.start(mode, vars).finish(PLAYING)
    }

    /// Runs `res://SCENE.scn` on the fixed clock, for at most `frames`.
    pub fn play(&self, mode: Mode, scene: &str, frames: u32, vars: Vars) -> Run {
        let (scene, frames) = (format!("res://{scene}.scn"), frames.to_string());
        let common = [
            ("PERRO_BOOT_SCENE", scene.as_str()),
            ("PERRO_EXIT_AFTER_FRAMES", frames.as_str()),
            ("PERRO_CLOCK", "fixed"),
        ];
        self.run(mode, &[&common, vars].concat())
    }
}

/// A tiny project for one test at a time to edit. Each test gets it unedited and with no output.
pub struct Greeter {
    project: Project,
    _turn: MutexGuard<'static, ()>,
}

impl Greeter {
    /// What the unedited game prints.
    pub const GREETING: &str = "¡Hola, Zoë! y=2 step=0.02";

    pub fn take() -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        Self {
            project: Project::copy("cli/perro/tests/games/projects/greeter", false),
            _turn: turn,
        }
    }
}

impl Deref for Greeter {
    type Target = Project;

    fn deref(&self) -> &Project {
        &self.project
    }
}
