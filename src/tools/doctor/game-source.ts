import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { type AnyNode, parse } from "acorn";
import { fullAncestor } from "acorn-walk";
import { build } from "esbuild";
import { type Site, sitesOf } from "../../node/sites.ts";
import { isFunction } from "../common/rule-source.ts";
import { isGamesOwn, sourceOf } from "../common/sources.ts";

const MODULE_OPTIONS = ["name", "story", "grammar", "intended"];

const linesIn = (file: string): string[] => readFileSync(file, "utf8").split(/\r\n?|\n/);

/** A game's own source files. */
export class GameSource {
  /** The string literals that code can use in play, as opposed to those that only declare something. */
  readonly #inCode = new Set<string>();
  /** The starts of strings that code completes, such as `cell-${number}`. */
  readonly #stems = new Set<string>();

  /** The strings that come first among several arguments, as the id does in `thing(id, name)`. */
  readonly #leading = new Set<unknown>();

  static async read(game: string): Promise<GameSource> {
    const { entry, folder } = sourceOf(game);
    const { metafile, outputFiles } = await build({
      entryPoints: [entry],
      bundle: true,
      write: false,
      metafile: true,
      format: "esm",
      platform: "node",
      target: "es2022",
      packages: "external",
      external: ["rulewright"],
      logLevel: "silent",
      absWorkingDir: folder,
    });
    // The entry is listed last.
    const files = Object.keys(metafile.inputs).map((file) => resolve(folder, file));
    return new GameSource(folder, new Map(files.reverse().map((file) => [file, linesIn(file)])), outputFiles[0]?.text);
  }

  private constructor(
    private readonly folder: string,
    readonly files: ReadonlyMap<string, readonly string[]>,
    compiled = "",
  ) {
    fullAncestor(parse(compiled, { ecmaVersion: "latest", sourceType: "module" }), (node, _, ancestors) => {
      const stem = node.type === "TemplateLiteral" ? node.quasis[0]?.value.cooked : undefined;
      if (stem && isInCode(ancestors)) this.#stems.add(stem);
      if (node.type === "CallExpression" && node.arguments.length > 1 && node.arguments[0]?.type === "Literal")
        this.#leading.add(node.arguments[0].value);
      if (node.type === "Literal" && typeof node.value === "string" && isInCode(ancestors))
        this.#inCode.add(node.value);
    });
  }

  owns(site: Site | undefined): site is Site {
    return isGamesOwn(site, this.folder);
  }

  /** Whether a rule, or anything that a rule may use, names this id. */
  codeNames(id: string): boolean {
    return this.#inCode.has(id) || [...this.#stems].some((stem) => id.startsWith(stem));
  }

  /** Whether something with this id may be declared, if only to be made later. */
  declares(id: string): boolean {
    return this.#leading.has(id);
  }

  /** Where the game declares something. If it does so through a helper, that is the call which has one of the clues. */
  siteOf(declaration: object | undefined, ...hints: string[]): Site | undefined {
    const sites = (declaration ? sitesOf(declaration) : []).filter((site) => this.owns(site));
    const textAt = ({ file, line }: Site): string => (this.files.get(file) ?? []).slice(line - 1, line + 1).join("\n");
    return (
      hints.flatMap((hint) => sites.filter((site) => textAt(site).replaceAll("'", '"').includes(`"${hint}`)))[0] ??
      sites[0]
    );
  }

  /** The first line that passes a test, at or after a site. */
  firstLineFrom({ file, line }: Site, test: (text: string) => boolean): Site | undefined {
    const at = this.files.get(file)?.findIndex((text, index) => index + 1 >= line && test(text)) ?? -1;
    return at < 0 ? undefined : { file, line: at + 1 };
  }

  /** The first line of any file that passes a test. */
  search(test: (text: string) => boolean): Site | undefined {
    return [...this.files.keys()].flatMap((file) => this.firstLineFrom({ file, line: 1 }, test) ?? [])[0];
  }
}

/** In a function, a constant or a table, as opposed to the arguments of `room(...)` or of a guard. */
function isInCode(ancestors: readonly AnyNode[]): boolean {
  const declares = (node: AnyNode): boolean =>
    node.type === "CallExpression" ||
    (node.type === "Property" && node.key.type === "Identifier" && MODULE_OPTIONS.includes(node.key.name));
  return ancestors.some(isFunction) || !ancestors.some(declares);
}
