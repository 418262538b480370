import { useDebouncedValue } from "@mantine/hooks";
import { IconPlayerPlay } from "@tabler/icons-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { PREVIEW_FRAME } from "~/features/assessments/labels";
import { t } from "~/platform/macros";
import { Button } from "~/ui/kit/button";
import { Checkbox } from "~/ui/kit/ticks";
import { Notice } from "~/ui/notice";
import classes from "./exam.module.css";

function Frame({ code }: { code: string }): ReactNode {
  const frame = useRef<HTMLIFrameElement>(null);
  const [error, setError] = useState<string>();
  useEffect(() => {
    function hear({ source, data }: MessageEvent): void {
      if (source === frame.current?.contentWindow && typeof data?.error === "string")
        setError(data.error.slice(0, 500));
    }
    addEventListener("message", hear);
    return () => removeEventListener("message", hear);
  }, []);
  return (
    <>
      <iframe
        ref={frame}
        title={t`Preview of the page`}
        src={PREVIEW_FRAME}
        sandbox="allow-scripts allow-forms"
        onLoad={({ currentTarget }) => currentTarget.contentWindow?.postMessage({ code }, "*")}
      />
      {error && <Notice tone="warm">{error}</Notice>}
    </>
  );
}

/**
 * Starts only when asked, and follows only code that is `saved`. In some browsers an endless loop in the frame stalls
 * the whole tab, and then a reload must neither lose the code nor run it again.
 */
export function PagePreview({ code, saved = true }: { code: string; saved?: boolean }): ReactNode {
  const [on, setOn] = useState(false);
  const [small, setSmall] = useState(false);
  const [settled] = useDebouncedValue(code, 600);
  const [shown, setShown] = useState(code);
  if (saved && settled === code && shown !== code) setShown(code);
  return (
    <>
      <Button
        variant={on ? "default" : "filled"}
        w="fit-content"
        leftSection={!on && <IconPlayerPlay size={16} aria-hidden />}
        onClick={() => setOn(!on)}
      >
        {on ? t`Stop the preview` : t`Show live preview`}
      </Button>
      {on && (
        <Checkbox label={t`Make it smaller`} checked={small} onChange={({ target }) => setSmall(target.checked)} />
      )}
      {on && (
        // Its corner can be dragged, but not by keyboard or by touch.
        <div className={classes.preview} style={small ? { width: "70%", height: "12rem" } : undefined}>
          <Frame key={shown} code={shown} />
        </div>
      )}
    </>
  );
}
