import { readFileSync } from "node:fs";
import { SourceMap } from "node:module";
import { basename, resolve } from "node:path";
import { type AnyNode, type CallExpression, parse } from "acorn";
import { fullAncestor } from "acorn-walk";
import { build, type Plugin, transform } from "esbuild";
import { mappedSite, type Site, sitesOf } from "../../node/sites.ts";
import { LINE_BREAK } from "../../session/blank-lines.ts";
import { getOrCreate } from "../../world/get-or-create.ts";
import { isFunction } from "../common/rule-source.ts";
import { isGamesOwn, sourceOf } from "../common/sources.ts";
import type { Finding } from "./finding.ts";
import { isCall, keyOf, type Path, stringIn } from "./syntax.ts";

const MODULE_OPTIONS = ["name", "story", "grammar", "intended", "world", "contains"];
const OURS = /^(rulewright|zod)(\/|$)/;

const linesIn = (file: string): string[] => readFileSync(file, "utf8").split(LINE_BREAK);

/** Experimental decorators leave a class as it was written, whichever sort the game is run with. */
const plainClasses: Plugin = {
  name: "plain-classes",
  setup: (build) =>
    build.onLoad({ filter: /\.[cm]?ts$/ }, async ({ path }) => {
      const tsconfigRaw = { compilerOptions: { experimentalDecorators: true, useDefineForClassFields: true } };
      const options = { loader: "ts", sourcefile: basename(path), sourcemap: "inline", tsconfigRaw } as const;
      return { contents: (await transform(readFileSync(path, "utf8"), options)).code };
    }),
};

