import { index, layout, type RouteConfig, type RouteConfigEntry, route } from "@react-router/dev/routes";
import { PAGES, type Page } from "./route-table";

function toRoute({ path, file }: Page): RouteConfigEntry {
  return path === "/" ? index(file, { id: path }) : route(path, file, { id: path });
}

const routes: RouteConfig = [
  layout("site-layout.tsx", PAGES.filter(({ access }) => !access).map(toRoute)),
  layout("shell-layout.tsx", PAGES.filter(({ access }) => access).map(toRoute)),
];

export default routes;
