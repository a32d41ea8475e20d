//! A WebSocket server on 127.0.0.1 that takes one peer at a time, on threads of its own.

use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{sleep, spawn};
use std::time::Duration;

use tungstenite::handshake::server::{ErrorResponse, Request, Response};
use tungstenite::http::{StatusCode, Uri};
use tungstenite::protocol::WebSocketConfig;
use tungstenite::{Error, Message, WebSocket};

use crate::host::SocketEvent;

/// Past this many bytes that nobody has taken, the peer is no longer read, and so has to wait.
const MAX_QUEUED_BYTES: usize = 32 << 20;
/// What a queued message counts for besides its own bytes.
const MESSAGE_OVERHEAD: usize = 128;
/// Past these, what is sent to a peer that does not read is dropped.
const MAX_UNSENT_BYTES: usize = 32 << 20;
const MAX_UNSENT_MESSAGES: usize = 256;
/// The most connections at once, of which all but one are being turned away.
const MAX_CONNECTIONS: usize = 8;
const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(5);
/// How long a connection's thread sleeps with nothing to do, and the listening one.
const IDLE: Duration = Duration::from_millis(2);
const ACCEPT_INTERVAL: Duration = Duration::from_millis(20);
/// How many times a new peer waits that interval for the last one's messages to be read to their end.
const PATIENCE: usize = 50;

/// What the threads share.
struct Shared {
    is_stopped: AtomicBool,
    has_peer: AtomicBool,
    connections: AtomicUsize,
    queued_bytes: AtomicUsize,
    allowed_origins: Mutex<Vec<String>>,
    /// The way to the peer. Taking it away hangs up.
    outbox: Mutex<Option<SyncSender<String>>>,
    events: Sender<SocketEvent>,
    wake: Box<dyn Fn() + Send + Sync>,
    max_message_bytes: usize,
}

/// A listening port. Dropping it hangs up and frees the port.
pub struct Listener {
    port: u16,
    shared: Arc<Shared>,
    events: Receiver<SocketEvent>,
    accepting: Option<std::thread::JoinHandle<()>>,
}

impl Listener {
    /// Listens on a port, or with 0 on any free one. `wake` is called whenever there is a new event.
    pub fn start(
        port: u16,
        max_message_bytes: usize,
        allowed_origins: Vec<String>,
        wake: impl Fn() + Send + Sync + 'static,
    ) -> io::Result<Self> {
        let socket = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        socket.set_nonblocking(true)?;
        let port = socket.local_addr()?.port();
        let (sender, events) = mpsc::channel();
        let shared = Arc::new(Shared {
            is_stopped: AtomicBool::new(false),
            has_peer: AtomicBool::new(false),
            connections: AtomicUsize::new(0),
            queued_bytes: AtomicUsize::new(0),
            allowed_origins: Mutex::new(allowed_origins),
            outbox: Mutex::new(None),
            events: sender,
            wake: Box::new(wake),
            max_message_bytes,
        });
        let for_thread = shared.clone();
        let accepting = Some(spawn(move || accept_all(&socket, &for_thread)));
        Ok(Self {
            port,
            shared,
            events,
            accepting,
        })
    }

    pub fn port(&self) -> u16 {
        self.port
    }

    /// The next event, if one comes within `patience`.
    pub fn next_event(&self, patience: Duration) -> Option<SocketEvent> {
        let event = self.events.recv_timeout(patience).ok()?;
        self.shared.queued_bytes.fetch_sub(weight(&event), SeqCst);
        Some(event)
    }

    /// Sends text to the peer, if there is one. It never waits.
    pub fn send(&self, text: String) {
        if let Some(outbox) = &*self
            .shared
            .outbox
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
        {
            _ = outbox.try_send(text);
        }
    }

    /// Ends the connection, if there is one, and goes on listening.
    pub fn hang_up(&self) {
        self.shared
            .outbox
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .take();
    }

    /// Lets pages of that origin connect from now on.
    pub fn allow(&self, origin: String) {
        self.shared
            .allowed_origins
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .push(origin);
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        self.shared.is_stopped.store(true, SeqCst);
        self.hang_up();
        _ = self.accepting.take().map(std::thread::JoinHandle::join);
    }
}

fn weight(event: &SocketEvent) -> usize {
    MESSAGE_OVERHEAD
        + match event {
            SocketEvent::Message(bytes) => bytes.len(),
            SocketEvent::Refused { origin } => origin.len(),
            SocketEvent::Connected | SocketEvent::Closed { .. } => 0,
        }
}

impl Shared {
    fn report(&self, event: SocketEvent) {
        self.queued_bytes.fetch_add(weight(&event), SeqCst);
        _ = self.events.send(event);
        (self.wake)();
    }

    fn is_queue_full(&self) -> bool {
        self.queued_bytes.load(SeqCst) > MAX_QUEUED_BYTES
    }

