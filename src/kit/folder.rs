//! Writes a project's files into a folder, and never over one that the user has changed.
//!
//! A manifest in the folder has a hash of each file as it was exported. A file that still has that hash is ours to
//! replace or remove. Any other is the user's, and what would have replaced it goes beside it, ending in `.new`.

use std::collections::BTreeMap;
use std::fmt;
use std::hash::Hasher;
use std::path::{Component, Path};

use fnv::FnvHasher;

use crate::files::{self, FileError, Output};
use crate::host::{self, storage};

const MANIFEST: &str = ".ghostlight-export.json";

/// A project has one of these, by which its engine is known.
const MAIN_FILES: [&str; 2] = ["project.godot", "index.html"];

/// One file of a project.
pub struct ProjectFile {
    /// Within the project's folder, with forward slashes.
    pub path: String,
    pub bytes: Vec<u8>,
}

impl ProjectFile {
    pub fn new(path: &str, bytes: impl Into<Vec<u8>>) -> Self {
        Self {
            path: path.to_owned(),
            bytes: bytes.into(),
        }
    }
}

/// What an export did not replace.
pub struct ExportReport {
    /// The user's files that have a newer one beside them.
    pub kept: Vec<String>,
}

impl fmt::Display for ExportReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} had changes of yours, which stay; the new export is beside it, ending in .new",
            self.kept.join(", ")
        )
    }
}

/// A hash of a file's bytes. Git may turn line ends into those of Windows, which is no change of the user's.
fn hash(bytes: &[u8]) -> String {
    let mut hasher = FnvHasher::default();
    bytes
        .split(|&byte| byte == b'\r')
        .for_each(|part| hasher.write(part));
    format!("{:016x}", hasher.finish())
}

/// The hash of the file at a path, or `None` if there is none.
fn hash_of_file(path: &Path) -> Result<Option<String>, FileError> {
    let bytes = storage::is_file(path).then(|| files::read_bytes(path));
    Ok(bytes.transpose()?.as_deref().map(hash))
}

pub fn write(folder: &Path, files: &[ProjectFile]) -> Result<ExportReport, FileError> {
    let make_folder = |folder: &Path| {
        storage::create_dir_all(folder).map_err(|error| files::unwritable(folder, error))
    };
    make_folder(folder)?;
    let manifest = folder.join(MANIFEST);
    // A browser names its archive after the output.
    let output = Output::replacing(if host::CAN.use_paths {
        &manifest
    } else {
        folder
    })?;
    // Without a manifest that can be read, every file counts as the user's.
    let old = files::read_bytes(&manifest)
        .ok()
        .and_then(|text| serde_json::from_slice(&text).ok());
    let old: BTreeMap<String, String> = old.unwrap_or_default();
    let is_lost =
        |name: &&str| old.contains_key(*name) && files.iter().all(|file| file.path != *name);
    if MAIN_FILES.iter().any(is_lost) {
        return Err(FileError::new(
            folder,
            "it holds a project for another engine; choose another folder",
        ));
    }
    let is_ours =
        |name: &str, found: &Option<String>| found.is_none() || found.as_ref() == old.get(name);

    let mut hashes = BTreeMap::new();
    let mut kept = Vec::new();
    for ProjectFile { path, bytes } in files {
        let own = hash(bytes);
        hashes.insert(path.clone(), own.clone());
        let found = hash_of_file(&folder.join(path))?;
        let mut name = path.clone();
        if found.as_ref() == Some(&own) {
            continue;
        } else if !is_ours(path, &found) {
            // The user has changed this very content, so there is nothing new to offer.
            let has_offer = storage::is_file(&folder.join(format!("{path}.new")));
            if old.get(path) == Some(&own) && !has_offer {
                continue;
            }
            name += ".new";
            while !is_ours(&name, &hash_of_file(&folder.join(&name))?) {
                name += ".new";
            }
            hashes.insert(name.clone(), own);
            kept.push(path.clone());
        }
        let target = folder.join(name);
        make_folder(host::paths::folder_of(&target))?;
        output.add_file(&target, bytes)?;
    }

    let mut leftovers = Vec::new();
    for (name, exported) in old.iter().filter(|(name, _)| !hashes.contains_key(*name)) {
        let is_inside = Path::new(name)
            .components()
            .all(|part| matches!(part, Component::Normal(_)));
        if is_inside && hash_of_file(&folder.join(name))?.as_ref() == Some(exported) {
            leftovers.push(folder.join(name));
        }
    }
    output.add_file(
        &manifest,
        format!("{:#}\n", serde_json::json!(hashes)).as_bytes(),
    )?;
    output.finish()?;
    for path in leftovers {
        storage::remove_file(&path).map_err(|error| files::unwritable(&path, error))?;
    }
    Ok(ExportReport { kept })
}
