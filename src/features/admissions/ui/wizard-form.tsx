import type { ReactNode } from "react";
import { useEffect, useEffectEvent, useRef, useState } from "react";
import { askedBlocks, blocksOf, pageOf } from "~/features/admissions/form";
import type { ApplicationForm, FormBlock } from "~/features/admissions/form-schemas";
import type { Track } from "~/features/assessments/schemas";
import { IdentityFields, TermsField, usePrefill } from "~/features/candidates/ui/identity-fields";
import type { Programme } from "~/features/school/schemas";
import { NotOffered } from "~/features/school/ui/not-offered";
import { programmeOptions } from "~/features/school/ui/programme-options";
import { countVisit } from "~/features/site/ui/count-visit";
import { CODE_SEPARATOR, offered } from "~/platform/choices";
import { isSamePart } from "~/platform/edits";
import { Trans, t } from "~/platform/macros";
import { ActionForm, SubmitButton, useActionForm } from "~/ui/forms/action-form";
import type { Prefill } from "~/ui/forms/entries";
import { choiceOptions, SelectField } from "~/ui/forms/fields";
import { Button } from "~/ui/kit/button";
import { Text } from "~/ui/kit/text";
import { Notice } from "~/ui/notice";
import { useSchool } from "~/ui/school";
import { Sheet } from "~/ui/sheet";
import { useHydrated } from "~/ui/use-hydrated";
import { useSubmissionKey } from "~/ui/use-submission-key";
import { FinishLater } from "./finish-later";
import { Block } from "./form-blocks";
import { ProgrammePitch } from "./programme-pitch";
import { useDraft } from "./use-draft";
import { usePageCounts } from "./use-page-counts";
import { useResume } from "./use-resume";
import classes from "./wizard.module.css";
import { StepBar, useStep } from "./wizard-steps";
export interface WizardProps {
  track: Track;
  /** Each has its form among `forms`. */
  programmes: Programme[];
  forms: ApplicationForm[];
  /** A preview checks and sends nothing, and an embedded form stands in another site's frame. */
  mode?: "preview" | "embedded";
}

type Check = typeof import("./check-pages").problemUpTo;

/** The checks weigh a fifth of the page, so they load once somebody starts typing. Without them the server still checks. */
function loadCheck(): Promise<Check> {
  return import("./check-pages").then(
    (module) => module.problemUpTo,
    () => () => undefined,
  );
}

/** Until a program is chosen: the first one's pages, with only what every program asks on the first of them. */
function formFor(forms: ApplicationForm[], course: string | undefined): ApplicationForm {
  const [first, chosen] = [forms[0], forms.find((form) => form.course === course)];
  if (!first) throw new Error("There is no form to show.");
  const isCommon = (block: FormBlock): boolean =>
    forms.every(({ pages }) => pages[0]?.blocks.some((other) => isSamePart(other, block)));
  return (
    chosen ?? {
      ...first,
      id: null,
      campuses: [],
      pages: first.pages.map((page, index) => (index > 0 ? page : { ...page, blocks: page.blocks.filter(isCommon) })),
    }
  );
}

/** Of the blocks that are not asked just now too, which keep their answers. */
function choicesIn(element: HTMLFormElement): Prefill {
  const chosen: Record<string, string> = {};
  for (const { name, value } of element.querySelectorAll<HTMLSelectElement>("select, input:checked"))
    chosen[name] = [chosen[name] ?? [], value].flat().join(CODE_SEPARATOR);
  return chosen;
}

function WhoAndWhat({
  track,
  programmes,
  campuses,
  prefill,
}: Pick<WizardProps, "track" | "programmes"> & { campuses: ApplicationForm["campuses"]; prefill: Prefill }): ReactNode {
  const { lists } = useSchool();
  const only = programmes.length === 1 && programmes[0];
  return (
    <>
      <NotOffered codes={programmes.map(({ code }) => code)} />
      <IdentityFields prefill={prefill} />
      {only ? (
        <input type="hidden" name="course" value={only.code} />
      ) : (
        <SelectField
          name="course"
          label={t`Program`}
          placeholder={t`Select Program`}
          options={programmeOptions(programmes)}
          defaultValue={prefill.course}
        />
      )}
      {campuses.length > 1 && (
        <SelectField
          name="campusId"
          label={t`Which campus would you attend?`}
          placeholder={t`Any of them`}
          options={campuses.map(({ id, name }) => ({ value: id, label: name }))}
          defaultValue={prefill.campusId}
        />
      )}
      {track === "bootcamp" && (
        <SelectField
          name="bootCamp"
          label={t`Which bootcamp did you finish?`}
          options={choiceOptions(offered(lists.bootcamps))}
          defaultValue={prefill.bootCamp}
        />
      )}
    </>
  );
}

