import type { ReactNode } from "react";
import { useLocation, useNavigate, useNavigation } from "react-router";
import type { SearchOptions } from "~/features/talent/schemas";
import { Checkbox } from "~/ui/kit/ticks";
import classes from "./talent.module.css";

/** Keeps the checked skills in the address, as `skills=Java,AWS`. */
export function SkillBoxes({ skillFilters }: Pick<SearchOptions, "skillFilters">): ReactNode {
  const navigate = useNavigate();
  const [current, coming] = [useLocation(), useNavigation().location];
  // A box follows the click at once, while the list is still loading.
  const params = new URLSearchParams((coming?.pathname === current.pathname ? coming : current).search);
  const checked = params.get("skills")?.split(",").filter(Boolean) ?? [];

  function toggle(skill: string): void {
    const skills = checked.includes(skill) ? checked.filter((other) => other !== skill) : [...checked, skill];
    params.delete("page");
    if (skills.length > 0) params.set("skills", skills.join(","));
    else params.delete("skills");
    void navigate(`?${params}`, { replace: true, preventScrollReset: true, flushSync: true });
  }

  return (
    <div className={classes.skillBoxes}>
      {skillFilters.map(({ heading: legend, skills }) => (
        <fieldset key={legend}>
          <legend>{legend}</legend>
          {skills.map((skill) => (
            <Checkbox key={skill} label={skill} checked={checked.includes(skill)} onChange={() => toggle(skill)} />
          ))}
        </fieldset>
      ))}
    </div>
  );
}
