import { buffer } from "node:stream/consumers";
import sharp from "sharp";
import { SHARE_IMAGE } from "~/features/site/share-image";
import { type Palette, paletteOf } from "~/platform/palette";
import type { Services } from "~/platform/server/context";
import { download, downloadRoute } from "~/platform/server/files/download";
import { procedure } from "~/platform/server/procedure";
import { readSettings, type Settings } from "~/platform/server/settings";

/** It has no words, because a server may have no fonts. The preview shows the page's title beside it. */
function drawSteps(palette: Palette, withLogo: boolean): string {
  const steps = [2, 3, 5, 7, 9].map(
    (shade, index) =>
      `<rect x="${130 + index * 190}" y="${520 - index * 80}" width="180" height="600" rx="24" fill="${palette[shade]}"/>`,
  );
  const sun = '<circle cx="380" cy="210" r="84" fill="#f08a4b"/>';
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${SHARE_IMAGE.width}" height="${SHARE_IMAGE.height}">
    <rect width="100%" height="100%" fill="#f7f5f0"/><circle cx="720" cy="380" r="330" fill="#fdeee1"/>
    ${withLogo ? "" : sun}${steps.join("")}
    <path d="M970 200V70" stroke="#17292b" stroke-width="8" stroke-linecap="round"/>
    <path d="M974 70h84l-22 28 22 28h-84z" fill="#f08a4b"/>
  </svg>`;
}

async function draw({ storage }: Services, { brandColor, logoImageId }: Settings): Promise<Buffer<ArrayBuffer>> {
  const picture = sharp(Buffer.from(drawSteps(paletteOf(brandColor), Boolean(logoImageId))));
  if (logoImageId) {
    const logo = sharp(await buffer(await storage.read(logoImageId))).resize(320, 200, { fit: "inside" });
    picture.composite([{ input: await logo.toBuffer(), left: 130, top: 80 }]);
  }
  return Buffer.from(await picture.png().toBuffer());
}

let latest: { look: string; bytes: Buffer<ArrayBuffer> } | undefined;

export const downloadShareImage = procedure({
  access: "anyone",
  route: "GET /site/share-image",
  summary: "The picture in link previews, in the school's colour and with its logo",
  ...downloadRoute("image/png"),
})
  .output(download)
  .handler(async ({ context: { db, services } }) => {
    const settings = await readSettings(db);
    const look = `${settings.brandColor} ${settings.logoImageId}`;
    if (latest?.look !== look) latest = { look, bytes: await draw(services, settings) };
    const headers = { "content-type": "image/png", "cache-control": "public, max-age=3600" };
    return { headers, body: new Blob([latest.bytes]).stream() };
  });
