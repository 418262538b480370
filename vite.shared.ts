import manifest from "./package.json" with { type: "json" };

/** Each is hundreds of files, which Node takes seconds to find and load at every start. */
const MANY_FILES = /^(@mantine\/|@orpc\/|drizzle-orm$|libphonenumber-js$|nylas$|zod$)/;

/** A page imports it, but only ever in the browser. */
const NEVER_LOADED = "pdfjs-dist";

/** For the server's builds: those packages are bundled with all that they need, and Node loads the other dependencies. */
export const SERVER_PACKAGES = {
  noExternal: true as const,
  external: [...Object.keys(manifest.dependencies).filter((name) => !MANY_FILES.test(name)), NEVER_LOADED],
};
