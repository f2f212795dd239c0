export { english } from "./english/index.ts";
export { type Language, language } from "./language.ts";
export { asPlainText, type Span, type Style } from "./marks.ts";
export { Named, type Narration, nameOf } from "./names.ts";
export { collectingMentions, responses, stockResponses, tell, text, textFor } from "./prose.ts";
export { checkTemplate } from "./template.ts";
