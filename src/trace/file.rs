//! Traces in files: JSON Lines, plain or gzipped.
//!
//! A file that the window saves may begin with a line of the type `ghostlight`, which holds the user's own
//! choices for that game. Over a socket, that type means nothing.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::sync::Arc;

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;
use serde::{Deserialize, Serialize};

use super::lines::{Lines, packed, read_line};
use super::message::{LineError, MAX_MESSAGE_BYTES, Received, type_of};
use super::{Slack, Trace, Units, View};
use crate::files::{self, FileError, has_extension};
use crate::game::Bookmark;
use crate::host::storage::{self, NewFile};
use crate::sim::Tick;

const CHOICES_TYPE: &str = "ghostlight";
/// How much of a file is looked through for its first message.
const SNIFFED_BYTES: u64 = MAX_MESSAGE_BYTES as u64 + 1;
const SNIFFED_LINES: usize = 20;
/// Of a file with more games, the window opens the last so many.
const MAX_OPENED_GAMES: usize = 12;
/// It opens fewer if they have more ticks than this, counted for each player.
const MAX_OPENED_PLACES: usize = 30_000_000;

/// The user's own choices for a saved game.
#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default, tag = "type", rename = "ghostlight")]
struct StoredChoices {
    name: String,
    bookmarks: Vec<(Tick, String)>,
    units: Option<Units>,
    slack: Option<Slack>,
    map: Option<serde_json::Value>,
}

/// A game from a file, with what the user called it and its moments.
pub struct OpenedGame {
    pub trace: Trace,
    pub name: String,
    pub bookmarks: Vec<Bookmark>,
}

/// The text of a file, unpacked and in UTF-8.
fn open_text(path: &Path) -> io::Result<Box<dyn BufRead + '_>> {
    let mut file = BufReader::new(storage::open(path)?);
    let bytes: Box<dyn Read> = match files::is_gzip(file.fill_buf()?) {
        true => Box::new(MultiGzDecoder::new(file)),
        false => Box::new(file),
    };
    let text = DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(bytes);
    Ok(Box::new(BufReader::with_capacity(1 << 16, text)))
}

/// Whether a file is a trace: by its ending, or else by a message among its first lines.
pub fn is_trace(path: &Path) -> bool {
    let unpacked = if has_extension(path, "gz") {
        path.with_extension("")
    } else {
        path.to_owned()
    };
    if has_extension(&unpacked, "jsonl") || has_extension(&unpacked, "ndjson") {
        return true;
    }
    // A pipe can be read only once.
    let Some(text) = storage::is_file(path)
        .then(|| open_text(path).ok())
        .flatten()
    else {
        return false;
    };
    let mut lines = text
        .take(SNIFFED_BYTES)
        .split(b'\n')
        .take(SNIFFED_LINES)
        .map_while(Result::ok);
    lines.any(|line| {
        type_of(&line).is_ok_and(|kind| matches!(&*kind, "hello" | "frame" | CHOICES_TYPE))
    })
}

