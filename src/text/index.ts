export { language } from "./current-language.ts";
export { english } from "./english/index.ts";
export type { Agreement, Keywords, Language, Noun, Tense } from "./language.ts";
export { asPlainText, asTyped, type Span, type Style } from "./marks.ts";
export { Named, type Narration, nameOf } from "./names.ts";
export {
  collectingMentions,
  currentReader,
  type Responses,
  responses,
  stockResponses,
  tell,
  text,
  textFor,
} from "./prose.ts";
export { checkTemplate, TemplateError } from "./template.ts";
