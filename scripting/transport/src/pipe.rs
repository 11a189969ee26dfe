//! The two queues between a script and the task that serves its socket. Both are bounded.
//!
//! An arrival is stamped with the frame that is running, and shows from the next. While the inbox is
//! full its task waits, and so stops reading: the peer is slowed, or its packets are dropped.

use crate::{Opened, Sockets};
use futures_util::future::{Either, join, select};
use perro_net::transport::{Arrival, Facts, Incoming, Outgoing, Socket, UNSENT_BYTES};
use perro_net::{NetErrorKind, NetResult};
use std::net::SocketAddr;
use std::pin::pin;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::task::{Context, Poll, Waker};
use std::time::Duration;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::timeout;

/// What an inbox holds, though always one message.
const INBOX_BYTES: usize = 1 << 20;
/// What a message counts for besides its content, and what a client that waits to be accepted does.
const MESSAGE_COST: usize = 128;
const CLIENT_COST: usize = INBOX_BYTES / 256;
/// A script that finds a socket empty this often in one frame is waiting for it in a loop. It is
/// shown arrivals at once, or the loop would never end.
const EAGER_POLLS: u32 = 8;
/// How long a connection that is closed waits for its peer.
pub(crate) const LINGER: Duration = Duration::from_secs(5);

struct Waiting {
    frame: u64,
    message: Incoming,
    client: Option<Box<dyn Socket>>,
    _room: OwnedSemaphorePermit,
}

/// Counts a message as unsent until it is dropped.
pub(crate) struct Ticket {
    sockets: &'static Sockets,
    unsent: Arc<AtomicUsize>,
    bytes: usize,
}

impl Drop for Ticket {
    fn drop(&mut self) {
        self.unsent.fetch_sub(self.bytes, Relaxed);
        self.sockets.unsent.fetch_sub(1, Relaxed);
    }
}

/// Its last message is `Close`, unless the task stops listening before.
pub(crate) type Outbox = UnboundedReceiver<(Outgoing, Ticket)>;

/// The task's end of the arrivals.
#[derive(Clone)]
pub(crate) struct Inbox {
    sockets: &'static Sockets,
    sender: UnboundedSender<Waiting>,
    room: Arc<Semaphore>,
}

/// The script's end of both queues.
pub(crate) struct Pipe {
    sockets: &'static Sockets,
    reading: Mutex<Reading>,
    outbox: UnboundedSender<(Outgoing, Ticket)>,
    unsent: Arc<AtomicUsize>,
    /// Hangs up when the task has let go of its port.
    port: Option<Mutex<mpsc::Receiver<()>>>,
}

struct Reading {
    receiver: UnboundedReceiver<Waiting>,
    next: Option<Waiting>,
    /// A frame, and how often the socket was found empty in it.
    misses: (u64, u32),
}

impl Pipe {
    pub(crate) fn new(sockets: &'static Sockets) -> (Self, Inbox, Outbox) {
        let ((sender, receiver), (outbox, messages)) = (unbounded_channel(), unbounded_channel());
        let reading = Mutex::new(Reading {
            receiver,
            next: None,
            misses: (0, 0),
        });
        let pipe = Self {
            sockets,
            reading,
            outbox,
            unsent: Arc::default(),
            port: None,
        };
        let room = Arc::new(Semaphore::new(INBOX_BYTES));
        (
            pipe,
            Inbox {
                sockets,
                sender,
                room,
            },
            messages,
        )
    }

    /// Runs a task that holds a port. Dropping the pipe waits for its end, so that the port can be opened again.
    pub(crate) fn hold_port(&mut self, task: impl Future<Output = ()> + Send + 'static) {
        let (alive, port) = mpsc::channel();
        self.port = Some(Mutex::new(port));
        tokio::spawn(async move {
            task.await;
            drop(alive);
        });
    }

    pub(crate) fn opened(self, address: SocketAddr, note: Vec<u8>) -> Opened {
        let number = self.sockets.opened.fetch_add(1, Relaxed);
        (
            Facts {
                number,
                address,
                note,
            },
            Box::new(self),
        )
    }

