// What lies behind the text: a figure's sources and rule, and what each of the six stages did.

import { counted, element } from "./dom.js";

export const STAGES = {
  content: ["Content", "Content determination chooses the messages that the data supports."],
  structure: ["Structure", "Text structuring puts them in paragraphs and relates each to the last."],
  aggregation: ["Aggregation", "Aggregation decides which messages share a sentence."],
  lexicalisation: ["Lexicalisation", "Lexicalisation words each clause. [Mentions] and <verbs> are still open."],
  reference: ["Reference", "Referring expressions give each mention a name, a description or a pronoun."],
  realiser: ["Realisation", "Realisation inflects, punctuates and joins."],
};

const TAG = /(\{[{%].*?[}%]\})/;
const CODE_COLUMNS = ["message", "wording", "rules", "rule"];

export function stagePanel(view, name, sentence) {
  const parts = [element("p.note", STAGES[name][1]), table(view.stages[name] ?? [], sentence)];
  if (name === "content" && view.stages.left_out.length) {
    parts.push(element("h3", "Left out"), table(view.stages.left_out, null, ["message", "because"]));
  }
  return parts;
}

const isEmpty = (value) =>
  value === null || value === undefined || (typeof value === "object" && !Object.keys(value).length);

function table(rows, sentence, columns = Object.keys(rows[0] ?? {})) {
  const used = columns.filter((column) => rows.some((row) => !isEmpty(row[column])));
  const line = (row) =>
    element(
      sentence && row.sentence === sentence ? "tr.chosen" : "tr",
      used.map((column) => element("td", cell(row[column], column))),
    );
  const heading = element("tr", used.map((column) => element("th", { scope: "col" }, column)));
  return element("table", element("thead", heading), element("tbody", rows.map(line)));
}

function cell(value, column) {
  if (isEmpty(value)) return "";
  if (Array.isArray(value)) return value.map((item) => element("div", cell(item, column)));
  if (typeof value === "object") {
    const known = Object.entries(value).filter(([, item]) => item !== null);
    return known.map(([key, item]) => element("span.chip", element("i", key), [item].flat().join(", ")));
  }
  if (CODE_COLUMNS.includes(column)) {
    return element("code.whole", { title: value }, String(value).split(" (")[0]);
  }
  if (column !== "because") return String(value);
  return value.split("`").map((part, place) => (place % 2 ? element("code", part) : part));
}

/** `actions` has `reveal(field)`, and `edit(rule)` where trials may run. */
export function tracePanel(view, chosen, actions) {
  const figure = view.figures[chosen.figure];
  const sentences = view.paragraphs.flatMap((paragraph) => paragraph.sentences);
  const rules = (figure ?? sentences[chosen.sentence - 1])?.rules;
  if (!rules) {
    const hint = "Click an underlined name or figure to see the fields behind it and the rule that wrote it.";
    return [element("p.note", hint), element("p.note", "Click a value in the data to see where it is used.")];
  }
  const cards = rules.map((name) => ruleCard(view.rules[name], actions.edit));
  const written = element("div", element("h3", rules.length > 1 ? "Rules" : "Rule"), cards);
  return [element("div.pair", figure && sources(figure, actions.reveal), written)];
}

function sources(figure, reveal) {
  const rows = figure.trace ? traceRows(figure.trace) : figure.fields.map((one) => fieldRow(one, reveal));
  const unlisted = figure.trace ? 0 : figure.sources.length + (figure.context?.length ?? 0) - rows.length;
  return element(
    "div",
    element("h3", "Sources of ", element("q", figure.text)),
    element("table", element("tbody", rows)),
    unlisted > 0 && element("p.note", `And ${counted(unlisted, "more field")}.`),
  );
}

function fieldRow(field, reveal) {
  const link = element("button.link", { onclick: () => reveal(field) }, element("code", field.pointer));
  return element("tr", element("td", link), element("td", String(field.value ?? "")));
}

function traceRows(trace) {
  const facts = {
    Value: trace.value.toLocaleString("en", { maximumSignificantDigits: 12 }),
    Statistic: trace.statistic,
    Measure: trace.aggregation === "none" ? trace.measure : `${trace.measure} (${trace.aggregation})`,
    Periods: trace.periods.map(({ start, end }) => (start === end ? start : `${start} to ${end}`)).join("; "),
    Filter: Object.entries(trace.filter).map(([name, values]) => `${name}: ${values.join(", ")}`).join("; "),
    From: counted(trace.rows.length, "row"),
  };
  const known = Object.entries(facts).filter(([, value]) => value);
  return known.map(([name, value]) => element("tr", element("th", { scope: "row" }, name), element("td", value)));
}

function ruleCard(rule, edit) {
  const grouped = (text) => (rule.conditions.length > 1 && / (or|if) /.test(text) ? `(${text})` : text);
  const conditions = rule.conditions.map((text, n) => [n ? " and " : "When ", element("code", grouped(text))]);
  const part = (text, place) => (place % 2 ? element("span.tag", text) : text);
  return element(
    "div.rule",
    element("p", element("code.name", rule.name), element("span.note", rule.place)),
    rule.texts.map((text) => element("code.wording", text.split(TAG).map(part))),
    edit && rule.draft && element("button", { onclick: () => edit(rule) }, "Edit this wording"),
    conditions.length > 0 && element("p.note", conditions),
  );
}
