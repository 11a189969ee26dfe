"""The other ends of the tests' connections: Python's own sockets and HTTP server, websockets and aioquic.

The first argument names a function here, and the rest are its arguments. A server prints its port.
"""

import asyncio
import datetime
import gzip
import http.server
import logging
import pathlib
import socket
import ssl
import sys
import time

HOME = "127.0.0.1"
# Some tests break a connection on purpose.
logging.disable()


def certify(folder):
    from cryptography import x509
    from cryptography.hazmat.primitives import hashes, serialization
    from cryptography.hazmat.primitives.asymmetric import ec

    own, key = (ec.generate_private_key(ec.SECP256R1()) for _ in range(2))
    now, day = datetime.datetime.now(datetime.timezone.utc), datetime.timedelta(days=1)
    form = serialization.Encoding.PEM

    def sign(name, key, extension):
        subject, issuer = (x509.Name.from_rfc4514_string("CN=" + it) for it in (name, "authority"))
        draft = x509.CertificateBuilder(issuer, subject, key.public_key(), x509.random_serial_number(), now - day, now + day)
        return draft.add_extension(extension, critical=False).sign(own, hashes.SHA256()).public_bytes(form)

    folder = pathlib.Path(folder)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "authority.pem").write_bytes(sign("authority", own, x509.BasicConstraints(True, None)))
    (folder / "chain.pem").write_bytes(sign("leaf", key, x509.SubjectAlternativeName([x509.DNSName("localhost")])))
    (folder / "key.pem").write_bytes(key.private_bytes(form, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()))
    print("done")


def secure(folder):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(folder + "/chain.pem", folder + "/key.pem")
    return context


class Handler(http.server.BaseHTTPRequestHandler):
    def answer(self):
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        facts = [self.command, self.path] + [self.headers.get(it, "-") for it in ("Content-Type", "Cookie", "X-Game")]
        body, headers = " ".join(facts).encode() + b" " + sent, {"Set-Cookie": "seen=1"}
        if self.path == "/slow":
            time.sleep(60)
        if self.path == "/bomb":
            body, headers = gzip.compress(bytes(64 << 20)), {"Content-Encoding": "gzip"}
        if self.path == "/moved":
            headers["Location"] = "/there"
        status = {"/moved": 302, "/missing": 404}.get(self.path, 200)
        if self.path[1:4].isdigit():
            status, place = int(self.path[1:4]), self.path[5:]
            headers.update({"Location": place} if place else {})
        if self.path == "/round":
            status, headers["Location"] = 302, "/round"
        if self.path == "/secret":
            body = self.headers.get("Authorization", "-").encode()
        self.send_response(status)
        for header in {**headers, "Content-Length": len(body) + (self.path == "/cut")}.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(body)

    do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = do_HEAD = answer

    def log_message(self, *_):
        pass


def http_server(folder=None):
    server = http.server.ThreadingHTTPServer((HOME, 0), Handler)
    server.handle_error = lambda *_: None
    if folder:
        server.socket = secure(folder).wrap_socket(server.socket, server_side=True)
    print(server.server_port)
    server.serve_forever()


def udp_echo():
    port = socket.socket(type=socket.SOCK_DGRAM)
    port.bind((HOME, 0))
    print(port.getsockname()[1])
    while True:
        port.sendto(*port.recvfrom(1 << 16))


async def websocket_server(folder=None):
    from websockets.asyncio.server import serve

    async def talk(client):
        await client.send(client.request.headers.get("X-Game", "-"))
        async for message in client:
            await (client.close(4000, "as asked") if message == "close" else client.send(message))

    def choose(_, offered):
        return "chat" if "chat" in offered else None

    async with serve(talk, HOME, 0, ssl=folder and secure(folder), select_subprotocol=choose, max_size=None) as server:
        print(server.sockets[0].getsockname()[1])
        await server.serve_forever()


async def websocket_client(port):
    from websockets.asyncio.client import connect

    async with connect(f"ws://{HOME}:{port}", subprotocols=["other", "perro.variant.v1"], proxy=None) as host:
        for message in ['{"hp": 3}', "{", [b"in ", b"pieces"]]:
            await host.send(message)
        await (await host.ping(b"hi"))
        print(host.subprotocol, await host.recv())
        await host.wait_closed()
        print(host.close_code, host.close_reason)


def web_transport(on_event):
    from aioquic.asyncio import QuicConnectionProtocol
    from aioquic.h3.connection import H3Connection

    class Protocol(QuicConnectionProtocol):
        def __init__(self, *args, **options):
            super().__init__(*args, **options)
            self.http, self.stream = H3Connection(self._quic, enable_webtransport=True), None

        def quic_event_received(self, event):
            if type(event).__name__ == "ConnectionTerminated":
                print("closed", event.error_code, event.reason_phrase)
            for it in self.http.handle_event(event):
                on_event(self, type(it).__name__, it)

        def write(self, session, data):
            self.stream = self.stream or self.http.create_webtransport_stream(session, is_unidirectional=True)
            self._quic.send_stream_data(self.stream, data)

    return Protocol


def echo(peer, kind, event):
    if kind == "DatagramReceived":
        peer.http.send_datagram(event.stream_id, event.data)
    if kind == "WebTransportStreamDataReceived":
        peer.write(event.session_id, event.data)
    if kind == "HeadersReceived" and (b":method", b"CONNECT") in event.headers:
        print(dict(event.headers).get(b"x-game", b"-").decode())
        peer.http.send_headers(event.stream_id, [(b":status", b"200"), (b"sec-webtransport-http3-draft", b"draft02")])


def quic(is_client):
    from aioquic.quic.configuration import QuicConfiguration

    return QuicConfiguration(is_client=is_client, alpn_protocols=["h3"], max_datagram_frame_size=65536, server_name="localhost")


async def web_transport_server(folder):
    from aioquic.asyncio import serve

    config = quic(False)
    config.load_cert_chain(folder + "/chain.pem", folder + "/key.pem")
    server = await serve(HOME, 0, configuration=config, create_protocol=web_transport(echo))
    print(server._transport.get_extra_info("sockname")[1])
    await asyncio.Future()


async def web_transport_client(folder, port):
    config, loop = quic(True), asyncio.get_running_loop()
    config.load_verify_locations(folder + "/authority.pem")
    from aioquic.quic.connection import QuicConnection

    # aioquic's own `connect` needs IPv6.
    _, host = await loop.create_datagram_endpoint(lambda: web_transport(echo)(QuicConnection(configuration=config)), (HOME, 0))
    host.connect((HOME, int(port)))
    await host.wait_connected()
    request = {b":method": b"CONNECT", b":protocol": b"webtransport", b":scheme": b"https", b":authority": b"localhost", b":path": b"/"}
    host.http.send_headers(host._quic.get_next_available_stream_id(), list(request.items()))
    host.transmit()
    await host.wait_closed()


outcome = globals()[sys.argv[1]](*sys.argv[2:])
if outcome:
    asyncio.run(outcome)
