import { expect, test } from "vitest";
import { withoutMetadata } from "./mp4-metadata";

function box(type: string, ...content: (Buffer | string)[]) {
  const body = Buffer.concat(content.map((part) => Buffer.from(part)));
  const header = Buffer.from(`....${type}`);
  header.writeUInt32BE(body.length + 8);
  return Buffer.concat([header, body]);
}

const PLACE = "+39.9612-082.9988/";
const blank = (like: Buffer) => box("free", Buffer.alloc(like.length - 8));

function film(hide = (metadata: Buffer) => metadata) {
  const frames = Buffer.concat([Buffer.from("\0\0\0\x01mdat\0\0\0\0\0\0\0\x20"), box("udta", "a frame!")]);
  const track = box("trak", box("tkhd", "upright"), hide(box("meta", PLACE)));
  return Buffer.concat([
    box("ftyp", "isom"),
    frames,
    box("moov", track, hide(box("udta", box("loci", PLACE)))),
    Buffer.from("end"),
  ]);
}

test.each([1, 3, 7, 1000])(
  "where a video was filmed is blanked, and nothing else changes, in chunks of %i",
  async (size) => {
    async function* chunks(bytes: Buffer) {
      for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
    }
    const parts = [];
    for await (const part of withoutMetadata(chunks(film()))) parts.push(part);
    expect(Buffer.concat(parts)).toEqual(film(blank));
  },
);
