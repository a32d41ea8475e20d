//! `ghostlight listen`: takes one game over a WebSocket, and writes its trace.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Context as _;

use super::setup::TuningFlags;
use super::{Outcome, Outputs, status, tell, traces};
use crate::files::{Endings, Output};
use crate::host::{Listener, SocketEvent};
use crate::params::{Params, Values, did_you_mean};
use crate::trace::{self, DEFAULT_PORT, MAX_MESSAGE_BYTES, Order, Received, Trace, View};

/// Lines are written once no more have come for this long, or once there are this many bytes of them.
const WRITE_AFTER: Duration = Duration::from_millis(5);
const WRITE_BYTES: usize = 256 << 10;

#[derive(clap::Args)]
pub struct Args {
    /// The port on 127.0.0.1; 0 takes any free one
    #[arg(long, value_name = "N", default_value_t = DEFAULT_PORT)]
    port: u16,
    #[command(flatten)]
    tuning: TuningFlags,
    /// Also take a web page from this origin, like https://example.com; local ones are always taken
    #[arg(long, value_name = "ORIGIN")]
    allow_origin: Vec<String>,
    /// Where to write the trace; gzipped if the name ends in .gz
    #[arg(short, long, value_name = "TRACE")]
    output: PathBuf,
}

/// The game that is being taken down.
struct Recorder<'a> {
    args: &'a Args,
    listener: &'a Listener,
    output: &'a Output,
    given: Values,
    trace: Trace,
    lines: usize,
    unwritten: Vec<u8>,
    is_whole: bool,
}

impl Args {
    pub fn run(self) -> Outcome {
        let given = self.tuning.values()?;
        let output = Outputs::reading(&self.tuning.preset).claim(&self.output, Endings::TRACE)?;
        let listener = Listener::start(
            self.port,
            MAX_MESSAGE_BYTES,
            self.allow_origin.clone(),
            || {},
        )
        .with_context(|| format!("port {} cannot be listened on", self.port))?;
        tell(
            "note",
            format_args!("listening on ws://127.0.0.1:{}", listener.port()),
        );
        let trace = Trace::new(View::default(), 1)?.without_lines();
        let mut recorder = Recorder {
            args: &self,
            listener: &listener,
            output: &output,
            given,
            trace,
            lines: 0,
            unwritten: Vec::new(),
            is_whole: true,
        };
        loop {
            match listener.next_event(WRITE_AFTER) {
                Some(SocketEvent::Message(message)) => recorder.take(&trace::as_line(message))?,
                Some(SocketEvent::Refused { origin }) => {
                    tell(
                        "warning",
                        format_args!(
                            "a page of {origin:?} was turned away; --allow-origin lets it in"
                        ),
                    );
                }
                Some(SocketEvent::Closed { fault: Some(fault) }) => {
                    tell("error", format_args!("the game was hung up on: {fault}"));
                    recorder.is_whole = false;
                    break;
                }
                // One that only looked whether the port is open was no game.
                Some(SocketEvent::Closed { .. }) if recorder.lines > 0 => break,
                Some(_) => {}
                None => recorder.write()?,
            }
            if recorder.trace.refusal().is_some() && recorder.trace.has_frames() {
                break;
            }
        }
        recorder.write()?;
        recorder.finish_game();
        // With nothing to write, an older trace of that name stays.
        if recorder.lines > 0 {
            output.finish()?;
        }
        Ok(status(recorder.is_whole))
    }
}

impl Recorder<'_> {
    fn take(&mut self, line: &[u8]) -> anyhow::Result<()> {
        self.lines += 1;
        let received = Received::new(line);
        let is_hello = received.is_hello();
        if self.trace.is_ended_by(&received) {
            self.finish_game();
            self.trace = Trace::new(View::default(), self.lines)?.without_lines();
        }
        if received.is_json() {
            self.unwritten.extend_from_slice(line);
            self.unwritten.push(b'\n');
        }
        self.trace.take(received);
        if is_hello {
            self.send_values();
        }
        if self.unwritten.len() >= WRITE_BYTES {
            self.write()?;
        }
        Ok(())
    }

    /// Sends the values that the game lists. The trace gets the message too, so that an audit goes by them.
    fn send_values(&mut self) {
        let tuning = self.trace.tuning();
        let values = tuning.translate(&self.given);
        for key in self
            .args
            .tuning
            .set_keys()
            .filter(|&key| !values.contains_key(key))
        {
            let keys = tuning.all().iter().map(|tunable| &*tunable.key);
            match tuning.find(key) {
                Some(_) => tell(
                    "warning",
                    format_args!(
                        "the value of `{key}` is outside the game's range, and is not sent"
                    ),
                ),
                None if Params::keys().any(|own| own == key) => tell(
                    "warning",
                    format_args!("the game does not list `{key}`, so it is not sent"),
                ),
                None => tell(
                    "warning",
                    format_args!(
                        "the game does not list `{key}`, so it is not sent{}",
                        did_you_mean(key, keys)
                    ),
                ),
            }
        }
        if !values.is_empty() {
            let line = Order::Set(&values).line();
            self.unwritten
                .extend_from_slice(format!("{line}\n").as_bytes());
            self.listener.send(line);
        }
    }

    fn write(&mut self) -> anyhow::Result<()> {
        if !self.unwritten.is_empty() {
            let lines = std::mem::take(&mut self.unwritten);
            self.output
                .append(&trace::compressed(self.output.path(), lines), 0)?;
        }
        Ok(())
    }

    fn finish_game(&mut self) {
        self.trace.finish();
        self.is_whole &= traces::report_notes("the game".as_ref(), &self.trace);
    }
}
