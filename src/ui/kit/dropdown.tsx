import { useClickOutside } from "@mantine/hooks";
import { type KeyboardEvent, type ReactNode, useState } from "react";

interface Opener {
  onClick(): void;
  "aria-expanded": boolean;
  "aria-haspopup": "menu" | undefined;
}

interface DropdownProps {
  trigger(opener: Opener): ReactNode;
  opens: "up" | "down";
  /** Its children have the role "menuitem": arrows move between them, and choosing one closes it. */
  menu?: boolean;
  onOpen?(): void;
  children: ReactNode;
}

const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 };

const stopsIn = (panel: HTMLElement | null): HTMLElement[] => [
  ...(panel?.querySelectorAll<HTMLElement>(":is(a, button, input):not(:disabled)") ?? []),
];

const focusFirst = (panel: HTMLElement | null): void => stopsIn(panel)[0]?.focus();

function reveal(panel: HTMLElement | null): void {
  focusFirst(panel);
  panel?.scrollIntoView({ block: "nearest" });
}

export function Dropdown({ trigger, opens, menu, onOpen, children }: DropdownProps): ReactNode {
  const [opened, setOpened] = useState(false);
  const frame = useClickOutside<HTMLDivElement>(() => setOpened(false));

  function close(): void {
    focusFirst(frame.current);
    setOpened(false);
  }

  function onKeyDown(event: KeyboardEvent<HTMLElement>): void {
    const step = menu && STEPS[event.key];
    if (event.key !== "Escape" && !step) return;
    event.preventDefault();
    event.stopPropagation();
    const stops = stopsIn(event.currentTarget);
    if (step) stops.at((stops.indexOf(event.target as HTMLElement) + step) % stops.length)?.focus();
    else close();
  }

  function toggle(): void {
    if (!opened) onOpen?.();
    setOpened(!opened);
  }

  return (
    <div ref={frame} className="dropdown">
      {trigger({ onClick: toggle, "aria-expanded": opened, "aria-haspopup": menu ? "menu" : undefined })}
      {opened && (
        // biome-ignore lint/a11y/noStaticElementInteractions: its role is one of two
        <div
          ref={reveal}
          role={menu ? "menu" : "group"}
          tabIndex={-1}
          data-opens={opens}
          onKeyDown={onKeyDown}
          onClick={menu ? close : undefined}
          onBlur={({ relatedTarget }) => relatedTarget && !frame.current?.contains(relatedTarget) && setOpened(false)}
        >
          {children}
        </div>
      )}
    </div>
  );
}
