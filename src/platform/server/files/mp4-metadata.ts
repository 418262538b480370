/** Boxes whose children are looked at. */
const CONTAINERS = ["moov", "trak"];

/** Where phones and editors keep the place, the device and the author. */
const METADATA = ["udta", "meta", "uuid"];

const SHORT_HEADER = 8;

/** With a size of 1, the real size follows in eight more bytes. */
const headerLength = (start: Buffer): number => (start.length >= 4 && start.readUInt32BE(0) === 1 ? 16 : SHORT_HEADER);

/** Blanks an MP4's metadata as it streams by. Every box keeps its size, since the index holds offsets into the file. */
export async function* withoutMetadata(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  let header = Buffer.alloc(0);
  let bodyLeft = 0;
  let blanking = false;
  for await (const chunk of chunks) {
    const out: Uint8Array[] = [];
    for (let rest = chunk; rest.length > 0; ) {
      const part = rest.subarray(0, bodyLeft || headerLength(header) - header.length);
      rest = rest.subarray(part.length);
      if (bodyLeft > 0) {
        bodyLeft -= part.length;
        out.push(blanking ? Buffer.alloc(part.length) : part);
        continue;
      }
      header = Buffer.concat([header, part]);
      if (header.length < headerLength(header)) continue;
      const type = header.toString("latin1", 4, SHORT_HEADER);
      const size = header.length > SHORT_HEADER ? Number(header.readBigUInt64BE(SHORT_HEADER)) : header.readUInt32BE(0);
      blanking = METADATA.includes(type);
      if (blanking) header.write("free", 4, "latin1");
      // A size of 0 means "to the end of the file".
      if (!CONTAINERS.includes(type)) bodyLeft = size < header.length ? Number.POSITIVE_INFINITY : size - header.length;
      out.push(header);
      header = Buffer.alloc(0);
    }
    yield Buffer.concat(out);
  }
  yield header;
}
