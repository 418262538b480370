import { constants, crc32, deflateRawSync } from "node:zlib";

/** A rendered page, into which any nonce can be put. */
export type PageTemplate = Record<"plain" | "gzipped", (nonce: string) => Buffer<ArrayBuffer>>;

const GZIP_HEADER = Buffer.from([0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0xff]);

const LAST_BLOCK = Buffer.from([3, 0]);

const joined = (parts: Buffer[], between: Buffer): Buffer[] =>
  parts.flatMap((part, index) => (index === 0 ? [part] : [between, part]));

/** Deflate's block for bytes as they are: its type, their length, and the length's complement. */
function storedBlock(bytes: Buffer): Buffer {
  const head = Buffer.alloc(5);
  head.writeUInt16LE(bytes.length, 1);
  head.writeUInt16LE(0xffff - bytes.length, 3);
  return Buffer.concat([head, bytes]);
}

/**
 * Compressing a page costs more than all else that a cached request does. So the stretches between its nonces are
 * compressed once, each ending on a whole byte, and a request only joins them into one gzip stream (RFC 1951, 1952).
 */
export function templateOf(html: string, firstNonce: string): PageTemplate {
  const stretches = html.split(firstNonce).map((text) => Buffer.from(text));
  const deflated = stretches.map((bytes) => deflateRawSync(bytes, { finishFlush: constants.Z_SYNC_FLUSH }));
  return {
    plain: (nonce) => Buffer.concat(joined(stretches, Buffer.from(nonce))),
    gzipped(nonce) {
      const between = Buffer.from(nonce);
      // Node starts the checksum afresh at an empty buffer.
      const whole = joined(stretches, between).filter((bytes) => bytes.length > 0);
      const trailer = Buffer.alloc(8);
      trailer.writeUInt32LE(whole.reduce((sum, bytes) => crc32(bytes, sum), 0));
      trailer.writeUInt32LE(
        whole.reduce((size, bytes) => size + bytes.length, 0),
        4,
      );
      return Buffer.concat([GZIP_HEADER, ...joined(deflated, storedBlock(between)), LAST_BLOCK, trailer]);
    },
  };
}