/** One form whose pages are hidden, not removed, so that going back and forth loses neither text nor chosen files. */
export function WizardForm({
  track,
  programmes,
  forms,
  mode,
  onSent,
}: WizardProps & { onSent(applicant: Prefill | undefined): void }): ReactNode {
  const state = useActionForm<Prefill>();
  const { lists } = useSchool();
  const passedOn = usePrefill();
  const draft = useDraft(mode === "preview" ? mode : track, passedOn);
  const prefill = draft.restored ?? passedOn;
  const [newKey, hydrated, resume] = [useSubmissionKey(), useHydrated(), useResume()];
  const [changed, setChanged] = useState<Prefill>();
  const chosen = changed ?? prefill;
  const programme = programmes.find(({ code }) => code === chosen.course || programmes.length === 1);
  const form = formFor(forms, programme?.code);
  const { pages } = form;
  const asked = askedBlocks(form, lists, (key) => chosen[key]?.split(CODE_SEPARATOR) ?? []);
  const { page, turnTo } = useStep(pages.length);
  const last = pages.length - 1;
  const counts = usePageCounts(mode === "preview" ? null : form.id, prefill.reached);
  const isEmpty = (index: number): boolean =>
    index > 0 && index < last && !pages[index]?.blocks.some((block) => asked.includes(block));
  const nextFrom = (from: number, step: 1 | -1): number =>
    isEmpty(from + step) ? nextFrom(from + step, step) : from + step;

  const showFirstError = useEffectEvent((inputs: string[]) =>
    turnTo(Math.min(page, ...inputs.map((input) => pageOf(pages, input)))),
  );
  useEffect(() => showFirstError(Object.keys(state.problem?.fields ?? {})), [state.problem]);

  // After the render, so that an entry that was just added or removed is counted.
  const saveDraft = (): void => void setTimeout(() => state.element.current && draft.save(state.element.current));
  const noteReach = useEffectEvent(() => counts.reach(page));
  const keepMark = useEffectEvent(() => counts.mark.endsWith(` ${pages.length}`) || saveDraft());
  // A form that is only looked at has not been begun.
  const begun = (changed || page > 0) && `${form.id} ${page}`;
  useEffect(() => {
    if (begun) noteReach();
  }, [begun]);
  useEffect(() => {
    if (begun && counts.mark) keepMark();
  }, [begun, counts.mark]);

  function noteChange({ target }: { target: EventTarget }): void {
    const element = state.element.current;
    if (!element) return;
    setChanged(choicesIn(element));
    saveDraft();
    const file = target instanceof HTMLInputElement && target.name === "resume" && target.files?.[0];
    if (file) void resume.read(file, element, blocksOf(pages.slice(page))).then(saveDraft);
  }

  const check = useRef<Check>(undefined);

  function advance(): boolean {
    const element = state.element.current;
    if (!element || !check.current) {
      void loadCheck().then((loaded) => {
        // Several clicks may be waiting for it, and they count as one.
        if (check.current) return;
        check.current = loaded;
        element?.requestSubmit();
      });
      return false;
    }
    const closed = programme?.applicationsOpen === false && {
      code: "APPLICATIONS_CLOSED",
      message: "",
      fields: { course: t`Applications for ${programme.name} are closed.` },
    };
    const problem = mode === "preview" ? undefined : closed || check.current(page, element, form, lists);
    state.show(problem);
    if (!problem && page < last) turnTo(nextFrom(page, 1));
    return !problem && page === last && mode !== "preview";
  }

  function finish(): void {
    counts.reach(pages.length);
    draft.discard();
    countVisit("submit_application_clicked");
    onSent(state.result);
  }

  const { title = "", lead, blocks = [] } = pages[page] ?? {};
  const needsResume = blocks.some(({ key, required }) => key === "resume" && required);
  const origin = draft.restored ? "restored" : "new";
  return (
    <Sheet wide title={title} lead={lead}>
      <StepBar page={page} pages={pages.length} />
      <noscript>
        <Trans>The application needs JavaScript. Please switch it on and load this page again.</Trans>
      </noscript>
      <ActionForm
        form={state}
        multipart
        values={{ submissionKey: prefill.submissionKey || newKey, formId: form.id ?? "", reached: counts.mark }}
        incomplete={needsResume ? t`Please complete all fields and upload your resume.` : undefined}
        beforeSubmit={advance}
        onDone={finish}
      >
        {pages.map((shown, index) => (
          // biome-ignore lint/a11y/noStaticElementInteractions lint/a11y/useKeyWithClickEvents: it only overhears its fields and buttons
          <div
            key={`${index} ${origin}`}
            className={classes.page}
            hidden={index !== page}
            onChange={noteChange}
            onClick={saveDraft}
            onInput={loadCheck}
          >
            {index === 0 && (
              <WhoAndWhat track={track} programmes={programmes} campuses={form.campuses} prefill={prefill} />
            )}
            {index === 0 && programme && (
              <ProgrammePitch programme={mode === "preview" ? { ...programme, applicationsOpen: true } : programme} />
            )}
            <div className={classes.blocks} hidden={shown.blocks.length === 0}>
              {shown.blocks.map((block) => (
                <fieldset
                  key={block.key}
                  disabled={!asked.includes(block)}
                  hidden={!asked.includes(block)}
                  data-file={["resume", "photo"].includes(block.key) || undefined}
                >
                  <Block
                    key={JSON.stringify(resume.blocks[block.key])}
                    block={block}
                    form={form}
                    prefill={resume.blocks[block.key] ?? prefill}
                  />
                  {block.key === "resume" && resume.said && (
                    <Notice tone="good">
                      <Trans>We have filled in your {resume.said} from it. Please check each as you go.</Trans>
                    </Notice>
                  )}
                </fieldset>
              ))}
            </div>
            {index === last && <TermsField accepted={Boolean(prefill.acceptTerms)} />}
          </div>
        ))}
        <div className={classes.buttons}>
          {page > 0 && (
            <Button variant="default" size="md" disabled={state.pending} onClick={() => turnTo(nextFrom(page, -1))}>
              <Trans>Back</Trans>
            </Button>
          )}
          <Text size="sm" c="dimmed" role="status">
            {state.pending && t`Uploading your files…`}
          </Text>
          <SubmitButton size="md" disabled={!hydrated || (mode === "preview" && page === last)}>
            {page === last ? t`Submit` : t`Continue`}
          </SubmitButton>
        </div>
        {mode !== "preview" && (
          <FinishLater key={origin} track={track} initialKey={prefill.draftKey} onKept={saveDraft} />
        )}
      </ActionForm>
    </Sheet>
  );
}
