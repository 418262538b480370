import { type ReactNode, useState } from "react";
import { TextField } from "~/ui/forms/fields";

const HEX_CODE = /^#[0-9a-f]{6}$/i;

/** A brand's guide gives its color as a code, so it can be pasted as well as picked. */
export function ColorField({ name, initial }: { name: string; initial: string }): ReactNode {
  const [code, setCode] = useState(initial);
  const picker = (
    <input
      type="color"
      aria-label="Pick from a palette"
      value={HEX_CODE.test(code) ? code : initial}
      onChange={({ target }) => setCode(target.value)}
      style={{ width: 32, height: 32, padding: 0, border: 0, background: "none", cursor: "pointer" }}
    />
  );
  return (
    <TextField
      name={name}
      label="Color"
      description="It is lightened or darkened as needed to keep text readable."
      describedBelow
      leftSection={picker}
      autoCapitalize="none"
      spellCheck={false}
      value={code}
      onBlur={() => setCode(code.replace(/^#?([\da-f])([\da-f])([\da-f])$/i, "#$1$1$2$2$3$3"))}
      onChange={({ target }) => setCode(target.value.trim().replace(/^(?=[0-9a-f]{6}$)/i, "#"))}
    />
  );
}
