import type { ReactNode } from "react";
import { Link } from "react-router";
import type { Group } from "~/features/search/groups";
import { Panel } from "~/ui/surfaces";
import { HitLine, hitsOf } from "./hit-line";
import classes from "./search.module.css";

export function ResultPanels({ groups }: { groups: Group[] }): ReactNode {
  return groups.map((group) => (
    <Panel key={group.kind} title={group.label}>
      <ul className={classes.list}>
        {hitsOf(group).map((hit) => (
          <li key={hit.id}>
            <Link to={hit.path} className={classes.hit}>
              <HitLine group={group} hit={hit} />
            </Link>
          </li>
        ))}
      </ul>
    </Panel>
  ));
}
