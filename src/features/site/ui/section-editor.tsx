import type { ReactNode } from "react";
import { useEffect, useRef, useState } from "react";
import type { PageSection, SectionItem } from "~/features/site/page-schemas";
import type { ItemPart, SectionPart, SectionType } from "~/features/site/section-kinds";
import { DRAWINGS, ICON_NAMES, PAGE_PLACEHOLDERS, PARTNERS, SECTION_KINDS, TONES } from "~/features/site/section-kinds";
import type { Choice } from "~/platform/choices";
import { labelsOf } from "~/platform/choices";
import { FieldRow } from "~/ui/forms/action-form";
import type { Option } from "~/ui/forms/fields";
import { optionsOf } from "~/ui/forms/fields";
import type { Change } from "~/ui/forms/rows";
import { AddSelect, JsonField, Rows, textOf } from "~/ui/forms/rows";
import { Select, Textarea, TextInput } from "~/ui/kit/inputs";
import { Text } from "~/ui/kit/text";
import { Checkbox } from "~/ui/kit/ticks";
import { ImageField } from "./image-field";
import { LinkRows, OptionalLink } from "./link-fields";
import { SectionIcon } from "./section-icon";

interface Editing<Item> {
  item: Item;
  change: Change<Item>;
}

const withNone = (none: string, labels: Parameters<typeof optionsOf>[0]): Option[] => [
  { value: "", label: none },
  ...optionsOf(labels),
];

function ItemFields({
  item,
  change,
  kind,
}: Editing<SectionItem> & { kind: { title: string; parts: ItemPart[] } }): ReactNode {
  const has = (part: ItemPart): boolean => kind.parts.includes(part);
  return (
    <>
      {has("kicker") && <TextInput label="Small line above (optional)" {...textOf(item, change, "kicker")} />}
      <TextInput label={kind.title} {...textOf(item, change, "title")} />
      {has("text") && <Textarea label="Text" autosize rows={2} {...textOf(item, change, "text")} />}
      {has("icon") && (
        <Select
          label="Icon"
          leftSection={item.icon && <SectionIcon name={item.icon} size={18} />}
          data={withNone("None", ICON_NAMES.toSorted())}
          {...textOf(item, change, "icon")}
        />
      )}
      {has("group") && (
        <TextInput
          label="Group (optional)"
          description="Items of one group stand together, under its name."
          {...textOf(item, change, "group")}
        />
      )}
      {has("link") && <OptionalLink label="Link" link={item.link} onChange={(link) => change({ link })} />}
    </>
  );
}

function PictureFields({ item, change }: Editing<PageSection>): ReactNode {
  // An upload ends later, when the section may have changed.
  const latest = useRef(change);
  useEffect(() => {
    latest.current = change;
  });
  return (
    <>
      <ImageField
        name="picture"
        label="Picture (optional)"
        use="figure"
        initial={item.imageId}
        onChange={(id) => latest.current({ imageId: id || undefined })}
      />
      {item.imageId ? (
        <TextInput
          label="What the picture shows"
          description="For people who cannot see it."
          {...textOf(item, change, "imageAlt")}
        />
      ) : (
        <Select label="Or a drawing" data={withNone("None", DRAWINGS)} {...textOf(item, change, "drawing")} />
      )}
    </>
  );
}

function SectionFields({ item, change, internships }: Editing<PageSection> & { internships: Choice[] }): ReactNode {
  const { parts, items, variant, note } = SECTION_KINDS[item.type];
  const has = (part: SectionPart): boolean => parts.includes(part);
  return (
    <>
      {note && (
        <Text size="sm" c="dimmed">
          {note}
        </Text>
      )}
      {has("kicker") && <TextInput label="Small line above (optional)" {...textOf(item, change, "kicker")} />}
      <TextInput
        label="Title"
        description={item.type === "hero" && "Words between *asterisks* take your color."}
        {...textOf(item, change, "title")}
      />
      {has("lead") && <Textarea label="Line under it (optional)" autosize {...textOf(item, change, "lead")} />}
      {has("text") && (
        <Textarea
          label="Text"
          description="An empty line starts a paragraph."
          autosize
          rows={5}
          {...textOf(item, change, "text")}
        />
      )}
      {has("picture") && <PictureFields item={item} change={change} />}
      {has("buttons") && (
        <LinkRows noun="button" links={item.buttons ?? []} most={2} onChange={(buttons) => change({ buttons })} />
      )}
      {item.type === "contact" && (
        <Select label="It is for" data={withNone("Anybody", PARTNERS)} {...textOf(item, change, "partner")} />
      )}
      {item.type === "internship" && (
        <Select
          label="Internship"
          data={withNone("Select", labelsOf(internships))}
          {...textOf(item, change, "position")}
        />
      )}
      {items && (
        <Rows<SectionItem>
          items={item.items ?? []}
          onChange={(changed) => change({ items: changed })}
          nameOf={({ title }, index) => title || `${items.noun} ${index + 1}`}
          detailOf={({ group = "" }) => group}
          adding={{ label: `Add a ${items.noun}`, make: () => ({ title: "" }), most: 40 }}
        >
          {(one, changeOne) => <ItemFields item={one} change={changeOne} kind={items} />}
        </Rows>
      )}
      {variant && (
        <Checkbox
          label={variant}
          checked={item.variant ?? false}
          onChange={({ target }) => change({ variant: target.checked || undefined })}
        />
      )}
      {has("tone") && (
        <FieldRow>
          <Select label="Ground" data={withNone("Plain", TONES)} {...textOf(item, change, "tone")} />
          <TextInput label="Name for links (optional)" leftSection="#" {...textOf(item, change, "anchor")} />
        </FieldRow>
      )}
      <Checkbox
        label="Hide this section"
        checked={item.hidden ?? false}
        onChange={({ target }) => change({ hidden: target.checked || undefined })}
      />
    </>
  );
}

/** The form's schema reads the field "sections". */
export function SectionsEditor({
  initial,
  internships,
  onEdit,
}: {
  initial: PageSection[];
  internships: Choice[];
  onEdit(): void;
}): ReactNode {
  const [sections, setSections] = useState(initial);
  function change(changed: PageSection[]): void {
    setSections(changed);
    onEdit();
  }
  const kinds = Object.entries(SECTION_KINDS).flatMap(([value, { label }]) =>
    value === "internship" && internships.length === 0 ? [] : { value, label },
  );
  return (
    <>
      <JsonField name="sections" value={sections} />
      <Rows
        items={sections}
        onChange={change}
        nameOf={({ type }, index) => `${index + 1}. ${SECTION_KINDS[type].label}`}
        detailOf={({ hidden, title = "" }) => `${hidden ? "Hidden. " : ""}${title.replaceAll("*", "")}`}
      >
        {(section, changeSection) => <SectionFields item={section} change={changeSection} internships={internships} />}
      </Rows>
      <AddSelect
        label="Choose a section"
        data={kinds}
        onAdd={(type) =>
          change([...sections, { type: type as SectionType, ...(type === "quotes" && { tone: "deep" }) }])
        }
      />
      <Text size="sm" c="dimmed">
        {PAGE_PLACEHOLDERS}
      </Text>
    </>
  );
}