/// Reads a file's games in order, and hands each to `finished`. The `view` overrules any choices in the file.
pub fn read_games(
    path: &Path,
    view: &View,
    keeps_lines: bool,
    mut finished: impl FnMut(OpenedGame),
) -> Result<(), FileError> {
    let unreadable = |error: io::Error| FileError::new(path, format!("cannot be read: {error}"));
    let begin = |choices: StoredChoices, first_line: usize| {
        let stored_level = choices
            .map
            .filter(|_| view.level.is_none())
            .map(|map| files::draft_from_json(&map.to_string()));
        let stored_level = stored_level
            .transpose()
            .map_err(|error| FileError::new(path, error))?;
        let stored_slack = choices.slack.filter(Slack::is_in_range);
        let view = View {
            level: view.level.clone().or(stored_level.map(Arc::new)),
            units: view.units.or(choices
                .units
                .filter(|units| Units::SCALES.contains(&units.scale))),
            slack_time: view.slack_time.or(stored_slack.map(|slack| slack.time)),
            slack_distance: view
                .slack_distance
                .or(stored_slack.map(|slack| slack.distance)),
            rules: view.rules.clone(),
        };
        let trace = Trace::new(view, first_line).map_err(|error| FileError::new(path, error))?;
        let mut bookmarks: Vec<_> = choices
            .bookmarks
            .into_iter()
            .map(|(tick, name)| Bookmark { tick, name })
            .collect();
        bookmarks.sort_by_key(|bookmark| bookmark.tick);
        Ok::<_, FileError>(OpenedGame {
            trace: if keeps_lines {
                trace
            } else {
                trace.without_lines()
            },
            name: choices.name,
            bookmarks,
        })
    };
    let mut games = 0;
    let mut finish = |mut game: OpenedGame| {
        game.trace.finish();
        if game.trace.has_frames() || game.trace.about().is_some() && game.trace.refusal().is_none()
        {
            games += 1;
            finished(game);
            return Ok(());
        }
        match game.trace.refusal().or(game.trace.notes().all().first()) {
            Some(note) if games == 0 => Err(FileError::new(path, &note.text).at_line(note.line)),
            None if games == 0 => Err(FileError::new(
                path,
                "this is no trace: it has no `hello` and no frame",
            )),
            // The games before it are whole, and this one holds why it is not.
            _ => {
                finished(game);
                Ok(())
            }
        }
    };

    let mut text = open_text(path).map_err(unreadable)?;
    let mut game = begin(StoredChoices::default(), 1)?;
    let mut line = Vec::new();
    for number in 1.. {
        match read_line(&mut text, &mut line, MAX_MESSAGE_BYTES) {
            Ok(true) => {}
            Ok(false) => break,
            // A game that crashed leaves its gzip stream without an end.
            Err(error)
                if number > 1
                    && matches!(
                        error.kind(),
                        io::ErrorKind::UnexpectedEof
                            | io::ErrorKind::InvalidInput
                            | io::ErrorKind::InvalidData
                    ) =>
            {
                game.trace.take(Received::refused(LineError::CutOff));
                break;
            }
            Err(error) => return Err(unreadable(error)),
        }
        if number == 1 && type_of(&line).is_ok_and(|kind| kind == CHOICES_TYPE) {
            let choices = serde_json::from_slice(&line)
                .map_err(|error| FileError::new(path, error).at_line(1))?;
            game = begin(choices, 2)?;
            continue;
        }
        let received = Received::new(&line);
        if game.trace.is_ended_by(&received) {
            finish(std::mem::replace(
                &mut game,
                begin(StoredChoices::default(), number)?,
            ))?;
        }
        game.trace.take(received);
    }
    finish(game)
}

/// The games of a file that are shown.
pub struct OpenedGames {
    /// Never empty.
    pub last: Vec<OpenedGame>,
    /// How many came before those.
    pub left_out: usize,
}

/// Reads a file for showing it.
pub fn load_games(path: &Path, view: &View) -> Result<OpenedGames, FileError> {
    let (mut games, mut left_out) = (Vec::new(), 0);
    read_games(path, view, true, |game| {
        games.push(game);
        let places = |game: &OpenedGame| {
            game.trace
                .history()
                .players
                .iter()
                .map(|player| player.places.len())
                .sum::<usize>()
        };
        while games.len() > MAX_OPENED_GAMES
            || games.len() > 1 && games.iter().map(places).sum::<usize>() > MAX_OPENED_PLACES
        {
            games.remove(0);
            left_out += 1;
        }
    })?;
    Ok(OpenedGames {
        last: games,
        left_out,
    })
}

/// Some lines as the content of a file of that name: packed if it ends in `.gz`. Such pieces may follow each other.
pub fn compressed(path: &Path, lines: Vec<u8>) -> Vec<u8> {
    if has_extension(path, "gz") {
        packed(&lines)
    } else {
        lines
    }
}

/// All that the file of one game holds. It is cheap to make, and can be written on another thread.
pub struct TraceCopy {
    choices: StoredChoices,
    lines: Lines,
}

impl TraceCopy {
    pub fn new(trace: &Trace, name: &str, bookmarks: &[Bookmark]) -> Self {
        let view = trace.view();
        let choices = StoredChoices {
            name: name.to_owned(),
            bookmarks: bookmarks
                .iter()
                .map(|bookmark| (bookmark.tick, bookmark.name.clone()))
                .collect(),
            units: view.units,
            slack: view
                .slack_time
                .or(view.slack_distance)
                .map(|_| trace.slack()),
            map: view.level.as_ref().map(|level| files::map_json(&level.map)),
        };
        Self {
            choices,
            lines: trace.lines(),
        }
    }

    /// Replaces the file in one step, so that a failure leaves the old one whole.
    pub fn save(&self, path: &Path) -> Result<(), FileError> {
        let write = || {
            let mut file = NewFile::create(path)?;
            if self.choices != StoredChoices::default() {
                let line = format!("{}\n", serde_json::json!(self.choices));
                file.write_all(&compressed(path, line.into_bytes()))?;
            }
            if has_extension(path, "gz") {
                self.lines.write_packed(&mut file)?;
            } else {
                io::copy(&mut self.lines.reader(), &mut file)?;
            }
            file.finish()
        };
        write().map_err(|error| files::unwritable(path, error))
    }
}
