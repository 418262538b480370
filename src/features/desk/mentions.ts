interface Named {
  id: string;
  first: string;
  name: string;
}

const plain = (text: string): string => text.normalize("NFC").toLowerCase();

/** Whom a text names after an @: by their whole name, or by a first name that no other colleague has and no surname follows. */
export function mentionedIn<Colleague extends Named>(text: string, staff: Colleague[]): Colleague[] {
  const named = [...text.normalize("NFC").matchAll(/(?<![\p{L}\p{N}._])@(?=(.{1,250}))/gsu)].flatMap(
    ([, rest = ""]) => {
      const begins = (name: string): boolean =>
        plain(rest).startsWith(plain(name)) && !/^[\p{L}\p{N}]/u.test(rest.slice(plain(name).length));
      const byName = staff.filter(({ name }) => begins(name));
      const byFirst = staff.filter(({ first }) => begins(first) && !/^ \p{Lu}\p{Ll}/u.test(rest.slice(first.length)));
      return byName.length > 0 || byFirst.length > 1 ? byName : byFirst;
    },
  );
  return [...new Set(named)];
}
