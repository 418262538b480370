import sharp from "sharp";
import { expect, test } from "vitest";
import { samplePdf, sidewaysHeic, sidewaysPhoto } from "~tests/support/samples";
import { sampleWordFile } from "~tests/support/word-file";
import { checkDocument, checkPhoto } from "./uploads";

const pdf = await samplePdf("Ida Moss");
const container = (stream: string) =>
  Buffer.concat([Buffer.from("d0cf11e0a1b11ae1", "hex"), Buffer.alloc(600), Buffer.from(stream, "utf16le")]);

test.each([
  ["cv.pdf", ["\n", pdf], "cv.pdf", "application/pdf"],
  ["CV.PDF", ["\uFEFF", pdf], "CV.PDF", "application/pdf"],
  ["cv.docx", [pdf], "cv.pdf", "application/pdf"],
  ["My resume", [pdf], "My resume.pdf", "application/pdf"],
  ["cv.doc", [sampleWordFile("Ida")], "cv.docx", expect.stringContaining("wordprocessingml")],
  ["cv.docx", [container("WordDocument")], "cv.doc", "application/msword"],
])("a document named %s is taken for what it holds (%#)", async (given, content, name, contentType) => {
  expect(await checkDocument(new File(content, given), "file", "No.")).toMatchObject({ name, contentType });
});

test.each([
  ["an old workbook", container("Workbook"), undefined],
  ["a page", "<html>", undefined],
  ["a Word file, where only a PDF will do", sampleWordFile("Ida"), ["pdf"]],
])("%s is refused", async (_, content, accepts) => {
  await expect(checkDocument(new File([content], "cv.pdf"), "file", "No.", accepts)).rejects.toThrow("No.");
});

test("a HEIC photo is stored upright, as a JPEG, whatever its name", async () => {
  const { name, contentType, bytes } = await checkPhoto(new File([sidewaysHeic()], "IMG_0412.HEIC"), "photo");
  const { data, info } = await sharp(bytes).raw().toBuffer({ resolveWithObject: true });
  expect([name, contentType, info.width, info.height]).toEqual(["IMG_0412.jpg", "image/jpeg", 64, 128]);
  const isRed = (pixel: number) => data[3 * pixel] > data[3 * pixel + 2];
  expect([isRed(63), isRed(64 * 127)]).toEqual([true, false]);
});

test("a WebP photo is stored upright, as a JPEG", async () => {
  const webp = await sharp(await sidewaysPhoto())
    .keepMetadata()
    .webp()
    .toBuffer();
  const { bytes } = await checkPhoto(new File([webp], "me.jpg"), "photo");
  expect(await sharp(bytes).metadata()).toMatchObject({ format: "jpeg", width: 300, height: 400 });
});
