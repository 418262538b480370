import type { ReactNode } from "react";
import type { SchoolText } from "~/features/school/language-schemas";
import { marksIn } from "~/platform/text-marks";
import { ActionForm, useActionForm } from "~/ui/forms/action-form";
import { SavedNote } from "~/ui/forms/save-button";
import { TextareaField } from "~/ui/forms/textarea-field";
import { Stack } from "~/ui/kit/layout";
import { VisuallyHidden } from "~/ui/kit/text";
import { Panel } from "~/ui/surfaces";
import classes from "./text-pairs.module.css";

interface InLanguage {
  language: string;
  name: string;
}

function Pair({ pair: { id, source, text, shipped }, language, name }: InLanguage & { pair: SchoolText }): ReactNode {
  const form = useActionForm();
  const version = text ?? shipped ?? "";
  const marks = marksIn(source);
  return (
    <li>
      <p>{source}</p>
      <ActionForm form={form} values={{ id }} editing={{ text: version }}>
        <TextareaField
          name="text"
          label={<VisuallyHidden>{`In ${name}: ${source.slice(0, 80)}`}</VisuallyHidden>}
          lang={language}
          placeholder="Not translated"
          defaultValue={version}
          rows={Math.min(12, source.split("\n").length + Math.floor(source.length / 55))}
          onBlur={({ currentTarget }) =>
            currentTarget.value.trim() !== version && form.element.current?.requestSubmit()
          }
        />
        <div className={classes.under}>
          {marks.length > 0 && <span>Keep {marks.join(" ")}</span>}
          <SavedNote />
        </div>
      </ActionForm>
    </li>
  );
}

/** Originals and their translations, side by side. The page's action saves one. */
export function TextPairs({ texts, ...language }: InLanguage & { texts: SchoolText[] }): ReactNode {
  return (
    <Stack>
      {[...new Set(texts.map(({ place }) => place))].map((place) => (
        <Panel key={place} title={place}>
          <ul className={classes.pairs}>
            {texts.map((pair) => pair.place === place && <Pair key={pair.id} pair={pair} {...language} />)}
          </ul>
        </Panel>
      ))}
    </Stack>
  );
}
