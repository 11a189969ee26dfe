//! What a poll of a socket gives, and the signal that stands for each.

use perro_ids::SignalID;
use perro_variant::Variant;

macro_rules! events {
    ($(#[$note:meta])* enum $Event:ident; $($(#[$doc:meta])* $Case:ident $signal:literal { $($field:ident: $Type:ty),* })*) => {
        $(#[$note])*
        #[derive(Clone, Debug, PartialEq)]
        #[allow(missing_docs, reason = "each case says what its fields are")]
        pub enum $Event {
            $($(#[$doc])* #[doc = concat!("Signal: `", $signal, "`.")] $Case { $($field: $Type),* },)*
        }

        impl $Event {
            /// The ID of its signal.
            pub fn signal_id(&self) -> SignalID {
                SignalID::from_string(self.signal_name())
            }

            /// The name of its signal.
            pub fn signal_name(&self) -> &'static str {
                match self {
                    $(Self::$Case { .. } => $signal,)*
                }
            }

            /// The arguments of its signal. An absent value is `Null`.
            pub fn signal_params(&self) -> Vec<Variant> {
                match self {
                    $(Self::$Case { $($field),* } => vec![$($field.param()),*],)*
                }
            }
        }
    };
}

events! {
    /// Something that happened on a socket. Its fields, in order, are its signal's arguments.
    enum NetEvent;
    /// A connection to `peer` was made.
    TcpConnected "TCP_Connected" { peer: String }
    /// `peer` has connected to a host.
    TcpClientConnected "TCP_ClientConnected" { peer: String }
    /// `peer` has gone.
    TcpDisconnected "TCP_Disconnected" { peer: String }
    /// `peer` sent `bytes`.
    TcpData "TCP_Data" { peer: String, bytes: Vec<u8> }
    /// `peer` sent `bytes` as one frame.
    TcpFrame "TCP_Frame" { peer: String, bytes: Vec<u8> }
    /// `peer` sent `bytes` as one packet.
    UdpPacket "UDP_Packet" { peer: String, bytes: Vec<u8> }
    /// `peer` asks for a sign of life.
    HeartbeatPing "Net_HeartbeatPing" { peer: String }
    /// `peer` gave a sign of life.
    HeartbeatPong "Net_HeartbeatPong" { peer: String }
    /// The operation `op` failed, with `message`.
    NetError "Net_Error" { op: String, message: String }
    /// A connection to `peer` was made.
    WebSocketConnected "WebSocket_Connected" { peer: String }
    /// `peer` has connected to a host.
    WebSocketClientConnected "WebSocket_ClientConnected" { peer: String }
    /// `peer` sent `text`.
    WebSocketText "WebSocket_Text" { peer: String, text: String }
    /// `peer` sent `bytes`.
    WebSocketBinary "WebSocket_Binary" { peer: String, bytes: Vec<u8> }
    /// `peer` sent a ping with `bytes`.
    WebSocketPing "WebSocket_Ping" { peer: String, bytes: Vec<u8> }
    /// `peer` answered a ping, with `bytes`.
    WebSocketPong "WebSocket_Pong" { peer: String, bytes: Vec<u8> }
    /// `peer` sent `value` as JSON.
    WebSocketVariant "WebSocket_Variant" { peer: String, value: Variant }
    /// `peer` sent `text`, and `message` says why that is not JSON.
    WebSocketInvalidJson "WebSocket_InvalidJson" { peer: String, text: String, message: String }
    /// `peer` has closed the connection, perhaps with a `code` and a `reason`.
    WebSocketClosed "WebSocket_Closed" { peer: String, code: Option<u16>, reason: String }
}

events! {
    /// Something that happened in a WebTransport session. Its fields, in order, are its signal's arguments.
    #[non_exhaustive]
    enum WebTransportEvent;
    /// A connection to `peer` was made.
    Connected "WebTransport_Connected" { peer: String }
    /// `peer` has connected to a host.
    ClientConnected "WebTransport_ClientConnected" { peer: String }
    /// `peer` sent `bytes` as a reliable message.
    Message "WebTransport_Message" { peer: String, bytes: Vec<u8> }
    /// `peer` sent `bytes` as a datagram.
    Datagram "WebTransport_Datagram" { peer: String, bytes: Vec<u8> }
    /// The session has ended: with a `code` if `peer` closed it, and for a `reason`.
    Closed "WebTransport_Closed" { peer: String, code: Option<u32>, reason: String }
}

trait Param {
    fn param(&self) -> Variant;
}

macro_rules! params {
    ($($Type:ty => $convert:expr,)*) => {$(
        impl Param for $Type {
            fn param(&self) -> Variant {
                $convert(self)
            }
        }
    )*};
}

params! {
    String => Variant::string,
    Vec<u8> => Variant::bytes,
    Variant => Variant::clone,
    Option<u16> => |code: &Self| code.map_or(Variant::Null, Variant::from),
    Option<u32> => |code: &Self| code.map_or(Variant::Null, Variant::from),
}
