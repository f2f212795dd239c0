import { PassThrough, Writable } from "node:stream";

const ESCAPE = "\x1b";
const CODES = new RegExp(`${ESCAPE}\\[([\\d;]*)(.)|.`, "gsu");

/** A terminal of endless height. It throws at any code but colour, cursor movement and clearing to the end. */
export class Screen extends Writable {
  isTTY = true;
  written = "";
  row = 0;
  column = 0;
  cells = [];
  keyboard = Object.assign(new PassThrough(), {
    isTTY: true,
    isRaw: false,
    setRawMode(isRaw) {
      this.isRaw = isRaw;
    },
  });

  constructor(public columns) {
    super({ decodeStrings: false });
  }

  get lines() {
    const rows = Array.from(this.cells, (row = []) => Array.from(row, (cell = " ") => cell).join(""));
    return rows.join("\n").replace(/ +$/gm, "").trimEnd().split("\n");
  }

  async press(...keys) {
    for (const key of keys) {
      this.keyboard.write(key);
      await this.settle();
    }
  }

  async resize(columns) {
    this.columns = columns;
    this.emit("resize");
    await this.settle();
  }

  async settle() {
    await new Promise(setImmediate);
    await new Promise(setImmediate);
  }

  _write(text, _, done) {
    this.written += text;
    for (const [whole, amount, code] of text.matchAll(CODES)) {
      if (code === undefined) this.put(whole);
      else this.obey(code, Number(amount));
    }
    done();
  }

  put(character) {
    if (character === "\r") this.column = 0;
    else if (character === "\n") this.nextRow();
    else if (/\p{Cc}/u.test(character)) throw new Error(`Unexpected control ${JSON.stringify(character)}`);
    else {
      if (this.column >= this.columns) this.nextRow();
      this.cells[this.row] ??= [];
      this.cells[this.row][this.column++] = character;
    }
  }

  nextRow() {
    this.row++;
    this.column = 0;
  }

  obey(code, amount) {
    if (code === "A") this.row -= amount;
    else if (code === "B") this.row += amount;
    else if (code === "C") this.column += amount;
    else if (code === "D") this.column -= amount;
    else if (code === "G") this.column = amount - 1;
    else if (code === "J" && amount === 0) {
      this.cells.splice(this.row + 1);
      this.cells[this.row]?.splice(this.column);
    } else if (code !== "m") throw new Error(`Unexpected code ${amount}${code}`);
  }
}
