//! Lines to and from a child process. Each pipe has a thread, so no child can block the caller.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel, sync_channel};
use std::thread::spawn;
use std::time::{Duration, Instant};

use super::error::ProcessError;
use super::process_group::ProcessGroup;
use super::response::{QUOTE_LENGTH, shortened};

/// The most bytes in one answer, blank lines before it included.
const LINE_LIMIT: u64 = 1 << 20;

/// How much of the end of stderr is kept, in bytes and in lines.
const TAIL_BYTES: usize = 2_000;
const TAIL_LINES: usize = 12;

/// How long a process gets to end by itself.
const GRACE: Duration = Duration::from_millis(500);

/// How long an answer is awaited without sleeping, since waking a core can cost more than a quick answer does.
const EAGER: Duration = Duration::from_micros(200);

/// The most characters that are shown of one line of stderr.
const TAIL_LINE_LENGTH: usize = 300;

/// A line of the process's output, and when it came.
pub struct ReceivedLine {
    pub text: String,
    pub at: Instant,
}

/// A running shell command that is sent lines and answers with lines.
pub struct Process {
    /// The process and its children. Dropping this kills them.
    process_group: Option<ProcessGroup>,
    child: Child,
    /// The queue of lines to write. Dropping it closes the process's input.
    input: Option<Sender<String>>,
    /// Each line, or why there will be no more.
    output: Receiver<Result<ReceivedLine, ProcessError>>,
    /// The end of stderr, once that has closed.
    tail: Receiver<Vec<u8>>,
    /// Once it has been told to end: when it is killed if it has not.
    deadline: Option<Instant>,
}

impl Process {
    pub fn start(command: &str) -> io::Result<Self> {
        let (process_group, mut child) = ProcessGroup::start(command, |command| {
            command
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .stderr(Stdio::piped());
        })?;
        let stdin = child.stdin.take().ok_or(io::ErrorKind::BrokenPipe)?;
        let stdout = child.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?;
        let stderr = child.stderr.take().ok_or(io::ErrorKind::BrokenPipe)?;
        Ok(Self {
            process_group: Some(process_group),
            child,
            input: Some(spawn_writer(stdin)),
            output: spawn_reader(stdout),
            tail: spawn_tail_keeper(stderr),
            deadline: None,
        })
    }

    /// Queues a line. If the process no longer reads, that shows when it fails to answer.
    pub fn send(&self, line: String) {
        if let Some(input) = &self.input {
            _ = input.send(line);
        }
    }

    /// Waits up to `patience` for a line. `None` if none came in that time.
    pub fn receive(&mut self, patience: Duration) -> Result<Option<ReceivedLine>, ProcessError> {
        let begun = Instant::now();
        let mut quick = None;
        while quick.is_none() && begun.elapsed() < patience.min(EAGER) {
            std::thread::yield_now();
            quick = self.output.try_recv().ok();
        }
        let received = match quick {
            Some(line) => Ok(line),
            None => self
                .output
                .recv_timeout(patience.saturating_sub(begun.elapsed())),
        };
        match received {
            Ok(line) => line.map(Some),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => Err(match self.status(Instant::now() + GRACE) {
                Some(status) => ProcessError::Ended(status),
                None => ProcessError::ClosedOutput,
            }),
        }
    }

    /// Fails if the process has written a line that nobody asked for, or has ended.
    pub fn expect_silence(&mut self) -> Result<(), ProcessError> {
        let Some(unasked) = self.receive(Duration::ZERO)? else {
            return Ok(());
        };
        let quote = shortened(&unasked.text, QUOTE_LENGTH);
        Err(ProcessError::UnaskedLine { quote })
    }

    /// Waits until `deadline` for the process to end. `None` if it still runs.
    fn status(&mut self, deadline: Instant) -> Option<std::process::ExitStatus> {
        loop {
            match self.child.try_wait() {
                Ok(None) if Instant::now() < deadline => {
                    std::thread::sleep(Duration::from_micros(200))
                }
                status => return status.ok().flatten(),
            }
        }
    }

    /// Closes its input. Dropping it then leaves it a moment to end by itself, counted from now, so
    /// that the seats of one game share that moment.
    pub fn finish(&mut self) {
        self.input = None;
        self.deadline = Some(Instant::now() + GRACE);
    }

    /// Kills the process, and gives the last lines of its stderr.
    pub fn kill_and_read_stderr(mut self) -> String {
        self.process_group = None;
        let bytes = self.tail.recv_timeout(GRACE).unwrap_or_default();
        let text = String::from_utf8_lossy(&bytes);
        let lines: Vec<String> = text
            .trim_end()
            .lines()
            .map(|line| shortened(line, TAIL_LINE_LENGTH))
            .collect();
        lines[lines.len().saturating_sub(TAIL_LINES)..].join("\n")
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if let Some(deadline) = self.deadline {
            self.status(deadline);
        }
        self.process_group = None;
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

fn spawn_writer(mut stdin: ChildStdin) -> Sender<String> {
    let (sender, lines) = channel::<String>();
    spawn(move || {
        for line in lines {
            if stdin.write_all((line + "\n").as_bytes()).is_err() {
                return;
            }
        }
    });
    sender
}

fn spawn_reader(stdout: ChildStdout) -> Receiver<Result<ReceivedLine, ProcessError>> {
    let (sender, lines) = sync_channel(1);
    spawn(move || {
        let mut stdout = BufReader::new(stdout);
        while let Some(line) = read_line(&mut stdout) {
            if sender
                .send(line.map(|text| ReceivedLine {
                    text,
                    at: Instant::now(),
                }))
                .is_err()
            {
                return;
            }
        }
    });
    lines
}

fn spawn_tail_keeper(mut stderr: ChildStderr) -> Receiver<Vec<u8>> {
    let (sender, tail) = channel();
    spawn(move || {
        let mut kept = Vec::new();
        let mut chunk = [0; 8192];
        while let Ok(length @ 1..) = stderr.read(&mut chunk) {
            kept.extend_from_slice(&chunk[..length]);
            kept.drain(..kept.len().saturating_sub(TAIL_BYTES));
        }
        _ = sender.send(kept);
    });
    tail
}

/// The next line that is not blank; `None` at the end.
fn read_line(output: &mut impl BufRead) -> Option<Result<String, ProcessError>> {
    let mut limited = output.take(LINE_LIMIT);
    let mut bytes = Vec::new();
    while bytes.trim_ascii().is_empty() {
        bytes.clear();
        let length = limited.read_until(b'\n', &mut bytes).ok()?;
        if limited.limit() == 0 {
            return Some(Err(ProcessError::LineTooLong));
        }
        if length == 0 {
            return None;
        }
    }
    Some(match encoding_rs::UTF_8.decode(&bytes) {
        (text, _, false) => Ok(text.trim().to_owned()),
        (_, _, true) => Err(ProcessError::NotUtf8),
    })
}
