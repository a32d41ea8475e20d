//! All that the user has made in a window, as the keeper sees it.

use std::path::Path;
use std::sync::Arc;

use super::Branch;
use super::Session;
use crate::files::FileError;
use crate::files::workspace::{AttachmentKind, Choices, KeptView};
use crate::game::BranchId;

/// The open work, whether or not it is on screen.
pub struct Work<'a> {
    pub session: &'a Session,
    pub attachments: Vec<Attachment>,
    pub view: KeptView,
    pub choices: Choices,
}

/// Something that a panel holds, and that is kept in a file of its own.
#[derive(Clone)]
pub struct Attachment {
    pub kind: AttachmentKind,
    /// What is written to the attachment's file. It is written again only when this is another
    /// [`Arc`].
    pub content: Arc<dyn Storable>,
    /// Whether losing it would lose work: it is in none of the user's files, and is not made again
    /// in a moment.
    pub is_unsaved: bool,
}

/// What can write itself into a workspace, on any thread.
pub trait Storable: Send + Sync {
    fn store(&self, path: &Path) -> Result<(), FileError>;
}

/// A part of the work that can be replaced, and saved, by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    Map,
    Tuning,
    Game(BranchId),
    Attachment(AttachmentKind),
}

impl Work<'_> {
    /// The pieces that are in none of the user's files.
    pub fn unsaved(&self) -> Vec<Piece> {
        let documents = self.session.documents();
        let games = self
            .session
            .all_branches()
            .iter()
            .filter(|branch| branch.is_unsaved());
        let attachments = self
            .attachments
            .iter()
            .filter(|attachment| attachment.is_unsaved);
        let mut pieces = Vec::new();
        pieces.extend(documents.is_map_unsaved().then_some(Piece::Map));
        pieces.extend(documents.is_tuning_unsaved().then_some(Piece::Tuning));
        pieces.extend(games.map(|branch| Piece::Game(branch.id)));
        pieces.extend(attachments.map(|attachment| Piece::Attachment(attachment.kind)));
        pieces
    }

    /// The branches that need a recording: all but a game on screen that the documents and the seed bring back.
    pub fn recorded_branches(&self) -> impl Iterator<Item = &Branch> {
        let session = self.session;
        session.all_branches().iter().filter(move |branch| {
            let Some(run) = branch.run() else {
                return branch.is_played();
            };
            let setup = run.setup();
            let follows_from_documents = session.current_branch_id() == Some(branch.id)
                && !run.is_edited()
                && (Arc::ptr_eq(&setup.level.map, session.map())
                    || setup.level.map == *session.map())
                && setup
                    .params
                    .differences_in_play(session.params())
                    .next()
                    .is_none();
            // Forks know their original by its id, which only a recording keeps.
            branch.is_kept || session.all_branches().len() > 1 || !follows_from_documents
        })
    }
}

impl Piece {
    /// What a message calls it, such as "the map Shed".
    pub fn title(self, session: &Session) -> String {
        match self {
            Self::Map => format!("the map {}", session.map().name),
            Self::Tuning => "your tuning".to_owned(),
            Self::Game(id) => {
                format!(
                    "the game “{}”",
                    session.branch(id).map(Branch::title).unwrap_or_default()
                )
            }
            Self::Attachment(kind) => format!("the {}", kind.title()),
        }
    }
}
