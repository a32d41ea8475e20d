//! Turns the open work into a workspace's index, and the files that it names.

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use super::writer::NewFile;
use crate::app::session::Branch;
use crate::app::session::{Baseline, DocumentKind, Session, Source, Storable, Work};
use crate::files::workspace::{AttachmentKind, KeptAttachment, KeptBranch, Workspace};
use crate::files::{self, FileError, Picture, Recording};
use crate::game::{Bookmark, BranchId};
use crate::map::Map;
use crate::paint::sprites::art::Art;
use crate::params::Params;
use crate::sim::Tick;
use crate::trace::TraceCopy;

/// What one file holds, or for a game enough to tell that it has changed.
#[derive(Clone)]
enum Content {
    Stored(Arc<dyn Storable>),
    Game(GameStamp),
}

/// A fingerprint of a branch: all that playing its earlier recording on would not bring back.
#[derive(Clone)]
struct GameStamp {
    id: BranchId,
    /// The parameters that it began with, whose address tells it from a game on another map with
    /// the same id, and from the same trace as it was read before.
    first_params: Arc<Params>,
    inputs: usize,
    last_tick: Tick,
    /// Whether it is being played on. It is not stored again for that alone until it ends or is
    /// left.
    is_growing: bool,
    name: String,
    bookmarks: Vec<Bookmark>,
}

impl Content {
    fn of_game(branch: &Branch, session: &Session) -> Self {
        let is_compared = session
            .branches()
            .and_then(|all| all.compared())
            .is_some_and(|own| own.id == branch.id);
        let is_watched_live = session.current_branch_id() == Some(branch.id) && session.is_live();
        Self::Game(GameStamp {
            id: branch.id,
            first_params: branch
                .run()
                .map_or(branch.history().rules.at(Tick(0)), |run| {
                    &run.setup().params
                })
                .clone(),
            inputs: branch.length(),
            last_tick: branch.history().last(),
            is_growing: branch.run().is_some_and(|run| {
                !run.is_over() && (is_watched_live || is_compared && !run.has_seated_person())
            }),
            name: branch.name.clone(),
            bookmarks: branch.bookmarks.clone(),
        })
    }

    /// Whether a file with this content will do for `other`.
    fn covers(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Stored(ours), Self::Stored(theirs)) => Arc::ptr_eq(ours, theirs),
            (Self::Game(ours), Self::Game(theirs)) => {
                Arc::ptr_eq(&ours.first_params, &theirs.first_params)
                    && (ours.id, ours.inputs) == (theirs.id, theirs.inputs)
                    && (ours.last_tick == theirs.last_tick || theirs.is_growing)
                    && (&ours.name, &ours.bookmarks) == (&theirs.name, &theirs.bookmarks)
            }
            _ => false,
        }
    }
}

/// The files of one workspace. None is ever written twice: what has changed gets a new name.
#[derive(Default)]
pub struct Contents {
    /// The name and the content of each file.
    files: Vec<(String, Content)>,
    /// The number in the newest name.
    last_number: u64,
}

impl Contents {
    /// The files of `workspace`, for work that has just been restored from it and so needs no new
    /// ones.
    pub fn restored(workspace: &Workspace, work: &Work) -> Self {
        let games = workspace.branches.iter().filter_map(|kept| {
            Some((
                kept.file.clone(),
                Content::of_game(work.session.branch(kept.id)?, work.session),
            ))
        });
        let attachments = workspace.attachments.iter().filter_map(|kept| {
            let attachment = work
                .attachments
                .iter()
                .find(|attachment| attachment.kind == kept.kind)?;
            Some((
                kept.file.clone(),
                Content::Stored(attachment.content.clone()),
            ))
        });
        // A map with a file of its own may have been read from there instead.
        let documents = work.session.documents();
        let has_own_file = documents.path(DocumentKind::Map).is_some();
        let maps = [
            Some((&workspace.map_file, documents.map()))
                .filter(|_| workspace.is_map_unsaved || !has_own_file),
            workspace.saved_map_file.as_ref().zip(documents.saved_map()),
        ];
        let maps = maps
            .into_iter()
            .flatten()
            .map(|(name, map)| (name.clone(), Content::Stored(map.clone())));
        Self {
            files: maps.chain(games).chain(attachments).collect(),
            last_number: 0,
        }
    }

