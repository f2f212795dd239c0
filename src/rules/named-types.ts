// The types of rules with named guards. A mistake turns the guards' type into a sentence, which tsc then shows.
import type { ComponentType } from "../world/definitions.ts";
import type { Entity } from "../world/entity.ts";
import type { Blend, StandsForGuard } from "./guards.ts";
import type { AllDeclarations, DeclaredIn, Narrowable, TypeOf, TypesOf, WithoutLabel } from "./signatures.ts";
import type { Message, Speech } from "./speech.ts";
import type { Verdict } from "./verdict.ts";

type Split<Names> = Names extends `${infer First}, ${infer Rest}` ? First | Split<Rest> : Names;
type Or<First, Second> = [First] extends [never] ? Second : First;

/** A class's own declarations count first. */
type Declared<Owner, Name> = Name extends unknown
  ? Or<DeclaredIn<Owner, Name>, DeclaredIn<AllDeclarations, Name>>
  : never;
type Undeclared<Owner, Name> = Name extends unknown ? ([Declared<Owner, Name>] extends [never] ? Name : never) : never;

type Field<Of, Key extends string> = Of extends { readonly [_ in Key]: infer Value } ? Value : never;

/** Each is a name and a kind. The nouns of an action can be named one by one too. */
type ParamsOf<Form> = Form extends readonly (infer Param)[]
  ? Param | (Param extends [string, "nouns"] ? ["thing" | "other", "entity"] : never)
  : never;

type Test<Value> = Narrowable<[value: Value], unknown> | Blend;

type OneGuard<Value> = [Value] extends [Entity]
  ? Test<Entity> | ComponentType | StandsForGuard | string
  : [Value] extends [string | number | boolean]
    ? (Test<Value> & { readonly asGuard?: never }) | Value
    : Test<Value> | string | (unknown extends Value ? number | boolean | ComponentType | StandsForGuard : never);

/** A list means any of them. */
type GuardFor<Value> = OneGuard<Value> | readonly OneGuard<Value>[];

type Present<Kind> = TypeOf<Kind extends `${infer Required}?` ? Required : Kind>;

type Guards<Forms> = {
  readonly [Param in ParamsOf<Forms> as Param extends [infer Name extends string, unknown]
    ? Name
    : never]?: Param extends [unknown, infer Kind] ? GuardFor<Present<Kind>> : never;
} & { readonly when?: Narrowable<ArgumentsFor<Forms>, unknown> };

type Longest<Forms, All = Forms> = Forms extends readonly unknown[]
  ? [Extract<All, readonly [...{ [_ in keyof Forms]: unknown }, unknown, ...unknown[]]>] extends [never]
    ? Forms
    : never
  : never;

type ArgumentsFor<Forms> = TypesOf<Longest<Forms>>;

// biome-ignore lint/suspicious/noConfusingVoidType: a rule may end without a return
type Nothing = void | undefined;

type Returned<InPhase, Result> = InPhase extends "check"
  ? Verdict | Nothing
  : InPhase extends "given" | "instead"
    ? Result extends "void"
      ? unknown
      : TypeOf<Result> | Verdict | undefined
    : unknown;

/** Were it callable here, tsc could not infer the parameters of a function in its place. */
type Wording = { readonly template: string };

/** What a field may hold in place of a function: a template, or the value to give. */
type Constant<InPhase, Result> = InPhase extends "given"
  ? Result extends "void" | "Speech" | "string" | "Words" | "Template"
    ? string | Wording | Exclude<TypeOf<Result>, Nothing | ((...args: never[]) => unknown)> | Verdict
    : TypeOf<Result> | Verdict
  : string | Wording | Verdict;

type BodyOf<InPhase, Of> =
  | Narrowable<ArgumentsFor<Field<Of, "forms">>, Returned<InPhase, Field<Of, "result">>>
  | Constant<InPhase, Field<Of, "result">>;

type Functions<Name> = Split<WithoutLabel<Name>>;

export type NamedBody<InPhase, Name> = BodyOf<InPhase, Declared<never, Functions<Name>>>;

/** The guards that a rule of this name may have. */
export type NamedGuards<Name, Owner = never> = [Undeclared<Owner, Functions<Name>>] extends [never]
  ? Guards<Field<Declared<Owner, Functions<Name>>, "forms">>
  : `No verb or hook is named '${Undeclared<Owner, Functions<Name>> & string}'. If another class declares it, add that class to Declarations`;

// A standard decorator is given a context, and an experimental one the class's prototype and the member's name.
type NameIn<Context> = Context extends string ? Context : Field<Context, "name">;
type OwnerIn<Target, Context> = Context extends { readonly access: { has(object: infer This): boolean } }
  ? This
  : Target;
type MemberIn<Target, Context> = Context extends { readonly access: { get(object: never): infer Member } }
  ? Member
  : Target[Context & keyof Target];

type Show<Params> = Params extends [[infer Name extends string, infer Kind extends string], ...infer Rest]
  ? `${Name}: ${Kind}${Rest extends [] ? "" : ", "}${Show<Rest>}`
  : "";

type ShowResult<InPhase, Of> = InPhase extends "check"
  ? "nothing or a verdict"
  : InPhase extends "given" | "instead"
    ? Field<Of, "result"> & string
    : "anything";

/** A field may hold `text(...)`, which is a function too. */
type IsMessage<Member> = Member extends (...args: infer Args) => unknown
  ? [Message, Args] extends [Member, Parameters<Message>]
    ? true
    : false
  : false;

/** The text that a function returns where no result is wanted. `name && say(...)` may give "", which is none. */
type LostText<Member, Result> = [Result] extends ["void"]
  ? Member extends Wording
    ? never
    : Member extends (...args: never[]) => infer Given
      ? [unknown] extends [Given]
        ? never
        : IsMessage<Member> extends true
          ? never
          : Exclude<Extract<Given, Speech>, "">
      : never
  : never;

type CheckedGuards<InPhase, Member, Name, Owner, Of = Declared<Owner, Functions<Name>>> = [Of] extends [never]
  ? NamedGuards<Name, Owner>
  : [Member] extends [BodyOf<InPhase, Of>]
    ? [LostText<Member, Field<Of, "result">>] extends [never]
      ? NamedGuards<Name, Owner>
      : "Nobody reads the text that this rule returns. Pass it to say(...), or make the rule that text with no function"
    : `This rule must take (${Show<Longest<Field<Of, "forms">>>}) and give ${ShowResult<InPhase, Of>}`;

/** The guards that a decorator on this member may have. */
export type MemberGuards<InPhase, Target, Context> = CheckedGuards<
  InPhase,
  MemberIn<Target, Context>,
  NameIn<Context>,
  OwnerIn<Target, Context>
>;
