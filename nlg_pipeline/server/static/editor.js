// The data pane: a textarea over a coloured copy of its text, in which fields can be marked.

import { element } from "./dom.js";
import { scan } from "./tokens.js";

const MAX_TOKENS = 40_000; // past this, the text is shown plain

export class Editor {
  constructor(root) {
    this.root = root;
    this.area = root.querySelector("textarea");
    this.copy = root.querySelector("pre");
    this.area.addEventListener("input", () => this.draw());
    // The browser scrolls the textarea to its caret before the copy has grown. The pane must move.
    this.area.addEventListener("scroll", () => {
      this.root.scrollTop += this.area.scrollTop;
      this.area.scrollTop = 0;
    });
    this.draw();
  }

  get text() {
    return this.area.value;
  }

  set text(value) {
    this.area.value = value;
    this.root.scrollTop = 0;
    this.draw();
  }

  draw() {
    const text = this.text;
    const found = scan(text);
    Object.assign(this, found, { tokens: found.tokens.length > MAX_TOKENS ? [] : found.tokens });
    const parts = document.createDocumentFragment();
    let end = 0;
    for (const token of this.tokens) {
      token.node = element(`span.${token.kind}`, text.slice(token.start, token.end));
      parts.append(text.slice(end, token.start), token.node);
      end = token.end;
    }
    parts.append(text.slice(end) + "\n");
    this.copy.replaceChildren(parts);
  }

  /** Gives the class `name` to the tokens that pass `test`, and takes it from the rest. */
  mark(name, test) {
    return this.tokens.filter((token) => token.node.classList.toggle(name, Boolean(test(token))));
  }

  reveal(tokens) {
    const frame = this.root.getBoundingClientRect();
    const boxes = tokens.map((token) => token.node.getBoundingClientRect());
    if (!boxes.length || boxes.every((box) => box.top >= frame.top && box.bottom <= frame.bottom)) return;
    const spread = boxes.at(-1).bottom - boxes[0].top;
    this.root.scrollTop += boxes[0].top - frame.top - Math.max(24, (frame.height - spread) / 2);
  }

  get tokenAtCaret() {
    const at = this.area.selectionStart;
    return this.tokens.find((token) => token.kind !== "bracket" && token.start <= at && at <= token.end);
  }
}
