import type { ReactNode } from "react";
import { askedQuestions, DECLINED, NO_ANSWERS, questionOf } from "~/features/candidates/demographics";
import type { DemographicList } from "~/platform/choices";
import { CODE_SEPARATOR, offered } from "~/platform/choices";
import { Trans } from "~/platform/macros";
import { say } from "~/platform/words";
import { FieldRow, useFormState } from "~/ui/forms/action-form";
import { ChoiceField } from "~/ui/forms/choice-field";
import type { Prefill } from "~/ui/forms/entries";
import { choiceOptions, SelectField } from "~/ui/forms/fields";
import { Button } from "~/ui/kit/button";
import { useSchool } from "~/ui/school";
export function DemographicFields({ prefill }: { prefill: Prefill }): ReactNode {
  const form = useFormState();
  const { lists } = useSchool();
  const asked = askedQuestions(lists);
  const controlsOf = (name: string): (HTMLInputElement | HTMLSelectElement)[] => [
    ...(form.element.current?.querySelectorAll<HTMLInputElement | HTMLSelectElement>(`[name="${name}"]`) ?? []),
  ];

  function declineTheRest(): void {
    for (const name of asked) {
      const [controls, last] = [controlsOf(name), controlsOf(name).at(-1)];
      if (last instanceof HTMLSelectElement) last.value ||= NO_ANSWERS[name];
      else if (last && !controls.some((box) => box.matches(":checked"))) last.checked = true;
    }
    form.markEdited(...asked);
  }

  /** Declining and answering rule each other out. */
  function keepApart(name: DemographicList, ticked: string): void {
    for (const box of controlsOf(name)) {
      if (box instanceof HTMLInputElement && (box.value === NO_ANSWERS[name]) !== (ticked === NO_ANSWERS[name]))
        box.checked = false;
    }
  }

  const field = (name: DemographicList) => ({
    name,
    label: questionOf(lists, name),
    options: [...choiceOptions(offered(lists[name])), { value: NO_ANSWERS[name], label: say(DECLINED) }],
  });
  const single = asked.filter((name) => !lists[name]?.multiple);
  return (
    <>
      {asked
        .filter((name) => !single.includes(name))
        .map((name) => (
          <ChoiceField
            key={name}
            {...field(name)}
            multiple
            initial={prefill[name]?.split(CODE_SEPARATOR) ?? []}
            onChoose={(code) => keepApart(name, code)}
          />
        ))}
      {[single.slice(0, 2), single.slice(2)].map(
        (row) =>
          row.length > 0 && (
            <FieldRow key={row.join()}>
              {row.map((name) => (
                <SelectField key={name} {...field(name)} defaultValue={prefill[name]} />
              ))}
            </FieldRow>
          ),
      )}
      <Button variant="default" w="fit-content" onClick={declineTheRest}>
        <Trans>Prefer not to answer the rest</Trans>
      </Button>
    </>
  );
}
