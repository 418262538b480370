import { isUtf8 } from "node:buffer";
import iconv from "iconv-lite";

function utf16Order(bytes: Buffer): "utf-16le" | "utf-16be" | undefined {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return "utf-16le";
  return (first === 0xfe && second === 0xff) || (first === 0 && second !== 0) ? "utf-16be" : undefined;
}

/** Read in the wrong encoding, accented small letters turn into capitals and symbols in the middle of words. */
function oddities(text: string): number {
  return text.match(/\p{Ll}(?=[^\0-\x7f])\p{Lu}|\p{L}[^\0-\x7f\p{L}’–\u00A0]\p{L}|\uFFFD/gu)?.length ?? 0;
}

/** UTF-8 or UTF-16, or else whichever of Windows's and the Mac's Western encodings reads better. */
export function decodeText(bytes: Buffer): string {
  const known = utf16Order(bytes) ?? (isUtf8(bytes) ? "utf-8" : undefined);
  if (known) return iconv.decode(bytes, known);
  const [windows, mac] = [iconv.decode(bytes, "windows-1252"), iconv.decode(bytes, "macintosh")];
  return oddities(mac) < oddities(windows) ? mac : windows;
}
