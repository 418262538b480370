import sharp from "sharp";

export const FRAME = { width: 960, height: 540 };

/** Sizes always take eight bytes, which the format allows. */
function element(id: string, ...parts: Buffer[]): Buffer {
  const body = Buffer.concat(parts);
  const size = Buffer.alloc(8);
  size.writeBigUInt64BE((1n << 56n) | BigInt(body.length));
  return Buffer.concat([Buffer.from(id, "hex"), size, body]);
}

function integer(id: string, value: number): Buffer {
  return element(id, Buffer.from(value.toString(16).padStart(8, "0"), "hex"));
}

function float(id: string, value: number): Buffer {
  const bytes = Buffer.alloc(8);
  bytes.writeDoubleBE(value);
  return element(id, bytes);
}

const text = (id: string, value: string): Buffer => element(id, Buffer.from(value));

/** A lossy WebP picture is a VP8 key frame in a wrapper. */
async function keyFrame(svg: string): Promise<Buffer> {
  const webp = await sharp(Buffer.from(svg)).removeAlpha().webp({ effort: 0 }).toBuffer();
  const chunk = webp.indexOf("VP8 ");
  return webp.subarray(chunk + 8, chunk + 8 + webp.readUInt32LE(chunk + 4));
}

const KEY_FRAME_OF_TRACK_ONE = Buffer.from([0x81, 0, 0, 0x80]);

/** A silent WebM video that shows each drawing for some seconds, made without a video encoder. */
export async function filmDrawings(drawings: string[], secondsEach: number): Promise<Buffer> {
  const frames = (await Promise.all(drawings.map(keyFrame))).flatMap((frame) => Array<Buffer>(secondsEach).fill(frame));
  const header = element("1a45dfa3", text("4282", "webm"), integer("4287", 2), integer("4285", 2));
  const info = element("1549a966", integer("2ad7b1", 1_000_000), float("4489", frames.length * 1000));
  const picture = element("e0", integer("b0", FRAME.width), integer("ba", FRAME.height));
  const track = element("ae", integer("d7", 1), integer("73c5", 1), integer("83", 1), text("86", "V_VP8"), picture);
  const clusters = frames.map((frame, second) =>
    element("1f43b675", integer("e7", second * 1000), element("a3", KEY_FRAME_OF_TRACK_ONE, frame)),
  );
  return Buffer.concat([header, element("18538067", info, element("1654ae6b", track), ...clusters)]);
}
