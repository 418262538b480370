import { loadDemo } from "~/main/demo/load";
import { openServices } from "~/main/services";
import { readConfig } from "~/platform/server/config";
import { scopeOf } from "~/platform/server/context";
import { prepareTemplates } from "./templates";

/** From the source, since `npm run check` has no build. */
export default function setup() {
  return prepareTemplates(async (template, settings) => {
    const { services, close } = await openServices(readConfig(settings));
    await (template === "demo" ? loadDemo(scopeOf(services)) : Promise.resolve()).finally(close);
  });
}
