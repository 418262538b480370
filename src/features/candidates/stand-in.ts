interface Name {
  first: string;
  last: string;
}

/** What somebody is called while their name is hidden. It comes from the id alone, so it never changes. @english */
export function standIn(id: string): Name {
  return { first: "Candidate", last: id.slice(0, 6).toUpperCase() };
}

/** The start of the id, if this is somebody's stand-in label. */
export function standInCode(text: string): string | undefined {
  return /^(?:candidate\s+)?([\da-f]{6})$/i.exec(text)?.[1];
}
