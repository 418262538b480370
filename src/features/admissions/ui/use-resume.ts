import { useState } from "react";
import type { FormBlock } from "~/features/admissions/form-schemas";
import { offered } from "~/platform/choices";
import { LIMITS } from "~/platform/limits";
import { msg } from "~/platform/macros";
import { listed } from "~/platform/speech";
import { worded } from "~/platform/words";
import type { Prefill } from "~/ui/forms/entries";
import { useSchool } from "~/ui/school";
import { typedIn } from "./use-draft";

const FILLED = worded({
  phone: msg`phone number`,
  links: msg`links`,
  education: msg`education`,
  experience: msg`jobs`,
});

interface FromResume {
  /** First values, by the keys of the blocks that they fill. */
  blocks: Record<string, Prefill>;
  /** What was filled in, in words. */
  said: string | undefined;
  read(file: File, element: HTMLFormElement, coming: FormBlock[]): Promise<void>;
}

/** Fills only blocks that are empty, and that the person has still to pass, so that they check all of it. */
export function useResume(): FromResume {
  const { lists } = useSchool();
  const [blocks, setBlocks] = useState<FromResume["blocks"]>({});

  async function read(file: File, element: HTMLFormElement, coming: FormBlock[]): Promise<void> {
    const wanted = Object.keys(FILLED).filter((key) => coming.some((block) => block.key === key));
    if (wanted.length === 0 || file.size > LIMITS.documentBytes) return;
    const reader = await import("./resume-text").catch(() => undefined);
    const found = Object.entries((await reader?.prefillFromResume(file, offered(lists.degreeLevels))) ?? {});
    const typed = Object.entries(typedIn(element));
    const of =
      (key: string) =>
      ([name, value]: [string, string | undefined]) =>
        name.split("[")[0] === key && value;
    const filled = wanted.filter((key) => found.some(of(key)) && !typed.some(of(key)) && !typed.some(of(`no-${key}`)));
    setBlocks((before) => ({
      ...before,
      ...Object.fromEntries(filled.map((key) => [key, Object.fromEntries(found.filter(of(key)))])),
    }));
  }

  const names = Object.entries(FILLED).flatMap(([key, name]) => (blocks[key] ? name : []));
  return { blocks, read, said: names.length > 0 ? listed(names) : undefined };
}
