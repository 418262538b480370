import { msg } from "~/platform/macros";
import { worded } from "~/platform/words";

export const RELOCATE = worded({
  notWilling: msg`Not willing to relocate`,
  willingState: msg`Willing to relocate within my state`,
  willingRegion: msg`Willing to relocate within my region`,
  willingCountry: msg`Willing to relocate anywhere in the country`,
});

export const MAX_ACCOMPLISHMENTS = 3;

export const MAX_BACKGROUND_ENTRIES = 3;