/** A game's source, with that of any libraries but Rulewright's, as one program in which no name hides another. */
export class GameSource {
  /** Each node but the plainest, with what it is inside. */
  readonly paths: Path[] = [];
  /** By name, each variable, function or class at the top of a file: what it starts as. */
  readonly variables = new Map<string, AnyNode | undefined>();
  /** By the name that the program has for it, the name of something that is imported from Rulewright. */
  readonly #imports = new Map<string, string>();
  /** By value, the string literals that code can use in play, as opposed to those that only declare something. */
  readonly #inCode = new Map<string, AnyNode[]>();
  readonly #variablesInCode = new Set<string>();
  /** The starts and ends of strings that code completes, such as `cell-${number}`. */
  readonly #stems = new Set<string>();
  readonly #endings = new Set<string>();
  /** The strings that come first among several arguments, as the id does in `thing(id, name)`. */
  readonly #leading = new Map<string, AnyNode[]>();
  /** The ids of the handles that code uses. */
  readonly #handled = new Set<string | undefined>();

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
      external: ["rulewright", "zod"],
      treeShaking: false,
      plugins: [plainClasses],
      sourcemap: "external",
      sourcesContent: false,
      outdir: folder,
      logLevel: "silent",
      absWorkingDir: folder,
    });
    const [map = "", code = ""] = [".map", ".js"].map(
      (ending) => outputFiles.find(({ path }) => path.endsWith(ending))?.text,
    );
    // The entry is listed last.
    const files = Object.keys(metafile.inputs)
      .reverse()
      .map((file) => resolve(folder, file));
    const own = files.filter((file) => isGamesOwn({ file, line: 1 }, folder));
    return new GameSource(
      folder,
      new Map(own.map((file) => [file, linesIn(file)])),
      code,
      new SourceMap(JSON.parse(map)),
    );
  }

  private constructor(
    private readonly folder: string,
    readonly files: ReadonlyMap<string, readonly string[]>,
    readonly code: string,
    private readonly map: SourceMap,
  ) {
    const program = parse(code, { ecmaVersion: "latest", sourceType: "module", locations: true });
    for (const statement of program.body) this.#noteTopLevel(statement);
    fullAncestor(program, (node, _, ancestors) => this.#note(node, ancestors));
    for (const name of this.#variablesInCode) {
      const value = this.variables.get(name);
      if (isCall(value)) this.#handled.add(stringIn(value.arguments[0]));
    }
  }

  #noteTopLevel(node: AnyNode): void {
    if (node.type === "ImportDeclaration" && OURS.test(String(node.source.value))) {
      for (const one of node.specifiers)
        if (one.type === "ImportSpecifier" && "name" in one.imported)
          this.#imports.set(one.local.name, one.imported.name);
    } else if (node.type === "VariableDeclaration") {
      for (const { id, init } of node.declarations)
        if (id.type === "Identifier") this.variables.set(id.name, init ?? undefined);
    } else if (node.type === "FunctionDeclaration" && node.id) this.variables.set(node.id.name, node);
  }

  #note(node: AnyNode, ancestors: Path): void {
    const add = (to: Map<string, AnyNode[]>, literal: AnyNode): unknown =>
      getOrCreate(to, stringIn(literal) ?? "", () => []).push(literal);
    if (node.type === "Identifier") {
      if (this.variables.has(node.name) && ancestors.at(-2)?.type !== "VariableDeclarator" && isInCode(ancestors))
        this.#variablesInCode.add(node.name);
    } else if (node.type === "Literal") {
      if (typeof node.value === "string" && isInCode(ancestors)) add(this.#inCode, node);
      return;
    } else if (node.type === "TemplateLiteral" && node.expressions.length > 0 && isInCode(ancestors)) {
      this.#stems.add(node.quasis[0]?.value.cooked ?? "");
      this.#endings.add(node.quasis.at(-1)?.value.cooked ?? "");
    } else if (isCall(node) && node.arguments.length > 1 && node.arguments[0]?.type === "Literal") {
      // A speaker only names someone who is declared elsewhere.
      if (this.importedAs(node.callee) !== "speaker") add(this.#leading, node.arguments[0]);
    }
    this.paths.push([...ancestors]);
  }

  /** What Rulewright calls the thing that an expression names: "say", or "world.require". */
  importedAs(node: AnyNode | null | undefined): string | undefined {
    if (node?.type === "Identifier") return this.#imports.get(node.name);
    const owner = node?.type === "MemberExpression" ? this.importedAs(node.object) : undefined;
    return owner && `${owner}.${keyOf(node as AnyNode)}`;
  }

  *calls(): Generator<[name: string, call: CallExpression, path: Path]> {
    for (const path of this.paths) {
      const node = path.at(-1);
      const name = isCall(node) ? this.importedAs(node.callee) : undefined;
      if (name !== undefined) yield [name, node as CallExpression, path];
    }
  }

  /** Nothing, if it is a library's. */
  siteAt({ loc }: AnyNode): Site | undefined {
    const mapped = loc && mappedSite(this.map, loc.start.line - 1, loc.start.column);
    const site = mapped && { file: resolve(this.folder, decodeURIComponent(mapped.file)), line: mapped.line };
    return site && this.owns(site) ? site : undefined;
  }

  /** A finding at a node, or none if that is a library's. */
  findingAt(node: AnyNode, finding: Omit<Finding, keyof Site>): Finding[] {
    const site = this.siteAt(node);
    return site ? [{ ...finding, ...site }] : [];
  }

  /** What a variable at the top of a file starts as, if the node names one. */
  firstValueOf(node: AnyNode | undefined): AnyNode | undefined {
    return node?.type === "Identifier" ? this.variables.get(node.name) : undefined;
  }

  owns(site: Site | undefined): site is Site {
    return isGamesOwn(site, this.folder);
  }

  /** Whether a rule, or anything that a rule may use, names this id, other than in the given literals. */
  codeNames(id: string, besides?: ReadonlySet<AnyNode>): boolean {
    return (
      this.#inCode.get(id)?.some((literal) => !besides?.has(literal)) ||
      this.#handled.has(id) ||
      [...this.#stems].some((stem) => stem !== "" && id.startsWith(stem)) ||
      [...this.#endings].some((ending) => ending.length > 2 && id.endsWith(ending))
    );
  }

  /** Whether something with this id may be declared, if only to be made later. */
  declares(id: string, besides?: ReadonlySet<AnyNode>): boolean {
    return this.#leading.get(id)?.some((literal) => !besides?.has(literal)) ?? false;
  }

  /** Where the game declares something. If it does so through a helper, that is the call which has one of the hints. */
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
function isInCode(ancestors: Path): boolean {
  const declares = (node: AnyNode): boolean =>
    isCall(node) ||
    node.type === "ExportNamedDeclaration" ||
    (node.type === "Property" && MODULE_OPTIONS.includes(keyOf(node) ?? ""));
  return ancestors.some(isFunction) || !ancestors.some(declares);
}
