import { IconLanguage } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { SOURCE_LANGUAGE } from "~/platform/speech";
import { PageButton } from "~/ui/rights";
import { useSchool } from "~/ui/school";

/** Leads from where something is written to where it is translated. `place` is how the name of its place begins. */
export function TranslateLinks({ place }: { place: string }): ReactNode {
  // The texts that a school starts with are English, whatever its default.
  const others = useSchool().languages.filter(({ tag }, index) => index > 0 || tag !== SOURCE_LANGUAGE);
  return others.map(({ tag, name }) => (
    <PageButton
      key={tag}
      to={`/admin/site/languages/${tag}?${new URLSearchParams({ place })}`}
      variant="default"
      leftSection={<IconLanguage size={17} aria-hidden />}
      aria-label={`Translate: ${name}`}
    >
      {name}
    </PageButton>
  ));
}
