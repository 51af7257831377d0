// Finds where each value stands in the data's text. The server does the real reading: this only
// colours and marks, so it must put up with half-typed text.

const JSON_TOKEN = /"(?:[^"\\\n]|\\.)*"|[{}[\],]|[^\s"{}[\],:]+/g;

const step = (key) => "/" + String(key).replaceAll("~", "~0").replaceAll("/", "~1");

/** Tokens `{start, end, kind, row, pointer}`. `row` counts lines of JSON, or rows of a table. */
export function scan(text) {
  return /^\s*(\{|\[\s*([[{"\]]|$))/.test(text) ? scanJson(text) : scanTable(text);
}

function scanJson(text) {
  const tokens = [];
  const open = [];
  let row = -1;
  for (const { 0: word, index: start } of text.matchAll(JSON_TOKEN)) {
    const inner = open.at(-1);
    const add = (kind, pointer) => tokens.push({ start, end: start + word.length, kind, row, pointer });
    const here = inner ? inner.pointer + step(inner.key) : "";
    if (word === "{" || word === "[") {
      if (!inner) row += 1;
      add("bracket", here);
      open.push({ pointer: here, isList: word === "[", key: word === "[" ? 0 : null });
    } else if (!inner) {
      continue;
    } else if (word === "}" || word === "]") {
      add("bracket", open.pop().pointer);
    } else if (word === ",") {
      inner.key = inner.isList ? inner.key + 1 : null;
    } else if (inner.key === null) {
      inner.key = unquoted(word);
      add("key", inner.pointer + step(inner.key));
    } else {
      add(word[0] === '"' ? "string" : "number", here);
    }
  }
  const firstList = tokens[0] && text[tokens[0].start] === "[";
  const names = tokens.filter((token) => token.kind === "key" && token.row === 0);
  const columns = new Set(names.map((token) => unquoted(text.slice(token.start, token.end))));
  return { tokens, columns: [...columns], isList: firstList, rows: row + 1 };
}

function unquoted(word) {
  try {
    return String(JSON.parse(word));
  } catch {
    return word;
  }
}

function scanTable(text) {
  const first = text.trimStart().split("\n", 1)[0];
  const most = (a, b) => (first.split(b).length > first.split(a).length ? b : a);
  const delimiter = [..."\t;,|"].reduce(most);
  const cells = new RegExp(`( *"(?:[^"]|"")*"|[^${delimiter}\\n]*)([${delimiter}\\n]|$)`, "g");
  const tokens = [];
  const columns = [];
  let [row, column, isBlank] = [-1, 0, true];
  for (const { 1: cell, 2: after, index: start } of text.matchAll(cells)) {
    if (row < 0 && (cell.trim() || after === delimiter)) columns.push(cell.trim().replace(/^"|"$/g, ""));
    if (cell.trim()) {
      const kind = row < 0 ? "key" : /^[\s\d.,-]+$/.test(cell) ? "number" : "cell";
      tokens.push({ start, end: start + cell.length, kind, row, pointer: step(columns[column]) });
      isBlank = false;
    }
    column += 1;
    if (after !== delimiter) [row, column, isBlank] = [isBlank ? row : row + 1, 0, true];
  }
  return { tokens, columns: columns.filter(Boolean), isList: false, rows: (tokens.at(-1)?.row ?? -1) + 1 };
}
