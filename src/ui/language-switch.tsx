import { IconWorld } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { useLocation } from "react-router";
import { t } from "~/platform/macros";
import { speech } from "~/platform/speech";
import classes from "./language-switch.module.css";
import { useSchool } from "./school";

/** Each language stands under its own name, which is the one that its readers look for. */
export function LanguageSwitch({ place }: { place: "above" | "inMenu" }): ReactNode {
  const { languages } = useSchool();
  const { pathname, search } = useLocation();
  if (languages.length < 2 || !speech().ofLearner) return null;
  return (
    <form
      method="post"
      action="/language"
      aria-label={t`Language of the site`}
      className={`${classes.switch} ${classes[place]}`}
      data-screen-only
    >
      <IconWorld size={17} stroke={1.7} aria-hidden />
      <input type="hidden" name="path" value={pathname + search} />
      {languages.map(({ tag, name }) => (
        <button
          key={tag}
          type="submit"
          name="language"
          value={tag}
          lang={tag}
          aria-current={tag === speech().language || undefined}
        >
          {name}
        </button>
      ))}
    </form>
  );
}
