import type { AppLoadContext } from "react-router";
import { applyPath, programmePath } from "~/features/school/labels";
/** Where a link on the site may lead. */
export async function loadPaths({ api }: AppLoadContext): Promise<string[]> {
  const [pages, programmes] = [await api.pages.listPages(), await api.training.listProgrammes()];
  return [
    ...pages.items.map(({ path }) => path),
    ...programmes.items.flatMap(({ code }) => [programmePath(code), applyPath(code)]),
  ];
}
