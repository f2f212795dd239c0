import { asPlainText } from "../text/marks.ts";
import { readName } from "./account-names.ts";
import type { Account } from "./accounts.ts";
import type { LoginClient, LoginLimiter } from "./login-limiter.ts";
import { type LoginStep, SHORTEST_PASSWORD } from "./messages.ts";

const MOST_MISTAKES = 5;

/** Before a name, one of these says which is meant. A name alone does whichever it can. */
const WITH_INTENT = /^(new|login) +(\S.*)$/i;

const ASK_NAME: LoginStep = { step: "name", name: null, text: "What is your name?", problem: null };

const taken = (name: string, known: string): string =>
  `The name ${name} is taken${name === known ? "" : `, as ${known}`}. Choose another, or log in if it is yours.`;

/** One connection's login, over any transport: show `current`, and `answer` it until its step is "in". */
export class Login {
  current = ASK_NAME;
  private account: Account | undefined = undefined;
  private intent: string | undefined = undefined;
  private mistakes = 0;

  constructor(
    private readonly loginLimiter: LoginLimiter,
    private readonly client: LoginClient,
    /** Throws a RangeError, fit for the player, for a new name that the world would not have. */
    private readonly checkName: (name: string) => void = () => {},
  ) {}

  /** Takes one line at a time. It throws a RangeError, fit for the player, when the connection should end. */
  async answer(typed: string): Promise<LoginStep> {
    const line = asPlainText(typed).trim();
    this.current = line === "" ? { ...this.current, problem: null } : await this.after(line);
    if (this.current.problem !== null && ++this.mistakes >= MOST_MISTAKES) {
      throw new RangeError(`${this.current.problem} That is too many tries for one connection.`);
    }
    return this.current;
  }

  private after(line: string): Promise<LoginStep> {
    const { account, current } = this;
    if (current.name === null) return this.lookUp(line);
    return account ? this.check(account, line) : this.signUp(current.name, line);
  }

  private async lookUp(line: string): Promise<LoginStep> {
    try {
      const [, word, typed = line] = WITH_INTENT.exec(line) ?? [];
      const [intent, name] = [word?.toLowerCase(), readName(typed)];
      this.intent = intent;
      this.account = await this.loginLimiter.accounts.find(name);
      const known = this.account?.name;
      if (intent === "new" && known !== undefined) return { ...ASK_NAME, problem: taken(name, known) };
      if (intent === "login" && known === undefined) {
        return { ...ASK_NAME, problem: `The name ${name} is unknown here. Check its spelling, or sign up.` };
      }
      if (known !== undefined) return { step: "password", name: known, text: `Password for ${known}:`, problem: null };
      this.checkName(name);
      return { step: "newPassword", name, text: `${name} is new here. Choose a password:`, problem: null };
    } catch (error) {
      if (error instanceof RangeError) return { ...ASK_NAME, problem: error.message };
      throw error;
    }
  }

  private async check(account: Account, password: string): Promise<LoginStep> {
    const { name } = account;
    if (!(await this.loginLimiter.check(account, password, this.client))) {
      const hint = this.intent ? "" : ` If you are new here, the name ${name} is taken: connect again with another.`;
      return { ...this.current, problem: `That is the wrong password.${hint}` };
    }
    return { step: "in", name, text: `Welcome back, ${name}.`, problem: null };
  }

  private async signUp(name: string, password: string): Promise<LoginStep> {
    if ([...password].length < SHORTEST_PASSWORD) {
      return { ...this.current, problem: `A password needs at least ${SHORTEST_PASSWORD} characters.` };
    }
    if (!(await this.loginLimiter.register(name, password, this.client))) {
      return { ...ASK_NAME, problem: `Someone else has just taken the name ${name}.` };
    }
    return { step: "in", name, text: `Welcome, ${name}.`, problem: null };
  }
}
