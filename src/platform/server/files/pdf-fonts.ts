import { createRequire } from "node:module";

/** PDF's built-in fonts lack the letters of many names. */
export const fontFile = (name: string): string =>
  createRequire(import.meta.url).resolve(`dejavu-fonts-ttf/ttf/${name}.ttf`);
