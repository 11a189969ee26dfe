// The client's connection to a server. It is made in a job, so that the frames go on meanwhile.
use crate::client::timeline::Timeline;
use crate::shared::protocol::*;
use perro_api::prelude::*;

pub enum Link {
    Connecting(jobs::Job<NetResult<TcpConnection>>),
    Open { connection: TcpConnection, silence: f32 },
}

impl Link {
    pub fn connect(address: &str) -> Self {
        let address = with_port(address);
        Self::Connecting(jobs::spawn(move || TcpConnection::connect(address)))
    }

    /// Takes in what the server has sent. An error is the reason why the link has ended.
    pub fn poll(&mut self, dt: f32, timeline: &mut Timeline) -> Result<(), Box<dyn std::error::Error>> {
        match self {
            Self::Connecting(job) => {
                if let Some(mut connection) = job.try_take()?.transpose()? {
                    connection.write_handshake(&handshake())?;
                    *self = Self::Open { connection, silence: 0.0 };
                }
            }
            Self::Open { connection, silence } => {
                *silence += dt;
                while let Some(frame) = connection.poll_frame(MAX_FRAME)? {
                    match Message::decode(&frame) {
                        Some(Message::State(snapshot)) => {
                            *silence = 0.0;
                            timeline.push(snapshot);
                        }
                        Some(Message::Goodbye(reason)) => return Err(reason.into()),
                        _ => return Err("the server's message made no sense".into()),
                    }
                }
                if *silence > MAX_SILENCE {
                    return Err("the server has gone silent".into());
                }
            }
        }
        Ok(())
    }

    pub fn send(&mut self, aim: Vector2) {
        if let Self::Open { connection, .. } = self {
            // If the connection has ended, `poll` finds that out, after the server's last words.
            let _ = connection.write_frame(&Message::Aim(aim).encode());
        }
    }
}
