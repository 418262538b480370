import { IconSearch } from "@tabler/icons-react";
import { type KeyboardEvent, type MouseEvent, type ReactNode, useEffect, useId, useRef, useState } from "react";
import { Link, useNavigate } from "react-router";
import { type Destination, groupsOf, SEARCH_PAGE, searchIn } from "~/features/search/groups";
import type { SearchResults } from "~/features/search/schemas";
import { callApi } from "~/ui/call-api";
import { useHydrated } from "~/ui/use-hydrated";
import { HitLine, hitsOf } from "./hit-line";
import classes from "./search.module.css";

const PER_KIND = 5;

const TYPING_PAUSE_MS = 120;

interface Answer {
  q: string;
  results?: SearchResults | undefined;
  failure?: string | undefined;
}

/** The last answer stays until the next has come, so that the list does not flicker. */
function useAnswer(q: string): Answer {
  const [answer, setAnswer] = useState<Answer>({ q: "" });
  useEffect(() => {
    if (!q) return setAnswer({ q });
    let wanted = true;
    const timer = setTimeout(async () => {
      const { result, problem } = await callApi<SearchResults>("GET", `${searchIn("search", q)}&pageSize=${PER_KIND}`);
      if (wanted) setAnswer({ q, results: result, failure: problem?.message });
    }, TYPING_PAUSE_MS);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [q]);
  return answer;
}

function statusOf(q: string, answer: Answer, count: number): string {
  if (!q) return "Type a name, an email address, a skill or a page.";
  if (answer.q !== q) return "Searching…";
  if (answer.failure) return `Only pages could be searched. ${answer.failure}`;
  return count === 0 ? `Nothing matches “${q}”.` : `${count} ${count === 1 ? "result" : "results"}`;
}

const isPlainClick = (event: MouseEvent): boolean => !(event.ctrlKey || event.metaKey || event.shiftKey);

function Finder({ pages, onClose }: { pages: Destination[]; onClose(): void }): ReactNode {
  const [text, setText] = useState("");
  const [chosenId, setChosenId] = useState<string>();
  const [id, navigate, q] = [useId(), useNavigate(), text.trim()];
  const answer = useAnswer(q);
  const groups = groupsOf(q, pages, answer.results, PER_KIND);
  const hits = groups.flatMap(hitsOf);
  // Enter must not open somebody who matched only what was typed a moment ago.
  const firstIsCurrent = answer.q === q || groups[0]?.kind === "pages";
  const active = hits.find((hit) => hit.id === chosenId) ?? (firstIsCurrent ? hits[0] : undefined);

  function onKeyDown(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step || event.nativeEvent.isComposing) return;
    event.preventDefault();
    const next = hits.at(active ? (hits.indexOf(active) + step) % hits.length : Math.min(step, 0));
    setChosenId(next?.id);
    document.getElementById(`${id}${next?.id}`)?.scrollIntoView({ block: "nearest" });
  }

  return (
    <>
      <form
        className={classes.field}
        onSubmit={(event) => {
          event.preventDefault();
          if (!q) return;
          onClose();
          navigate(active?.path ?? searchIn(SEARCH_PAGE, q));
        }}
      >
        <IconSearch size={20} aria-hidden />
        <input
          role="combobox"
          aria-label="Search people, organizations, cohorts and pages"
          aria-autocomplete="list"
          aria-expanded={hits.length > 0}
          aria-controls={id}
          aria-activedescendant={active && `${id}${active.id}`}
          placeholder="Search"
          autoComplete="off"
          autoCapitalize="off"
          spellCheck={false}
          enterKeyHint="go"
          maxLength={200}
          value={text}
          onChange={({ target }) => {
            setText(target.value);
            setChosenId(undefined);
          }}
          onKeyDown={onKeyDown}
        />
        <button type="button" onClick={onClose}>
          Close
        </button>
      </form>
      <div id={id} role="listbox" aria-label="Results" className={classes.results} hidden={hits.length === 0}>
        {groups.map((group) => (
          // biome-ignore lint/a11y/useSemanticElements: a fieldset groups controls, not a listbox's options
          <div key={group.kind} role="group" aria-label={group.label}>
            <p aria-hidden>{group.label}</p>
            {hitsOf(group).map((hit) => (
              <Link
                key={hit.id}
                id={`${id}${hit.id}`}
                to={hit.path}
                role="option"
                aria-selected={hit === active}
                tabIndex={-1}
                className={classes.hit}
                onClick={(event) => isPlainClick(event) && onClose()}
              >
                <HitLine group={group} hit={hit} />
              </Link>
            ))}
          </div>
        ))}
      </div>
      <div className={classes.foot}>
        <output>{statusOf(q, answer, hits.length - groups.filter(({ more }) => more).length)}</output>
        <span aria-hidden>
          <kbd>↑</kbd> <kbd>↓</kbd> to choose, <kbd>Enter</kbd> to open
        </span>
      </div>
    </>
  );
}

function SearchDialog({ pages, onClosed }: { pages: Destination[]; onClosed(): void }): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const close = (): void => dialog.current?.close();
  useEffect(() => dialog.current?.showModal(), []);
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the click is on the backdrop, and Escape does the same
    <dialog
      ref={dialog}
      className={classes.dialog}
      aria-label="Search"
      onClose={onClosed}
      onClick={({ target }) => target === dialog.current && close()}
    >
      <Finder pages={pages} onClose={close} />
    </dialog>
  );
}

/** Opens over the page, by a click or Ctrl+K. Without scripts it is a link to the search page. @english */
export function SearchBox({ pages }: { pages: Destination[] }): ReactNode {
  const [open, setOpen] = useState(false);
  const hydrated = useHydrated();
  const isApple = hydrated && /Mac|iPhone|iPad/.test(navigator.userAgent);
  useEffect(() => {
    function onShortcut(event: globalThis.KeyboardEvent): void {
      // An editor may have taken it for a link, and on a Mac Ctrl+K deletes to the end of the line.
      const modifier = isApple ? event.metaKey : event.ctrlKey;
      if (event.key !== "k" || !modifier || event.altKey || event.defaultPrevented) return;
      event.preventDefault();
      setOpen(true);
    }
    addEventListener("keydown", onShortcut);
    return () => removeEventListener("keydown", onShortcut);
  }, [isApple]);
  return (
    <>
      <Link
        to={SEARCH_PAGE}
        className={classes.opener}
        aria-label="Search"
        aria-haspopup={hydrated ? "dialog" : undefined}
        aria-keyshortcuts={hydrated ? `${isApple ? "Meta" : "Control"}+K` : undefined}
        onClick={(event) => {
          if (!isPlainClick(event)) return;
          event.preventDefault();
          setOpen(true);
        }}
      >
        <IconSearch size={19} aria-hidden />
        <span>Search</span>
        {hydrated && <kbd aria-hidden>{isApple ? "⌘ K" : "Ctrl K"}</kbd>}
      </Link>
      {open && <SearchDialog pages={pages} onClosed={() => setOpen(false)} />}
    </>
  );
}
