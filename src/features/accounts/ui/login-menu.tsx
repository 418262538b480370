import { IconBriefcase, IconChevronDown, IconSchool } from "@tabler/icons-react";
import { lazy, type MouseEvent, type ReactNode, Suspense, useEffect, useRef, useState } from "react";
import { Trans, t } from "~/platform/macros";
import { ownPath } from "~/platform/speech";
import { Overlay } from "~/ui/overlay";
import classes from "./login-menu.module.css";

const LoginPanels = lazy(() => import("./login-panels"));

/** Without scripts both choices lead to /login. */
export function LoginMenu(): ReactNode {
  const menu = useRef<HTMLDetailsElement>(null);
  const [chosen, setChosen] = useState<"student" | "client">();

  useEffect(() => {
    function dismiss(event: PointerEvent | KeyboardEvent): void {
      const details = menu.current;
      if (!details?.open) return;
      if ("key" in event ? event.key !== "Escape" : event.composedPath().includes(details)) return;
      if ("key" in event) details.querySelector("summary")?.focus();
      details.open = false;
    }
    const listening = new AbortController();
    addEventListener("pointerdown", dismiss, listening);
    addEventListener("keydown", dismiss, listening);
    return () => listening.abort();
  }, []);

  const choose = (who: "student" | "client") => (event: MouseEvent) => {
    event.preventDefault();
    setChosen(who);
    if (who === "student" || !menu.current) return;
    // The dialog hands the focus back to wherever it was.
    menu.current.querySelector("summary")?.focus();
    menu.current.open = false;
  };
  const panels = (
    <Suspense
      fallback={
        <p role="status">
          <Trans>Loading ....</Trans>
        </p>
      }
    >
      <LoginPanels forStudent={chosen === "student"} />
    </Suspense>
  );
  return (
    <>
      <details
        ref={menu}
        className={classes.menu}
        onToggle={(event) => event.currentTarget.open || chosen !== "student" || setChosen(undefined)}
      >
        <summary>
          <Trans>Log In</Trans> <IconChevronDown size={16} aria-hidden />
        </summary>
        {chosen === "student" ? (
          <section className={classes.box} aria-label={t`Student Log In`}>
            {panels}
          </section>
        ) : (
          <div className={classes.choices}>
            <a href={ownPath("/login")} onClick={choose("student")}>
              <IconSchool size={20} stroke={1.7} aria-hidden /> <Trans>Student</Trans>
            </a>
            <a href={ownPath("/login")} onClick={choose("client")}>
              <IconBriefcase size={20} stroke={1.7} aria-hidden /> <Trans>Client</Trans>
            </a>
          </div>
        )}
      </details>
      {chosen === "client" && (
        <Overlay label={t`Client account`} onClose={() => setChosen(undefined)}>
          {panels}
        </Overlay>
      )}
    </>
  );
}
