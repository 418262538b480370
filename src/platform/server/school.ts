import { school } from "~/platform/schemas";
import { procedure } from "./procedure";
import { readSettings } from "./settings";

export const getSchool = procedure({
  access: "anyone",
  route: "GET /school",
  summary: "The school's name, address and zone",
})
  .output(school)
  .handler(async ({ context: { db, services } }) => {
    const { schoolName, timeZone } = await readSettings(db);
    return { name: schoolName, url: services.config.publicUrl, timeZone, demo: services.demo };
  });
