import type { ImportEvent } from "~/features/spreadsheets/schemas";

export interface Choices {
  mapping?: string[] | undefined;
  tabs?: string[];
  encoding?: string;
  course?: string | undefined;
  dateOrder?: string | undefined;
  skipRows?: string | undefined;
  invite?: boolean | undefined;
  includeErased?: boolean;
}

const LOST =
  "The connection was lost. The import may still have finished: check the file again, which never adds anybody twice.";

function formOf(file: File, { mapping = [], tabs = [], ...choices }: Choices, dryRun: boolean): FormData {
  const form = new FormData();
  form.set("file", file);
  for (const [name, value] of Object.entries({ ...choices, dryRun })) if (value) form.set(name, String(value));
  for (const [index, target] of mapping.entries()) form.set(`mapping[${index}]`, target);
  for (const [index, name] of tabs.entries()) form.set(`tabs[${index}]`, name);
  return form;
}

/** Resolves with the last event, which holds a report or a refusal. */
export async function sendSheet(
  url: string,
  file: File,
  choices: Choices,
  dryRun: boolean,
  onProgress: (event: ImportEvent) => void,
): Promise<ImportEvent> {
  const refusal = (message: string): ImportEvent => ({ done: 0, total: 0, refusal: message });
  try {
    const response = await fetch(url, {
      method: "POST",
      body: formOf(file, choices, dryRun),
    });
    if (!response.ok) return refusal((await response.json()).message);
    const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
    let unread = "";
    for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
      const lines = `${unread}${chunk.value}`.split("\n");
      unread = lines.pop() ?? "";
      for (const line of lines.filter((text) => text.startsWith("data: {"))) {
        const event: ImportEvent = JSON.parse(line.slice("data: ".length));
        if (event.report || event.refusal) return event;
        onProgress(event);
      }
    }
    return refusal(LOST);
  } catch {
    // Browsers refuse to read a file that has changed since it was chosen.
    return refusal(dryRun ? "The file did not get through. If you have edited it, choose it again." : LOST);
  }
}
