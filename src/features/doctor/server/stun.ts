// Just enough of STUN and TURN (RFC 8489 and 8656) to ask a relay for an address, as a browser would.
import { createHash, createHmac, randomBytes } from "node:crypto";
import { createSocket } from "node:dgram";
import { on } from "node:events";
import { connect, isIP, isIPv6 } from "node:net";
import { connect as connectTls } from "node:tls";

const METHODS = { binding: 0x0001, allocate: 0x0003, refresh: 0x0004 };
const FIELDS = {
  username: 0x06,
  integrity: 0x08,
  error: 0x09,
  lifetime: 0x0d,
  realm: 0x14,
  nonce: 0x15,
  transport: 0x19,
};
const COOKIE = Buffer.from("2112a442", "hex");
const HEADER_BYTES = 20;
const INTEGRITY_BYTES = 24;
const RESEND_MS = 500;

type Reply = Map<number, Buffer>;

type Exchange = (request: Buffer) => Promise<Reply>;

function field(type: number, value: Uint8Array): Buffer {
  const bytes = Buffer.alloc(4 + Math.ceil(value.length / 4) * 4);
  bytes.writeUInt16BE(type);
  bytes.writeUInt16BE(value.length, 2);
  bytes.set(value, 4);
  return bytes;
}

function encode(method: number, fields: Buffer[], key?: Buffer): Buffer {
  const message = Buffer.concat([Buffer.alloc(4), COOKIE, randomBytes(12), ...fields]);
  message.writeUInt16BE(method);
  message.writeUInt16BE(message.length - HEADER_BYTES + (key ? INTEGRITY_BYTES : 0), 2);
  if (!key) return message;
  return Buffer.concat([message, field(FIELDS.integrity, createHmac("sha1", key).update(message).digest())]);
}

/** Undefined until `bytes` hold a whole answer to this request. */
function decode(bytes: Buffer, request: Buffer): Reply | undefined {
  if (!bytes.subarray(4, HEADER_BYTES).equals(request.subarray(4, HEADER_BYTES))) return undefined;
  const end = HEADER_BYTES + bytes.readUInt16BE(2);
  if (bytes.length < end) return undefined;
  const reply: Reply = new Map();
  for (let at = HEADER_BYTES; at + 4 <= end; ) {
    const length = bytes.readUInt16BE(at + 2);
    reply.set(bytes.readUInt16BE(at), bytes.subarray(at + 4, at + 4 + length));
    at += 4 + Math.ceil(length / 4) * 4;
  }
  return reply;
}

function errorOf(reply: Reply): number | undefined {
  const error = reply.get(FIELDS.error);
  return error && error.readUInt8(2) * 100 + error.readUInt8(3);
}

/** The socket closes when `signal` aborts. */
function overUdp(host: string, port: number, signal: AbortSignal): Exchange {
  const socket = createSocket({ type: isIPv6(host) ? "udp6" : "udp4", signal }).on("error", () => {});
  return async (request) => {
    const send = (): void => socket.send(request, port, host, (error) => error && socket.emit("error", error));
    const resending = setInterval(send, RESEND_MS);
    try {
      send();
      for await (const [datagram] of on(socket, "message", { signal })) {
        const reply = decode(datagram, request);
        if (reply) return reply;
      }
      throw new Error("The socket closed.");
    } finally {
      clearInterval(resending);
    }
  };
}

function overTcp(host: string, port: number, secure: boolean, signal: AbortSignal): Exchange {
  const socket = secure ? connectTls({ host, port, servername: isIP(host) ? undefined : host }) : connect(port, host);
  socket.on("error", () => {});
  signal.addEventListener("abort", () => socket.destroy(signal.reason));
  return async (request) => {
    socket.write(request);
    let received = Buffer.alloc(0);
    for await (const chunk of socket.iterator({ destroyOnReturn: false })) {
      received = Buffer.concat([received, chunk]).subarray(0, 0x10000);
      const reply = decode(received, request);
      if (reply) return reply;
    }
    throw new Error("The connection closed.");
  };
}

interface Login {
  username: string;
  credential: string;
}

async function allocate(exchange: Exchange, { username, credential }: Login): Promise<number | undefined> {
  const overUdpToPeers = field(FIELDS.transport, Buffer.from([17, 0, 0, 0]));
  const challenge = await exchange(encode(METHODS.allocate, [overUdpToPeers]));
  const [realm, nonce] = [challenge.get(FIELDS.realm), challenge.get(FIELDS.nonce)];
  if (!realm || !nonce) return errorOf(challenge) ?? OPEN_TO_ALL;
  const key = createHash("md5").update(`${username}:${realm}:${credential}`).digest();
  const login = [field(FIELDS.username, Buffer.from(username)), field(FIELDS.realm, realm), field(FIELDS.nonce, nonce)];
  const refusal = errorOf(await exchange(encode(METHODS.allocate, [overUdpToPeers, ...login], key)));
  if (!refusal) await exchange(encode(METHODS.refresh, [field(FIELDS.lifetime, Buffer.alloc(4)), ...login], key));
  return refusal;
}

/** In place of an error code: the relay asked for no credentials. */
export const OPEN_TO_ALL = -1;

/** Takes a relayed address and gives it back. Resolves with the server's error code, if it refused. */
export async function probeRelay(url: string, login: Login, timeoutMs: number): Promise<number | undefined> {
  const { protocol, hostname, port, searchParams } = new URL(url.replace(":", "://"));
  const secure = protocol === "turns:";
  const place = [hostname.replace(/^\[|\]$/g, ""), Number(port) || (secure ? 5349 : 3478)] as const;
  const session = new AbortController();
  const deadline = setTimeout(() => session.abort(), timeoutMs);
  try {
    const exchange =
      secure || searchParams.get("transport") === "tcp"
        ? overTcp(...place, secure, session.signal)
        : overUdp(...place, session.signal);
    return protocol === "stun:"
      ? errorOf(await exchange(encode(METHODS.binding, [])))
      : await allocate(exchange, login);
  } finally {
    clearTimeout(deadline);
    session.abort();
  }
}
