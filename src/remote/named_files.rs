//! The files that agents' commands name. They decide how an agent plays as much as the command does.

use std::collections::BTreeSet;
use std::fs::File;
use std::hash::Hasher;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use fnv::FnvHasher;

/// An agent may write to a data file that it is given, but not to a file with one of these endings.
const SCRIPT_ENDINGS: [&str; 14] = [
    "py", "sh", "js", "mjs", "cjs", "ts", "rb", "pl", "lua", "jl", "r", "gd", "bat", "ps1",
];

/// The word after one of these is written and not read.
const WRITERS: [&str; 6] = [">", "tee", "touch", "--log", "--log-file", "--logfile"];

/// An agent's script was edited while its games were played.
#[derive(Debug, thiserror::Error)]
#[error("{} was changed while the games were played, so later ones would have another agent", .0.display())]
pub struct ScriptChanged(PathBuf);

/// Files with a hash of what each held when this was made.
pub struct NamedFiles(Vec<(PathBuf, u64)>);

impl NamedFiles {
    pub(super) fn of<'a>(commands: impl Iterator<Item = &'a str>) -> Self {
        let paths = commands.flat_map(paths_in);
        Self(
            paths
                .filter_map(|path| content_hash(&path).ok().map(|hash| (path, hash)))
                .collect(),
        )
    }

    /// Text that differs if any file's content does. It is empty if there is no file.
    pub fn digest(&self) -> String {
        self.0
            .iter()
            .map(|(_, hash)| format!("{hash:016x}\n"))
            .collect()
    }

    /// Fails if a script has changed. Every game starts its agents anew, so an edit to a script
    /// takes effect in the middle of the work.
    pub fn check_unchanged(&self) -> Result<(), ScriptChanged> {
        let is_script = |path: &Path| {
            SCRIPT_ENDINGS
                .iter()
                .any(|ending| crate::files::has_extension(path, ending))
        };
        let changed = self
            .0
            .iter()
            .find(|(path, hash)| is_script(path) && content_hash(path).ok() != Some(*hash));
        changed.map_or(Ok(()), |(path, _)| Err(ScriptChanged(path.clone())))
    }
}

/// The existing files that a shell command reads, as far as its words tell.
fn paths_in(command: &str) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    let mut folder = PathBuf::new();
    let mut previous = String::new();
    for word in words(command) {
        match previous.as_str() {
            "tee" if word.starts_with('-') => continue,
            "cd" => folder.push(expanded(&word)),
            // As in `python3 -m agents.careful`.
            "-m" => {
                let module = folder.join(word.replace('.', "/"));
                paths.extend([
                    module.with_extension("py"),
                    module.join("__main__.py"),
                    folder.join(&word),
                ]);
            }
            writer if WRITERS.contains(&writer) || word.ends_with(".log") => {}
            "" => paths.extend(
                [folder.join(expanded(&word))]
                    .into_iter()
                    .chain(script_on_path(&word)),
            ),
            _ => paths.push(folder.join(expanded(&word))),
        }
        previous = word;
    }
    let mut seen = BTreeSet::new();
    paths.retain(|path| path.is_file() && !path.starts_with("/dev") && seen.insert(path.clone()));
    paths
}

/// The words of a command, with those of any command that it quotes, and with `>` and `=` set apart.
fn words(command: &str) -> Vec<String> {
    let spaced = command
        .replace('>', " > ")
        .replace([';', '&', '|', '<', '=', '(', ')'], " ");
    let escaped = |text: &str| {
        if cfg!(windows) {
            text.replace('\\', "\\\\")
        } else {
            text.to_owned()
        }
    };
    let split = |text: &str| shlex::split(&escaped(text)).unwrap_or_default();
    // A name that has one of those signs in it is only found in the command as it was typed.
    let whole_names = split(command)
        .into_iter()
        .filter(|word| word.contains(['&', '=', '(', ')']));
    let with_inner = |word: String| {
        let is_command = word.contains(' ') && !Path::new(&word).exists();
        if is_command { split(&word) } else { vec![word] }
    };
    split(&spaced)
        .into_iter()
        .flat_map(with_inner)
        .chain(whole_names)
        .collect()
}

/// Fills in a `~` or a `$NAME` at the start of a word.
fn expanded(word: &str) -> PathBuf {
    let (first, rest) = word.split_once('/').unwrap_or((word, ""));
    let start = match first.strip_prefix('$') {
        Some(name) => std::env::var_os(name.trim_matches(['{', '}'])).map(PathBuf::from),
        None => std::env::home_dir().filter(|_| first == "~"),
    };
    match start {
        Some(start) if rest.is_empty() => start,
        Some(start) => start.join(rest),
        None => word.into(),
    }
}

/// Finds a program on `PATH` if it is a script. A compiled one, such as `python3`, is left out,
/// since it differs between the machines of one sweep.
fn script_on_path(program: &str) -> Option<PathBuf> {
    let folders = std::env::var_os("PATH")?;
    let found = std::env::split_paths(&folders)
        .map(|folder| folder.join(program))
        .find(|path| path.is_file())?;
    let mut reader = BufReader::new(File::open(&found).ok()?);
    reader.fill_buf().ok()?.starts_with(b"#!").then_some(found)
}

fn content_hash(path: &Path) -> io::Result<u64> {
    let mut reader = BufReader::new(File::open(path)?);
    let mut hasher = FnvHasher::default();
    loop {
        let bytes = reader.fill_buf()?;
        if bytes.is_empty() {
            return Ok(hasher.finish());
        }
        hasher.write(bytes);
        let length = bytes.len();
        reader.consume(length);
    }
}
