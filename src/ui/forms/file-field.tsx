import { Input } from "@mantine/core";
import { IconCircleCheck, type TablerIcon } from "@tabler/icons-react";
import { type ReactNode, useId, useState } from "react";
import { useFormState } from "./action-form";
import classes from "./forms.module.css";

interface FileFieldProps {
  name: string;
  label: string;
  hint: string;
  accept: string;
  icon: TablerIcon;
}

/** The native input covers the whole box, so that clicking, dropping and the keyboard all work as they always do. */
export function FileField({ name, label, hint, accept, icon: Icon }: FileFieldProps): ReactNode {
  const id = useId();
  const { error } = useFormState().field(name);
  const [chosen, setChosen] = useState<string>();
  return (
    <Input.Wrapper id={id} label={label} error={error}>
      <div className={classes.drop} data-invalid={error ? true : undefined} data-chosen={chosen ? true : undefined}>
        {chosen && !error ? (
          <IconCircleCheck size={28} stroke={1.6} aria-hidden />
        ) : (
          <Icon size={28} stroke={1.6} aria-hidden />
        )}
        <strong>{chosen ?? "Choose a file or drop it here"}</strong>
        <span id={`${id}-hint`}>{hint}</span>
        <input
          id={id}
          type="file"
          name={name}
          accept={accept}
          aria-invalid={Boolean(error)}
          aria-describedby={`${id}-hint${error ? ` ${id}-error` : ""}`}
          onChange={(event) => setChosen(event.currentTarget.files?.[0]?.name)}
        />
      </div>
    </Input.Wrapper>
  );
}
