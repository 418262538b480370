import { useEffect, useRef, useState } from "react";
import { useRevalidator } from "react-router";
import { msg, t } from "~/platform/macros";
import type { Problem } from "~/platform/problem";
import { languageHeader } from "~/platform/speech";
import { say } from "~/platform/words";
import { announceSignedOut } from "~/ui/signed-out";

const NOT_SENT = msg`The file did not get through. Check your connection and choose it again.`;

export interface Upload {
  /** From 0 to 100 while a file is on its way. */
  percent: number | undefined;
  error: string | undefined;
  saved: boolean;
  send(path: string, body: File | FormData): void;
  refuse(message: string): void;
  cancel(): void;
}

function refusalOf({ status, response }: XMLHttpRequest): string {
  const problem: Partial<Problem> | null = response;
  // A proxy with a lower limit than ours answers in its own words.
  const unexplained = status === 413 ? t`This file is larger than the school's server accepts.` : say(NOT_SENT);
  return problem?.fields?.file ?? problem?.message ?? unexplained;
}

/** PUTs a file to the API and then reloads the page's data. It takes XMLHttpRequest: fetch reports no progress. */
export function useUpload(): Upload {
  const [state, setState] = useState<Partial<Pick<Upload, "percent" | "error" | "saved">>>({});
  const running = useRef<XMLHttpRequest>(undefined);
  const { revalidate } = useRevalidator();
  useEffect(() => () => running.current?.abort(), []);

  function send(path: string, body: File | FormData): void {
    running.current?.abort();
    const request = new XMLHttpRequest();
    running.current = request;
    request.responseType = "json";
    request.upload.onprogress = ({ loaded, total }) => setState({ percent: Math.floor((100 * loaded) / (total || 1)) });
    request.onabort = () => setState({});
    request.onerror = () => setState({ error: say(NOT_SENT) });
    request.onload = async () => {
      if (request.status === 401) announceSignedOut();
      if (request.status !== 200) return setState({ error: refusalOf(request) });
      await revalidate();
      if (running.current === request) setState({ saved: true });
    };
    request.open("PUT", path);
    for (const [name, value] of Object.entries(languageHeader())) request.setRequestHeader(name, value);
    request.send(body);
    setState({ percent: 0 });
  }

  return {
    percent: state.percent,
    error: state.error,
    saved: Boolean(state.saved),
    send,
    refuse: (error) => setState((before) => ({ percent: before.percent, error })),
    cancel: () => running.current?.abort(),
  };
}
