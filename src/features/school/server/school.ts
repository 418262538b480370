import { paletteOf } from "~/platform/palette";
import { school } from "~/platform/schemas";
import { procedure } from "~/platform/server/procedure";
import { readSettings } from "~/platform/server/settings";

export const getSchool = procedure({
  access: "anyone",
  route: "GET /school",
  summary: "The school's name, address, zone, look and contact details",
})
  .output(school)
  .handler(async ({ context: { db, services } }) => {
    const { schoolName, logoImageId, ...settings } = await readSettings(db);
    return {
      ...settings,
      name: schoolName,
      url: services.config.publicUrl,
      demo: services.demo,
      palette: paletteOf(settings.brandColor),
      logoImageId: logoImageId || null,
    };
  });
