import type { ReactNode } from "react";
import { Link } from "react-router";
import { PART_LABELS, PARTS_PAGE } from "~/features/school/part-labels";
import type { Part } from "~/platform/parts";
import { uses } from "~/platform/parts";
import { Notice } from "~/ui/notice";
import { useMay } from "~/ui/rights";
import { useSchool } from "~/ui/school";

/** For whoever came by an address to a page that the menu leaves out, and can change that. @english */
export function UnusedPart({ part }: { part: Part }): ReactNode {
  const school = useSchool();
  const may = useMay();
  if (uses(school, part) || !may("school.manage")) return null;
  return (
    <Notice title={`Switched off: ${PART_LABELS[part].name}`}>
      The menus leave it out. <Link to={PARTS_PAGE}>Switch it on</Link>
    </Notice>
  );
}
