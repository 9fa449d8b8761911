/** Valid JSON with each of its numbers rewritten, given as it was written. Parsing would round a 64-bit id. */
export function replaceNumbers(json: string, rewrite: (number: string) => string): string {
  let isInString = false;
  return json.replace(/\\.|"|-?\d[\d.e+-]*/gi, (token) => {
    if (token === '"') isInString = !isInString;
    return isInString || token === '"' ? token : rewrite(token);
  });
}

/** The first whole number in valid JSON that would have other digits once parsed and written again. */
export function firstRounded(json: string): string | undefined {
  let rounded: string | undefined;
  if (/\d{16}/.test(json))
    replaceNumbers(json, (number) => {
      if (/^-?\d{16,}$/.test(number) && String(Number(number)) !== number) rounded ??= number;
      return '';
    });
  return rounded;
}