    fn reading(&self) -> MutexGuard<'_, Reading> {
        self.reading.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Socket for Pipe {
    fn send(&self, message: Outgoing) -> NetResult<()> {
        use Outgoing::*;
        let content = match &message {
            Bytes(bytes) | Ping(bytes) | Pong(bytes) | Packet(_, bytes) => Some(bytes.len()),
            Text(text) => Some(text.len()),
            // The client counts its requests.
            Close(_) | Request(_) => None,
        };
        if content.is_some() && self.unsent() >= UNSENT_BYTES {
            let cause = format!(
                "the other end has not read the last {} MiB",
                UNSENT_BYTES >> 20
            );
            return Err(NetErrorKind::QueueFull.because(cause));
        }
        let bytes = content.unwrap_or(0) + MESSAGE_COST;
        self.unsent.fetch_add(bytes, Relaxed);
        self.sockets.unsent.fetch_add(1, Relaxed);
        let ticket = Ticket {
            sockets: self.sockets,
            unsent: Arc::clone(&self.unsent),
            bytes,
        };
        match self.outbox.send((message, ticket)) {
            Err(_) if content.is_some() => {
                Err(NetErrorKind::Closed.because("the connection has ended"))
            }
            _ => Ok(()),
        }
    }

    fn unsent(&self) -> usize {
        self.unsent.load(Relaxed)
    }

    fn receive(&self) -> Option<Arrival> {
        let (frame, reading) = (self.sockets.frame.load(Relaxed), &mut *self.reading());
        if reading.misses.0 != frame {
            reading.misses = (frame, 0);
        }
        if reading.next.is_none() {
            reading.next = reading.receiver.try_recv().ok();
        }
        let is_eager = reading.misses.1 >= EAGER_POLLS;
        let arrival = reading.next.take_if(|it| it.frame < frame || is_eager);
        reading.misses.1 += u32::from(arrival.is_none() && !is_eager);
        arrival.map(|it| (it.message, it.client))
    }

    fn wake(&self, waker: &Waker) {
        let reading = &mut *self.reading();
        if reading.next.is_none()
            && let Poll::Ready(arrival) =
                reading.receiver.poll_recv(&mut Context::from_waker(waker))
        {
            reading.next = arrival;
        }
        if reading.next.is_some() {
            waker.wake_by_ref();
        }
    }
}

impl Drop for Pipe {
    fn drop(&mut self) {
        let _ = self.send(Outgoing::Close(None));
        self.reading().receiver.close();
        if let Some(Ok(port)) = self.port.take().map(Mutex::into_inner) {
            let _ = port.recv_timeout(Duration::from_millis(100));
        }
    }
}

impl Inbox {
    /// Waits for room. Once the script has dropped the socket, the message is dropped.
    pub(crate) async fn push(&self, message: Incoming) {
        use Incoming::*;
        let content = match &message {
            Bytes(bytes) | Ping(bytes) | Pong(bytes) | Packet(_, bytes) => bytes.len(),
            Text(text) => text.len(),
            // The client counts its requests.
            Http(_) | Closed(..) | Failed(_) | Client(_) => 0,
        };
        self.add(content + MESSAGE_COST, message, None).await;
    }

    pub(crate) async fn push_client(&self, (facts, socket): Opened) {
        self.add(CLIENT_COST, Incoming::Client(facts), Some(socket))
            .await;
    }

    async fn add(&self, bytes: usize, message: Incoming, client: Option<Box<dyn Socket>>) {
        let room = Arc::clone(&self.room).acquire_many_owned(bytes.min(INBOX_BYTES) as u32);
        if let Ok(_room) = room.await {
            let frame = self.sockets.frame.load(Relaxed);
            let _ = self.sender.send(Waiting {
                frame,
                message,
                client,
                _room,
            });
        }
    }

    /// Runs `work` until it ends, or until `grace` after the script has dropped the socket.
    pub(crate) async fn while_open(&self, grace: Duration, work: impl Future<Output = ()>) {
        if let Either::Right((_, work)) = select(pin!(work), pin!(self.sender.closed())).await
            && !grace.is_zero()
        {
            let _ = timeout(grace, work).await;
        }
    }

    /// Serves a connection. `reading` gives its end, which is `Closed` or a failure. That stops the `writing`
    /// too, unless the protocol `has_halves`: a peer that has closed its own may still wait for an answer.
    pub(crate) async fn serve(
        &self,
        reading: impl Future<Output = Incoming>,
        writing: impl Future<Output = ()>,
        has_halves: bool,
    ) {
        let both = async {
            let end = match select(Box::pin(reading), Box::pin(writing)).await {
                Either::Left((end, writing)) if has_halves => {
                    return join(self.push(end), writing).await.0;
                }
                Either::Left((end, _)) => end,
                Either::Right(((), reading)) => {
                    let silent = |_| Incoming::Closed(None, "the other end did not answer".into());
                    timeout(LINGER, reading).await.unwrap_or_else(silent)
                }
            };
            let Incoming::Failed(error) = end else {
                return self.push(end).await;
            };
            let reason = error.message.clone();
            self.push(Incoming::Failed(error)).await;
            self.push(Incoming::Closed(None, reason)).await;
        };
        self.while_open(LINGER, both).await;
    }
}
