// Turns a HEIC photo into an upright PNG of at most the given edge. The server starts this as a process of its own,
// since the decoder holds the processor for seconds and never gives its memory back.
import { readFileSync } from "node:fs";
import decode from "heic-decode";
import sharp from "sharp";

const [edge, mostPixels] = process.argv.slice(2).map(Number);

const [picture] = await decode.all({ buffer: readFileSync(3) });
if (picture.width * picture.height > mostPixels) throw new RangeError("Too many pixels");
const { width, height, data } = await picture.decode();
sharp(data, { raw: { width, height, channels: 4 } })
  .resize(edge, edge, { fit: "inside", withoutEnlargement: true })
  .png({ compressionLevel: 1 })
  .pipe(process.stdout);
