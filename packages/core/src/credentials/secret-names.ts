/** A header or a query parameter whose value is taken to be a secret. */
export const SECRET_NAME: RegExp = /auth|key|token|secret|cookie|pass|credential|sig|(^|[_-])pats?($|[_-])/i;

/** A shell turns `--key-env $KEY` into the key itself, and many keys are made of the characters that a name may have. */
export function isVariableName(text: string): boolean {
  return /^([A-Z_][A-Z\d_]*|[a-z_]+|[A-Za-z_]\w{0,23})$/.test(text);
}

/** A secret may also stand in a URL, or inside JSON such as a call's arguments. */
export const writtenForms = (secret: string): string[] => [
  secret,
  encodeURIComponent(secret),
  JSON.stringify(secret).slice(1, -1),
];
