import type { ReactNode } from "react";
import { useState } from "react";
import type { EditablePlan, Rule, RuleQuestion } from "~/features/admissions/steps/plan-schemas";
import { RULE_EFFECTS } from "~/features/admissions/steps/plan-schemas";
import { isSamePart } from "~/platform/edits";
import { LOCAL_MILES } from "~/platform/places";
import { choiceOptions, optionsOf } from "~/ui/forms/fields";
import { NumberPart, newPartId, Ticks } from "~/ui/forms/row-inputs";
import type { Change } from "~/ui/forms/rows";
import { AddSelect, Rows, textOf } from "~/ui/forms/rows";
import { Button } from "~/ui/kit/button";
import { Select, Textarea, TextInput } from "~/ui/kit/inputs";
import { Group } from "~/ui/kit/layout";
import { Notice } from "~/ui/notice";
import { TrialView } from "./trial-view";

function TestFields({
  rule,
  change,
  question: { test, choices },
}: {
  rule: Rule;
  change: Change<Rule>;
  question: RuleQuestion;
}): ReactNode {
  if (test === "choice")
    return (
      <Ticks
        label="Answers that meet it"
        options={choiceOptions(choices)}
        value={rule.codes}
        onChange={(codes) => change({ codes })}
      />
    );
  if (test === "place")
    return (
      <>
        <Textarea
          label="Places that meet it"
          description="A town with its state, a state or a country on each line."
          rows={3}
          defaultValue={rule.places.join("\n")}
          onChange={({ target }) => change({ places: target.value.split("\n").filter((line) => line.trim()) })}
        />
        <NumberPart whole label="Miles around a town" value={rule.miles} onChange={(miles = 0) => change({ miles })} />
      </>
    );
  const unit = test === "age" ? ", years old" : "";
  return (
    <Group>
      <NumberPart label={`At least${unit}`} value={rule.least} onChange={(least) => change({ least })} />
      <NumberPart label={`At most${unit}`} value={rule.most} onChange={(most) => change({ most })} />
    </Group>
  );
}

export function RulesEditor({
  rules,
  saved,
  onChange,
  course,
  questions,
}: Pick<EditablePlan, "course" | "questions"> &
  Record<"rules" | "saved", Rule[]> & { onChange(rules: Rule[]): void }): ReactNode {
  const questionOf = ({ key }: Pick<Rule, "key">): RuleQuestion | undefined =>
    questions.find((question) => question.key === key);
  const add = (key: string): void =>
    onChange([
      ...rules,
      {
        id: newPartId(),
        key,
        name: questionOf({ key })?.label ?? "",
        effect: "flag",
        codes: [],
        places: [],
        miles: LOCAL_MILES,
      },
    ]);
  return (
    <>
      <Rows
        items={rules}
        onChange={onChange}
        nameOf={({ name }, index) => name || `Rule ${index + 1}`}
        detailOf={({ effect }) => (effect === "stop" ? "stops" : "flags")}
      >
        {(rule, change) => {
          const question = questionOf(rule);
          const trial = (
            <TrialView
              path={`programmes/${encodeURIComponent(course)}/admission-plan/trial`}
              body={{ rule: { ...rule, name: "Trial", explanation: undefined } }}
            />
          );
          return (
            <>
              <TextInput
                label="Name, for staff"
                description={question && `It reads “${question.label}”.`}
                {...textOf(rule, change, "name")}
              />
              {question ? (
                <TestFields rule={rule} change={change} question={question} />
              ) : (
                <Notice tone="warm">The form no longer asks its question, so it flags everybody.</Notice>
              )}
              <Select
                label="If an application does not meet it"
                data={optionsOf(RULE_EFFECTS)}
                {...textOf(rule, change, "effect")}
              />
              {rule.effect === "stop" && (
                <Textarea
                  label="What the applicant is told"
                  description="Say why, kindly, and where else they might turn."
                  rows={3}
                  {...textOf(rule, change, "explanation")}
                />
              )}
              {question && (saved.some((known) => isSamePart(known, rule)) ? <OnRequest>{trial}</OnRequest> : trial)}
            </>
          );
        }}
      </Rows>
      <AddSelect label="Add a rule on" data={questions.map(({ key, label }) => ({ value: key, label }))} onAdd={add} />
    </>
  );
}

function OnRequest({ children }: { children: ReactNode }): ReactNode {
  const [asked, setAsked] = useState(false);
  return asked ? (
    children
  ) : (
    <Button variant="default" size="xs" w="fit-content" onClick={() => setAsked(true)}>
      Try it on past applicants
    </Button>
  );
}
