//! A [`Mind`] that passes each question on to a child process.

use std::time::{Duration, Instant};

use super::error::ProcessError;
use super::message::{Message, RoomsAndRules};
use super::process::Process;
use super::response;
use crate::agent::{Answer, Exchange, Mind, Perceived, Question, Reply};

/// The most characters of an answer's raw line that are kept for the inspector.
const KEPT_CHARACTERS: usize = 8_000;

/// A line that waits for its answer.
struct OpenQuestion {
    request: String,
    sent: Instant,
}

/// One seat's process. It starts when there is first something to tell it.
pub struct ProcessMind {
    command: String,
    timeout: Duration,
    process: Option<std::io::Result<Process>>,
    /// The rooms and rules as the process last heard them.
    rooms_and_rules: Option<RoomsAndRules>,
    /// How many questions were sent, past ones included.
    questions_sent: u64,
    open: Option<OpenQuestion>,
}

impl ProcessMind {
    pub fn new(command: String, timeout: Duration) -> Self {
        Self {
            command,
            timeout,
            process: None,
            rooms_and_rules: None,
            questions_sent: 0,
            open: None,
        }
    }

    /// Sends a question, with its `answer` if it lies in the past. Gives the line.
    fn send(&mut self, question: &Question, answer: Option<&Answer>) -> String {
        let has_changed = self
            .rooms_and_rules
            .as_ref()
            .is_some_and(|heard| !heard.are_those_of(question));
        if has_changed {
            self.rooms_and_rules = None;
        }
        let rooms_and_rules = &*self
            .rooms_and_rules
            .get_or_insert_with(|| RoomsAndRules::of(question));
        let process = self.process.get_or_insert_with(|| {
            let process = Process::start(&self.command)?;
            process.send(Message::start(question, rooms_and_rules).line());
            Ok(process)
        });
        self.questions_sent += 1;
        let changed = has_changed.then_some(rooms_and_rules);
        let line = Message::question(self.questions_sent, question, changed, answer).line();
        if let Ok(process) = process {
            process.send(line.clone());
        }
        line
    }

    /// Sends the question if it is new, and looks for its answer. `None` while the process thinks.
    fn poll(&mut self, question: &Question) -> Result<Option<Answer>, ProcessError> {
        let open = match self.open.take() {
            Some(open) => open,
            None => {
                if let Some(Ok(process)) = &mut self.process {
                    process.expect_silence()?;
                }
                OpenQuestion {
                    sent: Instant::now(),
                    request: self.send(question, None),
                }
            }
        };
        let process = match &mut self.process {
            Some(Ok(process)) => process,
            Some(Err(error)) => return Err(ProcessError::NotStarted(error.to_string())),
            None => return Ok(None),
        };
        let time_left = self.timeout.saturating_sub(open.sent.elapsed());
        let Some(line) = process.receive(question.patience().min(time_left))? else {
            if open.sent.elapsed() >= self.timeout {
                return Err(ProcessError::TimedOut {
                    seconds: self.timeout.as_secs_f64(),
                });
            }
            self.open = Some(open);
            return Ok(None);
        };
        let mut answer = response::parse(&line.text, self.questions_sent, question)?;
        answer.exchange = Some(Box::new(Exchange {
            request: open.request,
            response: response::shortened(&line.text, KEPT_CHARACTERS),
            seconds: line.at.saturating_duration_since(open.sent).as_secs_f64(),
        }));
        Ok(Some(answer))
    }

    /// Kills the process, and adds what it last wrote to the cause.
    fn fail(&mut self, cause: &str) -> Reply {
        let tail = match self.process.take() {
            Some(Ok(process)) => process.kill_and_read_stderr(),
            _ => String::new(),
        };
        let stderr = if tail.is_empty() {
            "Its stderr is empty.".to_owned()
        } else {
            format!("The end of its stderr:\n{tail}")
        };
        Reply::Failed(format!("{cause}\nIts command: {}\n{stderr}", self.command))
    }
}

impl Mind for ProcessMind {
    fn answer(&mut self, question: &Question<'_>) -> Reply {
        match self.poll(question) {
            Ok(Some(answer)) => Reply::Ready(answer),
            Ok(None) => Reply::Pending,
            Err(cause) => self.fail(&cause.to_string()),
        }
    }

    fn recall(&mut self, question: &Question<'_>, answer: &Answer) {
        self.send(question, Some(answer));
    }

    fn on_game_over(&mut self, perceived: &[Perceived]) {
        if let Some(Ok(process)) = &mut self.process {
            process.send(Message::end(perceived).line());
            process.finish();
        }
    }
}