    /// Builds the index of the work as it is now, with a new file name for whatever has changed.
    /// The caller fills in `changed` and `set_aside_as`.
    pub fn describe(&mut self, work: &Work) -> Workspace {
        let earlier = std::mem::take(&mut self.files);
        let mut file_for = |content: Content, stem: &str, extension: &str| {
            let known = earlier
                .iter()
                .find(|(_, known)| known.covers(&content))
                .cloned();
            let (name, content) = known.unwrap_or_else(|| {
                // The clock gives a name that no earlier window gave, but a browser's may stand still for a while.
                self.last_number = now_in_microseconds().max(self.last_number + 1);
                (format!("{stem}-{}.{extension}", self.last_number), content)
            });
            self.files.push((name.clone(), content));
            name
        };
        let session = work.session;
        let documents = session.documents();
        let is_map_unsaved = documents.is_map_unsaved();
        let mut map_file_for =
            |map: &Arc<Map>| file_for(Content::Stored(map.clone()), "map", "ron");
        let map_file = map_file_for(documents.map());
        let saved_map_file = documents
            .saved_map()
            .filter(|_| is_map_unsaved)
            .map(map_file_for);
        let compared = session
            .branches()
            .and_then(|branches| branches.compared())
            .map(|branch| branch.id);
        let branches = work.recorded_branches().map(|branch| KeptBranch {
            id: branch.id,
            file: file_for(
                Content::of_game(branch, session),
                "game",
                if branch.trace().is_some() {
                    "jsonl.gz"
                } else {
                    files::recording::EXTENSION
                },
            ),
            fork: branch.fork,
            is_current: session.current_branch_id() == Some(branch.id),
            is_compared: compared == Some(branch.id),
            is_kept: branch.is_kept,
            is_unsaved: branch.is_unsaved(),
            is_played: branch.is_played(),
        });
        let branches = branches.collect();
        let attachments = work.attachments.iter().map(|attachment| {
            let (stem, extension) = match attachment.kind {
                AttachmentKind::ReferencePicture => ("picture", "image"),
                AttachmentKind::GhostArt => ("art", "png"),
                AttachmentKind::Baseline => ("baseline", "ron"),
                _ => ("result", "json.gz"),
            };
            let file = file_for(Content::Stored(attachment.content.clone()), stem, extension);
            KeptAttachment {
                kind: attachment.kind,
                file,
                is_unsaved: attachment.is_unsaved,
            }
        });
        let absolute = |kind| {
            documents
                .path(kind)
                .and_then(|path: &Path| std::path::absolute(path).ok())
        };
        Workspace {
            changed: 0,
            set_aside_as: None,
            map_name: documents.map().name.clone(),
            map_file,
            saved_map_file,
            map_path: absolute(DocumentKind::Map),
            is_map_unsaved,
            params: documents.params().clone(),
            saved_params: documents.saved_params().clone(),
            preset_name: documents.preset_name().to_owned(),
            preset_path: absolute(DocumentKind::Preset),
            branches,
            attachments: attachments.collect(),
            seed: session.seed(),
            tick: session.cursor(),
            view: work.view.clone(),
            choices: work.choices.clone(),
        }
    }

    /// Those files of the last description that are `wanted`, as copies that another thread can write.
    pub fn copies(&self, work: &Work, wanted: impl Fn(&str) -> bool) -> Vec<NewFile> {
        let copy = |(name, content): &(String, Content)| {
            let content: Arc<dyn Storable> = match content {
                Content::Stored(content) => content.clone(),
                Content::Game(stamp) => {
                    let branch = work.session.branch(stamp.id)?;
                    match &branch.source {
                        Source::Run(run) => Arc::new(Mutex::new(Recording {
                            run: run.to_recorded(),
                            name: branch.name.clone(),
                            bookmarks: branch.bookmarks.clone(),
                            looks: work.session.params().clone(),
                        })),
                        Source::Trace(trace) => {
                            Arc::new(TraceCopy::new(trace, &branch.name, &branch.bookmarks))
                        }
                    }
                }
            };
            Some(NewFile {
                name: name.clone(),
                content,
            })
        };
        self.files
            .iter()
            .filter(|(name, _)| wanted(name))
            .filter_map(copy)
            .collect()
    }
}

/// The time since 1970, by which workspaces are ordered and files are named.
pub fn now_in_microseconds() -> u64 {
    web_time::UNIX_EPOCH
        .elapsed()
        .unwrap_or_default()
        .as_micros() as u64
}

impl Storable for Map {
    fn store(&self, path: &Path) -> Result<(), FileError> {
        files::save_map(path, self)
    }
}

/// A recording is stored from behind a lock, since its run may hold agents' processes, which
/// threads cannot share.
impl Storable for Mutex<Recording> {
    fn store(&self, path: &Path) -> Result<(), FileError> {
        let Recording {
            run,
            name,
            bookmarks,
            looks,
        } = &*self.lock().unwrap_or_else(PoisonError::into_inner);
        files::save_recording(path, run, name, bookmarks, looks)
    }
}

impl Storable for TraceCopy {
    fn store(&self, path: &Path) -> Result<(), FileError> {
        self.save(path)
    }
}

impl Storable for Baseline {
    fn store(&self, path: &Path) -> Result<(), FileError> {
        files::save_preset(path, &self.params)
    }
}

impl Storable for Art {
    fn store(&self, path: &Path) -> Result<(), FileError> {
        Picture::from(self.source().clone()).save(path)
    }
}
