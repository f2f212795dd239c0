const CONTROLS = /[^\P{Cc}\n\t]/gu;

/** Text with its lines and tabs, and no other control character for a terminal to obey. */
export function printable(text: string): string {
  return text.replace(CONTROLS, "");
}

/** The same for JSON, which loses nothing: JSON.stringify escapes only the first 32 controls, and this the rest. */
export function printableJson(json: string): string {
  return json.replace(/[\x7f-\x9f]/g, (control) => `\\u00${control.charCodeAt(0).toString(16)}`);
}
