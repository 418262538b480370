import type { ReactNode } from "react";
import type { SiteLink } from "~/platform/navigation";
import type { Change } from "~/ui/forms/rows";
import { Rows, textOf } from "~/ui/forms/rows";
import { Labelled, TextInput } from "~/ui/kit/inputs";
import { TwoColumns } from "~/ui/kit/layout";

const NO_LINK: SiteLink = { label: "", to: "" };

function LinkFields({ link, change, name }: { link: SiteLink; change: Change<SiteLink>; name: string }): ReactNode {
  return (
    <TwoColumns from="xs" gap="xs" rowGap={4}>
      {" "}
      <TextInput aria-label={`Words of ${name}`} placeholder="Words" {...textOf(link, change, "label")} />
      <TextInput
        aria-label={`Address of ${name}`}
        placeholder="/apply"
        list="site-paths"
        autoCapitalize="none"
        {...textOf(link, change, "to")}
      />
    </TwoColumns>
  );
}

/** One that is emptied is no link. */
export function OptionalLink({
  label,
  link = NO_LINK,
  onChange,
}: {
  label: string;
  link: SiteLink | undefined;
  onChange(link: SiteLink | undefined): void;
}): ReactNode {
  function change(part: Partial<SiteLink>): void {
    const changed = { ...link, ...part };
    onChange(changed.label || changed.to ? changed : undefined);
  }
  return (
    <Labelled label={`${label} (optional)`}>
      <LinkFields link={link} change={change} name={`the ${label.toLowerCase()}`} />
    </Labelled>
  );
}

export function LinkRows({
  noun,
  links,
  most,
  onChange,
}: {
  noun: string;
  links: SiteLink[];
  most: number;
  onChange(links: SiteLink[]): void;
}): ReactNode {
  return (
    <Rows
      items={links}
      onChange={onChange}
      nameOf={(_, index) => `${noun} ${index + 1}`}
      adding={{ label: `Add a ${noun}`, make: () => NO_LINK, most }}
    >
      {(link, change, index) => <LinkFields link={link} change={change} name={`${noun} ${index + 1}`} />}
    </Rows>
  );
}

const BUILT_IN_PATHS = [
  "/apply",
  "/resources",
  "/outcomes",
  "/register?as=employer",
  "/#contactUs",
  "/privacy-policy",
  "/terms",
  "/your-data",
];

/** What the fields for an address suggest. A page with such fields has it once. */
export function PathSuggestions({ paths }: { paths: string[] }): ReactNode {
  return (
    <datalist id="site-paths">
      {[...paths, ...BUILT_IN_PATHS].map((path) => (
        <option key={path} value={path} />
      ))}
    </datalist>
  );
}
