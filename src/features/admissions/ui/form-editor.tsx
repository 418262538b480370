import type { ReactNode } from "react";
import { useState } from "react";
import {
  BUILT_IN_BLOCKS,
  blocksOf,
  choicesOfBlock,
  fieldBlockKey,
  isBuiltInBlock,
  labelOfBlock,
} from "~/features/admissions/form";
import type { FormBlock, FormPage } from "~/features/admissions/form-schemas";
import type { OwnField } from "~/features/school/field-schemas";
import type { Choice } from "~/platform/choices";
import type { Option } from "~/ui/forms/fields";
import { choiceOptions } from "~/ui/forms/fields";
import { Ticks } from "~/ui/forms/row-inputs";
import type { Change } from "~/ui/forms/rows";
import { AddSelect, JsonField, Rows, textOf } from "~/ui/forms/rows";
import { Select, Textarea, TextInput } from "~/ui/kit/inputs";
import { Text } from "~/ui/kit/text";
import { Checkbox } from "~/ui/kit/ticks";
import { useSchool } from "~/ui/school";

interface BlockEditorProps {
  block: FormBlock;
  change: Change<FormBlock>;
  fields: OwnField[];
  /** Those that come before it. */
  earlier: FormBlock[];
}

function Condition({ block: { when }, change, fields, earlier }: BlockEditorProps): ReactNode {
  const { lists } = useSchool();
  const choicesFor = (key: string): Choice[] => choicesOfBlock(fields, lists, key);
  const keys = [
    ...new Set([...earlier.map(({ key }) => key).filter((key) => choicesFor(key).length > 0), when?.key ?? []].flat()),
  ];
  if (keys.length === 0) return null;
  return (
    <>
      <Select
        label="Ask it"
        value={when?.key ?? ""}
        data={[
          { value: "", label: "Always" },
          ...keys.map((key) => ({ value: key, label: `Depending on “${labelOfBlock(fields, key)}”` })),
        ]}
        onChange={({ target }) => change({ when: target.value ? { key: target.value, is: [] } : undefined })}
      />
      {when && (
        <Ticks
          label="When the answer is"
          options={choiceOptions(choicesFor(when.key))}
          value={when.is}
          onChange={(is) => change({ when: { ...when, is } })}
        />
      )}
    </>
  );
}

function BlockEditor(props: BlockEditorProps): ReactNode {
  const { block, change } = props;
  const canBeRequired = !isBuiltInBlock(block.key) || BUILT_IN_BLOCKS[block.key].missing !== undefined;
  return (
    <>
      {canBeRequired && (
        <Checkbox
          label="Required"
          checked={block.required}
          onChange={({ target }) => change({ required: target.checked })}
        />
      )}
      <Textarea label="Help text (optional)" rows={2} {...textOf(block, change, "help")} />
      <Condition {...props} />
    </>
  );
}

function detailOf({ required, when }: FormBlock): string {
  return [required ? "Required" : "Optional", when && "on a condition"].filter(Boolean).join(", ");
}

/** The form's schema reads the field "pages". */
export function FormEditor({
  initial,
  fields,
  onEdit,
}: {
  initial: FormPage[];
  fields: OwnField[];
  onEdit(): void;
}): ReactNode {
  const [pages, setPages] = useState(initial);
  function change(changed: FormPage[]): void {
    setPages(changed);
    onEdit();
  }
  const unused = (keys: string[]): Option[] =>
    keys
      .filter((key) => !blocksOf(pages).some((block) => block.key === key))
      .map((key) => ({ value: key, label: labelOfBlock(fields, key) }));
  const addable = [
    {
      group: "Your own fields",
      items: unused(fields.flatMap(({ key, retired }) => (retired ? [] : fieldBlockKey(key)))),
    },
    { group: "Built in", items: unused(Object.keys(BUILT_IN_BLOCKS)) },
  ].filter(({ items }) => items.length > 0);
  return (
    <>
      <JsonField name="pages" value={pages} />
      <Rows
        items={pages}
        onChange={change}
        fewest={1}
        nameOf={(_, index) => `Page ${index + 1}`}
        detailOf={({ title, blocks }) =>
          [title, blocks.map(({ key }) => labelOfBlock(fields, key)).join(", ")].filter(Boolean).join(": ")
        }
        adding={{ label: "Add a page", make: () => ({ title: "", blocks: [] }), most: 12 }}
      >
        {(page, changePage, index) => (
          <>
            <TextInput label="Title" {...textOf(page, changePage, "title")} />
            <TextInput label="Line under it (optional)" {...textOf(page, changePage, "lead")} />
            {index === 0 && (
              <Text size="sm" c="dimmed">
                It begins with the name, email address and program.
              </Text>
            )}
            <Rows
              items={page.blocks}
              onChange={(blocks) => changePage({ blocks })}
              nameOf={({ key }) => labelOfBlock(fields, key)}
              detailOf={detailOf}
            >
              {(block, changeBlock, at) => (
                <BlockEditor
                  block={block}
                  change={changeBlock}
                  fields={fields}
                  earlier={[...blocksOf(pages.slice(0, index)), ...page.blocks.slice(0, at)]}
                />
              )}
            </Rows>
            <AddSelect
              label="Choose a question"
              data={addable}
              onAdd={(key) => changePage({ blocks: [...page.blocks, { key, required: false }] })}
            />
            {index === pages.length - 1 && (
              <Text size="sm" c="dimmed">
                It ends with accepting the terms.
              </Text>
            )}
          </>
        )}
      </Rows>
    </>
  );
}