    /// Any page in the user's browser can reach 127.0.0.1, so only local ones and those that the user named may.
    fn allows(&self, origin: &str) -> bool {
        let host = origin
            .parse::<Uri>()
            .ok()
            .and_then(|uri| uri.host().map(str::to_ascii_lowercase));
        let is_local = host.is_some_and(|host| {
            matches!(&*host, "localhost" | "127.0.0.1" | "[::1]") || host.ends_with(".localhost")
        });
        let allowed = self
            .allowed_origins
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        is_local
            || origin == "file://"
            || allowed
                .iter()
                .any(|own| own.trim_end_matches('/').eq_ignore_ascii_case(origin))
    }

    /// Makes this connection the peer, once the last one has gone. Says whether it has.
    fn take_turn(&self) -> bool {
        (0..PATIENCE).any(|_| {
            let is_free = !self.has_peer.swap(true, SeqCst);
            if !is_free {
                sleep(ACCEPT_INTERVAL);
            }
            is_free
        })
    }
}

fn accept_all(socket: &TcpListener, shared: &Arc<Shared>) {
    while !shared.is_stopped.load(SeqCst) {
        let has_room = shared.connections.load(SeqCst) < MAX_CONNECTIONS && !shared.is_queue_full();
        let Some((stream, _)) = has_room.then(|| socket.accept().ok()).flatten() else {
            sleep(ACCEPT_INTERVAL);
            continue;
        };
        shared.connections.fetch_add(1, SeqCst);
        let shared = shared.clone();
        spawn(move || {
            if let Err(error) = serve(stream, &shared) {
                log::debug!("a connection was not taken: {error}");
            }
            shared.connections.fetch_sub(1, SeqCst);
        });
    }
}

/// Shakes hands, and then carries messages both ways until either side hangs up.
fn serve(stream: TcpStream, shared: &Shared) -> io::Result<()> {
    stream.set_nonblocking(false)?;
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(HANDSHAKE_TIMEOUT))?;
    let mut is_peer = false;
    let check = |request: &Request, response: Response| {
        let origin = request
            .headers()
            .get("Origin")
            .map(|origin| String::from_utf8_lossy(origin.as_bytes()).into_owned());
        let (status, why) = if let Some(origin) = origin.filter(|origin| !shared.allows(origin)) {
            shared.report(SocketEvent::Refused {
                origin: format!("{origin:.200}"),
            });
            (StatusCode::FORBIDDEN, "this origin is not allowed")
        } else if shared.take_turn() {
            is_peer = true;
            return Ok(response);
        } else {
            (StatusCode::CONFLICT, "another game is attached")
        };
        let mut refusal = ErrorResponse::new(Some(why.to_owned()));
        *refusal.status_mut() = status;
        Err(refusal)
    };
    let limit = Some(shared.max_message_bytes);
    let config = WebSocketConfig::default()
        .max_message_size(limit)
        .max_frame_size(limit)
        .max_write_buffer_size(MAX_UNSENT_BYTES);
    let accepted = tungstenite::accept_hdr_with_config(stream, check, Some(config))
        .map_err(|error| io::Error::other(error.to_string()));
    let served = accepted.and_then(|mut socket| {
        socket.get_ref().set_nonblocking(true)?;
        let (outbox, to_send) = mpsc::sync_channel(MAX_UNSENT_MESSAGES);
        *shared.outbox.lock().unwrap_or_else(PoisonError::into_inner) = Some(outbox);
        shared.report(SocketEvent::Connected);
        let fault = carry(&mut socket, &to_send, shared).err();
        _ = socket.close(None);
        shared.report(SocketEvent::Closed { fault });
        Ok(())
    });
    if is_peer {
        shared.has_peer.store(false, SeqCst);
    }
    served
}

/// Carries messages until the connection ends. The error is for an end that the user should be told the cause of.
fn carry(
    socket: &mut WebSocket<TcpStream>,
    to_send: &Receiver<String>,
    shared: &Shared,
) -> io::Result<()> {
    loop {
        // A peer that has stopped reading may still be sending, so a failure to write ends nothing.
        match to_send.try_recv() {
            Ok(text) => _ = socket.send(Message::text(text)),
            Err(mpsc::TryRecvError::Disconnected) => return Ok(()),
            Err(mpsc::TryRecvError::Empty) if shared.is_stopped.load(SeqCst) => return Ok(()),
            Err(mpsc::TryRecvError::Empty) => _ = socket.flush(),
        }
        if shared.is_queue_full() {
            sleep(IDLE);
            continue;
        }
        match socket.read() {
            Ok(message @ (Message::Text(_) | Message::Binary(_))) => {
                shared.report(SocketEvent::Message(message.into_data().into()))
            }
            Ok(Message::Close(_)) => return Ok(()),
            Ok(_) => {}
            Err(Error::Io(error))
                if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) =>
            {
                sleep(IDLE)
            }
            Err(Error::Capacity(_)) => {
                let limit = shared.max_message_bytes >> 20;
                return Err(io::Error::other(format!(
                    "a message was past the limit of {limit} MiB"
                )));
            }
            Err(error @ Error::Utf8(_)) => return Err(io::Error::other(error)),
            // A game that crashes does not say goodbye.
            Err(_) => return Ok(()),
        }
    }
}
