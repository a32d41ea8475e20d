//! Minds in child processes. `docs/agents-protocol.md` describes what is said to them.
#![allow(
    clippy::disallowed_methods,
    reason = "timeouts and latencies are real time, which never reaches a game"
)]

mod account;
mod diary;
mod message;
mod process;
mod process_group;
mod response;

#[cfg(all(test, unix))]
pub mod tests;

use std::fmt;
use std::str::FromStr;
use std::time::{Duration, Instant};

use diary::Diary;
use message::{Message, Terms};
use process::Process;

use crate::agent::{Answer, Exchange, Mind, Percept, Question, Reply};
use crate::game::{Lineup, Seat};

pub const USUAL_TIMEOUT: Duration = Duration::from_secs(60);

/// A seat, and the shell command that plays it. It has no serialized form: no file may hold one.
#[derive(Clone, Debug, PartialEq)]
pub struct SeatCommand {
    pub seat: Seat,
    pub command: String,
}

impl FromStr for SeatCommand {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parts = text.split_once('=').filter(|(_, command)| !command.trim().is_empty());
        let (seat, command) = parts.ok_or("write SEAT=COMMAND, like \"red=python3 agent.py\"")?;
        Ok(Self { seat: seat.parse()?, command: command.trim().to_owned() })
    }
}

impl fmt::Display for SeatCommand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.seat, self.command)
    }
}

/// Who plays from outside, and how long each may take over one answer.
#[derive(Clone, Debug, PartialEq)]
pub struct AgentCommands {
    pub seats: Vec<SeatCommand>,
    pub timeout: Duration,
}

impl Default for AgentCommands {
    fn default() -> Self {
        Self { seats: Vec::new(), timeout: USUAL_TIMEOUT }
    }
}

impl AgentCommands {
    pub fn lineup(&self) -> Lineup {
        let (mut lineup, timeout) = (Lineup::default(), self.timeout);
        for SeatCommand { seat, command } in self.seats.clone() {
            lineup.add(seat, move || Remote::new(command.clone(), timeout));
        }
        lineup
    }
}

/// One seat's process. It starts when there is first something to tell it.
struct Remote {
    command: String,
    timeout: Duration,
    process: Option<std::io::Result<Process>>,
    diary: Diary,
    /// As the process last heard them.
    terms: Option<Terms>,
    /// Questions so far, past ones included.
    count: u64,
    /// The line that waits for an answer, and when it was sent.
    open: Option<(String, Instant)>,
}

impl Remote {
    fn new(command: String, timeout: Duration) -> Self {
        Self { command, timeout, process: None, diary: Diary::default(), terms: None, count: 0, open: None }
    }

    /// Sends a question, with its `answer` if it lies in the past.
    fn tell(&mut self, question: &Question, answer: Option<&Answer>) -> String {
        let has_changed = self.terms.take_if(|terms| !terms.hold(question.here)).is_some();
        let terms = &*self.terms.get_or_insert_with(|| Terms::of(question.here));
        let process = self.process.get_or_insert_with(|| {
            Process::start(&self.command)
                .inspect(|process| process.send(Message::start(question.here, terms).line()))
        });
        self.count += 1;
        let changed = has_changed.then_some(terms);
        let line = Message::question(self.count, question, &self.diary.take(), changed, answer).line();
        process.iter().for_each(|process| process.send(line.clone()));
        line
    }

    fn poll(&mut self, question: &Question) -> Result<Option<Answer>, String> {
        let (request, sent) = match self.open.take() {
            Some(open) => open,
            None => {
                self.process.iter_mut().flatten().try_for_each(Process::expect_silence)?;
                let begun = Instant::now();
                (self.tell(question, None), begun)
            }
        };
        let process = match &mut self.process {
            Some(Ok(process)) => process,
            Some(Err(error)) => return Err(format!("it could not be started: {error}")),
            None => return Ok(None),
        };
        let Some((response, received)) =
            process.receive(question.patience().min(self.timeout.saturating_sub(sent.elapsed())))?
        else {
            if sent.elapsed() >= self.timeout {
                return Err(format!(
                    "it gave no answer within {} s; does it flush its output after each line?",
                    self.timeout.as_secs_f64()
                ));
            }
            self.open = Some((request, sent));
            return Ok(None);
        };
        let mut answer = response::parse(&response, self.count, question)?;
        let seconds = received.saturating_duration_since(sent).as_secs_f64();
        answer.exchange =
            Some(Exchange { request, response: response::shortened(&response, 8_000), seconds }.into());
        Ok(Some(answer))
    }
}

impl Mind for Remote {
    fn perceive(&mut self, percept: &Percept<'_>) {
        if self.diary.note(percept)
            && let Some(Ok(process)) = &mut self.process
        {
            process.send(Message::end(percept.now.tick, &self.diary.take()).line());
            process.finish();
        }
    }

    fn recall(&mut self, question: &Question<'_>, answer: &Answer) {
        self.tell(question, Some(answer));
    }

    fn answer(&mut self, question: &Question<'_>) -> Reply {
        match self.poll(question) {
            Ok(answer) => answer.map_or(Reply::Pending, Reply::Ready),
            Err(cause) => {
                let said = self
                    .process
                    .take()
                    .and_then(Result::ok)
                    .map(Process::last_words)
                    .filter(|said| !said.is_empty());
                let stderr = said.map_or("Its stderr is empty.".to_owned(), |said| {
                    format!("The end of its stderr:\n{said}")
                });
                Reply::Failed(format!("{cause}\nIts command: {}\n{stderr}", self.command))
            }
        }
    }
}
